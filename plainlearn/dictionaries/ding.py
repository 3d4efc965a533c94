"""FreeDict's German-English dictionary, Ding, which has an article for each sense and each form, in no order."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from plainlearn.dictionaries import frequency
from plainlearn.dictionaries.formats import clean, part_of_speech, rows_of
from plainlearn.dictionaries.records import DictionaryEntry, DictionaryInfo, Form, Gloss, Note, Row
from plainlearn.dictionaries.spelling import key_of
from plainlearn.dictionaries.tagging import guess_lemma

_ARTICLES = {"masc": "der", "fem": "die", "neut": "das"}
_HEAD = re.compile(r"(.*?)(?: (/[^/]*/))?(?: \([^<]*\))?\s*(?:<([^<>]*)>)?\s*")
_SLOT = r"(?:jdn|jdm|jds|etw|jd)\.?(?:/(?:jdn|jdm|jds|etw|sich)\.?)*|einer Sache"
_PREPOSITION = "an|auf|aus|bei|für|gegen|in|mit|nach|über|um|unter|von|vor|zu"
# "sich an etw. erinnern" is filed under "erinnern".
_FRAME = re.compile(rf"((?:(?:sich|(?:(?:{_PREPOSITION}) )?(?:{_SLOT})) )+)(\w+)")
_ENGLISH_SLOTS = re.compile(r" ?\b(?:sb|sth)\.(?:'s)?(?:/(?:sb|sth)\.)*")
# Grammar and labels, each perhaps with an abbreviation stuck to it, and the abbreviation's sound.
_NOISE = re.compile(r" ?(?:<[^<>]*>|\[[^\[\]]*\])(?:[^\s,][^,]*(?=,  /))?|,  /[^/]*/(?: [^\s,][^,]*(?=,  /))?|[{}]")
_PERSON = re.compile(r"^(?:ich/)?er/sie(?:/es)? |^es | (?:mich/)?sich\b")
_EXAMPLE = re.compile(r'\s+"(.+)"  - (.+)')
_NO_UMLAUTS = str.maketrans("äöüÄÖÜ", "aouAOU")
_WORD = re.compile(r"[^\W\d_]+")
_LABELS = {
    "ugs.": "informal", "coll.": "informal", "geh.": "formal", "übtr.": "figurative", "fig.": "figurative",
    "veraltet": "archaic", "obs.": "archaic", "altertümlich": "archaic", "veraltend": "archaic", "selten": "rare",
    "vulg.": "offensive", "pej.": "offensive", "slang": "slang", "Ös.": "Austrian", "Schw.": "Swiss",
}  # fmt: skip
_PARTICLES = frozenset(("up", "down", "out", "off", "back", "on", "over"))
_MOST_TRANSLATIONS = 3
_MOST_PHRASES = 400
# A sense is rare if it has less than this share of the first one's evidence, and not enough of its own.
_RARE, _ENOUGH = 0.12, 4


class _Article(NamedTuple):
    headword: str
    frame: str
    ipa: str
    grammar: frozenset[str]
    pos: str
    terms: tuple[str, ...]
    marks: tuple[str, ...]
    examples: tuple[tuple[str, str], ...]
    # The other forms of this word and of its synonyms, and phrases with them.
    see: tuple[str, ...]
    synonyms: int


def rows(texts: Iterable[str], about: DictionaryInfo) -> Iterator[Row]:
    words: dict[str, list[_Article]] = defaultdict(list)
    evidence = _Evidence()
    for article in filter(None, map(_article, texts)):
        if " " in article.headword or not article.headword[-1].isalpha():
            evidence.add(article.headword, " ".join(article.terms))
            gloss = Gloss(article.pos, ", ".join(article.terms[:_MOST_TRANSLATIONS]), "en")
            yield from rows_of(DictionaryEntry(article.headword, "", (gloss,), obscure=True), about)
        else:
            words[article.headword].append(article)
    lemmas = {word for word, articles in words.items() if any(map(_is_lemma, articles))}
    # Of "essen" and "Essen", the verb is the one that other forms lead to.
    for word in sorted(words, key=lambda word: not word.islower()):
        articles = words[word]
        own = list(filter(_is_lemma, articles))
        if len(own) < len(articles) and (lemma := _lemma_of(word, articles, lemmas)):
            yield Form(key_of(word), key_of(lemma))
        elif not own:
            own = articles
        if own:
            yield from _entry_rows(word, own, evidence, about, words)


def _is_lemma(article: _Article) -> bool:
    return bool(article.pos) and "pl" not in article.grammar


def _lemma_of(form: str, articles: Sequence[_Article], lemmas: set[str]) -> str | None:
    """An inflected form's article refers to its lemma, among the lemma's synonyms."""
    named = [word for article in articles if not _is_lemma(article) for word in article.see if word in lemmas]
    if any("pl" in article.grammar for article in articles):
        plain = form.translate(_NO_UMLAUTS)
        if singulars := [word for word in named if word != form and plain.startswith(word.translate(_NO_UMLAUTS))]:
            return singulars[0]
    guess = _lemma(form)
    return guess if guess != form and guess in lemmas else None


@cache
def _lemma(word: str) -> str:
    return guess_lemma(word, "de")


@cache
def _stem(english: str) -> str:
    return guess_lemma(english.lower(), "en").lower()


class _Evidence:
    """The dictionary's own phrases and sentences, which show how each word is most often translated."""

    def __init__(self) -> None:
        self._translations: dict[str, list[frozenset[str]]] = defaultdict(list)
        self._everywhere: Counter[str] = Counter()
        self._count = 0

    def add(self, german: str, english: str) -> None:
        stems = frozenset(map(_stem, _WORD.findall(english)))
        self._everywhere.update(stems)
        self._count += 1
        for lemma in set(map(_lemma, _WORD.findall(german))):
            self._translations[lemma].append(stems)

    def votes(self, word: str, term: str) -> float:
        """How much more often than by chance the term stands in a translation of the word."""
        stems = set(map(_stem, _WORD.findall(re.sub(r"\(.*?\)|/\S+", "", term))))
        found = self._translations.get(word, [])
        sample = found[:: len(found) // _MOST_PHRASES + 1]
        if not stems or not sample or term.startswith(("a ", "the ")):
            return 0
        chance = math.prod(self._everywhere[stem] / self._count for stem in stems)
        return max(sum(stems <= each for each in sample) - 2 * chance * len(sample), 0)


def _entry_rows(
    word: str, articles: list[_Article], evidence: _Evidence, about: DictionaryInfo, words: dict[str, list[_Article]]
) -> Iterator[Row]:
    merits = {
        term: _merit(word, term, articles, evidence) for term in {term for each in articles for term in each.terms}
    }

    def weigh(article: _Article) -> float:
        best = max(merits[term] * (1 if term == article.terms[0] else 0.6) for term in article.terms)
        support = 1 + 0.15 * len(article.examples) + 0.02 * min(len(article.see), 15)
        support *= 0.7 if article.frame.startswith("sich ") else 1
        is_aside = any(mark in _LABELS for mark in article.marks)
        return best * support / (1 + 0.05 * article.synonyms) / (3 if is_aside else 1.3 if article.marks else 1)

    weights = {id(article): weigh(article) for article in articles}
    ordered = sorted(articles, key=lambda article: -weights[id(article)])
    genders = {_gender(article) for article in ordered} - {""}
    glosses, said = [], set[tuple[str, str]]()
    for article in ordered:
        terms = sorted(article.terms, key=lambda term: -merits[term] * (1.5 if term == article.terms[0] else 1))
        fresh = [term for term in terms if (article.pos, term) not in said][:_MOST_TRANSLATIONS]
        is_rare = (
            weights[id(article)] < min(_RARE * max(weights.values()), _ENOUGH / (1 + (article.pos == "n.")))
            or (article.pos, terms[0]) in said
        )
        said.update((article.pos, term) for term in fresh)
        if fresh:
            shown = [term for term in fresh if merits[term] * 8 >= merits[fresh[0]] or is_rare]
            gender = _gender(article) if len(genders) > 1 else ""
            label = article.frame if re.search(rf"\b(?:sich|{_PREPOSITION})\b", article.frame) else ""
            label = label or gender or next((_LABELS[mark] for mark in article.marks if mark in _LABELS), "")
            examples = sorted(article.examples, key=lambda pair: not pair[0].endswith((".", "?", "!")))[:2]
            german, english = (tuple(pair[side] for pair in examples) for side in (0, 1))
            glosses.append(Gloss(article.pos, ", ".join(shown), "en", german, "", english, label, is_rare))
    ipa = next((article.ipa for article in ordered if not article.frame), "")
    yield from rows_of(DictionaryEntry(word, ipa, _everyday_first(word, glosses)), about, max(6 - _zipf(word, "de"), 0))
    if forms := _forms(word, ordered, words):
        yield Note("forms", word, "|".join(forms))


def _everyday_first(word: str, glosses: list[Gloss]) -> tuple[Gloss, ...]:
    """Ding's phrases mislead for some of the commonest words. A listed sense takes over the examples of Ding's."""
    leading = []
    for listed in _everyday().get(word, []):
        terms = {re.sub(r" \(.*", "", term) for term in listed.meaning.split(", ")}
        same = [each for each in glosses if each.pos == listed.pos and each.meaning.split(", ")[0] in terms]
        glosses = [each for each in glosses if each not in same]
        shown = next((each for each in same if each.examples and bool(each.label) == bool(listed.label)), listed)
        leading.append(listed._replace(examples=shown.examples, translations=shown.translations))
    return (*leading, *glosses)


@cache
def _everyday() -> dict[str, list[Gloss]]:
    senses, pos = {}, ""
    for line in Path(__file__).with_name("german.txt").read_text(encoding="utf-8").splitlines():
        word, colon, meanings = line.partition(": ")
        if not colon:
            pos = line
        elif not line.startswith("#"):
            parts = (meaning.rpartition(" = ") for meaning in meanings.split("; "))
            senses[word] = [Gloss(pos, meaning, "en", label=frame) for frame, _sign, meaning in parts]
    return senses


def _merit(word: str, term: str, articles: Sequence[_Article], evidence: _Evidence) -> float:
    """With no votes, a word and its main translation are about equally common."""
    if (len(articles) == 1 and len(articles[0].terms) == 1) or (term in _PARTICLES and articles[0].pos == "v."):
        return 0.5
    gap = abs(_zipf(term, "en") - 1.2 * term.count(" ") - _zipf(word, "de") - 0.3)
    return evidence.votes(word, term) + 1.5 / (1 + gap) + 0.3 * sum(term in article.terms for article in articles)


def _zipf(term: str, language: str) -> float:
    shares = frequency.shares(language)
    return frequency.zipf_of_share(min(shares.get(word, 0) for word in term.casefold().split()))


def _gender(article: _Article) -> str:
    return "/".join(name for mark, name in _ARTICLES.items() if mark in article.grammar)


def _forms(word: str, articles: Sequence[_Article], words: dict[str, list[_Article]]) -> list[str]:
    """A noun with its article and its plurals, or a verb's principal parts, as far as the references give them."""
    first = articles[0]
    if "pl" in first.grammar:
        return [f"die {word} (Pl.)"]
    see = [other for article in articles for other in article.see]
    if genders := "/".join(dict.fromkeys(name for each in articles[:2] for name in _gender(each).split("/") if name)):
        stem = word.translate(_NO_UMLAUTS)[: max(len(word) - 2, 3)]
        plurals = dict.fromkeys(
            other
            for other in see
            if other.translate(_NO_UMLAUTS).startswith(stem)
            and any("pl" in each.grammar for each in words.get(other, ()))
            and (_lemma_of(other, words[other], {word}) == word or other == word)
            and len(other) <= len(word) + 3
        )
        # "ein Beamter" is declined as an adjective is: "der Beamte".
        singular = word[:-1] if genders == "der" and word.endswith("er") and word[:-1] + "n" in see else word
        return [f"{genders} {singular}", *[f"die {plural}" for plural in plurals][:2]] if first.pos == "n." else []
    if first.pos != "v.":
        return []
    bare = (_PERSON.sub("", other).split() for other in see)
    forms = [" ".join(form) for form in bare if 0 < len(form) < 3 and _is_form_of(form, word)]
    forms = [form for form in dict.fromkeys(forms) if form != word and not _is_other_form(form.split()[0], word)]
    # Ding mostly lists the participle, the present and the past, in that order. Else they are better left out.
    participle, present = (*forms, "", "")[:2]
    # "ladet ein" is a second person of the present, and stands before "lud ein".
    past = next((form for form in forms[2:] if not word.endswith(re.sub("e?t$", "en", form.split()[0]))), "")
    is_participle = re.fullmatch(r"\w*(?:ge|be|ver|er|ent|zer|emp|über|unter)\w+(?:t|n)", participle)
    is_sound = is_participle and re.match(r"\w+t\b", present) and past and not re.match(r"\w*ge\w+(?:t|en)$", past)
    return [present, past, participle] if is_sound else []


def _is_form_of(parts: Sequence[str], verb: str) -> bool:
    """By itself, "gefahren" would be taken for the plural of "Gefahr"."""
    return "".join(parts[1:]) + _lemma(parts[0]) == verb or parts == ["ge" + verb]


def _is_other_form(form: str, verb: str) -> bool:
    """A present participle, a subjunctive such as "äße", or a second person."""
    is_subjunctive = form.endswith(("e", "en")) and bool(set(form) & set("äöü") - set(verb))
    return is_subjunctive or bool(re.search(r"(?:en|rn|ln)d$", form)) or (form.endswith("st") and "s" not in verb[-4:])


def _article(text: str) -> _Article | None:
    head, _newline, body = text.partition("\n")
    line, *rest = body.split("\n")
    if not (parsed := _HEAD.fullmatch(head)) or not (headword := clean(parsed[1]).removesuffix("/r/s")):
        return None
    grammar = frozenset((parsed[3] or "").split(", "))
    is_noun = bool(grammar & {"pl", *_ARTICLES})
    pos = "n." if is_noun else next(filter(None, map(part_of_speech, sorted(grammar))), "")
    frame = ""
    if pos == "v." and (framed := _FRAME.fullmatch(headword)):
        frame, headword = headword, framed[2]
    marks = re.findall(r"\[([^\[\]]+)\]", line[: len(line) - len(re.sub(r"^(?:\s*\[[^\[\]]*\])*", "", line))])
    bare = _ENGLISH_SLOTS.sub("", _NOISE.sub("", line))
    parts = re.split(r", (?![^()]*\))", bare) if " " not in headword else [bare]
    terms = tuple(dict.fromkeys(filter(None, (clean(part).strip(" ,") for part in parts))))
    examples = tuple(
        (clean(found[1]), clean(re.split(r"(?<=[.?!]), ", found[2])[0]))
        for each in rest
        if (found := _EXAMPLE.fullmatch(each))
    )
    see = tuple(word for each in rest if each.startswith(" see:") for word in re.findall(r"\{([^{}]+)\}", each))
    synonyms = sum(each.count("{") for each in rest if each.lstrip().startswith("Synonym"))
    ipa = clean(parsed[2] or "")
    return _Article(headword, frame, ipa, grammar, pos, terms, tuple(marks), examples, see, synonyms) if terms else None
