"""The ways in which a spreadsheet spells a unit. Units are compared, and never converted."""

import re

MILLIMETRES = {"mm": 1.0, "cm": 10.0, "m": 1000.0, "in": 25.4, "ft": 304.8}  # In each.

_SPELLINGS = {
    "mm": "mm|millimet(?:re|er)s?",
    "cm": "cm|centimet(?:re|er)s?",
    "m": "m|met(?:re|er)s?",
    "in": 'in|inch|inches|"',
    "ft": "ft|foot|feet",
    "kg": "kgs?|kilos?|kilograms?",
    "g": "g|grams?",
    "lb": "lbs?|pounds?",
    "degrees": "°|deg|degrees?",
    "rad": "rad|radians?",
}

UNIT_WORDS = "|".join(_SPELLINGS.values())  # A regular expression.

_ANY = re.compile("|".join(f"(?P<{unit}>{words})" for unit, words in _SPELLINGS.items()))


def standard_unit(typed: str) -> str:
    """Return a unit's short name, or else the word itself."""
    word = typed.strip(" .").lower()
    return known.lastgroup or word if (known := _ANY.fullmatch(word)) else word
