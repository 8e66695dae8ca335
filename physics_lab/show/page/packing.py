"""Data inside the page."""

import base64
import json
import zlib


def as_script(data: object) -> str:
    """Return JSON that cannot end the script element that holds it, whatever its strings say."""
    return _compact(data).replace("<", "\\u003c").replace(">", "\\u003e")


def packed(data: object) -> str:
    """Return data deflated, for the page to unpack only when it is looked at."""
    return base64.b64encode(zlib.compress(_compact(data).encode())).decode()


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), allow_nan=False)
