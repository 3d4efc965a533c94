"""A chat endpoint on loopback that does as each test says."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "sk-very-secret-key"


def completion(content, finish_reason="stop", **message):
    content = content if isinstance(content, str | None) else json.dumps(content)
    return 200, {"choices": [{"finish_reason": finish_reason, "message": {"content": content, **message}}]}, {}


def failure(status, message="", **headers):
    return status, {"error": {"message": message}}, {name.replace("_", "-"): value for name, value in headers.items()}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append({"path": self.path, "authorization": self.headers["Authorization"], **body})
        step = server.script.pop(0) if len(server.script) > 1 else server.script[0]
        if step == "hang":
            server.closing.wait()
        elif step in ("trickle", "trickle headers"):
            self.wfile.write(b"HTTP/1.0 200 OK\r\n" + (b"\r\n" if step == "trickle" else b"Slow:"))
            while not server.closing.wait(0.02):
                self.wfile.write(b" ")
        elif step != "drop":
            status, content, headers = step
            data = content if isinstance(content, bytes) else json.dumps(content).encode()
            self.send_response(status)
            for name, value in {"Content-Length": len(data), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_arguments):
        pass


@contextmanager
def serving_model():
    """Set its `script` to the replies to give in turn. The last one repeats."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.requests, server.script, server.closing = [], [failure(500)], threading.Event()
        server.handle_error = lambda *_arguments: None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        server.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


@pytest.fixture
def model(_own_home, monkeypatch):
    with serving_model() as server:
        monkeypatch.setenv("LEARN_MODEL_URL", server.url)
        monkeypatch.setenv("LEARN_MODEL", "tiny")
        monkeypatch.setenv("LEARN_MODEL_KEY", KEY)
        yield server
