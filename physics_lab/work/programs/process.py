"""A running program, which answers each line of JSON with another."""

import json
import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import IO, Any, cast

from physics_lab.core import limits
from physics_lab.work.workers.process import ending

# The guardian leads the program's process group, and waits on a pipe that only this process holds
# open. However this process ends, the pipe closes, and the guardian kills the whole group.
_GUARDIAN = "import os; os.read(0, 1); os.killpg(0, 9)"

_POLL_SECONDS = 0.01  # A child of the program can hold its pipes open after it has died.
_CHUNK_BYTES = 2**16
_TAIL_BYTES, _TAIL_LINES = 1500, 15  # Room for a stack trace, with the error above it.

_REPLY_FORM = "Print one JSON object on one line for each request, and all else to stderr."


class NoReply(Exception):
    """The program failed, and has been stopped. The message reads on from the rule's name."""


class Process:
    """A program in a process group of its own, so that whatever it starts ends with it."""

    def __init__(self, command: Sequence[str], folder: str) -> None:
        self._guardian = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _GUARDIAN], stdin=subprocess.PIPE, process_group=0
        )
        try:
            pipe, group = subprocess.PIPE, self._guardian.pid
            self._program = subprocess.Popen(
                command, 0, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder, process_group=group
            )
        except OSError as error:
            self._guardian.communicate()
            raise NoReply(f"could not be started: {error.strerror}.") from None
        self._pipes = cast(
            list[IO[bytes]], [self._program.stdin, self._program.stdout, self._program.stderr]
        )
        self._stdin, self._stdout, self._stderr = (pipe.fileno() for pipe in self._pipes)
        for descriptor in (self._stdin, self._stdout, self._stderr):
            os.set_blocking(descriptor, False)
        self._tail = b""
        self._replies = 0

    def ask(self, request: object, seconds: float) -> dict[str, Any]:
        """Send a request, and return the reply. After NoReply, the process is of no more use."""
        line = json.dumps(request, separators=(",", ":")).encode() + b"\n"
        try:
            if late := self._read(self._stdout).strip():
                raise NoReply(f"printed {_quoted(late)} after its last reply. {_REPLY_FORM}")
            reply = self._exchange(line, time.monotonic() + seconds)
        except TimeoutError:
            cause = f"timed out: no answer within its time limit of {seconds:g} s (--rule-timeout)."
            if not self._replies:
                cause += " That includes starting up. Does it end each reply's line, and flush it?"
            raise NoReply(cause + self.stop()) from None
        except NoReply as error:
            raise NoReply(f"{error}{self.stop()}") from None
        self._replies += 1
        return reply

    def stop(self) -> str:
        """End the program and all that it started. Return a sentence on its stderr, if any."""
        os.killpg(self._guardian.pid, signal.SIGKILL)
        self._guardian.communicate()
        self._program.kill()  # It may have left the group.
        self._program.wait()
        self._read(self._stderr)
        for pipe in self._pipes:
            pipe.close()
        lines = list(filter(None, map(str.strip, self._tail.decode(errors="replace").splitlines())))
        return f" Its stderr ends: {' | '.join(lines[-_TAIL_LINES:])}" if lines else ""

    def _exchange(self, line: bytes, deadline: float) -> dict[str, Any]:
        """Write and read at once, since either side could fill a pipe and wait for the other."""
        unsent, output, printed = memoryview(line), bytearray(), 0
        pipes = select.poll()
        pipes.register(self._stdin, select.POLLOUT)
        pipes.register(self._stdout, select.POLLIN)
        pipes.register(self._stderr, select.POLLIN)
        while (left := deadline - time.monotonic()) > 0:
            ended = self._program.poll() is not None  # First, so that its last words are read.
            ready = [pipe for pipe, _ in pipes.poll(1000 * min(left, _POLL_SECONDS))]
            if not ready and ended:
                raise NoReply(self._death(bytes(output)))
            for pipe in ready:
                if pipe == self._stdin:
                    if not (unsent := self._write(unsent)):
                        pipes.unregister(pipe)
                    continue
                if not (chunk := self._read(pipe)):
                    pipes.unregister(pipe)
                if (printed := printed + len(chunk)) > limits.PROGRAM_BYTES:
                    stream = "stdout" if pipe == self._stdout else "stderr"
                    most = f"{limits.PROGRAM_BYTES // 2**20} MiB"
                    raise NoReply(f"flooded its {stream}: it printed over {most} for one case.")
                if pipe == self._stdout:
                    output += chunk if output else chunk.lstrip()
                    if b"\n" in chunk and b"\n" in output:
                        reply = _parsed(bytes(output))
                        if unsent:
                            raise NoReply("replied before it had read the whole request.")
                        return reply
        raise TimeoutError

    def _death(self, output: bytes) -> str:
        if self._program.returncode:
            return f"crashed: its process {ending(self._program.returncode)}."
        if output:
            return f"ended after printing {_quoted(output)} with no newline. {_REPLY_FORM}"
        return "ended without a reply. It must answer each line until its input closes."

    def _write(self, unsent: memoryview) -> memoryview:
        try:
            return unsent[os.write(self._stdin, unsent) :]
        except BrokenPipeError:  # Its end, or the time limit, will tell why.
            return unsent[:0]

    def _read(self, descriptor: int) -> bytes:
        try:
            chunk = os.read(descriptor, _CHUNK_BYTES)
        except BlockingIOError:
            return b""
        if descriptor == self._stderr:
            self._tail = (self._tail + chunk)[-_TAIL_BYTES:]
        return chunk


def _parsed(output: bytes) -> dict[str, Any]:
    line, _, rest = output.partition(b"\n")
    try:
        reply = json.loads(line)
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict):
        raise NoReply(f"printed {_quoted(line)}, which is not a reply. {_REPLY_FORM}")
    if rest.strip():
        raise NoReply(f"printed {_quoted(rest)} after its reply. {_REPLY_FORM}")
    return reply


def _quoted(output: bytes) -> str:
    text = output[:400].decode(errors="replace").strip()
    return repr(text if len(text) <= 80 else f"{text[:80]}…")
