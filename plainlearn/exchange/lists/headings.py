"""The lines that part a list, and are no items of it."""

import re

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
_LONGEST = 100


def is_heading(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_HEADING.fullmatch(text) or _NUMBERED.match(text))


def tag_of(heading: str) -> str:
    """`unit-3` for "Unit 3: Travel", so that the unit can be studied alone. Other headings give none."""
    unit = _NUMBERED.match(heading.strip("#=-—*[]【】 "))
    return "-".join(unit[0].lower().split()) if unit else ""
