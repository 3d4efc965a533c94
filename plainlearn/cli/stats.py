"""`learn stats` and `learn report`."""

import math
import sys
from datetime import timedelta
from pathlib import Path

import click
from rich.console import Console
from rich.text import Text

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.cli.terminal.screen import make_console, plain
from plainlearn.collection.scope import Scope
from plainlearn.collection.statistics import DayTally
from plainlearn.review.stats import RETENTION_DAYS, Stats, gather_stats
from plainlearn.review.wording import state_name
from plainlearn.workspace.errors import LearnError, MissingExtraError, Problem
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _, plural
from plainlearn.workspace.text import one_line

_SHADES = "·░▒▓█"
_MOST_LEECHES = 10


@click.command(cls=options.Searching)
@click.argument("query", nargs=-1)
@options.scope_options
@options.json_option
def stats(query: tuple[str, ...], scope: Scope, as_json: bool) -> None:
    """Show the cards by state, retention, streak, the next two weeks, a calendar and leeches.

    \b
      learn stats
      learn stats deck:dutch
    """
    figures = gather_stats(options.collection(), scope.narrowed(" ".join(query)))
    if as_json:
        emit(figures.as_json())
        return
    console = make_console()
    _totals(console, figures)
    _forecast(console, figures)
    _calendar(console, figures)
    if figures.leeches:
        console.print(plain("\n" + _("Leeches: reword, split or suspend them"), "bold"))
    for card in figures.leeches[:_MOST_LEECHES]:
        console.print(plain(f"{card.place}: {one_line(card.front, 50)} ({card.memory.lapses})"))


def _totals(console: Console, figures: Stats) -> None:
    states = ", ".join(f"{count} {state_name(state)}" for state, count in figures.states.items() if count)
    today = figures.days.get(figures.today, DayTally(0, 0))
    retention = _("no reviews in the last {days} days", days=RETENTION_DAYS)
    if figures.retention is not None:
        retention = _(
            "{share:.0%} of {n} in the last {days} days (target {target:.0%})",
            share=figures.retention,
            n=figures.reviewed,
            days=RETENTION_DAYS,
            target=figures.target_retention,
        )
    minutes = math.ceil(today.milliseconds / 60_000)
    for label, value in (
        (_("Cards"), f"{sum(figures.states.values())}" + (f" ({states})" if states else "")),
        (
            _("Today"),
            plural(today.ratings, "{n} rating, {minutes} min", "{n} ratings, {minutes} min", minutes=minutes),
        ),
        (_("Retention"), retention),
        (
            _("Streak"),
            plural(
                figures.streak,
                "{n} day (longest {most})",
                "{n} days (longest {most})",
                most=figures.longest_streak,
            ),
        ),
    ):
        console.print(Text.assemble((f"{label}: ", "bold"), value))


def _forecast(console: Console, figures: Stats) -> None:
    console.print(plain("\n" + _("Coming due"), "bold"))
    room, most = min(console.width - 14, 50), max(*figures.forecast, 1)
    for offset, count in enumerate(figures.forecast):
        bar = "█" * min(count, math.ceil(room * count / most))
        console.print(Text.assemble(f"{figures.today + timedelta(days=offset):%m-%d} {count:>5} ", (bar, "cyan")))


def _calendar(console: Console, figures: Stats) -> None:
    weeks = max(min((console.width - 4) // 2, 53), 1)
    start = figures.today - timedelta(days=figures.today.weekday(), weeks=weeks - 1)
    most = max((counts.ratings for day, counts in figures.days.items() if day >= start), default=1)
    console.print(plain("\n" + _("Ratings by day, up to {most}", most=most), "bold"))
    mondays = [start + timedelta(weeks=week) for week in range(weeks)]
    months = "".join(f"{day.month:<2}" if day.day <= 7 else "  " for day in mondays).rstrip()
    console.print(plain("    " + months, "dim"))
    for weekday, name in enumerate(_("Mon Tue Wed Thu Fri Sat Sun").split()):
        row = Text(name)
        row.align("left", 4)
        for day in (monday + timedelta(days=weekday) for monday in mondays):
            ratings = figures.days[day].ratings if day in figures.days else 0
            if day <= figures.today:
                row.append(_SHADES[math.ceil(4 * ratings / most)] + " ", "green" if ratings else "dim")
        console.print(row)


@click.command()
@click.option("--html", "file", required=True, metavar="FILE", type=click.Path(dir_okay=False, readable=False),
              help="The file to write, or - for stdout.")  # fmt: skip
@options.scope_options
@options.json_option
def report(file: str, scope: Scope, as_json: bool) -> None:
    """Write the progress page as one file that needs no server, network or script.

    It has the calendar, the forecast, retention, your vocabulary's growth, weak patterns and each plan's map. An
    earlier report is written over; any other file only with --yes.

    \b
      learn report --html progress.html
    """
    collection = options.collection()
    try:
        from plainlearn.web.progress import SIGNATURE, report_of
    except ModuleNotFoundError:
        raise MissingExtraError("web") from None
    problems: list[Problem] = []
    html = report_of(collection, scope, problems)
    for problem in problems:
        warn(str(problem))
    if file == "-":
        sys.stdout.write(html.decode())
        return
    path = Path(file).expanduser().resolve()
    if path.exists() and not (path.is_file() and (options.assumes_yes() or _may_go(path, SIGNATURE))):
        raise LearnError(_("this exists and is no report; give another name, or --yes to replace a file"), file)
    write_atomically(path, html)
    if as_json:
        emit({"path": str(path)})
    else:
        say(_("Written: {names}", names=file))


def _may_go(path: Path, signature: str) -> bool:
    with path.open("rb") as file:
        start = file.read(1000)
    return not start or signature.encode() in start
