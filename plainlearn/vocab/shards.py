"""The JSON files of words and phrases."""

import json
import math
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from plainlearn.vocab.entry import FOLDERS, WORD
from plainlearn.workspace import limits
from plainlearn.workspace.causes import reported
from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import is_portable

_GAP = re.compile(r"[ \t\n]*")


class ShardMember(NamedTuple):
    name: str
    value: Any
    line: int
    size: int
    # The offset of its name in the text.
    start: int


def shard_of(kind: str, key: str) -> str:
    """Words go by their first two letters and phrases by their first word, in a name that is safe anywhere."""
    stem = _plain_stem(kind, key)[:40]
    stem = "".join(c if unicodedata.category(c)[0] in "LMN" or c in "'+-" else "_" for c in stem)
    return f"{FOLDERS[kind]}/{stem if is_portable(stem) else stem + '_'}.json"


def is_at_home(kind: str, key: str, file: str) -> bool:
    """The english-learner scripts' names count too, unsafe as some are."""
    names = (shard_of(kind, key), f"{FOLDERS[kind]}/{_plain_stem(kind, key)}.json")
    return unicodedata.normalize("NFC", file).replace("’", "'") in names


def scripts_shard_of(kind: str, key: str) -> str:
    """Where the english-learner scripts look, if a file may have that name."""
    stem = _plain_stem(kind, key)
    is_safe = is_portable(f"{stem}.json") and len(stem) <= 40
    return f"{FOLDERS[kind]}/{stem}.json" if is_safe else shard_of(kind, key)


def _plain_stem(kind: str, key: str) -> str:
    return key[:2].ljust(2, "_") if kind == WORD else key.split()[0]


def read_shard(data: bytes, file: str) -> list[ShardMember]:
    text = decode(data, file).text
    if not text.strip():
        # Taken for a shard without entries, it would be written over, and its words would be gone for good.
        raise LearnError(_("this file is empty; bring it back from git or a backup, or delete it"), file)
    try:
        stored = list(_members(text, file))
    except json.JSONDecodeError as error:
        message = _(
            "this is not valid JSON ({cause}); check the commas, quotes and brackets", cause=reported(error.msg)
        )
        raise LearnError(message, file, error.lineno) from None
    seen: set[str] = set()
    for name, _value, line, *_extent in stored:
        if name in seen:
            raise LearnError(_("'{key}' is given twice; remove one", key=name), file, line)
        seen.add(name)
    return stored


def write_shard(entries: Mapping[str, Any]) -> str:
    import msgspec

    # The json module indents in Python, several times as slowly, but msgspec refuses a NaN.
    try:
        return msgspec.json.format(json.dumps(entries, ensure_ascii=False, sort_keys=True), indent=2) + "\n"
    except msgspec.DecodeError:
        return json.dumps(entries, ensure_ascii=False, indent=2, sort_keys=True) + "\n"


def _members(text: str, file: str) -> Iterator[ShardMember]:
    """The members of the outer object, one by one, since `json.loads` keeps neither lines nor repeated keys."""
    decoder = json.JSONDecoder(
        object_pairs_hook=without_repeats, parse_float=finite_number, parse_constant=finite_number
    )

    def skip(position: int, mark: str = "") -> int:
        if not text.startswith(mark, position):
            raise json.JSONDecodeError(f"Expecting '{mark}'", text, position)
        gap = _GAP.match(text, position + len(mark))
        return gap.end() if gap else position

    position, line, counted = skip(skip(0), "{"), 1, 0
    while not text.startswith("}", position):
        position = skip(position, ",") if counted else position
        line, counted = line + text.count("\n", counted, position), position
        skip(position, '"')
        try:
            name, end = decoder.raw_decode(text, position)
            value, end = decoder.raw_decode(text, skip(skip(end), ":"))
            _require_storable([name, value], text[position:end])
        except json.JSONDecodeError:
            raise
        except RecursionError:
            message = _("this is nested more than {depth} deep; flatten it", depth=limits.NESTING)
            raise LearnError(message, file, line) from None
        except KeyError as error:
            raise LearnError(_("'{key}' is given twice; remove one", key=error.args[0]), file, line) from None
        except ValueError as error:
            raise json.JSONDecodeError(getattr(error, "reason", "number"), text, position) from None
        yield ShardMember(name, value, line, end - position, position)
        position = skip(end)
    if skip(position, "}") != len(text):
        raise json.JSONDecodeError("Extra data", text, skip(position, "}"))


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Raises KeyError for a key that is given twice, since one of its values would be lost."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise KeyError(name)
        fields[name] = value
    return fields


def finite_number(text: str) -> float:
    """Python reads NaN and 1e999, and would write them as no other JSON reader can."""
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _require_storable(value: Any, source: str) -> None:
    if "\\u" in source:
        json.dumps(value, ensure_ascii=False).encode()
    if source.count("[") + source.count("{") > limits.NESTING and depth_of(value) > limits.NESTING:
        raise RecursionError


def depth_of(value: Any) -> int:
    if isinstance(value, dict | list):
        return 1 + max(map(depth_of, value.values() if isinstance(value, dict) else value), default=0)
    return 0
