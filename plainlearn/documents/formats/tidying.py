"""Bringing the many ways in which HTML marks a box, a figure, a formula or a footnote down to one each."""

import html
import re
from collections.abc import Iterable

import lxml.etree
import lxml.html
from lxml.html import HtmlElement

from plainlearn.documents.files import is_local
from plainlearn.documents.wordings import wording
from plainlearn.documents.writing import clean_line, raised

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = ("p", "div", "pre", "ul", "ol", "dl", "table", "blockquote", "figure", "section", *HEADINGS)
_UNSEEN = (
    "script", "style", "noscript", "template", "button", "select", "textarea", "input", "iframe", "svg", "canvas",
    "video", "audio", "dialog", "object", "rt", "rp", "head", "title",
)  # fmt: skip
_BOXES = {"admonition", "admonitionblock", "callout", "alert", "markdown-alert", "sidebarblock", "topic"}
_LONGEST_BOX = 8000
_NUMBERED_FIGURE = re.compile(r"(?:Figure|Fig\.|图) ?\d+(?:[.-]\d+)*[.:：]? (?![a-z]|所示)")
_BOX_TITLE = re.compile(r"(?:^|[ -])title(?: |$)")
_CAPTION = re.compile(r"(?:^|[ -])(?:title|caption|thumbcaption)(?: |$)")
_FIGURES = {"figure", "imageblock", "thumb", "figcenter", "wp-caption"}
_NOTE_LINK = re.compile(r"footnote|noteref|fnanchor")
_TEX = re.compile(r"\\[(\[]\s*(.*?)\s*\\[)\]]|\{\\displaystyle (.*)\}|\$\$?(.*?)\$\$?", re.DOTALL)
_MATHML = {
    "mfrac": r"\frac{{{}}}{{{}}}",
    "msup": "{}^{{{}}}",
    "mover": "{}^{{{}}}",
    "msub": "{}_{{{}}}",
    "munder": "{}_{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
    "munderover": "{}_{{{}}}^{{{}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
}


def parsed(text: str) -> HtmlElement:
    # An HTML parser leaves XHTML's empty tags open, and lxml refuses text with control codes.
    text = re.sub(r"<(?!br|hr|img)([a-zA-Z]\w{0,20})\b([^<>]{0,500})/>", r"<\1\2></\1>", text)
    text = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:x0*1[0-9a-fA-F]|0*(?:[1-8]|2[0-9]));", "", text)
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        return lxml.html.document_fromstring(text.encode(errors="replace"), parser)
    except lxml.etree.ParserError:
        return lxml.html.document_fromstring("<p></p>")


def formula(tex: str, is_displayed: bool) -> str:
    """As the readers of other formats hand one over."""
    tag = "div" if is_displayed else "span"
    return f'<{tag} class="math">{html.escape(tex)}</{tag}>'


def classes(element: HtmlElement) -> list[str]:
    return f"{element.get('class', '')} {element.get('epub:type', '')} {element.get('data-type', '')}".lower().split()


def text_of(element: HtmlElement) -> str:
    return clean_line(element.text_content())


def tidy(content: HtmlElement) -> None:
    mark_formulas(content)
    for picture in content.xpath(".//svg//image"):
        source = picture.get("xlink:href") or picture.get("href", "")
        next(picture.iterancestors("svg")).addprevious(content.makeelement("img", src=source))
    lxml.etree.strip_elements(content, *_UNSEEN, with_tail=False)
    _place_footnotes(content)
    for element in list(content.iter("sup", "sub")):
        if element.find(".//tex") is None:
            _fill(element, "span", raised(element.tag, text_of(element)))
    _with_one_language(content)
    for element in list(content.iterdescendants("div", "aside", "section", "details", "p", "blockquote", "figure")):
        names = classes(element)
        if (element.tag == "figure" or _FIGURES.intersection(names)) and element.find(".//img") is not None:
            _as_figure(element)
        elif label := _box_kind(element, names):
            _as_admonition(element, label)
    for line in content.xpath(
        ".//*[self::p or self::div][preceding-sibling::*[1][.//img or self::img][not(normalize-space())]]"
    ):
        if _NUMBERED_FIGURE.match(text := text_of(line)) and len(text) < 200 and line.find(".//img") is None:
            line.tag = "figcaption"
    for table in reversed(list(content.iter("table"))):
        _as_table_or_layout(table)
    for group in list(content.iter("hgroup")):
        if headings := list(group.iter(*HEADINGS)):
            _fill(group, headings[0].tag, ": ".join(filter(None, map(text_of, group))))
    for heading in content.xpath(
        "(.//blockquote | .//li | .//dd)//*[self::h1 or self::h2 or self::h3 or self::h4 or self::h5 or self::h6]"
    ):
        if not heading.get("data-target"):
            _embolden(heading, text_of(heading))
    for terms in list(content.iter("dl")):
        _as_definitions(terms)


def mark_formulas(content: HtmlElement) -> None:
    """Each becomes a `tex` element."""
    found = content.xpath(
        ".//math | .//script[starts-with(@type, 'math/tex')]"
        " | .//*[contains(@class, 'math') or contains(@class, 'katex')]"
    )
    for element in found:
        names = set(classes(element))
        if element.tag in ("math", "script") or names & {
            "math",
            "arithmatex",
            "katex",
            "katex-display",
            "mwe-math-element",
        }:
            for number in element.find_class("eqno"):
                number.drop_tree()
            mathml = next(element.iter("math"), None)
            tex = _tex_of(mathml) if mathml is not None else element.get("alt") or element.text_content().strip()
            is_displayed = element.tag == "div" or names & {"katex-display", "display"} or tex.startswith("\\[")
            is_displayed = is_displayed or "display" in element.get("type", "")
            is_displayed = is_displayed or (mathml is not None and mathml.get("display") == "block")
            is_displayed = is_displayed or (mathml is not None and tex.startswith("\\begin{matrix}"))
            if tex:
                _fill(element, "tex", (bare[1] or bare[2] or bare[3] or "") if (bare := _TEX.fullmatch(tex)) else tex)
                element.attrib.clear()
                element.set("display", "block" if is_displayed else "inline")


def _tex_of(mathml: HtmlElement) -> str:
    stated = mathml.xpath(".//annotation[contains(@encoding, 'tex')]/text() | @alttext[contains(., '\\')]")
    if stated:
        return str(stated[0]).strip()
    inner = [_tex_of(child) for child in mathml if not child.tag.startswith("annotation")]
    if (shape := _MATHML.get(mathml.tag)) and len(inner) >= (3 if mathml.tag in ("msubsup", "munderover") else 2):
        return shape.format(*inner)
    text = {"mtable": r" \\ ", "mtr": " & "}.get(mathml.tag, " ").join(inner) or text_of(mathml)
    around = {
        "msqrt": r"\sqrt{%s}",
        "mtext": r"\text{%s}",
        "mtable": r"\begin{matrix}%s\end{matrix}",
        "mfenced": "(%s)",
    }
    return around.get(mathml.tag, "%s") % text if text else ""


def _fill(element: HtmlElement, tag: str, text: str) -> None:
    element.tag, element.text, element[:] = tag, text, []


def _embolden(element: HtmlElement, text: str) -> None:
    _fill(element, "p", "")
    lxml.etree.SubElement(element, "strong").text = text


def _place_footnotes(content: HtmlElement) -> None:
    """A note follows the paragraph that refers to it, so that it stays with its section."""
    marks = [
        link
        for link in content.iter("a")
        if "#" in link.get("href", "") and re.fullmatch(r"\W?(?:\d{1,3}|[*†‡])(?::\d)?\W?", text_of(link))
        if _NOTE_LINK.search(f"{classes(link)} {link.get('role')}")
        or "sup" in (link.getparent().tag, *(c.tag for c in link))
    ]
    targets = {element.get("id"): element for element in content.xpath(".//*[@id]")} if marks else {}
    last: dict[HtmlElement, HtmlElement] = {}
    for link in marks:
        mark, note = (
            raised("sup", text_of(link).strip("[]()").partition(":")[0]),
            targets.pop(link.get("href")[1:], None),
        )
        _fill(link, "span", mark)
        holders = list(link.iterancestors("p", "ul", "ol", "dl", "table", *HEADINGS))
        if note is None or not holders or note.tag not in ("li", "aside", "div", "p") or note in link.iterancestors():
            continue
        for back in note.xpath(".//a[starts-with(@href, '#')][string-length() < 6] | ./*[@class='label']"):
            back.drop_tree()
        first = note[0] if len(note) and note[0].tag == "p" and not (note.text or "").strip() else note
        first.text = f"{mark} {(first.text or '').lstrip()}"
        note.tag, note.tail = "div", None
        note.attrib.clear()
        last.get(holders[-1], holders[-1]).addnext(note)
        last[holders[-1]] = note


def _with_one_language(content: HtmlElement) -> None:
    """Of tabs that give the same code in many languages, the first is kept, as a browser shows it."""
    tabs = content.xpath(".//div[@class='admonition tab']")
    languages = {tab: tab.xpath("string(./pre/@class)") if len(tab) == 2 else "" for tab in tabs}
    repeats = {
        tab for tab in tabs if (before := languages.get(tab.getprevious())) and languages[tab] not in ("", before)
    }
    for tab in tabs:
        if tab in repeats:
            tab.drop_tree()
        elif len(tab) == 2 and (tab.getnext() in repeats or not text_of(tab[1])):
            tab.remove(tab[0])
            tab.attrib.clear()


def _box_kind(element: HtmlElement, names: list[str]) -> str:
    kinds = [name.rpartition("-")[2] for name in names if not _BOX_TITLE.search(name)]
    kind = next(filter(wording("admonitions").fullmatch, kinds), "")
    is_box = element.tag == "details" or _BOXES.intersection(names) or (kind in names and element.tag != "section")
    # A chapter or a whole page may carry such a class too.
    if not is_box or sum(1 for _heading in element.iter(*HEADINGS)) > 1 or len(element.text_content()) > _LONGEST_BOX:
        return ""
    return {"seealso": "See also", "": "Note"}.get(kind, kind.capitalize())


def _as_admonition(box: HtmlElement, label: str) -> None:
    for element in box.iterdescendants():
        if element.tag in ("summary", "th", *HEADINGS) or _BOX_TITLE.search(element.get("class", "")):
            label = text_of(element).rstrip(":：") or label
            element.drop_tree()
            break
        if element.tag in ("p", "pre", "li", "thead"):
            break
    for icon in box.xpath("./table//td[@class='icon' or @rowspan]"):
        icon.drop_tree()
    title, inner = box.makeelement("p"), box.makeelement("div")
    _embolden(title, label)
    inner.text, inner[:] = box.text, list(box)
    box.tag, box.text, box[:] = "blockquote", None, [title, inner]
    box.attrib.pop("class", None)
    if not text_of(inner) and inner.find(".//img") is None:
        box.drop_tree()


def _as_figure(figure: HtmlElement) -> None:
    for element in figure.iterdescendants():
        if element.tag == "figcaption" or _CAPTION.search(element.get("class", "")):
            element.tag, element.tail = "figcaption", None
            figure.append(element)
            break
    figure.tag = "div"


def rows_of(table: HtmlElement) -> list[list[HtmlElement]]:
    return [cells for row in table.xpath("./tr | ./*/tr") if (cells := row.xpath("./td | ./th"))]


def _as_table_or_layout(table: HtmlElement) -> None:
    """A table that only lays out the page, or whose cells hold more than a line can, becomes a run of blocks."""
    rows = rows_of(table)
    is_grid = len(rows) > 1 and max(map(len, rows)) > 1
    if not is_grid or next(table.iterdescendants("table", *HEADINGS[:3]), None) is not None or _holds_code(table):
        for element in [table, *table.xpath("./* | ./*/tr"), *(cell for row in rows for cell in row)]:
            element.tag = "div"


def _holds_code(table: HtmlElement) -> bool:
    return any("\n" in code.text_content().strip() for code in table.iter("pre"))


def _as_definitions(terms: HtmlElement) -> None:
    """The terms open the first paragraph of what defines them."""
    waiting: list[HtmlElement] = []
    for element in terms.xpath("./dt | ./dd | ./div/dt | ./div/dd"):
        if element.tag == "dt":
            waiting.append(element)
        elif waiting:
            opening = _first_paragraph(element)
            term = element.makeelement("strong")
            term.tail, opening.text = f": {opening.text or ''}", None
            opening.insert(0, term)
            for each in waiting:
                each.tag, each.tail = "term", ", " if each is not waiting[-1] else None
                term.append(each)
            waiting = []
        element.tag = "div"
    terms.tag = "div"


def _first_paragraph(element: HtmlElement) -> HtmlElement:
    while len(element) and not (element.text or "").strip() and element[0].tag in _BLOCKS:
        if element[0].tag not in ("p", "div"):
            element.insert(0, element.makeelement("p"))
        element = element[0]
    return element


def drop_menus(content: HtmlElement, site: str) -> None:
    """Lists and lines that do nothing but lead to other places of the same source or site."""

    def leads_within(link: HtmlElement) -> bool:
        address = link.get("href")
        return address is not None and (is_local(address) or bool(site and address.startswith(site)))

    def is_menu(element: HtmlElement, links: Iterable[HtmlElement]) -> bool:
        linked = sum(_letters(link) for link in links if leads_within(link))
        return linked > 0.8 * _letters(element) and element.find(".//img") is None

    for element in content.xpath(".//*[self::ul or self::ol or self::dl or self::p or self::div][.//a[@href]]"):
        is_line = element.tag != "div" or next(element.iterdescendants(*_BLOCKS), None) is None
        is_inner = next(element.iterancestors("li", "td", "dd"), None) is not None
        if (
            is_line
            and not is_inner
            and element.find(".//*[@data-target]") is None
            and is_menu(element, element.iter("a"))
        ):
            element.drop_tree()


def _letters(element: HtmlElement) -> int:
    return len(re.sub(r"(?i)[\W\d]+|\b(?:next|previous|prev|up)\b|[上下]一[页章节篇]", "", element.text_content()))
