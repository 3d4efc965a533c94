"""A plan's kept sources, from which a day gets its passages. A chapter's file is read when it is first needed."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from plainlearn.documents.kept import from_kept
from plainlearn.documents.tokens import content_terms, likeness
from plainlearn.plans.chapters import Chapter, Passage
from plainlearn.plans.path_file import Concept, Day, PathFile, Place
from plainlearn.plans.search import Hit, Query, alike
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.paths import Workspace

_FURTHER, _LEAST_WORDS = 3, 10


class Book:
    def __init__(self, path: PathFile, read: Callable[[str], str]) -> None:
        """`read` gives the text of a file below the plan's folder."""
        self._path, self._read = path, read
        self._sources = {source.file: source for source in path.sources if source.file}
        self._chapters: dict[str, Chapter | None] = {}
        self._texts: dict[str, str | None] = {}
        # About the kept files that could not be read.
        self.problems: list[str] = []

    def chapter(self, file: str) -> Chapter | None:
        if file not in self._chapters and (source := self._sources.get(file)):
            text = self.text(file)
            self._chapters[file] = None if text is None else Chapter(source, from_kept(text, source.title))
        return self._chapters.get(file)

    @property
    def chapters(self) -> list[Chapter]:
        """The spine's in reading order, and then those of the further reading."""
        return self._opened(self._files)

    def passage(self, place: Place) -> Passage | None:
        found = (chapter := self.chapter(place.source)) and chapter.find(place.section)
        return found.cut(place.start, place.stop) if found else None

    def passages_of(self, day: Day) -> list[Passage]:
        if day.sections:
            return [passage for place in day.sections if (passage := self.passage(place))]
        return [passage for concept in day.concepts for passage in self.passages_on(concept)]

    def passages_on(self, concept: Concept) -> list[Passage]:
        """Its section, and those below it that are no other concept's."""
        if not (home := self._home(concept)):
            return []
        taken = self._named | {home.place[:2] for home in self._fitted.values()}
        return [
            passage
            for passage in home.chapter.within(home)
            if not any(each.place[:2] in taken for each in (*passage.holders, passage)[home.depth + 1 :])
        ]

    def before(self, day: Day) -> list[Passage]:
        """All that stands before it, whether it was read, skipped or known."""
        if not (today := self.passages_of(day)):
            earlier = self._path.days[: day.number - 1]
            return [passage for each in earlier for passage in self.passages_of(each)]
        first = today[0]
        chapters = self._opened(self._files[: self._files.index(first.chapter.file)])
        passages = [passage for chapter in chapters for passage in chapter.passages]
        return passages + first.chapter.passages[: first.index] + ([first.cut(0, first.start)] if first.start else [])

    def further(self, day: Day) -> list[Passage]:
        """What the other sources say about its concepts."""
        own = {entry.file for entry in self._path.chapters} or {each.chapter.file for each in self.passages_of(day)}
        chapters = self._opened(file for file in self._files if file not in own)
        others = [passage for chapter in chapters for passage in chapter.passages]
        return alike([self.passages_on(concept) for concept in day.concepts], others, _FURTHER) if others else []

    def search(self, words: str, most: int = 10) -> list[Hit]:
        query = Query(words)
        files = (file for file in self._files if query.may_be_in(self.text(file) or ""))
        return query.hits((passage for chapter in self._opened(files) for passage in chapter.passages), most)

    @cached_property
    def _files(self) -> list[str]:
        spine = (entry.file for entry in self._path.chapters if entry.file in self._sources)
        return list(dict.fromkeys([*spine, *self._sources]))

    def _opened(self, files: Iterable[str]) -> list[Chapter]:
        return [chapter for file in files if (chapter := self.chapter(file))]

    def text(self, file: str) -> str | None:
        if file not in self._texts and file in self._sources:
            try:
                self._texts[file] = self._read(file)
            except LearnError as error:
                self._texts[file] = None
                self.problems.append(str(error))
        return self._texts.get(file)

    def _home(self, concept: Concept) -> Passage | None:
        return self.passage(Place(concept.source, concept.section)) or self._fitted.get(concept.name)

    @cached_property
    def _named(self) -> set[tuple[str, str]]:
        return {(concept.source, concept.section) for concept in self._path.concepts}

    @cached_property
    def _fitted(self) -> dict[str, Passage]:
        """For each concept that names no section, as one that a person wrote, the section that fits it best."""
        fitted: dict[str, Passage] = {}
        for day in () if self._path.has_syllabus else self._path.days:
            for concept in day.concepts:
                if concept.name not in fitted and not self.passage(Place(concept.source, concept.section)):
                    free = [each for each in self._unnamed if each not in fitted.values()]
                    fitted |= {concept.name: best} if (best := _best_fit(concept, day, free)) else {}
        return fitted

    @cached_property
    def _unnamed(self) -> list[Passage]:
        passages = (passage for chapter in self.chapters for passage in chapter.passages)
        return [each for each in passages if each.words >= _LEAST_WORDS and each.place[:2] not in self._named]


def _best_fit(concept: Concept, day: Day, passages: Sequence[Passage]) -> Passage | None:
    own, hints = content_terms(concept.name), content_terms(" ".join(day.keywords))

    def fit(passage: Passage) -> float:
        held = len((own | hints) & passage.terms) / (len(own | hints) or 1)
        heading = content_terms(passage.heading)
        return 3 * likeness(own, heading) + 2 * likeness(hints, heading) + held

    best = max(passages, key=fit, default=None)
    return best if best and fit(best) else None


def open_book(workspace: Workspace, folder: str, path: PathFile) -> Book:
    def read(file: str) -> str:
        return read_decoded(workspace.path(f"{folder}/{file}"), f"{folder}/{file}").text

    return Book(path, read)
