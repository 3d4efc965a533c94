import os
import subprocess
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from plainlearn.reminders import jobs
from plainlearn.reminders.jobs import Job, PushText
from plainlearn.workspace.errors import LearnError
from tests.driver import COMMAND, Learner, obey_permissions, questions, run, snapshot
from tests.reminders.standins import programs_fixture, service_fixture, until  # noqa: F401

TEXT = "0 due, 2 new; 2 for today. Start with: learn study"


@pytest.fixture
def learn(learn):
    learn.deck(questions(2))
    return learn


def slots(learn):
    return [push["slot"] for push in learn.json("tick")]


def outcomes(learn):
    return [(event.get("channel"), event["status"]) for event in learn.events("push")]


def add_job(monkeypatch, compose, **fields):
    job = Job("lesson git", "30 8 * * *", None, "Git", compose, plan="git")._replace(**fields)
    monkeypatch.setattr(jobs, "JOB_SOURCES", [lambda _collection: [job], *jobs.JOB_SOURCES])


def test_the_first_tick_after_the_slot_sends_it_and_later_ones_do_nothing(learn):
    assert learn("tick") == (0, TEXT + "\n", "")
    own = [{key: event[key] for key in list(event)[5:]} for event in learn.events("push")]
    common = {"job": "reminder", "slot": "2026-03-02T08:00", "status": "sent"}
    assert own == [{**common, "channel": "inbox", "kind": "reminder", "text": TEXT}, {**common, "channel": "stdout"}]
    learn.deck("Q: no answer\n", "broken.md")
    before = snapshot(learn.root)
    learn.drop_index()
    learn.wait(hours=22)
    assert learn("tick") == (0, "", "")
    assert snapshot(learn.root) == before


def test_the_first_tick_before_the_slot_waits_for_it(learn):
    learn.at("2026-03-02T07:59:59+08:00")
    assert (learn.json("tick"), learn.events()) == ([], [])
    learn.wait(seconds=1)
    (push,) = learn.json("tick")
    assert (push["kind"], push["plan"], push["text"], push["channels"]) == ("reminder", None, TEXT, ["inbox", "stdout"])


def test_a_week_asleep_gives_one_push(learn):
    learn("tick")
    learn.at("2026-03-10T06:00:00+08:00")
    assert (slots(learn), slots(learn)) == (["2026-03-09T08:00"], [])


def test_a_silent_slot_stays_silent_when_cards_come_due_before_the_next(learn):
    learn.grade("q0", "again")
    learn.grade("q0", "good")
    learn.grade("q1", "easy")
    assert learn("tick") == (0, "", "")
    learn.deck(questions(3))
    learn.at("2026-03-03T05:00:00+08:00")
    assert (slots(learn), outcomes(learn)) == ([], [(None, "silent")])
    learn.wait(hours=3)
    assert slots(learn) == ["2026-03-03T08:00"]


@pytest.mark.parametrize("setting", ["Europe/Amsterdam", "auto"])
@pytest.mark.parametrize(("night", "expected"), [("2026-03-28", "03:00+0200"), ("2026-10-24", "02:30+0200")])
def test_a_daylight_saving_night_has_one_push(learn, setting, night, expected):
    learn.write("learn.yaml", f"reminder: '02:30'\ntimezone: {setting}\n")
    sent = []
    for step in range(10):
        moment = datetime.fromisoformat(f"{night}T23:00Z") + step * timedelta(minutes=30)
        local = moment.astimezone(ZoneInfo("Europe/Amsterdam"))
        learn.at((local if setting == "auto" else moment.astimezone(UTC)).isoformat())
        sent += [f"{local:%H:%M%z}" for _slot in slots(learn)]
    assert sent == [expected]


def test_a_clock_set_back_repeats_nothing_and_one_set_far_ahead_blocks_nothing(learn):
    learn.at("2031-01-01T09:00:00+08:00")
    learn("tick")
    learn.at("2026-03-02T09:00:00+08:00")
    assert slots(learn) == ["2026-03-02T08:00"]
    learn.wait(hours=-2)
    assert slots(learn) == []


@pytest.mark.parametrize("setting", ["reminder: off", "push_device: desk", "reminder: 0 8 30 2 *"])
def test_nothing_is_sent_when_off_or_left_to_another_device(learn, setting):
    learn.write("learn.yaml", setting + "\n")
    assert (learn("tick"), learn.events()) == ((0, "", ""), [])


def test_the_named_device_sends(learn, monkeypatch):
    learn("config", "push_device", "Ann's Mac")
    monkeypatch.setenv("LEARN_DEVICE", "Ann's Mac")
    assert slots(learn) == ["2026-03-02T08:00"]


def test_a_workspace_that_does_not_exist_is_not_made(tmp_path, monkeypatch):
    monkeypatch.setenv("LEARN_HOME", str(tmp_path / "none"))
    assert run("tick") == (0, "", "")
    assert not (tmp_path / "none").exists()


def test_a_failed_channel_is_tried_again_alone_and_is_recorded_once(learn, service):
    learn("push", "add", service.url, "--name", "phone")
    service.status = 503
    first = learn("tick", "--quiet", code=1)
    assert first.out == TEXT + "\n"
    assert first.err == "reminder to phone: the service answered with status 503; this is likely to be temporary\n"
    assert learn("tick", code=1) == (1, "", first.err)
    assert learn("tick", "--quiet") == (0, "", "")
    service.status = 200
    learn.grade("q0", "easy")
    assert [push["channels"] for push in learn.json("tick")] == [["phone"]]
    assert slots(learn) == []
    assert service.messages == [TEXT] * 3 + ["0 due, 1 new; 1 for today. Start with: learn study"]
    assert outcomes(learn) == [("inbox", "sent"), ("stdout", "sent"), ("phone", "failed"), ("phone", "sent")]


def test_a_job_is_composed_once_and_keeps_to_its_own_zone_and_channel(learn, service, monkeypatch):
    days = iter(range(1, 9))
    add_job(monkeypatch, lambda _c: PushText("lesson", f"Day {next(days)}"), zone="Asia/Tokyo", channels=["json"])
    learn("config", "reminder", "off")
    learn("push", "add", service.url)
    learn.at("2026-03-02T07:30:00+08:00")
    service.status = 500
    learn("tick", code=1)
    service.status = 200
    learn.at("2026-03-03T06:00:00+08:00")
    (push,) = learn.json("tick")
    assert (push["kind"], push["plan"], push["channels"]) == ("lesson", "git", ["json"])
    assert service.messages == ["Day 1", "Day 1"]


def test_slots_before_a_job_began_do_not_count(learn, monkeypatch):
    add_job(monkeypatch, lambda _c: PushText("lesson", "Day 1"), since=datetime.fromisoformat("2026-03-02T08:45+08:00"))
    learn("config", "reminder", "off")
    assert slots(learn) == []
    learn.at("2026-03-04T06:00:00+08:00")
    assert slots(learn) == ["2026-03-03T08:30"]


def test_failing_jobs_neither_stop_nor_repeat_the_others(learn, monkeypatch):
    def broken(_collection):
        raise LearnError("it is torn", "path.json", 3)

    add_job(monkeypatch, broken)
    add_job(monkeypatch, broken, name="odd", cron="not cron")
    jobs.JOB_SOURCES.insert(0, broken)
    first, second = learn("tick", code=1), learn("tick", code=1)
    assert (first.out, second.out, first.err) == (TEXT + "\n", "", second.err)
    assert [line.split(":")[0] for line in first.err.splitlines()] == ["path.json", "odd", "lesson git"]
    assert outcomes(learn) == [(None, "failed"), ("inbox", "sent"), ("stdout", "sent")]


def test_a_channel_added_later_gets_todays_push_but_not_yesterdays(learn, service, programs):
    learn("tick")
    learn("push", "add", service.url)
    assert [push["channels"] for push in learn.json("tick")] == [["json"]]
    learn.at("2026-03-03T07:00:00+08:00")
    programs.add_desktop()
    learn("push", "add", "desktop")
    assert slots(learn) == []


def test_racing_ticks_send_once_and_a_slow_service_holds_up_no_rating(learn, service):
    learn("push", "add", service.url)
    service.gate.clear()
    ticks = [subprocess.Popen([*COMMAND, "-C", learn.root, "tick"], stdout=subprocess.PIPE) for _ in range(3)]
    until(lambda: service.requests and sum(tick.poll() is None for tick in ticks) == 1)
    learn.drop_index()
    assert learn("tick") == (0, "", "")
    learn.grade("q0", "good")
    assert outcomes(learn) == [("inbox", "sent"), ("stdout", "sent")]
    service.gate.set()
    assert b"".join(tick.communicate(timeout=60)[0] for tick in ticks).decode() == TEXT + "\n"
    assert (service.messages, outcomes(learn)[2:]) == ([TEXT], [("json", "sent")])


def test_a_closed_stdout_stops_no_other_channel(learn, service):
    learn("push", "add", service.url)
    reader, writer = os.pipe()
    os.close(reader)
    subprocess.run([*COMMAND, "-C", learn.root, "tick"], stdout=writer, timeout=60)
    os.close(writer)
    assert outcomes(learn) == [("inbox", "sent"), ("stdout", "failed"), ("json", "sent")]


def test_what_cannot_be_recorded_is_not_sent(learn):
    (learn.root / "history").mkdir(mode=0o555)
    result = learn.process("tick", preexec_fn=obey_permissions)
    assert (result.code, result.out) == (1, "")
    assert result.err.startswith("history/2026-03.laptop.jsonl: a push could not be recorded")


def test_push_events_that_make_no_sense_are_passed_over(learn):
    start = '{"id":"%s","at":"2026-03-02T08:00:00+08:00","day":"2026-03-02","type":"push","job":"reminder",%s}\n'
    odd = ['"slot":5,"status":"sent"', '"slot":"soon","status":"silent"', '"slot":"2026-03-02T08:00","status":[]']
    learn.write("history/2026-03.other.jsonl", "".join(start % pair for pair in enumerate(odd)))
    assert slots(learn) == ["2026-03-02T08:00"]


def test_with_auto_sync_a_push_counts_what_arrived_and_is_not_repeated_elsewhere(learn, tmp_path, monkeypatch):
    def git(*arguments):
        subprocess.run(["git", *map(str, arguments)], check=True, capture_output=True)

    for key, value in {"user.name": "A", "user.email": "a@example.org", "init.defaultBranch": "main"}.items():
        git("config", "--global", key, value)
    git("init", "--bare", tmp_path / "remote")
    git("init", learn.root)
    git("-C", learn.root, "remote", "add", "origin", tmp_path / "remote")
    learn("config", "auto_sync", "true")
    learn("sync")
    git("clone", tmp_path / "remote", tmp_path / "desk")
    desk = Learner(tmp_path / "desk")
    learn.grade("q0", "easy")
    learn("sync")
    monkeypatch.setenv("LEARN_DEVICE", "desk")
    assert desk("tick").out.startswith("0 due, 1 new")
    monkeypatch.setenv("LEARN_DEVICE", "laptop")
    assert slots(learn) == []
    assert len(learn.json("inbox")) == 1
    (tmp_path / "remote").rename(tmp_path / "offline")
    assert learn("tick") == (0, "", "")
    learn.wait(days=1)
    assert slots(learn) == ["2026-03-03T08:00"]


def test_settings_that_cannot_be_read_send_no_default_reminder(learn):
    learn.deck("Q: a\nA: b\n")
    learn.write("learn.yaml", "reminder: off\nx: [\n")
    assert learn.json("tick") == []
    learn.write("learn.yaml", "")
    assert len(learn.json("tick")) == 1
