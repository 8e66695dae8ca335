"""Work out the keys under which the standard rule would answer as a game does."""

import itertools
from collections.abc import Iterator

from physics_lab.kinds.match3 import differences as names
from physics_lab.kinds.match3.answer import Match3Answer
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.diagnosis import diagnose, is_sound
from rules.match3.ruleset import CHOICES

# The ways of scoring that are tried, each with the keys that take one and the same number.
_SCORINGS = (("gem",), ("run", "longer"), ("run",))


def settings(case: Match3Case, answer: Match3Answer) -> Iterator[str]:
    name = diagnose(case, answer).name
    choices = [choice for choice in names.CHOICES if name in (choice.name, choice.fault)]
    if names.POINTS in choices:
        yield from _points(case, answer)
    keys = [key for choice in choices for key in choice.keys]
    tries = [(key, value) for key in keys for value in CHOICES.get(key, ())]
    switches = ("reshuffle",) if choices else ("squares", "diagonal", "specials")
    for key, value in (*tries, *((key, True) for key in switches if not case.sets(key))):
        found = diagnose(case.changed(**{key: value}), answer)
        if is_sound(found) and found.name != name:
            yield f"{key}: {str(value).lower()}"


def _points(case: Match3Case, answer: Match3Answer) -> Iterator[str]:
    score = answer.score or sum(wave.score for wave in answer.waves)
    boards = answer.model_dump(
        exclude={"score": True, "waves": {"__all__": {"score"}}}, exclude_unset=True
    )
    for keys, combo in itertools.product(_SCORINGS, (False, True)):
        scoring = dict.fromkeys(keys, 1) | {"combo": combo}
        units = diagnose(case.changed(points=scoring), Match3Answer(**boards)).score
        if score > 0 and units and score % units == 0:
            parts = [f"{key}: {score // units}" for key in keys] + ["combo: true"] * combo
            yield f"points: {{{', '.join(parts)}}}"
