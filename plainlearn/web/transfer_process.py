"""An import or export in a process of its own, so that a server stays quick and gets its memory back.

The job goes in as JSON on standard input. Each line that comes out is a step, and the last is the outcome.
"""

import json
import os
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from plainlearn.app import open_collection
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import Scope
from plainlearn.exchange.transfer import ExportRequest, ImportRequest, Layout, Progress, Report
from plainlearn.review.actions import last_import
from plainlearn.workspace.errors import LearnError, cause_of
from plainlearn.workspace.messages import _, language, use_language

Outcome = dict[str, Any]


def import_apart(root: Path, request: ImportRequest, dry_run: bool) -> Outcome:
    choices = {"deck": request.deck, "into": request.into, "fields": request.fields}
    job = {"import": choices, "layout": request.layout._asdict(), "dry_run": dry_run}
    return _run(root, request.path, job, request.progress)


def export_apart(root: Path, request: ExportRequest, format_: str) -> Outcome:
    return _run(root, request.path, {"export": format_, "scope": request.scope._asdict()}, request.progress)


def _run(root: Path, path: Path, job: dict[str, Any], progress: Progress) -> Outcome:
    """In a session of its own, it comes to its end even if the server gets Ctrl-C."""
    job |= {"root": str(root), "folder": str(path.parent), "name": path.name, "in": language()}
    command, outcome = [sys.executable, "-P", "-m", __name__], None
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True) as process:
        assert process.stdin and process.stdout
        with process.stdin:
            process.stdin.write(json.dumps(job).encode())
        for line in map(json.loads, process.stdout):
            if isinstance(line, list):
                progress(*line)
            else:
                outcome = line
    if outcome is None:
        raise LearnError(_("it was cut off, perhaps for lack of memory; try again, which doubles nothing"), path.name)
    if "error" in outcome:
        raise LearnError(outcome["error"])
    return dict(outcome)


def _import(collection: Collection, job: dict[str, Any], progress: Progress) -> Outcome:
    from plainlearn.exchange import formats

    path, layout = Path(job["name"]), Layout(**job["layout"] | {"columns": tuple(job["layout"]["columns"])})
    request, before = ImportRequest(path, layout=layout, progress=progress, **job["import"]), last_import(collection)
    report = formats.import_from(collection, request, formats.detect(path), job["dry_run"])
    # An import leaves the index to the next command, which would be the learner's next page.
    collection.refresh()
    run = last_import(collection)
    return _told(report) | {
        "counts": {"added": report.added, "updated": report.updated, "skipped": report.skipped},
        "samples": report.samples,
        "into": report.into,
        "today": report.today and [report.today.line(), _named(report.today.reasons)],
        "run": run.id if run and run != before and not job["dry_run"] else None,
    }


def _export(collection: Collection, job: dict[str, Any], progress: Progress) -> Outcome:
    from plainlearn.exchange import formats

    given: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in job["scope"].items()}
    request = ExportRequest(Path(job["name"]), Scope(**given), progress)
    report = formats.export_to(collection, request, formats.EXPORTS[job["export"]])
    return _told(report) | {"cards": report.cards}


def _told(report: Report) -> Outcome:
    counted = {"carried": _named(report.carried), "not_carried": _named(report.not_carried)}
    return {"warnings": report.warnings, "remarks": report.remarks, **counted}


def _named(counts: Any) -> dict[str, int]:
    return {_(name): count for name, count in counts.items() if count}


def _main() -> None:
    job, out = json.load(sys.stdin), os.dup(1)
    # Whatever a library prints must not come among our lines.
    os.dup2(2, 1)

    def tell(line: object) -> None:
        # The work goes on to its end if the server has stopped.
        with suppress(OSError), open(out, "w", closefd=False) as file:
            print(json.dumps(line), file=file)

    try:
        # Messages then give the file's bare name.
        os.chdir(job["folder"])
        use_language(job["in"])
        with closing(open_collection(job["root"])) as collection:
            use_language(job["in"])
            outcome = (_import if "import" in job else _export)(collection, job, lambda *step: tell(step))
    except Exception as error:
        outcome = {"error": cause_of(error)}
    tell(outcome)


if __name__ == "__main__":
    _main()
