"""What each service wants in a request, beyond what all OpenAI-compatible servers share."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

_OLLAMA_PORT = 11434
OLLAMA_PATH = "/api/chat"


class Service(NamedTuple):
    name: str
    domains: tuple[str, ...] = ()
    # These turn thinking off, or down where it cannot be off. A model that refuses one is asked again without it.
    fields: Mapping[str, object] = {}
    # From the strictest down. The schema is in the prompt as well.
    formats: tuple[str, ...] = ("json_schema", "json_object", "prompt")
    bounds_strings: bool = True
    limit_name: str = "max_tokens"
    # The longest reply at the first try and at the second. Thinking counts against it.
    tokens: tuple[int, int] = (2500, 7500)


OTHER = Service("OpenAI-compatible")
# Its OpenAI interface cannot choose the context, and cuts a longer prompt short in silence. So its own is used.
OLLAMA = Service("Ollama", fields={"think": False, "truncate": False, "shift": False})
QWEN = Service("Qwen", ("aliyuncs.com", "modelscope.cn"), {"enable_thinking": False}, ("json_object", "prompt"))
_HOSTED = (
    QWEN,
    Service("DeepSeek", ("deepseek.com",), {"thinking": {"type": "disabled"}}, ("json_object", "prompt")),
    Service("Gemini", ("googleapis.com",), {"reasoning_effort": "low"}, bounds_strings=False, tokens=(8000, 16000)),
    Service(
        "OpenAI",
        ("openai.com", "openai.azure.com"),
        {"reasoning_effort": "low"},
        bounds_strings=False,
        limit_name="max_completion_tokens",
        tokens=(8000, 16000),
    ),
)


def service_at(url: str) -> Service:
    parts = urlsplit(url)
    if parts.port == _OLLAMA_PORT or parts.path.rstrip("/").endswith(OLLAMA_PATH):
        return OLLAMA
    host = f".{parts.hostname}"
    return next((each for each in _HOSTED if any(host.endswith(f".{domain}") for domain in each.domains)), OTHER)


def chat_address(url: str, service: Service) -> str:
    parts = urlsplit(url)
    path = parts.path.rstrip("/").removesuffix("/chat/completions").removesuffix(OLLAMA_PATH)
    if service is OLLAMA:
        return parts._replace(path=path.removesuffix("/v1").removesuffix("/api") + OLLAMA_PATH).geturl()
    return parts._replace(path=f"{path or '/v1'}/chat/completions").geturl()
