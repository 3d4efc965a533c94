"""What dictionaries hold, and what a look-up gives."""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

# Among a definition's sources, where a model chose its senses or worded one of them.
MODEL_LABELLED, MODEL_WRITTEN = "model-labelled", "model-written"
WORD_LISTS = ("ielts", "toefl", "cet4", "cet6", "gre")

# Called with a translated label and the share of that task which is done. A task ends with 1.0.
ReportProgress = Callable[[str, float], None]
# The same within one task, whose label is already chosen.
Advance = Callable[[float], None]


MOST_SENSES = 6


class Example(NamedTuple):
    """A whole sentence that somebody wrote."""

    text: str
    translation: str = ""
    credit: str = ""


class Usage(NamedTuple):
    """What the table of senses says of how one is used. A sentence is named by its `examples.checksum_of`."""

    # Words that tell this sense from the word's others: "battery" for "charge".
    cues: Sequence[str] = ()
    picked: Sequence[str] = ()
    # Sentences that hold the word, and are no good example of any of its senses.
    refused: Sequence[str] = ()


class Sense(NamedTuple):
    """One thing that a word means. Where no two sources can be paired, it has only a meaning or only an explanation."""

    pos: str  # "n.", "v.", "adj."; empty where no dictionary gives one
    meaning: str  # in the learner's own language, or in English for want of that
    explanation: str = ""  # in the language being learnt
    examples: tuple[Example, ...] = ()
    # A field or register, such as "law", "医" or "offensive".
    label: str = ""
    # Specialist, archaic or seldom met, and so shown only on request.
    rare: bool = False
    # Examples that are less than a sentence, such as "mitigating circumstances".
    collocations: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    language: str = ""  # of the meaning
    # An estimate of how much of the word's use it has, from 0 to 1.
    share: float = 0
    # Stems of the words that tend to stand near it.
    neighbours: frozenset[str] = frozenset()
    usage: Usage = Usage()

    @property
    def text(self) -> str:
        return self.meaning or self.explanation

    @property
    def first_gloss(self) -> str:
        return re.split("[;；，,]", self.meaning)[0].strip()


class Homograph(NamedTuple):
    """Another word that the same letters spell: the tool "saw", beside the past of "see"."""

    headword: str
    pos: str
    meaning: str


class Inflection(NamedTuple):
    # "plural", "past", "past participle", "present participle", "third person", "comparative" or "superlative"
    kind: str
    form: str


class Relative(NamedTuple):
    """A word of the same family: "decision" for "decide"."""

    headword: str
    pos: str


class Root(NamedTuple):
    spelling: str  # "rupt", "ultra-" or "-less"
    meaning: str
    origin: str
    words: tuple[str, ...]  # others that have it


class Confusables(NamedTuple):
    """Words that are easily mixed up, with a note on each."""

    shared: str  # what they all mean, if the notes say
    notes: tuple[tuple[str, str], ...]


class Definition(NamedTuple):
    """A word or phrase, with at least one sense."""

    headword: str
    ipa: str  # between slashes, or empty
    senses: tuple[Sense, ...]  # commonest first, and the rare ones last
    synonyms: tuple[str, ...] = ()
    antonyms: tuple[str, ...] = ()
    other_readings: tuple[Homograph, ...] = ()
    sources: tuple[str, ...] = ()
    rough: bool = False  # the meanings come from reading CC-CEDICT backwards
    inflections: tuple[Inflection, ...] = ()
    exams: tuple[str, ...] = ()  # of `WORD_LISTS`
    family: tuple[Relative, ...] = ()
    roots: tuple[Root, ...] = ()
    confusables: tuple[Confusables, ...] = ()
    # Sentences that hold the word, but cannot be placed under one sense.
    examples: tuple[Example, ...] = ()

    @property
    def main(self) -> tuple[Sense, ...]:
        """The senses that an entry shows unasked. The first is always among them."""
        first, *others = self.senses
        return (first, *(sense for sense in others if not sense.rare))[:MOST_SENSES]


class Candidate(NamedTuple):
    """A way to say a word of the learner's own language."""

    headword: str  # `define` knows it
    sense: Sense  # the one that was asked for
    note: str = ""  # how it differs from the others


class Translation(NamedTuple):
    """A word of the learner's own language."""

    text: str
    candidates: tuple[Candidate, ...]  # best first
    pronunciation: str  # pinyin for Chinese
    meanings: tuple[str, ...]  # the dictionary's own wording
    sources: tuple[str, ...]

    @property
    def headwords(self) -> tuple[str, ...]:
        return tuple(candidate.headword for candidate in self.candidates)


class DictionaryInfo(NamedTuple):
    """What a dictionary is. A language is empty when it is not known."""

    name: str
    title: str
    format: str
    source: str
    target: str

    @property
    def is_companion(self) -> bool:
        """Whether it has no entries of its own, and only adds to those of the others."""
        return self.format in ("tatoeba", "wordnet", "confusables", "roots")


class Clues(NamedTuple):
    """What WordNet knows of a sense besides its wording, by which it is paired with words of another language."""

    synset: str  # as other wordnets name it: "02131777-v"
    number: int  # among the senses of its part of speech, from 1
    uses: int  # in a corpus whose senses people labelled
    synonyms: tuple[str, ...] = ()
    # The words of the broader and the similar senses.
    kin: tuple[str, ...] = ()
    kin_synsets: tuple[str, ...] = ()
    # Each with its synset, and whether just one of the two is a person, as with "teach" and "teacher".
    derived: tuple[tuple[Relative, str, bool], ...] = ()
    topics: tuple[str, ...] = ()
    spelling: str = ""  # the headword's American one
    # Its place among the senses that were chosen for the word, from 1, and their Chinese. Senses that the Chinese does
    # not tell apart share a place, and the first of them has the Chinese.
    rank: int = 0
    chinese: str = ""
    usage: Usage = Usage()
    is_reworded: bool = False  # by a model


class Gloss(NamedTuple):
    """One line of a dictionary's entry, as the dictionary has it."""

    pos: str
    meaning: str
    language: str
    examples: tuple[str, ...] = ()
    # A dictionary that gives a sense in both languages has paired them itself, and is believed.
    explanation: str = ""
    translations: tuple[str, ...] = ()  # of the examples, in their order
    label: str = ""
    rare: bool = False
    clues: Clues | None = None


class DictionaryEntry(NamedTuple):
    headword: str
    ipa: str
    senses: tuple[Gloss, ...]
    synonyms: tuple[str, ...] = ()
    antonyms: tuple[str, ...] = ()
    rough: bool = False  # no longer set, but stored
    # An obscure entry is found when asked for, but never picked out of running text or offered.
    obscure: bool = False


class RawEntry(NamedTuple):
    """An entry that its own kind of store will parse when it is asked for, which keeps a build short."""

    key: str
    obscure: bool
    body: str | bytes


class Wins(IntEnum):
    """When an inflected form stands for its lemma, given that it is also a headword itself."""

    NEVER = 0  # "building"
    IN_TEXT = 1  # "left"
    ALWAYS = 2  # "running"


class Form(NamedTuple):
    form: str
    lemma: str
    wins: Wins = Wins.NEVER


class Reading(NamedTuple):
    """A headword that a form may be."""

    key: str
    spelling: str  # which chooses between capitals
    pos: tuple[str, ...] = ()  # those that the form allows, if it rules any out


class WordFacts(NamedTuple):
    """One written word, inflected or not."""

    word: str
    zipf: float
    level: str = ""
    ipa: str = ""
    function_word: bool = False
    worthwhile: bool = False
    suggestible: bool = True


class Listed(NamedTuple):
    """A word's place in an examination's list."""

    list_name: str
    rank: int
    word: str


class Backlink(NamedTuple):
    """A translation that leads back to its headword. A lower rank is better."""

    term: str
    rank: float
    headword: str


class Note(NamedTuple):
    """Anything else that is filed under a key, as JSON or as a line of its source."""

    kind: str
    key: str
    body: str


class Recording(NamedTuple):
    """A headword, as somebody says it."""

    key: str
    suffix: str  # the kind of sound file, such as ".mp3"
    data: bytes


Row = DictionaryEntry | RawEntry | Form | WordFacts | Listed | Backlink | Note | Example | Recording


def advancing(progress: ReportProgress | None, label: str) -> Advance:
    return (lambda done: progress(label, done)) if progress else (lambda done: None)
