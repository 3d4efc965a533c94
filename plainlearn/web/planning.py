"""Making a plan."""

from plainlearn.web.request import Pages

PAGES: Pages = ()
