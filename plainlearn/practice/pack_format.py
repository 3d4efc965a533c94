"""What an exercise pack holds. docs/packs.md describes it."""

import re
from itertools import islice, product
from typing import Annotated, Literal

from msgspec import Meta, Struct

# One text, or one for each of the learner's languages.
Words = str | dict[str, str]
Id = Annotated[str, Meta(pattern=r"^[a-z0-9_-]{1,80}$")]
Filled = Annotated[str, Meta(min_length=1)]
Level = Literal["A1", "A2", "B1", "B2", "C1", "C2"]
Difficulty = Literal["easy", "medium", "hard"]
Severity = Literal["critical", "moderate", "minor"]

# The answer for a gap in which nothing belongs.
NOTHING = "-"
GAP = re.compile(r"_{3,}")
_CHOICE = re.compile(r"\(([^()|]*(?:\|[^()|]*)+)\)")
_MOST_SPELLINGS = 5000


def in_language(words: Words, language: str) -> str:
    if isinstance(words, str):
        return words
    return words.get(language) or words.get("en") or next(iter(words.values()), "")


def spelt_out(answer: str) -> list[str]:
    """Every answer that one with `(a|b)` in it stands for."""
    options = [part.split("|") if index % 2 else [part] for index, part in enumerate(_CHOICE.split(answer))]
    texts = (" ".join("".join(parts).split()) for parts in islice(product(*options), _MOST_SPELLINGS))
    return [re.sub(r" (?=[,.?!])", "", text) for text in texts]


def alternatives(answer: str) -> list[str]:
    """An answer such as "jiǔ / 九" or "shí (2nd tone)", and each thing in it that is an answer too."""
    parts = [re.sub(r"(?<!\s)\s*\([^()]*\)", "", part).strip() for part in answer.split(" / ")]
    return list(dict.fromkeys(filter(None, [answer, *parts])))


def _letters(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.casefold())


class _Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Drill(_Part, frozen=True):
    type: Literal["completion", "correction", "translation", "reordering"]
    prompt: Words
    answers: Annotated[list[Filled], Meta(min_length=1)]
    difficulty: Difficulty = "medium"
    mistake: str = ""
    hint: Words = ""

    def __post_init__(self) -> None:
        if self.type == "completion" and len(GAP.findall(in_language(self.prompt, "en"))) != 1:
            raise ValueError("a completion needs exactly one ___")
        if self.type == "reordering" and " / " not in in_language(self.prompt, "en"):
            raise ValueError("a reordering needs ' / ' between its pieces")
        answers = [text for answer in self.answers for text in spelt_out(answer)]
        if any("|" in answer for answer in answers):
            raise ValueError("alternatives are written (a|b), and do not nest")
        mistake = self.mistake or (in_language(self.prompt, "en") if self.type == "correction" else "")
        if mistake and _letters(mistake) in map(_letters, answers):
            raise ValueError("the mistake is one of the answers, but for case and punctuation")


class Application(_Part, frozen=True):
    prompt: Words
    model: str = ""


class Pattern(_Part, frozen=True):
    id: Id
    name: Words = ""
    level: Level = "A1"
    severity: Severity = "moderate"
    why: Words = ""
    use: Words = ""
    application: Application | None = None
    exercises: list[Drill] = []
    origin: str = ""


class Point(_Part, frozen=True):
    point: Words
    look_for: list[str] = []


class Task(_Part, frozen=True):
    id: Id
    type: Literal["email", "essay", "chart", "personal", "picture", "roleplay"]
    prompt: Words
    level: Level = "A1"
    scene: str = ""
    length: Annotated[int, Meta(ge=0)] = 0
    patterns: list[str] = []
    checklist: list[Point] = []
    model: str = ""
    origin: str = ""


class Question(_Part, frozen=True):
    prompt: Filled
    choices: Annotated[list[Filled], Meta(min_length=2, max_length=9)]
    answer: Filled
    why: Words = ""

    def __post_init__(self) -> None:
        if self.answer not in self.choices:
            raise ValueError("the answer must be one of the choices")


class Statement(_Part, frozen=True):
    statement: Filled
    answer: bool
    why: Words = ""


class Gist(_Part, frozen=True):
    checklist: list[Point] = []
    model: str = ""


class ReadingText(_Part, frozen=True):
    id: Id
    text: Filled
    level: Level = "A1"
    title: str = ""
    questions: list[Question] = []
    statements: list[Statement] = []
    cloze: str = ""
    summary: Gist | None = None
    origin: str = ""


class PackWord(_Part, frozen=True):
    word: Filled
    meaning: Words
    level: Level = "A1"
    phonetic: str = ""
    example: str = ""
    synonyms: list[str] = []
    associations: list[str] = []
    origin: str = ""


class Pack(Struct):
    """All that there is for one language."""

    patterns: list[Pattern] = []
    tasks: list[Task] = []
    texts: list[ReadingText] = []
    words: list[PackWord] = []
    greetings: dict[str, str] = {}
