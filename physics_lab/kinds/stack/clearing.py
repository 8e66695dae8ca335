"""Which bodies can be taken from a stack, and an order that takes them all without a fall.

A body is a block or a whole group. It is simply not there any more: nothing is asked about the
room to lift it out, or about what it would drag along.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from physics_lab.core.errors import InputError
from physics_lab.core.witness import Witness
from physics_lab.kinds.boxes import naming
from physics_lab.kinds.boxes.answer import WORST_FIRST, BoxAnswer, fate_of, rounded
from physics_lab.kinds.boxes.case import MAX_REPEATED_BLOCKS, BoxCase
from physics_lab.kinds.boxes.steps import under_each_gravity
from physics_lab.kinds.stack.case import StackCase
from rules.stack.block import free_parts
from rules.stack.clearing import Part, State, clearing_order
from rules.stack.piles import Pile, piles
from rules.stack.verdict import Fate

# Applies a function to each of some cases, in order: `map`, or the same on workers.
Mapper = Callable[[Callable[[StackCase], Any], Iterable[StackCase]], Iterable[Any]]
Engine = Witness[BoxCase, BoxAnswer]

_EFFORT = 30_000  # States × bodies that a search may try, beyond a few for each body.
_ORDERS = 3  # That are put to the engine, if it sees a fall in each.
_SAFE = ("stands", "settles")


class Rest(NamedTuple):
    """What the rule says of the bodies that are left."""

    fate: Fate = "stands"
    margin: float | None = None
    overloaded: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Removal:
    blocks: Part
    name: str
    fate: Fate  # Of its pile without it, by the rule.
    margin: float | None  # Of the whole stack without it.
    overloads: tuple[int, ...]  # The blocks that are then over their `max_load`, and were not.
    engine: Fate | None = None  # None if no engine was asked, or it could not answer.

    @property
    def removable(self) -> bool:
        return self.fate in _SAFE and not self.overloads and self.engine != "falls"


@dataclass(frozen=True)
class Clearing:
    fate: Fate  # Of the stack as it is, by the rule.
    removals: tuple[Removal, ...]  # One for each free body, as they are listed.
    order: tuple[Removal, ...] | None  # Of those same bodies.
    clearable: bool | None  # None if no order was found, and none was ruled out.
    locked: tuple[Removal, ...] = ()  # Bodies of which none can be the first to go.
    confirmed: bool | None = None  # Whether the engine agrees throughout. None if not asked.

    @property
    def removable(self) -> list[int]:
        return sorted(i for each in self.removals if each.removable for i in each.blocks)


def clearing(case: StackCase, engines: Sequence[Engine] = (), each: Mapper = map) -> Clearing:
    """Try the stack without each body, under its own conditions, and look for an order.

    A body may go if the rest then stands or only settles, and nothing becomes overloaded.
    """
    if len(case.blocks) > MAX_REPEATED_BLOCKS:
        cause = f"{len(case.blocks):,} blocks are over the limit of {MAX_REPEATED_BLOCKS}"
        raise InputError(f"{cause} for a hint. Split the stack.")
    (whole,) = each(_prepared, [case])
    found = piles(whole.to_blocks(), case.tolerance, case.settle_limit)
    heaps = [_Heap(whole, pile, engines, each) for pile in found]
    removals: dict[Part, Removal] = {}
    for heap in heaps:
        others = [other.whole.margin for other in heaps if other is not heap]
        removals |= {each.blocks: each for each in heap.removals(others)}
    orders = [heap.order() for heap in heaps]
    clearable = min(
        (each.clearable for each in orders), key=[False, None, True].index, default=True
    )
    agreed = all(_agree(r.fate, r.engine) for r in removals.values())
    return Clearing(
        _worst(heap.whole.fate for heap in heaps),
        tuple(removals[part] for part in sorted(removals)),
        tuple(removals[part] for each in orders for part in each.parts) if clearable else None,
        clearable,
        tuple(removals[part] for each in orders if not each.clearable for part in each.parts),
        agreed and all(each.agreed for each in orders) if engines else None,
    )


class _Order(NamedTuple):
    clearable: bool | None
    parts: Sequence[Part] = ()  # In order, or else those that are locked.
    agreed: bool = False  # By the engine.


class _Heap:
    """One pile, with what is known of each set of its bodies. All go by the pile's lengths."""

    def __init__(
        self, whole: StackCase, pile: Pile, engines: Sequence[Engine], each: Mapper
    ) -> None:
        self._case, self._pile, self._engines, self._each = whole, pile, engines, each
        blocks, members = whole.to_blocks(), set(pile.members)
        self._parts = [part for part in free_parts(blocks) if part[0] in members]
        self._parts.sort(key=lambda p: (-min(blocks[i].bottom for i in p), -p[0]))
        self._all = frozenset(self._parts)
        self._rule: dict[State, Rest] = {frozenset(): Rest()}
        self._seen: dict[State, Fate | None] = {frozenset(): "stands" if engines else None}
        self._judge([self._all, *(self._all - {part} for part in self._parts)], margins=True)
        self.whole = self._rule[self._all]

    def removals(self, other_margins: list[float | None]) -> Iterable[Removal]:
        self._simulate(self._all - {part} for part in self._parts)
        for part in self._parts:
            rest = self._rule[state := self._all - {part}]
            margins = [m for m in (rest.margin, *other_margins) if m is not None]
            least = min(margins) if margins and (rest.margin is not None or not state) else None
            over = tuple(sorted(rest.overloaded - self.whole.overloaded))
            name = self._case.blocks[part[0]].group or self._case.own_name(part[0])
            yield Removal(part, name, rest.fate, least, over, self._seen.get(state))

    def order(self) -> _Order:
        most = 5 * len(self._parts) + _EFFORT // len(self._parts)
        for _ in range(_ORDERS):
            found = clearing_order(self._parts, self._holds, self._could_hold, most)
            if found.order is None:
                break
            states = [frozenset(found.order[n:]) for n in range(1, len(self._parts))]
            self._simulate(states)
            if all(map(self._holds, states)):
                return _Order(True, found.order, all(self._seen.get(s) in _SAFE for s in states))
        # There is none only if no step that was refused is in doubt.
        self._simulate(found.stuck - {part} for part in found.stuck)
        seen = [(self._rule[state].fate, fate) for state, fate in self._seen.items() if state]
        agreed = all(_agree(*fates) for fates in seen)
        close = not found.locked and any(rest.fate == "marginal" for rest in self._rule.values())
        sure = found.exhausted and agreed and not close
        return _Order(False, found.locked, agreed) if sure else _Order(None)

    def _holds(self, state: State) -> bool:
        self._judge([state])
        rest = self._rule[state]
        sound = rest.fate in _SAFE and rest.overloaded <= self.whole.overloaded
        return sound and self._seen.get(state) != "falls"

    def _could_hold(self, state: State, props: State) -> bool:
        (rest,) = self._each(_by_rule, [self._with(state | props, props)])
        return bool(rest.fate != "falls")

    def _judge(self, states: list[State], margins: bool = False) -> None:
        new = [state for state in states if state not in self._rule]
        answers = self._each(partial(_by_rule, margin=margins), map(self._with, new))
        for state, rest in zip(new, answers, strict=True):
            there = self._present(state)
            self._rule[state] = rest._replace(
                overloaded=frozenset(there[k] for k in rest.overloaded)
            )

    def _simulate(self, states: Iterable[State]) -> None:
        new = [state for state in states if self._engines and state not in self._seen]
        fates = self._each(partial(_by_engines, self._engines), map(self._with, new))
        self._seen.update(zip(new, fates, strict=True))

    def _present(self, state: State) -> list[int]:
        gone = {i for part in self._all - state for i in part}
        return [i for i in self._pile.members if i not in gone]

    def _with(self, state: State, fixed: State = frozenset()) -> StackCase:
        pile, blocks = self._pile, self._case.to_blocks()
        there = {i: blocks[i] for i in self._present(state)}
        there |= {i: replace(blocks[i], fixed=True) for part in fixed for i in part}
        return self._case.part(there, tolerance=pile.tolerance, settle_limit=pile.settle_limit)


def _prepared(case: StackCase) -> StackCase:
    case.to_blocks()  # Its geometry can take long, so this too is a task.
    return case


def _by_rule(case: StackCase, margin: bool = False) -> Rest:
    found = list(under_each_gravity(case))
    fate = _worst(each.fate for each in found)
    margins = [each.margin for each in found] if margin else [None]
    least = None if None in margins else rounded(min(m for m in margins if m is not None))
    weighed = [
        (0, each.loads) for each in found if fate in _SAFE and case.load_limits() and each.loads
    ]
    return Rest(fate, least, frozenset(naming.overloads(case, weighed).overloaded))


def _by_engines(engines: Sequence[Engine], case: StackCase) -> Fate | None:
    answers = [engine.simulate(case).answer for engine in engines]
    return None if any(each.does_not_apply for each in answers) else _worst(map(fate_of, answers))


def _worst(fates: Iterable[Fate]) -> Fate:
    return min(fates, key=WORST_FIRST.index, default="stands")


def _agree(rule: Fate, engine: Fate | None) -> bool:
    return rule == "marginal" or engine == rule or (rule in _SAFE and engine in _SAFE)
