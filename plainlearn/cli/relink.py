"""`learn relink`."""

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say
from plainlearn.collection import links
from plainlearn.collection.collection import Collection
from plainlearn.review.wording import outlook
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _


@click.command()
@click.argument("names", metavar="[[OLD] NEW]", nargs=-1)
@click.option("--split", is_flag=True, help="Part the card from the history that it inherited, or dismiss a doubt.")
@click.option("--accept", metavar="FILE", multiple=True, help="Accept all the likely pairs in this deck file.")
@click.option("--dismiss", metavar="OLD", multiple=True, help="This card, or this file's, was deleted on purpose.")
@options.json_option
def relink(
    names: tuple[str, ...], split: bool, accept: tuple[str, ...], dismiss: tuple[str, ...], as_json: bool
) -> None:
    """Give a card its reviews back after a large edit, or say that it was deleted on purpose.

    Without arguments it shows each likely pair side by side, and asks; with --json it only lists them. Given OLD, the
    id of a card that is gone, and NEW, a card in a deck, it gives the history of the one to the other.

    \b
      learn relink
      learn relink 3f9a1c2e decks/german.md:12
      learn relink --split decks/german.md:12
    """
    collection, in_bulk = options.collection(), bool(accept or dismiss)
    if len(names) not in ((1, 2) if split else (0, 2)) or (in_bulk and names):
        raise UsageError(_("give the old card's id and then the new one's; see `learn relink --help`"))
    if names:
        _one(collection, names[0] if len(names) == 2 else None, names[-1], split, as_json)
    elif in_bulk:
        _many(collection, accept, dismiss, as_json)
    elif as_json:
        heirs = {old.id: card.as_json() for old, card in links.likely_pairs(collection)}
        emit([orphan._asdict() | {"likely": heirs.get(orphan.id)} for orphan in links.orphans(collection)])
    else:
        from plainlearn.cli.terminal.renderer import run, screen_for, terminal_context
        from plainlearn.review.relink import Relink

        screen = screen_for(as_json)
        run(screen, Relink(terminal_context(screen, collection)))


def _one(collection: Collection, old: str | None, new: str, split: bool, as_json: bool) -> None:
    card = links.link(collection, old, new) if old and not split else links.split(collection, new, old)
    if as_json:
        emit(card.as_json())
    else:
        counts = _("ratings: {reps}; lapses: {lapses}", reps=card.memory.reps, lapses=card.memory.lapses)
        say(f"{card.id}  {card.place}  {outlook(collection, card)}; {counts}")


def _is_named(file: str, name: str) -> bool:
    return f"/{file}".endswith(f"/{name.removeprefix('./')}")


def _many(collection: Collection, files: tuple[str, ...], deleted: tuple[str, ...], as_json: bool) -> None:
    with collection.lock:
        pairs, orphans = links.likely_pairs(collection) if files else [], links.orphans(collection)
        accepted = {file: [pair for pair in pairs if _is_named(pair.card.file, file)] for file in files}
        meant = {
            name: [
                old.id for old in orphans if _is_named(old.file, name) or (len(name) >= 4 and old.id.startswith(name))
            ]
            for name in deleted
        }
        if unknown := [name for name, found in (*accepted.items(), *meant.items()) if not found]:
            raise LearnError(
                _("there is nothing to settle for '{name}'; `learn relink --json` lists it all", name=unknown[0])
            )
        linked = links.accept(collection, (pair for own in accepted.values() for pair in own))
        dismissed = links.dismiss(collection, (id_ for own in meant.values() for id_ in own))
    if as_json:
        emit({"linked": linked, "dismissed": dismissed, "left": links.orphan_count(collection)})
    else:
        say(_("Relinked: {linked}; dismissed: {dismissed}", linked=linked, dismissed=dismissed))
