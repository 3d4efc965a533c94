"""Strict stand-ins for the push services. Each names the document whose limits, errors and replies it keeps to.

One server on loopback is the HTTPS proxy, and answers for the services' own host names itself. It connects to nothing.
So a test uses the URLs that a learner would, and what it reads in `shown` is what that learner would see.
"""

import base64
import datetime
import email.policy
import functools
import hmac
import html
import json
import re
import socket
import ssl
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from urllib.parse import parse_qsl, urlsplit

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from plainlearn.reminders import push_service

KEY = "k3y0f3ach5ervic3k3y0f3ach5ervi"
URLS = {
    "pushover": f"pover://u{KEY[1:]}@{KEY}",
    "discord": f"https://discord.com/api/webhooks/4174216298/{KEY}",
    "wecom": f"https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key={KEY}",
    "feishu": f"https://open.feishu.cn/open-apis/bot/v2/hook/{KEY}",
    "dingtalk": f"https://oapi.dingtalk.com/robot/send?access_token={KEY}",
    "telegram": f"tgram://123456789:{KEY}/1001",
    "ntfy": f"ntfy://{KEY}",
}
HOSTS = {
    "api.pushover.net": "pushover",
    "discord.com": "discord",
    "qyapi.weixin.qq.com": "wecom",
    "open.feishu.cn": "feishu",
    "oapi.dingtalk.com": "dingtalk",
    "api.telegram.org": "telegram",
    "ntfy.sh": "ntfy",
}


def utf16(text):
    return len(text.encode("utf-16-le")) // 2


def _is_signed(fields, key, message, per_second):
    is_fresh = abs(int(fields.get("timestamp", 0)) / per_second - time.time()) < 3600
    return is_fresh and fields.get("sign") == base64.b64encode(hmac.digest(key, message, "sha256")).decode()


class Services(ThreadingHTTPServer):
    def __init__(self, tls):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.tls, self.seconds = tls, 0.0
        # By service: each message as a title and a body; the time of each request; replies to give, or None, in turn.
        self.shown, self.asked, self.script = defaultdict(list), defaultdict(list), defaultdict(list)
        self.pinged, self.attachments, self.chats = [], [], defaultdict(list)
        self.keyword = self.signing_secret = None
        self.blocked, self.writers, self.is_forum = set(), [], False

    def sleep(self, seconds):
        self.seconds += seconds

    def within(self, name, seconds):
        return sum(at > self.seconds - seconds for at in self.asked[name])

    def show(self, name, text):
        title, _break, body = text.replace("\r", "").partition("\n")
        self.shown[name].append((title, body))

    def pushover(self, _path, _query, raw):
        """pushover.net/api: 1,024 characters and a title of 250. A longer message is cut short, and taken."""
        fields = dict(parse_qsl(raw.decode()))
        if fields.get("token") != KEY:
            return 400, {"token": "invalid", "errors": ["application token is invalid"], "status": 0, "request": "5"}
        if fields.get("user") != f"u{KEY[1:]}":
            return 400, {"user": "invalid", "errors": ["user identifier is invalid"], "status": 0, "request": "5"}
        if not fields.get("message"):
            return 400, {"message": "cannot be blank", "errors": ["message cannot be blank"], "status": 0}
        self.shown["pushover"].append((fields["title"][:250], fields["message"][:1024]))
        return 200, {"status": 1, "request": "647d2300-702c-4b38-8b2f-d56326ae460b"}

    def discord(self, path, query, raw):
        """discord/discord-api-docs, "Execute Webhook" and "Rate Limits": 2,000 characters of Markdown."""
        fields = json.loads(raw)
        if not path.endswith(f"/{KEY}"):
            return 401, {"message": "Invalid Webhook Token", "code": 50027}
        if self.is_forum and "thread_id" not in query:
            message = "Webhooks posted to forum channels must have a thread_name or thread_id"
            return 400, {"message": message, "code": 220001}
        if self.within("discord", 2) > 5:
            return 429, {"message": "You are being rate limited.", "retry_after": 1.5, "global": False}
        embed = fields.get("embeds", [{}])[0]
        text = fields.get("content") or f"{embed['title']}\n{embed['description']}"
        if utf16(fields.get("content", "")) > 2000 or utf16(embed.get("title", "")) > 256:
            wrong = {"_errors": [{"code": "BASE_TYPE_MAX_LENGTH", "message": "Must be 2000 or fewer in length."}]}
            return 400, {"message": "Invalid Form Body", "code": 50035, "errors": {"content": wrong}}
        if fields.get("allowed_mentions") != {"parse": []}:
            self.pinged += re.findall(r"@everyone|@here|(?<!\\)<@&?\d+>", text)
        # Marks that no backslash protects are formatting, and are not seen. A link is shown as it stands.
        marks = r"(?m)(https?://[^\s<]+)|\\([^\w\s]|_)|[*_~`|]|^ *(?:#+|>|-#) |\[|<(?=[@#:t])"
        self.show("discord", re.sub(marks, lambda match: match[1] or match[2] or "", text))
        return (200, {"id": "1", "content": text}) if query.get("wait") == "true" else (204, b"")

    def wecom(self, _path, query, raw):
        """developer.work.weixin.qq.com/document/path/91770: 2,048 bytes, 20 a minute, and always status 200."""
        text, trail = json.loads(raw)["text"]["content"], ", hint: [17], from ip: 203.0.113.9, more info at https://e"
        if query.get("key") != KEY:
            return 200, {"errcode": 93000, "errmsg": f"invalid webhook url{trail}"}
        if self.within("wecom", 60) > 20:
            return 200, {"errcode": 45009, "errmsg": f"api freq out of limit{trail}"}
        if len(text.encode()) > 2048:
            return 200, {"errcode": 40058, "errmsg": f"text.content exceed max length 2048{trail}"}
        self.pinged += re.findall(r"<@\w+>|@all", text)
        self.show("wecom", re.sub(r"</?a\b[^>]*>", "", text))
        return 200, {"errcode": 0, "errmsg": "ok"}

    def feishu(self, path, _query, raw):
        """open.feishu.cn/document/client-docs/bot-v3/add-custom-bot: 20 KB, 5 a second and 100 a minute."""
        fields = json.loads(raw)
        text = fields["content"]["text"]
        signed = f"{fields.get('timestamp')}\n{self.signing_secret}".encode()
        if path != f"/open-apis/bot/v2/hook/{KEY}":
            return 200, {"code": 19001, "data": {}, "msg": "param invalid: incoming webhook access token invalid"}
        if self.within("feishu", 1) > 5 or self.within("feishu", 60) > 100:
            return 200, {"code": 11232, "data": {}, "msg": "frequency limited"}
        if len(raw) > 20_000:
            return 200, {"code": 9499, "data": {}, "msg": "Bad Request"}
        if self.signing_secret and not _is_signed(fields, signed, b"", per_second=1):
            return 200, {"code": 19021, "msg": "sign match fail or timestamp is not within one hour from current time"}
        if self.keyword and self.keyword not in text:
            return 200, {"code": 19024, "msg": "Key Words Not Found"}
        self.pinged += re.findall(r"<at user_id=", text)
        self.show("feishu", text)
        return 200, {"StatusCode": 0, "StatusMessage": "success", "code": 0, "data": {}, "msg": "success"}

    def dingtalk(self, _path, query, raw):
        """open.dingtalk.com/document/group/custom-robot-access: 20,000 bytes, 20 a minute, and always status 200."""
        text = json.loads(raw)["text"]["content"]
        if query.get("access_token") != KEY:
            return 200, {"errcode": 300001, "errmsg": "token is not exist"}
        if self.within("dingtalk", 60) > 20:
            return 200, {"errcode": 660026, "errmsg": "sending too many messages per minute"}
        if len(raw) > 20_000:
            return 200, {"errcode": 460101, "errmsg": "message too long, exceed 20000 bytes"}
        signed = f"{query.get('timestamp')}\n{self.signing_secret}".encode()
        if self.signing_secret and not _is_signed(query, self.signing_secret.encode(), signed, per_second=1000):
            return 200, {"errcode": 310000, "errmsg": "sign not match"}
        if self.keyword and self.keyword not in text:
            return 200, {"errcode": 310000, "errmsg": "keywords not in content"}
        self.show("dingtalk", text)
        return 200, {"errcode": 0, "errmsg": "ok"}

    def telegram(self, path, _query, raw):
        """core.telegram.org/bots/api#sendmessage: 4,096 characters after a few tags are parsed; 20 a minute."""

        def refused(status, description, **others):
            return status, {"ok": False, "error_code": status, "description": description, **others}

        if not path.startswith(f"/bot123456789:{KEY}/"):
            return refused(401, "Unauthorized")
        if path.endswith("/getUpdates"):
            return 200, {"ok": True, "result": [{"message": {"from": {"id": each}}} for each in self.writers]}
        fields = json.loads(raw)
        if fields["chat_id"] in self.blocked:
            return refused(403, "Forbidden: bot was blocked by the user")
        if self.within("telegram", 60) > 20:
            return refused(429, "Too Many Requests: retry after 35", parameters={"retry_after": 35})
        text = re.sub(r"</?(b|i|u|s|code|pre)>", "", fields["text"])
        if fields["parse_mode"] != "HTML" or re.search(r"[<>]|&(?!(lt|gt|amp|quot|#\d+);)", text):
            return refused(400, "Bad Request: can't parse entities")
        if utf16(text := html.unescape(text)) > 4096:
            return refused(400, "Bad Request: message is too long")
        self.pinged += re.findall(r"(?<![\w/])@\w{5,}", text)
        self.chats[fields["chat_id"]].append(text)
        self.show("telegram", text)
        return 200, {"ok": True, "result": {"message_id": 1, "text": text}}

    def ntfy(self, path, _query, raw):
        """docs.ntfy.sh/publish/#limitations: 4,096 bytes make an attachment. `real_ntfy.py` tries the real server."""
        if path != "/":
            self.attachments.append(raw)
            return 200, {"id": "a", "event": "message"}
        if len(raw) > 8192:
            return 413, {"code": 41303, "http": 413, "error": "JSON body too large"}
        fields = json.loads(raw)
        if fields["topic"] != KEY:
            return 403, {"code": 40301, "http": 403, "error": "forbidden"}
        if len(fields["message"].encode()) >= 4096:
            self.attachments.append(fields["message"])
        else:
            self.shown["ntfy"].append((fields["title"], fields["message"]))
        return 200, {"id": "a", "event": "message", **fields}

    # RFC 5321 and RFC 4954, as aiosmtpd keeps to them. It refuses a line of more than 1,000 bytes.

    async def handle_DATA(self, _server, _session, envelope):
        self.asked["email"].append(self.seconds)
        if self.script["email"]:
            return self.script["email"].pop(0)
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.shown["email"].append(
            (message["Subject"], message.get_body(["plain"]).get_content().replace("\r", "").rstrip())
        )
        return "250 OK"


class _Handler(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        with self.server.tls.wrap_socket(self.connection, server_side=True) as inner:
            _Handler(inner, self.client_address, self.server)

    def do_HEAD(self):
        self.answer(404, b"")

    def do_POST(self):
        name, url = HOSTS.get(self.headers["Host"], "ntfy"), urlsplit(self.path)
        raw, script = self.rfile.read(int(self.headers["Content-Length"])), self.server.script[name]
        self.server.asked[name].append(self.server.seconds)
        scripted = script.pop(0) if script else None
        kind = "application/x-www-form-urlencoded" if name == "pushover" else "application/json"
        if raw and name != "ntfy" and not self.headers.get("Content-Type", "").startswith(kind):
            scripted = 400, {"message": f"expected {kind}"}
        self.answer(*(scripted or getattr(self.server, name)(url.path, dict(parse_qsl(url.query)), raw)))

    def answer(self, status, body, headers=()):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_arguments):
        pass


@functools.cache
def _certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=stand-ins"), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    hosts = x509.SubjectAlternativeName([*map(x509.DNSName, HOSTS), x509.IPAddress(ip_address("127.0.0.1"))])
    pem, path = serialization.Encoding.PEM, folder / "stand-ins.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(builder.add_extension(hosts, False).sign(key, hashes.SHA256()).public_bytes(pem) + private)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(path)
    return path, tls


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as unused:
        return unused.getsockname()[1]


@pytest.fixture(name="services")
def services_fixture(tmp_path_factory, monkeypatch):
    """Waiting takes no time: it moves the clock by which the stand-ins count."""
    path, tls = _certificate(tmp_path_factory.getbasetemp())
    with Services(tls) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy", "requests_ca_bundle", "curl_ca_bundle"):
            monkeypatch.delenv(name, raising=False)
            monkeypatch.delenv(name.upper(), raising=False)
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("SSL_CERT_FILE", str(path))
        monkeypatch.setattr(push_service, "sleep", server.sleep)
        monkeypatch.setattr(push_service, "monotonic", lambda: server.seconds)
        yield server
        server.shutdown()


@pytest.fixture(name="mail")
def mail_fixture(services, monkeypatch, request):
    """The URL of a real SMTP server, whose mail is in `services.shown`. A test may name its kind of TLS."""
    mode = getattr(request, "param", "insecure")
    tls = {"ssl": {"ssl_context": services.tls}, "starttls": {"tls_context": services.tls, "require_starttls": True}}

    def check(_server, _session, _envelope, _mechanism, login):
        return AuthResult(success=login.password.decode() == KEY, handled=False)

    monkeypatch.setattr(socket, "getfqdn", lambda *_name: "laptop.example.org")
    server = Controller(
        services, "127.0.0.1", free_port(), authenticator=check, auth_require_tls=False, **tls.get(mode, {})
    )
    server.start()
    yield f"mailto://ann:{KEY}@example.org:{server.port}?smtp=127.0.0.1&mode={mode}"
    server.stop()
