"""Rendering the pages that go with a release."""

import re
from collections.abc import Mapping
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined


def render(package: str, template: str, values: Mapping[str, Any]) -> str:
    """HTML templates escape every value. In Markdown, pass users' text through `|text`."""
    shared = PackageLoader(__package__, ".")
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(package, "."), PrefixLoader({"frame": shared})]),
        undefined=StrictUndefined,
        autoescape=".html" in template,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"n": "{:,}".format, "percent": "{:.1%}".format, "text": markdown_text}
    return templates.get_template(template).render(values)


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|#&!~]", r"\\\g<0>", " ".join(text.split()))
