"""Reading a kept text, page by page."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from plainlearn.activity.base import Activity, Context, Step, UnfitAnswerError
from plainlearn.activity.blocks import Block, Figure, Figures, Listen, Text, Title
from plainlearn.activity.prompts import UNDO, Action, Answer, Browse, Choose, End, Heading, Option, Read, Type
from plainlearn.activity.resuming import State
from plainlearn.dictionaries.library import Library
from plainlearn.history.events import Bookmarked
from plainlearn.lookup.reader import shelf
from plainlearn.lookup.reader.keeping import Keeper
from plainlearn.lookup.reader.marking import Coverage, Marker
from plainlearn.lookup.reader.open_page import OpenPage, Pick
from plainlearn.lookup.reader.paging import USUAL_PAGE, Book
from plainlearn.lookup.units import ASSUMED_LEVEL
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _, deferred

NEXT, BACK = (
    Action("next", deferred("next page"), words=("下一页",)),
    Action("back", deferred("back"), "b", ("上一页",)),
)
SAVE, KNOWN = Action("save", deferred("save"), "s", ("保存",)), Action("known", deferred("known"), "k", ("认识",))
REST = Action("rest", deferred("all others known"), "a")
CONTENTS = Action("contents", deferred("contents"), "c", ("目录",))
# These move the pick: to a marked word, to any word, and by a word more at either end of a phrase.
MOVES = {
    name: Action(name, name, is_shown=False)
    for name in ("next-marked", "previous-marked", "next-word", "previous-word", "widen-right", "widen-left", "unpick")
}
_GO_ON = Action("go", deferred("Read"))
# The usual rule of thumb: a text is followed unaided with 98% of its words, and with some help from 95%.
_EASY, _FITTING, _HARD = 0.98, 0.95, 0.9
_WORDS_A_MINUTE = 130


class Reader(Activity):
    kept = ("_at", "_stage", "_pages_read", "_keeper")

    def __init__(
        self,
        context: Context,
        library: Library,
        text: shelf.KeptText,
        chapter: int | None = None,
        size: int = USUAL_PAGE,
    ) -> None:
        super().__init__(context)
        self._library, self._text = library, text
        self._book = book = Book(shelf.document_of(self.collection, text), size)
        self._marker = Marker(self.collection, library, book.document)
        self._keeper = Keeper(self.collection, library, self._marker)
        self._coverage = self._marker.estimate()
        if chapter and chapter > len(book.chapters):
            raise UsageError(
                _("there is no chapter {n}; give one from 1 to {most}", n=chapter, most=len(book.chapters))
            )
        self._at = (chapter - 1, 0) if chapter else shelf.position_in(book, text.bookmark)
        self._stage: Literal["cover", "page", "contents", "meaning", "end"] = "cover"
        self._page: OpenPage | None = None
        self._pick: Pick | None = None
        self._pages_read = 0

    @property
    def settled(self) -> dict[str, str]:
        return {"source": self._text.name}

    def state(self) -> dict[str, Any]:
        return super().state() | {"is_open": self._page is not None, "pick": self._pick and self._pick.numbers}

    def restore(self, state: State) -> None:
        super().restore(state)
        if state["is_open"]:
            self._page = page = OpenPage(
                self._book.chapters[self._at[0]].pages[self._at[1]], self._marker, self._library
            )
            if numbers := state["pick"]:
                whole = page.at(numbers[0])
                self._pick = whole if whole.numbers == numbers else page.between(numbers[0], numbers[-1])

    def result(self) -> dict[str, Any]:
        return {
            "name": self._text.name,
            "title": self._book.document.title,
            "known_ratio": self._coverage.share(self._coverage.known),
            "chapter": self._at[0] + 1,
            "read": round(self._share, 4),
            "pages": self._pages_read,
            "saved": self._keeper.changed("learning"),
            "known": self._keeper.changed("known"),
        }

    def refresh(self) -> None:
        super().refresh()
        if self._page is not None and not self.is_over:
            self._marker.refresh()
            self._page.mark()

    @property
    def _share(self) -> float:
        return 1 if self._stage == "end" else self._book.share_before(*self._at)

    def _next(self) -> Step | None:
        if self._stage == "end":
            return None
        if self._stage == "contents":
            return self._contents()
        if self._page is None:
            return self._cover()
        return (
            self._asking_meaning(self._pick) if self._stage == "meaning" and self._pick else self._reading(self._page)
        )

    def _cover(self) -> Step:
        coverage, book = self._coverage, self._book
        known, learning, new = (_percent(coverage.share(count)) for count in coverage[:3])
        line = _(
            "You know {known} of its words. You are learning {learning}, and {new} are new.",
            known=known,
            learning=learning,
            new=new,
        )
        figures = [
            Figure(_("known"), known, "good"),
            Figure(_("learning"), learning, "hard"),
            Figure(_("new words"), new, "easy"),
        ]
        minutes = max(round(book.document.words * (1 - self._share) / _WORDS_A_MINUTE), 1)
        time = _("{n} h", n=round(minutes / 60)) if minutes > 90 else _("{n} min", n=minutes)
        body: list[Block] = [
            Title(book.document.title),
            Figures(figures, [line]),
            Text(_verdict(coverage), "strong"),
            Text(_("{words:,} words, and about {time} left to read.", words=book.document.words, time=time)),
        ]
        if self._text.bookmark or self._at[0]:
            chapter = book.chapters[self._at[0]].title
            body.append(Text(_("It opens at {share:.0%}, in “{chapter}”.", share=self._share, chapter=chapter)))
        if not self._marker.knowledge.test:
            level = self.collection.settings.level
            assumed = _("You have set no level, so {level} is assumed.", level=ASSUMED_LEVEL)
            basis = _("This goes by your level, {level}.", level=level) if level else assumed
            body.append(
                Text(f"{basis} {_('The placement test, among the activities, measures what you know.')}", "muted")
            )
        actions = {_GO_ON: lambda: self._open(*self._at), **self._to_contents()}
        return Step(Read(body=body, cue=_("Enter to read. ")), actions=actions)

    def _to_contents(self) -> dict[Action, Callable[[], object]]:
        return {CONTENTS: partial(self._go, "contents")} if len(self._book.chapters) > 1 else {}

    def _go(self, stage: Literal["page", "contents", "meaning"]) -> None:
        self._stage = stage
        self._turn_page()

    def _contents(self) -> Step:
        options = [
            Option(str(number), ("▸ " if number == self._at[0] + 1 else "") + chapter.title)
            for number, chapter in enumerate(self._book.chapters, 1)
        ]

        def take(answer: Answer) -> None:
            self._open(*((int(answer.value) - 1, 0) if answer.value else self._at))

        prompt = Choose(
            heading=Heading(self._book.document.title), question=_("Which chapter?"), options=options, is_optional=True
        )
        return Step(prompt, take)

    def _open(self, chapter: int, page: int) -> None:
        """The place is on disk before the page is shown."""
        place, share = self._book.place_of(chapter, page), self._book.share_before(chapter, page)
        if (
            self._page is not None
            or not self._text.bookmark
            or shelf.position_in(self._book, self._text.bookmark) != (chapter, page)
        ):
            self.collection.record(Bookmarked(text=self._text.name, share=round(share, 4), **place._asdict()))
        self._page = OpenPage(self._book.chapters[chapter].pages[page], self._marker, self._library)
        self._at, self._pick = (chapter, page), None
        self._go("page")

    def _turn(self) -> None:
        (chapter, page), chapters = self._at, self._book.chapters
        if page + 1 < len(chapters[chapter].pages):
            self._open(chapter, page + 1)
        elif chapter + 1 < len(chapters):
            self._open(chapter + 1, 0)
        else:
            self.collection.record(
                Bookmarked(text=self._text.name, share=1, **self._book.place_of(*self._at)._asdict())
            )
            self._stage = "end"
        self._pages_read += 1

    def _turn_back(self) -> None:
        chapter, page = self._at
        self._open(*((chapter, page - 1) if page else (chapter - 1, len(self._book.chapters[chapter - 1].pages) - 1)))

    def _reading(self, page: OpenPage) -> Step:
        pick, chapter = self._pick, self._book.chapters[self._at[0]]
        actions: dict[Action, Callable[[], object]] = {NEXT: self._turn}
        actions |= {BACK: self._turn_back} if self._at != (0, 0) else {}
        if pick:
            actions |= {SAVE: partial(self._save, pick, 0), KNOWN: partial(self._know, [self._keeper.key_of(pick.met)])}
        new = dict.fromkeys(each.met.key or "" for each in page.picks if page.statuses[each.numbers[0]] == "new")
        actions |= {REST: partial(self._know, list(new))} if new else {}
        actions |= {UNDO: self._undo} if self._keeper.can_undo else {}
        actions |= self._to_contents() | {action: partial(self._move, page, name) for name, action in MOVES.items()}
        number = self._at[1] + 1
        prompt = Browse(
            heading=Heading(chapter.title, f"{self._share:.0%}", "", number, len(chapter.pages), number - 1),
            paragraphs=page.shown(pick.numbers if pick else ()),
            file=self._text.file,
            picked=pick and self._keeper.described(pick.met),
            body=[Listen(page.speech)] if page.speech else [],
        )
        return Step(prompt, partial(self._take, page), actions)

    def _take(self, page: OpenPage, answer: Answer) -> None:
        """A word by its number or as it is written, or the number of the sense in which to save the picked one."""
        if numbers := re.fullmatch(r"@([0-9]{1,5})(?:-([0-9]{1,5}))?", answer.value):
            first, last = sorted((int(numbers[1]), int(numbers[2] or numbers[1])))
            if last >= len(page):
                raise UnfitAnswerError(_("'{text}' is not on this page", text=answer.value))
            pick = page.between(first, last) if numbers[2] else page.at(first)
            # A second pick of a phrase takes the one word.
            self._pick = (
                page.between(first, first)
                if self._pick and self._pick.numbers == pick.numbers and not numbers[2]
                else pick
            )
        elif re.fullmatch("[0-9]", answer.value) and self._pick:
            self._save(self._pick, int(answer.value) - 1)
        elif found := page.find(answer.value):
            self._pick = found
        else:
            raise UnfitAnswerError(_("'{text}' is not on this page", text=answer.value))

    def _move(self, page: OpenPage, move: str) -> None:
        first, last = (self._pick.numbers[0], self._pick.numbers[-1]) if self._pick else (-1, -1)
        if move == "unpick":
            self._pick = None
        elif move.startswith("widen"):
            first, last = (first - 1, last) if move == "widen-left" else (first, last + 1)
            self._pick = page.between(first, last) if page.are_together(first, last) else self._pick
        else:
            picks = [
                each
                for each in page.picks
                if move.endswith("word") or page.statuses[each.numbers[0]] in ("new", "learning")
            ]
            if move.startswith("next"):
                self._pick = next((each for each in picks if each.numbers[0] > first), self._pick)
            else:
                self._pick = next(
                    (each for each in reversed(picks) if each.numbers[0] < first or first < 0), self._pick
                )

    def _save(self, pick: Pick, sense: int) -> None:
        word = self._keeper.word(pick.met)
        most = len(word.senses) if word else 1
        if not 0 <= sense < most:
            raise UnfitAnswerError(_("there is no sense {n}; give one from 1 to {most}", n=sense + 1, most=most))
        if word:
            self._keeper.save(word, sense)
        elif self._keeper.described(pick.met).senses:
            self._keeper.save_with_meaning(pick.met, "")
        else:
            self._go("meaning")
            return
        self._changed(_("Saved with its sentence: {word}", word=self._keeper.key_of(pick.met)))

    def _asking_meaning(self, pick: Pick) -> Step:
        def take(answer: Answer) -> None:
            if meaning := answer.value.strip():
                self._keeper.save_with_meaning(pick.met, meaning)
                self._changed(_("Saved with its sentence: {word}", word=self._keeper.key_of(pick.met)))
            self._go("page")

        body = [Text(pick.met.unit.written, "strong"), Text(pick.met.context, "muted")]
        prompt = Type(
            body=body, question=_("What does it mean here?"), instruction=_("Leave it empty to save nothing.")
        )
        return Step(prompt, take)

    def _know(self, keys: list[str]) -> None:
        self._keeper.mark_known(keys)
        self._changed(_("Known: {words}", words=", ".join(keys)))

    def _undo(self) -> None:
        self._changed(_("Taken back: {words}", words=", ".join(self._keeper.undo())))

    def _changed(self, told: str) -> None:
        if self._page is not None:
            self._page.mark()
        self._tell(Text(told, "right"))

    def _ending(self) -> Step:
        saved, known = self._keeper.changed("learning"), self._keeper.changed("known")
        figures = [
            Figure(_("Pages"), str(self._pages_read)),
            Figure(_("Saved"), str(len(saved))),
            Figure(_("Marked as known"), str(len(known))),
        ]
        title = (
            _("You have read it to the end.")
            if self._stage == "end"
            else _("Your place is kept, at {share:.0%}.", share=self._share)
        )
        body: list[Block] = [Title(title), Figures(figures)]
        if saved:
            body.append(Text(_("Your reviews and practice will bring back: {words}", words=", ".join(saved))))
        return Step(End(body=body))


def _percent(share: float) -> str:
    """Near either end, a whole number would say all or none."""
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def _verdict(coverage: Coverage) -> str:
    share = round(coverage.share(coverage.known), 2)
    if coverage.unlisted > coverage.total / 4:
        return _(
            "Your dictionaries lack many of its words, and those are not counted."
            " On the computer, `learn dict list` shows others."
        )
    if share >= _EASY:
        return _("You can read it with ease.")
    if share >= _FITTING:
        return _("It fits you well: you can follow it, and will meet new words.")
    return _("It will be slow going.") if share >= _HARD else _("It will be hard. An easier text would teach you more.")
