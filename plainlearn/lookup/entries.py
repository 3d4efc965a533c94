"""Making word entries from a dictionary's definitions or a person's own, and saving them."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from plainlearn.collection.vocabulary import Item, Vocabulary, checked_key
from plainlearn.dictionaries.library import Library
from plainlearn.dictionaries.records import Definition, Gloss
from plainlearn.vocab.entry import PHRASE, WORD, WordEntry, item_key, texts
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

_SENSES_PER_POS, _MOST_SENSES, _MOST_EXAMPLES, _MOST_RELATED = 4, 8, 2, 6
_MOST_SENTENCES = 10
# A dictionary passes over these, and would answer "C++" with the letter.
SYMBOLS = re.compile(r"[+#/\\@=]")
_ARTICLES = {
    "de": "der die das",
    "en": "to a an the",
    "es": "el la los las",
    "fr": "le la les un une",
    "it": "il lo la",
    "nl": "de het een",
    "pt": "o a os as",
    "sv": "en ett att",
}
# What a dictionary writes. A checksum of these tells whether anyone has edited them since.
_WRITTEN = ("definition", "definitions", "phonetic", "synonyms", "antonyms", "headword")

# History keeps these, and a shard's starting values are not to be reset by a save.
_NOT_SETTABLE = ("lookup_count", "mastery", "last_lookup", "created_at", "updated_at")
_LISTS = ("definitions", "examples", "synonyms", "antonyms")
_TEXTS = ("definition", "phonetic", "literal", "pos")


def kind_of(text: str) -> str:
    return PHRASE if " " in item_key(text) else WORD


def _without_article(text: str, language: str) -> str:
    """Lists give a noun with its article, and an English verb with "to"."""
    first, _space, rest = text.partition(" ")
    return rest if rest and first.lower() in _ARTICLES.get(language, "").split() else text


def entry_from(definition: Definition) -> WordEntry:
    key, kind = item_key(definition.headword), kind_of(definition.headword)
    lines = [
        Gloss(sense.pos, sense.text, sense.language or "en", tuple(example.text for example in sense.examples))
        for sense in definition.senses
    ]
    own = sum(bool(sense.meaning) for sense in definition.senses)
    glosses, senses = _glosses(lines[:own]), _commonest(lines[own:])
    fields: dict[str, Any] = {"phonetic": definition.ipa}
    if definition.headword != key:
        fields["headword"] = definition.headword
    if kind == WORD:
        fields["definitions"] = [_stored(sense) for sense in (*glosses, *senses)]
        fields["synonyms"] = list(definition.synonyms[:_MOST_RELATED])
        fields["antonyms"] = list(definition.antonyms[:_MOST_RELATED])
    else:
        first, rest = (glosses, senses) if glosses else (senses[:1], senses[1:])
        fields["definition"] = "; ".join(sense.meaning for sense in first)
        fields["definitions"] = [_stored(sense._replace(examples=())) for sense in rest]
        fields["examples"] = [text for sense in (*glosses, *senses) for text in sense.examples[:1]][:3]
    entry = WordEntry(kind, key, WordEntry(kind, key, fields).complete())
    return entry.changed(dictionary={"sources": list(definition.sources), "checksum": _checksum(entry)})


def entry_for(library: Library, bare: WordEntry) -> WordEntry | None:
    """A dictionary's text for a word that keeps its own key. For "went", the meanings bear the name "go"."""
    forms = (
        ()
        if SYMBOLS.search(bare.key)
        else dict.fromkeys((bare.headword, _without_article(bare.headword, library.target)))
    )
    if not (definition := next(filter(None, (library.define(form, as_written=True) for form in forms)), None)):
        return None
    if item_key(definition.headword) == _without_article(bare.key, library.target) != bare.key:
        definition = definition._replace(headword=bare.headword)
    elif item_key(definition.headword) != bare.key:
        lead = f"({definition.headword}) "
        senses = (definition.senses[0]._replace(meaning=lead + definition.senses[0].text), *definition.senses[1:])
        sound = library.pronounce(bare.key)
        definition = definition._replace(headword=bare.headword, ipa=sound, senses=senses)
    return entry_from(definition)


def is_unedited(entry: WordEntry) -> bool:
    origin = entry.fields.get("dictionary")
    return isinstance(origin, dict) and origin.get("checksum") == _checksum(entry)


def renewed(saved: WordEntry, fresh: WordEntry) -> WordEntry:
    """An unedited entry with a dictionary's newer text. Its counters, examples and other fields stay."""
    kept = {name: value for name, value in saved.fields.items() if name not in _WRITTEN}
    written = {name: value for name, value in fresh.fields.items() if name in (*_WRITTEN, "dictionary")}
    return saved._replace(fields=kept | written)


def filled_in(saved: WordEntry, fresh: WordEntry) -> WordEntry:
    """An entry without a meaning, with a dictionary's text wherever it has nothing."""
    return saved._replace(fields={**fresh.fields, **{name: value for name, value in saved.fields.items() if value}})


def is_twin(saved: WordEntry, headword: str) -> bool:
    """Whether a headword differs from a saved one by its capitals alone, as "March" does from "march"."""
    return "dictionary" in saved.fields and headword not in (saved.headword, *texts(saved.fields.get("twins")))


def _with_twin(saved: WordEntry, twin: WordEntry) -> WordEntry:
    """The two share a key, so they share an entry, in which the newcomer's meanings bear its name."""
    listed = saved.fields.get("definitions")
    if not isinstance(listed, list):
        return saved
    added = [
        {"pos": m.pos, "meaning": f"({twin.headword}) {m.text}", "examples": m.examples, "language": m.language}
        for m in twin.meanings[:2]
    ]
    twins = [*texts(saved.fields.get("twins")), twin.headword]
    return saved.changed(definitions=[*listed[:1], *added, *listed[1:]], twins=twins)


def with_example(entry: WordEntry, sentence: str) -> WordEntry:
    stored = entry.fields.get("examples") or []
    examples = stored if isinstance(stored, list) else [stored]
    if sentence in entry.examples or len(examples) >= _MOST_SENTENCES:
        return entry
    return entry.changed(examples=[sentence, *examples])


def _checksum(entry: WordEntry) -> str:
    text = json.dumps([entry.fields.get(name) for name in _WRITTEN], sort_keys=True)
    return f"{zlib.crc32(text.encode()):08x}"


def _glosses(glosses: Iterable[Gloss]) -> list[Gloss]:
    """Short glosses of one part of speech share a line."""
    lines: list[Gloss] = []
    for gloss in glosses:
        last = lines[-1] if lines else None
        if last and last.pos == gloss.pos and not (last.examples or gloss.examples) and len(last.meaning) < 40:
            joint = "；" if gloss.language == "zh" else "; "
            lines[-1] = last._replace(meaning=last.meaning + joint + gloss.meaning)
        else:
            lines.append(gloss)
    return lines[:_MOST_SENSES]


def _commonest(senses: Iterable[Gloss]) -> list[Gloss]:
    """The first senses, grouped by part of speech, with room for at least one of each."""
    seen: Counter[str] = Counter()
    kept: list[Gloss] = []
    for sense in senses:
        if not seen[sense.pos] or (seen[sense.pos] < _SENSES_PER_POS and len(kept) < _MOST_SENSES):
            seen[sense.pos] += 1
            kept.append(sense)
    order = list(seen)
    return sorted(kept, key=lambda sense: order.index(sense.pos))


def _stored(sense: Gloss) -> dict[str, Any]:
    examples = list(sense.examples[:_MOST_EXAMPLES])
    return {"pos": sense.pos, "meaning": sense.meaning, "examples": examples, "language": sense.language}


def add_entries(
    vocabulary: Vocabulary, entries: Sequence[tuple[WordEntry, str | None]]
) -> tuple[list[Item], list[str]]:
    """Save the new entries, each with its sentence. A saved one gains the sentence, and loses nothing.

    Returns the items in the same order, and the keys of the new ones.
    """
    with vocabulary.collection.lock:
        vocabulary.collection.refresh()
        changes: dict[tuple[str, str], WordEntry] = {}
        added = []
        for fresh, sentence in entries:
            saved = vocabulary.get(fresh.kind, fresh.key)
            entry = fresh if not saved else saved.entry if saved.entry.meanings else filled_in(saved.entry, fresh)
            if saved and "dictionary" in fresh.fields and is_twin(entry, fresh.headword):
                entry = _with_twin(entry, fresh)
            entry = with_example(entry, sentence) if sentence else entry
            if not saved or entry != saved.entry:
                changes[entry.kind, entry.key] = entry
            added += [] if saved else [entry.key]
        if changes:
            vocabulary.save(list(changes.values()), in_order=True)
        return [item for entry, _sentence in entries if (item := vocabulary.get(entry.kind, entry.key))], added


def save_given(vocabulary: Vocabulary, given: Sequence[tuple[str, str, Mapping[str, Any]]]) -> list[Item]:
    """Save (kind, word, fields), all or none. What is given replaces what was saved; the rest stays."""
    with vocabulary.collection.lock:
        vocabulary.collection.refresh()
        entries: dict[tuple[str, str], WordEntry] = {}
        for kind, word, fields in given:
            key = checked_key(word)
            saved = vocabulary.get(kind, key)
            before = entries.get((kind, key)) or (saved.entry if saved else WordEntry(kind, key, {}))
            entries[kind, key] = _updated(before, fields)
        return vocabulary.save(list(entries.values()))


def _updated(entry: WordEntry, given: Mapping[str, Any]) -> WordEntry:
    new = {name: value for name, value in given.items() if value not in (None, "", [])}
    for name, value in new.items():
        if (name in _LISTS and not isinstance(value, list)) or (name in _TEXTS and not isinstance(value, str)):
            expected = _("a list such as [one, two]") if name in _LISTS else _("some text")
            raise UsageError(_("'{key}' must be {expected}", key=name, expected=expected), entry.key)
    fields = dict(entry.fields)
    if entry.kind == WORD and "definition" in new:
        single = {"pos": new.pop("pos", ""), "meaning": new.pop("definition")}
        if "definitions" not in new:
            new["definitions"] = [single | {"examples": new.pop("examples", [])}]
    if "definition" in new or "definitions" in new:
        for name in ("definition", "definitions", "pos", "dictionary", "queued", "model"):
            fields.pop(name, None)
    fields |= {name: value for name, value in new.items() if name not in (*_NOT_SETTABLE, entry.kind)}
    return entry._replace(fields=entry._replace(fields=fields).complete())


def refresh_entries(vocabulary: Vocabulary, library: Library, dry_run: bool = False) -> tuple[list[str], list[str]]:
    """Give unedited and bare entries today's dictionary text. Returns the keys renewed, and those left as edited."""
    with vocabulary.collection.lock:
        vocabulary.collection.refresh()
        entries = [item.entry for item in vocabulary.items()]
        bare = (entry for entry in entries if not entry.meanings)
        changed = [filled_in(saved, fresh) for saved in bare if (fresh := entry_for(library, saved))]
        for saved in filter(is_unedited, entries):
            fresh = entry_for(library, saved)
            if fresh and fresh[:2] == saved[:2] and (entry := renewed(saved, fresh)) != saved:
                changed.append(entry)
        if changed and not dry_run:
            vocabulary.save(changed)
    return [entry.key for entry in changed], [
        entry.key for entry in entries if entry.meanings and not is_unedited(entry)
    ]
