"""The lab over HTTP. It answers only its own page, on the loopback address, under its token."""

import asyncio
import errno
import hmac
import json
import logging
import socket
from collections.abc import Callable
from importlib import resources
from pathlib import Path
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
from physics_lab.core.answer import Json
from physics_lab.core.errors import InputError
from physics_lab.serve.access import token_for
from physics_lab.serve.crew import Crew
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


async def serve(
    crew: Crew,
    menu: dict[str, Json],
    sockets: list[socket.socket],
    settings: Path,
    ready: Callable[[str], None],
) -> None:
    """Answer requests until cancelled. `ready` is told the address.

    The token is in the path, since a cookie would also go to every other port of this machine.
    """
    port = sockets[0].getsockname()[1]
    token = token_for(port, settings)
    folder = str(resources.files("physics_lab.show.page"))
    pages = {"path": f"{folder}/assets/lab", "default_filename": "lab.html"}
    application = Application(
        [
            (r"/\w+", _Bare),
            (r"/\w+/()", _Files, pages),
            (r"/\w+/((?:assets|three)/(?:[\w-]+/)*[\w.-]+\.(?:js|css))", _Files, {"path": folder}),
            (r"/\w+/api/(alive|contents|cases/\d+)", _Menu),
            (rf"/\w+/api/({'|'.join(TASKS)})", _Task),
        ],
        default_handler_class=_Nothing,
        log_function=lambda handler: None,
        crew=crew,
        menu=menu | {"alive": {}},
        token=token,
        # A browser leaves out the port if it is HTTP's own.
        hosts=[f"{name}:{port}".removesuffix(":80") for name in (_LOOPBACK, "localhost")],
    )
    logging.getLogger("tornado.general").setLevel(logging.ERROR)  # A refusal is the client's news.
    server = HTTPServer(application, max_body_size=_DRAINED * limits.REQUEST_BYTES)
    server.add_sockets(sockets)
    try:
        ready(f"http://{_LOOPBACK}:{port}/{token}/")
        await asyncio.Event().wait()
    finally:
        server.stop()
        await server.close_all_connections()


class _Guarded(RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-cache")

    def prepare(self) -> None:
        """Refuse other users, and another site's page, even under a name that points here."""
        given = self.request.path.removeprefix("/").partition("/")[0]
        if not hmac.compare_digest(given.encode(), self.settings["token"].encode()):
            raise HTTPError(403, "open the whole address that `physics-lab serve` printed.")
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


class _Bare(_Guarded):
    def get(self) -> None:
        self.redirect(f"{self.request.path}/")  # The page's links are relative to that.


class _Files(_Guarded, StaticFileHandler):
    def get_content_type(self) -> str:
        """Windows' registry may give other types, and a browser then refuses a module."""
        suffix = str(self.absolute_path).rpartition(".")[2]
        return f"text/{'javascript' if suffix == 'js' else suffix}; charset=utf-8"

    def compute_etag(self) -> None:
        return None


class _Menu(_Guarded):
    def get(self, name: str) -> None:
        if name not in self.settings["menu"]:
            raise HTTPError(404, "there is no such case. Reload the page.")
        self.write(self.settings["menu"][name])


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
        body = _parsed(self._body)
        self._answering = asyncio.create_task(self.settings["crew"].answer(name, body))
        try:
            outcome = await self._answering
        except asyncio.CancelledError:
            return
        # The request itself was sound, and a browser logs any other status as the page's error.
        self.write({"error": outcome.cause} if isinstance(outcome, Broken) else outcome)

    def on_connection_close(self) -> None:
        super().on_connection_close()
        if self._answering:
            self._answering.cancel()


def _parsed(body: bytearray) -> Any:
    too_deep = HTTPError(400, "the request is nested past the limit of %d levels.", limits.NESTING)
    try:
        data = json.loads(body)
    except ValueError:
        raise HTTPError(400, "the request is not JSON.") from None
    except RecursionError:
        raise too_deep from None
    level = [data]
    for _ in range(limits.NESTING):
        level = [
            value
            for each in level
            if isinstance(each, dict | list)
            for value in (each.values() if isinstance(each, dict) else each)
        ]
    if any(isinstance(each, dict | list) for each in level):
        raise too_deep
    return data
