"""A folder of pages as one book."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import unquote

from plainlearn.documents.assembling import Headed, nested
from plainlearn.documents.files import SourceFiles, beside, is_local
from plainlearn.documents.formats.choosing import BOOKS, PAGES, SUFFIXES, read_page, size_limit, suffix_of
from plainlearn.documents.formats.page import Page, Part, Progress, section_of, title_from_name
from plainlearn.documents.navigation import Entry, Navigation, navigation_of
from plainlearn.documents.pruning import role_of
from plainlearn.documents.tokens import content_terms
from plainlearn.documents.tree import Document, Section
from plainlearn.documents.writing import clean_title
from plainlearn.workspace.errors import LearnError, MissingExtraError
from plainlearn.workspace.messages import _

MOST_FILES = 2000
_FRONT_PAGE = re.compile(r"(?i)(?:.*/)?(?:_?index|readme|contents|toc|home)(?:\.[a-z]{2}(?:-\w+)?)?\.\w+")
_OF_A_REPOSITORY = re.compile(
    r"(?i)(?:.*/)?(?:licen[cs]e|copying|requirements|robots|cmakelists"
    r"|code.of.conduct|_\w+bar|_coverpage|404)\b[^/]*"
)
_FIGURE = re.compile(r"(?i)(?:^|/)(?:img|images?|figs?|figures?)/.*\.pdf$")
_GREETING = re.compile(r"(?i)^welcome to (?:the )?|['’]s documentation!?$|!$")
_DEEPEST_PAGE = 30


def read_folder(files: SourceFiles, name: str, progress: Progress) -> Document:
    navigation = navigation_of(files)
    texts = _texts(files, navigation.folder if navigation else "")
    if navigation and navigation.entries:
        files.generator = navigation.generator
        return _Book(files, progress, len(texts)).as_listed(navigation, name, texts)
    if len(texts) > MOST_FILES:
        raise LearnError(_("it holds more than {n} documents; give a folder inside it", n=MOST_FILES), name)
    pages = [text for text in texts if suffix_of(text) in PAGES]
    # Beside a manual's pages, its text files are what they were made from, and its PDF is the same manual again.
    if len(pages) >= 10 and len(pages) > 0.5 * len(texts):
        texts, files.generator = pages, "html"
    book = _Book(files, progress, len(texts)).as_found(name, texts)
    return replace(book, root=replace(book.root, title=navigation.title)) if navigation and navigation.title else book


def read_listed(files: SourceFiles, front: str, page: Page, progress: Progress) -> Document | None:
    """A page that is a table of contents stands for the files that it links to."""
    linked = [name for name in _linked(front, page) if suffix_of(name) in SUFFIXES and files.path(name)]
    if not (page.is_contents and len(linked) >= 3) and not any(part.target for part in page.parts):
        return None
    book = _Book(files, progress, len(linked) + 1)
    book.pages[front] = page
    entries = [Entry(1, "", name) for name in (front, *linked)]
    return book.as_listed(Navigation("", front, entries, "", is_rooted=True), front, ())


def _texts(files: SourceFiles, folder: str) -> list[str]:
    """A text that is there in several formats, or under several names, counts once."""
    best: dict[str, str] = {}
    for name in files.names:
        is_inside = folder in ("", ".") or name.startswith(f"{folder}/")
        is_inside = is_inside and not _FIGURE.search(name)
        if is_inside and suffix_of(name) in SUFFIXES and not _OF_A_REPOSITORY.fullmatch(name) and files.path(name):
            twin = best.setdefault(stem := posixpath.splitext(name)[0], name)
            best[stem] = min(twin, name, key=lambda file: SUFFIXES.index(suffix_of(file)))
    # Of a file and a link to it, the front page is kept, or else the file.
    ranked = sorted(best.values(), key=lambda name: (bool(_FRONT_PAGE.fullmatch(name)), not files.is_link(name)))
    kept = set({files.path(name): name for name in ranked}.values())
    return [name for name in best.values() if name in kept]


def _linked(file: str, page: Page) -> list[str]:
    addresses = (unquote(re.split("[#?]", link.address)[0]) for link in page.links if is_local(link.address))
    return [name for name in dict.fromkeys(beside(file, each) for each in addresses if each) if name != file]


class _Book:
    def __init__(self, files: SourceFiles, progress: Progress, total: int) -> None:
        self.files, self.pages = files, dict[str, Page | None]()
        self._progress, self._total = progress, total
        self._placed: set[str] = set()
        self._open: list[str] = []
        # The book's title, and the terms of the last page's.
        self._named, self._last = "", set[str]()

    def as_listed(self, navigation: Navigation, name: str, texts: Sequence[str]) -> Document:
        self._open.append(navigation.file * (not navigation.is_rooted))
        self._named = navigation.title
        chapters = self._tree(navigation.entries)
        root = Section(navigation.title or self._title(name), children=chapters)
        if navigation.is_rooted and chapters:
            root = replace(chapters[0], title=navigation.title or _GREETING.sub("", chapters[0].title))
            root = replace(root, children=(*_without_lists(root), *chapters[1:]))
        used, kinds = {*self._placed, *self.files.included, navigation.file}, set(map(suffix_of, self._placed))
        unlisted = [text for text in texts if text not in used and suffix_of(text) in kinds]
        return self._document(root, name, navigation.author, True, unlisted)

    def as_found(self, name: str, texts: Sequence[str]) -> Document:
        pages = {text: page for text in texts if (page := self._page(text)) and (page.parts[0].body or page.parts[1:])}
        if not pages:
            cause = self.files.problems[0] if self.files.problems else None
            message = cause.message if cause else _("it holds no Markdown, text, HTML, PDF or EPUB to read")
            raise LearnError(message, f"{name}/{cause.file}" if cause else name)
        if len(pages) == 1:
            return self._document(self._tree([Entry(1, "", *pages)])[0], name, None, True)
        fronts = filter(_FRONT_PAGE.fullmatch, pages)
        front = min(
            fronts,
            key=lambda text: (text.count("/"), not pages[text].following, -len(_linked(text, pages[text]))),
            default="",
        )
        if front and any(part.target for part in pages[front].parts):
            return self.as_listed(Navigation("", front, [Entry(1, "", front)], "", is_rooted=True), name, list(pages))
        entries, is_ordered = _in_order(pages, front)
        chapters = self._tree(entries)
        root = Section(title_from_name(name), children=chapters)
        if chapters and chapters[0].file == front and "/" not in front:
            # A front page with sections of its own is the first chapter.
            root = (
                replace(root, title=chapters[0].title)
                if chapters[0].children
                else replace(chapters[0], children=chapters[1:])
            )
        return self._document(root, name, pages[front].author if front else None, is_ordered)

    def _title(self, name: str) -> str:
        """A repository's README names it."""
        heading = re.search(r"(?m)^# +([^\n<\[!]{2,60})$", self.files.text("README.md")[:500])
        return clean_title(heading[1]) if heading else title_from_name(name)

    def _document(
        self, root: Section, name: str, author: str | None, is_ordered: bool, unlisted: Sequence[str] = ()
    ) -> Document:
        self._progress(self._total, self._total)
        left_out = [title for page in self.pages.values() if page for title in page.left_out]
        return Document(root, name, author=author, is_ordered=is_ordered, left_out=(*left_out, *unlisted))

    def _page(self, name: str) -> Page | None:
        if name not in self.pages:
            self.pages[name] = None
            try:
                data = self.files.read(name, size_limit(name)) or b""
                self.pages[name] = read_page(data, name, self.files, lambda _done, _total: None)
            except MissingExtraError:
                raise
            except LearnError as error:
                self.files.report(name, error.message, error.line or 1)
            self._progress(min(len(self.pages), self._total), self._total)
        return self.pages[name]

    def _tree(self, entries: Sequence[Entry]) -> tuple[Section, ...]:
        return nested(Headed(entry.depth, self._section(entry.file, entry.title)) for entry in entries)

    def _section(self, file: str, title: str) -> Section:
        """One that cannot be read is left empty, and is pruned unless others stand below it."""
        lister, empty = self._open[-1] if self._open else "", Section(clean_title(title))
        if file in self._open or len(self._open) > _DEEPEST_PAGE:
            circle = " → ".join([*self._open[self._open.index(file) if file in self._open else 0 :], file])
            self.files.report(
                lister, _("its contents lead in a circle ({circle}), so each page is read once", circle=circle)
            )
            return empty
        if not file or file in self._placed:
            return empty
        if not self.files.path(file):
            self.files.report(lister, _("{name} is not in the source's folder, so it is not included", name=file))
            return empty
        self._placed.add(file)
        if not (page := self._page(file)):
            return empty
        self._open.append(file)
        section = section_of(page, file, title, self._target)
        self._open.pop()
        listed, before, self._last = clean_title(title), self._last, content_terms(section.title)
        if listed and section.title == self._named:
            return replace(section, title=listed)
        # A page of exercises often bears its chapter's title, and only the navigation says what it is.
        is_ambiguous = (
            listed and self._last & before and not self._last & content_terms(listed) and listed != section.title
        )
        return replace(section, title=f"{section.title}: {listed}") if is_ambiguous else section

    def _target(self, part: Part) -> Section:
        return self._section(part.target, part.title)


def _without_lists(front: Section) -> Iterator[Section]:
    """A front page's heading that only introduces a list of pages gives way to those pages."""
    for section in front.children:
        pages = [child for child in section.children if child.file != front.file]
        if section.file == front.file and pages and len(pages) == len(section.children) and section.words < 80:
            role = role_of(section.title)
            yield from (replace(page, role=role) if role != "text" else page for page in pages)
        else:
            yield section


def _in_order(pages: dict[str, Page], front: str) -> tuple[list[Entry], bool]:
    """By the links from page to page, a table of contents, or numbers. The flag says whether any gave an order."""
    chain, name = dict[str, int](), front
    while name in pages and name not in chain:
        chain[name] = chain.get(_relative(name, pages[name].above), 0) + (name != front)
        name = _relative(name, pages[name].following)
    if len(chain) > 0.6 * len(pages):
        return [Entry(max(chain.get(name, 1), 1), "", name) for name in dict.fromkeys([*chain, *pages])], True
    # Texinfo's links go from a section to the next of its own depth, so there a page's menu comes first.
    walked, pending = dict[str, int](), [(front, 0)] * bool(front)
    while pending:
        name, depth = pending.pop()
        if name in pages and name not in walked:
            walked[name], links = depth, _linked(name, pages[name])
            below = [each for each in links if each in pages and _relative(each, pages[each].above) == name]
            pending += [
                (_relative(name, pages[name].following), depth or 1),
                *((each, depth + 1) for each in below[::-1]),
            ]
    if len(walked) > 0.6 * len(pages):
        return [Entry(walked.get(name) or 1, "", name) for name in dict.fromkeys([*walked, *pages])], True
    listed = dict.fromkeys([front, *(name for name in _linked(front, pages[front]) if name in pages)] if front else [])
    if len(listed) >= 0.6 * len(pages):
        # What the front page does not name follows, in the order in which the others lead to it.
        for name in list(listed):
            listed |= dict.fromkeys(other for other in _linked(name, pages[name]) if other in pages)
        return [Entry(1, "", name) for name in dict.fromkeys([*listed, *pages])], True
    numbered = sum(
        page.position is not None or bool(re.search(r"(?:^|/)\D{0,12}\d", name)) for name, page in pages.items()
    )
    books = sum(suffix_of(name) in BOOKS for name in pages)
    return list(_by_folder(list(pages), pages, "")), numbered >= 0.6 * len(pages) and books < len(pages)


def _relative(file: str, address: str) -> str:
    return beside(file, unquote(address.partition("#")[0]))


def _by_folder(names: Sequence[str], pages: dict[str, Page], folder: str, depth: int = 1) -> Iterator[Entry]:
    """A folder is a chapter, which its front page opens. Positions in front matter come before names."""
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault("".join(name[len(folder) :].partition("/")[:2]), []).append(name)

    def position(step: str) -> float:
        stated = pages[groups[step][0]].position
        return -1e9 if _FRONT_PAGE.fullmatch(step) else 1e9 if stated is None else stated

    for step in sorted(groups, key=position):
        first, *others = inside = groups[step]
        if not step.endswith("/") or not others:
            yield Entry(depth, "", first)
        elif len(groups) == 1:
            yield from _by_folder(inside, pages, folder + step, depth)
        elif _FRONT_PAGE.fullmatch(first) and posixpath.dirname(first) + "/" == folder + step:
            yield Entry(depth, "", first)
            yield from _by_folder(others, pages, folder + step, depth + 1)
        else:
            yield Entry(depth, title_from_name(step[:-1]))
            yield from _by_folder(inside, pages, folder + step, depth + 1)
