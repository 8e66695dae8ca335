"""Games in words and in JSON, with 95% intervals."""

import math
import statistics
from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from physics_lab.core.intervals import wilson
from physics_lab.core.versions import RESULTS_FORMAT
from physics_lab.kinds.grids import counted
from physics_lab.kinds.host import HUMAN, move_to_json
from physics_lab.show import terminal
from physics_lab.work.play.match import Match, Report
from physics_lab.work.play.referee import Ruling

_Z = statistics.NormalDist().inv_cdf(0.975)


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Return Student's 95% interval for the mean, or None for a single value."""
    if len(values) < 2:
        return None
    half = _student(len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))
    return statistics.fmean(values) - half, statistics.fmean(values) + half


def _student(freedom: int) -> float:
    """Return the 97.5% point of t: from a table while Fisher's expansion is off by over 0.1%."""
    if freedom <= 6:
        return (12.706, 4.303, 3.182, 2.776, 2.571, 2.447)[freedom - 1]
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


def totals(match: Match, reports: Sequence[Report]) -> dict[str, Any]:
    def mean(values: list[int]) -> dict[str, Any]:
        return {"mean": statistics.fmean(values), "interval": mean_interval(values)}

    def wins(seat: int) -> dict[str, Any]:
        won = sum(report.winner == seat for report in reports)
        interval = wilson(won, len(reports))
        return {"player": _seated(match, seat), "rate": won / len(reports), "interval": interval}

    seats = range(match.set_up(0)[0].seats if match.host.can_be_won else 0)
    return {
        "games": len(reports),
        "wins": [wins(seat) for seat in seats],
        "score": mean([report.score for report in reports]),
        "moves": mean([len(report.moves) for report in reports]),
    }


def document(match: Match, reports: Sequence[Report], rulings: Sequence[Ruling]) -> dict[str, Any]:
    games: list[dict[str, Any]] = [
        {
            "seed": report.seed,
            "moves": move_to_json(report.moves),
            "score": report.score,
            "winner": report.winner,
            "finished": report.finished,
        }
        for report in reports
    ]
    for game, ruling in zip(games, rulings, strict=False):
        game["referee"] = ruling.to_json()
    return {
        "format": RESULTS_FORMAT,
        "game": match.host.kind,
        "rules": match.host.rules,
        "players": match.players,
        "games": games,
        "summary": totals(match, reports) if reports else None,
    }


def game_in_text(match: Match, report: Report) -> Iterator[RenderableType]:
    if HUMAN not in match.players:
        width = max(map(len, match.players))
        for number, move in enumerate(report.moves):
            player = _seated(match, number).ljust(width)
            yield Text(f"{number + 1:>4}  {player}  {match.host.describe(move)}")
    yield from ("", match.host.draw(report.end), "")
    yield Text(ending(match, report), "bold")


def totals_in_text(match: Match, reports: Sequence[Report]) -> Iterator[RenderableType]:
    total = totals(match, reports)
    played = f"{counted(len(reports), 'game')} of {match.host.kind}, {match.host.rules} rules"
    yield Text(f"{played}, seeds {reports[0].seed} to {reports[-1].seed} (95% intervals)", "bold")
    for seat, wins in enumerate(total["wins"]):
        who = f"seat {seat}, {wins['player']}," if len(total["wins"]) > 1 else wins["player"]
        low, high = wins["interval"]
        yield Text(f"  {who} wins {wins['rate']:.1%} ({low:.1%} to {high:.1%})")
    for key in ("score", "moves"):
        interval = total[key]["interval"]
        spread = " ({:,.1f} to {:,.1f})".format(*interval) if interval else ""
        yield Text(f"  mean {key} {total[key]['mean']:,.1f}{spread}")


def ruling_line(report: Report, ruling: Ruling) -> str:
    if ruling.parting is None:
        found = f"physics agrees with {ruling.rule} on {counted(ruling.judged, 'move')}"
    elif ruling.parting.status == "error":
        found = f"the simulation broke at move {ruling.judged}"
    else:
        found = f"{ruling.rule} and physics part at move {ruling.judged}"
    return f"Referee, seed {report.seed}: {found}."


def ruling_in_text(report: Report, ruling: Ruling) -> Iterator[RenderableType]:
    yield Text(ruling_line(report, ruling), "bold")
    if ruling.parting is not None:
        yield from ("", *terminal.in_depth(ruling.parting))


def ending(match: Match, report: Report) -> str:
    played = f"{counted(len(report.moves), 'move')}, score {report.score:,}."
    return f"{_outcome(match, report)} {played}"


def _seated(match: Match, seat: int) -> str:
    return match.players[seat % len(match.players)]


def _outcome(match: Match, report: Report) -> str:
    if not report.finished:
        return "Stopped."
    if not match.host.can_be_won:
        return "Game over."
    if match.set_up(report.seed)[0].seats == 1:
        return "Lost." if report.winner is None else "Won."
    if report.winner is None:
        return "No winner."
    return f"Seat {report.winner} ({_seated(match, report.winner)}) wins."
