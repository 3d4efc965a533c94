"""The rules that find, in a language's sentences, the gaps that only one answer fits. They are a pack's `rules.toml`.

`find` is a regular expression on the sentence, with the gap between « and », and `{name}` for any of a list under
`[words]`. `tags` is one on its words' tags, with the same marks. A sentence that matches `unless` is passed over.

A rule with `choices` offers the gap's own text beside them, so they must be wrong wherever the rule matches. One may
name a group of `find`, a form of the gap's verb as `{VBG}`, or another verb in the gap's form as `~do`.

Each line of `phrases` is a short way to write a rule: `~depend [on] | of from` is any form of "depend", the gap, and
the choices. `a/b` is either word, `...` is the start of a noun phrase, and `$` is the sentence's end.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from plainlearn.practice.pack import SHIPPED, Words

_NOUN_PHRASE = r"(?: (?:{determiner}|a lot of))*(?: \w+)?"


class Rule(NamedTuple):
    pattern: str
    find: str = ""
    type: str = "grammar"
    tags: str = ""
    unless: str = ""
    choices: Sequence[str] = ()
    # The tense or form to ask for, where the sentence leaves it open.
    form: Words = ""
    why: Words = ""
    needs_translation: bool = False
    # How often it is tried, beside the others of its pattern.
    weight: float = 1
    # For a phrase: it is in no sentence that lacks all of these, which is quicker to find out.
    telltale: Sequence[str] = ()


class Pieces(NamedTuple):
    """How a sentence is cut up for reordering, and which sentences have only one order."""

    piece: str
    never: str
    unless: str


class Rules(NamedTuple):
    rules: Sequence[Rule] = ()
    pieces: Pieces | None = None
    # What dictation passes over.
    unspoken: str = ""
    # Forms of one word that are equally right, such as "learned" and "learnt".
    forms: Sequence[Sequence[str]] = ()
    participles: Sequence[Sequence[str]] = ()

    def twins(self, form: str, is_participle: bool) -> list[str]:
        sets = [*self.forms, *(self.participles if is_participle else ())]
        return [other for forms in sets if form.lower() in forms for other in forms if other != form.lower()]


@cache
def rules_for(language: str) -> Rules:
    """Only shipped packs have rules: an expression from a stranger's workspace could take for ever."""
    if not (path := SHIPPED / language / "rules.toml").exists():
        return Rules()
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    words = {name: f"(?:{'|'.join(listed.split())})" for name, listed in data.get("words", {}).items()}

    def filled(expression: str) -> str:
        return re.sub(r"\{([a-z]+)\}", lambda name: words[name[1]], expression)

    rules = [
        rule._replace(
            find=filled(rule.find).replace("«", "(?P<gap>").replace("»", ")" if language == "ja" else r")(?!\B)"),
            unless=filled(rule.unless),
        )
        for given in data["rules"]
        for rule in _expanded(given)
    ]
    pieces = Pieces(**{name: filled(text) for name, text in data["pieces"].items()}) if "pieces" in data else None
    same = {name: [forms.split("/") for forms in text.split()] for name, text in data.get("same", {}).items()}
    return Rules(rules, pieces, filled(data.get("unspoken", "")), **same)


def _expanded(given: dict[str, Any]) -> Iterator[Rule]:
    lines = given.pop("phrases", "").strip().splitlines()
    rule = Rule(**given)
    if not lines:
        yield rule
    for line in lines:
        phrase, _bar, choices = line.partition(" | ")
        parts = re.findall(r"\[[^]]*\]|\S+", phrase)
        plain = [_spellings(part.strip("[]")) for part in parts if re.fullmatch(r"\[?[\w~/' ]+\]?", part)]
        yield rule._replace(
            find="".join(map(_expression, parts)).removeprefix(" ").join((r"\b", r"(?![\w'-])")).replace(" «» ", " «»"),
            tags="«V" if "[~" in phrase else "",
            choices=choices.split(),
            weight=rule.weight / len(lines),
            telltale=[text.lower() for text in max(plain, key=lambda texts: min(map(len, texts)))],
        )


def _expression(part: str) -> str:
    if part in ("$", ",", "..."):
        return {"$": "(?=[.?!]$)", ",": "(?=,)", "...": _NOUN_PHRASE}[part]
    either = "|".join(_spellings(part.strip("[]")))
    return f" «{either}»" if part.startswith("[") else f" (?:{either})"


def _spellings(part: str) -> list[str]:
    return [form for word in part.split("/") for form in (_forms(word[1:]) if word[:1] == "~" else [word])]


def _forms(verb: str) -> list[str]:
    return list(dict.fromkeys(inflected(verb, tag) for tag in ("VB", "VBZ", "VBD", "VBN", "VBG")))


def inflected(verb: str, tag: str) -> str:
    """An English verb in the form that a Penn tag names."""
    from lemminflect import getInflection

    return str(getInflection(verb, tag)[0])
