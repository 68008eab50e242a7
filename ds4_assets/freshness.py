"""The shape of the graph, and which of its tables are current. Light enough to ask at once."""

from pathlib import Path
from typing import Any

import msgspec

from ds4_assets.corpus import Corpus
from ds4_assets.generation.orders import Progress
from resources.errors import UsageError
from resources.fingerprints import checksum, code_version, fingerprint, tokenizer_version

_OF_ROWS = (
    "canonical",
    "sft_openai",
    "responses_api",
    "rl_tool_prompts",
    "sft_trl",
    "sft_trl_turns",
)
_OF_FAILURES = ("preference_pairs", "unsolved_prompts")
CONFIGS = _OF_ROWS + _OF_FAILURES
# Each stage's inputs, in an order in which they can be built.
INPUTS: dict[str, tuple[str, ...]] = {
    "generated": (),
    "verified": ("generated",),
    "deduped": ("verified",),
    "splits": ("deduped",),
    **dict.fromkeys(_OF_ROWS, ("splits",)),
    **dict.fromkeys(_OF_FAILURES, ("verified", "splits")),
}

_HERE = Path(__file__).parent
_JUDGING = ("episode", "grading", "curation")
_CODE = {
    "generated": (*_JUDGING, "generation", "../resources/teacher/replies.py"),
    "release": ("release", "views", "../resources/releases"),
    **dict.fromkeys(CONFIGS, ("views", "stages.py")),
}


def stage_code(stage: str) -> str:
    """The version of the code that all families share at a stage."""
    parts = _CODE.get(stage, (*_JUDGING, "stages.py", "examiner.py"))
    return code_version(*(_HERE / part for part in parts))


def recipe(corpus: Corpus, stage: str, family: str) -> str:
    """A hash of all that decides a table's content. Budget and concurrency do not."""
    inputs = [corpus.warehouse.require(name, family).version for name in INPUTS[stage]]
    return fingerprint(stage, stage_code(stage), _content(corpus, stage, family), inputs)


def order_version(corpus: Corpus, family: str) -> str:
    """A hash of what is particular to a family: its settings, its target and its own code."""
    return fingerprint(_content(corpus, "generated", family), _content(corpus, "canonical", family))


def stale_stages(corpus: Corpus, family: str) -> list[str]:
    """The stages that are missing, damaged or out of date, and those that follow from them."""
    stale: list[str] = []
    for stage, inputs in INPUTS.items():
        stamp = None if set(inputs) & set(stale) else corpus.warehouse.stamp(stage, family)
        if stamp is None or stamp.recipe != recipe(corpus, stage, family):
            stale.append(stage)
    return stale


def progress_of(corpus: Corpus, family: str) -> Progress:
    return msgspec.convert(corpus.warehouse.require("generated", family).facts, Progress)


def work_left(corpus: Corpus, family: str) -> list[str]:
    """What a build runs. A family that fell short is tried again: the cause may be gone."""
    stale = stale_stages(corpus, family)
    return list(INPUTS) if "generated" in stale or progress_of(corpus, family).missing else stale


def release_recipe(corpus: Corpus) -> str:
    """Raises unless every partition is current."""
    for family in corpus.families:
        if stale := stale_stages(corpus, family):
            corpus.warehouse.refuse_stale(stale[0], family)
    versions = {
        f: [corpus.warehouse.require(c, f).version for c in CONFIGS] for f in corpus.families
    }
    # A target can rise, and be missed, without any table changing.
    targets = [progress_of(corpus, family).target for family in corpus.families]
    return fingerprint(stage_code("release"), versions, targets)


def require_same_teacher(corpus: Corpus) -> None:
    teacher = (corpus.shelf.manifest() or {}).get("teacher", {})
    if teacher.get("id", corpus.teacher_id) != corpus.teacher_id:
        other = " with other sampling settings" * (teacher["model"] == corpus.teacher_model)
        raise UsageError(
            f"The release at {corpus.shelf.path} was written by {teacher['model']}{other}. "
            "To replace it, run `proofset build --replace` or set `replace` in the release "
            "asset's launchpad; to keep both, choose another `data_dir`."
        )


def _content(corpus: Corpus, stage: str, family: str) -> Any:
    order, ds4 = corpus.orders[family], corpus.settings.ds4
    if stage in CONFIGS:
        return [ds4.license, tokenizer_version(ds4.tokenizer)]
    own = [code_version(*corpus.sources(family)), order.completions]
    if stage != "generated":
        return own
    strict = corpus.settings.teacher and corpus.settings.teacher.require_reasoning
    mix = [order.buckets, ds4.difficulty, [checksum(path) for path in ds4.exclude]]
    return [own, corpus.campaign, order.rows, mix, ds4.attempts, strict]
