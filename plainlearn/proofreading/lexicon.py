"""What an English word can be, whatever its sentence, and its other forms.

A tagger explains a mistake away: in "the student use it", it takes "use" for a noun. So rules need this too.
"""

import gzip
import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from plainlearn.dictionaries import frequency
from plainlearn.dictionaries.embedded.tables import package_file
from plainlearn.dictionaries.tagging import tag_shares

_COLUMNS = {"noun": ("SG", "PL"), "verb": ("BASE", "PAST", "PART", "ING", "S3"), "adj": ("PLAIN", "ER", "EST")}
_CLASSES = {"NOUN": ("NN",), "VERB": ("V",), "ADJ": ("AJ",), "ADV": ("AV0",)}
_DEGREES = {"ONLY": 0.92, "": 0.5, "MAY": 0.03}
_BE = "be,verb,was/were,been,being,is"


class Paradigm(NamedTuple):
    kind: str
    # By the names of `_COLUMNS`, the spellings of each form.
    forms: dict[str, list[str]]

    @property
    def lemma(self) -> str:
        return self.forms[_COLUMNS[self.kind][0]][0]


@cache
def _rows() -> dict[str, list[str]]:
    """LemmInflect's rows, by each form in them."""
    rows = defaultdict(list)
    table = gzip.decompress(package_file("lemminflect", "resources/infl_lu.csv.gz").read_bytes()).decode()
    for row in [*table.splitlines(), _BE]:
        lemma, kind, *forms = re.split("[,/]", row)
        for form in {lemma, *forms} - {""} if kind in _COLUMNS else ():
            rows[form].append(row)
    return dict(rows)


def is_listed(word: str) -> bool:
    return word in _rows()


@cache
def paradigms(word: str) -> list[Paradigm]:
    """That of the commonest lemma first."""
    found = []
    for row in _rows().get(word, ()):
        lemma, kind, *cells = row.split(",")
        spellings = (sorted(filter(None, cell.split("/")), key=lambda form: -zipf(form)) for cell in (lemma, *cells))
        forms = dict(zip(_COLUMNS[kind], spellings, strict=False))
        found.append(Paradigm(kind, forms | ({"PART": forms["PAST"]} if forms.get("PART") == [] else {})))
    return sorted(found, key=lambda paradigm: -zipf(paradigm.lemma))


def zipf(word: str) -> float:
    return frequency.zipf_of_share(frequency.shares("en").get(word, 0))


@cache
def features(word: str) -> frozenset[str]:
    """The forms that it can be, its lemmas as `@lemma`, and how often it is a noun, verb, adjective or adverb."""
    found = set()
    for paradigm in paradigms(word):
        names = {name for name, spellings in paradigm.forms.items() if word in spellings}
        if paradigm.kind == "noun" and word == paradigm.lemma:
            # The table lists a noun as its own plural if it is ever uncountable.
            names = {"SG"} if "PL" in names else {"SG", "COUNT"}
        found |= {*names, f"@{paradigm.lemma}"}
    if "PAST" in found and word.endswith("ed"):
        found.add("PART")
    shares = tag_shares(word, "en")
    for name, starts in _CLASSES.items():
        share = sum(share for tag, share in shares.items() if tag.startswith(starts))
        found |= {degree + name for degree, least in _DEGREES.items() if share >= least}
    if "PL" in found and zipf(inflected(word, "SG")) > zipf(word) - 1:
        found -= {"SG", "COUNT"}
    if "PLAIN" in found and zipf(inflected(word, "ER")) > 3 and inflected(word, "ER") != word:
        found.add("SHORT")
    return frozenset(found)


def inflected(word: str, form: str) -> str:
    """The word itself, if it has no such form."""
    if form == "LY":
        endings = (
            ("ic$", "ically"),
            ("(?<=[^aeiou])y$", "ily"),
            ("(?<=[^aeiou])le$", "ly"),
            ("ll$", "lly"),
            ("$", "ly"),
        )
        adverbs = (re.sub(ending, new, word) for ending, new in endings if re.search(ending, word))
        return next((adverb for adverb in adverbs if zipf(adverb) > 2.5), word)
    spellings = (spelling for paradigm in paradigms(word) for spelling in paradigm.forms.get(form, ()))
    return next((spelling for spelling in spellings if spelling != word or form not in ("PL", "SG")), word)


def indefinite_article(word: str) -> str:
    has_vowel = re.match(r"(?i)(?!uni(?![mn])|us[eua]|uti|eu|one\b|once)[aeiou]|hour|honest|hono|heir|8|1[18]\b", word)
    return "an" if has_vowel else "a"
