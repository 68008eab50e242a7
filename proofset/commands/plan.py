"""`proofset plan`: what a build would still cost."""

from ds4_assets.campaign import standing
from ds4_assets.corpus import Corpus
from ds4_assets.generation.estimates import ASSUMED_REASONING, ASSUMED_YIELD, estimate
from proofset.display import describe_spend
from proofset.terminal import out, table
from resources.settings import Settings
from resources.teacher.billing import Tariff


def print_plan(settings: Settings) -> None:
    corpus, teacher = Corpus(settings), settings.teacher
    if "ds4" not in settings.corpora:
        out.print("Nothing is paid for: only ds4 uses a teacher, and there is no `[ds4.rows]`.")
        return
    if teacher is None:
        rows = sum(order.rows for order in corpus.orders.values())
        out.print(f"Nothing is paid for: the reference solver writes all {rows:,} ds4 rows.")
        return
    now, tariff = standing(corpus), Tariff.of(teacher)
    plans = {
        n: estimate(order, now.progress[n].tally, tariff) for n, order in corpus.orders.items()
    }
    counts = [sum(column) for column in zip(*(item[:4] for item in plans.values()), strict=True)]
    usd = sum(item.usd for item in plans.values())
    cost = "${:,.2f}" if teacher.usd_per_million else "-"
    lines = [[name, *item[:4], cost.format(item.usd), item.basis] for name, item in plans.items()]
    headers = ["family", "rows to go", "requests", "input tokens", "output tokens", "cost", "basis"]
    out.print(table(headers, [*lines, ["total", *counts, cost.format(usd), ""]], text=(0, 6)))
    out.print(f"\nSpent so far: {describe_spend(now.spend, teacher)}")
    if any(item.basis == "assumed" for item in plans.values()):
        out.print(
            f"Assumed: {ASSUMED_YIELD:.0%} of attempts pass, {ASSUMED_REASONING} reasoning tokens "
            "a turn and no cache hits. Hard tasks can take many times that reasoning, so run "
            "`proofset build --sample 20` and plan again."
        )
    used = now.spend.counted
    needs = (
        (teacher.budget_usd, used.usd + usd),
        (teacher.budget_tokens, used.tokens + sum(counts[2:])),
    )
    if any(budget is not None and need > budget for budget, need in needs):
        out.print(
            "That is over the budget: the build would stop short, and go on once it is raised."
        )
