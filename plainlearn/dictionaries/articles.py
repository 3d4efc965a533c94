"""Senses from a dictionary's HTML. Only its text is taken: no tag, script, style or address reaches an entry."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree

from plainlearn.dictionaries.drafts import Languages, SenseDraft, has_wide, pos_in, read_lines
from plainlearn.dictionaries.formats import as_ipa, clean
from plainlearn.dictionaries.records import DictionaryEntry
from plainlearn.dictionaries.spelling import key_of

_BREAKS = frozenset(["br", "p", "div", "li", "dd", "dt", "tr", "hr", "h1", "h2", "h3", "h4", "blockquote", "section"])
_UNSEEN = frozenset("script style head title template noscript iframe object svg audio video button select nav".split())  # noqa: SIM905
_SOUND_LINK = re.compile(r"""(?:sound|snd)://([^"'<>]{1,300})""", re.IGNORECASE)
_ENTRY_LINK = re.compile(r"""(?:entry|bword)://([^"<>#]{1,200})""", re.IGNORECASE)
# Some dictionaries make a link of every word, which is most of their bulk.
_IDLE_TAG = re.compile(r"(?i)</?(?:xhtml:a|html|body)\b[^<>]{0,500}>")
# Many never close a font, which would nest too deep for the parser.
_FONT = re.compile(r"(?i)</?font\b[^<>]{0,500}>")
_POINTER = re.compile(r"(?i)[^\w]*(?:\d\W*)?(?:[→=⇒➔]|see\b|参?[见見]|同\b|(?:past|plural)\b[\w ]* of\b)")
_RELATION = re.compile(r"(?i)^\W*(?:(syn(?:onyms?)?|同义词)|(opp(?:osites?)?|antonyms?|反义词))(?-i:(?![a-z]))\W*")
_STYLE = re.compile(r"【STYLE标签】\W*([A-Z-]+)")
_RELATED_WORD = re.compile(r"[^\W\d][\w' -]{1,24}")
_SLOTS = {"somebody": "sb", "someone": "sb", "something": "sth"}
_LONGEST_LABEL = 30


class Article(NamedTuple):
    # The word's own entry, if it has senses, and then those of its idioms and phrasal verbs.
    entries: list[DictionaryEntry]
    # The name of the file in which the word is said.
    sound: str
    # The headword to which it sends the reader, if it does nothing else.
    pointer: str


class _Scope(NamedTuple):
    """What holds for the senses that follow."""

    pos: str = ""
    phrase: str = ""
    labels: tuple[str, ...] = ()
    in_sense: bool = False
    lists_examples: bool = False


def read_article(headword: str, markup: str, languages: Languages) -> Article:
    root = _parsed(markup)
    if root is None:
        return Article([], "", "")
    reader = _Reader(headword, languages)
    reader.walk(root, _Scope())
    drafts, ipa, links = reader.drafts, reader.ipa, list(dict.fromkeys(_ENTRY_LINK.findall(markup)))
    if not reader.has_definitions:
        lines = _lines(root)
        said = [line for line in lines if key_of(line) != key_of(headword)]
        is_pointer = len(links) == 1 and len(said) <= 2 and any(map(_POINTER.match, said))
        ipa, drafts = ("", []) if is_pointer or reader.has_senses else read_lines(headword, lines, languages)
    entries = []
    for phrase in dict.fromkeys(["", *(draft.phrase for draft in drafts)]):
        if glosses := tuple(dict.fromkeys(d.gloss(languages) for d in drafts if d.phrase == phrase)):
            same, opposite = (tuple(dict.fromkeys(words))[:8] for words in (reader.synonyms, reader.antonyms))
            own = DictionaryEntry(headword, ipa or reader.ipa, glosses, same, opposite)
            entries.append(DictionaryEntry(phrase, "", glosses) if phrase else own)
    return Article(entries, _sound_of(markup), clean(unquote(links[0])) if links and not entries else "")


def text_of(markup: str) -> str:
    root = _parsed(markup)
    return "" if root is None else "\n".join(_lines(root))


def _parsed(markup: str) -> Any:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True)
    # A font with a class may say what it holds.
    markup = markup if "<font class" in markup else _FONT.sub("", markup)
    markup = _IDLE_TAG.sub("", markup).replace("xhtml:", "").replace("\0", "")
    # Without tags, or with nothing but styling, a line's end is meant as one.
    markup = markup if re.search(r"(?i)<(?:br|p|div|li)\b|class=", markup) else markup.replace("\n", "<br>")
    return etree.fromstring(markup.encode() or b" ", parser)


def _sound_of(markup: str) -> str:
    """The first, unless it is an example's, as it is where the word itself has none."""
    first = _SOUND_LINK.search(markup)
    return unquote(first[1]) if first and not re.search(r"(?i)exa_?pron|\bexa/|__(?:gb|us)s_\d", first[1]) else ""


@cache
def _roles() -> dict[str, list[str]]:
    table = tomllib.loads(Path(__file__).with_name("markup.toml").read_text(encoding="utf-8"))
    return {role: names.split() for role, names in table.items()}


@lru_cache(maxsize=4096)
def _role_of(tag: str, classes: str) -> str:
    if tag in _UNSEEN:
        return "aside"
    # A link takes its looks, and so its class, from what it stands in.
    names = [name for name in (tag, *classes.lower().split()) if (tag, name) != ("a", "definition")]
    return next((role for role, known in _roles().items() if any(fnmatchcase(a, b) for a in names for b in known)), "")


def _role(element: Any) -> str:
    if (element.get("id") or "").startswith("word_gram"):
        return "aside"
    return _role_of(element.tag, element.get("class") or "")


def _lines(element: Any) -> list[str]:
    """All that a reader would see."""
    parts = []
    for event, each in (walker := etree.iterwalk(element, ("start", "end"))):
        parts.append("\n" if each.tag in _BREAKS else " " if each.tag == "td" else "")
        if event == "start" and each.tag in _UNSEEN:
            walker.skip_subtree()
        elif text := each.text if event == "start" else each is not element and each.tail:
            parts.append(text.replace("\n", " "))
    return [line for raw in "".join(parts).split("\n") if (line := clean(raw))]


@dataclass
class _Content:
    """The text of one definition or example, and the marked parts that stand within it."""

    text: str = ""
    translation: str = ""
    # The roles that count as text here, beside those that always do.
    plain: tuple[str, ...] = ()
    inner: list[tuple[str, Any]] = field(default_factory=list)

    def take(self, element: Any, is_translation: bool = False) -> "_Content":
        self._add(element.text, is_translation)
        for child in element:
            role = _role(child)
            self._add("\n" if child.tag in _BREAKS else "", is_translation, keeps_break=True)
            if role in ("", "translation", "pronunciation", "phrase", *self.plain):
                self.take(child, is_translation or role == "translation")
            elif role != "aside":
                self.inner.append((role, child))
                self._add("=" if role == "label" and self.text.endswith("(") else "", is_translation)
            self._add("\n" if child.tag in _BREAKS else "", is_translation, keeps_break=True)
            self._add(child.tail, is_translation)
        return self

    def _add(self, text: str | None, is_translation: bool, keeps_break: bool = False) -> None:
        text = text if keeps_break else text and text.replace("\n", " ")
        if text and is_translation:
            self.translation += text
        elif text:
            self.text += text


class _Reader:
    """It goes by the names in markup.toml, in the order of the page."""

    def __init__(self, headword: str, languages: Languages) -> None:
        self._headword, self._languages = headword, languages
        self.drafts: list[SenseDraft] = []
        self.synonyms: list[str] = []
        self.antonyms: list[str] = []
        self.ipa, self.has_definitions, self.has_senses = "", False, False
        # The sense to which examples and a translation now belong.
        self._open: SenseDraft | None = None

    def walk(self, element: Any, scope: _Scope) -> _Scope:
        """What an element says of its senses ends with it. One without senses is a heading for those that follow."""
        outer, count = scope, len(self.drafts)
        self._loose(element.text)
        for child in element:
            before = len(self.drafts)
            scope = self._visit(child, _role(child), scope)
            scope = scope._replace(labels=outer.labels) if len(self.drafts) > before and not scope.in_sense else scope
            self._loose(child.tail)
        if len(self.drafts) == count:
            return scope
        return outer if scope.phrase != outer.phrase else outer._replace(pos=scope.pos)

    def _visit(self, element: Any, role: str, scope: _Scope) -> _Scope:
        if role == "part_of_speech":
            return scope._replace(pos=pos_in(" ".join(_lines(element))))
        if role == "phrase":
            return scope._replace(phrase=self._phrase(_Content().take(element).text))
        if role == "label":
            return scope._replace(labels=(*scope.labels, *self._labels(element)))
        if role in ("sense", "sense_with_list"):
            self._open, self.has_senses = None, self.has_senses or role == "sense_with_list"
            self.walk(element, scope._replace(in_sense=True, lists_examples=role == "sense_with_list"))
            self._open = None
        elif role == "definition":
            return self._definition(element, scope)
        elif role == "example" or (element.tag == "li" and scope.lists_examples and not role):
            return self._example(element, scope)
        elif role == "translation":
            self._translation(element, scope)
        elif role == "pronunciation" and not (self.ipa or self.drafts):
            self.ipa = as_ipa(re.split("[;,$]", clean(_Content().take(element).text))[0])
        elif role in ("reference", "synonym", "antonym") and not scope.phrase:
            self._related(element, role)
        elif not role:
            return self.walk(element, scope)
        return scope

    def _definition(self, element: Any, scope: _Scope) -> _Scope:
        content = _Content().take(element)
        if any(role in ("definition", "sense") for role, _inner in content.inner):
            return self.walk(element, scope)
        own = scope
        for role, inner in content.inner:
            own = self._visit(inner, role, own) if role in ("part_of_speech", "label") else own
        lines = [line for raw in content.text.split("\n") if (line := clean(raw))]
        is_collins = scope.lists_examples
        if is_collins:
            if not any(role == "part_of_speech" for role, _inner in content.inner) and not _is_sentence(lines):
                return scope
            own = own._replace(labels=(*own.labels, *_STYLE.findall("".join(element.itertext()))))
            own = own._replace(phrase=self._phrase(_bold_in(element))) if own.pos == "phrase" else own
        self.has_definitions = True
        if lines[1:] and not (content.translation.strip() or is_collins):
            drafts = read_lines(self._headword, lines, self._languages)[1]
        else:
            drafts = [SenseDraft.of(" ".join(lines), content.translation, self._languages)]
        for draft in drafts:
            self._add(draft, own)
        for role, inner in content.inner:
            if role not in ("part_of_speech", "label"):
                self._visit(inner, role, own)
        return scope

    def _add(self, draft: SenseDraft, scope: _Scope) -> None:
        if (draft.text or draft.translation) and not (self._open and self._open.absorb(draft)):
            draft.pos, draft.phrase = "" if scope.phrase else draft.pos or scope.pos, scope.phrase
            draft.labels = (*scope.labels, *draft.labels)
            self.drafts.append(draft)
            self._open = draft

    def _example(self, element: Any, scope: _Scope) -> _Scope:
        content = _Content().take(element)
        if any(role == "example" for role, _inner in content.inner):
            if not re.search("[A-Za-z]", content.text):
                return self.walk(element, scope)
            # Some of a sentence's words may have its class again.
            content = _Content(plain=("example",)).take(element)
        if any(role in ("definition", "sense") for role, _inner in content.inner):
            return self.walk(element, scope)
        if self._open:
            self._open.add_example(content.text.replace("~", self._headword), content.translation, self._languages)
        return scope

    def _translation(self, element: Any, scope: _Scope) -> None:
        text = _Content().take(element, is_translation=True).translation
        if not (self._open and self._open.translate(text)) and scope.in_sense and not self._open:
            self._add(SenseDraft.of("", text, self._languages), scope)

    def _loose(self, text: str | None) -> None:
        """Chinese straight after English is its translation, whatever it is wrapped in."""
        if text and self._open and self._languages.is_into_wide and has_wide(text) and not re.search("[:：【]", text):
            self._open.translate(text)

    def _phrase(self, text: str) -> str:
        """ "ˌturn sb/sth ↔ ˈdown" is filed as "turn down"."""
        text = re.sub(r"[ˈˌ·↔⇔]|\([^()]*\)", "", text.replace("~", self._headword)).split("|")[0]
        # Of alternatives, as in "catch sb's eye, attention, etc.", it is the first.
        text = text.partition(",")[0] if re.search(r"\betc\b", text) else text
        words = [_SLOTS.get(word, word) for part in clean(text).split() if (word := part.split("/")[0])]
        words = [re.sub(r"^(?:your|sb['’]s|some(?:body|one)['’]s)$", "one's", word) for word in words if word != "etc"]
        kept = [word.strip(",.") for word in words if word not in ("sb", "sth") and not has_wide(word)]
        # A pattern such as "abandon sth" leaves only the word.
        return " ".join(kept) if kept[1:] and key_of(" ".join(kept)) != key_of(self._headword) else ""

    def _labels(self, element: Any) -> Iterator[str]:
        for part in re.split("[,;，；]", clean("".join(_unskipped(element)))):
            label = SenseDraft.of(part.strip(" ()[]（）"), "", self._languages)
            if 1 < len(text := label.text or label.translation) <= _LONGEST_LABEL:
                yield text

    def _related(self, element: Any, role: str) -> None:
        text = " ".join(filter(None, map(str.strip, element.itertext())))
        if named := _RELATION.match(text):
            role, text = "synonym" if named[1] else "antonym", text[named.end() :]
        words = filter(_RELATED_WORD.fullmatch, map(clean, re.split("[,;，；]", text)))
        {"synonym": self.synonyms, "antonym": self.antonyms}.get(role, []).extend(words)


def _unskipped(element: Any) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        yield from () if _role(child) == "aside" and child.get("class") != "sep" else _unskipped(child)
        yield child.tail or ""


def _is_sentence(lines: list[str]) -> bool:
    return bool(re.search(r"\w+ \w+ \w+ .*\.", " ".join(lines)))


def _bold_in(element: Any) -> str:
    """Collins names a phrase only by the bold words of the sentence that explains it."""
    bold = [each for each in element.iter() if each.tag == "b" or "inline_word" in (each.get("class") or "")]
    words = [word for each in bold if each.find("a") is None for word in "".join(each.itertext()).split()]
    return " ".join(dict.fromkeys(words))
