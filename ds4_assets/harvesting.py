"""Running the fleet for the corpus's own families."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ds4_assets import freshness
from ds4_assets.corpus import Corpus
from ds4_assets.generation.fleet import Watcher, run_fleet
from ds4_assets.generation.spool import Harvest


def harvest(
    corpus: Corpus, families: Sequence[str], run_id: str, folder: Path, *watchers: Watcher
) -> dict[str, Harvest]:
    # Taken first: a target or a file may change in the hours that the fleet runs.
    recipes = {name: freshness.recipe(corpus, "generated", name) for name in families}
    orders = [corpus.orders[name] for name in families]
    made = run_fleet(orders, corpus.teacher(run_id), folder, *watchers)
    return {name: replace(item, recipe=recipes[name]) for name, item in made.items()}
