"""Deliberate faults in the rules, the engines and the comparison, which the tests have to catch.

Each TOML file here is a table of breaks, by what they do. In `file`, a break replaces the one
place that reads `old` with `new`. One of its `tests` must then fail.
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Break:
    group: str
    name: str
    file: str
    old: str
    new: str
    tests: list[str]

    def applies(self, root):
        path = root / self.file
        return path.exists() and path.read_text("utf-8").count(self.old) == 1


def breaks():
    return [
        Break(path.stem, name, **keys)
        for path in sorted(Path(__file__).parent.glob("*.toml"))
        for name, keys in tomllib.loads(path.read_text("utf-8")).items()
    ]
