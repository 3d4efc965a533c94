"""`learn import`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from plainlearn.cli import options
from plainlearn.cli.dictionaries import progress_bar
from plainlearn.cli.output import emit, say, warn
from plainlearn.exchange import formats
from plainlearn.exchange.transfer import Exported, Imported, ImportRequest, Layout, Progress, silent
from plainlearn.workspace.messages import _

_MOST_WARNINGS = 20


@click.command("import")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("-d", "--deck", metavar="NAME", help="The deck or word list to fill; by default the file's name.")
@click.option("-n", "--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
@click.option("--as", "into", type=click.Choice(["words", "deck"]), help="Put a list in the vocabulary, or a deck.")
@click.option("--encoding", metavar="NAME", help="Of a text, such as gb18030, big5 or cp1251.")
@click.option("--separator", metavar="TEXT", help="Between columns: tab, comma, semicolon, pipe, space or any text.")
@click.option("--row-separator", metavar="TEXT", help="Between rows, if not a line end. \\n stands for one.")
@click.option("--header/--no-header", default=None, help="Whether the first row names the columns.")
@click.option("--columns", metavar="ROLES", help="Such as -,front,phonetic,back,tags. A - leaves a column out.")
@click.option("--html/--no-html", default=None, help="Whether the cells are HTML.")
@click.option("--sheet", metavar="NAME", help="Only this sheet of an Excel file.")
@options.json_option
def import_path(
    path: Path, deck: str | None, dry_run: bool, into: str | None, columns: str | None, as_json: bool, **layout: Any
) -> None:
    """Import cards, words or progress. The format is told from the content.

    It reads Anki packages; lists in CSV, TSV, Excel, JSON or plain text, Anki's and Quizlet's among them; a Kindle's
    vocab.db; a hashcards.db; review logs; and our own exports. Importing again adds what is new, doubles nothing, and
    leaves your edits alone.

    \b
      learn import collection.colpkg
      learn import cet4.txt --dry-run
      learn import capitals.csv --as deck --deck geography
    """
    format_ = formats.detect(path)
    collection = options.collection(create=not dry_run)
    given = Layout(columns=columns.split(",") if columns else (), **layout)
    with terminal_progress() as progress:
        outcome = formats.import_from(collection, ImportRequest(path, dry_run, deck, progress, into, given), format_)
    counts = {"added": outcome.added, "updated": outcome.updated, "skipped": outcome.skipped}
    report(outcome, counts, _("Added: {added}; updated: {updated}; skipped: {skipped}", **counts), as_json)
    if dry_run and not as_json:
        say(_("This was a dry run; nothing was changed."))


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    with progress_bar() as progress:
        yield progress if sys.stderr.isatty() else silent


def report(outcome: Imported | Exported, counts: dict[str, int], headline: str, as_json: bool) -> None:
    for warning in outcome.warnings[:_MOST_WARNINGS]:
        warn(warning)
    if len(outcome.warnings) > _MOST_WARNINGS:
        warn(_("and {n} more; --json lists them", n=len(outcome.warnings) - _MOST_WARNINGS))
    carried, lost = ({name: n for name, n in given.items() if n} for given in (outcome.carried, outcome.not_carried))
    if as_json:
        further = {"carried": carried, "not_carried": lost, "warnings": list(outcome.warnings)}
        emit(counts | {key: value for key, value in further.items() if value})
        return
    say(headline)
    for title, counted in ((_("Also carried:"), carried), (_("Not carried:"), lost)):
        if counted:
            say("\n".join([title, *(f"{n:>8}  {_(name)}" for name, n in counted.items())]))
    for note in outcome.notes:
        say(note)
