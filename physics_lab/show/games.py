"""Games in words and in JSON, with 95% intervals."""

import statistics
from collections.abc import Iterator, Sequence
from typing import Any, cast

from rich.console import RenderableType
from rich.text import Text

from physics_lab.core.intervals import mean_interval, wilson
from physics_lab.core.plugins import built_in
from physics_lab.kinds.host import HUMAN, STANDARD, Host, move_to_json
from physics_lab.show import terminal
from physics_lab.show.jenga import scores
from physics_lab.show.notation import Notation
from physics_lab.show.text import counted, printable, unmet_text
from physics_lab.work.play.match import GameRecord, Match
from physics_lab.work.play.referee import Ruling


def notation_of(host: Host[Any, Any, Any]) -> Notation[Any, Any]:
    """Each is imported on first use, to keep start-up quick."""
    variant = "" if host.rules == STANDARD else host.rules.capitalize()
    name = f"show.{host.kind}.notation:{variant}{host.kind.capitalize()}Notation"
    return cast(Notation[Any, Any], built_in(name)())


def totals(match: Match, records: Sequence[GameRecord]) -> dict[str, Any]:
    def mean(values: list[int]) -> dict[str, Any]:
        return {"mean": statistics.fmean(values), "interval": mean_interval(values)}

    def wins(seat: int) -> dict[str, Any]:
        won = sum(record.winner == seat for record in records)
        interval = wilson(won, len(records))
        return {"player": _seated(match, seat), "rate": won / len(records), "interval": interval}

    seats = range(match.set_up(0)[0].seats if match.can_be_won else 0)
    won = [len(record.moves) for record in records if len(seats) == 1 and record.winner == 0]
    stars = [record.stars for record in records if record.stars is not None]
    return {
        "games": len(records),
        "wins": [wins(seat) for seat in seats],
        "moves_to_win": mean(won) if won else None,
        "stuck": sum(record.stuck for record in records),
        "score": mean([record.score for record in records]),
        "moves": mean([len(record.moves) for record in records]),
        "stars": mean(stars) if stars else None,
    } | (scores.totals([each.details for each in records]) if records[0].details else {})


def document(
    match: Match, records: Sequence[GameRecord], rulings: Sequence[Ruling]
) -> dict[str, Any]:
    games: list[dict[str, Any]] = [
        {
            "seed": record.seed,
            "moves": move_to_json(record.moves),
            "score": record.score,
            "winner": record.winner,
            "finished": record.finished,
            "unmet": record.unmet,
            "stuck": record.stuck,
            "losing_move": record.losing_move,
        }
        | ({} if record.stars is None else {"stars": record.stars})
        | record.details
        for record in records
    ]
    for game, ruling in zip(games, rulings, strict=False):
        game["referee"] = ruling.to_json()
    return {
        "game": match.host.kind,
        "rules": match.host.rules,
        "players": match.players,
        "games": games,
        "summary": totals(match, records) if records else None,
    }


def game_in_text(match: Match, record: GameRecord) -> Iterator[RenderableType]:
    if HUMAN not in match.players:
        width = max(map(len, match.players))
        for number, move in enumerate(record.moves):
            player = _seated(match, record.first_seat + number).ljust(width)
            yield Text(f"{number + 1:>4}  {player}  {match.describe(move)}")
    yield from ("", notation_of(match.host).draw(record.end), "")
    yield Text(ending(match, record), "bold")
    if record.details:
        yield from scores.in_text([record.details])


def totals_in_text(match: Match, records: Sequence[GameRecord]) -> Iterator[RenderableType]:
    total = totals(match, records)
    played = f"{counted(len(records), 'game')} of {match.host.kind}, {match.host.rules} rules"
    yield Text(f"{played}, seeds {records[0].seed} to {records[-1].seed} (95% intervals)", "bold")
    for seat, wins in enumerate(total["wins"]):
        who = f"seat {seat}, {wins['player']}," if len(total["wins"]) > 1 else wins["player"]
        low, high = wins["interval"]
        yield Text(f"  {who} wins {wins['rate']:.1%} ({low:.1%} to {high:.1%})")
    # Where a game can be won, a long loss may outscore a quick win, so the score comes last.
    means = ("moves_to_win", "moves", "score") if total["wins"] else ("score", "moves")
    for key in (*means, "stars"):
        if total[key] is not None:
            interval = total[key]["interval"]
            spread = " ({:,.1f} to {:,.1f})".format(*interval) if interval else ""
            yield Text(f"  mean {key.replace('_', ' ')} {total[key]['mean']:,.1f}{spread}")
    if total["stuck"]:
        yield Text(f"  {counted(total['stuck'], 'game')} ended early, with no move to make")
    if records[0].details:
        yield from scores.in_text([each.details for each in records])


def ruling_line(record: GameRecord, ruling: Ruling) -> str:
    if ruling.parting is None:
        checked = counted(ruling.judged - ruling.not_checked, "move")
        found = f"physics agrees with {ruling.rule} on {checked}"
        if ruling.not_checked:
            found += f"; {counted(ruling.not_checked, 'move')} could not be checked"
    elif ruling.parting.status == "error":
        found = f"the simulation broke at move {ruling.judged}"
    else:
        found = f"{ruling.rule} and physics part at move {ruling.judged}"
    return f"Referee, seed {record.seed}: {found}."


def ruling_in_text(record: GameRecord, ruling: Ruling) -> Iterator[RenderableType]:
    yield Text(ruling_line(record, ruling), "bold")
    if ruling.parting is not None:
        yield from ("", *terminal.in_depth(ruling.parting))


def ending(match: Match, record: GameRecord) -> str:
    played = f"{counted(len(record.moves), 'move')}, score {record.score:,}."
    sentences = [_outcome(match, record), played]
    if record.stars is not None:
        sentences.append(f"{counted(record.stars, 'star')}.")
    if record.unmet:
        sentences.append(f"Still to go: {unmet_text(record.unmet)}.")
    elif record.losing_move is not None:
        loser, move = (
            _seated(match, record.first_seat + record.losing_move - 1),
            match.describe(record.moves[-1]),
        )
        sentences.append(f"Move {record.losing_move} lost: {loser} played {move}.")
    return " ".join(sentences)


def _seated(match: Match, seat: int) -> str:
    return printable(match.players[seat % len(match.players)])


def _outcome(match: Match, record: GameRecord) -> str:
    if not record.finished:
        return "Stopped."
    if not match.can_be_won:
        return "Game over."
    if match.set_up(0)[0].seats == 1:
        return "Lost." if record.winner is None else "Won."
    if record.winner is None:
        return "No winner."
    return f"Seat {record.winner} ({_seated(match, record.winner)}) wins."
