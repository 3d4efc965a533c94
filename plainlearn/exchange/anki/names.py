"""Anki's names for decks, tags and files, as a workspace can hold them."""

import re
from functools import lru_cache
from itertools import pairwise

from plainlearn.workspace import values
from plainlearn.workspace.paths import is_portable

_LONGEST_NAME_BYTES = 180


def portable(name: str) -> str:
    """The nearest name that a file can have on every system."""
    name = re.sub(r"[<>:\"/\\|*\x00-\x1f\x7f-\x9f]", "-", name.replace(": ", " - ").replace("?", ""))
    name = name.encode(errors="replace")[:_LONGEST_NAME_BYTES].decode(errors="ignore").strip(" .")
    return name if is_portable(name) else f"_{name}"


@lru_cache(maxsize=4096)
def tags_of(stored: str) -> tuple[str, ...]:
    """Tags nest with `/` here, and a comma would part one in two."""
    return tuple(sorted(filter(None, values.tags(re.sub(r"[,，、\[\]]", "_", stored.replace("::", "/"))))))


def deck_name_in_anki(name: str, file: str) -> str:
    """A slash starts a subdeck, unless the file has a dash for it, as an import writes "TCP/IP"."""
    levels = name.split("/")
    marks = ["/" if f"{before}-{after}" in file else "::" for before, after in pairwise(levels)]
    return "".join(level + mark for level, mark in zip(levels, [*marks, ""], strict=True))
