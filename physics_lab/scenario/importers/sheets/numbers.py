"""Numbers as spreadsheets write them, with a decimal point or a decimal comma."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, NamedTuple

from physics_lab.scenario.importers.sheets.cells import Exact

Mark = Literal["point", "comma"]

_DIGITS = re.compile("[0-9]{1,60}")  # Most cells, so they go the short way.
_NUMBER = re.compile(r"'?([-+]?) ?([0-9.,][0-9.,' ]{0,60}?)([eE][-+]?[0-9]{1,3})? ?([a-zA-Z°\"]*)")
_NEGATIVE = re.compile(r"\(([0-9., ]+)\)|([0-9., ]+)-")  # As accounts have them.
_WIDE = re.compile("[\uff0b-\uff19]+")  # Digits and signs from an East Asian keyboard.
_PLAIN = str.maketrans("−–\xa0\u202f\u2009\u2019", "--   '")

# The whole part may be in groups of three, parted by the other mark, a space or an apostrophe.
_FORMS: dict[Mark, re.Pattern[str]] = {
    "point": re.compile(r"([0-9]*|[1-9][0-9]{0,2}(?:[, '][0-9]{3})+)(?:\.([0-9]*))?"),
    "comma": re.compile(r"([0-9]*|[1-9][0-9]{0,2}(?:[. '][0-9]{3})+)(?:,([0-9]*))?"),
}


class Numeral(NamedTuple):
    """What a cell is worth under each decimal mark that can read it, and its unit, if any."""

    readings: dict[Mark, float]
    unit: str


def numeral(text: str) -> Numeral:
    if isinstance(text, Exact) or _DIGITS.fullmatch(text):
        return Numeral(dict.fromkeys(_FORMS, float(text)), "")
    readings: dict[Mark, float] = {}
    text = unicodedata.normalize("NFKC", text) if _WIDE.fullmatch(text) else text.translate(_PLAIN)
    if accounting := _NEGATIVE.fullmatch(text):
        text = f"-{accounting[1] or accounting[2]}"
    if not (parts := _NUMBER.fullmatch(text)):
        return Numeral(readings, "")
    sign, digits, exponent, unit = parts.groups("")
    for mark, form in _FORMS.items():
        if (match := form.fullmatch(digits)) and any(match.groups()):
            whole = re.sub("[^0-9]", "", match[1])
            if not exponent or whole == match[1]:
                readings[mark] = float(f"{sign}{whole or 0}.{match[2] or 0}{exponent}")
    return Numeral(readings, unit.lower())


def decimal_mark(numerals: Iterable[Numeral], delimiter: str) -> Mark | None:
    """Return the mark by which to read a number such as 1.234, if the file leaves no doubt."""
    shown: set[Mark] = set()  # By numbers that only one mark can read.
    decimals: set[Mark] = set()  # The marks that are written in the doubtful ones.
    for readings, _ in numerals:
        if len(readings) == 1:
            shown.update(readings)
        elif len(set(readings.values())) > 1:
            decimals.add(min(readings, key=lambda mark: abs(readings[mark])))
    if shown:
        return shown.pop() if len(shown) == 1 else None
    # A spreadsheet parts cells by commas where it writes points, and else by semicolons.
    usual: dict[str, Mark] = {",": "point", ";": "comma", " ": "point"}
    return usual[delimiter] if decimals == {usual.get(delimiter)} else None
