"""Sending a text through a channel of any kind, and trying a channel."""

import contextlib
import socket
from collections.abc import Callable
from typing import TYPE_CHECKING

from plainlearn.reminders.channels import BUILT_IN, DESKTOP, STDOUT, Channel, Show, load_service, notify_desktop
from plainlearn.reminders.outbox import PartsSent, Refusal
from plainlearn.workspace.errors import LearnError, explain
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import printable

if TYPE_CHECKING:
    from plainlearn.reminders.push_service import PushService

_LONG_PUSH = 5000
_PROBE_SECONDS = 10


class Sender:
    def __init__(self, show: Show) -> None:
        self._show = show
        self._services: dict[str, PushService] = {}

    def send(
        self,
        channel: Channel,
        title: str,
        text: str,
        progress: PartsSent | None = None,
        keep: Callable[[], None] = lambda: None,
    ) -> Refusal | None:
        """The inbox is history itself, so recording the delivery is all that it needs."""
        try:
            if channel.target == STDOUT:
                self._show(text)
            elif channel.target == DESKTOP:
                notify_desktop(printable(title), printable(text))
            elif channel.target not in BUILT_IN:
                service = self._service(channel)
                return service.send(service.parts(title, text), progress or PartsSent(), keep)
        except LearnError as error:
            return Refusal(error.message)
        except OSError as error:
            return Refusal(explain(error).message)
        except Exception as error:
            # Its words may quote the URL.
            return Refusal(_("unexpected {error}; please report it", error=type(error).__name__))
        return None

    def test_text(self, channel: Channel, title: str) -> str:
        """Where a long push would come in parts, so does the test, and its first part is as large as any can be."""
        text: str = _("This is a test from plainlearn. Pushes will arrive here.")
        if channel.target in BUILT_IN:
            return text
        text += "\n" + _("These signs should look as typed: {signs}", signs="中文 📚 *a* _b_ <c> & [d]")
        with contextlib.suppress(LearnError):
            filler = "\n" + _("This line is repeated to show that a long push arrives whole, in numbered parts.")
            parts = self._service(channel).parts(title, text + filler * (_LONG_PUSH // len(filler)))
            if len(parts) > 1:
                return parts[0].body + filler * 2
        return text

    def _service(self, channel: Channel) -> "PushService":
        if channel.target not in self._services:
            # This names the extra if it is missing, which the import would not.
            load_service(channel.target)
            from plainlearn.reminders.push_service import PushService

            self._services[channel.target] = PushService(channel.target)
        return self._services[channel.target]


def probe(channel: Channel) -> str | None:
    """What stands in a channel's way, as far as can be told without sending a message."""
    if channel.target in BUILT_IN:
        return None
    try:
        service = load_service(channel.target)
        from plainlearn.reminders.providers import home_of
        from plainlearn.reminders.relay import mail_socket
        from plainlearn.workspace import network

        if host := getattr(service, "smtp_host", None):
            place = (host, service.port)
            mail_socket(*place, _PROBE_SECONDS, lambda: socket.create_connection(place, _PROBE_SECONDS)).close()
        elif home := home_of(service):
            network.request("HEAD", home, seconds=_PROBE_SECONDS, verify=service.verify_certificate)
    except LearnError as error:
        return error.message
    return None
