import base64
import json
import re
import zlib

import pytest

from benchmarks.judging import broken, judgement
from physics_lab.show.page.building import build_report
from tests.physics_lab.show.page.samples import BANK, CASCADE, FAILS, STANDS, TOPPLES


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


@pytest.fixture
def visit(browse, tmp_path):
    def open_page(html, link="", webgl=True, **options):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        path.write_text(html, "utf-8")
        return browse(f"{path.as_uri()}#{link}", webgl, offline=True, **options)

    return open_page


@pytest.fixture(scope="session")
def results():
    broke = broken(STANDS.model_copy(update={"name": "broke"}), "the worker crashed.")
    return [*map(judgement, [TOPPLES, STANDS, BANK, CASCADE]), broke, judgement(FAILS)]


@pytest.fixture(scope="session")
def sample(results):
    return build_report(results).html
