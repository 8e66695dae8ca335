"""A stack as it is drawn. Lengths are in block widths, from the middle of the stack.

origin, width   lead back to the case's own lengths
meshes, shapes  the meshes that differ, and the index of each block's
sizes, start    each block's extents, and the pose of its centroid [x, y, z, qx, qy, qz, qw]
names, masses, loads, side_loads, limits   of each block, for people to read
layers          the number of each block's layer, from 0
boxes           of a stack: the lowest corner and the extents of each block, in the case's lengths
fixed, pulled, probed, overloaded, loose   lists of blocks
groups          the `name` and the `blocks` of each
deck, container None, or the lowest and the highest corner
pushes          the steady forces
judged          how many of the blocks the evidence is about: fewer than all where a build fails
bounds          the lowest and the highest corner of what a camera should hold
across          0 or 1: the axis along which there is most to see
gravity         its `way`, a unit vector, and its `label`
seen            by rule that applies: its `balance` (of, centre, foot, polygon)  and its `moves`
forces, crowded the contact forces, and whether they are too many to draw through the blocks
film            None, or the engine's frames, with its own `moves` and `gravity`
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from physics_lab.core.answer import Json
from physics_lab.engines.poses import Array, placed
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.kind import JudgedStack
from physics_lab.kinds.registry import witness_named
from physics_lab.kinds.stack.case import StackCase
from physics_lab.show.boxes import evidence
from physics_lab.show.boxes.columns import layers
from physics_lab.show.boxes.film import film_of
from physics_lab.show.boxes.meshes import meshes_of, size_of, vertices_at
from physics_lab.show.boxes.scale import Scale, figure, rounded
from physics_lab.show.text import printable
from physics_lab.show.view import Drawing
from rules.bodies import Body
from rules.stack.block import Solid, as_body

_FOLLOWED = 0.9  # How far a camera follows falling blocks, as a share of the stack's extent.
_SCENERY = 3  # How far it looks for the ends of a deck or a container, in the same unit.
_SHEET_DIGITS = 4  # Of a block width, on a loading sheet.
_DECK = 0.06  # A deck's thickness, as a share of its width.


class _Unjudged(StackCase):
    """A stack that is in error is drawn as it is written, since judging it is what failed."""

    def to_blocks(self) -> list[Solid]:
        return self.written_blocks()


def drawing_of(judged: JudgedStack) -> Drawing:
    case, recording, exact = judged.case, judged.recording, judged.exact
    if isinstance(case, StackCase) and not judged.answered:
        case = _Unjudged.model_construct(case.model_fields_set, **dict(case))
    blocks = case.to_blocks()
    bodies, scale = list(map(as_body, blocks)), Scale(blocks)
    frames = _frames(bodies, recording)
    first, last = scale.poses(frames[[0, -1]])
    drawing = _blocks(case, bodies, scale) | {
        "start": rounded(first),
        "loads": exact.loads and list(map(figure, exact.loads)),
        "side_loads": exact.side_loads and list(map(figure, exact.side_loads)),
        "overloaded": exact.overloaded,
        "loose": [],
        "probed": [],
        "layers": layers(blocks),
        "pushes": evidence.push_arrows(case.steady_forces(), bodies, scale),
        "judged": exact.failing_step or len(blocks),
        "gravity": evidence.gravity(case, exact),
        "exact": judged.kind.exact_rule,
        "seen": {
            rule: evidence.seen_by(judged, rule, bodies, scale)
            for rule, answer in judged.answers.items()
            if not answer.does_not_apply
        },
        "forces": evidence.contact_arrows(exact.forces, scale),
        "crowded": len(exact.forces) > evidence.CROWD,
        "film": None,
    }
    if recording and judged.engine:
        engine = witness_named(judged.engine, judged.kind.name).title
        moves = evidence.moves(case, judged.truth, engine, bodies)
        own = {"moves": moves, "gravity": evidence.gravity(case, judged.truth)}
        drawing["film"] = film_of(recording, frames, scale) | own
    if case.kind == "stack":
        spans = np.reshape([body.bounds for body in bodies], (-1, 3, 2))
        digits = _SHEET_DIGITS - math.floor(math.log10(scale.width))
        drawing["boxes"] = rounded(np.hstack([spans[..., 0], np.ptp(spans, axis=2)]), digits)
    drawing |= _scenery(case, scale)
    drawing["bounds"] = rounded(_bounds(drawing, first, last))
    drawing["across"] = _across(drawing, first, last, judged.answers.get("support", BoxAnswer()))
    return drawing


def bare_drawing(
    blocks: Sequence[Solid], poses: ArrayLike | None = None, recording: Json | None = None
) -> Drawing:
    """Draw the boxes of a game, which no rule has judged: where they are, or as they move."""
    bodies, scale = list(map(as_body, blocks)), Scale(blocks)
    frames = _frames(bodies, recording or (None if poses is None else {"frames": [poses]}))
    return _solids(bodies, scale) | {
        "start": rounded(scale.poses(frames[0])),
        "pulled": [recording["pulled"]] if recording else [],
        "film": recording and film_of(recording, frames, scale),
    }


def _solids(bodies: Sequence[Body], scale: Scale) -> Drawing:
    meshes, shapes = meshes_of([body.shape for body in bodies])
    return {
        "origin": scale.origin.tolist(),
        "width": scale.width,
        "meshes": meshes,
        "shapes": shapes,
        "sizes": [[float(f"{s / scale.width:.5g}") for s in size_of(b.shape)] for b in bodies],
    }


def _frames(bodies: Sequence[Body], recording: Json | None) -> Array:
    """Return poses of centroids, since the origin of a hull may lie far outside it."""
    written = [[(*b.position, *b.quaternion[1:], b.quaternion[0]) for b in bodies]]
    frames = np.array(recording["frames"] if recording else written, float)
    centroids = np.array([[body.shape.centroid] for body in bodies])
    for poses in frames if centroids.any() else ():
        poses[:, :3] = placed(centroids, poses)[:, 0]
    return frames


def _blocks(case: BoxCase, bodies: Sequence[Body], scale: Scale) -> Drawing:
    groups: dict[str, list[int]] = {}
    for index, body in enumerate(bodies):
        groups.setdefault(body.group, []).append(index)
    pull = case.pull_path()
    return _solids(bodies, scale) | {
        "names": [evidence.name_of(case, index) for index in range(len(bodies))],
        "masses": [figure(body.mass) for body in bodies],
        "limits": case.load_limits(),
        "fixed": [index for index, body in enumerate(bodies) if body.fixed],
        "pulled": [] if pull is None else [pull[0]],
        "groups": [{"name": printable(name), "blocks": of} for name, of in groups.items() if name],
    }


def _scenery(case: BoxCase, scale: Scale) -> Drawing:
    deck, container = case.deck, case.container
    return {
        "deck": deck and rounded(scale.points([(0, 0, -_DECK * min(deck)), (*deck, 0)])),
        "container": container and rounded(scale.points([(0, 0, 0), container])),
    }


def _bounds(drawing: Drawing, first: Array, last: Array) -> Array:
    start, end = (np.vstack(vertices_at(drawing, poses)) for poses in (first, last))
    low, high = np.minimum(start.min(axis=0), (np.inf, np.inf, 0)), start.max(axis=0)
    extent = (high - low).max()
    tails = [force[3:6] for force in drawing["forces"]] + [
        placed(np.array([[push["at"]]]), first[[push["on"]]])[0, 0] - push["arrow"]
        for push in drawing["pushes"]
    ]
    scenery = np.reshape([*(drawing["deck"] or ()), *(drawing["container"] or ()), *tails], (-1, 3))
    followed = _FOLLOWED * (2 if drawing["pulled"] else 1)  # A tower may ride out on its block.
    held = np.vstack(
        [low, high]
        + [
            points.clip(low - reach * extent, high + reach * extent)
            for points, reach in ((end, followed), (scenery, _SCENERY))
        ]
    )
    return np.array([held.min(axis=0), held.max(axis=0)])


def _across(drawing: Drawing, first: Array, last: Array, support: BoxAnswer) -> int:
    """Choose the axis of the lean, or else of the movement, the overhang, thrust or spread."""
    if any(lean := np.abs((drawing["film"] or drawing)["gravity"]["way"][:2])):
        return int(lean.argmax())
    moved = abs(last - first)[:, :2].sum(axis=0)
    if moved.max() > 0.2:
        return int(moved.argmax())
    if support.stands is not True and support.polygon and support.centre:
        return int(abs(np.mean(support.polygon, axis=0) - support.centre[:2]).argmax())
    arrows = np.reshape([force[:6] for force in drawing["forces"]], (-1, 6))
    thrust = abs(arrows[:, :2] - arrows[:, 3:5]).sum(axis=0)
    spread = thrust if thrust.max() > 0.05 else np.ptp(first[:, :2], axis=0)
    return int(spread[1] > 1.1 * spread[0])
