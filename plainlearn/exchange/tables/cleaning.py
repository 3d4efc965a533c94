"""What word books hold beside their words and meanings: markup, and a dictionary's remarks."""

import html
import re

from plainlearn.exchange.tables import roles
from plainlearn.exchange.tables.columns import OTHER, Column
from plainlearn.exchange.tables.glossary import read_gloss
from plainlearn.exchange.tables.items import Item, as_plain_text

_FORMATTING = re.compile(r"(?i)</(?:[a-z]{1,6})>|<(?:br|li|p|div|span|font|img)\b[^<>]{0,500}>|&(?:nbsp|amp|#\d+);")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]|\[([^\[\]]+)\]\((?:https?:|[./#])[^()]*\)")
_EMPHASIS = re.compile(r"(?<!\w)(\*\*|__|==|~~|[`_])(?=[^\s_])(.{1,100}?)(?<=[^\s_])\1(?!\w)")
# In a meaning, a single mark may be a blank or a footnote.
_BOLD = re.compile(r"(?<![A-Za-z0-9*=])(\*\*|==)(?=[^\s*=])(.{1,500}?)(?<=[^\s*=])\1(?![A-Za-z0-9*=])")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_SPACES = str.maketrans("\xa0\u202f\u2009\t", "    ")
_MARKUP = re.compile(r"[<>{}`\\]|&#?\w+;|^\W*$")
_FORM_NAMES = "复\\s*数|第三人称单数|过去式|过去分词|现在分词|比较级|最高级|时\\s*态"
# Youdao and Eudic end a meaning with the word's forms and derivatives, and with the people who bear it as a name.
_REMARK = re.compile(
    rf"(?m)\[ (?:{_FORM_NAMES})[ :：] ?[A-Za-z][^\[\]\n]*\]|(?:{_FORM_NAMES}|^(?:名|动|副|形容) ?词)[:：] *[A-Za-z].*"
    r"|^(?:【名】|n\. ?) ?[(（][A-Z][\w' -]*[)）].*人名.*"
)
_REMARKS = Column(OTHER)


def as_word(item: Item, keeps_html: bool) -> Item:
    """An item on its way to the vocabulary, which holds plain text."""
    front = item.front
    if not front.replace(" ", "").isalpha():
        front = as_plain_text(html.unescape(front)) if re.search(r"[<&]", front) else front
        front = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1\2", front)).rstrip(":： ")
    parts = item.parts
    if front != item.front and not parts and (gloss := read_gloss(front)).meaning and not gloss.phonetic:
        front, parts = gloss.word, [(Column(roles.BACK), gloss.meaning)]
    cleaned, remarks = [], []
    for column, text in parts:
        text = as_plain_text(text) if not keeps_html and _FORMATTING.search(text) else text
        if column.role == roles.BACK:
            text = _BOLD.sub(r"\2", _COLOUR.sub("", text)).translate(_SPACES)
        if column.role == roles.BACK and not text.isascii():
            remarks += [" ".join(remark.split()) for remark in _REMARK.findall(text)]
            text = _REMARK.sub("", text).strip()
            text = _without_repeated_word(text, front) if "\n" in text else text
        cleaned += [(column, text)] if text else []
    return item._replace(front=front, parts=cleaned + [(_REMARKS, remark) for remark in remarks])


def _without_repeated_word(text: str, word: str) -> str:
    """Eudic runs a second entry into its headword: "PERabbr. …"."""
    if f"\n{word.lower()}" not in text.lower():
        return text
    return re.sub(rf"(?im)^{re.escape(word)}(?=(?:n|v[ti]?|adj|adv|abbr)\. )", "", text)


def is_markup(headword: str) -> bool:
    return not headword.isalpha() and bool(_MARKUP.search(headword))
