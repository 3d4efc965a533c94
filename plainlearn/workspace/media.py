"""Finding the picture, sound or video that a card names."""

import os
import posixpath
import unicodedata
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.paths import Workspace

# The system's own table differs from one machine to the next.
MEDIA_TYPES = {
    **{f".{name}": f"image/{name}" for name in ("png", "jpeg", "gif", "webp", "avif", "bmp", "tiff")},
    **{f".{name}": f"audio/{name}" for name in ("wav", "ogg", "flac", "aac")},
    **{f".{name}": f"video/{name}" for name in ("mp4", "webm")},
    ".jpg": "image/jpeg",
    ".tif": "image/tiff",
    ".svg": "image/svg+xml",
    ".ico": "image/x-icon",
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".oga": "audio/ogg",
    ".opus": "audio/ogg",
    ".spx": "audio/ogg",
    ".3gp": "audio/3gpp",
    ".m4v": "video/mp4",
    ".mov": "video/quicktime",
    ".mkv": "video/x-matroska",
    ".ogv": "video/ogg",
}


class Media(NamedTuple):
    # Its name in the workspace, with symlinks resolved.
    name: str
    type: str

    @property
    def kind(self) -> str:
        """One of image, audio and video."""
        return self.type.partition("/")[0]


def media_type(name: str) -> str | None:
    return MEDIA_TYPES.get(posixpath.splitext(name)[1].lower())


def media_sign(name: str) -> str:
    """What stands for the file where only text can be shown."""
    return {"audio": "🔊", "video": "🎞"}.get((media_type(name) or "").partition("/")[0], "🖼")


def media_at(workspace: Workspace, name: str) -> Media | None:
    """None unless this is a media file inside the workspace, wherever its symlinks lead."""
    try:
        path = workspace.path(name)
    except (LearnError, ValueError, OSError):
        return None
    type_ = media_type(name) and media_type(path.name)
    return Media(path.relative_to(workspace.root).as_posix(), type_) if type_ and os.path.isfile(path) else None


class MediaFinder:
    """It lists the workspace at most once, so use one for all the links of a text, and then no more."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def locate(self, file: str, reference: str) -> Media | None:
        """What a link in `file` means: a path from there or a folder above, else a name anywhere, as in Obsidian.

        `@/` stands for the root of a hashcards collection, which may be any folder above the file.
        """
        spellings = (reference, unquote(reference), unquote(reference.partition("#")[0].partition("?")[0]))
        links = [link.replace("\\", "/") for link in dict.fromkeys(spellings) if media_type(link)]
        above = folders_above(file)
        for link in links:
            rooted = link.startswith(("@/", "/"))
            for folder in ["", *above] if rooted else above:
                if media := media_at(self._workspace, posixpath.join(folder, link.removeprefix("@/").lstrip("/"))):
                    return media
        endings = (_folded("/" + link.removeprefix("@/").removeprefix("./").lstrip("/")) for link in links)
        names = [
            name
            for ending in endings
            for name in self._by_base_name.get(posixpath.basename(ending), ())
            if _folded(f"/{name}").endswith(ending)
        ]
        names.sort(key=lambda name: (-len(posixpath.commonpath([name, file])), name.count("/"), name))
        return media_at(self._workspace, names[0]) if names else None

    @cached_property
    def _by_base_name(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name, _status in self._workspace.walk("", tuple(MEDIA_TYPES), []):
            names.setdefault(_folded(posixpath.basename(name)), []).append(name)
        return names


def locate_media(workspace: Workspace, file: str, reference: str) -> Media | None:
    return MediaFinder(workspace).locate(file, reference)


def folders_above(file: str) -> list[str]:
    """From the file's own folder up to the root, which is the empty name."""
    parts = file.split("/")
    return ["/".join(parts[:length]) for length in reversed(range(len(parts)))]


def _folded(name: str) -> str:
    """Notes come from systems that tell neither case nor Unicode forms apart."""
    return unicodedata.normalize("NFC", name).casefold()
