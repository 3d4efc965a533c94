"""The dictionaries that a user has: added ones, the system's and the embedded ones."""

import contextlib
import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from plainlearn.dictionaries import embedded, formats
from plainlearn.dictionaries.formats import safe_name
from plainlearn.dictionaries.records import Advance, DictionaryInfo, Recording, ReportProgress, Row, advancing
from plainlearn.dictionaries.spelling import key_of
from plainlearn.dictionaries.store import (
    SCHEMA_VERSION,
    SUFFIX,
    Store,
    added_folder,
    built_folder,
    folder_locked,
    open_built,
    system_folders,
    write_store,
)
from plainlearn.workspace.errors import LearnError, MissingExtraError, UsageError, explain
from plainlearn.workspace.files import stamp
from plainlearn.workspace.languages import guess_pair, language_code, pair_name
from plainlearn.workspace.messages import _

# Raise it when the same files would give other entries, so that the system's dictionaries are indexed again.
_READERS_VERSION = 2


class InstalledDictionary(NamedTuple):
    about: DictionaryInfo
    origin: Literal["added", "system", "embedded"]
    path: Path
    entries: int | None = None  # known for added dictionaries


def available(warnings: list[LearnError]) -> list[InstalledDictionary]:
    """Every dictionary, best first. What is wrong with those that cannot be read goes into `warnings`."""
    added = sorted(_added(warnings), key=lambda item: item.about.format != "ecdict")
    built_in = [InstalledDictionary(about, "embedded", embedded.path_of(about)) for about in embedded.usable()]
    by_name: dict[str, InstalledDictionary] = {}
    system = _system()
    # The system's bilingual dictionaries beat rough glosses, but WordNet beats its monolingual ones.
    bilingual = [item for item in system if item.about.source != item.about.target]
    for item in (*added, *bilingual, *built_in, *system):
        by_name.setdefault(item.about.name, item)
    return list(by_name.values())


def open_store(item: InstalledDictionary, progress: ReportProgress | None) -> Store:
    if item.origin == "added":
        return Store(item.path)
    if item.origin == "embedded":
        return embedded.open_store(item.about, progress)
    index = built_folder() / f"system-{item.about.name}{SUFFIX}"
    try:
        stamps = " ".join(stamp(path.stat()) for path in formats.parts_of(item.path))
    except OSError as error:
        raise explain(error) from error
    recipe = f"{SCHEMA_VERSION}.{_READERS_VERSION} {zlib.crc32(os.fsencode(item.path))} {stamps}"
    return open_built(index, recipe, lambda: _convert(item.path, item.about, index, recipe, progress))


def add(
    path: Path,
    source: str | None = None,
    target: str | None = None,
    name: str | None = None,
    progress: ReportProgress | None = None,
) -> InstalledDictionary:
    """Copy a dictionary in, so that its files are no longer needed. It replaces an added one of its name."""

    main = formats.main_file(path)
    about = describe(main)
    about = about._replace(
        name=formats.safe_name(name) if name else about.name,
        source=language_code(source) if source else about.source,
        target=language_code(target) if target else about.target,
    )
    if not about.source or not about.target:
        message = _("its languages are not known; name them, as in: --from nl --to en")
        raise UsageError(message, str(main))
    if about.format == "tatoeba" and not name:
        about = about._replace(name=f"tatoeba-{pair_name(about.source, about.target)}")
    if about.format == "ecdict" and (about.source, about.target) != ("en", "zh"):
        raise UsageError(_("ECDICT goes from English to Chinese; leave out --from and --to"), str(main))
    if any(about.name == other.name for other in embedded.DICTIONARIES):
        raise UsageError(
            _("'{name}' is the name of an embedded dictionary; choose another with --name", name=about.name)
        )
    destination = added_folder() / f"{about.name}{SUFFIX}"
    with folder_locked(destination):
        _convert(main, about, destination, "", progress)
        return _added_at(destination)


def remove(name: str) -> None:
    path = added_folder() / f"{name}{SUFFIX}"
    try:
        if re.fullmatch(r"[\w-]+", name) and path.exists():
            path.unlink()
            return
    except OSError as error:
        raise explain(error) from error
    item = next((item for item in available([]) if item.about.name == name), None)
    if item is None:
        raise LearnError(_("no dictionary is named '{name}'; see: learn dict list", name=name))
    if item.origin == "embedded":
        raise LearnError(_("'{name}' is embedded and stays; dictionaries that you add come before it", name=name))
    raise LearnError(
        _("this dictionary belongs to the system; uninstall its package, or move its files"), str(item.path)
    )


def recording_of(word: str, language: str) -> Recording | None:
    for item in _added([]):
        if (item.about.format, item.about.source) == ("mdict", language):
            with contextlib.closing(Store(item.path)) as store:
                if recording := store.recording(key_of(word)):
                    return recording
    return None


def _convert(
    main: Path, about: DictionaryInfo, destination: Path, recipe: str, progress: ReportProgress | None
) -> None:

    label = _("Indexing {title}", title=about.title)
    advance = advancing(progress, label)
    advance(0)
    rows = _rows(main, about, lambda done: advance(0.9 * done))
    write_store(destination, about, rows, str(main), recipe)
    advance(1)


def _added_at(path: Path) -> InstalledDictionary:
    with contextlib.closing(Store(path)) as store:
        return InstalledDictionary(store.about._replace(name=path.stem), "added", path, store.size)


def _added(warnings: list[LearnError]) -> list[InstalledDictionary]:
    found = []
    for path in sorted(added_folder().glob(f"*{SUFFIX}")):
        try:
            found.append(_added_at(path))
        except LearnError as error:
            warnings.append(error)
    return found


def _system() -> list[InstalledDictionary]:
    found = []
    for folder in system_folders():
        for path in formats.main_files_in(folder):
            # A file that cannot even be described is in no known language, so no learner misses it.
            with contextlib.suppress(LearnError):
                found.append(InstalledDictionary(describe(path), "system", path))
    return found


def describe(main: Path) -> DictionaryInfo:
    """Cheap enough to do for each of the system's dictionaries at every start."""
    if main.suffix == ".index":
        name = safe_name(main.stem.removeprefix("freedict-"))
        is_freedict = main.stem.startswith("freedict-") or re.fullmatch(r"[a-z]{3}-[a-z]{3}", name)
        return DictionaryInfo(name, f"FreeDict {name}" if is_freedict else name, "dictd", *guess_pair(main.stem))
    if main.suffix == ".ifo":
        from plainlearn.dictionaries.stardict import read_header

        header = read_header(main)
        name = safe_name(main.stem)
        title = header.get("bookname") or name
        return DictionaryInfo(name, title, "stardict", *guess_pair(header.get("lang", ""), title, main.stem))
    if main.suffix.lower() == ".mdx":
        try:
            from plainlearn.dictionaries import mdict
        except ImportError:
            raise MissingExtraError("dictionary") from None
        return mdict.describe(main)
    from plainlearn.dictionaries import companions

    return companions.describe(main) or DictionaryInfo("ecdict", "ECDICT", "ecdict", "en", "zh")


def _rows(main: Path, about: DictionaryInfo, advance: Advance) -> Iterator[Row]:
    from plainlearn.dictionaries import companions, dictd, ecdict, stardict

    if about.is_companion:
        return companions.read(main, about, advance)
    if about.format == "mdict":
        from plainlearn.dictionaries import mdict

        return mdict.read(main, about, advance)
    readers = {"dictd": dictd.read, "ecdict": ecdict.read, "stardict": stardict.read}
    return readers[about.format](main, about, advance)
