"""A small stand-in for the model hub, on the loopback address."""

import hashlib
import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Event

MODEL = "tests/tiny"
COMMIT = "c0ffee" + "0" * 34


class Hub(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.downloads, self.requests = folder, 0, 0
        self.halfway, self.go_on = Event(), Event()
        self.go_on.set()

    def handle_error(self, request, client_address):
        """Some tests kill the client."""


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests += 1
        files = {path.name: path for path in self.server.folder.iterdir()}
        name, body = self.path.rpartition("/")[2], b""
        if self.path.startswith(f"/api/models/{MODEL}"):
            body = json.dumps({"id": MODEL, "sha": COMMIT, "siblings": [{"rfilename": n} for n in files]}).encode()
        elif self.path.startswith(f"/{MODEL}/resolve/") and name in files:
            body = files[name].read_bytes()
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        return body

    def do_GET(self):
        body = self.do_HEAD()
        self.wfile.write(body[: len(body) // 2])
        if self.path.endswith(".safetensors"):
            self.server.downloads += 1
            self.server.halfway.set()
            self.server.go_on.wait()
        self.wfile.write(body[len(body) // 2 :])

    def log_message(self, *_):
        pass


class SocksProxy(ThreadingTCPServer):
    """Speaks SOCKS 5, and passes every connection to the hub, whatever address is asked for."""

    daemon_threads = True

    def __init__(self, hub):
        super().__init__(("127.0.0.1", 0), SocksHandler)
        self.hub, self.connections = hub, 0


class SocksHandler(BaseRequestHandler):
    def handle(self):
        self.server.connections += 1
        for reply in (b"\x05\x00", b"\x05\x00\x00\x01" + bytes(6)):  # No password is needed; connected.
            self.request.recv(512)
            self.request.sendall(reply)
        self.server.hub.finish_request(self.request, self.client_address)
