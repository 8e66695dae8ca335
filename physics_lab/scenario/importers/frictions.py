"""Give blocks the frictions by which their contacts get those that another program gave them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from rules.bodies import Body


def assign_frictions(
    bodies: Mapping[int, Body], contacts: Mapping[tuple[int, int], float], floor: int | None
) -> tuple[float, dict[int, Body], list[str]]:
    """Return the case's friction, the bodies with their own, and a note if those are inexact.

    Here a contact has the smaller friction of its two blocks, so each block gets the greatest of
    its contacts'. Where that would make any contact too rough, its blocks get less.
    """
    touching = {pair: mu for pair, mu in contacts.items() if {*pair} - {floor} <= bodies.keys()}
    own: dict[int, float] = defaultdict(float)
    for pair, friction in touching.items():
        for n in {*pair} & bodies.keys():
            own[n] = max(own[n], friction)

    def given(pair: tuple[int, int]) -> float:
        return min(own[n] for n in pair if n != floor)

    for pair, friction in sorted(touching.items(), key=lambda item: item[1]):
        if given(pair) > friction:
            own[min((n for n in pair if n != floor), key=own.__getitem__)] = friction
    notes = []
    if lowered := [pair for pair, friction in touching.items() if given(pair) < friction]:
        a, b = ("the floor" if n == floor else bodies[n].name or f"geom {n}" for n in lowered[0])
        notes.append(
            f"One friction for each block cannot match MuJoCo's at every contact, so {len(lowered)}"
            f" got less: {given(lowered[0]):g} for {touching[lowered[0]]:g} between {a} and {b}."
        )
    for n, body in bodies.items():
        if n not in own and not body.fixed and body.friction is not None:
            own[n] = body.friction  # It is in the air.
    usual = max(own.values())
    named = {n: friction for n, friction in own.items() if friction < usual}
    return usual, {n: replace(body, friction=named.get(n)) for n, body in bodies.items()}, notes
