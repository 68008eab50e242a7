"""Against a real `proofset dev` (webserver and daemon) and a real browser."""

import re
import time
from random import Random

import pytest

from ds4_assets.families import BUILT_IN
from tests.support.fake_teacher import error
from tests.support.fleet_process import wait_until
from tests.support.live import (
    backfill_everything,
    browser_page,
    dagster_ui,
    ended_backfills,
    graphql,
)
from tests.support.projects import MATH, TOOLS, plant_leak

pytestmark = [pytest.mark.live, pytest.mark.timeout(900)]


def stale_partitions(url, stage):
    query = f'{{ assetNodeOrError(assetKey: {{path: ["ds4", "{stage}"]}}) {{ ... on AssetNode '
    node = graphql(url, query + "{ partitionKeys staleStatusByPartition } } }")["assetNodeOrError"]
    states = zip(node["partitionKeys"], node["staleStatusByPartition"], strict=True)
    return [family for family, state in states if state != "FRESH"]


def test_materializing_in_the_browser_turns_everything_green(project, inboxes):
    project.configure({MATH: 20, TOOLS: 10}, alerts=inboxes.settings)
    with dagster_ui(project) as url, browser_page() as page:
        page.goto(f"{url}/asset-groups")
        page.get_by_role("button", name="Materialize all").click()
        page.get_by_role("button", name="All", exact=True).click()
        page.get_by_role("button", name="Launch backfill").click()
        assert ended_backfills(url)[0]["status"] == "COMPLETED_SUCCESS"
        assert len(project.lines()) == 30

        page.goto(f"{url}/assets/ds4/generated?view=partitions&partition={MATH}")
        page.get_by_text("Materialized (2)").wait_for()
        page.get_by_text("rejection reasons").wait_for()
        page.goto(f"{url}/assets/ds4/verified?view=checks")
        page.get_by_text("Succeeded").nth(2).wait_for()
        assert not re.search("Failed|Not evaluated", page.inner_text("body"))

        assert stale_partitions(url, "generated") == []
        project.configure({MATH: 21, TOOLS: 10}, alerts=inboxes.settings)
        assert wait_until(lambda: stale_partitions(url, "generated"), 200) == [MATH]

        # A leak in a run that the UI launches reaches both channels through the daemon.
        plant_leak(project, TOOLS)
        page.goto(f"{url}/assets/ds4/sft_openai?view=partitions&partition={TOOLS}")
        page.get_by_role("button", name="Materialize").first.click()
        page.get_by_role("button", name=re.compile("Launch (1 )?run")).click()
        wait_until(lambda: inboxes.posts and inboxes.mails, 300)
        page.goto(f"{url}/assets/ds4/sft_openai?view=checks&checkDetail=leakage")
        page.get_by_text(f"ds4-{TOOLS}-").first.wait_for()
        assert (len(inboxes.posts), len(inboxes.mails)) == (1, 1)
        assert f"{url}/runs/" in inboxes.posts[0]


def test_a_backfill_of_every_family_keeps_to_one_limit_against_a_faulty_teacher(project, teacher):
    limit, dice, answering, together = 8, Random(0), {}, set()

    def behave(asked):
        if dice.random() < 0.1:
            return error(dice.choice([429, 500, 503]))
        # Slow at first, so that each run is still asking when the next ones start.
        asked.delay = 0.05 if max(together, default=0) >= 3 else 1.5
        now = time.monotonic()
        answering[asked.task.family] = now + asked.delay
        together.add(sum(end > now for end in answering.values()))
        return None

    teacher.behave = behave
    # Any one family would fill the limit by itself.
    project.configure(dict.fromkeys(BUILT_IN, 12), teacher, model={"concurrency": limit})
    with dagster_ui(project) as url:
        backfill_everything(url)
        assert ended_backfills(url)[0]["status"] == "COMPLETED_SUCCESS"
    assert len(project.lines()) == 12 * 13
    assert max(together) >= 3
    assert (teacher.peak, set(teacher.billed.values())) == (limit, {1})


def test_a_cron_tick_backfills_a_larger_release_and_moves_no_row(project):
    project.configure({MATH: 40}).run("build")
    before = {row["id"]: row["split"] for row in project.lines()}
    project.configure({MATH: 40}, schedule={"cron": "* * * * *", "growth": 15})
    with dagster_ui(project) as url:
        assert (
            graphql(url, "{ runsOrError { ... on Runs { count } } }")["runsOrError"]["count"] >= 2
        )
        first = ended_backfills(url)[-1]
        assert (first["status"], first["title"]) == ("COMPLETED_SUCCESS", "Scheduled growth")
    after = {row["id"]: row["split"] for row in project.lines()}
    assert len(after) == 55
    assert before.items() <= after.items()


def test_the_report_opens_alone_and_shows_a_models_markup_as_text(project, teacher):
    markup = "<img src=x onerror=\"document.title='ran'\"></dd><h1>Injected</h1>"

    def behave(asked):
        if asked.times == 1 and asked.closing:
            asked.message["content"] = markup

    teacher.behave = behave
    project.configure({TOOLS: 6}, teacher).build_here()
    with browser_page() as page:
        loaded = []
        page.on("request", lambda request: loaded.append(request.url))
        page.goto((project.release / "report.html").as_uri())
        page.get_by_text("Funnel").wait_for()
        page.locator("summary", has_text=TOOLS).click()
        page.locator("summary", has_text="rejected").first.click()
        page.get_by_text(markup).first.wait_for()
        assert page.locator("dd.call").count()
        assert (page.title(), page.locator("h1").count(), len(loaded)) == (
            "ds4 release report",
            1,
            1,
        )
