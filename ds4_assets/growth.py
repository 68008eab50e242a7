"""Row targets that grow on a schedule. They live in the ledger, so no later build undoes them."""

from ds4_assets.campaign import standing
from ds4_assets.corpus import Corpus
from resources.ledger import tables
from resources.ledger.store import Ledger


def grow(corpus: Corpus, tick: float) -> dict[str, int]:
    """Raise the targets once for `tick`, and return those that rose.

    A family that has not reached its target keeps it: otherwise a spent budget would pile up
    rows, to be bought all at once when it is raised.
    """
    settings, c = corpus.settings, tables.targets.c
    met = [name for name, progress in standing(corpus).progress.items() if progress.missing <= 0]
    with Ledger(settings) as ledger, ledger.writing() as connection:
        mine = c.campaign == corpus.campaign
        if connection.execute(tables.targets.select().where(mine, c.tick >= tick)).first():
            return {}
        raised = {
            n: corpus.orders[n].rows + step for n in met if (step := settings.schedule.step(n))
        }
        for name, rows in raised.items():
            connection.execute(tables.targets.delete().where(mine, c.family == name))
            row = {"campaign": corpus.campaign, "family": name, "row_count": rows, "tick": tick}
            connection.execute(tables.targets.insert().values(row))
    return raised
