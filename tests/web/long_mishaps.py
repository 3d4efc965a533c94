"""Seeded sittings in which much goes wrong. `-s` prints what each met."""

from contextlib import closing

import pytest

from tests.web.mishap_pages import PlainPage, RealPage
from tests.web.mishaps import Sitter


@pytest.fixture(scope="module")
def page(browser):
    with closing(browser.new_context(viewport={"width": 360, "height": 640})) as context:
        yield RealPage(context.new_page())


@pytest.mark.parametrize("seed", range(200))
def test_without_a_browser_each_answer_counts_once(learn, seed):
    print(seed, dict(Sitter(learn, PlainPage(), seed).sit()))


@pytest.mark.parametrize("seed", range(200, 400))
def test_in_chromium_each_answer_counts_once_and_no_text_is_lost(learn, page, seed):
    print(seed, dict(Sitter(learn, page, seed).sit()))
