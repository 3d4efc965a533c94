"""Pushes at a real ntfy server on loopback. `ntfy` must be on PATH; conda-forge has it."""

import os
import shutil
import subprocess

import pytest

from plainlearn.workspace import network
from tests.driver import questions
from tests.proxies import serving_proxy
from tests.reminders.lessons import long_lesson, push_daily, take_whole
from tests.reminders.services import KEY, free_port
from tests.reminders.standins import until

NTFY = shutil.which("ntfy")


@pytest.fixture
def serve(tmp_path):
    assert NTFY, "ntfy is not on PATH"
    servers = []

    def start(**settings):
        address = f"127.0.0.1:{free_port()}"
        settings |= {
            "listen_http": address,
            "base_url": f"http://{address}",
            "attachment_cache_dir": tmp_path / "files",
        }
        (config := tmp_path / "server.yml").write_text("{}\n")
        environment = {**os.environ, **{f"NTFY_{name.upper()}": str(value) for name, value in settings.items()}}
        servers.append(subprocess.Popen([NTFY, "serve", "--config", config], env=environment))
        until(lambda: is_up(address))
        return address

    yield start
    for server in servers:
        server.terminate()
        server.wait()


def is_up(address):
    try:
        return network.request("GET", f"http://{address}/v1/health").status == 200
    except network.NetworkError:
        return False


def messages_at(address):
    reply = network.request("GET", f"http://{address}/{KEY}/json?poll=1")
    messages = [reply._replace(content=line).json() for line in reply.content.splitlines()]
    assert not any("attachment" in message for message in messages)
    return [(message["title"], message["message"]) for message in messages]


@pytest.mark.parametrize(("language", "scheme"), [("en", "http"), ("zh", "socks5")])
def test_a_lesson_a_reminder_and_a_report_arrive_whole(learn, serve, monkeypatch, language, scheme):
    address, lesson = serve(), long_lesson(learn, language)
    learn.deck(questions(2))
    push_daily(monkeypatch, lesson, alone=False)
    learn("push", "add", f"ntfy://{address.replace('127.0.0.1', 'ntfy.test')}/{KEY}")
    learn.at("2026-03-08T20:00:00+08:00")
    with serving_proxy(scheme) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        pushes = learn.json("tick")
    messages = messages_at(address)
    counts = [len(take_whole(messages, push["text"])) for push in pushes]
    assert [push["kind"] for push in pushes] == ["lesson", "reminder", "lesson", "report"]
    assert len(lesson) > 5000 and counts[0] > 1 and messages == []


def test_the_largest_part_is_no_attachment(learn, serve, monkeypatch):
    address = serve()
    push_daily(monkeypatch, text := "a" * 4100 + "\n" + '"' * 4100 + "\n" + "中" * 1400, title="")
    learn("push", "add", f"ntfy://{address}/{KEY}")
    learn("tick")
    take_whole([(f" {title}", body) for title, body in messages_at(address)], text)


def test_a_refusal_gives_the_servers_reason(learn, serve, tmp_path):
    address = serve(auth_file=tmp_path / "users.db", auth_default_access="deny-all")
    learn("push", "add", f"ntfy://{address}/{KEY}")
    assert "status 403 (forbidden); check the key or password" in learn("push", "test", "ntfy", code=1).err


def test_a_test_finds_a_server_that_takes_less(learn, serve):
    learn("push", "add", f"ntfy://{serve(message_size_limit='1K')}/{KEY}")
    assert "raise its limit on a message's size" in learn("push", "test", "ntfy", code=1).err


def test_a_limit_on_requests_leaves_the_rest_for_later(learn, serve, monkeypatch):
    address = serve(visitor_request_limit_burst=2, visitor_request_limit_replenish="1h")
    push_daily(monkeypatch, "Bees fly. " * 2000)
    learn("push", "add", f"ntfy://{address}/{KEY}")
    told = learn("tick", code=1).err
    assert "parts arrived; the service answered with status 429 (limit reached: too many requests" in told
    assert "The next try is at 09:01" in told
