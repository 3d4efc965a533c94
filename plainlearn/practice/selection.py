"""Choosing each exercise of a practice: how hard, and new to the learner wherever anything new is left."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property
from itertools import islice, zip_longest

from plainlearn.activity.resuming import Resumable, State
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.kept import ITEM, PATTERN
from plainlearn.collection.scope import Scope
from plainlearn.collection.vocabulary import Item, Vocabulary
from plainlearn.dictionaries.library import Library
from plainlearn.dictionaries.records import Example
from plainlearn.lookup.knowledge import Knowledge
from plainlearn.lookup.reader.shelf import sentences_read
from plainlearn.practice.cards import own_mistakes, pack_drills
from plainlearn.practice.exercises import (
    DIFFICULTIES,
    VOCABULARY_TYPES,
    Exercise,
    Word,
    WordExercises,
    from_task,
    own_word,
    pack_word,
)
from plainlearn.practice.grammar import Grammar
from plainlearn.practice.in_sentences import InSentences
from plainlearn.practice.pack import Difficulty, Pack, Pattern, ReadingText
from plainlearn.practice.profile import Proficiency
from plainlearn.practice.progress import PatternProgress, Progress
from plainlearn.practice.sentences import SIGN, Sentences
from plainlearn.proofreading.depending import objections
from plainlearn.review.queue import DayQueue
from plainlearn.tutor.offline import Tutor
from plainlearn.vocab.entry import PHRASE, WORD, item_key
from plainlearn.workspace import extras
from plainlearn.workspace.settings import LEVELS

_WINDOW = 4
# For each mastery from 2 on: the recent accuracy to beat, and the difficulty with and without it.
_STARTS: dict[int, tuple[float, Difficulty, Difficulty]] = {
    2: (0.6, "medium", "easy"),
    3: (0.7, "medium", "medium"),
    4: (0.8, "hard", "medium"),
}


def starting_difficulty(mastery: int, recent_accuracy: float) -> Difficulty:
    if mastery <= 1:
        return "easy"
    least, above, otherwise = _STARTS[min(mastery, 4)]
    return above if recent_accuracy > least else otherwise


class Gauge(Resumable):
    """After every four answers it goes down below 50% accuracy, and up above 70%."""

    kept = ("_answers",)

    def __init__(self) -> None:
        self._answers: list[tuple[bool, Difficulty]] = []

    def note(self, right: bool, start: Difficulty) -> None:
        self._answers.append((right, start))

    def overrule(self) -> None:
        self._answers[-1] = (True, self._answers[-1][1])

    def difficulty(self, start: Difficulty) -> Difficulty:
        shift, top = 0, len(DIFFICULTIES) - 1
        for end in range(_WINDOW, len(self._answers) + 1, _WINDOW):
            accuracy = sum(right for right, _start in self._answers[end - _WINDOW : end]) / _WINDOW
            # It goes no further than it can be felt, so one good stretch undoes one bad one.
            base = DIFFICULTIES.index(self._answers[end - 1][1])
            shift = min(max(shift + (accuracy > 0.7) - (accuracy < 0.5), -base), top - base)
        return DIFFICULTIES[min(max(DIFFICULTIES.index(start) + shift, 0), top)]


TEXT_REST_DAYS = 14
_EXAMPLES_FOR_A_MODEL = 3
# With a model and no pack, what to start from.
_FIRST_TOPICS = ("word_order", "verb_forms")
# How many of a pattern's exercises come from its pack, while that and the sentences both have new ones.
_FROM_THE_PACK = 0.2
# On a pattern that is not weak, in one sitting. Some languages have few patterns.
_MOST_SURVEYED = 5
# A missed exercise returns between these days. A mistake of one's own returns until it is mended so many times.
_RETURN_FROM, _RETURN_UNTIL, _MENDINGS = 2, 14, 2
_SAVED_LATELY_DAYS = 3
# Sentences of the texts that the learner has read, from the latest back.
_MOST_READ = 2000


def _met_at(item: Item) -> str:
    """When it was last looked up, or saved with a sentence. The words of a list were never met."""
    return max(item.last_lookup, item.entry.text("created_at") if item.entry.own_examples else "")


def _is_word(card: Card) -> bool:
    """A word that was missed in practice is kept under itself. Other kept items came from an assistant."""
    return card.kind != ITEM or card.details["key"] == card.front


def waiting_cards(collection: Collection) -> list[Card]:
    """The words that were saved in the last days and never studied, in turn with the due ones."""
    today, scope = collection.today(), Scope(kinds=(WORD, PHRASE, ITEM))
    due = [card for card in map(collection.find, DayQueue(collection, scope).due()) if card and _is_word(card)]
    since = (today - timedelta(days=_SAVED_LATELY_DAYS)).isoformat()
    items = Vocabulary(collection).items()
    saved = [item for item in items if item.queued and item.card.state == "new" and _met_at(item) >= since]
    saved.sort(key=_met_at, reverse=True)
    return [card for pair in zip_longest((item.card for item in saved), due) for card in pair if card]


class Selector(Resumable):
    kept = ("gauge", "given", "_fresh", "_surveyed")

    def __init__(
        self,
        collection: Collection,
        proficiency: Proficiency,
        pack: Pack,
        tutor: Tutor,
        library: Library,
        chance: random.Random,
    ) -> None:
        self.pack, self.proficiency, self.chance = pack, proficiency, chance
        self.language = collection.settings.own_language
        self._collection, self._tutor = collection, tutor
        self.gauge = Gauge()
        self.given: set[str] = set()
        self._fresh: dict[str, list[Exercise]] = {}
        self._skills = proficiency.skills()
        seen = {id_.rpartition(SIGN)[2] for id_ in self.progress.tries if SIGN in id_}
        knowledge = Knowledge(collection, library)
        self.sentences = Sentences(library, knowledge, self._own_sentences, seen, proficiency.level, chance)
        self.grammar = Grammar(self.sentences, pack, self.language)
        self.in_sentences = InSentences(self.sentences, self._was_asked, collection.settings.exam)
        self._surveyed: Counter[str] = Counter()

    def restore(self, state: State) -> None:
        super().restore(state)
        self.sentences.seen |= {id_.rpartition(SIGN)[2] for id_ in self.given}

    @property
    def progress(self) -> Progress:
        return self.proficiency.progress

    def distance(self, level: str) -> int:
        """How many levels above the learner's it is."""
        return LEVELS.index(level) - LEVELS.index(self.proficiency.level)

    def start_for(self, pattern: str | None, skill: str) -> Difficulty:
        if pattern:
            return starting_difficulty(
                self.progress.pattern(pattern).mastery, self.progress.pattern(pattern).recent_accuracy
            )
        known = self._skills.get(skill)
        return starting_difficulty(known.mastery, known.score.accuracy or 0) if known else "easy"

    def difficulty_for(self, skill: str) -> Difficulty:
        return self.gauge.difficulty(self.start_for(None, skill))

    def give(self, exercise: Exercise) -> None:
        """Neither it, its word nor its sentence comes again in this sitting, and no word that it explains is asked."""
        id_ = exercise.id
        self.given |= {id_, id_.rpartition("/")[0]} if id_.startswith("word/") else {id_}
        self.given |= {f"word/{headword}" for headword in exercise.explained}
        self.sentences.seen |= {id_.rpartition(SIGN)[2]}

    def is_new(self, id_: str) -> bool:
        return id_ not in self.given and id_ not in self.progress.tries and id_ not in self.progress.last_given

    def weak_patterns(self) -> list[str]:
        return [pattern.id for pattern in self.progress.weak_patterns()]

    def weak_drill(self, place: int) -> Exercise | None:
        """On the weak pattern at that place, or on the next that has a new exercise."""
        weak = self.weak_patterns()
        return next(filter(None, map(self.drill, [*weak[place:], *weak[:place]])), None)

    def targets(self) -> list[str]:
        """Weak patterns, weakest first; then those near the learner's level, least mastered first."""
        weak = [id_ for id_ in self.weak_patterns() if self._tutor.model or self._can_drill(id_)]

        def need(pattern: Pattern) -> tuple[object, ...]:
            known, above = self.progress.pattern(pattern.id), self.distance(pattern.level)
            return (known.mastery + 3 * max(above, 0) - min(above, 0), known.last_seen is not None, known.last_seen)

        others = sorted(
            (pattern for pattern in self.pack.patterns if pattern.id not in weak and self._can_drill(pattern.id)),
            key=need,
        )
        return weak + [pattern.id for pattern in others] or (list(_FIRST_TOPICS) if self._tutor.model else [])

    def pattern(self, id_: str) -> Pattern:
        return next(
            (pattern for pattern in self.pack.patterns if pattern.id == id_),
            Pattern(id_, self.proficiency.name_of(id_)),
        )

    def drill(self, pattern: str, type_: str | None = None, may_repeat: bool = False) -> Exercise | None:
        """From a sentence, the pack or a model. If none is new and it `may_repeat`, the one longest unseen."""
        difficulty = self.gauge.difficulty(self.start_for(pattern, "writing"))
        drills = [*self._drills(pattern), *self._written_by_model(pattern, difficulty)]
        drills += self._own_mistakes(self.progress.pattern(pattern)) if may_repeat else []
        unused = [drill for drill in drills if drill.id not in self.given and type_ in (None, drill.type)]
        written = min(
            self.chance.sample(unused, len(unused)),
            key=lambda drill: (
                self._last_given(drill.id),
                abs(DIFFICULTIES.index(drill.difficulty) - DIFFICULTIES.index(difficulty)),
            ),
            default=None,
        )
        new = written if written and self.is_new(written.id) else None
        if new and (type_ not in (None, "completion") or self.chance.random() < _FROM_THE_PACK):
            return new
        made = self.grammar.drill(pattern, difficulty) if type_ in (None, "completion") else None
        return made or (written if may_repeat else new)

    def survey_drill(self) -> Exercise | None:
        """On a pattern that is due, or else on the one that has gone longest without an exercise."""

        def turn(pattern: Pattern) -> tuple[object, ...]:
            known, is_due = self.progress.pattern(pattern.id), pattern.id in self._due_patterns
            last = known.last_seen or date.min
            return (self._surveyed[pattern.id], not is_due, last, known.mastery, abs(self.distance(pattern.level)))

        near = [pattern for pattern in self.pack.patterns if self.distance(pattern.level) <= 1]
        near = near or list(map(self.pattern, self.targets()))
        for pattern in sorted(self.chance.sample(near, len(near)), key=turn):
            self._surveyed[pattern.id] += 1
            if self._surveyed[pattern.id] <= _MOST_SURVEYED and (drill := self.drill(pattern.id)):
                return drill
        return None

    def returns(self) -> Iterator[Exercise | None]:
        """The mistakes of the learner's own writing, and then the exercises on patterns that they missed."""
        today, tries = self.proficiency.today, self.progress.tries
        for known in list(self.progress.patterns.values()):
            for exercise in self._own_mistakes(known)[::-1]:
                earlier = tries.get(exercise.id, [])
                rest = (
                    (_RETURN_FROM + 1 if earlier[-1].is_right else 1) - (today - earlier[-1].day).days if earlier else 0
                )
                if sum(each.is_right for each in earlier) < _MENDINGS and rest <= 0:
                    yield exercise
        for id_, (*before, last) in list(tries.items())[::-1]:
            is_time = _RETURN_FROM <= (today - last.day).days <= _RETURN_UNTIL
            if last.pattern and is_time and not (last.is_right or len(before) >= _MENDINGS):
                yield next((d for d in self._drills(last.pattern) if d.id == id_), None) or self.grammar.again(id_)

    def waiting_words(self) -> Iterator[Exercise | None]:
        """Then as many of the words that were saved before as the daily limit of new cards allows."""
        yield from map(self.card_exercise, waiting_cards(self._collection))
        queue = DayQueue(self._collection, Scope(kinds=(WORD, PHRASE)))
        for waiting in queue.new_cards(max(queue.counts().today - len(queue.due()), 0)):
            yield (card := self._collection.find(waiting.id)) and self.card_exercise(card)

    def card_exercise(self, card: Card) -> Exercise | None:
        """For a word's card: in a new sentence if there is one, and else in the way that it was asked least."""
        if card.kind == ITEM and _is_word(card):
            word = Word(card.front, card.back, self.sentences.library.pronounce(card.front), {}, (), (), card)
        elif items := [item for item in self._items if item.card.id == card.id]:
            word = own_word(items[0])
        else:
            return None
        if f"word/{word.text}" in self.given:
            return None
        is_new = card.state == "new"
        made = self.in_sentences.first_meeting(word) if is_new else None
        if made := made or self.in_sentences.review(word, is_new):
            return made
        types = ("recognition", "production") if card.memory.reps < 2 else ("cloze", "production", "recognition")
        others = [exercise for type_ in types if (exercise := self._maker.make(type_, word))]
        return min(others, key=lambda exercise: len(self.progress.tries.get(exercise.id, ())), default=None)

    def unseen_word_exercise(self) -> Exercise | None:
        """On a word of the pack, for a language with few sentences."""
        words = [word for word in self.words() if not word.card]
        types = self.chance.sample(VOCABULARY_TYPES, len(VOCABULARY_TYPES))
        made = (self._maker.make(type_, w) for type_ in types for w in words if f"word/{w.text}" not in self.given)
        return next((exercise for exercise in made if exercise and self.is_new(exercise.id)), None)

    @cached_property
    def _due_patterns(self) -> set[str]:
        cards = map(self._collection.find, DayQueue(self._collection, Scope(kinds=[PATTERN])).due())
        return {card.details["key"] for card in cards if card}

    def task(self, types: Sequence[str], needs: Sequence[Pattern] = ()) -> tuple[Exercise, str] | None:
        """A task near the learner's level, and its level."""
        tasks = [task for task in self.pack.tasks if task.type in types and task.id not in self.given]
        wanted = {pattern.id for pattern in needs}
        best = min(
            self.chance.sample(tasks, len(tasks)),
            key=lambda t: (
                self._misfit(t.level),
                self._is_recent(t.id),
                -len(wanted & {*t.patterns}),
                self._last_given(t.id),
            ),
            default=None,
        )
        return (from_task(best, self.language, needs), best.level) if best else None

    def text(self) -> ReadingText | None:
        """The nearest to the learner's level, one above at most, of those not read in the last two weeks."""
        rested = [text for text in self.pack.texts if not self._is_recent(text.id) and self.distance(text.level) <= 1]
        return min(rested, key=lambda text: (self._misfit(text.level), self._last_given(text.id)), default=None)

    def words(self) -> list[Word]:
        """The learner's own, weakest first, and then the pack's near their level."""
        today = self.proficiency.today
        own = sorted(
            (item for item in self._items if item.queued and item.card.state != "mastered"),
            key=lambda item: (
                item.card.memory.last_day == today,
                (item.card.memory.due or today) > today,
                item.mastery,
            ),
        )
        saved = {item.entry.key for item in self._items}
        shift = DIFFICULTIES.index(self.difficulty_for("vocabulary")) // 2
        packed = sorted(
            (word for word in self.chance.sample(self.pack.words, len(self.pack.words)) if word.word not in saved),
            key=lambda word: (abs(self.distance(word.level) - shift), self._last_given(f"word/{word.word}")),
        )
        return [*map(own_word, own), *(pack_word(word, self.language) for word in packed)]

    def word_exercise(self, type_: str, words: Iterable[Word]) -> Exercise | None:
        """For the first of the words that has not been asked about yet, and suits the type."""
        unused = (word for word in words if f"word/{word.text}" not in self.given)
        return next(filter(None, (self._maker.make(type_, word) for word in unused)), None)

    @cached_property
    def _items(self) -> list[Item]:
        # The starter words are English, whatever the workspace has since been set to.
        is_english = self._collection.settings.target_language == "en"
        items = (item for item in Vocabulary(self._collection).items() if item.entry.meanings)
        return [i for i in items if i.card.state != "suspended" and (is_english or i.entry.text("list") != "starter")]

    @cached_property
    def _maker(self) -> WordExercises:
        own = self.chance.sample(self._items, min(len(self._items), 100))
        return WordExercises(
            [*map(own_word, own), *(pack_word(word, self.language) for word in self.pack.words)], self.chance
        )

    def _own_mistakes(self, known: PatternProgress) -> list[Exercise]:
        return [exercise for exercise in own_mistakes(known) if exercise.answers[0] not in self._spoilt_answers]

    @cached_property
    def _spoilt_answers(self) -> set[str]:
        """Sentences that several accepted remarks made wrong together, though one fewer left them right."""
        questions = defaultdict[str, list[str]](list)
        for exercise in (each for known in self.progress.patterns.values() for each in own_mistakes(known)):
            questions[exercise.answers[0]].append(exercise.mistake)
        if self._collection.settings.target_language != "en" or not extras.is_installed("grammar"):
            return set()
        shared = {answer: asked for answer, asked in questions.items() if len(asked) > 1}
        return {answer for answer, asked in shared.items() if objections(answer) and not all(map(objections, asked))}

    def _drills(self, pattern: str) -> list[Exercise]:
        return pack_drills(self.pack, pattern, self.language)

    def _can_drill(self, pattern: str) -> bool:
        return bool(
            self._drills(pattern) or pattern in self.grammar.patterns or self.progress.pattern(pattern).own_mistakes
        )

    def _own_sentences(self) -> Iterator[Example]:
        for item in self._items:
            entry = item.entry
            yield from (Example(text, entry.translations.get(text, "")) for text in entry.own_examples)
        read = islice(sentences_read(self._collection), _MOST_READ)
        yield from (Example(text, credit=title) for text, title in read)

    def _was_asked(self, headword: str) -> bool:
        id_ = f"word/{headword}"
        return id_ in self.given or id_ in self.progress.last_given or item_key(headword) in self._saved

    @cached_property
    def _saved(self) -> set[str]:
        return {item.entry.key for item in self._items if item.queued}

    def _written_by_model(self, pattern: str, difficulty: Difficulty) -> list[Exercise]:
        """Once a sitting, for a weak pattern or one that has no exercises."""
        known = self.progress.pattern(pattern)
        if pattern not in self._fresh and (known.is_weak or not self._can_drill(pattern)):
            mistakes = [
                {key: str(example.get(key)) for key in ("incorrect", "correct")}
                for example in known.examples[-_EXAMPLES_FOR_A_MODEL:]
            ]
            origin = self._tutor.model or ""
            self._fresh[pattern] = [
                Exercise(
                    f"{pattern}/{written.prompt}", written.type, written.prompt, written.answers,
                    mistake=written.mistake, why=written.why, difficulty=difficulty, pattern=pattern, origin=origin,
                )
                for written in self._tutor.write_exercises(self.proficiency.name_of(pattern), mistakes, difficulty)
            ]  # fmt: skip
        return self._fresh.get(pattern, [])

    def _misfit(self, level: str) -> int:
        """A level below is nearer than a level above."""
        return 2 * abs(self.distance(level)) + (self.distance(level) > 0)

    def _last_given(self, id_: str) -> int:
        return self.progress.last_given[id_][0] if id_ in self.progress.last_given else -1

    def _is_recent(self, id_: str) -> bool:
        last = self.progress.last_given.get(id_)
        return last is not None and (self.proficiency.today - last[1]).days <= TEXT_REST_DAYS
