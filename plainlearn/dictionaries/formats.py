"""What the readers of dictionary formats share: finding and unpacking the files, and parsing an article in them."""

import contextlib
import gzip
import os
import re
import unicodedata
import zlib
from collections.abc import Iterator
from pathlib import Path

from plainlearn.dictionaries.records import Backlink, DictionaryEntry, DictionaryInfo, Gloss, Row
from plainlearn.dictionaries.spelling import key_of, tidy, translations_in
from plainlearn.workspace.errors import LearnError, explain
from plainlearn.workspace.messages import _

_MAIN_SUFFIXES = (".ifo", ".index")
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".tab", ".json")
_PART_SUFFIXES = (".idx", ".idx.gz", ".dict", ".dict.dz", ".syn", ".syn.dz")

LARGEST_PART = 1_000_000_000
_CHUNK = 1 << 22

_PARTS_OF_SPEECH = {
    "n.": "n noun pl pn",
    "v.": "v vt vi vb verb",
    "adj.": "a s adj adjective",
    "adv.": "r ad adv adverb",
    "prep.": "prep preposition",
    "conj.": "conj conjunction",
    "pron.": "pron pronoun",
    "interj.": "int interj interjection",
    "num.": "num numeral",
    "art.": "art article",
    "aux.": "aux",
    "abbr.": "abbr",
}
_POS = {name: pos for pos, names in _PARTS_OF_SPEECH.items() for name in names.split()}
_LEADING_POS = re.compile(r"([a-z]+)\.(?:\s*[&/,]?\s*(?:vt|vi|v|n|adj|adv)\.)*\s*")
_NUMBER = re.compile(r"(?:\d{1,2}[.):]|\(\d{1,2}\)|[•*])(?:\s+|$)")
_SOUND = re.compile(r"/([^/]+)/|\[([^\[\]\u3400-\u9fff]+)\]")
_IPA_MARKS = str.maketrans({"'": "ˈ", "’": "ˈ", "‘": "ˈ", "ˊ": "ˈ", ":": "ː", "ә": "ə", "є": "ɛ"})
_LONGEST_BACKLINK = 3


def main_files_in(folder: Path) -> list[Path]:
    """The StarDict and dictd dictionaries in a folder, and in the folders directly inside it."""
    found: list[Path] = []
    with contextlib.suppress(OSError):
        found += sorted(folder.glob("*"))
        found += sorted(folder.glob("*/*"))
    return [path for path in found if path.suffix in _MAIN_SUFFIXES and not path.name.startswith(".")]


def parts_of(main: Path) -> list[Path]:
    return [main, *(part for suffix in _PART_SUFFIXES if (part := main.with_suffix(suffix)).exists())]


def main_file(path: Path) -> Path:
    """The file that stands for a dictionary, given its folder or any one of its files."""
    try:
        os.stat(path)
    except OSError as error:
        raise explain(error, str(path)) from error
    if path.is_dir():
        found = main_files_in(path) or sorted(path.glob("*.[mM][dD][xX]")) or sorted(path.glob("ecdict.csv"))
        if len(found) > 1:
            raise LearnError(
                _("this folder holds several dictionaries; name one, such as {file}", file=found[0]),
                str(path),
            )
    elif path.suffix.lower() in (*_TABLE_SUFFIXES, ".mdx") or path.suffix in _MAIN_SUFFIXES:
        found = [path]
    elif path.suffix.lower() == ".mdd":
        stems = [path.stem, re.sub(r"\.\d+$", "", path.stem)]
        found = [main for stem in stems if (main := path.with_name(f"{stem}.mdx")).exists()]
    else:
        stems = [path.name.removesuffix(suffix) for suffix in _PART_SUFFIXES if path.name.endswith(suffix)]
        beside = (path.with_name(stem + suffix) for stem in stems for suffix in _MAIN_SUFFIXES)
        found = [main for main in beside if main.exists()]
    if not found:
        message = _("no dictionary is here; give an .mdx, ECDICT's .csv, a StarDict .ifo or a dictd .index, unpacked")
        raise LearnError(message, str(path))
    return found[0]


def safe_name(text: str) -> str:
    return re.sub(r"[^\w-]+", "-", text.lower()).strip("-")[:60] or "dictionary"


def find_part(main: Path, *suffixes: str) -> Path:
    for suffix in suffixes:
        if (path := main.with_suffix(suffix)).exists():
            return path
    missing = main.with_suffix(suffixes[0]).name
    raise LearnError(_("{file} is missing; keep all of a dictionary's files in one folder", file=missing), str(main))


def read_part(path: Path) -> bytes:
    chunks, size = [], 0
    try:
        # dictzip is gzip with a table for seeking, which reading from the start does not need.
        with gzip.open(path) if path.suffix in (".gz", ".dz") else open(path, "rb") as file:
            while chunk := file.read(_CHUNK):
                chunks.append(chunk)
                if (size := size + len(chunk)) > LARGEST_PART:
                    message = _(
                        "this holds more than {size} MB; use a smaller dictionary",
                        size=LARGEST_PART // 1_000_000,
                    )
                    raise LearnError(message, str(path))
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise damaged(path) from None
    except OSError as error:
        raise explain(error, str(path)) from error
    return b"".join(chunks)


def damaged(path: Path, line: int | None = None) -> LearnError:
    return LearnError(_("the file is cut short or damaged; get a complete copy"), str(path), line)


def part_of_speech(name: str) -> str:
    return _POS.get(name.strip(" .").lower(), "")


def split_pos(line: str) -> tuple[str, str]:
    """ "vt. 放弃" as ("v.", "放弃")."""
    if (match := _LEADING_POS.match(line)) and (pos := _POS.get(match[1])):
        return pos, line[match.end() :]
    return "", line


def as_ipa(sound: str) -> str:
    """Real IPA signs, between slashes, for the look-alikes that older dictionaries type."""
    sound = sound.strip(" /[]")
    return f"/{sound.translate(_IPA_MARKS)}/" if sound else ""


def clean(text: str) -> str:
    """One line without control characters, which would reach the terminal."""
    text = " ".join(re.sub(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]", "", text).split())
    return text if text.isascii() else unicodedata.normalize("NFC", text).replace("ĳ", "ij").replace("Ĳ", "IJ")


def parse_article(headword: str, text: str, language: str, ipa: str = "") -> DictionaryEntry:
    """Each line is a sense, apart from a repeated headword, a pronunciation and a part of speech."""
    senses: list[Gloss] = []
    pos = ""
    lines = [line for raw in text.splitlines() if (line := clean(raw))]
    if lines and lines[0].lower().startswith(headword.lower()):
        rest = lines[0][len(headword) :].strip()
        if (not rest and len(lines) > 1) or _SOUND.match(rest):
            lines[0] = rest
    for line in lines:
        line = line.removeprefix("*") if line.startswith("*[") else line
        sound = _SOUND.match(line)
        # Brackets before a meaning hold a subject label, unless what they hold is plainly IPA.
        if sound and not senses and (sound[1] or sound[0] == line or not sound[0].isascii()):
            ipa, line = ipa or as_ipa(sound[0]), line[sound.end() :].strip()
        if len(line) > 1 and part_of_speech(line) and line is not lines[-1]:
            pos = part_of_speech(line)
            continue
        if number := _NUMBER.match(line):
            line = line[number.end() :]
        own_pos, line = split_pos(line)
        pos = own_pos or pos
        if line:
            senses.append(Gloss(pos, line, language))
    return DictionaryEntry(headword, ipa, tuple(senses))


def rows_of(entry: DictionaryEntry, about: DictionaryInfo, rank: float = 0) -> Iterator[Row]:
    """An entry, and the links that let a bilingual dictionary be read backwards."""
    if not entry.senses:
        return
    yield entry
    if about.source == about.target or entry.obscure:
        return
    meanings = (sense.meaning for sense in entry.senses if sense.language == about.target)
    terms = dict.fromkeys(key_of(term) for meaning in meanings for term in translations_in(meaning))
    for place, term in enumerate(terms):
        if term.count(" ") < _LONGEST_BACKLINK:
            yield Backlink(term, rank + place, tidy(entry.headword))
