import re
import shlex

import click
import pytest
from rich.cells import cell_len

from plainlearn.cli import root
from plainlearn.collection.search.syntax import parse
from tests.driver import run

LOCALES = ["en_US.UTF-8", "zh_CN.UTF-8"]


def commands(group=root.learn, path=()):
    yield path, group
    for name in group.list_commands(None) if isinstance(group, click.Group) else ():
        if not (command := group.get_command(None, name)).hidden:
            yield from commands(command, (*path, name))


def examples_in(text):
    """The arguments of each line that calls `learn`, without the shell's pipes and redirections."""
    lines = re.findall(r'(?m)^    (?:eval "\$\(|.* \| )?learn (.*?)(?:\)"| [|<>] \S+)?$', text)
    return list(map(shlex.split, lines))


def parsed(arguments):
    """The path of the command that would run. Anything that click would refuse raises."""
    context = root.learn.make_context("learn", list(arguments))
    while isinstance(context.command, click.Group) and (rest := [*context._protected_args, *context.args]):
        name, command, rest = context.command.resolve_command(context, rest)
        context = command.make_context(name, rest, context)
    for key in ("query", "given"):
        if context.params.get(key):
            parse(" ".join(context.params[key]))
    return tuple(context.command_path.split()[1:])


@pytest.fixture(params=LOCALES)
def helps(request, monkeypatch):
    monkeypatch.setenv("LANG", request.param)
    monkeypatch.setenv("COLUMNS", "80")
    return {path: run(*path, "--help").out for path, _command in commands()}


def test_every_help_has_an_example_that_the_command_line_takes(helps, monkeypatch):
    monkeypatch.setattr(click.Path, "convert", lambda _type, value, _parameter, _context: value)
    for path, text in helps.items():
        called = [parsed(example) for example in examples_in(text)]
        assert any(each[: len(path)] == path for each in called), f"`learn {' '.join(path)} --help` has no example"
        prose = [line for line in text.splitlines() if not re.match(r"    learn |  --\w+ \[", line)]
        assert [line for line in prose if cell_len(line) > 80] == []
    assert len(helps[()].splitlines()) <= 45


@pytest.mark.parametrize(
    "example", ["study --crum", "plan new", "plan style git --deck x", "exam task1 x", "cards a (b"]
)
def test_a_wrong_example_would_be_found(example):
    with pytest.raises((click.UsageError, root.UsageError)):
        parsed(example.split())


def test_every_option_says_what_it_does():
    options = (
        (path, each) for path, command in commands() for each in command.params if isinstance(each, click.Option)
    )
    assert [(path, option.name) for path, option in options if not (option.help or option.hidden)] == []


def test_the_first_screen_starts_with_everyday_commands_and_names_all():
    text = run("--help").out
    assert text.index("  study ") < text.index("reindex") < text.index("Options:")
    assert set(root.learn.list_commands(None)) <= set(text.split())


def test_help_lists_every_command_and_explains_one(learn):
    assert re.findall(r"(?m)^  (\w+) ", run("help").out) == root.learn.list_commands(None)
    assert run("help", "plan", "new").out == run("plan", "new", "--help").out
    assert "did you mean 'study'" in learn("help", "stdy", code=2).err
    assert "learn plan --help" in learn("help", "plan", "fly", code=2).err
    assert "learn due --help" in learn("help", "due", "now", code=2).err
    learn("config", "language", "zh")
    assert "列出所有命令" in learn("help").out and "默认：30; 5 到 480" in " ".join(
        learn("help", "plan", "new").out.split()
    )
