"""Where a text's links lead: to other sites, and among the files of plans. Any other is only underlined."""

import posixpath
import re
from collections import Counter
from urllib.parse import quote, unquote

from markdown_it.token import Token

from plainlearn.plans.plan import FOLDER

# It keeps a heading's id apart from the page's own.
_ANCHOR = "at-"


class Anchors:
    """By GitHub's rule, which citations follow."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def take(self, heading: Token) -> str:
        text = "".join(child.content for child in heading.children or () if child.type in ("text", "code_inline"))
        key = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
        self._seen[key] += 1
        return _ANCHOR + (f"{key}-{self._seen[key] - 1}" if self._seen[key] > 1 else key)


def address_of(file: str, link: str) -> str:
    path, _mark, anchor = link.partition("#")
    name = posixpath.normpath(posixpath.join(posixpath.dirname(file), unquote(path))) if path else file
    if ":" in path or not (name.startswith(f"{FOLDER}/") and name.endswith(".md")):
        return link
    return f"/plans{quote(name.removeprefix(FOLDER))}" + (f"#{_ANCHOR}{anchor}" if anchor else "")


def is_followed(address: str) -> bool:
    return bool(re.match(r"(?i:https?://|mailto:)|/plans/(?!.*(?:\.\.|%2[eE]))", address))
