import ast
import inspect
import json
import re
import string

import click
import jinja2

from plainlearn.cli.help_text import paragraphs_of
from plainlearn.cli.learner import learner
from plainlearn.cli.root import learn as learn_group
from plainlearn.workspace.messages import catalogue
from tests.driver import PROJECT

PACKAGE = PROJECT / "plainlearn"


def templates():
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            name = getattr(getattr(node, "func", None), "id", None)
            if name in ("_", "deferred", "plural"):
                argument = node.args[2 if name == "plural" else 0]
                assert not isinstance(argument, ast.JoinedStr), (
                    f"{path}:{node.lineno}: an f-string cannot be translated"
                )
                if isinstance(argument, ast.Constant):
                    yield argument.value
    for path in PACKAGE.glob("web/templates/*.html"):
        for call in jinja2.Environment().parse(path.read_text()).find_all(jinja2.nodes.Call):
            if (name := getattr(call.node, "name", None)) in ("_", "plural"):
                yield call.args[2 if name == "plural" else 0].value


def chinese():
    return {k: v for path in (PACKAGE / "locale/zh").glob("*.json") for k, v in json.loads(path.read_text()).items()}


def test_every_message_is_translated_and_no_translation_is_left_over():
    used, translated = set(templates()), set(chinese())
    assert (sorted(used - translated), sorted(translated - used)) == ([], [])


def test_translations_fill_in_the_same_values():
    def names(text):
        return {name for _text, name, _format, _conversion in string.Formatter().parse(text) if name}

    assert [english for english, text in chinese().items() if names(english) != names(text)] == []


def help_texts(command, context):
    yield from (text for text in paragraphs_of(inspect.cleandoc(command.help or "")) if text and "\b" not in text)
    yield from (option.help for option in command.params if getattr(option, "help", None) and not option.hidden)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        if not (child := command.get_command(context, name)).hidden:
            yield from help_texts(child, context)


def test_all_help_is_translated():
    used = {text for group in (learn_group, learner) for text in help_texts(group, click.Context(group))}
    used |= {"Usage: ", "Options", "Commands", "Show this message and exit."}
    translated = set(catalogue("zh/help"))
    assert (sorted(used - translated), sorted(translated - used)) == ([], [])


def test_help_and_wrong_usage_follow_the_workspace(learn, monkeypatch):
    monkeypatch.setenv("LEARN_HOME", str(learn.root))
    learn("config", "language", "zh")
    shown = learn("plan", "--help").out + learn("plan", "new", "--help").out
    assert not re.search(r"\b(?:the|and|Usage|Options|Show)\b", shown)
    for arguments in (
        ["grade"],
        ["due", "--fast"],
        ["plan", "fly"],
        ["study", "--limit"],
        ["undo", "x"],
        ["study", "--limit", "x"],
        ["plan", "new", "x", "--days", "2"],
        ["generate", "none.md"],
    ):
        assert not re.search(r"[A-Za-z]+ [a-z]+ ", learn(*arguments, code=2).err.partition("`")[0]), arguments
