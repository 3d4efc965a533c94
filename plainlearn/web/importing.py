"""Importing a file."""

from plainlearn.web.request import Pages

PAGES: Pages = ()
