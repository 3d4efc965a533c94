"""Keeping a learner's text mere text, wherever it is shown."""

import re
from collections import Counter
from collections.abc import Iterable

# Everything that a terminal would obey, apart from tabs and line ends.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def printable_json(text: str) -> str:
    """JSON text of the same value, with escapes for the control codes that an encoder lets through."""
    return text if text.isascii() and "\x7f" not in text else _CONTROL.sub(lambda m: f"\\u{ord(m[0]):04x}", text)


def one_line(text: str, length: int = 200) -> str:
    """The usual length is that of a card's `front` in history."""
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def without_logins(text: str, instead: str = "") -> str:
    """Without the user and password of any URL in it. A password may hold an @."""
    return re.sub(r"(?<=://)[^/\s]+@", instead, text)


def without_secrets(text: str, secrets: Iterable[str], shortest: int = 1, instead: str = "…") -> str:
    """In either case, since a secret may stand where a host would. One below `shortest` is taken for a mere word."""
    for secret in sorted({each for each in secrets if len(each) >= shortest}, key=len, reverse=True):
        text = re.sub(re.escape(secret), instead, text, flags=re.IGNORECASE)
    return text


def as_markdown_text(text: str) -> str:
    """Text for a Markdown file, in which it must not open a tag or a comment."""
    return printable(text).replace("<", "\\<")


def escape_markdown(text: str) -> str:
    """Plain text, written so that Markdown shows it as it is."""
    return re.sub(r"[\\`*_$<]|\](?=\()", r"\\\g<0>", text)


def with_whole_tags(html: str) -> str:
    """HTML without comments, and with each `<` escaped that starts no whole tag.

    Python's parser takes quadratic time over unfinished tags, and raises at a malformed `<![`.
    """
    first, *rest = html.split("<!--")
    html = first + "".join(piece.partition("-->")[2] if "-->" in piece else f"&lt;!--{piece}" for piece in rest)
    return re.sub(r"""<(?!(?!!\[)(?:[^<>"]++|"[^"]{0,2000}+"|"){0,60}+>)""", "&lt;", html)


def heading_anchor(heading: str, seen: Counter[str]) -> str:
    """By GitHub's rule. `seen` counts those of the headings above it, and is brought up to date."""
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    seen[anchor] += 1
    return f"{anchor}-{seen[anchor] - 1}" if seen[anchor] > 1 else anchor


def common_start(old: str, new: str) -> int:
    """The length of the text with which both start."""
    length, step = 0, 1 << 16
    while step:
        if length + step <= len(old) and new.startswith(old[length : length + step], length):
            length += step
        else:
            step //= 2
    return length


def common_end(old: str, new: str, start: int) -> int:
    """The length of the text with which both end, after the offset `start`."""
    length, step = 0, 1 << 16
    while step:
        end = len(old) - length
        if end - step >= start and new.endswith(old[end - step : end], start, len(new) - length):
            length += step
        else:
            step //= 2
    return length
