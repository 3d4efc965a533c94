"""The word book that Youdao's dictionary exports as XML."""

import re
from xml.etree import ElementTree

from plainlearn.exchange.incoming import Incoming
from plainlearn.exchange.lists import read_items
from plainlearn.exchange.tables import roles
from plainlearn.exchange.tables.columns import Column
from plainlearn.exchange.tables.items import Item, holds_html, tags_in, without_html
from plainlearn.exchange.tables.text import read_text
from plainlearn.exchange.transfer import WORDS, Destination, ImportReport, ImportRequest
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

# Some word books leave the & of a word such as "R&D" as it is.
_BARE_AMPERSAND = re.compile(r"(?s)(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#x?[\da-fA-F]+);)")
_NO_GROUP = ("未分组", "无标签")
_COLUMNS = {"phonetic": Column(roles.PHONETIC), "trans": Column(roles.BACK)}


def read_word_book(request: ImportRequest, destination: Destination) -> Incoming:
    """An item's `progress` is a step of Youdao's own plan, without a date, so it gives no schedule."""
    text, place = read_text(request.path, request.layout.encoding), str(request.path)
    text = _BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", text)
    parser: ElementTree.XMLPullParser[ElementTree.Element] = ElementTree.XMLPullParser(["start"])
    starts: list[tuple[int, object]] = []
    try:
        for number, line in enumerate(text.split("\n"), 1):
            parser.feed(line + "\n" if line.strip() or starts else "")
            starts += [(number, event[-1]) for event in parser.read_events()]
        parser.close()
    except ElementTree.ParseError:
        raise LearnError(_("this is not valid XML; export it again"), place, number) from None
    items = [
        _item(f"{place}:{line}", element)
        for line, element in starts
        if isinstance(element, ElementTree.Element) and element.tag == "item"
    ]
    if not items:
        raise LearnError(_("this holds no words or cards; check that it is the right file"), place)
    into = request.into or destination.earlier_choice or WORDS
    if holds_html(items):
        items = [without_html(item, into == WORDS) for item in items]
    return read_items(request._replace(into=into), destination, items, ImportReport(), lambda: None)


def _item(place: str, element: ElementTree.Element) -> Item:
    cells = {child.tag: "".join(child.itertext()).strip() for child in element}
    parts = [(column, cells[name]) for name, column in _COLUMNS.items() if re.search(r"\w", cells.get(name, ""))]
    tags = tuple(tag for tag in tags_in(cells.get("tags", ""), "group") if tag not in _NO_GROUP)
    return Item(place, cells.get("word", ""), parts, tags)
