"""How a campaign stands, read without disturbing any run."""

from typing import NamedTuple

import msgspec

from ds4_assets.corpus import Corpus
from ds4_assets.generation.orders import Progress
from resources.ledger import tables
from resources.ledger.records import Spend
from resources.ledger.store import Ledger


class Standing(NamedTuple):
    progress: dict[str, Progress]
    # Episodes by family and state.
    states: dict[str, dict[str, int]]
    spend: Spend
    running: bool


def standing(corpus: Corpus) -> Standing:
    reports, found = {}, Standing({}, {}, Spend(), running=False)
    if corpus.settings.teacher and corpus.settings.has_ledger:
        with Ledger(corpus.settings) as ledger:
            running = ledger.recover() > 0
            reports = ledger.rows(tables.progress, corpus.campaign)
            found = Standing({}, ledger.states(corpus.campaign), ledger.spend(), running)
    for name, order in corpus.orders.items():
        progress = Progress(name, order.rows)
        if name in reports:
            progress = msgspec.json.decode(reports[name].report, type=Progress)
        elif not corpus.settings.teacher and (stamp := corpus.warehouse.stamp("generated", name)):
            progress = msgspec.convert(stamp.facts, Progress)
        found.progress[name] = msgspec.structs.replace(progress, target=order.rows)
    return found
