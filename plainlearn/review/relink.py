"""Going through the history that no card owns: first the likely pairs, then what was simply deleted."""

from itertools import groupby
from typing import Any

from plainlearn.activity.base import Activity, Context, Step
from plainlearn.activity.blocks import Block, SideBySide, Text, Title
from plainlearn.activity.prompts import YES, Answer, Choose, Confirm, End, Heading, Option
from plainlearn.collection import links
from plainlearn.collection.links import Doubt, Orphan
from plainlearn.review.wording import orphans_line
from plainlearn.workspace.messages import _, plural
from plainlearn.workspace.text import one_line

_MOST_LISTED = 15
_LONGEST_SIDE = 400


class Relink(Activity):
    kept = ("_pairs", "_total", "_is_whole_file", "_put_off", "_linked", "_dismissed")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._pairs = links.likely_pairs(self.collection)
        self._total = len(self._pairs)
        # Whether the learner has asked to accept all the pairs of the first one's file.
        self._is_whole_file = False
        self._put_off: set[str] = set()
        self._linked = self._dismissed = 0

    def result(self) -> dict[str, Any]:
        return {"linked": self._linked, "dismissed": self._dismissed, "left": links.orphan_count(self.collection)}

    def _next(self) -> Step | None:
        if self._pairs:
            in_file = [pair for pair in self._pairs if pair.card.file == self._pairs[0].card.file]
            return self._file_step(in_file) if self._is_whole_file else self._pair_step(in_file)
        left = (orphan for orphan in links.orphans(self.collection) if orphan.id not in self._put_off)
        return next((self._deleted_step(list(own)) for _file, own in groupby(left, lambda orphan: orphan.file)), None)

    def _pair_step(self, in_file: list[Doubt]) -> Step:
        pair = old, card = in_file[0]
        options = [
            Option("same", _("The same card"), keys=("y",), words=("yes",)),
            Option("other", _("Another card"), keys=("n",), words=("no",)),
            Option("skip", _("Decide later"), keys=("s",)),
        ]
        if len(in_file) > 1:
            options.append(Option("file", _("All {n} pairs in this file", n=len(in_file)), keys=("a",)))
            options.append(Option("none", _("None of this file's pairs"), keys=("x",)))

        def take(answer: Answer) -> None:
            if answer.value == "same":
                self._accept([pair])
            elif answer.value == "file":
                self._is_whole_file = True
            else:
                settled = in_file if answer.value == "none" else [pair]
                if answer.value == "skip":
                    self._put_off.add(old.id)
                else:
                    links.refuse(self.collection, settled)
                self._drop(settled)
            self._turn_page()

        number = self._total - len(self._pairs) + 1
        sides = [(old.front, card.front), (old.back, card.back)]
        prompt = Choose(
            heading=Heading(card.place, number=number, total=self._total, done=number - 1),
            body=[_compared(sides, _LONGEST_SIDE)],
            question=_("Is this the card that you studied?"),
            options=options,
        )
        return Step(prompt, take)

    def _file_step(self, in_file: list[Doubt]) -> Step:
        def take(answer: Answer) -> None:
            if answer.value == YES:
                self._accept(in_file)
            self._is_whole_file = False
            self._turn_page()

        sides = [(f"{old.front} → {old.back}", f"{card.front} → {card.back}") for old, card in in_file[:_MOST_LISTED]]
        body = [_compared(sides, 100), *_more(len(in_file))]
        question = _("Give all {n} their history?", n=len(in_file))
        return Step(Confirm(heading=Heading(in_file[0].card.file), body=body, question=question), take)

    def _deleted_step(self, orphans: list[Orphan]) -> Step:
        def take(answer: Answer) -> None:
            if answer.value == YES:
                self._dismissed += links.dismiss(self.collection, (orphan.id for orphan in orphans))
            self._put_off.update(orphan.id for orphan in orphans)
            self._turn_page()

        body = [
            *(
                Text(f"{orphan.id[:8]}  {one_line(orphan.front, 42)} → {one_line(orphan.back, 24)}")
                for orphan in orphans[:_MOST_LISTED]
            ),
            *_more(len(orphans)),
            Text(_("A card that returns has its history. `learn relink ID FILE:LINE` gives it to another."), "muted"),
        ]
        question = plural(len(orphans), "Did you mean to delete this card?", "Did you mean to delete these {n} cards?")
        return Step(Confirm(heading=Heading(orphans[0].file or _("History")), body=body, question=question), take)

    def _accept(self, pairs: list[Doubt]) -> None:
        self._linked += links.accept(self.collection, pairs)
        self._drop(pairs)

    def _drop(self, pairs: list[Doubt]) -> None:
        done = {pair.old.id for pair in pairs}
        self._pairs = [pair for pair in self._pairs if pair.old.id not in done]

    def _ending(self) -> Step:
        left = Text(orphans_line(self.collection) or _("Every history has its card."))
        if self.is_idle:
            return Step(End(body=[left], is_idle=True))
        done = _("Relinked: {linked}; dismissed: {dismissed}", linked=self._linked, dismissed=self._dismissed)
        return Step(End(heading=Heading(), body=[Title(done), left]))


def _compared(sides: list[tuple[str, str]], length: int) -> SideBySide:
    return SideBySide(
        (_("You studied"), _("The deck has")), [(one_line(a, length), one_line(b, length)) for a, b in sides]
    )


def _more(count: int) -> list[Block]:
    return [Text(_("… and {n} more", n=count - _MOST_LISTED), "muted")] if count > _MOST_LISTED else []
