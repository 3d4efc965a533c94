"""The parts of an entry that every front end shows alike."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.dictionaries.records import MODEL_LABELLED, MODEL_WRITTEN
from plainlearn.lookup.picking import Listing
from plainlearn.vocab.entry import PHRASE, WORD, Meaning, WordEntry, item_key
from plainlearn.vocab.origin import is_unedited, senses_left_out, sources_of
from plainlearn.vocab.senses import is_on_card
from plainlearn.workspace.messages import Message, _

_EXAMS = {"cet4": "CET-4", "cet6": "CET-6"}
_NUMBERED_CREDIT = re.compile(r"(?P<source>\S+) (?P<authors>#.+), (?P<licence>CC[^,]+)")
_SLOTS = frozenset(("one's", "someone's", "someone", "something", "oneself", "sb", "sth"))


class Quotation(NamedTuple):
    text: str
    translation: str
    credit: str
    # Whether the learner met the word in it.
    is_own: bool
    # The text in pieces. Every second one is a form of the word.
    pieces: list[str]


class Fact(NamedTuple):
    label: Message
    # Each is a word or nothing, and what is said of it.
    lines: list[tuple[str, str]]


def quotation(entry: WordEntry, text: str) -> Quotation:
    inflections = (re.sub(r"^(?:der|die|das|/)+ ", "", form) for form in entry.listed("inflections"))
    forms = [form for form in " ".join((entry.key, *inflections)).split() if form not in _SLOTS]
    ends = r"(?:e?s|e?d|ing)?" if entry.key.isascii() else ""
    pattern = rf"(?i)(?<![a-z])((?:{'|'.join(map(re.escape, forms or [entry.key]))}){ends})(?![a-z])"
    notes = entry.translations.get(text, ""), entry.credits.get(text, "")
    return Quotation(text, *notes, text in entry.own_examples, re.split(pattern, text))


def quotations(entry: WordEntry, meaning: Meaning, whole: bool = False) -> list[Quotation]:
    """The learner's sentences and examples, and one of a dictionary's unless the `whole` is asked for."""
    own = entry.own_examples
    theirs = [text for text in meaning.examples if text not in own]
    shown = theirs if whole or not (meaning.language and entry.has_senses) else theirs[:1]
    met = [text for text in meaning.examples if text in own]
    return [quotation(entry, text) for text in (*met, *shown) or [", ".join(meaning.collocations)] if text]


def further_quotations(entry: WordEntry) -> list[Quotation]:
    """Those that stand under no sense."""
    return [quotation(entry, text) for text in dict.fromkeys((*entry.unfiled_examples, *entry.listed("sentences")))]


def beside_sentence(listing: Listing) -> list[Quotation]:
    """For a word of a sentence that is worth studying: another example of the sense that it has there."""
    if not (listing.item and listing.item.queued and listing.options):
        return []
    choice = listing.current.choice
    return [quotation(choice.whole, text) for text in choice.sense.examples if text != choice.sentence][:1]


def has_other_card(listing: Listing) -> bool:
    """Whether the card of a sentence's word teaches anything but the sense that it has there."""
    if not listing.item:
        return False
    entry = listing.item.entry
    return not (listing.options and len(entry.studied) == 1 and is_on_card(entry, listing.current.choice.sense))


def credit_name(credit: str) -> str:
    return _("model-written") if credit == MODEL_WRITTEN else credit


def credits_of(shown: Iterable[Quotation]) -> str:
    """On one line, in the order of the examples. Those of one source share its name and licence."""
    by_source: dict[str, list[str]] = {}
    for credit in dict.fromkeys(each.credit for each in shown if each.credit):
        if parts := _NUMBERED_CREDIT.fullmatch(credit):
            by_source.setdefault(f"{parts['source']} ({parts['licence']})", []).append(parts["authors"])
        else:
            by_source.setdefault(credit_name(credit), [])
    return "; ".join(f"{source} {', '.join(authors)}".strip() for source, authors in by_source.items())


def by_a_model(entry: WordEntry) -> str:
    """What a model had to do with the entry, if anything."""
    if entry.text("model"):
        return _("Written in part by the model {name}.", name=entry.text("model"))
    sources = sources_of(entry)
    if MODEL_WRITTEN in sources or entry.text("literal"):
        return _("Senses: partly model-written")
    return _("Senses: model-labelled") if MODEL_LABELLED in sources else ""


def exams_of(entry: WordEntry) -> list[str]:
    """The examinations that a dictionary names, and the learner's own lists and tags."""
    exams = {name.lower(): _EXAMS.get(name, name.upper()) for name in entry.listed("exams")}
    own = (tag for tag in (*entry.listed("list"), *entry.listed("tags")) if tag.lower() not in exams)
    return [*exams.values(), *dict.fromkeys(f"#{tag}" for tag in own)]


def facts_of(entry: WordEntry) -> Iterator[Fact]:
    if literal := entry.text("literal"):
        yield Fact(_("Literally"), [("", literal)])
    for name, label in (("synonyms", _("Synonyms")), ("antonyms", _("Antonyms")), ("family", _("Family"))):
        if listed := entry.listed(name):
            yield Fact(label, [("", ", ".join(listed))])
    for name, label in (("roots", _("Root")), ("confusables", _("Compare")), ("notes", _("Notes"))):
        if listed := entry.listed(name):
            yield Fact(label, [_headed(line) for line in listed])


def _headed(line: str) -> tuple[str, str]:
    word, colon, rest = line.partition(": ")
    return (word, rest) if colon and len(word) < 30 else ("", line)


def entry_on(card: Card) -> WordEntry | None:
    """The entry whose senses are the card's back, if it is made of senses."""
    if card.kind not in (WORD, PHRASE) or "fields" not in card.details:
        return None
    entry = WordEntry(card.kind, item_key(card.details["name"]), card.details["fields"])
    return entry if entry.has_short_card else None


def card_quotations(entry: WordEntry) -> list[Quotation]:
    return [quotation(entry, text) for text in entry.card_examples]


def is_outdated(entry: WordEntry) -> bool:
    """Whether it is still as the first release wrote it."""
    return not entry.has_senses and is_unedited(entry)


def more_senses(entry: WordEntry) -> int:
    return senses_left_out(entry) if entry.has_senses else 0
