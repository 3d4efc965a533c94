"""Which wrong choices, and which of WordNet's sentences, are fit to put before a learner."""

import re
from collections.abc import Iterable

from plainlearn.dictionaries.examples import is_decent
from plainlearn.dictionaries.library import Library
from plainlearn.dictionaries.records import Definition, Example, Sense
from plainlearn.dictionaries.spelling import has_chinese
from plainlearn.lookup.units import TextUnit

_JARRING = re.compile(
    "[淫妓娼嫖奸屎尿屁尸婊]|性[交爱欲感行器]|色情|[自谋屠]杀|强暴|猥亵|阴[茎道]|乳[房头]|[堕打]胎|卖身|白痴|黑鬼"
)
# GB 2312 puts its 3,755 everyday characters before this one.
_FIRST_SELDOM = "亍".encode("gb2312")
# Once in a million words.
_EVERYDAY_ZIPF = 3.0
# A compound with a rarer word than this is a technical term, as "optic axis" is.
_TERM_ZIPF = 4.0
# A sense with less of its word's use than this is an odd one to meet in passing.
_LEAST_SHARE = 0.15
# A shorter sentence seldom shows which of a word's senses it has.
_TELLING_LENGTH = 6


def is_fair_choice(library: Library, headword: str, sense: Sense, shown: str) -> bool:
    """An everyday word in an everyday sense, whose meaning is `shown` in everyday words."""
    if sense.label or 0 < library.frequency(headword) < _EVERYDAY_ZIPF:
        return False
    if not is_decent(f"{headword} {sense.meaning} {sense.explanation}") or _JARRING.search(sense.meaning):
        return False
    characters = re.findall("[\u3400-\u9fff\U00020000-\U0003ffff]", shown)
    is_chinese = library.native == "zh" and has_chinese(shown)
    return not is_chinese or (len(shown) > 1 and all(map(_is_everyday, characters)))


def _is_everyday(character: str) -> bool:
    return b"?" < character.encode("gb2312", errors="replace") < _FIRST_SELDOM


def is_odd(library: Library, example: Example, units: Iterable[TextUnit], asked: TextUnit) -> bool:
    """WordNet has a sentence for the rarest word and sense. Such a one is no place to meet another word."""
    if example.credit != "WordNet":
        return False
    for unit in units:
        if unit.minor or unit.name:
            continue
        definition = library.define(unit.headword, as_written=True) if unit.headword else None
        if definition is None:
            return True
        if unit == asked:
            has_rivals = sum(sense.pos == unit.pos for sense in definition.main) > 1
            if has_rivals and len(example.text.split()) < _TELLING_LENGTH:
                return True
        elif library.frequency(unit.written) < _EVERYDAY_ZIPF or _is_odd_use(library, definition, example, unit):
            return True
    return False


def _is_odd_use(library: Library, definition: Definition, example: Example, unit: TextUnit) -> bool:
    """By the sense that the sentence is filed under, or else by the likeliest of its part of speech."""
    senses, line = definition.senses, library.line_showing(definition.headword, example.text)
    filed = (sense for sense in senses if line and sense.explanation == line)
    sense = next(filed, None) or next((sense for sense in senses if sense.pos == unit.pos), senses[0])
    is_term = " " in unit.written and sense.pos == "n." and library.frequency(unit.written) < _TERM_ZIPF
    return is_term or sense.rare or bool(sense.label) or (sense is not senses[0] and sense.share < _LEAST_SHARE)
