"""PyBullet's connections, which are kept from one world to the next.

A connection takes 28 MB. Made afresh for each world, that memory either stays with the process or
goes back to the system every time, by the luck of the heap. Then a small case costs three times as
much. `resetSimulation` makes a new world, but keeps some settings, so each world sets all its own.
"""

from physics_lab.engines.bullet.library import pybullet

_idle: list[int] = []


def borrow() -> int:
    """Return a connection with an empty world: never 0, which users' code takes for its own."""
    try:
        return _idle.pop()
    except IndexError:
        lowest = pybullet.connect(pybullet.DIRECT)
        client: int = pybullet.connect(pybullet.DIRECT)
        pybullet.disconnect(lowest)
        return client


def give_back(client: int) -> None:
    pybullet.resetSimulation(physicsClientId=client)
    _idle.append(client)
