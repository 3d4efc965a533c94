"""Why a service refused a request, and what the learner can do about it."""

import re
from typing import Literal

from plainlearn.tutor.endpoint import Endpoint
from plainlearn.tutor.providers import OLLAMA, QWEN, Service
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.network import Response

Cause = Literal[
    "region", "budget", "balance", "key", "rate", "memory", "context", "content", "streaming", "model", "access",
    "address", "busy", "other",
]  # fmt: skip

# The first that fits counts. A status alone misleads: Gemini's bad key is a 400, and OpenAI's empty account a 429.
_SIGNS: tuple[tuple[Cause, tuple[int, ...], str], ...] = (
    ("region", (451,), r"unsupported_country|location is not supported|available in your (country|region)"),
    ("budget", (), r"(spend|usage)_limit_exceeded"),
    ("balance", (402,), r"insufficient.(quota|balance)|arrearage|credit.balance|freetieronly|余额不足|欠费"),
    ("key", (401,), r"api.?key.(not valid|invalid|expired)|(valid|incorrect) api.?key|authorization header"),
    ("rate", (429,), ""),
    ("memory", (), r"out of (device )?memory|(not enough|insufficient|more system) memory|failed to allocate"),
    ("context", (413,), r"context.(length|size|window)|range of input length|input token count|prompt is too long"),
    ("content", (), r"data.?inspection.?failed|content exists risk|content_filter"),
    ("streaming", (), r"only support stream"),
    ("model", (), r"model.{0,80}not.(found|exist)|model is required|(provide|specify) a model|supported api model"),
    ("model", (), r"model.{0,80}(is no longer available|has been deprecated)"),
    ("access", (403,), ""),
    ("address", (*range(300, 400), 404, 405), ""),
    ("busy", (408, 409, *range(500, 600)), ""),
)
_STATED_CONTEXT = re.compile(r'(?:"n_ctx": ?|context length is |input length should be \[1, ?|allowed \()(\d{3,9})')


class ModelError(LearnError):
    def __init__(self, message: str, lasting: bool = True) -> None:
        """A lasting failure is one that the next request would meet too."""
        super().__init__(message)
        self.lasting = lasting


def kind_of_refusal(response: Response, service: Service) -> Cause:
    text = words_of(response)
    # To Qwen, that is the limit of tokens a minute.
    if service is QWEN and response.status == 429 and "insufficient_quota" in text:
        return "rate"
    fitting = (
        cause for cause, statuses, sign in _SIGNS if response.status in statuses or (sign and re.search(sign, text))
    )
    return next(fitting, "other")


def words_of(response: Response) -> str:
    return response.content[:10_000].decode(errors="replace").lower()


def is_about_format(response: Response) -> bool:
    return bool(re.search("response_format|json_schema|json_object|grammar", words_of(response)))


def is_worth_retrying(response: Response, service: Service) -> bool:
    # Gemini names its delay in the body, and it is the rest of a minute or of a day.
    if response.status == 200 or b"retryDelay" in response.content or is_about_format(response):
        return False
    return kind_of_refusal(response, service) in ("rate", "busy")


def stated_context(response: Response) -> int | None:
    return int(found[1]) if (found := _STATED_CONTEXT.search(words_of(response))) else None


def told(response: Response, remedy: str) -> str:
    reason = f"HTTP {response.status} {response.reason}".rstrip(" .。")
    return _("{cause}; {remedy}", cause=reason, remedy=remedy)


def refusal(response: Response, service: Service, endpoint: Endpoint) -> ModelError:
    cause = kind_of_refusal(response, service)
    remedy = _remedy(cause, service, endpoint)
    if cause == "other" and endpoint.fields:
        remedy = _("check the fields in LEARN_MODEL_FIELDS")
    return ModelError(told(response, remedy), lasting=cause not in ("content", "other"))


def context_remedy() -> str:
    return _("give the model a larger context, and name it in LEARN_MODEL_CONTEXT")


def _remedy(cause: Cause, service: Service, endpoint: Endpoint) -> str:
    match cause:
        case "region":
            return _("it does not serve your region, so choose a service that does, or check your proxy")
        case "budget":
            return _("raise the limit on spending of your account, project or key")
        case "memory":
            return _("choose a smaller model, or name a smaller context in LEARN_MODEL_CONTEXT")
        case "balance":
            return _("add credit to your account with the service")
        case "key" if not endpoint.key:
            return _("no key is set for this address, so run: learn secrets set LEARN_MODEL_KEY")
        case "key" if service is QWEN:
            return _("check LEARN_MODEL_KEY, which must be of the same region as the address")
        case "key":
            return _("check LEARN_MODEL_KEY, or store another with: learn secrets set LEARN_MODEL_KEY")
        case "rate":
            return _("wait a while, or raise your account's limits")
        case "content":
            return _("the service's filter turns this text down, so use another model for it")
        case "streaming":
            return _("choose a model that can answer without streaming")
        case "model" if service is OLLAMA and endpoint.model:
            return _("check the name, or run: ollama pull {name}", name=endpoint.model)
        case "model":
            return _("name one of the service's models with: learn model use URL NAME")
        case "access":
            return _("check that your account and key may use this model from where you are")
        case "address":
            return _("check LEARN_MODEL_URL and LEARN_MODEL")
        case "busy":
            return _("the fault is the service's, so try again later")
    return _("try another model, or see what this one needs in its service's manual")
