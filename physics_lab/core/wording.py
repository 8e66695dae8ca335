"""The words for a kind's answers. Judging needs them for its messages, and `show` supplies them."""

import json
from collections.abc import Callable
from typing import Any, ClassVar, Generic

from physics_lab.core.judgement import Judgement
from physics_lab.core.rule import A, C


class Wording(Generic[C, A]):
    """As it stands, this serves a kind that has no words of its own."""

    kinds: ClassVar[tuple[str, ...]] = ()

    def verdict(self, answer: A) -> str:
        """Put an answer in a few words, such as "falls" or "lands at (0, 4)"."""
        return ", ".join(f"{key} {json.dumps(value)}" for key, value in answer.to_json().items())

    def tally(self, exact: A) -> str | None:
        """Return a word under which `run` counts this answer in its totals, if any."""
        return None

    def evidence(self, answer: A) -> str:
        """Put an answer's evidence in one line, for the table that `compare` prints."""
        return ""

    def notes(self, judged: Judgement[C, A]) -> list[str]:
        """Put findings beyond the verdicts in plain sentences. The exact rule has answered."""
        return []

    def explain(self, judged: Judgement[C, A], rule: str) -> str:
        """Say in one sentence why `rule` parts from `judged.truth`."""
        return f"The fault: {judged.comparisons[rule]}."


WordingOf = Callable[[str], Wording[Any, Any]]  # From a kind's name.
