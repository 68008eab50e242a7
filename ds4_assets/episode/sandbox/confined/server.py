"""The fork server: one confined child for each request, watched until it ends.

Code, arguments and results pass between the client and the child in a memory file. The server
never reads them, so no child can find an earlier run in the memory that it inherits.
"""

import gc
import io
import marshal
import os
import select
import signal
from contextlib import suppress
from importlib import import_module

from . import descriptors, folders, jobs, limits
from .walls import Walls

# Importing one of these costs a child more than all the rest of its run.
PRELOADED = """
    bisect collections copy csv dataclasses datetime decimal fractions functools hashlib heapq
    itertools math pathlib re string typing
""".split()
TICK_MS = 10
NOT_CONFINED = 70


class Server:
    def __init__(self, client: int) -> None:
        self._line = os.dup(0)
        os.dup2(os.open(os.devnull, os.O_RDWR), 0)
        self._faults, self._report_fault = os.pipe2(os.O_NONBLOCK)
        self._events = select.poll()
        self._events.register(self._line, select.POLLIN)
        # The line alone would stay open for as long as any process that inherited it.
        self._events.register(descriptors.process_handle(client), select.POLLIN)
        policy = marshal.loads(os.pread(jobs.EXCHANGE, limits.DISK_BYTES, 0))
        self._walls = Walls(*policy)

    def serve(self) -> None:
        """Answer each folder, which may be empty, with how its run ended."""
        server = os.getpid()
        os.write(self._line, b"ready")
        while self._events.poll() == [(self._line, select.POLLIN)]:
            folder = os.fsdecode(os.read(self._line, 8192)[1:])
            child = os.fork()
            if not child:
                self._run(folder, server)
            os.write(self._line, self._watch(child, folder).encode())

    def _run(self, folder: str, server: int) -> None:
        try:
            try:
                self._walls.enter(folder, server)
            except BaseException as error:
                os.write(self._report_fault, repr(error).encode())
                os._exit(NOT_CONFINED)
            self._walls.close_above(jobs.EXCHANGE)
            jobs.perform()
        finally:
            os._exit(0)

    def _watch(self, child: int, folder: str) -> str:
        handle = descriptors.process_handle(child)
        self._events.register(handle, select.POLLIN)
        asleep_ms, broken = 0, None
        while not broken and not (events := self._events.poll(TICK_MS)):
            # A child that waits for a busy processor is not asleep, so load adds nothing here.
            asleep_ms += TICK_MS * _is_asleep(child)
            if asleep_ms > limits.SLEEP_SECONDS * 1000:
                broken = "sleep_limit"
            elif folder:
                # Entries come and go under the scan. The client looks again at the end.
                with suppress(OSError):
                    broken = folders.objection(folder)
        if broken:
            os.kill(child, signal.SIGKILL)
        elif events[0][0] != handle:
            raise SystemExit
        self._events.unregister(handle)
        os.close(handle)
        _, status, usage = os.wait4(child, 0)
        return broken or self._ending(status, usage.ru_utime + usage.ru_stime)

    def _ending(self, status: int, cpu_seconds: float) -> str:
        code = os.waitstatus_to_exitcode(status)
        if not code:
            return "ended"
        if code == NOT_CONFINED:
            # Confined code can exit with this number too, but cannot write to the pipe.
            with suppress(BlockingIOError):
                raise SystemExit(f"a child could not be confined: {os.read(self._faults, 999)!r}")
        if code == -signal.SIGXCPU or cpu_seconds >= limits.CPU_SECONDS:
            return "time_limit"
        if code == -signal.SIGKILL:
            raise SystemExit("a child was killed from outside, perhaps for lack of memory")
        return "disk_limit" if code == -signal.SIGXFSZ else "crashed"


def _is_asleep(child: int) -> bool:
    with io.FileIO(f"/proc/{child}/stat") as status:
        return status.read().rpartition(b") ")[2].startswith(b"S")


def main(exchange: int, client: int) -> None:
    for number in (signal.SIGCHLD, signal.SIGXCPU, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    os.umask(0o022)
    # The client's number for it may lie above the limit on open files.
    os.dup2(exchange, jobs.EXCHANGE)
    if exchange != jobs.EXCHANGE:
        os.close(exchange)
    server = Server(client)
    # First, because `pathlib` keeps the functions that it finds.
    jobs.sort_listings()
    for name in PRELOADED:
        import_module(name)
    jobs.prepare()
    # A collection in a child would otherwise copy every page of the server.
    gc.freeze()
    server.serve()
