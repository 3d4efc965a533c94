"""HTTP (RFC 9110) and SOCKS5 (RFC 1928, RFC 1929) proxies on loopback.

They connect a name that ends in `.test` to 127.0.0.1, and refuse every other. No name server knows such a name, so a
request to http://NAME.test:PORT arrives only by way of the proxy. `routes` gives further names a port of 127.0.0.1.
"""

import base64
import select
import socket
import socketserver
import threading
from contextlib import contextmanager
from urllib.parse import quote, urlsplit

import pytest


class _Handler(socketserver.StreamRequestHandler):
    rbufsize = 0

    def reach(self, host, port):
        self.server.asked.append((host, port))
        try:
            port = self.server.routes.get(host, port if host.endswith(".test") else None)
            return port and socket.create_connection(("127.0.0.1", port))
        except OSError:
            return None

    def relay(self, far):
        other = {self.connection: far, far: self.connection}
        with far:
            while True:
                for side in select.select(list(other), [], [])[0]:
                    if not (data := side.recv(65536)):
                        return
                    other[side].sendall(data)


class _Http(_Handler):
    def handle(self):
        if not self.connection.recv(1, socket.MSG_PEEK).isalpha():
            return
        method, target, version = self.rfile.readline().decode().split()
        lines = list(iter(lambda: self.rfile.readline().rstrip(b"\r\n"), b""))
        given = [line.split()[-1] for line in lines if line.lower().startswith(b"proxy-authorization:")]
        if self.server.credentials and given != [base64.b64encode(":".join(self.server.credentials).encode())]:
            self.wfile.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            return
        url = urlsplit(f"//{target}" if method == "CONNECT" else target)
        if not (far := self.reach(url.hostname, url.port or 80)):
            self.wfile.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")
            return
        if method == "CONNECT":
            self.wfile.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
        else:
            first = f"{method} {url._replace(scheme='', netloc='').geturl() or '/'} {version}".encode()
            kept = [line for line in lines if not line.lower().startswith((b"proxy-", b"connection:"))]
            far.sendall(b"\r\n".join([first, *kept, b"Connection: close", b"", b""]))
        self.relay(far)


class _Socks(_Handler):
    def take(self, count):
        return self.connection.recv(count, socket.MSG_WAITALL)

    def counted(self):
        return self.take(self.take(1)[0])

    def handle(self):
        if self.take(1) != b"\5":
            return
        method = b"\2" if self.server.credentials else b"\0"
        if method not in self.counted():
            self.wfile.write(b"\5\xff")
            return
        self.wfile.write(b"\5" + method)
        if self.server.credentials:
            self.take(1)
            is_known = (self.counted().decode(), self.counted().decode()) == self.server.credentials
            self.wfile.write(b"\1\0" if is_known else b"\1\1")
            if not is_known:
                return
        kind = self.take(4)[3]
        family, size = (socket.AF_INET, 4) if kind == 1 else (socket.AF_INET6, 16)
        host = self.counted().decode() if kind == 3 else socket.inet_ntop(family, self.take(size))
        far = self.reach(host, int.from_bytes(self.take(2)))
        self.wfile.write(bytes([5, 0 if far else 4, 0, 1]) + bytes(6))
        if far:
            self.relay(far)


@contextmanager
def serving_proxy(scheme="http", credentials=None):
    """`url` includes the credentials, a user and a password. `asked` lists the hosts and ports that were asked for."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Http if scheme == "http" else _Socks) as server:
        server.daemon_threads, server.handle_error = True, lambda *_arguments: None
        server.asked, server.credentials = [], credentials and tuple(credentials)
        server.routes = {}
        server.address = f"127.0.0.1:{server.server_address[1]}"
        user = ":".join(quote(part, safe="") for part in credentials) + "@" if credentials else ""
        server.url = f"{scheme}://{user}{server.address}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def own_names(monkeypatch):
    """No name server is asked. A name has the addresses that the test puts in this dictionary, or none."""
    names, real = {"localhost": ["127.0.0.1"]}, socket.getaddrinfo

    def look_up(host, port, family=0, type=0, proto=0, flags=0):
        host = host.decode() if isinstance(host, bytes) else host
        flags |= socket.AI_NUMERICHOST
        return [found for each in names.get(host, [host]) for found in real(each, port, family, type, proto, flags)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return names
