"""A saved word or phrase. People edit these by hand, so any field may be missing or of another type."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import takewhile
from typing import Any, NamedTuple

WORD, PHRASE, SPELLING = "word", "phrase", "spelling"
FOLDERS = {WORD: "words", PHRASE: "phrases"}

# How many senses a card teaches at most, and how many an entry shows.
MOST_STUDIED, MOST_SHOWN = 3, 6

_APOSTROPHES = str.maketrans("’‘ʼ", "'''")
_SAME_POS = {"vt": "v", "vi": "v", "verb": "v", "a": "adj", "adjective": "adj", "ad": "adv", "noun": "n"}


def item_key(text: str) -> str:
    """What a word or phrase is saved under. Card ids come from it, so this rule is fixed."""
    return " ".join(unicodedata.normalize("NFC", text.lower()).translate(_APOSTROPHES).split())


def texts(value: object) -> list[str]:
    """A list of texts, from a list or a single text. An example given with its translation keeps both."""
    if not value and value != 0:
        return []
    items = value if isinstance(value, list) else [value]
    joined = (" — ".join(map(str, item.values())) if isinstance(item, dict) else item for item in items)
    return [text for item in joined if item is not None and (text := str(item).strip())]


def _text(value: object) -> str:
    return "" if value is None else value.strip() if isinstance(value, str) else "; ".join(texts(value))


def glosses_in(text: str) -> list[str]:
    """The words of a meaning such as "减轻，缓和", each without its bracketed remarks."""
    bare = re.sub(r"[(（\[<][^()（）\[\]<>]*[)）\]>]", "", text)
    return [gloss for part in re.split("[;；，、,]", bare) if (gloss := part.strip())]


def _word_classes(pos: str) -> set[str]:
    """A list's "vt. & vi." is a dictionary's "v."."""
    return {_SAME_POS.get(name, name) for name in re.findall(r"\w+", pos.lower())}


class Meaning(NamedTuple):
    """One item of `definitions`."""

    pos: str
    # In the learner's language, where the dictionary has that.
    text: str
    examples: list[str]
    # Of the text. It is known only for what came from a dictionary.
    language: str = ""
    # The same sense in the language being learnt.
    explanation: str = ""
    # Such as "medicine" or "archaic".
    label: str = ""
    # Whether it was chosen for the card.
    learning: bool = False
    # Examples that are less than a sentence.
    collocations: tuple[str, ...] = ()

    @property
    def explained(self) -> str:
        """The explanation, where that says more than the text."""
        return "" if self.explanation == self.text else self.explanation

    @property
    def gloss(self) -> str:
        """Its first word or words."""
        return next(iter(glosses_in(self.text)), self.text)

    def may_share_pos(self, other: "Meaning") -> bool:
        mine, theirs = _word_classes(self.pos), _word_classes(other.pos)
        return not (mine and theirs and mine.isdisjoint(theirs))

    def is_same(self, other: "Meaning") -> bool:
        """Whether the two are one sense, though two dictionaries may have worded it."""
        if not self.may_share_pos(other):
            return False
        if self.explanation and other.explanation:
            return self.explanation == other.explanation
        return self.text == other.text or not set(glosses_in(self.text)).isdisjoint(glosses_in(other.text))

    def as_item(self) -> dict[str, Any]:
        rest = {name: value for name, value in zip(self._fields[3:], self[3:], strict=True) if value}
        rest |= {"collocations": list(self.collocations)} if self.collocations else {}
        return {"pos": self.pos, "meaning": self.text, "examples": self.examples, **rest}


def meaning_of(item: object) -> Meaning:
    given = item if isinstance(item, dict) else {"meaning": item}
    explanation = _text(given.get("explanation"))
    return Meaning(
        _text(given.get("pos")),
        _text(given.get("meaning")) or explanation,
        texts(given.get("examples")),
        _text(given.get("language")),
        explanation,
        _text(given.get("label")),
        given.get("learning") is True,
        tuple(texts(given.get("collocations"))),
    )


def on_one_line(meanings: list[Meaning]) -> str:
    return "; ".join(f"{meaning.pos} {meaning.text}".strip() for meaning in meanings)


class WordEntry(NamedTuple):
    kind: str
    key: str
    # As they stand in the shard, unknown ones too.
    fields: Mapping[str, Any]

    @property
    def headword(self) -> str:
        return self.text("headword") or self.key

    def text(self, name: str) -> str:
        return _text(self.fields.get(name))

    def number(self, name: str) -> int:
        try:
            return max(int(float(str(self.fields.get(name)).rstrip("%"))), 0)
        except (ValueError, OverflowError):
            return 0

    def listed(self, name: str) -> list[str]:
        return texts(self.fields.get(name))

    def mapping(self, name: str) -> dict[str, str]:
        given = self.fields.get(name)
        return {key: _text(value) for key, value in given.items()} if isinstance(given, dict) else {}

    @property
    def defined_as(self) -> str:
        """Its headword in the dictionary, whatever capitals the learner gave it."""
        return self.mapping("dictionary").get("headword") or self.headword

    @property
    def items(self) -> list[Any]:
        """Those of `definitions`, as they stand."""
        listed = self.fields.get("definitions")
        return list(listed) if isinstance(listed, list) else [] if listed is None else [listed]

    @property
    def single(self) -> Meaning | None:
        """The one `definition`, unless it only repeats the `definitions`, as a phrase's does."""
        if not (text := self.text("definition")) or text == self.mapping("dictionary").get("definition"):
            return None
        listed = [meaning_of(item) for item in self.items]
        is_repeat = text in (*(meaning.text for meaning in listed), on_one_line(listed))
        return None if is_repeat else Meaning(self.text("pos"), text, [])

    @property
    def meanings(self) -> list[Meaning]:
        """The single `definition`, if there is one, and then the `definitions`."""
        return [meaning for meaning in (self.single, *map(meaning_of, self.items)) if meaning and meaning.text]

    @property
    def has_senses(self) -> bool:
        """Whether a dictionary wrote it sense by sense. In other entries, all meanings together make the card."""
        origin = self.fields.get("dictionary")
        return isinstance(origin, dict) and "parts" in origin

    @property
    def studied(self) -> list[Meaning]:
        """What its card teaches: the chosen senses, and the learner's own meanings above them. Else the first sense."""
        meanings = self.meanings
        above = list(takewhile(lambda meaning: not meaning.learning, meanings))
        if len(above) == len(meanings) and not self.has_senses:
            return meanings
        chosen = [meaning for meaning in meanings if meaning.learning]
        return [*(meaning for meaning in above if not meaning.language), *chosen] or meanings[:1]

    @property
    def has_short_card(self) -> bool:
        return self.has_senses or any(meaning.learning for meaning in self.meanings)

    @property
    def card_examples(self) -> list[str]:
        """One for each sense that it teaches, and one for all of the learner's own meanings."""
        studied = self.studied
        of_own = [text for meaning in studied if not meaning.language and (text := self.example_of(meaning))]
        of_senses = [self.example_of(meaning) for meaning in studied if meaning.language]
        of_own.sort(key=lambda text: text not in self.own_examples)
        return list(dict.fromkeys(filter(None, (*of_own[:1], *of_senses))))

    @property
    def unfiled_examples(self) -> list[str]:
        """The learner's sentences that stand under no sense."""
        filed = {text for meaning in self.meanings for text in meaning.examples}
        return [text for text in self.own_examples if text not in filed]

    def example_of(self, meaning: Meaning) -> str:
        """The learner's own sentence comes first. A meaning of their own borrows from the sense that shares a gloss."""
        own, meanings = self.own_examples, self.meanings
        if meaning.language:
            fitting = [*meaning.examples, *self.unfiled_examples, *meaning.collocations]
        else:
            senses = [sense for sense in meanings if sense.language and sense.may_share_pos(meaning)]
            alike = [sense for sense in senses if sense.is_same(meaning)] or senses[:1]
            fitting = [*meaning.examples, *(text for sense in alike for text in sense.examples), *self.unfiled_examples]
            fitting += self.listed("sentences")
        return min(fitting, key=lambda text: text not in own, default="")

    @property
    def own_examples(self) -> list[str]:
        """Those that belong to no one meaning, such as the sentences in which the learner met it."""
        return texts(self.fields.get("examples"))

    @property
    def examples(self) -> list[str]:
        of_senses = (text for meaning in self.meanings for text in meaning.examples)
        return list(dict.fromkeys([*self.own_examples, *of_senses, *self.listed("sentences")]))

    @property
    def translations(self) -> dict[str, str]:
        """Of examples, by example."""
        return self.mapping("translations")

    @property
    def credits(self) -> dict[str, str]:
        """Who wrote an example, by example."""
        return self.mapping("credits")

    @property
    def definition(self) -> str:
        """What its card teaches, on one line."""
        return on_one_line(self.studied)

    def complete(self) -> dict[str, Any]:
        """The fields, with the standard ones filled in where they are missing."""
        if self.kind == WORD:
            single = [{"pos": m.pos, "meaning": m.text, "examples": self.own_examples} for m in self.meanings[:1]]
            usual: dict[str, Any] = {"definitions": single, "phonetic": "", "synonyms": [], "antonyms": []}
        else:
            usual = {"definition": self.definition, "phonetic": "", "literal": "", "examples": []}
        return {self.kind: self.key, **usual, "lookup_count": 0, "mastery": 0, **self.fields}

    def changed(self, **fields: Any) -> "WordEntry":
        return self._replace(fields={**self.fields, **fields})

    def without(self, *names: str) -> "WordEntry":
        return self._replace(fields={name: value for name, value in self.fields.items() if name not in names})
