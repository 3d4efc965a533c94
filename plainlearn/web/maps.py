"""A plan as a page shows it: its knowledge map, by day."""

from typing import NamedTuple
from urllib.parse import quote

from plainlearn.collection.collection import Collection
from plainlearn.plans.cards import STATE_NAMES, ConceptState, KnowledgeMap, knowledge_map
from plainlearn.plans.managing import STATUS_NAMES
from plainlearn.plans.plan import FOLDER, Plan
from plainlearn.workspace.messages import _


class PlanMap(NamedTuple):
    plan: Plan
    knowledge: KnowledgeMap

    @property
    def url(self) -> str:
        return f"/plans/{quote(self.plan.slug)}"

    @property
    def status(self) -> str:
        return _(STATUS_NAMES[self.plan.status])

    @property
    def is_over(self) -> bool:
        return not self.plan.is_under_way

    @property
    def state_names(self) -> dict[str, str]:
        return {state: _(name) for state, name in STATE_NAMES.items()}

    def concepts_of(self, day: int) -> list[ConceptState]:
        return [concept for concept in self.knowledge.concepts if concept.day == day]

    def lesson_url(self, day: int) -> str:
        return "/plans" + quote(self.plan.lesson_file(day).removeprefix(FOLDER))


def map_of(collection: Collection, plan: Plan) -> PlanMap:
    return PlanMap(plan, knowledge_map(collection, plan))
