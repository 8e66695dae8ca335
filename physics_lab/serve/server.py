"""The lab over HTTP. It answers only its own page, on the loopback address."""

import asyncio
import errno
import json
import logging
import socket
from collections.abc import Callable
from importlib import resources
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import (
    Application,
    HTTPError,
    RequestHandler,
    StaticFileHandler,
    stream_request_body,
)

from physics_lab.core import limits
from physics_lab.core.errors import InputError
from physics_lab.serve.lab import Lab
from physics_lab.serve.routes import TASKS
from physics_lab.work.workers import Broken

_LOOPBACK = "127.0.0.1"
_POLICY = (
    "default-src 'self'; img-src data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
)
# Times the limit. A body that is too long is read and dropped up to here, since a client that is
# cut off while it sends never sees the reason.
_DRAINED = 16


def listen(port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, _LOOPBACK)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        remedy = "Choose another with --port N, or any free one with --port 0."
        raise InputError(f"port {port} {cause}. {remedy}") from None


async def serve(lab: Lab, sockets: list[socket.socket], ready: Callable[[str], None]) -> None:
    """Answer requests until cancelled. `ready` is told the address."""
    port = sockets[0].getsockname()[1]
    folder = str(resources.files("physics_lab.show.page"))
    application = Application(
        [
            (r"/()", _Files, {"path": f"{folder}/assets/lab", "default_filename": "lab.html"}),
            (r"/((?:assets|three)/(?:[\w-]+/)*[\w.-]+\.(?:js|css))", _Files, {"path": folder}),
            (r"/api/alive", _Alive),
            (r"/api/contents", _Contents),
            (r"/api/cases/(\d{1,9})", _Case),
            (rf"/api/({'|'.join(TASKS)})", _Task),
        ],
        default_handler_class=_Nothing,
        log_function=lambda handler: None,
        lab=lab,
        # A browser leaves out the port if it is HTTP's own.
        hosts=[f"{name}:{port}".removesuffix(":80") for name in (_LOOPBACK, "localhost")],
    )
    logging.getLogger("tornado.general").setLevel(logging.ERROR)  # A refusal is the client's news.
    server = HTTPServer(application, max_body_size=_DRAINED * limits.REQUEST_BYTES)
    server.add_sockets(sockets)
    try:
        ready(f"http://{_LOOPBACK}:{port}/")
        await asyncio.Event().wait()
    finally:
        server.stop()
        await server.close_all_connections()


class _Guarded(RequestHandler):
    @property
    def lab(self) -> Lab:
        lab: Lab = self.settings["lab"]
        return lab

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-cache")

    def prepare(self) -> None:
        """Refuse another site's page, whether it sends here or has a name of its own point here."""
        host = self.request.headers.get("Host", "").lower()
        if host not in self.settings["hosts"]:
            raise HTTPError(403, "the lab answers only at http://%s/.", self.settings["hosts"][0])
        if self.request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise HTTPError(403, "the lab answers only its own page.")

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        _, error, _ = kwargs.get("exc_info", (None, None, None))
        told = isinstance(error, HTTPError) and error.get_message()
        self.finish({"error": told or self._reason})


class _Nothing(_Guarded):
    def prepare(self) -> None:
        super().prepare()
        raise HTTPError(404)


class _Files(_Guarded, StaticFileHandler):
    def get_content_type(self) -> str:
        """Windows' registry may give other types, and a browser then refuses a module."""
        suffix = str(self.absolute_path).rpartition(".")[2]
        return f"text/{'javascript' if suffix == 'js' else suffix}; charset=utf-8"

    def compute_etag(self) -> None:
        return None


class _Alive(_Guarded):
    def get(self) -> None:
        self.write({})


class _Contents(_Guarded):
    def get(self) -> None:
        self.write(self.lab.contents())


class _Case(_Guarded):
    def get(self, number: str) -> None:
        if (case := self.lab.case(int(number))) is None:
            raise HTTPError(404, "there is no such case. Reload the page.")
        self.write({"case": case})


@stream_request_body
class _Task(_Guarded):
    def initialize(self) -> None:
        self._body = bytearray()
        self._answering: asyncio.Task[Any] | None = None

    def data_received(self, chunk: bytes) -> None:
        if len(self._body) <= limits.REQUEST_BYTES:
            self._body += chunk

    async def post(self, name: str) -> None:
        if len(self._body) > limits.REQUEST_BYTES:
            raise HTTPError(413, "a request is limited to %d MiB.", limits.REQUEST_BYTES >> 20)
        if self.request.headers.get("Content-Type", "").partition(";")[0] != "application/json":
            raise HTTPError(415, "a request must be application/json.")
        try:
            body = json.loads(self._body)
        except (ValueError, RecursionError):
            raise HTTPError(400, "the request is not JSON.") from None
        self._answering = asyncio.create_task(self.lab.answer(name, body))
        try:
            outcome = await self._answering
        except asyncio.CancelledError:
            return
        # The request itself was sound, and a browser logs any other status as the page's error.
        if isinstance(outcome, InputError | Broken):
            outcome = {"error": outcome.cause if isinstance(outcome, Broken) else str(outcome)}
        self.write(outcome)

    def on_connection_close(self) -> None:
        super().on_connection_close()
        if self._answering:
            self._answering.cancel()
