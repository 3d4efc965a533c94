"""The devices that may use a workspace's server, and the codes that let a new one in."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from plainlearn.web.addresses import Address
from plainlearn.workspace import clock, user
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.lock import Lock
from plainlearn.workspace.messages import _
from plainlearn.workspace.user import workspace_key

CODE_MINUTES, LONGEST_NAME = 10, 60
# Crockford's base 32. Ten of them are 50 bits, too many to try while a code lasts, so wrong tries lock nobody out.
_LETTERS, _CODE_LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 10
_LOOKALIKES = str.maketrans("OIL", "011")
_SEEN_EVERY = timedelta(hours=1)
# A script that opens the token's link with an empty cookie jar is a new device each time.
_MOST_BY_TOKEN = 50
_SYSTEMS = {"iPhone": "iPhone", "iPad": "iPad", "HarmonyOS": "HarmonyOS", "Android": "Android", "CrOS": "Chromebook",
            "Macintosh": "Mac", "Windows": "Windows", "Linux": "Linux"}  # fmt: skip
_BROWSERS = {"MicroMessenger": "WeChat", "Edg": "Edge", "SamsungBrowser": "Samsung Internet", "Firefox": "Firefox",
             "FxiOS": "Firefox", "CriOS": "Chrome", "Chrome": "Chrome", "Safari": "Safari"}  # fmt: skip
_Moment = Annotated[datetime, msgspec.Meta(tz=True)]


class Device(msgspec.Struct):
    id: str
    name: str
    # Of the secret in its cookie.
    digest: str
    paired: _Moment
    seen: _Moment
    # The digest of the token, if it came in by that and not by a code.
    token: str = ""
    token_was_set: bool = False
    # It has opened the link that is printed for the computer's own browser.
    is_computer: bool = False

    def as_json(self) -> dict[str, str]:
        times = {"paired": self.paired.isoformat(), "seen": self.seen.isoformat()}
        return {"id": self.id, "name": self.name, "by": "token" if self.token else "code", **times}


class Code(NamedTuple):
    text: str
    expires: datetime


class _Stored(msgspec.Struct):
    devices: list[Device] = []
    codes: dict[str, _Moment] = {}
    # Those that a revoked device knows.
    spent_tokens: list[str] = []
    address: Address | None = None


class Devices:
    """The file is read for each question, so what `learn devices` does holds at once in a running server."""

    def __init__(self, root: Path) -> None:
        self.key = workspace_key(root)
        self.path = user.data_path(root, "devices", ".json")

    def paired(self) -> list[Device]:
        return self._read().devices

    def named(self, word: str) -> Device:
        paired = self.paired()
        found = [each for each in paired if each.id == word]
        found = found or [each for each in paired if each.name.casefold() == word.casefold()]
        if len(found) > 1:
            ids = " ".join(each.id for each in found)
            raise UsageError(_("several devices are called '{name}'; give one of: {ids}", name=word, ids=ids))
        if not found:
            raise UsageError(_("there is no device '{name}'; `learn devices` lists them", name=word))
        return found[0]

    def holding(self, secret: str) -> Device | None:
        digest = _digest(secret)
        return next((each for each in self.paired() if secrets.compare_digest(each.digest, digest)), None)

    def is_due_a_note(self, device: Device) -> bool:
        return abs(_now() - device.seen) >= _SEEN_EVERY

    def note_visit(self, device: Device) -> None:
        with self._changing() as stored:
            for each in stored.devices:
                if each.id == device.id:
                    each.seen = _now()

    def note_computer(self, secret: str) -> None:
        with self._changing() as stored:
            for each in stored.devices:
                each.is_computer |= each.digest == _digest(secret)

    def new_code(self) -> Code:
        letters = "".join(secrets.choice(_LETTERS) for _place in range(_CODE_LENGTH))
        code = Code(f"{letters[:5]}-{letters[5:]}", _now() + timedelta(minutes=CODE_MINUTES))
        with self._changing() as stored:
            stored.codes[_digest(letters)] = code.expires
        return code

    def is_waiting(self, code: str) -> bool:
        return self._read().codes.get(_code_digest(code), _now()) > _now()

    def pair(self, code: str, name: str, attempt: str = "") -> str | None:
        """The new device's secret, if the code is good. The code is then used up.

        `attempt` is a secret of the form that was sent. A second tap, or a retry after a lost reply, gets in too.
        """
        secret = _digest(_code_digest(code) + (attempt if len(attempt) >= len(new_secret()) else new_secret()))
        if self.is_waiting(code):
            with self._changing() as stored:
                if stored.codes.pop(_code_digest(code), None):
                    _add(stored, name, secret)
        return secret if self.holding(secret) else None

    def is_spent(self, token: str) -> bool:
        return _digest(token) in self._read().spent_tokens

    def admit(self, token: str, was_set: bool, name: str) -> str:
        """The secret for a browser that has shown the token."""
        with self._changing() as stored:
            by_token = sorted((each for each in stored.devices if each.token), key=lambda each: each.seen)
            for each in by_token[: 1 - _MOST_BY_TOKEN]:
                stored.devices.remove(each)
            _add(stored, name, secret := new_secret(), _digest(token), was_set)
        return secret

    def revoke(self, devices: Iterable[Device]) -> None:
        """Waiting codes go too, and so does a token that one of them knows, or it could simply come back."""
        ids = {each.id for each in devices}
        with self._changing() as stored:
            known = {each.token for each in stored.devices if each.id in ids and each.token}
            stored.spent_tokens = sorted({*stored.spent_tokens, *known})
            stored.devices = [each for each in stored.devices if each.id not in ids]
            stored.codes = {}

    def note_start(self, address: Address, set_token: str | None) -> None:
        """Setting another token shuts out those who came in by the one that was set before."""
        with self._changing() as stored:
            stored.address = address
            if set_token:
                kept = _digest(set_token)
                stored.devices = [each for each in stored.devices if not each.token_was_set or each.token == kept]

    def address(self) -> Address | None:
        """Of the latest server that let devices in."""
        return self._read().address

    def _read(self) -> _Stored:
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=_Stored)
        except FileNotFoundError:
            return _Stored()
        except ValueError:
            raise LearnError(_("this list of devices is damaged; delete it, and pair again"), str(self.path)) from None

    @contextmanager
    def _changing(self) -> Iterator[_Stored]:
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with Lock(self.path.parent):
            stored = self._read()
            stored.codes = {digest: expires for digest, expires in stored.codes.items() if expires > _now()}
            yield stored
            write_atomically(self.path, msgspec.json.format(msgspec.json.encode(stored)) + b"\n", mode=0o600)


def name_for(user_agent: str) -> str:
    """What a device is called unless its owner says otherwise."""
    parts = (next((name for sign, name in table.items() if sign in user_agent), "") for table in (_SYSTEMS, _BROWSERS))
    return " ".join(filter(None, parts)) or _("Browser")


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def _add(stored: _Stored, name: str, secret: str, token: str = "", token_was_set: bool = False) -> None:
    name = " ".join("".join(each if each.isprintable() else " " for each in name).split())[:LONGEST_NAME]
    stored.devices.append(Device(secrets.token_hex(3), name, _digest(secret), _now(), _now(), token, token_was_set))


def _code_digest(typed: str) -> str:
    """Chinese input methods send full-width letters and dashes."""
    return _digest(re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed).upper()).translate(_LOOKALIKES))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _now() -> datetime:
    return clock.now().replace(microsecond=0)
