"""What moves, and how, in the user's names."""

from physics_lab.core.phrases import MOST_NAMED, listed
from physics_lab.kinds.boxes.answer import BoxAnswer, Direction

_VERBS = {
    "tips": ("tips", "tip"),
    "slides": ("slides", "slide"),
    "rolls": ("rolls", "roll"),
    "unsupported": ("is unsupported", "are unsupported"),
}


def what_moves(answer: BoxAnswer | Direction, most: int = MOST_NAMED) -> str:
    """Write "lid tips; A and B slide", or nothing if nothing moves."""
    by_way: dict[str, list[tuple[int, str]]] = {}
    for movement in answer.movements:
        by_way.setdefault(movement.how, []).extend(
            zip(movement.blocks, movement.names, strict=True)
        )
    return "; ".join(
        f"{listed([name for _, name in sorted(blocks)], most)} {_VERBS[how][len(blocks) > 1]}"
        for how, blocks in by_way.items()
    )
