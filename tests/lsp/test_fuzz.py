"""Random typing, after which the server must say what `learn check` says."""

import random
import time

import pytest

from tests.driver import questions
from tests.stress.size import SEED, sized

FILES = {
    "decks/a.md": "---\ntags: [一]\n---\n\n" + questions(8) + "C: [Oslo] 😀 is in {{c1::挪威}}.\n",
    "decks/b.md": questions(4, "b").replace("\n", "\r\n") + "Some **prose** that is a passage.\r\n",
    "decks/c.yaml": "name: C\ncards:\n  - q: een\n    a: one\n  - c: '[twee] two'\n",
    "decks/d.md": '---\ntemplates:\n  t: {q: "{{W}}", a: "{{M}}"}\n---\n\n'
    "| W | M |\n|---|---|\n| drie | 3 |\n| vier | 4 |\n",
    "words/ho.json": '{\n  "hond": {"definition": "dog"},\n  "hoed": "hat"\n}\n',
    "learn.yaml": "target_language: nl\nleech_lapses: 1\n",
}
PIECES = [
    *("Q: ", "\nA: ", "\nC: [half", "]", "{{c1::", "}}", "\n\n", "\r\n", "\n```\n", "<!--", "-->", "\n---\n"),
    *("\nQ: q1\nA: answer to q1\n\n", "\nTags: x", "\nReverse: yes\n", "\n  - q: ", '"', ": ", "{"),
    *("😀", "中文", "\u2028", "\x0c", "\t"),
    *("![](a.png)", "\nQuestion: x\nAnswer: y\n", "\n<!-- sync conflict: x -->\n", "\nscheduler: sm2\n", "| a | b |\n"),
]  # fmt: skip
# Broken settings mean English, whose dictionaries take seconds to build.
WEIGHTS = [6, 4, 2, 3, 1, sized(0, 1)]
LEVELS = {1: "error", 2: "warning", 3: "note"}


def type_something(editor, path, chance):
    text = editor.texts[path]
    start = chance.randint(0, len(text))
    end = min(start + chance.choice([0, 0, 0, 1, 5, 40]), len(text))
    # No editor has a position inside a line end.
    start, end = (at - (text[at - 1 : at + 1] == "\r\n") for at in (start, end))
    editor.splice(path, start, end, chance.choice(["", *PIECES]))


def ask_something(editor, path, chance):
    text = editor.texts[path]
    start = chance.randint(0, len(text))
    at = text[start : start + chance.randint(0, 12)]
    for ask in (editor.hover, editor.actions, editor.completions):
        ask(path, at)
    editor.hints(path), editor.symbols(path)


@pytest.mark.parametrize("seed", range(SEED, SEED + sized(2, 40)))
def test_the_last_diagnostics_are_those_of_check(learn, editor, seed):
    chance, paths = random.Random(seed), [learn.write(name, text) for name, text in FILES.items()]
    for front in ("q1", "q2", "b1", "een", "drie"):
        learn.grade(front, "good")
    for path in paths:
        editor.open(path)
    for _step in range(sized(40, 150)):
        type_something(editor, path := chance.choices(paths, WEIGHTS)[0], chance)
        if chance.random() < 0.15:
            ask_something(editor, path, chance)
        if chance.random() < sized(0, 0.01):
            # Long enough for the server to start on the other files.
            time.sleep(0.5)
        if chance.random() < 0.05:
            editor.save(path)
    # Otherwise the files that were not changed last get their diagnostics in the next pause.
    for path in paths:
        editor.splice(path, 0, 0, "")
    unsaved = [
        (str(path.relative_to(learn.root)), each.range.start.line + 1, LEVELS[each.severity], each.message)
        for path in paths
        for each in editor.diagnostics(path)
        if not each.code
    ]
    for path in paths:
        editor.save(path)
    checked = sorted(tuple(each.values()) for each in learn.problems())
    assert sorted(unsaved) == [problem for problem in checked if problem[0] in FILES]

    def published():
        prefix = f"{learn.root.as_uri()}/"
        own = ((uri.removeprefix(prefix), each) for uri, each in editor.published.items() if uri.startswith(prefix))
        return [(name, d.range.start.line + 1, LEVELS[d.severity], d.message) for name, e in own for d in e.diagnostics]

    for path in paths:
        editor.close(path)
    editor.until(lambda: sorted(published()) == checked)
