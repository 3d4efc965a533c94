"""A package's pictures and sounds, and their places in the workspace's `media/`."""

import base64
import binascii
import filecmp
import hashlib
import os
import posixpath
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from plainlearn.exchange.anki.archive import require_fair_size
from plainlearn.exchange.anki.names import portable
from plainlearn.exchange.transfer import Progress
from plainlearn.workspace.files import write_together
from plainlearn.workspace.media import MEDIA_TYPES, media_type
from plainlearn.workspace.messages import _, deferred
from plainlearn.workspace.paths import Workspace

FOLDER = "media"
MEDIA = deferred("media files")
_EMBEDDED = re.compile(r"data:([\w/+.-]+);base64,(.*)", re.DOTALL)
_BATCH_BYTES = 1 << 25


def content_name(stem: str, data: bytes, suffix: str) -> str:
    return f"{stem[:60]}-{hashlib.blake2b(data, digest_size=5).hexdigest()}{suffix}"


class PackageMedia:
    def __init__(self, folder: str, workspace: Workspace) -> None:
        self._workspace = workspace
        self._folder = Path(folder)
        self._files = {_nfc(path.name): path for path in sorted(self._folder.iterdir()) if path.is_file()}
        self._given = set(self._files)
        self._folded = {name.casefold(): name for name in self._files}
        self._made_bytes = 0
        # By a file's name in the package, its name in the workspace; and the other way, with case folded.
        self._places: dict[str, str] = {}
        self._holders: dict[str, Path] = {}
        self._read: set[str] = set()
        self.missing: set[str] = set()

    def find(self, reference: str) -> str | None:
        spellings = (_nfc(reference), _nfc(unquote(reference)))
        exact = next((name for name in spellings if name in self._files), None)
        return exact or self._folded.get(spellings[1].casefold())

    def read(self, name: str) -> bytes:
        self._read.add(name)
        return self._files[name].read_bytes()

    def add(self, stem: str, data: bytes, suffix: str) -> str:
        """Keep a file that the import itself has made. Returns its name."""
        name = portable(content_name(stem, data, suffix))
        if name not in self._files:
            self._made_bytes += len(data)
            require_fair_size(self._made_bytes)
            self._files[name] = self._folder / name
            self._files[name].write_bytes(data)
        return name

    def link(self, reference: str, deck_file: str, used: list[str]) -> str:
        """What a deck writes for a file that a note names. The file's name is added to `used`."""
        if re.match("(?i)https?://", reference):
            return reference
        name = self._embedded(reference) if reference.startswith("data:") else self.find(reference)
        if name and media_type(name):
            used.append(name)
            place = self._place(name)
        else:
            self.missing.add(reference[:80])
            place = portable(posixpath.basename(unquote(reference))) if media_type(reference) else ""
        return place and "../" * deck_file.count("/") + f"{FOLDER}/{place}"

    def unused(self) -> int:
        return len(self._given - self._places.keys() - self._read)

    def lacking(self, names: Iterable[str]) -> list[str]:
        return sorted(name for name in set(names) if not self._target(self._places[name]).exists())

    def copy(self, names: list[str], progress: Progress) -> None:
        batch: dict[Path, bytes] = {}
        for done, name in enumerate(names, 1):
            batch[self._target(self._places[name])] = self.read(name)
            if done == len(names) or len(batch) == 200 or sum(map(len, batch.values())) > _BATCH_BYTES:
                write_together(batch)
                batch = {}
                progress(_("Copying media"), done / len(names))

    def _embedded(self, address: str) -> str | None:
        match = _EMBEDDED.fullmatch(address)
        suffix = match and next((suffix for suffix, type_ in MEDIA_TYPES.items() if type_ == match[1]), None)
        try:
            return self.add("pasted", base64.b64decode(match[2]), suffix) if match and suffix else None
        except (binascii.Error, ValueError):
            return None

    def _place(self, name: str) -> str:
        """Its own name, unless another file has that, in any letter case."""
        if name not in self._places:
            stem, suffix = os.path.splitext(name)
            source, place = self._files[name], portable(stem) + suffix
            holder = self._holders.get(place.casefold()) or self._target(place)
            if holder.exists() and not filecmp.cmp(holder, source, shallow=False):
                place = content_name(portable(stem), source.read_bytes(), suffix)
            self._places[name] = place
            self._holders.setdefault(place.casefold(), source)
        return self._places[name]

    def _target(self, place: str) -> Path:
        return self._workspace.path(f"{FOLDER}/{place}")


def _nfc(name: str) -> str:
    return unicodedata.normalize("NFC", name)
