"""Small pieces of text, and keeping a user's from being taken for anything but text."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

# Controls, surrogates, unassigned code points and line separators; then the bidi overrides.
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Cn", "Zl", "Zp"}
_UNSAFE = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """Spell out, as \\x1b, each character that would drive a terminal or is illegal in XML."""
    if text.isprintable():
        return text
    return "".join(
        ascii(c)[1:-1] if c in _UNSAFE or unicodedata.category(c) in _UNSAFE_CATEGORIES else c
        for c in text
    )


def cell_text(cell: Sequence[int]) -> str:
    return f"({cell[0]}, {cell[1]})"


def counted(number: int, noun: str) -> str:
    """Write "1 bounce" or "3 bounces"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def unmet_text(unmet: Mapping[str, int]) -> str:
    """Write {"score": 120, "gem 0": 4, "blockers": 1} as "120 points, 4 of gem 0, 1 blocker"."""
    nouns = {"score": "point", "blockers": "blocker", "bubbles": "bubble"}
    nouns |= {"jelly": "jelly layer", "ingredients": "ingredient", "locks": "lock", "bombs": "bomb"}
    nouns |= {"lightning": "lightning gem", "rainbows": "rainbow", "specials": "special gem"}
    return ", ".join(
        counted(count, nouns[part]) if part in nouns else f"{count:,} of {part}"
        for part, count in unmet.items()
    )


def distinct(names: Iterable[str]) -> Iterator[str]:
    """Number each name that has come before: "wall", "wall #2"."""
    taken: set[str] = set()
    counts: Counter[str] = Counter()
    for name in names:
        numbered = name
        while numbered in taken:
            counts[name] += 1
            numbered = f"{name} #{counts[name] + 1}"
        taken.add(numbered)
        yield numbered
