import contextlib
import random
import re
import tempfile

import pytest

from plainlearn.workspace.errors import LearnError
from tests.stress.growth import grows_in_step, no_hang
from tests.stress.parsers import PARSERS
from tests.stress.size import SEED, sized

RUNS = [
    *("[", "$", "`", "{{c1::", "]", "(", "![", "[a](", "[a]", "{", "*", "**a", "_", "\\", "<", "<!--", "<a ", "&", "|"),
    *(
        "a",
        "1",
        "a ",
        "字",
        " ",
        "\n",
        "a\n",
        "\n\n#",
        "- ",
        "> ",
        ".",
        "a. ",
        "a: ",
        "1,",
        "'",
        "$a$ ",
        "\\frac{",
        "(a|b)",
    ),
    *("\nQ: a\nA: b\n", "```\n", "::", "=="),
]
PIECES = [*RUNS, "\x00", "\x1b[2J", "\r", "\t", "\ufeff", "\u2028", "😀", '"', "}", ")", "---\n", "<<<<<<< ", "%", "²"]
VALUES = [
    "null",
    "true",
    "[]",
    "{}",
    '""',
    "-1",
    "1e999",
    "9" * 30,
    "NaN",
    "[[1]]",
    '{"a":1}',
    '"\\ud800"',
    '"9999-12-31"',
]
_VALUE = re.compile(r'(?<=[:\[] )[^\n,\]}]+|(?<=:)(?:"[^"]*"|\d+)')

pytestmark = pytest.mark.usefixtures("learn", "without_extra")


def reader(name):
    def read(text):
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), contextlib.suppress(LearnError):
            PARSERS[name].read(text)

    return read


def mutated(text, chance):
    for _change in range(chance.choice((1, 1, 2, 6))):
        start = chance.randrange(len(text) + 1)
        end, how = start + chance.choice((0, 0, 1, 3, 20)), chance.random()
        if how < 0.4 and (values := list(_VALUE.finditer(text))):
            (start, end), new = chance.choice(values).span(), chance.choice(VALUES)
        elif how < 0.85:
            new = "".join(chance.choices(PIECES, k=chance.randint(0, 4)))
        else:
            new = text[chance.randrange(len(text) + 1) :][:60]
        text = text[:start] + new + text[end:]
    return text


@pytest.mark.parametrize("name", PARSERS)
def test_any_text_is_read_or_refused_in_a_line(name):
    chance, read, sample = random.Random(SEED), reader(name), PARSERS[name].sample.replace("§", "")
    PARSERS[name].read(sample)
    for _round in range(sized(2, 150)):
        text = mutated(sample, chance)
        try:
            with no_hang():
                read(text)
        except BaseException as error:
            error.add_note(f"The text was {text!r}")
            raise


@pytest.mark.parametrize("name", PARSERS)
def test_a_long_run_costs_in_step_with_its_length(name):
    parts = PARSERS[name].sample.split("§")
    cases = [(place, run) for place in range(1, len(parts)) for run in RUNS]

    def in_step(place, run):
        before, after = "".join(parts[:place]), "".join(parts[place:])
        return grows_in_step(reader(name), lambda n: before + run * (n // len(run)) + after, sized(8000, 16_000))

    assert [case for case in sized([cases[len(name) % 4]], cases) if not in_step(*case)] == []


def test_the_check_tells_quadratic_from_linear():
    assert grows_in_step(lambda text: re.search(r"\[[^\[]*\]", text), lambda n: "[" * n, 8000)
    assert not grows_in_step(lambda text: re.search(r"\[.*\]", text), lambda n: "[" * n, 8000)


@pytest.mark.parametrize("number", ["1e999", "NaN"])
def test_a_shard_with_an_endless_number_does_not_stop_the_others(learn, number):
    learn("words", "add", "quay", "码头")
    learn.write("words/ha.json", f'{{"harbor": {{"definition": "港口", "mastery": {number}}}}}')
    result = learn("words")
    assert "quay" in result.out and result.err.startswith("words/ha.json:1: this is not valid JSON")
