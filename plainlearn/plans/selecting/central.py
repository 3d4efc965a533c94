"""The sentences that a section turns on, though no wording marks them: its theses, and what its tools are for."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from plainlearn.documents.tokens import content_terms, word_count
from plainlearn.plans.selecting.sentences import Sentence, is_detached, masked, passages, split, standing
from plainlearn.plans.selecting.statements import Page, Statement
from plainlearn.plans.selecting.summaries import concluded
from plainlearn.plans.selecting.wordings import wordings_for

_FEWEST_WORDS, _MOST_WORDS, _LEAST_SECTION, _MOST_TOOLS = 8, 60, 40, 3
_MOST_ITEMS, _LONGEST_LIST, _LONGEST_CLAIM, _LONGEST_CONCLUSION = 5, 85, 24, 70
_LONGEST_GAP, _LONGEST_REASON, _LONGEST_PAIR, _LEAST_CENTRAL = 12, 32, 45, 0.3


@lru_cache(maxsize=256)
def statements_of(page: Page) -> list[Statement]:
    """The marked and the central ones, in the order of the text."""
    found = {each.text: each for each in page.statements}
    if page.passage.words >= _LEAST_SECTION and not (page.is_listing or page.is_under("exercise_heading")):
        for each in (
            (*_tools(page), *_openings(page), *_lists(page), *_syntax(page)) if page.is_practical else _theses(page)
        ):
            known = found.setdefault(each.text, each)
            asked = known if known.question or known.term else each._replace(kind=known.kind)
            found[each.text] = asked._replace(weight=max(known.weight, each.weight))
    text = " ".join(each.text for each in page.sentences)
    return sorted(found.values(), key=lambda each: text.find(each.text[-30:-1]))


def _prose(page: Page) -> Iterator[tuple[int, Sentence]]:
    """Up to any long list, in which each paragraph belongs to one entry."""
    for place, sentence in enumerate(page.sentences):
        if sentence.term and page.is_reference:
            return
        if sentence.setting == "prose" and not (page.is_about_an_example(sentence.text) or page.is_reported(sentence)):
            yield place, sentence


def _alone(page: Page, text: str) -> str:
    """Empty unless it stands alone, is no remark on the book, and opens with nothing that only its page explains."""
    if not (found := standing(text)) or not _FEWEST_WORDS <= word_count(found.text) <= _MOST_WORDS:
        return ""
    words, mask = wordings_for(text), masked(found.text)
    definite = words.has("definite", mask)
    is_unexplained = definite and not page.dwells_on(definite["thing"])
    return "" if is_unexplained or words.has("incidental", mask) else found.text


def _with_context(page: Page, place: int) -> str:
    """A sentence alone, or after the one that its first word points to."""
    sentence = page.sentences[place]
    words = wordings_for(sentence.text)
    text = words.cues["addition"].sub("", sentence.text)
    if not (link := words.has("goes_on", text)):
        return _alone(page, text)
    earlier = page.sentences[place - 1].text if sentence.place else ""
    first = standing(words.cues["addition"].sub("", earlier)) if not page.is_about_an_example(earlier) else None
    second = standing(f"X {text[link.end() :]}")
    if not (first and second) or words.has("incidental", masked(second.text)):
        return ""
    both = words.texts["pair"].format(first=first.text, second=link[0] + second.text[2:])
    return both if word_count(both) <= _LONGEST_PAIR else ""


def _tools(page: Page) -> Iterator[Statement]:
    """The sentence that brings in a name which the section goes on to use."""
    for rank, name in enumerate(page.names[:_MOST_TOOLS]):
        for place, sentence in [(place, each) for place, each in _prose(page) if name in each.text][:1]:
            text = _with_context(page, place) or _described(page, name, sentence.text)
            if text.count(name) == 1 and wordings_for(text).has("serves", masked(text)):
                weight = 2.8 + page.centrality(text) - 0.3 * rank - 0.1 * min(sentence.paragraph, 6)
                found = _with_question(Statement(text, page, "central", weight, name))
                # A later name, or one among several, is too hard to guess from its sentence.
                is_main = not rank and sentence.paragraph < 3 and not wordings_for(text).has("several", masked(text))
                yield found if found.question or is_main else found._replace(term="")
            elif not rank and sentence.paragraph < 2:
                yield from _use(page, name, sentence.text)


def _described(page: Page, name: str, text: str) -> str:
    """“… the `zip` function, which pairs items” gives “The `zip` function pairs items.”"""
    words = wordings_for(text)
    after = text.partition(name)[2]
    if not (found := words.has("relative", masked(after))):
        return ""
    return _alone(page, words.texts["described"].format(name=name + (found["sort"] or ""), deed=after[found.end() :]))


def _use(page: Page, name: str, text: str) -> Iterator[Statement]:
    """The heading names a task, and “this can be done with …” names the means."""
    words, title = wordings_for(text), page.subject
    found = words.has("means", masked(text))
    if found and text[slice(*found.span("name"))] == name and title in page.section.title and "`" not in title:
        answer = text[found.start("name") : found.end()]
        question = words.texts["use"].format(title=title)
        yield Statement(words.texts["entry"].format(term=title, text=answer), page, "use", 2.5, name, question, answer)


def _openings(page: Page) -> Iterator[Statement]:
    """What is said first about the section's own subject."""
    subject = content_terms(page.subject)
    for place, sentence in _prose(page):
        if not (text := _with_context(page, place)):
            continue
        words, central = wordings_for(text), page.centrality(text)
        named = len(subject & content_terms(text)) / (len(subject) or 1)
        is_rule = bool(words.has("rule", masked(text)))
        is_remark = words.has("passing", masked(text)) or (words.has("evaluates", masked(text)) and not is_rule)
        if central >= _LEAST_CENTRAL and not is_remark:
            is_first = sentence.paragraph < 2 and not page.passage.is_continued
            weight = 1.1 + 1.2 * central + 0.7 * named + 0.4 * is_first - 0.2 * min(sentence.place, 2)
            weight += 0.9 * is_rule
            yield _with_question(Statement(text, page, "central", weight))


def _lists(page: Page) -> Iterator[Statement]:
    """A short list of rules or kinds, whole, with the sentence that leads to it."""
    for lead, block in pairwise(passages(page.section.body)):
        if (lead.kind, block.kind) != ("paragraph", "list") or not lead.text.endswith((":", "：")):
            continue
        opening, items = split(lead.text)[-1], [" ".join(each.split()) for each in block.text.split("\n")]
        words = wordings_for(opening)
        opening = words.cues["as_follows"].sub("", words.cues["opener"].sub("", opening[:-1]))
        is_flat = len(re.findall(r"(?m)^(?:[-*]|\d+\.) ", block.markdown)) == len(items) and "```" not in block.markdown
        is_short = 2 <= len(items) <= _MOST_ITEMS and word_count(" ".join(items)) <= _LONGEST_LIST
        if not (is_flat and is_short and words.has("enumerates", masked(opening)) and is_detached(f"X {opening} x")):
            continue
        is_local = words.has("placeholder", block.text) or (page.command and not page.is_named_in(opening))
        if (
            is_local
            or page.is_about_an_example(f"{opening} {block.text}")
            or any(
                words.has("jokes", masked(each)) or words.has("refers", masked(each)) or each.endswith((":", "："))
                for each in items
            )
        ):
            continue
        opening = opening[0].upper() + opening[1:]
        ends = [words.texts["separator"]] * (len(items) - 1) + [words.texts["stop"]]
        closed = (item + end * (item[-1] not in ".。;；,，") for item, end in zip(items, ends, strict=True))
        answer = " ".join(f"({number}) {item}" for number, item in enumerate(closed, 1))
        text, question = words.texts["entry"].format(term=opening, text=answer), words.texts["list"]
        yield Statement(text, page, "list", 3.6, "", question.format(lead=opening, count=len(items)), answer)


def _syntax(page: Page) -> Iterator[Statement]:
    """A listing of one line that is brought in as the way to write something."""
    for lead, block in pairwise(passages(page.section.body)):
        code = block.text.strip().removeprefix("$ ")
        if (lead.kind, block.kind) != ("paragraph", "code") or not re.fullmatch(r"[^`\n]{3,70}", code) or not lead.text:
            continue
        words = wordings_for(lead.text)
        if found := words.has("shows_syntax", split(lead.text)[-1]):
            text = words.texts["entry"].format(term=found["what"], text=f"`{code}`")
            question = words.texts["syntax"].format(what=page.in_mid_sentence(found["what"]))
            yield Statement(text, page, "syntax", 3, "", question, f"`{code}`")


def _theses(page: Page) -> Iterator[Statement]:
    """Of an author who argues: general claims in the section's own words, and above all those drawn as conclusions."""
    subject, last = content_terms(page.subject), max((each.paragraph for each in page.sentences), default=0)
    if (drawn := concluded(page)) and word_count(drawn) <= _LONGEST_CONCLUSION:
        yield Statement(drawn, page, "summary", 4.5)
    for _place, sentence in _prose(page):
        words = wordings_for(sentence.text)
        frame = words.has("frame", sentence.text)
        claim = words.cues["insertion"].sub(" ", sentence.text[frame.end() if frame else 0 :])
        clause = words.cues["further_clause"].sub(".", claim)
        text = _alone(page, claim) or _alone(page, clause)
        if not text or words.has("particular", text) or words.has("passing", text):
            continue
        central, named = page.centrality(text), len(subject & content_terms(text)) / (len(subject) or 1)
        is_drawn = bool(frame or words.has("concludes", sentence.text))
        signs = 0.5 * is_drawn + 0.4 * bool(words.has("general", text)) + 0.2 * (sentence.paragraph == last)
        if central >= _LEAST_CENTRAL:
            weight = 1.4 + 1.6 * central + 0.3 * named + signs + 0.2 * (sentence.place == 0)
            found = _with_question(Statement(text, page, "central", weight))
            # What the author only believes is not given as a fact.
            belief = words.has("belief", frame[0]) if frame else None
            yield found._replace(text=belief[0] + page.in_mid_sentence(text)) if belief else found


def _with_question(statement: Statement) -> Statement:
    """Or with the words that a cloze is to hide, if its build shows which."""
    text, page = statement.text, statement.page
    for form in wordings_for(text).claims:
        if not (match := form.pattern.match(masked(text))):
            continue
        parts = {name: text[slice(*match.span(name))].strip() for name, part in match.groupdict().items() if part}
        gap, asked = parts.pop("gap"), {name: page.in_mid_sentence(part) for name, part in parts.items()}
        if "`" in gap and form.kind == "method":
            if gap == statement.term and is_detached(" ".join(parts.values())):
                answer = f"{gap} {parts.get('sort', '')}".strip()
                return statement._replace(question=form.question.format(**asked), answer=answer)
        elif word_count(parts.get("claim", "")) > _LONGEST_CLAIM:
            continue
        elif form.question and word_count(gap) <= _LONGEST_REASON and (form.kind == "reason" or not page.is_practical):
            answer = wordings_for(text).texts["because"].format(reason=gap) if form.kind == "reason" else text
            return statement._replace(question=form.question.format(**asked), answer=answer, term="")
        elif not (form.question or page.is_practical) and word_count(gap) <= _LONGEST_GAP and text.count(gap) == 1:
            return (
                statement._replace(term=gap) if content_terms(gap) - content_terms(text.replace(gap, "")) else statement
            )
    return statement
