"""One block-style YAML document as JSON data, with the scalars of YAML 1.2.

The data is built from libyaml's events. PyYAML's own loader reads `NO` as false and takes
repeated keys, and the loaders that get these right are many times slower.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from ds4_assets.grading.strict_json import MAX_DEPTH, finite, unique_keys, writable

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {
    **dict.fromkeys(["", "~", "null", "Null", "NULL"]),
    **dict.fromkeys(["true", "True", "TRUE"], True),
    **dict.fromkeys(["false", "False", "FALSE"], False),
}
_NUMBER = re.compile(
    r"(?P<decimal>[-+]?[0-9]+)|(?P<based>0o[0-7]+|0x[0-9a-fA-F]+)"
    r"|[-+]?(?:\.[0-9]+|[0-9]++(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?"
    r"|(?P<endless>[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))"
)


def parse_yaml(text: str) -> Any:
    """Parse `text`, or raise `ValueError`. Anchors, tags and `{...}` mappings are refused."""
    events = yaml.parse(text, _LOADER)
    try:
        documents = [
            _node(next(events), events, 0)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.YAMLError as error:
        raise ValueError(" ".join(str(error).split())) from None
    if len(documents) != 1:
        raise ValueError(f"{len(documents)} documents instead of one")
    return documents[0]


def plain_scalar(text: str) -> Any:
    """What `text` means when it stands without quotes."""
    number = _NUMBER.fullmatch(text)
    if not number:
        return _WORDS.get(text, text)
    if number["decimal"] or number["based"]:
        return writable(int(text, 10 if number["decimal"] else 0))
    return finite(text.replace(".", "") if number["endless"] else text)


def _node(event: Any, events: Iterator[Any], depth: int) -> Any:
    if event.anchor or event.tag:
        raise ValueError("anchors, aliases and tags are not allowed")
    if isinstance(event, yaml.ScalarEvent):
        return event.value if event.style else plain_scalar(event.value)
    if depth >= MAX_DEPTH:
        raise ValueError(f"nested deeper than {MAX_DEPTH} levels")
    children = []
    while not isinstance(child := next(events), yaml.CollectionEndEvent):
        children.append(_node(child, events, depth + 1))
    if isinstance(event, yaml.SequenceStartEvent):
        return children
    # JSON is also YAML, so without this rule a conversion could be passed by copying.
    if event.flow_style and children:
        raise ValueError("a mapping is not in block style")
    if not all(isinstance(key, str) for key in children[::2]):
        raise ValueError("a key is not a string")
    return unique_keys(list(zip(children[::2], children[1::2], strict=True)))
