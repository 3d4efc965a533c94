"""The one way out: errors become a line on stderr and an exit code."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import NoReturn

from plainlearn.cli.output import warn
from plainlearn.workspace.errors import LearnError, UsageError, explain
from plainlearn.workspace.messages import _

at_exit = ExitStack()


def run_and_exit(command: Callable[[], int]) -> NoReturn:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        if any("\udc80" <= character <= "\udcff" for argument in sys.argv[1:] for character in argument):
            raise UsageError(_("an argument is not UTF-8 text; set your terminal's encoding to UTF-8"))
        with at_exit:
            code = command()
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 0
    except KeyboardInterrupt:
        code = 130
    except Exception as error:
        if "--debug" in sys.argv:
            raise
        failure = _explained(error)
        warn(str(failure))
        code = failure.exit_code
    sys.exit(code)


def _explained(error: Exception) -> LearnError:
    if isinstance(error, LearnError):
        return error
    if isinstance(error, OSError):
        return explain(error)
    return LearnError(_("unexpected {error}; run it again with --debug, and report that", error=repr(error)))
