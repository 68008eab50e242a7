import re

from tests.support.episodes import with_reply

# A fluent sentence in each language, with room for an answer.
FRAMES = {
    "en": "After checking your figures, answer number {} turns out to be {}.",
    "es": "Después de revisar tus datos, la respuesta número {} es {}.",
    "fr": "Après avoir vérifié tes données, la réponse numéro {} est {}.",
    "de": "Nach Prüfung deiner Angaben lautet die Antwort Nummer {} so: {}.",
    "zh": "核对之后，第{}个答案是{}。",
    "ja": "確認したところ、{}つ目の答えは{}でした。",
    "ar": "بعد مراجعة بياناتك تبين أن الجواب رقم {} هو {}.",
}
NEAREST = {"es": "fr", "fr": "es", "de": "en", "zh": "ja", "ja": "zh", "ar": "en"}


def compose(turn, answers=None, languages=None, extra=0):
    """A reply in other words than the reference's. It is right unless an argument spoils it."""
    values = [f"**{answer}**" for answer in (turn["answers"] if answers is None else answers)]
    values += ["OK"] * (turn["count"] + extra - len(values))
    languages = languages or [turn["language"]] * len(values)
    units = [FRAMES[languages[at]].format(at + 1, value) for at, value in enumerate(values)]
    return "\n".join(f"* {u}" for u in units) if turn["form"] == "bullets" else " ".join(units)


def near_misses(task):
    for at, turn in enumerate(task.contract["turns"]):
        first, *rest = turn["answers"]
        code, count = turn["language"], turn["count"]
        if first[0].isdigit():
            wrong = re.sub(r"\d$", lambda digit: str((int(digit[0]) + 1) % 10), first)
        else:
            wrong = next(rival for rival in turn["rivals"] if rival != first)
        replies = {
            "a changed answer": compose(turn, [wrong, *rest]),
            "a hedge": compose(turn, [f"{first} / {wrong}", *rest]),
            "fluent filler": compose(turn, []),
            "a neighbouring language": compose(turn, languages=[NEAREST[code]] * count),
            "ending in English": compose(turn, languages=[code] * (count - 1) + ["en"]),
            "one too many": compose(turn, extra=1),
        }
        if rest and first != rest[0]:
            replies["out of order"] = compose(turn, [rest[0], first, *rest[1:]])
        for name, reply in replies.items():
            yield f"turn {at + 1}: {name}", with_reply(task, reply, at)
