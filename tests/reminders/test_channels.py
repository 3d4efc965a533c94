import socket
import sys

import pytest

from plainlearn.workspace import user
from tests.driver import questions
from tests.reminders.standins import SECRET, programs_fixture, service_fixture  # noqa: F401


def names(learn):
    return [channel["name"] for channel in learn.json("push", "list")]


def test_a_push_reaches_a_service_through_apprise(learn, service):
    learn.deck(questions(1))
    learn("config", "language", "zh")
    learn("push", "add", stdin=service.url + "\n")
    (push,) = learn.json("tick")
    assert [(request["title"], request["message"]) for request in service.requests] == [("该学习了", push["text"])]
    assert user.config_path().stat().st_mode & 0o777 == 0o600


def test_channels_are_added_replaced_and_removed(learn, service):
    assert names(learn) == ["inbox", "stdout"]
    for url in (service.url, service.url, service.url + "&method=post"):
        learn("push", "add", url)
    learn("push", "remove", "stdout")
    assert names(learn) == ["inbox", "json", "json-2"]
    learn("push", "add", service.url, "--name", "phone")
    learn("push", "remove", "json-2")
    assert learn("push", "list").out == "inbox\nphone (json)\n"
    learn("push", "remove", service.url)
    assert "there is no channel" in learn("push", "remove", "inbox").err
    assert "there is no channel" in learn("push", "test", code=1).err


def test_the_environment_takes_the_place_of_saved_channels(learn, service, monkeypatch):
    monkeypatch.setenv("LEARN_PUSH", f"{service.url} stdout")
    assert [(trial["channel"], trial["ok"]) for trial in learn.json("push", "test")] == [
        ("stdout", True),
        ("json", True),
    ]
    assert (len(service.requests), learn.events()) == (1, [])


def test_a_url_is_never_shown_and_never_enters_the_workspace(learn, service, monkeypatch):
    learn.deck(questions(1))
    service.status = 401
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        results = [
            learn("push", "add", service.url, "--json"),
            learn("push", "add", f"json://127.0.0.1:{unanswered.getsockname()[1]}/{SECRET}"),
            learn("push", "add", f"nosuchservice://{SECRET}", code=2),
            learn("push", "add", SECRET, code=2),
            learn("push", "add", "phone", service.url, code=2),
            learn("push", "add", "inbox", "--name", service.url, code=2),
            learn("push", "remove", service.url + "x", code=2),
            learn("push", "test", service.url + "x", code=2),
            learn("push", "test", "--json", code=1),
            learn("tick", "--json", code=1),
            *(learn(*command.split(), "--json") for command in ("push list", "inbox", "doctor", "cron list", "log")),
            learn("watch", "--service"),
        ]
    monkeypatch.setenv("LEARN_PUSH", f"inbox {SECRET}")
    results.append(learn("tick", code=1))
    assert "status 401" in results[8].err and "cannot be reached" in results[8].err
    assert [result for result in results if SECRET in result.out + result.err] == []
    assert [path for path in learn.root.rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()] == []


def test_without_apprise_a_url_names_the_extra_and_the_other_channels_work(learn, service, monkeypatch):
    learn.deck(questions(1))
    learn("push", "add", service.url)
    monkeypatch.setitem(sys.modules, "apprise", None)
    result = learn("tick", code=1)
    assert "1 new" in result.out and "[notify]'" in result.err


@pytest.mark.parametrize("saved", [["inbox"], {"phone": 5}, {"phone": "inbox"}, {f"json://{SECRET}": "json://x"}])
def test_a_wrong_list_of_channels_is_named(learn, saved):
    user.update_config("channels", saved)
    assert learn("tick", code=1).err.startswith(f"{user.config_path()}: 'channels' must")


def test_the_desktop_gets_its_text_as_arguments(learn, programs):
    assert "is not installed" in learn("push", "test", "desktop", code=1).err
    programs.add_desktop()
    assert learn("push", "test", "desktop").out == "desktop: sent\n"
    assert programs.notified.read_text().splitlines()[-3:-1] == ["--", "plainlearn"]
    programs.add_desktop(then="false")
    assert "reached no desktop" in learn("push", "test", "desktop", code=1).err


def test_the_inbox_keeps_what_was_sent_to_it(learn):
    assert learn("inbox").out == "The inbox is empty.\n"
    learn.deck(questions(1))
    learn("push", "test")
    learn("tick")
    learn("push", "remove", "inbox")
    learn.wait(days=1)
    learn("tick")
    assert [push["kind"] for push in learn.json("inbox")] == ["test", "reminder"]
    assert learn("inbox", "-n", "1").out == (
        "2026-03-02 09:00  reminder\n  0 due, 1 new; 1 for today. Start with: learn study\n"
    )
