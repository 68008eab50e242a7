"""Quality bands: signs that a campaign is going wrong although every row passes."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from ds4_assets.curation.tally import Tally
from resources.settings import Settings

FAMILY_BANDS = {
    "recovery_share": "Some rows with tool calls recover from a tool error, and most need not.",
    "parallel_share": "Most rows with tool calls make several in one turn.",
    "reasoning_present": "The rows carry the model's reasoning.",
    "reasoning_length": "The reasoning is neither a formality nor endless.",
    "yield": "Enough attempts become rows.",
    "mix_drift": "Rejections have not shifted the mix of buckets or of difficulty.",
}
CORPUS_BANDS = {
    "family_shares": "Each family has at least its share of the rows.",
    "token_blend": "No family has too much of the tokens.",
}
_TOOL_FAMILY = "tool_call_schema_adherence"
# With fewer families, one is bound to lead.
_FEWEST_TO_BLEND = 5


def family_warnings(family: str, tally: Tally, settings: Settings) -> dict[str, str]:
    """What is outside its band, by the band's name. One that does not apply never is."""
    bands = settings.quality
    found: dict[str, tuple[float, list[float]]] = {}
    if family == _TOOL_FAMILY and tally.tool_rows >= bands.min_rows:
        found["recovery_share"] = tally.recovered / tally.tool_rows, bands.recovery_share
        found["parallel_share"] = tally.parallel / tally.tool_rows, bands.parallel_share
    if tally.attempts >= bands.min_rows:
        found["yield"] = tally.yield_, bands.attempt_yield
    if tally.rows >= bands.min_rows:
        found["mix_drift"] = max(_drift(tally, 0), _drift(tally, 1)), [0, bands.max_mix_drift]
    if settings.teacher and tally.rows >= bands.min_rows:
        found["reasoning_present"] = tally.with_reasoning / tally.rows, bands.reasoning_present
    if tally.with_reasoning >= bands.min_rows:
        mean = tally.reasoning_characters / tally.with_reasoning
        found["reasoning_length"] = mean, bands.reasoning_length
    return {
        name: f"{name} is {value:,.2f}, outside {low:g} to {high:g}"
        for name, (value, (low, high)) in found.items()
        if not low <= value <= high
    }


def corpus_warnings(statistics: Mapping[str, Any], settings: Settings) -> dict[str, str]:
    bands = settings.quality
    rows, blend = statistics["rows_by_family"], statistics["token_blend"]
    shares = {family: count / statistics["rows"] for family, count in rows.items()}
    thin = [
        f"{family} has {shares[family]:.1%} of the rows, under {least:.1%}"
        for family, least in bands.min_family_share.items()
        if shares.get(family, 1) < least
    ]
    heavy = [
        f"{family} has {share:.1%} of the tokens, over {bands.max_token_share:.1%}"
        for family, share in blend.items()
        if settings.teacher and len(blend) >= _FEWEST_TO_BLEND and share > bands.max_token_share
    ]
    found = {"family_shares": "; ".join(thin), "token_blend": "; ".join(heavy)}
    return {name: text for name, text in found.items() if text}


def by_part(cells: Mapping[str, int], part: int) -> Counter[str]:
    """Counts by bucket (0) or by difficulty (1)."""
    counts: Counter[str] = Counter()
    for cell, count in cells.items():
        counts[cell.rsplit("/", 1)[part]] += count
    return counts


def _drift(tally: Tally, part: int) -> float:
    """The share of rows that would have to move to restore the mix that was asked for."""
    asked, kept = by_part(tally.tasks_by_cell, part), by_part(tally.rows_by_cell, part)
    return sum(abs(asked[key] / tally.tasks - kept[key] / tally.rows) for key in asked) / 2
