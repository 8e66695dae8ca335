"""What an importer returns, and how that is saved."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from physics_lab.core.case import Case
from physics_lab.kinds.registry import space_of
from physics_lab.scenario.saving import save

MAX_CASES = 20_000
_JOINERS = "\u200c\u200d"  # Unseen, but part of the spelling in some scripts.


@dataclass
class Imported:
    cases: Sequence[Case]
    notes: list[str]  # What was assumed, or left unread.

    def __post_init__(self) -> None:
        self.notes = list(map(plain_name, self.notes))

    @property
    def parts(self) -> int:
        """How many blocks or bubbles there are."""
        return sum(space_of(case.kind).size(case) for case in self.cases)

    def save(self, path: str | Path, source: Path | None = None, verb: str = "Imported") -> None:
        """Write a scenario file, with the notes as its comment."""
        origin = [f"{verb} from {source.name}."] if source else []
        save(Path(path), self.cases, "\n".join([*origin, *self.notes]))


def plain_name(text: object) -> str:
    """Return a name on one line, without the characters that cannot be seen."""
    kept = (c for c in str(text) if c.isprintable() or c.isspace() or c in _JOINERS)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))
