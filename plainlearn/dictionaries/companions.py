"""Reading the files that add to other dictionaries' entries: sentences, wordnets, confusable words and roots."""

import json
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from plainlearn.dictionaries.examples import is_decent
from plainlearn.dictionaries.formats import clean, damaged, read_part, safe_name
from plainlearn.dictionaries.records import Advance, Confusables, DictionaryInfo, Example, Note, Root, Row
from plainlearn.dictionaries.spelling import has_chinese, key_of
from plainlearn.dictionaries.terms import core_of
from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError, MissingExtraError, explain
from plainlearn.workspace.languages import guess_pair, language_code, pair_name
from plainlearn.workspace.messages import _

_HEAD = 16_000
_LEMMA = re.compile(r'"?(\d{8}-[nvasr])"?\t"?(?:([a-z]{3}):)?lemma"?\t([^\t]+)', re.IGNORECASE)
_CREDIT = re.compile(r"CC-BY 2\.0 \(France\) Attribution: (.+)")
_KANA = re.compile("[\u3040-\u30ff]")
_SENTENCE_END = re.compile(r"""[.?!。？！]["”']*\s*$""")
_MOST_ROOT_WORDS = 40


def describe(path: Path) -> DictionaryInfo | None:
    """What a file is, by its first lines. Their shape is in ASCII, so their encoding does not matter yet."""
    try:
        with open(path, "rb") as file:
            head = file.read(_HEAD).replace(b"\0", b"").decode("ascii", "ignore")
    except OSError as error:
        raise explain(error, str(path)) from error
    if lemma := _LEMMA.search(head):
        named = lemma[2] or next(iter(re.findall(r"wn-\w+-([a-z]{3})\b", path.name)), "")
        language = language_code(named) if named else ""
        title = next(iter(re.findall(r"(?m)^\"?# *([^\t\n\"]+)\"?\t", head)), "Open Multilingual Wordnet")
        return DictionaryInfo(safe_name(f"wordnet-{named.lower()}"), clean(title), "wordnet", "en", language)
    if re.search(r"(?m)^\s*%.+\n(?:.*\n){0,3}\s*- ?[\w -]+:", head.replace("\r", "\n").replace("\n\n", "\n")):
        return DictionaryInfo("confusables", "ECDICT's confusable words", "confusables", "en", "zh")
    if head.lstrip().startswith("{") and '"example"' in head:
        return DictionaryInfo("roots", "ECDICT's word roots", "roots", "en", "en")
    firsts = [_cells(line) for line in head.splitlines() if "\t" in line]
    if firsts and sum(any(map(_SENTENCE_END.search, pair[:2])) for pair in firsts) > len(firsts) / 2:
        source, target = _languages(path)
        return DictionaryInfo(f"tatoeba-{pair_name(source, target)}", "Tatoeba", "tatoeba", source, target)
    return None


def read(path: Path, about: DictionaryInfo, advance: Advance) -> Iterator[Row]:
    readers = {"tatoeba": _pairs, "wordnet": _lemmas, "confusables": _confusables, "roots": _roots}
    return readers[about.format](path, about, advance)


def _text(path: Path) -> str:
    return decode(read_part(path), str(path)).text


def _numbered(path: Path, advance: Advance) -> Iterator[tuple[int, str]]:
    lines = _text(path).split("\n")
    for number, line in enumerate(lines, 1):
        if not number % 5000:
            advance(number / len(lines))
        if line.strip():
            yield number, line


def _languages(path: Path) -> tuple[str, str]:
    """Pairs are named for both languages, as "eng-nld.tsv" is, or for the one beside English, as "nld.txt" is."""
    if all(named := guess_pair(path.stem)):
        return named
    pairs = [_cells(line) for line in _text(path).split("\n", 200)[:200]]
    sides = ["".join(pair.text for pair in pairs), "".join(pair.translation for pair in pairs)]
    first, second = (_script(side) for side in sides)
    second = second or ("en" if first else guess_pair(f"eng-{path.stem}")[1])
    return first or ("en" if second else ""), second


def _script(text: str) -> str:
    if sum(map(has_chinese, text)) * 10 < len(text) or not text:
        return ""
    return "ja" if len(_KANA.findall(text)) * 10 > len(text) else "zh"


def _cells(line: str) -> Example:
    """A sentence, its translation and their credit; or each after its number, as Tatoeba's own site gives them."""
    cells = [_unquoted(cell.strip()) for cell in line.split("\t")] + [""] * 3
    if cells[0].isdecimal() and cells[2].isdecimal():
        return Example(cells[1], cells[3], f"tatoeba.org #{cells[0]} & #{cells[2]}, CC BY 2.0 FR")
    return Example(cells[0], cells[1], _CREDIT.sub(r"\1, CC BY 2.0 FR", cells[2]))


def _unquoted(cell: str) -> str:
    """A spreadsheet puts quotes round a cell. A sentence's own come in pairs inside it."""
    inner = cell[1:-1]
    return inner.replace('""', '"') if cell == f'"{inner}"' and '"' not in inner.replace('""', "") else cell


def _pairs(path: Path, about: DictionaryInfo, advance: Advance) -> Iterator[Row]:
    pairs = dict.fromkeys(_cells(line) for _number, line in _numbered(path, advance) if "\t" in line)
    first, second = (_simplifier(language) for language in (about.source, about.target))
    # A search takes the first few that it finds, so those with a translation lead, in an order that favours no kind.
    for pair in sorted(pairs, key=lambda pair: (not pair.translation, zlib.crc32(pair.text.encode()))):
        english = pair.translation if about.target == "en" else pair.text
        if _SENTENCE_END.search(pair.text) and is_decent(english):
            yield Example(first(clean(pair.text)), second(clean(pair.translation)), clean(pair.credit) or path.name)


def _simplifier(language: str) -> Callable[[str], str]:
    """The dictionaries are in simplified characters, and a third of Tatoeba's Chinese is not."""
    if language != "zh":
        return str
    try:
        import opencc
    except ImportError:
        raise MissingExtraError("dictionary") from None
    convert = opencc.OpenCC("tw2s").convert
    marks = str.maketrans("?!,;", "？！，；")
    return lambda text: re.sub(r"(?<![ -~]) ?([?!,;]) ?", lambda mark: mark[1].translate(marks), convert(text))


def _lemmas(path: Path, about: DictionaryInfo, advance: Advance) -> Iterator[Row]:
    for number, line in _numbered(path, advance):
        if lemma := _LEMMA.match(line.strip()):
            # The Chinese wordnet marks an ending with a plus: 美丽+的.
            word = clean(lemma[3].strip('"').replace("+", "").replace("_", " "))
            synset = lemma[1].lower().replace("-s", "-a")
            yield Note("lemma", synset, word)
            yield Note("synset", core_of(word), synset)
        elif re.match(r"\d", line) and line.count("\t") < 2:
            raise damaged(path, number)


def _confusables(path: Path, about: DictionaryInfo, advance: Advance) -> Iterator[Row]:
    for group in re.split(r"(?m)^\s*%.*", _text(path))[1:]:
        notes = tuple(
            (clean(word), clean(note)) for word, note in re.findall(r"(?m)^\s*- ?([^:：\n]+)[:：](.+)", group)
        )
        shared = next(iter(re.findall('[“"](.+?)[”"]', group.partition("- ")[0])), "")
        body = json.dumps(Confusables(clean(shared), notes), ensure_ascii=False)
        if len(notes) > 1:
            yield from (Note("confusables", key, body) for key in dict.fromkeys(key_of(word) for word, _note in notes))


def _roots(path: Path, about: DictionaryInfo, advance: Advance) -> Iterator[Row]:
    try:
        for spelling, fields in json.loads(_text(path)).items():
            # Numbers tell two roots or words of one spelling apart: "-ar1".
            words = tuple(re.sub(r"\d", "", clean(word)) for word in fields["example"])
            name, origin = re.sub(r"\d", "", clean(spelling)), clean(fields.get("origin", ""))
            root = Root(name, clean(fields["meaning"]).rstrip(";"), origin, words[:_MOST_ROOT_WORDS])
            yield from (Note("root", key_of(word), json.dumps(root)) for word in dict.fromkeys(words))
    except json.JSONDecodeError as error:
        raise damaged(path, error.lineno) from None
    except (AttributeError, KeyError, TypeError):
        raise LearnError(
            _("each root needs its 'meaning' and its 'example' words; get a complete copy"), str(path)
        ) from None
