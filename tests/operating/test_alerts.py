import json

import dagster as dg

from checks.asset_checks import BUILD_TAG
from proofset.automation.alerting import alert_sensor, alerts_of
from proofset.execution import open_instance
from resources.alerts.alert import Alert
from resources.alerts.outbox import send
from tests.support.projects import DIALOGUE, MATH, TOOLS, plant_leak, snapshot

HOSTILE = (
    "<!channel> @everyone <https://example.com|click> ``` *bold*\r\nBcc: x@example.com\r\n.\r\n"
)


def logged(project):
    lines = (project.settings.data_dir / "alerts.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def test_a_planted_leak_holds_the_release_and_sends_exactly_one_alert_by_each_channel(
    built, inboxes
):
    built.configure({MATH: 60, TOOLS: 20}, alerts=inboxes.settings)
    before = snapshot(built.release)
    plant_leak(built, MATH)
    assert "check leakage failed" in built.run("build", code=1)
    assert snapshot(built.release) == before

    # The daemon's sensor sees the same run later, and must not report it again.
    with open_instance(built.settings) as instance:
        alert_sensor(built.settings)(dg.build_sensor_context(instance=instance))
        (run,) = instance.get_runs()
    ((alert,), (post,), (mail,)) = logged(built), inboxes.posts, inboxes.mails
    assert (alert["kind"], alert["partition"], alert["check"]) == ("failed_check", MATH, "leakage")
    for text in (post, mail.get_content()):
        parts = (alert["asset"], MATH, "leakage", f"ds4-{MATH}-", f"/runs/{run.run_id}")
        assert all(part in text for part in parts)


def test_a_channel_that_is_down_loses_nothing_and_row_text_stays_text(project, inboxes, caplog):
    settings = project.configure(alerts=inboxes.settings).settings
    alert = Alert(
        "1", "failed_check", "ds4/splits", HOSTILE, "replay", [HOSTILE], "http://ui/runs/1"
    )
    inboxes.down = True
    assert send(settings, [alert]) == 2
    assert "secret-hook" not in caplog.text
    inboxes.down = False
    assert [send(settings), send(settings, [alert])] == [0, 0]
    ((post,), (mail,)) = inboxes.posts, inboxes.mails
    assert len(logged(project)) == 1
    assert not any(markup in post for markup in ("<", "@everyone"))
    assert post.count("```") == 2
    assert (mail["Bcc"], mail.get_content_type()) == (None, "text/plain")
    assert "http://ui/runs/1" in mail.get_content()


def alerts_from(project, *runs):
    """The distinct alerts of these runs, had one build launched them all."""
    found = {}
    with dg.DagsterInstance.ephemeral() as instance:
        for job, partition in runs:
            name = project.materialize(job, partition, instance=instance).run_id
            instance.add_run_tags(name, {BUILD_TAG: "one"})
            for alert in alerts_of(project.settings, instance, instance.get_run_by_id(name)):
                found.setdefault(alert.id, alert)
    return list(found.values())


def test_a_spent_budget_is_one_alert_however_many_runs_it_stops(project, teacher):
    project.configure({MATH: 2, DIALOGUE: 2}, teacher, model={"budget_tokens": 1})
    runs = ("ds4_family", MATH), ("ds4_family", DIALOGUE), ("ds4_release", None)
    (alert,) = alerts_from(project, *runs)
    assert alert.kind == "budget"


def test_a_failed_run_is_an_alert_with_its_cause(project):
    (alert,) = alerts_from(project.configure({MATH: 2}), ("ds4_release", None))
    assert (alert.kind, alert.asset) == ("failed_run", "ds4/release")
    assert "has not been built" in alert.samples[0]


def test_a_collapsing_campaign_warns_while_it_runs_and_then_reports_its_breaker(project, teacher):
    sent_by_then = []

    def behave(asked):
        asked.answer_wrongly()
        asked.delay = 0.05
        if (project.settings.data_dir / "alerts.jsonl").exists():
            sent_by_then.append(len(teacher.requests))

    teacher.behave = behave
    project.configure({MATH: 100}, teacher, model={"concurrency": 2}, quality={"min_rows": 6})
    alerts = alerts_from(project, ("ds4_family", MATH))
    assert [(alert["kind"], alert["check"]) for alert in logged(project)] == [("quality", "yield")]
    assert sent_by_then[0] < 100
    assert sorted(alert.kind for alert in alerts) == ["breaker", "quality"]
