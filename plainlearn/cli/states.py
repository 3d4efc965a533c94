"""`suspend`, `unsuspend`, `bury` and `reset`."""

from collections.abc import Callable, Sequence

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import EVERYTHING, Scope
from plainlearn.review import actions
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.history import Event
from plainlearn.workspace.messages import _, deferred

Action = Callable[[Collection, Sequence[Card]], list[Event]]


def _command(name: str, summary: str, action: Action, report: str) -> click.Command:
    @click.command(name, help=f"{summary}\n\nName the cards by id or FILE:LINE, or choose a deck or tag.")
    @click.argument("names", metavar="[ID]...", nargs=-1)
    @options.scope_options
    @options.json_option
    def command(names: tuple[str, ...], scope: Scope, as_json: bool) -> None:
        collection = options.collection()
        if bool(names) == (scope != EVERYTHING):
            raise UsageError(_("give either ids, or --deck or --tag; see `learn {name} --help`", name=name))
        cards = [collection.card(name) for name in names] or collection.cards(scope)
        events = action(collection, list({card.id: card for card in cards}.values()))
        if as_json:
            emit([collection.card(card.version).as_json() for card in cards])
        else:
            say(_(report, n=len(events)))

    return command


suspend = _command(
    "suspend",
    "Take cards out of the queue until they are unsuspended. Their schedule is kept.",
    lambda collection, cards: actions.set_suspended(collection, cards, True),
    deferred("Suspended: {n}"),
)
unsuspend = _command(
    "unsuspend",
    "Put suspended cards back in the queue.",
    lambda collection, cards: actions.set_suspended(collection, cards, False),
    deferred("Back in the queue: {n}"),
)
bury = _command("bury", "Hide cards until the next study day.", actions.bury, deferred("Buried until tomorrow: {n}"))
reset = _command(
    "reset",
    "Make cards new again. Their history is kept, and `learn undo` restores their schedule.",
    actions.reset,
    deferred("New again: {n}"),
)
