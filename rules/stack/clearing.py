"""Search for an order in which a pile can be taken apart, or prove that there is none."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

Part = tuple[int, ...]  # The blocks of one body.
State = frozenset[Part]  # The bodies that are left.


class Search(NamedTuple):
    order: list[Part] | None
    exhausted: bool = False  # Whether no order exists.
    locked: Sequence[Part] = ()  # Bodies of which none can be the first to go, if there are such.
    stuck: State = frozenset()  # The last state from which nothing could be taken.


def clearing_order(
    parts: Sequence[Part],
    holds: Callable[[State], bool],
    could_hold: Callable[[State, State], bool],
    most: int,
) -> Search:
    """Take the bodies in the order given where that holds, and go back where it leads nowhere.

    `could_hold(state, props)` asks about a state that also has `props`, fixed in their places.
    It gives up after about `most` states.
    """
    whole: State = frozenset(parts)
    path, stuck, dead, tried = [whole], whole, set[State](), set[State]()
    while path and path[-1] and len(tried) < most:
        state, ways_out = path[-1], False
        for after in (state - {part} for part in parts if part in state):
            tried.add(after)
            ways_out |= after in dead
            if after not in dead and holds(after):
                path.append(after)
                break
        else:
            dead.add(path.pop())
            if not ways_out:
                stuck = state
                if locked := _locked(state, whole, parts, could_hold):
                    return Search(None, True, sorted(locked), stuck)
                most -= len(state)
    if path and not path[-1]:
        return Search([part for n in range(1, len(path)) for part in path[n - 1] - path[n]])
    return Search(None, not path, (), stuck)


def _locked(
    state: State, whole: State, parts: Sequence[Part], could_hold: Callable[[State, State], bool]
) -> State:
    """Return the bodies of which none can go before the others, as with the stones of an arch.

    A fixed body can push as much as a free one, or as little as one that is gone. So what falls
    with all the rest fixed falls in any order, which spares trying each.
    """
    while True:
        before = state
        for part in (part for part in parts if part in before):
            if could_hold(state - {part}, whole - state):
                state -= {part}
        if state == before:
            return state
