"""A web site and a SearXNG server on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site, parts = self.server, urlsplit(self.path)
        site.requests.append(self.path)
        site.asked_as = self.headers["Host"]
        page, status, headers = site.pages.get(parts.path), 200, {"Content-Type": "text/html"}
        if parts.path == "/search" and not page:
            query = parse_qs(parts.query)["q"][0]
            found = next((paths for words, paths in site.results.items() if words in query), [])
            page = json.dumps({"results": [{"url": site.url + path, "title": f"About {path[1:]}"} for path in found]})
        if page == "hang":
            site.closing.wait()
            return
        if page == "trickle":
            while not site.closing.wait(0.02):
                self.wfile.write(b"H")
            return
        if isinstance(page, tuple):
            status, headers, page = page
        self.send_response(404 if page is None else status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(page.encode() if isinstance(page, str) else page or b"")

    def log_message(self, *_arguments):
        pass


def serve():
    """Set its `pages` by path, and its `results` by words of the query."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as site:
        site.pages, site.results, site.requests, site.closing = {}, {}, [], threading.Event()
        site.handle_error = lambda *_arguments: None
        site.host = f"127.0.0.1:{site.server_port}"
        site.url = f"http://{site.host}"
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        yield site
        site.closing.set()
        site.shutdown()
