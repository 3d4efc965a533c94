"""Selecting from the kept text: the section that teaches a concept, and the sentences that carry it."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from plainlearn.documents import cues
from plainlearn.documents.document import Block
from plainlearn.documents.tokens import content_terms, likeness, sentences_in, word_count
from plainlearn.plans.apparatus import teaches
from plainlearn.plans.flat_sources import KeptSource
from plainlearn.plans.path_file import Concept, Day, PathFile

_LONGEST_PARAGRAPH, _MOST_CODE_LINES, _MOST_ITEMS = 110, 14, 6


class CitedText(NamedTuple):
    """A paragraph with the code or list that it introduces."""

    kept: KeptSource
    section: int
    blocks: Sequence[Block]

    @property
    def words(self) -> int:
        return sum(block.words for block in self.blocks)

    @property
    def prose(self) -> str:
        return " ".join(block.text for block in self.blocks if block.kind != "code")

    @property
    def has_code(self) -> bool:
        return any(block.kind == "code" for block in self.blocks)

    def briefer(self, words: int) -> "CitedText":
        """With fewer lines of code, until it is no longer than this."""
        blocks = list(self.blocks)
        while sum(block.words for block in blocks) > words and blocks[-1].kind == "code":
            lines = blocks[-1].text.removesuffix("\n…").split("\n")
            if len(lines) <= 3:
                break
            blocks[-1] = Block("code", "\n".join([*lines[:-1], "…"]))
        return self._replace(blocks=blocks)

    @property
    def place(self) -> tuple[str, int]:
        return self.kept.source.file, self.section


class KeySentence(NamedTuple):
    text: str
    excerpt: CitedText
    score: float = 0


class ConceptPassage(NamedTuple):
    name: str
    excerpts: Sequence[CitedText]

    def points(self) -> list[KeySentence]:
        """Its sentences that can stand alone, best first."""
        heading = content_terms(self.name)
        holders = [content_terms(excerpt.prose) for excerpt in self.excerpts[:40]]
        points = []
        for place, excerpt in enumerate(self.excerpts[:40]):
            for position, (sentence, kind) in enumerate(_sentences(excerpt)):
                terms, words = content_terms(sentence), word_count(sentence)
                if words < 5 or not terms:
                    continue
                central = sum(sum(term in each for each in holders) > 1 for term in terms) / len(terms)
                score = (
                    2 * len(heading & terms) / (len(heading) or 1)
                    + central
                    + 0.8 * bool(cues.DEFINES.search(sentence))
                    + 0.4 * bool(cues.CLAIMS.search(sentence))
                    + 1 / (1 + place + position)
                    - 0.12 * min(place, 15)
                    - 1.2 * bool(cues.STEERS.search(sentence))
                    - 2 * bool(cues.LEANS.match(sentence.lstrip("(（")))
                    - 2 * bool(cues.POINTS_ELSEWHERE.search(sentence) or cues.POINTS_NEARBY.search(sentence))
                    - 2.5 * (not re.search(r"[.。!！][\"'”’]?$", sentence) or not _is_balanced(sentence))
                    - 0.5 * (kind == "item" or sentence[0] in '“"')
                    - 0.04 * (max(words - 35, 0) + 3 * max(9 - words, 0))
                )
                points.append(KeySentence(sentence, excerpt, score))
        return sorted(points, key=lambda point: -point.score)


def _sentences(excerpt: CitedText) -> Iterator[tuple[str, str]]:
    """One that introduces a single line of code takes that line in."""
    for block, following in zip_longest(excerpt.blocks, excerpt.blocks[1:]):
        sentences = sentences_in(block.text) if block.kind != "code" else []
        line = re.fullmatch(r"(?:\$ |>>> )?([^`\n]{3,60})", following.text) if following else None
        if sentences and line and following.kind == "code" and sentences[-1].endswith((":", "：")):
            sentences[-1] += f" `{line[1].strip()}`" + ("." if sentences[-1][-1] == ":" else "。")
        yield from ((sentence, block.kind) for sentence in sentences)


def _is_balanced(sentence: str) -> bool:
    is_whole = sentence.count("`") % 2 == 0 and not re.match(r"[a-z]+ [a-z]|[(（]", sentence)
    is_whole = is_whole and sentence.count("“") == sentence.count("”") and sentence.count('"') % 2 == 0
    return is_whole and len(re.findall("[(（]", sentence)) == len(re.findall("[)）]", sentence))


def distinct(points: Sequence[KeySentence], most: int, least_score: float = 0.5) -> list[KeySentence]:
    """The first few that do not say the same. The best is taken whatever its score."""
    chosen: list[KeySentence] = []
    for point in points:
        is_new = all(likeness(content_terms(point.text), content_terms(other.text)) < 0.5 for other in chosen)
        if len(chosen) < most and is_new and (not chosen or point.score >= least_score):
            chosen.append(point)
    return chosen


def excerpts_in(kept: KeptSource, section: int) -> list[CitedText]:
    groups: list[list[Block]] = []
    for block in _without_figures(kept.document.sections[section].blocks):
        last = groups[-1][-1] if groups else None
        carries_on = last and last.kind != "text" and block.kind == "text" and re.match("[a-z]+ |or:", block.text)
        if groups and (block.kind != "text" or carries_on):
            groups[-1].append(block)
        else:
            groups.append([block])
    trimmed = (_trimmed(group) for group in groups)
    return [CitedText(kept, section, blocks) for blocks in trimmed if any(block.kind != "code" for block in blocks)]


def _without_figures(blocks: Sequence[Block]) -> Iterator[Block]:
    """Pictures and large tables are not kept, so their captions go, and what is said about them."""
    is_after_caption = False
    for block, following in zip_longest(blocks, blocks[1:]):
        if block.kind == "text" and cues.CAPTION.match(block.text) and (not following or following.kind == "text"):
            is_after_caption = True
        elif not (is_after_caption and block.kind == "text" and cues.POINTS_NEARBY.search(block.text)):
            is_after_caption = False
            yield block


def _trimmed(group: list[Block]) -> list[Block]:
    """Short enough for a lesson, and without sentences that announce what is not there."""
    blocks: list[Block] = []
    for block in group[: _MOST_ITEMS + 1]:
        if block.kind == "code":
            lines = block.text.split("\n")
            blocks.append(Block("code", "\n".join(lines[:_MOST_CODE_LINES] + ["…"] * (len(lines) > _MOST_CODE_LINES))))
        elif text := _shortened(block.text, is_followed=block is not group[-1]):
            blocks.append(Block(block.kind, text))
        if sum(each.words for each in blocks) > 1.5 * _LONGEST_PARAGRAPH and not blocks[-1].text.endswith((":", "：")):
            break
    return blocks if sum(block.words for block in blocks) >= 5 else []


def _shortened(text: str, is_followed: bool) -> str:
    sentences = sentences_in(text)
    while sentences and _dangles(sentences[-1], is_followed):
        sentences.pop()
    kept = sentences[:1]
    for sentence in sentences[1:]:
        if word_count(" ".join([*kept, sentence])) > _LONGEST_PARAGRAPH:
            kept += ["[…]", sentences[-1]] if is_followed and sentences[-1].endswith((":", "：")) else []
            break
        kept.append(sentence)
    joined = re.sub("(?<=[。！？]) ", "", " ".join(kept))
    return joined if len(joined) <= 1500 else joined[:1500] + "…"


def _dangles(sentence: str, is_followed: bool) -> bool:
    if is_followed:
        return False
    announces = sentence.endswith((":", "：")) or re.search(r"(?i)\bas follows\W*$|如下|以下|下列|下表", sentence)
    return bool(announces or (cues.POINTS_ELSEWHERE.search(sentence) and word_count(sentence) < 20))


class ConceptSections:
    """A plan's kept sources, in which each section belongs to one concept at most."""

    def __init__(self, path: PathFile, sources: Sequence[KeptSource]) -> None:
        self.sources = sources
        self._places = {
            (kept.source.file, key): (kept, index) for kept in sources for index, key in enumerate(kept.keys)
        }
        self._homes: dict[str, tuple[KeptSource, int]] = {}
        for concept in path.concepts:
            if home := self._places.get((concept.source, concept.section)):
                self._homes[concept.name] = home
        self._taken = {(kept.source.file, index) for kept, index in self._homes.values()}
        for day in path.days:
            for concept in day.concepts:
                if concept.name not in self._homes and (home := self._best_fit(concept, day)):
                    self._homes[concept.name] = home
                    self._taken.add((home[0].source.file, home[1]))

    def home(self, concept: Concept) -> tuple[KeptSource, int] | None:
        return self._homes.get(concept.name)

    def passage(self, concept: Concept) -> ConceptPassage:
        """Its section, and those below it that are no other concept's."""
        if not (home := self.home(concept)):
            return ConceptPassage(concept.name, [])
        kept, index = home
        sections = [i for i in kept.document.within(index) if i == index or self._belongs_to(kept, i) == index]
        return ConceptPassage(concept.name, [excerpt for section in sections for excerpt in excerpts_in(kept, section)])

    def neighbours(self, concept: Concept) -> list[tuple[KeptSource, int]]:
        """The sections that follow it in its source, up to the next concept."""
        if not (home := self.home(concept)):
            return []
        kept, index = home
        following = []
        for other in range(kept.document.within(index).stop, len(kept.keys)):
            if (kept.source.file, other) in self._taken:
                break
            if self._is_free(kept, other):
                following.append((kept, other))
        return following

    def free_sections(self) -> Iterator[tuple[KeptSource, int]]:
        for kept in self.sources:
            yield from ((kept, index) for index in range(len(kept.keys)) if self._is_free(kept, index))

    def _is_free(self, kept: KeptSource, index: int) -> bool:
        section = kept.document.sections[index]
        is_taken = (kept.source.file, index) in self._taken
        return not is_taken and word_count(section.prose) >= 10 and teaches(kept.document, index)

    def _belongs_to(self, kept: KeptSource, index: int) -> int | None:
        holders = (i for i in (index, *kept.document.above(index)) if (kept.source.file, i) in self._taken)
        return next(holders, None) if teaches(kept.document, index) else None

    def _best_fit(self, concept: Concept, day: Day) -> tuple[KeptSource, int] | None:
        """For a concept that a person wrote into the plan."""
        own, hints = content_terms(concept.name), content_terms(" ".join(day.keywords))
        best, most = None, 0.0
        for kept, index in self.free_sections():
            section = kept.document.sections[index]
            heading, body = content_terms(section.heading), content_terms(section.prose)
            fit = 3 * likeness(own, heading) + 2 * likeness(hints, heading)
            fit += len((own | hints) & body) / (len(own | hints) or 1)
            if fit > most:
                best, most = (kept, index), fit
        return best
