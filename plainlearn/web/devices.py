"""Pairing devices."""

from plainlearn.web.request import Pages

PAGES: Pages = ()
