from dataclasses import replace
from datetime import date

import pytest

from plainlearn.documents.search import rank, rank_address
from plainlearn.documents.sources import read_bytes
from tests.plans import material


@pytest.mark.parametrize(
    ("url", "topic", "stars"),
    [
        ("https://docs.python.org/3/", "Python", 3), ("https://git-scm.com/book", "Git", 3),
        ("https://github.com/docker/compose", "Docker", 3), ("https://www.nasa.gov/x", "Mars", 3),
        ("https://github.com/someone/docker", "Docker", 2), ("https://zh.wikipedia.org/wiki/x", "茶", 2),
        ("https://docker.com.example.org/", "Docker", 0), ("https://notwikipedia.org/", "Tea", 0),
    ],
)  # fmt: skip
def test_stars_by_address(url, topic, stars):
    assert rank_address(url, topic).stars == stars


def test_an_official_page_needs_no_byline_and_no_recent_date():
    page = material.page("The hive", author=None, date="2012-01-01").encode()
    assert (
        rank(replace(read_bytes(page, "x.html"), url="https://bees.example.edu/"), "bees", date(2026, 3, 2)).stars == 3
    )
