"""The learner corrects a text, a sentence at a time. Each mistake that they accept is filed under its pattern."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any

from rapidfuzz import fuzz

from plainlearn import history
from plainlearn.activity.base import Activity, Context, Step
from plainlearn.activity.blocks import Block, Feedback, Text, Underlined
from plainlearn.activity.prompts import Action, Answer, Choose, End, Heading, Option, Write
from plainlearn.activity.resuming import Resumable, State
from plainlearn.collection.kept import PATTERN, keep, kept_id
from plainlearn.history.events import Event, Mistaken, Undone
from plainlearn.proofreading.checker import NoCheckerError, Proof, proofread
from plainlearn.proofreading.depending import is_undone
from plainlearn.proofreading.files import Writing, as_writing
from plainlearn.proofreading.prose import Sentence
from plainlearn.proofreading.remarks import Remark, corrected, pattern_name
from plainlearn.workspace.messages import _, deferred, plural

_DECK, _CATEGORY = "practice", "proofreading"
_PIECE = re.compile(r"[\u2e80-\u9fff]|[^\W\u2e80-\u9fff]+(?:'\w+)*|\S")
_SKIP = Action("skip", deferred("skip the rest"), "s", ("skip", "跳过"))
# Out of 100. An answer that is less like the sentence than this gives only the words that are to change.
_LIKE_THE_SENTENCE = 70


@dataclass(slots=True)
class _Place:
    remark: Remark
    # What the learner put there, if it is neither the old words nor the suggestion.
    own: str | None = None
    # None until the learner has settled it.
    is_mistake: bool | None = None


@dataclass(slots=True)
class _Sentence:
    text: str
    places: list[_Place]
    # For each character, where it starts and ends in the whole text.
    spans: list[tuple[int, int]]
    was_tried: bool = False
    # What the learner also changed, where nothing was remarked on.
    others: list[Remark] = field(default_factory=list)
    # The ids of the mistakes that were filed from it.
    filed: list[str] = field(default_factory=list)

    def changes(self, but: _Place | None = None) -> list[Remark]:
        """All that have not been rejected."""
        return [*self.others, *(p.remark for p in self.places if p.is_mistake is not False and p is not but)]


class Corrections(Resumable):
    """A part of an activity, which passes on each `step` until there is none."""

    kept = ("proof", "_sentences", "remarks", "_index", "filed", "by_oneself", "rejected")

    def __init__(
        self, context: Context, writing: Writing | None, tell: Callable[..., None], turn_page: Callable[[], None]
    ) -> None:
        """Without a text, it is there to be restored."""
        self._collection, self._tell, self._turn_page = context.collection, tell, turn_page
        self.filed, self.by_oneself, self.rejected = Counter[str](), 0, 0
        self._index = 0
        self.proof = _proof_of(context, writing) if writing else Proof("", [])
        self._sentences = [_as_written(self.proof.source, *pair) for pair in self.proof.sentences if pair[1]]
        self.remarks = sum(len(sentence.places) for sentence in self._sentences)

    def opening(self) -> Iterator[Block]:
        if self.proof.sentences:
            yield Text(plural(self.remarks, "The checker has {n} remark.", "The checker has {n} remarks."), "strong")
        yield from (Text(note, "muted") for note in self.proof.notes)

    def step(self) -> Step | None:
        if self._index >= len(self._sentences):
            return None
        sentence = self._sentences[self._index]
        heading = Heading(
            _("Correct your sentence"), number=self._index + 1, total=len(self._sentences), done=self._index
        )
        step = self._settling(sentence, heading) if sentence.was_tried else self._trying(sentence, heading)
        return replace(step, actions={_SKIP: self._skip})

    @property
    def text(self) -> str:
        """The whole text, with the learner's own changes and the suggestions that they accepted."""
        changes = (
            self.proof.in_source(sentence.spans, remark)
            for sentence in self._sentences
            for remark in (*sentence.others, *(place.remark for place in sentence.places if place.is_mistake))
        )
        return corrected(self.proof.source, changes)

    def closing(self) -> Iterator[Block]:
        if not self.remarks:
            return
        yield Text(_("You corrected {n} of {total} yourself.", n=self.by_oneself, total=self.remarks))
        if self.filed:
            names = ", ".join(f"{pattern_name(pattern)} ({n})" for pattern, n in self.filed.most_common())
            yield Text(_("Filed, to come back in your own sentences: {names}", names=names))
        if (text := self.text) != self.proof.source:
            yield from (Text(_("Your text, with the corrections that you accepted:"), "strong"), Feedback([Text(text)]))

    def _trying(self, sentence: _Sentence, heading: Heading) -> Step:
        def take(answer: Answer) -> None:
            before = replace(sentence)
            _compare(sentence, " ".join(answer.value.replace("’", "'").split()))
            dropped = self._needless(sentence, [before.changes(place) for place in sentence.places])
            sentence.places = [place for place in sentence.places if place not in dropped]
            self.remarks -= len(dropped)
            self._file(sentence, right := [place for place in sentence.places if place.is_mistake])
            self.by_oneself += len(right)
            sentence.was_tried = True
            said = (Text(f"✓ {_change(sentence, place.remark)}  {_why(place.remark)}", "right") for place in right)
            self._tell(Feedback(list(said), "right"))
            self._go_on(sentence)

        body = [_underlined(sentence.text, [place.remark for place in sentence.places])]
        names = " · ".join(dict.fromkeys(pattern_name(place.remark.pattern) for place in sentence.places))
        prompt = Write(
            heading=heading,
            body=[*body, Text(names, "muted")],
            instruction=_("Correct it yourself first. Leave it as it is to see the suggestions."),
            draft=sentence.text,
        )
        return Step(prompt, take)

    def _settling(self, sentence: _Sentence, heading: Heading) -> Step:
        place = next(place for place in sentence.places if place.is_mistake is None)
        remark = place.remark

        def take(answer: Answer) -> None:
            chosen = replace(remark, suggestion=place.own or "") if answer.value == "own" else remark
            settled = replace(place, remark=chosen, is_mistake=answer.value != "no")
            after = replace(sentence, places=[settled if each is place else each for each in sentence.places])
            dropped = self._needless(after, [sentence.changes(each) for each in sentence.places])
            after.places = [each for each in after.places if each not in dropped]
            self._file(after, [settled] if settled.is_mistake else [])
            self._sentences[self._index] = after
            self.remarks -= len(dropped)
            self.by_oneself += answer.value == "own"
            self.rejected += answer.value == "no"
            self._go_on(after)

        options = [
            Option("yes", _("Yes, practise it"), words=("y",)),
            Option("no", _("No, it was right"), words=("n",)),
        ]
        if place.own is not None:
            mine = _change(sentence, replace(remark, suggestion=place.own))
            options.append(Option("own", _("Yes, and my correction is right too: {change}", change=mine)))
        body: list[Block] = [_underlined(sentence.text, [remark]), Text(_change(sentence, remark), "strong")]
        body.append(Text(_why(remark)))
        return Step(Choose(heading=heading, body=body, question=_("Was it a mistake?"), options=options), take)

    def _go_on(self, sentence: _Sentence) -> None:
        self._index += all(place.is_mistake is not None for place in sentence.places)
        self._turn_page()

    def _skip(self) -> None:
        self._index = len(self._sentences)
        self._turn_page()

    def _needless(self, sentence: _Sentence, earlier: Sequence[Sequence[Remark]]) -> list[_Place]:
        """The open remarks that rested on other words than the learner has now chosen.

        `earlier` has, for each place, the changes that stood around it before.
        """
        return [
            place
            for place, before in zip(sentence.places, earlier, strict=True)
            if place.is_mistake is None
            and self.proof.is_by_rules
            and is_undone(sentence.text, place.remark, before, sentence.changes(place))
        ]

    def _file(self, sentence: _Sentence, accepted: Sequence[_Place]) -> None:
        """Each mistake alone in its sentence, with the rest corrected. One that was filed before counts once.

        One that was filed with a suggestion in it that the learner has since turned down is filed anew.
        """
        expected = corrected(sentence.text, sentence.changes())
        with self._collection.lock:
            mistakes = self._collection.events(Mistaken)
            outdated = [event.id for event in mistakes if event.id in sentence.filed and event.expected != expected]
            known = {(event.pattern, event.given) for event in mistakes if event.id not in outdated}
            events: list[Event] = [Undone(target=id_) for id_ in outdated]
            for place in (place for place in sentence.places if place.is_mistake):
                given, pattern, why = (
                    corrected(sentence.text, sentence.changes(place)),
                    place.remark.pattern,
                    _why(place.remark),
                )
                if not self._collection.find(kept_id(PATTERN, pattern)):
                    events.append(keep(PATTERN, pattern, pattern_name(pattern), why, _DECK))
                if (pattern, given) not in known:
                    events.append(
                        Mistaken(pattern=pattern, given=given, expected=expected, notes=why, category=_CATEGORY)
                    )
            if events:
                batch = history.new_id()
                recorded = self._collection.record(*(event.replace(batch=batch) for event in events))
                sentence.filed = [*sentence.filed, *(event.id for event in recorded)]
        self.filed.update(place.remark.pattern for place in accepted)


def _proof_of(context: Context, writing: Writing) -> Proof:
    try:
        return proofread(writing, context.collection.settings.target_language, context.tutor)
    except NoCheckerError as error:
        return Proof(writing.text, [], [_("It was not proofread: {cause}", cause=error)])


def _as_written(source: str, sentence: Sentence, remarks: Sequence[Remark]) -> _Sentence:
    """With its code and its Chinese words back in it."""

    def moved(offset: int) -> int:
        return len(sentence.written(source, 0, offset))

    places = [_Place(replace(remark, start=moved(remark.start), end=moved(remark.end))) for remark in remarks]
    spans: list[tuple[int, int]] = []
    for index, (start, end) in enumerate(sentence.spans):
        length = len(sentence.written(source, index, index + 1))
        spans += pairwise(range(start, end + 1)) if length == end - start else [(start, end)] * length
    return _Sentence(sentence.written(source), places, spans)


def _underlined(text: str, remarks: Sequence[Remark]) -> Underlined:
    spans = ((remark.start, remark.start + len(text[remark.start : remark.end].rstrip() or " ")) for remark in remarks)
    return Underlined(
        [text[start:end] for start, end in pairwise([0, *(n for span in spans for n in span), len(text)])]
    )


def _change(sentence: _Sentence, remark: Remark) -> str:
    return f"{sentence.text[remark.start : remark.end].strip()} → {remark.suggestion.strip() or _('(leave it out)')}"


def _why(remark: Remark) -> str:
    return remark.message + (f" ({_('written by the model {name}', name=remark.model)})" if remark.model else "")


def _compare(sentence: _Sentence, typed: str) -> None:
    """Note at each place whether the learner made the suggested change, another, or none."""
    text, remarks = sentence.text, [place.remark for place in sentence.places]
    if fuzz.ratio(typed, text) < _LIKE_THE_SENTENCE and len(typed) < len(text) / 2:
        for place in sentence.places:
            wanted = re.escape(place.remark.suggestion.strip())
            place.is_mistake = bool(wanted and re.search(rf"(?<!\w){wanted}(?!\w)", typed)) or None
        return
    edits = list(_edits(text, typed))
    left = list(_edits(corrected(text, remarks), typed))
    shift = 0
    for place, remark in zip(sentence.places, remarks, strict=True):
        start = remark.start + shift
        shift += len(remark.suggestion) - (remark.end - remark.start)
        mended = replace(remark, start=start, end=start + len(remark.suggestion))
        own = [edit for edit in edits if _touches(edit, remark)]
        # Where a word was to go, or a space to come, only the learner's own edit shows that it did.
        if own and not any(_touches(edit, mended) for edit in left):
            place.is_mistake = True
        elif remark.suggestion.split() == text[remark.start : remark.end].split():
            place.is_mistake = corrected(text, [remark])[remark.start - 3 : remark.end + 3] in typed or None
        elif own and all(remark.start - 1 <= edit.start and edit.end <= remark.end + 1 for edit in own):
            whole = corrected(text, own)
            place.own = whole[remark.start : len(whole) - len(text) + remark.end]
    if fuzz.ratio(typed, text) >= _LIKE_THE_SENTENCE:
        sentence.others = [edit for edit in edits if not any(_touches(edit, remark) for remark in remarks)]


def _touches(edit: Remark, remark: Remark) -> bool:
    """Words that are put in touch the places on both sides."""
    if edit.start == edit.end or remark.start == remark.end:
        return edit.start <= remark.end + (edit.start == edit.end) and remark.start <= edit.end
    return edit.overlaps(remark)


def _edits(old: str, new: str) -> Iterator[Remark]:
    """The changes, word by word, that turn one text into the other."""
    before, after = (list(_PIECE.finditer(text)) for text in (old, new))
    starts, others = (
        [*(piece.start() for piece in pieces), len(text)] for pieces, text in ((before, old), (after, new))
    )
    matcher = SequenceMatcher(None, [piece[0] for piece in before], [piece[0] for piece in after], autojunk=False)
    for tag, first, last, new_first, new_last in matcher.get_opcodes():
        if tag == "replace" and last - first == new_last - new_first:
            pairs = zip(before[first:last], after[new_first:new_last], strict=True)
            yield from (Remark(*one.span(), other[0], "", "") for one, other in pairs)
        elif tag == "replace":
            words = new[others[new_first] : after[new_last - 1].end()]
            yield Remark(starts[first], before[last - 1].end(), words, "", "")
        elif tag != "equal":
            words = new[others[new_first] : others[new_last]]
            # A mark belongs to the word before it, and a word to the one after.
            if tag == "insert" and first and not words[0].isalnum():
                yield Remark(before[first - 1].end(), before[first - 1].end(), words.rstrip(), "", "")
            else:
                yield Remark(starts[first], starts[last], words, "", "")


class Proofreading(Activity):
    kept = ("_corrections",)

    def __init__(self, context: Context, writing: Writing | None = None) -> None:
        """Without a text it asks for one."""
        super().__init__(context)
        self._corrections: Corrections | None = None
        if writing:
            self._check(writing)

    @property
    def settled(self) -> dict[str, str]:
        """Its text is in its state, so the file is not checked again."""
        return {"file": ""}

    def restore(self, state: State) -> None:
        self._corrections = Corrections(self.context, None, self._tell, self._turn_page)
        super().restore(state)

    def result(self) -> dict[str, Any] | None:
        if not (done := self._corrections):
            return None
        counts = {"corrected": done.by_oneself, "rejected": done.rejected, "filed": dict(done.filed)}
        return {"remarks": done.proof.as_json(), **counts, "text": done.text}

    def _check(self, writing: Writing) -> None:
        self._corrections = Corrections(self.context, writing, self._tell, self._turn_page)
        if self._corrections.remarks:
            self._tell(Feedback(list(self._corrections.opening())))
        self._turn_page()

    def _next(self) -> Step | None:
        if self._corrections:
            return self._corrections.step()
        prompt = Write(heading=Heading(_("Proofread")), instruction=_("Type or paste your text."), is_long=True)
        return Step(prompt, lambda answer: self._check(as_writing(answer.value.encode(errors="replace"), "")))

    def _ending(self) -> Step:
        if not (done := self._corrections):
            return Step(End())
        body = [*done.closing(), Text(done.proof.notes[0], "muted")] if done.remarks else list(done.opening())
        return Step(End(heading=Heading(), body=[Text(_("Proofread"), "strong"), *body]))
