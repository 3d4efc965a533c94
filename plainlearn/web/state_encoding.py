"""An activity's state as JSON, and back. Reading makes only plain values and the product's own records."""

import dataclasses
import time
from collections import Counter
from collections.abc import Mapping
from datetime import date, datetime
from enum import Enum
from importlib import import_module
from typing import Any, cast

import msgspec

from plainlearn.activity.resuming import Stopwatch
from plainlearn.history.events import Event

_PLAIN = frozenset((str, int, float, bool, type(None)))
_COLLECTIONS: dict[str, type] = {"tuple": tuple, "set": set, "frozenset": frozenset}


class Encoder:
    """A record that cannot change is written once and then named by its number, so a long sitting costs little."""

    def __init__(self) -> None:
        # Holding each keeps its `id` from being given to another.
        self._numbers: dict[int, tuple[object, dict[str, int]]] = {}
        self._fresh: list[Any] = []

    def encode(self, value: object) -> tuple[Any, list[Any]]:
        """Also gives the records that it has not given before. `decode` needs them all, in order."""
        self._fresh = []
        return self._plain(value), self._fresh

    def _plain(self, value: Any) -> Any:
        if type(value) in _PLAIN:
            return value
        if known := self._numbers.get(id(value)):
            return known[1]
        if isinstance(value, list):
            return [self._plain(each) for each in value]
        if type(value).__name__ in _COLLECTIONS:
            return {type(value).__name__: [self._plain(each) for each in value]}
        if isinstance(value, tuple) or (
            dataclasses.is_dataclass(value) and cast(Any, value).__dataclass_params__.frozen
        ):
            self._fresh.append(self._other(value))
            self._numbers[id(value)] = value, (reference := {"number": len(self._numbers)})
            return reference
        return self._other(value)

    def _other(self, value: Any) -> Any:
        match value:
            case tuple():
                return self._record(value, cast(Any, value)._asdict())
            case Mapping():
                pairs = [[self._plain(key), self._plain(each)] for key, each in value.items()]
                return {"counter" if isinstance(value, Counter) else "dict": pairs}
            case Enum():
                return self._record(value, {"value": value.value})
            case str():
                return str(value)
            case date():
                return {type(value).__name__: value.isoformat()}
            case Stopwatch():
                return {"began": time.time() - value.seconds}
            case Event():
                return self._record(value, vars(value))
            case msgspec.Struct():
                return self._record(value, msgspec.structs.asdict(value))
        return self._record(value, {field.name: getattr(value, field.name) for field in dataclasses.fields(value)})

    def _record(self, value: object, fields: Mapping[str, Any]) -> dict[str, Any]:
        class_ = type(value)
        plain = {name: self._plain(each) for name, each in fields.items()}
        return {"record": [class_.__module__, class_.__name__, plain]}


def decode(data: Any, records: list[Any]) -> Any:
    def value_of(plain: Any) -> Any:
        if isinstance(plain, list):
            return [value_of(each) for each in plain]
        if not isinstance(plain, dict):
            return plain
        ((kind, content),) = plain.items()
        match kind:
            case "number":
                return value_of(records[content])
            case "record":
                return _record_class(*content[:2])(**{name: value_of(each) for name, each in content[2].items()})
            case "dict" | "counter":
                pairs = dict(value_of(content))
                return pairs if kind == "dict" else Counter(pairs)
            case "date" | "datetime":
                return (date if kind == "date" else datetime).fromisoformat(content)
            case "began":
                return Stopwatch(max(time.time() - content, 0))
        return _COLLECTIONS[kind](value_of(content))

    return value_of(data)


def _record_class(module: str, name: str) -> Any:
    class_: Any = getattr(import_module(module), name) if module.startswith("plainlearn.") else None
    is_own = isinstance(class_, type) and class_.__module__ == module
    if not (is_own and (issubclass(class_, (tuple, Enum, Event, msgspec.Struct)) or dataclasses.is_dataclass(class_))):
        raise ValueError(f"{module}.{name} is no record")
    return class_
