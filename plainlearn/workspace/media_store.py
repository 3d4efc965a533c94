"""Keeping a picture, sound or video that the learner gives, under a name that comes from its content."""

import hashlib
import re

from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.media import MEDIA_TYPES, Media
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace

FOLDER = "media"
MOST_BYTES = 20_000_000
# Those that browsers show or play.
_PICTURES = ("png", "jpg", "gif", "webp", "avif", "bmp", "svg")
_SUFFIXES = (*_PICTURES, "mp3", "m4a", "aac", "ogg", "wav", "flac", "mp4", "webm", "mov")
_SVG = re.compile(rb"(?s)(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE svg[^>\[]*(?:\[.*?\])?>)*+<svg[\s>]")


def store_media(workspace: Workspace, data: bytes) -> Media:
    """Its bytes say what it is. The name that it came with counts for nothing."""
    import filetype

    suffix = "svg" if _SVG.match(data[:8192]) else filetype.guess_extension(data) if data else None
    if (suffix := {"apng": "png", "m4v": "mp4"}.get(suffix or "", suffix)) not in _SUFFIXES:
        message = _(
            "this is no picture, sound or video that browsers show; save it as one of: {types}",
            types=" ".join(_SUFFIXES),
        )
        raise UsageError(message)
    name = f"{FOLDER}/{hashlib.sha256(data).hexdigest()[:20]}.{suffix}"
    path = workspace.path(name)
    if not workspace.status(name) or path.read_bytes() != data:
        write_atomically(path, data)
    return Media(name, MEDIA_TYPES[f".{suffix}"])
