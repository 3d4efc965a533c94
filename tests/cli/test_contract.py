import json
import os
import subprocess
import sys

import pytest

from plainlearn import __version__
from plainlearn.cli.root import COMMANDS
from tests.driver import COMMAND, questions, run, snapshot

NAMES = [name for group in COMMANDS.values() for name, _target, _summary in group]


def test_a_card_as_json(learn):
    learn.deck(questions(1))
    (card,) = learn.cards()
    assert card.items() >= {
        "kind": "basic", "deck": "deck", "file": "decks/deck.md", "line": 1, "front": "q0", "back": "answer to q0",
        "state": "new", "due": None, "reps": 0, "lapses": 0, "stability": None, "difficulty": None,
    }.items()  # fmt: skip
    assert learn.json("grade", card["id"], "good") == learn.cards()[0]
    assert learn.json("show", card["id"][:4]).items() >= learn.cards()[0].items()


def test_cards_are_searched_by_every_word(learn):
    learn.deck("Q: Straße\nA: street 100%\n\nQ: Weg\nA: way, street\n")
    assert [len(learn.cards(*query)) for query in (["STREET"], ["street way"], ["strasse"], ["%"], ["' OR 1=1"])] == [
        2,
        1,
        1,
        1,
        0,
    ]


@pytest.mark.parametrize("name", NAMES)
def test_every_command_has_help(name):
    result = run(name, "--help")
    assert result.code == 0 and result.out.startswith(f"Usage: learn {name}")


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["studdy"], 2, "did you mean 'study'"),
        (["due", "--nope"], 2, "learn due --help"),
        (["grade", "abcd", "great"], 2, "'again', 'hard', 'good', 'easy'"),
        (["grade", "nothing", "good"], 1, "no card 'nothing'"),
        (["show", "decks/deck.md:1"], 1, "fits several cards"),
        (["study", "--limit", "0"], 2, "--limit"),
        (["suspend"], 2, "--deck"),
    ],
)
def test_an_error_is_one_line_on_stderr(learn, arguments, code, cause):
    learn.deck("C: [a] [b]\n")
    result = learn(*arguments, code=code)
    assert result.out == "" and result.err.count("\n") == 1 and cause in result.err


def test_a_traceback_needs_debug(learn):
    assert "Traceback" in learn.process("show", "nothing", "--debug").err


def test_check_prints_places_and_fails_on_problems(learn):
    learn.deck(questions(1))
    assert learn.json("check") == []
    learn.deck(questions(1) + "Q: lost\n")
    learn.deck(b"\x00\x01\x02\xff", "photo.md")
    assert learn("check", code=1).out.splitlines() == [
        "decks/deck.md:4: this question has no answer; add an A: line",
        "decks/photo.md:1: this is a binary file, not text; move it away or save it as UTF-8",
    ]
    assert list(learn.problems()[0]) == ["file", "line", "level", "message"]


def test_bare_learn_gives_the_status_and_starts_nothing(learn):
    learn.deck(questions(2))
    assert learn(stdin="\n3\n").out.startswith(f"Workspace: {learn.root}\n0 due, 2 new; 2 for today\n")
    assert learn.events() == []


def test_the_log_names_cards_that_are_gone(learn):
    learn.deck(questions(2))
    learn.grade("q0", "hard")
    learn.wait(days=1)
    learn.grade("q1", "good")
    learn.deck("")
    assert [(e["front"], e["rating"], e["device"]) for e in learn.json("log")] == [
        ("q0", "hard", "laptop"),
        ("q1", "good", "laptop"),
    ]
    assert learn("log", "--since", "2026-03-03").out.endswith("Good  q1\n")
    assert len(learn.json("log", "-n", "1")) == 1


def test_init_overwrites_nothing(learn):
    learn.write(".gitattributes", "*.png binary")
    learn.write("Makefile", "mine:\n")
    learn("init", "--starter")
    assert learn.read("Makefile") == "mine:\n"
    assert learn.read(".gitattributes").startswith("*.png binary\nhistory/*.jsonl merge=union")
    learn.deck("Q: mine\nA: yes\n", "git.md")
    before = snapshot(learn.root)
    assert learn.json("init", "--starter")["written"] == []
    assert snapshot(learn.root) == before


def test_the_starter_content_is_sound(learn):
    learn("init", "--starter")
    cards = learn.cards()
    assert learn.problems() == []
    assert len(cards) >= 55 and {card["kind"] for card in cards} >= {
        "basic",
        "reverse",
        "cloze",
        "explain",
        "argue",
        "word",
    }
    assert learn("study", "--cram", "--yes", stdin="\n3\n" * len(cards)).out.count("\nGood\n") == len(cards)


def test_messages_follow_the_setting_and_else_the_locale(learn, monkeypatch):
    learn.deck("Q: lost\n")
    assert "no answer" in learn("due").err
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert "没有答案" in learn("due").err
    learn("config", "language", "en")
    assert "no answer" in learn("due").err and "Review today's cards" in learn("--help").out


def test_output_is_utf8_in_any_locale(learn):
    learn.deck("Q: 猫\nA: cat\n")
    assert "猫" in learn.process("cards", env={**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}).out


def test_a_closed_pipe_is_no_error(learn):
    learn.deck(questions(3000))
    with subprocess.Popen(
        [*COMMAND, "-C", learn.root, "cards"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as cards:
        cards.stdout.readline()
        cards.stdout.close()
        assert cards.stderr.read() == b""


def test_version():
    assert run("--version").out == f"plainlearn {__version__}\n"


@pytest.mark.parametrize(("line", "offer"), [("learn stu", "study"), ("learn study --deck du", "dutch")])
def test_bash_completes_commands_and_decks(learn, line, offer):
    learn.deck(questions(1), "dutch.md")
    script = f"""{run("completion", "bash").out}
        COMP_WORDS=({line}); COMP_CWORD={line.count(" ")}; _learn_completion learn; echo "${{COMPREPLY[@]}}" """
    path = f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "LEARN_HOME": str(learn.root)}
    assert (
        subprocess.run(["bash", "-c", script], env=environment, capture_output=True, text=True).stdout == f"{offer}\n"
    )


@pytest.mark.parametrize("command", [["due"], ["next"], ["grade", "ID", "good"]])
def test_the_quick_commands_load_nothing_heavy_and_agree_with_their_long_forms(learn, command):
    learn.deck(questions(2))
    command = [learn.card("q0")["id"] if word == "ID" else word for word in command]
    learn.process("due")
    quick = learn.process(*command, "--json", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in quick.err.splitlines()}
    assert "sqlite3" in loaded and not loaded & {"click", "rich", "ruamel.yaml", "msgspec", "rapidfuzz", "dataclasses"}
    run("-C", learn.root, "undo")
    assert json.loads(quick.out) == learn.json(*command, "--yes")
