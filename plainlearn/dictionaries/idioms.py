"""The table of English phrasal verbs and idioms, with the rules that tell each from a literal use of its words."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from plainlearn.dictionaries.nouns import PHYSICAL

_TABLE = Path(__file__).parent / "embedded" / "data" / "idioms.txt"


class Choice(NamedTuple):
    """Words, or kinds of noun, of which one is needed and of which none may be there."""

    wanted: frozenset[str] = frozenset()
    barred: frozenset[str] = frozenset()


class Idiom(NamedTuple):
    """One sense of a phrase. docs/reference/languages.md explains the rules."""

    headword: str
    pos: str
    explanation: str = ""
    example: str = ""
    marks: frozenset[str] = frozenset()
    object: Choice = Choice()
    subject: Choice = Choice()
    context: Choice = Choice()


@cache
def idioms() -> dict[str, list[Idiom]]:
    """Each phrase's senses, commonest first, by its key."""
    found = defaultdict(list)
    for line in _TABLE.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            headword, pos, explanation, _chinese, example, *rules = line.split(" | ")
            found[headword.lower()].append(_idiom(Idiom(headword, pos, explanation, example), "".join(rules)))
    return dict(found)


def _idiom(idiom: Idiom, rules: str) -> Idiom:
    values = {name: value for name, _sign, value in (rule.partition("=") for rule in rules.split())}

    def choice(*names: str) -> Choice:
        lists = (frozenset(values[name].split(",")) if name in values else frozenset() for name in names)
        return Choice(*(words | PHYSICAL if "SOLID" in words else words for words in lists))

    return idiom._replace(
        marks=frozenset(name for name, value in values.items() if not value),
        object=choice("obj", "obj!"),
        subject=choice("subj", "subj!"),
        context=choice("with", "without"),
    )
