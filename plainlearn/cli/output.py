"""Plain output, and the one way out. Data goes to stdout; warnings, progress and errors go to stderr."""

import contextlib
import fcntl
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any, NoReturn, TextIO

from plainlearn.workspace import limits
from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError, UsageError, explain
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import printable, printable_json

at_exit = contextlib.ExitStack()
# Called with a task's label and the share of it that is done.
_Report = Callable[[str, float], None]
# A line's indentation, mark and number, under which the rest of it does not go.
_LEAD = re.compile(r"^ *(?:[^\w\s]{1,2} +)?(?:[0-9]+(?:\. +|  +))?")


def say(text: str = "") -> None:
    print(printable(text))


def say_wrapped(text: str = "") -> None:
    print(_wrapped(printable(text), sys.stdout))


def warn_wrapped(text: str) -> None:
    print(_wrapped(printable(text).replace("\n", " "), sys.stderr), file=sys.stderr)


def _wrapped(text: str, stream: TextIO) -> str:
    """On a terminal, long lines break between words. A script should find a line in one piece."""
    if not stream.isatty():
        return text
    from rich.cells import cell_len
    from rich.console import Console
    from rich.text import Text

    console, lines = Console(file=stream), []
    for line in text.split("\n"):
        if cell_len(line) <= console.width:
            lines.append(line)
            continue
        rest = _LEAD.sub("", line, count=1)
        lead = line.removesuffix(rest)
        first, *others = Text(rest).wrap(console, max(console.width - cell_len(lead), 10))
        lines += [lead + first.plain.rstrip(), *(" " * cell_len(lead) + each.plain.rstrip() for each in others)]
    return "\n".join(lines)


def warn(text: str) -> None:
    print(printable(text).replace("\n", " "), file=sys.stderr)


def emit(data: object) -> None:
    text = json.dumps(data, ensure_ascii=False, indent=2 if sys.stdout.isatty() else None)
    print(printable_json(text))


def read_input(whole: bool = False) -> str:
    """The next line of standard input, or all of it. An endless one must not fill the memory."""
    text = (sys.stdin.read if whole else sys.stdin.readline)(limits.FILE_BYTES + 1)
    if len(text) > limits.FILE_BYTES:
        raise UsageError(_("standard input is larger than {size} MB; split it", size=limits.FILE_BYTES // 1_000_000))
    return text


class _Outlet(io.FileIO):
    """Standard output or error. After a write has failed it discards the rest, so that leaving cannot fail too."""

    failure: OSError | None = None
    # Ctrl-C is raised once a write has returned, so the buffer takes its bytes for unwritten and sends them again.
    _interrupted = 0

    def write(self, data: Any) -> int:
        if repeated := min(self._interrupted, len(data)):
            self._interrupted = 0
            return repeated
        if not self.failure:
            try:
                return super().write(data)
            except KeyboardInterrupt:
                self._interrupted = len(data)
                raise
            except OSError as error:
                self.failure = error
                # A warning that cannot be shown is no reason to give up the work.
                if self.fileno() == 1:
                    raise
        return len(data)


def _prepare_streams() -> _Outlet | None:
    """Returns standard output, unless a caller has put a stream of its own there."""
    for number, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None or (number == 0 and stream is sys.__stdin__ and _is_write_only(number)):
            # Reading this gives nothing and writing fails. Left closed, its number would go to a file of the workspace.
            os.set_inheritable(os.dup2(os.open(os.devnull, os.O_RDONLY), number), True)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(io.FileIO(0, closefd=False)))
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    if sys.stderr is sys.__stderr__:
        sys.stderr = _as_text(_Outlet(2, "w", closefd=False), by_line=True)
    if sys.stdout is not sys.__stdout__:
        return None
    outlet = _Outlet(1, "w", closefd=False)
    sys.stdout = _as_text(outlet, by_line=outlet.isatty() or getattr(sys.stdout, "write_through", False))
    return outlet


def _is_write_only(descriptor: int) -> bool:
    """As `nohup` leaves standard input."""
    return fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_WRONLY


def _as_text(outlet: _Outlet, by_line: bool) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedWriter(outlet), "utf-8", "replace", line_buffering=by_line)


def run_and_exit(command: Callable[[], int]) -> NoReturn:
    outlet, code = _prepare_streams(), 0
    try:
        if any("\udc80" <= character <= "\udcff" for argument in sys.argv[1:] for character in argument):
            raise UsageError(_("an argument is not UTF-8 text; set your terminal's encoding to UTF-8"))
        with at_exit:
            code = command()
    except KeyboardInterrupt:
        code = 130
    except Exception as error:
        # Libraries wrap a failed write in errors of their own.
        if isinstance(error, LearnError) or not (outlet and outlet.failure):
            if "--debug" in sys.argv:
                raise
            failure = _explained(error)
            warn(str(failure))
            code = failure.exit_code
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    if outlet and outlet.failure and not isinstance(outlet.failure, BrokenPipeError):
        message = _(
            "standard output cannot be written ({cause}); send it elsewhere, or to /dev/null to discard it",
            cause=reported(outlet.failure),
        )
        warn(message)
        code = code or 1
    sys.exit(code)


def _explained(error: Exception) -> LearnError:
    if isinstance(error, LearnError):
        return error
    if isinstance(error, OSError):
        return explain(error)
    return LearnError(_("unexpected {error}; run it again with --debug, and report that", error=repr(error)))


@contextlib.contextmanager
def progress_bar() -> Iterator[_Report]:
    """A bar for each task on a terminal, else one line. It costs nothing until a task reports."""
    with contextlib.ExitStack() as stack:
        moves: dict[str, _Report] = {}

        def report(label: str, done: float) -> None:
            if label not in moves:
                stack.close()
                moves[label] = stack.enter_context(_task(label))
            moves[label](label, done)

        yield report


@contextlib.contextmanager
def _task(label: str) -> Iterator[_Report]:
    if not sys.stderr.isatty():
        warn(f"{label}…")
        yield lambda _label, _done: None
        return
    from rich import progress
    from rich.console import Console

    title = progress.TextColumn("{task.description}", markup=False)
    columns = (title, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(printable(label), total=1)
        yield lambda _label, done: bar.update(task, completed=done)
