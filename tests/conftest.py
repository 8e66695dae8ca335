import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def outside():
    """Find a file of the outside data, such as "cases/overhang.json", or skip the test."""

    def find(name):
        if not (SHARED / name).exists():
            pytest.skip(f"the outside data ../shared/{name} is not beside this clone")
        return SHARED / name

    return find


@pytest.fixture(scope="session")
def reference(outside):
    """Read the recorded results of an original game: "jenga", "bubble" or "match3"."""
    return lambda game: json.loads(outside(f"reference/{game}.json").read_text())
