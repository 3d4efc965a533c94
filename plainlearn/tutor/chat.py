"""One structured request to a model, adapted to what its service takes and fitted to its context."""

import json
import re
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec

from plainlearn.tutor import refusals, replies
from plainlearn.tutor.endpoint import Endpoint
from plainlearn.tutor.providers import OLLAMA, OTHER, Service, chat_address, service_at
from plainlearn.tutor.refusals import ModelError
from plainlearn.workspace import network
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import without_secrets

Reply = TypeVar("Reply")

_RETRIES, _SHORTEST_KEY = 2, 16
# In tokens: what is kept free for a short reply and for a lesson, and the least text that is worth a lesson.
_SHORT_REPLY, _LONG_REPLY, _LEAST_TEXT = 400, 2200, 300
# Ollama's context on an ordinary machine, and the most that it is asked for unbidden, since memory grows with it.
_OLLAMA_USUAL, _OLLAMA_MOST = 4096, 16384
_SHRINKING = 0.7
_THOUGHTS = re.compile(r"(?s)\A(?!\s*[{`]).*?</(?:think|thinking|thought)>|\A\s*<(?:think|thinking|thought)>.*")


class _UnusableReplyError(ModelError):
    """Asking once more may well give a better one."""


class _ContextError(ModelError):
    """Less text may fit."""


class _Question(NamedTuple):
    system: str
    user: str
    reply: type
    seconds: float
    deadline: float

    @property
    def tokens(self) -> int:
        return _tokens_in(self.system + self.user)


class _Completion(NamedTuple):
    text: str
    ending: str
    # Thinking is among them. None: the server did not say.
    tokens: int | None
    has_thought: bool


class Chat:
    """What it learns of a server from its refusals, it keeps for later requests."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._ollama_context = _OLLAMA_USUAL
        self._speak_to(service_at(endpoint.url))

    def _speak_to(self, service: Service) -> None:
        self._service, self._formats = service, service.formats
        self._fields, self._limit_name = dict(service.fields), service.limit_name
        self._context = self._endpoint.context or (_OLLAMA_MOST if service is OLLAMA else None)

    @property
    def reply_format(self) -> str:
        return self._formats[0]

    def ask(
        self, instructions: str, data: Mapping[str, object], reply: type[Reply], passages: Sequence[str] = ()
    ) -> tuple[Reply, float]:
        """`data` and `passages` are all the text of learners and sources, and travel as JSON, apart from instructions.

        Passages that do not fit the context lose their ends alike. The share that was sent comes with the reply.
        """
        seconds = self._endpoint.long_timeout if passages else self._endpoint.timeout
        deadline = time.monotonic() + seconds
        system = f"{instructions}\n\nJSON schema of your reply:\n{json.dumps(replies.schema_of(reply))}"

        def question(share: float) -> _Question:
            shortened = {"passages": [text[: round(share * len(text))] for text in passages]} if passages else {}
            return _Question(system, json.dumps({**data, **shortened}, ensure_ascii=False), reply, seconds, deadline)

        fixed = question(0).tokens
        flexible, share = question(1).tokens - fixed, 1.0
        while True:
            if context := self._context:
                spare = context - fixed - min(_LONG_REPLY if passages else _SHORT_REPLY, context * 2 // 5)
                if spare < min(flexible, _LEAST_TEXT):
                    cause = _("the request does not fit its context of {tokens} tokens", tokens=context)
                    raise ModelError(_with_remedy(cause, refusals.context_remedy()), lasting=False)
                share = min(share, spare / flexible) if flexible else share
            try:
                return self._answer(question(share), reply), share
            except _ContextError:
                if self._context == context:
                    share *= _SHRINKING
                    if share * flexible < _LEAST_TEXT:
                        raise

    def _answer(self, question: _Question, reply: type[Reply]) -> Reply:
        first, second = self._service.tokens
        try:
            return self._read(self._complete(question, first), reply)
        except _UnusableReplyError:
            return self._read(self._complete(question, second), reply)

    def _complete(self, question: _Question, tokens: int) -> _Completion:
        wanted = tokens
        if self._context:
            tokens = min(tokens, self._context - question.tokens)
        formats = self._formats
        while True:
            response = self._send(body := self._body(question, tokens), question)
            fields = response.json()
            # A gateway that has begun its answer reports a failure in it.
            if response.status == 200 and not (isinstance(fields, dict) and fields.get("error")):
                break
            if refusals.kind_of_refusal(response, self._service) == "context":
                if stated := refusals.stated_context(response):
                    self._context = min(stated, self._context or stated)
                raise _ContextError(refusals.told(response, refusals.context_remedy()), lasting=False)
            if not self._adapts(response):
                self._formats = formats
                raise refusals.refusal(response, self._service, self._endpoint)
        completion = _completion_in(fields)
        # Behind a gateway or on another port, Ollama is known only by its reply, and may have cut the prompt short.
        if fields.get("system_fingerprint") == "fp_ollama" and not self._context:
            self._context = _OLLAMA_USUAL
            if question.tokens + (completion.tokens or 0) > _OLLAMA_USUAL:
                raise _ContextError(refusals.context_remedy(), lasting=False)
        allowed = body.get(self._limit_name) or body.get("options", {}).get("num_predict") or 0
        was_crowded = allowed == tokens < wanted or (completion.tokens or allowed) < 0.9 * allowed
        if completion.ending == "length" and was_crowded:
            cause = _("its context was full before its reply ended")
            raise _ContextError(_with_remedy(cause, refusals.context_remedy()), lasting=False)
        return completion

    def _body(self, question: _Question, tokens: int) -> dict[str, Any]:
        messages = [{"role": "system", "content": question.system}, {"role": "user", "content": question.user}]
        body: dict[str, Any] = {"model": self._endpoint.model, "messages": messages, **self._fields}
        schema, own = replies.schema_of(question.reply, self._service.bounds_strings), dict(self._endpoint.fields)
        if self._service is OLLAMA:
            options = {"num_predict": tokens, **self._ollama_room(question.tokens + tokens), **own.pop("options", {})}
            body |= {"stream": False, "options": options}
            body["format"] = {"json_schema": schema, "json_object": "json"}.get(self.reply_format)
        else:
            self._limit_name = next(filter(own.get, ("max_tokens", "max_completion_tokens")), self._limit_name)
            body[self._limit_name] = tokens
            body["response_format"] = {
                "json_schema": {
                    "type": "json_schema",
                    "json_schema": {"name": "reply", "strict": True, "schema": schema},
                },
                "json_object": {"type": "json_object"},
            }.get(self.reply_format)
        return {name: value for name, value in (body | own).items() if value is not None}

    def _ollama_room(self, needed: int) -> dict[str, int]:
        """Each new size makes Ollama load the model again, so there are few, and it only grows."""
        while self._ollama_context < min(needed, _OLLAMA_MOST):
            self._ollama_context *= 2
        if self._endpoint.context or self._ollama_context > _OLLAMA_USUAL:
            return {"num_ctx": self._endpoint.context or self._ollama_context}
        return {}

    def _send(self, body: dict[str, Any], question: _Question) -> network.Response:
        endpoint = self._endpoint
        try:
            return network.request(
                "POST",
                chat_address(endpoint.url, self._service),
                json=body,
                headers={"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {},
                seconds=question.deadline - time.monotonic(),
                retries=_RETRIES,
                secrets=[endpoint.key],
                is_passing=lambda response: refusals.is_worth_retrying(response, self._service),
            )
        except network.NetworkError as error:
            if error.kind == "timeout":
                late = _("no reply in {seconds:g} s; LEARN_MODEL_TIMEOUT allows more", seconds=question.seconds)
                raise ModelError(late) from None
            raise ModelError(error.message) from None

    def _adapts(self, response: network.Response) -> bool:
        """Whether the server turned down something that the request can do without. Each change is made only once."""
        cause, words = refusals.kind_of_refusal(response, self._service), refusals.words_of(response)
        own, has_looser_format = self._endpoint.fields, len(self._formats) > 1

        def names(field: str) -> bool:
            return bool(re.search(rf"\b{re.escape(field.lower())}\b", words))

        # A refusal of a switch for thinking often names it by another word.
        is_about_thinking = re.search("thinking|reasoning", words)
        defaults = [name for name, value in self._fields.items() if value is not None]
        refused = [name for name in defaults if names(name) or (is_about_thinking and re.search("think|reason", name))]
        if cause == "address" and self._service is OLLAMA:
            self._speak_to(OTHER)
        elif cause not in ("other", "busy") or any(names(name) for name, value in own.items() if value is not None):
            return False
        elif "enable_thinking must be set to false" in words and "enable_thinking" not in self._fields:
            self._fields["enable_thinking"] = False
        elif refused:
            self._fields |= dict.fromkeys(refused)
        elif names("max_completion_tokens") and self._limit_name == "max_tokens" and "max_tokens" not in own:
            self._limit_name = "max_completion_tokens"
        elif has_looser_format and (response.status in (400, 422) or refusals.is_about_format(response)):
            self._formats = self._formats[1:]
        else:
            return False
        return True

    def _read(self, completion: _Completion, reply: type[Reply]) -> Reply:
        if completion.ending == "content_filter":
            raise ModelError(_("it declined to answer"), lasting=False)
        if completion.ending == "length" and completion.has_thought:
            message = _("it thought until its reply was cut off; turn its thinking off in LEARN_MODEL_FIELDS")
            raise _UnusableReplyError(message, lasting=False)
        if completion.ending == "length":
            raise _UnusableReplyError(_("its reply was cut off"), lasting=False)
        try:
            # Without a schema to hold them, models put the JSON in a fence, or between remarks.
            fields = json.JSONDecoder(strict=False).raw_decode(completion.text, completion.text.index("{"))[0]
            text = json.dumps(replies.trimmed(fields, replies.schema_of(reply)), ensure_ascii=False)
            # People give local servers keys such as "anything", which a reply may well use as a word.
            text = without_secrets(text, [self._endpoint.key], _SHORTEST_KEY)
            return msgspec.json.decode(text.encode(errors="replace"), type=reply, strict=False)
        except (ValueError, RecursionError, msgspec.DecodeError):
            raise _malformed() from None


def _completion_in(fields: Any) -> _Completion:
    try:
        if "choices" in fields:
            message, ending = fields["choices"][0]["message"], fields["choices"][0].get("finish_reason")
            usage = fields.get("usage") or {}
            tokens = (
                usage["total_tokens"] - usage["prompt_tokens"]
                if {"total_tokens", "prompt_tokens"} <= {*usage}
                else None
            )
        else:
            message, ending, tokens = (
                fields["message"],
                fields.get("done_reason"),
                int(fields.get("eval_count", 0)) or None,
            )
        content = message.get("content") or ""
        text, thoughts = _THOUGHTS.subn("", content)
        has_thought = bool(
            thoughts or not text or any(map(message.get, ("reasoning_content", "reasoning", "thinking")))
        )
        return _Completion(text, "content_filter" if message.get("refusal") else str(ending), tokens, has_thought)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise _malformed() from None


def _malformed() -> ModelError:
    return _UnusableReplyError(_("its reply was not in the form asked for"), lasting=False)


def _with_remedy(cause: str, remedy: str) -> str:
    return _("{cause}; {remedy}", cause=cause, remedy=remedy)


def _tokens_in(text: str) -> int:
    """On the high side for usual tokenizers: one for 3.5 characters of English, and one for a Chinese character."""
    plain = len(text.encode("ascii", errors="ignore"))
    return round(plain / 3.5) + len(text) - plain
