"""One thing to ask, wherever it came from."""

import random
import re
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.practice.pack_format import (
    NOTHING,
    Difficulty,
    Drill,
    Pattern,
    Point,
    ReadingText,
    Severity,
    Task,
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
    "email": ("writing", deferred("Write the whole message.")),
    "essay": ("writing", deferred("Write an essay.")),
    "chart": ("writing", deferred("Describe the figures.")),
    "application": ("writing", deferred("Now use it yourself.")),
    "personal": ("speaking", deferred("Answer as you would aloud.")),
    "picture": ("speaking", deferred("Describe the picture.")),
    "roleplay": ("speaking", deferred("Play your part.")),
    "phonetic": ("speaking", deferred("Say this aloud, and type the word.")),
    "recognition": ("vocabulary", deferred("What does this mean?")),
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
    # For a pack's word: it and its meaning, which become a card if it is missed.
    word: tuple[str, str] | None = None

    @property
    def skill(self) -> str:
        return TYPES[self.type][0]

    @property
    def instruction(self) -> str:
        if self.may_be_empty and self.type == "completion":
            return _("Fill the gap. Type - if nothing belongs there.")
        return _(TYPES[self.type][1])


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
