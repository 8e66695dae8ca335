"""The colours in which gems are shown."""

from physics_lab.show.palette import PALETTE

_INITIALS = "RGBYPO"  # Of the first colours of the palette.


def colours_for(letters: str) -> list[str]:
    """List a colour for each digit. Where gems go by letters, R is red, G is green, and so on."""
    named = dict(zip(_INITIALS, PALETTE, strict=False))
    own = [named.pop(letter.upper(), None) for letter in letters.ljust(len(PALETTE))]
    spare = iter([colour for colour in PALETTE if colour not in own])
    return [colour or next(spare) for colour in own]


def colour_of(gem: str, letters: str = "") -> str:
    """Choose the colour of a gem that is written in digits, as #rrggbb."""
    return colours_for(letters)[int(gem[0])] if gem[0] in "0123456" else "#f2f2f2"
