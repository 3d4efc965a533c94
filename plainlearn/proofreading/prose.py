"""The sentences of a text, without its markup, and where each of their characters stands in the text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

# It stands in a sentence for what is not checked: code, a formula, an address, words in another script.
OPAQUE = "\ufffc"
_FOREIGN = "\u0370-\u1dff\u2e80-\u2fff\u3040-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
_WIDE_MARKS = "\u3001-\u303f\uff01-\uff65"
_TARGET = r"\((?:[^()\n]|\([^()\n]*\))*\)"
_INLINE = re.compile(
    rf"""
    (?P<opaque>
        (?<!`)(?P<ticks>`+)(?!`|(?<=\w`)(?:s|t|m|d|ll|re|ve)\b).+?(?<!`)(?P=ticks)(?!`)
      | \$\$.+?\$\$ | \$(?![\s\d])[^$\n]+(?<!\s)\$ | \$\d[^$\s]*\$ | \\\(.+?\\\) | \\[a-zA-Z]+(?:\{{[^{{}}]*\}})*
      | !?\[\[[^\[\]]*\]\] | \{{\{{[^{{}}]*\}}\}} | <(?P<tag>code|kbd|tt)>.*?</(?P=tag)>
      | <?\b(?:https?://|www\.|mailto:)[^\s<>{_FOREIGN}{_WIDE_MARKS}]*[\w/]>?
      | (?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+ | (?<!\S)(?:[#@]|--?|[~.]*/)[A-Za-z][\w/-]*
      | (?<![\w./-])[A-Za-z0-9/-]+(?:(?:_+|::)[A-Za-z0-9]+)+(?:\(\))? | \b\w+\(\) | _{{3,}}
      | (?<![\w./-])[\w./-]+\.(?:com|org|net|edu|gov|cn|io|md|txt|py|rs|js|json|ya?ml|toml|html|pdf|docx?|csv)\b
      | &\#?\w+; | [{_FOREIGN}](?:[{_FOREIGN}{_WIDE_MARKS}]*[{_FOREIGN}])?
    )
  | (?P<markup>
        <!--.*?--> | %%.*?%% | </?[a-zA-Z][^<>]*> | !\[[^\[\]]*\]{_TARGET} | \[[\^!][^\[\]]+\]:?
      | [ ]?[(（][^()（）A-Za-z]*[{_FOREIGN}][^()（）A-Za-z]*[)）]
      | \[(?=[^\[\]]*\][(\[]) | \](?:{_TARGET}|\[[^\[\]]*\])
      | (?<!\s)\*+ | \*+(?!\s) | (?<!\w)_+ | _+(?!\w) | ~~ | (?<!\s)== | ==(?!\s)
      | \\(?=\W) | [\u00ad\u200b-\u200f\u2060\ufeff]
    )
  | (?P<space>\s+)
    """,
    re.VERBOSE | re.DOTALL,
)
_LINE_START = re.compile(r"(?:\s*>)*\s*(?P<item>#{1,6}\s+|(?:[-*+•]|\(?\d{1,3}[.)]|\(?[a-z]\))\s+(?:\[[ xX]\]\s+)?)?")
_NO_PROSE = re.compile(r"\s*(?:\[[^\]^]+\]:\s*\S+.*|[-=*_|:+~\s]*)")
_LIKE_PROSE = re.compile(r"\s*[\"“]?[A-Z][a-z']*,? (?:[^\s=;{}<>_#\\]+ +){4}")
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Za-z])(?<!\b(?:[DMJS]r|Ms|St|vs|No|cf|al|pp|ie|eg))(?<!\b(?:Mrs|etc|Fig|Inc|Ltd))(?<!\bProf)(?<!\.)"
    r"""(?:\.["'”’)]*|[!?]+(?:["'”’)]+(?! [a-z]))?) |(?<=\bI)\. |[。！？] ?"""
)
_SAME_LENGTH = str.maketrans("’‘ʼ", "'''")
# A line that is shorter than this was ended on purpose, as a title or a greeting is.
_WRAPPED = 50


@dataclass(frozen=True)
class Sentence:
    text: str
    # For each character, where it starts and ends in the whole text.
    spans: Sequence[tuple[int, int]]
    # A heading, an item of a list or a cell need not be a whole sentence.
    is_fragment: bool = False

    def written(self, source: str, start: int = 0, end: int | None = None) -> str:
        """A part of it with what `OPAQUE` stands for."""
        pairs = zip(self.text[start:end], self.spans[start:end], strict=True)
        return "".join(" ".join(source[slice(*span)].split()) if char == OPAQUE else char for char, span in pairs)


def sentences_of(source: str, is_markdown: bool = True, keeps_scripts: bool = False) -> Iterator[Sentence]:
    """Unless it `keeps_scripts`, a sentence that is mostly in another script than Latin is left out."""
    for lines, is_fragment in _paragraphs(source, is_markdown):
        text, spans = _without_markup(source, lines, keeps_scripts)
        ends = [found.end() for found in _SENTENCE_END.finditer(text)]
        for start, end in pairwise([0, *ends, len(text)]):
            start += len(text[start:end]) - len(text[start:end].lstrip())
            part = text[start:end].rstrip()
            sentence = Sentence(part, spans[start : start + len(part)], is_fragment)
            foreign = 0 if keeps_scripts else len(re.findall(f"[{_FOREIGN}]", sentence.written(source)))
            if len(re.findall(r"[^\W\d_]+", part)) > foreign / 2:
                yield sentence


def _paragraphs(source: str, is_markdown: bool) -> Iterator[tuple[list[range], bool]]:
    """Each as the offsets of its lines, without the marks at their starts."""
    lines = source.split("\n")
    skipped, rows = _blocks(source, lines, is_markdown)
    paragraph: list[range] = []
    is_fragment = was_ended = False
    offsets = accumulate((len(line) + 1 for line in lines), initial=0)
    for number, (line, offset) in enumerate(zip(lines, offsets, strict=False)):
        lead = _LINE_START.match(line)
        assert lead
        words, item = line[lead.end() :].rstrip(), lead["item"] or ""
        is_prose = number not in skipped and not _NO_PROSE.fullmatch(words)
        if paragraph and (not is_prose or item or number in rows or (was_ended and not words[0].islower())):
            yield paragraph, is_fragment
            paragraph = []
        if is_prose and number in rows:
            for cell in re.finditer(r"(?:`[^`]*`|\\\||[^|])+", line):
                yield [range(offset + cell.start(), offset + cell.end())], True
        elif is_prose:
            is_fragment = is_fragment if paragraph else bool(item)
            paragraph.append(range(offset + lead.end(), offset + len(line) + (number + 1 < len(lines))))
            was_ended = len(words) < _WRAPPED and (is_fragment or len(words.split()) < 5 or words.istitle())
            if item.startswith("#"):
                yield paragraph, True
                paragraph = []
    if paragraph:
        yield paragraph, is_fragment


def _blocks(source: str, lines: Sequence[str], is_markdown: bool) -> tuple[set[int], set[int]]:
    """The numbers of the lines that are no prose, and of those in tables."""
    parser = MarkdownIt().enable("table").disable("inline").use(front_matter_plugin).use(dollarmath_plugin)
    skipped, rows = set[int](), set[int]()
    for token in parser.parse(source):
        numbers = range(*token.map) if token.map else range(0)
        if token.type == "table_open":
            rows.update(numbers)
        elif token.type in ("fence", "front_matter", "math_block", "html_block") or (
            token.type == "code_block" and is_markdown and not _LIKE_PROSE.match(lines[numbers[0]])
        ):
            skipped.update(numbers)
    return skipped, rows


def _without_markup(source: str, lines: Sequence[range], keeps_scripts: bool) -> tuple[str, list[tuple[int, int]]]:
    places = [place for line in lines for place in line]
    raw = "".join(source[line.start : line.stop] for line in lines).translate(_SAME_LENGTH)
    kept: list[tuple[str, int, int]] = []
    done = 0
    for found in _INLINE.finditer(raw):
        if keeps_scripts and re.match(f"[{_FOREIGN}]", found[0]):
            continue
        kept += [(raw[index], places[index], places[index] + 1) for index in range(done, found.start())]
        done = found.end()
        if found["opaque"] or (found["space"] and kept and kept[-1][0] != " "):
            kept.append((OPAQUE if found["opaque"] else " ", places[found.start()], places[done - 1] + 1))
    kept += [(raw[index], places[index], places[index] + 1) for index in range(done, len(raw))]
    return "".join(char for char, _start, _end in kept), [(start, end) for _char, start, end in kept]
