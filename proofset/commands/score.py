"""`proofset score`: a verdict for each line of a JSON Lines file."""

import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

import click
import msgspec

from ds4_assets.episode import ContractError
from ds4_assets.scoring import TranscriptError, score
from resources.releases.lines import json_lines

MAX_LINE_BYTES = 16 << 20
# The name in the RL views, and the name in `canonical`.
_CONTRACT_KEYS = ("reward_contract_json", "ground_truth_json")


class _BadLineError(Exception):
    pass


def score_file(file: BinaryIO) -> bool:
    """Print one line for each line read, errors included. True if all could be scored."""
    all_scored = True
    for number, line in _lines(file):
        try:
            result = _score_line(line)
        except (_BadLineError, ContractError, TranscriptError) as error:
            click.echo(f"Error: line {number}: {error}", err=True)
            result, all_scored = {"line": number, "error": str(error)}, False
        sys.stdout.buffer.write(json_lines([result]))
        sys.stdout.buffer.flush()
    return all_scored


def _lines(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""), 1):
        rest = line
        while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = file.readline(MAX_LINE_BYTES + 1)
        if line.strip():
            yield number, line


def _score_line(line: bytes) -> dict[str, Any]:
    if len(line) > MAX_LINE_BYTES:
        raise _BadLineError(f"the line is over {MAX_LINE_BYTES >> 20} MiB")
    try:
        row = msgspec.json.decode(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise _BadLineError("the line is not UTF-8 text; save the file as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise _BadLineError(f"each line must be one JSON object ({error})") from None
    if not isinstance(row, dict):
        raise _BadLineError("each line must be one JSON object")
    contract = next((row[key] for key in _CONTRACT_KEYS if key in row), None)
    if contract is None or "messages" not in row:
        raise _BadLineError(f"`{_CONTRACT_KEYS[0] if contract is None else 'messages'}` is missing")
    named = {"id": row["id"]} if "id" in row else {}
    return named | score(contract, row["messages"]).as_dict()
