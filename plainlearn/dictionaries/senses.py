"""Making a headword's senses out of its dictionaries' lines, each with the examples that show it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from plainlearn.dictionaries import context
from plainlearn.dictionaries.alignment import MOST_TERMS, Aligner, Group
from plainlearn.dictionaries.embedded.sentences import is_collocation
from plainlearn.dictionaries.examples import Corpus, is_decent, words_of
from plainlearn.dictionaries.placing import MOST_COLLOCATIONS, Placer
from plainlearn.dictionaries.records import MODEL_WRITTEN, Clues, Example, Gloss, Sense, Usage
from plainlearn.dictionaries.terms import Gatherer, Term, is_aside, pieces_of

# The share of a word's use below which a sense is rare, with both its halves and with only one.
_RARE, _RARE_IF_HALF = 0.035, 0.14
_ASKED = 1.5


class Lines(NamedTuple):
    """What the dictionaries have under a headword."""

    paired: Sequence[Gloss]  # in both languages
    translating: Sequence[Gloss]  # in the learner's language
    explaining: Sequence[Gloss]  # in the headword's
    # Whether the paired lines are the embedded dictionary's own.
    is_paired_own: bool = False
    # Whether the translating lines are from a dictionary that the learner chose, and so expects to see.
    is_theirs: bool = False


class Made(NamedTuple):
    senses: tuple[Sense, ...]
    # Sentences that could not be placed under a sense.
    examples: tuple[Example, ...]
    # Of the senses that are not rare.
    clues: tuple[Clues, ...] = ()


class SenseMaker:
    def __init__(self, target: str, native: str, gatherer: Gatherer, corpus: Corpus) -> None:
        self._target, self._native, self._gatherer, self._corpus = target, native, gatherer, corpus
        self._aligner, self._placer = Aligner(gatherer, corpus), Placer(target, corpus, gatherer.english)

    def make(self, headword: str, lines: Lines, asked: str = "") -> Made:
        """`asked` is a word of the learner's language that the headword is known to translate."""
        is_grammar = lines.is_paired_own and self._gatherer.english and self._gatherer.english.is_grammar(headword)
        sentences = [] if is_grammar else self._corpus.holding(headword)
        credit = MODEL_WRITTEN if lines.is_paired_own else ""
        senses = [self._as_it_is(line, place, credit) for place, line in enumerate(lines.paired)]
        clues: list[Clues] = []
        if lines.paired and not lines.is_paired_own:
            pass
        elif any(line.clues for line in lines.explaining):
            aligned = self._aligned(headword, lines, sentences, asked)
            clues = [
                group.gloss.clues for group, sense in aligned if group.gloss and group.gloss.clues and not sense.rare
            ]
            senses += self._besides(
                senses.copy(), [sense for _group, sense in aligned], is_closed=bool(is_grammar) or " " in headword
            )
            senses = self._with_theirs(senses, lines.translating) if lines.is_theirs else senses
            senses += self._leftovers(senses, lines.translating)
        elif self._target == "en":
            others = [*self._shortened(headword, lines.translating, sentences), *lines.explaining]
            others_senses = [self._as_it_is(line, place) for place, line in enumerate(others)]
            senses += self._besides(senses.copy(), others_senses, is_closed=True)
            senses += self._leftovers(senses, lines.translating)
        else:
            senses += [
                self._as_it_is(line, place) for place, line in enumerate((*lines.translating, *lines.explaining))
            ]
        if not senses:
            return Made((), ())
        senses.sort(key=lambda sense: sense.rare)
        senses[0] = senses[0]._replace(rare=False)
        # The table is of American spellings, and names no sentence that has a British one.
        is_sifted = self._native == "zh" and any(each.rank and each.spelling == headword for each in clues)
        return Made(*self._placer.placed(headword, senses, sentences, is_sifted), tuple(clues))

    def _as_it_is(self, line: Gloss, place: int, credit: str = "") -> Sense:
        translations = (*line.translations, *[""] * len(line.examples))
        whole = [
            Example(text, other, credit)
            for text, other in zip(line.examples, translations, strict=False)
            if _is_whole(text)
        ]
        meaning, explanation = ("", line.meaning) if line.language == self._target else (line.meaning, line.explanation)
        if line.language not in (self._native, self._target) and explanation:
            meaning = ""
        return Sense(
            line.pos,
            meaning,
            explanation,
            tuple(whole),
            line.label,
            line.rare,
            tuple(text for text in line.examples if not _is_whole(text))[:MOST_COLLOCATIONS],
            language=line.language if meaning else self._target,
            share=0.6 / (place + 1) ** 1.5,
            neighbours=context.stems_of(" ".join((explanation, *line.examples))),
        )

    def _shortened(self, headword: str, lines: Sequence[Gloss], sentences: list[Example]) -> Iterator[Gloss]:
        """For a word that WordNet lacks: each line with its best terms."""
        terms = self._gatherer.gather(headword, lines, ())
        self._gatherer.count_votes(terms, sentences)
        for line in (line for line in lines if not is_aside(line)):
            pieces = pieces_of(line.meaning)
            if len(pieces) > MOST_TERMS + 1 and all(piece.core in terms for piece in pieces):
                pieces.sort(key=lambda piece: -terms[piece.core].merit(line.pos))
            elif not (pieces and pieces[0].label):
                yield line
                continue
            meaning = self._joined(piece.written for piece in pieces[: MOST_TERMS + 1])
            yield line._replace(meaning=meaning, label=pieces[0].label, rare=line.rare or bool(pieces[0].label))

    def _joined(self, terms: Iterable[str]) -> str:
        return ("，" if self._native == "zh" else ", ").join(terms)

    def _aligned(self, headword: str, lines: Lines, sentences: list[Example], asked: str) -> list[tuple[Group, Sense]]:
        explaining = [
            line if line.clues or line.rare else line._replace(clues=Clues("", place + 1, 0))
            for place, line in enumerate(lines.explaining)
        ]
        terms = self._gatherer.gather(headword, lines.translating, explaining)
        if asked:
            term = terms.setdefault(asked, Term(asked))
            for pos in [pos for pos, trust in term.trust.items() if trust > 0.3] or [""]:
                term.trusted(pos, _ASKED, "" if term.written else asked)
        self._gatherer.count_votes(terms, sentences)
        groups = self._aligner.align(headword, explaining, terms, asked)
        is_bilingual = any(group.terms for group in groups)
        made = [(group, self._sense(headword, group, is_bilingual)) for group in groups]
        for group in groups:
            for gloss in group.folded:
                part = Group(group.pos, gloss, group.terms[:1], share=min(group.share / 4, _RARE))
                made.append((part, self._sense(headword, part, is_bilingual)._replace(rare=True)))
        unweighed = (
            Group(line.pos, line)
            for line in sorted(explaining, key=lambda line: line.label == "offensive")
            if line.rare
        )
        return made + [(group, self._sense(headword, group, is_bilingual)._replace(rare=True)) for group in unweighed]

    def _sense(self, headword: str, group: Group, is_bilingual: bool) -> Sense:
        gloss, clues = group.gloss, group.gloss and group.gloss.clues
        is_chosen = bool(clues and clues.rank)
        shown: list[Term] = []
        for term in group.terms:
            if len(shown) < MOST_TERMS + bool(term.votes) and not any(
                t.core in term.core or term.core in t.core for t in shown if not (term.votes or is_chosen)
            ):
                shown.append(term)
        meaning = self._joined(term.shown(group.pos) for term in shown)
        uses = self._uses(headword, gloss) if gloss else []
        synset = clues.synset if clues else ""
        own = [] if synset else [Example(text) for text in uses if _is_whole(text)]
        own += self._corpus.of_synset(synset, uses) if synset else []
        whole = {example.text.lower().rstrip(".?!") for example in own}
        parts = [text for text in uses if text.lower() not in whole and is_collocation(text) and is_decent(text)]
        is_half = is_bilingual and not (meaning and gloss)
        folded = (line for line in group.folded if is_chosen and line.clues)
        for line in folded:
            own += self._corpus.of_synset(_synset_of(line), self._uses(headword, line))
        related = [
            *(gloss.meaning for gloss in filter(None, (gloss, *group.folded))),
            *(each.text for each in group.sentences[:60]),
        ]
        for line in filter(None, (gloss, *group.folded)):
            related += [
                *line.examples,
                *((*line.clues.synonyms, *line.clues.kin, *line.clues.topics) if line.clues else ()),
            ]
        english = self._gatherer.english
        return Sense(
            group.pos,
            meaning,
            gloss.meaning if gloss else "",
            (*group.sentences, *own),
            gloss.label if gloss else "",
            rare=not is_chosen and group.share < (_RARE_IF_HALF if is_half else _RARE) and not len(group.sentences) > 1,
            collocations=tuple(parts[:MOST_COLLOCATIONS]),
            synonyms=english.synonyms(headword, clues) if english and clues and synset and group.share >= _RARE else (),
            language=self._native if meaning else self._target,
            share=group.share,
            neighbours=frozenset().union(*map(context.stems_of, related)),
            usage=clues.usage if clues else Usage(),
        )

    def _uses(self, headword: str, line: Gloss) -> list[str]:
        """A synset's example may use any of its words, and only some use this one."""
        return [text for text in line.examples if self._corpus.place_of(headword, words_of(text)) is not None]

    def _besides(self, paired: list[Sense], others: list[Sense], is_closed: bool) -> Iterator[Sense]:
        """Our own senses lead. What says the same again is left out, and after a phrase's all else is rare."""
        said = {(sense.pos, piece.core) for sense in paired for piece in pieces_of(sense.meaning)}
        for sense in others:
            if not paired:
                yield sense
            elif not any(
                (pos, piece.core) in said for piece in pieces_of(sense.meaning) for pos in (sense.pos, paired[0].pos)
            ):
                is_whole = bool(sense.meaning and sense.explanation) or self._native != "zh"
                yield sense._replace(rare=sense.rare or is_closed or not is_whole, share=sense.share * 0.3)

    def _with_theirs(self, senses: list[Sense], lines: Sequence[Gloss]) -> list[Sense]:
        """Each line gives its examples to the sense that shares a term with it, or else is a sense itself."""
        senses = senses.copy()
        for place, line in enumerate(line for line in lines if not (line.rare or is_aside(line))):
            pieces, own = pieces_of(line.meaning), self._as_it_is(line, place)
            for index, sense in enumerate(senses):
                shared = {piece.core for piece in pieces} & {piece.core for piece in pieces_of(sense.meaning)}
                if shared and line.pos in (sense.pos, "") and not sense.rare:
                    senses[index] = sense._replace(examples=(*own.examples, *sense.examples))
                    break
            else:
                if pieces and not pieces[0].label:
                    meaning = self._joined(piece.written for piece in pieces[: MOST_TERMS + 1])
                    senses.insert(place, own._replace(meaning=meaning))
        return senses

    def _leftovers(self, senses: list[Sense], lines: Sequence[Gloss]) -> list[Sense]:
        """All that a dictionary says and no sense shows yet, line by line, so that nothing of it is out of reach."""
        said = {(pos, piece.core) for sense in senses for piece in pieces_of(sense.meaning) for pos in (sense.pos, "")}
        left = []
        for line in lines:
            pieces = [piece for piece in pieces_of(line.meaning) if (line.pos, piece.core) not in said]
            said |= {(line.pos, piece.core) for piece in pieces}
            if pieces:
                label = pieces[0].label if all(piece.label == pieces[0].label for piece in pieces) else ""
                meaning = self._joined(piece.written for piece in pieces)
                sense = self._as_it_is(line._replace(meaning=line.meaning if is_aside(line) else meaning), 9)
                left.append(sense._replace(label="" if is_aside(line) else label, rare=True, share=0))
        return left


def _synset_of(line: Gloss) -> str:
    return line.clues.synset if line.clues else ""


def _is_whole(text: str) -> bool:
    return not text[:1].islower() and text.rstrip("\"'”’」").endswith(tuple(".?!。？！"))
