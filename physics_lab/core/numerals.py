"""Numbers that remember their spelling, so that the row `010` is not read as ten."""


class TypedInt(int):
    text: str


class TypedFloat(float):
    text: str


def as_typed(value: object) -> object:
    """Return a number as the text that was typed for it, and anything else unchanged."""
    if isinstance(value, TypedInt | TypedFloat):
        return value.text
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    return value
