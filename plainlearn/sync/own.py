"""Which files are the workspace's own. Sync commits and merges no others."""

import os
import posixpath
from collections.abc import Mapping

from plainlearn import history
from plainlearn.decks.source import CSV, FOLDER, MARKDOWN, YAML, deck_roots, is_csv_deck
from plainlearn.decks.vault import SHARED_SETTINGS
from plainlearn.workspace.paths import OWN_FOLDERS, PRIVATE_FOLDER, SEARCHES_FILE, SETTINGS_FILE, Workspace
from plainlearn.workspace.scaffold import SKILL_FILE, SKILL_POINTERS
from plainlearn.workspace.settings import Settings

# In the name of the copy that holds one side of a file which could not be merged.
COPY_TAG = ".sync-conflict-"
SETUP_FILES = (SETTINGS_FILE, SEARCHES_FILE, ".gitattributes", ".gitignore", SKILL_FILE, *SKILL_POINTERS)
_MEDIA = (
    ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif",
    ".mp3", ".ogg", ".opus", ".wav", ".m4a", ".flac", ".mp4", ".webm",
)  # fmt: skip
_LINKABLE = (*MARKDOWN, *YAML, *CSV, *_MEDIA, ".json", ".jsonl")
_LONGEST_CHAIN = 8
_MAKEFILE_SIGN = b"$(LEARN) $(WHERE)"


def real_name(workspace: Workspace, name: str) -> str:
    """Git knows what a symlink leads to only by this name."""
    path = os.path.realpath(workspace.root / name)
    return os.path.relpath(path, workspace.root) if workspace.holds(path) else name


def usual_name(workspace: Workspace, name: str) -> str:
    """The name by which the workspace knows a file in one of its folders, if that folder is a symlink."""
    for folder in OWN_FOLDERS:
        if os.path.islink(f"{workspace.root}/{folder}") and name.startswith(f"{real_name(workspace, folder)}/"):
            return folder + name.removeprefix(real_name(workspace, folder))
    return name


def is_history(workspace: Workspace, name: str) -> bool:
    return name.endswith(".jsonl") and usual_name(workspace, name).startswith(f"{history.FOLDER}/")


def is_private(name: str) -> bool:
    return name.startswith(f"{PRIVATE_FOLDER}/")


def is_hidden(name: str) -> bool:
    """Or one that an editor leaves beside a deck."""
    return any(part.startswith(".") or part == "node_modules" for part in name.split("/")) or name.endswith(("~", "#"))


def link_target(link: str, text: str) -> str:
    """The name that a symlink with this text leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(link), text))


def copy_name(name: str, blob_id: str) -> str:
    """A deck's copy is still read as a deck. A shard's must not be, or its words would stand twice."""
    stem, suffix = (name, "") if name.endswith((".json", SETTINGS_FILE)) else posixpath.splitext(name)
    return f"{stem}{COPY_TAG}{blob_id[:7]}{suffix}"


class OwnFiles:
    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        roots = deck_roots(workspace, settings)
        self._workspace, self._has_notes = workspace, "" in roots
        folders = [folder for folder in (*OWN_FOLDERS, FOLDER, "media", *roots) if folder]
        folders += [real_name(workspace, folder) for folder in folders]
        self._folders = tuple(f"{folder}/" for folder in folders)
        self._targets: set[str] = set()
        self._links: set[str] = set()

    def follow(self, links: Mapping[str, str]) -> None:
        """Take in what the workspace's own symlinks lead to, given each link's name and its target's."""
        for _step in range(_LONGEST_CHAIN if links else 0):
            for link, target in links.items():
                through = [name for name in self._targets if f"{name}/".startswith(f"{link}/")]
                if through or link in self:
                    self._links.add(link)
                    self._targets.update([target + name[len(link) :] for name in through] or [target])

    def __contains__(self, name: str) -> bool:
        if name.partition(COPY_TAG)[0] in SETUP_FILES:
            return True
        if name == "Makefile":
            return self._has_our_makefile()
        folder = next((folder for folder in self._folders if f"{name}/".startswith(folder)), "")
        rest = name[len(folder) :]
        # The english-learner scripts filed ".net" under `.n.json`, which only looks hidden.
        if folder in ("words/", "phrases/") and name.endswith(".json") and "/" not in rest:
            return True
        if posixpath.basename(name).partition(COPY_TAG)[0] == SHARED_SETTINGS:
            return not is_hidden(posixpath.dirname(rest))
        if is_hidden(rest):
            return False
        if folder or name in self._links or (self._has_notes and name.lower().endswith(MARKDOWN + _MEDIA)):
            return True
        if self._has_notes and name.lower().endswith(CSV):
            return is_csv_deck(self._workspace, name)
        return name.lower().endswith(_LINKABLE) and any(f"{name}/".startswith(f"{top}/") for top in self._targets)

    def _has_our_makefile(self) -> bool:
        path = self._workspace.root / "Makefile"
        return path.is_file() and not path.is_symlink() and _MAKEFILE_SIGN in path.read_bytes()
