import re
from datetime import date, timedelta
from itertools import permutations
from random import Random
from string import Formatter

import pytest

from ds4_assets import families
from ds4_assets.episode import ContractError, Level
from ds4_assets.families.multilingual_multi_turn import scenarios
from ds4_assets.families.multilingual_multi_turn.numerals import spell
from ds4_assets.families.multilingual_multi_turn.phrasebook import CODES, phrasebook
from ds4_assets.families.multilingual_multi_turn.values import gives
from ds4_assets.grading.language import is_in_language
from ds4_assets.grading.sentences import sentences
from tests.families.near_misses.multilingual_multi_turn import FRAMES, compose
from tests.support.episodes import make, sample, score_reply, verdict_on, with_reply
from tests.support.labelled import user_turns
from tests.support.outside_data import outside_lines

NAME = "multilingual_multi_turn"
BUCKETS = [bucket.name for bucket in families.get(NAME).buckets]


def contract(language, form="sentences", count=2, answers=("45",), **more):
    turn = {"language": language, "form": form, "count": count, "answers": list(answers)}
    return {"family": NAME, "turns": [turn | more]}


TWO_BULLETS = contract("de", "bullets", 2, ["45", "7"])


@pytest.mark.parametrize(
    ("terms", "reply", "reason"),
    [
        (contract("de"), "Good morning to you. The total is **45** euros.", "wrong_language"),
        (contract("ja"), "今天外面下雨了。一共是**45ユーロ**左右。", "wrong_language"),
        (contract("de"), "12345 **45**", "wrong_language"),
        (contract("zh"), "The total is **45**. 这是根据你提供的信息得出的。", "wrong_language"),
        (contract("fr"), "The total is **45**. J'ai compté toute la commande.", "wrong_language"),
        (
            contract("es"),
            "O pedido custa **45** euros. Já contei todas as peças da lista.",
            "wrong_language",
        ),
        (contract("zh"), "今天外面下雨。一共是**45**欧元。", "ok"),
        (contract("zh"), "我用 Python 写代码。结果是 **45 欧元**！", "ok"),
        (contract("fr"), "M. Dupont est là. Il doit **45,00 €** en tout !", "ok"),
        (contract("ja"), "彼は「はい。」と言った。合計は**４５ユーロ**です。", "ok"),
        (contract("ar"), "حسنًا، المجموع هو **٤٥ يورو**. هل تريد شيئًا آخر؟", "ok"),
        (contract("de"), "Das macht **45 Euro**. Aus 3 × 15 ergibt sich **45**.", "ok"),
        (contract("es", count=1), "El total es **45** euros.", "ok"),
        (contract("fr", count=1), "Lucas a versé **45** euros.", "ok"),
        (contract("es"), "El total es de **45 €**.\nSon 3 sillas a 15 €.", "ok"),
        (contract("de"), "Das macht **45** Euro. Vielleicht sind es auch **46**.", "wrong_answer"),
        (contract("de"), "Das macht **45** Euro. Mehr ist es nicht.\n**46**", "wrong_count"),
        (contract("de"), "Das macht 45 Euro. Mehr ist es nicht.", "no_answer"),
        (contract("de"), "Das macht **45** Euro. Das macht **45** Euro.", "not_a_sentence"),
        (contract("de"), "Das macht zusammen **45** Euro. Gern geschehen.", "not_a_sentence"),
        (contract("de"), "- Das macht **45** Euro.\n- Mehr ist es nicht.", "wrong_form"),
        (contract("de"), "Das macht **45** Euro. " * 300, "too_long"),
        (contract("zh", count=1, names=["ローマ"]), "飞往ローマ的航班晚点**45**分钟。", "ok"),
        (
            contract("ja", count=1, names=["ローマ"]),
            "飞往ローマ的航班晚点**45**分钟。",
            "wrong_language",
        ),
        (
            contract("zh", count=1, names=["赫尔辛基"]),
            "To 赫尔辛基 it is **45**.",
            "wrong_language",
        ),
        (contract("zh", count=1, names=["巴黎", "伦敦"]), "巴黎伦敦巴黎**45**。", "wrong_language"),
        (TWO_BULLETS, "• Es gibt **45** Stühle.\n\n• Dazu kommen **7** Tische. Gut.", "ok"),
        (TWO_BULLETS, "Bitte:\n- Es gibt **45** Stühle.\n- Es gibt **7** Tische.", "wrong_form"),
        (TWO_BULLETS, "- Es gibt **45** und **7**.\n- Mehr ist es nicht.", "wrong_answer"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_known_faults(terms, reply, reason):
    assert score_reply(terms, reply).reason == reason


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (
            "1234",
            "1.234 €|1 234|1\u202f234|1,234|١٬٢٣٤",
            "12,34|-1234|1234,50|1234万|1234 mil|>1234",
        ),
        ("14:00", "14 h|14h00|14.00 Uhr|14時|下午2:00", "2:00|14:01|14:00-15:00"),
        ("2027-03-05", "2027年3月5日|2027‑03‑05", "2027-05-03"),
        ("星期日", "周日|下星期天", "星期一"),
        ("月曜日", "来週の月曜", "日曜日"),
        ("الاثنين", "يوم الإثنين", "الأحد"),
        ("Stühle", "die Stühle|Stühlen|Stuhl", "Stuhlbein"),
        ("desconocida", "«Desconocida»|desconocido", "conocida"),
        ("inconnue", "inconnue|Inconnu", "connue"),
        ("مجهولة", "مجهولة|مجهول", "معلومة"),
    ],
)
def test_values_in_local_forms(answer, right, wrong):
    assert [span for span in right.split("|") if not gives(span, answer, [])] == []
    assert [span for span in wrong.split("|") if gives(span, answer, [])] == []


@pytest.mark.parametrize(
    "terms", [contract("xx"), contract("de", "bullets"), contract("de", answers=[])]
)
def test_a_senseless_contract_is_an_error(terms):
    with pytest.raises(ContractError):
        score_reply(terms, "Hallo")


@pytest.mark.parametrize("bucket", BUCKETS)
def test_other_wording_passes_and_each_turn_is_checked(bucket):
    for task in sample(NAME, bucket):
        turns = task.contract["turns"]
        assert verdict_on(task, [compose(turn) for turn in turns]).passed
        english = compose(turns[0], languages=["en"] * turns[0]["count"])
        parts = verdict_on(task, with_reply(task, english, 0)).parts
        assert [name for name, passed in parts.items() if not passed] == ["turn 1 language"]


@pytest.mark.parametrize(
    "bucket", ["read_foreign_notes", "follow_language_switches", "keep_requested_language"]
)
def test_a_name_passes_in_every_form_that_the_user_has_given_it(bucket):
    renamed = 0
    for task in sample(NAME, bucket, 6):
        for at, turn in enumerate(task.contract["turns"]):
            said, own = " ".join(user_turns(task)[: at + 1]), phrasebook(turn["language"]).words
            # No answer is a name, so none has a second right form.
            assert all(x[0].isdigit() or x in own["day"] for x in turn["answers"])
            for other in (phrasebook(code).words for code in CODES):
                reply = reference = task.solution[at]["content"]
                for name, form in zip(
                    own["city"] + own["item"], other["city"] + other["item"], strict=True
                ):
                    if form in turn.get("names", []) or re.search(
                        rf"(?<![a-z]){form}(?![a-z])", said
                    ):
                        reply = reply.replace(name, form)
                if reply != reference:
                    renamed += 1
                    assert verdict_on(task, with_reply(task, reply, at)).passed, reply
    assert renamed > 20


def test_only_a_workplace_that_stands_as_first_told_is_corrected():
    corrections = 0
    for seed in range(50):
        moved = set()
        for exchange in scenarios.workplaces(Random(seed), Level.hard)[1:]:
            for key, given in exchange.facts:
                corrections += key == "corrected"
                assert key != "corrected" or given["a"] not in moved
                moved |= {given["a"], given.get("b")}
    assert corrections


@pytest.mark.parametrize("level", Level)
def test_an_order_is_started_once_before_anything_is_added(level):
    for seed in range(20):
        keys = [line.key for turn in scenarios.order(Random(seed), level) for line in turn.facts]
        first, *later = (key for key in keys if key.endswith("buy"))
        assert first == "first_buy"
        assert first not in later


def test_a_first_ranking_does_not_speak_of_now():
    for seed in range(40):
        opening = user_turns(make(NAME, "rank_prices", "easy", seed))[0]
        assert not re.search("ahora|jetzt|maintenant|الآن|今の|现在", opening)


def slots(templates):
    return {field for text in templates for _, field, _, _ in Formatter().parse(text) if field}


@pytest.mark.parametrize("code", CODES)
def test_phrasebooks_match_and_no_name_passes_for_another(code):
    book, model = phrasebook(code), phrasebook("es")
    assert is_in_language(book.system, code)
    assert book.lines.keys() == model.lines.keys()
    assert book.questions.keys() == model.questions.keys()
    for key, ways in book.lines.items():
        assert all(slots([way]) == slots(model.lines[key]) for way in ways), key
    for key, (*ways, _) in book.questions.items():
        assert all(slots([way]) == slots(model.questions[key][:-1]) for way in ways), key
    for kind, names in book.words.items():
        assert len(names) == len(model.words[kind])
        if kind != "when":
            assert not [pair for pair in permutations(names, 2) if gives(*pair, [])]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("de", "zweitausendfünfhundertsechsundneunzig|dreiundzwanzig"),
        ("es", "dos mil quinientos noventa y seis|veintitrés"),
        ("fr", "deux mille cinq cent quatre-vingt-seize|vingt-trois"),
        ("ar", "ألفان وخمسمئة وستة وتسعون|ثلاثة وعشرون"),
        ("zh", "两千五百九十六|二十三"),
        ("ja", "二千五百九十六|二十三"),
    ],
)
def test_numbers_in_words(code, words):
    assert [spell(2596, code), spell(23, code)] == words.split("|")
    numbers = [n for n in range(22, 10_000) if not set(str(n)) & set("01")]
    assert len({spell(n, code) for n in numbers}) == len(numbers)


def german_turns(bucket):
    """For some hard German tasks, each turn's answers with all that the user has said by then."""
    tasks = [make(NAME, bucket, "hard", seed) for seed in range(40)]
    german = [task for task in tasks if task.contract["turns"][0]["language"] == "de"]
    assert german
    for task in german:
        said = [task.messages[-1]["content"], *task.contract["user_turns"]]
        for at, turn in enumerate(task.contract["turns"]):
            yield "\n".join(said[: at + 1]), said[at].rpartition("\n")[2], turn["answers"]


def test_dates_follow_from_the_text():
    for text, question, answers in german_turns("local_dates"):
        city, *parts = re.search(r"in (\w+) ist am (\d+)\.(\d+)\.(\d+)", text).groups()
        days = {city: date(*map(int, reversed(parts)))}
        for city, n, way, other in re.findall(r"(\w+) ist (\d+) Tage (\w+) dem in (\w+)", text):
            days[city] = days[other] + timedelta(int(n) if way == "nach" else -int(n))
        for city, n in re.findall(r"(\w+) wird um (\d+) Tage", text):
            days[city] += timedelta(int(n))
        assert answers == [str(days[city]) for city in re.findall(r"in (\w+)\?", question)]


def test_choices_follow_from_the_text():
    for text, _, answers in german_turns("narrow_choices"):
        most = min(map(int, re.findall(r"höchstens (\d+)", text)), default=999)
        least = max(map(int, re.findall(r"unter (\d+)", text)), default=0)
        offers = sorted(
            (int(price), city)
            for city, price, minutes in re.findall(r"- (\w+): (\d+) Euro, (\d+)", text)
            if least <= int(minutes) <= most and text.count(city) == 1
        )
        assert answers == [city for _, city in offers[: len(answers)]]


def test_sentences_by_people_pass_beside_an_answer_and_foreign_ones_do_not():
    own, foreign = [], []
    for row in outside_lines("verifiers/language_tatoeba.jsonl"):
        text, code = row["text"], row["language"]
        if code in FRAMES and len(sentences(text, code)) == 1:
            for asked in CODES:
                reply = f"{FRAMES[asked].format(1, '**45**')} {text}"
                parts = score_reply(contract(asked), reply).parts
                (own if asked == code else foreign).append(parts["turn 1 language"])
    print(f"own: {sum(own)} of {len(own)} pass; foreign: {sum(foreign)} of {len(foreign)} pass")
    assert sum(own) >= 0.99 * len(own)
    assert sum(foreign) <= 0.01 * len(foreign)
