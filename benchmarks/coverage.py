"""Plans each book that is given, and prints how much of it the days hold.

`coverage` is the plan's own figure. The words are counted again here, from the source and from what each day opens.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from benchmarks.measure import LEARN
from plainlearn.documents.sources import read_source
from plainlearn.plans.book import open_book
from plainlearn.plans.path_file import FILE, parse_path
from plainlearn.workspace.paths import Workspace


def row(source: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        command: list[str | Path] = [LEARN, "-C", folder, "plan", "new", "Book", "--source", source, "--yes", "--json"]
        path = parse_path(json.dumps(json.loads(subprocess.run(command, check=True, capture_output=True).stdout)), FILE)
        book = open_book(Workspace(Path(folder)), "learning-data/book", path)
        read = sum(passage.words for day in path.days for passage in book.passages_of(day))
    words, minutes = read_source(source).words, sorted(day.minutes for day in path.days if day.sections)
    return (
        f"| {source.name} | {words:,} | {len(path.chapters)} | {len(path.days)} | {minutes[len(minutes) // 2]}, "
        f"{minutes[-1]} | {path.coverage:.2f} | {read / words:.2f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, nargs="+")
    sources = parser.parse_args().sources
    print("| Source | Words | Chapters | Days | Minutes: median, most | `coverage` | Share of all words |")
    print("|---|---|---|---|---|---|---|")
    for source in sources:
        print(row(source), flush=True)


if __name__ == "__main__":
    main()
