"""What a data set says of each block of a tower."""

from typing import Any

from physics_lab.kinds.jenga.case import JengaCase
from rules.jenga import resting
from rules.jenga.by_rule import prospect


def block_labels(case: JengaCase, stands: object) -> dict[str, list[Any]]:
    """Return lists in the order of the blocks. Only a level tower that stands has labels."""
    tower = case.tower
    nothing = [None] * len(tower.places)
    labels: dict[str, list[Any]] = {
        "places": [list(place) for place in tower.places],
        "heights": list(tower.heights),
    }
    labelled = stands is True and not case.leans and case.pull is None
    if not labelled or (rest := resting.at_rest(tower)) is None:
        return labels | dict.fromkeys(("loads", "loose", "pull_forces", "outcomes"), nothing)
    loose = set(resting.loose(tower, rest))
    prospects = [prospect(tower, rest, place, case.friction) for place in tower.places]
    return labels | {
        "loads": rest.loads.round(4).tolist(),
        "loose": [place in loose for place in tower.places],
        "pull_forces": [round(force, 4) for force, _ in prospects],
        "outcomes": [outcome for _, outcome in prospects],
    }
