"""What an author defines, stresses and sums up in a section, each with the question that it answers."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from plainlearn.documents.tokens import HAN, content_terms, word_count
from plainlearn.plans.chapters import Chapter, Passage
from plainlearn.plans.selecting.sentences import (
    Sentence,
    Standing,
    is_detached,
    masked,
    passages,
    sentences_of,
    standing,
)
from plainlearn.plans.selecting.wordings import Form, Kind, Wordings, wordings_for

_CODE = re.compile(r"`([^`]+)`")
_GLOSS = re.compile("[”」]? ?（[A-Za-z]")
_ITEM = re.compile(r"(?m)^(?:[-*] )?(?:\*\*.{1,120}?\*\*|`[^`]+`)[:：].*|^\|.*")
# Such a name is usually a parameter, a field or a value, which means nothing away from its page.
_PLAIN_NAME = re.compile(r"`[a-z_][\w.*]*`|`\w+\.\w+ ")
_LISTING = re.compile(r"(?ms)^[ >]*(`{3,}).*?$(.*?)^[ >]*\1")
_DECLARED = re.compile(
    r"(?m)\b(?:let(?: mut)?|var|const|def|fn|function|class|struct|enum|trait|type|mod|for|as) +(\w+)"
    r"|\bself\.(\w+) = |^(?! +[a-z]+_\w+=)[ \t$>]*(\w+) ?=(?!=)|[(,] ?(\w+): "
)
_NAME = re.compile(r"[^\s`*,=<:.()|\[\]\\]{2,}")
_IN_MID_SENTENCE = re.compile(rf"(?:(?<=[a-z,{HAN}] )|(?<=[{HAN}]))[A-Za-z]+")
_WORD = re.compile(r"-{0,2}[A-Za-z_][\w-]*")
_CALLED = re.compile(r"`@?(?:\w+(?:\.|::))*(-{0,2}[A-Za-z_][\w-]*)!?(?:\(\))?`")
# An option with the value of one example.
_WITH_VALUE = re.compile(r"`--?\w+ [^<]+`")
_OPTION = re.compile(r"[^`]*`--?\w")
_NAME_LINE = re.compile(r"(\S+(?:, \S+)*) [-–—] (.{8,120}?)\.?")
_LONG_LIST, _FEW_TERMS, _MOST_MENTIONS = 4, 8, 2
_LONGEST_TERM, _SHORTEST_ENTRY, _LONGEST_ENTRY, _LONGEST_LABEL = 5, 5, 30, 8


class Statement(NamedTuple):
    text: str
    page: "Page"
    kind: Kind
    # How sure it is that the author means it to be remembered.
    weight: float
    # What it defines or stresses, as it stands in the text.
    term: str = ""
    question: str = ""
    # If it is not the whole text.
    answer: str = ""

    @property
    def point(self) -> str:
        """With its section's subject in front, unless it names that itself. It may hold nowhere else."""
        subject, words = self.page.subject, wordings_for(self.text)
        if command := self.page.command:
            names = [command] * (not self.page.is_named_in(self.text))
            names += [subject] * (subject != command and not content_terms(subject) <= content_terms(self.text))
            return words.texts["label"].format(subject=" › ".join(names), text=self.text) if names else self.text
        wanted = content_terms(words.cues["sort"].sub("", subject))
        is_placed = 2 * len(wanted & content_terms(self.text)) > len(wanted) or not self.page.is_practical
        is_general = self.kind == "definition" and not self.page.passage.depth and "`" not in self.term
        if self.page.is_practical and _OPTION.match(self.text) and subject not in self.text.replace("`", ""):
            is_placed = False
        if is_placed or is_general or not wanted or word_count(subject) > _LONGEST_LABEL:
            return self.text
        return words.texts["label"].format(subject=subject, text=self.text)


def without_number(title: str) -> str:
    numbering = r"(?i)^(?:chapter \w+[.:]?\s|第.{1,4}[章节]\s?|\d+(?:\.\d+)*\.?\s|(?-i:[IVX]+)[.:]\s)\s*(?=\S)"
    return re.sub(numbering, "", title)


class Page:
    """A passage, with what its author says in it that can stand alone."""

    def __init__(self, passage: Passage) -> None:
        self.passage, self.section = passage, passage.section
        self._titles = " ".join(passage.trail[-2:])

    def is_under(self, cue: str) -> bool:
        """Whether its heading or the one above has that wording."""
        return any(wordings_for(title).has(cue, title) for title in self.passage.trail[-2:])

    @cached_property
    def subject(self) -> str:
        """The nearest heading that says what it is about."""
        cues = ("vague_heading", "summary_heading", "exercise_heading", "glossary_heading")
        titles = [without_number(title) for title in reversed(self.passage.trail)]
        return next((t for t in titles if not any(wordings_for(t).has(cue, t) for cue in cues)), titles[-1])

    @cached_property
    def command(self) -> str:
        """What its manual page is about, if it is part of one."""
        passage = self.passage
        manuals = _context(passage.chapter).manuals
        return next((each.heading for each in (*passage.holders, passage) if each.index in manuals), "")

    def is_named_in(self, text: str) -> bool:
        """Whether its command is, with hyphens or with spaces."""
        return self.command.casefold().replace("-", " ") in text.casefold().replace("-", " ")

    @property
    def is_practical(self) -> bool:
        """Whether its author shows code, and does not only argue."""
        return _context(self.passage.chapter).has_code or bool(self.command)

    @property
    def is_listing(self) -> bool:
        """Whether its heading promises a bare list, as “Synopsis” and “Options” do."""
        return bool(wordings_for(self.section.title).has("list_heading", self.section.title))

    @cached_property
    def is_reference(self) -> bool:
        """Whether it is mostly a list of options or names."""
        entries = {each.paragraph for each in self.sentences if each.term}
        return len(entries) >= _LONG_LIST and 4 * len(entries) > len(passages(self.section.body))

    @cached_property
    def statements(self) -> list[Statement]:
        """Those that their wording marks out."""
        if self.is_under("exercise_heading"):
            return []
        return list(filter(None, (self._name_line() or self._purpose(), *map(self._read, self.sentences))))

    def _name_line(self) -> Statement | None:
        """A manual page opens with its name and what that is for: “ls - list directory contents”."""
        is_first = self.command and self.section.title.casefold() in (self.command.casefold(), "name")
        found = _NAME_LINE.fullmatch(self.sentences[0].text) if is_first and self.sentences else None
        if not found or self.passage.is_continued or not self.is_named_in(found[1]):
            return None
        name, text, words = f"`{self.command}`", f"{found[2][0].upper()}{found[2][1:]}.", wordings_for(found[2])
        question = words.texts["entry_purpose"].format(term=name)
        return Statement(words.texts["entry"].format(term=name, text=text), self, "definition", 5, name, question, text)

    def _purpose(self) -> Statement | None:
        """The opening of a manual page's description, which has the command for its unspoken subject."""
        if self.section.title.casefold() != "description" or self.passage.is_continued or not self.sentences:
            return None
        name, text = f"`{self.subject}`", self.sentences[0].text
        words = wordings_for(text)
        text = words.cues["this_command"].sub("", text)
        is_whole = text.endswith(".") and _SHORTEST_ENTRY < word_count(text) <= 2 * _LONGEST_ENTRY
        if " " in name or not (is_whole and words.has("deed", text) and is_detached(f"{name} {text}")):
            return None
        text, question = text[0].upper() + text[1:], words.texts["entry_code"].format(term=name)
        return Statement(words.texts["entry"].format(term=name, text=text), self, "definition", 4, name, question, text)

    @cached_property
    def _spread(self) -> Counter[str]:
        return Counter(term for each in self.sentences for term in content_terms(each.text))

    def centrality(self, text: str) -> float:
        """From 0 to 1: how far it is made of the words that the rest of its section dwells on."""
        terms, spread = content_terms(text), self._spread
        most = sum(math.log(count) for _term, count in spread.most_common(max(len(terms), _FEW_TERMS)))
        return sum(math.log(spread[term] or 1) for term in sorted(terms)) / most if most else 0

    def dwells_on(self, words: str) -> bool:
        terms = content_terms(words)
        return bool(terms) and all(self._spread[term] > 2 or term in content_terms(self._titles) for term in terms)

    @cached_property
    def names(self) -> list[str]:
        """The functions, options and the like that it brings in and then shows at work, in their order."""
        code = "\n".join([self.section.title, *(listing for _fence, listing in _LISTING.findall(self.section.body))])
        above = re.findall(r"[a-z_-]+", " ".join([self.passage.chapter.book, *self.passage.trail[-2:-1]]).casefold())
        shown = set(_WORD.findall(code))
        return [
            name
            for name in dict.fromkeys(f"`{name}`" for each in self.sentences for name in _CODE.findall(each.text))
            if (found := _CALLED.fullmatch(name))
            and (found[1] in shown or name.endswith("()`") or " ".join(self.section.body.split()).count(name) > 1)
            and name.strip("`").casefold() not in above
            and _context(self.passage.chapter).first_use.get(name.strip("`"), 0) >= self.passage.index - 1
            and not (self.is_about_an_example(name) or wordings_for(name).has("no_name", name))
        ]

    @cached_property
    def sentences(self) -> list[Sentence]:
        return list(sentences_of(self.section.body))

    def _read(self, sentence: Sentence) -> Statement | None:
        if self.is_about_an_example(f"{sentence.term} {sentence.text}") or self.is_reported(sentence):
            return None
        if sentence.term:
            return self._entry(sentence)
        if self.is_reference and any(each.term for each in self.sentences[: self.sentences.index(sentence)]):
            # It goes on with one entry of the list, and holds for that alone.
            return None
        return self._statement(sentence, alone) if (alone := standing(sentence.text)) else None

    def is_reported(self, sentence: Sentence) -> bool:
        """Whether it may be another's view: from where a paragraph reports one, until the author speaks again."""
        return sentence in self._reported

    @cached_property
    def _reported(self) -> set[Sentence]:
        found, paragraph = set(), None
        for each in self.sentences:
            words = wordings_for(each.text)
            if words.has("reports", masked(each.text)):
                paragraph = each.paragraph
            elif words.has("replies", each.text):
                paragraph = None
            if each.paragraph == paragraph:
                found.add(each)
        return found

    def is_about_an_example(self, text: str) -> bool:
        names = (re.sub(r"^[&$*]+|[.(\[].*", "", code) for code in _CODE.findall(text))
        return any(
            name in _context(self.passage.chapter).made_up or re.fullmatch(r"(?![TN]$)'?[A-Za-z]\d?", name)
            for name in names
        )

    def _entry(self, sentence: Sentence) -> Statement | None:
        words, term, text = wordings_for(sentence.text), sentence.term, sentence.text.rstrip(";；,，")
        term = f"`{term}`" if re.fullmatch(r"--?\w[^`]*", term) else term
        is_whole = text[-1:] not in ":：" and words.has("describes", text) and is_detached(text)
        if not (is_whole and word_count(text) <= _LONGEST_ENTRY and word_count(term) <= _LONGEST_TERM):
            return None
        is_glossary = any(wordings_for(each).has("glossary_heading", each) for each in self.passage.trail)
        if is_glossary and "`" not in term:
            name = "entry_term"
        elif "`" not in term and not self.is_reference and word_count(term) > 1 and self.dwells_on(term):
            name = (
                "entry_term" if words.has("is_a", text) or content_terms(text.split()[0]) & content_terms(term) else ""
            )
        elif (
            term.startswith("`")
            and not _PLAIN_NAME.match(term)
            and self._is_met_again(term)
            and not words.has("trivial", term)
            and not (_WITH_VALUE.fullmatch(term) or re.match(r"`\w+ \w+ ", term))
        ):
            is_value = words.has("is_a", text) and not term.startswith("`-")
            name = "entry_code" if words.has("does", text) else "entry_value" if is_value else ""
        else:
            name = ""
        if not name or word_count(text) < _SHORTEST_ENTRY:
            return None
        whole = words.texts["entry"].format(term=term, text=text)
        kind: Kind = "definition" if name == "entry_term" else "entry"
        question = words.texts[name].format(term=term)
        return Statement(whole, self, kind, 1 if kind == "entry" else 3.5, term, question, text)

    def _is_met_again(self, term: str) -> bool:
        """Of a long list of options or names, those matter that the author goes on to use."""
        context = _context(self.passage.chapter)
        return any(context.names[name] > 1 for name in _NAME.findall(term)[:2])

    def _introduces(self, term: str) -> bool:
        """Whether its chapter has not spoken of it before."""
        first = _context(self.passage.chapter).first_use.get(term.strip("`"), self.passage.index)
        return term.startswith("`-") or first >= self.passage.index

    def _statement(self, sentence: Sentence, alone: Standing) -> Statement | None:
        text, words = alone.text, wordings_for(alone.text)
        stressed = [each for each in sentence.stressed if each.strip(".。").casefold() in text.casefold()]
        terms = [each for each in stressed if word_count(each) <= _LONGEST_TERM and not words.has("no_term", each)]
        opens = sentence.place == 0
        bonus = 0.5 * opens + 0.7 * (opens and sentence.paragraph == 0) - max(word_count(text) - 30, 0) / 20
        formed = next(filter(None, (self._formed(form, text, terms, sentence) for form in words.sentences)), None)
        marked = self._marked(sentence, alone, words, stressed, terms)
        if formed and marked:
            kind = formed.kind if formed.kind == "definition" else marked.kind
            return formed._replace(kind=kind, weight=max(formed.weight, marked.weight) + 0.5 + bonus)
        found = formed or marked
        return found and found._replace(weight=found.weight + bonus)

    def _marked(
        self, sentence: Sentence, alone: Standing, words: Wordings, stressed: Sequence[str], terms: Sequence[str]
    ) -> Statement | None:
        """By the author's own signs that it matters."""
        text, is_summary = alone.text, self.is_under("summary_heading")
        is_label = sentence.setting != "prose" or any(2 * len(each) > len(text) for each in stressed)
        if is_label and not words.has("surely_finite", masked(text)):
            return None
        if alone.sums_up or (is_summary and (sentence.place == 0 or sentence.setting == "prose")):
            return Statement(text, self, "summary", 2.6 + 2 * self.centrality(text))
        unquoted = (each for each in stressed if f"“{each}" not in text)
        if any(2 * len(each) > len(text) or word_count(each) > _LONGEST_TERM + 2 for each in unquoted):
            return Statement(text, self, "emphasis", 3) if word_count(text) > _LONGEST_TERM + 2 else None
        if alone.stresses or (sentence.setting == "note" and sentence.place == 0):
            return Statement(text, self, "emphasis", 2.5 if self._names_heading(text) else 1.5)
        if sentence.setting == "quote":
            return None
        if term := next((each for each in terms if self._is_named(each, text, words)), ""):
            return Statement(text, self, "emphasis", 2.7, term)
        if term := next((each for each in terms if self._is_coined(each, sentence)), ""):
            return Statement(text, self, "emphasis", 2.4, term)
        if any(self._is_heading(each) and content_terms(each) <= content_terms(self.section.title) for each in terms):
            return Statement(text, self, "emphasis", 2.4)
        if sentence.paragraph <= 1 and sentence.setting == "prose" and self._is_on_heading(text, words):
            return Statement(text, self, "definition", 2 if sentence.paragraph == 0 and sentence.place < 3 else 1.9)
        return None

    def _is_coined(self, term: str, sentence: Sentence) -> bool:
        """Stressed where it first comes, and used from then on. What is stressed for the voice is not."""
        first = next((each for each in self.sentences if term.casefold() in each.text.casefold()), None)
        is_noun = wordings_for(sentence.text).has("before_noun", sentence.text.partition(term)[0])
        is_thing = len(content_terms(term)) == word_count(term) and re.fullmatch(r"[\w-]+( [\w-]+)+|\w+ing", term)
        is_own = self.is_practical and self.passage.chapter.book.casefold() not in term.casefold()
        return first is sentence and bool(is_thing and is_noun) and is_own and self.dwells_on(term)

    def _is_on_heading(self, text: str, words: Wordings) -> bool:
        """Whether what its section is named for is its subject, and it says more than that this is good or hard."""
        title = words.cues["before_subject"].sub("", without_number(self.section.title).partition(":")[0])
        name = re.sub("s$", "", words.cues["sort"].sub("", title).strip().casefold()) or title.casefold()
        start = words.cues["before_subject"].sub("", text).replace("`", "").casefold()
        is_subject = re.match(rf"{re.escape(name)}(?:e?s)?(?![a-z_])", start) and word_count(text) > _LONGEST_TERM + 2
        return (
            bool(is_subject)
            and self.subject == without_number(self.section.title)
            and not words.has("evaluates", masked(text))
        )

    def _is_named(self, term: str, text: str, words: Wordings) -> bool:
        """Whether the words before it say that it is a name, or those after it give it in English."""
        before, _term, after = text.partition(term)
        return bool(words.has("naming", before) or _GLOSS.match(after))

    def _formed(self, form: Form, text: str, stressed: Sequence[str], sentence: Sentence) -> Statement | None:
        opens = sentence.place == 0
        if not (match := form.pattern.match(masked(text))):
            return None
        parts = {name: text[slice(*match.span(name))].strip() for name, part in match.groupdict().items() if part}
        term = parts.get("term", "").strip('"“”「」')
        is_stressed = any(content_terms(each) == content_terms(term) for each in stressed)
        is_heading = self._is_heading(term)
        is_known = frozenset(content_terms(term)) in _context(self.passage.chapter).headings and bool(
            content_terms(term)
        )
        is_glossed = bool(term) and bool(_GLOSS.match(text[match.end("term") :]))
        if term and not ("`" in term or is_stressed or is_heading or is_known or is_glossed or not form.question):
            return None
        is_new = (
            sentence.place < 2
            and self._introduces(term)
            and not (_PLAIN_NAME.match(term) and parts.get("subject") == term)
        )
        if form.kind == "definition" and "`" in term and not (is_heading or (is_new and ".*" not in term)):
            return None
        if form.kind == "definition" and form.question and form.weight < 3 and self._is_afterthought(term, sentence):
            return None
        is_name = term[:1].isupper() and self.in_mid_sentence(term) == term and term.istitle()
        if is_name and not (opens and is_heading and form.weight >= 3 and re.search(" (?:that|which|for) |，", text)):
            return None
        if _WITH_VALUE.fullmatch(term) and not is_heading:
            return None
        if form.kind == "method" and self._is_about_a_case(parts.get("goal", "")):
            return None
        parts |= {name: self.in_mid_sentence(parts[name]) for name in ("subject", "what") if name in parts}
        weight = form.weight + (is_heading or is_stressed or is_glossed) - term.startswith("`-")
        question = form.question.format(**parts)
        return Statement(text, self, form.kind, weight, term, question, parts.get("answer", ""))

    def _is_afterthought(self, term: str, sentence: Sentence) -> bool:
        """What a thing is for is said when it is brought in. What comes later is a side remark."""
        before = self.sentences[: self.sentences.index(sentence)]
        return bool(term) and sum(term in each.text for each in before) > _MOST_MENTIONS

    def _is_about_a_case(self, goal: str) -> bool:
        """“Shuffle the deck” is a step of an example, unless the section is about decks."""
        return any(not self._is_heading(thing) for thing in re.findall(r"\bthe (\w+)$", goal))

    def _is_heading(self, term: str) -> bool:
        terms = content_terms(term)
        return bool(terms) and terms <= content_terms(self._titles)

    def _names_heading(self, text: str) -> bool:
        return bool(content_terms(text) & content_terms(self.subject))

    def in_mid_sentence(self, words: str) -> str:
        """Only a name keeps its capital."""
        counts, book = _context(self.passage.chapter).spellings, self.passage.chapter.book.split()

        def cased(found: re.Match[str]) -> str:
            word = found[0]
            is_letter = word == "I" or (len(word) == 1 and found.start() > 0 and not words.istitle())
            is_name = counts[word] > counts[word.lower()] / 2 or (word in book and not counts[word.lower()])
            return word if "`" in word or is_letter or is_name else word.lower()

        return re.sub(r"`[^`]*`|(?<![\w:.])[A-Z][a-z]*\b", cased, words)


class _Context(NamedTuple):
    """What a whole chapter shows about the words of one of its sections."""

    headings: set[frozenset[str]]
    # How often each word of its prose is spelt so in mid-sentence, and each name or option is met outside lists.
    spellings: Counter[str]
    names: Counter[str]
    # By each piece of inline code, the index of the first section that has it.
    first_use: dict[str, int]
    # The names that its code makes up, since an example often goes on over several sections.
    made_up: set[str]
    has_code: bool
    # The indexes of the sections that are manual pages.
    manuals: set[int]


@lru_cache(maxsize=16)
def _context(chapter: Chapter) -> _Context:
    sections = chapter.passages
    text, titles = "\n\n".join(each.section.body for each in sections), " ".join(each.heading for each in sections)
    code = "\n".join(listing for _fence, listing in _LISTING.findall(text))
    prose = {each.index: _LISTING.sub("", each.section.body) for each in reversed(sections)}
    taught = (each.section.body for each in sections if not Page(each).is_listing)
    return _Context(
        headings={frozenset(content_terms(each.heading)) for each in sections},
        spellings=Counter(_IN_MID_SENTENCE.findall(_CODE.sub("", " ".join(prose.values())))),
        names=Counter(_NAME.findall(_ITEM.sub("", "\n".join(taught)))),
        first_use={name: index for index, own in prose.items() for name in _CODE.findall(own)},
        made_up={name for names in _DECLARED.findall(code) for name in names} - {"", *re.findall(r"\w+", titles)},
        has_code=text.count("`") > len(text) / 2000,
        manuals={
            each.holders[-1].index
            for each in sections
            if each.holders and each.heading.casefold() == "synopsis" and " " not in each.holders[-1].heading
        },
    )


def pages_of(passages: Iterable[Passage]) -> list[Page]:
    return list(map(Page, passages))
