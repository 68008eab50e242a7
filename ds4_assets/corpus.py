"""The ds4 corpus as the settings describe it: its families, teacher and places on disk."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from ds4_assets import families
from ds4_assets.episode import Family, Level
from ds4_assets.generation.orders import Order
from ds4_assets.generation.teachers import REFERENCE_MODEL, Teacher
from resources.errors import UsageError
from resources.fingerprints import fingerprint
from resources.releases.shelf import Shelf
from resources.settings import Settings
from resources.warehouse import Warehouse

STARTER_ROWS = 40


class Corpus:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.warehouse = Warehouse(settings.data_dir / "warehouse" / "ds4")
        self.shelf = Shelf(settings, "ds4")
        asked = dict.fromkeys(families.BUILT_IN, STARTER_ROWS) if settings.starter else {}
        self._asked = dict(sorted((asked | settings.ds4.rows).items()))
        self.families = {name: _family(f"ds4.rows.{name}", name) for name in self._asked}
        self._check_weights()

        teacher = settings.teacher
        self.teacher_model = teacher.model if teacher else REFERENCE_MODEL
        self.teacher_id = fingerprint(teacher.identity)[:16] if teacher else REFERENCE_MODEL
        # The ledger keeps each purpose, teacher and namespace apart.
        self.campaign = fingerprint("generation", self.teacher_id, settings.ds4.namespace)[:16]

    @cached_property
    def orders(self) -> dict[str, Order]:
        return {name: self.order(name, rows) for name, rows in self._asked.items()}

    def order(self, name: str, rows: int) -> Order:
        ds4 = self.settings.ds4
        # The reference solver has only one way to solve a task.
        completions = ds4.completions if self.settings.teacher else 1
        family = _family("FAMILY", name)
        return Order(family, rows, completions, self._weights(name), ds4, lambda _: False)

    @asynccontextmanager
    async def teacher(self, run_id: str) -> AsyncIterator[Teacher]:
        if self.settings.teacher is None:
            yield Teacher(run_id)
            return
        # Only a model needs the ledger, which is slow to import.
        from ds4_assets.generation.model_teacher import ModelTeacher
        from resources.ledger.store import Ledger

        with Ledger(self.settings.data_dir) as ledger:
            model = ModelTeacher(self.settings.teacher, ledger, self.campaign, run_id)
            async with model.session():
                yield model

    def sources(self, family: str) -> Sequence[Path]:
        """The code that is particular to a family."""
        folder = Path(families.__file__).parent
        return [*folder.glob(family), *folder.glob(f"{family}.py"), *sorted(folder.glob("_[a-z]*"))]

    def _weights(self, name: str) -> dict[str, float]:
        return self.settings.ds4.buckets.get(name, {})

    def _check_weights(self) -> None:
        ds4 = self.settings.ds4
        if len(ds4.difficulty) == len(Level) and not any(ds4.difficulty.values()):
            raise UsageError("`ds4.difficulty`: at least one level must weigh more than 0")
        for name, weights in ds4.buckets.items():
            key = f"ds4.buckets.{name}"
            known = [bucket.name for bucket in _family(key, name).buckets]
            if unknown := sorted(weights.keys() - set(known)):
                listed = ", ".join(known)
                raise UsageError(f"`{key}.{unknown[0]}` is not a bucket. The buckets are {listed}.")
            if not any(weights.get(bucket, 1) for bucket in known):
                raise UsageError(f"`{key}`: at least one bucket must weigh more than 0")


def _family(key: str, name: str) -> Family[Any]:
    try:
        return families.get(name)
    except families.UnknownFamilyError as error:
        raise UsageError(f"`{key}`: {error}") from None
