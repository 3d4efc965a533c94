"""Fetching a voice from piper's collection on Hugging Face."""

import hashlib
import json
import os
import re
import shutil
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from plainlearn.dictionaries.records import ReportProgress, advancing
from plainlearn.sound import voices
from plainlearn.sound.voices import Voice
from plainlearn.workspace import extras
from plainlearn.workspace.errors import LearnError, MissingExtraError, explain
from plainlearn.workspace.fetching import download_folder, fetch
from plainlearn.workspace.files import TEMPORARY_SUFFIX
from plainlearn.workspace.messages import _

# Where a language has voices of several countries or kinds, one in its standard accent that needs nothing but piper.
# Of the English ones that were tried, john says single words most clearly.
_USUAL = (
    "en_US-john-medium",
    "en_GB-cori-high",
    "de_DE-thorsten-medium",
    "es_ES-davefx-medium",
    "fr_FR-siwis-medium",
    "nl_NL-pim-medium",
    "zh_CN-huayan-medium",
)
_LARGEST_CATALOGUE = 10_000_000


class Published(NamedTuple):
    name: str
    speakers: int
    size: int
    # The MD5 sum of each file, by its path in the collection.
    files: dict[str, str]


def address() -> str:
    hub = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
    return f"{hub.rstrip('/')}/rhasspy/piper-voices/resolve/main"


def published(wanted: str) -> list[Published]:
    """The voices of a language ("en"), of a country ("en_GB") or of a name, with the usual one first."""
    url, found = f"{address()}/voices.json", []
    with download_folder("voices") as folder:
        catalogue = fetch(url, folder / "voices.json", lambda done: None, _LARGEST_CATALOGUE).read_bytes()
    try:
        for name, fields in json.loads(catalogue).items():
            if re.fullmatch(r"\w+-\w+-\w+", name) and re.match(rf"(?i){_pattern(wanted)}(?:[_-]|$)", name):
                files = {path: file for path, file in fields["files"].items() if voices.SUFFIX in path}
                size = sum(int(file["size_bytes"]) for file in files.values())
                sums = {path: str(file["md5_digest"]) for path, file in files.items()}
                found.append(Published(name, int(fields["num_speakers"]), size, sums))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise LearnError(_("this is not piper's catalogue; try again later"), url) from None
    if not found:
        raise LearnError(_("piper has no voice '{name}'; see: learn voice list --all", name=wanted))
    return sorted(found, key=_rank)


def _pattern(wanted: str) -> str:
    return "[_-]".join(map(re.escape, re.split("[_-]", wanted)))


def _rank(voice: Published) -> tuple[int, bool, bool, str]:
    place = _USUAL.index(voice.name) if voice.name in _USUAL else len(_USUAL)
    return place, voice.speakers > 1, not voice.name.endswith("-medium"), voice.name


def install(wanted: str, progress: ReportProgress | None = None) -> Voice:
    """It becomes the voice of its language. A failure leaves everything as it was."""
    if not extras.is_installed("voice"):
        raise MissingExtraError("voice")
    voice = Voice(voices.folder() / f"{wanted}{voices.SUFFIX}")
    if voice not in voices.installed():
        chosen = published(wanted)[0]
        voice = Voice(voices.folder() / f"{chosen.name}{voices.SUFFIX}")
        if not voice.path.exists():
            _download(chosen, voice, progress)
    try:
        voice.path.touch()
    except OSError as error:
        raise explain(error) from error
    return voice


def _download(chosen: Published, voice: Voice, progress: ReportProgress | None) -> None:
    with download_folder(chosen.name) as folder:
        fetched = Voice(folder / voice.path.name)
        for name, checksum in chosen.files.items():
            is_model, url = name.endswith(voices.SUFFIX), f"{address()}/{quote(name)}"
            advance = advancing(progress if is_model else None, _("Downloading {name}", name=chosen.name))
            with open(fetch(url, fetched.path if is_model else fetched.settings_path, advance), "rb") as file:
                if hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest() != checksum:
                    raise LearnError(_("the download does not match piper's checksum; try again"), url)
        # A voice that cannot speak here would silence the system's, which can.
        fetched.record("1", False, folder / "trial.wav")
        voices.folder().mkdir(parents=True, exist_ok=True)
        _move(fetched.settings_path, voice.settings_path)
        _move(fetched.path, voice.path)


def _move(source: Path, destination: Path) -> None:
    """The cache may be on another disk, and half a voice must never have its name."""
    Path(shutil.move(source, destination.with_name(f".{destination.name}{TEMPORARY_SUFFIX}"))).replace(destination)
