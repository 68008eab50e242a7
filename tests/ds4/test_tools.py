import pytest

from ds4_assets.episode import Contract, ToolError, World
from ds4_assets.episode.tools.files import MAX_MATCHES, fs_list, fs_move, fs_search
from ds4_assets.episode.tools.json_files import json_delete, json_get, json_set
from ds4_assets.episode.tools.sql import sql_execute, sql_schema

FILES = {"a/b/c.txt": "one\ntwo\n", "a/d.txt": "two", "e.json": '{"xs": [1, 2], "n": 3}'}
PARENT = "CREATE TABLE p (id INTEGER PRIMARY KEY)"
CHILD = "CREATE TABLE c (p REFERENCES p (id))"


@pytest.fixture
def world():
    script = f"{PARENT}; {CHILD}; INSERT INTO p VALUES (1); INSERT INTO c VALUES (1)"
    made = World(Contract(files=FILES, database=script))
    yield made
    made.close()


def run(tool, world, **arguments):
    return tool.run(world, arguments)


def test_listing_and_searching_go_through_subfolders(world):
    assert run(fs_list, world, path="a", recursive=True)["entries"] == ["b/", "b/c.txt", "d.txt"]
    assert run(fs_search, world, text="tw")["matches"] == [
        {"path": "a/b/c.txt", "line": 2, "text": "two"},
        {"path": "a/d.txt", "line": 1, "text": "two"},
    ]
    world.path("many").write_text("x\n" * (MAX_MATCHES + 1))
    found = run(fs_search, world, text="x", path="many")
    assert (len(found["matches"]), found["truncated"]) == (MAX_MATCHES, True)


def test_moving_appending_and_removing(world):
    run(fs_move, world, source="e.json", destination="new/f.json")
    run(json_set, world, path="new/f.json", pointer="/xs/-", value=10**30)
    run(json_delete, world, path="new/f.json", pointer="/xs/0")
    run(json_delete, world, path="new/f.json", pointer="/n")
    assert run(json_get, world, path="new/f.json", pointer="") == {"value": {"xs": [2, 10**30]}}
    assert "e.json" not in world.files()


@pytest.mark.parametrize(
    ("tool", "arguments", "code"),
    [
        (fs_move, {"source": "e.json", "destination": "a/d.txt"}, "already_exists"),
        (fs_move, {"source": "gone", "destination": "x"}, "not_found"),
        (fs_move, {"source": "a", "destination": "x"}, "is_a_folder"),
        (fs_move, {"source": "e.json", "destination": "e.json/x"}, "not_a_folder"),
        (fs_move, {"source": "e.json", "destination": "../x"}, "invalid_path"),
        (fs_search, {"text": "x", "path": "gone"}, "not_found"),
        (fs_search, {"text": "x", "path": ".."}, "invalid_path"),
        (fs_list, {"path": "e.json", "recursive": True}, "not_a_folder"),
        (json_delete, {"path": "e.json", "pointer": "/xs/2"}, "not_found"),
        (json_delete, {"path": "e.json", "pointer": "/n/x"}, "not_found"),
        (json_set, {"path": "e.json", "pointer": "/n/-", "value": 1}, "not_found"),
    ],
)
def test_a_mistake_changes_nothing_and_names_no_real_path(world, tool, arguments, code):
    with pytest.raises(ToolError) as raised:
        tool.run(world, arguments)
    assert raised.value.code == code
    assert str(world.folder.parent) not in str(raised.value)
    assert world.files() == FILES


def test_the_schema_is_shown_and_dates_that_are_written_out_work(world):
    assert run(sql_schema, world) == {"statements": [CHILD, PARENT]}
    query = "SELECT date('2024-02-28', '+2 days'), strftime('%Y', '2024-01-01'), date(NULL), 'now'"
    assert run(sql_execute, world, sql=query)["rows"] == [["2024-03-01", "2024", None, "now"]]


@pytest.mark.parametrize(
    "statements",
    [
        "DELETE FROM p",
        "BEGIN",
        "SAVEPOINT s",
        "EXPLAIN SELECT 1",
        "EXPLAIN QUERY PLAN SELECT 1",
        "SELECT * FROM pragma_database_list",
        "SELECT strftime('%s')",
        "SELECT date('N' || 'ow')",
        "SELECT datetime('2024-01-01', 'localtime')",
        "SELECT CURRENT_TIMESTAMP",
        "SELECT sqlite_compileoption_get(0)",
        "CREATE TABLE t (a DEFAULT CURRENT_TIMESTAMP); INSERT INTO t DEFAULT VALUES",
        "CREATE TABLE t (a DEFAULT (random())); INSERT INTO t DEFAULT VALUES",
    ],
)
def test_sql_that_would_mislead_or_vary_between_runs_fails(world, statements):
    *setup, last = statements.split(";")
    for statement in setup:
        run(sql_execute, world, sql=statement)
    with pytest.raises(ToolError):
        run(sql_execute, world, sql=last)
