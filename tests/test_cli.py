import json
import os
import shlex
import sys

import pytest
from click.testing import CliRunner

from ds4_assets.episode.sandbox import unavailable_reason
from ds4_assets.views import VIEWS
from proofset.cli import main
from tests.support.projects import MATH, TOOLS, Project, without_run

MATH_ROW = "[ds4.rows]\nverifiable_math = 1\n"
TEACHER = MATH_ROW + '[teacher]\nmodel = "m"\nbase_url = "http://127.0.0.1:9"\n'
RIGHT = {
    "reward_contract_json": json.dumps({"family": MATH, "answer": "3/4"}),
    "messages": [{"role": "assistant", "content": "Answer: 0.75"}],
}


@pytest.fixture
def invoke(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    return lambda *arguments, **options: CliRunner().invoke(
        main, arguments, catch_exceptions=False, **options
    )


def test_a_build_gives_the_same_rows_whatever_the_hash_seed_and_then_has_nothing_to_do(built):
    again = Project(built.folder / "again").configure({MATH: 60, TOOLS: 20})
    output = again.run("build", env={"PYTHONHASHSEED": "11"})
    assert "80 verified rows" in output
    assert str(again.release) in output
    assert list(map(without_run, again.lines())) == list(map(without_run, built.lines()))

    runs = sorted((again.folder / "data" / "dagster" / "history" / "runs").glob("*-*.db"))
    assert len(runs) == 3
    again.run("build")
    assert sorted(runs[0].parent.glob("*-*.db")) == runs


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[ds4.rows]\nverifiable_maths = 5", "Did you mean verifiable_math?"),
        ("[ds4.rows]\nverifiable_math = -5", "ds4.rows.verifiable_math"),
        ('[ds4.rows]\nverifiable_math = "5"', "ds4.rows.verifiable_math"),
        ('datadir = "x"', "Did you mean `data_dir`?"),
        ("[ds4]\nrows = 5", "`ds4.rows`: should be a table"),
        ("[ds4\n", "line 1"),
        ("[ds4.buckets.verifiable_math]\nsums = 1", "ds4.buckets.verifiable_math.sums"),
        ("[ds4]\nlicense = “mit”", "column 11), where there is a left double quotation mark"),
        ('[ds4]\nlicense = "Apache 2"', '`ds4.license`: must be an id such as "apache-2.0"'),
        ('[ds4.rows]\nnamespace = "b"', "`namespace` belongs under `[ds4]`"),
        ('[ds4]\ndata_dir = "b"', "`data_dir` belongs at the top"),
        ('[judgment.tables]\nname = "a"', "[[double brackets]]"),
        ("[schedule]\ngrowth = { a = -1 }", "`schedule.growth.a`: should be greater"),
        (MATH_ROW + "[quality.min_family_share]\nmath = 0.1", "`quality.min_family_share.math`"),
        pytest.param("a = " + "[" * 10**5, "deeper than 100 levels", id="deep array"),
        pytest.param("a." * 10**5 + "a = 1", "deeper than 100 levels", id="deep key"),
        pytest.param(f"a = {'[' * 100}{']' * 100}", "deeper than 100 levels", id="just too deep"),
        pytest.param("a = " + "9" * 5000, "not valid TOML", id="long number"),
        pytest.param("#" * (2 << 20), "over 1 MiB", id="large"),
        (TEACHER, "budget_usd"),
        (TEACHER + "budget_usd = 5", "usd_per_million"),
        (TEACHER + "free = true\nconcurency = 4", "teacher.concurency"),
        (TEACHER + 'free = true\napi_key_env = "sk-pasted-here"', "teacher.api_key_env"),
        (TEACHER + 'free = true\napi_key_env = "NOT_SET_ANYWHERE"', "NOT_SET_ANYWHERE"),
        (TEACHER + "free = true\nextra_body = { n = 8 }", "teacher.extra_body"),
    ],
)
def test_a_wrong_setting_gets_one_message_that_names_it(invoke, project, text, named):
    project.config.write_text(text, encoding="utf-8")
    result = invoke("build")
    assert result.exit_code == 2
    (message,) = [line for line in result.stderr.splitlines() if line.startswith("Error")]
    assert named in message
    assert "sk-pasted" not in result.output


def test_paths_are_relative_to_the_settings_file(project):
    project.config.write_bytes(b'\xef\xbb\xbfdata_dir = "../elsewhere"\r\n')
    assert project.settings.data_dir == project.folder.parent / "elsewhere"


def test_one_string_stands_for_a_list_of_one(project):
    settings = project.configure({MATH: 1}, ds4={"exclude": "a.jsonl"}).settings
    assert settings.ds4.exclude == [project.folder / "a.jsonl"]


def test_the_help_cuts_no_summary_short_and_loads_no_heavy_package(invoke, project):
    for group in ([], ["eval"]):
        assert "..." not in invoke(*group, "-h").stdout.partition("Commands:")[2]
    heavy = {"dagster", "pydantic", "rich", "pyarrow", "numpy"}
    program = f"import sys, proofset.cli; print({heavy} & set(sys.modules))"
    assert project.start("-c", program, program=[sys.executable]).communicate()[0] == "set()\n"


def test_init_names_its_own_file_in_the_next_command_and_never_overwrites(invoke):
    said = invoke("init", "--config", "new folder/a.toml").stdout
    program, *arguments = shlex.split(said.split("`")[1])
    assert (program, arguments) == ("proofset", ["plan", "--config", "new folder/a.toml"])
    assert invoke("init", "--config", "new folder/a.toml").exit_code == 2


def test_sql_shows_every_row_and_writes_sums_as_numbers(invoke):
    shown = invoke("sql", "SELECT 'row' || range FROM range(100)").stdout
    assert all(f"row{n} " in shown for n in range(100))
    assert invoke("sql", "--json", "SELECT sum(range) AS n FROM range(4)").stdout == '{"n":6}\n'


def test_tasks_prints_the_rows_that_a_build_releases(invoke, built):
    printed = [json.loads(line) for line in invoke("tasks", TOOLS, "-n", "20").stdout.splitlines()]
    released = [row for row in built.lines("rl_tool_prompts") if row["family"] == TOOLS]
    assert list(printed[0]) == VIEWS["rl_tool_prompts"].columns.names
    assert sorted(printed, key=str) == sorted(released, key=str)
    assert invoke("tasks", "maths").exit_code == 2


def test_score_keeps_order_and_names_each_bad_line(invoke):
    wrong = RIGHT | {"id": "b", "messages": [{"role": "assistant", "content": "Answer: 1"}]}
    lines = [json.dumps(RIGHT), "", "{oops", json.dumps(wrong), json.dumps({"messages": []})]
    result = invoke("score", "-", input="\ufeff" + "\r\n".join(lines))
    verdicts = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 2
    assert [v.get("reason", v.get("line")) for v in verdicts] == ["ok", 3, "wrong_answer", 5]
    assert verdicts[2]["id"] == "b"
    assert "line 5: `reward_contract_json` is missing" in result.stderr
    assert invoke("score", "-", input=json.dumps(wrong)).exit_code == 0


def test_score_goes_on_after_a_line_past_its_limits(invoke, project):
    def nested(levels):
        return f'{json.dumps(RIGHT)[:-1]}, "note": {"[" * levels}{"]" * levels}}}'

    lines = [nested(10**5), "x" * (17 << 20), nested(100), nested(99)]
    result = invoke("score", "-", input="\n".join(lines))
    said = [json.loads(line).get("error", "ok") for line in result.stdout.splitlines()]
    deep = "nested deeper than 100 levels"
    assert [text.partition(";")[0] for text in said] == [deep, "longer than 16 MiB", deep, "ok"]

    (project.folder / "a.parquet").write_bytes(b"PAR1\n" * 3)
    result = invoke("score", "a.parquet")
    assert (result.exit_code, result.stdout, "raw/" in result.stderr) == (2, "", True)


def test_the_api_works_beside_a_users_own_modules_without_dagster(project):
    (project.folder / "resources").mkdir()
    for name in ("resources/__init__.py", "checks.py"):
        (project.folder / name).write_text("raise SystemExit('the wrong module')")
    program = (
        f"import sys, proofset; row = {RIGHT!r};"
        "print(proofset.score(*row.values()).reward, 'dagster' in sys.modules)"
    )
    assert project.start("-c", program, program=[sys.executable]).communicate()[0] == "1.0 False\n"


@pytest.mark.skipif(not os.environ.get("CI"), reason="other machines may lack a sandbox")
def test_ci_has_a_sandbox_so_that_its_tests_are_not_all_skipped():
    assert unavailable_reason() is None
