"""Every number and date that a command, a page or a tool takes, at and past its limits."""

import click
import pytest

from plainlearn.activities import ACTIVITIES
from plainlearn.cli.root import learn as learn_group
from tests.driver import questions, run
from tests.mcp.assistant import in_process
from tests.plans.learners import new_plan
from tests.web.serving import Tab, serving

NO_NUMBERS = ["-1", "9" * 20, "9" * 5000, "1e3", "nan", "²"]
LARGEST = str(10**15 - 1)


def numeric_options(command, words=()):
    for parameter in command.params:
        if isinstance(parameter.type, click.types.IntParamType | click.types.FloatParamType | click.DateTime):
            yield words, command, parameter
    context = click.Context(command)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from numeric_options(command.get_command(context, name), (*words, name))


@pytest.fixture
def busy(learn):
    learn.deck(questions(2))
    learn.grade("q0", "good")
    learn("words", "add", "cat", "猫")
    new_plan(learn)
    learn.write("bees.md", "# Bees\n\nBees make honey.\n")
    return learn


def test_every_option_refuses_what_it_cannot_take_and_takes_its_largest(busy):
    text = busy.root / "bees.md"
    given = {"file": text, "source": text, "topic": "Bees", "name": busy.card("q0")["id"], "rating": "good"}
    given["query"] = "is:new"
    found = list(numeric_options(learn_group))
    assert len(found) > 20
    for words, command, option in found:
        needed = [given[each.name] for each in command.params if each.required and isinstance(each, click.Argument)]
        for value in NO_NUMBERS:
            assert busy(*words, *needed, option.opts[-1], value, code=2).err.count("\n") == 1
        if isinstance(option.type, click.DateTime):
            edges = ["0001-01-01", "9999-12-31"]
        else:
            # These two would wait for the dictionary to be built.
            edges = [LARGEST] if option.type.max is None and words[-1] not in ("mine", "suggest") else []
        for value in edges:
            result = run("-C", busy.root, *words, *needed, option.opts[-1], value)
            assert result.code == 0 or result.err.count("\n") == 1, (words, result)


def test_every_page_refuses_what_is_no_number(busy):
    numbers = [(name, p.name) for name, type_ in ACTIVITIES.items() for p in type_.parameters if p.type == "number"]
    with serving(busy) as site:
        tab = Tab(site.url)
        with tab.client:
            for value in NO_NUMBERS:
                assert "'page' must be" in tab.go(f"/cards?page={value}", 400).text
                for name, parameter in numbers:
                    assert f"'{parameter}' must be" in tab.send((f"/activities/{name}", {parameter: value}), 400).text
            late = {"card": busy.card("q0")["id"], "rating": "good", "flow": "cram", "asked": "9" * 400}
            assert "this answer was not taken" in tab.send(("/study/gone", late)).text


def test_every_tool_refuses_a_number_that_it_cannot_take(busy):
    given = {"source": "bees.md", "topic": "Bees", "action": "back"}
    with in_process(busy) as assistant:
        tried = 0
        for tool in assistant.portal.call(assistant.client.list_tools).tools:
            needed = {name: given[name] for name in tool.input_schema["properties"] if name in given}
            for name, schema in tool.input_schema["properties"].items():
                if {"integer", "number"} & {each.get("type") for each in schema.get("anyOf", [schema])}:
                    tried += 1
                    for value in (-1, 10**20, 1.5):
                        told = assistant.refused(tool.name, **needed | {name: value})
                        assert told != f"Error executing tool {tool.name}"
        assert tried > 10
