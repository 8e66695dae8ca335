import contextlib
import json
import os
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from urllib.parse import urljoin, urlsplit

import pytest

from tests.physics_lab.pointing import SIZES


class Server:
    """`physics-lab serve`, in a process of its own."""

    def __init__(self, *arguments, cwd):
        command = [sys.executable, "-m", "physics_lab", "serve", "--no-browser", "--port", 0]
        self.process = subprocess.Popen(
            list(map(str, [*command, *arguments])),
            cwd=cwd,
            env=os.environ | {"XDG_CONFIG_HOME": str(cwd)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        first_line = self.process.stdout.readline()
        assert first_line, self.process.stderr.read()
        self.address = first_line.split()[-1]
        self.port = urlsplit(self.address).port

    def request(self, path, body=None, **headers):
        """Return the status and the body of the answer."""
        url = urljoin(self.address, path) if path.startswith(("/", "http")) else self.address + path
        headers = {"Content-Type": "application/json"} | headers
        request = urllib.request.Request(url, body, headers)
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as sent:
                return sent.status, sent.read()
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.read()

    def ask(self, task, **request):
        status, body = self.request(f"api/{task}", json.dumps(request).encode())
        assert status == 200, body
        return json.loads(body)

    def close(self):
        if self.process.returncode is None:
            self.process.send_signal(signal.SIGTERM)
            _, errors = self.process.communicate(timeout=60)
            told = [line for line in errors.splitlines() if not line.startswith("Compiling")]
            assert (self.process.returncode, told) == (0, [])


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A server for any test, since it keeps nothing between requests."""
    with contextlib.closing(Server(cwd=tmp_path_factory.mktemp("lab"))) as started:
        yield started


@pytest.fixture
def start_server(tmp_path):
    with contextlib.ExitStack() as stack:
        yield lambda *given: stack.enter_context(contextlib.closing(Server(*given, cwd=tmp_path)))


@pytest.fixture(params=SIZES)
def device(request):
    """The options of `browse` for a desktop, and for a phone."""
    return SIZES[request.param]


@pytest.fixture(params=["desktop", pytest.param("phone", marks=pytest.mark.slow)])
def size(request):
    """As `device`, for a test whose run on a phone can wait for the slow ones."""
    return SIZES[request.param]
