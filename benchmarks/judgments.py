"""The judgment build and its token counts, on made-up sources of the real size."""

import gzip
import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.measuring import PROOFSET, TOKENIZER, bare_tokenizer, project, report, timed
from judgment_assets.corpus import Corpus
from judgment_assets.sample import write_rows
from judgment_assets.sources import SOURCES
from judgment_assets.stages import count_tokens
from judgment_assets.views import prompt
from resources import settings
from resources.chat_tokenizer import ChatTokenizer
from tests.support.sources import sample_rows

REAL_ROWS = {
    "helpsteer3/preference/train.jsonl.gz": 38_459,
    "helpsteer3/preference/validation.jsonl.gz": 2_017,
    "helpsteer3/feedback/train.jsonl.gz": 38_780,
    "helpsteer3/feedback/validation.jsonl.gz": 2_041,
    "aegis/train.json": 25_007,
    "aegis/validation.json": 1_245,
    "aegis/test.json": 1_964,
    "climatecheck/data/train-00000-of-00001.parquet": 3_023,
    "climatecheck/data/test-00000-of-00001.parquet": 1_904,
    "uareviews/reviews.parquet": 11_580,
    "coval/comparisons.jsonl": 1_078,
}


def judgment(folder: Path, seeds: str) -> None:
    """At half the real size and at the real size, without token counts."""
    half, whole = (made_up_sources(folder / str(share), share, seeds) for share in (0.5, 1))
    small, large = (timed(place, PROOFSET, "build") for place in (half, whole))
    start, text = time.perf_counter(), 0
    for path in (whole / "mirror").rglob("*.json*"):
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            text += sum(len(line) for line in file if json.loads(line))
    parsing = time.perf_counter() - start
    work = f"The judgment build, {sum(REAL_ROWS.values()):,} rows and {text / 1e6:.0f} MB"
    report(work, f"{large.wall:.0f} s; parsing once {parsing:.1f} s", large.wall <= 5 * parsing)
    figures = (
        f"{large.megabytes:,.0f} MB; {large.wall / small.wall:.1f} times the time of half the size"
    )
    report(
        "Its memory and growth", figures, large.megabytes < 3000 and large.wall <= 2.2 * small.wall
    )


def tokens(folder: Path, seeds: str) -> None:
    """The `token_stats` stage on a twentieth of the real size, with SmolLM2's tokenizer."""
    timed(place := made_up_sources(folder, 0.05, seeds), PROOFSET, "build")
    corpus, ours = Corpus(settings.load(place / "proofset.toml")), ChatTokenizer(TOKENIZER)
    rows = corpus.warehouse.table("splits").records()
    texts = [ours.render(prompt(row), add_generation_prompt=True) for row in rows]
    theirs = bare_tokenizer()
    stage = _seconds(lambda: list(count_tokens(corpus, ours)))
    bare = _seconds(lambda: theirs.encode_batch_fast(texts, add_special_tokens=False))
    report(
        "Token counts",
        f"{stage:.1f} s; the tokenizer's batch call {bare:.1f} s",
        stage <= 1.2 * bare,
    )


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def made_up_sources(folder: Path, share: float, seeds: str) -> Path:
    rng = Random(seeds)
    words = ["".join(rng.choices("etaoinshrdlucmfwyp", k=rng.randint(2, 9))) for _ in range(20_000)]
    pool = " ".join(rng.choices(words, [1 / rank for rank in range(1, 20_001)], k=3_000_000))

    def text(mean: int, dice: Random = rng) -> str:
        start = dice.randrange(len(pool) - 50_000)
        return f"{start} {pool[start : start + int(mean * dice.lognormvariate(-0.3, 0.77))]}"

    def rows(name: str, models: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        for number in range(int(REAL_ROWS[name] * share)):
            row = dict(rng.choice(models))
            if "context" in row:
                # As in the real source, a prompt comes back with other responses.
                asked = text(3000, Random(rng.randrange(int(26_000 * share))))
                row |= {"context": [{"role": "user", "content": asked}]}
                row |= {"response1": text(1900), "response2": text(1900)}
            elif "prompt_id" in row:
                row |= {"prompt": {"messages": [{"role": "user", "content": text(300)}]}}
            elif "claim" in row:
                claim = f"{name}{number // 4}"
                row |= {
                    "claim": text(120, Random(claim)),
                    "claim_id": claim,
                    "abstract": text(1800),
                }
            else:
                row |= {"content" if "content" in row else "prompt": text(300)}
            yield row

    for name, models in sample_rows().items():
        write_rows(folder / "mirror" / name, rows(name, models))
    return project(folder, judgment={"sources": list(SOURCES), "folder": "mirror"})
