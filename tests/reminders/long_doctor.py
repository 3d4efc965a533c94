"""`make test-cron`: installing and doctor, with all the processes that they start."""

import subprocess
from unittest import mock

import pytest

from plainlearn.workspace import units
from tests.driver import questions
from tests.proxies import serving_proxy
from tests.reminders.shells import plain_shell  # noqa: F401
from tests.reminders.standins import SECRET, programs_fixture, service_fixture  # noqa: F401
from tests.reminders.test_surroundings import _a_daemon_runs, doctor, install_by_hand  # noqa: F401
from tests.tutor.endpoint import KEY, completion


def test_installing_stores_what_cron_lacks_and_doctor_tries_it_there(learn, programs, service, model, monkeypatch):
    model.script = [completion({"text": "Hello."})]
    with serving_proxy("socks5", ("me", SECRET)) as proxy:
        monkeypatch.setenv("ALL_PROXY", proxy.url)
        monkeypatch.setenv("LEARN_MODEL_URL", model.url.replace("127.0.0.1", "model.test"))
        monkeypatch.setenv("LEARN_PUSH", service.url.replace("127.0.0.1", "push.test"))
        result = learn("cron", "install", "--yes")
        assert "A test reached json" in result.out and "failed" not in result.err and "will not" not in result.err
        found = doctor(learn)
        assert [name for name in ("job environment", "channels", "proxy", "model") if not found[name]["ok"]] == []
    assert [request["authorization"] for request in model.requests] == [f"Bearer {KEY}"] * 2
    assert len(service.requests) == 1
    shown = result.out + result.err + programs.table.read_text() + str(found)
    assert KEY not in shown and SECRET not in shown
    found = doctor(learn)
    assert all(
        proxy.address in found[name]["detail"] and not found[name]["ok"] for name in ("channels", "proxy", "model")
    )


@pytest.mark.parametrize("manager", units.MANAGERS)
def test_doctor_runs_a_saved_service(learn, manager, model):
    units.save(units.unit_for(learn.root, "watch", "--poll", manager=manager))
    found = doctor(learn)
    assert (found["model"]["detail"], model.requests) == ("none; everything works without one", [])
    assert (
        f"as {manager} runs them; it differs from this shell in LEARN_MODEL_URL" in found["job environment"]["detail"]
    )
    assert "is not running" in found["cron"]["detail"]


def test_a_sync_that_needs_the_shells_agent_is_found_out(learn, programs, tmp_path, monkeypatch):
    remote = tmp_path / "remote"
    subprocess.run(["git", "init", "--quiet", "--bare", remote], check=True)
    refusal = "echo 'git@host: Permission denied (publickey).' >&2; exit 255"
    programs.add("ssh", f'[ -n "$SSH_AUTH_SOCK" ] || {{ {refusal}; }}; for last; do :; done; eval "$last"')
    (tmp_path / "agent").touch()
    monkeypatch.setenv("SSH_AUTH_SOCK", str(tmp_path / "agent"))
    learn.deck(questions(1))
    learn("config", "auto_sync", "true")
    learn("sync", "--remote", f"git@host:{remote}")
    install_by_hand(learn, programs)
    with mock.patch.dict("os.environ", SSH_AUTH_SOCK=""):
        learn("tick", "--quiet")
    found = doctor(learn)
    assert not found["job:sync"]["ok"] and "publickey" in found["job:sync"]["detail"]
    learn(*found["sync"]["detail"].rpartition(": learn ")[2].split())
    assert doctor(learn)["sync"] == {"ok": True, "detail": mock.ANY, "command": None}
    assert len(list((remote / "refs/heads").iterdir())) == 1
