import io

import pytest
from rich.cells import cell_len
from rich.console import Console

from plainlearn.cli.terminal.markdown import CardMarkdown
from plainlearn.decks.dialect import CLOSE, OPEN


def shown(text, width=80):
    console = Console(file=io.StringIO(), width=width)
    console.print(CardMarkdown(text))
    return console.file.getvalue().strip("\n")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("List<String> and <div>", "List<String> and <div>"),
        ("[red]x[/red] :smile:", "[red]x[/red] :smile:"),
        ("[1]: not a link", "[1]: not a link"),
        ("red\nB: green\nC: blue", "red\nB: green\nC: blue"),
        ("a<br>b <!-- aside -->", "a\nb"),
        ("**注意：**这里", "注意：这里"),
        (r"$a_1 * b_2 * \alpha \leq \frac{x}{2}$", "a_1 * b_2 * α ≤ x/2"),
        (r"$\lambda\mathbf{I} = \frac{a + b}{2}x$", "λI = ((a + b)/2)x"),
        ("<br>", "<br>"),
        (r"C:\Users\*.txt and \\server\share", r"C:\Users\*.txt and \\server\share"),
        ("$3 or $5", "$3 or $5"),
        ("[**heat** flow](../heat%20flow.md#a%20b), [up](#top)", "heat flow, up"),
        (
            "[潮](https://example.org/%E6%BD%AE.md) <https://example.org>",
            "潮 (https://example.org/潮.md) https://example.org",
        ),
        ("![an owl](owl.png)", "🖼 an owl (owl.png)"),
        (f"`xs[{OPEN}0{CLOSE}]`(y)", "xs[[0]](y)"),
        ("![[猫头鹰.png|300]] [sound:hoot 1.mp3]", "🖼 (猫头鹰.png) 🔊 (hoot 1.mp3)"),
        ('<img alt="an owl" src="a&amp;b.png"> ![](my owl.png)', "🖼 an owl (a&b.png) 🖼 (my owl.png)"),
        ("`[sound:a.mp3]` ![[a note]] <img src=x>", "[sound:a.mp3] ![[a note]] <img src=x>"),
        ("1984.", "1984."),
        (">", ">"),
        ("*", "*"),
        ("__init__", "__init__"),
        ("2*3*4", "2*3*4"),
    ],
)
def test_nothing_in_a_card_is_lost(text, expected):
    assert shown(text) == expected


def test_wrapped_prose_is_wrapped_anew_and_chinese_gains_no_spaces():
    chinese = "这是一个很长的句子，" * 4
    lines = shown(f"{chinese}\n{chinese}", 40).split("\n")
    assert "".join(lines) == chinese * 2 and max(map(cell_len, lines)) == 40


def test_a_narrow_table_loses_no_text():
    table = shown("| a | b |\n|---|---|\n| internationalisation | telecommunications |", 30)
    assert "…" not in table and sum(map(str.isalpha, table)) == 40
