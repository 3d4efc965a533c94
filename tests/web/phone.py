"""A phone in Chromium, with a clock that the test moves, and a connection that loses what the test says."""

import os
import socket
import socketserver
import struct
import threading
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from select import select

from playwright.sync_api import expect

SCREEN = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
_CLOCK = "(self.realNow ??= Date.now), (Date.now = () => realNow() + {shift})"
_FINISH_DAY = """async () => {
  const [main, fronts] = [document.querySelector("main"), []];
  for (let button; (button = main.querySelector("[value=show], [value=good], .hero [value=again]:not([hidden])")); ) {
    if (button.value === "show") fronts.push(main.querySelector(".side").textContent.trim());
    button.click();
    while (main.hasAttribute("aria-busy")) await new Promise((resolve) => setTimeout(resolve));
  }
  return fronts;
}"""


class Phone:
    """Its clock starts at the learner's. With `SHOTS` set to a folder, `shoot` saves what it shows."""

    def __init__(self, context, url, wrong_by=timedelta()):
        self.context, self.url, self.faults = context, url, []
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: self.faults.append(error.error))
        context.on("serviceworker", lambda worker: worker.evaluate(self._clock))
        self.set_clock(wrong_by)
        self.page = context.new_page()

    def set_clock(self, wrong_by=timedelta()):
        shift = datetime.fromisoformat(os.environ["LEARN_NOW"]) + wrong_by - datetime.now().astimezone()
        self._clock = _CLOCK.format(shift=round(shift.total_seconds() * 1000)) + ", null"
        self.context.add_init_script(self._clock)
        for each in (*self.context.service_workers, *self.context.pages):
            each.evaluate(self._clock)

    def go(self, path="/"):
        self.page.goto(self.url + path)
        return self

    def turn_on(self):
        """Over plain HTTP on loopback, it has to be asked for."""
        self.go("/offline").page.click("[data-does=start]")
        return self.has_week()

    def has_week(self):
        expect(self.go("/offline").page.locator("[data-when=ready]")).to_be_visible()
        return self

    def says(self, text, where="#held"):
        expect(self.page.locator(where)).to_contain_text(text)
        return self

    def press(self, *values):
        for value in values:
            self.page.locator(f"main button[value={value}]").dispatch_event("click")
            self.page.wait_for_selector("main:not([aria-busy])")
        return self

    def front(self):
        return self.page.locator(".card .side").first.inner_text().strip().split("\n")[0]

    def rate(self, *ratings):
        """Returns the fronts."""
        fronts = []
        for rating in ratings:
            self.page.wait_for_selector(".prompt, [value=again]:visible")
            if not self.page.locator(".prompt").count():
                self.press("again")
            fronts.append(self.front())
            self.press("show", rating)
        return fronts

    def finish_day(self):
        """Good for every card. Returns the fronts."""
        self.page.wait_for_selector(".prompt, .hero")
        return self.page.evaluate(_FINISH_DAY)

    def shoot(self, name):
        assert self.page.evaluate("document.documentElement.scrollWidth") <= SCREEN["viewport"]["width"]
        if folder := os.environ.get("SHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"))
        return self


class _Relayed(socketserver.BaseRequestHandler):
    def handle(self):
        relay, loses_reply = self.server, False
        with suppress(OSError), socket.create_connection(("127.0.0.1", relay.port)) as server:
            while not relay.is_closed:
                for ready in select([self.request, server], [], [], 0.1)[0]:
                    if not (data := ready.recv(1 << 16)):
                        return
                    fate = relay.fate(data) if ready is self.request else loses_reply and "lose request"
                    if fate == "lose request":
                        self.request.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                        return
                    loses_reply |= fate == "lose reply"
                    if fate != "hang":
                        (server if ready is self.request else self.request).sendall(data)


@contextmanager
def relayed(port):
    """A way to a port on loopback. Its `fate` says of what is sent: "lose request", "lose reply", "hang" or None."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Relayed) as relay:
        relay.port, relay.fate, relay.is_closed = port, lambda _data: None, False
        relay.url = f"http://127.0.0.1:{relay.server_address[1]}"
        threading.Thread(target=relay.serve_forever, args=[0.05]).start()
        try:
            yield relay
        finally:
            relay.is_closed = True
            relay.shutdown()
