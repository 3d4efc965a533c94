"""A saved word as the fields of a form. Only what the form changed is written, so every other key stays."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from plainlearn.vocab.entry import WordEntry, item_key, meaning_of, on_one_line, texts
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

ENTRY = "entry"
TEXTS = ("headword", "phonetic", "examples", "notes", "synonyms", "antonyms")
MEANING_TEXTS = ("pos", "meaning", "explanation", "examples")
# A form has each of their items on a line.
_LISTS = ("examples", "synonyms", "antonyms")


class MeaningRow(NamedTuple):
    texts: Mapping[str, str]
    is_studied: bool = True
    # Its item of `definitions`, with the keys that no field shows. It is nothing for a new one.
    was: Any = None


class EntryForm(NamedTuple):
    texts: Mapping[str, str]
    tags: tuple[str, ...]
    meanings: tuple[MeaningRow, ...]
    kind: str = ENTRY

    def says_the_same(self, other: object) -> bool:
        def bare(form: EntryForm) -> object:
            return form._replace(meanings=()), [row[:2] for row in form.meanings]

        return isinstance(other, EntryForm) and bare(self) == bare(other)


def _entry(text: str, kind: str) -> tuple[str, WordEntry]:
    ((name, value),) = json.loads(text).items()
    return name, WordEntry(kind, item_key(name), value if isinstance(value, dict) else {"definition": value})


def entry_form_of(text: str, kind: str) -> EntryForm:
    """`text` is that of a shard which holds one entry."""
    entry = _entry(text, kind)[1]
    shown = {name: "\n".join(entry.listed(name)) for name in TEXTS}
    shown |= {"headword": entry.headword, "phonetic": entry.text("phonetic")}
    items = [*([{"pos": entry.single.pos, "meaning": entry.single.text}] if entry.single else []), *entry.items]
    studied = entry.studied
    rows = (MeaningRow(_texts_of(item), meaning_of(item) in studied, item) for item in items if meaning_of(item).text)
    return EntryForm(shown, tuple(entry.listed("tags")), tuple(rows))


def _texts_of(item: Any) -> dict[str, str]:
    meaning = meaning_of(item)
    shown = (meaning.pos, meaning.text, meaning.explained, "\n".join(meaning.examples))
    return dict(zip(MEANING_TEXTS, shown, strict=True))


def written_entry(text: str, kind: str, new: EntryForm) -> str:
    (name, entry), old = _entry(text, kind), entry_form_of(text, kind)
    if not new.texts["headword"]:
        raise LearnError(_("this entry needs a word or phrase as its name"))
    fields = _with_texts(entry.fields, old.texts, new.texts)
    if item_key(headword := new.texts["headword"]) != item_key(old.texts["headword"]):
        name = item_key(headword)
    if headword == name and "headword" not in entry.fields:
        fields.pop("headword", None)
    if new.tags != old.tags:
        fields["tags"] = list(new.tags)
    if new.meanings != old.meanings:
        fields = _with_meanings(entry._replace(fields=fields), new.meanings)
    is_sorted = list(entry.fields) == sorted(entry.fields)
    source = json.dumps(dict(sorted(fields.items())) if is_sorted else fields, ensure_ascii=False, indent=2)
    return "\n  ".join(["{", *f"{json.dumps(name, ensure_ascii=False)}: {source}".split("\n")]) + "\n}"


def _with_texts(fields: Mapping[str, Any], old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, Any]:
    """An example that is still there stays as it was written, such as with its translation."""
    changed = dict(fields)
    for name, text in new.items():
        if text != old.get(name, ""):
            listed = fields.get(name)
            kept = {"".join(texts([item])): item for item in listed} if isinstance(listed, list) else {}
            is_list = name in _LISTS or (name == "notes" and isinstance(listed, list))
            changed[name] = [kept.get(line, line) for line in texts(text.split("\n"))] if is_list else text
    return changed


def _item(row: MeaningRow) -> Any:
    if row.texts == (old := _texts_of(row.was)):
        return row.was
    if isinstance(row.was, dict):
        return _with_texts(row.was, old, row.texts)
    return _with_texts({"pos": "", "meaning": "", "examples": []}, {}, row.texts)


def _with_meanings(entry: WordEntry, rows: tuple[MeaningRow, ...]) -> dict[str, Any]:
    if not rows or not all(row.texts["meaning"] for row in rows):
        raise LearnError(_("a word needs a meaning; write one in each row, or remove that row"))
    if not any(row.is_studied for row in rows):
        raise LearnError(_("tick at least one meaning for the card"))
    items, first = list(map(_item, rows)), rows[0].texts
    if entry.single and not entry.items and len(rows) == 1 and not (first["explanation"] or first["examples"]):
        return _with_texts(
            entry.fields, {"pos": entry.text("pos")}, {"definition": first["meaning"], "pos": first["pos"]}
        )

    def holding(listed: list[Any]) -> WordEntry:
        # The english-learner scripts read a phrase's one `definition`.
        repeat = {"definition": on_one_line(list(map(meaning_of, listed)))} if "definition" in entry.fields else {}
        return entry.changed(definitions=listed, **repeat)

    def is_as_ticked(listed: list[Any]) -> bool:
        ticked = [meaning_of(item) for item, row in zip(listed, rows, strict=True) if row.is_studied]
        return holding(listed).studied == ticked

    if not is_as_ticked(items):
        items = [_marked(item, row.is_studied) for item, row in zip(items, rows, strict=True)]
    if not is_as_ticked(items):
        raise LearnError(
            _("your own meanings above the ticked ones are always on the card; tick them, or move them down")
        )
    return dict(holding(items).fields)


def _marked(item: Any, is_studied: bool) -> Any:
    fields = item if isinstance(item, dict) else {"meaning": item}
    return {key: value for key, value in fields.items() if key != "learning"} | (
        {"learning": True} if is_studied else {}
    )
