"""One sync: commit, fetch, merge, push. The workspace is locked while files change, and never for the network."""

import contextlib
import fcntl
import shlex
import shutil
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from plainlearn.collection.collection import Collection
from plainlearn.collection.links import orphan_count
from plainlearn.collection.statistics import Statistics
from plainlearn.history.events import Linked
from plainlearn.plans.replanning import update_views
from plainlearn.review.journal import update_journal
from plainlearn.review.wording import orphans_line
from plainlearn.sync import oversized
from plainlearn.sync.commit import commit_own_files
from plainlearn.sync.conflicts import open_conflicts
from plainlearn.sync.git import NO_HOOKS, Repository, find_repository
from plainlearn.sync.merge import InTheWayError, check_out, merge_commits, undo_unfinished_checkout
from plainlearn.sync.own import OwnFiles, real_name
from plainlearn.sync.remote import (
    OvertakenError,
    RefusedError,
    Remote,
    Timeouts,
    UnreachableError,
    add_remote,
    chosen_remote,
    remove_remote,
)
from plainlearn.sync.report import SyncReport, diff_stat
from plainlearn.sync.rules.cards import MergedCard
from plainlearn.sync.unsent import Unsent, make_way
from plainlearn.sync.vaults import share_vault_settings
from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError, Problem, cause_of
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import SETTINGS_FILE, Workspace
from plainlearn.workspace.runs import note_run
from plainlearn.workspace.scaffold import ensure_attributes
from plainlearn.workspace.text import one_line

AT_A_TERMINAL = Timeouts(None, None)
IN_A_SCRIPT = Timeouts(300, 300)
_UNATTENDED = Timeouts(15, 60)
# A sync starts over if another machine pushed first, or if an editor saved a deck just before the checkout.
_ATTEMPTS = {OvertakenError: 8, InTheWayError: 2}


def sync(collection: Collection, timeouts: Timeouts, address: str | None = None) -> SyncReport:
    """Sync, after making a repository if there is none and adding the remote at `address`.

    A failure is in the report, together with whatever was done before it.
    """
    workspace = collection.workspace
    found = find_repository(workspace)
    run = _Sync(collection, found or Repository(workspace, workspace.root), timeouts, unattended=False)
    return run.run(address, create=not found)


def sync_if_reached(collection: Collection, timeouts: Timeouts, address: str | None) -> SyncReport:
    """As `sync`, where a mistyped address could not be corrected: a first remote that is not reached is not kept."""
    is_first = address and not sync_setup(collection.workspace).remote
    report = sync(collection, timeouts, address)
    if is_first and report.outcome == "offline" and (repository := find_repository(collection.workspace)):
        remove_remote(repository)
    return report


def sync_unattended(collection: Collection) -> list[str]:
    """Returns what is worth telling somebody who did not ask for a sync."""
    repository = find_repository(collection.workspace)
    if not repository:
        return [_("auto_sync is on, but there is no git repository; run `learn sync --remote URL` once")]
    report = _Sync(collection, repository, _UNATTENDED, unattended=True).run()
    note_run(collection.workspace.root, "sync", report.error)
    conflicts = [problem for problem in report.conflicts if problem.file in report.arrived.files]
    warnings = [problem for problem in report.problems if problem.level != "note"]
    failure = [_("Not synced: {reason}", reason=report.error)] if report.error else []
    unowned = [orphans_line(collection)] if report.unowned and report.arrived.files else []
    return [*report.arrival_lines(), *unowned, *map(str, conflicts + warnings), *failure]


def try_remote(collection: Collection) -> str:
    """The remote's name, if an unattended sync could read and write it. Nothing is changed on either side."""
    repository = find_repository(collection.workspace)
    if not repository or not (remote := chosen_remote(repository, repository.settled_branch())):
        raise LearnError(_("auto_sync is on, but there is no remote; run `learn sync --remote URL` once"))
    # Anybody can read a public repository, and only a push asks who we are.
    pushing = (
        "push",
        "--dry-run",
        "--no-signed",
        "--recurse-submodules=no",
        "--",
        remote,
        "HEAD:refs/heads/learn-trial",
    )
    command = pushing if repository.commit_of("HEAD") else ("ls-remote", "--", remote)
    result = repository.git.reach(*NO_HOOKS, *command, seconds=_UNATTENDED.fetch)
    if not result.code:
        return remote
    remedy = _("check the address, the network and the proxy")
    if "publickey" in result.err:
        remedy = _(
            "a job needs a key with no passphrase, or a lasting agent: learn secrets set SSH_AUTH_SOCK --from-env"
        )
    elif "terminal prompts disabled" in result.err:
        remedy = _("a job cannot be asked for a password, so give git a credential helper")
    raise LearnError(
        _("{host} cannot be reached ({cause}); {remedy}", host=remote, cause=reported(result.cause), remedy=remedy)
    )


class _Sync:
    def __init__(self, collection: Collection, repository: Repository, timeouts: Timeouts, unattended: bool) -> None:
        self._collection, self._repository = collection, repository
        self._timeouts, self._unattended = timeouts, unattended
        self._report = SyncReport()
        # What the latest commit left out.
        self._unsent: list[Unsent] = []

    def run(self, address: str | None = None, create: bool = False) -> SyncReport:
        try:
            if create:
                self._create_repository()
            with self._alone() as is_alone:
                if is_alone:
                    self._sync(address)
                else:
                    self._collection.refresh()
        except UnreachableError as error:
            return self._report._replace(outcome="offline", error=str(error))
        except (LearnError, OSError) as error:
            return self._report._replace(outcome="failed", error=cause_of(error))
        return self._report

    def _create_repository(self) -> None:
        root = self._collection.workspace.root
        if not root.is_dir():
            raise LearnError(_("there is no workspace here; run `learn init`, or `git clone` yours"), str(root))
        self._repository.git("init", "--quiet")
        self._report = self._report._replace(created_repository=True)

    @contextlib.contextmanager
    def _alone(self) -> Iterator[bool]:
        """One sync at a time in a repository. An unattended one does not wait, and nobody is kept from studying."""
        with open(self._repository.git_folder / "plainlearn-sync", "a") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | (fcntl.LOCK_NB if self._unattended else 0))
                is_alone = True
            except BlockingIOError:
                is_alone = False
            yield is_alone

    def _sync(self, address: str | None) -> None:
        repository = self._repository
        branch = repository.settled_branch()
        _require_not_ignored(repository)
        if address is not None:
            add_remote(repository, address)
        repository.register_driver()
        with self._collection.lock:
            undo_unfinished_checkout(repository)
            ensure_attributes(repository.workspace)
            self._commit()
        try:
            if name := chosen_remote(repository, branch):
                self._sync_with(Remote(repository, name, branch, self._timeouts))
            else:
                self._report = self._report._replace(outcome="no-remote")
        finally:
            self._report = self._report._replace(unowned=orphan_count(self._collection))
            self._add_problems(change.problem for change in self._unsent)
            if self._report.arrived.files or not self._unattended:
                self._report = self._report._replace(conflicts=tuple(open_conflicts(self._collection)))

    def _commit(self) -> None:
        self._collection.refresh()
        # An edit of a plan's progress must be an event before a merge can write over it.
        self._add_problems(update_views(self._collection))
        self._add_problems(share_vault_settings(self._collection))
        names = self._commit_files()
        self._report = self._report._replace(committed=self._report.committed.union(names))

    def _commit_files(self) -> list[str]:
        collection = self._collection
        files = {real_name(collection.workspace, problem.file) for problem in collection.problems(errors_only=True)}
        names, problems, self._unsent = commit_own_files(self._repository, self._own_files(), files)
        if problems:
            self._add_problems(problems)
            collection.refresh()
        return names

    def _sync_with(self, remote: Remote) -> None:
        self._report = self._report._replace(remote=f"{remote.name}/{remote.branch}")
        attempts = dict(_ATTEMPTS)
        while True:
            try:
                theirs = remote.fetch()
                head = self._merge(remote.local, theirs)
                if head != theirs:
                    self._push(remote, head, theirs)
                return remote.follow()
            except (OvertakenError, InTheWayError) as error:
                attempts[type(error)] -= 1
                if not attempts[type(error)]:
                    raise

    def _merge(self, branch: str, theirs: str | None) -> str:
        """Returns the commit to push."""
        collection, repository = self._collection, self._repository
        with collection.lock:
            if repository.settled_branch() != branch:
                raise LearnError(_("the branch was switched during the sync; sync again"), str(repository.top))
            head = self._head()
            if not theirs or theirs == head or repository.merge_base(head, theirs) == theirs:
                return head
            # Answers may have been given while the network was awaited.
            self._commit()
            head, cards = self._head(), self._card_count()
            merged = merge_commits(repository, collection.settings, head, theirs)
            if links := list(_links(collection, merged.cards)):
                # They go into history before the files change, so that no guess about these cards comes first.
                collection.record(*links)
                self._commit_files()
                merged = merge_commits(repository, collection.settings, head := self._head(), theirs)
            damaged = (change.problem.file for change in self._unsent if change.is_damaged)
            self._add_problems(make_way(repository, (n for n in damaged if repository.prefix + n in merged.paths)))
            check_out(repository, branch, head, merged.commit)
            collection.refresh()
            merged_cards = filter(None, (collection.find(card.version) for card in merged.cards))
            collection.record(*collection.descriptions(merged_cards))
            arrived = diff_stat(repository, head, merged.commit)
            self._report = self._report._replace(
                arrived=self._report.arrived.plus(arrived),
                cards_gained=self._report.cards_gained + self._card_count() - cards,
            )
            self._add_problems([*merged.problems, *_write_views(collection, arrived.sitting_days)])
            self._commit_files()
            return self._head()

    def _push(self, remote: Remote, head: str, theirs: str | None) -> None:
        if self._unattended and _would_publish_more(self._repository, head, theirs):
            raise LearnError(_("a push would also publish your other commits; to send them too, run `learn sync`"))
        try:
            remote.push(head, theirs)
        except RefusedError as refusal:
            head = self._push_less(remote, head, theirs, refusal)
        self._report = self._report._replace(pushed=True, sent=diff_stat(self._repository, theirs, head))

    def _push_less(self, remote: Remote, head: str, theirs: str | None, refusal: RefusedError) -> str:
        """Try without large files. The branch changes only if the remote takes that. Returns the commit it took."""
        repository = self._repository
        for files in oversized.suspects(repository, self._own_files(), head, refusal.for_size):
            twin = oversized.without(repository, head, files)
            with contextlib.suppress(RefusedError):
                remote.push(twin, theirs)
                with self._collection.lock:
                    self._add_problems(oversized.adopt(repository, head, twin, files, refusal.for_size))
                return twin
        raise refusal

    def _add_problems(self, problems: Iterable[Problem]) -> None:
        self._report = self._report._replace(problems=tuple(dict.fromkeys([*self._report.problems, *problems])))

    def _head(self) -> str:
        return self._repository.git("rev-parse", "HEAD").text

    def _own_files(self) -> OwnFiles:
        return OwnFiles(self._collection.workspace, self._collection.settings)

    def _card_count(self) -> int:
        return Statistics(self._collection).card_count()


def _links(collection: Collection, cards: Sequence[MergedCard]) -> Iterator[Linked]:
    """What history lacks in order to know all the versions of each merged card as one."""
    ids = collection.card_ids(version for card in cards for version in (*card.parents, card.version))
    for (base, ours, theirs), version, front in cards:
        first = base if base != version else ours
        for later in dict.fromkeys(ids[other] for other in (ours, theirs, version)):
            if later != ids[first]:
                yield Linked(version=later, front=one_line(front), from_=first, to=later, by="merge")


def _write_views(collection: Collection, sitting_days: Iterable[date]) -> list[Problem]:
    """Write anew every kind of file that is derived from history. One that cannot be written stops no other."""
    problems = update_views(collection)
    for day in sorted(sitting_days):
        try:
            update_journal(collection, day)
        except LearnError as error:
            problems.append(error.as_problem(str(day)))
    return problems


def _would_publish_more(repository: Repository, head: str, theirs: str | None) -> bool:
    """Whether a commit that the remote lacks touches anything outside the workspace."""
    if not repository.prefix:
        return False
    commits = repository.git("rev-list", "--no-merges", head, "--not", theirs or "--remotes").out
    options = ("--stdin", "-r", "-z", "--root", "--name-only", "--no-commit-id")
    paths = repository.git("diff-tree", *options, feed=commits).fields
    return any(repository.name_of(path) is None for path in paths)


def _require_not_ignored(repository: Repository) -> None:
    """A home folder may be a repository that ignores all it does not list."""
    if not repository.prefix or repository.git("ls-files", "--", repository.prefix).out:
        return
    if repository.git.using(GIT_LITERAL_PATHSPECS="0").ask("check-ignore", f"./{repository.prefix}{SETTINGS_FILE}"):
        message = _(
            "the repository at {top} ignores this folder; run `{command}`, and sync again",
            command=shlex.join(["git", "init", str(repository.workspace.root)]),
            top=repository.top,
        )
        raise LearnError(message, str(repository.workspace.root))


class SyncSetup(NamedTuple):
    """`learn sync` makes the repository and registers the driver; `learn sync --remote URL` adds the remote."""

    git_installed: bool
    # The repository's top folder.
    repository: str | None = None
    # The remote's name. Its address may hold a password.
    remote: str | None = None
    driver_registered: bool = False
    driver_runnable: bool = False
    # What would stop a sync, with its remedy.
    obstacle: str | None = None


def sync_setup(workspace: Workspace) -> SyncSetup:
    """It changes nothing, and does not use the network."""
    installed, repository = shutil.which("git") is not None, find_repository(workspace)
    setup = SyncSetup(installed, str(repository.top) if repository else None)
    if not installed or not repository:
        return setup
    try:
        setup = setup._replace(driver_registered=repository.has_driver(), driver_runnable=repository.driver_runs())
        setup = setup._replace(remote=chosen_remote(repository, repository.branch() or ""))
        repository.settled_branch()
    except LearnError as error:
        return setup._replace(obstacle=str(error))
    return setup
