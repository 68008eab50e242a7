"""`proofset score`: a verdict for each line of a JSON Lines file."""

import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

from ds4_assets.episode import ContractError
from ds4_assets.scoring import TranscriptError, score
from resources.errors import UsageError
from resources.releases.lines import json_lines
from resources.tables.limits import MAX_LINE_BYTES, TOO_LONG, JsonError, parse_json

# The name in the RL views, and the name in `canonical`.
_CONTRACT_KEYS = ("reward_contract_json", "ground_truth_json")
_OTHER_FORMATS = (".parquet", ".gz", ".xlsx", ".csv", ".tsv")


class _BadLineError(Exception):
    pass


def score_file(file: BinaryIO) -> bool:
    """Print one line for each line read, errors included. True if all could be scored."""
    if (name := str(getattr(file, "name", ""))).lower().endswith(_OTHER_FORMATS):
        raise UsageError(f"{name}: `score` reads plain JSON Lines, as in a release's raw/ folder")
    all_scored = True
    for number, line in _lines(file):
        try:
            result = _score_line(line)
        except (_BadLineError, ContractError, TranscriptError) as error:
            _report(f"line {number}: {error}")
            result, all_scored = {"line": number, "error": str(error)}, False
        sys.stdout.buffer.write(json_lines([result]))
        sys.stdout.buffer.flush()
    return all_scored


def _report(message: str) -> None:
    # Slow to import, beside the time that a small file takes.
    from proofset.terminal import print_error

    print_error(message)


def _lines(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""), 1):
        rest = line
        while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = file.readline(MAX_LINE_BYTES + 1)
        if line.strip():
            yield number, line


def _score_line(line: bytes) -> dict[str, Any]:
    if len(line) > MAX_LINE_BYTES:
        raise _BadLineError(TOO_LONG)
    try:
        row = parse_json(line.decode("utf-8-sig"), dict[str, Any])
    except UnicodeDecodeError:
        raise _BadLineError("the line is not UTF-8 text; save the file as UTF-8") from None
    except JsonError as error:
        raise _BadLineError(f"{error}; each line must be one JSON object") from None
    contract = next((row[key] for key in _CONTRACT_KEYS if key in row), None)
    if contract is None or "messages" not in row:
        raise _BadLineError(f"`{_CONTRACT_KEYS[0] if contract is None else 'messages'}` is missing")
    named = {"id": row["id"]} if "id" in row else {}
    return named | score(contract, row["messages"]).as_dict()
