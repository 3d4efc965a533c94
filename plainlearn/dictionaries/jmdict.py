"""FreeDict's edition of JMdict, in whose articles spellings, readings, notes and translations run together."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from plainlearn.dictionaries import frequency
from plainlearn.dictionaries.formats import clean, rows_of
from plainlearn.dictionaries.records import DictionaryEntry, DictionaryInfo, Form, Gloss, Row, Wins
from plainlearn.dictionaries.spelling import key_of

_KANA = re.compile(r"[\u3040-\u30ff〜]+")
_KANJI = re.compile(r"[\u3400-\u9fff]")
_IN_KANA = "word usually written using kana alone"
# Nothing stands between a note and the translation after it. Each has its label.
_NOTES = {
    _IN_KANA: "",
    "yojijukugo": "",
    "abbreviation": "",
    "onomatopoeic or mimetic word": "",
    "idiomatic expression": "",
    "sensitive": "",
    "proverb": "proverb",
    "colloquialism": "informal",
    "familiar language": "informal",
    "honorific or respectful (sonkeigo) language": "honorific",
    "polite (teineigo) language": "polite",
    "humble (kenjougo) language": "humble",
    "jocular, humorous term": "humorous",
    "children's language": "children's",
    "female term or language": "women's",
    "male term or language": "men's",
    "poetical term": "poetic",
    "manga slang": "slang",
    "slang": "slang",
    "derogatory": "offensive",
    "vulgar expression or word": "offensive",
    "archaism": "archaic",
    "obsolete term": "archaic",
    "obscure term": "rare",
    "rare": "rare",
}
_NOTE = re.compile(rf"Note: ({'|'.join(map(re.escape, _NOTES))})")
_SELDOM = ("slang", "offensive", "archaic", "rare")
_PARTS_OF_SPEECH = (
    ("n.", r"noun \("),
    ("adj.", r"adjective \(|adjectival nouns|pre-noun|`?'?taru"),
    ("v.", r"(?:Ichidan|Godan|Kuru|suru|su|Nidan|Yodan|irregular \w+) verb"),
    ("adv.", "adverb"),
    ("pron.", "pronoun"),
    ("conj.", "conjunction"),
    ("int.", "interjection"),
    ("phr.", "expressions"),
    ("num.", "numeric"),
)
# JMdict's marks of a common word. "nf01" to "nf48" are bands of newspaper frequency.
_WEIGHTS = {"ichi1": 4, "spec1": 3, "gai1": 3, "news1": 2, "spec2": 1, "ichi2": 1, "news2": 1, "gai2": 1}
_MOST_SENSES, _MOST_TRANSLATIONS, _LONGEST = 4, 3, 28
_KNOWN_SHARE, _COMMON_SHARE = 2e-8, 1e-6


class _Article(NamedTuple):
    entry: DictionaryEntry
    # How common each spelling and reading is for this word.
    weights: dict[str, float]
    # The first, which is in kanji if any is.
    spelling: str
    # For each sense, remarks such as "(esp. 貼る)".
    remarks: tuple[str, ...]


def rows(texts: Iterable[str], about: DictionaryInfo) -> Iterator[Row]:
    spelt: dict[str, list[_Article]] = defaultdict(list)
    for article in _with_own_headwords(filter(None, map(_article, texts))):
        for key in article.weights:
            spelt[key].append(article)
    for key, articles in spelt.items():
        articles.sort(key=lambda article: -article.weights[key])
        own = [(article, entry) for article in articles if (entry := _spelt(article, key))]
        for article, entry in own:
            shown = entry if article is own[0][0] else _secondary(entry, own[0][1])
            # Only a word's usual spelling is offered as a translation.
            yield from rows_of(shown, about, 8 - articles[0].weights[key]) if entry is article.entry else [shown]
        wins = Wins.NEVER if own and own[0][0] is articles[0] else Wins.ALWAYS
        yield from (Form(key, lemma, wins) for article in articles if (lemma := key_of(article.entry.headword)) != key)


def _spelt(article: _Article, key: str) -> DictionaryEntry | None:
    """Each spelling in kanji heads an entry, which starts with the senses that are usually written so."""
    entry = article.entry
    if key_of(entry.headword) == key:
        return entry
    if not _KANJI.search(key):
        return None
    own = [gloss for gloss, remarks in zip(entry.senses, article.remarks, strict=True) if key in remarks]
    senses = (
        *(gloss._replace(rare=gloss.label in _SELDOM) for gloss in own),
        *(g for g in entry.senses if g not in own),
    )
    return DictionaryEntry(key, entry.ipa or entry.headword, senses, obscure=not article.weights[key])


def _with_own_headwords(articles: Iterable[_Article]) -> Iterator[_Article]:
    """Of several words that are usually written いる, the commonest is filed so, and the others under their kanji."""
    taken = set()
    for article in sorted(articles, key=lambda article: -article.weights[key_of(article.entry.headword)]):
        entry = article.entry
        if entry.headword in taken and entry.headword != article.spelling:
            entry = entry._replace(headword=article.spelling, ipa=entry.headword)
        taken.add(entry.headword)
        yield article._replace(entry=entry)


def _secondary(entry: DictionaryEntry, first: DictionaryEntry) -> DictionaryEntry:
    """Another word that is written alike. Its senses follow the first one's, and name their reading."""
    reading = entry.ipa if entry.ipa != first.ipa else ""
    senses = (
        gloss._replace(label=reading or gloss.label, rare=gloss.rare or entry.obscure or place > 1)
        for place, gloss in enumerate(entry.senses)
    )
    return entry._replace(senses=tuple(senses))


def _article(text: str) -> _Article | None:
    head, _newline, body = text.partition("\n")
    weights: dict[str, float] = {}
    for part in re.sub(r" /[^/]*/(?=,|$)", "", head).split(", "):
        marks = re.findall(r"\[(\w+)\]", part)
        band = next((int(mark[2:]) for mark in marks if re.fullmatch(r"nf\d+", mark)), 50)
        if (word := clean(part).rpartition(" ")[2]) and not word.endswith((")", "]")):
            weights[word] = sum(_WEIGHTS.get(mark, 0) for mark in marks) + 1 - band / 50
    parts = [part for part in re.split(r"(?m)^\d+\.(?= |$)", body) if part.strip()]
    remarked = list(_glosses(parts))
    glosses = tuple(gloss for gloss, _remarks in remarked)
    if not weights or not glosses:
        return None
    first = next(iter(weights))
    reading = next(filter(_KANA.fullmatch, weights), first)
    headword = reading if _IN_KANA in parts[0] else first
    is_obscure = not any(weights.values())
    if re.fullmatch("[\u30a0-\u30ff]+", reading) and not is_obscure:
        glosses = tuple(gloss._replace(meaning=re.sub(r"^\w+", _without_origin, gloss.meaning)) for gloss in glosses)
    # A spelling belongs most to the word that is usually written so.
    weights[headword] += 2.5 if weights[headword] else 0.1
    # 人 is ひと "person" before it is the ending じん, and the verbs that also serve as auxiliaries are the most basic.
    factor = 0.4 if not glosses[0].pos else 2 if "(auxiliary verb)" in body else 1
    weights = {word: weight * factor for word, weight in weights.items()}
    entry = DictionaryEntry(headword, "" if headword == reading else reading, glosses, obscure=is_obscure)
    remarks = tuple(remarks for _gloss, remarks in remarked)
    return _Article(entry, {key_of(word): weight for word, weight in weights.items()}, first, remarks)


def _without_origin(match: re.Match[str]) -> str:
    """A loanword's origin is glued to its first translation: "bierbeer"."""
    word, shares = match[0], frequency.shares("en")
    if not shares or shares.get(word.lower(), 0) > _KNOWN_SHARE:
        return word
    ends = (word[start:] for start in range(2, len(word) - 2))
    return next((end for end in ends if shares.get(end.lower(), 0) > _COMMON_SHARE), word)


def _glosses(parts: Iterable[str]) -> Iterator[tuple[Gloss, str]]:
    pos = ""
    for place, part in enumerate(parts):
        labels = [_NOTES[note] for note in _NOTE.findall(part)]
        *notes, line = _NOTE.sub("\n", part).strip().split("\n")
        kinds = (pos for note in notes for pos, start in _PARTS_OF_SPEECH if re.match(rf"\s*\((?:{start})", note))
        pos = next(kinds, "" if re.match(r"\s*\((?:suffix|prefix|counter|particle|aux)", part) else pos)
        terms = re.split(r", (?![^()]*\))", clean(re.sub(r"\{[^{}]*\}|\[[^\[\]]*\]", "", line)))
        label = next(filter(None, labels), "")
        shown = [term for count, term in enumerate(terms[:_MOST_TRANSLATIONS]) if not count or len(term) <= _LONGEST]
        if meaning := ", ".join(shown).strip(", "):
            gloss = Gloss(pos, meaning, "en", label=label, rare=label in _SELDOM or place >= _MOST_SENSES)
            yield gloss, " ".join(re.findall(r"\((?:esp|usu)\. [^()]*\)|\([^()]* only\)", part))
