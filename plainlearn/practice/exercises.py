"""The kinds of exercise, and how each is made: from a pack's patterns, tasks and texts, or from a word.

A new kind gets its row in `TYPES` and its maker here, and its place in one of the `routes`.
"""

import random
import re
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.vocabulary import Item
from plainlearn.dictionaries.records import Example
from plainlearn.documents.tokens import words_in
from plainlearn.practice.pack import (
    NOTHING,
    Difficulty,
    Drill,
    PackWord,
    Pattern,
    Point,
    ReadingText,
    Severity,
    Task,
    alternatives,
    in_language,
    spelt_out,
)
from plainlearn.workspace.messages import _, deferred

# By type: its skill, and what the learner is told to do.
TYPES = {
    "completion": ("writing", deferred("Fill the gap.")),
    "translation": ("writing", deferred("Translate.")),
    "correction": ("writing", deferred("Rewrite this correctly.")),
    "reordering": ("writing", deferred("Put these in order, and type the sentence.")),
    "word_form": ("writing", deferred("Type one word: the right form of the one in brackets.")),
    "article": ("writing", deferred("Choose the article.")),
    "preposition": ("writing", deferred("Choose the preposition.")),
    "particle": ("writing", deferred("Choose the particle.")),
    "grammar": ("writing", deferred("Choose what fits.")),
    "collocation": ("vocabulary", deferred("Choose the word that is usual here.")),
    "dictation": ("listening", deferred("Listen, and type the sentence.")),
    "email": ("writing", deferred("Write the whole message.")),
    "essay": ("writing", deferred("Write an essay.")),
    "chart": ("writing", deferred("Describe the figures.")),
    "application": ("writing", deferred("Now use it yourself.")),
    "personal": ("speaking", deferred("Answer as you would aloud.")),
    "picture": ("speaking", deferred("Describe the picture.")),
    "roleplay": ("speaking", deferred("Play your part.")),
    "phonetic": ("speaking", deferred("Say this aloud, and type the word.")),
    "recognition": ("vocabulary", deferred("What does this mean?")),
    "meaning": ("vocabulary", deferred("What does the marked word mean here?")),
    "gap": ("vocabulary", deferred("Choose the missing word.")),
    "production": ("vocabulary", deferred("Type the word that means this.")),
    "cloze": ("vocabulary", deferred("Type the missing word.")),
    "association": ("vocabulary", deferred("Which word goes with these?")),
    "synonym": ("vocabulary", deferred("Which is closest in meaning?")),
    "recall": ("vocabulary", deferred("Recall the answer.")),
    "comprehension": ("reading", deferred("Answer from the text.")),
    "true_false": ("reading", deferred("True or false?")),
    "cloze_paragraph": ("reading", deferred("Type the missing words in order.")),
    "summary": ("reading", deferred("Sum up the text in your own words.")),
}
SKILLS = ("writing", "speaking", "vocabulary", "reading")
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")


class Exercise(NamedTuple):
    """It is closed if it has `answers`, and otherwise open: nothing offline can mark it."""

    id: str
    type: str
    prompt: str
    answers: Sequence[str] = ()
    choices: Sequence[str] = ()
    mistake: str = ""
    hint: str = ""
    why: str = ""
    difficulty: Difficulty = "medium"
    severity: Severity = "moderate"
    pattern: str | None = None
    # The card that it rates.
    card: Card | None = None
    # For an open one.
    checklist: Sequence[Point] = ()
    model: str = ""
    length: int = 0
    # Who wrote it, if a model did.
    origin: str = ""
    # Whether its pattern has gaps in which nothing belongs.
    may_be_empty: bool = False
    # For a word that is not saved: it and its meaning, which become a card if it is missed.
    word: tuple[str, str] | None = None
    # The real sentence that it is made from, which is shown whole after the answer.
    sentence: Example | None = None
    # The other words whose meanings are among its `helps`.
    explained: Sequence[str] = ()
    # What stands under the prompt: a translation, a meaning, or the meanings of other words.
    helps: Sequence[str] = ()
    # Forms of the right word that the sentence does not have. They pass, where the word is the point.
    other_forms: Sequence[str] = ()
    # Whether right answers are too many to list. The learner then judges one that is not listed.
    is_one_of_many: bool = False

    @property
    def skill(self) -> str:
        return TYPES[self.type][0]

    @property
    def instruction(self) -> str:
        if self.may_be_empty and self.type == "completion":
            return _("Fill the gap. Type - if nothing belongs there.")
        if NOTHING in self.choices:
            return f"{_(TYPES[self.type][1])} {_('- stands for nothing.')}"
        return _(TYPES[self.type][1])


class Notice(NamedTuple):
    text: str
    is_heading: bool = False
    # For a reading text: its id, so that showing it is remembered.
    reading: str | None = None
    # Whether it is said once, and does not stay in view above the exercises.
    is_passing: bool = False


Part = Exercise | Notice


def drills_of(pattern: Pattern, language: str) -> list[Exercise]:
    """A translation from another language than the learner's is left out."""
    usable = (
        d for d in pattern.exercises if d.type != "translation" or isinstance(d.prompt, str) or language in d.prompt
    )
    return [_from_drill(pattern, drill, language) for drill in usable]


def _from_drill(pattern: Pattern, drill: Drill, language: str) -> Exercise:
    prompt = in_language(drill.prompt, language)
    return Exercise(
        id=f"{pattern.id}/{zlib.crc32(prompt.encode()):08x}",
        type=drill.type,
        prompt=prompt,
        answers=[text for answer in drill.answers for text in spelt_out(answer)],
        mistake=drill.mistake or (prompt if drill.type == "correction" else ""),
        hint=in_language(drill.hint, language),
        why=in_language(pattern.why, language),
        difficulty=drill.difficulty,
        severity=pattern.severity,
        pattern=pattern.id,
        origin=pattern.origin,
        may_be_empty=any(NOTHING in (*other.answers, other.mistake) for other in pattern.exercises),
    )


def application_of(pattern: Pattern, language: str) -> Exercise | None:
    if not pattern.application:
        return None
    prompt, points = in_language(pattern.application.prompt, language), [Point(pattern.why)] if pattern.why else []
    return Exercise(
        f"{pattern.id}/application", "application", prompt, checklist=points, model=pattern.application.model,
        pattern=pattern.id, origin=pattern.origin,
    )  # fmt: skip


def from_task(task: Task, language: str, needs: Sequence[Pattern] = ()) -> Exercise:
    """With `needs`, the task also asks for each of those patterns."""
    wishes = [in_language(pattern.use or pattern.name or pattern.id, language) for pattern in needs]
    parts = [in_language(task.prompt, language), task.scene.rstrip(), "\n".join(f"+ {wish}" for wish in wishes)]
    return Exercise(
        task.id, task.type, "\n\n".join(filter(None, parts)), checklist=[*task.checklist, *map(Point, wishes)],
        model=task.model.strip(), length=task.length, origin=task.origin,
    )  # fmt: skip


def from_text(text: ReadingText, language: str, chance: random.Random) -> Iterator[Exercise]:
    def part(name: str, type_: str, prompt: str) -> Exercise:
        return Exercise(f"{text.id}/{name}", type_, prompt, origin=text.origin)

    for number, question in enumerate(text.questions):
        asked = part(f"q{number}", "comprehension", question.prompt)
        yield asked._replace(
            answers=[question.answer], choices=question.choices, why=in_language(question.why, language)
        )
    for number, claim in enumerate(text.statements):
        choices = [_("true"), _("false")]
        asked = part(f"s{number}", "true_false", claim.statement)
        yield asked._replace(answers=[choices[not claim.answer]], choices=choices, why=in_language(claim.why, language))
    if gaps := re.findall(r"\[([^\[\]]+)\]", text.cloze):
        bank = " · ".join(chance.sample(gaps, len(gaps)))
        prompt = re.sub(r"\[[^\[\]]+\]", "___", " ".join(text.cloze.split()))
        yield part("cloze", "cloze_paragraph", f"{prompt}\n\n{bank}")._replace(
            answers=[", ".join(gaps), re.sub(r"[\[\]]", "", text.cloze)]
        )
    if text.summary:
        yield part("summary", "summary", text.title)._replace(
            checklist=text.summary.checklist, model=text.summary.model.strip()
        )


def scaffolded(exercise: Exercise, difficulty: Difficulty) -> Exercise:
    """Easy means a hint, the start of a sentence, and a shorter task. Otherwise the hint waits until asked for."""
    if difficulty != "easy":
        return exercise
    hint = exercise.hint
    is_sentence = exercise.type == "reordering" and "start with" not in exercise.prompt
    if is_sentence and hint and len(words := exercise.answers[0].split()) > 3:
        hint = f"{hint} {_('It starts: {words} …', words=' '.join(words[: max(len(words) // 3, 2)]))}".strip()
    return exercise._replace(hint=hint, length=exercise.length // 2)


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
    # The sentences on its card, and the others that it was saved with.
    met_in: Sequence[str] = ()


def own_word(item: Item) -> Word:
    entry = item.entry
    examples = {text: entry.translations.get(text, "") for text in entry.examples}
    meaning, synonyms = entry.studied[0].text[:_LONGEST_MEANING], entry.listed("synonyms")
    met_in = [*entry.card_examples, *entry.own_examples]
    return Word(entry.headword, meaning, entry.text("phonetic"), examples, synonyms, (), item.card, met_in=met_in)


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
