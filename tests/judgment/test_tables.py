"""Users' own labelled tables."""

import csv
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from judgment_assets.corpus import Corpus
from judgment_assets.sources.tables import adapt
from resources.errors import UsageError
from resources.settings import TableSettings
from tests.support.outside_data import outside

ROWS = [
    ("Card lost, please help", "cards"),
    ('He said "refund";\nI agree', "billing"),
    ("Café charged twice", "billing"),
    ("PIN blocked", "cards"),
    ("2024", "billing"),
]
CLEAN = (
    'text,team\n"Card lost, please help",cards\n"He said ""refund"";\nI agree",billing\n'
    "Café charged twice,billing\nPIN blocked,cards\n2024,billing\n"
)
TICKETS = {"name": "tickets", "type": "choice", "instructions": "Which team?"} | {
    "state": "text",
    "label": "team",
}


def items(path, content=None, **settings):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    table = TableSettings.model_validate(TICKETS | {"file": str(path)} | settings)
    return list(adapt(table, table.paths))


def write_delimited(path, separator):
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        rows = [["Tickets; March"], [], ["", "Team ", "TEXT"], *[["", b, a] for a, b in ROWS]]
        csv.writer(file, delimiter=separator).writerows([*rows, ["", "", ""]])


def write_workbook(path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Data")
    for row in [["Tickets"], [], ["text", "team"], *ROWS[:-1], [], [2024, "billing"]]:
        sheet.append(row)
    sheet.merge_cells("B5:B6")
    book.save(path)


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.csv", lambda path: write_delimited(path, ";")),
        ("a.tsv", lambda path: write_delimited(path, "\t")),
        ("a.CSV", lambda path: path.write_bytes(CLEAN.replace("\n", "\r\n").encode())),
        ("a.csv", lambda path: path.write_text(CLEAN.replace("twice,billing", "twice, BILLING "))),
        ("a.csv", lambda path: path.write_text(CLEAN.replace("é", "e\u0301") + "text,team\n")),
        ("a.xlsx", write_workbook),
        (
            "a.jsonl",
            lambda path: path.write_text(
                "\n\n".join(json.dumps({"text": a, "team": b}) for a, b in ROWS)
            ),
        ),
        (
            "a.parquet",
            lambda path: pq.write_table(
                pa.table(list(zip(*ROWS, strict=True)), ["text", "team"]), path
            ),
        ),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_result(tmp_path, name, write):
    clean = items(tmp_path / "clean.csv", CLEAN)
    assert [(i["state"], i["keys"][i["target"].index(1)]) for i in clean] == ROWS
    write(tmp_path / name)
    assert items(tmp_path / name) == clean


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        ("text,squad\na,b", {}, "no column `team`; its columns seem to be: text, squad"),
        (CLEAN + "Hello, world,cards", {}, "line 8 has 3 cells"),
        (CLEAN + '"Open,cards\nNext,cards', {}, "line 8: a quote"),
        (CLEAN.encode("cp1252"), {}, "save it as UTF-8"),
        (CLEAN, {"candidates": ["cards", "loans"]}, "line 3: the label 'billing' is not one of"),
        ("text,team,team\na,b,c", {}, "two columns are named `team`"),
        ("text,team,part\na,b,later", {"split_column": "part"}, "line 2: the split is 'later'"),
        ("text,team\na,maybe", {"type": "noul"}, "line 2: the label 'maybe'"),
        ("text,team,notes\na,x,\nHello, twice,y,\nb,y,", {}, "line 3 has 4 cells"),
        ('text\tteam\n"Best\tx\nbad\ty\nonly 13"\ty', {}, "line 2: a quote"),
        (CLEAN + "Total,5", {}, "line 8: '5' may not be meant as a label"),
        (CLEAN + "Ottawa,NA", {}, "line 8: 'NA' may not be meant"),
        (CLEAN + "Fee,billing.", {}, "line 8: 'billing.' differs from 'billing' only in punct"),
        ("text,team\na,cards.\nb,cards", {}, "line 2: 'cards.' differs from 'cards'"),
        (CLEAN + "Fee,'cards'", {}, "differs from 'cards'"),
        (CLEAN + "Fee,bill\u200bing", {}, "differs from 'billing'"),
        (CLEAN + "a,top_up\nb,top_up\nc,Top up", {}, "line 10: 'Top up' differs from 'top_up'"),
        (CLEAN + "a,café\nb,café\nc,cafe", {}, "line 10: 'cafe' differs from 'café'"),
        (CLEAN + "Fee,n.a.", {}, "line 8: 'n.a.' may not be meant"),
        ("text,team\n", {}, "no row with both"),
        ("", {}, "has no rows"),
    ],
)
def test_a_doubtful_file_gets_a_message_with_the_cause(tmp_path, content, settings, message):
    with pytest.raises(UsageError) as raised:
        items(tmp_path / "a.csv", content, **settings)
    assert message in str(raised.value)


def test_labels_whose_marks_carry_meaning_stay_apart(tmp_path):
    labels = ["-1", "1", "1.5", "15", "15%", "A", "A+", "A-", "C", "C#", "C++"]
    content = "text,team\n" + "".join(f"row {n},{label}\n" for n, label in enumerate(labels))
    assert items(tmp_path / "a.csv", content)[0]["keys"] == labels
    listed = items(tmp_path / "a.csv", "text,team\na,US\nb,U.S.", candidates=["US", "U.S."])
    assert [item["target"] for item in listed] == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("name", "parts", "message"),
    [
        ("a.csv", [("text,team\n", 1), ("a,", 9 << 20)], "line 2: longer than 16 MiB"),
        ("a.csv", [("a,", 1 << 20)], "no header in its first 1 MiB"),
        ("a.jsonl", [(" ", 17 << 20)], "line 1: longer than 16 MiB"),
        ("a.jsonl", [('{"text":', 1), ("[", 10**5)], "line 1: nested deeper than 100"),
        ("a.json", [("[", 101), ("]", 101)], "nested deeper than 100"),
        ("a.jsonl", [('{"text": "a", "team": NaN}', 1)], "at 'NaN}'"),
        ("a.jsonl", [("[\n{}]", 1)], "name it .json"),
        ("a.json", [("{}\n", 2)], "name it .jsonl"),
        ("a.jsonl", [('{"Text": "a", "TEXT": "b"}', 1)], "two fields are named `text`"),
    ],
)
def test_a_file_past_a_limit_or_in_another_form_is_refused(tmp_path, name, parts, message):
    with pytest.raises(UsageError) as raised:
        items(tmp_path / name, "".join(text * times for text, times in parts))
    assert message in str(raised.value)


@pytest.mark.parametrize("name", ["a.json", "a.xlsx"])
def test_a_file_too_large_to_read_whole_is_refused_unread(tmp_path, name):
    with (tmp_path / name).open("wb") as file:
        file.truncate(257 << 20)
    with pytest.raises(UsageError, match="over 256 MiB"):
        items(tmp_path / name)


def test_a_noul_never_guesses_which_label_is_true(tmp_path):
    content, listed = "text,team\nBuy now,spam", {"type": "noul", "candidates": ["spam", "ham"]}
    with pytest.raises(ValueError, match="true_label"):
        items(tmp_path / "a.csv", content, **listed)
    assert items(tmp_path / "a.csv", content, **listed, true_label="spam")[0]["target"] == [1]


def test_reordered_levels_are_built_again_and_twin_tables_merge(project):
    wrapped = 'text,team,"notes\n(free)"\nAwful,bad,\nI can’t,good,\n'
    (project.folder / "a.csv").write_text(wrapped)
    (project.folder / "b.csv").write_text("text,team\nI can't,GOOD\n")

    def configure(levels):
        table = TICKETS | {"type": "score", "candidates": levels}
        twin = table | {"name": "twin", "files": {"test": "b.csv"}}
        return project.configure(judgment={"tables": [table | {"file": "a.csv"}, twin]})

    rows = {row["state"]: row["split"] for row in configure(["good", "bad"]).build_judgment()}
    assert (len(rows), rows["I can't"]) == (2, "test")
    assert Corpus(configure(["bad", "good"]).settings).stale_stages("tickets") == ["adapted"]


def test_all_three_types_with_several_raters_pass_the_audit(project):
    files = {
        "wide.csv": "text,a,b,c,part\nSlow,1,2.0,N/A,Dev\nFast,3,3,3,train\nUnrated,,,,\n",
        "long.csv": "text,who,urgent\nFire,p,Yes\nFire,q,no\nfire,r,TRUE\nFire,r,true\n"
        "Tea,p,0\nOdd,p,0\nOdd,p,1\n",
        "lists.jsonl": '{"head": "A", "body": "x", "votes": ["b", "a", "B"], "user": 7}\n'
        '{"head": "B", "body": "y", "votes": ["a"], "user": 7.0}\n',
    }
    for name, text in files.items():
        (project.folder / name).write_text(text)
    levels = {"1": "Poor", "2": "Fair", "3": "Good"}
    tables = [
        {"name": "wide", "type": "score", "file": "wide.csv", "label": ["a", "b", "c"]}
        | {"candidates": levels, "split_column": "part", "license": "<b>ours</b>"},
        {"name": "long", "type": "noul", "file": "long.csv", "label": "urgent", "rater": "who"},
        {"name": "lists", "file": "lists.jsonl", "state": ["head", "body"], "label": "votes"}
        | {"group": "user"},
    ]
    rows = project.configure(judgment={"tables": [TICKETS | t for t in tables]}).build_judgment()
    found = {row["state"].lower(): row for row in rows}
    assert (found["slow"]["target"], found["slow"]["split"]) == ([0.5, 0.5, 0], "validation")
    assert (found["fast"]["keys"], found["fast"]["candidates"][2]) == (["0", "1", "2"], "Good")
    assert (found["fire"]["target"], found["tea"]["target"]) == ([2 / 3], [0])
    assert found["<head>\na\n</head>\n<body>\nx\n</body>"]["target"] == [1 / 3, 2 / 3]
    assert "odd" not in found
    assert len({row["group_id"] for row in rows if row["source"] == "lists"}) == 1
    assert project.manifest(project.judgment_release)["accounts"]["wide"]["dropped"] == {
        "no_label": 1
    }
    assert "<b>" not in (project.judgment_release / "README.md").read_text()


def test_all_of_banking77_goes_through_and_its_test_texts_stay_out_of_train(project):
    files = {split: str(outside(f"judgment/banking77/{split}.csv")) for split in ("train", "test")}
    table = TICKETS | {"label": "category", "files": files}
    rows = project.configure(judgment={"tables": [table]}).build_judgment()

    def texts(values):
        return {" ".join(text.lower().split()) for text in values}

    def original(split):
        with outside(f"judgment/banking77/{split}.csv").open(encoding="utf-8") as file:
            return texts(row["text"] for row in csv.DictReader(file))

    assert len(original("train") & original("test")) == 7
    assert not original("test") & texts(row["state"] for row in rows if row["split"] == "train")
    assert len(rows[0]["keys"]) == 77
    account = project.manifest(project.judgment_release)["accounts"]["tickets"]
    assert account["read"] == 13_083 == len(rows) + sum(account["dropped"].values())
    assert len(rows) > 13_050
