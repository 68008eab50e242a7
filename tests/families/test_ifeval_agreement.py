"""Agreement with IFEval's strict verdicts on GPT-4's replies to its 541 prompts."""

from functools import cache

from ds4_assets.families.verified_constraint_instruction import FAMILY
from ds4_assets.families.verified_constraint_instruction.reply import Reply
from ds4_assets.families.verified_constraint_instruction.substance import Substance
from tests.support.episodes import score_reply
from tests.support.outside_data import outside_lines

# Prompt keys by the reason why Proofset's verdict differs. The family's page explains each.
DIFFERENCES = {
    "a keyword inside a longer word does not count": [1203, 1219, 1508, 1779, 3345],
    "a contraction or compound is one word": [19, 2246],
    "a line of verse or a title is a sentence": [1381, 3256],
    "a stop before a closing tag ends a sentence": [2859],
    "a colon or quotation marks hide nothing": [1954, 2071, 3224],
    "repeating the request is not an answer": [2359],
    "the language identifier is another one": [202, 1843, 3456],
}


@cache
def judged():
    rows = outside_lines("verifiers/ifeval_gpt4.jsonl")
    for row in rows:
        contract = {key: row[key] for key in ("instruction_id_list", "kwargs")}
        row["verdict"] = score_reply({"family": FAMILY.name, **contract}, row["response"])
    return rows


def test_every_difference_is_a_known_one():
    differing = [
        row["key"]
        for row in judged()
        for index, ours in enumerate(row["verdict"].parts.values())
        if index not in row["unstable_indexes"] and ours != row["follow_instruction_list"][index]
    ]
    assert sorted(differing) == sorted(key for keys in DIFFERENCES.values() for key in keys)


def test_whole_prompts_agree_at_least_97_times_in_100():
    agreeing = [row["verdict"].passed == all(row["follow_instruction_list"]) for row in judged()]
    assert sum(agreeing) / len(agreeing) >= 0.97


def test_the_guards_against_padding_refuse_only_choruses_bare_lists_and_other_languages():
    guards = Substance(40, ["the"], ["never said", "nor this"])
    refused = {"variety": [], "prose": []}
    for row in judged():
        reply = Reply(row["response"])
        if len(reply.words) >= 40 and "language" not in str(row["kwargs"]):
            parts = guards.judge(reply)
            for part, keys in refused.items():
                keys += [] if parts[part] else [row["key"]]
    assert refused == {"variety": [1132, 1381, 2941], "prose": [1137, 2417, 2534, 3456, 3557, 3619]}
