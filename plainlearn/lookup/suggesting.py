"""Finding words worth learning: at a level, or on an examination's list."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from plainlearn.activity.base import Activity, Context, Step
from plainlearn.activity.blocks import Block, Text, Title
from plainlearn.activity.prompts import Action, Choose, End, Heading, Option
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.dictionaries.library import Library
from plainlearn.lookup.entries import add_entries, entry_from
from plainlearn.lookup.units import Analyser
from plainlearn.vocab.entry import WordEntry, item_key
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, deferred
from plainlearn.workspace.settings import LEVELS
from plainlearn.workspace.text import one_line

USUAL_COUNT = 10
_ALL, _MORE = Action("all", deferred("add them all"), "a"), Action("more", deferred("More words"), "m")


def suggest_at(vocabulary: Vocabulary, library: Library, level: str, count: int = USUAL_COUNT) -> list[WordEntry]:
    """The commonest words of a level that are not saved, going on to the next level when one runs out."""
    words = (word for each in LEVELS[LEVELS.index(level) :] for word in library.each_word_at(each))
    return _unsaved(vocabulary, library, words, level, count)


def suggest_from(
    vocabulary: Vocabulary, library: Library, name: str, level: str | None, count: int = USUAL_COUNT
) -> list[WordEntry]:
    """The commonest words of an examination's list that are neither saved nor below the learner's level."""
    analyser = Analyser(library, level)
    words = (
        word for word in library.word_list(name) if not analyser.is_easy(word) and not library.is_function_word(word)
    )
    return _unsaved(vocabulary, library, words, name, count)


class Suggestions(Activity):
    """A round of words at a time, of which the learner ticks those to learn."""

    kept = ("_offered", "_passed", "_added")

    def __init__(self, context: Context, library: Library, name: str | None, level: str | None) -> None:
        super().__init__(context)
        self._vocabulary, self._library, self._name = Vocabulary(self.collection), library, name
        self._level = level or self.collection.settings.level
        if not (self._level or name):
            raise LearnError(_("your level is not known; choose one, or find it with the placement test"))
        self._passed: list[str] = []
        self._added: list[str] = []
        self._offered = self._found()

    def result(self) -> dict[str, Any]:
        return {"added": self._added}

    def _found(self) -> list[WordEntry]:
        count = USUAL_COUNT + len(self._passed)
        if self._name:
            entries = suggest_from(self._vocabulary, self._library, self._name, self._level, count)
        else:
            entries = suggest_at(self._vocabulary, self._library, str(self._level), count)
        return [entry for entry in entries if entry.key not in self._passed][:USUAL_COUNT]

    def _next(self) -> Step | None:
        if not self._offered:
            return None
        prompt = Choose(
            heading=Heading(_("Suggested words"), (self._name or self._level or "").upper()),
            question=_("Which of these do you want to learn?"),
            options=[Option(entry.key, entry.headword, one_line(entry.definition, 120)) for entry in self._offered],
            several=True,
        )
        return Step(prompt, lambda answer: self._add(answer.picked), {_ALL: self._add_all})

    def _add_all(self) -> None:
        self._add([entry.key for entry in self._offered])

    def _add(self, keys: Sequence[str]) -> None:
        add_entries(self._vocabulary, [(entry, None) for entry in self._offered if entry.key in keys])
        self._added += dict.fromkeys(keys)
        self._passed += [entry.key for entry in self._offered if entry.key not in keys]
        self._offered = []

    def _offer_more(self) -> None:
        self._offered = self._found()
        if not self._offered:
            self._tell(Text(_("There are no more words to suggest.")))

    def _ending(self) -> Step:
        if self.is_idle:
            return Step(End(body=[Title(_("There are no more words to suggest."))], is_idle=True))
        body: list[Block] = [Title(_("Added: {n}", n=len(self._added)))]
        body += [Text(_("Saved: {words}", words=", ".join(self._added)))] if self._added else []
        return Step(End(heading=Heading(), body=body), actions={_MORE: self._offer_more})


def _unsaved(vocabulary: Vocabulary, library: Library, words: Iterable[str], label: str, count: int) -> list[WordEntry]:
    saved = vocabulary.keys()
    definitions = (library.define(word, as_written=True) for word in words if item_key(word) not in saved)
    entries = {entry.key: entry for entry in map(entry_from, islice(filter(None, definitions), count))}
    return [entry.changed(list=label) for key, entry in entries.items() if key not in saved]
