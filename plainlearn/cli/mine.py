"""`learn mine`."""

from pathlib import Path

import click

from plainlearn.cli import options
from plainlearn.cli.library import library_for
from plainlearn.cli.output import emit
from plainlearn.cli.terminal.layouts import Line, show
from plainlearn.cli.terminal.screen import Screen, numbers_in
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.lookup import mining
from plainlearn.lookup.documents import paragraphs_of
from plainlearn.lookup.keeping import add_entries
from plainlearn.lookup.reading import ASSUMED_LEVEL
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "-n", "--limit", type=click.IntRange(1), default=20, show_default=True, metavar="N", help="Words to list."
)
@click.option("--add", "chosen", metavar="NUMBERS", help="Save these without asking, as in 1,3,5-8 or all.")
@options.json_option
def mine(file: Path, limit: int, chosen: str | None, as_json: bool) -> None:
    """Say how much of a text, Markdown or subtitle file you know, and offer its most useful other words.

    Each word that you pick is saved with its sentence. --yes picks all that are listed.
    """
    paragraphs, vocabulary = paragraphs_of(file), Vocabulary(options.collection(create=True))
    mined = mining.mine(vocabulary, library_for(vocabulary.collection), paragraphs, limit)
    if mined.known_share is None:
        language = vocabulary.collection.settings.target_language
        raise LearnError(
            _("no words of '{language}' are found here; check `learn config target_language`", language=language),
            str(file),
        )
    screen, count = Screen(to_stderr=as_json), len(mined.candidates)
    if not as_json:
        _show(screen, mined, vocabulary.collection.settings.level or ASSUMED_LEVEL)
    if chosen or options.assumes_yes():
        if (picked := numbers_in(chosen or "all", count)) is None:
            raise UsageError(_("Give numbers from 1 to {most}, all or none.", most=count))
    else:
        picked = (
            screen.pick(_("Which will you learn? (such as 1 3 5-7, all or none) "), count)
            if count and not as_json
            else []
        )
    keep = [(mined.candidates[index].entry, mined.candidates[index].sentence) for index in picked or ()]
    _items, added = add_entries(vocabulary, keep)
    if as_json:
        emit(_as_json(mined, added))
    else:
        screen.say(_("Added: {n}", n=len(added)))


def _show(screen: Screen, mined: mining.Mined, level: str) -> None:
    screen.say(_("You know {share:.0%} of these {n} words.", share=mined.known_share, n=mined.words), "bold")
    basis = _(
        "{saved} are saved; {assumed} are grammar or below level {level}. Different unknown words: {unknown}.",
        saved=mined.saved,
        assumed=mined.assumed,
        level=level,
        unknown=mined.unknown,
    )
    screen.say(basis + "\n", "dim")
    for number, (entry, occurrences, sentence) in enumerate(mined.candidates, 1):
        heading = Line(f"{number:>2}. ", entry.headword, f"{occurrences}× {one_line(entry.meanings[0].text, 50)}")
        show(screen.console, [heading, Line("    ", text=sentence, style="dim")])


def _as_json(mined: mining.Mined, added: list[str]) -> dict[str, object]:
    return {
        "known_ratio": mined.known_share,
        "word_count": mined.words,
        "saved": mined.saved,
        "assumed": mined.assumed,
        "unknown_count": mined.unknown,
        "unknown": [
            {"word": entry.key, "count": occurrences, "sentence": sentence, "definition": entry.definition}
            for entry, occurrences, sentence in mined.candidates
        ],
        "added": added,
    }
