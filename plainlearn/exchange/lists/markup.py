"""Cells that hold HTML, as those of Anki's text exports do."""

import html
import re
from collections import Counter
from collections.abc import Sequence

from plainlearn.exchange.lists.items import Item

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]{0,9})(?:\s[^<>]{0,500})?/?>")
_ALONE = {"br", "hr", "img"}
_FORMATTING = re.compile("[biusp]|em|strong|div|span|font|su[bp]|[ou]l|li|code|pre|ruby|rt|table|tbody|t[rdh]")
_IN_PROSE = re.compile(r"(?:^|[\s`])<(?:br|hr|img)>(?:$|[\s`])")


def holds_html(items: Sequence[Item]) -> bool:
    """Whether tags only format these cells. In a list about HTML they stand unpaired, or are of every kind."""
    tags: Counter[tuple[str, str]] = Counter()
    texts = [item.front for item in items] + [text for item in items for _column, text in item.parts]
    for text in texts:
        if "<" in text:
            if _IN_PROSE.search(text):
                return False
            tags.update((slash, name.lower()) for slash, name in _TAG.findall(text))
    names = {name for _slash, name in tags} - _ALONE
    paired = all(_FORMATTING.fullmatch(name) and tags["", name] == tags["/", name] for name in names)
    return paired and bool(tags or any("&nbsp;" in text and text != "&nbsp;" for text in texts))


def without_html(item: Item, as_plain_text: bool) -> Item:
    from plainlearn.exchange.anki.markdown import to_markdown

    if as_plain_text:
        return item._replace(front=_plain(item.front), parts=[(c, new) for c, t in item.parts if (new := _plain(t))])
    parts = [(column, new) for column, text in item.parts if (new := to_markdown(text))]
    return item._replace(front=to_markdown(item.front, cloze="{{c" in item.front), parts=parts)


def _plain(text: str) -> str:
    text = _TAG.sub(lambda tag: "\n" if tag[2].lower() in ("br", "div", "p", "li", "hr") else "", text)
    return html.unescape(re.sub(r"\[sound:[^\[\]]{1,255}\]", "", text)).replace("\xa0", " ").strip()
