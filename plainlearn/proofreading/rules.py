"""The rules for mistakes that learners make, which `data/rules.yaml` holds and explains.

A sentence is written out as the features of its words, and each rule becomes a regular expression over that.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, dropwhile
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML

from plainlearn.dictionaries.tagging import tags_of
from plainlearn.proofreading import lexicon
from plainlearn.proofreading.prose import OPAQUE
from plainlearn.proofreading.remarks import Remark
from plainlearn.workspace.messages import language

_DATA = Path(__file__).with_name("data")
_TOKEN = re.compile(
    r"(?i)\b[a-z]+(?=n't\b)|n't\b|\bcan(?=not\b)|(?<=\w)'(?:s|d|ll|re|ve|m)\b|(?<=s)'(?!\w)"
    r"|[$£€¥]?\d+(?:[.,:]\d+)*\w*%?|\w+(?:[-/]\w+)*|\S"
)
_MARKS = {".": "STOP", "!": "STOP", "?": "STOP QUERY", ";": "STOP", ":": "STOP", ",": ",", "，": ",", "。": "STOP"}
_NUMBERS = {"YEAR": r"(?:1[5-9]|20)\d\d", "PASTYEAR": r"1[5-9]\d\d|20[01]\d|202[0-5]", "SHARE": r".*%"}
_NUMBERS |= {"SEVERAL": r"[2-9]|[1-9]\d\d?|\d+(?:,\d{3})+|\d+000", "NUMBER": r"\W?\d.*"}
_GROUPING = {"(": "(?:", "(!": "(?!", "(=": "(?=", "/": "|", "[": "(?P<marked>", "]": ")"}


class _Token(NamedTuple):
    start: int
    end: int
    # As it was meant, if it is misspelt.
    text: str


class _Rule(NamedTuple):
    expression: re.Pattern[str]
    # A sentence that lacks all of one of these sets of features need not be searched.
    needs: list[frozenset[str]]
    fix: list[str]
    pattern: str
    why: Mapping[str, str]


class _Grammar(NamedTuple):
    rules: list[_Rule]
    # By word or `@lemma`, the lists that it is in.
    lists: dict[str, set[str]]
    swaps: dict[str, dict[str, str]]
    # A sentence that has one of these gives its name to all its words.
    signs: dict[str, re.Pattern[str]]


def rule_remarks(sentence: str, respelt: Sequence[Remark] = ()) -> Iterator[Remark]:
    """`respelt` are its misspelt words, which the rules read as they were meant."""
    unknown = (remark for remark in respelt if not lexicon.is_listed(sentence[remark.start : remark.end]))
    meant = {(remark.start, remark.end): remark.suggestion for remark in unknown if remark.suggestion.isalpha()}
    # A quotation mark or an emoji may stand before the first word.
    pieces = dropwhile(lambda found: not re.search(rf"[\w{OPAQUE}]", found[0]), _TOKEN.finditer(sentence))
    tokens = [_Token(*found.span(), meant.get(found.span(), found[0])) for found in pieces]
    grammar, described = _grammar(), [{"^"}, *_described(tokens)]
    written = ";" + "".join(map(_written, described))
    signs = {name for name, sign in grammar.signs.items() if sign.search(written)}
    cells = [_written(features | signs) for features in described]
    written, present = ";" + "".join(cells), signs.union(*described)
    places = {offset: index for index, offset in enumerate(accumulate(map(len, cells), initial=1), -1)}
    for rule in grammar.rules:
        if not any(map(present.isdisjoint, rule.needs)):
            for found in rule.expression.finditer(written):
                first, last = (places[offset] for offset in found.span("marked"))
                if remark := _remark(rule, sentence, tokens, first, last):
                    yield remark


def _written(features: set[str]) -> str:
    return f" {' '.join(features)} ;"


def _described(tokens: Sequence[_Token]) -> Iterator[set[str]]:
    lists = _grammar().lists
    tags = tags_of(["London" if token.text == OPAQUE else token.text for token in tokens], "en")
    for index, (token, tag) in enumerate(zip(tokens, tags, strict=True)):
        word = token.text.lower()
        opens = index == 0 or tokens[index - 1].text in '"“:'
        if word == OPAQUE:
            yield {"OPAQUE"}
        elif not re.search(r"\w", word) and tag.code != "POS":
            yield {"MARK", *_MARKS.get(word, "SHARE" if word == "%" else "").split()}
        elif (
            word != token.text
            and word not in ("i", "internet")
            and (not opens or (tag.is_name and not lexicon.is_listed(word)))
        ):
            yield {
                "NAME",
                "PLURAL" * word.endswith("s"),
                token.text.capitalize(),
                *lists.get(token.text.capitalize(), ()),
            }
        else:
            found = {word, tag.code, *lexicon.features(word)}
            found |= {name for name, form in _NUMBERS.items() if re.fullmatch(form, word)}
            found |= {name for key in found for name in lists.get(key, ())}
            yield _refined(found, word)


def _refined(found: set[str], word: str) -> set[str]:
    """Add what the tag and the lexicon say together."""
    if "$plural" in found:
        found = (found | {"PL"}) - {"SG", "COUNT"}
    if "$numberless" in found or "$closed" in found:
        found -= {"SG", "PL", "COUNT"}
    if "$closed" in found:
        found -= {"BASE", "PLAIN", "MAYNOUN", "NOUN", "ONLYNOUN", "MAYADJ", "ADJ", "ONLYADJ"}
    if "$verbal" in found:
        found -= {"MAYADJ", "PLAIN"}
    if "$countable" in found and "SG" in found:
        found.add("COUNT")
    if "$mass" in found or "$either" in found:
        found.discard("COUNT")
    if "NOUN" in found or ("MAYNOUN" in found and found & {"NN0", "NN1", "NN2"}):
        found.add("N")
    if "ADJ" in found or ("MAYADJ" in found and found & {"AJ0", "AJC", "AJS"}):
        found.add("A")
    if "$midadverb" in found or (word.endswith("ly") and "ADV" in found):
        found.add("MID")
    is_tensed = found & {"VVZ", "VVD", "VVB"} or ("VERB" in found and found & {"S3", "PAST"} and "VVN" not in found)
    if is_tensed or found & {"$modal", "$auxiliary"}:
        found.add("FINITE")
    return found


def _remark(rule: _Rule, sentence: str, tokens: Sequence[_Token], first: int, last: int) -> Remark | None:
    marked = [token.text for token in tokens[first:last]]
    words = [word for part in rule.fix for word in _fixed(part, marked)]
    if "" in words:
        return None
    start, end = tokens[first].start, tokens[last - 1].end
    if first == 0 and words and marked[0][0].isupper():
        words = [word.lower() if word == marked[0] != "I" and word.istitle() else word for word in words]
    following = [*words[1:], tokens[last].text if last < len(tokens) else ""]
    words = [
        lexicon.indefinite_article(then) if word == "A" else word for word, then in zip(words, following, strict=False)
    ]
    fix = re.sub(r" (?=n't\b|'\w{0,2}(?!\w)|[,.;])|(?<=\bcan) (?=not)", "", " ".join(words))
    # A contraction is remarked on whole.
    if joined := re.match(r"n't|'\w+", sentence[end:]):
        end, fix = end + joined.end(), fix + joined[0]
    if sentence[start] == "'" and (joined := re.search(r"\w+$", sentence[:start])):
        start, fix = joined.start(), joined[0] + (fix if fix.startswith("'") else f" {fix}".rstrip())
    if first == 0 and marked[0][0].isupper():
        fix = fix[:1].upper() + fix[1:]
    why = rule.why.get(language(), rule.why["en"])
    return Remark(start, end, fix, rule.pattern, why) if fix != sentence[start:end] else None


def _fixed(part: str, marked: Sequence[str]) -> list[str]:
    """An empty word means that the form which is asked for does not exist."""
    if part == "1+2":
        return ["".join(marked)]
    if not (found := re.fullmatch(r"(-?\d)(?:\.(\w+)|:(-?\d?)|~(\w+))?", part)):
        return [part]
    place, form, until, verb = int(found[1]), *found.group(2, 3, 4)
    index = place - 1 if place > 0 else place
    if until is not None:
        return list(marked[index : int(until) if until else None])
    word = marked[index].lower()
    if verb:
        forms = (name for name in ("BASE", "S3", "ING", "PAST", "PART") if name in lexicon.features(word))
        return [lexicon.inflected(verb, next(forms, "BASE"))]
    if not form:
        return [marked[index]]
    if swapped := _grammar().swaps.get(form, {}).get(word):
        return [swapped]
    # ONE is the singular of a word that may be singular already.
    other = lexicon.inflected(word, "SG" if form == "ONE" else form)
    return [other if other != word or form in ("BASE", "PART", "PAST", "ONE") else ""]


@cache
def _grammar() -> _Grammar:
    words, data = (_load(name) for name in ("words.yaml", "rules.yaml"))
    swaps = {name: dict(pair.split(">") for pair in text.split()) for name, text in words["swaps"].items()}
    lists = defaultdict(set)
    for name, listed in [*((name, text.split()) for name, text in words["lists"].items()), *swaps.items()]:
        for word in listed:
            lists[word].add(f"${name}")
    rules = []
    for group in data["rules"]:
        for line in group["find"].strip().splitlines():
            find, fix = line.split("=>")
            elements = _expanded(find, data["parts"])
            rules.append(
                _Rule(_compiled(elements), list(_needs(elements)), fix.split(), group["pattern"], group["why"])
            )
    signs = {name: _compiled(_expanded(text, data["parts"])) for name, text in data["signs"].items()}
    return _Grammar(rules, dict(lists), swaps, signs)


def _load(name: str) -> Any:
    return YAML(typ="safe").load((_DATA / name).read_text(encoding="utf-8"))


def _expanded(text: str, parts: Mapping[str, str]) -> list[str]:
    while re.search(r"<\w+>", text):
        text = re.sub(r"<(\w+)>", lambda found: f"( {parts[found[1]]} )", text)
    return text.split()


def _compiled(elements: Sequence[str]) -> re.Pattern[str]:
    return re.compile(f";(?={''.join(map(_expression, elements))})")


def _expression(element: str) -> str:
    if element in _GROUPING or element.startswith(")"):
        return _GROUPING.get(element, element)
    if element == "END":
        return r"(?=[^;]* STOP |\Z)"
    tests, repeat = element.rstrip("?*+"), element[len(element.rstrip("?*+")) :]
    looks = (
        f"(?{'!' if test[0] == '!' else '='}[^;]* (?:{'|'.join(map(re.escape, test.lstrip('!').split('|')))}) )"
        for test in tests.split("&")
    )
    # Bounds keep a sentence that never ends from taking for ever.
    return f"(?:{''.join(looks)}[^;]*+;){ {'*': '{0,12}', '+': '{1,12}'}.get(repeat, repeat) }"


def _needs(elements: Sequence[str]) -> Iterator[frozenset[str]]:
    depth = 0
    for element in elements:
        depth += element.startswith("(") - element.startswith(")")
        if not depth and element[0] not in "[])" and element[-1] not in "?*" and element != "END":
            yield from (frozenset(test.split("|")) for test in element.rstrip("+").split("&") if test[0] != "!")
