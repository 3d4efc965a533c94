"""`learn forecast`."""

import math

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say
from plainlearn.collection.scope import Scope
from plainlearn.review import forecasting
from plainlearn.workspace import values
from plainlearn.workspace.messages import _

_MOST_ROWS, _BAR = 31, 30


def _retention(_context: click.Context, _parameter: click.Parameter, given: str | None) -> float | None:
    try:
        return None if given is None else values.retention(given)
    except ValueError as error:
        raise click.BadParameter(error.args[0]) from None


@click.command()
@click.option("--days", type=click.IntRange(1, 3650), default=30, show_default=True, help="Days, counting today.")
@click.option("--retention", metavar="SHARE", callback=_retention, help="Aim at this in place of your setting.")
@click.option(
    "--new-per-day",
    "--new",
    type=click.IntRange(0, 10_000),
    metavar="N",
    help="Start this many cards a day, and never run out. By default your setting, while your new cards last.",
)
@options.scope_options
@options.json_option
def forecast(days: int, retention: float | None, new_per_day: int | None, scope: Scope, as_json: bool) -> None:
    """Estimate the reviews and minutes of each coming day, if you study all that is due.

    \b
      learn forecast --days 180 --retention 0.85 --new-per-day 20
    """
    result = forecasting.forecast(options.collection(), scope, days, retention, new_per_day)
    if as_json:
        emit(result.as_json())
        return
    span = 1 if days <= _MOST_ROWS else 7 * math.ceil(days / 7 / _MOST_ROWS)
    periods = [result.days[start : start + span] for start in range(0, days, span)]
    rows = [forecasting.average(period) for period in periods]
    most = max(*(row.minutes for row in rows), 1)
    say(_("Day         Reviews    New  Minutes") if span == 1 else _("From        Reviews    New  Minutes a day"))
    for day, reviews, new, minutes in rows:
        say(f"{day} {reviews:>8.0f} {new:>6.0f} {minutes:>8.0f}  {'█' * round(_BAR * minutes / most)}".rstrip())
    summary = _(
        "At a retention of {retention:.0%}, a day has on average {reviews:.0f} reviews and {new:.0f} new cards, and"
        " takes {minutes:.0f} min at {seconds:.0f} s an answer.",
        retention=result.retention,
        seconds=result.seconds_per_answer,
        **forecasting.average(result.days).figures(),
    )
    say(summary)
