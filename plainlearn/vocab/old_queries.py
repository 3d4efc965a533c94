"""The query logs of the english-learner scripts: history/<date>.json. They are read and never written."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from plainlearn.workspace import history
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.files import read_limited
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace


class Query(NamedTuple):
    timestamp: str
    type: str
    query: str


def old_queries(workspace: Workspace, problems: list[Problem]) -> Iterator[Query]:
    for name, _status in workspace.walk(history.FOLDER, (".json",), problems):
        try:
            logged = json.loads(read_limited(workspace.path(name), name))["queries"]
            # An escape may stand for half a character, which could be neither shown nor exported.
            json.dumps(logged, ensure_ascii=False).encode()
            yield from [Query(*(str(item.get(field, "")) for field in Query._fields)) for item in logged]
        except LearnError as error:
            problems.append(error.as_problem(name))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            message = _("this is not a valid JSON object; fix or delete it")
            problems.append(Problem(name, getattr(error, "lineno", 1), "error", message))
