import re

from ds4_assets import families
from ds4_assets.campaign import standing
from tests.support.projects import MATH


def total_requests(plan):
    return int(re.search(r"total +[\d,]+ +([\d,]+)", plan)[1].replace(",", ""))


def test_init_writes_the_full_size_settings_once(project):
    project.run("init")
    rows = project.settings.ds4.rows
    assert sorted(rows) == families.BUILT_IN
    assert rows["grounded_long_context"] / sum(rows.values()) >= 0.04
    assert project.settings.teacher.dialect == "deepseek"
    assert "already exists" in project.run("init", code=2)


def test_a_pilot_shows_conversations_informs_the_plan_and_is_reused(project, teacher):
    def behave(asked):
        asked.message["reasoning_content"] += " \x1b[2J[bold]"
        if asked.times == 1 and asked.closing:
            asked.answer_wrongly()

    teacher.behave = behave
    project.configure({MATH: 30}, teacher, model={"budget_usd": 5.0})
    assert "assumed" in project.run("plan")
    assert not teacher.requests

    printed = project.run("build", "--sample", 5)
    assert all(
        text in printed
        for text in ("Thinking about seed 0", "[bold]", "rejected: no_answer", "50%")
    )
    assert "\x1b" not in printed
    paid = teacher.usage["input"] + teacher.usage["output"]
    assert re.search(rf"50% +{round(paid / 5):,} ", printed)
    assert not project.release.exists()
    assert total_requests(project.run("plan")) == 50
    project.generate()
    assert teacher.billed.total() == 60

    project.run("build", "--sample", 2)
    assert standing(project.corpus).progress[MATH].missing == 0
