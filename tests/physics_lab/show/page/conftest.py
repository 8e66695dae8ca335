import base64
import json
import re
import zlib

import pytest


@pytest.fixture(scope="session")
def contents():
    """Read the data out of a page, with `drawings` unpacked."""

    def read(page):
        (text,) = re.findall(r'<script id="data" type="application/json">(.*?)</script>', page)
        data = json.loads(text)
        unpacked = (
            s and json.loads(zlib.decompress(base64.b64decode(s))) for s in data["drawings"]
        )
        return data | {"drawings": [each and each["drawings"][0]["drawing"] for each in unpacked]}

    return read
