"""The language model that the checker can use, as an optional download outside the workspace."""

import hashlib
import os
import shutil
from pathlib import Path

from plainlearn.dictionaries.records import ReportProgress, advancing
from plainlearn.workspace import extras, user
from plainlearn.workspace.errors import LearnError, MissingExtraError
from plainlearn.workspace.files import TEMPORARY_SUFFIX
from plainlearn.workspace.messages import _

_NAME = "distilroberta-base"
# The checker's thresholds hold for exactly these files.
_SHA256 = {
    "tokenizer.json": "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
    "model.safetensors": "2b11ca9cf3d2cbb44cc1a93ad96aedc2894231ae6e33e2d2268c3d7b1ff97663",
}
_LARGEST = 340_000_000


def folder() -> Path:
    return user.data_folder() / "proofreading" / _NAME


def is_installed() -> bool:
    return all((folder() / name).is_file() for name in _SHA256)


def install(progress: ReportProgress | None = None) -> None:
    from plainlearn.workspace.fetching import download_folder, fetch

    if not extras.is_installed("grammar"):
        raise MissingExtraError("grammar")
    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    with download_folder(_NAME) as downloads:
        for name, checksum in _SHA256.items():
            url = f"{hub}/distilbert/{_NAME}/resolve/main/{name}"
            path = fetch(url, downloads / name, advancing(progress, _("Downloading {name}", name=name)), _LARGEST)
            with open(path, "rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != checksum:
                    raise LearnError(_("the download is not the file that was expected; try again"), url)
        folder().mkdir(parents=True, exist_ok=True)
        for name in _SHA256:
            # The cache may be on another disk, and half a file must never have its name.
            Path(shutil.move(downloads / name, folder() / f".{name}{TEMPORARY_SUFFIX}")).replace(folder() / name)
