"""A file of the learner's own writing, as text."""

import io
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import read_limited
from plainlearn.workspace.limits import FILE_BYTES
from plainlearn.workspace.messages import _

MOST_CHARACTERS = 100_000
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STANDS_FOR = {f"{_WORD}tab": " ", f"{_WORD}br": " ", f"{_WORD}noBreakHyphen": "-"}


class Writing(NamedTuple):
    text: str
    # In other text, a line that is indented is no code.
    is_markdown: bool = False


def read_writing(path: Path, name: str) -> Writing:
    return as_writing(read_limited(path, name), name)


def as_writing(data: bytes, name: str) -> Writing:
    if data.startswith((b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise _unreadable(name)
    text = _paragraphs_of_word(data, name) if data.startswith(b"PK\x03\x04") else decode(data, name).text
    if len(text) > MOST_CHARACTERS:
        raise LearnError(_("this has more than {n:,} characters; proofread a part at a time", n=MOST_CHARACTERS), name)
    return Writing(text, name.lower().endswith((".md", ".markdown")))


def _paragraphs_of_word(data: bytes, name: str) -> str:
    """Each is a line."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package, package.open("word/document.xml") as part:
            root = ElementTree.fromstring(part.read(FILE_BYTES))
    except (zipfile.BadZipFile, KeyError, ElementTree.ParseError, RuntimeError, EOFError, zlib.error):
        raise _unreadable(name) from None
    return "\n".join(
        "".join(node.text or "" if node.tag == f"{_WORD}t" else _STANDS_FOR.get(node.tag, "") for node in line.iter())
        for line in root.iter(f"{_WORD}p")
    )


def _unreadable(name: str) -> LearnError:
    return LearnError(_("this kind of file cannot be proofread; save it as .txt, .md or .docx"), name)
