"""The same facts in another format or shape."""

from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families.structured_outputs import schemas
from ds4_assets.families.structured_outputs.layouts import draw_layout, nested_layout
from ds4_assets.families.structured_outputs.posing import (
    FORMATS,
    NESTING,
    TYPED,
    pose,
    rubric,
    show,
)
from ds4_assets.families.structured_outputs.schemas import Json, array, closed
from ds4_assets.families.structured_outputs.subjects import ROLES, SUBJECTS, person


@bucket(rubric("Is the data unchanged?", "Every value, type and list order carries over."))
def convert_format(rng: Random, level: Level) -> Problem:
    """Convert records from one of the five formats to another."""
    source, format = rng.sample(FORMATS, 2)
    layout = draw_layout(rng, level, "csv" if source == "csv" else format)
    records = [layout.nest(record) for record in layout.records(rng, level.pick(2, 3, 6))]
    request = rng.choice(
        [
            "Convert this {} to {}, keeping all values and their order.",
            "We are moving from {} to {}. Rewrite this file with the same data in the same order.",
            "Here is an export in {}. I need it in {}, with nothing added, lost or reordered.",
        ]
    ).format(source.upper(), format.upper())
    name = layout.subject.plural
    return pose(rng, format, name, layout.schema(), records, request, show(source, name, records))


@bucket(rubric("Is each value under its path's column?", "Lists are joined as the request says."))
def flatten_to_csv(rng: Random, level: Level) -> Problem:
    """Flatten nested records into columns named by path, joining or exploding a list."""
    subject = rng.choice(SUBJECTS)
    layout = nested_layout(rng, level, subject, [*rng.sample(ROLES[:-1], 3 + level), "tags"])
    records, tags = layout.records(rng, level.pick(2, 3, 5)), subject.fields["tags"]
    joiner, columns = rng.choice([".", "__", "/"]), subject.columns(layout.fields)
    columns[tags.name] = schemas.TEXT
    if level is not Level.easy and rng.random() < 0.6:
        rule = f"Write one row for each entry of `{tags.name}`, repeating the other values"
        rows = [record | {tags.name: tag} for record in records for tag in record[tags.name]]
    else:
        glue = rng.choice(";|,")
        rule = f'Join the entries of `{tags.name}` with "{glue}" and no spaces'
        rows = [record | {tags.name: glue.join(record[tags.name])} for record in records]
    headings = {name: joiner.join(layout.path(name)) for name in columns}
    request = rng.choice(
        ["Flatten these {} for a spreadsheet.", "Make one flat table of these nested {}."]
    ).format(subject.plural)
    request += f' A column\'s name is its path, joined by "{joiner}". {rule}. Keep the order.'
    source = show(rng.choice(NESTING), subject.plural, [layout.nest(r) for r in records])
    schema = closed({headings[name]: part for name, part in columns.items()})
    answer = [{headings[name]: value for name, value in row.items()} for row in rows]
    return pose(rng, "csv", subject.plural, schema, answer, request, source)


@bucket(rubric("Are attributes and elements as marked?", "Each value is where its schema says."))
def xml_attributes(rng: Random, level: Level) -> Problem:
    """Write XML in which the schema makes some properties attributes and others elements."""
    layout = draw_layout(rng, level, "xml")
    records = [layout.nest(record) for record in layout.records(rng, level.pick(1, 3, 5))]

    def mark(schema: Json) -> Json:
        chosen = "pattern" in schema or (schema["type"] != "array" and rng.random() < 0.5)
        return schema | {"xml": {"attribute": True}} if chosen else schema

    name = layout.subject.plural
    request = rng.choice(
        [
            "Write these {} as XML, in the same order. Mind which properties are attributes.",
            "A partner takes our {} as XML with some values in attributes. Convert them in order.",
            "Serialise the {} below in order, with attributes exactly where the schema has them.",
        ]
    ).format(name)
    source = show(rng.choice(TYPED), name, records)
    return pose(rng, "xml", name, layout.schema(mark), records, request, source)


@bucket(rubric("Was every migration step applied?", "New fields follow from the old values."))
def migrate_schema(rng: Random, level: Level) -> Problem:
    """Move records to a new version of their schema by splitting, scaling and recoding fields."""
    format, subject = rng.choice(NESTING), rng.choice(SUBJECTS)
    roles = rng.sample(["person", "amount", "day", "flag", "kind", "tags"], level.pick(2, 4, 6))
    fields = subject.pick([*roles, "city"])
    old = subject.records(rng, fields, level.pick(2, 3, 5))
    new, columns, steps = [dict(record) for record in old], subject.columns(fields), []
    for field in fields[:-1]:
        name, values = field.name, [record.pop(field.name) for record in new]
        del columns[name]
        if field.role == "person":
            step = f"Split `{name}` into `given` and `family`."
            schema = closed({"given": schemas.TEXT, "family": schemas.TEXT})
            values = [dict(zip(("given", "family"), v.split(), strict=True)) for v in values]
        elif field.role == "day":
            step = f"Replace the date in `{name}` with its calendar `year` and `quarter`."
            schema = closed({"year": schemas.INTEGER, "quarter": schemas.INTEGER})
            values = [{"year": int(v[:4]), "quarter": (int(v[5:7]) + 2) // 3} for v in values]
        elif field.role == "amount":
            name, schema = f"{name}_x100", schemas.INTEGER
            step = f"Replace `{field.name}` with `{name}`, which is 100 times as large."
            values = [round(value * 100) for value in values]
        elif field.role == "flag":
            name, schema = f"not_{name}", schemas.BOOLEAN
            step = f"Replace `{field.name}` with its opposite, `{name}`."
            values = [not value for value in values]
        elif field.role == "kind":
            codes = dict(zip(field.options, rng.sample(range(10, 99), 4), strict=True))
            table = ", ".join(f"{word} = {code}" for word, code in codes.items())
            step, schema = f"Recode `{name}`: {table}.", schemas.INTEGER
            values = [codes[value] for value in values]
        else:
            step, schema = f"Sort `{name}` alphabetically.", field.schema
            values = [sorted(value) for value in values]
        steps.append(f"- {step}")
        columns[name] = schema
        for record, value in zip(new, values, strict=True):
            record[name] = value
    request = rng.choice(
        [
            "Migrate these {} to version 2 of our schema.",
            "The format of our {} has changed. Bring this old file up to date.",
        ]
    ).format(subject.plural)
    request += " Keep their order and everything that these steps do not mention:\n"
    texts = request + "\n".join(steps), show(rng.choice(NESTING), subject.plural, old)
    return pose(rng, format, subject.plural, closed(columns), new, *texts)


@bucket(rubric("Is every node under its parent?", "Siblings are sorted and leaves are empty."))
def build_tree(rng: Random, level: Level) -> Problem:
    """Turn rows that name their parents into a tree under a recursive schema."""
    format = rng.choice(TYPED)
    what, label, link, branch = rng.choice(
        [
            ("reporting lines", "name", "manager_id", "reports"),
            ("chain of referrals", "customer", "referred_by", "referrals"),
            ("discussion thread", "author", "reply_to", "replies"),
            ("mentoring scheme", "member", "mentor_id", "mentees"),
        ]
    )
    nodes: list[Json] = []
    rows = []
    for number in rng.sample(range(100, 1000), level.pick(4, 8, 24)):
        node: Json = {"id": number, label: person(rng), branch: []}
        parent = rng.choice(nodes[-5:]) if nodes else None
        if parent:
            parent[branch] = sorted([*parent[branch], node], key=lambda child: child["id"])
        rows.append({"id": number, label: node[label], link: parent["id"] if parent else None})
        nodes.append(node)
    rng.shuffle(rows)
    request = rng.choice(
        ["Rebuild the {} in this table as a tree.", "Nest these rows to show the {}."]
    ).format(what)
    request += (
        f" The root is the row with no `{link}`. Sort each `{branch}` by ascending id, and give"
        " leaves an empty list."
    )
    again = {"$ref": "#/$defs/node"}
    node_schema = closed({"id": schemas.INTEGER, label: schemas.TEXT, branch: array(again)})
    texts = request, show("csv", "rows", rows)
    schema, answer = closed({"root": again}), {"root": nodes[0]}
    return pose(rng, format, "tree", schema, answer, *texts, definitions={"node": node_schema})
