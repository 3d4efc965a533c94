"""Sending a push to a service, part by part, and reading its answer.

Apprise's messages and exceptions may quote the URL, so every word of the URL is taken out of what is passed on.
"""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from time import monotonic, sleep
from urllib.parse import unquote

from apprise import Apprise, NotifyFormat, OverflowMode
from apprise.conversion import convert_between

from plainlearn.reminders.channels import load_service
from plainlearn.reminders.outbox import PartsSent, Refusal
from plainlearn.reminders.parts import Part, parts_of
from plainlearn.reminders.providers import mail_remedy, remedy_for, rules_for
from plainlearn.reminders.relay import MailReply, Outcome, Relay
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.network import NetworkError, Response
from plainlearn.workspace.text import one_line, printable, without_secrets

_SECONDS = 30
# A longer wait is left to a later tick.
_LONGEST_SLEEP, _MOST_SLEEPS = 10, 3
_USUAL_WAIT, _LONGEST_WAIT = 60, 86_400
# Apprise writes a mail's subject on one line, which may have 1,000 bytes, and a character may take 12.
_LONGEST_TITLE = 80
_ROOM_FOR_A_NUMBER = len(" (40/40)")
_SHORTEST_WORD, _SHORTEST_TOKEN = 6, 9


class PushService:
    """One channel's service, for as long as a tick lasts, so that its pushes together keep to the service's pace."""

    def __init__(self, url: str) -> None:
        self._url, self._service = url, load_service(url)
        self._rules = rules_for(self._service)
        self._secrets = _secrets_of(url)
        self._free_at = 0.0
        self._gap = max(self._rules.gap, self._service.request_rate_per_sec)
        self._truncates = self._service.overflow_mode == OverflowMode.TRUNCATE
        # Cutting, pacing and trying again are done here, and Apprise must not do them a second time.
        self._service.overflow_mode, self._service.retry, self._service.optional = OverflowMode.UPSTREAM, 0, False
        if self._rules.fits or self._rules.is_one_request_each or len(self._service) <= 1:
            self._service.throttle = lambda *_arguments, **_options: None

    def parts(self, title: str, text: str) -> list[Part]:
        longest = min(self._service.title_maxlen or _LONGEST_TITLE, _LONGEST_TITLE)
        title = one_line(_sound(title), max(longest - _ROOM_FOR_A_NUMBER, 2))
        parts = parts_of(title, _sound(text), lambda part: self._fits(self._rules.dress(part)))
        return parts[:1] if self._truncates else parts

    def send(self, parts: Sequence[Part], progress: PartsSent, keep: Callable[[], None]) -> Refusal | None:
        """It starts after the parts that have arrived, and calls `keep` when another has."""
        for part in parts[progress.parts :]:
            if refusal := self._send_patiently(self._rules.dress(part), progress):
                if not progress.parts:
                    return refusal
                arrived = _("{n} of {total} parts arrived", n=progress.parts, total=len(parts))
                return refusal._replace(reason=f"{arrived}; {refusal.reason}")
            progress.parts, progress.requests = progress.parts + 1, []
            keep()
        return None

    def _fits(self, part: Part) -> bool:
        service = self._service
        if self._rules.fits:
            # With `?ping=` in a URL for Discord, Apprise adds the names to each message.
            pings = "".join(f" 👉 <{name}>" for name in getattr(service, "ping", ()))
            return self._rules.fits(Part(part.title, part.body + pings))
        shares_room = service.title_maxlen <= 0 or service.overflow_amalgamate_title
        text = f"{part.title}\r\n{part.body}" if shares_room else part.body
        markup = service.resolve_format(NotifyFormat.TEXT)
        # Apprise puts a title that has no field of its own in bold.
        bold = len("<b></b><br />") if shares_room and markup != NotifyFormat.TEXT else 0
        written = convert_between(NotifyFormat.TEXT, markup, text)  # type: ignore[no-untyped-call]
        return bool(len(written) + bold <= service.body_maxlen)

    def _send_patiently(self, part: Part, progress: PartsSent) -> Refusal | None:
        for _try in range(_MOST_SLEEPS):
            sleep(max(self._free_at - monotonic(), 0))
            refusal, rest = self._send_once(part, progress)
            wait = refusal.wait if refusal and refusal.wait <= _LONGEST_SLEEP else 0
            self._free_at = monotonic() + max(self._gap, wait, min(rest, _USUAL_WAIT))
            if not wait:
                break
        return refusal

    def _send_once(self, part: Part, progress: PartsSent) -> tuple[Refusal | None, float]:
        """Also gives the seconds for which the service has asked to be left alone."""
        seconds = max(_SECONDS, self._service.socket_read_timeout or 0)
        relay = Relay(self._url, self._rules, part, self._secrets, progress.requests, seconds)
        with relay.in_place():
            result = Apprise(self._service).notify(
                part.body,
                part.title,
                body_format=None if self._rules.is_verbatim else "text",
                timeout=2 * seconds,
                log_level=logging.WARNING,
            )
        replies = [each for each in relay.outcomes if isinstance(each, Response)]
        rest = _rest_asked(replies[-1]) if replies else 0
        # Apprise may have mended a refusal, as by logging in again, so if it is content only the last reply counts.
        refusals = list(filter(None, map(self._judge, replies[-1:] if result else relay.outcomes)))
        if refusals or result:
            return max(refusals, key=lambda each: (not each.is_lasting, each.wait), default=None), rest
        words = self._clean("; ".join(entry.message.rstrip(".") for entry in result.logs())) or "?"
        if replies:
            # The service answered, and Apprise has read a refusal in that.
            answer = _("status {status}", status=replies[-1].status)
            return _refusal(answer, words, remedy_for(0, words), _is_limit(words)), rest
        return Refusal(_("it was not sent ({cause}); check the network and the channel's URL", cause=words)), rest

    def _judge(self, outcome: Outcome) -> Refusal | None:
        if isinstance(outcome, MailReply):
            code, words = outcome.code, self._clean(outcome.words)
            answer = _("status {status}", status=code)
            return _refusal(answer, words, mail_remedy(code, outcome.words), code < 500) if code >= 400 else None
        if isinstance(outcome, LearnError):
            # A hotel's login page shows a false certificate, and that passes.
            is_lasting = isinstance(outcome, NetworkError) and outcome.lasting and outcome.kind != "certificate"
            return Refusal(str(outcome), is_lasting)
        fields = fields if isinstance(fields := outcome.json(), dict) else {}
        number = fields.get(self._rules.code_field or "errcode")
        code = number if isinstance(number, int) else 0
        if outcome.status < 400 and not code:
            if not fields and (self._rules.code_field or (self._rules.answers_in_json and outcome.content.strip())):
                return Refusal(_("something other than the service answered; check the network and the proxy"))
            return None
        answer = _("code {code}", code=code) if code else _("status {status}", status=outcome.status)
        words = self._clean(_words_of(fields) or outcome.reason)
        is_limit = outcome.status == 429 or bool(code and _is_limit(words))
        wait = _wait_asked(outcome, fields) or self._rules.passing.get(code, _USUAL_WAIT * is_limit)
        is_passing = outcome.is_passing or is_limit or code in self._rules.passing
        return _refusal(answer, words, remedy_for(outcome.status, words), is_passing, wait)

    def _clean(self, words: str) -> str:
        return printable(one_line(_sound(without_secrets(words, self._secrets)), 300))


def _refusal(answer: str, words: str, remedy: str, is_passing: bool, wait: float = 0) -> Refusal:
    said = _("the service answered with {answer}", answer=f"{answer} ({words})" if words else answer)
    if is_passing:
        return Refusal(
            _("{cause}; {remedy}", cause=said, remedy=_("this is likely to be temporary")),
            wait=min(wait, _LONGEST_WAIT),
        )
    return Refusal(_("{cause}; {remedy}", cause=said, remedy=remedy), is_lasting=True)


def _is_limit(words: str) -> bool:
    return bool(re.search(r"(?i)too many request|frequen|频繁", words))


def _words_of(fields: dict[str, object]) -> str:
    """WeCom adds a trace and the sender's address to its words, and Discord keeps its own in a tree."""
    keys = ("errmsg", "msg", "description", "message", "error", "errors")
    words = " ".join(dict.fromkeys(text for key in keys for text in _texts_in(fields.get(key))))
    return re.sub(r", (hint: \[|more info at ).*", "", words)


def _texts_in(value: object, depth: int = 0) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list) and depth < 8:
        for each in [value[key] for key in value if key != "code"] if isinstance(value, dict) else value:
            yield from _texts_in(each, depth + 1)


def _wait_asked(reply: Response, fields: dict[str, object]) -> float:
    """Discord and Telegram say it in the body, more exactly than in the header."""
    within = fields.get("parameters")
    asked = (within if isinstance(within, dict) else fields).get("retry_after")
    return asked if isinstance(asked, int | float) and asked > 0 else reply.retry_after or 0


def _rest_asked(reply: Response) -> float:
    seconds = reply.headers.get("x-ratelimit-reset-after", "")
    is_spent = reply.status != 429 and reply.headers.get("x-ratelimit-remaining") == "0"
    return float(seconds) if is_spent and re.fullmatch(r"[0-9]+(\.[0-9]+)?", seconds) else 0


def _secrets_of(url: str) -> list[str]:
    """A key may stand where a host or a folder would, and an ntfy topic is its own password."""
    rest = url.partition("://")[2]
    values = re.sub(r"[?&][^=&]*=", "/", rest)
    # The folders of a web address are plain words, such as "webhook".
    shortest = _SHORTEST_TOKEN if url.startswith("http") else _SHORTEST_WORD
    words = [word for word in re.split(r"[/:@,]", values) if len(word) >= shortest]
    password = re.match(r"[^/:@]*:([^/@]{3,})@", rest)
    words += [password[1]] if password else []
    return [form for word in words for form in (word, unquote(word))]


def _sound(text: str) -> str:
    """Half of a surrogate pair cannot be sent."""
    return text.encode(errors="replace").decode().replace("\r\n", "\n")
