"""Which files of a workspace hold words and phrases, and the cards that they give.

Every command finds the shards and few read one, so their reader is imported only then.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from plainlearn.vocab.entry import FOLDERS, PHRASE, SPELLING, WORD, Meaning, WordEntry, glosses_in, item_key, texts
from plainlearn.workspace import limits
from plainlearn.workspace.content import CHOSEN, IN_BULK, ON_REQUEST, Content, Deck, Reading, Source
from plainlearn.workspace.copies import start_of, without_copies
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Found, Workspace
from plainlearn.workspace.settings import Settings
from plainlearn.workspace.text import escape_markdown

DECK = Deck("vocabulary", "vocabulary", "vocabulary")
_MOST_GLOSSES, _MOST_SENSES = 5, 2


class _Read(WordEntry):
    """An entry that is never changed, and whose meanings are asked for again and again."""

    @cached_property
    def meanings(self) -> list[Meaning]:
        return super().meanings


def _read_cards(file: str, data: bytes, settings: Settings) -> Reading:
    from plainlearn.vocab.shards import read_shard

    kind = WORD if file.startswith(FOLDERS[WORD]) else PHRASE
    reading = Reading([], [])
    for name, value, line, size, _start in read_shard(data, file):
        key = item_key(name)
        if not key or not isinstance(value, dict | str):
            message = _('this entry is skipped; write it as "word": {"definition": "…"}')
            reading.problems.append(Problem(file, line, "error", message))
        elif size > limits.CARD_BYTES:
            message = _("this is larger than {size} KB; shorten it", size=limits.CARD_BYTES // 1000)
            reading.problems.append(Problem(file, line, "error", message))
        else:
            entry = _Read(kind, key, value if isinstance(value, dict) else {"definition": value})
            reading.cards.extend(_cards(entry, name, line, settings))
            reading.problems.extend(Problem(file, line, "warning", text) for text in _complaints(entry, file))
    return reading


def _complaints(entry: WordEntry, file: str) -> Iterator[str]:
    from plainlearn.vocab.shards import is_at_home, shard_of

    if not is_at_home(entry.kind, entry.key, file):
        yield _("'{word}' belongs in {file}; move it there", word=entry.key, file=shard_of(entry.kind, entry.key))
    if not entry.meanings:
        yield _("'{word}' has no meaning, so it is not studied; look it up, or write one", word=entry.key)
    for name in ("mastery", "lookup_count"):
        if entry.text(name) and not entry.number(name) and entry.text(name) not in ("0", "0.0"):
            yield _("'{key}' is ignored; it must be {expected}", key=name, expected=_("a whole number"))


def _cards(entry: WordEntry, name: str, line: int, settings: Settings) -> Iterator[Content]:
    meanings = entry.meanings
    cue: dict[str, str] = {}
    if entry.has_short_card:
        shown, answers = entry.studied, _answers(meanings)
        example = [_quoted(entry, text) for text in entry.card_examples]
        cue = _cue(entry, shown)
    else:
        glosses = [meaning for meaning in meanings if meaning.language != settings.target_language]
        senses = [meaning for meaning in meanings if meaning.language == settings.target_language]
        shown = [*glosses[:_MOST_GLOSSES], *senses[:_MOST_SENSES]]
        example, answers = [f"*{_plain(text)}*" for text in entry.examples[:1]], _answers(shown)
    word = escape_markdown(f"{entry.headword} {entry.text('phonetic')}".strip())
    explained = "\n".join(map(_line, shown)).removeprefix("- " * (len(shown) == 1))
    spelt = settings.spelling_cards and bool(meanings)
    unqueued = entry.fields.get("queued") is False or not meanings
    card = Content(
        kind=entry.kind,
        front=word,
        back="\n\n".join([explained, *example, *map(escape_markdown, texts(entry.fields.get("notes")))]),
        line=line,
        deck=DECK,
        tags=tuple(
            dict.fromkeys(" ".join(tag.split()) for name in ("list", "tags") for tag in texts(entry.fields.get(name)))
        ),
        note=f"{entry.kind} {entry.key}" if spelt else None,
        key=entry.key,
        rank=entry.text("created_at"),
        details={"name": name, "fields": entry.fields, "speak": entry.headword, "answers": answers, **cue},
        priority=ON_REQUEST if unqueued else IN_BULK if entry.text("list") else CHOSEN,
    )
    yield card
    if spelt:
        yield card._replace(
            kind=SPELLING,
            front=re.sub(rf"(?i)(?<![a-z]){re.escape(entry.key)}[a-z]{{0,4}}(?![a-z])", "…", explained),
            back="\n\n".join([word, *example]),
            key=f"{entry.kind} {entry.key}",
            details={"speak": entry.headword, "answers": [entry.headword], "exact": True},
        )


def _cue(entry: WordEntry, studied: list[Meaning]) -> dict[str, str]:
    """The bare word calls up its commonest sense, so a card for another has the sentence on its front."""
    if not any(meaning.learning for meaning in studied):
        return {}
    from plainlearn.vocab.origin import is_commonest

    others = [meaning for meaning in studied if meaning.language and not is_commonest(entry, meaning)]
    sentence = next(filter(None, map(entry.example_of, others)), "")
    return {"context": " ".join(sentence.split())} if sentence else {}


def _plain(text: str) -> str:
    return escape_markdown(" ".join(text.split()))


def _line(meaning: Meaning) -> str:
    return "- " + _plain(f"{meaning.pos} {meaning.text}" + (meaning.explained and f" — {meaning.explained}"))


def _quoted(entry: WordEntry, example: str) -> str:
    """A credit is cut down to where the sentence can be found. The entry has all of it."""
    credit = entry.credits.get(example, "")
    credit = found[0] if (found := re.search(r"\S+ #\d+", credit)) else credit
    below = _plain(f"{entry.translations.get(example, '')} {f'({credit})' if credit else ''}")
    return f"*{_plain(example)}*  \n{below}".rstrip()


def _answers(meanings: list[Meaning]) -> list[str]:
    """Any one of a word's glosses is a right guess, whichever sense the card shows."""
    answers: list[str] = []
    for meaning in meanings:
        parts = map(str.strip, re.split("[;；，、,]", meaning.text))
        answers += (meaning.text, *parts, *glosses_in(meaning.text), meaning.explanation)
    return list(dict.fromkeys(filter(None, answers)))


def _find(workspace: Workspace, _settings: Settings, problems: list[Problem]) -> Iterator[Found]:
    for folder in FOLDERS.values():
        yield from without_copies(workspace, workspace.walk(folder, (".json",), problems), problems, is_shard_copy)


def is_shard_copy(workspace: Workspace, copy: str, original: str, hint: str) -> bool:
    """No shard's name has a space or a capital. `well-known.json` may be a phrase's, or a copy of `well.json`."""
    if not re.fullmatch(r"-[^A-Z ]+", hint):
        return True
    first_word = re.escape(original.rpartition("/")[2].removesuffix(".json").encode())
    return (
        re.match(rb'\s*\{\s*"%s(?!%s)' % (first_word, re.escape(hint.encode())), start_of(workspace, copy)) is not None
    )


VOCABULARY = Source(
    "vocabulary", _find, _read_cards, lambda settings: [settings.spelling_cards, settings.target_language]
)
