"""The tables in an Excel workbook."""

import re
import warnings
import zipfile
from datetime import datetime, time
from pathlib import Path
from typing import Any

from plainlearn.exchange.lists.rows import Row, Table
from plainlearn.workspace import limits
from plainlearn.workspace.errors import LearnError, MissingExtraError, UsageError
from plainlearn.workspace.messages import _

# XML takes about ten times the room of the text in it.
_UNPACKED_BYTES = 10 * limits.FILE_BYTES
_MOST_COLUMNS, _MOST_ROWS = 256, 1_048_576


def workbook_tables(path: Path, sheet: str | None) -> list[Table]:
    """The named sheet, or each one that is shown and holds something."""
    try:
        from openpyxl import load_workbook
    except ImportError:
        raise MissingExtraError("xlsx") from None
    try:
        with open(path, "rb") as file, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > _UNPACKED_BYTES:
                size = _UNPACKED_BYTES // 1_000_000
                raise LearnError(_("the file is larger than {size} MB; split it", size=size), str(path))
            sheets = load_workbook(file, read_only=True, data_only=True).worksheets
            if sheet and not any(one.title.casefold() == sheet.casefold() for one in sheets):
                names = ", ".join(one.title for one in sheets)
                raise UsageError(_("there is no sheet '{name}'; choose from {all}", name=sheet, all=names), str(path))
            chosen = (s for s in sheets if (s.title.casefold() == sheet.casefold() if sheet else _is_shown(s)))
            filled = {one.title: rows for one in chosen if (rows := _rows(one))}
    except LearnError:
        raise
    # openpyxl lets through whatever its zip and XML readers raise.
    except Exception:
        raise LearnError(_("the file is cut short or damaged; get a complete copy"), str(path)) from None
    return [
        Table(f"{path} [{title}]", rows, sheet=title) if len(filled) > 1 else Table(str(path), rows)
        for title, rows in filled.items()
    ]


def _is_shown(sheet: Any) -> bool:
    return bool(sheet.sheet_state == "visible")


def _rows(sheet: Any) -> list[Row]:
    # Some programs state a wrong size, and the rows beyond it would be lost.
    sheet.reset_dimensions()
    rows = []
    for line, cells in zip(range(1, _MOST_ROWS + 1), sheet.iter_rows(), strict=False):
        if any(texts := [_shown(cell) for cell in cells[:_MOST_COLUMNS]]):
            rows.append(Row(line, texts))
    return rows


def _shown(cell: Any) -> str:
    """A cell as the spreadsheet shows it, which has made a time of "12:00" and a truth value of the word "true"."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "minutes")
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, int | float):
        if fixed := re.fullmatch(r"(0+)(?:\.(0{1,15}))?(%?)", cell.number_format or ""):
            return f"{value * (100 if fixed[3] else 1):0{len(fixed[1])}.{len(fixed[2] or '')}f}{fixed[3]}"
        return f"{value:.15g}"
    return re.sub(r"(?:_x000D_|\r)\n?", "\n", str(value)).replace("\xa0", " ").strip()
