"""`learn dict`, and opening the dictionaries for other commands."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from plainlearn.cli import options
from plainlearn.cli.output import at_exit, emit, progress_bar, say, warn
from plainlearn.collection.collection import Collection
from plainlearn.dictionaries import installed
from plainlearn.dictionaries.library import Library, library_of
from plainlearn.dictionaries.store import Store
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, plural

if TYPE_CHECKING:
    from plainlearn.dictionaries.download import Download


def library_for(collection: Collection, optional: bool = False) -> Library:
    with progress_bar() as progress:
        library = library_of(collection.settings, optional, progress)
    at_exit.callback(library.close)
    for warning in library.warnings:
        warn(str(warning))
    return library


@click.group("dict")
def dict_group() -> None:
    """Add, download, list and remove dictionaries. They serve all of your workspaces.

    \b
      learn dict install
      learn dict list
    """


@dict_group.command("list")
@options.json_option
def list_dictionaries(as_json: bool) -> None:
    """List the dictionaries, the preferred ones first.

    \b
      learn dict list
    """
    from rich.cells import cell_len, set_cell_size

    options.follow_workspace_language()
    warnings: list[LearnError] = []
    items = installed.available(warnings)
    for warning in warnings:
        warn(str(warning))
    if as_json:
        emit([_as_json(item) for item in items])
        return
    if not items:
        say(_("There are no dictionaries yet. Try: learn dict install"))
    origins = {"added": _("added by you"), "system": _("from the system"), "embedded": _("embedded")}
    width = max((cell_len(item.about.name) for item in items), default=0)
    for item in items:
        about = item.about
        pair = f"{about.source or '??'} → {about.target or '??'}"
        say(f"{set_cell_size(about.name, width)}  {pair}  {about.title} ({origins[item.origin]})")
        if not about.source:
            say(
                " " * (width + 2)
                + _("to use it: learn dict add {path} --from LANG --to LANG", path=shlex.quote(str(item.path)))
            )


@dict_group.command()
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--from", "source", metavar="LANG", help="The language of its headwords, such as nl.")
@click.option("--to", "target", metavar="LANG", help="The language of its meanings, such as en.")
@click.option("--name", help="A name for it, in place of its file's.")
@options.json_option
def add(path: Path, source: str | None, target: str | None, name: str | None, as_json: bool) -> None:
    """Add an MDict, StarDict or dictd dictionary, ECDICT's files, a wordnet's .tab or Tatoeba's pairs.

    PATH is the dictionary's folder or any one of its files. They are not needed afterwards.

    \b
      learn dict add ~/Downloads/oxford.mdx
      learn dict add ~/Downloads/ecdict.csv
      learn dict add woordenboek.ifo --from nl --to en
    """
    options.follow_workspace_language()
    with progress_bar() as progress:
        item = installed.add(path, source, target, name, progress)
    _report_added(item, as_json)


@dict_group.command()
@click.argument("name", required=False)
@options.json_option
def install(name: str | None, as_json: bool) -> int:
    """Download the dictionaries and sentences for your languages. One that stops goes on from there next time.

    NAME gets just one, or gets it again: ecdict, wordnet, confusables, roots, tatoeba or a FreeDict pair.

    \b
      learn dict install
      learn dict install ecdict
      learn dict install nld-eng
    """
    from plainlearn.dictionaries import download

    settings = options.settings()
    languages = settings.target_language, settings.own_language
    if name:
        with progress_bar() as progress:
            item = download.named(name, *languages).install(progress)
        _report_added(item, as_json)
        return 0
    wanted, added = download.missing(*languages), []
    for item in install_each(wanted):
        added.append(item)
        if not as_json:
            say(added_line(item))
    if as_json:
        emit([_as_json(item) for item in added])
    elif added:
        say(_("To upgrade the words that you saved before, run: learn words refresh"))
    elif not wanted:
        say(_("You have every download for your languages; see: learn dict list"))
    return int(len(added) < len(wanted))


@dict_group.command()
@click.argument("name")
@options.json_option
def remove(name: str, as_json: bool) -> None:
    """Remove a dictionary that you added. Saved words keep their meanings.

    \b
      learn dict remove ecdict
    """
    options.follow_workspace_language()
    installed.remove(name)
    if as_json:
        emit({"removed": name})
    else:
        say(_("Removed the dictionary {name}.", name=name))


def install_each(wanted: Sequence["Download"]) -> Iterator[installed.InstalledDictionary]:
    """One that fails gets its line, and the others are still tried, except on a host that could not be reached."""
    from plainlearn.workspace.fetching import InterruptedDownloadError

    unreachable = set()
    for item in wanted:
        if (host := urlsplit(item.url).netloc) in unreachable:
            continue
        try:
            with progress_bar() as progress:
                added = item.install(progress)
        except LearnError as error:
            unreachable |= {host} if isinstance(error, InterruptedDownloadError) else set()
            warn(str(error))
        else:
            yield added


def added_line(item: installed.InstalledDictionary) -> str:
    about = item.about
    if about.format == "tatoeba":
        count = item.entries or 0
        return plural(count, "Added {name} with {n} sentence.", "Added {name} with {n} sentences.", name=about.name)
    return plural(
        item.entries or 0,
        "Added {name} ({source} → {target}) with {n} entry.",
        "Added {name} ({source} → {target}) with {n} entries.",
        name=about.name,
        source=about.source,
        target=about.target,
    )


def _report_added(item: installed.InstalledDictionary, as_json: bool) -> None:
    if as_json:
        emit(_as_json(item))
        return
    say(added_line(item))
    if item.about.format == "mdict":
        with closing(Store(item.path)) as store:
            count = store.recording_count()
        said = plural(count, "It has the sound of {n} word.", "It has the sound of {n} words.")
        say(said if count else _("It has no sound. If it came with .mdd files, put them beside it and add it again."))
    say(_("To upgrade the words that you saved before, run: learn words refresh"))


def _as_json(item: installed.InstalledDictionary) -> dict[str, object]:
    about = item.about
    return {
        "name": about.name,
        "title": about.title,
        "format": about.format,
        "from": about.source or None,
        "to": about.target or None,
        "origin": item.origin,
        "entries": item.entries,
        "path": str(item.path),
    }
