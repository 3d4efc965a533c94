"""`learn relink`."""

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say
from plainlearn.collection import links
from plainlearn.review.wording import outlook
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _


@click.command()
@click.argument("names", metavar="[OLD] NEW", nargs=-1, required=True)
@click.option("--split", is_flag=True, help="Part the card from the history that it inherited, or dismiss a doubt.")
@options.json_option
def relink(names: tuple[str, ...], split: bool, as_json: bool) -> None:
    """Give the history of OLD, a card that is gone, to NEW, which stands in a deck.

    `learn check` lists likely pairs, and `learn log` shows the ids of cards that are gone.

    \b
      learn relink 3f9a1c2e decks/german.md:12
      learn relink --split decks/german.md:12
    """
    collection = options.collection()
    if len(names) > 2 or (len(names) == 1 and not split):
        raise UsageError(_("give the old card's id and then the new one's; see `learn relink --help`"))
    old, new = names[0] if len(names) == 2 else None, names[-1]
    card = links.link(collection, old, new) if old and not split else links.split(collection, new, old)
    if as_json:
        emit(card.as_json())
    else:
        counts = _("ratings: {reps}; lapses: {lapses}", reps=card.memory.reps, lapses=card.memory.lapses)
        say(f"{card.id}  {card.place}  {outlook(collection, card)}; {counts}")
