"""Strict stand-ins for the model services. Each refuses what its documents say that it refuses, in its own shape.

Where a document only lists what is supported, the stand-in refuses all else. A test makes an account fail by setting
`trouble`. Models that think do so unless they are told not to, and their thoughts count against the reply's limit.
"""

# ruff: noqa: RUF012

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from jsonschema import Draft202012Validator

from tests.tutor.endpoint import KEY

_STRUCTURE = {"type", "properties", "required", "additionalProperties", "items", "enum", "anyOf", "description", "$ref"}
_BOUNDS = {"minItems", "maxItems", "minimum", "maximum", "format"}
_SHARED = {"model", "messages", "response_format", "max_tokens", "temperature", "top_p", "stream", "reasoning_effort"}


class RefusedError(Exception):
    """Its arguments are a status, a message and a code."""


def nodes_of(schema):
    yield schema
    for child in [*schema.get("properties", {}).values(), *([schema["items"]] if "items" in schema else [])]:
        yield from nodes_of(child)


def example_of(schema):
    """A value that meets the schema, if anything does."""
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        return {name: example_of(child) for name, child in schema["properties"].items()}
    if schema["type"] == "array":
        return [example_of(schema["items"])]
    return {"string": "Some words.", "integer": schema.get("maximum", 1), "boolean": True}[schema["type"]]


def tokens_in(messages):
    """DeepSeek's rule of thumb: 0.3 for an English character, and 0.6 for a Chinese one."""
    return round(sum(0.3 if letter.isascii() else 0.6 for message in messages for letter in message["content"]))


class Service:
    context, thoughts, reply_tokens = 128_000, 3000, 100
    host, paths, models, troubles = "", (), (), {}

    def __init__(self):
        self.requests, self.trouble, self.thought = [], None, []

    def refuse(self, trouble, **values):
        status, message, code = self.troubles[trouble]
        raise RefusedError(status, message.format(context=self.context, **values), code)

    def error(self, status, message, code):
        kind = "insufficient_quota" if "spend_limit" in str(code) else "invalid_request_error"
        return {"error": {"message": message, "type": kind, "param": None, "code": code}}

    def answer(self, path, key, body):
        if path not in self.paths:
            raise RefusedError(404, "Not found", None)
        if key != KEY:
            self.refuse("key", key=f"{key[:8]}******{key[-4:]}")
        if body.get("model") not in self.models:
            self.refuse("model", model=body.get("model"))
        if self.trouble:
            self.refuse(self.trouble)
        if (prompt := tokens_in(body["messages"])) > self.context:
            self.refuse("context")
        wanted = body.get("response_format", {})
        if wanted.get("type") == "json_object" and "json" not in json.dumps(body["messages"]).lower():
            raise RefusedError(400, "'messages' must contain the word 'json' in some form", None)
        thoughts = self.check(body, wanted)
        limit = body.get("max_completion_tokens") or body["max_tokens"]
        text, used, ending = self.write(body, wanted.get("json_schema", {}).get("schema"), thoughts, limit)
        choice = {"index": 0, "finish_reason": ending, "message": self.message(text, thoughts)}
        usage = {"prompt_tokens": prompt, "completion_tokens": used, "total_tokens": prompt + used}
        return {"object": "chat.completion", "model": body["model"], "choices": [choice], "usage": usage}

    def message(self, text, thoughts):
        return {"role": "assistant", "content": text} | ({"reasoning_content": "Let me see."} if thoughts else {})

    def write(self, body, schema, thoughts, limit):
        self.thought.append(thoughts)
        schema = schema or json.loads(body["messages"][0]["content"].rpartition("\n")[2])
        Draft202012Validator.check_schema(schema)
        Draft202012Validator(schema).validate(reply := example_of(schema))
        if (used := thoughts + self.reply_tokens) <= limit:
            return json.dumps(reply), used, "stop"
        return json.dumps(reply)[:9] * (thoughts < limit), limit, "length"


class OpenAI(Service):
    """developers.openai.com/api/docs/guides/structured-outputs, "Supported schemas"."""

    host, paths, models = "api.openai.com", ("/v1/chat/completions",), ("gpt-6-luna", "gpt-4o-mini")
    troubles = {
        "key": (401, "Incorrect API key provided: {key}.", "invalid_api_key"),
        "model": (404, "The model `{model}` does not exist or you do not have access to it.", "model_not_found"),
        "region": (403, "Country, region, or territory not supported", "unsupported_country_region_territory"),
        "balance": (
            429,
            "You exceeded your current quota, please check your plan and billing details.",
            "insufficient_quota",
        ),
        "budget": (429, "You exceeded your current quota.", "project_spend_limit_exceeded"),
        "rate": (429, "Rate limit reached for requests", "rate_limit_exceeded"),
        "context": (400, "This model's maximum context length is {context} tokens.", "context_length_exceeded"),
        "busy": (503, "The engine is currently overloaded, please try again later", None),
    }

    def check(self, body, wanted):
        reasons = body["model"].startswith("gpt-6")
        for name in body.keys() - (_SHARED | {"max_completion_tokens"}) | (
            set() if reasons else body.keys() & {"reasoning_effort"}
        ):
            raise RefusedError(400, f"Unrecognized request argument supplied: {name}", None)
        if reasons and "max_tokens" in body:
            message = "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead."
            raise RefusedError(400, message, "unsupported_parameter")
        if not reasons and body.get("max_completion_tokens", 0) > 16384:
            raise RefusedError(400, "max_tokens is too large", "invalid_value")
        schema = wanted.get("json_schema", {}).get("schema")
        for node in nodes_of(schema) if schema else ():
            is_closed = node.get("additionalProperties") is False and {*node["required"]} == {*node["properties"]}
            is_known = "type" in node and node.keys() <= _STRUCTURE | _BOUNDS | {"pattern", "multipleOf"}
            if schema["type"] != "object" or not is_known or (node["type"] == "object" and not is_closed):
                raise RefusedError(400, f"Invalid schema for response_format 'reply': {node}", None)
        return reasons * (500 if body.get("reasoning_effort") == "low" else self.thoughts)

    def message(self, text, thoughts):
        return {"role": "assistant", "content": text, "refusal": None}


class DeepSeek(Service):
    """api-docs.deepseek.com/quick_start/error_codes, and its guide to thinking mode, which is on unless disabled."""

    host, paths = "api.deepseek.com", ("/chat/completions", "/v1/chat/completions")
    models = ("deepseek-flash", "deepseek-v4-pro")
    troubles = {
        "key": (401, "Authentication Fails, Your api key is invalid", "invalid_request_error"),
        "model": (400, "Model Not Exist", "invalid_request_error"),
        "balance": (402, "Insufficient Balance", "invalid_request_error"),
        "rate": (429, "Rate Limit Reached", None),
        "context": (400, "This model's maximum context length is {context} tokens.", "invalid_request_error"),
        "content": (400, "Content Exists Risk", "invalid_request_error"),
        "busy": (503, "Server Overloaded", None),
    }

    def check(self, body, wanted):
        if wanted.get("type") == "json_schema":
            raise RefusedError(400, "This response_format type is unavailable now", "invalid_request_error")
        if body.get("thinking", {"type": "enabled"}) not in ({"type": "enabled"}, {"type": "disabled"}):
            raise RefusedError(422, "Failed to deserialize the JSON body: thinking", "invalid_request_error")
        return self.thoughts * (body.get("thinking") != {"type": "disabled"})


class Qwen(Service):
    """alibabacloud.com/help/en/model-studio/error-code."""

    host, paths = "dashscope.aliyuncs.com", ("/compatible-mode/v1/chat/completions",)
    models = ("qwen3.7-plus", "qwen3-32b", "qwen3-235b-a22b-thinking-2507")
    troubles = {
        "key": (401, "Invalid API-key provided.", "invalid_api_key"),
        "model": (404, "The model `{model}` does not exist or you do not have access to it.", "model_not_found"),
        "balance": (400, "Access denied, please make sure your account is in good standing.", "Arrearage"),
        "access": (403, "Model access denied.", "Model.AccessDenied"),
        "rate": (429, "Allocated quota exceeded, please increase your quota limit.", "insufficient_quota"),
        "context": (400, "Range of input length should be [1, {context}]", "invalid_parameter_error"),
        "content": (400, "Input or output data may contain inappropriate content.", "data_inspection_failed"),
        "streaming": (400, "This model only support stream mode, please enable the stream parameter.", None),
    }

    def check(self, body, wanted):
        always = "thinking" in body["model"]
        thinks = body.get("enable_thinking", True)
        for is_wrong, message in [
            (always and not thinks, "The value of the enable_thinking parameter is restricted to True."),
            (thinks and not always, "parameter.enable_thinking must be set to false for non-streaming calls"),
            (thinks and wanted, "Json mode response is not supported when enable_thinking is true"),
            (wanted.get("type") == "json_schema", "Unknown format of response_format"),
            (body["max_tokens"] > 8192, "Range of max_tokens should be [1, 8192]"),
        ]:
            if is_wrong:
                raise RefusedError(400, message, "invalid_parameter_error")
        return self.thoughts * thinks


class Gemini(Service):
    """ai.google.dev/gemini-api/docs/openai, and the keywords listed for `responseJsonSchema` in Google's libraries."""

    host, paths = "generativelanguage.googleapis.com", ("/v1beta/openai/chat/completions",)
    models = ("gemini-3.8-flash",)
    troubles = {
        "key": (400, "API key not valid. Please pass a valid API key.", "INVALID_ARGUMENT"),
        "model": (404, "models/{model} is not found for API version v1main", "NOT_FOUND"),
        "region": (400, "User location is not supported for the API use.", "FAILED_PRECONDITION"),
        "rate": (
            429,
            "You exceeded your current quota, please check your plan and billing details.",
            "RESOURCE_EXHAUSTED",
        ),
        "context": (
            400,
            "The input token count exceeds the maximum number of tokens allowed ({context}).",
            "INVALID_ARGUMENT",
        ),
        "busy": (503, "The model is overloaded. Please try again later.", "UNAVAILABLE"),
    }

    def error(self, status, message, code):
        delay = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "29s"}] * (status == 429)
        return [{"error": {"code": status, "message": message, "status": code, "details": delay}}]

    def check(self, body, wanted):
        schema = wanted.get("json_schema", {}).get("schema")
        keywords = {keyword for node in (nodes_of(schema) if schema else ()) for keyword in node}
        for name in (body.keys() - _SHARED) | (keywords - _STRUCTURE - _BOUNDS - {"title"}):
            raise RefusedError(400, f'Invalid JSON payload received. Unknown name "{name}"', "INVALID_ARGUMENT")
        if body.get("reasoning_effort") in ("none", "minimal"):
            raise RefusedError(400, "This thinking level is not supported for this model.", "INVALID_ARGUMENT")
        return 1000 if body.get("reasoning_effort") == "low" else self.thoughts

    def message(self, text, thoughts):
        return {"role": "assistant"} | ({"content": text} if text else {})


class Ollama(Service):
    """Its docs/context-length.mdx, api/types.go and openai/openai.go. real_model.py tries the real one."""

    host, models, context = "ollama.test", ("qwen3:8b",), 40960

    def __init__(self):
        super().__init__()
        self.was_cut = []

    def error(self, status, message, code):
        return {"error": message}

    def answer(self, path, key, body):
        if path not in ("/api/chat", "/v1/chat/completions"):
            raise RefusedError(404, "404 page not found", None)
        if body["model"] not in self.models:
            raise RefusedError(404, f"model '{body['model']}' not found", None)
        is_own, prompt = path == "/api/chat", tokens_in(body["messages"])
        options = body.get("options", {}) if is_own else {"num_predict": body["max_tokens"]}
        assert not is_own or body["stream"] is False
        context = min(options.get("num_ctx", 4096), self.context)
        if prompt > context and is_own and body.get("truncate") is False:
            raise RefusedError(400, "the input length exceeds the context length", None)
        thoughts = self.thoughts * (body.get("think", True) if is_own else body.get("reasoning_effort") != "none")
        limit = options["num_predict"]
        if is_own and body.get("shift") is False:
            limit = min(limit, context - prompt)
        schema = body.get("format") if is_own else body["response_format"]["json_schema"]["schema"]
        text, used, ending = self.write(body, schema, thoughts, limit)
        self.was_cut.append(prompt + used > context)
        prompt, message = min(prompt, context), {"role": "assistant", "content": text}
        if is_own:
            return {
                "message": message,
                "done": True,
                "done_reason": ending,
                "prompt_eval_count": prompt,
                "eval_count": used,
            }
        usage = {"prompt_tokens": prompt, "completion_tokens": used, "total_tokens": prompt + used}
        choices = [{"index": 0, "message": message, "finish_reason": ending}]
        return {"system_fingerprint": "fp_ollama", "choices": choices, "usage": usage}


SERVICES = (OpenAI, DeepSeek, Qwen, Gemini, Ollama)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, status = self.server.service, 200
        service.requests.append(body := json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        try:
            reply = service.answer(self.path, self.headers.get("Authorization", "").removeprefix("Bearer "), body)
        except RefusedError as refused:
            status, reply = refused.args[0], service.error(*refused.args)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        # DeepSeek sends empty lines while it is busy, which JSON allows.
        self.wfile.write(b"\n\n" + json.dumps(reply).encode())

    def log_message(self, *_arguments):
        pass


@contextmanager
def serving(service):
    """Gives the port."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.service = service
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
