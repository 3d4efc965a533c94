"""An event as a line of JSON, and back. Its fields are checked here, once."""

import codecs
import json
import re
from collections.abc import Container, Iterable, Sequence
from datetime import date, datetime
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any

from plainlearn.history.events import HEAD, TYPES, Event, Unknown

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False, check_circular=False).encode
_quoted = json.encoder.encode_basestring
# Some tools end a line at these, and a terminal obeys the control codes among them.
_UNSAFE = re.compile("[\x80-\x9f\u2028\u2029]")
_HIGHEST_SEQ = (1 << 62) - 1
# A longer line could hold what msgspec skips and `restore` cannot read, such as a number of 5,000 digits.
_LONG = 1500


def encode(event: Event) -> bytes:
    return _as_bytes(_to_json(event.as_json())) + b"\n"


def encode_alike(events: Sequence[Event]) -> list[bytes]:
    """As `encode` for each, where they differ only in id, seq, card, version and front. The rest is encoded once."""
    fields = events[0].as_json()
    time = _to_json({"at": fields["at"]})[1:-1]
    kind = _to_json({"day": fields["day"], "type": fields["type"]})[1:-1]
    rest = _to_json({"": 0} | {name: value for name, value in events[0].details().items() if name != "front"})[5:]
    text = "".join(
        f'{{"id":"{e.id}",{time},"seq":{e.seq},{kind},"card":{_quoted(e.card or "")},'
        + ("" if e.version == e.card else f'"version":{_quoted(e.version or "")},')
        + f'"front":{_quoted(e.front or "")}{rest}\n'
        for e in events
    )
    return _as_bytes(text).splitlines(keepends=True)


def _as_bytes(text: str) -> bytes:
    if not text.isascii():
        text = _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    return text.encode(errors="replace")


def decode(line: bytes) -> Event | None:
    """The event in a line, or None if the line is torn or is not an event."""
    try:
        fields = json.loads(line.removeprefix(codecs.BOM_UTF8).decode())
        if b"\\ud" in line or b"\\uD" in line:
            json.dumps(fields, ensure_ascii=False).encode()
        at, day = datetime.fromisoformat(fields["at"].upper()), date.fromisoformat(fields["day"])
        card, seq = fields.get("card"), fields.get("seq", 0)
        version = fields.get("version", card)
        sound = (
            type(fields["id"]) is type(fields["type"]) is str
            and type(seq) is int
            and 0 <= seq <= _HIGHEST_SEQ
            and (card is version is None or type(card) is type(version) is str)
            and at.tzinfo is not None
            and 1900 < at.year < 9000
            and 1900 < day.year < 9000
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
    if not sound:
        return None
    class_ = TYPES.get(fields["type"], Unknown)
    misfits = _misfits(class_, fields)
    needed = {key for key, (name, _annotation) in _FIELDS[class_].items() if not hasattr(class_, name)}
    return _event(class_ if needed <= fields.keys() - misfits else Unknown, fields, misfits)


def misfits_of(event: Event) -> list[str]:
    """The fields of its type that its line gave a value of the wrong type."""
    return [name for name in event.unknown if name in _FIELDS[type(event)]]


def restore(line: bytes, class_: type[Event], misfits: Container[str]) -> Event:
    """The event in a line that was decoded before, given what that found. Nothing is checked again."""
    return _event(class_, json.loads(line.removeprefix(codecs.BOM_UTF8).decode()), misfits)


def decode_many(lines: Sequence[bytes]) -> list[Event | None]:
    """As `decode` for each line, for the million of a rebuild. Look at what it gives, but do not keep it.

    For a usual line that is msgspec's own record, which has an event's `type` and fields but not its class or methods,
    and whose `version` is None where it is the card's id.
    """
    try:
        usual: Iterable[Any] = list(map(_decoder(strict=True).decode, lines))
    except (ValueError, RecursionError):
        usual = map(_if_usual, lines)
    return [
        event
        if event is not None
        and 1900 < event.day.year < 9000
        and 1900 < event.at.year < 9000
        and (event.card or not event.version)
        else decode(line)
        for event, line in zip(usual, lines, strict=True)
    ]


def _if_usual(line: bytes) -> Any:
    """It may have unknown fields, of which msgspec checks neither the text nor the numbers."""
    try:
        return _decoder(strict=False).decode(line.decode()) if len(line) < _LONG else None
    except (ValueError, RecursionError):
        return None


def _event(class_: type[Event], fields: dict[str, Any], misfits: Container[str]) -> Event:
    event, names = object.__new__(class_), _FIELDS[class_]
    own, pop = event.__dict__, fields.pop
    own["id"], own["seq"], own["type"] = pop("id"), pop("seq", 0), pop("type")
    own["at"], own["day"] = datetime.fromisoformat(pop("at").upper()), date.fromisoformat(pop("day"))
    if (card := pop("card", None)) is not None:
        own["card"], own["version"] = card, pop("version", card)
    pop("version", None)
    if class_ is not Unknown:
        del own["type"]
    for key, value in fields.items():
        if key in names and key not in misfits:
            own[names[key][0]] = value
        else:
            own.setdefault("unknown", {})[key] = value
    return event


class _Fields(dict[type[Event], dict[str, tuple[str, Any]]]):
    """For each type, its fields from `front` on by their names in a line: the name in Python, and the annotation."""

    def __missing__(self, class_: type[Event]) -> dict[str, tuple[str, Any]]:
        bases = reversed(class_.__mro__[: class_.__mro__.index(Event) + 1])
        pairs = (pair for base in bases for pair in base.__annotations__.items() if pair[0] not in HEAD)
        return self.setdefault(class_, {name.rstrip("_"): (name, annotation) for name, annotation in pairs})


_FIELDS = _Fields()


def _misfits(class_: type[Event], fields: dict[str, Any]) -> set[str]:
    import msgspec

    misfits = set()
    for key, (_name, annotation) in _FIELDS[class_].items():
        if key in fields:
            try:
                msgspec.convert(fields[key], annotation)
            except (msgspec.ValidationError, RecursionError):
                misfits.add(key)
    return misfits


@cache
def _decoder(strict: bool) -> Any:
    import msgspec

    card = Annotated[str, msgspec.Meta(min_length=1)]
    head: list[Any] = [
        ("id", str),
        ("at", Annotated[datetime, msgspec.Meta(tz=True)]),
        ("seq", Annotated[int, msgspec.Meta(ge=0, le=_HIGHEST_SEQ)], 0),
        ("day", date),
        ("card", card, None),
        ("version", card, None),
    ]
    records = [
        msgspec.defstruct(
            class_.__name__,
            head + [
                (name, annotation, *([getattr(class_, name)] if hasattr(class_, name) else []))
                for name, annotation in _FIELDS[class_].values()
            ],
            namespace={"type": tag, "unknown": {}},
            rename=lambda name: name.rstrip("_"),
            tag=tag, kw_only=True, frozen=True, forbid_unknown_fields=strict, gc=False,
        )
        for tag, class_ in TYPES.items()
    ]  # fmt: skip
    return msgspec.json.Decoder(reduce(or_, records))
