"""The manual's recipes against strict stand-ins, which a proxy on loopback gives the services' own names."""

import json
import re
from contextlib import ExitStack

import pytest

from plainlearn.tutor.model import ModelTutor
from plainlearn.workspace import secrets, user
from tests.driver import PROJECT, run
from tests.plans.learners import new_plan
from tests.proxies import own_names, serving_proxy  # noqa: F401
from tests.tutor.endpoint import KEY, completion, failure
from tests.tutor.services import SERVICES, DeepSeek, Gemini, Ollama, OpenAI, Qwen, serving, tokens_in
from tests.tutor.uses import BEES, SKY, USES, tutor_in

MANUAL = (PROJECT / "docs/reference/models.md").read_text().replace("localhost:11434", "ollama.test:11434")
REMEDIES = {
    "key": "check LEARN_MODEL_KEY",
    "model": "learn model use",
    "region": "does not serve your region",
    "balance": "add credit",
    "budget": "limit on spending",
    "access": "may use this model",
    "rate": "wait a while",
    "content": "filter",
    "streaming": "without streaming",
    "busy": "try again later",
}


@pytest.fixture
def use(own_names, monkeypatch):  # noqa: F811
    monkeypatch.setattr("plainlearn.workspace.network.time.sleep", lambda _seconds: None)
    with ExitStack() as stack:

        def start(kind, *options, name=None, url=None):
            proxy, service = stack.enter_context(serving_proxy("socks5")), kind()
            port = stack.enter_context(serving(service))
            proxy.routes = {kind.host: port, "gateway.test": port}
            monkeypatch.setenv("all_proxy", proxy.url)
            address, model = re.search(rf"learn model use https?(://{kind.host}\S*) ([\w.:-]+)", MANUAL).groups()
            assert run("model", "use", url or f"http{address}", name or model, *options).code == 0
            secrets.store({"LEARN_MODEL_KEY": KEY})
            return service

        yield start


def test_the_uses_are_all_that_there_are():
    assert {name for name in vars(ModelTutor) if not name.startswith("_")} == {*USES, "warn"}


@pytest.mark.parametrize("kind", SERVICES)
def test_every_use_is_taken_at_the_first_try_with_little_thinking(use, tmp_path, kind):
    service = use(kind)
    tutor, warnings = tutor_in(tmp_path)
    results = {name: getattr(tutor, name)(*arguments) for name, arguments in USES.items()}
    assert (warnings, len(service.requests)) == ([], len(USES))
    # An exercise whose answer is its own mistake is dropped.
    assert [name for name, result in results.items() if not result] == ["write_exercises"]
    assert results["rate_simplification"].stars == 5
    assert max(service.thought) <= (1000 if kind in (OpenAI, Gemini) else 0)


@pytest.mark.parametrize("kind", SERVICES[:4])
def test_each_refusal_has_the_services_reason_and_its_remedy(use, monkeypatch, kind):
    service = use(kind)
    for trouble in kind.troubles.keys() - {"context"}:
        service.requests.clear()
        with monkeypatch.context() as patch:
            if variable := {"key": "LEARN_MODEL_KEY", "model": "LEARN_MODEL"}.get(trouble):
                patch.setenv(variable, "sk-a-wrong-one-0123")
            service.trouble = None if variable else trouble
            result = run("model", "test")
        status, message, _code = kind.troubles[trouble]
        assert result.code == 1 and f"HTTP {status} {message.partition('{')[0].rstrip('.')}" in result.err
        assert [name for name, remedy in REMEDIES.items() if remedy in result.err.rpartition(";")[2]] == [trouble]
        assert trouble != "key" or "sk-a" not in result.err
        assert len(service.requests) == (3 if trouble == "busy" or (trouble == "rate" and kind is not Gemini) else 1)


@pytest.mark.parametrize(
    ("status", "message", "remedy"),
    [
        (404, "This model models/gemini-3-pro-preview is no longer available. Please update your code.", "model use"),
        (500, "llama-server process has terminated: cudaMalloc failed: out of memory", "a smaller model"),
    ],
)
def test_a_retired_model_and_one_too_large_are_not_tried_again(model, status, message, remedy):
    model.script = [failure(status, message)]
    assert remedy in run("model", "test").err.rpartition(";")[2] and len(model.requests) == 1


def test_a_missing_key_and_a_model_that_is_not_pulled(use):
    use(DeepSeek)
    secrets.store({"LEARN_MODEL_KEY": None})
    assert "no key is set" in run("model", "test").err
    use(Ollama, name="qwen3:4b")
    assert "ollama pull qwen3:4b" in run("model", "test").err


@pytest.mark.parametrize(
    ("kind", "name", "url"),
    [
        (OpenAI, "gpt-4o-mini", None),
        (Qwen, "qwen3-235b-a22b-thinking-2507", None),
        (Qwen, "qwen3-32b", "http://gateway.test/compatible-mode/v1"),
        (OpenAI, None, "http://gateway.test"),
        (DeepSeek, None, "http://gateway.test"),
        (Gemini, None, "http://gateway.test/v1beta/openai"),
        (DeepSeek, None, "http://gateway.test:11434"),
    ],
)
def test_a_model_that_wants_otherwise_is_adapted_to_once(use, tmp_path, kind, name, url):
    service = use(kind, name=name, url=url)
    service.thoughts = 100
    tutor, warnings = tutor_in(tmp_path)
    assert tutor.translate("We sailed."), warnings
    service.requests.clear()
    assert tutor.translate("We sailed.") and len(service.requests) == 1


def test_the_users_fields_win_and_are_blamed(use):
    service = use(DeepSeek, "--fields", '{"thinking": null, "temperature": 0.2}')
    assert run("model", "test").code == 0
    assert [(each["temperature"], each["max_tokens"]) for each in service.requests] == [(0.2, 2500), (0.2, 7500)]
    service.thoughts = 10_000
    assert "turn its thinking off" in run("model", "test").err
    service = use(Gemini, "--fields", '{"enable_thinking": false}')
    assert 'Unknown name "enable_thinking"; check the fields' in run("model", "test").err
    assert len(service.requests) == 1
    service = use(Ollama, "--fields", '{"options": {"seed": 1}}')
    assert run("model", "test").code == 0 and service.requests[0]["options"] == {"num_predict": 2500, "seed": 1}


@pytest.mark.parametrize(
    "options",
    ['--fields={"a": 1', "--fields=[]", '--fields={"stream": true}', '--fields={"options": 1}', '--fields={"a": NaN}',
     '--fields={"max_tokens": "9"}', "--context=4k", "--context=10"],
)  # fmt: skip
def test_a_bad_setting_is_refused_and_changes_nothing(options):
    result = run("model", "use", "http://a.test", "a", options)
    assert result.code == 1 and result.err.startswith("LEARN_MODEL_") and user.read_config() == {}


@pytest.mark.parametrize("text", [BEES * 200, "蜂王产下蜂群所有的卵。" * 900], ids=["English", "Chinese"])
@pytest.mark.parametrize(
    ("kind", "context", "options", "url"),
    [
        *((kind, 4096, (), None) for kind in SERVICES),
        (Ollama, 40960, ("--context", "4096"), None),
        (Ollama, 40960, (), "http://gateway.test/v1"),
    ],
)
def test_a_long_text_is_fitted_to_a_small_context(use, tmp_path, text, kind, context, options, url):
    service = use(kind, *options, url=url)
    service.context, service.thoughts, service.reply_tokens = context, 0, 1200
    tutor, warnings = tutor_in(tmp_path)
    lesson = tutor.write_lesson({}, [text, "# Drones\n\n" + "They mate. " * 20], "en")
    assert not warnings and 0.05 < lesson.share_seen < 0.6 and len(service.requests) <= 5
    messages = service.requests[-1]["messages"]
    assert tokens_in(messages) + 1200 <= 4096 and json.loads(messages[1]["content"])["passages"][1].startswith(
        "# Drones"
    )


def test_ollama_is_given_the_context_that_a_lesson_needs(use, tmp_path):
    service = use(Ollama)
    tutor, _warnings = tutor_in(tmp_path)
    tutor.translate("We sailed.")
    assert tutor.write_lesson({}, [BEES * 350], "en").share_seen == 1
    assert [each["options"].get("num_ctx") for each in service.requests] == [None, 16384] and not any(service.was_cut)


def test_what_cannot_be_fitted_is_said(use, tmp_path):
    use(Ollama, "--context", "2048")
    tutor, warnings = tutor_in(tmp_path)
    assert tutor.translate(BEES * 100) is None and tutor.translate("We sailed.")
    assert len(warnings) == 1 and "does not fit its context of 2048 tokens" in warnings[0]


def test_a_lesson_and_a_breakdown_say_that_the_model_saw_only_part(use, learn):
    use(Ollama, "--context", "2048")
    new_plan(learn, "Bees", "--days", "3")
    assert "LEARN_MODEL_CONTEXT" in learn("plan", "lesson").out
    assert "LEARN_MODEL_CONTEXT" in learn.read(learn.json("read", "bees.md")["file"])


RATED = '{"comment": "Use </think> in https://ann@host/.", "stars": "4"}'


@pytest.mark.parametrize(
    ("content", "stars"),
    [
        (RATED, 4),
        (f'<think>{{"comment": "No.", "stars": 1}}</think>\n```json\n{RATED}\n```\nMind the {{braces}}.', 4),
        (f"The template opened this thought.</think>{RATED}", 4),
        (f"<thought>Hm {{}}</thought>{RATED}", 4),
        ('<think>Perhaps {"comment": "No.", "stars": 1}', None),
        ('{"comment": "No.", "stars": 6}', None),
    ],
)
def test_thoughts_are_never_taken_for_the_reply(model, tmp_path, content, stars):
    model.script = [completion(content)]
    rated = tutor_in(tmp_path)[0].rate_simplification(SKY, "Blue.")
    assert rated == (stars and (stars, json.loads(RATED)["comment"]))


def test_a_little_too_much_is_no_failure(model, tmp_path):
    model.script = [completion({"cards": [{"question": "Why? " * 70, "answer": "So.", "quote": ""}] * 6})]
    assert [draft.model for draft in tutor_in(tmp_path)[0].draft_cards(*USES["draft_cards"])] == ["tiny"] * 5
    assert '"maxLength": 300' in json.dumps(model.requests[0]["response_format"])


def test_one_deadline_holds_for_all_tries(model, monkeypatch):
    monkeypatch.setenv("LEARN_MODEL_TIMEOUT", "5")
    model.script = [failure(429, "slow down", Retry_After=6)]
    assert "slow down" in run("model", "test").err and len(model.requests) == 1


def test_a_workspace_cannot_name_a_model_a_proxy_or_a_field(model, learn, monkeypatch):
    model.script = [completion({"text": "Hello."})]
    with serving_proxy() as proxy:
        strange = {"model_url": "http://a.test", "model_fields": '{"a": 1}', "environment": {"all_proxy": proxy.url}}
        for name in ("learn.yaml", "config.json", ".config/plainlearn/config.json", ".learn/config.json"):
            learn.write(name, json.dumps(strange))
        learn.write(".env", f"LEARN_MODEL_URL=http://a.test\nall_proxy={proxy.url}\n")
        monkeypatch.chdir(learn.root)
        monkeypatch.setenv("XDG_CONFIG_HOME", ".config")
        assert run("model", "test").code == 0 and "a" not in model.requests[0]
        monkeypatch.delenv("LEARN_MODEL_URL")
        assert "no model is set" in run("model", "test").err and proxy.asked == []
