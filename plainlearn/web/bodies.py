"""What a request carries: a form's fields, and files, which go to disk as they arrive."""

import shutil
import tempfile
from collections.abc import AsyncGenerator, Callable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl

from anyio import to_thread
from starlette.datastructures import ImmutableMultiDict
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect, Request

from plainlearn.workspace import limits
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line

_LONGEST_FORM = 10 * limits.CARD_BYTES


class Upload(NamedTuple):
    """`name` is the sender's, without folders. `path` ends in that name, and is deleted when the request ends."""

    name: str
    path: Path


class Body(NamedTuple):
    form: ImmutableMultiDict[str, str]
    uploads: list[Upload]


class BodyError(Exception):
    """It is worded later, when the language is known."""

    def __init__(self, status: int, explain: Callable[[], str]) -> None:
        self.status, self.explain = status, explain


async def read_body(http: Request, most_bytes: int | None, stack: ExitStack) -> Body:
    """Only a page that names `most_bytes` gets files."""
    type_ = http.headers.get("content-type", "").lower()
    fields: list[tuple[str, str]] = []
    uploads: list[Upload] = []
    try:
        if most_bytes and type_.startswith("multipart/form-data"):
            fields, uploads = await _multipart(http, most_bytes, stack)
        elif most_bytes and "name" in http.query_params and not type_.startswith("application/x-www-form"):
            uploads = [_place_for(http.query_params["name"], stack)]
            with uploads[0].path.open("wb") as file:
                async for chunk in _at_most(http, most_bytes, _too_large(most_bytes)):
                    file.write(chunk)
        else:
            size = limits.CARD_BYTES // 1000
            refusal = BodyError(413, lambda: _("this is larger than {size} KB; shorten it", size=size))
            text = b"".join([chunk async for chunk in _at_most(http, _LONGEST_FORM, refusal)])
            fields = parse_qsl(text.decode(errors="replace"), keep_blank_values=True)
    except (MultiPartException, ClientDisconnect, ValueError):
        raise BodyError(400, lambda: _("that did not arrive whole; send it again")) from None
    return Body(ImmutableMultiDict([(name, value.replace("\r\n", "\n")) for name, value in fields]), uploads)


async def _multipart(http: Request, most_bytes: int, stack: ExitStack) -> tuple[list[tuple[str, str]], list[Upload]]:
    stream = _at_most(http, most_bytes + _LONGEST_FORM, _too_large(most_bytes))
    form = await MultiPartParser(http.headers, stream, max_part_size=_LONGEST_FORM).parse()
    fields, uploads = [], []
    try:
        for name, value in form.multi_items():
            if isinstance(value, str):
                fields.append((name, value))
            elif (value.size or 0) > most_bytes:
                raise _too_large(most_bytes)
            # A file field in which nothing was chosen is sent without a name.
            elif value.filename:
                uploads.append(_place_for(value.filename, stack))
                with uploads[-1].path.open("wb") as file:
                    await to_thread.run_sync(shutil.copyfileobj, value.file, file)
    finally:
        await form.close()
    return fields, uploads


async def _at_most(http: Request, most_bytes: int, refusal: BodyError) -> AsyncGenerator[bytes, None]:
    if int(http.headers.get("content-length", 0)) > most_bytes:
        raise refusal
    size = 0
    async for chunk in http.stream():
        if (size := size + len(chunk)) > most_bytes:
            raise refusal
        yield chunk


def _too_large(most_bytes: int) -> BodyError:
    return BodyError(413, lambda: _("it is larger than {size} MB; use a part of it", size=most_bytes // 1_000_000))


def _place_for(given: str, stack: ExitStack) -> Upload:
    name = one_line(given.replace("\\", "/").rpartition("/")[2].replace("\0", ""), 1000)
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="plainlearn-")))
    # The end of a name says what kind of file it is.
    short = name.encode(errors="replace")[-200:].decode(errors="ignore")
    return Upload(name, folder / (short if short.strip(".") else "file"))
