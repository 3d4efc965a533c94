"""Plain output. Data goes to stdout, and warnings to stderr."""

import json
import sys

from plainlearn.workspace.text import printable, printable_json


def say(text: str = "") -> None:
    print(printable(text))


def warn(text: str) -> None:
    print(printable(text).replace("\n", " "), file=sys.stderr)


def emit(data: object) -> None:
    text = json.dumps(data, ensure_ascii=False, indent=2 if sys.stdout.isatty() else None)
    print(printable_json(text))
