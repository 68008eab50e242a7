"""The C library, and two of its calls that `os` lacks in Pythons built for old systems."""

import ctypes
import os
from functools import cache

# The same number on every architecture.
_PIDFD_OPEN = 434
_CLOSE_ON_EXEC = 1


def memory_file() -> int:
    return checked(libc().memfd_create(b"sandbox", _CLOSE_ON_EXEC))


def process_handle(pid: int) -> int:
    """Readable once the process has ended."""
    return checked(libc().syscall(_PIDFD_OPEN, pid, 0))


@cache
def libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
