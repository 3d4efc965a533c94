"""Questions that a text answers: those to read it for, and those by which to recall it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plainlearn.documents.tokens import content_terms, word_count
from plainlearn.plans.selecting.points import best, key_points
from plainlearn.plans.selecting.sentences import is_detached, masked
from plainlearn.plans.selecting.statements import Page, Statement, without_number
from plainlearn.plans.selecting.wordings import wordings_for

_BLANK, _LEAST_WORDS = "___", 100


class Question(NamedTuple):
    text: str
    page: Page | None
    # In the author's words. Empty where it is the whole section.
    answer: str = ""


def to_read_for(pages: Sequence[Page], most: int = 3) -> list[Question]:
    """In the order of the text, and each about another section while there is one."""
    points = key_points(pages)
    found = [(s.weight + (s in points), asked(s)._replace(page=page)) for page in pages for s in _answering(page)]
    found += [each for page in pages for each in (*_of_heading(page), *_of_author(page))]
    chosen: list[Question] = []
    while found and len(chosen) < most:
        taken = [each.page for each in chosen]
        chosen.append(pick := max(found, key=lambda each: each[0] - 2 * taken.count(each[1].page))[1])
        found = [each for each in found if not _overlap(each[1].text, pick.text)]
    longest, words = max(pages, key=lambda page: page.passage.words), sum(page.passage.words for page in pages)
    is_passed_over = 3 * longest.passage.words > words and all(each.page is not longest for each in chosen)
    if not chosen or (is_passed_over and len(chosen) < most):
        chosen.append(about(longest))
    return [question for page in pages for question in chosen if question.page is page]


def _overlap(one: str, other: str) -> bool:
    few, many = sorted((content_terms(one), content_terms(other)), key=len)
    return one == other or (bool(few) and few <= many)


def about(page: Page) -> Question:
    """For a section of which nothing more exact can be asked."""
    template = wordings_for(page.subject + page.section.body[:300]).texts[
        "practical" if page.is_practical else "argued"
    ]
    return Question(template.format(title=page.subject.partition(";")[0]), page)


def to_recall(pages: Sequence[Page], gaps: Sequence[str] = (), most: int = 2) -> list[Question]:
    """Each of the learner's `gaps` comes back, and then what else can be asked, up to `most`."""
    missed = [statement_of(gap, pages) or gap for gap in gaps]
    questions = [asked(each) if isinstance(each, Statement) else _on_gap(each, pages) for each in missed]
    points = key_points(pages)
    others = [each for page in pages for each in _answering(page)]
    others += [each for each in points if each not in others and (each.term or len(others) < most)]
    fresh = (each for each in others if each not in missed)
    return questions + list(map(asked, best(fresh, most - len(questions), lambda s: s.weight + (s in points))))


def statement_of(text: str, pages: Sequence[Page]) -> Statement | None:
    """Whatever marks it has gained or lost on its way through a lesson."""
    wanted = re.findall(r"[^\W_]", text)
    return next((s for page in pages for s in page.statements if re.findall(r"[^\W_]", s.text) == wanted), None)


def asked(statement: Statement) -> Question:
    """By its own question; else with its term left out; else by its first half."""
    text, texts = statement.text, wordings_for(statement.text).texts
    if statement.question:
        is_option = statement.term.startswith("`-")
        placed = texts["context"].format(topic=statement.page.subject, question=statement.question)
        return Question(placed if is_option else statement.question, statement.page, statement.answer or text)
    if statement.term:
        return Question(text.replace(statement.term, _BLANK), statement.page, text)
    cuts = [found.start() for found in re.finditer("[,;:，；：]| ", masked(text))] or [len(text) // 2]
    middle = min(cuts, key=lambda cut: abs(cut - len(text) / 2) - len(text) / 5 * (text[cut] != " "))
    return Question(texts["finish"].format(start=text[:middle]), statement.page, text)


def _on_gap(gap: str, pages: Sequence[Page]) -> Question:
    if page := next((page for page in pages if page.section.title == gap), None):
        return about(page)
    return Question(wordings_for(gap).texts["gap"].format(gap=gap), None)


def _answering(page: Page) -> list[Statement]:
    return [each for each in page.statements if each.question and each.kind != "entry"]


def _of_heading(page: Page) -> Iterator[tuple[float, Question]]:
    title = without_number(page.section.title)
    words = sum(each.words for each in page.passage.chapter.within(page.passage.whole))
    if words < _LEAST_WORDS or page.passage.is_continued or page.is_under("exercise_heading"):
        return
    for form in wordings_for(title).headings:
        if found := form.pattern.match(title):
            parts = {name: page.in_mid_sentence(part) for name, part in found.groupdict().items()}
            text = form.question.format(**parts)
            yield form.weight + 1.5, Question(text[0].upper() + text[1:], page)
            return


def _of_author(page: Page) -> Iterator[tuple[float, Question]]:
    """What the author asks the reader, and goes on to answer."""
    for sentence in () if page.is_under("exercise_heading") else page.sentences:
        words = wordings_for(sentence.text)
        text = words.cues["opener"].sub("", sentence.text)
        is_question = text.endswith(("?", "？")) and words.has("asks", text) and 7 <= word_count(text) <= 40
        if is_question and sentence.setting == "prose" and is_detached(text) and not page.is_about_an_example(text):
            yield 3, Question(text[0].upper() + text[1:], page)
