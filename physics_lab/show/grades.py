"""The grades of levels, in words and in JSON."""

import math
from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from physics_lab.core.answer import Json
from physics_lab.core.intervals import wilson
from physics_lab.kinds.host import move_to_json
from physics_lab.show.text import counted, printable
from physics_lab.work.grading.grades import Grade, Showing
from physics_lab.work.levels.level import grade_of

_TARGETS = (0.25, 0.5, 0.75, 0.9)  # The win rates for which a limit is suggested.


def document(grades: Sequence[Grade], seed: int) -> Json:
    return {"seed": seed, "levels": list(map(level_json, grades))}


def level_json(grade: Grade) -> Json:
    entry, main, solution = grade.entry, _showing_json(grade.main), None
    if grade.solution is not None:
        by, game = grade.solution
        solution = {"player": by.player, "seed": game.seed, "moves": move_to_json(game.moves)}
    return {
        "name": entry.name,
        "path": str(entry.path),
        "kind": entry.case.kind,
        "moves": entry.moves,
        **{key: main[key] for key in ("player", "games", "win_rate", "interval")},
        "grade": _grade_word(grade),
        "solved": solution is not None,
        "solution": solution,
        "players": list(map(_showing_json, grade.showings)),
        "notes": entry.notes,
    }


def _showing_json(showing: Showing) -> Json:
    games, spare = len(showing.outcomes), showing.to_spare
    return {
        "player": showing.player,
        "strength": showing.strength,
        "games": games,
        "wins": showing.wins,
        "win_rate": showing.win_rate,
        "interval": showing.interval,
        "moves_to_spare": spare and {"mean": spare[0], "interval": spare[1]},
        "unmet": [vars(each) for each in showing.shortfalls],
        "stuck": showing.stuck,
        **({"stars": showing.stars} if showing.stars else {}),
        "by_moves": [
            {"moves": moves, "win_rate": wins / games, "interval": wilson(wins, games)}
            for moves, wins in showing.wins_by_moves.items()
        ],
    }


def level_in_text(grade: Grade) -> Iterator[RenderableType]:
    entry, word = grade.entry, _grade_word(grade)
    about = f"{entry.case.kind}, {counted(entry.moves, 'move')}{f', {word}' if word else ''}"
    yield Text.assemble((printable(entry.name), "bold"), f" ({about})")
    table = Table(box=None, pad_edge=False, header_style="dim")
    for heading in ("player", "wins (95% interval)", "moves to spare", "most often unmet"):
        table.add_column(heading, overflow="fold")
    for each in grade.showings:
        spare = "-" if each.to_spare is None else f"{each.to_spare[0]:.1f}"
        rate = "{:4.0%} ({:.0%} to {:.0%})".format(each.win_rate, *each.interval)
        table.add_row(*map(Text, (label(each), rate, spare, unmet_words(each))))
    yield Padding(table, (0, 0, 0, 2), expand=False)
    yield from (Text(f"  {sentence}") for sentence in sentences(grade))
    yield ""


def label(showing: Showing) -> str:
    name = printable(showing.player)
    return f"{showing.strength}: {name}" if showing.strength else name


def unmet_words(showing: Showing) -> str:
    if not showing.shortfalls:
        return "-"
    first, lost = showing.shortfalls[0], len(showing.outcomes) - showing.wins
    left = f"{first.mean_left:,.{0 if first.mean_left >= 100 else 1}f}"
    return f"{first.part}, in {first.games:,} of {counted(lost, 'lost game')} ({left} to go)"


def sentences(grade: Grade) -> Iterator[str]:
    games = sum(len(each.outcomes) for each in grade.showings)
    if grade.solution is None:
        yield f"Not solved: no win in {counted(games, 'game')}. Better play or luck may yet win it."
        if grade.entry.recorded:
            yield f"Its file has a game of {grade.entry.recorded} moves, which `run` replays."
    else:
        by, game = grade.solution
        won = f"{printable(by.player)} won in {counted(len(game.moves), 'move')}"
        yield f"Solved: {won}, with seed {game.seed}."
    if limits := list(_limits(grade.main)):
        yield f"{printable(grade.main.player)} wins {', '.join(limits)}."
    for each in (each for each in grade.showings if each.stars):
        shares = (f"{counted(n, 'star')} in {share:.0%}" for n, share in enumerate(each.stars, 1))
        yield f"{printable(each.player)} earns at least {', '.join(shares)} of its games."
    if stuck := sum(each.stuck for each in grade.showings):
        yield f"{stuck:,} of {counted(games, 'game')} ended early, with no move to make."
    yield from grade.entry.notes


def _limits(showing: Showing) -> Iterator[str]:
    """Yield such as "50% within 21 moves", for each target that some limit reaches."""
    games, curve = len(showing.outcomes), showing.wins_by_moves
    needs = (math.ceil(target * games) for target in _TARGETS)
    limits = (next((n for n in curve if curve[n] >= need), 0) for need in needs)
    for moves in filter(None, dict.fromkeys(limits)):
        yield f"{curve[moves] / games:.0%} within {counted(moves, 'move')}"


def _grade_word(grade: Grade) -> str | None:
    """Easy, medium and hard are defined by the ordinary player."""
    rates = [each.win_rate for each in grade.showings if each.strength == "ordinary"]
    return grade_of(rates[0]) if rates else None
