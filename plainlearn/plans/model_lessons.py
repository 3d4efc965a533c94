"""What a model writes from an author's sections, and the check of its quotations against them."""

import re
from collections.abc import Sequence

from plainlearn.documents.tokens import word_count
from plainlearn.plans.chapters import Passage
from plainlearn.plans.diagram import Diagram, Edge, Node
from plainlearn.plans.layout import Lesson, authorship, cited
from plainlearn.plans.path_file import CONCISE
from plainlearn.plans.progress import CORE_ONLY, EXTENDED, SIMPLIFIED
from plainlearn.plans.selecting.sentences import as_markdown, masked, passages, split
from plainlearn.tutor.offline import LessonText, Supported, Tutor
from plainlearn.workspace.messages import _, language, plural

_USUAL_LENGTH = (500, 800)
_LENGTHS = {CONCISE: (500, 600), CORE_ONLY: (250, 500), SIMPLIFIED: (250, 500), EXTENDED: (800, 1400)}
# What a model with a small context can still be given.
_MATERIAL_WORDS = 6000
_QUOTED = re.compile(r'“[^“”]+”|"[^"]+"|「[^「」]+」')
# Fewer words between quotation marks are a name, or a manner of speaking.
_LEAST_QUOTED, _FEWEST_NODES, _MOST_NODES = 4, 3, 7


class Material:
    """The sections that a model is given."""

    def __init__(self, sections: Sequence[Passage]) -> None:
        self._sections = [each for each in sections if each.words]
        self.words = sum(each.words for each in self._sections)
        self._share = min(_MATERIAL_WORDS / (self.words or 1), 1)
        self._letters = [
            _letters(each.section.body + "".join(block.text for block in passages(each.section.body)))
            for each in self._sections
        ]
        # How many of the model's statements were dropped, since their quotation is not in the sections.
        self.untraced = 0

    @property
    def texts(self) -> list[str]:
        """If they are too long, each is shortened by the same share."""
        return [
            f"# {each.heading}\n\n{each.section.body[: round(self._share * len(each.section.body))]}"
            for each in self._sections
        ]

    def notes(self, share_seen: float) -> Sequence[str]:
        shortened = _("The text is too long for the model, which saw only the start of each section.")
        if share_seen < 1:
            shortened = _(
                "The model's context held only the first {percent}% of each section. Give it a larger one, and name"
                " that in LEARN_MODEL_CONTEXT.",
                percent=max(int(100 * share_seen * self._share), 1),
            )
        dropped = plural(
            self.untraced,
            "{n} statement was left out, because its quotation is not in the source.",
            "{n} statements were left out, because their quotations are not in the source.",
        )
        return [shortened] * (self._share * share_seen < 1) + [dropped] * bool(self.untraced)

    def holder(self, quote: str) -> Passage | None:
        """An ellipsis may stand for words that are left out."""
        parts = [_letters(part) for part in re.split(r"…+|\.\.\.", quote)]
        holders = (
            each for each, text in zip(self._sections, self._letters, strict=True) if all(p in text for p in parts)
        )
        return next(holders, None) if len("".join(parts).encode()) >= 12 else None

    def supported(self, claims: Sequence[Supported], base: str = "../") -> list[str]:
        """Each is cited to the section that holds its quote."""
        held = [(claim, holder) for claim in claims if (holder := self.holder(claim.quote))]
        self.untraced += len(claims) - len(held)
        return [cited(text, holder, base) for claim, holder in held if (text := self.checked(claim.text))]

    def checked(self, paragraph: str) -> str:
        """As Markdown, without the sentences that quote what the author did not write."""
        false = [
            found.span()
            for found in _QUOTED.finditer(masked(paragraph))
            if word_count(quote := paragraph[slice(*found.span())]) >= _LEAST_QUOTED and not self.holder(quote)
        ]
        self.untraced += len(false)
        kept, start = "", 0
        for sentence in split(paragraph):
            end = paragraph.find(sentence, start) + len(sentence)
            kept += paragraph[start:end] * all(last <= start or end <= first for first, last in false)
            start = end
        return as_markdown(kept.strip())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()


def written_lesson(
    tutor: Tutor, topic: str, sections: Sequence[Passage], selected: Lesson, manner: str
) -> Lesson | None:
    """The recall, the links and whatever the model gets wrong come from the `selected` lesson."""
    if not tutor.model:
        return None
    material = Material(sections)
    least, most = _LENGTHS.get(manner, _USUAL_LENGTH)
    task: dict[str, object] = {"topic": topic, "manner": manner, "least_words": least, "most_words": most}
    if not (text := tutor.write_lesson(task, material.texts, language())):
        return None

    def miss(text: LessonText) -> int:
        """A source that is itself shorter need not be padded."""
        return max(_length(text) - most, (least - _length(text)) * (material.words >= least), 0)

    if miss(text):
        again = tutor.write_lesson(task | {"last_try_had_words": _length(text)}, material.texts, language())
        text = min(filter(None, (text, again)), key=miss)
    if not (paragraphs := [checked for each in text.paragraphs if (checked := material.checked(each))]):
        tutor.warn(_("Nothing that the model wrote was borne out by the sources, so the lesson was made without it."))
        return None
    figures = [block.markdown for each in sections for block in passages(each.text()) if block.kind == "figure"]
    originals = dict.fromkeys(each.citation() for each in sections if each.depth == min(s.depth for s in sections))
    lesson = selected._replace(
        questions=list(map(as_markdown, text.questions)) or selected.questions,
        checks=(),
        answers=selected.answers[: len(selected.recall)],
        core=[*paragraphs, f"{_('The original:')} {' · '.join(originals)}"],
        points=material.supported(text.points) or selected.points,
        relationships=material.checked(text.relationships),
        diagrams=figures[:2] or selected.diagrams,
        examples=[*map(as_markdown, text.analogies), *selected.examples],
    )
    length = _("It was asked for {least} to {most} words, and wrote {n}.", least=least, most=most, n=_length(text))
    return lesson._replace(
        notes=[" ".join([authorship(tutor.model), *material.notes(text.share_seen), *[length] * bool(miss(text))])]
    )


def _length(text: LessonText) -> int:
    parts = (
        *text.questions,
        *text.paragraphs,
        *(each.text for each in text.points),
        text.relationships,
        *text.analogies,
    )
    return sum(map(word_count, parts))


def diagram_of(links: Sequence[tuple[str, str, str]]) -> Diagram | None:
    names = list(dict.fromkeys(name for start, _label, end in links for name in (start, end)))
    edges = [Edge(names.index(start), names.index(end), label) for start, label, end in links if start != end]
    return Diagram([Node(name) for name in names], edges) if _FEWEST_NODES <= len(names) <= _MOST_NODES else None
