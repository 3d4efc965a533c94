"""`learn reader` and `learn mine`."""

import os
import shutil
from collections.abc import Callable
from functools import partial

import click

from plainlearn.activity.words import numbers_in
from plainlearn.cli import options
from plainlearn.cli.dictionaries import library_for
from plainlearn.cli.output import emit, progress_bar, say, warn
from plainlearn.cli.terminal.layouts import Line, show
from plainlearn.cli.terminal.screen import Screen
from plainlearn.collection.collection import Collection
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.documents.sources import is_address
from plainlearn.documents.tree import Document
from plainlearn.lookup.reader import mining, opening, shelf
from plainlearn.lookup.reader.activity import Reader
from plainlearn.lookup.reader.paging import USUAL_PAGE
from plainlearn.lookup.units import ASSUMED_LEVEL
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line

# Below this many files, pages or paragraphs, the work is done before a bar could be read.
_WORTH_A_BAR = 40


@click.command()
@click.argument("source", required=False, type=click.Path())
@click.option("--chapter", type=options.AtLeast(1), metavar="N", help="Open it at this chapter of its contents.")
@click.option("--list", "lists", is_flag=True, help="List your texts, with how far you have read.")
@click.option("--remove", "removes", is_flag=True, help="Delete the workspace's copy of a text. Its words stay.")
@options.json_option
def reader(source: str | None, chapter: int | None, lists: bool, removes: bool, as_json: bool) -> None:
    """Read a book, an article or subtitles, with the words that you do not know yet marked.

    SOURCE is a file, a folder, a web address, or a part of the title of a text that you opened before. Without it,
    the last text opens at your place. The arrows go from word to word and show the sense, s saves a word with its
    sentence, k marks it as known, and ? lists the other keys.

    \b
      learn reader emma.epub
      learn reader
      learn reader emma --chapter 3
    """
    from plainlearn.cli.terminal.browsing import page_size
    from plainlearn.cli.terminal.renderer import run, screen_for, synced, terminal_context

    if (lists and (source or chapter or removes)) or (removes and (chapter or not source)):
        raise UsageError(_("--list stands alone, and --remove takes only the name of a text"))
    is_new = bool(source and not removes and (is_address(source) or os.path.exists(os.path.expanduser(source))))
    document = _read(source) if source and is_new else None
    collection = options.collection(create=is_new)
    if lists:
        _list(collection, as_json)
    elif removes and source:
        shelf.remove(collection, text := _named(collection, source))
        emit({"removed": text.name}) if as_json else say(_("Removed: {name}", name=text.title))
    else:
        screen = screen_for(as_json)
        with synced(collection):
            if document:
                text = opening.shelved(collection, library := library_for(collection), document, warn)
            else:
                text = _named(collection, source) if source else opening.last_read(collection)
                library = library_for(collection)
            size = page_size(*shutil.get_terminal_size()) if screen.prompter.has_keys else USUAL_PAGE
            run(screen, activity := Reader(terminal_context(screen, collection), library, text, chapter, size))
        if as_json:
            emit(activity.result())


def _named(collection: Collection, words: str) -> shelf.KeptText:
    if not (text := shelf.text_named(collection, words)):
        raise LearnError(_("there is no such file, and no such text in `learn reader --list`"), words)
    return text


def _list(collection: Collection, as_json: bool) -> None:
    texts = shelf.kept_texts(collection)
    if as_json:
        emit([text.as_json() for text in texts])
        return
    for text in texts or [opening.last_read(collection)]:
        say(f"{text.share_read:>4.0%}  {one_line(text.title, 60)}  ({text.name})")


def _read(source: str, pictures: bool = True) -> Document:
    with progress_bar() as report:
        return opening.read_named(source, True, partial(_move, report, _("Reading {name}", name=source)), pictures)


def _move(report: Callable[[str, float], None], label: str, done: int, total: int) -> None:
    if total >= _WORTH_A_BAR:
        report(label, done / total)


@click.command()
@click.argument("file", type=click.Path())
@click.option(
    "-n", "--limit", type=options.AtLeast(1), default=20, show_default=True, metavar="N", help="Words to list."
)
@click.option("--add", "chosen", metavar="NUMBERS", help="Save these without asking, as in 1,3,5-8 or all.")
@options.json_option
def mine(file: str, limit: int, chosen: str | None, as_json: bool) -> None:
    """Say how much of a book, an article or subtitles you know, and offer its most useful other words.

    FILE is whatever `learn reader` opens. Each word that you pick is saved with its sentence. --yes picks all that
    are listed.

    \b
      learn mine emma.epub --limit 30
    """
    if not (is_address(file) or os.path.exists(os.path.expanduser(file))):
        raise UsageError(_("there is no such file or folder; a web address starts with https://"), file)
    document, collection = _read(file, pictures=False), options.collection(create=True)
    for problem in document.problems:
        warn(str(problem))
    library = library_for(collection)
    with progress_bar() as report:
        mined = mining.mine(collection, library, document, limit, partial(_move, report, _("Looking at its words")))
    if mined.known_share is None:
        raise opening.no_words(library.target, file)
    screen, count = Screen(to_stderr=as_json), len(mined.candidates)
    if not as_json:
        _show_mined(screen, mined, collection.settings.level or ASSUMED_LEVEL)
    if chosen or options.assumes_yes():
        if (picked := numbers_in(chosen or "all", count)) is None:
            raise UsageError(_("Give numbers from 1 to {most}, all or none.", most=count))
    else:
        question = _("Which will you learn? (such as 1 3 5-7, all or none) ")
        picked = screen.pick(question, count) if count and not as_json else []
    added = mining.save(Vocabulary(collection), [mined.candidates[index] for index in picked or ()])
    if as_json:
        emit(mined.as_json() | {"added": added})
    else:
        screen.say(_("Added: {n}", n=len(added)))


def _show_mined(screen: Screen, mined: mining.Mined, level: str) -> None:
    screen.say(_("You know {share:.0%} of these {n} words.", share=mined.known_share, n=mined.words), "bold")
    basis = _(
        "{saved} are saved; {assumed} are grammar or below level {level}. Different unknown words: {unknown}.",
        saved=mined.saved,
        assumed=mined.assumed,
        level=level,
        unknown=mined.unknown,
    )
    screen.say(basis + "\n", "dim")
    for number, (word, occurrences) in enumerate(mined.candidates, 1):
        heading = Line(
            f"{number:>2}. ", word.definition.headword, f"{occurrences}× {one_line(word.senses[0].text, 50)}"
        )
        show(screen.console, [heading, Line("    ", text=word.sentence, style="dim")])
