"""The `learn` command: parse, call, render."""

import atexit
import gc
import sys

from plainlearn.cli.output import run_and_exit
from plainlearn.workspace.bulk import collector_paused


def main() -> None:
    run_and_exit(lambda: _run(sys.argv[1:]))


def _run(arguments: list[str]) -> int:
    with collector_paused():
        from plainlearn.cli.quick import run_quickly

        if run_quickly(arguments):
            # Or Python would look through every module for garbage on its way out, for a tenth of the whole time.
            atexit.register(gc.freeze)
            return 0
    from plainlearn.cli.root import run

    return run(arguments)
