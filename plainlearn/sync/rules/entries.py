"""Merging JSON by entry and field: shards of words, plans, and any other.

Lists are united. Where both sides give a field different values, ours holds and theirs is kept beside it, unless
that kind of file has a way to choose.
"""

import json
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from plainlearn.plans.path_file import CHAPTER_STATES
from plainlearn.sync.conflicts import CONFLICT_FIELD, UnmergeableError
from plainlearn.sync.rules.chunks import ThreeWay
from plainlearn.sync.rules.syllabus import with_one_syllabus
from plainlearn.vocab.entry import PHRASE, WORD, WordEntry
from plainlearn.vocab.origin import with_one_text
from plainlearn.vocab.shards import depth_of, without_repeats
from plainlearn.workspace import limits

JsonObject = dict[str, Any]
# The names of the fields that lead to a value. A list on the way adds none.
FieldPath = tuple[str, ...]
_ABSENT: Any = object()
_BLANKS: tuple[Any, ...] = (None, "", [], {})


def _higher(ours: Any, theirs: Any) -> Any:
    return max(ours, theirs) if isinstance(ours, int | float) and isinstance(theirs, int | float) else None


def _earlier(ours: Any, theirs: Any) -> Any:
    mine, other = _instant(ours), _instant(theirs)
    return mine and other and (theirs if other < mine else ours)


def _later(ours: Any, theirs: Any) -> Any:
    mine, other = _instant(ours), _instant(theirs)
    return mine and other and (theirs if other > mine else ours)


def _more_read(ours: Any, theirs: Any) -> Any:
    """Of two states of a chapter, the one that loses the learner less."""
    return min(ours, theirs, key=CHAPTER_STATES.index) if ours in CHAPTER_STATES and theirs in CHAPTER_STATES else None


def _instant(value: Any) -> datetime | None:
    """A time without an offset is taken as UTC, so that every machine decides alike."""
    try:
        moment = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


class _Schema(NamedTuple):
    """What a merge knows of the fields in one kind of file."""

    # By a field's name, the function that picks one of two values. It gives None for values that it cannot compare.
    choosers: Mapping[str, Callable[[Any, Any], Any]]
    # The fields that say which item of a list an object is. The first group that the object has all of counts.
    item_keys: Sequence[Sequence[str]] = (("id",), ("day",), ("date",))
    # What is written anew from history after the merge, and so is no conflict.
    derived: Container[FieldPath] = ()


_TIMES = {"created_at": _earlier, "completed_at": _earlier, "updated_at": _later}
_PLAIN = _Schema(_TIMES)
_SHARD = _Schema(
    # Counters are starting values that events count on top of, so they are never added together.
    _TIMES | {"last_lookup": _later, "lookup_count": _higher, "mastery": _higher},
    item_keys=(("id",), ("pos", "meaning"), ("meaning",), ("day",), ("date",)),
)
_PLAN = _Schema(
    _TIMES | {"current_day": _higher, "completed": _higher, "state": _more_read, "end_date": _later},
    item_keys=(("id",), ("day",), ("date",), ("file",)),
    derived={
        ("chapters", "minutes"),
        *(("pacing", field) for field in ("days", "slowness")),
        ("status",),
        ("recorded", "status"),
        *(("days", field) for field in ("planned_time_min", "actual_time_min", "time_ratio", "adjusted_content")),
    },
)


def merge_json(texts: ThreeWay[str]) -> str:
    return _written(_merge(_PLAIN, (), _parsed(texts)))


def merge_plan(texts: ThreeWay[str]) -> str:
    return _written(_merge(_PLAN, (), with_one_syllabus(_parsed(texts))))


def merge_shard(texts: ThreeWay[str]) -> str:
    shards = _parsed(texts)
    if isinstance(shards.ours, dict):
        base, ours, theirs = shards.map(_as_object)
        for key in ours.keys() & theirs.keys():
            if not ThreeWay(base.get(key), ours[key], theirs[key]).is_trivial:
                ours[key], theirs[key] = _reconciled(key, base.get(key, _ABSENT), ours[key], theirs[key])
    return _written(_merge(_SHARD, (), shards), sort_keys=True)


def _parsed(texts: ThreeWay[str]) -> ThreeWay[Any]:
    _base, ours, theirs = values = texts.map(_value_in)
    if type(ours) is not type(theirs) or not isinstance(ours, dict | list):
        raise UnmergeableError(ours_is_broken=ours is _ABSENT and theirs is not _ABSENT)
    return values


def _value_in(text: str) -> Any:
    try:
        value = json.loads(text, object_pairs_hook=without_repeats) if text.strip() else {}
        json.dumps(value, ensure_ascii=False).encode()
        return value if depth_of(value) <= limits.NESTING else _ABSENT
    except (ValueError, KeyError, RecursionError):
        return _ABSENT


def _written(value: Any, sort_keys: bool = False) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2, sort_keys=sort_keys) + "\n"


def _as_object(value: Any) -> JsonObject:
    return value if isinstance(value, dict) else {}


def _merge(schema: _Schema, path: FieldPath, values: ThreeWay[Any]) -> Any:
    """`_ABSENT` stands for a value that is not there. Of two plain values that conflict, it gives ours."""
    base, ours, theirs = values
    if values.is_trivial:
        return ours if ours == theirs else values.changed
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return _merge_objects(schema, path, values.map(_as_object))
    if isinstance(ours, list) and isinstance(theirs, list):
        items = ThreeWay(base if isinstance(base, list) else [], ours, theirs).map(lambda side: _keyed(schema, side))
        merged = (_merge(schema, path, _member(items, key)) for key in items.ours | items.theirs)
        return [item for item in merged if item is not _ABSENT]
    chosen = _choose(schema, path, ours, theirs)
    return ours if chosen is _ABSENT else chosen


def _choose(schema: _Schema, path: FieldPath, ours: Any, theirs: Any) -> Any:
    """The one of two different values that holds, or `_ABSENT` if a person has to say."""
    # A change outweighs a deletion, and a value a blank.
    if theirs is _ABSENT or (theirs in _BLANKS and ours is not _ABSENT):
        return ours
    if ours is _ABSENT or ours in _BLANKS:
        return theirs
    chooser = schema.choosers.get(path[-1]) if path else None
    chosen = chooser(ours, theirs) if chooser else None
    return _ABSENT if chosen is None else chosen


def _merge_objects(schema: _Schema, path: FieldPath, objects: ThreeWay[JsonObject]) -> JsonObject:
    merged: JsonObject = {}
    conflicts: list[JsonObject] = []
    for field in objects.ours | objects.theirs:
        place, values = (*path, field), _member(objects, field)
        if (value := _merge(schema, place, values)) is not _ABSENT:
            merged[field] = value
        if place not in schema.derived:
            conflicts += [{field: rival} for rival in _rivals(schema, place, values)]
    if conflicts:
        earlier = merged.get(CONFLICT_FIELD, [])
        earlier = earlier if isinstance(earlier, list) else [earlier]
        merged[CONFLICT_FIELD] = earlier + [conflict for conflict in conflicts if conflict not in earlier]
    return merged


def _rivals(schema: _Schema, path: FieldPath, values: ThreeWay[Any]) -> list[Any]:
    """What they put in a field that conflicts with what we put there."""
    _base, ours, theirs = values
    if values.is_trivial or (isinstance(ours, dict) and isinstance(theirs, dict)):
        return []
    if not (isinstance(ours, list) and isinstance(theirs, list)):
        return [theirs] if _choose(schema, path, ours, theirs) is _ABSENT else []
    if not isinstance(values.base, list):
        return []
    # Both sides may put different objects in the place of the same one, as when both reword a meaning.
    old, mine, other = values.map(lambda side: _keyed(schema, [item for item in side if isinstance(item, dict)]))
    if old.keys() - mine.keys() - other.keys() and mine.keys() - old.keys() - other.keys():
        return [item for key, item in other.items() if key not in old and key not in mine]
    return []


def _member(containers: ThreeWay[Mapping[Any, Any]], key: object) -> ThreeWay[Any]:
    return containers.map(lambda container: container.get(key, _ABSENT))


def _keyed(schema: _Schema, items: list[Any]) -> dict[tuple[str, int], Any]:
    """Each item by what identifies it, and by how many such items there have been."""
    seen: Counter[str] = Counter()
    found = {}
    for item in items:
        keys = next((keys for keys in schema.item_keys if set(keys) <= _as_object(item).keys()), None)
        identity = json.dumps([keys, [item[key] for key in keys] if keys else item], sort_keys=True)
        seen[identity] += 1
        found[identity, seen[identity]] = item
    return found


def _reconciled(key: str, base: Any, our_entry: Any, their_entry: Any) -> tuple[JsonObject, JsonObject]:
    """Two sides of a word entry, made to agree in all that they may differ in without anyone having to choose."""
    ours, theirs = (dict(side) if isinstance(side, dict) else {"definition": side} for side in (our_entry, their_entry))
    both_added = base is _ABSENT
    if "dictionary" in ours and "dictionary" in theirs and ours["dictionary"] != theirs["dictionary"]:
        # The machines have different dictionaries, and one text is enough: the one that is newer than the base's.
        mine, other = (WordEntry(PHRASE if " " in key else WORD, key, side) for side in (ours, theirs))
        if _as_object(base).get("dictionary") == ours["dictionary"]:
            other, mine = with_one_text(other, mine)
        else:
            mine, other = with_one_text(mine, other)
        ours, theirs = dict(mine.fields), dict(other.fields)
    if ("dictionary" in ours) != ("dictionary" in theirs) and ours.get("definition") and theirs.get("definition"):
        # The learner's own meaning comes first, and the dictionary's after it.
        looked_up, own = (ours, theirs) if "dictionary" in ours else (theirs, ours)
        listed = looked_up.get("definitions")
        if looked_up["definition"] != own["definition"] and isinstance(listed, list):
            looked_up["definitions"] = [{"pos": "", "meaning": looked_up["definition"], "examples": []}, *listed]
            looked_up["definition"] = own["definition"]
    if both_added and "model" in ours and "model" in theirs:
        # A model words things differently each time, and one wording is enough.
        theirs |= {name: ours[name] for name in ("model", "literal") if ours.get(name)}
    if "model" in ours and isinstance(ours.get("translations"), dict) and isinstance(theirs.get("translations"), dict):
        theirs |= {"model": ours["model"], "translations": theirs["translations"] | ours["translations"]}
    if both_added:
        # A word that one side chose is studied, though the other met it only in passing.
        if not (ours.get("queued") is theirs.get("queued") is False):
            ours, theirs = ({k: v for k, v in side.items() if k != "queued"} for side in (ours, theirs))
        if "list" in ours and "list" in theirs:
            theirs["list"] = ours["list"]
    return ours, theirs
