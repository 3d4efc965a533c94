"""A web page or a page of a manual, without its menus, banners and footers."""

import codecs
import re
from copy import deepcopy
from typing import NamedTuple
from urllib.parse import unquote

from lxml.html import HtmlElement

from plainlearn.documents.files import SourceFiles, beside, is_local
from plainlearn.documents.formats.conversion import links_in, parts_of
from plainlearn.documents.formats.page import Page, Part
from plainlearn.documents.formats.tidying import HEADINGS, mark_formulas, parsed, text_of
from plainlearn.documents.tokens import content_terms, word_count
from plainlearn.documents.wordings import wording
from plainlearn.documents.writing import clean_line, inline
from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError

_OF_A_MANUAL = re.compile("AsciiDoc|DocBook|Docutils|Sphinx|makeinfo|texi2|mkdocs|pandoc", re.IGNORECASE)
_ROLES = {"navigation", "banner", "contentinfo", "complementary", "search", "dialog", "alertdialog", "menu", "doc-toc"}
_AS_A_WORD = r"(?:^|[\s_-]){}(?:$|[\s_-])"
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_PIECE, _LONGEST = 12, 500_000


def read_html(text: str, file: str, files: SourceFiles, in_manual: bool = False) -> Page:
    """A manual's pages are many and clean, so the slow look for clutter and a byline is spared there."""
    page = parsed(text)
    if page.xpath("//meta[translate(@http-equiv, 'R', 'r') = 'refresh'][starts-with(@content, '0')]"):
        return Page([Part(0, "")])
    site, links = clean_line(page.findtext(".//title") or ""), links_in(page, "" if is_local(file) else file)
    following, above = ("".join(page.xpath(f"//*[@rel='{way}']/@href")[:1]) for way in ("next", "up"))
    in_manual = in_manual or bool(_OF_A_MANUAL.search(" ".join(page.xpath("//meta[@name='generator']/@content"))))
    details = _details(page) if not in_manual or not is_local(file) else _Details()
    article = None if in_manual else _Article(page)
    if files.folder and in_manual:
        _mark_toctrees(page, file)
    content = main_content(page, article)
    if article:
        article.trim(content)
    parts = parts_of(content, file, files)
    if in_manual:
        parts = [part._replace(title=re.sub(r"^[0-9]{1,2} (?=[^\sa-z])", "", part.title)) for part in parts]
    title = re.split(r" [|—–·»-] |[_|｜]", re.sub(r"^Top \((.*)\)$", r"\1", site))[0]
    # Many sites put their own name in the first heading, and the article's in the next.
    if starts := [n for n, part in enumerate(parts[:4]) if n and part.title == title and part.body]:
        parts = [Part(0, ""), *parts[starts[0] :]]
    elif len(parts) > 1 and parts[1].level == 1 and word_count(parts[0].body) < 100:
        parts[0] = Part(0, "")
    parts = _with_summary(_without_site_sections(parts) if article else parts, details.summary, title)
    return Page(parts, title, details.author, details.date, site, links, following, above)


class _Details(NamedTuple):
    author: str | None = None
    date: str | None = None
    summary: str = ""


def _details(page: HtmlElement) -> _Details:
    import trafilatura

    found = trafilatura.extract_metadata(page, extensive=False)
    return _Details(found.author and clean_line(found.author), found.date, clean_line(found.description or ""))


def _with_summary(parts: list[Part], summary: str, title: str) -> list[Part]:
    """If a page's description is its author's summary, and not the site's slogan or the text's start again."""
    is_new = content_terms(summary[:60]) - content_terms(" ".join(part.body for part in parts[:3]))
    if is_new and len(content_terms(summary) & content_terms(title)) >= 2 and re.search(r"[^.][.。]$", summary):
        parts[0] = parts[0]._replace(body=f"{inline(summary)}\n\n{parts[0].body}".strip())
    return parts


def _mark_toctrees(page: HtmlElement, file: str) -> None:
    """In a built manual of Sphinx, they still say which pages stand below this one."""
    for toctree in page.find_class("toctree-wrapper"):
        addresses = toctree.xpath(".//li[contains(@class, 'toctree-l1')]/a/@href")
        targets = dict.fromkeys(beside(file, unquote(each.partition("#")[0])) for each in addresses if is_local(each))
        toctree[:] = [page.makeelement("h6", {"data-target": target}) for target in targets]


def page_text(data: bytes, name: str, charset: str | None = None) -> str:
    """Servers and pages often name the wrong encoding, so a label counts only where the bytes leave a doubt."""
    declared = re.search(rb"(?i)(?:charset|encoding)=[\"']?([\w-]{2,20})", data[:4000])
    labels = [label for label in (charset, declared and declared[1].decode()) if label]
    names = [_codec(label) for label in labels]
    for encoding in ("utf-8-sig", *(name for name in names if name and not name.startswith(("iso8859-1", "utf")))):
        try:
            return data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
    try:
        return decode(data, name).text
    except LearnError:
        if not any(names):
            raise
    return data.decode("cp1252" if "iso8859-1" in names else "utf-8", "replace")


def _codec(label: str) -> str:
    try:
        name = codecs.lookup(label).name
    except LookupError:
        return ""
    return "gb18030" if name in ("gb2312", "gbk") else name


def _without_site_sections(parts: list[Part]) -> list[Part]:
    kept, dropping = [], None
    for part in parts:
        if dropping is None or part.level <= dropping:
            dropping = (
                part.level if wording("of_the_site").fullmatch(part.title.rstrip(":：!")) and part.level > 1 else None
            )
        if dropping is None:
            kept.append(part)
    return kept


class _Article:
    """What trafilatura takes for a page's text. It loses headings and anchors, so it serves as a second opinion."""

    def __init__(self, page: HtmlElement) -> None:
        import trafilatura

        text = trafilatura.extract(deepcopy(page), include_comments=False, fast=True)
        letters = _letters(text or "")
        starts = range(len(letters) if len(letters) < _LONGEST else 0)
        self._pieces = {letters[start : start + _PIECE] for start in starts}

    def holds(self, text: str) -> bool:
        letters = _letters(text)
        starts = range(0, max(len(letters) - _PIECE, 1), _PIECE)
        return sum(letters[start : start + _PIECE] in self._pieces for start in starts) > 0.6 * len(starts)

    def trim(self, content: HtmlElement) -> None:
        """Bylines, dates and labels go, and where the two opinions mostly agree, so does what is not in both."""
        lines = content.xpath(
            "(.//p | .//div[not(.//p or .//div or .//ul or .//ol or .//dl or .//table"
            " or .//h1 or .//h2 or .//h3 or .//h4)])"
            "[not(.//img or .//pre or .//tex or ancestor::li or ancestor::blockquote or ancestor::table or ancestor::dl"
            " or ancestor::figure or ancestor::pre or contains(@class, 'title') or contains(@class, 'caption'))]"
        )
        texts = {line: text_of(line) for line in lines}
        outside = {text for text in texts.values() if len(_letters(text)) >= _PIECE and not self.holds(text)}
        outside = outside if sum(map(len, outside)) < 0.3 * sum(map(len, texts.values())) else set()
        for line, text in texts.items():
            is_label = word_count(text) < 15 and not re.search(r"[.!?:。！？：…][\"'”’)）」]?$", text)
            leads_on = line.xpath(
                "following-sibling::*[1][not(self::p)]/descendant-or-self::*[self::pre or self::li or self::tex]"
            )
            if _is_bold_line(line):
                line.tag = "h6"
            elif (len(text) < 350 and wording("site_talk").search(text)) or (
                not leads_on and (is_label or text in outside)
            ):
                line.drop_tree()


def _is_bold_line(element: HtmlElement) -> bool:
    """Blogs use these as headings."""
    if element.tag != "p" or len(element) != 1 or element[0].tag not in ("b", "strong") or element.get("class"):
        return False
    text = element.text_content().strip()
    return text == element[0].text_content().strip() and 2 < len(text) < 60 and text[-1] not in ".:!。：！"


def _letters(text: str) -> str:
    return re.sub(r"[\W_\d]+", "", text)


def main_content(page: HtmlElement, article: _Article | None = None) -> HtmlElement:
    """The page is changed."""
    body = next(page.iter("body"), page)
    mark_formulas(body)
    for element in list(body.iter("script", "style", "template")):
        element.drop_tree()
    total = _prose_length(body)
    marked = body.xpath(".//main | .//*[@role='main'] | .//article")
    holders = [element for element in marked[:50] if _prose_length(element) > 0.5 * total]
    content: HtmlElement = holders[-1] if holders else body
    total = _prose_length(content)
    pending = list(content)
    while pending:
        element = pending.pop()
        # A wrapper of the whole text may be named after what stands beside it, as in "has-sidebar".
        if _is_clutter(element, article) and _prose_length(element) <= 0.5 * total:
            _drop(element)
        elif element.tag not in ("pre", "code"):
            pending += element
    return content


def _drop(element: HtmlElement) -> None:
    """A footnote's mark takes the space before it along."""
    before, parent = element.getprevious(), element.getparent()
    if (element.tail or "").startswith((".", ",")):
        if before is None:
            parent.text = (parent.text or "").rstrip()
        else:
            before.tail = (before.tail or "").rstrip()
    element.drop_tree()


def _prose_length(element: HtmlElement) -> int:
    return sum(len(text) for text in map(str.strip, element.xpath(".//text()[not(parent::a)]")))


def _is_clutter(element: HtmlElement, article: _Article | None) -> bool:
    if not isinstance(element.tag, str) or element.tag in ("nav", "menu") or element.get("role") in _ROLES:
        return True
    if element.tag == "footer" or (article and element.tag in ("aside", "label")):
        return bool(element.getparent().tag != "blockquote")
    if element.get("hidden") is not None or element.get("aria-hidden") == "true":
        return True
    if element.tag in ("header", "form"):
        return not element.xpath(".//h1 | .//h2 | .//h3")
    if article and element.tag == "sup" and (element.find(".//a") is not None or element.getparent().tag == "a"):
        return True
    is_permalink = element.tag == "a" and (element.getparent().tag in HEADINGS or text_of(element) in ("#", "¶", "§"))
    if is_permalink and element.get("href"):
        return not re.search(r"\w", element.text_content())
    names = element.get("class", "")
    # A section's id comes from its heading, and a lesson may well be about cookies or comments.
    if element.tag in ("div", "ul", "table", "td") and "sect" not in names:
        names += " " + element.get("id", "")
    names = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).strip()
    if names and (
        wording("menus", _AS_A_WORD).search(names) or (article and wording("clutter", _AS_A_WORD).search(names))
    ):
        return not (article and len(text := element.text_content()) > 300 and article.holds(text))
    return bool(_HIDDEN.search(element.get("style", "")))
