"""Exclusion files as benchmarks publish them."""

from itertools import count

import pytest

from ds4_assets import families
from ds4_assets.curation.overlap import Exclusions, rows_of
from resources.errors import UsageError
from tests.support.projects import MATH


def test_a_typeset_copy_blocks_the_same_tasks_as_a_typed_one():
    family = families.get(MATH)
    tasks = (family.make(seed) for seed in count())
    task = next(task for task in tasks if task.messages[-1]["content"].count(" - ") >= 3)
    typed = task.messages[-1]["content"]
    for copy in (typed, typed.replace("-", "−").replace("*", "×"), typed.replace("-", "–")):
        assert Exclusions([{"fields": [("question", copy)]}]).blocks(family, task)


def test_a_file_without_text_is_refused(tmp_path):
    (path := tmp_path / "tokens.jsonl").write_text('{"input_ids": [5, 17, 3]}\n')
    with pytest.raises(UsageError, match="holds no text"):
        list(rows_of(path))
