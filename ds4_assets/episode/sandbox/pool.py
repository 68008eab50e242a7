"""This process's fork servers. Each runs one job at a time, and ends when this process does."""

import atexit
import os
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from ds4_assets.episode.contract import ContractError
from ds4_assets.episode.sandbox.confined import descriptors, limits

MOST_SERVERS = min(max(os.cpu_count() or 1, 2), 16)

# No site packages, no working folder on the path, no bytecode written.
_PYTHON = [sys.executable, "-S", "-P", "-B", "-X", "utf8", "-c"]
_LAUNCH = """
import sys
exchange, search_path, *command = sys.argv[1:]
sys.path += search_path.split("\\n")
from confined import launch
launch.main(int(exchange), command)
"""
_SERVE = """
import sys
sys.path.append(sys.argv[1])
from confined import server
sys.path.pop()
server.main(int(sys.argv[2]), int(sys.argv[3]))
"""


class SandboxUnavailableError(ContractError):
    """Code cannot be confined here, so it is not run at all."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return f"model-written code runs only in the sandbox, which is unavailable: {self.reason}"


class Reply(NamedTuple):
    # "ended", or the limit that stopped the run.
    ending: str
    output: bytes
    report: bytes


class _Server:
    def __init__(self) -> None:
        self._held = ExitStack()
        self._line, far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._held.enter_context(self._line).settimeout(None)
        self._output, self._exchange = self._memory_file(), self._memory_file()
        here = str(Path(__file__).parent)
        search_path = "\n".join([here, *(path for path in sys.path if Path(path).is_absolute())])
        serve = [*_PYTHON, _SERVE, here, str(self._exchange), str(os.getpid())]
        # Some builds of Python cannot start without the loader's path.
        loader = {name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ}
        with far_end:
            far_end.settimeout(None)
            self._process = subprocess.Popen(
                [*_PYTHON, _LAUNCH, str(self._exchange), search_path, *serve],
                stdin=far_end.fileno(),
                stdout=self._output,
                stderr=self._output,
                pass_fds=[self._exchange],
                cwd="/",
                env={"PYTHONHASHSEED": "0", "TZ": "UTC", "LC_ALL": "C", **loader},
                # Ctrl-C is for the client to handle.
                start_new_session=True,
            )
        self._ready = False

    def run(self, job: bytes, folder: str) -> Reply:
        if not self._ready:
            self._ready = bool(self._hear())
        for descriptor in (self._output, self._exchange):
            os.ftruncate(descriptor, 0)
        os.lseek(self._output, 0, os.SEEK_SET)
        os.pwrite(self._exchange, job, 0)
        self._line.send(b">" + os.fsencode(folder), socket.MSG_NOSIGNAL)
        return Reply(self._hear(), _contents(self._output), _contents(self._exchange))

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._held.close()

    def disown(self) -> None:
        """In a forked process, let go of a server that belongs to the parent."""
        self._process.returncode = 0
        self._held.close()

    def _hear(self) -> str:
        if word := self._line.recv(64):
            return word.decode()
        last_words = _contents(self._output).decode(errors="replace").strip().rpartition("\n")[2]
        raise SandboxUnavailableError(last_words[-300:] or "its server ended unexpectedly")

    def _memory_file(self) -> int:
        descriptor = descriptors.memory_file()
        self._held.callback(os.close, descriptor)
        return descriptor


def _contents(descriptor: int) -> bytes:
    return os.pread(descriptor, min(os.fstat(descriptor).st_size, limits.DISK_BYTES + 1), 0)


class _Pool:
    def __init__(self) -> None:
        self._all: set[_Server] = set()
        self.start_afresh()

    def run(self, job: bytes, folder: str) -> Reply:
        with self._places:
            server = None
            try:
                server = self._take()
                reply = server.run(job, folder)
            except BaseException as error:
                if server:
                    self._discard(server)
                if isinstance(error, OSError):
                    raise SandboxUnavailableError(f"its server failed: {error}") from error
                raise
            self._idle.append(server)
            return reply

    def start_afresh(self) -> None:
        while self._all:
            self._all.pop().disown()
        self._idle: list[_Server] = []
        self._places = threading.Semaphore(MOST_SERVERS)

    def stop(self) -> None:
        while server := self._next_idle():
            self._discard(server)

    def _take(self) -> _Server:
        while server := self._next_idle():
            if server.is_alive():
                return server
            self._discard(server)
        server = _Server()
        self._all.add(server)
        return server

    def _next_idle(self) -> _Server | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _discard(self, server: _Server) -> None:
        self._all.discard(server)
        server.stop()


POOL = _Pool()
atexit.register(POOL.stop)
if sys.platform == "linux":
    os.register_at_fork(after_in_child=POOL.start_afresh)
