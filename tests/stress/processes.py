"""Commands in processes of their own, forked from one that has done the imports.

A random moment then falls in the command's work, and not in Python's start-up.
"""

import contextlib
import multiprocessing.connection
import os
import pkgutil
import resource
import signal
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

import plainlearn

# Starting a process polls all the others, and of two threads that read one exit code, the second gets 255.
_POLLING = threading.Lock()
_FORKS = multiprocessing.get_context("forkserver")
_UNUSED = ("plainlearn.mcp", "plainlearn.web", "plainlearn.__main__")
_MODULES = [module.name for module in pkgutil.walk_packages(plainlearn.__path__, "plainlearn.", lambda name: None)]
# A process has one fork server, so whoever else uses it adds to this list.
PRELOADED = [name for name in _MODULES if not name.startswith(_UNUSED)]
_FORKS.set_forkserver_preload(PRELOADED)
# The calls by which a command changes something outside itself.
_EFFECTS = {"write", "fsync", "replace", "rename", "unlink", "mkdir", "ftruncate", "fork_exec", "waitpid", "sendall"}


class Ending(NamedTuple):
    code: int
    out: str
    err: str
    seconds: float
    cpu_seconds: float
    effects: int

    @property
    def was_killed(self):
        return self.code == -signal.SIGKILL


class Forked:
    """`die_at` has it kill itself just before or after its nth effect; 0 only counts them.

    `headroom` is the memory that it may take beyond what it starts with.
    """

    def __init__(self, *arguments, stdin="", entry="plainlearn.cli:main", environment=None, **bounds):
        self._folder = tempfile.TemporaryDirectory()
        self._files = Path(self._folder.name)
        (self._files / "in").write_text(stdin)
        self._pipe, theirs = _FORKS.Pipe(duplex=False)
        setting = (entry, [*map(str, arguments)], {**os.environ, **(environment or {})}, self._files, theirs)
        self._process = _FORKS.Process(target=_run, args=setting, kwargs=bounds)
        with _POLLING:
            self._process.start()
        theirs.close()
        self._pipe.recv()
        self._began = time.monotonic()

    def signal(self, number):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._process.pid, number)

    def _runs_after(self, seconds):
        multiprocessing.connection.wait([self._process.sentinel], seconds)
        with _POLLING:
            return self._process.exitcode is None

    def kill_after(self, seconds):
        if self._runs_after(seconds):
            self.signal(signal.SIGKILL)
        return self.wait()

    def wait(self, seconds=300):
        if hung := self._runs_after(seconds):
            self.signal(signal.SIGKILL)
        elapsed, figures = time.monotonic() - self._began, (0, 0)
        with self._folder, self._pipe:
            if self._process.exitcode is not None and self._process.exitcode >= 0:
                with contextlib.suppress(EOFError):
                    figures = self._pipe.recv()
            out, err = ((self._files / name).read_text(errors="replace") for name in ("out", "err"))
        assert not hung, f"it hung: {err}"
        assert "--debug" not in err and "Traceback" not in err, err
        return Ending(self._process.exitcode, out, err, elapsed, *figures)


def _run(entry, arguments, environment, files, pipe, die_at=None, headroom=None):
    os.setsid()
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, name in enumerate(("in", "out", "err")):
        os.dup2(os.open(files / name, os.O_RDWR | os.O_CREAT), descriptor)
    sys.stdin, sys.stdout = (open(n, mode, buffering=1, closefd=False) for n, mode in enumerate("rw"))  # noqa: SIM115
    sys.argv, main, effects = ["learn", *arguments], pkgutil.resolve_name(entry), 0

    def count(_frame, event, function):
        nonlocal effects
        if event in ("c_call", "c_return") and function.__name__ in _EFFECTS:
            effects += 1
            if effects == die_at:
                os.killpg(0, signal.SIGKILL)

    if headroom:
        most = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + headroom
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    pipe.send("ready")
    began = time.process_time()
    sys.setprofile(None if die_at is None else count)
    try:
        main()
    finally:
        sys.setprofile(None)
        pipe.send((time.process_time() - began, effects))
