from collections import Counter

import pytest

from plainlearn.practice.exercises import Exercise, drills_of, from_task
from plainlearn.practice.marking import judge, review_open
from plainlearn.practice.pack import SHIPPED, load_pack, read_pack
from plainlearn.practice.rules import rules_for
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.settings import Settings
from tests.driver import PROJECT
from tests.practice.learners import drills, set_up, sit

LANGUAGES = [("en", "zh"), ("nl", "en")]


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*/*.yaml")), ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_shipped_file_is_sound_and_says_who_wrote_it(path):
    problems, text = [], path.read_text()
    read_pack(text, path.name, path.parent.name, problems)
    assert problems == [] and "origin: model-written" in text


@pytest.mark.parametrize(("language", "top"), [("en", "C1"), ("nl", "B1")])
def test_a_pack_is_complete(tmp_path, language, top):
    pack = load_pack(Workspace(tmp_path), language, [])
    assert len(pack.patterns) >= 15 and len(pack.texts) >= 15 and all(text.questions for text in pack.texts)
    assert all(pattern.why for pattern in pack.patterns)
    assert {rule.pattern for rule in rules_for(language).rules} <= {pattern.id for pattern in pack.patterns}
    for pattern in (pattern for pattern in pack.patterns if pattern.exercises):
        assert Counter(e.difficulty for e in pattern.exercises) == {"easy": 4, "medium": 4, "hard": 4}
    for parts in (pack.patterns, pack.texts, pack.tasks):
        assert (min(part.level for part in parts), max(part.level for part in parts)) == ("A1", top)


@pytest.mark.parametrize(("language", "own"), LANGUAGES)
def test_every_exercise_accepts_its_answers_and_rejects_its_mistake(tmp_path, language, own):
    every = [
        drill for pattern in load_pack(Workspace(tmp_path), language, []).patterns for drill in drills_of(pattern, own)
    ]
    assert len({drill.id for drill in every}) == len(every) >= 180
    assert [(d.prompt, a) for d in every for a in {*d.answers[:20], *d.answers[-20:]} if judge(d, a).score != 10] == []
    assert [d.prompt for d in every if not d.mistake or judge(d, d.mistake).is_right] == []


@pytest.mark.parametrize(("language", "own"), LANGUAGES)
def test_every_model_answer_meets_its_own_checklist(tmp_path, language, own):
    for task in load_pack(Workspace(tmp_path), language, []).tasks:
        feedback = review_open(from_task(task, own), task.model, Tutor(), Settings(target_language="nl"))
        assert False not in [found for _point, found in feedback.checklist], task.id


WALKS = Exercise(
    "e", "correction", "My brother walk to the library.", ["My brother walks to the library."], pattern="p"
)
WALKS = WALKS._replace(mistake=WALKS.prompt)
GAP = Exercise("e", "completion", "She ___ home. (walk)", ["walks"], mistake="walk", pattern="p")
NO_ARTICLE = Exercise("e", "completion", "I like ___ music.", ["-"], mistake="the", pattern="p")
SHORT = Exercise(
    "e",
    "translation",
    "",
    ["He does not know that it is John's."],
    mistake="He do not know that it is John's.",
    pattern="p",
)


@pytest.mark.parametrize(
    ("exercise", "typed", "score", "severity"),
    [
        (WALKS, "my brother  walks to the library", 10, None),
        (WALKS, "My brother walks to the libary.", 8, "minor"),
        (WALKS, "My brother walk to the libary.", 4, "moderate"),
        (WALKS, "My brother walkd to the library.", 4, "moderate"),
        (WALKS, "My brothers walks to the library.", 5, "moderate"),
        (WALKS, "banana", 0, "critical"),
        (GAP, "walk", 4, "moderate"),
        (GAP, "ｗａｌｋｓ", 10, None),
        (GAP, "She walks home.", 10, None),
        (GAP, "", 0, "critical"),
        (GAP._replace(answers=["traveled"]), "travelled", 10, None),
        (GAP._replace(answers=["spelled"]), "speled", 4, "moderate"),
        (GAP._replace(pattern=None, other_forms=["walked"]), "walked", 8, "minor"),
        (NO_ARTICLE, "nothing", 10, None),
        (NO_ARTICLE, "I like music", 10, None),
        (NO_ARTICLE, "a", 4, "moderate"),
        (SHORT, "He doesn’t know that it's John's", 10, None),
        (SHORT, "He don't know that it's John's", 4, "moderate"),
        (SHORT, "He doesnt know that it is John's", 8, "minor"),
    ],
)
def test_marking(exercise, typed, score, severity):
    assert judge(exercise, typed)[:2] == (score, severity)


OWN = """\
language: es
patterns:
  - id: ser-estar
    why: Estar is for places.
    exercises:
      - type: completion
        prompt: Madrid ___ en España.
        answers: [está]
        mistake: es
"""


def test_a_learners_own_pack_serves_another_language(learn):
    set_up(learn, "es")
    learn.write("patterns/es.yaml", OWN)
    learn.write("patterns/fr.yaml", OWN.replace("es\n", "fr\n", 1).replace("ser-estar", "other"))
    assert [drill.prompt for drill in drills(sit(learn, "writing")[0])] == ["Madrid ___ en España."]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("type: completion", "type: gap", 6),
        ("___", "…", 6),
        ("answers: [está]", "answers: []", 8),
        ("mistake:", "mistaek:", 9),
        ("patterns:", "paterns:", 2),
        ("[está]", "[está", 8),
        ("id: ser-estar", "id: ../x", 3),
        ("mistake: es", "mistake: Está", 6),
        ("[está]", '["(está|queda"]', 6),
    ],
)
def test_a_broken_pack_is_named_with_its_line_and_stops_nothing(learn, old, new, line):
    set_up(learn, "es")
    learn.write("patterns/es.yaml", OWN.replace(old, new))
    assert [(problem["file"], problem["line"]) for problem in learn.problems()] == [("patterns/es.yaml", line)]
    result = learn("practice", "speaking")
    assert f"patterns/es.yaml:{line}: " in result.err and "Exercise 1" in result.out


def test_the_documented_format_is_the_real_one():
    blocks = [
        part.partition("```")[0] for part in (PROJECT / "docs/reference/packs.md").read_text().split("```yaml\n")[1:]
    ]
    problems = []
    pack = read_pack("".join(blocks), "packs.md", "en", problems)
    assert problems == [] and all((pack.patterns, pack.tasks, pack.texts, pack.words, pack.greetings))


@pytest.mark.parametrize(("language", "own"), LANGUAGES)
def test_the_typical_mistake_is_answered_with_the_first_answer(tmp_path, language, own):
    for pattern in load_pack(Workspace(tmp_path), language, []).patterns:
        for drill in drills_of(pattern, own):
            verdict = judge(drill, drill.mistake)
            assert (sorted(verdict.expected.lower().split()), verdict.is_off_point) == (
                sorted(drill.answers[0].lower().split()),
                False,
            )


@pytest.mark.parametrize(
    ("answer", "mistake", "typed"),
    [
        (
            "Het is begonnen en stil geworden.",
            "Het is begonnen en stil geworden heeft.",
            "Het is beginnen en stil geworden.",
        ),
        ("Ik koop eieren en tomaten.", "Ik koop eien en tomaten.", "Ik koop eieren en tomaaten."),
        ("Ella habló mucho.", "Ella habla mucho.", "Ella hablo mucho."),
    ],
)
def test_a_slip_that_may_be_grammar_is_not_forgiven(answer, mistake, typed):
    assert not judge(Exercise("e", "correction", mistake, [answer], mistake=mistake, pattern="p"), typed).is_right


def test_a_mistake_beside_the_point_is_told_apart():
    assert judge(WALKS, "My brother walks to library.").is_off_point
    assert not judge(WALKS, "My brother walking to the library.").is_off_point
