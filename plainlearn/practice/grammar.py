"""Exercises on a pattern, made from sentences: the gaps that the rules find, and reordering."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from plainlearn.dictionaries.records import Example
from plainlearn.dictionaries.tagging import Tag, lemma_as, tags_of
from plainlearn.documents.tokens import Token, tokens_in
from plainlearn.practice.exercises import Exercise
from plainlearn.practice.pack import NOTHING, Difficulty, Pack, in_language
from plainlearn.practice.rules import Rule, Rules, inflected, rules_for
from plainlearn.practice.sentences import SIGN, Sentences, key_of_sentence

WORD_ORDER = "word-order"
# By the last letter of an English verb's tag.
_PENN = {"B": "VB", "I": "VB", "D": "VBD", "G": "VBG", "N": "VBN", "Z": "VBZ"}
_FEWEST_PIECES, _MOST_PIECES = 5, 8


@lru_cache(maxsize=5000)
def _tagged(text: str, language: str) -> list[tuple[Token, Tag]]:
    tokens = tokens_in(text)
    return list(zip(tokens, tags_of([token.text for token in tokens], language), strict=True))


class Grammar:
    def __init__(self, sentences: Sentences, pack: Pack, own_language: str) -> None:
        self._sentences, self._own_language, self._language = sentences, own_language, sentences.library.target
        self._patterns = {pattern.id: pattern for pattern in pack.patterns}
        self._used_up: set[int] = set()

    @cached_property
    def rules(self) -> Rules:
        return rules_for(self._language) if self._sentences.every else Rules()

    @cached_property
    def patterns(self) -> set[str]:
        return {rule.pattern for rule in self.rules.rules} | ({WORD_ORDER} if self.rules.pieces else set())

    def drill(self, pattern: str, difficulty: Difficulty) -> Exercise | None:
        """On a sentence that the learner has not seen, and all of whose words they know."""
        if pattern == WORD_ORDER:
            return self.reordering(difficulty)
        sentences = self._sentences
        rules = [rule for rule in self.rules.rules if rule.pattern == pattern and id(rule) not in self._used_up]
        for rule in sorted(rules, key=lambda rule: sentences.chance.expovariate(rule.weight)):
            if exercise := sentences.best(self._gaps(rule), difficulty):
                return exercise._replace(difficulty=difficulty)
            self._used_up.add(id(rule))
        return None

    def again(self, id_: str) -> Exercise | None:
        """An exercise that was given before, while its sentence is still there."""
        name, _sign, key = id_.partition(f"/{SIGN}")
        pattern, _slash, type_ = name.partition("/")
        if not (example := key and self._sentences.with_key(key)):
            return None
        if pattern == WORD_ORDER:
            return self._reordered(example)
        rules = (rule for rule in self.rules.rules if (rule.pattern, rule.type) == (pattern, type_))
        return next(filter(None, (self.gap(rule, example) for rule in rules)), None)

    def _gaps(self, rule: Rule) -> Iterator[tuple[Example, Exercise]]:
        sentences, matches = self._sentences, re.compile(rule.find, re.IGNORECASE).search
        for example in sentences.holding(rule.telltale) if rule.telltale else sentences.every:
            if matches(example.text) and sentences.is_fresh(example):
                exercise = self.gap(rule, example)
                if exercise and sentences.is_plain(example):
                    yield example, exercise

    def gap(self, rule: Rule, example: Example) -> Exercise | None:
        text = example.text
        found = re.search(rule.find, text, re.IGNORECASE)
        if not found or (rule.unless and re.search(rule.unless, text, re.IGNORECASE)):
            return None
        (start, end), written = found.span("gap"), found["gap"]
        tagged = _tagged(text, self._language) if rule.tags else []
        inside = [(token, tag) for token, tag in tagged if start <= token.start and token.end <= end]
        if (rule.needs_translation and not example.translation) or not _fits(rule.tags, tagged, start, end):
            return None
        pattern = self._patterns.get(rule.pattern)
        exercise = Exercise(
            f"{rule.pattern}/{rule.type}/{SIGN}{key_of_sentence(text)}",
            rule.type,
            f"{text[:start]}___{'' if written else ' '}{text[end:]}",
            [written or NOTHING],
            why=in_language(rule.why or (pattern.why if pattern else ""), self._own_language),
            pattern=rule.pattern,
            sentence=example,
            helps=[example.translation] if example.translation else [],
        )
        if not rule.choices:
            return self._with_cue(exercise, rule, inside)
        choices = [self._choice(found.expand(choice), inside) for choice in rule.choices]
        if not all(choices):
            return None
        shown = (choice[0].upper() + choice[1:] if start == 0 else choice for choice in choices)
        return exercise._replace(choices=sorted({*exercise.answers, *shown}, key=str.casefold))

    def _lemma(self, inside: Sequence[tuple[Token, Tag]]) -> str:
        """Of the gap's last word. The tagger chooses among the dictionary's, and it is empty where that fails."""
        written, tag = inside[-1][0].text.lower(), inside[-1][1]
        lemma = lemma_as(written, tag, self._language).lower()
        lemmas = self._sentences.library.lemmas(written)
        return lemma if lemma in lemmas else lemmas[0] if len(lemmas) == 1 and lemmas[0] != written else ""

    def _choice(self, choice: str, inside: Sequence[tuple[Token, Tag]]) -> str:
        if choice.startswith("~"):
            return inflected(choice[1:], _PENN.get(inside[-1][1].code[-1], "VB"))
        if form := re.search(r"\{(\w+)\}", choice):
            return (lemma := self._lemma(inside)) and choice.replace(form[0], inflected(lemma, form[1]))
        return choice

    def _with_cue(self, exercise: Exercise, rule: Rule, inside: Sequence[tuple[Token, Tag]]) -> Exercise | None:
        if len(inside) != 1 or not (lemma := self._lemma(inside)):
            return None
        cue, written = ", ".join(filter(None, (lemma, in_language(rule.form, self._own_language)))), exercise.answers[0]
        twins = self.rules.twins(written, is_participle=inside[0][1].code.endswith("N"))
        return exercise._replace(prompt=f"{exercise.prompt}  ({cue})", answers=[written, *twins])

    def reordering(self, difficulty: Difficulty) -> Exercise | None:
        sentences = self._sentences
        made = (
            (example, exercise)
            for example in sentences.fresh()
            if (example.translation or not sentences.has_translations)
            and (exercise := self._reordered(example))
            and sentences.is_plain(example)
        )
        return sentences.best(made, difficulty)

    def _reordered(self, example: Example) -> Exercise | None:
        """Only a translation and the language's rules can rule out every other order."""
        pieces = self._pieces(example.text)
        if not _FEWEST_PIECES <= len(pieces) <= _MOST_PIECES or len(set(pieces)) < len(pieces):
            return None
        first, *rest = pieces
        shuffled = self._sentences.chance.sample(rest, len(rest))
        is_sure, pattern = bool(self.rules.pieces and example.translation), self._patterns.get(WORD_ORDER)
        return Exercise(
            f"{WORD_ORDER}/reordering/{SIGN}{key_of_sentence(example.text)}",
            "reordering",
            f"{first} … " + " / ".join(rest[::-1] if shuffled == rest else shuffled),
            [example.text, " ".join(rest)],
            why=in_language(pattern.why, self._own_language) if pattern else "",
            pattern=WORD_ORDER if is_sure else None,
            sentence=example,
            helps=[example.translation] if example.translation else [],
            is_one_of_many=not is_sure,
        )

    def _pieces(self, text: str) -> list[str]:
        bare, rule = text[:-1], self.rules.pieces
        if re.search(r"[,、\d-]", bare) or (rule and re.search(rule.unless, text, re.IGNORECASE)):
            return []
        if not rule:
            # Without spaces, a piece ends with the kana after its word.
            return (
                bare.split() if " " in bare else re.findall("[^\u3041-\u309f]+[\u3041-\u309f]*|[\u3041-\u309f]+", bare)
            )
        tagged = _tagged(text, self._language)[:-1]
        codes = "".join(f"{tag.code} " for _token, tag in tagged)
        if not codes.strip() or re.search(rule.never, codes):
            return []
        words = iter(token.text for token, _tag in tagged)
        return [" ".join(next(words) for _code in piece.split()) for piece in re.findall(rule.piece, codes)]


def _fits(expression: str, tagged: Sequence[tuple[Token, Tag]], start: int, end: int) -> bool:
    before = "".join(f"{tag.code} " for token, tag in tagged if token.end <= start)
    inside = " ".join(tag.code for token, tag in tagged if start <= token.start and token.end <= end)
    after = "".join(f"{tag.code} " for token, tag in tagged if token.start >= end)
    return re.search(expression, f"{before}«{inside}» {after}") is not None
