"""From a game's landings to its figures, its faults, and the keys that its landings bear out."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from physics_lab.core.answer import Json
from physics_lab.core.intervals import wilson
from physics_lab.core.own_rules import Flaw, Survey
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.bubble.comparing import GEOMETRY
from physics_lab.kinds.bubble.conventions import FLIGHT, USUAL_STRIDE, settles
from physics_lab.kinds.bubble.measuring import fitting
from physics_lab.kinds.bubble.measuring.examples import plainest
from physics_lab.kinds.bubble.measuring.findings import Difference, Measured
from physics_lab.kinds.bubble.measuring.model import MOST_LEGS, Figures, Shots
from rules.bubble import Board, Flight, exact
from rules.bubble.grid import Cell, width

FEWEST = 100  # Landings. With fewer, a wall is known no better than from a single shot.

_FEWEST_BOARDS = 20  # On fewer, a smaller contact can pass for a higher launcher, and so on.
_FLAT = 25  # Degrees above level. No launcher that we know of stops short of this.
# Share of the shots with at most one bounce that the fit may have no account of. In sound games
# it is under 0.01.
_MOST_STRAYS = 0.025
_FEWEST_STRAYS = 15  # Fewer may come of a poor fit to a small sample.
_LIKELIER = 3  # Times, that a fault must make a landing for the landing to be laid to it.


@dataclass(frozen=True)
class _Landing:
    place: int  # Among the samples.
    case: BubbleCase
    angle: float
    cell: Cell

    @cached_property
    def board(self) -> Board:
        return self.case.position

    @cached_property
    def flight(self) -> Flight:
        return exact(self.board, self.angle)

    @property
    def is_exact(self) -> bool:
        return self.flight.cell == self.cell

    @property
    def rise(self) -> float:
        return min(self.angle, 180 - self.angle)

    @property
    def is_telling(self) -> bool:
        """Each bounce blurs a shot, so one that has many tells next to nothing."""
        grid = self.board.grid
        climb = grid.launcher_y - len(self.board.rows) * grid.row_height
        return climb / math.tan(math.radians(self.rise)) < MOST_LEGS / 3 * (width(grid) - 1)


def survey(samples: Sequence[Json]) -> Survey[BubbleCase] | None:
    """Return None if every landing is the exact one, since there is then nothing to measure."""
    landings = _of_one_game(samples)
    if all(landing.is_exact for landing in landings):
        return None
    distinct = list(
        {(each.board.grid, *each.board.bubbles, each.angle): each for each in landings}.values()
    )
    telling = [each for each in distinct if each.is_telling]
    if len(telling) < FEWEST:
        few = f"That takes {FEWEST} different shots, and there were {len(telling)}."
        return Survey(remarks=(f"The game's walls were not measured. {few}",))

    boards = len({(*each.board.bubbles,) for each in telling})
    if boards < _FEWEST_BOARDS:
        shots = _shots(telling)
        measured = Measured(telling[0].case, shots, fitting.fit(shots, fitting.WALLS), True)
        few = f"Its other figures take {_FEWEST_BOARDS} different boards, and there were {boards}."
        return _reported(measured, landings, few)

    fit = fitting.fit(shots := _shots(telling))
    limit, note = _aim_limit(distinct, fit.game), ""
    if limit and sum(each.rise >= limit for each in telling) >= FEWEST:
        landings, telling = ([n for n in each if n.rise >= limit] for each in (landings, telling))
        fit = fitting.fit(shots := _shots(telling))
        note = f"Shots that are flatter than {limit:g}° land as if aimed at {limit:g}°."
    simple = np.array([each.flight.bounces <= 1 for each in telling])
    strays = [*itertools.compress(telling, simple & fitting.unexplained(shots, fit.game))]
    count = int(simple.sum())
    if len(strays) >= _FEWEST_STRAYS and wilson(len(strays), count)[0] > _MOST_STRAYS:
        return Survey(flaws=(_misfit(strays, count),))
    measured = Measured(telling[0].case, shots, fit, False)
    fits = len(strays) <= _MOST_STRAYS * count
    return _reported(
        measured, landings, note, _borne_out(measured, landings, limit) if fits else ""
    )


def _reported(
    measured: Measured, landings: Sequence[_Landing], note: str, keys: str = ""
) -> Survey[BubbleCase]:
    remedy = f" If the game is meant so, set '{keys}'." if keys else ""
    flaws = tuple(_flaw(measured, landings, each, remedy) for each in measured.differences())
    settings = dict.fromkeys((FLIGHT, "wrong cell"), keys) if keys and not flaws else {}
    remark = f"{_in_words(measured.figures(), len(measured.shots.maps))} {note}".strip()
    return Survey(measured.figures(), (remark,), flaws, settings)


def _of_one_game(samples: Sequence[Json]) -> list[_Landing]:
    """Of cases that differ in what is to be measured, take the commonest kind."""
    games = defaultdict(list)
    for place, sample in enumerate(samples):
        case = BubbleCase.model_validate(sample["case"])
        game = width(case.grid), sample["case"].get("contact"), case.stride, case.row_height
        games[game].append(
            _Landing(place, case, sample["case"]["shot"]["angle"], tuple(sample["cell"]))
        )
    return max(games.values(), key=len, default=[])


def _shots(landings: Sequence[_Landing]) -> Shots:
    return fitting.as_shots([(each.board, each.angle, each.cell) for each in landings])


def _aim_limit(landings: Sequence[_Landing], game: Figures) -> float:
    """Return the angle above level at which the launcher seems to stop, or 0."""
    if not (flat := [each for each in landings if each.rise < _FLAT]):
        return 0
    shots, limits = _shots(flat), np.arange(0, _FLAT, 0.25)
    angles, scores = shots.frames[:, -1].copy(), []
    for limit in limits:
        shots.frames[:, -1] = angles.clip(limit, 180 - limit)
        scores.append(fitting.score(shots, game))
    return float(limits[np.argmax(scores)]) if max(scores) - scores[0] > 2 * fitting.TELLING else 0


def _borne_out(measured: Measured, landings: Sequence[_Landing], limit: float) -> str:
    """Return keys under which every landing is right, if the measured figures give any."""
    case, game = measured.case, measured.fit.game
    wrong = {name for each in measured.differences() for name in each.mended}
    if not wrong <= {"contact", "launcher_x", "launcher_y", "row_height", *fitting.OF_A_STRIDE}:
        return ""  # No key says so, and a stride would only hide it.
    keys: dict[str, Any] = {"aim": [limit, 180 - limit]} if limit else {}
    if "row_height" in measured.fit.freed:
        keys["row_height"] = round(case.row_height + game.row_height, 3)
    if {"launcher_x", "launcher_y", "row_height"} & {*measured.fit.freed}:
        at = case.grid.launcher_x + game.launcher_x, case.grid.launcher_y + game.launcher_y
        keys["launcher"] = [round(each, 2) for each in at]
    _, high = measured.figures()["contact"]["interval"]
    if "contact" in wrong or ("contact" not in case.model_fields_set and high < case.contact):
        keys["contact"] = round(game.contact, 2)
    most = min(math.ceil(20 * measured.stride[2]) / 20, 1)  # More landings must not outgrow it.
    allowed = USUAL_STRIDE if case.stride is None else case.stride
    order = fitting.chances(_shots(landings), game).argsort().tolist()  # Likeliest to fail first.
    keys = {"stride": most if "stride" in wrong else min(most, allowed or most)} | keys
    try:
        right = all(settles(landings[n].case.changed(**keys), landings[n].cell) for n in order)
    except ValueError:  # A figure is past the limits of its key.
        return ""
    return ", ".join(f"{key}: {_typed(value)}" for key, value in keys.items()) if right else ""


def _typed(value: float | list[float]) -> str:
    return f"[{', '.join(map(_typed, value))}]" if isinstance(value, list) else f"{value:g}"


def _flaw(
    measured: Measured,
    landings: Sequence[_Landing],
    difference: Difference,
    remedy: str,
) -> Flaw[BubbleCase]:
    game = measured.fit.game
    inexact = [each for each in landings if not each.is_exact] or landings
    shots = _shots(inexact)
    with_it, without = (
        fitting.STRAY + fitting.chances(shots, each)
        for each in (game, game._replace(**difference.mended))
    )
    ratios = with_it / without
    shown = [inexact[n] for n in np.flatnonzero(ratios >= min(_LIKELIER, ratios.max())).tolist()]
    others = {name: value for each in measured.differences() for name, value in each.mended.items()}
    sound = game._replace(**others)
    alone = sound._replace(**{name: getattr(game, name) for name in difference.mended})
    stride = min(round(measured.stride[2], 1), measured.case.stride or USUAL_STRIDE)
    examples = plainest([each.case for each in shown], alone, sound, stride)
    return Flaw(GEOMETRY, difference.why + remedy, tuple(each.place for each in shown), examples)


def _misfit(strays: Sequence[_Landing], count: int) -> Flaw[BubbleCase]:
    why = (
        f"No walls, contact or stride account for {len(strays)} of the {count:,} shots with at "
        "most one bounce, so the game cannot be measured. Look at how it aims, hits and snaps."
    )
    sound = Figures(contact=strays[0].case.contact)
    examples = plainest([each.case for each in strays], None, sound, USUAL_STRIDE)
    return Flaw(GEOMETRY, why, tuple(each.place for each in strays), examples)


def _in_words(figures: Json, count: int) -> str:
    def told(title: str, figure: Json) -> str:
        low, high = (round(end, 2) + 0.0 for end in figure["interval"])
        return f"{title} {round(figure['value'], 2) + 0.0:.2f} ({low:.2f} to {high:.2f})"

    listed = ", ".join(told(*each) for each in figures.items())
    return f"Measured from {count:,} landings, with 95% intervals: {listed}."
