"""What a version offers to scripts, browsers and assistants, found from outside as they would find it.

`python -m tests.project.interface` prints the release's, which is what interface.txt holds.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import httpx
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from tests.dictionaries.samples import archive_of, dutch_files, serving, write_dictd
from tests.driver import TIDES
from tests.project.versions import release
from tests.tutor.endpoint import completion, serving_model

FROZEN = Path(__file__).with_name("format_1") / "workspace"
NOW = "2026-04-01T12:00:00+08:00"
_POSITIONAL_SCRIPTS = ("vocab_manager.py", "quiz_manager.py", "sentence_parser.py")
_GERMAN = {"Wasser": "Wasser /ˈvasɐ/ <n>\n水", "Stadt": "Stadt <n>\n城市", "Zeit": "Zeit <n>\n时间"}
_PAYLOAD = {"session_id": "s9", "errors": [{"pattern_id": "case", "your_answer": "der", "correct_answer": "den"}]}
_CRONTAB = '#!/bin/sh\ntouch "$0.txt"\nif [ "$1" = -l ]; then cat "$0.txt"; else cat "${1:--}" > "$0.txt"; fi\n'
_NORWAY = "decks/geography.md:6"

# Each runs in turn on a copy of the frozen workspace. What follows ` < ` is typed.
_TOUR = f"""
learn
learn -y --debug due
learn due --yes --debug
learn next
learn cards
learn show {_NORWAY}
learn stats
learn log -n 0
learn forecast --days 3
learn optimize --dry-run
learn postpone --over 3 --dry-run
learn report --html ~/report.html
learn sprint --list
learn grade {_NORWAY} good --flow sprint
learn sprint --finish
learn undo
learn suspend {_NORWAY}
learn unsuspend {_NORWAY}
learn bury {_NORWAY}
learn reset {_NORWAY}
learn relink --split {_NORWAY}
learn add Frage Antwort
learn study < \\n3\\nstop\\n
learn 复习 < stop\\n
learn 背单词 < stop\\n
learn quiz < stop\\n
learn 学习 < stop\\n
learn generate ~/tides.md
learn dict add ~/freedict-deu-zho.index
learn dict list
learn dict install nld-eng
learn dict remove nld-eng
learn lookup Wasser
learn lookup Die Stadt ist nicht sehr alt.
learn mine ~/german.txt
learn words
learn words add Berg 山
learn words list
learn words search haus
learn words history
learn words stats
learn words known Berg
learn words refresh --dry-run
learn words suggest --level a1 --yes
learn words remove Berg --yes
learn setup --name 林 --native zh --target de --level A1 --goal A2 --minutes 5
learn practice vocabulary < 1\\n1\\nstop\\n
learn record < {json.dumps(_PAYLOAD)}
learn progress
learn mistakes
learn context
learn plan
learn plan list
learn plan status tides
learn plan status knots
learn plan map tides
learn plan report tides
learn plan sources tides
learn plan lesson tides
learn plan today tides < stop\\n
learn plan log tides --restate Moon --simplified Moon --stars 4
learn plan test knots < stop\\n
learn plan style tides concise
learn plan time tides 10:00
learn plan pace tides extend
learn plan back tides
learn plan pause tides
learn plan resume tides
learn plan restart tides --yes
learn plan new Waves --source ~/tides.md --dry-run
learn plan new Waves --source ~/tides.md --yes
learn plan abandon Waves --reason busy --yes
learn read ~/tides.md
learn export json ~/export.json
learn export csv ~/export.csv
learn export revlog ~/revlog.csv
learn import ~/list.csv --as deck
learn import ~/list.csv --as words
learn import ~/export.json
learn import ~/revlog.csv
learn push add inbox
learn push list
learn push test
learn cron install
learn cron list
learn cron remove
learn inbox
learn push remove inbox
learn sync
learn init
learn config
learn config retention
learn doctor
learn reindex
learner.py path Docker 3
learner.py quiz ~/workspace/learning-data/tides/path.json 1
learner.py list
vocab_manager.py get_word haus
vocab_manager.py get_word nirgends
vocab_manager.py save_word see 湖 ze: '["Der See."]'
vocab_manager.py get_phrase guten morgen
vocab_manager.py save_phrase 'gute nacht' 晚安
vocab_manager.py batch_get '["haus", "nirgends"]'
vocab_manager.py batch_save '[{{"word": "tal", "definition": "谷"}}]'
vocab_manager.py log_query haus word
vocab_manager.py stats
vocab_manager.py update_mastery haus true partial
quiz_manager.py generate
quiz_manager.py review
quiz_manager.py summary
sentence_parser.py classify das haus
sentence_parser.py parse das haus
sentence_parser.py extract das haus
sentence_parser.py batch_check haus nirgends
"""
# CARD stands for the card that `next_card` last gave.
_CONVERSATION = (
    ("get_status", {}),
    ("get_stats", {}),
    ("find_cards", {"query": "Norway"}),
    ("get_media", {"card_id": _NORWAY, "link": "../media/flag.svg"}),
    ("add_card", {"front": "Frage", "back": "Antwort"}),
    ("start_study", {"decks": ["inbox"]}),
    ("next_card", {}),
    ("show_answer", {"card_id": "CARD", "guess": "Antwort"}),
    ("rate_card", {"card_id": "CARD", "rating": "good"}),
    ("undo", {}),
    ("set_aside", {"card_id": "CARD", "action": "bury"}),
    ("finish_sitting", {}),
    ("start_quiz", {"limit": 1, "type": "word"}),
    ("next_card", {}),
    ("show_answer", {"card_id": "CARD"}),
    ("rate_card", {"card_id": "CARD", "rating": "good", "recall": "known"}),
    ("next_card", {}),
    ("add_card", {"front": "Wohin?", "back": "Dorthin", "deck": "sprint"}),
    ("start_sprint", {"minutes": 15, "decks": ["sprint"]}),
    ("next_card", {}),
    ("show_answer", {"card_id": "CARD"}),
    ("rate_card", {"card_id": "CARD", "rating": "good"}),
    ("next_card", {}),
    ("start_sprint_test", {}),
    ("finish_sitting", {}),
    ("look_up", {"texts": ["Wasser"]}),
    ("save_words", {"words": [{"word": "Berg", "definitions": [{"meaning": "山"}]}]}),
    ("list_words", {}),
    ("add_suggested_words", {"level": "A1"}),
    ("set_profile", {"name": "林"}),
    ("get_context", {}),
    ("record_practice", {"payload": _PAYLOAD, "transcript": "Hallo"}),
    ("list_plans", {}),
    ("get_plan", {"plan": "tides"}),
    ("open_lesson", {"plan": "tides"}),
    ("write_lesson", {"plan": "tides", "markdown": "# Tides", "replace": True}),
    ("log_feynman", {"plan": "tides", "restate": "Moon", "simplified": "Moon", "stars": 4}),
    ("change_plan", {"plan": "tides", "action": "pause"}),
    ("create_plan", {"topic": "Waves", "outline": [{"title": "Swell"}, {"title": "Surf"}, {"title": "Foam"}]}),
    ("read_text", {"source": "learning-data/tides/sources/01-tides.md"}),
)


def _keys(value, path=""):
    """Every key by its path, as in `cards[].id`. One that is data, such as a date, is a star."""
    if isinstance(value, list):
        return {key for item in value for key in _keys(item, f"{path}[]")}
    if not isinstance(value, dict):
        return set()
    named = ((key if re.fullmatch(r"[a-z][a-zA-Z_]*\d?", key) else "*", item) for key, item in value.items())
    places = [(f"{path}.{key}".lstrip("."), item) for key, item in named]
    return {key for place, item in places for key in {place} | _keys(item, place)}


def _arguments(usage):
    """How many may be given, up to two beyond those named, and the words that are offered."""
    names = [name for name in usage.split() if name not in ("[OPTIONS]", "[COMMAND]", "COMMAND", "[ARGS]...")]
    counts = range(sum(not name.startswith("[") for name in names), len(names) + 1 + 2 * ("..." in "".join(names)))
    words = (word for name in names if "|" in name for word in name.strip("[]{}").split("|"))
    return {f"arguments={count}" for count in counts} | {f"argument:{word}" for word in words}


def _options(section):
    """As in `--limit=` for one that takes a value, and `--sort=word` for each choice."""
    for term in re.findall(r"(?m)^  (-\S.*?)(?:  |$)", section):
        names, value = re.fullmatch(r"((?:--?[\w-]+(?:, | / )?)+) ?(.*)", term).groups()
        choices = value.strip("[]").split("|") if "|" in value else []
        for name in re.split(", | / ", names):
            yield name + "=" * bool(value)
            yield from (f"{name}={choice}" for choice in choices)


def _help(version, *command):
    text, name = version.run(*command, "--help").out, " ".join(command)
    if command == ("learn",) and "Other commands:" in text:
        text = re.sub(r"(?s)Other commands:.*?\n\n", lambda _names: version.run("learn", "help").out, text)
        text = re.sub(r"(?s)Everyday commands:.*?\n\n", "", text)
    usage, *sections = re.split(r"(?m)^(?=\S.*:$)", text)
    facts = _arguments(usage.partition("\n\n")[0].removeprefix(f"Usage: {name}"))
    for section in sections:
        if section.startswith("Options:"):
            facts |= set(_options(section))
        else:
            for child in re.findall(r"(?m)^  ([a-z][\w-]*)", section):
                yield from _help(version, *command, child)
    yield name, facts


def commands(version):
    found = dict([*_help(version, "learn"), *_help(version, "learner.py")])
    for script in _POSITIONAL_SCRIPTS:
        for name, usage in re.findall(r"(?m)^\S+ \[-C DIR\] (\w+)(.*)", version.run(script, "--help").out):
            found[f"{script} {name}"] = _arguments(usage)
    found["scripts"] = set(version.scripts)
    return found


def settings(version):
    values = json.loads(version.run("learn", "config", "--json", LEARN_DEVICE="laptop").out)
    return {"settings": {f"{key}={json.dumps(value).replace(' ', '')}" for key, value in values.items()}}


@contextmanager
def _workspace(version):
    """A copy of the frozen workspace, in a home with what the tours use. Its crontab is a file."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        shutil.copytree(FROZEN, home / "workspace")
        (home / "tides.md").write_text(TIDES)
        (home / "german.txt").write_text("Die Zeit vergeht in der Stadt.")
        (home / "list.csv").write_text("front,back\nSonne,太阳\nMond,月亮\n")
        (home / "crontab").write_text(_CRONTAB)
        (home / "crontab").chmod(0o755)
        variables = {"HOME": folder, "LEARN_HOME": f"{home}/workspace", "LEARN_NOW": NOW, "LEARN_DEVICE": "laptop"}
        variables |= {"PATH": f"{home}:{os.environ['PATH']}", "LANG": "C.UTF-8", "LEARN_DICTIONARY_PATH": ""}
        with mock.patch.dict(os.environ, variables, clear=True):
            write_dictd(home, "freedict-deu-zho", _GERMAN)
            yield home


@contextmanager
def _started(version, *arguments):
    """A command that runs until it is stopped. Gives the first line that it prints."""
    command = [version.python, "-P", "-m", "plainlearn", *arguments, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield json.loads(process.stdout.readline())
        finally:
            process.kill()


def json_keys(version):
    found = defaultdict(set)
    with _workspace(version) as home, serving() as downloads, serving_model() as model:
        downloads.publish(archive_of(dutch_files(home)))
        os.environ["LEARN_FREEDICT_URL"] = f"{downloads.url}/catalogue.json"
        for line in _TOUR.strip().splitlines():
            command, _, typed = line.partition(" < ")
            words = shlex.split(command.replace("~", str(home)))
            result = version.run(*words, "--json", stdin=typed.replace("\\n", "\n"))
            assert result.out, (command, result)
            found[f"json of {command}"] = {f"exit={result.code}"} | _keys(json.loads(result.out))
        tick = version.run("learn", "tick", "--json", LEARN_NOW="2026-04-09T08:00:00+08:00", LEARN_PUSH="inbox")
        found["json of learn tick"] = _keys(json.loads(tick.out))
        (home / "workspace/decks/broken.md").write_text("Q: And the answer?\n")
        found["json of learn check"] = _keys(json.loads(version.run("learn", "check", "--json").out))
        model.script = [completion({"text": "Hello"})]
        tried = version.run("learn", "model", "test", "--json", LEARN_MODEL_URL=model.url, LEARN_MODEL="tiny")
        found["json of learn model test"] = _keys(json.loads(tried.out))
        found["json of learn mcp --config"] = _keys(json.loads(version.run("learn", "mcp", "--config").out))
        with _started(version, "watch") as first:
            found["json of learn watch"] = _keys(first)
    return found


def routes(version):
    """A route is there if it answers as a page or sends on to one. The names of its form's fields go with it."""
    found = {}
    with _workspace(version), _started(version, "serve", "--port", "0") as server:
        found["json of learn serve"], origin = _keys(server), f"http://127.0.0.1:{server['port']}"
        card = json.loads(version.run("learn", "show", _NORWAY, "--json").out)["id"]
        with httpx.Client(base_url=origin, headers={"Origin": origin}, trust_env=False, verify=False) as client:

            def ask(method, route, form=None, **parts):
                response = client.request(method, route.format(**parts), data=form)
                fields = re.findall(r'<(?:input|textarea|select|button)\b[^>]* name="(\w+)"', response.text)
                if response.status_code < 400:
                    found[f"{method} {route}"] = {"answers", *(f"field:{name}" for name in fields)}
                return response.headers.get("location", "").rpartition("/")[2]

            for route in ("/", "/cards", "/cards/{card}", "/cards/{card}/edit", "/lookup", "/progress", "/plans"):
                ask("GET", route, card=card)
            ask("GET", "/plans/{slug}", slug="tides")
            ask("GET", "/plans/{slug}/{file}", slug="tides", file="lessons/day-01.md")
            ask("GET", "/media/{name}", name="media/flag.svg")
            ask("GET", "/static/{name}", name=re.search(r'href="/static/([^"?]+)', client.get("/").text)[1])
            for kind in ("study", "sprint", "quiz"):
                run = ask("GET", f"/{kind}")
                ask("GET", f"/{kind}/{{run}}", run=run)
                ask("POST", f"/{kind}/{{run}}", {"action": "stop"}, run=run)
            ask("GET", "/lookup/{result}", result=ask("POST", "/lookup", {"text": "haus"}))
            ask("POST", "/cards/{card}", {"action": "suspend"}, card=card)
            text = "Q: What is the capital of Norway?\nA: Oslo, on its fjord\nExtra: ![](../media/flag.svg)"
            ask("POST", "/cards/{card}/edit", {"text": text}, card=card)
    return found


def _parameters(schema, definitions, path=""):
    """As in `limit`, `limit:integer`, `limit:optional` and `focus=new`."""
    schema = definitions.get(schema.get("$ref", "").rpartition("/")[2], schema)
    yield from (f"{path}={choice}" for choice in schema.get("enum", ()))
    if path and "type" in schema:
        yield f"{path}:{schema['type']}"
    for alternative in schema.get("anyOf", ()):
        yield from _parameters(alternative, definitions, path)
    if "items" in schema:
        yield from _parameters(schema["items"], definitions, f"{path}[]")
    for name, inner in schema.get("properties", {}).items():
        place = f"{path}.{name}".lstrip(".")
        yield from _parameters(inner, definitions, place)
        if name not in schema.get("required", ()):
            yield f"{place}:optional"


def tools(version):
    found, card = defaultdict(set), None
    with _workspace(version) as home, start_blocking_portal() as portal:
        version.run("learn", "dict", "add", home / "freedict-deu-zho.index")
        server = StdioServerParameters(
            command=version.python, args=["-P", "-m", "plainlearn", "mcp"], env={**os.environ}
        )
        with portal.wrap_async_context_manager(Client(server)) as client:
            for tool in portal.call(client.list_tools).tools:
                schema = tool.input_schema
                found[f"tool {tool.name}"] = {"listed", *_parameters(schema, schema.get("$defs", {}))}
            for name, arguments in _CONVERSATION:
                given = {key: card if value == "CARD" else value for key, value in arguments.items()}
                result = portal.call(client.call_tool, name, given)
                assert not result.is_error, (name, result.content)
                content = result.structured_content or {}
                found[f"result of {name}"] |= _keys(content) or {result.content[0].type}
                if name == "next_card" and content["card"]:
                    card = content["card"]["id"]
    return found


PARTS = (commands, settings, json_keys, routes, tools)


def _folded(facts):
    """Keys with one parent stand together, as in `days[].{day,title}`. A key is implied by any key inside it."""
    families = defaultdict(list)
    for fact in sorted(facts):
        if not any(other.startswith((f"{fact}.", f"{fact}[]")) for other in facts):
            parent, dot, name = fact.rpartition(".")
            families[parent + dot].append(name)
    return " ".join(
        f"{parent}{{{','.join(names)}}}" if parent else " ".join(names) for parent, names in families.items()
    )


def _unfolded(text):
    for family in text.split():
        parent, _, names = family.removesuffix("}").rpartition("{")
        yield from (parent + name for name in names.split(","))


def listed():
    """The frozen listing: by part, each subject's facts."""
    parts = {}
    for block in Path(__file__).with_suffix(".txt").read_text().split("\n\n")[1:]:
        heading, *lines = block.splitlines()
        rows = (line.partition("\t") for line in lines)
        parts[heading.strip("[]")] = {subject: set(_unfolded(facts)) for subject, _, facts in rows}
    return parts


def main():
    print("What the first release offers. `python -m tests.project.interface` wrote this; never take anything out.")
    with (
        tempfile.TemporaryDirectory() as folder,
        release(Path(folder)) as version,
        mock.patch.dict(os.environ, {"PATH": os.environ["PATH"], "HOME": folder}, clear=True),
    ):
        found = [(part.__name__, part(version)) for part in PARTS]
    for name, subjects in found:
        print(f"\n[{name}]")
        for subject, facts in subjects.items():
            print(subject, _folded(facts), sep="\t")


if __name__ == "__main__":
    main()
