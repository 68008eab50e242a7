"""The ds4 corpus as the settings describe it: its families, teacher and places on disk."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ds4_assets import families
from ds4_assets.episode import Family, Level, Task
from ds4_assets.episode.sandbox import unavailable_reason
from ds4_assets.family_files import FamilyFileError, load_family
from ds4_assets.generation.orders import Order
from ds4_assets.generation.teachers import REFERENCE_MODEL, Teacher
from resources.errors import UsageError
from resources.fingerprints import fingerprint
from resources.releases.shelf import Shelf
from resources.settings import Settings, TeacherSettings
from resources.warehouse import Warehouse

if TYPE_CHECKING:
    from ds4_assets.curation.overlap import Exclusions
    from resources.chat_tokenizer import ChatTokenizer

STARTER_ROWS = 40


class Corpus:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.warehouse = Warehouse(settings.data_dir / "warehouse" / "ds4")
        self.shelf = Shelf(settings, "ds4")
        self.family_files = load_family_files(settings.ds4.family_files)
        self._asked = dict(sorted((_starter() if settings.starter else settings.ds4.rows).items()))
        self.families = {name: _family(f"`ds4.rows.{name}`: ", name) for name in self._asked}
        self._check_weights()
        if missing := [path for path in settings.ds4.exclude if not path.is_file()]:
            raise UsageError(f"`ds4.exclude`: there is no file {missing[0]}")

        teacher = settings.teacher
        self.teacher_model = teacher.model if teacher else REFERENCE_MODEL
        self.teacher_id = fingerprint(teacher.identity)[:16] if teacher else REFERENCE_MODEL
        # The ledger keeps each purpose, teacher and namespace apart.
        self.campaign = fingerprint("generation", self.teacher_id, settings.ds4.namespace)[:16]

    @cached_property
    def orders(self) -> dict[str, Order]:
        grown = self._grown_targets()
        return {n: self.order(n, max(rows, grown.get(n, 0))) for n, rows in self._asked.items()}

    def order(self, name: str, rows: int) -> Order:
        ds4, family = self.settings.ds4, _family("", name)
        # The reference solver has only one way to solve a task.
        completions = ds4.completions if self.settings.teacher else 1
        excluded = partial(self._is_excluded, family)
        return Order(family, rows, completions, self._weights(family), ds4, excluded)

    def left_out(self) -> str | None:
        """What the starter goes without on this machine, and why."""
        reason = self.settings.starter and unavailable_reason()
        return f"Tasks that run a model's code are left out: {reason}" if reason else None

    def teacher(self, run_id: str) -> AbstractAsyncContextManager[Teacher]:
        if self.settings.teacher is None:
            return nullcontext(Teacher(run_id))
        return model_session(self.settings, self.settings.teacher, self.campaign, run_id)

    @cached_property
    def tokenizer(self) -> "ChatTokenizer | None":
        if not self.settings.ds4.tokenizer:
            return None
        from resources.chat_tokenizer import ChatTokenizer

        return ChatTokenizer(self.settings.ds4.tokenizer)

    def sources(self, family: str) -> Sequence[Path]:
        """The code that is particular to a family."""
        folder = Path(families.__file__).parent
        own = self.family_files.get(family)
        return [own] if own else [folder / family, folder / "_shared"]

    def _grown_targets(self) -> dict[str, int]:
        if not self.settings.has_ledger:
            return {}
        from resources.ledger import tables
        from resources.ledger.store import Ledger

        with Ledger(self.settings) as ledger:
            rows = ledger.rows(tables.targets, self.campaign)
        return {name: row.row_count for name, row in rows.items()}

    def _is_excluded(self, family: Family[Any], task: Task) -> bool:
        return bool(self.settings.ds4.exclude) and self._exclusions.blocks(family, task)

    @cached_property
    def _exclusions(self) -> "Exclusions":
        from ds4_assets.curation.overlap import Exclusions, rows_of

        return Exclusions(row for path in self.settings.ds4.exclude for row in rows_of(path))

    def _weights(self, family: Family[Any]) -> dict[str, float]:
        weights = self.settings.ds4.buckets.get(family.name, {})
        confined = sorted(name for name in family.sandboxed if weights.get(name, 1))
        if not confined or not (reason := unavailable_reason()):
            return weights
        if self.settings.starter and len(confined) < len(family.buckets):
            return weights | dict.fromkeys(confined, 0.0)
        way_out = (
            f"Give these a weight of 0 in `[ds4.buckets.{family.name}]`: {', '.join(confined)}"
            if len(family.sandboxed) < len(family.buckets)
            else "Take it out of `[ds4.rows]`"
        )
        raise UsageError(
            f"{family.name} runs a model's code, and there is no sandbox here: {reason}. {way_out}."
        )

    def _check_weights(self) -> None:
        ds4 = self.settings.ds4
        if len(ds4.difficulty) == len(Level) and not any(ds4.difficulty.values()):
            raise UsageError("`ds4.difficulty`: at least one level must weigh more than 0")
        for name, weights in ds4.buckets.items():
            key = f"ds4.buckets.{name}"
            known = [bucket.name for bucket in _family(f"`{key}`: ", name).buckets]
            if unknown := sorted(weights.keys() - set(known)):
                listed = ", ".join(known)
                raise UsageError(f"`{key}.{unknown[0]}` is not a bucket. The buckets are {listed}.")
            if not any(weights.get(bucket, 1) for bucket in known):
                raise UsageError(f"`{key}`: at least one bucket must weigh more than 0")


@asynccontextmanager
async def model_session(
    settings: Settings, model: TeacherSettings, campaign: str, run_id: str
) -> AsyncIterator[Teacher]:
    # Only a model needs the ledger, which is slow to import.
    from ds4_assets.generation.model_teacher import ModelTeacher
    from resources.ledger.store import Ledger

    with Ledger(settings) as ledger:
        async with ModelTeacher(model, ledger, campaign, run_id).session() as teacher:
            yield teacher


def load_family_files(paths: Sequence[Path]) -> dict[str, Path]:
    """Make users' families known, and return each one's file."""
    try:
        files = {load_family(path).name: path for path in paths}
    except FamilyFileError as error:
        raise UsageError(f"`ds4.family_files`: {error}") from None
    if len(files) < len(set(paths)):
        raise UsageError("`ds4.family_files`: two files give their family the same name")
    return files


def _starter() -> dict[str, int]:
    built_in = map(families.get, families.BUILT_IN)
    return {
        family.name: STARTER_ROWS
        for family in built_in
        if len(family.sandboxed) < len(family.buckets) or not unavailable_reason()
    }


def _family(prefix: str, name: str) -> Family[Any]:
    try:
        return families.get(name)
    except families.UnknownFamilyError as error:
        raise UsageError(f"{prefix}{error}") from None
