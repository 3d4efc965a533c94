"""`learn serve`: its lists, and from a rating to the next card, at the server and from key to page in Chromium."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import httpx

from benchmarks.measure import ANKI, Cost, Table, by_turns, cost_of
from benchmarks.sample import Sample
from tests.web.chromium import launched

TARGET = 0.1
RUNS, PAGE_RUNS = 21, 9
PROJECT, STUDY = Path(__file__).parents[1], "study?limit=100"
# The last commit before the site had offline review and pairing. A rating must be no slower than it was then.
EARLIER = "d834188"
PAGES = {
    "the card list": ("/cards", 0.3),
    "its last page": ("/cards?page=9999", 0.3),
    "the list by due day": ("/cards?sort=due", 0.3),
    "a search for `abc`": ("/cards?q=abc", 0.3),
    "a search for `意思 777`": ("/cards?q=意思 777", 0.3),
    "a search for `term`, which finds all": ("/cards?q=term", 0.3),
    "a search for `is:due`": ("/cards?q=is:due", 0.3),
    "Today, with the tree of decks": ("/", None),
}

# From the key to the next card's being in the page and laid out. The screen shows it at its next frame.
_RATE = """() => new Promise((resolve) => {
  const main = document.querySelector("main"), start = performance.now();
  new MutationObserver((_changes, observer) => {
    observer.disconnect();
    resolve(main.querySelector("[data-guess]").offsetHeight && (performance.now() - start) / 1000);
  }).observe(main, { childList: true });
  main.dispatchEvent(new KeyboardEvent("keydown", { key: "3", bubbles: true }));
})"""


def run(table: Table, sample: Sample) -> None:
    def due_count() -> Cost:
        return cost_of([*ANKI, "due", sample.anki])

    ways = {"over HTTP": _over_http, **({"in Chromium": _in_chromium} if shutil.which("chromium") else {})}
    with _serving(sample.workspace) as (url, pid), _serving_as_before(sample) as earlier_url, ExitStack() as stack:
        client = stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=600))
        for name, (path, target) in PAGES.items():
            ours, theirs = by_turns(PAGE_RUNS, partial(_page_cost, client, path), due_count)
            table.row(f"`serve`: {name}, {sample.cards:,} cards", ours, theirs, target and sample.target(target))
        browser = stack.enter_context(launched()) if len(ways) > 1 else None
        for name, way in ways.items():
            with way(f"{url}{STUDY}", browser) as rate, way(f"{earlier_url}{STUDY}", browser) as rate_before:
                ours, theirs = by_turns(RUNS, lambda rate=rate: Cost(rate(), _mebibytes(pid)), due_count)
                now, before = by_turns(RUNS, *(lambda each=each: Cost(each(), 0) for each in (rate, rate_before)))
            job = f"`serve`: rating to next card {name}, {sample.cards:,} cards"
            table.row(job, ours, theirs, sample.target(TARGET))
            table.row(f"The same, beside commit {EARLIER} in Anki's place", now, before, sample.target(1.0))
    if len(ways) == 1:
        table.notes.append("There is no chromium on PATH, so `serve` was timed over HTTP only.")


@contextmanager
def _serving(workspace: Path, source: Path = PROJECT) -> Iterator[tuple[str, int]]:
    command = [sys.executable, "-m", "plainlearn", "-C", workspace, "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, cwd=source, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            yield json.loads(server.stdout.readline())["url"], server.pid
        finally:
            server.terminate()


@contextmanager
def _serving_as_before(sample: Sample) -> Iterator[str]:
    """It has a copy of the workspace, since each version builds an index of its own."""
    with tempfile.TemporaryDirectory() as folder:
        source = subprocess.run(["git", "archive", EARLIER, "plainlearn"], cwd=PROJECT, check=True, capture_output=True)
        subprocess.run(["tar", "-x"], cwd=folder, input=source.stdout, check=True)
        copy = shutil.copytree(sample.workspace, Path(folder, "workspace"), ignore=shutil.ignore_patterns(".learn"))
        with _serving(copy, Path(folder)) as (url, _pid):
            assert httpx.get(f"{url}options", trust_env=False, timeout=600).status_code == 404
            yield url


def _page_cost(client: httpx.Client, path: str) -> Cost:
    start = time.perf_counter()
    page = client.get(path).raise_for_status().text
    seconds = time.perf_counter() - start
    assert "What does term" in page or path == "/", page
    return Cost(seconds, 0)


@contextmanager
def _over_http(url: str, _browser: Any) -> Iterator[Callable[[], float]]:
    """It asks as the page's script does."""
    headers = {"Origin": url.partition("/study")[0], "Prefer": "return=representation"}
    with httpx.Client(headers=headers, follow_redirects=True, trust_env=False, timeout=600) as client:
        url = str(client.get(url).url)

        def rate() -> float:
            (step,) = re.findall(r'name="step" value="([^"]+)"', client.get(url).text)
            client.post(url, data={"step": step, "action": "show"})
            start = time.perf_counter()
            page = client.post(url, data={"step": step, "rating": "good"}).text
            seconds = time.perf_counter() - start
            assert "notice good" in page and "data-guess" in page, page
            return seconds

        yield rate


@contextmanager
def _in_chromium(url: str, browser: Any) -> Iterator[Callable[[], float]]:
    with browser.new_page() as page:
        page.goto(url, timeout=600_000)

        def rate() -> float:
            page.keyboard.press("Enter")
            page.wait_for_selector(".choice.good")
            # Nobody rates a back before it is drawn.
            page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
            seconds = page.evaluate(_RATE)
            assert seconds and page.is_visible(".notice.good")
            return seconds

        yield rate


def _mebibytes(pid: int) -> float:
    return int(subprocess.run(["ps", "-o", "rss=", "-p", str(pid)], check=True, capture_output=True).stdout) / 1024
