"""Installing a job gives it what the shell has, and doctor tries what was really installed."""

import time
from pathlib import Path
from unittest import mock

import pytest

from plainlearn.reminders import cron
from plainlearn.reminders.surroundings import differences, surroundings
from plainlearn.workspace import runs, secrets, units, user
from tests.plans.learners import new_plan, tick
from tests.reminders.shells import plain_shell  # noqa: F401
from tests.reminders.standins import SECRET, programs_fixture, service_fixture  # noqa: F401
from tests.terminal import Terminal
from tests.tutor.endpoint import KEY, failure


@pytest.fixture(autouse=True)
def _a_daemon_runs(monkeypatch):
    monkeypatch.setattr(cron, "daemon_is_missing", lambda: False)


def doctor(learn, *options):
    return {finding.pop("name"): finding for finding in learn.json("doctor", *options)}


def install_by_hand(learn, programs, above="", before=""):
    line = cron.line_for(learn.root).replace("* * * * * ", f"*/2 * * * * {before}").replace("--quiet", "-q >/dev/null")
    programs.table.write_text(f"{above}{line}\nLEARN_MODEL=for-later-lines\n")


@pytest.mark.parametrize("manager", units.MANAGERS)
def test_without_consent_nothing_is_stored_and_each_command_that_it_names_helps(learn, manager, monkeypatch):
    secrets.store({"https_proxy": "http://127.0.0.1:1"})
    secrets.store({"LEARN_MODEL_URL": "http://127.0.0.1:2"})
    secrets.store({"LEARN_MODEL_KEY": KEY, "LEARN_MODEL_CONTEXT": "8192", "LEARN_MODEL_FIELDS": '{"think": false}'})
    Path("own.pem").touch()
    shell = {
        "LEARN_MODEL_URL": "http://127.0.0.1:3",
        "LEARN_MODEL_KEY": KEY,
        "LEARN_MODEL_CONTEXT": "8192",
        "all_proxy": f"socks://me:{SECRET}@127.0.0.1:4",
        "SSL_CERT_FILE": str(Path("own.pem").resolve()),
    }
    for name, value in shell.items():
        monkeypatch.setenv(name, value)
    before, result = secrets.stored(), learn("watch", "--service", manager)
    assert (secrets.stored(), KEY in str(result), SECRET in str(result)) == (before, False, False)
    for line in result.err.splitlines()[:-1]:
        learn(*line.partition("run: learn ")[2].split())
    assert secrets.stored() == shell
    assert len(learn("watch", "--service", manager).err.splitlines()) == 1


def test_a_person_is_asked(learn):
    for answer, expected in (("n", {}), ("", {"LEARN_MODEL_KEY": KEY})):
        with Terminal(learn, "watch", "--service", LEARN_MODEL_KEY=KEY) as terminal:
            terminal.expect("[Y/n]").send(f"{answer}\n")
            assert (terminal.finish(), KEY in terminal.text, secrets.stored()) == (0, False, expected)


def test_the_line_carries_what_is_no_secret_and_a_later_change_is_seen(learn, programs, monkeypatch):
    shell = {"LANG": "zh_CN.UTF-8", "TZ": "Asia/Shanghai", "SSH_AUTH_SOCK": "/run/user/1000/keyring/ssh"}
    shell |= {f"XDG_{kind}_HOME": str(Path.home() / kind) for kind in ("CONFIG", "DATA", "CACHE")}
    for name, value in shell.items():
        monkeypatch.setenv(name, value)
    job = cron.planned(learn.root).environment
    assert shell.items() <= job.items() and job["PATH"].startswith(f"{programs.folder}:")
    assert differences(surroundings(job)) == ([], [])
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    monkeypatch.delenv("TZ")
    assert differences(surroundings(job)) == ([], ["TZ", "LANG"])


def test_variables_of_the_system_and_the_crontab_count(learn, programs, tmp_path, monkeypatch):
    (tmp_path / "pam").write_text(f"session required pam_env.so envfile={tmp_path}/system\n")
    (tmp_path / "system").write_text('https_proxy="http://127.0.0.1:1"\n')
    programs.table.write_text("LC_ALL = zh_CN.UTF-8\n")
    monkeypatch.setenv("https_proxy", "http://127.0.0.1:2")
    warnings = learn.json("cron", "install", "--yes")["warnings"]
    assert "cron sets its own https_proxy, LANG" in warnings[0]
    assert "under cron, proxy failed: the proxy http://127.0.0.1:1 cannot" in warnings[1]


def test_doctor_runs_the_line_as_the_user_has_left_it(learn, programs, model):
    model.script = [failure(401, f"Incorrect key {SECRET}")]
    Path("profile").write_text(f"echo Welcome; export LEARN_MODEL_KEY={SECRET}\n")
    install_by_hand(learn, programs, f"LEARN_MODEL_URL={model.url}\n", f". {Path('profile').resolve()}; ")
    found = doctor(learn)
    assert (model.requests[0]["authorization"], model.requests[0].get("model") or "") == (f"Bearer {SECRET}", "")
    assert not found["model"]["ok"] and "Incorrect key" in found["model"]["detail"] and SECRET not in str(found)
    assert "learn secrets set LEARN_MODEL_KEY --from-env" in found["job environment"]["command"]


def test_doctor_says_whether_cron_really_starts_the_tick_and_why_it_died(learn, programs, monkeypatch):
    monkeypatch.setattr(cron, "installed", lambda _root: None)
    install_by_hand(learn, programs)
    with mock.patch.object(time, "time", return_value=time.time() - 3600):
        runs.note_run(learn.root, "install")
    learn("tick")
    found = doctor(learn)["cron"]
    assert not found["ok"] and "has not run on this machine yet; cron should start it" in found["detail"]
    user.update_config("channels", [])
    learn("tick", "--quiet", code=1)
    assert not doctor(learn)["cron"]["ok"]
    user.update_config("channels", None)
    learn("tick", "--quiet")
    found = doctor(learn)["cron"]
    assert found["ok"] and "last failed" in found["detail"] and "'channels' must map" in found["detail"]


def test_a_lesson_that_fell_back_says_why_in_the_push_and_at_its_head(learn, model, monkeypatch):
    with monkeypatch.context() as offline:
        offline.delenv("LEARN_MODEL_URL")
        learn.at("2026-03-02T08:00:00+08:00")
        new_plan(learn, "Bees", "--days", "3")
    model.script = [failure(401, f"Incorrect API key provided: {KEY}")]
    for text in (tick(learn, 2)[0]["text"], learn("plan", "lesson", "--day", 1).out):
        assert "Incorrect API key provided" in text and KEY not in text
