"""Offering new words, and finding the learner's level first if need be."""

from rich.console import Console
from rich.text import Text

from plainlearn.cli.dictionaries import library_for
from plainlearn.cli.terminal.screen import Screen, plain
from plainlearn.collection.collection import Collection
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.dictionaries.library import Library
from plainlearn.lookup.entries import add_entries
from plainlearn.lookup.suggesting import USUAL_COUNT, suggest_at
from plainlearn.vocab.entry import WordEntry
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line


def level_of(screen: Screen, collection: Collection, library: Library) -> str:
    """The level in the settings, or else the one that a placement finds and saves there."""
    if collection.settings.level:
        return collection.settings.level
    from plainlearn.cli.terminal.renderer import run, terminal_context
    from plainlearn.lookup.placement import PlacementTest

    run(screen, placement := PlacementTest(terminal_context(screen, collection), library))
    if not placement.level:
        raise LearnError(_("your level is not known; set it, as in: learn config level B1"))
    return placement.level


def show_in_one_line(console: Console, entry: WordEntry, lead: str = "") -> None:
    line = Text.assemble((lead, "dim"), plain(entry.headword, "bold"), "  ", plain(one_line(entry.definition, 120)))
    console.print(line, no_wrap=True, overflow="ellipsis")


def offer_words(screen: Screen, collection: Collection) -> bool:
    """Whether the learner wanted new words, and got some."""
    if not screen.confirm(_("Add {n} new words at your level?", n=USUAL_COUNT)):
        return False
    vocabulary, library = Vocabulary(collection), library_for(collection)
    entries = suggest_at(vocabulary, library, level_of(screen, collection, library))
    _items, added = add_entries(vocabulary, [(entry, None) for entry in entries])
    screen.say(_("Saved: {words}", words=", ".join(added)) if added else _("There are no more words to suggest."))
    return bool(added)
