"""What the rules refuse."""


class IllegalMove(ValueError):
    """The rules forbid this move."""
