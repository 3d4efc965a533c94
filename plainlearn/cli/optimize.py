"""`learn optimize`."""

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say
from plainlearn.review import optimizing
from plainlearn.review.queue import DayQueue
from plainlearn.scheduling.fitting import LEAST_REVIEWS
from plainlearn.workspace.messages import _


@click.command()
@click.option("-n", "--dry-run", is_flag=True, help="Show the comparison, and save nothing.")
@options.json_option
def optimize(dry_run: bool, as_json: bool) -> None:
    """Fit FSRS to your history, and save the parameters if they predict better.

    The latest fifth of your reviews is kept from the fit, and judges it.
    """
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


def _compare(found: optimizing.Comparison, reviews: int) -> None:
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
