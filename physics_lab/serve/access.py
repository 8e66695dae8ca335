"""The token in the lab's address, which keeps the machine's other users out."""

import contextlib
import hmac
import html
import os
import secrets
import tempfile
from collections.abc import Iterator
from pathlib import Path

_TOKEN_DIGITS = 32  # Hexadecimal, so 128 bits.
_SECRET_BYTES = 32


def token_for(port: int, folder: Path) -> str:
    """Return a token that is the same at each start on a port, so that an open page goes on.

    It comes from a secret in `folder`. If that cannot be kept, the token is for this start alone.
    """
    secret = _secret(folder / "lab-secret")
    return hmac.new(secret, b"%d" % port, "sha256").hexdigest()[:_TOKEN_DIGITS]


def _secret(path: Path) -> bytes:
    with contextlib.suppress(OSError), path.open("rb") as file:
        if _is_private(os.fstat(file.fileno())) and len(kept := file.read()) == _SECRET_BYTES:
            return kept
    secret = secrets.token_bytes(_SECRET_BYTES)
    with contextlib.suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:  # It is private.
            draft.write(secret)
        os.replace(draft.name, path)
    return secret


def _is_private(status: os.stat_result) -> bool:
    """Windows has no such modes, and a user's own folder is private there."""
    return os.name == "nt" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)


@contextlib.contextmanager
def doorway(address: str) -> Iterator[str]:
    """Give the URL of a private file that leads to `address`.

    A browser is started on that, since any user can read the arguments of a process.
    """
    with tempfile.TemporaryDirectory(prefix="physics-lab-") as folder:
        page = Path(folder, "open.html")
        page.write_text(f'<meta http-equiv="refresh" content="0; url={html.escape(address)}">')
        yield page.as_uri()
