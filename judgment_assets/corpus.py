"""The judgment corpus as the settings describe it, and which of its tables are current."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from judgment_assets.items import Item
from judgment_assets.originals import Fetched, Originals, in_folder
from judgment_assets.sample import SAMPLE, write_sample
from judgment_assets.sources import SOURCES, tables
from resources.errors import UsageError
from resources.fingerprints import checksum, code_version, fingerprint, tokenizer_version
from resources.releases.shelf import Shelf
from resources.scratch import scratch
from resources.settings import Settings
from resources.warehouse import WHOLE, Warehouse

PER_SOURCE, WHOLE_STAGES = ("source_files", "adapted"), ("splits", "token_stats")
SAMPLE_LABELS = "model-labelled sample"

_HERE = Path(__file__).parent
_CODE = {
    "source_files": ("originals.py", "sample"),
    "adapted": ("sources", "items.py", "../resources/tables"),
    "splits": ("grouping.py", "stages.py"),
    "token_stats": ("views.py", "stages.py", "../resources/chat_tokenizer.py"),
    "release": ("release", "views.py", "../resources/releases"),
}


def stage_code(stage: str) -> str:
    return code_version(*(_HERE / part for part in _CODE[stage]))


class Corpus:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings.judgment
        # The sample stands in for the sources only when none is asked for, so the two never mix.
        self.is_sample = settings.starter
        self.warehouse = Warehouse(settings.data_dir / "warehouse" / "judgment")
        self.shelf = Shelf(settings, "judgment")
        self.originals = Originals(settings.data_dir / "sources")
        self.tables = {table.name: table for table in self.settings.tables}
        self.sources = sorted(SOURCES if self.is_sample else {*self.settings.sources, *self.tables})

    def fetch(self, name: str) -> Fetched:
        if self.is_sample:
            with scratch(self.originals.folder) as folder:
                write_sample(folder)
                return self.originals.copy("sample", in_folder(SOURCES[name], folder / name))
        if local := self._local_files(name):
            return self.originals.copy("table" if name in self.tables else "folder", local)
        return self.originals.download(SOURCES[name], self._revision(name))

    def fetched(self, name: str) -> Fetched:
        return msgspec.convert(self.warehouse.require("source_files", name).facts, Fetched)

    def adapt(self, name: str) -> Iterator[Item]:
        files = {key: self.originals.path(file) for key, file in self.fetched(name).files.items()}
        if name in self.tables:
            return tables.adapt(self.tables[name], files)
        return SOURCES[name].adapt(files)

    def locate(self, source: str, _entry: object, name: str) -> Path:
        return self.originals.path(self.fetched(source).files[name])

    def provenance(self, name: str) -> dict[str, str]:
        if self.is_sample:
            return {"label_origin": SAMPLE_LABELS, "license": "Apache-2.0"}
        if name in self.tables:
            return {"label_origin": "the user's table", "license": self.tables[name].license}
        return {"label_origin": "human", "license": SOURCES[name].license}

    def recipe(self, stage: str, partition: str = WHOLE) -> str:
        """A hash of all that decides a table's content."""
        return fingerprint(stage, stage_code(stage), self._ingredients(stage, partition))

    def version_of(self, stage: str) -> str:
        """For the UI: a stage's code, with the settings that hold for all sources there."""
        own = {"token_stats": self.settings.tokenizer, "release": self.settings.max_prompt_tokens}
        return fingerprint(stage_code(stage), own.get(stage))[:12]

    def order_version(self, name: str) -> str:
        """A hash of what is particular to a source: its settings, and any local files."""
        table = self.tables.get(name)
        return fingerprint(
            self._ingredients("source_files", name), table and table.model_dump_json()
        )

    def stale_stages(self, partition: str = WHOLE) -> list[str]:
        """The first stage that is missing, damaged or out of date, and those after it."""
        stages = WHOLE_STAGES if partition == WHOLE else PER_SOURCE
        for position, stage in enumerate(stages):
            stamp = self.warehouse.stamp(stage, partition)
            current = stamp and stamp.recipe == self.recipe(stage, partition)
            if not current or (
                stage == "source_files" and not self.originals.has(self.fetched(partition))
            ):
                return list(stages[position:])
        return []

    def release_recipe(self) -> str:
        """Raises unless every table is current."""
        for partition in [*self.sources, WHOLE]:
            if stale := self.stale_stages(partition):
                self.warehouse.refuse_stale(stale[0], partition)
        return self.recipe("release")

    def require_replaceable(self) -> None:
        if self.is_sample and not (self.shelf.manifest() or {}).get("sample", True):
            raise UsageError(
                f"The release at {self.shelf.path} is of real sources, and these settings ask for "
                "none. Pass its settings with `--config`, or `--replace` it with the sample."
            )

    def _ingredients(self, stage: str, name: str) -> Any:
        def version(asset: str, partition: str = WHOLE) -> str:
            return self.warehouse.require(asset, partition).version

        if stage == "source_files":
            if self.is_sample:
                return checksum(SAMPLE)
            local = {key: checksum(path) for key, path in self._local_files(name).items()}
            return local or [
                self._revision(name),
                SOURCES[name].revision,
                dict(SOURCES[name].files),
            ]
        if stage == "adapted":
            table = self.tables.get(name)
            return [version("source_files", name), table and table.model_dump_json()]
        if stage == "splits":
            return [[version("adapted", each), self.provenance(each)] for each in self.sources]
        if stage == "token_stats":
            return [version("splits"), tokenizer_version(self.settings.tokenizer)]
        return [version("token_stats"), self.settings.max_prompt_tokens]

    def _revision(self, name: str) -> str | None:
        return next((value for key, value in self.settings.revisions.items() if key == name), None)

    def _local_files(self, name: str) -> dict[str, Path]:
        if name not in self.tables:
            folder = self.settings.folder
            return in_folder(SOURCES[name], folder / name) if folder else {}
        paths = self.tables[name].paths
        if missing := [path for path in paths.values() if not path.is_file()]:
            raise UsageError(f"`judgment.tables` ({name}): there is no file {missing[0]}")
        return paths
