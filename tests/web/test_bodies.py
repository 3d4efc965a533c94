"""Forms and files as a page gets them."""

from types import SimpleNamespace

import anyio
import httpx
import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from plainlearn.web.request import endpoint, takes_files
from plainlearn.workspace.paths import Workspace


@pytest.fixture
def post(learn):
    paths = []

    @takes_files(2_000_000)
    def echo(request):
        paths.extend(upload.path for upload in request.uploads)
        files = [[upload.name, upload.path.name, upload.path.read_text()] for upload in request.uploads]
        return JSONResponse([request.form.getlist("card"), files])

    app = Starlette(routes=[Route("/", endpoint(echo), methods=["POST"])])
    app.state.site = SimpleNamespace(workspace=Workspace(learn.root))

    async def send(options):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost") as client:
            return await client.post("/", **options)

    yield lambda **options: anyio.run(send, options)
    assert not any(path.parent.exists() for path in paths)


def test_a_field_may_be_repeated_with_or_without_a_file(post):
    assert post(data={"card": ["a", "b\r\nc"]}).json() == [["a", "b\nc"], []]
    sent = post(data={"card": ["a", "b"]}, files={"file": ("../词.csv", b"x,y")})
    assert sent.json() == [["a", "b"], [["词.csv", "词.csv", "x,y"]]]


@pytest.mark.parametrize(
    ("name", "kept"), [("a/b.txt", "b.txt"), ("..", "file"), ("x" * 300 + ".md", "x" * 197 + ".md")]
)
def test_a_file_may_be_the_whole_body(post, name, kept):
    assert post(params={"name": name}, content=b"text").json()[1][0][1:] == [kept, "text"]


def test_what_is_too_large_or_broken_is_refused(post):
    large = bytes(2_000_001)
    for refused in (post(params={"name": "a"}, content=large), post(files={"file": ("a", large)})):
        assert (refused.status_code, refused.text) == (413, "it is larger than 2 MB; use a part of it")
    broken = post(content=b"nonsense", headers={"Content-Type": "multipart/form-data; boundary=x"})
    assert (broken.status_code, broken.text) == (400, "that did not arrive whole; send it again")
