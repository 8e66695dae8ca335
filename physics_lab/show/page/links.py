"""A link for each case, made from its name so that it outlives a change of order."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

_LONGEST = 60  # Characters of a name.


def links(names: Iterable[str]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for name in names:
        spelt = "".join(map(_in_link, unicodedata.normalize("NFC", name).lower()))
        slug = re.sub("-+", "-", spelt)[:_LONGEST].strip("-")
        seen[slug] += 1
        yield f"case/{slug}" + (f"/{seen[slug]}" if seen[slug] > 1 or not slug else "")


def _in_link(character: str) -> str:
    """Keep letters, digits, the marks that some scripts spell with, and pictures."""
    category = unicodedata.category(character)
    return character if category[0] in "LNM" or category == "So" else "-"
