"""What an importer returns, and how that is saved."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from physics_lab.core import limits
from physics_lab.core.case import Case
from physics_lab.core.errors import InputError
from physics_lab.kinds.registry import space_of
from physics_lab.scenario.files import atomic
from physics_lab.scenario.files.json_reader import too_many_values
from physics_lab.scenario.saving import scenario_data, scenario_text

MAX_CASES = 20_000
_JOINERS = "\u200c\u200d"  # Unseen, but part of the spelling in some scripts.
_YAML_PARTS = 25_000  # More boxes would pass the limit on a YAML file, after a long wait.


@dataclass(frozen=True)
class Imported:
    cases: list[Case]
    notes: list[str] = field(default_factory=list)  # What was assumed, or left unread.

    @property
    def parts(self) -> int:
        """How many blocks or bubbles there are."""
        return sum(space_of(case.kind).size(case) for case in self.cases)

    def save(self, path: Path, source: Path, verb: str = "Imported") -> None:
        """Write JSON if the name ends in .json, and otherwise YAML. Either will load again."""
        if path.suffix.lower() == ".json":
            text = json.dumps(scenario_data(self.cases)) + "\n"
            if len(text) > limits.FILE_BYTES or too_many_values(text):
                raise InputError("would be over the limit on a file. Split the input.", path)
        else:
            text = ""
            if self.parts <= _YAML_PARTS:
                comment = "\n".join([f"{verb} from {source.name}.", *self.notes])
                text = scenario_text(self.cases, comment)
            if not 0 < len(text) <= limits.YAML_BYTES:
                raise InputError("would be over the limit on YAML. End its name in .json.", path)
        atomic.write(path, text)


def plain_name(text: object) -> str:
    """Return a name on one line, without the characters that cannot be seen."""
    kept = (c for c in str(text) if c.isprintable() or c.isspace() or c in _JOINERS)
    return " ".join("".join(kept).split())
