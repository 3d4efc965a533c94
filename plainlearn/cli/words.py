"""`learn words`."""

import click
from rich.cells import set_cell_size

from plainlearn.cli import options
from plainlearn.cli.dictionaries import library_for
from plainlearn.cli.output import emit, progress_bar, say, warn
from plainlearn.cli.terminal.editor import edit_in_editor
from plainlearn.cli.terminal.layouts import Layouts, show
from plainlearn.cli.terminal.new_words import level_of, show_in_one_line
from plainlearn.cli.terminal.screen import Screen, make_console
from plainlearn.collection.vocabulary import Item, Vocabulary
from plainlearn.dictionaries.records import WORD_LISTS
from plainlearn.lookup import stats, suggesting
from plainlearn.lookup.entries import add_entries, entry_from, kind_of, refresh_entries, save_given
from plainlearn.lookup.results import not_found
from plainlearn.review.actions import mark_known
from plainlearn.review.focus import in_focus
from plainlearn.review.wording import event_word
from plainlearn.vocab.entry import item_key
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import LEVELS
from plainlearn.workspace.text import one_line

_ORDERS = {"mastery": "low_mastery", "lookups": "high_lookup", "newest": "new"}


@click.group(invoke_without_command=True)
@options.json_option
@click.pass_context
def words(context: click.Context, as_json: bool) -> None:
    """List, search, edit and remove your words and phrases, and get new ones. Alone, it lists them.

    \b
      learn words
      learn words suggest --level B2
    """
    if context.invoked_subcommand is None:
        context.invoke(list_words, as_json=as_json)


@words.command("list")
@click.argument("query", nargs=-1)
@click.option(
    "--sort", type=click.Choice(["word", *_ORDERS]), default="word", show_default=True, help="The order of the list."
)
@options.json_option
def list_words(query: tuple[str, ...] | None, sort: str, as_json: bool) -> None:
    """List the items whose word, meanings or examples hold all of QUERY.

    \b
      learn words list
      learn words list ship
    """
    wanted = item_key(" ".join(query or ())).split()
    items = sorted(
        filter(lambda item: _holds(item, wanted), Vocabulary(options.collection()).items()),
        key=lambda item: item.entry.key,
    )
    items = in_focus(items, _ORDERS[sort]) if sort in _ORDERS else items
    if as_json:
        emit([item.as_json() for item in items])
        return
    console = make_console()
    for item in items:
        show_in_one_line(console, item.entry, f"{item.mastery:>3}% {item.lookup_count:>2}× ")
    if not items:
        warn(_("No words match. `learn lookup` adds some."))


words.add_command(
    click.Command(
        "search",
        params=list_words.params,
        callback=list_words.callback,
        help="The same as `list`.\n\n\b\n  learn words search ship",
    )
)


def _holds(item: Item, wanted: list[str]) -> bool:
    if not wanted:
        return True
    meanings = (f"{meaning.pos} {meaning.text} {meaning.explained}" for meaning in item.entry.meanings)
    text = item_key(" ".join([item.entry.key, *meanings, *item.entry.examples]))
    return all(word in text for word in wanted)


@words.command()
@click.argument("word")
@click.argument("meaning")
@click.option("--example", "examples", multiple=True, metavar="TEXT", help="A sentence with it. May be repeated.")
@options.json_option
def add(word: str, meaning: str, examples: tuple[str, ...], as_json: bool) -> None:
    """Save a word or phrase with your own meaning, in place of the meanings that it had.

    \b
      learn words add harbor "港口" --example "The ship left the harbor."
    """
    vocabulary = Vocabulary(options.collection(create=True))
    saved = vocabulary.find(word)
    given = (saved.entry.kind if saved else kind_of(word), word, {"definition": meaning, "examples": list(examples)})
    _report(save_given(vocabulary, [given]), _("Saved: {words}", words=word), as_json)


@words.command("edit")
@click.argument("word", nargs=-1, required=True)
def edit_word(word: tuple[str, ...]) -> int:
    """Open a word's entry in your editor.

    \b
      learn words edit harbor
    """
    collection = options.collection()
    card = Vocabulary(collection).require(" ".join(word)).card
    cards = edit_in_editor(collection, card, Screen())
    return int(cards is None)


@words.command()
@click.argument("names", metavar="WORD...", nargs=-1, required=True)
@options.json_option
def remove(names: tuple[str, ...], as_json: bool) -> None:
    """Delete entries. Their history stays, and returns if you save them again.

    \b
      learn words remove harbor
    """
    vocabulary = Vocabulary(options.collection())
    items = [vocabulary.require(name) for name in _as_one_phrase(vocabulary, names)]
    vocabulary.remove(items)
    _report(items, _("Removed: {words}", words=", ".join(names)), as_json)


@words.command()
@click.argument("names", metavar="WORD...", nargs=-1, required=True)
@options.json_option
def known(names: tuple[str, ...], as_json: bool) -> None:
    """Mark words as known: mastery 100, out of the queue, never suggested. `learn undo` takes it back.

    \b
      learn words known harbor island
    """
    vocabulary = Vocabulary(options.collection(create=True))
    names = _as_one_phrase(vocabulary, names)
    entries = {name: item.entry for name in names if (item := vocabulary.find(name))}
    if unsaved := [name for name in names if name not in entries]:
        library = library_for(vocabulary.collection)
        if len(names) > 1 and library.is_phrase(names):
            entries, unsaved = {}, [" ".join(names)]
        for name in unsaved:
            if not (definition := library.define(name)):
                raise LearnError(not_found(name, ()))
            entries[name] = entry_from(definition).changed(queued=False)
    items, _added = add_entries(vocabulary, [(entry, None) for entry in entries.values()])
    mark_known(vocabulary.collection, [card for item in items for card in vocabulary.cards_of(item)])
    _report([vocabulary.item_of(item.card) for item in items], _("Known: {words}", words=", ".join(names)), as_json)


def _as_one_phrase(vocabulary: Vocabulary, names: tuple[str, ...]) -> tuple[str, ...]:
    """Unquoted words that spell a saved phrase mean that phrase."""
    phrase = " ".join(names)
    return (phrase,) if 1 < len(names) < 8 and vocabulary.find(phrase) else names


def _report(items: list[Item], line: str, as_json: bool) -> None:
    if as_json:
        emit([item.as_json() for item in items])
    else:
        say(line)


@words.command()
@click.option("--list", "name", type=click.Choice(WORD_LISTS, case_sensitive=False), help="An examination's words.")
@click.option("--level", type=click.Choice(LEVELS, case_sensitive=False), help="In place of your own level.")
@click.option(
    "-n",
    "--limit",
    type=options.AtLeast(1),
    default=suggesting.USUAL_COUNT,
    show_default=True,
    metavar="N",
    help="How many words to offer.",
)
@options.json_option
def suggest(name: str | None, level: str | None, limit: int, as_json: bool) -> None:
    """Offer the commonest words of your level that you have not saved, and add them on a yes.

    \b
      learn words suggest
      learn words suggest --level B2 --limit 20
      learn words suggest --list ielts
    """
    vocabulary = Vocabulary(options.collection(create=True))
    collection, screen = vocabulary.collection, Screen(to_stderr=as_json, assume_yes=options.assumes_yes())
    library = library_for(collection)
    if name:
        entries = suggesting.suggest_from(vocabulary, library, name, level or collection.settings.level, limit)
    else:
        entries = suggesting.suggest_at(vocabulary, library, level or level_of(screen, collection, library), limit)
    for entry in entries:
        show_in_one_line(screen.console, entry)
    added: list[str] = []
    if not entries:
        screen.say(_("There are no more words to suggest."))
    elif screen.confirm(_("Add these words?")):
        _items, added = add_entries(vocabulary, [(entry, None) for entry in entries])
        screen.say(_("Added: {n}", n=len(added)))
    if as_json:
        emit({"entries": [entry.complete() for entry in entries], "added": added})


@words.command()
@click.option("--dry-run", is_flag=True, help="Count what would change, and change nothing.")
@options.json_option
def refresh(dry_run: bool, as_json: bool) -> None:
    """Give your entries the senses and examples of your dictionaries. What you wrote or chose stays.

    \b
      learn words refresh --dry-run
      learn words refresh
    """
    vocabulary = Vocabulary(options.collection())
    library = library_for(vocabulary.collection)
    with progress_bar() as progress:
        changed, own = refresh_entries(vocabulary, library, dry_run, progress)
    extended = sorted(set(changed) & set(own))
    renewed = sorted(set(changed) - set(own))
    if as_json:
        emit({"updated": renewed, "kept": own, "extended": extended})
        return
    say(_("Entries with newer text: {n}.", n=len(renewed)))
    if own:
        say(_("Entries that keep your own text: {kept}, of which {n} gain more.", kept=len(own), n=len(extended)))
    if dry_run:
        say(_("Nothing was changed, because of --dry-run."))


@words.command("stats")
@options.json_option
def count_words(as_json: bool) -> None:
    """Count your words by mastery.

    \b
      learn words stats
    """
    vocabulary = Vocabulary(options.collection())
    if as_json:
        emit(stats.totals(vocabulary))
    else:
        show(make_console(), Layouts(vocabulary.collection.settings).totals(stats.totals(vocabulary)))


@words.command()
@options.json_option
def history(as_json: bool) -> None:
    """List everything that you have looked up, oldest first.

    \b
      learn words history
    """
    problems: list[Problem] = []
    queries = stats.queries(Vocabulary(options.collection()), problems)
    for problem in problems:
        warn(str(problem))
    if as_json:
        emit([query._asdict() for query in queries])
        return
    for query in queries:
        kind = set_cell_size(event_word(query.type), 8)
        say(f"{query.timestamp[:16].replace('T', ' ')}  {kind}  {one_line(query.query)}")
