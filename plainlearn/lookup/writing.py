"""A dictionary's definition, written as a word entry."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from plainlearn.dictionaries.library import Library
from plainlearn.dictionaries.records import Confusables, Definition, Example, Root, Sense
from plainlearn.vocab.entry import PHRASE, WORD, Meaning, WordEntry, glosses_in, item_key
from plainlearn.vocab.origin import from_dictionary, with_dictionary, with_sense_of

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
_MOST_EXAMPLES, _MOST_RELATED, _MOST_SHARING_A_ROOT, _MOST_CONFUSABLES, _MOST_OF_A_TWIN = 2, 6, 4, 4, 2


def kind_of(text: str) -> str:
    return PHRASE if " " in item_key(text) else WORD


def _without_article(text: str, language: str) -> str:
    """Lists give a noun with its article, and an English verb with "to"."""
    first, _space, rest = text.partition(" ")
    return rest if rest and first.lower() in _ARTICLES.get(language, "").split() else text


def as_meaning(sense: Sense) -> Meaning:
    examples = [example.text for example in sense.examples[:_MOST_EXAMPLES]]
    collocations = () if examples else sense.collocations[:_MOST_EXAMPLES]
    # Only the learner's own meanings have no language.
    language = sense.language or "und"
    return Meaning(sense.pos, sense.text, examples, language, sense.explanation, sense.label, False, collocations)


def entry_from(definition: Definition, whole: bool = False) -> WordEntry:
    """With its main senses, or else `whole`, which is for showing and for taking a sense from."""
    key, kind = item_key(definition.headword), kind_of(definition.headword)
    senses = list(dict.fromkeys((*definition.main, *definition.senses))) if whole else definition.main
    unplaced = () if senses[0].examples and not whole else definition.examples[:_MOST_EXAMPLES]
    examples = [*(example for sense in senses for example in sense.examples[:_MOST_EXAMPLES]), *unplaced]
    fields = {
        "headword": definition.headword != key and definition.headword,
        "phonetic": definition.ipa,
        "definitions": [as_meaning(sense).as_item() for sense in senses],
        "literal": kind == PHRASE and senses[0].language == "zh" and _literal_meanings().get(key),
        "sentences": [example.text for example in unplaced],
        "synonyms": list(definition.synonyms[:_MOST_RELATED]),
        "antonyms": list(definition.antonyms[:_MOST_RELATED]),
        "inflections": list(dict.fromkeys(form for each in definition.inflections for form in each.form.split(", "))),
        "exams": list(definition.exams),
        "family": [f"{word} {pos}".strip() for word, pos in definition.family[:_MOST_RELATED]],
        "roots": [_root_line(root, key) for root in definition.roots],
        "confusables": _confusable_lines(definition, whole),
        **_notes_on(examples),
    }
    entry = WordEntry(kind, key, {name: value for name, value in fields.items() if value})
    entry = from_dictionary(entry, definition.sources, len(set(definition.senses)))
    return entry._replace(fields=entry.complete())


@cache
def _literal_meanings() -> dict[str, str]:
    lines = Path(__file__).with_name("literal.zh.txt").read_text(encoding="utf-8").splitlines()
    return dict(line.split(" | ") for line in lines if not line.startswith("#"))


def _notes_on(examples: Sequence[Example]) -> dict[str, dict[str, str]]:
    return {
        "translations": {example.text: example.translation for example in examples if example.translation},
        "credits": {example.text: example.credit for example in examples if example.credit},
    }


def _root_line(root: Root, key: str) -> str:
    others = ", ".join([word for word in root.words if word != key][:_MOST_SHARING_A_ROOT])
    return f"{root.spelling}: {root.meaning}" + (root.origin and f" ({root.origin})") + (others and f" → {others}")


def _confusable_lines(definition: Definition, whole: bool) -> list[str]:
    """The word's own note comes first. Unasked, only the group for the commonest of its main senses is shown."""
    fitting = (
        group
        for sense in definition.main
        for group in definition.confusables
        if any(gloss.rstrip("的地") in _about(definition.headword, group) for gloss in glosses_in(sense.meaning))
    )
    lines: list[str] = []
    for group in definition.confusables if whole else islice(fitting, 1):
        notes = sorted(group.notes, key=lambda note: note[0] != definition.headword)
        lines += (f"{word}: {note}" for word, note in notes[: None if whole else _MOST_CONFUSABLES])
    return list(dict.fromkeys(lines))


def _about(headword: str, group: Confusables) -> str:
    return f"{group.shared} {dict(group.notes).get(headword, '')}"


def bearing(name: str, senses: Iterable[Sense]) -> tuple[Sense, ...]:
    """For the senses of one word in the entry of another."""
    return tuple(sense._replace(meaning=f"({name}) {sense.text}") for sense in senses)


def with_twin(entry: WordEntry, twin: WordEntry) -> WordEntry:
    """The two share a key, so they share an entry, in which the newcomer's meanings bear its name."""
    for meaning in twin.meanings[:_MOST_OF_A_TWIN]:
        entry = with_sense_of(entry, twin, meaning._replace(text=f"({twin.headword}) {meaning.text}"))
    return entry.changed(twins=list(dict.fromkeys((*entry.listed("twins"), twin.headword))))


def definition_for(library: Library, bare: WordEntry) -> Definition | None:
    """For a word that keeps its own key. For "went", the first meaning bears the name "go"."""
    forms = dict.fromkeys((bare.headword, _without_article(bare.headword, library.target)))
    found = () if SYMBOLS.search(bare.key) else (library.define(form, as_written=True) for form in forms)
    if not (definition := next(filter(None, found), None)) or item_key(definition.headword) == bare.key:
        return definition
    if item_key(definition.headword) == _without_article(bare.key, library.target):
        return definition._replace(headword=bare.headword)
    senses = (*bearing(definition.headword, definition.senses[:1]), *definition.senses[1:])
    return definition._replace(headword=bare.headword, ipa=library.pronounce(bare.key), senses=senses)


def entry_for(library: Library, bare: WordEntry) -> WordEntry | None:
    definition = definition_for(library, bare)
    return entry_from(definition) if definition else None


def filled_in(saved: WordEntry, fresh: WordEntry) -> WordEntry:
    """An entry without a meaning, with another's text wherever it has nothing."""
    if fresh.has_senses:
        return with_dictionary(saved, fresh)
    return saved._replace(fields={**fresh.fields, **{name: value for name, value in saved.fields.items() if value}})


def is_twin(saved: WordEntry, headword: str) -> bool:
    """Whether a headword differs from a saved one by its capitals alone, as "March" does from "march"."""
    return "dictionary" in saved.fields and headword not in (saved.headword, saved.defined_as, *saved.listed("twins"))
