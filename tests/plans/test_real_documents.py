"""Whole plans from other people's books. `benchmarks/coverage.py` takes the larger ones."""

import pytest

from tests.driver import corpus


@pytest.mark.parametrize(
    ("book", "in_order"),
    [
        ("nomicon", ["Meet Safe and Unsafe", "Ownership and Lifetimes", "Unwinding", "Beneath std"]),
        ("bash", ["Bash 简介", "Bash 变量", "循环", "命令提示符"]),
    ],
)
def test_a_plan_from_a_book(learn, book, in_order):
    plan = learn.json("plan", "new", "It", "--source", corpus(f"books/{book}"), "--dry-run")
    assert [each["title"] for each in plan["chapters"] if each["title"] in in_order] == in_order
    read = [section["source"] for day in plan["days"] for section in day["sections"]]
    assert (read, plan["coverage"]) == (sorted(read), 1)
    assert all(15 <= day["minutes"] <= 30 for day in plan["days"][:-1])
    assert len({day["title"] for day in plan["days"]}) == plan["total_days"]
