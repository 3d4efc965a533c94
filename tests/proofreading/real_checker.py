"""The downloaded checker, fetched from the hub. `make test-checker` runs this."""

from pathlib import Path

WRONG = "When I was young, I went to a lot of place such as museums. It takes time and patients.\n"
RIGHT = "When I was young, I went to a lot of places such as museums. It takes time and patience.\n"


def test_it_finds_what_no_rule_does(learn):
    Path("wrong.txt").write_text(WRONG)
    Path("right.txt").write_text(RIGHT)
    assert learn.json("proofread", "wrong.txt") == []
    learn("proofread", "--download")
    assert [each["suggestion"] for each in learn.json("proofread", "wrong.txt")] == ["places", "patience"]
    assert learn.json("proofread", "right.txt") == []
