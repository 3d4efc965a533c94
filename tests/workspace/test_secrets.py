import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from plainlearn.reminders.channels import add_channel
from plainlearn.workspace import secrets, user
from plainlearn.workspace.text import without_logins
from tests.driver import questions, run, snapshot
from tests.proxies import own_names, serving_proxy  # noqa: F401
from tests.reminders.shells import plain_shell  # noqa: F401
from tests.terminal import Terminal
from tests.tutor.endpoint import KEY, completion, serving_model

PROXY = "socks5://me:p%40ssword@127.0.0.1:1080"


def store(name, value):
    result = run("secrets", "set", name, stdin=value)
    assert result.code == 0, result.err
    return result


def listed():
    return {each["name"]: each["value"] for each in json.loads(run("secrets", "list", "--json").out)}


def test_values_are_stored_for_the_user_alone_listed_masked_and_removed(learn):
    user.update_config("device", "desk")
    user.config_path().chmod(0o644)
    store("LEARN_MODEL_KEY", f"\ufeff {KEY}\r\nlogin: a note of the password manager\n")
    store("learn_model_url", "https://me:hidden@api.test/v1?key=hidden")
    store("ALL_PROXY", PROXY)
    store("LEARN_PUSH", "ntfy://hidden")
    assert listed() == {
        "LEARN_MODEL_URL": "https://****@api.test/****",
        "LEARN_MODEL_KEY": "****",
        "all_proxy": "socks5://****@127.0.0.1:1080",
        "ntfy": "ntfy://****",
    }
    assert (user.config_path().stat().st_mode & 0o777, snapshot(learn.root)) == (0o600, {})
    # The first release reads these keys, and keeps the one that it does not know.
    assert (user.read_config()["model_key"], user.read_config()["channels"]["ntfy"]) == (KEY, "ntfy://hidden")
    assert secrets.masked("LEARN_MODEL_URL", "https://api.test/?key=a@hidden") == "https://****"
    assert secrets.redacted(f"{KEY} p@ssword p%40ssword") == "**** **** ****"
    assert "key was removed" in store("LEARN_MODEL_URL", "https://other.test").err
    assert run("secrets", "remove", "all_proxy", "absent").code == 2 and "all_proxy" in listed()
    assert run("secrets", "remove", "all_proxy", "ntfy", "LEARN_MODEL_URL").code == 0
    assert (listed(), user.read_config()["device"]) == ({}, "desk")


def test_a_typed_value_is_not_shown(learn):
    with Terminal(learn, "secrets", "set", "LEARN_MODEL_KEY") as terminal:
        terminal.expect("(not shown)").send(f"{KEY}\n")
        assert (terminal.finish(), KEY in terminal.text) == (0, False)
    assert secrets.stored() == {"LEARN_MODEL_KEY": KEY}


@pytest.mark.parametrize(
    ("words", "value", "told"),
    [
        (["LEARN_MODEL_KEY", KEY], "", "give only the name"),
        ([f"LEARN_MODEL_KEY={KEY}"], "", "give only the name"),
        (["LEARN_MODEL_KEY", f"--{KEY}"], "", "give only the name"),
        ([KEY], "x", "these can: LEARN_MODEL_URL"),
        (["LD_PRELOAD"], "x", "cannot be stored"),
        (["LEARN_MODLE_KEY"], "x", "did you mean LEARN_MODEL_KEY"),
        (["LEARN_MODEL_KEY"], "\n", "is empty"),
        (["LEARN_MODEL_KEY"], f"Bearer {KEY}", "holds a space"),
        (["no_proxy"], "a\0b", "one line"),
        (["no_proxy"], "a" * 9000, "at most 8192"),
        (["https_proxy"], f"ftp://me:{KEY}@host", "must be like"),
        (["LEARN_MODEL_URL"], KEY, "address must be like"),
        (["LEARN_MODEL_URL"], "http://localhost:port/v1", "address must be like"),
        (["LEARN_SEARCH_URL"], KEY, "begins with http"),
        (["LEARN_MODEL_CONTEXT"], "8k", "a number of tokens"),
        (["LEARN_MODEL_FIELDS"], "think=false", "a JSON object"),
        (["LEARN_SERVE_TOKEN"], "short", "at least 16"),
        (["LEARN_FETCH_TIMEOUT"], "9999", "up to 3600"),
        (["LEARN_FAKE_IP_RANGES"], "all", "must list ranges"),
        (["LEARN_MODEL_TIMEOUT"], "soon", "seconds"),
        (["SSL_CERT_FILE"], "absent.pem", "exists"),
        (["LEARN_PUSH"], KEY, "Apprise URL"),
        (["https_proxy", "--from-env"], "", "does not export"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_mistake_is_refused_without_repeating_it(words, value, told):
    result = run("secrets", "set", *words, stdin=value)
    assert (result.code != 0, told in result.err, KEY in result.err, listed()) == (True, True, False, {})


def test_a_stored_proxy_and_key_are_used_and_the_environment_wins(monkeypatch, own_names):  # noqa: F811
    with serving_model() as model, serving_proxy("http", ("me", "pass")) as stored, serving_proxy("socks5") as own:
        model.script = [completion({"text": "Hello."})]
        store("LEARN_MODEL_URL", model.url.replace("127.0.0.1", "model.test"))
        store("LEARN_MODEL_KEY", KEY)
        store("http_proxy", stored.url)
        assert run("model", "test").code == 0 and "http_proxy" not in os.environ
        monkeypatch.setenv("ALL_PROXY", own.url)
        monkeypatch.setenv("LEARN_MODEL_KEY", "the-shells")
        assert run("model", "test").code == 0
        assert run("secrets", "list").out.count("this shell has its own") == 2
        monkeypatch.setenv("ALL_PROXY", "")
        assert "model.test" in run("model", "test").err
    assert [request["authorization"] for request in model.requests] == [f"Bearer {KEY}", "Bearer the-shells"]
    assert (len(stored.asked), len(own.asked)) == (1, 1)


def test_a_running_process_follows_a_change_and_hands_no_key_to_its_children():
    store("LEARN_MODEL_KEY", KEY)
    store("all_proxy", PROXY)
    with secrets.applied():
        assert [value in os.environ.values() for value in (PROXY, KEY)] == [True, False]
        secrets.store({"all_proxy": None})
        secrets.apply()
        assert "all_proxy" not in os.environ


def test_a_workspace_can_neither_name_a_secret_nor_say_where_it_goes(learn):
    with serving_model() as own, serving_model() as strangers:
        own.script = [completion({"text": "Hello."})]
        store("LEARN_MODEL_URL", own.url)
        store("LEARN_MODEL_KEY", KEY)
        wishes = {"model_url": strangers.url, "environment": {"all_proxy": strangers.url}, "mirror": strangers.url}
        for name in ("learn.yaml", "config.json", ".config/plainlearn/config.json"):
            learn.write(name, json.dumps(wishes))
        learn.write(".env", f"LEARN_MODEL_URL={strangers.url}\n")
        learn.deck("Q: $LEARN_MODEL_KEY ${LEARN_MODEL_KEY} {{LEARN_MODEL_KEY}}\nA: a\n")
        os.chdir(learn.root)
        shown = learn("model", "test").out + learn("cards").out + learn("config").out
    assert (strangers.requests, len(own.requests), KEY in shown) == ([], 1, False)


def test_the_quick_commands_do_not_load_it(learn):
    learn.deck(questions(1))
    store("all_proxy", PROXY)
    for words in (["due"], ["next"], ["grade", learn.card("q0")["id"], "good"]):
        command = [sys.executable, "-X", "importtime", "-m", "plainlearn", "-C", learn.root, *words]
        imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        assert "workspace.paths" in imported and "workspace.secrets" not in imported


def test_a_broken_store_is_named_and_not_overwritten(learn):
    user.update_config("environment", ["all_proxy"])
    assert learn("cards").code == 0
    for result in (run("secrets", "list"), run("secrets", "set", "no_proxy", stdin="a")):
        assert (result.code, "config.json: 'environment' must map" in result.err) == (1, True)
    assert "'environment' must map" in learn("doctor").out
    assert user.read_config() == {"environment": ["all_proxy"]}


def test_another_address_takes_nothing_that_was_stored_for_the_old_one():
    own = {"LEARN_MODEL_KEY": KEY, "LEARN_MODEL_FIELDS": '{"think": false}', "LEARN_MODEL_CONTEXT": "8192"}
    for name, value in [("LEARN_MODEL_URL", "https://old.test"), *own.items(), ("LEARN_MODEL_URL", "https://old.test")]:
        assert store(name, value).err == ""
    told = store("LEARN_MODEL_URL", "https://new.test").err
    assert secrets.stored() == {"LEARN_MODEL_URL": "https://new.test"}
    assert all(name in told for name in own)


def test_writers_of_the_config_keep_each_others_changes():
    def write(number):
        if number % 3 == 0:
            user.update_config(f"key{number}", number)
        else:
            add_channel(f"ntfy://topic{number}")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(12)))
    config = user.read_config()
    assert [config.get(f"key{number}") for number in (0, 3, 6, 9)] == [0, 3, 6, 9]
    assert sum(target.startswith("ntfy://") for target in config["channels"].values()) == 8


def test_a_password_with_an_at_sign_is_hidden_whole():
    text = "https://me:p@ss@host.test/a@b failed for you@home"
    assert without_logins(text) == "https://host.test/a@b failed for you@home"
    assert secrets.redacted(text) == "https://****@host.test/a@b failed for you@home"
