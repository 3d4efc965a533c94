"""A Jupyter notebook: its text, its code, and what the code printed or drew."""

import base64
import re
from collections.abc import Iterator
from html import escape

import msgspec

from plainlearn.documents.files import SourceFiles
from plainlearn.documents.formats.directives import code_block
from plainlearn.documents.formats.markdown import markdown_as_html, page_of
from plainlearn.documents.formats.page import Page
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_MOST_LINES = 30
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
_COLOURS = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
Text = str | list[str]


class _Output(msgspec.Struct):
    text: Text = ""
    data: dict[str, object] = {}
    ename: str = ""
    evalue: str = ""


class _CellNotes(msgspec.Struct):
    tags: list[str] = []


class _Cell(msgspec.Struct):
    cell_type: str
    source: Text = ""
    outputs: list[_Output] = []
    attachments: dict[str, dict[str, object]] | None = None
    metadata: _CellNotes = msgspec.field(default_factory=_CellNotes)


class _Language(msgspec.Struct):
    name: str = ""


class _Notes(msgspec.Struct):
    language_info: _Language = msgspec.field(default_factory=_Language)


class _Notebook(msgspec.Struct):
    cells: list[_Cell]
    metadata: _Notes = msgspec.field(default_factory=_Notes)


def read_notebook(text: str, file: str, files: SourceFiles) -> Page:
    try:
        notebook = msgspec.json.decode(text, type=_Notebook)
    except msgspec.DecodeError:
        raise LearnError(_("this notebook cannot be read; open it in Jupyter and save it again"), file) from None
    language = notebook.metadata.language_info.name
    return page_of(
        "\n".join(html for cell in notebook.cells for html in _cell(cell, language, file, files)), file, files
    )


def _cell(cell: _Cell, language: str, file: str, files: SourceFiles) -> Iterator[str]:
    tags, source = {tag.replace("_", "-") for tag in cell.metadata.tags}, _joined(cell.source)
    if "remove-cell" in tags:
        return
    if cell.cell_type == "markdown":
        html = markdown_as_html(source, file, files)
        for name, bundle in (cell.attachments or {}).items():
            html = html.replace(f"attachment:{name}", _picture(bundle))
        yield html
    elif cell.cell_type == "code":
        yield "" if "remove-input" in tags else code_block(source, language)
        printed = ""
        for output in () if "remove-output" in tags else cell.outputs:
            printed += _joined(output.text) + (output.ename and f"{output.ename}: {output.evalue}\n")
            if shown := _shown(output.data, file, files):
                yield _printed(printed) + shown
                printed = ""
            elif not re.fullmatch(
                r"\[?<(?:Figure|matplotlib|IPython).*>\]?", plain := _joined(output.data.get("text/plain"))
            ):
                printed += plain and f"{plain}\n"
        yield _printed(printed)


def _shown(bundle: dict[str, object], file: str, files: SourceFiles) -> str:
    if picture := _picture(bundle):
        return f'<p><img src="{picture}"></p>'
    if "<table" in (html := _joined(bundle.get("text/html"))):
        return html
    return markdown_as_html(_joined(bundle.get("text/markdown") or bundle.get("text/latex")), file, files)


def _picture(bundle: dict[str, object]) -> str:
    kind = next((kind for kind in _PICTURES if kind in bundle), "")
    data = _joined(bundle.get(kind))
    return kind and escape(f"data:{kind};base64,{base64.b64encode(data.encode()).decode() if 'svg' in kind else data}")


def _printed(text: str) -> str:
    lines = _COLOURS.sub("", text).rstrip().split("\n")
    shown = lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 5], "…", *lines[-4:]]
    return f'<pre class="language-output">{escape(chr(10).join(shown))}</pre>'


def _joined(text: object) -> str:
    return "".join(map(str, text)) if isinstance(text, list) else text if isinstance(text, str) else ""
