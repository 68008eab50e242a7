"""`proofset tasks`: print a family's tasks as JSON Lines."""

import sys
from itertools import islice

from ds4_assets.corpus import Corpus
from ds4_assets.curation.splits import split_of
from ds4_assets.episode.jsontext import to_json
from ds4_assets.episode.rollout import rollout_columns
from ds4_assets.generation.planning import plan
from resources.errors import ProofsetError
from resources.releases.lines import json_lines
from resources.settings import Settings


def print_tasks(settings: Settings, family: str, count: int) -> None:
    order = Corpus(settings).order(family, count)
    printed = 0
    for task, *_ in islice(plan(order), count):
        row = rollout_columns(
            task.row_id(),
            family,
            task.bucket,
            split_of(family, task.group_id),
            to_json(task.contract),
            [to_json(tool) for tool in task.tools],
            [to_json(message) for message in task.messages],
        )
        sys.stdout.buffer.write(json_lines([row | {"prompt": task.messages}]))
        printed += 1
    if printed < count:
        raise ProofsetError(f"{family} ran out of new problems after {printed:,}")
