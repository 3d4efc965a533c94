"""`learn log`."""

from datetime import datetime
from itertools import islice

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say
from plainlearn.collection.ledger import Ledger
from plainlearn.collection.logbook import Logged
from plainlearn.collection.scope import Scope
from plainlearn.review.wording import describe
from plainlearn.workspace.messages import _


@click.command()
@click.argument("name", metavar="[ID]", required=False)
@options.scope_options
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="From this study day on.")
@click.option("-n", "--limit", type=click.IntRange(0), metavar="N", help="The last N events; 0 is all.")
@options.json_option
def log(name: str | None, scope: Scope, since: datetime | None, limit: int | None, as_json: bool) -> None:
    """List events, oldest first: the last 50, or all of one card or since a day.

    \b
      learn log --since 2026-03-01 --deck dutch
    """
    collection = options.collection()
    limit = (0 if name or since else 50) if limit is None else limit
    newest = Ledger(collection, scope).log(collection.card(name) if name else None, since and since.date())
    entries = list(islice(newest, limit or None))[::-1]
    if as_json:
        emit([{**entry.event.as_json(), "device": entry.device, "undone": entry.undone} for entry in entries])
        return
    for entry in entries:
        say(log_line(entry))
    if not entries:
        say(_("No events yet."))


def log_line(entry: Logged, with_card: bool = True) -> str:
    event = entry.event
    card = f"{(event.card or '')[:8]:8}  " if with_card else ""
    undone = f" ({_('undone')})" if entry.undone else ""
    return f"{event.at:%Y-%m-%d %H:%M}  {card}{describe(event, with_card)}{undone}"
