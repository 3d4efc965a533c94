"""MDict dictionaries: articles in HTML (.mdx), and their sounds (.mdd). mdict-utils unpacks both."""

import contextlib
import glob
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import lzokay
from mdict_utils.base import readmdict

from plainlearn.dictionaries.articles import read_article, text_of
from plainlearn.dictionaries.drafts import Languages
from plainlearn.dictionaries.formats import LARGEST_PART, clean, damaged, rows_of, safe_name
from plainlearn.dictionaries.records import Advance, DictionaryEntry, DictionaryInfo, Form, Recording, Row
from plainlearn.dictionaries.spelling import has_chinese, key_of, loose_key
from plainlearn.workspace.errors import LearnError, explain
from plainlearn.workspace.fetching import too_large
from plainlearn.workspace.languages import guess_pair
from plainlearn.workspace.messages import _

LARGEST_UNPACKED = 4_000_000_000
LARGEST_BLOCK = 200_000_000
LARGEST_ARTICLE = 5_000_000
_LARGEST_HEADER = 5_000_000
_LARGEST_SOUND = 500_000
_LINK = "@@@LINK="
_HEADWORD = re.compile("[^@<>]{1,100}")
_SAMPLE = 300
# A file is known by its first bytes, so that no player is handed a playlist or a page under a sound's name.
_SOUNDS = {
    ".mp3": re.compile(rb"ID3|\xff[\xe0-\xff]"),
    ".wav": re.compile(rb"(?s)RIFF....WAVE"),
    ".spx": re.compile(rb"(?s)OggS.{24}Speex"),
    ".ogg": re.compile(rb"OggS"),
    ".m4a": re.compile(rb"(?s)....ftyp"),
}
_SPELT_LANGUAGES = ("en", "de", "es", "fr", "it", "nl", "pl", "pt", "ru", "sv", "tr")
_SPELT_WORDS = re.compile(r"[^\W\d_]{2,}")

# Older dictionaries are packed with LZO, for which the library wants a module that has to be compiled.
readmdict.lzo = SimpleNamespace(decompress=lambda data: lzokay.decompress(data[5:], int.from_bytes(data[1:5])))


class _Bounded(readmdict.MDict):  # type: ignore[misc]
    """The library's reader, with limits, and with no attempt on a locked file."""

    def __init__(self, path: Path) -> None:
        self._path, self._unpacked = path, 0
        with open(path, "rb") as file:
            if int.from_bytes(file.read(4)) > _LARGEST_HEADER or b"<" not in file.read(4):
                raise LearnError(_("this is not an MDict dictionary; get a complete copy"), str(path))
        self._is_text = path.suffix.lower() == ".mdx"
        if self._is_text and path.stat().st_size > LARGEST_PART:
            raise too_large(str(path), LARGEST_PART)
        super().__init__(str(path), "" if self._is_text else "UTF-16")

    def _read_keys(self) -> Any:
        if self._encrypt & 1:
            message = _("this dictionary is encrypted for a registered user; ask its publisher for an open copy")
            raise LearnError(message, str(self._path))
        # With no encoding named, the library would read nothing.
        self._encoding: str = self._encoding or "UTF-8"
        return super()._read_keys()

    def _decode_block(self, block: bytes, size: int) -> bytes:
        self._unpacked += size
        if size > LARGEST_BLOCK or (self._is_text and self._unpacked > LARGEST_UNPACKED):
            raise too_large(str(self._path), LARGEST_BLOCK if size > LARGEST_BLOCK else LARGEST_UNPACKED)
        return bytes(super()._decode_block(block, size))

    def records(self) -> Iterator[tuple[str, bytes]]:
        count = 0
        with _reading(self._path):
            for key, record in self.items():
                count += 1
                yield key.decode(), record
        if count < len(self):
            raise damaged(self._path)

    def articles(self) -> Iterator[tuple[str, str]]:
        styles = {int(number): pair for number, pair in self._stylesheet.items() if number.strip().isdigit()}
        for key, record in self.records():
            if len(record) > LARGEST_ARTICLE:
                raise too_large(f"{self._path}: {clean(key)}", LARGEST_ARTICLE)
            text = record.decode(self._encoding, "replace").strip("\0\ufeff \r\n")
            yield clean(key), _styled(text, styles) if styles else text


def _styled(text: str, styles: dict[int, tuple[bytes, bytes]]) -> str:
    """A compact dictionary numbers its markup: "`1`" opens the first style, which lasts to the next number."""
    first, *rest = re.split(r"`(\d{1,3})`", text)
    pairs = ((styles.get(int(number), (b"", b"")), part) for number, part in zip(rest[::2], rest[1::2], strict=True))
    return first + "".join(f"{start.decode()}{part}{end.decode()}" for (start, end), part in pairs)


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise explain(error, str(path)) from error
    except LearnError:
        raise
    # The library checks a file with assertions, and raises whatever its unpacking does.
    except Exception as error:
        raise damaged(path) from error


def _opened(path: Path) -> _Bounded:
    with _reading(path):
        return _Bounded(path)


def describe(path: Path) -> DictionaryInfo:
    """A header names no languages. The title may, and otherwise the first articles show them."""
    book = _opened(path)
    title = clean(text_of(book.header.get(b"Title", b"").decode()))[:80]
    # This is what the program that makes these files leaves there.
    title = path.stem if not title or title.startswith("Title (No HTML") else title
    source, target = guess_pair(title, path.stem)
    if not source:
        keys = [key.decode() for key in book]
        articles = (text for _key, text in book.articles() if not text.startswith(_LINK))
        sample = islice(articles, 0, 10 * _SAMPLE, 10 if len(keys) > _SAMPLE else 1)
        source = _language_of_keys(keys)
        target = _language_of_text(" ".join(text_of(text[:20_000]) for text in sample), source)
    return DictionaryInfo(safe_name(path.stem), title, "mdict", source, target)


def _language_of_keys(keys: list[str]) -> str:
    return _wide_language("".join(keys[:: len(keys) // _SAMPLE + 1]), 0.5) or _spelt_language(" ".join(keys))


def _language_of_text(text: str, source: str) -> str:
    if source in ("zh", "ja", "ko"):
        return _wide_language(text, 0.6) or _spelt_language(text)
    # An article repeats its headword and has examples, so its own language wins only by far.
    return _wide_language(text, 0.03) or (source if _spelt_language(text, 0.8) == source else "")


def _wide_language(text: str, least: float) -> str:
    kana, hangul = (len(re.findall(letters, text)) for letters in ("[\u3040-\u30ff]", "[\uac00-\ud7af]"))
    if (wide := kana + hangul + sum(map(has_chinese, text))) <= least * len(text):
        return ""
    return "ja" if kana > wide / 10 else "ko" if hangul > wide / 2 else "zh"


def _spelt_language(text: str, least: float = 0.5) -> str:
    """Each word votes for the language in which it is commonest. Empty if none has enough of the votes."""
    import wordfreq

    words = Counter(_SPELT_WORDS.findall(text.lower()))
    best: dict[str, tuple[float, str]] = {}
    for language in _SPELT_LANGUAGES:
        shares = wordfreq.get_frequency_dict(language, "small")
        for word in shares.keys() & words.keys():
            best[word] = max(best.get(word, (0.0, "")), (shares[word], language))
    votes: Counter[str] = Counter()
    for word, (_share, language) in best.items():
        votes[language] += words[word]
    return next((language for language, count in votes.most_common(1) if count > least * votes.total()), "")


def sound_files(path: Path) -> list[Path]:
    """A large dictionary has several: name.mdd, name.1.mdd and so on."""
    beside = path.parent.glob(f"{glob.escape(path.stem)}.*")
    return sorted(each for each in beside if re.fullmatch(r"(?i)(?:\.\d+)?\.mdd", each.name[len(path.stem) :]))


def read(path: Path, about: DictionaryInfo, advance: Advance) -> Iterator[Row]:
    book, languages = _opened(path), Languages(about.source, about.target)
    # A damaged one is found now, and not after the articles.
    archives = [_opened(each) for each in sound_files(path)]
    share = 0.7 if archives else 1.0
    links: list[tuple[str, str]] = []
    sounds: dict[str, list[str]] = {}
    defined: set[str] = set()
    phrases: dict[str, DictionaryEntry] = {}
    for done, (headword, markup) in enumerate(book.articles()):
        if not done % 200:
            advance(share * done / len(book))
        key = key_of(headword)
        if markup.startswith(_LINK):
            links.append((key, key_of(clean(markup.removeprefix(_LINK)))))
            continue
        # Keys such as "@help_12" are the dictionary's own pages.
        if not _HEADWORD.fullmatch(headword):
            continue
        article = read_article(headword, markup, languages)
        if article.pointer:
            links.append((key, key_of(article.pointer)))
        if article.sound:
            sounds.setdefault(_file_key(article.sound), []).append(key)
        for entry in article.entries:
            if entry.headword == headword:
                defined.add(key)
                yield from rows_of(entry, about)
            else:
                phrases.setdefault(key_of(entry.headword), entry)
    for key in sorted(phrases.keys() - defined):
        yield from rows_of(phrases[key], about)
    yield from _forms(links, defined | phrases.keys())
    yield from _recordings(archives, sounds, lambda done: advance(share + (1 - share) * done))


def _forms(links: list[tuple[str, str]], defined: set[str]) -> Iterator[Form]:
    """A link from another spelling or an inflection. One from an idiom or a translation only says where to look."""
    onward = dict(links)
    for form, target in dict.fromkeys(links):
        for _hop in range(5):
            target = target if target in defined else onward.get(target, target)
        is_same_kind = form.count(" ") == target.count(" ") or loose_key(form) == loose_key(target)
        is_same_script = not (has_chinese(form) and target.isascii())
        if target in defined and form != target and is_same_kind and is_same_script and _HEADWORD.fullmatch(form):
            yield Form(form, target)


def _file_key(name: str) -> str:
    """An article may name "uk/word.spx" where the archive has "\\UK\\word.mp3"."""
    return name.replace("\\", "/").lower().lstrip("./").rpartition(".")[0]


def _recordings(archives: list[_Bounded], wanted: dict[str, list[str]], advance: Advance) -> Iterator[Recording]:
    """Only the headwords' own sounds are kept."""
    archives = [archive for archive in archives if any(_file_key(key.decode()) in wanted for key in archive)]
    records = (record for archive in archives for record in archive.records())
    for done, (name, data) in enumerate(records):
        if not done % 500:
            advance(done / sum(map(len, archives)))
        if (keys := wanted.get(_file_key(name))) and len(data) <= _LARGEST_SOUND:
            suffix = next((suffix for suffix, start in _SOUNDS.items() if start.match(data)), None)
            yield from (Recording(key, suffix, data) for key in dict.fromkeys(keys) if suffix)
