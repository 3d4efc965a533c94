"""Questions that a text answers: those to read it for, and those by which to recall it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plainlearn.documents.tokens import content_terms, word_count
from plainlearn.plans.selecting.central import statements_of
from plainlearn.plans.selecting.points import best, is_buried, key_points, merit
from plainlearn.plans.selecting.sentences import masked
from plainlearn.plans.selecting.statements import Page, Statement, without_number
from plainlearn.plans.selecting.summaries import concluded, summed_up
from plainlearn.plans.selecting.wordings import wordings_for

_BLANK, _LEAST_WORDS, _LONGEST_ANSWER, _FEWEST_NEW = "( ? )", 100, 40, 3
_LEAST_WEIGHT, _SUMMED_UP, _TELLING = 2.2, 6, 0.45


class Question(NamedTuple):
    text: str
    page: Page | None
    # In the author's words. Empty where it is the whole section.
    answer: str = ""
    # Where the answer stands, if in another section.
    answered_in: Page | None = None


def is_worth_asking(statement: Statement) -> bool:
    """Whether it has one short answer, which the question does not give away."""
    text, term, words = statement.text, statement.term, wordings_for(statement.text)
    answer = statement.answer or text
    if statement.kind in ("list", "syntax"):
        return word_count(answer) <= _LONGEST_ANSWER
    if word_count(answer) > _LONGEST_ANSWER + 10 * (not statement.question) or words.has("advertises", masked(text)):
        return False
    if statement.kind == "central" and statement.weight < _LEAST_WEIGHT:
        return False
    if not statement.question:
        is_unfit = statement.kind != "central" and words.has("no_cloze", masked(text))
        is_shown = _spelt_out(term, text.replace(term, "")) >= (_TELLING if "`" in term else 1)
        if statement.page.is_practical and "`" not in term:
            is_shown |= bool(content_terms(term) & content_terms(text.replace(term, "")))
        return bool(term) and text.count(term) == 1 and not (is_unfit or is_shown)
    news = content_terms(answer) - content_terms(statement.question)
    if statement.kind == "method" or term not in statement.question or not term:
        names = re.findall("`[^`]+`", answer) if statement.kind in ("method", "use", "central") else []
        return _spelt_out(names[0], statement.question) < 1 if len(names) == 1 else bool(news or names)
    is_named_for_it = "`" in term and _spelt_out(term, answer.replace(term, "")) >= _TELLING
    return len(news) >= _FEWEST_NEW and not (is_named_for_it and (statement.answer or len(news) < 2 * _FEWEST_NEW))


def _spelt_out(name: str, text: str) -> float:
    """The share of a name's letters that the words of a text give: all of `--dry-run` for “do a dry run”."""
    name = re.sub(r"^`[a-z]+-(?=\w)|\w+(?:\.|::)(?=\w)|[=<(\[].*|-\w, ", "", name).casefold()
    letters = "".join(part for part in re.findall("[a-z]{3,}", name) if content_terms(part))
    words = re.findall("[a-z]{3,}", text.casefold())
    starts = (word[:n] for word in words for n in range(min(len(word), 4), len(word) + 1))
    given = {at + n for start in starts if (at := letters.find(start)) >= 0 for n in range(len(start))}
    return len(given) / len(letters) if letters else 0


def to_read_for(pages: Sequence[Page], most: int = 3) -> list[Question]:
    """In the order of the text, and each about another section while there is one. There may be none."""
    points = key_points(pages)
    askable = [each for each in _askable(pages) if each.question or "`" in each.term or each in points]
    found = [(merit(each) + (each in points) - (not each.question), asked(each)) for each in askable]
    found += [(merit(each) - 1, led) for each in points if not each.question and (led := _leading_to(each))]
    found += [each for page in pages for each in _of_heading(page)]
    found += [(_SUMMED_UP, each) for page in pages if not page.passage.is_unfinished and (each := _summing_up(page))]
    chosen: list[Question] = []
    while found and len(chosen) < most:
        taken = [each.page for each in chosen]
        chosen.append(pick := max(found, key=lambda each: each[0] - 2 * taken.count(each[1].page))[1])
        found = [each for each in found if not _overlap(each[1], pick)]
    return [question for page in pages for question in chosen if question.page is page]


def _summing_up(page: Page) -> Question | None:
    title, texts = re.sub("^On (?:the )?", "", page.subject.partition(";")[0]), wordings_for(page.section.body).texts
    if drawn := concluded(page):
        return Question(texts["concluded"].format(title=title), page, drawn)
    if found := summed_up(page.passage):
        answer = texts["from_summary"].format(text=found[0])
        return Question(texts["summed_up"].format(title=title), page, answer, found[1])
    return None


def _leading_to(point: Statement) -> Question | None:
    for form in wordings_for(point.text).leads:
        if found := form.pattern.match(masked(point.text)):
            parts = {name: point.text[slice(*found.span(name))] for name in found.groupdict()}
            if "subject" not in parts or point.page.dwells_on(parts["subject"]):
                text = form.question.format(**{name: point.page.in_mid_sentence(part) for name, part in parts.items()})
                placed = point._replace(text=text[0].upper() + text[1:]).point
                return Question(placed, point.page, point.text)
    names = re.findall("`[^`]+`", point.text)
    is_name = len(names) == 1 and re.fullmatch(r"`[-A-Za-z_][\w.:-]+(?:\(\))?`", names[0])
    return asked(point._replace(term=names[0], question="")) if is_name and not point.answer else None


def _askable(pages: Sequence[Page]) -> list[Statement]:
    """A list's entries only where the text has nothing else."""
    found = [each for page in pages for each in statements_of(page) if each.kind == "list" or is_worth_asking(each)]
    found = [each for each in found if each.kind != "use" and not is_buried(each)]
    return [each for each in found if each.kind != "entry"] or found


def _overlap(one: Question, other: Question) -> bool:
    few, many = sorted((content_terms(one.text), content_terms(other.text)), key=len)
    is_same_answer = bool(one.answer and other.answer) and (one.answer in other.answer or other.answer in one.answer)
    is_same_name = bool(set(re.findall(r"`(--[\w-]+)", one.text)) & set(re.findall(r"`(--[\w-]+)", other.text)))
    return one.text == other.text or is_same_answer or is_same_name or (bool(few) and few <= many)


def about(page: Page) -> Question:
    """For a section of which nothing more exact can be asked. One of its points is given, as no more than that."""
    texts = wordings_for(page.subject + page.section.body[:300]).texts
    answer = "".join(texts["one_point"].format(text=each.text) for each in key_points([page], 1))
    return Question(texts["open"].format(title=page.subject.partition(";")[0]), page, answer)


def to_recall(pages: Sequence[Page], gaps: Sequence[str] = (), most: int = 2) -> list[Question]:
    """Each of the learner's `gaps` comes back, and then what else can be asked, one to a section, up to `most`."""
    missed = [statement_of(gap, pages) or gap for gap in gaps]
    questions = [asked(each) if isinstance(each, Statement) else _on_gap(each, pages) for each in missed]
    fresh = [each for each in _askable(pages) if each not in missed]
    firsts = [first for page in pages for first in best((each for each in fresh if each.page is page), 1)]
    summing = (_summing_up(page) for page in pages if not page.passage.is_unfinished)
    questions += list(filter(None, summing))[: len(questions) < most]
    questions += map(asked, best(firsts, most - len(questions)))
    for point in sorted(key_points(pages), key=merit, reverse=True):
        is_open = len(questions) < most and all(each.page is not point.page for each in questions)
        questions += filter(None, [_leading_to(point)] * is_open)
    return questions or [about(each.page) for each in key_points(pages, 1)]


def statement_of(text: str, pages: Sequence[Page]) -> Statement | None:
    """Whatever marks it has gained or lost on its way through a lesson."""
    wanted = re.findall(r"[^\W_]", text)
    found = (each for page in pages for each in statements_of(page))
    return next((s for s in found if wanted in (re.findall(r"[^\W_]", form) for form in (s.text, s.point))), None)


def asked(statement: Statement) -> Question:
    """By its own question; else with its term left out; else by its first half."""
    text, texts = statement.text, wordings_for(statement.text).texts
    if statement.question:
        is_option = statement.term.startswith("`-") and statement.term in statement.question
        is_local = is_option or (
            " the " in statement.question and "`" not in statement.question and statement.point != text
        )
        page = statement.page
        is_local |= bool(page.command) and not page.is_named_in(statement.question)
        is_local |= statement.kind == "list" and statement.point != text
        placed = texts["context"].format(topic=page.command or page.subject, question=statement.question)
        return Question(placed if is_local else statement.question, statement.page, statement.answer or text)
    if statement.term:
        is_telling = content_terms(statement.term) & content_terms(statement.page.subject)
        cloze = (text if is_telling else statement.point).replace(statement.term, _BLANK)
        return Question(texts["fill"].format(text=cloze), statement.page, statement.term)
    cuts = [found.start() for found in re.finditer("[,;:，；：]| ", masked(text))] or [len(text) // 2]
    middle = min(cuts, key=lambda cut: abs(cut - len(text) / 2) - len(text) / 5 * (text[cut] != " "))
    return Question(texts["finish"].format(start=text[:middle]), statement.page, text)


def _on_gap(gap: str, pages: Sequence[Page]) -> Question:
    if page := next((page for page in pages if page.section.title == gap), None):
        return about(page)
    return Question(wordings_for(gap).texts["gap"].format(gap=gap), None)


def _of_heading(page: Page) -> Iterator[tuple[float, Question]]:
    title = without_number(page.section.title)
    words = sum(each.words for each in page.passage.chapter.within(page.passage.whole))
    if words < _LEAST_WORDS or page.passage.is_continued or page.is_under("exercise_heading"):
        return
    # A point answers a heading only if it speaks of all that the heading does.
    answer = next((each.text for each in key_points([page]) if content_terms(title) <= content_terms(each.text)), "")
    for form in wordings_for(title).headings:
        if (found := form.pattern.match(title)) and answer:
            parts = {name: page.in_mid_sentence(part) for name, part in found.groupdict().items()}
            text = form.question.format(**parts)
            yield form.weight + 1.5, Question(text[0].upper() + text[1:], page, answer)
            return
