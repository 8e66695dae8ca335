"""The user's own game, as --like and --from read it from a file."""

import bisect
import functools
import hashlib
import itertools
import json
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from physics_lab.core.answer import Json
from physics_lab.core.case import standard_key
from physics_lab.core.errors import InputError
from physics_lab.kinds.registry import kind_names, space_of
from physics_lab.scenario.cases import validate
from physics_lab.scenario.loader import read_keys

_OF_ONE_CASE = ("name", "description", "expect")
_GOLDEN = (math.sqrt(5) - 1) / 2  # Steps of this share of a list visit it evenly.


@dataclass(frozen=True)
class Likeness:
    """The keys of each case in a file. They are JSON, which is quick to send with every task."""

    texts: tuple[str, ...]

    def keys(self, index: int) -> Json:
        return dict(json.loads(self.texts[index % len(self.texts)]))

    def digest(self) -> str:
        return hashlib.sha256("".join(self.texts).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Positions(Likeness):
    """Every move in every position of a file."""

    ends: tuple[int, ...]  # How many moves there are, up to and including each position.

    def case_keys(self, index: int, seed: int) -> Json:
        """Number the moves in an order that spreads the first few over the whole file."""
        total = self.ends[-1]
        step = next(n for n in itertools.count(round(total * _GOLDEN)) if math.gcd(n, total) == 1)
        number = (random.Random(seed).randrange(total) + index * step) % total
        position = bisect.bisect_right(self.ends, number)
        return self.keys(position) | _moves(self.texts[position])[number - self.ends[position]]


def checked_keys(kind: str, keys: Json) -> Json:
    """Check the keys of a game, which need no position. Raises FieldError."""
    blank = {key: value for key, value in space_of(kind).blank(keys).items() if key not in keys}
    data = validate(blank | keys, question=False).as_data()
    return {key: value for key, value in data.items() if key not in blank}


def game_keys(kind: str, keys: Json) -> Json:
    """Leave out the keys that tell of one position, or of a move in it."""
    return {key: value for key, value in keys.items() if key not in space_of(kind).position_keys}


def read_likeness(path: Path, kind: str, changes: Json) -> Likeness:
    return Likeness(_texts(path, kind, changes, functools.partial(checked_keys, kind)))


def read_positions(path: Path, kind: str, changes: Json, defaults: Json) -> Positions:
    def checked(keys: Json) -> Json:
        return validate(defaults | keys, question=False).as_data()

    texts = _texts(path, kind, changes, checked)
    ends = tuple(itertools.accumulate(len(_moves(text)) for text in texts))
    if not ends[-1]:
        raise InputError("has no position in which a move can be made.", path)
    return Positions(texts, ends)


def _texts(path: Path, kind: str, changes: Json, check: Callable[[Json], Json]) -> tuple[str, ...]:
    others = set(kind_names()) - {kind}

    def text(keys: Json) -> str:
        if standard_key(keys.get("kind")) in others:
            return ""
        wanted = {key: value for key, value in keys.items() if key not in _OF_ONE_CASE}
        return json.dumps(check({"kind": kind} | wanted | changes))

    texts = tuple(dict.fromkeys(filter(None, read_keys(path, text))))
    if not texts:
        raise InputError(f"has no case of the kind {kind}. Sweep the kind that it has.", path)
    return texts


@functools.lru_cache(maxsize=128)
def _moves(text: str) -> Sequence[Json]:
    case = validate(json.loads(text), question=False)
    return space_of(case.kind).moves(case)
