"""HTML as a run of headings with Markdown under each."""

import re
import textwrap
import unicodedata
from collections.abc import Set
from urllib.parse import urljoin, urlsplit

import lxml.html
from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag
from lxml.html import HtmlElement
from markdownify import MarkdownConverter

from plainlearn.documents.files import SourceFiles, is_local
from plainlearn.documents.formats.page import Part
from plainlearn.documents.formats.tidying import HEADINGS, drop_menus, text_of, tidy
from plainlearn.documents.tree import Hyperlink
from plainlearn.documents.writing import as_paragraph, clean_line, clean_text, code_span, destination, escaped, fenced
from plainlearn.workspace.text import printable

# No text holds a control code, so these can mark the place of a heading and of a line's end.
_HEADING, _BREAK = "\x01", "\x02"
_BELOW_ALL = 99
_LANGUAGE = re.compile(r"(?:language|lang|highlight(?:-source)?|sourceCode|brush:)[- ]([\w+#-]+)")
_BADGE = re.compile(r"(?i)shields\.io|badge|travis-ci|codecov|\blogo\b|[-_]logo|icon|avatar|spacer|emoji")
_WIDEST_SPAN = 30
# AsciiDoc leaves its macros as they are in a literal block.
_POINTER = re.compile(r"(?<=[Ss]ee )linkgit:([\w.-]+)\[(\d)\]")


def parts_of(content: HtmlElement, file: str, files: SourceFiles) -> list[Part]:
    """The content is changed. `file` is its name in the source, or its address."""
    tidy(content)
    drop_menus(content, "" if is_local(file) else "{}://{}/".format(*urlsplit(file)))
    parts = [Part(0, "")]
    for heading in [each for each in content.iter(*HEADINGS) if next(each.iterancestors(*HEADINGS), None) is None]:
        for line_break in heading.iter("br"):
            line_break.text = " "
        target, level = heading.get("data-target", ""), heading.get("data-level", "")
        if text_of(heading) or target:
            depth = _BELOW_ALL if target else int(level) if re.fullmatch("[0-9]{1,2}", level) else int(heading.tag[1])
            parts.append(Part(depth, text_of(heading), "", _anchor(heading), target, file=heading.get("data-file", "")))
            heading.tag, heading.text, heading[:] = "heading", None, []
        else:
            heading.tag, heading[:] = "div", heading.findall(".//img")
    soup = BeautifulSoup(lxml.html.tostring(content, encoding="unicode", with_tail=False), "lxml")
    bodies = _Converter(file, files).convert_soup(soup).split(_HEADING)
    holder = 0
    for index, body in enumerate(bodies):
        holder = holder if parts[index].target else index
        parts[holder] = parts[holder]._replace(body=f"{parts[holder].body}\n\n{_finished(body)}".strip("\n"))
    return parts


def links_in(content: HtmlElement, base: str = "") -> list[Hyperlink]:
    links = (Hyperlink(text_of(link), _joined(base, link.get("href", "").strip())) for link in content.iter("a"))
    return [link for link in links if link.address]


def _joined(base: str, address: str) -> str:
    try:
        return urljoin(base, address) if address else ""
    except ValueError:
        return ""


def _anchor(heading: HtmlElement) -> str:
    own = heading.xpath("@id | .//*/@id | .//a/@name")
    parent = heading.getparent()
    opens_parent = parent.tag in ("section", "div", "article") and heading in parent[:4] and parent.get("id")
    return printable(str(own[0] if own else opens_parent or ""))


def _finished(body: str) -> str:
    return (
        re.sub(r"\A(?:\s*---\n)+|(?<=\n\n)---\Z", "", body.replace(_BREAK, "").strip() + "\n")
        .strip()
        .removesuffix("\n\n---")
    )


def _block(text: str) -> str:
    return f"\n\n{text}\n\n" if text else ""


def _with_plain_brackets(markdown: str, is_last: bool) -> str:
    """A bracket keeps its backslash only where it could make a link, a footnote or a box to tick."""
    if "\\](" in markdown:
        return markdown
    ending = "" if is_last else "|$"
    harmless = rf"(?<!\[)\\\[(?!\\\[|[\^!]|[ xX]\\\])|\\\](?![(:]{ending})"
    return re.sub(rf"\\\\|{harmless}", lambda found: found[0] if found[0] == "\\\\" else found[0][1], markdown)


def _is_punctuation(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"


class _Converter(MarkdownConverter):
    """Where markdownify's own Markdown would be read back as something else, or is not that of a body."""

    def __init__(self, file: str, files: SourceFiles) -> None:
        super().__init__(bullets="-")
        self._file, self._files = file, files

    def process_text(self, el: NavigableString, parent_tags: Set[str] = frozenset()) -> str:
        if "pre" in parent_tags or "tex" in parent_tags:
            return _POINTER.sub(r"\1(\2)", printable(str(el)))
        text = clean_text(str(el))
        before, after = el.previous_sibling, el.next_sibling
        opens = _is_block(before) if before is not None else _is_block(el.parent)
        if _is_block(after) if after is not None else _is_block(el.parent):
            text = text.rstrip()
        if "_noformat" not in parent_tags:
            text = escaped(text) if "a" in parent_tags else _with_plain_brackets(escaped(text), after is None)
        if opens and "_noformat" not in parent_tags:
            return text.lstrip() if "_inline" in parent_tags else as_paragraph(text.lstrip())
        return text

    def convert_heading(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        return _block(_HEADING)

    def convert_p(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        if "pre" in parent_tags:
            return f"{text}\n"
        if "_inline" in parent_tags:
            return f" {text.strip()} "
        if text.count("$") == 1 and "`" not in text:
            # It takes two to make a formula.
            text = text.replace("\\$", "$")
        # A break at the edge of a paragraph would show as a backslash, and two in a row part paragraphs.
        text = re.sub(rf"(?:\\{_BREAK}\n\s*+){{2,}}|\\{_BREAK}\n\s*+\Z|\\{_BREAK}\n(?=\n)", "\n\n", text)
        text = re.sub(rf"(?m)^\\{_BREAK}\n", "", text).strip()
        return _block(as_paragraph(text) if el.name == "p" and el.find(_is_block) is None else text)

    convert_div = convert_section = convert_article = convert_main = convert_aside = convert_center = convert_p
    convert_header = convert_footer = convert_figure = convert_address = convert_body = convert_summary = convert_p

    def convert_br(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        return "\n" if "pre" in parent_tags else " " if parent_tags & {"_inline", "_noformat"} else f"\\{_BREAK}\n"

    def _stressed(self, mark: str, el: Tag, text: str, parent_tags: Set[str]) -> str:
        same = {"em", "i", "cite", "var", "figcaption"} if mark == "*" else {"strong", "b", "dfn"}
        core = text.strip()
        if not core or "\n" in core or parent_tags & {"_noformat", *same}:
            return text
        start, end = text[: text.index(core)], text[text.index(core) + len(core) :]
        # Between a letter and punctuation, as is usual in Chinese, Markdown does not take the mark for one.
        before = el.previous_sibling.get_text()[-1:] if el.previous_sibling else ""
        after = el.next_sibling.get_text()[:1] if el.next_sibling else ""
        start = start or " " * (before.isalnum() and _is_punctuation(core[0]))
        end = end or " " * (after.isalnum() and _is_punctuation(core[-1]))
        touches = isinstance(el.previous_sibling, Tag) and el.previous_sibling.name in same and before.strip()
        return text if touches and not start else f"{start}{mark}{core}{mark}{end}"

    def convert_em(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        return self._stressed("*", el, text, parent_tags)

    def convert_strong(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        return self._stressed("**", el, text, parent_tags)

    convert_i = convert_cite = convert_var = convert_em
    convert_b = convert_dfn = convert_mark = convert_strong

    def convert_term(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        return " ".join(text.replace(f"\\{_BREAK}", "").split()).rstrip(":：¶")

    def convert_figcaption(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        caption = re.sub(r"(?<!\\)\*\*", "", " ".join(text.replace(f"\\{_BREAK}", "").split()))
        return _block(caption and f"*{caption}*")

    def convert_q(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        return f"“{text}”"

    def convert_code(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        if "_noformat" in parent_tags or "\n" in text:
            return text
        code = clean_line(el.get_text())
        touches = isinstance(el.previous_sibling, Tag) and el.previous_sibling.name == el.name
        return " " * (touches or text[:1] == " ") + (code and code_span(code)) + " " * (text[-1:] == " ")

    convert_kbd = convert_samp = convert_tt = convert_code

    def convert_pre(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        code = textwrap.dedent("\n".join(line.rstrip() for line in text.split("\n"))).strip("\n")
        if not code or "pre" in parent_tags:
            return code
        if "_inline" in parent_tags:
            return code_span(code.strip())
        holders = [el.find("code"), el, el.parent, el.parent and el.parent.parent]
        names = " ".join(name for tag in holders if isinstance(tag, Tag) for name in tag.get_attribute_list("class"))
        language = found[1] if (found := _LANGUAGE.search(names)) else ""
        return _block(fenced(code, "" if language in ("default", "none") else language))

    def convert_tex(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        if el.get("display") == "block" and "_inline" not in parent_tags:
            return _block("\n".join(["$$", *filter(None, map(str.strip, text.split("\n"))), "$$"]))
        return f"${' '.join(text.split())}$"

    def convert_a(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        address = str(el.get("href") or "").strip()
        address = address if is_local(self._file) else _joined(self._file, address)
        is_here = address.partition("#")[0] == self._file
        if is_here or not address.startswith(("http://", "https://")) or "_noformat" in parent_tags:
            return text
        if not (core := text.strip()) or "\n" in core or el.find("img"):
            return text
        return text.replace(core, f"[{core}]({destination(address)})", 1)

    def convert_img(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        source, description = str(el.get("data-src") or el.get("src") or ""), clean_line(str(el.get("alt") or ""))
        if "pre" in parent_tags or not source or (not source.startswith("data:") and _BADGE.search(source)):
            return ""
        description = "" if description == source or re.fullmatch(r"\S+\.\w{3,4}", description) else description
        name = source if source in self._files.pictures else self._files.picture(self._file, source)
        if name is None:
            return ""
        picture = f"![{escaped(description)}]({destination(name)})"
        stands_in_text = any(
            isinstance(s, NavigableString) and s.strip() for s in (el.previous_sibling, el.next_sibling)
        )
        return picture if stands_in_text or "_inline" in parent_tags else _block(picture)

    def convert_li(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        return text

    def convert_list(self, el: Tag, text: str, parent_tags: Set[str]) -> str:
        return text

    def process_tag(self, node: Tag, parent_tags: Set[str] | None = None) -> str:
        """markdownify counts an item's and a row's siblings anew for each, so lists and tables are made here."""
        within = {*(parent_tags or ()), node.name}
        if node.name in ("ul", "ol") and not within & {"_inline", "pre"} and node.find("heading") is None:
            return self._list(node, within)
        if node.name == "table" and node.find("heading") is None:
            return self._table(node, within)
        return str(super().process_tag(node, parent_tags))  # type: ignore[misc]

    def _list(self, node: Tag, within: set[str]) -> str:
        items: list[str] = []
        for child in node.children:
            text = self.process_tag(child, within) if isinstance(child, Tag) else self.process_text(child)  # type: ignore[arg-type]
            if text := self.convert_p(node, text, within).strip():
                is_inner = items and isinstance(child, Tag) and child.name in ("ul", "ol")
                items.append(f"{items.pop()}\n{text}" if is_inner else text)
        start = int(first) if re.fullmatch("[0-9]{1,6}", first := str(node.get("start"))) else 1
        marks = [f"{start + n}. " if node.name == "ol" else "- " for n in range(len(items))]
        items = [
            mark + re.sub(r"\n(?=.)", "\n" + " " * len(mark), item) for mark, item in zip(marks, items, strict=True)
        ]
        text = ("\n\n" if any("\n\n" in item for item in items) else "\n").join(items)
        is_tight = node.parent is not None and node.parent.name == "li" and start == 1
        return f"\n{text}\n\n" if is_tight else _block(text)

    def _table(self, node: Tag, within: set[str]) -> str:
        rows: list[list[str]] = []
        # For each column, the last row that a cell above reaches.
        reaches: dict[int, int] = {}
        for number, row in enumerate(node.find_all("tr")):
            rows.append([])
            for cell in row.find_all(("td", "th"), recursive=False):
                while reaches.get(len(rows[-1]), -1) >= number:
                    rows[-1].append("")
                text = "".join(self.process_element(child, {*within, "_inline"}) for child in cell.children)  # type: ignore[attr-defined]
                for column in range(_span(cell, "colspan")):
                    reaches[len(rows[-1])] = number + _span(cell, "rowspan") - 1
                    rows[-1].append("" if column else " ".join(text.split()).replace("|", "\\|"))
        rows = [row for row in rows if any(row)]
        width = max(map(len, rows), default=0)
        first = node.find("tr")
        has_head = isinstance(first, Tag) and (first.find("th") or node.find("thead"))
        rows = [row + [""] * (width - len(row)) for row in (rows if has_head else [[], *rows])]
        lines = [f"| {' | '.join(row)} |" for row in [*rows[:1], ["---"] * width, *rows[1:]]]
        caption = escaped(clean_line(title.get_text())) if (title := node.find("caption")) else ""
        return _block(caption and f"*{caption}*") + _block("\n".join(lines) if width else "")


def _span(cell: Tag, name: str) -> int:
    return min(int(span), _WIDEST_SPAN) or 1 if re.fullmatch("[0-9]{1,4}", span := str(cell.get(name))) else 1


_BLOCK_TAGS = frozenset(
    {"p", "div", "section", "article", "main", "aside", "header", "footer", "center", "figure", "figcaption", "body"}
    | {"blockquote", "ul", "ol", "li", "pre", "table", "td", "th", "hr", "br", "heading", "address"}
)


def _is_block(node: object) -> bool:
    return isinstance(node, Tag) and (node.name in _BLOCK_TAGS or node.get("display") == "block")
