"""Reading text in the encodings that people's editors save."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import read_limited
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace

# The UTF-32 marks come first, because one of them starts with a UTF-16 mark.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)
_SAMPLE = 200_000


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
    mark, encoding = next(((m, name) for m, name in _MARKS if data.startswith(m)), (b"", ""))
    data = data[len(mark) :]
    encoding = encoding or _unmarked_utf16(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if not encoding and b"\0" in data:
            raise _binary(file) from None
        if encoding or not (encoding := _legacy_encoding(data)):
            line = data.count(b"\n", 0, error.start) + 1
            message = _("this is not UTF-8, UTF-16 or GB18030 text; save the file as UTF-8")
            raise LearnError(message, file, line) from None
        text = data.decode(encoding)
    if "\0" in text:
        raise _binary(file)
    newline = "\r\n" if "\r\n" in text else "\n"
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, encoding or "utf-8", newline, mark)


def _binary(file: str) -> LearnError:
    return LearnError(_("this is a binary file, not text; move it away or save it as UTF-8"), file, 1)


def _unmarked_utf16(data: bytes) -> str:
    sample = data[:_SAMPLE]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if len(data) % 2 or max(even, odd) < len(sample) / 40 or min(even, odd) * 4 >= max(even, odd):
        return ""
    encoding = "utf-16-le" if odd > even else "utf-16-be"
    return "" if re.search("[\x01-\x08\x0e-\x1a\ue000-\uf8ff]", sample.decode(encoding, "ignore")) else encoding


def _legacy_encoding(data: bytes) -> str:
    """GB18030 or Windows-1252, if the text looks right in it. Nearly any bytes decode in both."""
    as_utf8 = re.sub(r"[\x00-\x7f]+", "", data.decode("utf-8", "replace"))
    if as_utf8.count("\ufffd") * 3 <= len(as_utf8) and _has_utf8_line(data):
        return ""
    try:
        # A word list has phonetic letters beside its Chinese.
        text = re.sub("[\u0250-\u02ffæðŋθε∫]", "", data.decode("gb18030")[:_SAMPLE])
        wide = re.sub(r"[\x00-\x7f]+", "", text)
        # Punctuation, and the 3,755 commonest characters.
        everyday = sum(lead <= 0xA3 or 0xB0 <= lead <= 0xD7 for lead in wide.encode("gb2312", "ignore")[::2])
        inside_words = len(re.findall(r"(?<=[A-Za-z])[^\x00-\x7f](?=[a-z])", text))
        if wide and everyday - inside_words >= 0.6 * len(wide):
            return "gb18030"
    except UnicodeDecodeError:
        pass
    try:
        text = data.decode("cp1252")
    except UnicodeDecodeError:
        return ""
    runs = re.findall(r"[^\x00-\x7f]+", text[:_SAMPLE])
    accents_stand_alone = sum(map(len, runs)) <= 1.3 * len(runs) + 1
    western = not re.search(r"[¤¥¦¨¬¯´¶¸¹ƒ†‡ˆ‰˜]", "".join(runs))
    return "cp1252" if accents_stand_alone and western else ""


def _has_utf8_line(data: bytes) -> bool:
    """Whether this is UTF-8 with some damage, which no other encoding would read rightly."""
    text = data.decode("utf-8", "replace")
    sound = any(not line.isascii() and "\ufffd" not in line for line in text.split("\n"))
    return sound or re.search(r"[\u4e00-\u9fff]{2}", text) is not None


def read_decoded(path: Path, name: str) -> Decoded:
    return decode(read_limited(path, name), name)


def read_stored(workspace: Workspace, name: str) -> Decoded:
    """A file of the workspace. One that is not there yet reads as empty."""
    path = workspace.path(name)
    return read_decoded(path, name) if workspace.status(name) else Decoded("")
