"""The `learn` command: parse, call, render."""

import sys

from plainlearn.cli.output import run_and_exit
from plainlearn.workspace.bulk import collector_paused


def main() -> None:
    run_and_exit(lambda: _run(sys.argv[1:]))


def _run(arguments: list[str]) -> int:
    with collector_paused():
        from plainlearn.cli.quick import run_quickly

        if run_quickly(arguments):
            return 0
    from plainlearn.cli.root import run

    return run(arguments)
