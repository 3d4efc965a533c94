import pytest

from plainlearn.documents.kept import from_kept
from plainlearn.plans.chapters import Chapter
from plainlearn.plans.path_file import PlanSource
from plainlearn.plans.selecting.offers import offers_in
from plainlearn.plans.selecting.points import key_points
from plainlearn.plans.selecting.predictions import to_predict
from plainlearn.plans.selecting.questions import to_read_for, to_recall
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
        "Knots are the fly in the ointment of sailing in a gale.",
        "## Summary\n\nA knot can slip if you:\n\n- use a `reef` knot to join two ropes of different sizes.",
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
        ("rope-whip", "## Description\n\nBinds the end with waxed twine.", ("What does `rope-whip` do?", "Binds the")),
    ],
)
def test_cards_come_from_definitions_and_answered_exercises(heading, body, sides):
    ((front, back),) = (offer.sides("Ropes") for offer in offers_in(pages(body, heading)))
    assert front.endswith(sides[0])
    assert back.startswith(sides[1]) if back else sides[1] is None


@pytest.mark.parametrize(
    ("heading", "body"),
    [
        ("rope-cut", "## Description\n\nCuts a rope to the length that is wanted."),
        ("Knots", "Use `--dry-run` with `--dry-run`.\n\n## Options\n\n**--dry-run**: Make a dry run of the tying."),
        ("Knots", "## Options\n\n**--bend**: Show how far each strand has stretched."),
    ],
)
def test_no_card_is_answered_by_its_name_or_asks_for_an_option_that_the_text_never_uses(heading, body):
    assert offers_in(pages(body, heading)) == []


def test_a_summary_gives_points_only_on_its_own_day():
    _opening, hemp, summary = pages("## Hemp\n\nWe tried hemp.\n\n## Summary\n\nHemp rots quickly in damp lockers.")
    assert [len(key_points([page])) for page in (hemp, summary)] == [0, 1]


ARGUMENT = (
    "We tried wet ropes under a load in Leith. We saw the wet fibres of our ropes swell under the load. "
    "We cut these wet ropes, and their fibres were weak. We put a load on those weak fibres again. "
)


@pytest.mark.parametrize(
    ("thesis", "point", "sides"),
    [
        (
            "Hence we may conclude that all wet ropes are weak under a load; for the fibres swell and slide.",
            "All wet ropes are weak under a load; for the fibres swell and slide.",
            [("Why is it that all wet ropes are weak under a load?", "Because the fibres swell and slide.")],
        ),
        ("I cannot believe that all wet ropes are weak under a load; for the fibres swell and slide.", None, []),
        ("If we believe that all wet ropes are weak under a load, the fibres must swell.", None, []),
    ],
)
def test_an_argument_gives_the_claim_that_its_author_holds(thesis, point, sides):
    read = pages(ARGUMENT + thesis, "Wet ropes")
    assert [each.text for each in key_points(read)] == ([point] if point else [])
    assert [offer.shown() for offer in offers_in(read)] == sides


def test_a_point_takes_along_the_sentence_and_the_heading_that_it_depends_on():
    body = "## Slack lines\n\nA rope can be left to hang between two posts. This is done with the `sag` option:"
    read = pages(f"{body}\n\n```sh\ntie sag\n```\n\n" + "We tried that. " * 10)
    (point,) = key_points(read)
    assert (
        point.point == "Slack lines — A rope can be left to hang between two posts. This is done with the `sag` option."
    )
    assert [(each.text[-32:], each.answer) for each in to_recall(read, [point.point])] == [
        ("s is done with the ( ? ) option.", "`sag`")
    ]


@pytest.mark.parametrize(
    ("body", "results"),
    [
        ("```python\n# Sorted\nends = [2, 1]\nsorted(ends)\n```\n\n```output\n[1, 2]\n```", ["[1, 2]"]),
        ("```python\nends = [n for n in ends]\nends\n```\n\n```output\n[1, 2]\n```", []),
        ("```bash\n$ echo rope \\\nend\nrope end\n```\n\n```bash\n$ echo rope \\\nend\n```", []),
        ("```bash\n$ declare -u a\nok\n$ a=rope\n$ echo $a\nROPE\n```", []),
        ("```python\nfrom numpy import *\n```\n\n```python\nsum(range(5), -1)\n```\n\n```output\n10\n```", []),
        ("```bash\n$ a=USER\n$ echo ${!a}\nskipper\n```", []),
        ("```pycon\n>>> 7 // 2\n3\n```", ["3"]),
        ("```bash\n$ a=rope\n$ echo ${#a}\n4\n```", ["4"]),
        ("```bash\n$ echo $HOME\n/home/me\n$ echo *\na b\n$ date\nMonday\n```", []),
    ],
)
def test_a_listing_is_to_be_predicted_only_if_it_holds_all_that_its_result_needs(body, results):
    assert [each.result for each in to_predict(pages(body))] == results


@pytest.mark.parametrize(
    ("body", "questions"),
    [
        ("In short, riggers splice wire by tucking each of its strands under two.", ["How do you splice wire?"]),
        ("In short, a knot weakens the rope that it is tied in.", []),
    ],
)
def test_a_heading_is_asked_only_if_the_author_answers_it(body, questions):
    asked = to_read_for(pages("Ropes wear. " * 60 + body, "How to Splice Wire"))
    assert [each.text for each in asked if "wire" in each.text] == questions
    assert all(each.answer for each in asked)


@pytest.mark.parametrize(
    "view",
    [
        "Many writers maintain a simple rule. All wet ropes are weak under a load, and the fibres always swell.",
        "Nor do I believe that all wet ropes are weak under a load, or that the fibres swell.",
        "It must be borne in mind what load all wet ropes and their weak fibres bear.",
    ],
)
def test_a_view_that_the_author_does_not_hold_or_only_announces_is_no_point(view):
    assert key_points(pages(ARGUMENT + view, "Wet ropes")) == []


def test_a_belief_stays_a_belief():
    (point,) = key_points(pages(ARGUMENT + "I believe that all wet ropes are weak under a heavy load.", "Wet ropes"))
    assert point.text == "I believe that all wet ropes are weak under a heavy load."


def test_a_long_section_is_asked_for_its_own_conclusion_or_that_of_the_summary():
    wet = "wet ropes lose a tenth of their strength, and dry slowly in a locker below the deck."
    tar = "Tarred hemp lasts for many more seasons than bare hemp does, though it stains the sails."
    body = f"## Wet ropes\n\n{ARGUMENT * 9}On the whole, {wet}\n\n## Tarred hemp\n\n{'We tarred some hemp. ' * 80}"
    read = pages(f"{body}\n\n## Summary\n\n{tar}")[:3]
    assert [(each.text, each.answer) for each in to_read_for(read, 2)] == [
        ("What does the author conclude on “Wet ropes”?", wet.capitalize()),
        ("How does the author sum up “Tarred hemp”?", f"The chapter's summary says: {tar}"),
    ]


def test_a_manual_page_says_what_its_command_is_for_and_names_it_in_each_point():
    body = (
        "rope-whip - Bind an end with waxed twine\n\n## Synopsis\n\n```\nrope whip\n```\n\n## Turns\n\n"
        "A *riding turn* is called a *rider* by those who rig ships.\n\n**The caller must give the number of turns.**"
    )
    points = [each.point for each in key_points(pages(body, "rope-whip"))]
    assert points[0] == "`rope-whip`: Bind an end with waxed twine."
    assert [each.partition(" — ")[0] for each in points[1:]] == ["rope-whip"]


@pytest.mark.parametrize(
    ("body", "point"),
    [
        (
            "The rules for `tie` are as follows:\n\n- Dress the knot\n- Load it slowly",
            "The rules for `tie`: (1) Dress the knot; (2) Load it slowly.",
        ),
        ("The syntax for a bend is:\n\n```\nbend END END\n```", "The syntax for a bend: `bend END END`"),
    ],
)
def test_a_short_list_of_rules_or_a_line_of_syntax_is_a_point(body, point):
    assert [each.text for each in key_points(pages("We tried `that`. " * 15 + f"\n\n{body}"))] == [point]


def test_a_card_is_not_offered_on_two_days():
    said = "A *bight* is a bend in a rope that does not cross itself."
    _opening, first, second = pages(f"## Bends\n\n{said}\n\n## Loops\n\n{said}")
    assert [len(offers_in([second], before=before)) for before in ([], [first.passage])] == [1, 0]
