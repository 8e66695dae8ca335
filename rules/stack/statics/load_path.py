"""Prove that a stack stands, or cannot, by passing its loads down from the top.

Any valid set of forces is a proof, so most stacks need no solver. Where the loads as passed would
tip a block, the solver looks at that block's surroundings, and at the whole only as a last resort.
"""

from collections.abc import Collection
from functools import cached_property

from rules.bodies import polygon
from rules.bodies.polygon import Polygon
from rules.stack.contacts.boxes import Patches
from rules.stack.statics import program
from rules.stack.statics.balance import Balance, Push

# Up to this many blocks, one program for the whole costs less than several for parts.
SMALL = 80

_ROUNDS = 8  # Of the search for the corners that a load presses.


def balance(contacts: Patches, inset: float, whole: int | None = SMALL) -> Balance:
    """Look for forces that hold the stack once every patch's edges have moved in by `inset`.

    Where a block would tip, a stack of up to `whole` blocks is solved at once, and a larger one in
    parts. With None, no solver is asked, and that block gives way.
    """
    return _Descent(contacts, inset).run(whole)


def mechanism(contacts: Patches, inset: float) -> Collection[int]:
    """Return the blocks that give way: all of them in a small stack, else the first found."""
    if not 0 < len(contacts.top_down) <= program.LARGE:
        return balance(contacts, inset).gives_way
    shapes = [patch.inset(inset, contacts.noise) for patch in contacts.patches]
    return program.solve(contacts, shapes, contacts.top_down).gives_way


class _Descent:
    def __init__(self, contacts: Patches, inset: float) -> None:
        self.contacts = contacts
        self.inset = inset
        self.pushes: dict[int, Push] = {}
        self.reached: set[int] = set()
        self.budget = 4 * len(contacts.top_down)  # Blocks, summed over all the parts solved.

    @cached_property
    def shapes(self) -> list[Polygon]:
        """Every patch at once, which only the solver needs."""
        return [patch.inset(self.inset, self.contacts.noise) for patch in self.contacts.patches]

    def run(self, whole: int | None) -> Balance:
        contacts, patches = self.contacts, self.contacts.patches
        certain: set[int] = set()  # Patches whose force could not be any other.
        for i in contacts.top_down:
            self.reached.add(i)
            under = {}
            for k in contacts.under[i]:
                if shape := patches[k].inset(self.inset, contacts.noise):
                    under[k] = shape
                else:
                    certain.add(k)
            if not under:
                return Balance({}, contacts.with_load(i))
            load = self._load_on(i)
            known = certain.issuperset(contacts.over[i])
            if self._pass_down(load, under):
                if known and len(under) == 1:
                    certain.update(under)
            elif known and (beyond := self._overhang(load, under)) > 0:
                return Balance({}, contacts.with_load(i), beyond=beyond)
            elif whole is None:
                return Balance({}, [i])
            elif (final := self._mend(i, whole)) is not None:
                return final
        return Balance(self.pushes)

    def _load_on(self, i: int) -> Push:
        total = self.contacts.blocks[i].mass
        x, y = self.contacts.centre(i)
        for k in self.contacts.over[i]:
            if k in self.pushes:
                force, px, py = self.pushes[k]
                total += force
                x += (px - x) * force / total
                y += (py - y) * force / total
        return total, x, y

    def _pass_down(self, load: Push, under: dict[int, Polygon]) -> bool:
        if len(under) == 1:
            shares = None if self._overhang(load, under) > 0 else [load]
        else:
            shares = _share(load, list(under.values()))
        if shares is not None:
            self.pushes.update(zip(under, shares, strict=True))
        return shares is not None

    def _overhang(self, load: Push, under: dict[int, Polygon]) -> float:
        _, x, y = load
        first, base = next(iter(under.items()))
        if len(under) > 1:
            base = polygon.hull((p for shape in under.values() for p in shape), self.contacts.noise)
        elif not self.contacts.patches[first].outline:
            return max(base[0][0] - x, x - base[2][0], base[0][1] - y, y - base[2][1])
        return -polygon.depth(base, x, y)

    def _mend(self, tipping: int, whole: int) -> Balance | None:
        """Shift the forces around a block until it holds, or else settle the whole stack."""
        contacts = self.contacts
        part, rings = {tipping}, 1
        while len(contacts.top_down) > whole and self.budget > 0:
            for _ in range(rings):
                part |= self._neighbours(part)
            rings *= 2
            self.budget -= len(part)
            if self._rebalance(sorted(part & self.reached)):
                return None
            loosened = program.solve(contacts, self.shapes, sorted(part))
            if not loosened.holds:
                return Balance({}, loosened.gives_way)
        return program.solve(contacts, self.shapes, contacts.top_down)

    def _neighbours(self, part: set[int]) -> set[int]:
        contacts = self.contacts
        touching = (contacts.patches[k] for i in part for k in contacts.under[i] + contacts.over[i])
        return {i for patch in touching for i in patch[:2] if contacts.is_free(i)}

    def _rebalance(self, part: list[int]) -> bool:
        """Balance a part without disturbing the blocks around it that balance already."""
        contacts = self.contacts
        around = self.reached.difference(part)
        touching = {k for i in part for k in contacts.under[i] + contacts.over[i]}
        rim = {k for k in touching if not around.isdisjoint(contacts.patches[k][:2])}
        settled = {k: self.pushes.get(k, (0.0, 0.0, 0.0)) for k in rim}
        found = program.solve(contacts, self.shapes, part, settled, self.pushes)
        if found.holds:
            for k in touching - rim:
                self.pushes.pop(k, None)
            self.pushes.update(found.pushes)
        return found.holds


def _share(load: Push, shapes: list[Polygon]) -> list[Push] | None:
    """Spread a load over several patches as a bed of springs would. None if that fails.

    The pressure is a plane, cut off at zero. Newton's method finds which corners it reaches.
    """
    total, x, y = load
    springs = []
    for n, shape in enumerate(shapes):
        stiffness = polygon.area(shape) / len(shape)
        for px, py in shape:
            springs.append((n, stiffness, px - x, py - y))
    pressed = springs
    for _ in range(_ROUNDS):
        s = sx = sy = sxx = sxy = syy = 0.0
        for _, k, u, v in pressed:
            ku, kv = k * u, k * v
            s += k
            sx += ku
            sy += kv
            sxx += ku * u
            sxy += ku * v
            syy += kv * v
        a, b, c = sxx * syy - sxy * sxy, sxy * sy - sx * syy, sx * sxy - sxx * sy
        determinant = s * a + sx * b + sy * c
        if determinant <= 1e-6 * s * sxx * syy:  # The springs are in a line, or nearly.
            return None
        reached = [spring for spring in springs if a + b * spring[2] + c * spring[3] >= 0]
        if reached == pressed:
            break
        pressed = reached
    else:
        return None
    sums = [[0.0, 0.0, 0.0] for _ in shapes]
    scale = total / determinant
    for n, k, u, v in pressed:
        force, own = scale * k * (a + b * u + c * v), sums[n]
        own[0] += force
        own[1] += force * u
        own[2] += force * v
    return [
        (f, x + mx / f, y + my / f) if f > 0 else (0.0, *shape[0])
        for (f, mx, my), shape in zip(sums, shapes, strict=True)
    ]
