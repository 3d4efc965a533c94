"""Review with no connection."""

from plainlearn.web.request import Pages

PAGES: Pages = ()
