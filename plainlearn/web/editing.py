"""Editing a card."""

from plainlearn.web.request import Pages

PAGES: Pages = ()
