"""Marking a closed exercise against the answers that it lists, and feedback on an open task."""

import re
import unicodedata
from collections import Counter
from difflib import SequenceMatcher
from itertools import islice, product
from typing import NamedTuple

from rapidfuzz import fuzz

from plainlearn.dictionaries.frequency import shares
from plainlearn.dictionaries.spelling import american_spellings
from plainlearn.practice.exercises import Exercise
from plainlearn.practice.pack import GAP, NOTHING, Severity, in_language
from plainlearn.scheduling.memory import Rating
from plainlearn.tutor.comparing import Mark, is_typo
from plainlearn.tutor.offline import OpenQuestion, Tutor
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import Settings

PASS_SCORE = 6
_WORDS_FOR_NOTHING = ("nothing", "none", "ø", "x", "/", "niets", "无")
_IRREGULAR = {
    "won't": ["will not"],
    "can't": ["can not"],
    "cannot": ["can not"],
    "shan't": ["shall not"],
    "let's": ["let us"],
    "m'n": ["mijn"],
    "z'n": ["zijn"],
}
_ENDINGS = {
    "n't": ["not"],
    "'m": ["am"],
    "'re": ["are"],
    "'ve": ["have"],
    "'ll": ["will"],
    "'d": ["would", "had"],
    "'s": ["is", "has", "'s"],
}
_LOST_APOSTROPHE = re.compile(r"(?i)\b((?:do|does|did|is|are|was|were|has|have|had|could|should|would|ca|wo)n)(t)\b")
_MOST_READINGS = 64
_LIKE_IN_USE = 30
# Below this likeness, out of 100, a reader would not know what was meant.
_INTELLIGIBLE = 55


class Verdict(NamedTuple):
    score: int
    # None for an answer with nothing wrong.
    severity: Severity | None
    # What the learner gave, and the acceptable answer that they were aiming at.
    given: str
    expected: str
    # For a wrong answer: whether the part that the exercise tests was right all the same.
    is_off_point: bool = False

    @property
    def is_right(self) -> bool:
        return self.score >= PASS_SCORE


def judge(exercise: Exercise, typed: str) -> Verdict:
    if exercise.choices:
        given = chosen(exercise, typed) or typed
        return (
            Verdict(10, None, given, given)
            if given in exercise.answers
            else Verdict(0, "moderate", given, exercise.answers[0])
        )
    typed = _gap_alone(exercise, typed)
    readings = _readings(typed)
    for answer in exercise.answers:
        if _words(answer) == _words(typed) or (
            ("'" in f"{answer}{typed}".replace("’", "'") or "cannot" in f"{answer}{typed}")
            and readings & _readings(answer)
        ):
            return Verdict(10, None, typed, answer)
    if _is_other_spelling(_words(typed), _words(exercise.answers[0])):
        return Verdict(10, None, typed, exercise.answers[0])
    if _words(typed) in map(_words, exercise.other_forms):
        return Verdict(8, "minor", typed, exercise.answers[0])
    restored = _LOST_APOSTROPHE.sub(r"\1'\2", typed)
    if restored != typed and (verdict := judge(exercise, restored)).is_right:
        return Verdict(8, "minor", typed, verdict.expected)
    closest = _aimed_at(exercise, typed)
    if exercise.type == "cloze_paragraph":
        share = sum(one == other for one, other in zip(_words(typed), _words(closest), strict=False)) / len(
            _words(closest)
        )
        return Verdict(min(round(10 * share), 9), "moderate", typed, closest)
    if _is_only_misspelt(exercise, _words(typed), _words(closest)):
        return Verdict(8, "minor", typed, closest)
    likeness = max(
        fuzz.ratio(" ".join(_words(typed)), " ".join(_words(text))) for text in (closest, exercise.mistake or closest)
    )
    # In a gap, another short word is a fair try however unlike the right one it is.
    is_lost = likeness < _INTELLIGIBLE and not (
        (exercise.pattern and exercise.type == "completion" and 0 < len(typed) <= 3)
        or (exercise.type == "word_form" and typed)
    )
    if not is_lost and _is_off_point(exercise, _words(typed)):
        return Verdict(5, "moderate", typed, closest, is_off_point=True)
    if is_lost or exercise.severity == "critical":
        return Verdict(0 if is_lost else 2, "critical", typed, closest if not is_lost else exercise.answers[0])
    return Verdict(4, exercise.severity, typed, closest)


def _is_other_spelling(typed: tuple[str, ...], answer: tuple[str, ...]) -> bool:
    """British for American, or the other way round. The rules also make non-words, so the spelling must be in use."""
    return len(typed) == len(answer) and all(
        one == other
        or (
            (one in american_spellings(other) or other in american_spellings(one))
            and _LIKE_IN_USE * shares("en").get(one, 0) > shares("en").get(other, 1)
        )
        for one, other in zip(typed, answer, strict=True)
    )


def _aimed_at(exercise: Exercise, typed: str) -> str:
    """The first answer, unless the learner's own words point to another; lying near the mistake is not enough."""
    first, words = exercise.answers[0], _words(typed)
    own = set(words) - {*_words(first), *_words(exercise.mistake)}
    return max(
        exercise.answers,
        key=lambda answer: (len(own.intersection(_words(answer))), -len({*_words(answer)} ^ {*_words(first)})),
    )


def _is_off_point(exercise: Exercise, typed: tuple[str, ...]) -> bool:
    """Whether every word that tells the answer from the typical mistake is as in the answer."""
    answer, mistake, given = (
        Counter(words) for words in (_words(exercise.answers[0]), _words(exercise.mistake), typed)
    )
    point = (answer - mistake) + (mistake - answer)
    return (
        exercise.type in ("correction", "translation")
        and bool(mistake and point)
        and all(given[word] == answer[word] for word in point)
    )


def chosen(exercise: Exercise, typed: str) -> str | None:
    """The choice that was given by its text or its number."""
    numbered = {str(number): choice for number, choice in enumerate(exercise.choices, 1)}
    if exercise.type == "true_false":
        numbered |= dict(zip(("t", "f", "true", "false", "yes", "no"), [*exercise.choices] * 3, strict=True))
    by_text = {" ".join(_words(choice)): choice for choice in exercise.choices}
    key = NOTHING if typed.casefold() in _WORDS_FOR_NOTHING else " ".join(_words(typed))
    key = key if key in by_text else " ".join(_words(typed))
    return numbered.get(key) or (typed if typed in exercise.choices else by_text.get(key))


def difference(verdict: Verdict) -> list[tuple[Mark, str]]:
    """The two answers woven together word by word, or nothing if they share no word."""
    given, expected = verdict.given.split(), verdict.expected.split()
    matcher = SequenceMatcher(
        None, [_words(word) for word in given], [_words(word) for word in expected], autojunk=False
    )
    parts: list[tuple[Mark, str]] = []
    for tag, given_start, given_end, start, end in matcher.get_opcodes():
        if tag != "equal" and given_end > given_start:
            parts.append(("extra", " ".join(given[given_start:given_end])))
        if end > start:
            parts.append(("same" if tag == "equal" else "missing", " ".join(expected[start:end])))
    return parts if any(mark == "same" for mark, _text in parts) else []


def _words(text: str) -> tuple[str, ...]:
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return (
        (NOTHING,)
        if text.strip() == NOTHING
        else tuple(re.findall(r"[\u2e80-\u2fff\u3040-\u9fff]|[^\W_\u2e80-\u9fff]+(?:'[^\W_]+)*", text))
    )


def _readings(text: str) -> set[tuple[str, ...]]:
    """The words with English contractions written out, in each way that they can be."""
    options = []
    for word in _words(text):
        ending = next((ending for ending in _ENDINGS if word.endswith(ending)), None)
        options.append(
            _IRREGULAR.get(word)
            or ([f"{word.removesuffix(ending)} {full}" for full in _ENDINGS[ending]] if ending else [word])
        )
    return {tuple(" ".join(words).split()) for words in islice(product(*options), _MOST_READINGS)}


def _gap_alone(exercise: Exercise, typed: str) -> str:
    """A learner may type the whole sentence where only the gap was asked for."""
    if NOTHING in exercise.answers and typed.strip().casefold() in _WORDS_FOR_NOTHING:
        return NOTHING
    sides = GAP.split(re.sub(r"(?<!\s)\s*\([^()]*\)\s*$", "", exercise.prompt))
    if len(sides) != 2:
        return typed
    words, before, after = _words(typed), _words(sides[0]), _words(sides[1])
    end = len(words) - len(after)
    if (before or after) and len(before) <= end and words[: len(before)] == before and words[end:] == after:
        return " ".join(words[len(before) : end]) or NOTHING
    return typed


def _is_only_misspelt(exercise: Exercise, typed: tuple[str, ...], answer: tuple[str, ...]) -> bool:
    """A slip is forgiven in any word but those that the exercise is about."""
    if len(typed) != len(answer) or exercise.type == "phonetic" or typed == _words(exercise.mistake):
        return False
    mistake = _words(exercise.mistake)
    slips = [(one, other) for one, other in zip(typed, answer, strict=True) if one != other]
    if exercise.pattern and not (exercise.sentence and exercise.type == "reordering"):
        # Without a typical mistake to show where the point lies, it may lie anywhere.
        point = set(answer) ^ set(mistake) if mistake and exercise.type != "completion" else set(answer)
        if any(one in point or other in point or not _is_of_the_fingers(one, other) for one, other in slips):
            return False
    return len(slips) <= 2 and all(_unmarked(one) == _unmarked(other) or is_typo(one, other) for one, other in slips)


def _is_of_the_fingers(typed: str, word: str) -> bool:
    """A lost accent, swapped letters or a dropped consonant. Another vowel or a doubled letter may be grammar."""
    dropped = Counter(word) - Counter(typed)
    is_dropped = len(typed) < len(word) and all(letter not in "aeiou" and letter * 2 not in word for letter in dropped)
    return _unmarked(typed) == _unmarked(word) or sorted(typed) == sorted(word) or is_dropped


def _unmarked(word: str) -> str:
    return re.sub("[\u0300-\u036f']", "", unicodedata.normalize("NFD", word))


_SCORES = {Rating.AGAIN: 3, Rating.HARD: 6, Rating.GOOD: 8, Rating.EASY: 10}


class OpenFeedback(NamedTuple):
    # Each point, and whether its words were found. None: only the learner can tell.
    checklist: list[tuple[str, bool | None]]
    model: str | None = None
    comment: str = ""
    suggested: int | None = None


def review_open(exercise: Exercise, answer: str, tutor: Tutor, settings: Settings) -> OpenFeedback:
    points = [in_language(point.point, settings.own_language) for point in exercise.checklist]
    found = [_holds_any(answer, point.look_for) if point.look_for else None for point in exercise.checklist]
    assessment = tutor.assess(OpenQuestion("write", exercise.prompt, exercise.model, points), answer)
    checklist = list(
        zip(points, [point in assessment.mentioned for point in points] if assessment.model else found, strict=True)
    )
    if exercise.length:
        count = len(re.findall(r"[\u3040-\u9fff]|[^\s\u3040-\u9fff]+", answer))
        checklist.append(
            (_("At least {least} words: you wrote {n}", least=exercise.length, n=count), count >= exercise.length)
        )
    suggested = _SCORES[assessment.suggested] if assessment.suggested else None
    return OpenFeedback(checklist, assessment.model, assessment.comment, suggested)


def _holds_any(answer: str, phrases: list[str]) -> bool:
    text = " ".join(answer.replace("’", "'").split())
    edges = ((r"(?<!\w)" * p[0].isalnum(), re.escape(p), r"(?!\w)" * p[-1].isalnum()) for p in phrases if p)
    return any(re.search("".join(parts), text, re.IGNORECASE) for parts in edges)
