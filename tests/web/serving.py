"""The real server on loopback, a tab that runs no script, and small media files."""

import base64
import html
import io
import re
import ssl
import threading
import wave
from contextlib import closing, contextmanager
from html.parser import HTMLParser

import httpx

from plainlearn.web import server
from plainlearn.web.access import Access, ServeOptions
from plainlearn.web.site import Site

# Two pixels by one.
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVR4nGP4z8DA8J8BAAf/Af8Bf4mnAAAAAElFTkSuQmCC"
)
# Loading certificates, which plain HTTP has no use for, would take longer than most tests.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def wav(seconds=0.1):
    with wave.open(data := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * int(8000 * seconds)))
    return data.getvalue()


@contextmanager
def serving(learn, host=None, port=0, **options):
    """The site, with its `url` and `link`, its `devices`, and the `warnings` that it would have printed.

    `options` are the other options of `learn serve`, such as `https=True`. `pairing_link()` gives what a QR code holds.
    """
    options, warnings = ServeOptions(host, **options).checked(), []
    with server.listen(host, port) as listener, closing(Site(learn.root, warnings.append, debug=True)) as site:
        site.access = access = Access(learn.root, options, listener.getsockname()[:2], warnings.append)
        access.note_start()
        site.port, site.warnings, site.devices = access.address.port, warnings, access.devices
        site.url, site.link = access.address.origins()[0], access.links()[0]
        site.pairing_link = lambda: access.address.pairing_link(access.devices.new_code().text)
        running = server.make_server(site, access)
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            yield site
        finally:
            running.should_exit = True
            thread.join()
    assert not [warning for warning in warnings if "--debug" in warning]


class _Forms(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.forms, self._area = [], None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append({"action": given.get("action"), "fields": {}, "buttons": []})
        elif given.get("type") == "checkbox" and "checked" not in given:
            pass
        elif tag in ("input", "textarea") and "name" in given:
            self.forms[-1]["fields"][given["name"]] = given.get("value", "")
            self._area = given["name"] if tag == "textarea" else None
        elif tag == "button" and given.get("type") != "button":
            self.forms[-1]["buttons"].append((given.get("name"), given.get("value")))

    def handle_data(self, data):
        if self._area:
            self.forms[-1]["fields"][self._area], self._area = data.removeprefix("\n"), None

    def handle_endtag(self, tag):
        self._area = None


class Tab:
    def __init__(self, url, trusting=None, source=None, headers=None):
        """`trusting` is a certificate's file. From a `source` such as 127.0.0.2, it counts as another machine."""
        verify = ssl.create_default_context(cafile=trusting) if trusting else _NO_CERTIFICATES
        transport = httpx.HTTPTransport(verify=verify, local_address=source)
        self.client = httpx.Client(
            base_url=url, follow_redirects=True, trust_env=False, transport=transport, headers=headers, timeout=60
        )
        self._origin = url

    def go(self, url, status=200):
        return self._arrive(self.client.get(url), status)

    def reload(self):
        return self.go(self.url)

    def form(self, button=None, **typed):
        """The address and fields that pressing the button with this value would send."""
        form = next(f for f in _Forms(self.html).forms if button in [value for _name, value in f["buttons"]])
        pressed = {name: value for name, value in form["buttons"] if name and value == button}
        return form["action"] or self.url, form["fields"] | pressed | typed

    def send(self, form, status=200):
        return self._arrive(self.client.post(form[0], data=form[1], headers={"Origin": self._origin}), status)

    def press(self, *buttons, status=200, **typed):
        for button in buttons or [None]:
            self.send(self.form(button, **typed), status)
        return self

    def _arrive(self, response, status):
        self.url, self.html = str(response.url), response.text
        main = self.html[max(self.html.find("<main"), 0) :].partition("</main>")[0]
        self.text = " ".join(html.unescape(re.sub(r"<kbd.*?</kbd>|<[^>]*>", " ", main)).split())
        assert response.status_code == status, self.text
        return self


def essence(learn):
    """History without what differs between any two sittings: ids and timings."""
    events = learn.events()
    numbers = {event["id"]: number for number, event in enumerate(events)}
    return [
        {key: numbers.get(value, "timed") if key in ("id", "target", "ms", "seconds") else value for key, value in e}
        for e in map(dict.items, events)
    ]
