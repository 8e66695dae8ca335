"""Families of stacks as people bring them: uneven, gappy, thin, slender, heavy or on a slope.

Each draws the keys of a case. None asks a rule or an engine what it has made, and all but
`interlocked` have stacks that fall among those that do not.
"""

import itertools
import math
import random
from collections.abc import Callable

from physics_lab.kinds.stack.site import Keys, Site, between, spread


def _carton(rng: random.Random) -> tuple[float, float, float]:
    return rng.randrange(200, 601, 10), rng.randrange(150, 401, 10), rng.randrange(100, 401, 10)


def _friction(rng: random.Random, low: float = 0.2, high: float = 0.9) -> float:
    return between(rng, low, high)


def _uneven(rng: random.Random) -> Keys:
    """Courses of cartons whose heights differ by 0.5 to 40 mm, with tight or open joints."""
    site, (length, width, height) = Site(rng), _carton(rng)
    scatter, joint = spread(rng, 0.5, 40), rng.choice((0, spread(rng, 0.5, 30)))
    count, rows, start = rng.randint(2, 3), rng.choice((1, 1, 2)), 0.0
    for course in range(rng.randint(2, 3)):
        across = rng.uniform(-0.3, 0.3) * width * bool(course)
        for column, row in itertools.product(range(count), range(rows)):
            size = (length, width, round(height + rng.uniform(0, scatter), 1))
            site.put(size, start + column * (length + joint), across + row * (width + joint))
        start += rng.uniform(0.1, 0.75) * length
        count = max(1, count - (rng.random() < 0.75))
    return site.keys(friction=_friction(rng))


def _step(rng: random.Random) -> Keys:
    """A box, squat or tall, across two supports of which one is a little lower."""
    site, (length, width, height) = Site(rng), _carton(rng)
    joint = rng.choice((0, spread(rng, 0.5, 20)))
    site.put((length, width, height), -length / 2, fixed=rng.random() < 0.2)
    site.put((length, width, height - site.gap()), length / 2 + joint)
    foot = spread(rng, 60, 500)
    x, size = rng.uniform(-0.15, 0.4) * foot, (foot, width, min(foot * spread(rng, 0.3, 30), 2000))
    site.put(size, x, yaw=rng.choice((0, 0, round(rng.uniform(-20, 20), 1))))
    if rng.random() < 0.3:
        site.put((foot, 0.8 * width, rng.uniform(50, 300)), x + rng.uniform(-0.3, 0.3) * foot)
    return site.keys(friction=_friction(rng))


def _gaps(rng: random.Random) -> Keys:
    """Boxes that brake toward a wall, lean toward a neighbour, or tip between two."""
    site, (length, width, height) = Site(rng), _carton(rng)
    friction, fixed, layout = _friction(rng), rng.random() < 0.5, rng.randrange(3)
    site.put((length, width, height), 0)
    if layout == 0:
        edge = length / 2
        for _ in range(rng.randrange(3)):
            edge = site.put((length, width, height), edge + site.gap() + length / 2).position[0]
            edge += length / 2
        if rng.random() < 0.4:
            site.put((0.8 * length, width, rng.uniform(100, 700)), 0)
        site.put((50, 3 * width, spread(rng, 60, 1500)), edge + site.gap() + 25, fixed=True)
        return site.keys(friction=friction, acceleration=[-round(rng.uniform(0.1, 1), 2), 0])
    top = (length * rng.uniform(1, 2), width, spread(rng, 30, 600))
    x = length / 2 + rng.uniform(-0.1, 0.3) * length
    site.put(top, x)
    faces = [(x + top[0] / 2, 1), (min(x - top[0] / 2, -length / 2), -1)]
    for face, side in faces[:layout]:
        size = (400, width, height + top[2] * rng.uniform(0.5, 2))
        site.put(size, face + side * (site.gap() + 200), fixed=fixed)
    return site.keys(friction=friction, acceleration=[0, rng.choice((0, 0, 0.01))])


def _sliver(rng: random.Random) -> Keys:
    """A box that reaches one or two of its supports by a sliver, square or slightly askew."""
    site, (length, width, height) = Site(rng), _carton(rng)
    reaches = [spread(rng, 0.2, 20), rng.choice((spread(rng, 0.2, 20), rng.uniform(20, 90)))]
    for side, reach in zip((-1, 1), reaches, strict=True):
        yaw = rng.choice((0, round(rng.uniform(-1, 1), 2)))
        site.put((length, width, height), side * (length - reach), yaw=yaw)
    y = rng.uniform(-0.7, 0.7) * width
    site.put((length, width * rng.uniform(1, 2), height), 0, y)
    if rng.random() < 0.3:
        site.put((length / 2, width / 2, height), rng.uniform(-0.2, 0.2) * length, y)
    return site.keys(friction=_friction(rng))


def _sheet(rng: random.Random) -> Keys:
    """Cartons with light sheets of 0.5 to 10 mm between them, level or on a slope."""
    site, (length, width, _) = Site(rng), _carton(rng)
    x, wander = 0.0, rng.uniform(0, 0.6)
    site.put((length, width, rng.uniform(100, 300)), 0)
    for _ in range(rng.randint(1, 2)):
        wide = rng.choice((1, rng.uniform(1, 1.5)))
        site.put((length * wide, width * wide, spread(rng, 0.5, 10)), x)
        x += rng.uniform(-0.3, 1) * wander * length
        site.put((length, width, rng.uniform(100, 300)), x)
    return site.keys(friction=_friction(rng), tilt=rng.choice((0, round(rng.uniform(0, 35), 1))))


def _post(rng: random.Random) -> Keys:
    """A post 5 to 120 times as tall as wide: alone, near an edge, capped, or beside a stack."""
    site, side, slenderness = Site(rng), spread(rng, 15, 100), spread(rng, 5, 120)
    post, layout = (side, side * rng.choice((1, 1, 3)), side * slenderness), rng.randrange(4)
    if layout == 0:
        site.put(post, 0)
        return site.keys(tilt=round(math.degrees(rng.uniform(0, 2) / slenderness), 3))
    if layout == 1:
        site.put((8 * side, 8 * side, 3 * side), -4 * side, fixed=rng.random() < 0.5)
        site.put(post, rng.uniform(-0.7, 0.4) * side)
    elif layout == 2:
        site.put(post, 0)
        site.put((4 * side, 4 * side, side), rng.uniform(0, 0.9) * side)
    else:
        site.put(post, -6 * side)
        site.put((2 * side,) * 3, 0)
        site.put((2 * side,) * 3, rng.uniform(0.7, 1.3) * side)
    return site.keys(friction=_friction(rng))


def _overhang(rng: random.Random) -> Keys:
    """Up to 32 planks off a table, each out by a share of the most that the harmonic stack has."""
    site, length = Site(rng), rng.uniform(75, 400)
    plank = (length, length / rng.uniform(2, 5), length / rng.uniform(5, 15))
    count, share = round(spread(rng, 3, 32)), rng.uniform(0.7, 1.15)
    site.put((2 * length, length, 20), -length, fixed=True)
    x = -length / 2
    for above in range(count, 0, -1):
        x += share * length / (2 * above)
        site.put(plank, x, mass=0.1)
    return site.keys(friction=_friction(rng))


def _masses(rng: random.Random) -> Keys:
    """A column or a bridge of boxes whose masses differ by up to 3,000 to 1."""
    site, ratio, x = Site(rng), spread(rng, 10, 3000), 0.0
    if rng.random() < 0.4:
        length, width, height = _carton(rng)
        for side in (-1, 1):
            site.put((length, width, height), side * 0.7 * length, mass=spread(rng, 1, ratio))
        site.put((3.4 * length, width, 40), 0, mass=spread(rng, 1, ratio))
        site.put((length / 2, width, height), rng.uniform(0, 1.65) * length, mass=ratio)
    else:
        for _ in range(rng.randint(2, 5)):
            block = site.put(_carton(rng), x, mass=rng.choice((1, ratio, spread(rng, 1, ratio))))
            x += rng.uniform(-0.3, 0.5) * block.size[0]
    return site.keys(friction=_friction(rng))


def _slope(rng: random.Random) -> Keys:
    """One or two columns on a slope, or on a deck that brakes or turns."""
    site, (length, width, _) = Site(rng), _carton(rng)
    x = 0.0
    for _ in range(rng.randint(1, 2)):
        for _ in range(rng.randint(1, 3)):
            shrunk = rng.choice((1, rng.uniform(0.6, 1)))
            size = (length * shrunk, width * shrunk, rng.uniform(100, 400))
            site.put(size, x + rng.uniform(-0.5, 0.5) * (length - size[0]))
        x += length + rng.choice((0, site.gap()))
    if rng.random() < 0.5:
        return site.keys(friction=_friction(rng, 0.1, 1), tilt=round(rng.uniform(0, 35), 1))
    thrown = [round(rng.uniform(-0.5, 0.5), 2) for _ in range(2)]
    return site.keys(friction=_friction(rng, 0.1, 1), acceleration=thrown)


def _interlocked(rng: random.Random) -> Keys:
    """A sound pallet: two to four full layers that cross, of cartons 150 to 153 mm high."""
    site, joint = Site(rng), rng.choice((0, 0, 2, 5))
    columns, rows = rng.choice(((2, 2), (3, 2)))  # Squares of 400 mm, each of two cartons.
    for layer in range(rng.randint(2, 4)):
        shift = 40 * (layer % 2)
        for column, row, half in itertools.product(range(columns), range(rows), (-100, 100)):
            x, y = column * 400 + shift, row * 400 + shift
            long, short, height = 400 - joint, 200 - joint, rng.randint(150, 153)
            if (layer + column + row) % 2:
                site.put((long, short, height), x, y + half, mass=5)
            else:
                site.put((short, long, height), x + half, y, mass=5)
    return site.keys()


def _slot(rng: random.Random) -> Keys:
    """A row of cartons that fills a slot, or nearly: in mid-air, on ledges or on a prop."""
    site, (length, width, _) = Site(rng), _carton(rng)
    count, height, level = rng.randint(1, 4), spread(rng, 40, 400), rng.uniform(150, 500)
    span = count * length + rng.choice((0, 0, spread(rng, 0.01, 20)))
    layout, ledge = rng.randrange(5), rng.uniform(0.1, 0.7) * length
    for x in ((), (span / 2,), (ledge / 2,), *[(ledge / 2, span - ledge / 2)] * 2)[layout]:
        site.put((ledge, width, level), x, width, fixed=rng.random() < 0.5)
    for column in range(count):
        x = length / 2 + column * (span - length) / max(count - 1, 1)
        site.put((length, width, height), x, width, held_at=level)
    if rng.random() < 0.25:
        site.put((length / 2, width / 2, height), rng.uniform(0.3, 0.7) * span, width)
    high, friction = level + 2 * height, _friction(rng)
    if rng.random() < 0.5:
        return site.keys((span, 2 * width, high), friction=friction)
    fixed = rng.random() < 0.5
    for x in (-length / 2, span + length / 2):
        site.put((length, width, high), x, width, fixed=fixed)
    return site.keys(friction=friction)


def _flush(rng: random.Random) -> Keys:
    """Cartons flush with each other and with a container that brakes, with a void or a few gone."""
    site, (length, width, height) = Site(rng), _carton(rng)
    columns, rows, layers = rng.randint(2, 3), rng.randint(1, 2), rng.randint(1, 2)
    gone = rng.choice((0, 0.3))
    for layer, column, row in itertools.product(range(layers), range(columns), range(rows)):
        if not site.blocks or rng.random() >= gone * (layer == layers - 1):
            site.put((length, width, height), (column + 0.5) * length, (row + 0.5) * width)
    voids = [rng.choice((0, 0, site.gap())) for _ in range(2)]
    high = layers * height * rng.choice((1, 1.5, rng.uniform(0.3, 1)))
    container = (columns * length + voids[0], rows * width + voids[1], high)
    hard, aside = round(rng.uniform(0.1, 0.9), 2), round(rng.uniform(-0.5, 0.5), 2)
    thrown = rng.choice(([-hard, 0], [0, -hard], [-hard, aside]))
    return site.keys(container, friction=_friction(rng, 0.1, 0.7), acceleration=thrown)


FAMILIES: dict[str, Callable[[random.Random], Keys]] = {
    "uneven": _uneven,
    "step": _step,
    "gaps": _gaps,
    "sliver": _sliver,
    "sheet": _sheet,
    "post": _post,
    "overhang": _overhang,
    "masses": _masses,
    "slope": _slope,
    "interlocked": _interlocked,
    "slot": _slot,
    "flush": _flush,
}
