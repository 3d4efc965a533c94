"""Offline review: the server's processor time for a device's week, and for the ratings that it brings back."""

import json
import secrets
import shutil
import time
from types import SimpleNamespace
from typing import Any

import httpx

from benchmarks.measure import Table
from benchmarks.sample import Sample
from tests.web.serving import serving


def run(table: Table, sample: Sample) -> None:
    root = shutil.copytree(sample.workspace, sample.workspace.with_name("offline"))
    with (
        serving(SimpleNamespace(root=root)) as site,
        httpx.Client(base_url=site.url, headers={"Origin": site.url}, trust_env=False, timeout=600) as client,
    ):

        def timed(job: str, name: str, *forms: dict[str, Any]) -> Any:
            start = time.process_time()
            replies = [client.post(f"/offline/{name}", data=form).raise_for_status() for form in forms]
            size = sum(reply.num_bytes_downloaded for reply in replies) / 1000
            table.notes.append(f"Offline, {job}: {time.process_time() - start:.2f} s, {size:,.0f} KB")
            return replies[0].json()

        for limit in ("null", "200"):
            (root / "learn.yaml").write_text(f"reviews_per_day: {limit}\n")
            client.post("/offline/week")
            reply = timed(f"the week at {sample.cards:,} cards, reviews_per_day {limit}", "week", {})
        timed("finding that the week still holds", "week", {"known": reply["week"]["state"]})
        cards = [[card["version"], card["day"]] for card in reply["week"]["cards"]]
        forms = ({"cards": json.dumps(cards[start : start + 50])} for start in range(0, len(cards), 50))
        timed(f"the pages and buttons of {len(cards):,} cards", "cards", *forms)
        head = {"kind": "rating", "rating": "good", "clock": reply["now"], "ahead": 0, "met": reply["now"]}
        acts = [{**head, "id": secrets.token_hex(8), "version": version} for version, _day in cards[:200]]
        form = {"workspace": reply["workspace"], "clock": int(time.time() * 1000), "acts": json.dumps(acts)}
        assert len(timed(f"taking {len(acts)} ratings", "acts", form)["taken"]) == len(acts)
    shutil.rmtree(root)
