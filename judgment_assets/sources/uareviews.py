"""UAReviews: the intent of a review in Ukrainian."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from judgment_assets.items import Item, Origin, Question, text_link
from judgment_assets.sources.source import Source
from resources.errors import UsageError
from resources.tables.cells import read_cells

INTENT = Question(
    "choice",
    "What is the main intent of this review?",
    {
        "gratitude": "Gratitude / Positive Feedback",
        "complaint": "Complaint / Dissatisfaction",
        "question": "Question / Request for Help",
        "neutral": "Neutral Comment",
        "suggestion": "Suggestion / Idea",
    },
)
# `rating` and `final_emotion` would give the label away, so they are never read.
_COLUMNS = ("id", "content", "final_category", "split")


def adapt(files: Mapping[str, Path]) -> Iterator[Item]:
    for name, path in files.items():
        for place, cells in read_cells(path, name, _COLUMNS):
            row_id, content, category, split = map(str, cells.values())
            if split not in ("train", "test", "challenge"):
                raise UsageError(f"{place}: `split` is {split!r}")
            votes = [category == option for option in INTENT.options.values()]
            if category and not any(votes):
                raise UsageError(f"{place}: `final_category` is {category!r}")
            link = text_link(content)
            origin = Origin("uareviews", "reviews", split, row_id, [link])
            if link and category:
                yield origin.decision(INTENT, content, votes, [link])
            else:
                yield origin.dropped("no_label" if link else "empty_text")


SOURCE = Source(
    name="uareviews",
    repo="KSE-RESEARCH-Group/UAReviews",
    revision=None,
    files={},
    license="CC-BY-4.0",
    attribution="UAReviews, by the KSE Research Group and its annotators",
    released="2025",
    limits="A fifth of the labels were checked a second time, and which is not known. Some texts "
    "were cut short at the source.",
    adapt=adapt,
)
