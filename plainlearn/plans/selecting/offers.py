"""The cards that a text offers, and those that a learner's mark in it gives. Each holds one fact."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from plainlearn.documents.tokens import content_terms, word_count
from plainlearn.documents.writing import fenced
from plainlearn.plans.chapters import Passage
from plainlearn.plans.selecting.central import statements_of
from plainlearn.plans.selecting.points import best, is_buried, says_the_same
from plainlearn.plans.selecting.questions import is_worth_asking, statement_of
from plainlearn.plans.selecting.sentences import as_markdown, is_detached, masked, passages, split, standing
from plainlearn.plans.selecting.statements import Page, Statement, pages_of
from plainlearn.plans.selecting.wordings import wordings_for

_MOST_OFFERS, _MOST_EXERCISES, _MOST_ENTRIES, _LONGEST_BACK, _LONGEST_HIDDEN, _MOST_READ = 6, 3, 2, 36, 8, 5


class Offer(NamedTuple):
    """In plain text. One that lacks a side is for the learner to finish."""

    page: Page
    question: str = ""
    answer: str = ""
    # The words of the answer that a cloze hides.
    hidden: str = ""
    # Whether it makes sense only under its section's heading.
    is_local: bool = False
    is_code: bool = False
    # Whether it holds only for what its chapter is about.
    needs_chapter: bool = False

    @property
    def is_whole(self) -> bool:
        return bool(self.answer and (self.question or self.hidden))

    def shown(self) -> tuple[str, str]:
        """Its front and its back, as plain text."""
        if self.hidden:
            return self.answer.replace(self.hidden, "[…]", 1), self.hidden
        return self.question, self.answer

    def sides(self, topic: str) -> tuple[str, str | None]:
        """In Markdown: a question and its answer, or a cloze text alone."""
        subject, given = self.page.subject, content_terms(self.question)
        secret = content_terms(self.hidden or " ".join(re.findall("`[^`]+`", self.answer))) - given
        is_telling = content_terms(subject) & secret and (self.hidden or secret <= content_terms(subject))
        # The same option may mean something else to another command.
        page, shown = self.page, self.shown()[0]
        command = [page.passage.chapter.title] * ("`-" in self.question + self.hidden or self.needs_chapter)
        if page.command:
            is_secret = page.is_named_in(self.hidden or self.answer) and "`" in self.hidden
            command = [page.command] * (not (page.is_named_in(shown) or is_secret))
        names = [topic, *command, *[subject] * (self.is_local and not is_telling and subject not in self.question)]
        context = " › ".join(dict.fromkeys(name for name in names if not content_terms(name) <= given or name is topic))
        if self.hidden:
            text = f"[{as_markdown(self.hidden)}]".join(map(_within_line, self.answer.split(self.hidden, 1)))
        else:
            text = _within_line(self.question)
        form = wordings_for(self.question or self.answer).texts["context"]
        front = form.format(topic=as_markdown(context), question=text) if context else text
        return front, None if self.hidden else fenced(self.answer) if self.is_code else as_markdown(self.answer)


def detached(offer: Offer) -> tuple[Any, ...]:
    """As plain values, with its page's place for the page."""
    return _place_of(offer.page), *offer[1:]


def attached(values: Sequence[Any], pages: Iterable[Page]) -> Offer:
    return Offer({_place_of(page): page for page in pages}[values[0]], *values[1:])


def _place_of(page: Page) -> tuple[str, str, int]:
    return page.passage.chapter.file, page.passage.key, page.passage.start


def offers_in(
    pages: Sequence[Page], gaps: Sequence[str] = (), most: int = _MOST_OFFERS, before: Sequence[Passage] = ()
) -> list[Offer]:
    """What the learner missed comes first. Nothing else is offered that the passages `before` have offered."""
    found = [each for page in pages for each in statements_of(page) if is_worth_asking(each)]
    found = [each for each in found if each.kind != "use" and not (is_buried(each) or _was_offered(each, before))]
    spare = [each for each in found if each.kind == "entry"][_MOST_ENTRIES:]
    fitting = (each for each in found if each not in spare)
    exercises = [offer for page in pages for offer in _exercises(page)][: min(_MOST_EXERCISES, most)]
    return list(dict.fromkeys([*on_gaps(pages, gaps), *map(_offer, best(fitting, most - len(exercises))), *exercises]))


def _was_offered(statement: Statement, before: Sequence[Passage]) -> bool:
    """An earlier section is read only if it has the same ending, or is named for the same term."""
    name, ending = re.sub(r".*`(.+)`.*", r"\1", statement.term), statement.text.rpartition("`")[2][-40:]
    heading = re.compile(rf"(?<![A-Za-z-]){re.escape(name)}(?![A-Za-z-])" if name[:1].isalpha() else "(?!)")
    likely = (
        each for each in before if heading.search(each.heading) or (len(ending) > 20 and ending in each.section.body)
    )
    earlier = (each for page in pages_of(islice(likely, _MOST_READ)) for each in statements_of(page))
    return any(says_the_same(each, statement) and is_worth_asking(each) and not is_buried(each) for each in earlier)


def on_gaps(pages: Sequence[Page], gaps: Sequence[str]) -> list[Offer]:
    return [_offer(statement) for gap in gaps if (statement := statement_of(gap, pages))]


def _offer(statement: Statement) -> Offer:
    hidden = "" if statement.question else statement.term
    is_local = (
        statement.kind in ("entry", "method", "list")
        or statement.point != statement.text
        or bool(re.match("`(?:[^A-Za-z]|[a-z_-]+(?:\\(\\))?`)", statement.term))
    )
    is_reason = statement.kind == "reason" or statement.question.startswith(("Why", "为什么"))
    answer, needs_chapter = statement.answer or statement.text, is_reason and statement.page.is_practical
    return Offer(statement.page, statement.question, answer, hidden, is_local, needs_chapter=needs_chapter)


def _exercises(page: Page) -> Iterator[Offer]:
    """The author's questions that come with a short answer."""
    blocks = [each for each in passages(page.section.body) if each.text]
    texts = [f"{each.label}: {each.text}" if each.label else each.text for each in blocks]
    for text, following in zip([page.section.title, *texts], blocks, strict=False):
        words = wordings_for(text)
        labelled = words.has("exercise", text)
        question = text[labelled.end() :].strip() if labelled else text
        if not question.endswith(("?", "？")) or following.kind not in ("paragraph", "definition", "admonition"):
            continue
        answer = following.text
        solved = words.has("solution", answer) or words.has("solution", f"{following.label}:")
        answer = answer[solved.end() :] if solved and not following.label else answer
        is_short = 3 <= word_count(answer) <= _LONGEST_BACK and word_count(question) <= _LONGEST_BACK
        is_whole = (
            answer.endswith((".", "。"))
            and not words.has("pictured", question + answer)
            and is_detached(question)
            and not page.is_about_an_example(question)
        )
        if (
            (labelled or solved or (text is page.section.title and len(blocks) == 1))
            and is_short
            and is_whole
            and word_count(question) > 3
        ):
            yield Offer(page, question, answer, is_local=not labelled)


def marked(words: str, pages: Sequence[Page]) -> list[Offer]:
    """For each place where they stand. A few words are hidden in their sentence, and more are an answer."""
    if not (letters := [re.escape(letter) for letter in words[:2000] if letter.isalnum()]):
        return []
    # What was copied from a screen has lost its backticks, and has gained line breaks and the numbers of links.
    pattern = re.compile(r"(?<![A-Za-z])" + r"[\W_]*".join(letters) + r"(?![A-Za-z])", re.IGNORECASE)
    found = (_marked_in(page, pattern, *block) for page in pages for block in _texts(page))
    return list({(offer.answer, offer.hidden): offer for offer in found if offer}.values())


def hiding(offer: Offer, words: str) -> Offer | None:
    """The same passage as a cloze, if those words are in it."""
    found = None if offer.is_code else re.search(re.escape(words.strip()), offer.answer, re.IGNORECASE)
    return found and offer._replace(question="", hidden=offer.answer[slice(*_widened(offer.answer, *found.span()))])


def _texts(page: Page) -> Iterator[tuple[str, bool]]:
    for block in passages(page.section.body):
        if block.kind in ("code", "formula"):
            yield block.text, True
        else:
            label = f"{block.label}: " * (block.kind == "definition")
            yield from ((line, False) for line in f"{label}{block.text}".split("\n"))
            if "\n" in block.text:
                yield " ".join(block.text.split()), False


def _marked_in(page: Page, pattern: re.Pattern[str], text: str, is_code: bool) -> Offer | None:
    text = text if is_code else " ".join(text.split())
    if not (found := pattern.search(text)):
        return None
    if is_code:
        lines = text[text.rfind("\n", 0, found.start()) + 1 : f"{text}\n".find("\n", found.end())]
        return Offer(page, answer=lines, is_local=True, is_code=True)
    starts = [text.index(sentence) for sentence in split(text)]
    start = max((each for each in starts if each <= found.start()), default=0)
    sentence = text[start : min((each for each in starts if each >= found.end()), default=len(text))].strip()
    hidden = text[slice(*_widened(text, *found.span()))]
    sentence = alone.text if (alone := standing(sentence)) and hidden in alone.text else sentence
    if word_count(hidden) <= _LONGEST_HIDDEN and 2 * len(hidden) < len(sentence):
        return Offer(page, answer=sentence, hidden=hidden, is_local=True)
    statement = statement_of(sentence, [page])
    return _offer(statement) if statement else Offer(page, answer=sentence, is_local=True)


def _widened(text: str, start: int, end: int) -> tuple[int, int]:
    """Code and formulas are hidden whole."""
    for span in re.finditer(r"`x+`|\$x+\$", masked(text)):
        if span.start() < end and start < span.end():
            start, end = min(start, span.start()), max(end, span.end())
    return start, end


def _within_line(text: str) -> str:
    return as_markdown(f"x{text}x")[1:-1]
