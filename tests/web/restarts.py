"""Restarts of a site that runs in the test's own process, and going through an activity with one at every step."""

import random
import re
from pathlib import Path
from urllib.parse import parse_qsl

from plainlearn.web.open_activities import OpenActivities
from tests.plans.learners import SIMPLE
from tests.web.serving import _Forms

_ESSAY = "She go to school every day. I have many informations about it."
_COUNTED = ("rating", "exercise", "answer", "sitting", "plan", "mistake", "bookmark", "vocabulary")


def saved_files():
    return sorted(Path.home().glob(".cache/plainlearn/activities/*/*.jsonl"))


def stop(site):
    site.activities.close()
    site.activities = OpenActivities(site.workspace.root, site.open, site.warn, site.sync_later)


def kill(site):
    for path in list(site.activities._open):
        site.activities._open.pop(path).close()
    stop(site)


def kill_before_the_state_was_saved(site):
    (file,) = saved_files()
    lines = file.read_bytes().splitlines(keepends=True)
    file.write_bytes(b"".join(lines[:-1]) + lines[-1][:40])
    kill(site)


def in_force(learn, *types):
    undone = {event["target"] for event in learn.events("undo")}
    return [event for event in learn.events() if event["id"] not in undone and event["type"] in types]


def _shown(tab):
    return re.sub(r'<div class="notices">.*?</div>|<time class="clock".*?</time>|name="asked" [^>]*', "", tab.html)


def _next_form(tab, is_lesson):
    (form,) = (each for each in _Forms(tab.html).forms if "step" in each["fields"])
    values = [value for _name, value in form["buttons"] if value]
    button = next(
        (each for each in ("3" * is_lesson, "next") if each in values), "good" if "good" in values else values[0]
    )
    typed = {"picked-1": ticks[1]} if (ticks := re.search('name="picked-1" value="([^"]*)"', tab.html)) else {}
    if "text" in form["fields"]:
        typed["text"] = "7" if "<textarea" not in tab.html else SIMPLE if is_lesson else _ESSAY
    return tab.form(button, **typed)


def go_through(learn, site, tab, start, first=()):
    """Each page must be the same after a restart, and each answer count once. `first` are fields to send at first."""
    (name, _mark, query), chance, first = start.partition("?"), random.Random(start), list(first)
    tab.send((f"/activities/{name}", dict(parse_qsl(query))))
    steps = 0
    while 'href="/" data-keys="q' not in tab.html:
        steps += 1
        assert steps < 80, tab.text
        before = _shown(tab)
        (kill if steps % 2 else stop)(site)
        assert _shown(tab.reload()) == before
        sent = _next_form(tab, name in ("lesson", "read"))
        sent = (sent[0], sent[1] | first.pop(0)) if first else sent
        assert "not being asked" not in tab.send(sent).text and "notice warning" not in tab.html, tab.text
        if chance.random() < 0.5:
            counted = in_force(learn, *_COUNTED)
            kill_before_the_state_was_saved(site)
            assert "it counts once" in tab.send(sent).text
            assert in_force(learn, *_COUNTED) == counted
    assert steps and len(in_force(learn, "sitting")) <= 1 and len(list(learn.root.glob("results/learn-*"))) <= 1
    assert site.warnings == []
