"""Write docs/gallery/: a page for each family, with a sample task of each bucket."""

from pathlib import Path
from typing import Any

from ds4_assets import families
from ds4_assets.episode import Family
from ds4_assets.episode.jsontext import to_json
from ds4_assets.transcripts import fenced, readable

FOLDER = Path(__file__).with_name("gallery")


def page(family: Family[Any]) -> str:
    parts = [
        f"# {family.name}",
        f"{family.description} See [its rules](../families/{family.name}.md).\n\n"
        "`make gallery` writes "
        f"this page: the opening user message of one medium task for each of the "
        f"{len(family.buckets)} buckets.",
    ]
    for bucket in family.buckets:
        only = {other.name: float(other is bucket) for other in family.buckets}
        task = family.make(0, f"gallery:{bucket.name}", only, {"easy": 0, "hard": 0})
        (line,) = readable([to_json(task.messages[-1])], 500)
        parts += [f"## {bucket.name}", bucket.description, fenced(line.text)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in families.BUILT_IN:
        (FOLDER / f"{name}.md").write_text(page(families.get(name)), encoding="utf-8")
