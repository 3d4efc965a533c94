"""Merging the rows of notes with fields. Two sides that changed different cells of a row give one row."""

from plainlearn.decks.rows import Row, Table, as_row, csv_table
from plainlearn.sync.conflicts import BOTH_CHANGED, ONE_DELETED, UnmergeableError
from plainlearn.sync.rules.cards import DeckFile
from plainlearn.sync.rules.chunks import Chunk, ThreeWay, join_chunks, merge_chunks
from plainlearn.workspace.errors import LearnError


def merge_csv(sides: ThreeWay[str], file: DeckFile) -> str:
    """By row and cell, so a column that one side added or moved does no harm to the other's rows."""
    try:
        tables = sides.map(lambda text: csv_table(file.name, text))
    except LearnError:
        raise UnmergeableError from None
    headers = tables.map(lambda table: table.columns)
    names, delimiter = headers.changed
    # Where a column has gone or has another name, no one can say where the other side's cells belong.
    if not headers.is_trivial or len(set(names)) < len(names) or any(set(each.names) - set(names) for each in headers):
        raise UnmergeableError
    titles = ThreeWay[str]._make(
        "".join(text.splitlines(keepends=True)[: table.line - 1]) for table, text in zip(tables, sides, strict=True)
    )
    if not titles.is_trivial:
        raise UnmergeableError
    cells: dict[str, list[str]] = {}

    def chunks(table: Table, text: str) -> list[Chunk]:
        rows, lines = sorted([*table.rows, *table.remarks]), text.split("\n")
        return [chunk(row, table, lines) if row not in table.remarks else remark(row.cells[0]) for row in rows]

    def remark(text: str) -> Chunk:
        return Chunk(as_row([text], delimiter))

    def chunk(row: Row, table: Table, lines: list[str]) -> Chunk:
        if any(row.cells[len(table.columns.names) :]):
            raise UnmergeableError
        given = dict(zip(table.columns.names, row.cells, strict=False))
        own = [given.get(name, "") for name in names]
        # A row keeps its own quoting, unless the columns have changed.
        text = "\n".join(lines[row.line - 1 : row.last]) if len(set(headers)) == 1 else as_row(own, delimiter)
        cells[text] = own
        return Chunk(text, given.get(key) or None, is_card=True)

    def resolve(rows: ThreeWay[Chunk | None]) -> list[Chunk]:
        if all(row and row.is_card for row in rows):
            columns = [ThreeWay(*cell) for cell in zip(*(cells[row.text] for row in rows if row), strict=True)]
            if all(cell.is_trivial for cell in columns):
                return [Chunk(as_row([cell.changed for cell in columns], delimiter), is_card=True)]
        marker = BOTH_CHANGED if rows.ours and rows.theirs else ONE_DELETED
        return [remark(f"# {marker}"), *filter(None, rows[1:])]

    key = next(iter(headers.base.names or names), "")
    rows = merge_chunks(ThreeWay._make(map(chunks, tables, sides)), resolve)
    return titles.changed + join_chunks([Chunk(as_row(names, delimiter)), *rows], usual_gap=0)
