"""A digest at the end of a written text, which shows later whether anybody has changed it."""

import hashlib
import re

_SEAL = re.compile(r"\n<!-- as written: (\w+) -->\n?\Z")


def sealed(markdown: str) -> str:
    return f"{markdown}\n<!-- as written: {_digest(markdown)} -->\n"


def unsealed(markdown: str) -> str:
    return _SEAL.sub("", markdown)


def is_untouched(markdown: str) -> bool:
    seal = _SEAL.search(markdown)
    return seal is not None and seal[1] == _digest(markdown[: seal.start()])


def _digest(markdown: str) -> str:
    return hashlib.sha256(markdown.encode()).hexdigest()[:12]
