"""Finding known names and figures in free text, whatever markup or digit grouping it uses."""

import re
from collections.abc import Iterable

_GROUPING = re.compile(r"[,\u202f\u00a0](?<=\d.)(?=\d{3}(?!\d))")
_TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")


class Terms:
    """A text as its words and numbers: `**KX-41** cost $1,200.50` is `kx 41 cost 1200.5`."""

    def __init__(self, text: str) -> None:
        found = _TOKEN.findall(_GROUPING.sub("", text.casefold()))
        self.tokens = [t.rstrip("0").rstrip(".") if "." in t else t for t in found]
        self._spaced = f" {' '.join(self.tokens)} "

    def __contains__(self, term: str) -> bool:
        return self.has_in_order([term])

    def has_in_order(self, terms: Iterable[str]) -> bool:
        position = 0
        for term in terms:
            wanted = Terms(term)._spaced
            position = self._spaced.find(wanted, position)
            if position < 0:
                return False
            position += len(wanted) - 1
        return True

    @property
    def figures(self) -> list[str]:
        return [token for token in self.tokens if token[0].isdigit()]
