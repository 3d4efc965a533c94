"""The commands that messages name exist, are the same in both languages, and mend what the message is about."""

import ast
import re
import shlex
import subprocess

import click
import pytest

from plainlearn.cli import root
from plainlearn.workspace.messages import catalogue
from tests.cli.test_help import commands, parsed
from tests.driver import PROJECT, Learner, run

# In backticks, or after a colon or a verb up to the end of its clause.
_COMMAND = re.compile(
    r"`learn( [^`]*)?`|(?:^|[:：] ?|运行 |用 |Run |with )learn( (?:[!#-'*+/-:<-_a-~ -]|(?<=\w)\.(?=\w))+)"
)
_VALUE = re.compile(r"\{.*\}|[A-Z_:/]+|[^ -~]+")
# Prose that only looks like a command, and commands whose name is a value.
_OTHER = re.compile(r"(?:does|无法|sync:) .*|(?:plan )?\{(?:name|command)\}.*|")


def named_in(text):
    for quoted, bare in _COMMAND.findall(text):
        command = re.split(r" (?:and|to see|in a) ", quoted or bare)[0].strip()
        if not _OTHER.fullmatch(command):
            yield [re.sub(_VALUE, "X", word) if _VALUE.fullmatch(word) else word for word in shlex.split(command)]


def literal_commands():
    """Those that are put together outside a message, as the doctor's are."""
    for path in (PROJECT / "plainlearn").rglob("*.py"):
        for text in re.findall(r'"(learn [a-z][^"\n{(]*)"', path.read_text()):
            yield ast.literal_eval(f'"{text}"')


def is_taken(words):
    """A message may name a command without its arguments, and a stand-in such as RATING is no valid choice."""
    try:
        parsed(word for word in words if word != "--help")
    except (click.exceptions.NoArgsIsHelpError, click.MissingParameter):
        return True
    except click.BadParameter as error:
        return "'X'" in error.format_message()
    except (click.UsageError, root.UsageError):
        return False
    return True


@pytest.fixture(name="texts")
def _texts():
    return catalogue("zh") | catalogue("zh/help")


def test_every_command_in_a_message_is_one_that_the_command_line_takes(texts, monkeypatch):
    monkeypatch.setattr(click.Path, "convert", lambda _type, value, _parameter, _context: value)
    named = {tuple(words) for text in (*texts, *texts.values(), *literal_commands()) for words in named_in(text)}
    assert len(named) > 120
    assert [words for words in sorted(named) if not is_taken(words)] == []


@pytest.mark.parametrize("text", ["`learn placement`", "run: learn dict instal", "`learn plan sources --source`"])
def test_a_wrong_command_would_be_found(text):
    assert list(map(is_taken, named_in(text))) == [False]


def test_both_languages_name_the_same_commands_options_and_variables(texts):
    def named(text):
        return sorted(named_in(text)), set(re.findall(r"--[a-z][a-z-]+|\bLEARN_[A-Z_]+", text, re.ASCII))

    assert [english for english, chinese in texts.items() if named(english) != named(chinese)] == []


def test_every_option_in_a_message_exists(texts):
    known = {
        name for _path, command in commands() for each in command.params for name in (*each.opts, *each.secondary_opts)
    }
    named = {name for text in texts for name in re.findall(r"(?<![\w-])--[a-z][a-z-]+", text)}
    # The last is Apprise's.
    assert named - known == {"--help", "--details"}


def remedy_in(result):
    (command, *_others) = re.findall(r"(?m)`((?:learn|git) [^`]*)`|: (learn .*)$", result.out + result.err)
    return shlex.split("".join(command))


def follow(learn, result, **given):
    """As it is printed, from a folder outside the workspace."""
    program, *words = (given.get(word, word) for word in remedy_in(result))
    if program == "git":
        subprocess.run([program, *words], check=True, capture_output=True)
    else:
        learn(*words, stdin="stop\n")


def test_a_plans_remedies_name_it_among_several(learn, tmp_path):
    book = PROJECT / "tests/tides.md"
    for topic in ("Tides", "Moon pull"):
        learn("plan", "new", topic, "--source", book, "--yes")
    follow(learn, learn("plan", "back", "moon", "2", code=2))
    again = learn("plan", "new", "Moon pull", "--source", book, "--yes", code=1)
    assert remedy_in(again) == ["learn", "plan", "restart", "moon-pull"]
    assert "name the chapters" in learn("plan", "skip", "moon-pull", code=2).err
    for topic in ("tides", "moon"):
        learn("plan", "abandon", topic, "--yes")
    follow(learn, learn("plan", "today", "moon", code=1))
    learn("plan", "today", "moon", stdin="stop\n")


def test_files_are_named_so_that_the_shell_finds_them(learn, tmp_path):
    learn.deck("front,back\n天,空\n", "my list.csv")
    follow(learn, learn("check"))
    assert learn.card("天")
    (tmp_path / "my words.ifo").write_text("x")
    assert remedy_in(learn("import", tmp_path / "my words.ifo", code=1))[3:] == [str(tmp_path / "my words.ifo")]
    learn.write("a,b/more.md", "Q: q\nA: a\n")
    assert "a,b/more.md:1: these cards are not read, since they stand outside the decks; move" in learn("check").out
    assert run(*remedy_in(run("-C", "new one", "due"))[1:]).code == run("-C", "new one", "due").code == 0


def test_another_workspace_comes_by_the_commands_that_are_named(learn, tmp_path):
    other = Learner(tmp_path / "my other")
    other("init")
    other("add", "hond", "dog")
    assert run(*remedy_in(learn("import", other.root, code=1))[1:]).code == 0
    learn("import", "cards.json")
    assert learn.card("hond")


def test_history_is_parted_from_its_heir_and_given_to_another(learn):
    learn.deck("Q: What is the capital of France?\nA: Paris\n\nQ: two\nA: 2\n")
    old = learn.grade("What is the capital of France?", "good")["id"]
    assert "delete it first" in learn("relink", old, "decks/deck.md:4", code=1).err
    learn.deck("Q: What is the capital city of France?\nA: Paris\n\nQ: two\nA: 2\n")
    follow(learn, learn("relink", old, "decks/deck.md:4", code=1))
    assert learn.json("relink", old, "decks/deck.md:4")["reps"] == 1


def test_gits_remedies_work_from_any_folder(learn, tmp_path):
    for name in ("one", "two"):
        subprocess.run(["git", "init", "-q", "--bare", tmp_path / name], check=True)
    learn("init")
    learn("sync", "--remote", tmp_path / "one")
    follow(learn, learn("sync", "--remote", tmp_path / "two", code=1), URL=str(tmp_path / "two"))
    learn("sync", "--remote", tmp_path / "two")
    subprocess.run(["git", "-C", learn.root, "branch", "other"], check=True)
    subprocess.run(["git", "-C", learn.root, "checkout", "-q", "--detach"], check=True)
    follow(learn, learn("sync", code=1), BRANCH="other")
    learn("sync")
