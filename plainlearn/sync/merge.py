"""Merging the remote's commit into ours.

The merge is made among git's objects, so one that cannot be made leaves no trace. Checking it out is the only step
that touches the user's files.
"""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from plainlearn.decks.vault import find_vaults
from plainlearn.sync.commit import links_in
from plainlearn.sync.conflicts import UnmergeableError
from plainlearn.sync.git import Blob, Repository, Tree, differing, terminated
from plainlearn.sync.own import OwnFiles, copy_name, is_hidden, is_history, is_private
from plainlearn.sync.rules import merge_deleted, merge_file, rule_for
from plainlearn.sync.rules.cards import DeckFile, MergedCard
from plainlearn.sync.rules.chunks import ThreeWay
from plainlearn.sync.rules.decks import follow_moves
from plainlearn.sync.rules.text import merge_cleanly
from plainlearn.workspace import user
from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import SETTINGS_FILE
from plainlearn.workspace.settings import Settings
from plainlearn.workspace.settings_file import NewerFormatError, require_known_format

# These files are named after what they hold, and look so much alike that git would see renames among them.
_NEVER_RENAMED = ("history/", "words/", "phrases/", "memory/conversations/")
# In git's own folder. It holds the two commits for as long as files are being replaced.
_CHECKOUT_FILE = "plainlearn-checkout"


class InTheWayError(LearnError):
    """A file that the merge changes has changes that are not committed."""


class Merged(NamedTuple):
    commit: str
    # The paths at which it differs from our commit.
    paths: list[str]
    problems: list[Problem]
    cards: list[MergedCard]


def merge_commits(repository: Repository, settings: Settings, ours: str, theirs: str) -> Merged:
    base = repository.merge_base(ours, theirs)
    if not base and repository.prefix:
        message = _("the remote shares no history with this repository; check its address, or merge it yourself")
        raise LearnError(message, str(repository.top))
    trees = ThreeWay(base, ours, theirs).map(repository.tree)
    _require_known_format(repository, trees.theirs)
    merge = _TreeMerge(repository, settings, trees)
    if base != ours:
        merge.follow_links()
    if base and base != ours:
        merge.follow_renames(_renames(repository, base, ours), _renames(repository, base, theirs))
        merge.follow_cards()
    merged = merge.result()
    paths = differing(trees.ours, merged)
    if base == ours and merged == trees.theirs:
        return Merged(theirs, paths, [], [])
    tree = repository.write_tree(ours, {path: merged.get(path) for path in paths})
    commit = repository.write_commit(tree, [ours, theirs], f"Merge on {user.device_name()}")
    return Merged(commit, paths, merge.problems, merge.cards)


def _require_known_format(repository: Repository, tree: Tree) -> None:
    blob = tree.get(repository.prefix + SETTINGS_FILE)
    try:
        require_known_format(decode(repository.read(blob), SETTINGS_FILE).text if blob and blob.is_file else "")
    except NewerFormatError:
        message = _("the remote has a newer format; upgrade plainlearn, and sync again")
        raise LearnError(message, SETTINGS_FILE) from None
    except LearnError:
        # Settings that cannot be decoded state no format, and every command names them.
        return


def _renames(repository: Repository, base: str, side: str) -> dict[str, str]:
    fields = repository.git("diff-tree", "-r", "-z", "-M", "--diff-filter=R", "--name-status", base, side).fields
    pairs = zip(fields[1::3], fields[2::3], strict=True)
    return {old: new for old, new in pairs if not (repository.name_of(old) or "").startswith(_NEVER_RENAMED)}


class _TreeMerge:
    def __init__(self, repository: Repository, settings: Settings, trees: ThreeWay[Tree]) -> None:
        self._repository, self._settings = repository, settings
        self._own = OwnFiles(repository.workspace, settings)
        self._links = trees.map(lambda tree: links_in(repository, tree))
        for links in self._links:
            self._own.follow(links)
        self._trees = trees.map(lambda tree: tree.copy())
        self.problems: list[Problem] = []
        self.cards: list[MergedCard] = []

    def follow_links(self) -> None:
        """Where one side moved a file or folder and left a symlink, the other sides' files move too."""
        prefix = self._repository.prefix
        for side, links in zip(self._trees[1:], self._links[1:], strict=True):
            for link, target in links.items():
                if link in self._links.base or link not in self._own or is_hidden(target) or target.startswith("/"):
                    continue
                for tree in self._trees:
                    moves = {
                        path: prefix + target + path.removeprefix(prefix + link)
                        for path, blob in tree.items()
                        if f"{path}/".startswith(f"{prefix}{link}/") and blob.is_file
                    }
                    if moves and tree.keys().isdisjoint(moves.values()):
                        tree.update({new: tree.pop(old) for old, new in moves.items()})
                        tree[prefix + link] = side[prefix + link]

    def follow_renames(self, by_us: dict[str, str], by_them: dict[str, str]) -> None:
        """Give a renamed file its new name on every side. Of two new names, the published one wins."""
        for old, new in (by_us | by_them).items():
            names = (old, by_us.get(old, old), by_them.get(old, old))
            if all(name == new or new not in tree for name, tree in zip(names, self._trees, strict=True)):
                for name, tree in zip(names, self._trees, strict=True):
                    if name in tree:
                        tree[new] = tree.pop(name)

    def follow_cards(self) -> None:
        """Take what one side did to a card to the deck into which the other side moved it."""
        decks = [path for path in differing(*self._trees) if self._is_own(path) and rule_for(path).follows_cards]
        if len(decks) < 2 or all(self._blobs(path).is_trivial for path in decks):
            return
        blobs = self._trees.map(lambda tree: {p: tree[p] for p in decks if p in tree and tree[p].is_file})
        contents = self._repository.read_all(blob for side in blobs for blob in side.values())
        files = blobs.map(lambda side: {path: contents[blob] for path, blob in side.items()})
        for tree, rewritten in zip(
            (self._trees.ours, self._trees.theirs), follow_moves(files, self._file), strict=True
        ):
            for path, content in rewritten.items():
                tree[path] = self._repository.write_blob(tree[path].mode, content)

    def result(self) -> Tree:
        merged = dict(self._trees.ours)
        for path in differing(*self._trees):
            merged.pop(path, None)
            merged.update(self._merge_path(path))
        folders = {path[: slash.start()] for path in merged for slash in re.finditer("/", path)}
        for path in folders & merged.keys():
            self._require_own(path)
            blob = merged.pop(path)
            merged[copy_name(path, blob.id)] = blob
        return {path: blob for path, blob in merged.items() if not is_private(self._name(path))}

    def _merge_path(self, path: str) -> Iterator[tuple[str, Blob]]:
        """The files that take the place of this one."""
        base, ours, theirs = blobs = self._blobs(path)
        if base and ours and theirs and ours.is_empty != theirs.is_empty and self._is_emptied(path, base):
            message = _("one side has left this file empty, so the other's is kept; delete it if that was meant")
            self.problems.append(Problem(self._name(path), 1, "warning", message))
            yield path, theirs if ours.is_empty else ours
            return
        if blobs.is_trivial or is_private(self._name(path)):
            if blobs.changed:
                yield path, blobs.changed
            return
        kept = ours or theirs
        assert kept
        try:
            content = self._merge_content(path, blobs)
        except UnmergeableError as error:
            self._require_own(path)
            if ours and theirs:
                kept, aside = (theirs, ours) if error.ours_is_broken else (ours, theirs)
                yield copy_name(path, aside.id), aside
            yield path, kept
            return
        if content is not None:
            mode = theirs.mode if base and ours and theirs and base.mode == ours.mode else kept.mode
            yield path, self._repository.write_blob(mode, content)

    def _merge_content(self, path: str, blobs: ThreeWay[Blob | None]) -> bytes | None:
        """None if the file is to go."""
        both_have_it, name = blobs.ours and blobs.theirs, self._name(path)
        if not all(blob.is_file for blob in blobs if blob) or not (both_have_it or self._is_own(path)):
            raise UnmergeableError
        contents = self._repository.read_all(filter(None, blobs))
        sides = blobs.map(lambda blob: contents[blob] if blob else b"")
        if not self._is_own(path):
            return merge_cleanly(sides)
        file = self._file(path)
        if both_have_it:
            content = merge_file(file, *sides)
            self.cards += file.merged_cards
            return content
        changed = sides.ours or sides.theirs
        if (left := merge_deleted(file, sides.base, changed)) == changed:
            message = _("one side deleted this file and the other changed it, so it is kept")
            self.problems.append(Problem(name, 1, "warning", message))
        return left

    def _is_emptied(self, path: str, base: Blob) -> bool:
        """Given that one side is empty. History is looked after once the merge is made."""
        name = self._name(path)
        is_content = not name.endswith(".gitignore") and not is_history(self._repository.workspace, name)
        return not base.is_empty and is_content and self._is_own(path)

    def _file(self, path: str) -> DeckFile:
        """By the name under which it is read, which for the target of a symlink is the link's."""
        workspace, name = self._repository.workspace, self._name(path)
        for link, target in (self._links.theirs | self._links.ours).items():
            if f"{name}/".startswith(f"{target}/") and link in self._own:
                name = link + name.removeprefix(target)
        return DeckFile(name, self._settings, find_vaults(workspace, [name], []))

    def _blobs(self, path: str) -> ThreeWay[Blob | None]:
        return self._trees.map(lambda tree: tree.get(path))

    def _name(self, path: str) -> str:
        return self._repository.name_of(path) or ""

    def _is_own(self, path: str) -> bool:
        name = self._repository.name_of(path)
        return name is not None and name in self._own

    def _require_own(self, path: str) -> None:
        if not self._is_own(path):
            message = _(
                "both sides changed this, and it is not the workspace's; merge with `{command}` first",
                command=self._repository.command("pull", "--no-rebase"),
            )
            raise LearnError(message, path)


def check_out(repository: Repository, branch: str, old: str, new: str) -> None:
    """Call it under the lock. Git refuses, before it changes anything, to overwrite work that is not committed."""
    record = repository.git_folder / _CHECKOUT_FILE
    write_atomically(record, f"{old} {new}\n")
    plain = ("-c", "merge.autoStash=false", "-c", f"branch.{branch}.mergeOptions=")
    try:
        repository.git(*plain, "merge", "--ff-only", "--quiet", "--no-overwrite-ignore", new)
    except LearnError as error:
        if found := re.search(r"would be (?:overwritten|removed) by merge: (.+?)(?: Please|;|$)", error.message):
            record.unlink()
            message = _("the remote changed this too; commit it or move it away, and sync again")
            raise InTheWayError(message, found[1]) from None
        raise
    record.unlink()


def undo_unfinished_checkout(repository: Repository) -> None:
    """A power cut or a full disk may stop a checkout. A half-written deck must not pass for an edit."""
    record = repository.git_folder / _CHECKOUT_FILE
    if not record.exists():
        return
    old, _space, new = record.read_text().strip().partition(" ")
    if repository.commit_of("HEAD") == old and repository.commit_of(new):
        before, after = repository.tree(old), repository.tree(new)
        ours = [path for path in differing(before, after) if _is_gits_work(repository, path, after.get(path))]
        if ours:
            repository.git("reset", "-q", old, "--pathspec-from-file=-", "--pathspec-file-nul", feed=terminated(ours))
        for path in ours:
            if path not in before:
                (repository.top / path).unlink(missing_ok=True)
        restored = terminated(path for path in ours if path in before)
        repository.git("checkout-index", "--force", "--index", "-z", "--stdin", feed=restored)
    record.unlink()


def _is_gits_work(repository: Repository, path: str, coming: Blob | None) -> bool:
    """Whether a file is missing or holds the start of what was coming. Anything else is old, or a later edit."""
    file = repository.top / path
    if os.path.realpath(file.parent) != str(file.parent):
        return False
    if not os.path.lexists(file):
        return True
    if not coming or not coming.is_file or file.is_symlink() or not file.is_file():
        return False
    return repository.git("cat-file", "--filters", f"--path={path}", coming.id).out.startswith(file.read_bytes())
