"""Answers about a tower, in words: what is loose, and what a finger feels."""

from collections.abc import Iterator, Sequence
from typing import cast

from physics_lab.core.phrases import listed
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.kind import JudgedStack
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.kinds.jenga.own_rules import WRONG_LOOSE, disputed
from physics_lab.show.boxes.wording import BoxWording
from physics_lab.show.text import counted
from rules.jenga.tower import slots
from rules.jenga.uneven import Place

_MOST_NAMED = 3


class JengaWording(BoxWording):
    def verdict(self, answer: BoxAnswer) -> str:
        if answer.stands is answer.falls is None and answer.loose is not None:
            return f"{len(answer.loose)} loose"
        return super().verdict(answer)

    def evidence(self, answer: BoxAnswer) -> str:
        parts = [] if answer.loose is None else [f"{len(answer.loose)} loose"]
        parts += [] if answer.probe_force is None else [f"probe {answer.probe_force:.2f} mg"]
        return ", ".join(filter(None, [*parts, super().evidence(answer)]))

    def notes(self, judged: JudgedStack) -> list[str]:
        case, seen = cast(JengaCase, judged.case), judged.simulation
        return [
            *_loose(case, judged.exact, seen),
            *_probe(case, judged.exact, seen),
            *super().notes(judged),
        ]

    def difference(self, judged: JudgedStack, figure: str) -> str:
        if figure != "loose":
            return super().difference(judged, figure)
        blocks = _named(disputed(judged.exact, judged.truth))
        return f"Rule and engine differ on what is loose: {blocks}."

    def explain(self, judged: JudgedStack, rule: str) -> str:
        answer = judged.answers[rule]
        if judged.comparisons[rule] != WRONG_LOOSE:
            said, found = answer.probe_force, judged.exact.probe_force
            figure = judged.comparisons[rule] in judged.kind.rare_faults and said and found
            if figure and not judged.kind.meets(judged.case, "probe_force", said, judged.exact):
                return f"It gives probe_force {said:g}, but equilibrium finds {found:g}."
            return super().explain(judged, rule)
        wrong = disputed(answer, judged.truth)
        surely = [place for place in wrong if place in disputed(answer, judged.exact)] or wrong
        first, case = surely[0], cast(JengaCase, judged.case)
        more = f" It is wrong about {len(surely) - 1} more." if surely[1:] else ""
        if first not in (answer.loose or ()):
            return f"It misses {_named([first])}, which carries nothing.{more}"
        if first[0] == slots(case.layers)[-1][0]:
            return f"It calls {_named([first])} loose, but the top layer does not count.{more}"
        loads = judged.exact.loads
        load = loads[slots(case.layers).index(first)] if loads else 0
        carried = f"the weight of {load:.1f} blocks" if load else "a load"
        return f"It calls {_named([first])} loose, but that carries {carried}.{more}"


def _loose(case: JengaCase, exact: BoxAnswer, seen: BoxAnswer | None) -> Iterator[str]:
    if exact.loose is None:
        return
    places = slots(case.layers)
    below = sum(level < places[-1][0] for level, _ in places)
    when = "Before the pull, " if case.pull else ""
    count = f"{len(exact.loose)} of {counted(below, 'block')} below the top layer"
    note = f"{when}{count} {'is' if len(exact.loose) == 1 else 'are'} loose"
    note += f": {_named(exact.loose)}." if 0 < len(exact.loose) <= _MOST_NAMED else "."
    if seen is not None and seen.loose is not None:
        differ = len(set(exact.loose) ^ set(seen.loose))
        note += f" The engine agrees on {below - differ if differ else 'all'} of them."
    yield note
    if close := exact.too_close:
        levels = f"level{'s' * (len(close) > 1)} {listed(map(str, close), _MOST_NAMED)}"
        yield f"On {levels}, a block has so little room that it is too close to call."


def _probe(case: JengaCase, exact: BoxAnswer, seen: BoxAnswer | None) -> Iterator[str]:
    if case.probe is None:
        return
    found = (("by the rule", exact.probe_force), ("in the engine", seen and seen.probe_force))
    if forces := [f"{force:.2f} {who}" for who, force in found if force is not None]:
        yield (
            f"In block weights, pushing {_named([case.probe])} takes {' and '.join(forces)}. "
            f"A loose block takes {case.friction:g}."
        )
    else:
        yield f"The tower falls before {_named([case.probe])} is pushed."


def _named(places: Sequence[Place]) -> str:
    return listed((f"block {index} of level {level}" for level, index in places), _MOST_NAMED)
