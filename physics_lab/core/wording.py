"""The words for a kind's answers. Judging needs them for its messages, and `show` supplies them."""

import json
from collections.abc import Callable
from typing import Any, ClassVar, Generic

from physics_lab.core.answer import DOES_NOT_APPLY
from physics_lab.core.judgement import Judgement
from physics_lab.core.rule import A, C


class Wording(Generic[C, A]):
    """As it stands, this serves a kind that has no words of its own."""

    kinds: ClassVar[tuple[str, ...]] = ()

    def verdict(self, answer: A) -> str:
        """Put an answer in a few words, such as "falls" or "lands at (0, 4)"."""
        if answer.does_not_apply:
            return DOES_NOT_APPLY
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

    def difference(self, judged: Judgement[C, A], figure: str) -> str:
        """Say in one sentence how the exact rule and the engine differ on a figure."""
        said, seen = (json.dumps(each.json_of(figure)) for each in (judged.exact, judged.truth))
        return f"{judged.kind.exact_rule} gives {figure} {said}, and the engine {seen}."

    def explain(self, judged: Judgement[C, A], rule: str) -> str:
        """Say in one sentence why `rule` parts from `judged.truth`."""
        return f"The fault: {judged.comparisons[rule]}."


WordingOf = Callable[[str], Wording[Any, Any]]  # From a kind's name.
