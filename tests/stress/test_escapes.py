"""Control codes in anything that a stranger could have written never reach the terminal, through any command."""

import json
import re
import shlex

import pytest

from plainlearn.cli import root
from tests.driver import TIDES, run
from tests.stress.pages import serving_page
from tests.stress.size import sized
from tests.terminal import Terminal

# A window title, a clipboard write, colours in 7 and 8 bits, a return, a backspace and a right-to-left override.
RAW = "\x1b]0;EVIL\x07\x1b]52;c;RVZJTA==\x1b\\\x1b[31337m\x9b31337m\x08\u202e"
EVIL = f"evil{RAW}&#27;]0;EVIL&#7;&#x9b;31337m&#13;&#x202e;"
QUOTED = json.dumps(EVIL + "\r.")
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]")
ANSWERS = f"\n3\nguess {RAW}\n1\n\n3\n" * 4
# Commands that print nothing of a workspace's, or do not end, or would reach outside the test.
LEFT_OUT = {
    "completion",
    "cron install",
    "cron remove",
    "cron list",
    "dict install",
    "model test",
    "serve",
    "mcp",
    "lsp",
    "watch",
}
LEFT_OUT |= {"words edit", "model use", "model off", "push remove"}
# In order. One that is not here runs without arguments.
ARGUMENTS = {
    "devices revoke": "{evil}",
    "secrets set": "LEARN_MODEL_KEY",
    "secrets remove": "LEARN_MODEL_KEY",
    "show": "{card}",
    "grade": "{card} again",
    "suspend": "{card}",
    "unsuspend": "{card}",
    "bury": "{card}",
    "reset": "{card}",
    "unbury": "{card}",
    "reschedule": "0 {card}",
    "flag": "red {card}",
    "tag": "{evil} deck:* --dry-run",
    "untag": "{evil} deck:* --dry-run",
    "move": "elsewhere deck:* --dry-run",
    "replace": "e {evil} deck:* --dry-run",
    "delete": "deck:* --dry-run",
    "searches save": "{evil} is:new",
    "searches remove": "{evil}",
    "relink": "{card} {evil}",
    "postpone": "--over 3 --yes",
    "study": "--cram",
    "sprint": "15 --yes",
    "add": "{evil} {evil}",
    "generate": "{notes} --yes",
    "mine": "{notes} --yes",
    "reader": "{notes} --yes",
    "lookup": "harbor",
    "words add": "quay {evil}",
    "words known": "quay",
    "words remove": "quay",
    "dict add": "{dictionary}",
    "dict remove": "{evil}",
    "voice remove": "{evil}",
    "setup": "--yes",
    "practice": "mix",
    "import": "{table}",
    "export": "revlog {folder}/out.csv",
    "report": "--html {folder}/out.html",
    "read": "{page} --yes",
    "plan new": "Tides --source {page} --days 3 --yes",
    "plan today": "",
    "plan log": "--restate {evil} --weak {evil} --skipped",
    **{
        f"plan {name}": ""
        for name in ("list", "status", "map", "report", "sources", "test", "lesson", "back", "pause", "resume")
    },
    "plan time": "08:00",
    "plan style": "code",
    "plan pace": "halve",
    "plan abandon": "--reason {evil} --yes",
    "plan restart": "--yes",
    "push add": "stdout",
    "tick": "",
}


def commands(group=root.learn, prefix=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from commands(command, f"{name} ") if hasattr(command, "commands") else [prefix + name]


@pytest.fixture
def values(learn, tmp_path):
    """Poisons the workspace, and gives what ARGUMENTS names."""
    markup = f"{EVIL} [{EVIL}](<{EVIL}>) ![{EVIL}]({EVIL}.png) `{EVIL}` ${EVIL}$\n\n```{EVIL}\n{EVIL}\n```"
    learn.deck(f"---\nname: {QUOTED}\ntags: [{QUOTED}]\n{QUOTED}: 1\n---\nQ: {markup}\nA: {markup}\n\nQ: {EVIL}\n")
    learn.deck(f"C: {EVIL} {{{{c1::{EVIL}::{EVIL}}}}}\n", f"{RAW}/{RAW}.md")
    learn.deck(f"- explain: {QUOTED}\n  a: {QUOTED}\n  points: [{QUOTED}]\n", "open.yaml")
    learn.write("learn.yaml", f"name: {QUOTED}\nlevel: A1\nleech_lapses: 1\n{QUOTED}: 1\nscheduler: {QUOTED}\n")
    entry = dict.fromkeys(("phonetic", "headword"), EVIL) | {key: [EVIL] for key in ("examples", "synonyms")}
    entry["definitions"] = [{"pos": EVIL, "meaning": EVIL, "examples": [EVIL]}]
    learn.write("words/ha.json", json.dumps({"harbor": entry, f"ha{EVIL}": entry}))
    drill = json.dumps({"type": "correction", "prompt": EVIL, "answers": [f"no {EVIL}"], "hint": EVIL})
    learn.write(
        "patterns/p.yaml", f"patterns:\n- {{id: p, name: {QUOTED}, level: A1, why: {QUOTED}, exercises: [{drill}]}}\n"
    )
    errors = [{"pattern_id": id_, "your_answer": EVIL, "correct_answer": f"no {EVIL}"} for id_ in ("p", EVIL) * 2]
    learn("record", stdin=json.dumps({"errors": errors, "skill_scores": {EVIL: {"exercises": 1}}}))
    pushed = {"job": EVIL, "slot": "2026-03-01T08:00", "status": "sent", "channel": "inbox", "kind": EVIL, "text": EVIL}
    moment = {"at": "2026-03-01T09:00:00+08:00", "day": "2026-03-01"}
    events = [{"id": type_, **moment, "type": type_, **pushed} for type_ in ("push", "query", EVIL)]
    learn.write(f"history/2026-03.{RAW}.jsonl", "".join(json.dumps(event) + "\n" for event in events))
    files = {
        "notes": ("notes.md", f"# {EVIL}\n\nA **harbor** is a {EVIL} place for ships.\n"),
        "table": ("table.csv", f"front,back\nlisted {EVIL},{EVIL}\n{EVIL}\n"),
        "dictionary": ("ecdict.csv", f"word,phonetic,definition,translation\nplace,{EVIL},{EVIL},{EVIL}\n"),
    }
    for name, text in files.values():
        (tmp_path / name).write_text(text)
    card = next(card["id"] for card in learn.cards() if card["kind"] == "basic")
    body = re.sub(r"(?m)^(#+) (.*)", lambda m: f"<h{len(m[1])}>{m[2]} {EVIL}</h{len(m[1])}><p>", TIDES)
    with serving_page(f"<title>{EVIL}</title>{body.replace(' the ', f' the {EVIL} ', 9)}".encode(), {}) as page:
        yield {"page": page, "card": card, "evil": EVIL, "folder": tmp_path} | {
            key: tmp_path / name for key, (name, _) in files.items()
        }


@pytest.mark.parametrize("form", sized([""], ["", "--json"]))
def test_no_command_prints_a_control_code(learn, values, form, dictionaries, server):
    """`server` stands in for every download, so that a new command cannot fetch a real one."""
    names, shown = [name for name in commands() if name not in LEFT_OUT], set()
    for name in ["", *(name for name in names if name not in ARGUMENTS), *ARGUMENTS]:
        arguments = [word.format(**values) for word in shlex.split(ARGUMENTS.get(name, ""))]
        if name == "tick":
            learn.wait(days=1)
        result = run("-C", learn.root, *name.split(), *arguments, *form.split(), stdin=ANSWERS)
        assert "--help`" not in result.err, f"give `learn {name}` its arguments above: {result.err}"
        assert not CONTROL.search(result.out + result.err), (name, result)
        shown |= {name} if "EVIL" in result.out else set()
    assert shown >= {"cards", "show", "next", "log", "check", "lookup", "words list", "mistakes", "inbox", "config"}
    assert shown >= {"read", "plan lesson", "plan status", "plan map", "tick"}


@pytest.mark.parametrize("command", sized(["study --cram"], ["study --cram", "cards", "quiz"]))
def test_nor_does_a_real_terminal_get_one(learn, values, command):
    with Terminal(learn, *command.split(), columns=200, rows=400) as terminal:
        if command != "cards":
            terminal.expect("EVIL", ">").send("1" if command == "quiz" else " ")
            terminal.expect("How well" if command == "quiz" else "Rating:").send("q")
        terminal.finish()
    assert "EVIL" in terminal.text and terminal.screen.title == ""
    assert not re.search("\x1b]0;EVIL|\x1b]52|\x1b\\[31337|\x9b|\u202e", terminal.raw.decode())
