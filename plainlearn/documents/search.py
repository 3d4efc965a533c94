"""Searching the web through ddgs or a SearXNG server, and judging how far a page that it finds is to be trusted."""

import json
import math
import os
import random
import re
import time
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from datetime import date, timedelta
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from plainlearn.documents.fetching import fetch_all, seconds_allowed
from plainlearn.documents.sources import is_address
from plainlearn.documents.tokens import content_terms, word_count
from plainlearn.documents.tree import Document, Hyperlink
from plainlearn.documents.writing import clean_line
from plainlearn.workspace import network, proxies, user
from plainlearn.workspace.errors import LearnError, MissingExtraError
from plainlearn.workspace.messages import _, deferred
from plainlearn.workspace.threads import in_thread

VARIABLE = "LEARN_SEARCH_URL"
CONFIG_KEY = "search_url"
BEGINNER, OFFICIAL, PRACTICES, LISTS, MEDIA = "beginner", "official", "practices", "lists", "media"
# Each line's name, and what is searched for.
LINES = {
    BEGINNER: (deferred("beginner guides"), deferred("{topic} beginner guide tutorial")),
    OFFICIAL: (deferred("official documents"), deferred("{topic} official documentation")),
    PRACTICES: (deferred("best practices"), deferred("{topic} best practices")),
    LISTS: (deferred("curated lists"), deferred("awesome {topic} curated list of resources")),
    MEDIA: (deferred("video and audio"), deferred("{topic} video course podcast")),
}
_RESULTS = 6

_RECENT, _OUTDATED = timedelta(days=2 * 365), timedelta(days=6 * 365)
_LEAST_WORDS = 120
_INSTITUTION = re.compile(r"\.(?:gov|edu|int|mil)$|\.(?:gov|edu|ac|nhs)\.[a-z]{2}$|(?:^|\.)nhs\.uk$")
_MAKERS = "developer.mozilla.org learn.microsoft.com developer.apple.com developers.google.com w3.org ietf.org"
_COMMUNITIES = """wikipedia.org wikibooks.org wikiversity.org github.com gitlab.com readthedocs.io stackoverflow.com
    stackexchange.com freecodecamp.org khanacademy.org coursera.org edx.org openstax.org libretexts.org britannica.com
    realpython.com w3schools.com digitalocean.com archlinux.org arxiv.org britishcouncil.org bbc.co.uk youtube.com
    bilibili.com ted.com runoob.com liaoxuefeng.com ruanyifeng.com juejin.cn segmentfault.com icourse163.org"""
_SELLING = re.compile(
    r"(?i)\b(?:buy now|order now|enrol+ (?:now|today)|sign up (?:now|today)|add to cart|free trial|limited[- ]time"
    r"|money[- ]back|discount|coupon|promo code|special offer|best price|act now|book a demo|sponsored|\d+% off)\b"
    r"|立即(?:购买|报名|抢购)|限时|优惠|特价|加微信|免费领取|原价"
)


def search_all(topic: str) -> dict[str, list[Hyperlink] | LearnError]:
    """The results of each line, or why it has none. They are sought side by side, so one deadline holds for all."""
    server = os.environ.get(VARIABLE) or user.read_config().get(CONFIG_KEY)
    ask = partial(_searxng, str(server)) if server else partial(_ddgs, _engines(), seconds_allowed())

    def outcome(query: str) -> list[Hyperlink] | LearnError:
        try:
            return ask(query)
        except LearnError as error:
            return error

    running = {line: in_thread(partial(outcome, _(query, topic=topic))) for line, (_name, query) in LINES.items()}
    return {line: future.result() for line, future in running.items()}


def _searxng(server: str, query: str) -> list[Hyperlink]:
    url = f"{server.rstrip('/').removesuffix('/search')}/search?{urlencode({'q': query, 'format': 'json'})}"
    page = fetch_all([url], [url])[url]
    no_json = LearnError(_("this is not SearXNG's JSON; add json to its search.formats"), VARIABLE)
    if isinstance(page, LearnError):
        # That is how SearXNG refuses a format that is not turned on.
        raise no_json if "HTTP 403" in page.message else LearnError(page.message, VARIABLE)
    try:
        return _links(json.loads(page.data)["results"], "url")
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise no_json from None


def _engines() -> list[Any]:
    try:
        from ddgs.engines import ENGINES
    except ImportError:
        raise MissingExtraError("sources") from None
    return list(ENGINES["text"].values())


def _ddgs(engines: list[Any], seconds: float, query: str) -> list[Hyperlink]:
    """ddgs's own search gives each engine the whole time in turn. Here the next joins in while one is silent."""
    deadline = time.monotonic() + seconds
    waiting = sorted(engines, key=lambda engine: (engine.priority, random.random()))
    running: set[Future[list[Hyperlink] | None]] = set()
    found: dict[str, Hyperlink] = {}
    failure, was_refused = None, False
    while (waiting or running) and len(found) < _RESULTS and (left := deadline - time.monotonic()) > 0:
        if waiting:
            running.add(in_thread(partial(_ask_engine, waiting.pop(), seconds, query)))
        done, running = wait(running, min(left, seconds / 2 / len(engines)) if waiting else left, FIRST_COMPLETED)
        for future in done:
            # Besides the network's errors, an engine raises whatever a changed page does to its parser.
            if error := future.exception():
                failure = error
            elif (links := future.result()) is None:
                was_refused = True
            else:
                found |= {link.address: link for link in links}
    if found:
        return list(found.values())[:_RESULTS]
    if isinstance(failure, LearnError):
        raise failure
    if not (running or failure or was_refused):
        raise LearnError(_("the web search found nothing; try other words, or give a source"))
    cause = _("the engines turned it away") if was_refused else _("no engine was reached")
    if running:
        cause = _("no engine answered within {seconds:g} s", seconds=seconds)
    if proxy := _proxy_for(engines[0]):
        raise LearnError(
            _("the web search failed ({cause}); check the proxy {proxy}", cause=cause, proxy=proxies.shown(proxy))
        )
    raise LearnError(
        _(
            "the web search failed ({cause}); set a proxy or {variable}, or give a source",
            cause=cause,
            variable=VARIABLE,
        )
    )


def _proxy_for(engine: Any) -> str | None:
    own = os.environ.get("DDGS_PROXY")
    return proxies.checked(own, "DDGS_PROXY") if own else proxies.proxy_for(engine.search_url)


def _ask_engine(engine: Any, seconds: float, query: str) -> list[Hyperlink] | None:
    """Engines turn away what does not look like a browser, so ddgs keeps its own client, with our settings.

    None: it turned this away all the same.
    """
    trusted = network.own_certificates()
    verify = trusted if trusted and os.path.isfile(trusted) else True
    results = engine(proxy=_proxy_for(engine), timeout=math.ceil(seconds) + 1, verify=verify).search(query)
    return None if results is None else _links(map(vars, results), "href")


def _links(results: Iterable[Any], key: str) -> list[Hyperlink]:
    links = (Hyperlink(clean_line(str(result.get("title", "")))[:200], str(result.get(key, ""))) for result in results)
    return [link for link in links if is_address(link.address) and link.address.isprintable()][:_RESULTS]


class Rank(NamedTuple):
    # 3 official, 2 a known community or course, 1 a signed blog, 0 rejected.
    stars: int
    reason: str


def rank(document: Document, topic: str, today: date) -> Rank:
    prose, by_address = document.prose, rank_address(document.url or "", topic)
    words = word_count(prose)
    if by_address.stars < 3 and len(_SELLING.findall(f"{document.site} {prose}")) >= max(2, words / 400):
        return Rank(0, _("promotional"))
    if not by_address.stars and not document.author:
        return Rank(0, _("unsigned"))
    if not by_address.stars and (age := _age(document, today)) and age > _OUTDATED:
        return Rank(0, _("outdated"))
    if words < _LEAST_WORDS and len(document.links) < 10:
        return Rank(0, _("too little text"))
    wanted = content_terms(topic)
    if wanted and not wanted & content_terms(f"{document.site} {document.title} {prose}"):
        return Rank(0, _("about something else"))
    return by_address if by_address.stars else Rank(1, _("a signed article"))


def rank_address(url: str, topic: str) -> Rank:
    try:
        parts = urlsplit(url.lower())
    except ValueError:
        return Rank(0, "")
    host = parts.hostname or ""
    name = re.sub(r"\W", "", topic.lower().replace("++", "pp").replace("#", "sharp"))
    names = {name, *re.findall(r"[a-z]{2,}", topic.lower())[:1]} - {""}
    owner = parts.path.strip("/").partition("/")[0] if host == "github.com" else "".join(host.split(".")[-2:-1])
    is_own = owner in names or re.sub(r"(?:-?(?:js|lang|scm|project))$", "", owner) in names
    if is_own or _INSTITUTION.search(host) or _is_among(host, _MAKERS):
        return Rank(3, _("official"))
    if _is_among(host, _COMMUNITIES) or host.startswith(("docs.", "developer.")):
        return Rank(2, _("a known community or course"))
    return Rank(0, "")


def is_recent(document: Document, today: date) -> bool:
    age = _age(document, today)
    return age is not None and age <= _RECENT


def _age(document: Document, today: date) -> timedelta | None:
    try:
        return today - date.fromisoformat(document.date or "")
    except ValueError:
        return None


def _is_among(host: str, hosts: str) -> bool:
    return any(host == known or host.endswith(f".{known}") for known in hosts.split())
