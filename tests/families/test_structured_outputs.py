import csv
import json
import re
import sqlite3
from contextlib import closing

import jsonschema_rs
import pytest
import tomlkit
import yaml

from ds4_assets import families
from ds4_assets.episode import ContractError
from ds4_assets.families.structured_outputs.verifier import parse
from tests.families.near_misses.structured_outputs import bare, wrapped
from tests.support.episodes import sample, score_reply, verdict_on
from tests.support.outside_data import outside_lines

NAME = "structured_outputs"
BUCKETS = [bucket.name for bucket in families.get(NAME).buckets]


def contract(format="json", fence="optional", expected=None, **properties):
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    if format == "csv":
        schema = {"type": "array", "items": schema}
    return {
        "family": NAME,
        "format": format,
        "fence": fence,
        "schema": schema,
        "expected": expected,
    }


ONE = contract(expected={"a": 1}, a={})
YAML = contract("yaml", a={"type": "string"})


@pytest.mark.parametrize(
    ("terms", "reply", "reason"),
    [
        (ONE, '{"a":1,"a":1}', "invalid_syntax"),
        (YAML, "a: x\na: y", "invalid_syntax"),
        (contract(a={"maximum": 5}), '{"a":NaN}', "invalid_syntax"),
        (contract(a={}), '{"a":1e999}', "invalid_syntax"),
        (ONE, '{"a":true}', "wrong_value"),
        (contract(a={"format": "date"}), '{"a":"tomorrow"}', "schema_violation"),
        (contract(a={"pattern": r"^\d$"}), '{"a":"٣"}', "schema_violation"),
        (contract(a={"pattern": "^a$"}), r'{"a":"a\n"}', "schema_violation"),
        (contract(expected={"age": 31}, age={}), '{"age":13}', "wrong_value"),
        (YAML, "a: NO", "ok"),
        (YAML, "a: 12:30", "ok"),
        (YAML, "a: 2026-01-02", "ok"),
        (YAML, "Sure thing", "schema_violation"),
        (YAML, "a: x\n---\na: y", "invalid_syntax"),
        (
            contract("xml", a={}),
            '<!DOCTYPE r [<!ENTITY e "1">]><r><a>&e;</a></r>',
            "invalid_syntax",
        ),
        (contract("csv", expected=[{"a": "x\ny"}], a={}), 'a\n"x\ny"', "ok"),
        (contract("csv", expected=[{"a": "x\ny"}], a={}), 'a\r\n"x\r\ny"\r\n', "ok"),
        (contract("csv", a={}), "a,a\n1,2,3", "invalid_syntax"),
        (contract(expected={"a": 2.5, "b": 1}), '{"b":1.0,"a":2.50}', "ok"),
        (ONE, '```JSON\r\n{"a":1}\r\n```\n', "ok"),
        (ONE, '```json\n{"a":1}', "wrong_fence"),
        (ONE, '```json\n{"a":1}\n```\nAnything else?', "wrong_fence"),
        (ONE | {"fence": "forbidden"}, '```json\n{"a":1}\n```', "wrong_fence"),
        (ONE | {"fence": "required"}, '{"a":1}', "wrong_fence"),
        (ONE, '{"a":1' + " " * 50_000 + "}", "too_long"),
        (contract(a={"maximum": 5}), '{"a":' + "9" * 400 + "}", "schema_violation"),
        (contract("xml", a={}), '<?xml version="1.0" encoding="x"?><r><a>é</a></r>', "ok"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_known_faults(terms, reply, reason):
    assert score_reply(terms, reply).reason == reason


def test_a_wrong_value_keeps_the_other_parts_and_says_where():
    verdict = score_reply(contract(expected={"a": [1, {"b": 2}]}), '{"a":[1,{"b":3}]}')
    assert verdict.parts == {"fence": True, "syntax": True, "schema": True, "values": False}
    assert verdict.detail == "values: /a/1/b: expected 2"
    assert not any(score_reply(ONE, "I cannot do that.").parts.values())


@pytest.mark.parametrize(
    "change",
    [
        {"format": "ini"},
        {"schema": {}},
        {"schema": {"type": "object", "required": 3}},
        {"expected": {"b": 1}},
    ],
)
def test_a_senseless_contract_is_an_error(change):
    with pytest.raises(ContractError):
        score_reply(ONE | change, "{}")


def test_a_schema_cannot_load_another(tmp_path):
    (tmp_path / "other.json").write_text("{}")
    with pytest.raises(ContractError):
        score_reply(contract(a={"$ref": (tmp_path / "other.json").as_uri()}), '{"a":1}')


@pytest.mark.parametrize("bucket", BUCKETS)
def test_other_libraries_read_the_reference_and_their_own_style_passes(bucket):
    libraries = {
        "json": (json.loads, lambda data: json.dumps(data, sort_keys=True)),
        "yaml": (
            yaml.safe_load,
            lambda data: yaml.safe_dump(
                data, default_style='"' if bucket == "escape_text" else None
            ),
        ),
        "toml": (lambda text: tomlkit.loads(text).unwrap(), tomlkit.dumps),
    }
    for task in sample(NAME, bucket):
        assert json.dumps(task.contract["schema"]) in task.messages[-1]["content"]
        if task.contract["format"] in libraries:
            read, write = libraries[task.contract["format"]]
            data = read(bare(task))
            assert task.contract["expected"] in (data, None)
            assert verdict_on(task, [wrapped(task, write(data))]).passed


def leaves(data):
    if isinstance(data, dict | list):
        return [
            x for part in (data.values() if isinstance(data, dict) else data) for x in leaves(part)
        ]
    return [data]


@pytest.mark.parametrize("bucket", BUCKETS)
def test_a_rule_is_stated_where_it_applies_and_nowhere_else(bucket):
    for task in sample(NAME, bucket, 8):
        system, prompt = (message["content"] for message in task.messages)
        format, values = task.contract["format"], leaves(task.contract["expected"])
        has_flags = any(isinstance(value, bool) for value in values)
        assert ("LF or CRLF" in system) == (format == "csv")
        assert ("is an attribute" in system) == (bucket == "xml_attributes")
        assert ("line breaks" in prompt) == any("\n" in str(value) for value in values)
        assert ("DD.MM.YYYY" in prompt) <= bool(re.search(r"\d\d\.\d\d\.\d{4}", prompt))
        if bucket != "missing_values":
            assert ("booleans as" in system) == (has_flags and format in ("xml", "csv"))
            assert "null as" not in system
            has_names = any(
                re.fullmatch("[A-Z][a-z]+( [A-Z][a-z]+)?", str(x))
                for x in values
                if isinstance(x, str)
            )
            assert ("Copy names" in prompt) <= has_names
        if bucket in ("extract_record", "tagged_union", "filter_and_sort", "join_tables"):
            assert "Leave out whatever the schema has no field for." in prompt


def prompts_and_rows(bucket):
    for task in sample(NAME, bucket, 8):
        gold = task.contract["expected"]
        rows = gold if isinstance(gold, list) else next(iter(gold.values()))
        yield task.messages[-1]["content"], rows


def query(prompt, sql):
    """Run `sql` on the table that the prompt shows."""
    header, *rows = csv.reader(prompt.split("```csv\n")[1].split("\n```")[0].splitlines())
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(f"create table t ({', '.join(f'{name} numeric' for name in header)})")
        db.executemany(f"insert into t values ({','.join('?' * len(header))})", rows)
        return db.execute(sql).fetchall()


def test_filters_agree_with_sql_on_the_prompt():
    signs = {"is at least": ">=", "is not": "!=", "is no later than": "<=", "is": "="}
    for prompt, rows in prompts_and_rows("filter_and_sort"):
        conditions = re.findall(rf"`(\w+)` ({'|'.join(signs)}) ([\w-]+)", prompt)
        where = " and ".join(f"{name} {signs[sign]} '{v}'" for name, sign, v in conditions)
        key, way = re.search(r"by `(\w+)`, (asc|desc)", prompt).groups()
        found = query(prompt, f"select id from t where {where} order by {key} {way}, id")
        assert found == [(row["id"],) for row in rows]


def test_sums_agree_with_sql_on_the_prompt():
    for prompt, rows in prompts_and_rows("aggregate"):
        key, amount = re.search(r"by `(\w+)`.* sum of `(\w+)`", prompt).groups()
        found = query(prompt, f"select {key}, round(sum({amount}), 2) from t group by 1 order by 1")
        assert found == [(row[key], row[f"sum_{amount}"]) for row in rows]


def test_reported_faults_agree_with_a_validator():
    for prompt, rows in prompts_and_rows("report_violations"):
        schema = json.loads(prompt.split("Record schema:\n")[1].split("\n")[0])
        validator = jsonschema_rs.validator_for(schema, validate_formats=True)
        records = map(json.loads, prompt.split("```jsonl\n")[1].split("\n```")[0].splitlines())
        found = [(r["id"], e.schema_path[-1]) for r in records for e in validator.iter_errors(r)]
        assert found == [(row["id"], row["keyword"]) for row in rows]


def gym_rollouts(key):
    return [row for row in outside_lines("verifiers/structured_gym_rollouts.jsonl") if key in row]


def test_gym_schema_rollouts_get_their_published_rewards():
    rows = gym_rollouts("schema_properties")
    assert len(rows) == 5
    unfenced = []
    for row in rows:
        terms = contract(fence="forbidden", **row["schema_properties"])
        assert score_reply(terms, row["response"]).reward == row["reward"]
        unfenced.append(score_reply(terms | {"fence": "optional"}, row["response"]).reason)
    # With fences allowed, only the last fails: it gives "10:00" for the format `time`.
    assert unfenced == ["ok"] * 4 + ["schema_violation"]


def test_gym_documents_in_five_formats_parse():
    rows = gym_rollouts("output_type")
    assert len(rows) == 10
    for row in rows:
        format = row["output_type"].lower()
        text = row["response"].strip().split("\n", 1)[1].removesuffix("<|END_CODE|>").strip()
        if format == "xml":
            # These name an array's entries freely, where our prompts ask for <item>.
            with pytest.raises(ValueError, match="repeats a key"):
                parse(text, format, {})
        elif format == "csv":
            _, *lines = csv.reader(text.splitlines())
            assert [list(entry.values()) for entry in parse(text, format, {})] == lines
        else:
            assert row["raw_output_metric"][0].split(".")[0] in parse(text, format, {})
