"""`learn import` and `learn export`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, progress_bar, say, warn
from plainlearn.cli.samples import mention_samples
from plainlearn.collection.scope import Scope
from plainlearn.exchange import formats
from plainlearn.exchange.transfer import ExportRequest, ImportRequest, Layout, Progress, Report, Today, silent
from plainlearn.workspace.messages import _, plural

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
@click.option("--fields/--no-fields", default=None, help="Keep the fields of all of Anki's notes, or of none.")
@options.json_option
def import_path(
    path: Path,
    deck: str | None,
    dry_run: bool,
    into: str | None,
    columns: str | None,
    fields: bool | None,
    as_json: bool,
    **layout: Any,
) -> None:
    """Import cards, words or progress. The format is told from the content.

    It reads Anki packages; lists in CSV, TSV, Excel, JSON or plain text, Anki's and Quizlet's among them; the word
    books of Youdao, Eudic, a Kindle and KOReader; a hashcards.db; review logs; and our own exports. Importing again
    adds what is new, doubles nothing, and leaves your edits alone.

    \b
      learn import collection.colpkg
      learn import cet4.txt --dry-run
      learn import capitals.csv --as deck --deck geography
    """
    format_ = formats.detect(path)
    collection = options.collection(create=not dry_run)
    given = Layout(columns=columns.split(",") if columns else (), **layout)
    with _terminal_progress() as progress:
        request = ImportRequest(path, deck, into, given, progress, fields)
        outcome = formats.import_from(collection, request, format_, dry_run)
    counts = {"added": outcome.added, "updated": outcome.updated, "skipped": outcome.skipped}
    _report(
        outcome, counts, _("Added: {added}; updated: {updated}; skipped: {skipped}", **counts), as_json, outcome.today
    )
    if dry_run and not as_json:
        say(_("This was a dry run; nothing was changed."))
    elif not as_json:
        mention_samples(collection)


@click.command(cls=options.Searching)
@click.argument("format_", metavar="FORMAT", type=click.Choice(list(formats.EXPORTS), case_sensitive=False))
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@click.argument("query", nargs=-1)
@options.scope_options
@options.json_option
def export(format_: str, path: Path, query: tuple[str, ...], scope: Scope, as_json: bool) -> None:
    """Write your cards or history for another tool. Each format can be imported again.

    anki is a package with schedules, history and media. csv has a row for each card, with its state. json holds cards,
    history and the settings that schedule them. revlog lists every review, for the FSRS optimiser. english-learner is a
    folder of words and phrases, with today's counters.

    \b
      learn export anki cards.apkg
      learn export csv dutch.csv deck:dutch
    """
    collection, scope = options.collection(), scope.narrowed(" ".join(query))
    with _terminal_progress() as progress:
        outcome = formats.export_to(collection, ExportRequest(path, scope, progress), formats.EXPORTS[format_])
    headline = plural(outcome.cards, "Exported {n} card to {path}", "Exported {n} cards to {path}", path=path)
    _report(outcome, {"cards": outcome.cards}, headline, as_json)


@contextmanager
def _terminal_progress() -> Iterator[Progress]:
    with progress_bar() as progress:
        yield progress if sys.stderr.isatty() else silent


def _report(outcome: Report, counts: dict[str, int], headline: str, as_json: bool, today: Today | None = None) -> None:
    for warning in outcome.warnings[:_MOST_WARNINGS]:
        warn(warning)
    if len(outcome.warnings) > _MOST_WARNINGS:
        warn(_("and {n} more; --json lists them", n=len(outcome.warnings) - _MOST_WARNINGS))
    carried, lost = ({name: n for name, n in given.items() if n} for given in (outcome.carried, outcome.not_carried))
    if as_json:
        further = {"carried": carried, "not_carried": lost, "warnings": list(outcome.warnings)}
        further["today"] = today._asdict() if today else {}
        emit(counts | {key: value for key, value in further.items() if value})
        return
    say(headline)
    for title, counted in ((_("Also carried:"), carried), (_("Not carried:"), lost)):
        if counted:
            say("\n".join([title, *(f"{n:>8}  {_(name)}" for name, n in counted.items())]))
    for remark in outcome.remarks:
        say(remark)
    if today:
        say(today.line())
        for reason, count in today.reasons.items():
            say(f"{count:>+8}  {_(reason)}")
