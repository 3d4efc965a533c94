"""`learn watch`."""

import contextlib
import json
import signal
import sys
import threading
from pathlib import Path

import click

from plainlearn.app import open_collection
from plainlearn.cli import options
from plainlearn.cli.installing import print_unit, provide_for_service
from plainlearn.cli.output import say, warn
from plainlearn.cli.quick import counts_as_json
from plainlearn.collection.collection import Collection
from plainlearn.reminders.channels import STDOUT
from plainlearn.reminders.tick import send_due
from plainlearn.review.wording import job_name
from plainlearn.sync import auto_sync
from plainlearn.watch import Watcher, WatchReport, outside_history
from plainlearn.workspace import clock, secrets
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import locate
from plainlearn.workspace.units import MANAGERS, NATIVE_MANAGER, unit_for

_MOST_PROBLEMS = 20


@click.command()
@click.option("--poll", is_flag=True, help="Look every two seconds, for network disks, which give no events.")
@click.option("--service", "manager", type=click.Choice(MANAGERS), is_flag=False, flag_value=NATIVE_MANAGER,
              help="Print a unit that keeps the watcher running, and stop.")  # fmt: skip
@options.json_option
def watch(poll: bool, manager: str | None, as_json: bool) -> None:
    """Say what each save changed, keep .learn/due.json current, and send the pushes that fall due.

    No command needs it for a right answer. With --json it prints one object on each line.

    \b
      learn watch
      learn watch --service
    """
    root = locate(options.chosen_folder())
    if manager or not root.is_dir():
        open_collection(root).close()
    if manager:
        unit = unit_for(root, "watch", *(["--poll"] if poll else []), manager=manager)
        provide_for_service(root, manager, may_ask=not as_json)
        print_unit(unit, as_json)
        return
    watcher = Watcher(root, lambda: open_collection(root), _Printer(root, as_json), poll)

    def stop(*_signal: object) -> None:
        watcher.stop()
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, stop)
    with contextlib.suppress(KeyboardInterrupt):
        watcher.run()


class _Printer:
    def __init__(self, root: Path, as_json: bool) -> None:
        self._root, self._as_json = root, as_json
        self._lock = threading.Lock()
        self._has_begun = False

    def changed(self, report: WatchReport) -> None:
        is_first, self._has_begun = not self._has_begun, True
        if self._as_json:
            problems = [problem._asdict() for problem in report.problems]
            fields = {
                "files": report.files,
                **report.cards._asdict(),
                **counts_as_json(report.counts),
                "problems": problems,
            }
            self._emit("start" if is_first else "change", fields)
            return
        lines: list[str] = [_("Watching {path}; Ctrl-C stops.", path=self._root)] if is_first else []
        lines.append(f"{clock.now():%H:%M:%S}  {_summary(report)}")
        lines += [str(problem).replace("\n", " ") for problem in report.problems[:_MOST_PROBLEMS]]
        if len(report.problems) > _MOST_PROBLEMS:
            lines.append(_("and {n} more; `learn check` lists them", n=len(report.problems) - _MOST_PROBLEMS))
        self._write("\n".join(lines))

    def tick(self, collection: Collection) -> list[str]:
        secrets.apply()
        report = send_due(collection, self._show, auto_sync)
        for sent in report.sent:
            if self._as_json:
                self._emit("push", sent.as_json())
            elif others := ", ".join(name for name in sent.channels if name != STDOUT):
                self._show(_("{job} sent to {channels}", job=job_name(sent.job.name), channels=others))
        return [*report.sync_messages, *(failure.message for failure in report.failures)]

    def warn(self, message: str) -> None:
        with self._lock:
            warn(message)

    def _show(self, text: str) -> None:
        if not self._as_json:
            self._write(f"{clock.now():%H:%M:%S}  {text}")

    def _emit(self, event: str, fields: dict[str, object]) -> None:
        self._write(json.dumps({"event": event, "at": clock.now().isoformat(timespec="seconds"), **fields}))

    def _write(self, text: str) -> None:
        with self._lock:
            say(text)
            sys.stdout.flush()


def _summary(report: WatchReport) -> str:
    change = report.cards
    parts = [
        (change.added, _("{n} new", n=change.added)),
        (change.edited, _("{n} edited", n=change.edited)),
        (change.kept, _("history kept")),
        (change.moved, _("{n} moved", n=change.moved)),
        (change.removed, _("{n} removed", n=change.removed)),
    ]
    cards = _(", ").join(text for count, text in parts if count)
    counts = _("{due} due, {today} for today", due=report.counts.due, today=report.counts.today)
    line = _("{cards}; {counts}", cards=cards, counts=counts) if cards else counts
    saved = outside_history(report.files) or report.files
    if len(saved) > 1:
        return _("{n} files: {change}", n=len(saved), change=line)
    return f"{saved[0]}: {line}" if saved else line
