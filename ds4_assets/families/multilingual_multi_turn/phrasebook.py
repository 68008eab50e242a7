"""One language's wording, read from `phrases/<code>.toml`."""

from datetime import date
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

import msgspec

from ds4_assets.families.multilingual_multi_turn.numerals import spell
from ds4_assets.families.multilingual_multi_turn.script import Line, Spelled, Word
from ds4_assets.families.multilingual_multi_turn.verifier import UNSPACED

# In the order of each phrasebook's word list `language`.
CODES = ["zh", "ja", "ar", "es", "fr", "de"]


class Phrasebook(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    code: str
    system: str
    # How a user writes a date.
    date: str
    # Entries at the same place are translations of each other, except for people.
    words: dict[str, list[str]]
    # Ways to say each line.
    lines: dict[str, list[str]]
    # Ways to ask each question and, last, the sentence that answers it.
    questions: dict[str, list[str]]

    def value(self, value: Any) -> str:
        if isinstance(value, Word):
            return self.words[value.kind][value.number]
        if isinstance(value, Spelled):
            return spell(value.value, self.code)
        if isinstance(value, date):
            return self.date.format(year=value.year, month=value.month, day=value.day)
        return str(value)

    def say(self, rng: Random, line: Line) -> str:
        return self._fill(rng.choice(self.lines[line.key]), line.slots)

    def ask(self, rng: Random, line: Line) -> str:
        return self._fill(rng.choice(self.questions[line.key][:-1]), line.slots)

    def answer(self, line: Line, answer: Any, place: int) -> str:
        slots = line.slots | {"answer": f"**{self.value(answer)}**", "place": place}
        return self._fill(self.questions[line.key][-1], slots)

    def join(self, parts: list[str]) -> str:
        """Sentences run on, and list rows get a line each."""
        text, after_row = parts[0], parts[0].startswith("- ")
        for part in parts[1:]:
            row = part.startswith("- ")
            gap = "\n\n" if after_row else "" if self.code in UNSPACED else " "
            text += ("\n" if row else gap) + part
            after_row = row
        return text

    def _fill(self, template: str, slots: dict[str, Any]) -> str:
        return template.format_map({name: self.value(value) for name, value in slots.items()})


@cache
def phrasebook(code: str) -> Phrasebook:
    data = msgspec.toml.decode((files(__package__) / "phrases" / f"{code}.toml").read_bytes())
    words = {kind: entries.split("|") for kind, entries in data["words"].items()}
    return msgspec.convert(data | {"code": code, "words": words}, Phrasebook)
