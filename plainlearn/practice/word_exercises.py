"""Exercises made from the learner's own words and saved sentences, and from a pack's words."""

import random
import re
from collections.abc import Sequence
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.vocabulary import Item
from plainlearn.practice.exercise import Exercise
from plainlearn.practice.pack_format import PackWord, alternatives, in_language
from plainlearn.vocab.entry import texts
from plainlearn.vocab.sentences import words_in
from plainlearn.workspace.messages import _

VOCABULARY_TYPES = ("recognition", "production", "cloze", "association", "synonym")
_OTHER_CHOICES = 3
_LONGEST_MEANING = 80


class Word(NamedTuple):
    text: str
    meaning: str
    phonetic: str
    # Each sentence, with its translation if there is one.
    examples: dict[str, str]
    synonyms: Sequence[str]
    associations: Sequence[str]
    card: Card | None = None
    origin: str = ""


def own_word(item: Item) -> Word:
    entry = item.entry
    examples = {text: entry.translations.get(text, "") for text in entry.examples}
    meaning = entry.meanings[0].text[:_LONGEST_MEANING]
    return Word(
        entry.headword, meaning, entry.text("phonetic"), examples, texts(entry.fields.get("synonyms")), (), item.card
    )


def pack_word(word: PackWord, language: str) -> Word:
    examples = {word.example: ""} if word.example else {}
    meaning = in_language(word.meaning, language)
    return Word(word.word, meaning, word.phonetic, examples, word.synonyms, word.associations, None, word.origin)


class WordExercises:
    def __init__(self, pool: Sequence[Word], chance: random.Random) -> None:
        """Wrong choices are drawn from `pool`."""
        self._pool, self._chance = pool, chance

    def make(self, type_: str, word: Word) -> Exercise | None:
        """None if the word lacks what this type needs."""
        shape = _("{start}… ({n} letters)", start=word.text[0], n=len(word.text.split(" / ")[0].replace(" ", "")))
        base = Exercise(
            f"word/{word.text}/{type_}", type_, word.text, alternatives(word.text),
            why=f"{word.text} {word.phonetic}".strip() + f": {word.meaning}", card=word.card, origin=word.origin,
            word=None if word.card else (word.text, word.meaning),
        )  # fmt: skip
        sentence, found = self._occurrence(word)
        match type_:
            case "recognition":
                return self._choice(base._replace(hint=sentence), word, word.meaning, "meaning")
            case "production" if word.text.casefold() not in word.meaning.casefold():
                hint = f"{word.text[: (len(word.text) + 1) // 2]}…"
                return base._replace(prompt=f"{word.meaning}\n{shape}", hint=hint)
            case "phonetic" if word.phonetic:
                return base._replace(prompt=f"{word.phonetic}  ({word.meaning})", hint=shape, card=None)
            case "cloze" | "completion" if found:
                prompt = f"{sentence[: found.start()]}___{sentence[found.end() :]}  ({word.meaning}; {word.text[0]}…)"
                return base._replace(prompt=prompt, answers=[found[0]], hint=shape)
            case "synonym" if word.synonyms:
                return self._choice(base._replace(hint=word.meaning, card=None), word, word.synonyms[0], "text")
            case "association" if word.associations:
                asked = base._replace(prompt=", ".join(word.associations), hint=word.meaning)
                return self._choice(asked, word, word.text, "text")
            case "association" if found and not any(other.associations for other in self._pool):
                # Words from one sentence do not single out the answer, so the meaning helps and no card is rated.
                asked = base._replace(prompt=f"{', '.join(_cues(sentence, found[0]))}  ({word.meaning})", card=None)
                return self._choice(asked, word, word.text, "text")
            case "reordering" if found and 4 <= len(parts := sentence.rstrip(".!?").split()) <= 9:
                pieces = sorted(parts[1:], key=lambda _part: self._chance.random())
                pieces = pieces[::-1] if pieces == parts[1:] else pieces
                return base._replace(prompt=f"{parts[0]} … " + " / ".join(pieces), answers=[sentence], card=None)
            case "translation" if found and word.examples[sentence]:
                return base._replace(prompt=f"{word.examples[sentence]}  ({word.text})", answers=[sentence], card=None)
        return None

    def _occurrence(self, word: Word) -> tuple[str, re.Match[str] | None]:
        """A sentence with the word, or a regular form of it, exactly once."""
        form = re.compile(rf"(?i)(?<![^\W\u2e80-\u9fff]){re.escape(word.text)}(?:e?s|e?d|ing)?(?![^\W\u2e80-\u9fff])")
        usable = [text for text in word.examples if len(form.findall(text)) == 1 and len(text) > len(word.text) + 4]
        return (usable[0], form.search(usable[0])) if usable else ("", None)

    def _choice(self, exercise: Exercise, word: Word, right: str, field: str) -> Exercise | None:
        unlike = (other for other in self._pool if not _are_alike(word, other))
        others = sorted({getattr(other, field) for other in unlike} - {right})
        if len(others) < 2:
            return None
        choices = [right, *self._chance.sample(others, min(_OTHER_CHOICES, len(others)))]
        return exercise._replace(answers=[right], choices=self._chance.sample(choices, len(choices)))


def _are_alike(one: Word, other: Word) -> bool:
    """So that no wrong choice is in fact right."""
    glosses = [set(map(str.strip, re.split("[;；,，]", word.meaning))) for word in (one, other)]
    return bool(glosses[0] & glosses[1] or {one.text, *one.synonyms} & {other.text, *other.synonyms})


def _cues(sentence: str, word: str) -> list[str]:
    """For a saved word: the two longest words that the learner met it with."""
    others = sorted(
        {other for other in words_in(sentence) if len(other) > 3 and other not in word}, key=lambda w: (-len(w), w)
    )
    return others[:2]
