"""A seeded sitting with lost requests and replies, double taps, reloads, and a server that is killed."""

import json
import multiprocessing
import os
import random
import signal
import socket
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from plainlearn.web import server
from plainlearn.web.access import Access, ServeOptions
from plainlearn.web.saved_activities import SavedActivity
from plainlearn.web.site import Site
from tests.driver import questions
from tests.plans.learners import new_plan
from tests.practice.learners import SPANISH, set_up
from tests.stress.processes import PRELOADED
from tests.web.restarts import in_force

KINDS = ("/study", "/study?cram=1", "/sprint", "/activities/lesson", "/study", "/quiz", "/activities/practice")
MISHAPS = (
    "none", "lost request", "lost reply", "double tap", "reload", "stop", "kill", "down", "dies before", "dies after",
)  # fmt: skip
_PROCESSES = multiprocessing.get_context("forkserver")
PRELOADED.extend([__name__, "tests.web.warm"])
_PROCESSES.set_forkserver_preload(PRELOADED)


def _serve(root, listener, environment):
    """It kills itself in the middle of an answer, if the file `die` says so."""
    os.environ.clear()
    os.environ.update(environment)
    fate, announce, save = Path.home() / "die", SavedActivity.announce, SavedActivity.save

    def die_if(moment):
        if fate.exists() and fate.read_text() == moment:
            fate.unlink()
            os.kill(os.getpid(), signal.SIGKILL)

    SavedActivity.announce = lambda *given: (announce(*given), die_if("dies before"))
    SavedActivity.save = lambda *given: (die_if("dies after"), save(*given))
    with closing(Site(root, print, debug=True)) as site:
        access = Access(root, ServeOptions(None).checked(), listener.getsockname()[:2], print)
        with server.stopped_by_signals(server.make_server(site, access)) as running:
            running.run([listener])


class Server:
    def __init__(self, root):
        self._root, self.port = root, 0
        self.start()

    def start(self):
        with socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP) as listener:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(("127.0.0.1", self.port))
            listener.listen()
            self.port = listener.getsockname()[1]
            self.process = _PROCESSES.Process(target=_serve, args=(self._root, listener, dict(os.environ)))
            self.process.start()

    def close(self, how=signal.SIGKILL):
        with suppress(ProcessLookupError):
            if self.process.is_alive():
                os.kill(self.process.pid, how)
        self.process.join()


class Sitter:
    """Keeps its own account of what must be in history: the first act on each prompt that reached the server."""

    def __init__(self, learn, page, seed):
        self._learn, self._page, self._chance = learn, page, random.Random(seed)
        self._kind = KINDS[seed % len(KINDS)]
        self._acts, self._texts, self._undos, self.met = [], [], 0, Counter()

    def sit(self):
        self._prepare()
        with closing(Server(self._learn.root)) as self._server:
            self._page.start(f"http://127.0.0.1:{self._server.port}", self._kind)
            while not (seen := self._page.look())["isOver"] or self._wants_undo(seen):
                assert self.met.total() < 80, seen
                self._answer(seen)
        self._check()
        return self.met

    def _prepare(self):
        learn = self._learn
        if "lesson" in self._kind:
            new_plan(learn, "Bees", "--days", "3")
        elif "practice" in self._kind:
            set_up(learn, "es", "A1")
            learn.write("patterns/es.yaml", SPANISH)
        elif "quiz" in self._kind:
            learn.write("words/ha.json", json.dumps({word: {"definition": "a sense"} for word in ("haste", "hat")}))
        else:
            learn.deck("Explain: Why is the sky blue?\nA: Air scatters light.\n\n" + questions(2))

    def _wants_undo(self, seen):
        return ["action", "undo"] in seen["buttons"] and not self._undos and self._chance.random() < 0.5

    def _choose(self, seen):
        chance, buttons = self._chance, seen["buttons"]
        if seen["isOver"]:
            return ["action", "undo"]
        if seen["card"] and not seen["box"] and chance.random() < 0.25:
            may_undo = self._acts and self._undos < 2 and self._kind != "/sprint"
            return ["action", chance.choice(["bury", "suspend", *["undo"] * 2 * bool(may_undo)])]
        if answers := [each for each in buttons if each[0] != "action" and each[1] not in ("", "1", "2")]:
            return chance.choice([*answers, *[each for each in answers if each[1] == "good"] * 3])
        return buttons[0]

    def _answer(self, seen):
        page, chance = self._page, self._chance
        button, mishap, text = self._choose(seen), chance.choice(MISHAPS), ""
        if seen["box"]:
            is_number = "How many minutes" in seen["text"]
            text = "25" if is_number else f"Wörter 字 number {chance.randrange(10**9)}."
            page.type(text)
        self.met[mishap] += 1
        has_arrived = self._go_wrong(mishap, button)
        if mishap not in ("none", "double tap"):
            if mishap == "reload" or chance.random() < 0.3:
                page.reload()
            now = self._page.look()
            if now["step"] == seen["step"]:
                assert not text or now["box"]["value"] == text, (mishap, now)
                button = self._try_again(seen, button, has_arrived)
            else:
                assert has_arrived and text in now["text"], (mishap, now)
        after = self._page.look()
        assert after["step"] != seen["step"] and "not being asked" not in after["text"], (mishap, after)
        self._note(seen, button, text, after)

    def _go_wrong(self, mishap, button):
        """Returns whether the server got the answer."""
        page, running = self._page, self._server
        if mishap in ("stop", "kill", "down"):
            running.close(signal.SIGTERM if mishap == "stop" else signal.SIGKILL)
        elif mishap.startswith("dies"):
            (Path.home() / "die").write_text(mishap)
        if mishap not in ("stop", "kill", "reload"):
            page.press(button, mishap)
            assert ("not answering" in self._page.look()["text"]) == (mishap not in ("none", "double tap")), mishap
        if mishap in ("stop", "kill", "down") or mishap.startswith("dies"):
            running.close()
            running.start()
        return mishap == "lost reply" or mishap.startswith("dies")

    def _try_again(self, seen, button, has_arrived):
        """Perhaps with another button. Returns the one that counts."""
        again = self._choose(seen) if self._chance.random() < 0.4 else button
        self._page.press(again, "none")
        said = self._page.look()["text"]
        assert ("it counts once" in said) == (has_arrived and again == button), said
        assert ("the first answer stands" in said) == (has_arrived and again != button), said
        return button if has_arrived else again

    def _note(self, seen, button, text, after):
        if button == ["action", "undo"]:
            self._acts.pop()
            self._undos += 1
        elif button[0] == "rating" or button[1] in ("bury", "suspend"):
            self._acts.append((seen["card"], button[1]))
        elif seen["card"] and text:
            assert text in after["text"]
        is_drill = "type the right form" in seen["text"] or "How many minutes" in seen["text"]
        if text and not is_drill and (not seen["card"] or seen["box"]["tag"] == "textarea"):
            self._texts.append(text)

    def _check(self):
        learn = self._learn
        if not self._kind.startswith("/activities"):
            acts = in_force(learn, "rating", "bury", "suspend")
            assert [(event["card"], event.get("rating", event["type"])) for event in acts] == self._acts
        said = in_force(learn, "answer", "exercise", "plan")
        texts = [event.get(key) for event in said for key in ("text", "given", "restate", "simplified")]
        assert list(filter(None, texts)) == self._texts
        if self._kind in ("/study", "/study?cram=1", "/quiz"):
            rated = Counter(act for _card, act in self._acts if act not in ("bury", "suspend"))
            assert [+Counter(event["ratings"]) for event in in_force(learn, "sitting")] == [rated] * bool(rated)
        else:
            assert len(in_force(learn, "sitting")) == ("lesson" not in self._kind)
