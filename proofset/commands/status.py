"""`proofset status`: what a campaign has done and spent."""

from collections import Counter

from ds4_assets.campaign import standing
from ds4_assets.corpus import Corpus
from ds4_assets.episode.jsontext import to_json
from proofset.display import describe_spend, progress_table
from proofset.terminal import out, printable
from resources.ledger.records import State
from resources.releases.shelf import Shelf
from resources.settings import Settings


def print_status(settings: Settings, *, as_json: bool) -> None:
    now = standing(Corpus(settings))
    if as_json:
        kinds = ("settled", "reserved", "unknown")
        spend = {kind: getattr(now.spend, kind)._asdict() for kind in kinds}
        print(to_json(now._asdict() | {"spend": spend | {"in_flight": now.spend.in_flight}}))
        return
    if now.progress:
        out.print(progress_table(now.progress.values()))
    for item in now.progress.values():
        if item.stop:
            out.print(printable(f"Stopped ({item.stop.kind}): {item.shortfall()}"))
    if settings.teacher:
        states = sum(map(Counter, now.states.values()), Counter[str]())
        out.print(f"\nTasks: {', '.join(f'{states[state]:,} {state}' for state in State)}")
        out.print(f"Spend: {describe_spend(now.spend, settings.teacher)}")
        out.print(f"Running, {now.spend.in_flight:,} in flight." if now.running else "Not running.")
    for name in settings.corpora:
        shelf = Shelf(settings, name)
        manifest = shelf.manifest()
        made = manifest and f"{manifest['created_at']}{', partial' * manifest.get('partial', 0)}"
        out.print(f"{name} release: {f'{shelf.path} ({made})' if made else 'none yet'}")
