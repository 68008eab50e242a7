"""`proofset init`: write settings for the full-size corpora."""

import shlex
from pathlib import Path

from resources.errors import UsageError
from resources.releases.card import render
from resources.settings import FILE_NAME

# The published corpus's counts, with long context raised to 4% of the rows and code to 1,000.
FULL_SIZE = {
    "tool_call_schema_adherence": 5541,
    "verified_constraint_instruction": 4210,
    "structured_outputs": 1951,
    "stateful_dialogue": 1856,
    "verifiable_math": 1812,
    "science_verifiable": 1748,
    "multilingual_multi_turn": 1649,
    "code_execution": 1000,
    "grounded_long_context": 900,
    "planning_decomposition": 761,
    "delegation_orchestration": 397,
    "grounded_citations": 361,
    "memory_context_management": 194,
}


def init(config: Path | None, *, offline: bool) -> None:
    path = config or Path(FILE_NAME)
    text = render(__package__, "proofset.toml.jinja", {"rows": FULL_SIZE, "offline": offline})
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise UsageError(f"{path} already exists, and was left as it is") from None
    command = [
        "proofset",
        "build" if offline else "plan",
        *(["--config", str(config)] if config else []),
    ]
    print(f"Wrote {path}. Read it, then run `{shlex.join(command)}`.")
