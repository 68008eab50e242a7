import pytest

from ds4_assets.grading.strict_formats import parse_csv, parse_toml, parse_xml
from ds4_assets.grading.strict_json import same_data
from ds4_assets.grading.strict_yaml import parse_yaml

ROW = {
    "type": "object",
    "properties": {
        "id": {"type": "string", "xml": {"attribute": True}},
        "n": {"type": "integer"},
        "tags": {"type": "array", "items": {"type": "boolean"}},
    },
}
PARSERS = {
    "yaml": parse_yaml,
    "toml": parse_toml,
    "xml": lambda text: parse_xml(text, ROW | {"title": "r"}),
    "csv": lambda text: parse_csv(text, {"type": "array", "items": ROW}),
}


@pytest.mark.parametrize(
    ("format", "text", "data"),
    [
        ("yaml", "a: [NO, 12:30, 2026-01-02, 1_0]", {"a": ["NO", "12:30", "2026-01-02", "1_0"]}),
        ("yaml", "a: [007, 0x1F, 1e3, True, ~, '1']", {"a": [7, 31, 1000, True, None, "1"]}),
        ("yaml", "---\n# note\na: |-\n  1\nb: {}\nc:\n...", {"a": "1", "b": {}, "c": None}),
        ("toml", "a = 2026-01-02\nb.c = [2.50]", {"a": "2026-01-02", "b": {"c": [2.5]}}),
        ("xml", '<?xml version="1.0"?><r id="7"><n> 7 </n></r>', {"id": "7", "n": 7}),
        ("xml", "<r><!-- x --><tags><item>true</item></tags></r>", {"tags": [True]}),
        ("xml", "<r><tags/><n>٣</n><x><![CDATA[<&]]></x></r>", {"tags": [], "n": "٣", "x": "<&"}),
        (
            "csv",
            'n,id\r\n"7",007\r\n,"a,""\nb"',
            [{"n": 7, "id": "007"}, {"n": None, "id": 'a,"\nb'}],
        ),
    ],
)
def test_documents_are_read_as_their_standard_means(format, text, data):
    assert same_data(PARSERS[format](text), data)


REFUSED = {
    "yaml": [
        *("a: 1\na: 2", "a: 1\n---\na: 2", "", "a: .nan", "a: -.inf", "a: 1e999", '{"a": 1}'),
        *("a: &x 1\nb: *x", "a: !!str 1", "[a]: 1", "a: 'open", "a: \0", "[" * 9000),
    ],
    "toml": ["a = 1\na = 2", "a = nan", "a = 1e999", "a." * 9000 + "a = 1", "a = " + "[" * 9000],
    "xml": [
        *('<!DOCTYPE r [<!ENTITY e "1">]><r><n>&e;</n></r>', "<r/><r/>", "<other/>", "<r><n></r>"),
        *("<r><n>1</n><n>1</n></r>", "<r>words<n>1</n></r>", '<r n="1"/>', "<r><id>7</id></r>"),
        *("<r><tags><tag>true</tag></tags></r>", "<r>" * 2000 + "</r>" * 2000),
    ],
    "csv": ["a,a\n1,2,3", "a,a\n1,2", "a,b\n1", "a\n1,2", 'a\n12" shelf', 'a\n"open', ""],
}


@pytest.mark.parametrize(("format", "start"), [("yaml", "a: 0x"), ("toml", "a = 0o")])
def test_an_integer_too_long_to_print_is_refused(format, start):
    with pytest.raises(ValueError, match="too large"):
        PARSERS[format](start + "7" * 9000)


@pytest.mark.parametrize("format", REFUSED)
def test_loose_documents_are_refused_with_a_cause(format):
    for text in REFUSED[format]:
        with pytest.raises(ValueError, match=r"\w"):
            PARSERS[format](text)
