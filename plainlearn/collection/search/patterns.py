"""Wildcards and regular expressions, neither of which may take long whatever it says."""

import math
import re
import time
import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

if TYPE_CHECKING:
    import regex

T = TypeVar("T")
_PIECE = re.compile(r"(?s)\\.?|.")
_ESCAPES = frozenset('\\":()-*_')
# An expression has this many seconds, and earns more with each text and each character that it gets through.
_GRACE, _PER_TEXT, _PER_CHARACTER = 0.5, 2e-5, 1e-6
# Counted repeats are written out in memory when an expression is compiled.
_MOST_REPEATS = 100_000
# With any of these, an expression may match a text and yet not a longer one that has it as a line.
_NEEDS_WHOLE_TEXT = re.compile(r"\\[AZzGKXR]|\(\?(?!:)|\(\*|[*+?}]\+|\{[^0-9,]")
_GLANCE = 0.02
# Letters whose marks Unicode does not take apart.
_UNJOINED = {
    "ß": "s",
    "æ": "ae",
    "Æ": "AE",
    "œ": "oe",
    "Œ": "OE",
    **dict(zip("øØłŁđĐðÐħĦı", "oOlLdDdDhHi", strict=True)),
}


class Wildcard:
    """A text in which `*` stands for any characters, `_` for one, and a backslash makes the next one plain."""

    def __init__(self, text: str) -> None:
        self._pieces = _PIECE.findall(text)
        if wrong := next((p for p in self._pieces if p[0] == "\\" and p[1:] not in _ESCAPES), None):
            raise UsageError(_("'{escape}' means nothing; write \\\\ to find a backslash", escape=wrong))
        self.is_plain = "*" not in self._pieces and "_" not in self._pieces
        self.text = "".join(piece[-1] for piece in self._pieces)

    def like(self) -> str:
        """In lower case, for SQL's LIKE with a backslash as the escape."""
        special = {"*": "%", "_": "_", "%": "\\%", "\\_": "\\_", "\\\\": "\\\\"}
        return "".join(special.get(piece, piece[-1]) for piece in self._pieces).casefold()

    def matcher(self) -> Callable[[str], bool]:
        """Whether a whole text matches, in any case. Each run between stars is taken at its first place, for good."""
        runs = [""]
        for piece in self._pieces:
            if piece == "*":
                runs.append("")
            else:
                runs[-1] += "." if piece == "_" else re.escape(piece[-1])
        middle = "".join(f"(?>.*?{run})" for run in runs[1:-1])
        whole = runs[0] + (f"{middle}.*{runs[-1]}" if len(runs) > 1 else "")
        compiled = re.compile(unicodedata.normalize("NFC", whole), re.IGNORECASE | re.DOTALL)
        return lambda text: bool(compiled.fullmatch(unicodedata.normalize("NFC", text)))


class Expression:
    """A learner's regular expression. Once it has taken too long over its texts, it raises `UsageError`."""

    def __init__(self, source: str, ignore_case: bool = True) -> None:
        import regex

        counts = re.findall(r"(?<!\\[xu])\{\s*([0-9][0-9\s]*)", source)
        sizes = [max(int("".join(count.split())[:9]), 1) for count in counts]
        # Only a repeated group can hold other repeats.
        if (math.prod(sizes) if re.search(r"[)}]\s*\{|\(\?[a-zA-Z]*x", source) else sum(sizes)) > _MOST_REPEATS:
            raise UsageError(_("this regular expression repeats too much; use smaller counts"))
        flags = regex.IGNORECASE if ignore_case else 0
        try:
            self._compiled: regex.Pattern[str] = regex.compile(source, flags)
            self._by_line = None if _NEEDS_WHOLE_TEXT.search(source) else regex.compile(source, flags | regex.MULTILINE)
        except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
            raise UsageError(_("this is no regular expression ({cause}); correct it", cause=reported(error))) from None
        self._left = _GRACE

    def is_in(self, text: str) -> bool:
        return self._timed(text, lambda seconds: self._compiled.search(text, timeout=seconds)) is not None

    def replace(self, text: str, by: "Callable[[regex.Match[str]], str]") -> str:
        return str(self._timed(text, lambda seconds: self._compiled.sub(by, text, timeout=seconds)))

    def may_be_in(self, lines: str) -> bool:
        """False only if none of some texts, given with line ends between them, has it. It spares trying each."""
        try:
            return not self._by_line or self._by_line.search(lines, timeout=_GLANCE) is not None
        except (TimeoutError, MemoryError):
            self._by_line = None
            return True

    def _timed(self, text: str, work: Callable[[float], T]) -> T:
        allowed, start = _PER_TEXT + _PER_CHARACTER * len(text), time.monotonic()
        try:
            if self._left <= 0:
                raise TimeoutError
            return work(_GRACE + allowed)
        except (TimeoutError, MemoryError):
            message = _("this regular expression takes too long; avoid a repeat inside a repeat, as in (a+)+")
            raise UsageError(message) from None
        finally:
            # One long wait may be a busy machine's, so it takes several to use up the time.
            self._left = min(self._left + allowed - min(time.monotonic() - start, _GRACE / 3 + allowed), _GRACE)


class _Unaccented(dict[int, str]):
    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code))
        bare = "".join(_UNJOINED.get(part, part) for part in parts if unicodedata.category(part)[0] != "M")
        return self.setdefault(code, bare)


_UNACCENTED = _Unaccented()


def without_accents(text: str) -> str:
    return text if text.isascii() else text.translate(_UNACCENTED)
