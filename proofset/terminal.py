"""The terminal. Progress goes to standard error, and results to standard output."""

import re
import sys
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table


def _console(*, stderr: bool) -> Console:
    # Text from users and models is never markup, and a log file has no right edge.
    plain = Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)
    if not plain.is_terminal:
        plain.width = 240
    return plain


console, out = _console(stderr=True), _console(stderr=False)


def table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], text: Sequence[int] = (0,)
) -> Table:
    """Columns are set right, as numbers, but for those at the positions in `text`."""
    grid = Table(box=None, pad_edge=False, header_style="bold")
    for position, header in enumerate(headers):
        grid.add_column(header, justify="left" if position in text else "right", overflow="fold")
    for row in rows:
        grid.add_row(*(f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row))
    return grid


def print_error(message: str) -> None:
    print(printable(f"Error: {message}"), file=sys.stderr)


def printable(text: str) -> str:
    """Control characters in a model's or a server's text could drive the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)
