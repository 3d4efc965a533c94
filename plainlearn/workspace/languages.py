"""Language codes. Settings use ISO 639-1, and FreeDict names its pairs in ISO 639-3."""

import re

from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

_TABLE = """
af afr afrikaans, ar ara arabic, bg bul bulgarian, br bre breton, ca cat catalan, cs ces czech,
cy cym welsh, da dan danish, de deu german, el ell greek, en eng english, eo epo esperanto,
es spa spanish, et est estonian, eu eus basque, fa fas persian, fi fin finnish, fr fra french,
ga gle irish, gd gla gaelic, gl glg galician, he heb hebrew, hi hin hindi, hr hrv croatian,
hu hun hungarian, id ind indonesian, is isl icelandic, it ita italian, ja jpn japanese, ko kor korean,
ku kur kurdish, la lat latin, lt lit lithuanian, lv lav latvian, mg mlg malagasy, mk mkd macedonian,
nb nob bokmal, nl nld dutch, nn nno nynorsk, no nor norwegian, oc oci occitan, pl pol polish,
pt por portuguese, ro rom romanian, ru rus russian, sa san sanskrit, sk slk slovak, sl slv slovenian,
sr srp serbian, sv swe swedish, sw swh swahili, th tha thai, tr tur turkish, uk ukr ukrainian,
vi vie vietnamese, wo wol wolof, zh zho chinese
"""
_ROWS = [row.split() for row in _TABLE.split(",")]
_SHORT = {name: row[0] for row in _ROWS for name in row} | {
    "ron": "ro",
    "cmn": "zh",
    "mandarin": "zh",
    "cantonese": "yue",
    "nederlands": "nl",
    "荷兰语": "nl",
    "中文": "zh",
    "汉语": "zh",
    "英语": "en",
    "英文": "en",
    "日语": "ja",
    "日本語": "ja",
    "engels": "en",
    "englisch": "en",
    "anglais": "en",
    "inglés": "en",
    "deutsch": "de",
    "français": "fr",
    "español": "es",
}
_LONG = {row[0]: row[1] for row in _ROWS}


def language_code(text: str) -> str:
    """The short code for "nl", "nld", "Dutch" or "nl_BE". A code that has no short form stays as it is."""
    name = re.split(r"[-_]", text.strip().lower())[0]
    if name not in _SHORT and not re.fullmatch(r"[a-z]{2,3}", name):
        raise UsageError(_("'{text}' is not a language; use a code such as en, zh or nl", text=text))
    return _SHORT.get(name, name)


def language_named(name: str) -> str | None:
    """The code for a language's whole name."""
    name = name.strip().lower()
    return _SHORT.get(name) if len(name) > 3 or not name.isascii() else None


def language_name(code: str) -> str:
    return next((row[2].title() for row in _ROWS if row[0] == code), code)


def pair_name(source: str, target: str) -> str:
    return f"{_LONG.get(source, source)}-{_LONG.get(target, target)}"


def guess_pair(*names: str) -> tuple[str, str]:
    """The two languages in a file name or title such as "freedict-nld-eng" or "Dutch-English"."""
    for name in names:
        if match := re.fullmatch(r"freedict-([a-z]{3})-([a-z]{3})", name):
            return language_code(match[1]), language_code(match[2])
        for source, target in re.findall(r"(?<![a-z])(?=([a-z]+)(?:[-_–]| - | to )([a-z]+))", name.lower()):
            if source in _SHORT and target in _SHORT:
                return _SHORT[source], _SHORT[target]
        if re.search("英[汉漢]", name):
            return "en", "zh"
        if re.search("[汉漢]英", name):
            return "zh", "en"
    return "", ""


def is_name_of(name: str, code: str) -> bool:
    return len(name) > 3 and _SHORT.get(name.lower()) == code
