"""HTTP and TLS servers on loopback, and a fence that keeps a test from reaching anything else."""

import contextlib
import json
import socket
import ssl
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    method: str
    target: str
    headers: Message
    body: bytes


class Server(ThreadingHTTPServer):
    """`routes` maps a path to the bytes of a reply, or to a function that gives them in pieces."""

    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port = self.server_address[1]
        self.routes, self.requests, self.tls_names = {}, [], []
        self.closing = threading.Event()
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            certificate.configure_cert(context)
            context.sni_callback = lambda connection, name, context: self.tls_names.append(name)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def server_bind(self):
        # The base class looks up the name of its address.
        self.socket.bind(self.server_address)
        self.server_address = self.socket.getsockname()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def drip(self, start, piece, interval=0.02):
        """A route that never finishes its reply."""

        def pieces():
            yield start
            while not self.closing.wait(interval):
                yield piece

        return pieces


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(Request(self.command, self.path, self.headers, body))
        route = self.server.routes.get(self.path.partition("?")[0], reply("no such route", 404))
        with contextlib.suppress(OSError):  # The client has hung up, as many tests mean it to.
            for piece in route() if callable(route) else [route]:
                self.wfile.write(piece)

    do_POST = do_GET


def reply(body="", status=200, content_type="text/plain", **headers):
    if isinstance(body, dict | list):
        body, content_type = json.dumps(body), "application/json"
    body = body.encode() if isinstance(body, str) else body
    headers = {"content_type": content_type, "content_length": len(body), **headers}
    lines = [f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items() if value is not None]
    return f"HTTP/1.1 {status} Status\r\n{''.join(lines)}\r\n".encode() + body


class Fence:
    """Stands in for the system's connector and resolver.

    It records every attempt. A connection is made only to a server from `serve`, and no name is ever looked up.
    """

    def __init__(self, monkeypatch):
        self.connections, self.lookups, self._servers = [], [], []
        real_connect = socket.socket.connect

        def connect(sock, address):
            self.connections.append(address[:2])
            if address not in [server.server_address for server in self._servers]:
                raise ConnectionRefusedError(f"recorded, not made: {address}")
            real_connect(sock, address)

        def getaddrinfo(host, *arguments, **options):
            self.lookups.append(host)
            raise socket.gaierror(socket.EAI_NONAME, "recorded, not asked")

        monkeypatch.setattr(socket.socket, "connect", connect)
        monkeypatch.setattr(socket.socket, "connect_ex", connect)
        monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)

    def serve(self, certificate=None):
        self._servers.append(Server(certificate))
        return self._servers[-1]

    def close(self):
        for server in self._servers:
            server.close()
