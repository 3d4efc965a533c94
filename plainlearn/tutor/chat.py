"""One structured request to an OpenAI-compatible chat endpoint."""

import json
import re
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import httpx
import msgspec

from plainlearn.tutor.endpoint import Endpoint
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

Reply = TypeVar("Reply")

_RETRIES, _FIRST_WAIT, _LONGEST_WAIT = 2, 0.5, 20
_TOKENS, _LARGEST_BODY = 2500, 2_000_000
# From the strictest down. The schema is in the prompt as well, for servers that take neither.
_FORMATS = ("json_schema", "json_object", None)


class ModelError(LearnError):
    def __init__(self, message: str, lasting: bool = True) -> None:
        """A lasting failure is one that the next request would meet too."""
        super().__init__(message)
        self.lasting = lasting


class _UnusableReplyError(ModelError):
    """Asking once more may well give a better one."""


class Chat:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._format = 0
        self._limit_name = "max_tokens"

    @property
    def reply_format(self) -> str:
        return _FORMATS[self._format] or "prompt"

    def ask(self, instructions: str, data: object, reply: type[Reply]) -> Reply:
        """`data` is all the text of learners and sources. It travels as JSON, apart from the instructions."""
        schema = _strict_schema(reply)
        messages = [
            {"role": "system", "content": f"{instructions}\n\nJSON schema of your reply:\n{json.dumps(schema)}"},
            {"role": "user", "content": json.dumps(data, ensure_ascii=False)},
        ]
        try:
            return self._read(self._post(messages, schema, _TOKENS), reply)
        except _UnusableReplyError:
            return self._read(self._post(messages, schema, 3 * _TOKENS), reply)

    def _post(self, messages: list[dict[str, str]], schema: dict[str, Any], tokens: int) -> bytes:
        failures = 0
        while True:
            body: dict[str, Any] = {"model": self._endpoint.model, "messages": messages, self._limit_name: tokens}
            if kind := _FORMATS[self._format]:
                spec = {"json_schema": {"name": "reply", "strict": True, "schema": schema}} if not self._format else {}
                body["response_format"] = {"type": kind, **spec}
            status, headers, content = self._send(body)
            if status == 200:
                return content
            complaint = self._complaint(content)
            if self._adapts(status, content.decode(errors="replace")):
                continue
            wait = _asked_wait(headers, _FIRST_WAIT * 2**failures)
            passing = status in (0, 408, 409, 429) or status >= 500
            if not passing or failures == _RETRIES or wait > _LONGEST_WAIT or b"insufficient_quota" in content:
                raise self._refusal(status, complaint)
            failures += 1
            time.sleep(wait)

    def _send(self, body: dict[str, Any]) -> tuple[int, httpx.Headers, bytes]:
        """Status 0 stands for a connection that broke."""
        endpoint, content = self._endpoint, b""
        deadline = time.monotonic() + endpoint.timeout
        headers = {"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}
        try:
            url = httpx.URL(endpoint.url)
            path = url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
            with httpx.stream(
                "POST",
                url.copy_with(path=f"{path}/chat/completions"),
                json=body,
                headers=headers,
                timeout=endpoint.timeout,
                trust_env=url.host not in ("localhost", "127.0.0.1", "::1"),
            ) as response:
                for chunk in response.iter_bytes():
                    content += chunk
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("")
                    if len(content) > _LARGEST_BODY:
                        raise ModelError(_("its reply is too large"))
                return response.status_code, response.headers, content
        except httpx.TimeoutException:
            message = _("no reply in {seconds:g} s; LEARN_MODEL_TIMEOUT allows more", seconds=endpoint.timeout)
            raise ModelError(message) from None
        except (httpx.ConnectError, httpx.ProxyError, httpx.InvalidURL, ImportError, ValueError):
            raise ModelError(_("{host} cannot be reached; is the server running?", host=endpoint.host)) from None
        except httpx.HTTPError:
            return 0, httpx.Headers(), b""

    def _adapts(self, status: int, complaint: str) -> bool:
        """Whether the server turned down something that the request can do without."""
        if status == 400 and "max_completion_tokens" in complaint and self._limit_name == "max_tokens":
            self._limit_name = "max_completion_tokens"
            return True
        about_format = re.search(r"(?i)response_format|json_schema|json_object|grammar", complaint)
        about_more = re.search(r"(?i)context|api.?key|model.{0,60}(not found|exist|required)", complaint)
        if _FORMATS[self._format] and ((status in (400, 422) and not about_more) or (status >= 400 and about_format)):
            self._format += 1
            return True
        return False

    def _refusal(self, status: int, complaint: str) -> ModelError:
        if not status:
            return ModelError(_("the connection broke"))
        # A server may quote part of a wrong key, so its words are left out here.
        if status in (401, 403):
            return ModelError(_("HTTP {status}; check LEARN_MODEL_KEY", status=status))
        if status == 404 or status < 400:
            return ModelError(
                _("HTTP {status} {cause}; check LEARN_MODEL_URL and LEARN_MODEL", status=status, cause=complaint)
            )
        return ModelError(f"HTTP {status} {complaint}".strip(), lasting=status not in (400, 413, 422))

    def _complaint(self, content: bytes) -> str:
        try:
            error = json.loads(content)["error"]
            text = str(error["message"] if isinstance(error, dict) else error)
        except (ValueError, KeyError, TypeError, RecursionError):
            return ""
        return " ".join(self._without_key(text).split())[:120]

    def _without_key(self, text: str) -> str:
        text = text.encode(errors="replace").decode()
        # Local servers take any key, and people give them "x" or "ollama", which are no secret.
        return text.replace(self._endpoint.key, "…") if len(self._endpoint.key) > 6 else text

    def _read(self, content: bytes, reply: type[Reply]) -> Reply:
        try:
            choice = json.loads(content)["choices"][0]
            if choice["message"].get("refusal") or choice.get("finish_reason") == "content_filter":
                raise ModelError(_("it declined to answer"), lasting=False)
            if choice.get("finish_reason") == "length":
                raise _UnusableReplyError(_("its reply was cut off"), lasting=False)
            # Without a schema to hold them, models think aloud first, or put the JSON in a fence.
            text = choice["message"]["content"].rpartition("</think>")[2]
            fields = json.loads(text[text.index("{") : text.rindex("}") + 1], strict=False)
            return msgspec.json.decode(self._without_key(json.dumps(fields, ensure_ascii=False)), type=reply)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, msgspec.DecodeError):
            raise _UnusableReplyError(_("its reply was not in the form asked for"), lasting=False) from None


def _asked_wait(headers: httpx.Headers, otherwise: float) -> float:
    """Retry-After is a number of seconds or a date."""
    for name, unit in (("retry-after-ms", 1000), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", headers.get(name, "")):
            return float(headers[name]) / unit
    try:
        return max((parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds(), 0)
    except (KeyError, ValueError, TypeError):
        return otherwise


def _strict_schema(reply: type) -> dict[str, Any]:
    """Strict mode wants an object at the top, and no other properties allowed anywhere."""
    (top,), definitions = msgspec.json.schema_components([reply], ref_template="{name}")

    def inlined(node: Any) -> Any:
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            node = {**definitions[node["$ref"]], "additionalProperties": False}
            del node["title"]
        return {name: inlined(child) for name, child in node.items()} | ({"type": "string"} if "enum" in node else {})

    schema: dict[str, Any] = inlined(top)
    return schema
