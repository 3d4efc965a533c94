"""Markdown has no colours. One that singles out a part of a line, such as a stressed syllable, becomes bold."""

import re
from collections.abc import Mapping

# Unicode's noncharacters, like the marks of emphasis.
COLOURED = "\ufde6\ufde7"
_RUN = re.compile(f"{COLOURED[0]}[^{COLOURED}]*{COLOURED[1]}")
_VIVID = re.compile("red|blue|green|yellow|orange|purple|violet|magenta|fuchsia|crimson|lime|cyan|pink|gold")
_LEAST_SPREAD = 100


def vivid_colour(style: str, attributes: Mapping[str, str | None]) -> str:
    """Of the text or behind it. Pasted text brings its page's blacks and greys, which mean nothing."""
    given = re.findall(r"(?:^|;)(?:background-color|background|color):([^;]+)", style)
    return next(filter(_is_vivid, [*given, (attributes.get("color") or "").lower()]), "")


def _is_vivid(colour: str) -> bool:
    if digits := re.fullmatch("#([0-9a-f]{3}|[0-9a-f]{6})", colour):
        channels = list(bytes.fromhex(digits[1] if len(digits[1]) == 6 else re.sub("(.)", r"\1\1", digits[1])))
    elif numbers := re.match(r"rgba?\(([0-9]{1,3}),([0-9]{1,3}),([0-9]{1,3})", colour):
        channels = list(map(int, numbers.groups()))
    else:
        return bool(_VIVID.fullmatch(colour.removeprefix("dark")))
    return max(channels) - min(channels) >= _LEAST_SPREAD


def with_bold_for_colour(text: str, bold: str, colours: int) -> str:
    """Many colours are decoration, as in highlighted code, and so is one on a whole line or beside bold text."""
    lines = []
    for line in text.split("\n"):
        singles_out = colours <= 2 and bold[0] not in line and any(map(str.isalpha, _RUN.sub("", line)))
        lines.append(line.translate(str.maketrans(COLOURED, bold) if singles_out else str.maketrans("", "", COLOURED)))
    return "\n".join(lines)
