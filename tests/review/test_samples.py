import pytest

from tests.driver import corpus, snapshot

NOTICE = "learn samples remove"


@pytest.fixture
def tried(learn):
    """Someone who has studied all the samples that a day allows."""
    learn("init", "--starter")
    learn("study", stdin="\n3\n" * 10)
    assert learn.counts()[2] == 0
    return learn


def test_removing_the_samples_leaves_only_ones_own_and_no_warning(tried):
    learn, samples = tried, len(tried.cards())
    assert NOTICE not in learn().err
    assert NOTICE in learn("add", "mine", "yes").err and NOTICE in learn().err and NOTICE in learn("study").err
    assert learn.json("samples", "remove") == {"cards": samples, "plans": ["learning-data/how-to-learn"], "left": []}
    assert {name.split("/")[0] for name in snapshot(learn.root) if "/" in name} == {"decks", "history", "memory"}
    for _rebuilt in range(2):
        assert [card["front"] for card in learn.cards()] == ["mine"] and learn.counts() == (0, 1, 1)
        assert learn.problems() == [] and learn.json()["unowned"] == 0 and learn().err == ""
        learn.drop_index()
    assert "no samples" in learn("samples", "remove").out
    learn("init", "--starter")
    assert len(learn.cards("-is:new")) == 10 and NOTICE not in learn().err


def test_what_the_learner_made_of_a_sample_stays(tried):
    learn = tried
    learn("add", "mine", "yes", "--deck", "git")
    learn("replace", "to have none left", "to use up", "deck:*", "--yes")
    learn("tag", "wanted", "front:*double*", "--yes")
    learn("words", "add", "ambiguous", "my own meaning")
    learn("words", "add", "drum", "shares a shard with a sample")
    learn("plan", "log", "--simplified", "my explanation", "--stars", "4")
    plan = snapshot(learn.root / "learning-data")
    removal = learn.json("samples", "remove")
    fronts = {card["front"].split()[0] for card in learn.cards() if not card["front"].startswith("How to learn")}
    assert fronts == {"mine", "run", "to", "Money", "ambiguous", "drum"}
    assert snapshot(learn.root / "learning-data") == plan and "learning-data/how-to-learn" in removal["left"]
    assert learn.problems() == [] and NOTICE not in learn().err


def test_a_file_of_ones_own_with_a_samples_name_is_left_alone(learn):
    learn.deck("Q: mine\nA: yes\n", "git.md")
    before = snapshot(learn.root)
    assert "no samples" in learn("samples", "remove").out and snapshot(learn.root) == before


def test_keeping_them_ends_the_notice(learn):
    learn("init", "--starter")
    learn("add", "mine", "yes")
    assert learn.json("samples", "keep") == {"kept": len(learn.cards()) - 1}
    assert NOTICE not in learn("add", "more", "yes").err


def test_having_tried_the_samples_does_not_cost_ankis_settings(tried):
    imported = tried("import", corpus("anki/simple-spanish-w-audio.colpkg.apkg"))
    assert NOTICE in imported.err and "New cards a day 10 → " in imported.out.partition("settings to Anki")[2]
