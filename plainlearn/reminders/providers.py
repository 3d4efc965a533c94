"""What each push service takes, how it reads text, and how it says no, where Apprise does not know or is wrong."""

import base64
import hmac
import html
import json
import re
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit

from plainlearn.reminders.parts import Part
from plainlearn.workspace.messages import _

# A bot at Feishu or DingTalk may admit only messages with a keyword, so each of ours has this one.
KEYWORD = "plainlearn"
# It cannot be seen, and a service no longer takes what it divides for a mention or a tag.
_BREAK = "\u200b"
_LINK = r"https?://[^\s<>]+"
_TWENTY_A_MINUTE = 3.1
# Web addresses as they are copied from the service. People add an option with `?` even where there is a query.
_WEBHOOKS = {
    r"https://open\.feishu\.cn/open-apis/bot/v2/hook/([\w-]+)/?(?:\?(.*))?": "feishu",
    r"https://open\.larksuite\.com/open-apis/bot/v2/hook/([\w-]+)/?(?:\?(.*))?": "lark",
    r"https://oapi\.dingtalk\.com/robot/send\?access_token=(\w+)(?:[?&](.*))?": "dingtalk",
    r"https://qyapi\.weixin\.qq\.com/cgi-bin/webhook/send\?key=([\w-]+)(?:[?&](.*))?": "wecombot",
    r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api/webhooks/(\d+/[\w-]+)/?(?:\?(.*))?": "discord",
}
_SELF_HOSTED = ("NotifyBark", "NotifyForm", "NotifyGotify", "NotifyJSON", "NotifyNtfy", "NotifyXML")
Fields = dict[str, Any]


class Rules(NamedTuple):
    # Whether a part fits, once dressed. Without it, Apprise's count of characters holds.
    fits: Callable[[Part], bool] | None = None
    # Gives the part in the service's markup, so that it is shown as it was written.
    dress: Callable[[Part], Part] = lambda part: part
    # Whether Apprise is to pass the dressed text on without converting it.
    is_verbatim: bool = False
    # Mends the JSON of Apprise's request, given the part and the channel's URL.
    amend: Callable[[Fields, Part, str], Fields] | None = None
    # Mends the address of Apprise's request.
    readdress: Callable[[str], str] | None = None
    # The seconds between two messages.
    gap: float = 1.0
    # The field that holds the outcome in a reply with status 200. It is 0 if the message was taken.
    code_field: str | None = None
    # The codes of refusals that pass, with the seconds to wait.
    passing: Mapping[int, float] = {}
    # Whether it gets one request for each recipient and no other, so that one which arrived can be left out later.
    is_one_request_each: bool = False

    @property
    def answers_in_json(self) -> bool:
        return bool(self.code_field or self.is_one_request_each or self.readdress)


def _bytes(part: Part) -> int:
    return len(f"{part.title}\r\n{part.body}".encode())


def _utf16(part: Part) -> int:
    return len(f"{part.title}\r\n{part.body}".encode("utf-16-le")) // 2


def _json_bytes(part: Part) -> int:
    """As Apprise may write it, with six bytes for each Chinese character."""
    return len(json.dumps(part))


def _without_mentions(part: Part) -> Part:
    return Part(*(re.sub(r"(?<![A-Za-z0-9/])@(?=[\w*&])", f"@{_BREAK}", text) for text in part))


def _without_tags(part: Part) -> Part:
    """Chat services read `<at …>`, `<@name>`, `<!channel>` and links even in a plain text."""
    return Part(*(re.sub(r"<(?=[A-Za-z/@!#])|\](?=\()", rf"\g<0>{_BREAK}", text) for text in _without_mentions(part)))


def _with_keyword(part: Part) -> Part:
    title, body = _without_tags(part)
    return Part(title if KEYWORD in title else f"{KEYWORD} · {title}", body)


def _for_discord(part: Part) -> Part:
    """A backslash inside a link would become part of it."""
    marks = rf"(?m)({_LINK})|[\\*_~`|\[]|:(?=[\w+-]+:)|^ *(?:[#>]|-(?=#))"

    def escaped(match: re.Match[str]) -> str:
        return match[1] or f"{match[0][:-1]}\\{match[0][-1]}"

    title, body = (re.sub(r"<(?=\S)", f"<{_BREAK}", re.sub(marks, escaped, text)) for text in _without_mentions(part))
    return Part(title and f"**{title}**", body)


def _option(url: str, name: str) -> str:
    return parse_qs(urlsplit(url).query).get(name, [""])[0]


def _with_own_html(fields: Fields, part: Part, _url: str) -> Fields:
    """Apprise's HTML for Telegram loses the empty lines between paragraphs."""
    title, body = (html.escape(text, quote=False) for text in part)
    return fields | {"text": f"<b>{title}</b>\n{body}", "parse_mode": "HTML"} if "text" in fields else fields


def _without_pings(fields: Fields, _part: Part, url: str) -> Fields:
    return fields if _option(url, "ping") else {"allowed_mentions": {"parse": []}} | fields


def _signed(fields: Fields, _part: Part, url: str) -> Fields:
    if not (secret := _option(url, "secret")):
        return fields
    now = str(int(time.time()))
    signature = hmac.digest(f"{now}\n{secret}".encode(), b"", "sha256")
    return fields | {"timestamp": now, "sign": base64.b64encode(signature).decode()}


def _confirmed(address: str) -> str:
    """Otherwise Discord reports no error for a message that it did not save."""
    return address + ("&" if "?" in address else "?") + "wait=true"


def _encoded_once(address: str) -> str:
    """Apprise encodes DingTalk's signature twice."""
    return address.replace("%25", "%")


_FEISHU = Rules(
    lambda part: _json_bytes(part) <= 19_500,
    _with_keyword,
    amend=_signed,
    readdress=lambda address: address.rstrip("/"),
    code_field="code",
    passing={11232: 60, 11233: 60},
)
_WECOM = Rules(
    lambda part: _bytes(part) <= 2048,
    _without_tags,
    gap=_TWENTY_A_MINUTE,
    code_field="errcode",
    passing={-1: 0, 45009: 60, 45033: 0},
)
_CHAT = Rules(dress=_without_tags)
# By the name of Apprise's class, since one service has several forms of URL.
_RULES = {
    "NotifyBark": Rules(lambda part: _bytes(part) <= 3000, is_one_request_each=True),
    "NotifyDingTalk": Rules(
        lambda part: _json_bytes(part) <= 19_500,
        _with_keyword,
        readdress=_encoded_once,
        gap=_TWENTY_A_MINUTE,
        code_field="errcode",
        passing={-1: 0, 130101: 600, 410100: 600, 660026: 60},
    ),
    "NotifyDiscord": Rules(
        lambda part: _utf16(part) <= 2000, _for_discord, is_verbatim=True, amend=_without_pings, readdress=_confirmed
    ),
    "NotifyEmail": Rules(lambda _part: True),
    "NotifyFeishu": _FEISHU,
    "NotifyLark": _FEISHU,
    # At 4,096 bytes the server makes an attachment of a message, and Apprise does at 8,000 bytes of JSON.
    "NotifyNtfy": Rules(lambda part: _bytes(part) < 4096 and _json_bytes(part) <= 7800, is_one_request_each=True),
    "NotifyPushDeer": Rules(code_field="code"),
    "NotifyPushover": Rules(is_one_request_each=True),
    "NotifyTelegram": Rules(
        lambda part: _utf16(part) <= 4096,
        _without_mentions,
        amend=_with_own_html,
        gap=_TWENTY_A_MINUTE,
        is_one_request_each=True,
    ),
    "NotifyWeChat": _WECOM,
    "NotifyWeComBot": _WECOM,
    **dict.fromkeys(
        ("NotifyGoogleChat", "NotifyMatrix", "NotifyMattermost", "NotifyRocketChat", "NotifySlack", "NotifyZulip"),
        _CHAT,
    ),
}


def rules_for(service: object) -> Rules:
    return _RULES.get(type(service).__name__, Rules())


def as_apprise_url(url: str) -> str:
    for pattern, scheme in _WEBHOOKS.items():
        if match := re.fullmatch(pattern, url):
            # Apprise has its own name for Discord's option, and would post outside the thread.
            options = re.sub(r"\bthread_id=", "thread=", match[2] or "")
            return f"{scheme}://{match[1]}" + (options and f"?{options}")
    return url


def remedy_for(status: int, reason: str) -> str:
    """For a refusal that lasts. Services that share a number mean different things by it, so this goes by the words."""
    remedies = {
        r"key ?words|关键词": _("give the bot the keyword '{keyword}' in its security settings", keyword=KEYWORD),
        r"sign (not )?match|invalid timestamp|签名": _(
            "add the bot's signing secret to the URL as ?secret=SECRET, and check the clock"
        ),
        r"ip .*not (allowed|in)|not allow to access from your ip": _(
            "allow this machine's address in the bot's settings"
        ),
        r"bot was blocked|chat not found|can't initiate|detect a telegram user": _(
            "send the bot a message, and check the chat's id in the URL"
        ),
        r"bot was kicked|bot is not a member|upgraded to a supergroup|user is deactivated": _(
            "see that the bot is in the chat, and that the URL has the chat's present id"
        ),
        r"forum channels": _("add ?thread=ID to the URL, with the id of a post in that forum"),
        r"不安全的外链|不合适的|harmful links|automatic moderation": _(
            "the service's filter turns this text down, so read it with `learn inbox`"
        ),
        r"webhook over limit": _("the account's quota of messages is spent; raise it, or use another channel"),
        r"too (long|large)|exceed max|or fewer|attachments not allowed": _(
            "this server takes less than usual; raise its limit on a message's size"
        ),
    }
    if remedy := next((remedy for words, remedy in remedies.items() if re.search(words, reason.lower())), None):
        return remedy
    if status in (401, 403):
        return _("check the key or password in the URL, and add the channel again with `learn push add`")
    return _("copy the URL from the service again, and add it with `learn push add`")


def mail_remedy(code: int, reason: str) -> str:
    """163.com answers a login with 550 while SMTP is off for the account."""
    if code in (530, 534, 535) or "user has no permission" in reason.lower():
        return _("turn SMTP on for the account, and put its app password or authorization code in the URL")
    return _("check the sender and the recipient in the URL, and the server's rules on spam")


def home_of(service: Any) -> str | None:
    """The root of the web server that gets its messages, where Apprise tells that."""
    name = type(service).__name__
    if name in _SELF_HOSTED and getattr(service, "mode", None) != "cloud":
        return f"http{'s' * service.secure}://{service.host}" + (f":{service.port}/" if service.port else "/")
    address = getattr(service, "cloud_notify_url" if name == "NotifyNtfy" else "notify_url", None)
    match = re.match(r"https://[\w.-]+(?=/|$)", address) if isinstance(address, str) else None
    return f"{match[0]}/" if match else None
