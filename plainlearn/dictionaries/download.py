"""The dictionaries and sentences that can be had for a pair of languages, and fetching them from their makers."""

import contextlib
import hashlib
import json
import lzma
import os
import re
import shutil
import tarfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

from plainlearn.dictionaries import installed, tatoeba
from plainlearn.dictionaries.installed import InstalledDictionary
from plainlearn.dictionaries.records import Advance, DictionaryInfo, ReportProgress, advancing
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.fetching import download_folder, fetch, too_large
from plainlearn.workspace.languages import language_code, language_name, pair_name
from plainlearn.workspace.messages import _

ADDRESSES = {
    "LEARN_ECDICT_URL": "https://raw.githubusercontent.com/skywind3000/ECDICT/master/ecdict.csv",
    "LEARN_FREEDICT_URL": "https://freedict.org/freedict-database.json",
    "LEARN_TATOEBA_URL": "https://downloads.tatoeba.org/exports/per_language",
    "LEARN_WORDNET_URL": "https://raw.githubusercontent.com/omwn/omw-data/v2.0/wns",
}
LARGEST_CATALOGUE = 10_000_000
LARGEST_UNPACKED = 1_000_000_000
_DICTD_PARTS = (".index", ".dict.dz", ".dict")
# Each language's folder in the Open Multilingual Wordnet, and the code in its file's name.
_WORDNETS = {
    language: (folder, code or folder)
    for language, folder, code in re.findall(
        r"(\w+):(\w+)/?(\w*)",
        """ar:arb bg:bul ca:mcr/cat da:dan el:ell es:mcr/spa eu:mcr/eus fa:fas fi:fin fr:fra gl:mcr/glg he:heb hr:hrv
        id:msa/ind is:isl it:ita ja:jpn lt:slk/lit nb:nor/nob nl:nld nn:nor/nno pl:pol pt:por ro:ron sk:slk sl:slv
        sv:swe th:tha zh:cow/cmn""",
    )
}


class Download(NamedTuple):
    name: str
    # What the learner gets from it.
    gives: str
    # The format and languages of an installed dictionary that makes it needless.
    kind: tuple[str, str, str]
    url: str
    install: Callable[[ReportProgress | None], InstalledDictionary]


class _Release(NamedTuple):
    date: str
    url: str
    sha512: str


def for_languages(target: str, own: str) -> list[Download]:
    """All that serves this learner, the most useful first."""
    found = []
    if (target, own) == ("en", "zh"):
        found += [_of_ecdict("ecdict")]
    elif target != own and (target, own) != ("zh", "en"):
        found += [_freedict(pair_name(target, own), or_into_english=target != "en")]
    if target == "en" and own in _WORDNETS:
        found += [_wordnet(own)]
    if target == "en":
        found += [_of_ecdict("confusables")] * (own == "zh") + [_of_ecdict("roots")]
    return found + ([_sentences(target, own)] if target != own else [])


def missing(target: str, own: str) -> list[Download]:
    had = {_kind(item.about) for item in installed.available([]) if item.origin != "embedded"}
    # Few pairs without English have a dictionary, and one into English then stands in.
    had |= {(kind, source, own) for kind, source, into in had if kind == "dictionary" and into == "en" != source}
    return [download for download in for_languages(target, own) if download.kind not in had]


def named(name: str, target: str, own: str) -> Download:
    name = name.lower()
    if name in ("ecdict", "confusables", "roots"):
        return _of_ecdict(name)
    if name == "tatoeba" and target != own:
        return _sentences(target, own)
    if name == "wordnet":
        if own not in _WORDNETS:
            raise UsageError(_("there is no open wordnet for '{language}'", language=own))
        return _wordnet(own)
    if re.fullmatch(r"[a-z]{2,3}-[a-z]{2,3}", name):
        return _freedict(name)
    message = _(
        "'{name}' is neither ecdict nor a FreeDict pair such as nld-eng; leave it out to get all for your languages",
        name=name,
    )
    raise UsageError(message)


def install(name: str, progress: ReportProgress | None = None) -> InstalledDictionary:
    """`name` is "ecdict" or a FreeDict pair such as "nld-eng". A failure leaves everything as it was."""
    return named(name, "en", "zh").install(progress)


def _kind(about: DictionaryInfo) -> tuple[str, str, str]:
    return about.format if about.is_companion or about.format == "ecdict" else "dictionary", about.source, about.target


def _address(variable: str) -> str:
    return (os.environ.get(variable) or ADDRESSES[variable]).rstrip("/")


def _downloading(name: str, progress: ReportProgress | None) -> Advance:
    return advancing(progress, _("Downloading {name}", name=name))


@contextlib.contextmanager
def _folder_for(name: str, url: str) -> Iterator[Path]:
    with download_folder(name) as folder:
        try:
            yield folder
        except LearnError as error:
            # The file is about to go, so its address is the place to name.
            if error.file and Path(error.file).parent == folder:
                error.file = url
            raise


def _one_file(name: str, gives: str, kind: tuple[str, str, str], url: str, file: str) -> Download:
    def install(progress: ReportProgress | None) -> InstalledDictionary:
        with _folder_for(Path(file).stem, url) as folder:
            path = fetch(url, folder / file, _downloading(name, progress))
            # What is nothing else is read as ECDICT, whose reader then says what is wrong with it.
            if name != "ecdict" and installed.describe(path).format != kind[0]:
                raise LearnError(_("the download holds no readable dictionary; try again later"), url)
            return installed.add(path, kind[1], kind[2], progress=progress)

    return Download(name, gives, kind, url, install)


def _of_ecdict(name: str) -> Download:
    file, language, gives = {
        "ecdict": ("ecdict.csv", "zh", _("Chinese meanings, phrases and examination lists (about 65 MB)")),
        "confusables": ("resemble.txt", "zh", _("notes on words that are easily confused (under 1 MB)")),
        "roots": ("wordroot.txt", "en", _("the roots of words (under 1 MB)")),
    }[name]
    url = _address("LEARN_ECDICT_URL")
    return _one_file(name, gives, (name, "en", language), url if name == "ecdict" else urljoin(url, file), file)


def _wordnet(language: str) -> Download:
    folder, code = _WORDNETS[language]
    file, gives = f"wn-data-{code}.tab", _("a word of your own language for each English sense (a few MB)")
    url = f"{_address('LEARN_WORDNET_URL')}/{folder}/{file}"
    return _one_file("wordnet", gives, ("wordnet", "en", language), url, file)


def _sentences(target: str, own: str) -> Download:
    url, pair = _address("LEARN_TATOEBA_URL"), pair_name(target, own)

    def install(progress: ReportProgress | None) -> InstalledDictionary:
        with _folder_for(f"tatoeba-{pair}", url) as folder:
            files = [
                fetch(f"{url}/{name}", folder / Path(name).name, _downloading(Path(name).name, progress))
                for name in tatoeba.export_names(target, own)
            ]
            pairs, advance = folder / f"{pair}.tsv", advancing(progress, _("Pairing sentences"))
            tatoeba.write_pairs(files, target, pairs, advance)
            return installed.add(pairs, target, own, progress=progress)

    gives = _("real sentences with translations, for examples and exercises (up to 50 MB)")
    return Download("tatoeba", gives, ("tatoeba", target, own), url, install)


def _freedict(pair: str, or_into_english: bool = False) -> Download:
    url, (source, target) = _address("LEARN_FREEDICT_URL"), _languages(pair)

    def install(progress: ReportProgress | None) -> InstalledDictionary:
        with download_folder("freedict") as folder:
            releases = _releases(fetch(url, folder / "catalogue", lambda done: None, LARGEST_CATALOGUE), url)
        name = _chosen(releases, [pair, pair_name(source, "en")] if or_into_english else [pair])
        with _folder_for(name, releases[name].url) as folder:
            main = folder / f"freedict-{name}.index"
            _fetch_release(releases[name], main, _downloading(name, progress))
            return installed.add(main, progress=progress)

    gives = _("FreeDict's {language} dictionary", language=language_name(source))
    return Download(pair, gives, ("dictionary", source, target), url, install)


def _releases(catalogue: Path, url: str) -> dict[str, _Release]:
    releases = {}
    try:
        for item in json.loads(catalogue.read_bytes()):
            found = [
                _Release(str(release.get("date")), str(release["URL"]), str(release["checksum"]).lower())
                for release in item.get("releases", ())
                if release.get("platform") == "dictd"
            ]
            if found and re.fullmatch(r"[a-z]{3}-[a-z]{3}", item["name"]):
                releases[item["name"]] = max(found)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise LearnError(_("this is not FreeDict's catalogue; try again later"), url) from None
    return releases


def _chosen(releases: dict[str, _Release], wanted: list[str]) -> str:
    if found := [name for pair in wanted for name in releases if _languages(name) == _languages(pair)]:
        return found[0]
    if others := sorted(name for name in releases if _languages(name)[0] == _languages(wanted[0])[0]):
        raise LearnError(_("FreeDict has no {name}; choose from {all}", name=wanted[0], all=", ".join(others)))
    raise LearnError(_("FreeDict has no {name}; its pairs are listed at https://freedict.org", name=wanted[0]))


def _languages(pair: str) -> list[str]:
    return [language_code(code) for code in pair.split("-")]


def _fetch_release(release: _Release, main: Path, advance: Advance) -> None:
    archive = fetch(release.url, main.with_name("archive"), advance)
    with open(archive, "rb") as file:
        if hashlib.file_digest(file, "sha512").hexdigest() != release.sha512:
            raise LearnError(_("the download does not match FreeDict's checksum; try again"), release.url)
    size = 0
    try:
        with tarfile.open(archive) as tar:
            for member in tar:
                if (size := size + member.size) > LARGEST_UNPACKED:
                    raise too_large(release.url, LARGEST_UNPACKED)
                suffix = next((suffix for suffix in _DICTD_PARTS if member.name.endswith(suffix)), None)
                # Only content is taken. The archive's own paths, links and permissions are never used.
                if suffix and member.isfile() and (content := tar.extractfile(member)):
                    with open(main.with_suffix(suffix), "wb") as file:
                        shutil.copyfileobj(content, file)
    except (tarfile.TarError, lzma.LZMAError, zlib.error, EOFError):
        main.unlink(missing_ok=True)
    if not main.exists():
        raise LearnError(_("the download holds no readable dictionary; try again later"), release.url)
