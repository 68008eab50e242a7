"""Works out the policy, then becomes the server.

The libraries that this takes would make every fork dearer, so they are left behind by an exec.
"""

import errno
import marshal
import os
import sys
import sysconfig
from contextlib import suppress
from importlib import import_module
from itertools import product
from pathlib import Path

import py_landlock
import pyseccomp
from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg

from . import descriptors

# Landlock decides which paths the calls that take one may touch.
ALLOWED = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3
    ftruncate getdents64 stat lstat fstat newfstatat statx access faccessat faccessat2
    getcwd chdir fchdir rename renameat unlink unlinkat rmdir
    brk mmap munmap mremap mprotect futex exit exit_group restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack alarm setitimer getitimer
    clock_gettime clock_getres gettimeofday time times getrusage getrandom
    nanosleep clock_nanosleep select pselect6 poll ppoll pause sched_yield
    getpid gettid getuid geteuid getgid getegid
""".split()
# These report success and do nothing, so that `shutil.copy` and SQLite work.
IGNORED = "chmod fchmod fchmodat fchown utimensat fsync fdatasync madvise".split()
# Errors from which the standard library knows how to go on.
DECLINED = {
    errno.ENOTTY: ["ioctl"],
    errno.EINVAL: ["readlink", "readlinkat", "sendfile"],
    errno.ENOTSUP: ["listxattr", "llistxattr", "flistxattr"],
}
# F_DUPFD, F_GETFD, F_SETFD, F_GETFL, the three for locks, and F_DUPFD_CLOEXEC.
FCNTL_COMMANDS = (0, 1, 2, 3, 5, 6, 7, 1030)
# Parts of the standard library that load a library of the system.
LINKED_MODULES = "_bz2 _decimal _hashlib _lzma _sqlite3 _uuid binascii pyexpat zlib".split()
ADDR_NO_RANDOMIZE = 0x0040000
BINARY_TREE = 2


def main(exchange: int, command: list[str]) -> None:
    # An access right that the kernel does not know is an error, and one left out is not policed.
    rights = {1: 13, 2: 14, 3: 15, 4: 15}.get(py_landlock.get_abi_version(), 16)
    policy = (_system_call_filter(), (1 << rights) - 1, _readable())
    os.pwrite(exchange, marshal.dumps(policy), 0)
    # Fixed addresses fix the order of sets that hold None. Containers may refuse, which is safe.
    descriptors.libc().personality(ADDR_NO_RANDOMIZE)
    os.execv(command[0], command)


def _system_call_filter() -> bytes:
    rules = pyseccomp.SyscallFilter(ERRNO(errno.EPERM))
    rules.set_attr(pyseccomp.Attr.ACT_BADARCH, pyseccomp.KILL_PROCESS)
    # Loading a filter makes the kernel try it on every call, which is quicker on a tree than a
    # list. Before version 2.5, libseccomp makes only lists.
    with suppress(OSError):
        rules.set_attr(pyseccomp.Attr.CTL_OPTIMIZE, BINARY_TREE)

    def add(action: int, name: str, *conditions: Arg) -> None:
        # Each architecture lacks a few of the older calls.
        if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name) >= 0:
            rules.add_rule(action, name, *conditions)

    for name in ALLOWED:
        add(ALLOW, name)
    for code, names in {0: IGNORED, **DECLINED}.items():
        for name in names:
            add(ERRNO(code), name)
    for command in FCNTL_COMMANDS:
        add(ALLOW, "fcntl", Arg(1, EQ, command))
    # Whatever is created stays open to its owner. Opening to read never truncates, which
    # Landlock before version 3 would let through on any file.
    watched = os.O_ACCMODE | os.O_TRUNC | os.O_CREAT | os.O_PATH | os.O_TMPFILE & ~os.O_DIRECTORY
    writing = [way | cut for way, cut in product((os.O_WRONLY, os.O_RDWR), (0, os.O_TRUNC))]
    for (name, at), flags in product((("open", 1), ("openat", 2)), (os.O_RDONLY, *writing)):
        add(ALLOW, name, Arg(at, MASKED_EQ, watched, flags))
        creating = Arg(at, MASKED_EQ, watched, flags | os.O_CREAT)
        add(ALLOW, name, creating, Arg(at + 1, MASKED_EQ, 0o7600, 0o600))
    for name, at in (("mkdir", 1), ("mkdirat", 2)):
        add(ALLOW, name, Arg(at, MASKED_EQ, 0o7700, 0o700))
    with os.fdopen(descriptors.memory_file(), "w+b") as program:
        rules.export_bpf(program)
        program.seek(0)
        return program.read()


def _readable() -> list[str]:
    """The standard library and what it links to, without the packages installed beside it."""
    for name in LINKED_MODULES:
        with suppress(ImportError):
            import_module(name)
    library = Path(sysconfig.get_path("stdlib"))
    modules = [
        path
        for path in library.iterdir()
        if path.name.partition(".")[0] in sys.stdlib_module_names
        or path.name.startswith(("__pycache__", "_sysconfigdata", "lib-dynload"))
    ]
    mappings = [line.split(maxsplit=5) for line in Path("/proc/self/maps").read_text().splitlines()]
    linked = {Path(fields[-1]) for fields in mappings if ".so" in Path(fields[-1]).name}
    paths = [*modules, *sorted(linked), Path("/etc/ld.so.cache")]
    return [str(path) for path in paths if path.exists()]
