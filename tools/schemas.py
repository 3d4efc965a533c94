"""Writes plainlearn/schemas/*.json from the readers' types and parsers, with the manual's descriptions.

The readers forgive more than a schema does, such as `Yes` for `yes`. A schema has the forms that the manual gives.
"""

import inspect
import json
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, get_type_hints

import msgspec

from plainlearn.decks import occlusion, templates, yaml_deck
from plainlearn.plans import path_file
from plainlearn.practice.pack import Pack
from plainlearn.schemas import SCHEMAS, schema_path
from plainlearn.vocab.entry import Meaning
from plainlearn.workspace import values
from plainlearn.workspace.deck_options import OPTION_NAMES
from plainlearn.workspace.settings import CURVES, FORMAT, LEVELS, SIBLING_KINDS, Settings
from plainlearn.workspace.settings_file import PARSERS

Schema = dict[str, Any]

_DOCS = Path(__file__).parent.parent / "docs/reference"
# Our YAML is read as it was typed, so what another parser takes for a number is text too.
_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_STRING: Schema = {"type": "string"}
_NULL: Schema = {"type": "null"}


def _either(*schemas: Schema) -> Schema:
    return {"anyOf": [one for schema in schemas for one in schema.get("anyOf", [schema])]}


def _list(item: Schema, **more: Any) -> Schema:
    return {"type": "array", "items": item, **more}


def _words(*words: object) -> Schema:
    return {"enum": list(words)}


def _matching(pattern: str) -> Schema:
    return {"type": "string", "pattern": pattern}


def _whole(least: int) -> Schema:
    return {"type": "integer", "minimum": least}


def _object(properties: Mapping[str, Schema], closed: bool = False, required: Iterable[str] = ()) -> Schema:
    """An empty value counts as not set."""
    needed = list(required)
    return {
        "type": "object",
        "properties": {key: one if key in needed else _either(one, _NULL) for key, one in properties.items()},
        **({"required": needed} if needed else {}),
        **({"additionalProperties": False} if closed else {}),
    }


_YES_OR_NO = _either({"type": "boolean"}, _words("yes", "no", "on", "off"))
_TEXTS = _either(_list(_TEXT), _TEXT)
_OFF = _words("none", "off", "no", False)
_WAIT = r"[0-9]+(\.[0-9]+)? ?[^\s0-9,]*"
_KIND = f"({'|'.join(SIBLING_KINDS)})s?"
_BY_PARSER: dict[object, Schema] = {
    values.text: _TEXT,
    values.tags: _TEXTS,
    values.folders: _TEXTS,
    values.yes_or_no: _YES_OR_NO,
    values.daily_limit: _either(_whole(0), _words("unlimited", "none")),
    values.time_of_day: _either(_matching("^([01]?[0-9]|2[0-3])(:[0-5][0-9])?$"), _whole(0) | {"maximum": 23}),
    values.retention: _either({"type": "number", "minimum": 0.7, "maximum": 0.99}, _matching("^[7-9][0-9] ?%$")),
    values.curve: _either(_words(*CURVES), _list(_whole(1) | {"maximum": 36500}, minItems=1)),
    values.fsrs_parameters: _either(
        *(_list({"type": "number", "minimum": 0, "maximum": 1000}, minItems=n, maxItems=n) for n in (0, 17, 19, 21))
    ),
    values.steps: _either(
        _OFF, _matching(f"^{_WAIT}([, ]+{_WAIT})*$"), _whole(1), _list(_either(_matching(f"^{_WAIT}$"), _whole(1)))
    ),
    values.duration: _either(_OFF, _matching(f"^{_WAIT}$"), _whole(0)),
    values.days: _either(_whole(1), _matching("^[1-9][0-9]* ?(d|days?)$")),
    values.sibling_kinds: _either(
        _YES_OR_NO, _words("all", "none"), _matching(f"^{_KIND}([, ]+{_KIND})*$"), _list(_words(*SIBLING_KINDS))
    ),
    values.easy_days: {"type": ["string", "array", "object"]},
    values.calendar_day: _either(_OFF, _matching("^2[0-9]{3}[-/.][0-9]{1,2}[-/.][0-9]{1,2}$")),
    values.level: _either(_words(*LEVELS), _matching(r"^(IELTS|ielts|雅思) ?[4-9](\.[05])?$")),
    values.language: _either(_words("en", "zh", "auto"), _matching("^(en|zh)[-_]")),
    values.language_code: _STRING,
    values.time_zone: _STRING,
    values.push_schedule: _either(_OFF, _matching(r"^([0-9]{1,2}:[0-9]{2}|\S+( +\S+){4})$"), _whole(0)),
}


def _parsed_by(parser: Callable[..., object]) -> Schema:
    if parser in _BY_PARSER:
        return _BY_PARSER[parser]
    given = inspect.getclosurevars(parser).nonlocals
    return _words(*given["names"]) if "names" in given else _whole(given["least"])


def meanings(page: str, heading: str) -> dict[str, str]:
    """By key, the last cell of its row in the page's first table whose header starts so."""
    table = re.search(rf"(?m)^\| {re.escape(heading)}.*\n(?:\|.*\n)+", (_DOCS / page).read_text(encoding="utf-8"))
    assert table, f"docs/reference/{page} has no table that starts with {heading}"
    rows = (row.strip("| ").split(" | ") for row in table[0].splitlines()[2:])
    return {
        key: re.sub(r"\[([^\[\]]+)\]\([^()]+\)", r"\1", row[-1]).lstrip("| ")
        for row in rows
        for key in re.findall(r"`(\w+)`", row[0])
    }


def _described(schema: Schema, texts: Mapping[str, str]) -> Schema:
    own = schema["properties"]
    return schema | {"properties": {k: {"description": texts[k], **v} if k in texts else v for k, v in own.items()}}


def _options() -> dict[str, str]:
    return meanings("workspace.md", "Key | Default") | meanings("scheduling.md", "Option")


def settings() -> Schema:
    schema = _object({key: _parsed_by(PARSERS[key]) for key in Settings._fields}, closed=True)
    schema["properties"]["format"] = {"const": FORMAT}
    for key, default in Settings._field_defaults.items():
        schema["properties"][key] |= {} if default is None else {"default": default}
    return _described(schema, _options()) | {"type": ["object", "null"]}


def deck() -> Schema:
    # A side that YAML takes for a list or a mapping is read as it was typed.
    sides = {key: {} for key in yaml_deck._FIELDS}
    options = {
        key: {} if parser.__name__ == "<lambda>" else _parsed_by(parser) for key, parser in yaml_deck._OPTIONS.items()
    }

    def given(side: str) -> Schema:
        return {"anyOf": [{"required": [key]} for key, meant in yaml_deck._FIELDS.items() if meant == side]}

    card = _object(sides | options, closed=True) | {"oneOf": [given("c"), {"allOf": [given("q"), given("a")]}]}
    places = _either(_STRING, _list({"type": ["string", "number", "array"]}))
    named = {"type": "object", "additionalProperties": places}
    named = _either(named, _list(named))
    parts = {"hide": _words("all", "one"), "tags": _TEXTS, "boxes": named, "labels": named, "covers": places}
    picture = _object({key: parts.get(key, _TEXT) for key in occlusion.KEYS}, True, ["image", "boxes"])
    template = _object(dict.fromkeys(templates._SIDES, _STRING), closed=True)
    item = {"if": {"required": ["boxes"]}, "then": {"$ref": "#/$defs/picture"}, "else": {"$ref": "#/$defs/card"}}
    cards = _list({"type": "object"})
    limit = _BY_PARSER[values.daily_limit]
    keys = {"name": _TEXT, "tags": _TEXTS, "reverse": _YES_OR_NO}
    keys |= {key: _parsed_by(PARSERS[key]) for key in ("syntax", *OPTION_NAMES)}
    keys |= {"limits": _object({"new": limit, "reviews": limit}), "cards": cards}
    keys |= {"fields": _TEXTS, "templates": {"type": "object", "additionalProperties": template}}
    whole = _described(_object(keys), meanings("decks.md", "Key") | meanings("scheduling.md", "Option"))
    return whole | {
        "type": ["object", "array", "null"],
        "items": item,
        # A note's keys are its deck's own fields.
        "if": {"required": ["templates"]},
        "then": {"properties": {"cards": {"items": item | {"else": {}}}}},
        "else": {"properties": {"cards": {"items": item}}},
        "$defs": {"card": card, "picture": _described(picture, meanings("notes.md", "Key"))},
    }


def _typed(record: type, names: Mapping[str, str] = {}, **special: Schema) -> dict[str, Schema]:
    """The keys of a record in its file. `names` has those that differ from its fields; an empty one is not stored."""
    hints = {names.get(field, field): hint for field, hint in get_type_hints(record).items()}
    return {key: special.get(key) or msgspec.json.schema(hint) for key, hint in hints.items() if key} | special


def shard() -> Schema:
    texts = _either(_list({"type": ["string", "number", "object"]}), _STRING)
    sense = _object(_typed(Meaning, {"text": "meaning"}, examples=texts, collocations=texts))
    sense = _either(_described(sense, meanings("vocabulary.md", "Key of a `definitions`")), _STRING)
    described = meanings("vocabulary.md", "Field")
    by_example = {"type": "object", "additionalProperties": _STRING}
    fields = dict.fromkeys(described, texts) | {
        "definitions": _either(_list(sense), _STRING),
        **dict.fromkeys(("phonetic", "literal", "created_at", "updated_at", "headword", "list", "model"), _STRING),
        **dict.fromkeys(("translations", "credits"), by_example),
        "lookup_count": _whole(0),
        "mastery": {"type": "number", "minimum": 0},
        "queued": {"type": "boolean"},
        "dictionary": {"type": "object"},
    }
    entry = _described(_object(fields), described) | {"type": ["object", "string"]}
    return {"type": "object", "additionalProperties": entry}


def _as_yaml(schema: Any) -> Any:
    """The same types, for a file whose values are read as they were typed."""
    if not isinstance(schema, dict):
        return [_as_yaml(item) for item in schema] if isinstance(schema, list) else schema
    if schema.get("type") == "boolean":
        return _YES_OR_NO
    return {key: _as_yaml(value) for key, value in schema.items()} | (_TEXT if schema.get("type") == "string" else {})


def pack() -> Schema:
    parts = _as_yaml(msgspec.json.schema(Pack)["$defs"])
    sections = parts.pop(Pack.__name__)["properties"]
    return _object({"language": _STRING, "origin": _TEXT, **sections}, closed=True) | {"$defs": parts}


def plan() -> Schema:
    lines = _either(_list(_TEXT), _STRING)
    concept = _either(_STRING, _object(_typed(path_file.Concept), required=["name"]))
    place = _typed(path_file.Place, {"start": "", "stop": ""}, paragraphs=_matching("^([1-9][0-9]*-[0-9]*)?$"))
    day = _typed(
        path_file.Day,
        {"number": "day", "is_fixed": "fixed"},
        day=_whole(1),
        kind=_words(*path_file.KINDS),
        keywords=lines,
        concepts=_either(_list(concept), _STRING),
        sections=_list(_object(place, required=["source"])),
    )
    chapter = _typed(path_file.ChapterEntry, state=_words(*path_file.CHAPTER_STATES))
    leads = _list(_either(_object(_typed(path_file.Lead)), _STRING))
    texts = meanings("plans.md", "In `path.json`")
    keys = _typed(
        path_file.PathFile,
        {"id": "plan_id", "zone": "timezone", "channels": "push_channel", "fields": ""},
        topic=_STRING | {"minLength": 1},
        status=_words(*path_file.STATUSES),
        style=_words(*path_file.STYLES),
        current_day=_whole(1),
        daily_time_min=_whole(1),
        preferred_time=_BY_PARSER[values.time_of_day],
        push_channel=lines,
        days=_list(_described(_object(day), texts), minItems=1),
        sources=_list(_either(_object(_typed(path_file.PlanSource)), _STRING)),
        media=leads,
        leads=leads,
        chapters=_list(_object(chapter, required=["title", "file"])),
        pacing=_object(_typed(path_file.Pacing)),
        coverage={"type": "number", "minimum": 0, "maximum": 1},
        end_date=_STRING | {"format": "date"},
    )
    return _described(_object(keys, required=["topic", "days"]), texts)


def text_of(name: str) -> str:
    made = {"settings": settings, "deck": deck, "shard": shard, "pack": pack, "plan": plan}[name]()
    opening = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": f"plainlearn: {SCHEMAS[name]}"}
    return json.dumps(opening | made, ensure_ascii=False, indent=1) + "\n"


if __name__ == "__main__":
    for each in SCHEMAS:
        schema_path(each).write_text(text_of(each), encoding="utf-8")
