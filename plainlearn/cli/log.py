"""`learn log`."""

from datetime import datetime
from itertools import islice

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, rating_name, say
from plainlearn.collection.ledger import Ledger, Logged
from plainlearn.collection.recording import one_line
from plainlearn.collection.scope import Scope
from plainlearn.workspace.history import Event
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


def describe(event: Event, with_front: bool = True) -> str:
    fields = event.fields
    what = event.type
    if event.type == "rating":
        what = rating_name(str(fields.get("rating")))
        what += f" ({fields['flow']})" if fields.get("flow") not in (None, "study", "grade") else ""
    elif event.type == "schedule":
        what += f" {fields.get('due') or _('new')}"
    elif event.type in ("query", "answer"):
        what += f"  {one_line(str(fields.get('text')), 60 if with_front else 400)}"
    elif event.type in ("exercise", "mistake"):
        what += f" {fields.get('pattern') or fields.get('kind')}" + (
            f" {fields['score']}/10" if "score" in fields else ""
        )
    elif event.type == "push":
        what += "".join(f" {fields[name]}" for name in ("job", "status", "channel") if fields.get(name))
    elif event.type == "sitting":
        what += f" {fields.get('flow')}: {fields.get('cards')}"
    return f"{what}  {one_line(str(fields.get('front', '')), 60)}".rstrip() if with_front else what
