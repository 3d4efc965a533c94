import hashlib
import re
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest

from plainlearn.reminders import next_reminder
from plainlearn.workspace.background import claim
from tests.driver import Learner, questions
from tests.reminders.shells import plain_shell  # noqa: F401
from tests.reminders.standins import SECRET, programs_fixture, service_fixture  # noqa: F401

OTHERS = b"MAILTO=me\n# caf\xe9\r\n\n0 3 * * * backup  --all %stdin\n"


def run_as_cron(line, folder):
    """As crontab(5) has it: a bare % ends the command, an escaped one loses its backslash, and sh runs the rest."""
    command = re.match(r"(?:\\.|[^%])*", line.split(None, 5)[5])[0]
    command = re.sub(r"\\([%\\])", r"\1", command)
    return subprocess.run(["/bin/sh", "-c", command], env={"PATH": "/usr/bin:/bin"}, cwd=folder, capture_output=True)


def upcoming(learn):
    with learn.collection() as collection:
        return next_reminder(collection)


def test_each_workspace_has_one_line_and_other_lines_are_untouched(learn, programs):
    programs.table.write_bytes(OTHERS)
    second = Learner(f"{learn.root}2")
    first_line = learn.json("cron", "install")["line"]
    second_line = second.json("cron", "install")["line"]
    learn("cron", "install")
    assert programs.table.read_bytes() == OTHERS + f"{first_line}\n{second_line}\n".encode()
    assert [learn.json("cron", "remove") for _ in range(2)] == [{"removed": True}, {"removed": False}]
    shutil.rmtree(second.root)
    second("cron", "remove")
    assert programs.table.read_bytes() == OTHERS


def test_the_line_works_with_an_awkward_path_and_runs_nothing_from_the_workspace(tmp_path, programs, monkeypatch):
    monkeypatch.setenv("LEARN_DEVICE", "desk")
    learn = Learner(tmp_path / "100% it's \\% \\\\ $HOME `x` #学")
    learn.deck(questions(1))
    learn.write("plainlearn.py", "raise SystemExit('imported from the workspace')")
    learn("config", "reminder", "* * * * *")
    learn("cron", "install")
    done = run_as_cron(programs.table.read_text(), learn.root)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"0 due, 1 new")
    assert [path.name.split(".")[1] for path in learn.root.glob("history/*")] == ["desk"]


def test_a_path_with_a_line_break_is_refused(tmp_path, programs):
    assert "line break" in Learner(tmp_path / "one\ntwo")("cron", "install", code=1).err
    assert not programs.table.exists()


def test_install_picks_the_desktop_if_it_works_under_cron(learn, programs, monkeypatch):
    assert "no further than stdout" in learn("cron", "install").err
    monkeypatch.setenv("DISPLAY", ":9")
    programs.add_desktop(then='test -n "$DISPLAY"')
    learn("push", "test", "desktop")
    result = learn("cron", "install")
    assert "under cron, desktop failed" in result.err and "no further than stdout" in result.err
    programs.add_desktop()
    result = learn("cron", "install")
    assert "A test reached desktop" in result.out and "stdout" not in result.err
    assert "desktop" in learn("push", "list").out
    assert learn.events() == []


def test_install_tries_the_saved_channels_and_keeps_urls_out_of_the_crontab(learn, programs, service, monkeypatch):
    programs.add_desktop()
    learn("push", "add", service.url)
    learn("config", "push_device", "desk")
    monkeypatch.setenv("LEARN_PUSH", f"{service.url}&verify=no")
    result = learn.json("cron", "install")
    assert (result["reached"], len(service.requests), programs.notified.exists()) == (["json"], 1, False)
    assert "LEARN_PUSH" in result["warnings"][0] and "'desk'" in result["warnings"][1]
    assert SECRET not in programs.table.read_text()


def test_nothing_is_installed_if_learn_would_not_start(learn, programs, monkeypatch):
    programs.add("python", "echo 'No module named plainlearn' >&2; exit 1")
    monkeypatch.setattr(sys, "executable", str(programs.folder / "python"))
    assert "No module named plainlearn; install it" in learn("cron", "install", code=1).err
    assert not programs.table.exists()


def test_a_crontab_that_cannot_be_read_is_not_overwritten(learn, programs):
    programs.add("crontab", f'[ "$1" = - ] && cat > "{programs.table}"; echo "Permission denied" >&2; exit 1')
    for command in ("install", "remove"):
        assert "crontab failed (Permission denied)" in learn("cron", command, code=1).err
    assert not programs.table.exists()
    (programs.folder / "crontab").unlink()
    assert "crontab is not installed" in learn("cron", "install", code=1).err
    assert "next: 2026-03-03 08:00" in learn("cron", "list").out


@pytest.mark.parametrize(
    ("now", "reminder", "zone", "expected"),
    [
        ("2026-03-02T08:00+08:00", "08:00", "auto", "2026-03-03T08:00:00+08:00"),
        ("2026-03-02T09:00+08:00", "0 20 * * 0", "America/New_York", "2026-03-08T20:00:00-04:00"),
        ("2026-03-29T00:00Z", "02:30", "Europe/Amsterdam", "2026-03-29T03:00:00+02:00"),
        ("2026-10-25T01:10Z", "02:30", "Europe/Amsterdam", "2026-10-26T02:30:00+01:00"),
        ("2026-03-02T09:00+08:00", "0 8 30 2 *", "auto", None),
    ],
)
def test_list_gives_the_next_time(learn, now, reminder, zone, expected):
    learn.write("learn.yaml", f"reminder: '{reminder}'\ntimezone: {zone}\n")
    learn.at(now)
    listed = learn.json("cron", "list")
    assert (listed["installed"], [job["next"] for job in listed["jobs"]]) == (False, [expected])


def test_the_real_clock_follows_the_systems_zone(learn, monkeypatch):
    monkeypatch.delenv("LEARN_NOW")
    monkeypatch.setenv("TZ", "America/New_York")
    for month, zone in ((1, "EST"), (7, "EDT")):
        learn("config", "reminder", f"0 8 1 {month} *")
        assert f"-0{month}-01 08:00 {zone}" in learn.process("cron", "list").out


def test_the_next_reminder_is_named_only_if_something_will_send_it(learn, programs):
    tomorrow = datetime.fromisoformat("2026-03-03T08:00+08:00")
    assert upcoming(learn) is None
    with claim(learn.root, "watch"):
        assert upcoming(learn) == tomorrow
    learn("cron", "install")
    assert upcoming(learn) == tomorrow
    programs.table.write_text("#" + programs.table.read_text())
    assert upcoming(learn) is None
    learn("config", "push_device", "desk")
    assert upcoming(learn) == tomorrow
    learn("config", "reminder", "off")
    assert upcoming(learn) is None


def test_a_line_that_the_first_release_installed_still_sends_and_is_still_ours(learn, programs):
    learn.deck(questions(1))
    learn("config", "reminder", "* * * * *")
    key = hashlib.blake2b(bytes(learn.root), digest_size=6).hexdigest()
    command = f"HOME={Path.home()} {sys.executable} -P -m plainlearn -C {learn.root} tick --quiet"
    programs.table.write_text(line := f"* * * * * {command} # plainlearn:{key}\n")
    assert run_as_cron(line, learn.root).stdout.startswith(b"0 due, 1 new")
    assert learn.json("cron", "remove") == {"removed": True}
