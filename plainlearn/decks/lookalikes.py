"""Text that looks like cards and gives none: the syntaxes of other tools, and slips in ours.

All of it is guesswork, so it gives notes, one for each kind in a file, and only `learn check` and the watcher ask.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise

from plainlearn.workspace.content import Reading
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.front_matter import without_front_matter
from plainlearn.workspace.messages import _
from plainlearn.workspace.verbatim import Fences, opener

_LONGEST_LINE = 2000
_FRONTS = "question|front|frage|pregunta|pergunta|domanda|vraag|вопрос|问题|問題|题目|質問|正面|질문"
_BACKS = "answer|back|antwort|respuesta|resposta|réponse|risposta|antwoord|ответ|答案|回答|解答|答え|背面|反面|답변"
_TERMS = "word|term|phrase|expression|vocabulary|english|kanji|hanzi|单词|词语|词汇|短语|英文|英语|単語"
_MEANINGS = "meaning|definition|translation|chinese|释义|意思|含义|翻译|中文|意味"
_DECORATION = r"[\s>#*_+\-\[【]{0,20}(?:\d{1,4}[.)、] *[*_]{0,2})?"


def _label(short: str, long: str) -> re.Pattern[str]:
    """As in `**Q1.** text`, `Question: text` or a heading `Front`."""
    number = r" ?\d{0,4}[*_]{0,2} ?"
    return re.compile(rf"(?i){_DECORATION}(?:(?:{short}){number}(?:[:：】]|[.)][ *])|(?:{long}){number}(?:[:：】]|$))")


_QUESTION, _ANSWER = _label("q|Ｑ|问|問", f"{_FRONTS}|term|word"), _label("a|ans|Ａ|答", f"{_BACKS}|definition|meaning")
_BOTH_IN_A_LINE = re.compile(
    r"(?<![\w\"'“])(?:Q|Question|问|问题)[*_]{0,2}[:：].{2,300}?\W(?:A|Answer|答|答案)[*_]{0,2}[:：]"
)
_NUMBERED = re.compile(r"\{\{[cC]?\d{1,4}::")
_LOGSEQ_CLOZE = re.compile(r"\{\{cloze ")
_OTHER_TOOLS = re.compile(
    r"(?<!\S)#(?:card|flashcard|spaced)(?:[-/]reverse)?(?: #\S+)*$"
    r"|^(?:TARGET DECK|STARTI)\b|<!-- ?(?:card|ID: \d+) ?-->"
    r"|^\*+ .*:(?:drill|fc|card):|^ *:(?:ANKI_NOTE_TYPE|DRILL_\w+):|^> ?\\?\[!(?i:card|flashcard|anki)\b"
)
_QUESTION_CALLOUT = re.compile(r"(?i)> ?\\?\[!(?:question|faq)\\?\](?:- *\S|\+? *\S.*[?？]$)")
_CARD_FENCE = re.compile(r"(?i)\s*(?:```|~~~)+ *(?:anki|flashcards?|card)\b")
_SUMMARY = re.compile(r"<summary>.*[?？]\s*(?:</\w+>\s*)*</summary>")
# `key:: value` is a property, and `std::sort` in a sentence is code.
_OBSIDIAN_LINE = re.compile(r"[^:]*[^:\s](?: :::? |:::?(?=[^\s:])|(?<=[?？]):::? )[^:]+$")
_OTHER_SYNTAX = re.compile(r"\nsyntax *[:=] *\W?(?:default|hashcards)")
_CODE_NAME = re.compile(r"[a-z_]::[A-Za-z_<{]\S* \S+ \S|::\w+[(<;]|\w::\w+::")
_ARROWS = re.compile(r"\S(?: (?:>>>?|<<|<>|;;|=>|->) |[→←↔―]|(?<=[?？])>>) *\S| >>>$")
_PAIR = re.compile(
    r"(?:[-*+] |\d{1,4}[.)] )?+[^\s\[(<|*!>][^\t|=:：]{0,30}?(?:\t| [-–—=|] |[:：;；] ?(?![:/]))\S.{0,80}$"
    r"|(?:[-*+] |\d{1,4}[.)] )?[A-Za-z][A-Za-z' -]{1,30}[ ,](?:[a-z]{1,4}\. ?)?[\u4e00-\u9fff][^。]{0,30}$"
)
_TABLE_RULE = re.compile(r"[> ]*\|? *:?-+:? *(?:\| *:?-+:? *)+\|? *$")
_SIDES = re.compile(r"(?:-{3,}|={3,}|%|_{70}) *$")
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_CODE_SPAN = re.compile(r"(`+).+?\1|\$[^$]+\$")
_ESCAPED_DELETION = re.compile(r"\\\[(?:[*_`][^\[\]]{1,200}\\\]|[^\[\]]{1,200}\\\][:(])")
_DOUBLED_IN_MATHS = re.compile(r"\$[^$\\\n]{0,200}\\\\[a-zA-Z]{3}")


class _Text:
    def __init__(self, text: str, reading: Reading) -> None:
        self.lines = [line[:_LONGEST_LINE] for line in without_front_matter(text).split("\n")]
        self.reading = reading
        spans = map(reading.span, reading.cards)
        self.in_cards = {index for span in spans for index in range(span.first - 1, span.last)}
        self.fences: list[int] = []
        # By their indexes, the lines that are not empty, code or commented out. Code within a line is blanked.
        self.written: dict[int, str] = {}
        index, fences, comments_close = 0, Fences(self.lines), True
        while index < len(self.lines):
            line = self.lines[index]
            if (run := opener(line)) and (end := fences.end(index, run)):
                self.fences.append(index)
                index = end
            elif comments_close and line.startswith("<!--") and "-->" not in line:
                end = next((i for i in range(index, len(self.lines)) if "-->" in self.lines[i]), 0)
                index, comments_close = end or index, bool(end)
            elif line.strip():
                self.written[index] = (_CODE_SPAN.sub("…", line) if "`" in line or "$" in line else line).rstrip()
            index += 1
        self.prose = {index: line for index, line in self.written.items() if index not in self.in_cards}

    @cached_property
    def body(self) -> dict[int, str]:
        return {index: line for index, line in self.prose.items() if not _HEADING.match(line)}

    def having(self, pattern: re.Pattern[str]) -> list[int]:
        return [index for index, line in self.prose.items() if pattern.search(line)]

    def if_most(self, found: list[int], least: int, share: float) -> list[int]:
        """These lines, if they are many, and that share of the text."""
        return found if len(found) >= max(least, share * (len(self.body) + 3 * len(self.fences))) else []


def _labelled(text: _Text) -> list[int]:
    """Within a card they count too, after an empty line, since a card runs on over whatever follows it."""
    starts = {card.line - 1 for card in text.reading.cards}
    found = []
    for index, line in text.written.items():
        if index in starts or (index in text.in_cards and text.lines[index - 1].strip()):
            continue
        if _QUESTION.match(line):
            below = (text.written.get(i, "") for i in range(index + 1, index + 16) if i not in starts)
            if any(_ANSWER.match(each) for each in below) or _BOTH_IN_A_LINE.search(line):
                found.append(index)
        elif index not in text.in_cards and _BOTH_IN_A_LINE.search(line):
            found.append(index)
    return found


def _deletions(text: _Text) -> list[int]:
    """Also those that follow a question's answer, of which they become a part."""
    clozes = {i for card in text.reading.cards if card.kind == "cloze" for i in _rows(text, card.line)}
    return [index for index, line in text.written.items() if index not in clozes and _NUMBERED.search(line)]


def _rows(text: _Text, line: int) -> range:
    span = text.reading.spans.get(line)
    return range(line - 1, span.last if span else line)


def _untagged(text: _Text) -> list[int]:
    one_liners = [i for i, line in text.body.items() if _OBSIDIAN_LINE.match(line) and not _CODE_NAME.search(line)]
    dividers = [i for i, line in text.prose.items() if line in ("?", "??") and {i - 1, i + 1} <= text.prose.keys()]
    scheduled = [i for i, line in text.prose.items() if "<!--SR:" in line]
    asked = [index for index in one_liners if re.search("[?？] ?::", text.body[index])]
    return sorted({*text.if_most(one_liners, 2, 0.2), *asked, *text.if_most(dividers, 1, 0.08), *scheduled})


def _other_tools(text: _Text) -> list[int]:
    blocks = [i for i, line in text.prose.items() if line == "START" and "END" in text.lines[i : i + 60]]
    callouts = [i for i in text.having(_QUESTION_CALLOUT) if text.prose.get(i + 1, "").startswith(">")]
    fences = [index for index in text.fences if index not in text.in_cards and _CARD_FENCE.match(text.lines[index])]
    return sorted({*text.having(_OTHER_TOOLS), *blocks, *callouts, *fences})


def _tables(text: _Text) -> list[int]:
    if text.reading.note_type:
        return []
    found = []
    for index, line in text.prose.items():
        is_second_row = "|" in line and "|" not in text.prose.get(index - 2, "")
        if is_second_row and _TABLE_RULE.match(line) and (head := text.prose.get(index - 1)):
            cells = [cell.strip(" *_").lower() for cell in head.strip("> |").split("|")]
            end = next(i for i in range(index, len(text.lines) + 1) if "|" not in text.prose.get(i, ""))
            has = [
                any(re.fullmatch(f"(?:{words})s?", cell) for cell in cells)
                for words in (_FRONTS, _BACKS, _TERMS, _MEANINGS)
            ]
            rows = list(range(index - 1, end))
            is_glossary = (
                has[2]
                and has[3]
                and text.if_most(rows, 3, 0.25)
                and sum(len(text.prose[i]) for i in rows) < 60 * len(rows)
            )
            if (has[0] and has[1]) or is_glossary or (len(cells) == 2 and text.if_most(rows, 4, 0.75)):
                found.append(index - 1)
    return found


def _pairs(text: _Text) -> list[int]:
    arrows = [index for index, line in text.body.items() if _ARROWS.search(line)]
    pairs = [
        index for index, line in text.body.items() if _PAIR.match(line.strip()) or line.strip().endswith(("?", "？"))
    ]
    return text.if_most(arrows, 2, 0.4) or text.if_most(pairs, 3, 0.85) or _nested_answers(text)


def _nested_answers(text: _Text) -> list[int]:
    """Questions, each with its answer on the line below."""
    asked = [i for i, line in text.body.items() if line.rstrip("*_").endswith(("?", "？")) and len(line) < 200]
    answered = [i for i in asked if (below := text.body.get(i + 1)) and not below.endswith(("?", "？"))]
    return text.if_most(answered, 2, 0.3) or (found if len(found := text.having(_SUMMARY)) > 1 else [])


def _headings(text: _Text) -> list[int]:
    """Each heading is a front, and what stands below it is the back."""
    headings = [index for index, line in text.prose.items() if _HEADING.match(line)]
    sizes = {
        start: sum(index in text.written for index in range(start + 1, end))
        for start, end in pairwise([*headings, len(text.lines)])
        if text.in_cards.isdisjoint(range(start, end))
    }
    sections = [index for index, size in sizes.items() if size]
    asked = [index for index in sections if sizes[index] <= 8 and text.prose[index].endswith(("?", "？"))]
    if len(asked) >= max(1 + (len(text.body) > 3), len(sections) / 2):
        return asked
    if text.reading.cards or not sections or min(text.body, default=0) < sections[0]:
        return []
    # The decks of markdown-anki-decks and mdanki have a title, and then nothing but short sections of the second level.
    is_flat = all(text.prose[index].startswith("## ") for index in sections) and len(headings) <= len(sections) + 1
    is_terse = all(sizes[i] <= 2 for i in sections) and not any(line.startswith("- ") for line in text.body.values())
    return sections if is_flat and is_terse and len(sections) > 1 and not text.fences else []


def _ruled_sides(text: _Text) -> list[int]:
    """Short texts with rules between them, as Mochi writes a card's sides."""
    rules = [index for index, line in text.prose.items() if _SIDES.match(line)]
    if not rules or text.reading.cards:
        return []
    if parted := [index for index in rules if text.prose[index] == "%"]:
        return parted
    sides = [[i for i in range(a + 1, b) if i in text.prose] for a, b in pairwise([-1, *rules, len(text.lines)])]
    sides = [side for side in sides if side]
    if len(sides) < 2 or max(map(len, sides)) > 12:
        return []
    is_asked = text.prose[sides[0][-1]].endswith(("?", "？"))
    is_short = all(len(text.prose[i]) < 80 for side in sides for i in side) and max(map(len, sides)) <= 3
    is_headed = len(sides) > 2 and all(text.prose[side[0]].startswith("# ") for side in sides)
    return [sides[0][0]] if is_asked or is_short or is_headed else []


def _escaped_deletions(text: _Text) -> list[int]:
    clozes = (card for card in text.reading.cards if card.kind == "cloze" and _ESCAPED_DELETION.search(card.front))
    return sorted({c.line - 1 for c in clozes if not any("{{c" in text.lines[i] for i in _rows(text, c.line))})


def _unescaped_brackets(text: _Text) -> list[int]:
    """Texts that hide something in brackets, in a deck whose every text has numbered deletions."""
    counts: dict[int, int] = {}
    for card in text.reading.cards:
        if card.kind == "cloze":
            counts[card.line] = counts.get(card.line, 0) + 1
    numbers = {n: set(_NUMBERED.findall("".join(text.lines[i] for i in _rows(text, n)))) for n in counts}
    mixed = [line - 1 for line, count in counts.items() if count > len(numbers[line])]
    return mixed if all(numbers.values()) and len(mixed) * 2 < len(counts) else []


def _doubled_backslashes(text: _Text) -> list[int]:
    return sorted(i for i in text.in_cards & text.written.keys() if _DOUBLED_IN_MATHS.search(text.lines[i]))


def _kinds() -> Iterator[tuple[Callable[[_Text], list[int]], bool, str]]:
    """How to find each, whether it is a mark that only cards have, and what to say."""
    yield _labelled, False, _("this is not read as a card; start its lines with exactly Q: and A:, or C:")
    yield _deletions, True, _("this deletion gives no card; start its text with C:, and write it as {{c1::text}}")
    yield lambda text: text.having(_LOGSEQ_CLOZE), True, _("this deletion gives no card; tag its block #card")
    yield _other_tools, True, _("this is marked as a card for another tool, and is not read; write it with Q: and A:")
    yield _untagged, False, _("this looks like a card of Obsidian's, and is not read; tag the note #flashcards")
    yield _tables, False, _("a table gives no cards; write its rows with Q: and A:, or save it as CSV and import that")
    for find in (_ruled_sides, _headings, _pairs):
        yield find, False, _("this looks like cards in a form that is not read; write each with Q: and A:")


def _damage() -> Iterator[tuple[Callable[[_Text], list[int]], str]]:
    yield (
        _escaped_deletions,
        _("these brackets are escaped, as mdformat leaves some; to hide their text, write {{c1::text}}"),
    )
    yield (
        _unescaped_brackets,
        _(
            "brackets give a card here, perhaps because mdformat took their backslashes; "
            "if none is meant, write \\[ and \\]"
        ),
    )
    yield (
        _doubled_backslashes,
        _("this formula's backslashes are doubled, as mdformat leaves them; restore them, and install mdformat-myst"),
    )


def lookalikes(file: str, source: str, reading: Reading, only_marks: bool = False) -> list[Problem]:
    # A fault such as a merge conflict keeps real cards from being read, and has its own message.
    if any(problem.level != "note" for problem in reading.problems):
        return []
    text = _Text(source, reading)
    told = {problem.line - 1 for problem in reading.problems}
    said = {problem.message for problem in reading.problems}
    problems = []
    for find, is_mark, message in _kinds():
        # One guess at the shape of a whole file is enough.
        is_redundant = find in (_ruled_sides, _headings, _pairs) and said
        is_refused = find is _untagged and _OTHER_SYNTAX.search(source)
        if (
            (is_mark or not only_marks)
            and not (is_redundant or is_refused)
            and (found := [i for i in find(text) if i not in told])
        ):
            problems.append(Problem(file, found[0] + 1, "note", _with_count(message, len(found) - 1)))
            told.update(found)
            said.add(message)
    for find, message in _damage() if reading.cards else ():
        if found := find(text):
            problems.append(Problem(file, found[0] + 1, "note", _with_count(message, len(found) - 1)))
    return problems


def _with_count(message: str, more: int) -> str:
    return _("{message} (and {n} more like it)", message=message, n=more) if more else message
