"""Lines as a dictionary prints them, `harbor [ˈhɑːbə] n.港口；避难所`, and the headings that stand among them."""

import re
from typing import NamedTuple

CJK = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uac00-\ud7af"
_MAIN_PARTS = "n|v|vt|vi|adj|adv|prep|conj|pron"
_PARTS = f"{_MAIN_PARTS}|a|ad|art|num|int|interj|excl|aux|abbr|det|modal|phr|pl|pref|suf|link-v|ord|inf|prop"
_LONG_PARTS = "noun|verb|adjective|adverb|preposition|conjunction|pronoun|interjection|determiner"
# One or more, as in "vt.&vi." and "n./v.".
_POS = rf"(?:(?:{_PARTS})[.．](?![a-z]\.(?<![nva]\.))(?: ?[&/,]? ?(?=(?:{_PARTS})[.．]))?){{1,6}}"
_ONLY_POS = re.compile(rf"(?i)\(?(?:(?:{_PARTS}|{_LONG_PARTS})\.?[ &/,]{{0,3}}){{1,6}}\)?")
_POS_MARK = re.compile(rf"(?<![A-Za-z.'\[(（【-]){_POS}(?![\])）】])")
# "accommodation n住所" lacks its dot. Further on, such a letter is part of the meaning.
_UNDOTTED = re.compile(rf"[^{CJK}]{{0,200}}?(?<![^\s/&\]])(?:{_MAIN_PARTS})(?= ?[{CJK}])")
_ENCLOSED = rf"\[[^\[\]{CJK}]{{1,80}}\]{{1,2}}|［[^］{CJK}]{{1,80}}］|/[^/{CJK}]{{1,80}}/|\{{[^{{}}{CJK}]{{1,80}}\}}"
_SOUND = rf"(?:(?:[英美]|UK|US|BrE|NAmE) ?[:：]? ?)?(?:{_ENCLOSED})"
_SOUNDS = re.compile(rf"{_SOUND}(?:[ ,;，]{{0,4}}{_SOUND}){{0,3}}")
_IPA = re.compile("[ˈˌːəɪʊʌɒɔæɑɜθðʃʒŋ]")
_HEAD_END = re.compile(
    rf"(?P<sound>(?:(?<![\w/])|(?=[\[［英美])|(?=/[^/]{{0,40}}{_IPA.pattern})){_SOUNDS.pattern})"
    rf"|(?<=[\s*@])(?:{_POS}|\((?:{_PARTS}|{_LONG_PARTS})\.?\))"
    rf"|[(（\[【<《“…]{{0,2}}[{CJK}]"
)
# A sound that lacks one of its brackets, as in "tide [taɪd n. 潮汐".
_HALF_ENCLOSED = re.compile(
    rf"(\*?[A-Za-z][A-Za-z' *-]{{0,60}}?)(?:\[([^\[\]{CJK}]{{1,60}}?)| ([^\s\[\]{CJK}]{{1,60}})\])"
    rf"(?= {{1,9}}{_POS}| {{0,9}}[{CJK}])"
)
# What numbers the senses of a word, as in "1. n. 港口 2. v. 庇护".
_SENSE_NUMBER = re.compile(rf"(?:^[-•]|(?<![^\s;；])\d{{1,2}}[.、．)]) ?(?={_POS})")
_CJK_HEAD = re.compile(rf"([{CJK}][{CJK}…～~]{{0,30}})\s+(?![{CJK}\s])")
# Other forms after a word: "begin (began, begun) [bɪˈɡɪn]", "bike = bicycle [baɪk]", "mouse (pl. mice) n.".
_FORMS = re.compile(
    r"\*?([A-Za-z][A-Za-z' -]{0,40}?) ?"
    rf"([(（][^()（）]{{1,60}}[)）](?= ?(?:[\[/]|{_POS}))|= ?[A-Za-z ]{{1,40}}(?=[\[/])) ?"
)
_ITEM_MARK = re.compile(r"(?:\d{1,6}(?:[.)．](?!\d)|[、）]|, (?=[A-Za-z]))\s*|[-*•·▲△★☆]\s+|[•▲△★☆])")
_AFTER_HEAD = " \t\xa0\u3000*★@:：,，、;=–—>|-"
_LONGEST_HEAD = 200

_UNITS = (
    "word ?list|list|sublist|unit|lesson|chapter|part|section|module|day|week|level|group|page|book|les|hoofdstuk|hsk"
)
_NUMBERED = re.compile(
    rf"(?i)(?:{_UNITS})[ _-]?(?:\d{{1,4}}\b|(?<= )[IVX]{{1,4}}$)"
    r"|第 ?[\d一二三四五六七八九十百]{1,4} ?(?:单元|部分|[课章天周节组册])"
)
_HEADING = re.compile(
    r"[A-Z]|[A-Z] ?[a-z]?[:：.]|[A-Z] [a-z]|#{1,6} .*|//.*|[\[【(（].*[\]】)）]|[-=*_#~—|: ]{3,}"
    r"|[-=*#—]{2,20}[^-=*#—]{1,80}[-=*#—]{2,20}|(?i:(?:total|合计|总计|共计?)[:： ]*\d+ ?\w*)"
)
_LONGEST_HEADING = 100


class Gloss(NamedTuple):
    word: str
    phonetic: str = ""
    meaning: str = ""


def without_item_mark(text: str) -> str:
    """The text without the number or bullet before it."""
    mark = _ITEM_MARK.match(text)
    return text[mark.end() :] if mark else text


def read_gloss(line: str) -> Gloss:
    """The word ends where its sound, its part of speech or another script begins."""
    line = _dotted(_with_both_brackets(without_item_mark(line.strip())))
    if head := _CJK_HEAD.match(line):
        rest = line[head.end() :]
        sound = _SOUNDS.match(rest)
        return Gloss(head[1], sound[0] if sound else "", rest[sound.end() if sound else 0 :].lstrip(_AFTER_HEAD))
    if forms := _FORMS.match(line):
        gloss = read_gloss(f"{forms[1]} {line[forms.end() :]}")
        is_homograph = forms[2][1:-1].isdigit()
        return gloss if is_homograph else gloss._replace(meaning=f"{gloss.meaning} {forms[2].strip()}")
    end = _HEAD_END.search(line, 0, _LONGEST_HEAD)
    if not end or not (word := line[: end.start()].rstrip(_AFTER_HEAD)):
        return Gloss(line.rstrip("*★ ") or line)
    if end["sound"]:
        return Gloss(word.lstrip("*"), end["sound"], line[end.end() :].lstrip(_AFTER_HEAD))
    return Gloss(word.lstrip("*"), "", line[end.start() :])


def _with_both_brackets(line: str) -> str:
    half = _HALF_ENCLOSED.match(line) if line.count("[") != line.count("]") else None
    return f"{half[1]} [{half[2] or half[3]}]{line[half.end() :]}" if half else line


def _dotted(line: str) -> str:
    head = None if line.isascii() else _UNDOTTED.match(line)
    return f"{head[0]}.{line[head.end() :]}" if head else line


def split_sound(text: str) -> tuple[str, str]:
    """The pronunciation with which a text starts, if any, and the rest."""
    sound = _SOUNDS.match(text)
    if sound and (_IPA.search(sound[0]) or starts_with_pos(text[sound.end() :].lstrip())):
        return sound[0], text[sound.end() :].lstrip(_AFTER_HEAD)
    return "", text


def is_sound(text: str) -> bool:
    return len(text) < _LONGEST_HEAD and bool(_SOUNDS.fullmatch(text) or (_IPA.search(text) and " " not in text))


def is_pos(text: str) -> bool:
    return len(text) < 40 and bool(_ONLY_POS.fullmatch(text))


def starts_with_pos(text: str) -> bool:
    return bool(_POS_MARK.match(text))


def has_cjk(text: str) -> bool:
    return not text.isascii() and bool(re.search(f"[{CJK}]", text))


def senses_in(meaning: str) -> list[tuple[str, str]]:
    """(part of speech, text) for each line, and for each part of speech within a line."""
    senses = []
    lines = [line.strip() for line in meaning.split("\n") if line.strip()]
    if lines[1:] and all(re.match(rf"{number}[.、．)](?!\d)", line) for number, line in enumerate(lines, 1)):
        lines = list(map(without_item_mark, lines))
    for line in (_dotted(_SENSE_NUMBER.sub("", line)) for line in lines):
        if enclosed := re.fullmatch(r"[(（]([^()（）]+)[)）](.*)", line):
            if is_pos(enclosed[1]) and enclosed[2]:
                senses.append((enclosed[1], enclosed[2].strip()))
                continue
            line = line if enclosed[2] else enclosed[1]
        # In Western text only the first mark is sure: "a." may end a sentence.
        marks = list(_POS_MARK.finditer(line)) if has_cjk(line) or starts_with_pos(line) else []
        edges = [mark.start() for mark in marks]
        found = [("", line[: edges[0]] if edges else line)]
        found += [(mark[0], line[mark.end() : end]) for mark, end in zip(marks, [*edges[1:], len(line)], strict=False)]
        texts = [(pos.strip(), text.strip(" \u3000;；")) for pos, text in found]
        senses += [sense for sense in texts if sense[1]] if texts[-1][1] else [("", line)]
    return senses


def is_heading(text: str) -> bool:
    return len(text) <= _LONGEST_HEADING and bool(_HEADING.fullmatch(text) or _NUMBERED.match(text))


def tag_of(heading: str) -> str:
    """`unit-3` for "Unit 3: Travel", so that the unit can be studied alone. Other headings give none."""
    unit = _NUMBERED.match(heading.strip("#=-—*[]【】 "))
    return "-".join(unit[0].lower().split()) if unit else ""
