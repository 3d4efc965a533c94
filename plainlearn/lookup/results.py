"""Saving and counting a look-up, and what it came to.

A model may add to it. That fills gaps, is named in the entry, and replaces nothing.
"""

import re
import shlex
from typing import Any, NamedTuple

from rapidfuzz.distance import OSA

from plainlearn.collection.vocabulary import Item, Vocabulary, lookup_event
from plainlearn.dictionaries.spelling import has_chinese
from plainlearn.history.events import Queried
from plainlearn.lookup.entries import joined
from plainlearn.lookup.interpret import FoundEntry, Interpretation
from plainlearn.lookup.writing import kind_of
from plainlearn.tutor.offline import Tutor
from plainlearn.vocab.entry import PHRASE, Meaning, WordEntry, item_key
from plainlearn.vocab.senses import with_example
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

LONGEST_QUERY = 1000

_MOST_TRANSLATED = 4
# A few words with one of these are a short sentence that lacks its full stop.
_CLAUSE = re.compile(r"(?i)^(?:i|you|he|she|we|they|it|what|where|when|who|why|how)\b.* |\b(?:is|are|am|was|were) ")


class LookupResult(NamedTuple):
    """A look-up after it was saved and counted."""

    found: Interpretation
    items: list[Item]
    # The keys of the items that were not saved before.
    added: list[str]
    # A sentence's translation, and the model that made it.
    translation: str = ""
    model: str | None = None


def checked_query(text: str) -> str:
    if not text.strip():
        raise UsageError(_("give a word, phrase or sentence to look up"))
    if len(text) > LONGEST_QUERY:
        raise UsageError(
            _("this is over {most} characters; for a long text, use `learn mine FILE`", most=LONGEST_QUERY)
        )
    return "".join(character if character.isprintable() or character == "\n" else " " for character in text).strip()


def save_lookup(vocabulary: Vocabulary, found: Interpretation, query_id: str = "") -> LookupResult:
    """It is not counted again if history has `query_id`."""
    with vocabulary.collection.lock:
        vocabulary.collection.refresh()
        before = [vocabulary.find(find.entry.key) for find in found.finds]
        entries = [_to_save(found, find, saved) for find, saved in zip(found.finds, before, strict=True)]
        pairs = list(zip(entries, before, strict=True))
        if changed := [entry for entry, saved in pairs if not saved or entry != saved.entry]:
            vocabulary.save(changed, in_order=True)
        items = [vocabulary.require(entry.key) for entry in entries]
        lookups = (lookup_event(item, find.in_passing) for item, find in zip(items, found.finds, strict=True))
        if not vocabulary.collection.is_recorded(query := Queried(id=query_id, text=found.text, kind=found.type)):
            vocabulary.collection.record(query, *lookups)
        added = [entry.key for entry, saved in pairs if not saved]
        return LookupResult(found, [vocabulary.item_of(item.card) for item in items], added)


def _to_save(found: Interpretation, find: FoundEntry, saved: Item | None) -> WordEntry:
    """A sentence that was met before stays in the sense that it has, which the learner may have picked."""
    if saved and saved.entry.meanings and found.is_example and found.text in saved.entry.own_examples:
        return saved.entry
    if find.choices:
        entry = find.choices[0].made(saved, is_guess=True)
    else:
        entry = joined(saved.entry, find.entry) if saved else find.entry
        entry = with_example(entry, found.text) if found.is_example else entry
    return entry.changed(queued=False) if find.in_passing and not saved else entry


def with_model_definition(found: Interpretation, tutor: Tutor, vocabulary: Vocabulary, insist: bool) -> Interpretation:
    """For a word or phrase that no dictionary has. One slip from a real word, it is taken for a misspelling."""
    misspelt = any(OSA.distance(item_key(word), other) <= 1 for word, others in found.unknown for other in others)
    settings = vocabulary.collection.settings
    is_own_language = has_chinese(found.text) and settings.target_language not in ("zh", "ja")
    is_clause = _CLAUSE.search(found.text) and not insist
    unexplained = (
        found.type != "sentence" and (found.is_example or found.unknown) and not (is_own_language or is_clause)
    )
    if not unexplained or (misspelt and not insist) or not (explained := tutor.define(found.text)):
        return found
    examples = [explained.example] if explained.example else []
    language = settings.own_language if explained.gloss else settings.target_language
    sense = Meaning(explained.pos, explained.gloss or explained.meaning, examples, language, explained.meaning)
    definitions = [sense.as_item()]
    entry = WordEntry(
        kind_of(found.text), item_key(found.text), {"definitions": definitions, "phonetic": explained.phonetic}
    )
    if entry.kind == PHRASE:
        entry = entry.changed(definition=definitions[0]["meaning"])
    entry = entry._replace(fields=entry.complete()).changed(model=tutor.model)
    return Interpretation(found.text, entry.kind, (FoundEntry(entry),))


def enrich(result: LookupResult, tutor: Tutor, vocabulary: Vocabulary) -> LookupResult:
    """Translate a sentence; or give an entry its examples' translations and its literal meaning, once."""
    if result.found.is_example or not result.items:
        translation = tutor.translate(result.found.text) if result.found.is_example else None
        return result._replace(translation=translation or "", model=tutor.model if translation else None)
    entry = result.items[0].entry
    examples = [text for text in entry.examples[:_MOST_TRANSLATED] if text not in entry.translations]
    # Two words, as in "give up" or "interest rate", seldom paint a picture.
    lacks_literal = entry.key.count(" ") > 1 and not entry.text("literal")
    if not (examples or lacks_literal) or not (more := tutor.enrich(entry.headword, examples)):
        return result
    with vocabulary.collection.lock:
        vocabulary.collection.refresh()
        if not (saved := vocabulary.get(entry.kind, entry.key)):
            return result
        entry = saved.entry
        if more.translations and isinstance(entry.fields.get("translations", {}), dict):
            entry = entry.changed(translations=more.translations | entry.fields.get("translations", {}))
        if more.literal and lacks_literal and not entry.text("literal"):
            entry = entry.changed(literal=more.literal)
        items = vocabulary.save([entry.changed(model=tutor.model)]) if entry != saved.entry else [saved]
    return result._replace(items=[*items, *result.items[1:]])


def has_content(result: LookupResult) -> bool:
    return bool(
        result.items
        or result.translation
        or result.found.translation
        or any(gloss for _word, gloss in result.found.gloss)
    )


def not_found(word: str, suggestions: tuple[str, ...]) -> str:
    if suggestions:
        return _("no dictionary has '{word}'; did you mean: {words}?", word=word, words=", ".join(suggestions))
    return _(
        "no dictionary has '{word}'; to save it with your own meaning, run: learn words add {quoted} MEANING",
        word=word,
        quoted=shlex.quote(word),
    )


def results_as_json(text: str, results: list[LookupResult]) -> dict[str, Any]:
    last = results[-1].found
    entries = {item.card.id: item.as_json() for result in results for item in result.items}
    unknown = [pair for result in results for pair in result.found.unknown]
    return {
        "type": last.type,
        "text": text,
        "entries": list(entries.values()),
        "added": [key for result in results for key in result.added],
        "unknown": [word for word, _suggestions in unknown],
        "suggestions": [word for _word, suggestions in unknown for word in suggestions],
        "gloss": [{"text": word, "gloss": gloss} for word, gloss in last.gloss],
        "translation": results[-1].translation or None,
        "model": results[-1].model,
        "pronunciation": last.translation.pronunciation if last.translation else last.pronunciation,
    }
