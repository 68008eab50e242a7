"""The tokens that a row costs, and how many of them a provider's prefix cache can serve."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tokenizers import Tokenizer

from benchmarks.measuring import bare_tokenizer, report
from ds4_assets import families
from ds4_assets.episode.jsontext import to_json
from proofset.commands.init import FULL_SIZE
from tests.support.episodes import play

# Caches keep whole blocks of tokens.
BLOCK, SAMPLE = 64, 200


def cost(_: Path, seeds: str) -> None:
    """The reference solver's conversations as requests, weighted as in the full-size build."""
    tokenizer = bare_tokenizer()
    by_family = {name: _tokens(name, seeds, tokenizer) for name in FULL_SIZE}
    for name, tokens in by_family.items():
        report(f"Tokens a row of {name}", _describe(tokens, SAMPLE))
    whole = {
        kind: sum(by_family[name][kind] * rows for name, rows in FULL_SIZE.items())
        for kind in ("input", "cached", "output")
    }
    report("Tokens a row of the full size", _describe(whole, SAMPLE * sum(FULL_SIZE.values())))


def _tokens(family: str, seeds: str, tokenizer: Tokenizer) -> Counter[str]:
    tokens, cache = Counter[str](), set[int]()
    for request, reply in _exchanges(family, seeds):
        asked, said = tokenizer.encode_batch_fast([request, reply])
        ids, prefix = asked.ids, 0
        tokens.update(input=len(ids), output=len(said))
        for end in range(BLOCK, len(ids) + 1, BLOCK):
            prefix = hash((prefix, *ids[end - BLOCK : end]))
            tokens["cached"] += BLOCK * (prefix in cache)
            cache.add(prefix)
    return tokens


def _exchanges(family: str, seeds: str) -> Iterator[tuple[str, str]]:
    for seed in range(SAMPLE):
        task = families.get(family).make(seed, seeds)
        history = "".join(map(to_json, task.tools))
        for message in play(task, task.solution)[0]:
            calls = (to_json(call["function"]) for call in message.get("tool_calls", ()))
            text = message["content"] + "".join(calls)
            if message["role"] == "assistant":
                yield history, text
            history += f"\n{message['role']}\n{text}"


def _describe(tokens: dict[str, int], rows: int) -> str:
    sent = f"{tokens['input'] / rows:,.0f} in, {tokens['cached'] / tokens['input']:.0%} cacheable"
    return f"{sent}; {tokens['output'] / rows:,.0f} out"
