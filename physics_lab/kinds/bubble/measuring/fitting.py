"""Find the figures under which a game's landings are likeliest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from physics_lab.kinds.bubble.measuring.model import BUBBLE, HOLDS, Array, Figures, Shots, rate
from rules.bubble import Board
from rules.bubble.grid import Cell, row_length, width
from rules.compiling import compiled

Landing = tuple[Board, float, Cell]  # A board, an angle, and the cell that the shot took.


class _Range(NamedTuple):
    low: float
    high: float
    step: float  # Moves a typical stop by about a pixel or two.


_RANGES = {
    "contact": _Range(0.3, 1.7, 0.04),
    "stride": _Range(0, 1.5, 0.1),
    "late": _Range(-1, 1, 0.04),
    "jitter": _Range(0, 2, 0.15),
    "deep": _Range(-0.6, 0.6, 0.04),
    "on_top": _Range(0, 1, 0.3),
    "square": _Range(0, 1, 0.25),
    "blur": _Range(-3.5, -1, 0.25),
    "left": _Range(-1.2, 1.2, 0.03),
    "right": _Range(-1.2, 1.2, 0.03),
    "walls": _Range(-1.2, 1.2, 0.03),
    "ceiling": _Range(-1.2, 1.2, 0.05),
    "launcher_x": _Range(-1.2, 1.2, 0.05),
    "launcher_y": _Range(-2, 2, 0.08),
    "row_height": _Range(-0.2, 0.2, 0.008),
    "aim": _Range(-5, 5, 0.2),
    "climb": _Range(-0.2, 0.2, 0.006),
    "rebound": _Range(-0.3, 0.3, 0.01),
    "snap_x": _Range(-0.6, 0.6, 0.05),
    "snap_y": _Range(-0.6, 0.6, 0.05),
    "snap_indent": _Range(-0.6, 0.6, 0.06),
}
OF_A_STRIDE = ("stride", "late", "jitter", "deep")
WALLS = ("left", "right", "walls")
_HABITS = (*Figures._fields[: Figures._fields.index("left")], "snap_y")

# The chance of a landing that the model has no account of. It keeps a few from swaying the rest.
STRAY = 0.01

# Log-likelihood that one more figure must gain. By chance it does so once in a million fits.
TELLING = 12.0
_PROFILE = 4.0  # In theory 1.92 gives 95%, but the other figures are held still.
_ROUGH = 0.125  # Diameters by which the model of a frame misjudges the stride of known games.
_MOST_ADDED, _MOST_STEPS, _TRIED = 4, 25, 3


@dataclass(frozen=True)
class Fit:
    game: Figures
    errors: dict[str, float]  # The standard error of each figure that was free.
    score: float  # The log-likelihood.

    @property
    def freed(self) -> list[str]:
        """The figures of geometry that it needed."""
        return [name for name in self.errors if name not in _HABITS]


def as_shots(landings: Sequence[Landing]) -> Shots:
    grids = [board.grid for board, _, _ in landings]
    shape = len(grids), max(g.rows for g in grids) + 1, max(g.columns for g in grids)
    maps, frames, marks = np.zeros(shape, np.int8), [], []
    known: dict[Board, int] = {}
    for n, (board, angle, cell) in enumerate(landings):
        grid = board.grid
        maps[n] = maps[known.setdefault(board, n)]
        if known[board] == n:
            maps[n, 0, : row_length(grid, 0)] = HOLDS
            for bubble in board.bubbles:
                for near in board.neighbours(bubble):
                    maps[n][near] = HOLDS
            maps[n, : grid.rows, : grid.columns][board.cells() != 0] = BUBBLE
        frames.append((width(grid), grid.launcher_x, grid.launcher_y, grid.row_height, angle))
        marks.append((len(board.rows), grid.first_indented, *cell))
    return Shots(maps, np.array(frames, np.float64), np.array(marks, np.int64))


def chances(shots: Shots, game: Figures) -> Array:
    found = np.empty(len(shots.maps))
    compiled(rate)(shots, Figures(*map(float, game)), found)
    return found


def fit(shots: Shots, doubted: Sequence[str] = Figures._fields) -> Fit:
    """Fit a sound game, then free one `doubted` figure at a time, while that tells."""
    best = _afresh(shots, Figures(), _HABITS)
    for _ in range(_MOST_ADDED):
        leads = _leads(shots, best, doubted)
        trials = (_climb(shots, guess, (*best.errors, name)) for name, guess in leads)
        better = max(trials, key=lambda trial: trial.score, default=best)
        if better.score - best.score < TELLING:
            break
        best = max(better, _afresh(shots, better.game, (*better.errors,)), key=lambda f: f.score)
    return best


def needs(shots: Shots, fitted: Fit, name: str, value: float) -> bool:
    """Tell whether the fit is clearly worse with a figure held at a value, all else being free."""
    held, free = fitted.game._replace(**{name: value}), tuple(n for n in fitted.errors if n != name)
    starts = held, _unbent(held)._replace(**{"contact": held.contact, name: value})
    return all(fitted.score - _climb(shots, start, free).score > TELLING for start in starts)


def unexplained(shots: Shots, game: Figures) -> NDArray[np.bool_]:
    """Mark the landings that a game of these figures has no account of, short of a pixel."""
    return chances(shots, game._replace(blur=_RANGES["blur"].low)) < STRAY


def walls_of(shots: Shots, fitted: Fit) -> dict[str, tuple[float, float]]:
    """Return how far out each wall is, with its standard error, be it in the fit or not."""
    game, sides = fitted.game, ("left", "right")
    game = game._replace(left=game.left + game.walls, right=game.right + game.walls, walls=0)
    names = tuple(name for name in dict.fromkeys((*fitted.errors, *sides)) if name != "walls")
    apart = _climb(shots, game, names)
    fits = {
        side: fitted if side in fitted.errors and not fitted.game.walls else apart for side in sides
    }
    return {side: (getattr(fit.game, side), fit.errors[side]) for side, fit in fits.items()}


def stride_of(shots: Shots, game: Figures) -> tuple[float, float, float]:
    """Return the likeliest stride and the ends of its interval, from the likelihood's profile.

    It bounds the other habits: no bounce is more than a stride late, nor a stop half of one.
    """
    strides, scores = np.linspace(0, 1.5, 31), []
    for stride in strides:
        most = {"late": stride + 0.1, "deep": stride / 2 + 0.04}  # With two standard errors.
        held = {name: np.clip(getattr(game, name), -by, by) for name, by in most.items()}
        scores.append(score(shots, game._replace(stride=stride, **held)))
    low, *_, high = strides[np.array(scores) > max(scores) - _PROFILE].repeat(2).tolist()
    return float(strides[np.argmax(scores)]), max(low - _ROUGH, 0), high + _ROUGH


def _unbent(game: Figures) -> Figures:
    return game._replace(**{name: Figures._field_defaults[name] for name in _HABITS})


def _afresh(shots: Shots, game: Figures, free: tuple[str, ...]) -> Fit:
    """Climb from the usual habits, since those that were fitted may have been bent by a fault."""
    start = max(_along(_unbent(game), "contact"), key=lambda each: score(shots, each))
    coarse = (
        start._replace(stride=0.45, late=late, jitter=0.9, deep=late / 2) for late in (0.45, -0.45)
    )
    return _climb(shots, max(start, *coarse, key=lambda each: score(shots, each)), free)


def _logs(shots: Shots, game: Figures) -> Array:
    return np.log(STRAY + chances(shots, game))


def score(shots: Shots, game: Figures) -> float:
    return float(_logs(shots, game).sum())


def _moved(game: Figures, names: Sequence[str], by: Sequence[float] | Array) -> Figures:
    values = {name: getattr(game, name) + step for name, step in zip(names, by, strict=True)}
    return game._replace(
        **{n: min(max(v, _RANGES[n].low), _RANGES[n].high) for n, v in values.items()}
    )


def _along(game: Figures, name: str) -> list[Figures]:
    return [game._replace(**{name: value}) for value in np.linspace(*_RANGES[name][:2], 12)]


def _slopes(shots: Shots, game: Figures, names: Sequence[str], probes: Array) -> Array:
    """Return how the log-likelihood changes, by figure and shot. `probes` has a step a row."""

    def logs(by: Array) -> Array:
        values = {name: getattr(game, name) + step for name, step in zip(names, by, strict=True)}
        return _logs(shots, game._replace(**values))

    return np.asarray(np.linalg.solve(probes, [(logs(by) - logs(-by)) / 2 for by in probes]), float)


def _steps(names: Sequence[str]) -> Array:
    return np.array([_RANGES[name].step for name in names])


def _information(slopes: Array, names: Sequence[str]) -> Array:
    """With no landing to go by, a figure is known only to lie in its range."""
    ranges = np.array([_RANGES[name].high - _RANGES[name].low for name in names])
    return np.asarray(slopes @ slopes.T + np.diag(12 / ranges**2))


def _climb(shots: Shots, game: Figures, free: tuple[str, ...]) -> Fit:
    """Maximise the likelihood by the method of Berndt, Hall, Hall and Hausman, within bounds.

    Grazes make it rough, so short probes miss the valleys in which one figure makes up for
    another. Each round therefore probes along the axes of the last one's covariance.
    """
    height, steps = score(shots, game), _steps(free)
    probes = np.diag(steps)
    for number in range(_MOST_STEPS):
        slopes = _slopes(shots, game, free, probes)
        covariance = np.linalg.inv(_information(slopes, free))
        spreads, axes = np.linalg.eigh(covariance / np.outer(steps, steps))
        probes = (axes * np.clip(np.sqrt(spreads * len(shots.maps)) / 6, 0.6, 3)).T * steps
        uphill = np.sign(slopes.sum(1))
        loose = [n for n, name in enumerate(free) if _moved(game, [name], [uphill[n]]) != game]
        names, slopes = [free[n] for n in loose], slopes[loose]
        step = np.linalg.solve(_information(slopes, names), slopes.sum(1))
        tried = (_moved(game, names, share * step) for share in (0.3, 1, 2, 4))
        reached, best = max((score(shots, each), each) for each in tried)
        gain = reached - height
        if gain > 0:
            game, height = best, reached
        if gain < 0.5 and number >= 2:
            break
    errors = dict(zip(free, np.sqrt(covariance.diagonal()).tolist(), strict=True))
    return Fit(Figures(*map(float, game)), errors, height)


def _leads(shots: Shots, fitted: Fit, doubted: Sequence[str]) -> list[tuple[str, Figures]]:
    """List the figures that are most worth freeing, each with a game from which to climb.

    A small error shows in the slopes. A large one needs a search, away from the habits that have
    been bent to fit it.
    """
    game, free = fitted.game, list(fitted.errors)
    every = [*free, *(name for name in doubted if name not in free)]
    slopes, leads = _slopes(shots, game, every, np.diag(_steps(every))), []
    unbent = _unbent(game)._replace(contact=game.contact)
    floor = score(shots, unbent)
    for n in range(len(free), len(every)):
        names, chosen = [*free, every[n]], slopes[[*range(len(free)), n]]
        pull = np.append(np.zeros(len(free)), chosen[-1].sum())
        step = np.linalg.solve(_information(chosen, names), pull)
        near = float(step @ pull) / 2
        far, found = max((score(shots, each) - floor, each) for each in _along(unbent, every[n]))
        leads.append(
            (max(near, far), every[n], found if far > near else _moved(game, names, step.tolist()))
        )
    best = sorted(leads, reverse=True)[:_TRIED]
    return [(name, guess) for gain, name, guess in best if gain > max(TELLING / 3, best[0][0] / 3)]
