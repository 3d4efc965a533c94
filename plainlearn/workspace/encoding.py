"""Reading text in the encodings that people's editors save."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import read_limited
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252")
# Nearly any bytes decode as GB18030 or Windows-1252, so text in one of these must be recognised in order to be refused.
_LOOK_ALIKES = ("big5", "cp932", "cp1250", "cp1251")
# In a file of a few words, a look-alike is often somewhat likelier than the true encoding.
_FAR_LIKELIER = 5
_MARK = "\ufeff"
_LINE_END = re.compile(r"\r\n?|\n")


class Decoded(NamedTuple):
    """Text with `\\n` line ends, and how it was stored."""

    text: str
    encoding: str = "utf-8"
    newline: str = "\n"
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        """Store other text in the same way, or as UTF-8 if that way cannot hold it."""
        text = text.replace("\n", self.newline)
        try:
            return self.mark + text.encode(self.encoding)
        except UnicodeEncodeError:
            return text.encode()


def decode(data: bytes, file: str) -> Decoded:
    text, encoding = _text(data, file)
    mark = _MARK.encode(encoding) if text.startswith(_MARK) else b""
    text, newline = text.removeprefix(_MARK), "\n"
    if "\r" in text:
        newline = "\r\n" if "\r\n" in text else "\n"
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, encoding, newline, mark)


class Splice(NamedTuple):
    """Other text for what stands between two offsets of a decoded text."""

    start: int
    end: int
    text: str


def with_splices(text: str, splices: Iterable[Splice]) -> str:
    """They are in order, and do not overlap."""
    pieces, position = [], 0
    for start, end, new in splices:
        pieces += [text[position:start], new]
        position = end
    return "".join(pieces) + text[position:]


def spliced(data: bytes, file: str, start: int, end: int, text: str) -> bytes:
    return all_spliced(data, file, [Splice(start, end, text)])


def all_spliced(data: bytes, file: str, splices: Sequence[Splice]) -> bytes:
    """A file with some of its text replaced. Every other byte stays, line ends too.

    It becomes UTF-8 if its encoding cannot hold the text, or would not be recognised with it.
    """
    stored = decode(data, file)
    raw = data.decode(stored.encoding).removeprefix(_MARK)
    # Where each line end of two characters stands in the decoded text.
    doubled = [found.start() - count for count, found in enumerate(re.finditer("\r\n", raw))]

    def as_stored(splice: Splice) -> Splice:
        first, last = (offset + bisect_left(doubled, offset) for offset in splice[:2])
        newline = found[0] if (found := _LINE_END.search(raw, first) or _LINE_END.search(raw)) else stored.newline
        return Splice(first, last, splice.text.replace("\n", newline))

    changed = with_splices(raw, map(as_stored, splices))
    with suppress(UnicodeEncodeError, LearnError):
        same_way = stored.mark + changed.encode(stored.encoding)
        if decode(same_way, file).text == with_splices(stored.text, splices):
            return same_way
    return changed.encode()


def _text(data: bytes, file: str) -> tuple[str, str]:
    # chardet takes a quarter of a second to start, which plain UTF-8 need not wait for.
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode(), "utf-8"
    encoding = _detect(data)
    try:
        if "\0" not in (text := data.decode(encoding)):
            return text, encoding
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        if b"\0" not in data or encoding.startswith(("utf-16", "utf-32")):
            raise LearnError(
                _("this is not UTF-8, UTF-16 or GB18030 text; save the file as UTF-8"), file, line
            ) from None
    raise LearnError(_("this is a binary file, not text; move it away or save it as UTF-8"), file, 1)


def _detect(data: bytes) -> str:
    """The name of a codec that keeps the byte order and the mark. UTF-8 stands in where none fits."""
    import chardet

    # chardet weighs only the start of a text, and the few words that tell the encoding may stand anywhere.
    telling = data if b"\0" in data else b" ".join(word for word in data.split() if not word.isascii()) + b"\n"
    found = chardet.detect_all(
        telling,
        ignore_threshold=True,
        include_encodings=_ENCODINGS + _LOOK_ALIKES,
        max_bytes=len(telling),
        compat_names=False,
        no_match_encoding=None,
    )
    least = found[0]["confidence"] / _FAR_LIKELIER
    likely = (guess["encoding"] for guess in found if guess["confidence"] >= least)
    name = next((name for name in likely if name and name in _ENCODINGS), "utf-8")
    if name in ("utf-16", "utf-32"):
        return name + ("-le" if data.startswith(b"\xff\xfe") else "-be")
    return "utf-8" if name == "utf-8-sig" or _is_damaged_utf8(data, name) else name


def _is_damaged_utf8(data: bytes, guess: str) -> bool:
    """One stray byte must not have a whole deck read as another encoding, which would change every card."""
    text = data.decode(errors="replace")
    faults = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - faults
    # Some characters of GB18030 are sound UTF-8 by chance.
    return sound > 2 * faults if guess == "gb18030" else guess == "cp1252" and sound >= faults


def read_decoded(path: Path, name: str) -> Decoded:
    return decode(read_limited(path, name), name)


def read_stored(workspace: Workspace, name: str) -> Decoded:
    """A file of the workspace. One that is not there yet reads as empty."""
    path = workspace.path(name)
    return read_decoded(path, name) if workspace.status(name) else Decoded("")
