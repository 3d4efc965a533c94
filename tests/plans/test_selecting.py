import pytest

from plainlearn.documents.kept import from_kept
from plainlearn.plans.chapters import Chapter
from plainlearn.plans.path_file import PlanSource
from plainlearn.plans.selecting.offers import offers_in
from plainlearn.plans.selecting.points import key_points
from plainlearn.plans.selecting.questions import to_read_for
from plainlearn.plans.selecting.statements import pages_of


def pages(body, heading="Knots"):
    return pages_of(Chapter(PlanSource("Ropes", "a.md"), from_kept(f"# {heading}\n\n{body}\n", "a")).passages)


@pytest.mark.parametrize(
    ("body", "point"),
    [
        ("A *bight* is a bend in a rope that does not cross itself.", None),
        ("However, note that, when wet, most knots slip under a load.", "When wet, most knots slip under a load."),
        ("In short, a knot weakens the rope that it is tied in.", "A knot weakens the rope that it is tied in."),
        ("**Never trust a line that has been through a fire.**", "Never trust a line that has been through a fire."),
        ("绳圈（loop）是一种闭合的绳段，形状如下。", "绳圈（loop）是一种闭合的绳段。"),
    ],
)
def test_what_an_author_defines_stresses_or_sums_up_is_a_key_point(body, point):
    assert [each.text for each in key_points(pages(body))] == [point or body.replace("*", "")]


@pytest.mark.parametrize(
    "body",
    [
        "**THIS KNOWLEDGE IS PROVIDED AS IS, AND MAY UNLEASH HORRORS.**",
        "**Knots are pretty awesome, and will eat your laundry!**",
        "In short, this is what the figure above shows.",
        "Knots are the bread-and-butter of the sailing world.",
        "Theory is one thing, but the *best* way to learn is to try.",
        "Note that knots come in the following three kinds:",
        "Note that in version 2.0 the knots were changed.",
        "```\ndef tie(): pass\n```\n\nThe `tie` function returns a list of all the ropes.",
        "## Summary\n\n- Important knots, especially when not immediately obvious.\n- To join two ropes: `bend(a, b)`.",
        "**-s**: Do not verify the knots; only show their lengths.",
        "总之，这就是上面说的那种情况。",
    ],
)
def test_a_joke_a_fragment_or_a_step_of_an_example_is_neither_point_nor_card(body):
    assert (key_points(pages(body)), offers_in(pages(body))) == ([], [])


@pytest.mark.parametrize(
    ("heading", "body", "sides"),
    [
        ("Glossary", "**bight:** A bend in the middle of a rope.", ("What is meant by “bight”?", "A bend in the")),
        ("Ends", "The end of a rope that carries the load is called the *standing part*.", ("[standing part].", None)),
        ("Quiz", "**Q**: Why does a wet rope slip?\n\nWater lowers its friction.", ("wet rope slip?", "Water lowers")),
        ("tie 命令", "`tie`命令用来把两根绳子连在一起。", ("`tie`命令有什么用？", "`tie`命令用来")),
        ("rope-cut", "Cut a rope to length\n\n## Synopsis\n\n`rope cut`", ("What does `rope-cut` do?", "Cut a rope")),
    ],
)
def test_cards_come_from_definitions_and_answered_exercises(heading, body, sides):
    ((front, back),) = (offer.sides("Ropes") for offer in offers_in(pages(body, heading)))
    assert front.endswith(sides[0])
    assert back.startswith(sides[1]) if back else sides[1] is None


def test_a_chapters_summary_gives_each_section_its_point():
    _opening, hemp, nylon, _summary = pages(
        "## Hemp\n\nWe tried hemp. It rots in damp lockers.\n\n## Nylon\n\nNylon stretches under sudden loads, we saw."
        "\n\n## Summary\n\nHemp rots quickly in damp lockers. Nylon stretches under sudden loads."
    )
    assert [[each.text[:10] for each in key_points([page])] for page in (hemp, nylon)] == [
        ["Hemp rots "],
        ["Nylon stre"],
    ]


@pytest.mark.parametrize(
    ("heading", "question"),
    [
        ("Splicing Wire Ropes", "How do you go about splicing wire ropes?"),
        ("On the Causes of Chafe", "What are the causes of chafe?"),
        ("What if I don't want that?", "What is the author's main claim in “What if I don't want that?”"),
    ],
)
def test_a_heading_gives_a_question_to_read_for(heading, question):
    assert to_read_for(pages("Ropes wear. " * 60, heading))[0].text.startswith(question)
