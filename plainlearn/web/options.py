"""The options of a deck."""

from plainlearn.web.request import Pages

PAGES: Pages = ()
