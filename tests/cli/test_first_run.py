import shutil
import sys
from pathlib import Path

import pytest

from plainlearn.cli.typed_paths import newest_file, path_in
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.scaffold import staged
from tests.driver import PROJECT, TIDES, Learner, corpus, snapshot
from tests.terminal import Terminal

MENU, CTRL_C = "[6] >", "\x03"
# The `anki` package cannot be imported until the command that stands for pip has run.
WITHOUT_ANKI = """
import os, sys
from plainlearn.cli import main
from plainlearn.workspace import extras

class Absent:
    def find_spec(self, name, *_others):
        if name == "anki" and not os.path.exists("installed"):
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, Absent())
extras.install_command = lambda extra: "sh -c 'touch installed'"
main()
"""


def test_own_cards_and_nothing_else(learn):
    with Terminal(learn, "study") as terminal:
        terminal.expect(MENU).send("1\r").expect("Question").send("nothing hidden\r\r").expect("[brackets]")
        terminal.send("Peru?\rLima\r").expect("Next question").send("\r").expect("1/1")
        terminal.send("\r").expect("3 Good").send("3").expect("Reviewed 1 card.").expect("From here")
        assert terminal.finish() == 0
    assert [card["front"] for card in learn.cards()] == ["Peru?"] and learn.card("Peru?")["reps"] == 1
    assert (learn.root / "learn.yaml").exists() and learn.problems() == []


def test_ielts_in_chinese_where_the_locale_is_english(learn, dictionaries):
    with Terminal(learn) as terminal:
        terminal.expect("7 中文").send("7\r").expect("备考雅思").send("4\r").expect("[B1]").send("b2\r")
        terminal.expect("[IELTS 6.5]").send("4\r").expect("B2 ").send("7\r").expect("你的名字").send("Lin\r")
        terminal.expect("第 1 题", prompt=">").send(CTRL_C).expect("learn exam")
    wanted = {"language": "zh", "native_language": "zh", "level": "B2", "target_level": "C1", "name": "Lin"}
    assert wanted.items() <= learn.json("config").items() and "IELTS 7" in learn.read("learn.yaml")
    assert learn.cards() == []


def test_a_book_leaves_nothing_until_its_plan_is_agreed(learn):
    Path("the tides.md").write_text(TIDES)
    with Terminal(learn) as terminal:
        terminal.expect(MENU).send("5\r").expect("File").send("tids.md\r").expect("no such file")
        terminal.send("~/the\\ tides.md \r").expect("[Y/n]").send(CTRL_C).expect("Stopped.").finish()
    assert snapshot(learn.root) == {}
    with Terminal(learn) as terminal:
        terminal.expect(MENU).send("5\r").expect("File").send("the tides.md\r").expect("[Y/n]").send("\r")
        terminal.expect("the tides · Day 1/")
    assert [plan["topic"] for plan in learn.json("plan", "list")] == ["the tides"]


def test_a_missing_extra_is_named_and_installed_and_the_import_goes_on(learn):
    Path("Downloads").mkdir()
    shutil.copy(corpus("anki/simple-spanish-w-audio.colpkg.apkg"), "Downloads/mine.apkg")
    with Terminal(learn, command=[sys.executable, "-c", WITHOUT_ANKI]) as terminal:
        terminal.expect(MENU).send("2\r").expect("File [~/Downloads/mine.apkg]:").send("\r")
        terminal.expect("sh -c 'touch installed'").expect("Run it now?")
        assert snapshot(learn.root) == {}
        terminal.send("\r").expect("All set.").expect("1/")
    assert learn.cards() and learn.problems() == []


def test_make_study_asks_at_a_terminal_and_the_samples_give_way_later(learn):
    venv, learn = Path(sys.executable).parent.parent, Learner(Path.home() / ".english-learner")
    learn.root.rmdir()
    make = ["sh", "-c", f"make -s -C '{PROJECT}' VENV='{venv}' --assume-old='{venv}/.installed' study"]
    with Terminal(learn, command=make) as terminal:
        terminal.expect(MENU).send("\r").expect("1/10", prompt=">").send(CTRL_C).expect("learn samples remove")
    learn.deck("Q: mine\nA: yes\n")
    with Terminal(learn, "study") as terminal:
        terminal.expect("Remove the samples? [Y/n]").send("\r").expect("1/1 ")
    assert [card["front"] for card in learn.cards()] == ["mine"]


def test_nobody_is_asked_in_a_pipe(learn):
    assert "learn start" in learn().out and "No cards yet" in learn("study").out
    assert "learn init" in learn("start", code=2).err and snapshot(learn.root) == {}


@pytest.mark.parametrize(
    "typed",
    [
        "~/it's 书 (1).epub",
        '"~/it\'s 书 (1).epub"',
        "“～/it's 书 (1).epub”",
        "'{home}/it'\\''s 书 (1).epub'",
        "{home}/it\\'s\\ 书\\ \\(1\\).epub",
        "file://{home}/it's%20%E4%B9%A6%20(1).epub",
    ],
)
def test_a_path_may_be_typed_pasted_or_dragged(typed):
    (book := Path.home() / "it's 书 (1).epub").touch()
    assert path_in(typed.format(home=Path.home())) == book == newest_file(".epub")


@pytest.mark.parametrize("typed", ["''", "'open", "a\0b", "x" * 5000, "~nobody-here/x", "~a\0/x"])
def test_what_is_no_path_is_refused(typed):
    with pytest.raises(LearnError, match="no such file"):
        path_in(typed)


def test_a_staged_workspace_leaves_no_folder_and_overwrites_nothing(tmp_path):
    root = tmp_path / "new" / "workspace"
    with pytest.raises(KeyboardInterrupt), staged(root) as folder:
        (folder / "learn.yaml").touch()
        raise KeyboardInterrupt
    assert not root.parent.exists()
    with pytest.raises(LearnError, match="meanwhile"), staged(root) as folder:
        (folder / "learn.yaml").touch()
        (root / "learn.yaml").write_text("name: other")
    assert snapshot(root) == {"learn.yaml": b"name: other"}
