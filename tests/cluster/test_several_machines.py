"""Real Postgres, Redis and two Celery workers, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.support.fleet_process import start_fleet, wait_until
from tests.support.inboxes import free_port
from tests.support.live import backfill_everything, dagster_ui, ended_backfills, graphql
from tests.support.projects import DIALOGUE, MATH, PROOFSET, TOOLS, Project, without_run

pytestmark = [pytest.mark.cluster, pytest.mark.timeout(1200)]

INSTANCE = Path(__file__).parents[2] / "examples" / "cluster-dagster.yaml"


@contextmanager
def running(*command, **options):
    process = psutil.Popen(list(map(str, command)), process_group=0, **options)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def wait_for_port(port):
    def is_open():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_until(is_open)


@pytest.fixture
def postgres():
    """The address of a new server, with the databases `ledger` and `dagster`."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    programs, port = Path(found).resolve().parent, free_port()
    # Postgres refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:

        def run(program, *arguments):
            command = [programs / program, *map(str, arguments)]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(folder, user)
        run("initdb", "-D", "data", "-U", "proofset", "-E", "UTF8", "--auth=trust", "--no-sync")
        run(
            "pg_ctl",
            "-D",
            "data",
            "-l",
            "log",
            "-o",
            f"-h 127.0.0.1 -p {port} -k {folder}",
            "start",
        )
        try:
            for name in ("ledger", "dagster"):
                run("createdb", "-h", "127.0.0.1", "-p", port, "-U", "proofset", name)
            yield f"proofset@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "-D", "data", "-m", "immediate", "stop")


def test_hosts_that_share_only_the_ledger_share_the_budget_and_the_limit(
    project, teacher, postgres
):
    teacher.behave = lambda asked: setattr(asked, "delay", 0.1)
    model = {"concurrency": 10, "budget_tokens": 60_000, "max_tokens": 500}
    hosts = [
        Project(project.folder / str(number)).configure(
            {family: 300}, teacher, model=model, ledger_url=f"postgresql://{postgres}/ledger"
        )
        for number, family in enumerate((MATH, MATH, DIALOGUE))
    ]
    for fleet in [start_fleet(host) for host in hosts]:
        fleet.join()
        assert fleet.exitcode == 0
    assert 55_000 < teacher.usage["input"] + teacher.usage["output"] <= 60_000
    assert (teacher.peak, set(teacher.billed.values())) == (10, {1})


def test_a_backfill_that_loses_a_worker_ends_with_the_rows_of_one_machine(
    project, teacher, postgres
):
    rows, model = {MATH: 300, TOOLS: 80}, {"concurrency": 8, "budget_usd": 100.0}
    alone = Project(project.folder / "alone").configure(rows, teacher, model=model).build_here()
    teacher.forget_history()
    teacher.peak, teacher.behave = 0, lambda asked: setattr(asked, "delay", 0.2)
    project.configure(rows, teacher, model=model, ledger_url=f"postgresql://{postgres}/ledger")

    home, redis = project.folder / "home", free_port()
    home.mkdir()
    shutil.copy(INSTANCE, home / "dagster.yaml")
    env = dict.fromkeys(
        ("CELERY_BROKER_URL", "CELERY_RESULT_BACKEND"), f"redis://127.0.0.1:{redis}"
    )
    env |= {"DAGSTER_HOME": str(home), "PROOFSET_CONFIG": str(project.config)}
    env |= {"DAGSTER_POSTGRES_URL": f"postgresql+psycopg2://{postgres}/dagster"}
    celery = [Path(PROOFSET).with_name("celery"), "-A", "dagster_celery.app", "worker"]
    one_run = ["--concurrency=1", "--disable-prefetch", "--max-tasks-per-child=1"]

    with ExitStack() as stack:
        stack.enter_context(
            running("redis-server", "--bind", "127.0.0.1", "--port", redis, cwd=home)
        )
        wait_for_port(redis)
        url = stack.enter_context(dagster_ui(project, env))
        workers = []
        for log in (home / "one.log", home / "two.log"):
            command = [*celery, *one_run, "-n", log.stem, "--loglevel=info", "--logfile", log]
            workers.append(stack.enter_context(running(*command, env=os.environ | env, cwd=home)))
            wait_until(lambda log=log: log.exists() and " ready." in log.read_text())
        backfill_everything(url)
        wait_until(lambda: teacher.billed.total() >= 60, 300)

        def is_generating(worker):
            sockets = (s for child in worker.children() for s in child.net_connections())
            return any(s.raddr and f":{s.raddr.port}/" in teacher.url for s in sockets)

        os.killpg(
            wait_until(lambda: next(filter(is_generating, workers), None)).pid, signal.SIGKILL
        )

        def runs(status):
            fields = "... on Runs { results { id } }"
            query = f"{{ runsOrError(filter: {{statuses: [{status}]}}) {{ {fields} }} }}"
            return graphql(url, query)["runsOrError"]["results"]

        # What a user does in the UI: end the run that nothing works on, and retry the backfill.
        wait_until(lambda: runs("SUCCESS"), 300)
        (lost,) = runs("STARTED")
        force = f'runId: "{lost["id"]}", terminatePolicy: MARK_AS_CANCELED_IMMEDIATELY'
        graphql(url, f"mutation {{ terminateRun({force}) {{ __typename }} }}")
        (failed,) = ended_backfills(url)
        assert failed["status"] == "COMPLETED_FAILED"
        again = f'reexecutionParams: {{parentRunId: "{failed["id"]}", strategy: FROM_FAILURE}}'
        graphql(url, f"mutation {{ reexecutePartitionBackfill({again}) {{ __typename }} }}")
        assert ended_backfills(url, 2)[0]["status"] == "COMPLETED_SUCCESS"

    assert list(map(without_run, project.lines())) == list(map(without_run, alone.lines()))
    paid_again = teacher.billed.total() - len(teacher.billed)
    assert paid_again <= model["concurrency"]
    assert project.spend().unknown.tokens >= 8192 * paid_again
