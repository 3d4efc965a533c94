"""A push by Debian's own cron daemon. It takes up to two minutes and needs root, so it runs only when named:

    python -m pytest tests/reminders/real_cron.py

The daemon and `crontab` run in namespaces of their own, where the machine's crontabs are covered by empty folders.
Everything in there ends with the test.
"""

import json
import os
import shutil
import subprocess
from datetime import UTC, datetime, timedelta

from plainlearn.workspace.runs import last_run
from tests.driver import COMMAND, Learner, questions
from tests.plans.learners import new_plan
from tests.proxies import serving_proxy
from tests.reminders import services as standins
from tests.reminders.services import services_fixture  # noqa: F401
from tests.reminders.shells import plain_shell  # noqa: F401
from tests.reminders.standins import SECRET, until
from tests.tutor.endpoint import KEY, completion, serving_model

SCRIPT = """
set -eu
for folder in /var/spool/cron /etc/cron.d /run; do mount -t tmpfs none "$folder"; done
for file in /etc/crontab /etc/environment; do [ ! -e "$file" ] || mount --bind /dev/null "$file"; done
mkdir -m 1730 /var/spool/cron/crontabs
chgrp crontab /var/spool/cron/crontabs
echo '0 0 1 1 * true' | crontab -
"$@" cron install --yes >&2
crontab -l
env -i "$(command -v cron)"
read -r _
"$@" doctor --json
"$@" cron remove >&2
crontab -l
"""
GREETING = completion({"text": "Hello."})
LESSON = completion(
    {
        "paragraphs": ["The model wrote this. " * 40] * 4,
        "questions": ["Why?"],
        "points": [],
        "relationships": "Kin.",
        "analogies": ["Like a town."],
    }
)


def test_the_daemon_delivers_a_lesson_that_needs_a_channel_a_key_and_a_proxy(tmp_path, services, monkeypatch):
    assert os.geteuid() == 0 and shutil.which("cron"), "run this as root, with Debian's package `cron` installed"
    monkeypatch.setenv("LEARN_DEVICE", "by-cron")
    learn = Learner(tmp_path / "100% it's \\% \\\\ $HOME #学")
    learn.deck(questions(2))
    learn("config", "reminder", "* * * * *")
    with monkeypatch.context() as earlier:
        earlier.setenv("LEARN_NOW", (datetime.now(UTC) - timedelta(days=2)).isoformat())
        new_plan(learn, "Bees", "--days", "7", "--time", "00:00")
    namespaces = ["unshare", "--mount", "--propagation=private", "--pid", "--mount-proc", "--kill-child"]
    command = [*namespaces, "sh", "-c", SCRIPT, "sh", *COMMAND, "-C", learn.root]
    with serving_model() as model, serving_proxy("http", ("me", SECRET)) as proxy:
        model.script = [GREETING, LESSON]
        # `services` has put its HTTPS proxy and its certificate in the environment. Only the proxies know these hosts.
        shell = os.environ | {
            "LEARN_PUSH": standins.URLS["wecom"],
            "LEARN_MODEL_URL": model.url.replace("127.0.0.1", "model.test"),
            "LEARN_MODEL": "tiny",
            "LEARN_MODEL_KEY": KEY,
            "http_proxy": proxy.url,
        }
        with subprocess.Popen(command, env=shell, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as sandbox:
            try:
                crontab = sandbox.stdout.readline() + sandbox.stdout.readline()
                until(lambda: last_run(learn.root, "tick"), 200)
                model.script = [GREETING]
                doctor, left = sandbox.communicate("\n", timeout=120)[0].splitlines()
            finally:
                sandbox.kill()
    assert "tick --quiet" in crontab and left == "0 0 1 1 * true"
    assert [secret for secret in (KEY, SECRET, standins.KEY) if secret in crontab + doctor] == []
    texts = [body for _title, body in services.shown["wecom"]]
    assert any("0 due, 2 new" in text for text in texts)
    (pushed,) = [text for text in texts if "Day 1/7" in text]
    assert "model" not in pushed and "The model wrote this." in learn.read("learning-data/bees/lessons/day-01.md")
    assert {request["authorization"] for request in model.requests} == {f"Bearer {KEY}"}
    assert proxy.asked == [("model.test", model.server_port)] * len(model.requests)
    findings = {each["name"]: each for each in json.loads(doctor)}
    assert all(findings[name]["ok"] for name in ("job environment", "channels", "proxy", "model")), findings
    assert all(
        findings[name]["ok"] and "last ran" in findings[name]["detail"] for name in ("cron", "job:plan/bees/lesson")
    )
