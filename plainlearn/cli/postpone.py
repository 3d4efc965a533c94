"""`learn postpone`."""

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say
from plainlearn.collection.scope import Scope
from plainlearn.review import postpone as backlog
from plainlearn.workspace.messages import _


@click.command()
@click.option(
    "--over",
    "days",
    type=click.IntRange(1, 365),
    required=True,
    metavar="DAYS",
    help="Days to use, counting today.",
)
@options.scope_options
@click.option("--dry-run", is_flag=True, help="Show the shares and change nothing.")
@options.json_option
def postpone(days: int, scope: Scope, dry_run: bool, as_json: bool) -> None:
    """Spread the due cards evenly over some days, with the safest last.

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
