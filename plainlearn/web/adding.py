"""Adding cards."""

from plainlearn.web.request import Pages

PAGES: Pages = ()
