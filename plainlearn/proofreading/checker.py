"""Proofreading a text: every checker's remarks on each sentence, and their places in the text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from plainlearn.dictionaries.records import ReportProgress, advancing
from plainlearn.documents.tokens import language_of
from plainlearn.proofreading import download
from plainlearn.proofreading.depending import consistent
from plainlearn.proofreading.files import Writing
from plainlearn.proofreading.prose import OPAQUE, Sentence, sentences_of
from plainlearn.proofreading.remarks import PATTERNS, Remark, apart, corrected
from plainlearn.tutor.offline import Corrected, Tutor
from plainlearn.workspace import extras
from plainlearn.workspace.errors import LearnError, MissingExtraError
from plainlearn.workspace.messages import _

_WIDE = dict(zip("，。！？；：", ",.!?;:", strict=True))
_SENTENCES_A_REQUEST = 12
# The downloaded checker takes most of a second for a sentence.
_MOST_WEIGHED = 120


class NoCheckerError(LearnError):
    """Nothing here can check this text."""


@dataclass(frozen=True)
class Proof:
    """A text, and each of its sentences with the remarks on it."""

    source: str
    sentences: Sequence[tuple[Sentence, Sequence[Remark]]]
    # What the learner should know about how it was checked.
    notes: Sequence[str] = ()
    # Whether the rules for English were among its checkers.
    is_by_rules: bool = False

    def as_json(self) -> list[dict[str, Any]]:
        return [self._placed(sentence, remark) for sentence, remarks in self.sentences for remark in remarks]

    def in_source(self, places: Sequence[tuple[int, int]], remark: Remark) -> Remark:
        """`places` are those of its sentence's characters in the text."""
        source, spans, suggestion = self.source, places[remark.start : remark.end], remark.suggestion
        if not spans:
            offset = places[remark.start - 1][1] if remark.start else places[0][0]
            return replace(remark, start=offset, end=offset)
        # Emphasis that begins or ends among the words must not lose one of its halves.
        for (_first, gap_start), (gap_end, _last) in pairwise(spans):
            markup = source[gap_start:gap_end].strip(" \t\n>")
            suggestion = markup + suggestion if source[gap_start - 1].isspace() else suggestion + markup
        return replace(remark, start=spans[0][0], end=spans[-1][1], suggestion=suggestion)

    def _placed(self, sentence: Sentence, remark: Remark) -> dict[str, Any]:
        source, remark = self.source, self.in_source(sentence.spans, remark)
        start, end = remark.start, remark.end
        text, _break, rest = source[start:end].partition("\n")
        column = start - source.rfind("\n", 0, start) - 1
        return {
            "line": source.count("\n", 0, start) + 1,
            "start": column,
            "end": column + len(text),
            "text": text,
            "suggestion": remark.suggestion,
            "pattern": remark.pattern,
            "message": remark.message,
            **({"rest": rest} if rest else {}),
            **({"model": remark.model} if remark.model else {}),
        }


def proofread(writing: Writing, language: str, tutor: Tutor, progress: ReportProgress | None = None) -> Proof:
    """`language` is the one being learnt. A text that is plainly English is checked as English all the same."""
    sentences = list(sentences_of(*writing))
    seems = language_of(" ".join(sentence.text for sentence in sentences))
    # A few words may look like any language.
    is_english = seems == "en" if language != "en" else seems in (None, "en") or len(writing.text.split()) < 30
    is_offline = is_english and extras.is_installed("grammar")
    if not (is_offline or tutor.model):
        cause = (
            MissingExtraError("grammar")
            if is_english
            else _("only English is checked without a model; `learn model`, run on the computer, sets one")
        )
        raise NoCheckerError(str(cause))
    if not is_english:
        sentences = list(sentences_of(*writing, keeps_scripts=True))
    can_weigh, advance = is_offline and download.is_installed(), advancing(progress, _("Proofreading"))
    found: list[list[Remark]] = []
    for index, sentence in enumerate(sentences):
        advance(index / len(sentences))
        found.append(english_remarks(sentence, can_weigh and index < _MOST_WEIGHED) if is_offline else [])
    advance(1)
    for first in range(0, len(sentences), _SENTENCES_A_REQUEST):
        texts = [sentence.text for sentence in sentences[first : first + _SENTENCES_A_REQUEST]]
        for mistake in tutor.proofread(texts, list(PATTERNS)):
            index = first + mistake.sentence
            text = texts[mistake.sentence]
            found[index] = apart([*found[index], *_located(mistake, text, tutor.model or "")])
            found[index] = consistent(text, found[index]) if is_offline else found[index]
    notes = [_("The checker misses many mistakes, so no remarks does not mean no errors.")]
    if not sentences:
        notes = [_("There are no sentences to check here.")]
    elif is_offline and not can_weigh:
        notes.append(_("It finds more once `learn proofread --download` (330 MB) has been run on the computer."))
    elif can_weigh and len(sentences) > _MOST_WEIGHED:
        notes.append(_("The downloaded checker read only the first {n} sentences.", n=_MOST_WEIGHED))
    return Proof(writing.text, list(zip(sentences, found, strict=True)), notes, is_offline)


def _located(mistake: Corrected, sentence: str, model: str) -> Iterator[Remark]:
    """Nothing, unless the words that a model quotes stand in the sentence exactly once."""
    edge = "[A-Za-zÀ-ž]"
    places = list(re.finditer(f"(?<!{edge}){re.escape(mistake.wrong)}(?!{edge})", sentence))
    if len(places) == 1 and mistake.wrong not in ("", mistake.right) and OPAQUE not in mistake.wrong + mistake.right:
        pattern = mistake.pattern if mistake.pattern in PATTERNS else "grammar"
        yield Remark(*places[0].span(), mistake.right, pattern, mistake.why, model)


def english_remarks(sentence: Sentence, weighs: bool = False) -> list[Remark]:
    """If it `weighs`, the downloaded checker adds its own."""
    from plainlearn.proofreading.harper import harper_remarks
    from plainlearn.proofreading.rules import rule_remarks

    text = sentence.text
    harpers = apart(harper_remarks(text, sentence.is_fragment))
    respelt = [remark for remark in harpers if remark.pattern == "spelling"]
    found = apart([*rule_remarks(text, respelt), *harpers, *_punctuation(text)])
    if not sentence.is_fragment and (last := re.search(r"^[A-Za-z].*(?: \S+){4} ([a-z]+)$", text)):
        found = apart([*found, Remark(*last.span(1), f"{last[1]}.", "punctuation", _("A sentence ends with a mark."))])
    if found:
        found = consistent(text, _second_look(text, consistent(text, found), rule_remarks))
    if weighs and not sentence.is_fragment and OPAQUE not in text:
        from plainlearn.proofreading.likelier import likelier_remarks

        found = consistent(text, _second_look(text, found, likelier_remarks))
    return [_with_space(text, remark) for remark in found if OPAQUE not in text[remark.start : remark.end]]


def _with_space(text: str, remark: Remark) -> Remark:
    """A word that goes takes a space with it."""
    if remark.suggestion or text[remark.start] == " ":
        return remark
    if text[remark.end : remark.end + 1] == " ":
        return replace(remark, end=remark.end + 1)
    return replace(remark, start=remark.start - (text[remark.start - 1 : remark.start] == " "))


def _second_look(text: str, found: Sequence[Remark], check: Callable[[str], Iterable[Remark]]) -> list[Remark]:
    """One mistake hides the next, so this adds what `check` finds elsewhere once those are corrected."""
    mended, more = corrected(text, found), []
    for remark in check(mended):
        shift = 0
        for earlier in found:
            if earlier.start + shift >= remark.end:
                continue
            if earlier.start + shift + len(earlier.suggestion) > remark.start:
                break
            shift += len(earlier.suggestion) - (earlier.end - earlier.start)
        else:
            more.append(replace(remark, start=remark.start - shift, end=remark.end - shift))
    return apart([*found, *more])


def _punctuation(text: str) -> Iterator[Remark]:
    """What a Chinese keyboard, and its habits, leave in English."""
    for found in re.finditer(f"(?<=[A-Za-z0-9%])[{''.join(_WIDE)}] ?", text) if OPAQUE not in text else ():
        mark = _WIDE[found[0][0]] + " " * (found.end() < len(text))
        yield Remark(*found.span(), mark, "punctuation", _("This is a Chinese mark. English has its own."))
    for found in re.finditer(
        r"(?<=[a-z], )(?:The|When|If|It|They|We|He|She|There|This|Because)(?= [a-z]+ [a-z])", text
    ):
        if not re.search(r'["“]|\b(?:said|says?|asked|thought)\b', text):
            yield Remark(*found.span(), found[0].lower(), "punctuation", _("No capital follows a comma."))
    for found in re.finditer(r"(?<=[a-z]{2}),(?=[A-Za-z]{2}|I )|(?<=[a-z]{3})[.?!](?=[A-Z][a-z]* [a-z])", text):
        yield Remark(*found.span(), f"{found[0]} ", "punctuation", _("A space follows this mark."))
