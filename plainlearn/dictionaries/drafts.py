"""A sense while it is being read, and senses from lines of text whose markup says nothing of them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from plainlearn.dictionaries.formats import as_ipa, clean, part_of_speech, split_pos
from plainlearn.dictionaries.records import Gloss
from plainlearn.dictionaries.spelling import key_of

_WIDE_LETTERS = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uac00-\ud7af"
_WIDE = re.compile(f"[{_WIDE_LETTERS}]")
_WIDE_RUN = re.compile(rf"(?s)[(（\[【〔〈<《“‘…]{{0,4}}[{_WIDE_LETTERS}](?:.*[{_WIDE_LETTERS}])?[^\sA-Za-z]*")
# Brackets that hold Chinese, or follow it at once, are part of it: "汽笛(hooter 的复数)".
_WIDE_ASIDE = re.compile(
    rf"[(（](?=[^()（）]{{0,80}}[{_WIDE_LETTERS}])[^()（）]{{1,80}}[)）]|(?<=[{_WIDE_LETTERS}”])[(（][^()（）]{{1,80}}[)）]"
)
_SUBJECT = re.compile(rf"[\[【<〈]([{_WIDE_LETTERS}]{{1,4}})[\]】>〉]\s*")
_WIDE_LANGUAGES = ("zh", "yue", "ja", "ko")
_MARK = re.compile(r"(?:\d{1,2}[.):、]?(?=\s|[^\x00-\x7f])|\d{1,2}[.)](?!\d)|\(\d{1,2}\)|[a-h]\)|[①-⑳❶-❿»▶►■◼])\s*")
_BULLET = re.compile(r"(?:[•*◆◇♦·▪→–-]|e\.g\.|例[:：]|【例句?】|例句[:：])\s*")
_SOUND = re.compile(rf"(?:[英美]|UK|US|BrE|NAmE)?\s*(?:/([^/{_WIDE_LETTERS}]+)/|\[([^\[\]{_WIDE_LETTERS}]+)\])[\s,;]*")
_PART = r"(?:n|v|vt|vi|adj|adv|prep|conj|pron)\."
_NEXT_SENSE = re.compile(rf"(?<=[{_WIDE_LETTERS}）)；;。])\s*(?={_PART}|[②-⑳❷-❿]|(?<=\s)\d{{1,2}}[.)] )")
_GRAMMAR = re.compile(r"\[[A-Za-z][A-Za-z ,./+-]{0,50}\]\s*")
_HEADING = re.compile(
    r"(?i)\W*(origin|etymology|derivatives?|phrases|phrasal verbs?|idioms?|语源|词源|派生词?|常用词组)\W*$"
)
_NO_SENSE = re.compile(r"[★☆]|【?(?:时\s*态|复数|过去式|过去分词|现在分词|比较级|词频|同义词|反义词|语源|词源)[】:：]")
_RARE = re.compile(r"(?i)archaic|old use|obsolete|\brare|specialist|technical|offensive|taboo|dialect|古|罕")
_NAMES = {"exclamation": "interj.", "convention": "interj.", "modal": "v.", "number": "num.", "determiner": "det."}
_CHINESE_NAMES = {"名": "n.", "动": "v.", "形": "adj.", "形容": "adj.", "副": "adv.", "介": "prep.", "连": "conj."}
_MOST_EXAMPLES = 6


class Languages(NamedTuple):
    source: str
    target: str

    @property
    def is_into_wide(self) -> bool:
        return self.target in _WIDE_LANGUAGES and self.source not in _WIDE_LANGUAGES

    @property
    def is_from_wide(self) -> bool:
        return self.source in _WIDE_LANGUAGES and self.target not in _WIDE_LANGUAGES

    def parted(self, text: str) -> tuple[str, str]:
        """What is in the language of the headwords and what is in the other, if their scripts tell."""
        if not (self.is_into_wide or self.is_from_wide) or not has_wide(text):
            return ("", text) if self.is_from_wide else (text, "")
        shape = _WIDE_ASIDE.sub(lambda aside: "字" * len(aside[0]), text)
        first, last = next(_WIDE_RUN.finditer(shape)).span()
        before, wide, after = text[:first], text[first:last], text[last:]
        # A translation may start with a name or a number: "Tom is here. Tom在这里。"
        if start := re.search(r"(?<=[.?!]) +\S{1,12} ?$|(?:(?<= )|^)(?:[A-Z]{1,5}|\d+)$", before):
            before, wide = before[: start.start()], start[0] + wide
        if re.fullmatch(r"\W*\w*[。？！）)]*", after.strip()) and not (after[:1] == " " and not before.strip()):
            wide, after = wide + after, ""
        narrow, wide = clean(f"{before} {after}"), wide.strip()
        narrow = narrow if re.search(r"[^\W\d]{2}", narrow) else ""
        return (narrow, wide) if self.is_into_wide else (wide, narrow)


@dataclass
class SenseDraft:
    text: str
    translation: str
    pos: str = ""
    phrase: str = ""
    labels: tuple[str, ...] = ()
    is_rare: bool = False
    examples: list[tuple[str, str]] = field(default_factory=list)

    @classmethod
    def of(cls, text: str, translation: str, languages: Languages) -> "SenseDraft":
        pos, text = split_pos(clean(text))
        # A remark in Chinese may stand before the English.
        if (remark := re.fullmatch(r"[(（]([^()（）]*)[)）](.+)", text)) and has_wide(remark[1]) > has_wide(remark[2]):
            text = remark[2] if languages.is_into_wide else text
        text, translation = (text, clean(translation)) if translation.strip() else languages.parted(text)
        return cls(_trimmed(text), _trimmed(translation), pos)

    def absorb(self, other: "SenseDraft") -> bool:
        """Take the other language's half of this sense, if that is what it is."""
        fits = not (self.examples or (self.text and other.text) or (self.translation and other.translation))
        if fits := fits and other.pos in ("", self.pos):
            self.text, self.translation = self.text or other.text, self.translation or other.translation
        return fits

    def translate(self, translation: str) -> bool:
        """It is of whatever came last, unless that has one."""
        if not self.examples:
            return self.absorb(SenseDraft("", _trimmed(clean(translation))))
        text, had = self.examples[-1]
        self.examples[-1] = text, had or clean(translation)
        return not had

    def add_example(self, text: str, translation: str, languages: Languages) -> None:
        text = clean(text)
        text = text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
        text, translation = (text, translation) if translation.strip() else languages.parted(text)
        # An aside in brackets is the dictionary's, and no part of the sentence.
        text = re.sub(r" ?[(\[]\s*=[^()\[\]]*[)\]]| ?\(\s*\)", "", text)
        text = re.sub(r" (?=[.,?!;](?: |$))|(?<=[?!])\.$", "", re.sub(r"(?<=\w)\.\.\.$", ".", text))
        if text:
            self.examples.append((text, clean(translation)))
        elif translation:
            self.translate(translation)

    def gloss(self, languages: Languages) -> Gloss:
        label = ", ".join(dict.fromkeys(label.lower() if label.isupper() else label for label in self.labels))
        # Whole sentences teach more than the fragments that dictionaries put first.
        kept = sorted(self.examples, key=lambda pair: pair[0][-1] not in ".?!。？！")[:_MOST_EXAMPLES]
        examples, translations = tuple(text for text, _ in kept), tuple(translation for _, translation in kept)
        is_untranslated = not self.translation and (languages.is_into_wide or languages.is_from_wide)
        return Gloss(
            "" if self.pos == "phrase" else self.pos,
            self.translation or self.text,
            languages.source if is_untranslated else languages.target,
            examples,
            self.text if self.translation else "",
            translations if any(translations) else (),
            label,
            self.is_rare or bool(_RARE.search(label)),
        )


def has_wide(text: str) -> bool:
    return bool(_WIDE.search(text))


def _trimmed(text: str) -> str:
    text = re.sub(r" (?=[,;](?: |$))|\(\s*\)", "", text).strip(" :：;；,，=")
    return text if re.search(r"\w", text) else ""


def pos_in(name: str) -> str:
    """ "n." for "noun", "N-COUNT 可数名词" or "[名]". An idiom's is "phrase"."""
    words = re.findall("[a-z]+", name.lower())
    if words[:1] in (["phrase"], ["phrasal"], ["phr"], ["idiom"]):
        return "phrase"
    known = (part_of_speech(word) or _NAMES.get(word, "") for word in words[:2])
    return next(filter(None, known), "") or _CHINESE_NAMES.get(name.strip(" []【】<>〈〉").removesuffix("词"), "")


def read_lines(headword: str, lines: list[str], languages: Languages) -> tuple[str, list[SenseDraft]]:
    """The pronunciation and the senses. A sense's other language may stand beside it or below it."""
    drafts: list[SenseDraft] = []
    ipa = pos = ""
    for line in (part for whole in lines for part in _NEXT_SENSE.split(whole)):
        if not drafts:
            line = _without_headword(re.sub(r"\[ ?\]|//", "", line), headword)
            while (sound := _SOUND.match(line)) and (sound[1] or sound[0] == line or _is_sound(sound[2])):
                first = re.split("[;.] |;|, ", sound[1] or sound[2])[0]
                ipa, line = ipa or as_ipa(re.sub(r",|^\.", "ˌ", first)), line[sound.end() :]
        if drafts and _HEADING.match(line):
            break
        if not re.search(r"\w", line) or _NO_SENSE.match(line):
            continue
        if named := _heading_pos(line):
            pos = named
        elif drafts and _is_example(line, headword, drafts[-1], languages):
            drafts[-1].add_example(line.replace("~", headword), "", languages)
        else:
            mark = _MARK.match(line) or _BULLET.match(line)
            own, line = _leading_pos(line[mark.end() :] if mark else line)
            pos = own or pos
            line = line[number.end() :] if (number := _MARK.match(line)) else line
            draft = _sense_in(line, pos, bool(own or mark), languages)
            if (draft.text or draft.translation) and (mark or own or not (drafts and drafts[-1].absorb(draft))):
                drafts.append(draft)
    return ipa, drafts


def _sense_in(line: str, pos: str, is_marked: bool, languages: Languages) -> SenseDraft:
    line = line[grammar.end() :] if (grammar := _GRAMMAR.match(line)) else line
    subject = _SUBJECT.match(line)
    draft = SenseDraft.of(line[subject.end() :] if subject else line, "", languages)
    # A line such as "[医] 缓和" stands apart, for specialists, and the part of speech above is not its own.
    draft.is_rare = bool(subject) and not is_marked
    draft.pos, draft.labels = draft.pos or ("" if draft.is_rare else pos), (subject[1],) if subject else ()
    return draft


def _without_headword(line: str, headword: str) -> str:
    plain = line.replace("·", "")
    rest = plain[len(headword) :]
    is_head = key_of(plain[: len(headword)]) == key_of(headword) and not rest[:1].isalpha()
    rest = rest.strip(" 0123456789¹²³★☆*")
    return rest if is_head and (not rest or _SOUND.match(rest) or split_pos(rest)[0] or has_wide(rest[:1])) else line


def _is_sound(text: str) -> bool:
    """Brackets may hold a subject or a point of grammar instead."""
    return not text.isascii() or bool(re.search("[':]", text))


def _heading_pos(line: str) -> str:
    """Of a line that has only a part of speech, and perhaps the word's forms."""
    line = line.lstrip("■◼▶►•0123456789. ")
    first = re.match(r"[\[【(]?\w+\.?[\]】)]?", line)
    if not first or not (pos := pos_in(first[0])):
        return ""
    rest = line[first.end() :].strip()
    is_forms = re.fullmatch(r"[\[(][^\[\]()]*[\])]", rest) or re.match(r"(?:sing|pl|past)\b", rest)
    return pos if (not rest or is_forms) and not has_wide(rest) else ""


def _leading_pos(line: str) -> tuple[str, str]:
    named = re.match(r"[\[【(<〈]\w{1,12}\.?[\]】)>〉]\s*|(?:noun|verb|adjective|adverb)\b:?\s+", line)
    return (pos, line[named.end() :]) if named and (pos := pos_in(named[0].strip())) else split_pos(line)


def _is_example(line: str, headword: str, last: SenseDraft, languages: Languages) -> bool:
    if _MARK.match(line) or split_pos(line)[0]:
        return False
    text, translation = languages.parted(line)
    if not text:
        return bool(last.examples) and not last.examples[-1][1]
    stem = key_of(headword)[: max(len(headword) - 2, 3)]
    holds_word = "~" in text or stem in text.lower()
    is_sentence = text.rstrip("\"'”’")[-1:] in ".?!。？！" and not text[0].islower()
    if _BULLET.match(line):
        return holds_word or is_sentence or translation[-1:] in ("。", "？", "！")
    is_phrase = bool(last.translation) and (bool(translation) or text.count(" ") > 2)
    return holds_word and (is_sentence or is_phrase)
