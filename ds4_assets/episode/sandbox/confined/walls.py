"""Landlock, seccomp and rlimits: prepared once by the server, entered by each child."""

import ctypes
import os
import resource
import struct

from . import limits
from .descriptors import checked, libc

# Numbers from the kernel's headers, the same on x86-64 and ARM64. Landlock is called directly
# because its wrapper imports `threading` and `subprocess`, which every fork would pay for.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF, PATH_BENEATH = 444, 445, 446, 1
SET_PDEATHSIG, SET_SECCOMP, SET_NO_NEW_PRIVS, FILTER_MODE, SIGKILL = 1, 22, 38, 2, 9
READ_FILE, READ_DIR = 1 << 2, 1 << 3
# Write, read, list, remove, make files and folders, move and truncate. No links, pipes or devices.
WORKSPACE = sum(1 << bit for bit in (1, 2, 3, 4, 5, 7, 8, 13, 14))
CAPABILITIES_V3, DAC_READ_SEARCH = 0x20080522, 1 << 2

_libc = libc()
_syscall, _prctl = _libc.syscall, _libc.prctl
_prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]


class Walls:
    def __init__(self, program: bytes, rights: int, readable: list[str]) -> None:
        self._rights = rights
        # Held open, because finding hundreds of paths again would be a third of a script's cost.
        self._most_open = len(readable) + limits.OPEN_FILES
        _limit(resource.RLIMIT_NOFILE, self._most_open)
        self._reading = [_rule(path, READ_FILE) for path in readable]
        self._reading.append(_rule(os.__file__.rpartition("/")[0], READ_DIR))
        self._program = ctypes.create_string_buffer(program)
        header = struct.pack("HP", len(program) // 8, ctypes.addressof(self._program))
        self._filter = ctypes.create_string_buffer(header)
        self._read_only = self._ruleset(self._reading)
        checked(_prctl(SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        _drop_capabilities()
        _limit(resource.RLIMIT_AS, limits.MEMORY_BYTES)
        _limit(resource.RLIMIT_STACK, limits.STACK_BYTES)
        # One byte more, so that a file of exactly the limit is whole.
        _limit(resource.RLIMIT_FSIZE, limits.DISK_BYTES + 1)
        # Only the value 1 also stops a dump that is piped to a crash reporter.
        _limit(resource.RLIMIT_CORE, 1)

    def enter(self, folder: str, server: int) -> None:
        """Confine this process for good. It may write in `folder` alone, or nowhere."""
        checked(_prctl(SET_PDEATHSIG, SIGKILL, 0, 0, 0))
        if os.getppid() != server:
            raise ProcessLookupError("the server has ended")
        resource.setrlimit(resource.RLIMIT_CPU, (limits.CPU_SECONDS, limits.CPU_SECONDS + 1))
        ruleset = self._read_only
        if folder:
            ruleset = self._ruleset([*self._reading, _rule(folder, WORKSPACE & self._rights)])
            os.chdir(folder)
        checked(_syscall(RESTRICT_SELF, ruleset, 0))
        _limit(resource.RLIMIT_NOFILE, limits.OPEN_FILES)
        checked(_prctl(SET_SECCOMP, FILTER_MODE, ctypes.addressof(self._filter), 0, 0))

    def close_above(self, descriptor: int) -> None:
        os.closerange(descriptor + 1, self._most_open)

    def _ruleset(self, rules: list[bytes]) -> int:
        handled = struct.pack("Q", self._rights)
        ruleset = checked(_syscall(CREATE_RULESET, handled, ctypes.c_size_t(len(handled)), 0))
        for rule in rules:
            checked(_syscall(ADD_RULE, ruleset, PATH_BENEATH, rule, 0))
        return ruleset


def _rule(path: str, rights: int) -> bytes:
    """A grant of `rights` on `path`, which it leaves open."""
    return struct.pack("=Qi", rights, os.open(path, os.O_PATH))


def _drop_capabilities() -> None:
    """Root keeps only what it needs to read a Python that lies in someone's home."""
    header, held = (ctypes.c_uint32 * 2)(CAPABILITIES_V3, 0), (ctypes.c_uint32 * 6)()
    checked(_libc.capget(header, held))
    kept = held[0] & DAC_READ_SEARCH
    checked(_libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)))


def _limit(kind: int, most: int) -> None:
    ceiling = resource.getrlimit(kind)[1]
    most = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
    resource.setrlimit(kind, (most, most))
