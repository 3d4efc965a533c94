"""Where a text's links lead: to other sites, and among the files of plans. Any other is only underlined."""

import posixpath
import re
from collections import Counter
from urllib.parse import quote, unquote

from markdown_it.token import Token

from plainlearn.plans.plan import FOLDER
from plainlearn.workspace.text import heading_anchor

# It keeps a heading's id apart from the page's own.
_ANCHOR = "at-"


class Anchors:
    """Those of one text, as its citations name them."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def take(self, heading: Token) -> str:
        text = "".join(child.content for child in heading.children or () if child.type in ("text", "code_inline"))
        return _ANCHOR + heading_anchor(text, self._seen)


def address_of(file: str, link: str) -> str:
    path, _mark, anchor = link.partition("#")
    name = posixpath.normpath(posixpath.join(posixpath.dirname(file), unquote(path))) if path else file
    if ":" in path or not (name.startswith(f"{FOLDER}/") and name.endswith(".md")):
        return link
    return f"/plans{quote(name.removeprefix(FOLDER))}" + (f"#{_ANCHOR}{anchor}" if anchor else "")


def is_followed(address: str) -> bool:
    return bool(re.match(r"(?i:https?://|mailto:)|/plans/(?!.*(?:\.\.|%2[eE]))", address))
