"""Give blocks the frictions by which their contacts get those that another program gave them.

In a stack, a contact has the smaller friction of those that its two blocks name, or else the
case's. That cannot match every set of contacts.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

Pair = tuple[int, int]


class Frictions(NamedTuple):
    usual: float  # The case's.
    own: Mapping[int, float]

    def at(self, pair: Pair) -> float:
        return min((self.own[n] for n in pair if n in self.own), default=self.usual)

    def missed(self, contacts: Mapping[Pair, float]) -> list[Pair]:
        return [pair for pair, friction in contacts.items() if self.at(pair) != friction]


def bracket(contacts: Mapping[Pair, float], floor: int | None) -> tuple[Frictions, Frictions]:
    """Return frictions that make no contact too rough, and ones that make none too smooth."""
    pairs: dict[int, dict[Pair, float]] = defaultdict(dict)
    for pair, friction in contacts.items():
        for n in {*pair} - {floor}:
            pairs[n][pair] = friction
    greatest = {n: max(own.values()) for n, own in pairs.items()}
    usual = max(contacts.values())
    rough = Frictions(usual, {n: friction for n, friction in greatest.items() if friction < usual})
    if not rough.missed(contacts):
        return rough, rough
    lowered = dict(greatest)
    for pair, friction in sorted(contacts.items(), key=lambda item: item[1]):
        if Frictions(usual, lowered).at(pair) > friction:
            lowered[min((n for n in pair if n != floor), key=lowered.__getitem__)] = friction

    def with_usual(usual: float) -> Frictions:
        """A block that names no friction takes on that of each neighbour."""
        found = Frictions(usual, own := dict(lowered))
        for n in pairs:
            before, named = found.missed(pairs[n]), own.pop(n)
            after = found.missed(pairs[n])
            if len(after) > len(before) or any(found.at(pair) > contacts[pair] for pair in after):
                own[n] = named
        return found

    tried = map(with_usual, sorted({*contacts.values()}, reverse=True)[:20])
    smooth = min(tried, key=lambda each: len(each.missed(contacts)))
    return smooth, rough if smooth.missed(contacts) else smooth
