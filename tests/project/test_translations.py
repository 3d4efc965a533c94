import ast
import json
import string

import jinja2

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
