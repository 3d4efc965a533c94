"""What can be said of a path.json wherever it lies, in a workspace or not."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from plainlearn.collection.collection import Collection
from plainlearn.plans import path_file
from plainlearn.plans.keeping import as_json
from plainlearn.plans.kept_sources import read_sources
from plainlearn.plans.lessons.passages import distinct
from plainlearn.plans.lessons.shelf import Shelf
from plainlearn.plans.path_file import LESSON, PathFile
from plainlearn.plans.plan import day_of, open_plan
from plainlearn.plans.questions import concept_question, prompt_of, simplify_target
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, language, speaking
from plainlearn.workspace.paths import Workspace


def _read(file: Path) -> PathFile:
    return path_file.parse_path(read_decoded(file, str(file)).text, str(file))


def listing(folder: Path, collection: Collection | None, warn: Callable[[str], None]) -> list[dict[str, Any]]:
    """With the `collection` whose folder it is, progress comes from history."""
    rows = []
    for file in sorted(folder.glob(f"[!.]*/{path_file.FILE}")):
        slug = file.parent.name
        try:
            path = (
                path_file.parse_path(path_file.as_text(as_json(open_plan(collection, slug))), "")
                if collection
                else _read(file)
            )
        except LearnError as error:
            warn(str(error))
            continue
        done = sum(day.completed for day in path.days)
        rows.append(
            {"topic": path.topic, "slug": slug, "status": path.status, "current_day": path.current_day}
            | {"total_days": len(path.days), "completed_days": done, "preferred_time": path.preferred_time}
        )
    return rows


def quiz_for(file: Path, number: int) -> dict[str, Any]:
    """A day that teaches nothing new asks about all that came before. Answers come from the kept sources."""
    path = _read(file)
    day = day_of(path, number)
    shelf = Shelf(path, read_sources(Workspace(file.parent), ".", path, []))
    concepts = day.concepts if day.kind == LESSON else [c for each in path.days[:number] for c in each.concepts]
    with speaking(path.language or language()):
        questions: list[dict[str, Any]] = [{"type": "feynman", "question": prompt_of(path, day)}]
        for concept in concepts:
            answer = " ".join(point.text for point in distinct(shelf.passage(concept).points(), 2))
            questions.append(
                {"type": "concept", "question": concept_question(path.topic, concept), "answer": answer or None}
            )
        for keyword in day.keywords if day.kind == LESSON else ():
            question = _("What does “{word}” mean for {topic}? Give an example.", word=keyword, topic=path.topic)
            questions.append({"type": "keyword", "question": question})
        questions.append({"type": "simplify", "question": simplify_target(day)})
    return {
        "topic": path.topic,
        "day": number,
        "title": day.title,
        "keywords": list(day.keywords),
        "questions": questions,
    }
