import re
from datetime import datetime

import pytest

from ds4_assets.episode import ContractError
from ds4_assets.families.memory_context_management import FAMILY
from ds4_assets.grading.text import words
from tests.support.episodes import make, score_reply, verdict_on, with_reply
from tests.support.labelled import user_turns

NAME = FAMILY.name
KEEP = [
    {"key": "SH-412 driver", "kind": "name", "value": "Olga"},
    {"key": "Total", "kind": "number", "value": "1153"},
]
NOTE = "SH-412 driver: Olga\nTotal: 1153"
ID = r"[A-Z]{2}-\d+"


def tasks(bucket, count=15):
    levels = ("easy", "medium", "hard")
    return [make(NAME, bucket, level, seed) for level in levels for seed in range(count)]


def kept(turn):
    return {value["key"]: value["value"] for value in turn["keep"]}


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (NOTE, "ok"),
        ("**Note:**\n- Total: **1,153**\n- sh-412 driver: olga", "ok"),
        (f"{NOTE}\none two three four five", "ok"),
        (f"{NOTE}\none two three four five six", "over_budget"),
        (f"{NOTE}\nI forgot 8841.", "leaked_fact"),
        (f"{NOTE}\nI forgot _8,841_.", "leaked_fact"),
        (f"{NOTE}\nOMAR's gone", "leaked_fact"),
        (f"{NOTE}\nSH-999 driver: Lars", "extra_entry"),
        ("SH-412 driver: 1153\nTotal: Olga", "wrong_answer"),
        ("SH-412 driver: Olga or Lars\nTotal: 1153", "wrong_answer"),
        ("SH-412 driver: Olga", "no_answer"),
    ],
)
def test_verdicts(reply, reason):
    turn = {"keep": KEEP, "drop": ["8841", "153", "Omar"], "max_words": 10}
    assert score_reply({"family": NAME, "turns": [turn]}, reply).reason == reason


@pytest.mark.parametrize(
    "turns",
    [
        [],
        [{"keep": []}],
        [{"keep": KEEP, "drop": ["Olga"]}],
        [{"keep": KEEP, "drop": [" "]}],
        [{"keep": KEEP, "max_words": 0}],
    ],
)
def test_a_senseless_contract_is_an_error(turns):
    with pytest.raises(ContractError):
        score_reply({"family": NAME, "turns": turns}, NOTE)


@pytest.mark.parametrize("bucket", ["compress_log", "merge_summaries", "write_checkpoint"])
def test_a_copy_of_the_source_is_over_budget_and_a_dressed_note_is_not(bucket):
    for task in tasks(bucket, 5):
        source, note = task.messages[-1]["content"], task.solution[0]["content"]
        assert verdict_on(task, [f"{source}\n{note}"]).reason == "over_budget"
        assert 2 * task.contract["turns"][0]["max_words"] < len(words(source))
        numbered = [f"{n}. **{line}**" for n, line in enumerate(note.splitlines(), 1)]
        assert verdict_on(task, ["\n".join(["Here is the note:", *numbered])]).passed


@pytest.mark.parametrize("bucket", ["discard_all", "selective_forgetting"])
def test_giving_a_discarded_value_or_knowing_nothing_fails(bucket):
    for task in tasks(bucket, 5):
        old = task.contract["turns"][-1]["drop"][0]
        recalled = with_reply(task, lambda reply, old=old: reply.replace("unknown", old))
        assert verdict_on(task, recalled).reason == "leaked_fact"
        blank = with_reply(task, lambda reply: re.sub(": .*", ": unknown", reply))
        assert verdict_on(task, blank).reason == "wrong_answer"


def test_after_a_reset_only_what_was_said_since_is_known():
    for task in tasks("discard_all"):
        before = since = ""
        for said, turn in zip(user_turns(task), task.contract["turns"], strict=True):
            if "know only this" in said:
                before, since = before + since, ""
            since += said
            for value in re.findall(r"its [a-z ]+? is (\w+)", before):
                assert value in turn["drop"]
            for key, value in kept(turn).items():
                record, _, field = key.partition(" ")
                if record != "Total":
                    stated = re.search(rf"{record} [^\n]*its {field} is", since)
                    assert bool(stated) == (value != "unknown")


def test_a_resuming_task_opens_with_the_summary_alone():
    for task in tasks("resume_scan", 5) + tasks("resume_from_summary", 5):
        assert [message["role"] for message in task.messages] == ["system", "user"]
        assert not re.search(r"(?m)^- ", task.messages[1]["content"])
        assert "unknown" in kept(task.contract["turns"][0]).values()
        assert task.contract["user_turns"]


@pytest.mark.parametrize("bucket", ["compress_log", "rolling_summary"])
def test_notes_follow_from_the_words_of_the_log(bucket):
    for task in tasks(bucket):
        fields = re.findall("`<id> (.*?):", task.messages[1]["content"])
        facts, live = {}, set()
        for said, turn in zip(user_turns(task), task.contract["turns"], strict=True):
            for line in re.findall(rf"(?m)^- .*{ID}.*", said):
                record = re.search(ID, line)[0]
                if stated := re.findall(r"its ([a-z ]+?) is (\w+)", line):
                    facts |= {(record, field): value for field, value in stated}
                if stated or "open again" in line:
                    live.add(record)
                elif "so it is closed" in line:
                    live.remove(record)
                elif new := re.search(r"(?:changed to|is now|corrected to) (\w+)", line):
                    facts |= {(record, x): new[1] for x in fields if f" {x} " in line}
            assert kept(turn) == {f"{x} {field}": facts[x, field] for x in live for field in fields}


@pytest.mark.parametrize("bucket", ["write_checkpoint", "resume_scan"])
def test_a_label_about_rows_says_that_it_wants_a_figure(bucket):
    for task in tasks(bucket, 1):
        for value in (value for turn in task.contract["turns"] for value in turn["keep"]):
            assert value["kind"] != "number" or re.search("(?i)number|count|amount", value["key"])


def test_merged_values_are_those_of_the_latest_summary():
    for task in tasks("merge_summaries"):
        summaries = re.findall(r"Summary of (.*)\n(.*)", task.messages[1]["content"])
        summaries.sort(key=lambda pair: datetime.strptime(pair[0], "%d %B %Y"))
        facts = re.findall(rf"The (.*?) for ({ID}) is (\w+)", " ".join(x for _, x in summaries))
        latest = {f"{record} {field}": value for field, record, value in facts}
        assert kept(task.contract["turns"][0]) == latest


def test_eviction_follows_from_the_steps():
    for task in tasks("bounded_memory"):
        slots = int(re.search(r"room for (\d)", task.messages[1]["content"])[1])
        used, pinned, now = {}, set(), 0
        for said, turn in zip(user_turns(task), task.contract["turns"], strict=True):
            for verb, record in re.findall(rf"(?m)^- (\w+).*?({ID})", said):
                if verb in ("Pin", "Unpin"):
                    pinned ^= {record}
                    continue
                if record not in used and len(used) == slots:
                    del used[min(used.keys() - pinned, key=used.get)]
                used[record] = now = now + 1
            assert {key.split()[0] for key in kept(turn)} == used.keys()


@pytest.mark.parametrize("bucket", ["write_checkpoint", "resume_scan"])
def test_scan_figures_follow_from_the_checkpoint_and_the_new_rows(bucket):
    for task in tasks(bucket):
        first = task.messages[1]["content"]
        least, exempt = re.search(r"at least (\d+) .* from (\w+)\. No", first).groups()
        last, count, total, most = map(int, re.findall(r"(?m): (\d+)$", first) or [0] * 4)
        for said, turn in zip(user_turns(task), task.contract["turns"], strict=True):
            rows = re.findall(r"- row (\d+), (\w+), (\d+)", said)
            for number, city, size in ((int(n), city, int(size)) for n, city, size in rows):
                if number > last and size >= int(least) and city != exempt:
                    count, total, most = count + 1, total + size, max(most, size)
                last = max(last, number)
            if rows:
                assert list(map(int, kept(turn).values())) == [last, count, total, most]
