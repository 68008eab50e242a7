"""Applying standard patches to a document."""

from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.writing import fenced
from ds4_assets.families.structured_outputs.layouts import draw_layout
from ds4_assets.families.structured_outputs.posing import NESTING, pose, rubric, show
from ds4_assets.families.structured_outputs.schemas import Json
from ds4_assets.families.structured_outputs.writers import one_line


def _all_optional(schema: Json) -> Json:
    """Without `required`, so that the schema does not give away what a patch removes."""
    if "properties" not in schema:
        return schema
    properties = {name: _all_optional(part) for name, part in schema["properties"].items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


@bucket(
    rubric("Is the result that of RFC 7386?", "Objects merge, lists are replaced, null deletes.")
)
def merge_patches(rng: Random, level: Level) -> Problem:
    """Apply layers of JSON Merge Patch, in which null deletes and lists are replaced whole."""
    format = rng.choice(NESTING)
    layout = draw_layout(rng, level, format)
    noun, (record,) = layout.subject.noun, layout.records(rng, 1)
    texts = [show(format, noun, layout.nest(record))]
    # One field stays in each object, so no answer hangs on whether an empty object is kept.
    lasting = {layout.path(field.name)[:-1]: field for field in layout.fields}.values()
    start = dict(record)
    while len(texts) <= level.pick(1, 3, 6) or record == start:
        patch: Json = {}
        for field in rng.sample(layout.fields, level.pick(2, 2, 3)):
            if field not in lasting and field.name in record and rng.random() < 0.5:
                patch[field.name] = None
                del record[field.name]
            else:
                patch[field.name] = record[field.name] = field.redraw(rng, record.get(field.name))
        texts.append(f"Patch {len(texts)}: {one_line(layout.nest(patch))}")
    request = rng.choice(
        [
            "Apply each JSON Merge Patch (RFC 7386) below to this {}, in order.",
            "What does this {} look like after what follows is applied in order, by RFC 7386?",
        ]
    ).format(noun)
    request += " Objects merge, null deletes a key, and any other value replaces the old one."
    schema = _all_optional(layout.schema())
    return pose(rng, format, noun, schema, layout.nest(record), request, *texts)


@bucket(rubric("Is the result that of RFC 6902?", "Each index counts in the list as it then is."))
def json_patch(rng: Random, level: Level) -> Problem:
    """Run JSON Patch operations whose list indexes shift as entries move and go."""
    format = rng.choice(NESTING)
    layout = draw_layout(rng, min(level, Level.medium), format)
    name, records = layout.subject.plural, layout.records(rng, level.pick(3, 4, 6))
    source = show(format, name, [layout.nest(record) for record in records])
    kinds = ["replace", "move", *rng.choices(["replace", "move", "copy"], k=level.pick(0, 3, 18))]
    kinds.insert(rng.randrange(len(kinds)), "remove")
    operations: list[Json] = []
    for kind in kinds:
        (here, there), field = rng.sample(range(len(records)), 2), rng.choice(layout.fields)
        inner = "/".join(layout.path(field.name))
        operation: Json = {"op": kind}
        if kind == "remove":
            del records[here]
            operation["path"] = f"/{name}/{here}"
        elif kind == "move":
            records.insert(there, records.pop(here))
            operation |= {"from": f"/{name}/{here}", "path": f"/{name}/{there}"}
        elif kind == "copy":
            records[there][field.name] = records[here][field.name]
            operation |= {"from": f"/{name}/{here}/{inner}", "path": f"/{name}/{there}/{inner}"}
        else:
            value = records[here][field.name] = field.redraw(rng, records[here][field.name])
            operation |= {"path": f"/{name}/{here}/{inner}", "value": value}
        operations.append(operation)
    request = rng.choice(
        [
            "Apply the JSON Patch (RFC 6902) to this list of {} and send the whole result.",
            "Here are our {} and a JSON Patch (RFC 6902). What does the document become?",
        ]
    ).format(name)
    patch = fenced("[\n  " + ",\n  ".join(map(one_line, operations)) + "\n]", "json")
    answer = [layout.nest(record) for record in records]
    return pose(rng, format, name, layout.schema(), answer, request, source, patch)
