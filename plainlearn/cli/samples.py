"""`learn samples`, and saying so when the samples stand among the learner's own cards."""

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.collection.collection import Collection
from plainlearn.decks.source import holds_notes
from plainlearn.review import samples
from plainlearn.workspace.messages import _, plural
from plainlearn.workspace.paths import SETTINGS_FILE
from plainlearn.workspace.scaffold import scaffold
from plainlearn.workspace.settings_file import change_settings


@click.group("samples")
def samples_group() -> None:
    """Remove or keep the sample cards, which `learn init --starter` adds.

    \b
      learn samples remove
    """


@samples_group.command()
@options.json_option
def remove(as_json: bool) -> None:
    """Take the sample cards and the sample plan out of this workspace.

    A sample that you have edited, tagged, moved or looked up is yours, and stays. So does the plan once you have
    studied it. `learn init --starter` brings the sample files back, with their history.

    \b
      learn samples remove
    """
    _remove(options.collection(), as_json)


@samples_group.command()
@options.json_option
def keep(as_json: bool) -> None:
    """Go on studying the samples among your own cards, and be asked about them no more on this machine.

    \b
      learn samples keep
    """
    samples.keep(collection := options.collection())
    if as_json:
        emit({"kept": len(samples.sample_cards(collection))})
    else:
        say(_("The samples stay. `learn samples remove` takes them out at any time."))


def _remove(collection: Collection, as_json: bool = False) -> None:
    from plainlearn.cli.terminal.screen import uninterrupted

    with uninterrupted():
        removal = samples.remove(collection)
    if as_json:
        emit(removal._asdict())
    elif not (removal.cards or removal.plans):
        say(_("There are no samples here."))
    else:
        say(plural(removal.cards, "Removed {n} sample card.", "Removed {n} sample cards."))
        if removal.left:
            say(_("These hold work of yours, and stay: {names}", names=", ".join(removal.left)))


def lay_out(collection: Collection, starter: bool, skill: bool = False) -> list[str]:
    """Write what a workspace lacks, and return the names of those files."""
    with collection.lock:
        has_notes = holds_notes(collection.workspace, collection.settings)
        written = scaffold(collection.workspace, starter, has_notes, skill)
        if has_notes and SETTINGS_FILE not in written and not collection.settings.decks:
            change_settings(collection.workspace, {"decks": "."})
        if starter:
            samples.note_asked_for(collection)
    return written


def mention_samples(collection: Collection) -> None:
    """For commands that scripts call, and that must therefore not wait for an answer."""
    if count := samples.unasked(collection):
        warn(_("Sample cards are still here ({n}); run `learn samples remove` or `learn samples keep`.", n=count))


def settle_samples(collection: Collection, as_json: bool = False, even_alone: bool = False) -> None:
    """Before a sitting. `even_alone` is for someone who has set up something of their own that has no cards yet."""
    from plainlearn.cli.terminal.screen import Screen

    if as_json or not options.can_ask():
        mention_samples(collection)
    elif count := samples.unasked(collection, even_alone):
        screen = Screen()
        screen.say(_("Sample cards are still here ({n}), and would be mixed with your own.", n=count))
        if (is_meant := screen.agrees(_("Remove the samples?"))) is None:
            raise click.Abort
        if is_meant:
            _remove(collection)
        else:
            click.get_current_context().invoke(keep, as_json=False)
