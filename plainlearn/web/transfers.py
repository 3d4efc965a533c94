"""The files of imports and exports, between one request and the next. They are outside the workspace."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from plainlearn import history
from plainlearn.web.bodies import Upload
from plainlearn.workspace import user
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

_KEPT_SECONDS = 24 * 3600


class Transfers:
    """Each has an id, and a folder that holds one file or one folder."""

    def __init__(self, root: Path) -> None:
        self._top = user.cache_path(root, "transfers")

    def new(self) -> Path:
        self._top.mkdir(mode=0o700, parents=True, exist_ok=True)
        user.prune(self._top, _KEPT_SECONDS)
        (folder := self._top / history.new_id()).mkdir()
        return folder

    def keep(self, uploads: Sequence[Upload], places: Sequence[str]) -> str:
        """The files of a folder come with their `places`, which all start with its name. Returns the id."""
        paths = [PurePosixPath(place) for place in places or [upload.path.name for upload in uploads]]
        is_inside = all(path.parts and not path.is_absolute() and ".." not in path.parts for path in paths)
        if len(paths) != len(uploads) or not is_inside or len({p.parts[0] for p in paths}) != 1 or "\0" in str(places):
            raise UsageError(_("choose one file, or one folder"))
        folder = self.new()
        for upload, path in zip(uploads, paths, strict=True):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(upload.path, folder / path)
        return folder.name

    def find(self, id_: str) -> Path | None:
        return next((self._top / id_).glob("*"), None) if re.fullmatch(history.ID_PATTERN, id_) else None

    def discard(self, id_: str) -> None:
        if re.fullmatch(history.ID_PATTERN, id_):
            shutil.rmtree(self._top / id_, ignore_errors=True)
