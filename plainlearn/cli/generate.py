"""`learn generate`."""

from pathlib import Path

import click

from plainlearn.activity.words import STOP_WORDS, folded
from plainlearn.cli import options
from plainlearn.cli.output import emit, warn
from plainlearn.cli.terminal.screen import Screen
from plainlearn.collection.card import Card
from plainlearn.decks.writer import NewCard
from plainlearn.review.authoring import Generation
from plainlearn.tutor import open_tutor
from plainlearn.tutor.drafting import Drafted
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _

_KEYS = {"a": "accept", "y": "accept", "e": "edit", "d": "drop", "n": "drop", "q": "stop"}
_MEANINGS = {
    **_KEYS,
    **{word: word for word in _KEYS.values()},
    "yes": "accept",
    "no": "drop",
    **dict.fromkeys(STOP_WORDS, "stop"),
}


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "-d",
    "--deck",
    default="drafts",
    show_default=True,
    metavar="NAME",
    shell_complete=options.complete_deck,
    help="The deck for the cards that you accept.",
)
@options.json_option
def generate(file: Path, deck: str, as_json: bool) -> None:
    """Draft cards from a Markdown or text file, to accept, edit or drop one by one.

    Offline the drafts come from definitions, emphasised terms and headings. Each accepted card is written at once,
    under a comment that names its source. --yes accepts all; --json without it only lists them.

    \b
      learn generate notes/biology.md --deck biology
    """
    collection, screen = options.collection(create=True), Screen(to_stderr=as_json)
    generation = Generation(collection, open_tutor(collection, warn), file, deck)
    drafts: list[Drafted] = []
    added: list[Card] = []
    try:
        for draft in generation.drafts():
            drafts.append(draft)
            if options.assumes_yes():
                added += generation.accept(draft, draft.card)
            elif not as_json:
                if (cards := _decide(screen, generation, draft)) is None:
                    break
                added += cards
    except KeyboardInterrupt:
        screen.say()
    if as_json:
        listed = [
            {"front": d.card.front, "back": d.card.back, "source": generation.source(d), "model": d.model}
            for d in drafts
        ]
        emit({"drafts": listed, "added": [card.as_json() for card in added]})
    elif drafts:
        screen.say(_("Added: {n}", n=len(added)) + (f" ({added[0].file})" if added else ""))
    else:
        screen.say(_("No new drafts. They come from definitions, **emphasised** terms and headings."))


def _decide(screen: Screen, generation: Generation, draft: Drafted) -> list[Card] | None:
    """The cards that were added. None: the learner stopped."""
    card = draft.card
    screen.rule(
        generation.source(draft) + (" · " + _("written by the model {name}", name=draft.model) if draft.model else "")
    )
    while True:
        screen.say(f"Q: {card.front}\nA: {card.back}" if card.back else f"C: {card.front}")
        screen.legend({"a": _("accept"), "e": _("edit"), "d": _("drop"), "q": _("stop")})
        typed = screen.prompter.ask("> ", _KEYS, erase=True, words=_MEANINGS)
        choice = "stop" if typed is None else _MEANINGS.get(folded(typed))
        if choice in ("stop", "drop"):
            return None if choice == "stop" else []
        if choice == "edit":
            card = _edited(screen, card)
        elif choice == "accept":
            try:
                return generation.accept(draft, card)
            except LearnError as error:
                if not isinstance(error, UsageError) and not error.line:
                    raise
                warn(str(error))


def _edited(screen: Screen, card: NewCard) -> NewCard:
    """From a pipe, an empty line keeps a side as it is."""
    front = screen.prompter.revise("Q: " if card.back else "C: ", card.front)
    return NewCard(front, card.back and screen.prompter.revise("A: ", card.back))
