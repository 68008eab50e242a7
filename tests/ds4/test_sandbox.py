"""The sandbox's guards, tried against files, sockets and processes that these tests make."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ds4_assets.episode import Contract, ContractError, ToolError, World, sandbox
from ds4_assets.episode.sandbox import pool, runs
from ds4_assets.episode.sandbox.confined import limits
from ds4_assets.episode.tools.python import run_python
from tests.support.episodes import require_sandbox

FILES = {"notes/a.txt": "alpha\n"}
DOUBLE = "def f(x):\n    return 2 * x"


@pytest.fixture
def world():
    require_sandbox()
    world = World(Contract(files=FILES))
    yield world
    world.close()


def printed(world, code):
    return run_python.run(world, {"code": code})["stdout"]


def failure(world, code):
    with pytest.raises(ToolError) as caught:
        printed(world, code)
    return caught.value


def double(number):
    return sandbox.call_each(DOUBLE, "f", [[number]]).results[0].value


def has_ended(pid):
    for _ in range(1000):
        try:
            if Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] == "Z":
                return True
        except OSError:
            return True
        time.sleep(0.01)
    return False


def test_code_reads_and_writes_its_folder(world):
    code = """
import os, shutil
print(open("notes/a.txt").read().upper(), end="")
os.makedirs("out/deep")
shutil.copy2("notes/a.txt", "out/deep/b.txt")
os.rename("notes/a.txt", "notes/c.txt")
left_open = open("helper.py", "w")
left_open.write("WORD = 'é'")
"""
    assert printed(world, code) == "ALPHA\n"
    assert world.files() == {
        "helper.py": "WORD = 'é'",
        "notes/c.txt": "alpha\n",
        "out/deep/b.txt": "alpha\n",
    }
    assert printed(world, "import helper; print(helper.WORD); exit()") == "é\n"


def test_the_standard_library_works(world):
    code = """
import csv, dataclasses, datetime, glob, hashlib, pathlib, sqlite3, statistics, tempfile, zlib
import uuid, xml.etree.ElementTree
@dataclasses.dataclass
class Row:
    x: "int"
with sqlite3.connect("t.db") as db:
    db.execute("create table t as select 7 as x")
print(Row(*db.execute("select x from t").fetchone()), hashlib.sha256(b"").hexdigest()[:4])
with tempfile.TemporaryDirectory() as scratch:
    pathlib.Path(scratch, "x").write_text("1")
print(glob.glob("**/*.*", recursive=True), datetime.datetime.strptime("1 May", "%d %B").month)
"""
    assert printed(world, code) == "Row(x=7) e3b0\n['t.db', 'notes/a.txt'] 5\n"


@pytest.mark.parametrize(
    "act",
    [
        "open(PATH).read()",
        "open(PATH, 'a').write('x')",
        "open(PATH + '.new', 'w')",
        "os.open(PATH, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(PATH, 0)",
        "os.remove(PATH)",
        "os.rename(PATH, 'mine')",
        "os.link(PATH, 'mine')",
        "os.listdir(os.path.dirname(PATH))",
        "os.chmod(PATH, 0); open(PATH)",
    ],
)
def test_files_outside_are_out_of_reach(world, tmp_path, act):
    secret = tmp_path / "secret"
    secret.write_text("hidden")
    mode = secret.stat().st_mode
    error = failure(world, f"import os\nPATH = {str(secret)!r}\n{act}")
    # The kernel refuses a move between file systems before it asks for permission.
    assert "PermissionError" in str(error) or "cross-device" in str(error)
    assert (secret.read_text(), secret.stat().st_mode) == ("hidden", mode)
    assert list(tmp_path.iterdir()) == [secret]


def test_the_project_its_packages_and_proc_are_unreadable(world):
    for path in (__file__, runs.__file__, limits.__file__, pytest.__file__, "/proc/self/status"):
        assert "PermissionError" in str(failure(world, f"open({path!r})"))
    assert "ModuleNotFoundError" in str(failure(world, "import ds4_assets"))


@pytest.mark.parametrize("kind", ["tcp", "udp", "unix"])
def test_there_is_no_network(world, tmp_path, kind):
    family = socket.AF_UNIX if kind == "unix" else socket.AF_INET
    style = socket.SOCK_DGRAM if kind == "udp" else socket.SOCK_STREAM
    with socket.socket(family, style) as listener:
        listener.bind(str(tmp_path / "s") if kind == "unix" else ("127.0.0.1", 0))
        if kind != "udp":
            listener.listen()
        code = (
            f"import socket; socket.socket({family}, {style}).connect({listener.getsockname()!r})"
        )
        assert "PermissionError" in str(failure(world, code))


def test_other_processes_cannot_be_signalled(world):
    with subprocess.Popen([sys.executable, "-S", "-c", "input()"], stdin=subprocess.PIPE) as other:
        for act in (f"os.kill({other.pid}, 9)", f"fcntl.fcntl(1, fcntl.F_SETOWN, {other.pid})"):
            assert "PermissionError" in str(failure(world, f"import fcntl, os; {act}"))
        other.communicate(b"\n")
    assert other.returncode == 0


@pytest.mark.parametrize(
    "code",
    [
        "import os; os.fork()",
        f"import os; os.execv({sys.executable!r}, ['python', '-V'])",
        f"import subprocess; subprocess.run([{sys.executable!r}, '-V'])",
        "import threading; threading.Thread(target=print).start()",
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
        "import os; os.symlink('notes/a.txt', 'link')",
        "import os; os.link('notes/a.txt', 'link')",
        "import os; os.mkfifo('pipe')",
        "import os; os.open('locked', os.O_CREAT | os.O_WRONLY, 0)",
        "import os; os.mkdir('locked', 0)",
        "import os; os.umask(0o777)",
    ],
)
def test_processes_limits_and_odd_files_are_refused(world, code):
    assert failure(world, code).code == "exception"
    assert [path.name for path in world.folder.iterdir()] == ["notes"]


def test_files_stay_readable(world):
    printed(world, "import os; os.chmod('notes/a.txt', 0); os.chmod('notes', 0)")
    assert all(path.stat().st_mode & 0o600 == 0o600 for path in world.folder.rglob("*"))


def test_a_child_inherits_no_environment_and_no_descriptors(world, monkeypatch):
    monkeypatch.setenv("TEACHER_KEY", "made-up")
    pool.POOL.stop()
    code = "import os; print(dict(os.environ), [n for n in range(999) if os.path.exists(n)])"
    assert printed(world, code) == "{} [0, 1, 2, 3]\n"
    (server,) = pool.POOL._idle
    assert b"made-up" not in Path(f"/proc/{server._process.pid}/environ").read_bytes()


def test_a_child_can_open_only_a_few_files(world):
    code = "import os\nwhile True: print(os.open('notes/a.txt', os.O_RDONLY))"
    assert str(failure(world, code)).endswith(f"\n{limits.OPEN_FILES - 1}\n")


def test_folders_list_in_name_order_whichever_module_asks(world):
    code = """
import os, pathlib
for name in "cadb": open(name + ".x", "w")
here = pathlib.Path()
for found in (here.glob("*.x"), here.iterdir(), os.listdir()):
    print(*[str(path)[0] for path in found], sep="")
"""
    assert printed(world, code) == "abcd\nabcdn\nabcdn\n"


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ("time_limit", "while True: pass"),
        ("sleep_limit", "import time; time.sleep(999)"),
        ("memory_limit", "x = bytearray(1 << 30)"),
        ("output_limit", "print('x' * 20_000)"),
        ("output_limit", "while True: print('x' * 999)"),
        ("disk_limit", "open('big', 'wb').write(bytes(9 << 20))"),
        ("disk_limit", "for n in range(3): open(str(n), 'wb').write(bytes(2 << 20))"),
        ("disk_limit", "for n in range(10**9): open(str(n), 'w')"),
        ("invalid_path", "open(b'\\xff', 'w')"),
        ("invalid_path", "for _ in range(3000): os.mkdir('d'); os.chdir('d')"),
        ("crashed", "os._exit(0)"),
        ("crashed", "os._exit(70)"),
        ("crashed", "import ctypes; ctypes.string_at(0)"),
    ],
)
def test_a_run_that_hits_a_limit_ends_and_changes_nothing(world, limit, code):
    error = failure(world, f"import os; os.remove('notes/a.txt'); print('so far')\n{code}")
    assert (error.code, str(error)) == (limit, limits.MESSAGES[limit])
    assert world.files() == FILES
    assert [path.name for path in world.folder.iterdir()] == ["notes"]
    assert double(2) == 4


def test_time_spent_waiting_for_a_processor_is_not_counted(world):
    """Holding the child still for longer than either limit stands in for a loaded machine."""
    code = """
import os
open("pid", "w").write(str(os.getpid()))
os.rename("pid", "started")
while not os.path.exists("go"): pass
print("done")
"""
    started = world.folder / "started"
    with ThreadPoolExecutor() as threads:
        run = threads.submit(printed, world, code)
        while not (started.exists() or run.done()):
            time.sleep(0.005)
        child = int(started.read_text())
        os.kill(child, signal.SIGSTOP)
        time.sleep(max(limits.CPU_SECONDS, limits.SLEEP_SECONDS) + 1)
        (world.folder / "go").touch()
        os.kill(child, signal.SIGCONT)
        assert run.result() == "done\n"


def test_time_spent_in_the_queue_for_a_server_is_not_counted(world, monkeypatch):
    places = threading.Semaphore(0)
    monkeypatch.setattr(pool.POOL, "_places", places)
    with ThreadPoolExecutor() as threads:
        run = threads.submit(double, 21)
        time.sleep(max(limits.CPU_SECONDS, limits.SLEEP_SECONDS) + 0.5)
        waited = not run.done()
        places.release()
        assert (waited, run.result()) == (True, 42)


def test_results_repeat_across_servers_and_folders(world):
    code = """
import json, os, random
print(set("abcdefgh"), random.random(), object(), os.getcwd(), os.path.abspath("x"), json)
"""
    first = printed(world, code)
    pool.POOL.stop()
    other = World(Contract())
    assert printed(other, code) == first
    other.close()
    assert first.endswith(
        "<object object at 0x...> . ./x <module 'json' from '<stdlib>/json/__init__.py'>\n"
    )


def test_output_names_no_path_of_this_machine_and_no_test_time(world):
    code = """
import os, sys, unittest
print(__file__, sys.path, sys.prefix, sys.executable, sys.orig_argv, os.uname().nodename)
class Check(unittest.TestCase):
    def test(self): pass
unittest.main()
"""
    output = printed(world, code)
    assert output.startswith("main.py ['', '<stdlib>', ")
    assert "] /python python ['main.py'] sandbox\n" in output
    assert output.endswith("\nRan 1 test\n\nOK\n")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (
            "def f(x):\n    return [1 // n for n in x]\nf([0])",
            "line 3: f([0])\nline 2: return [1 // n for n in x]\nZeroDivisionError",
        ),
        ("max([])", "line 1: max([])\nValueError"),
        ("x = (", "line 1: x = (\nSyntaxError"),
        ("{}['k']", "line 1: {}['k']\nKeyError: 'k'"),
        ("len(5)", "line 1: len(5)\nTypeError: object of type 'int' has no len()"),
        ("exit(3)", "line 1: exit(3)\nSystemExit: 3"),
        (
            "print(1)\nassert 0, 'why'",
            "line 2: assert 0, 'why'\nAssertionError: why\n\nPrinted before that:\n1\n",
        ),
    ],
)
def test_errors_read_the_same_on_every_python(world, code, message):
    assert str(failure(world, code)) == message


def test_calls_come_back_as_plain_data(world):
    source = """
import collections
def f(kind):
    print("noise" * 99_999)
    return [(1, 2), collections.Counter("aa"), {1}, {1: 2}, object()][kind]
"""
    results = sandbox.call_each(source, "f", [[n] for n in range(6)]).results
    assert [item.value for item in results[:2]] == [[1, 2], {"a": 2}]
    assert [item.raised[0] for item in results[2:]] == [*["TypeError"] * 3, "IndexError"]


def test_calls_can_write_nowhere_and_keep_nothing(world, tmp_path):
    source = "import math\ndef f(path):\n    math.pi = 3\n    open(path, 'w')"
    (result,) = sandbox.call_each(source, "f", [[str(tmp_path / "new")]]).results
    assert result.raised[0] == "PermissionError"
    assert printed(world, "import math; print(math.pi > 3)") == "True\n"


def test_threads_and_async_code_each_get_their_own_result(world):
    async def gather():
        return await asyncio.gather(*(asyncio.to_thread(double, n) for n in range(60)))

    assert asyncio.run(gather()) == [2 * n for n in range(60)]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_starts_its_own_server(world):
    assert double(1) == 2
    worker = os.fork()
    if not worker:
        try:
            os._exit(not all(double(-n) == -2 * n for n in range(20)))
        finally:
            os._exit(1)
    assert [double(n) for n in range(20)] == list(range(0, 40, 2))
    assert os.waitpid(worker, 0)[1] == 0


def test_a_server_that_died_is_replaced(world):
    double(1)
    for server in pool.POOL._idle:
        server._process.kill()
        server._process.wait()
    assert double(4) == 8


def test_the_server_and_its_child_end_with_their_parent(world):
    code = "import os, time; open('p', 'w').write(str(os.getpid())); os.rename('p', 'pid')\n"
    program = (
        "import pathlib, sys; from ds4_assets.episode.sandbox import run_script;"
        "run_script(sys.argv[1] + 'time.sleep(99)', pathlib.Path(sys.argv[2]))"
    )
    with subprocess.Popen([sys.executable, "-c", program, code, world.folder]) as parent:
        while not (world.folder / "pid").exists() and parent.poll() is None:
            time.sleep(0.005)
        child = int((world.folder / "pid").read_text())
        server = int(Path(f"/proc/{child}/stat").read_text().rpartition(") ")[2].split()[1])
        parent.kill()
    assert has_ended(server)
    assert has_ended(child)


@pytest.fixture
def reprobed():
    pool.POOL.stop()
    sandbox.unavailable_reason.cache_clear()
    yield
    pool.POOL.stop()
    sandbox.unavailable_reason.cache_clear()


def test_without_a_sandbox_nothing_runs(reprobed, monkeypatch, tmp_path):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    assert "needs Linux" in sandbox.unavailable_reason()
    with pytest.raises(sandbox.SandboxUnavailableError, match="only in the sandbox"):
        sandbox.run_script("open('ran', 'w')", tmp_path)
    with pytest.raises(ContractError):
        double(1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("sabotage", "reason"),
    [
        ("walls.RESTRICT_SELF = 9999", "could not be confined"),
        ("walls.Walls.enter = lambda _, folder, __: walls.os.chdir(folder)", "not kept from read"),
    ],
)
def test_the_probe_notices_walls_that_do_not_hold(world, reprobed, monkeypatch, sabotage, reason):
    broken = f"from confined import server, walls; {sabotage}"
    monkeypatch.setattr(pool, "_SERVE", pool._SERVE.replace("from confined import server", broken))
    assert reason in sandbox.unavailable_reason()
