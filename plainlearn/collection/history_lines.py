"""The fields of history's lines that the index needs, decoded as quickly as the amount of text deserves."""

import codecs
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from plainlearn.workspace import history

# Stands for a `version` that the line leaves out.
SAME = "\0same"


class Line(NamedTuple):
    id: str
    at: str
    day: str
    type: str
    seq: int = 0
    card: str | None = None
    version: str = SAME
    rating: Any = None
    flow: Any = None
    ms: Any = None
    score: Any = None
    target: Any = None


def decode_line(text: bytes) -> Line | None:
    if not (event := history.decode(text.removeprefix(codecs.BOM_UTF8))):
        return None
    version = SAME if event.version is None else event.version
    own = (event.id, event.at.isoformat(), event.day.isoformat(), event.type, event.seq, event.card, version)
    return Line(*own, *map(event.fields.get, Line._fields[len(own) :]))


def decode_many(chunk: bytes, texts: Sequence[bytes]) -> Sequence[Line | None]:
    """The lines of a chunk. Their times, days and ranges are still to be checked."""
    # The quick decoder does not look into the fields that it skips.
    if b"\\" not in chunk or not (b"\\ud" in chunk or b"\\uD" in chunk):
        try:
            chunk.decode()
            lines: list[Line] = _decoder().decode_lines(chunk)
            if len(lines) == len(texts):
                return lines
        except (ValueError, RecursionError):
            pass
    return list(map(decode_line, texts))


@cache
def _decoder() -> Any:
    import msgspec

    defaults = Line._field_defaults
    fields: list[Any] = [
        (name, type_, defaults[name]) if name in defaults else (name, type_)
        for name, type_ in Line.__annotations__.items()
    ]
    return msgspec.json.Decoder(msgspec.defstruct("Line", fields, gc=False))
