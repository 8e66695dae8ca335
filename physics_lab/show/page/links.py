"""A link for each case, made from its name so that it outlives a change of order."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from physics_lab.core.answer import Json

_LONGEST = 60  # Characters of a name.


def links(names: Iterable[str]) -> Iterator[Json]:
    """Yield each case's `link`, and its `ascii_link` if the first release gave it another."""
    seen: Counter[str] = Counter()

    def link(spelt: str) -> str:
        slug = re.sub("-+", "-", spelt)[:_LONGEST].strip("-")
        seen[slug] += 1
        return f"case/{slug}" + (f"/{seen[slug]}" if seen[slug] > 1 or not slug else "")

    for name in names:
        plain = link(re.sub("[^a-z0-9]", "-", name.lower()))
        spelt = "".join(map(_in_link, unicodedata.normalize("NFC", name).lower()))
        if spelt[:_LONGEST].isascii():
            yield {"link": plain}
        else:
            yield {"link": link(spelt), "ascii_link": plain}


def _in_link(character: str) -> str:
    """Keep letters, digits, the marks that some scripts spell with, and pictures."""
    category = unicodedata.category(character)
    return character if category[0] in "LNM" or category == "So" else "-"
