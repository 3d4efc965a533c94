"""Plain output. Data goes to stdout, and warnings to stderr."""

import json
import re
import sys

from plainlearn.workspace.text import printable


def say(text: str = "") -> None:
    print(printable(text))


def warn(text: str) -> None:
    print(printable(text).replace("\n", " "), file=sys.stderr)


def emit(data: object) -> None:
    text = json.dumps(data, ensure_ascii=False, indent=2 if sys.stdout.isatty() else None)
    print(text if text.isascii() else re.sub("[\x80-\x9f]", lambda match: f"\\u{ord(match[0]):04x}", text))
