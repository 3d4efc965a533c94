"""`learn postpone`, `forecast` and `optimize`: the workload, and the scheduler behind it."""

import math
from typing import TYPE_CHECKING

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say
from plainlearn.collection.scope import Scope
from plainlearn.review import forecasting
from plainlearn.review import postpone as backlog
from plainlearn.review.queue import DayQueue
from plainlearn.review.wording import exam_line
from plainlearn.workspace import values
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

if TYPE_CHECKING:
    from plainlearn.review.optimizing import Comparison

_MOST_ROWS, _BAR = 31, 30


@click.command()
@click.option(
    "--over",
    "days",
    type=click.IntRange(1, backlog.MOST_DAYS),
    required=True,
    metavar="DAYS",
    help="Days to use, counting today.",
)
@options.scope_options
@click.option("--dry-run", is_flag=True, help="Show how many cards each day would get, and change nothing.")
@options.json_option
def postpone(days: int, scope: Scope, dry_run: bool, as_json: bool) -> None:
    """Spread the due cards evenly over some days. Those that you are least likely to forget wait longest.

    `learn undo` takes it all back.

    \b
      learn postpone --over 7
    """
    collection = options.collection()
    shares = (backlog.spread if dry_run else backlog.postpone)(collection, days, scope)
    moved = sum(len(cards) for day, cards in shares.items() if day != collection.today())
    if as_json:
        emit({"postponed": moved, "days": {day.isoformat(): len(cards) for day, cards in shares.items()}})
        return
    for day, cards in shares.items():
        say(f"{day}  {len(cards):>5}")
    say(_("Would postpone: {n}", n=moved) if dry_run else _("Postponed: {n}", n=moved))


def _retention(_context: click.Context, _parameter: click.Parameter, given: str | None) -> float | None:
    try:
        return None if given is None else values.retention(given)
    except ValueError as error:
        raise UsageError(_("'{key}' must be {expected}", key="--retention", expected=error.args[0])) from None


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

    For decks with an exam_date, it adds the expected recall on that day and the minutes until then.

    \b
      learn forecast --days 180 --retention 0.85 --new-per-day 20
    """
    collection = options.collection()
    result = forecasting.forecast(collection, scope, days, retention, new_per_day)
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
    for exam, cards, _new, recall, idle, daily in result.exams:
        say(f"\n{exam_line(exam, collection.today())}")
        outlook = _(
            "Expected recall on the day: {recall:.0%} of {n} cards, or {idle:.0%} with no more study.",
            recall=recall, n=cards, idle=idle,
        )  # fmt: skip
        cost = _(
            "It takes {total:.0f} min in all: {mean:.0f} a day, and {most:.0f} on the busiest.",
            total=sum(daily), mean=sum(daily) / len(daily), most=max(daily),
        )  # fmt: skip
        say(f"{outlook}\n{cost}")


@click.command()
@click.option("-n", "--dry-run", is_flag=True, help="Show the comparison, and save nothing.")
@options.json_option
def optimize(dry_run: bool, as_json: bool) -> None:
    """Tune the scheduler (FSRS) to your own reviews, and save the result if it predicts your memory better.

    The latest fifth of your reviews is not used for tuning. It is used to test the result.

    \b
      learn optimize --dry-run
      learn optimize
    """
    from plainlearn.review import optimizing
    from plainlearn.scheduling.fitting import LEAST_REVIEWS

    collection = options.collection()
    due_before = DayQueue(collection).counts().due
    result = optimizing.optimize(collection, save=not dry_run)
    if as_json:
        emit(result.as_json())
        return
    if not (found := result.comparison):
        message = _(
            "There is too little history to fit: it takes {least} reviews after a gap of a day or more, spread over"
            " several days, and you have {n}. Nothing was changed.",
            least=LEAST_REVIEWS,
            n=result.reviews,
        )
        say(message)
        return
    _compare(found, result.reviews)
    if not found.is_better:
        say(_("The fit predicts no better than your present parameters, so they stay."))
    elif not result.saved:
        say(_("The fit predicts better. This was a dry run, so it is not saved."))
    elif collection.settings.scheduler != "fsrs":
        say(_("Saved as fsrs_parameters in learn.yaml. They hold only for decks whose scheduler is fsrs."))
    else:
        due = DayQueue(collection).counts().due
        say(_("Saved as fsrs_parameters in learn.yaml. Cards due: {before} before, {n} now.", before=due_before, n=due))
    if result.saved and (apart := optimizing.decks_with_own_parameters(collection)):
        message = _(
            "These decks keep the fsrs_parameters of their own front matter or folder: {decks}", decks=", ".join(apart)
        )
        say(message)


def _compare(found: "Comparison", reviews: int) -> None:
    before, after = found.before, found.after
    judged = _(
        "Fitted to {fitted} reviews, and judged by the {n} from {day} on, of which you recalled {share:.1%}.",
        fitted=reviews - found.held_out,
        n=found.held_out,
        day=found.held_out_from,
        share=after.recalled,
    )
    say(judged)
    for label, old, new in (
        (_("Log loss (lower is better)"), f"{before.log_loss:.4f}", f"{after.log_loss:.4f}"),
        (_("Calibration error (lower is better)"), f"{before.calibration_error:.1%}", f"{after.calibration_error:.1%}"),
        (_("Predicted recall"), f"{before.predicted:.1%}", f"{after.predicted:.1%}"),
    ):
        say(f"  {old:>7} → {new:>7}  {label}")
