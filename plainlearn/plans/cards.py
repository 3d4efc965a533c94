"""A plan's concepts as cards, and the knowledge map that follows from them."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple
from urllib.parse import unquote

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.kept import CONCEPT, keep, kept_id
from plainlearn.collection.scope import Scope
from plainlearn.history.events import INITIAL, Event, Scheduled
from plainlearn.plans.diagram import LEARNING, MASTERED, PENDING, Diagram, Edge, Node
from plainlearn.plans.path_file import Concept
from plainlearn.plans.plan import Plan
from plainlearn.plans.section_cards import SectionCards
from plainlearn.scheduling.schedulers import Steps
from plainlearn.workspace.messages import _, deferred

STATE_NAMES = {MASTERED: deferred("mastered"), LEARNING: deferred("learning"), PENDING: deferred("pending")}


def _key(plan: Plan, concept: Concept) -> str:
    return f"{plan.slug}/{concept.name}"


def card_of(collection: Collection, plan: Plan, concept: Concept) -> Card | None:
    return collection.find(kept_id(CONCEPT, _key(plan, concept)))


def card_events(collection: Collection, plan: Plan, concept: Concept, question: str, answer: str) -> Iterator[Event]:
    """None if it is a card already. The due date is an initial one, so that it cannot outdo another clone's rating."""
    if not card_of(collection, plan, concept):
        kept = keep(CONCEPT, _key(plan, concept), question, answer, f"plans/{plan.slug}")
        due = collection.today() + timedelta(days=Steps.DAYS[0])
        yield kept
        yield Scheduled(version=kept.version, front=question, due=due.isoformat(), flow=INITIAL)


def section_cards(collection: Collection, plan: Plan) -> SectionCards:
    return SectionCards(collection, f"plans/{plan.slug}", plan.folder, plan.path.topic, is_on_steps=True)


def cards_by_concept(collection: Collection, plan: Plan) -> dict[str, list[Card]]:
    """A card from a section belongs to the concept that its link leads to, or else to the one before that."""
    found = {each.name: [card] for each in plan.path.concepts if (card := card_of(collection, plan, each))}
    owners: dict[str, str] = {}
    for day in plan.path.days:
        named = {(each.source, each.section): each.name for each in day.concepts}
        name = day.concepts[0].name if day.concepts else ""
        for place in [each[:2] for each in day.sections] or named:
            name = named.get(place, name)
            owners.setdefault("#".join(place), name)
    deck = f"plans/{plan.slug}"
    for card in collection.cards(Scope([deck])) if deck in collection.deck_names() else ():
        if card.kind != CONCEPT:
            link = re.search(rf"\(\S*?{re.escape(plan.slug)}/(\S+#\S*)\)", unquote(card.details.get("extra", "")))
            found.setdefault(owners.get(link[1], "") if link else "", []).append(card)
    return found


def due_cards(collection: Collection, plan: Plan) -> list[Card]:
    cards = (card for own in cards_by_concept(collection, plan).values() for card in own)
    today = collection.today()
    return [card for card in cards if card.state != "suspended" and card.memory.due and card.memory.due <= today]


class ConceptState(NamedTuple):
    name: str
    day: int
    state: str
    lapses: int


class KnowledgeMap(NamedTuple):
    topic: str
    concepts: list[ConceptState]

    @property
    def counts(self) -> dict[str, int]:
        counted = Counter(concept.state for concept in self.concepts)
        return {state: counted[state] for state in (MASTERED, LEARNING, PENDING)}

    @property
    def percent(self) -> int:
        return round(100 * self.counts[MASTERED] / (len(self.concepts) or 1))

    @property
    def diagram(self) -> Diagram:
        nodes, edges, places = [Node(self.topic)], [], dict[int, int]()
        for concept in self.concepts:
            if concept.day not in places:
                places[concept.day] = len(nodes)
                edges.append(Edge(0, len(nodes)))
                nodes.append(Node(_("Day {day}", day=concept.day)))
            edges.append(Edge(places[concept.day], len(nodes)))
            nodes.append(Node(concept.name, concept.state))
        return Diagram(nodes, edges)

    def line(self) -> str:
        return ", ".join(f"{count} {_(STATE_NAMES[state])}" for state, count in self.counts.items() if count)

    def as_text(self, days: range | None = None) -> str:
        """With `days`, it draws only those, and still counts all."""
        drawn = self._replace(concepts=[each for each in self.concepts if days is None or each.day in days])
        title = _("Knowledge Map | {topic}", topic=self.topic)
        summary = _("Progress: {percent}% ({counts})", percent=self.percent, counts=self.line())
        return f"🗺 {title}\n{summary}\n\n{drawn.diagram.as_text()}"

    def as_json(self) -> dict[str, Any]:
        concepts = [concept._asdict() for concept in self.concepts]
        return {"progress": self.percent, **self.counts, "concepts": concepts, "mermaid": self.diagram.as_mermaid()}


def knowledge_map(collection: Collection, plan: Plan) -> KnowledgeMap:
    """A concept is mastered when all its cards are. One without a card is, once a self-test has found it known."""
    states: dict[str, ConceptState] = {}
    own, progress = cards_by_concept(collection, plan), plan.progress
    for day in plan.path.days:
        for concept in day.concepts:
            cards, is_learnt = own.get(concept.name, []), day.number in progress.learnt_days
            is_begun = cards or day.number < progress.current_day or is_learnt
            is_known = is_learnt and concept.name in progress.known_in_tests
            is_mastered = all(card.state == "mastered" for card in cards) if cards else is_known
            state = MASTERED if is_mastered else LEARNING if is_begun else PENDING
            lapses = sum(card.memory.lapses for card in cards)
            states.setdefault(concept.name, ConceptState(concept.name, day.number, state, lapses))
    return KnowledgeMap(plan.path.topic, list(states.values()))
