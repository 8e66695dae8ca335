"""Games of real Jenga, with what each rule predicted of every tap and move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from physics_lab.core.comparison import between
from physics_lab.core.judgement import AnyJudgement
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.jenga import forecasts
from physics_lab.kinds.jenga.real_host import film_of
from physics_lab.work.play.match import GameRecord, Match
from rules.jenga.real import Move, RealJenga, State
from rules.play import Game, Played


@dataclass(frozen=True)
class RealMatch(Match):
    """A record's moves are those that end a turn. Its `details` have the taps too."""

    with_films: bool = False

    def set_up(self, seed: int) -> tuple[Game[Any, Any], Any]:
        game, start = super().set_up(seed)
        assert isinstance(game, RealJenga)
        return replace(game, physics=game.physics.with_film()) if self.with_films else game, start

    def record(self, game: Game[Any, Any], played: Played[State, Move], seed: int) -> GameRecord:
        assert isinstance(game, RealJenga)
        steps = list(zip(played.states, played.moves, played.states[1:], strict=False))
        actions = [forecasts.action(game, *step) for step in steps]
        turns = [step for step in steps if step[2].played > step[0].played]
        states = (played.states[0], *(after for _, _, after in turns))
        whole = replace(played, states=states, moves=tuple(move for _, move, _ in turns))
        kept = super().record(game, whole, seed)
        details = {
            "engine": game.physics.name,
            "layers": len(played.states[-1].layers),
            "taps": sum(each.result == "tapped" for each in actions),
            "actions": [each.to_json() for each in actions],
            "rule_scores": forecasts.scores(actions),
        }
        return replace(
            kept,
            end=replace(played.states[-1], last=None),
            cases=tuple(
                case.model_copy(update={"description": f"{case.description}. {_told(actions, n)}"})
                for n, case in enumerate(kept.cases, played.states[0].played + 1)
            ),
            films=tuple(film_of(state.last) for state in states[1:] if state.last),
            details=details,
        )

    def replayed(self, judged: AnyJudgement, record: GameRecord, number: int) -> AnyJudgement:
        if not judged.answered or (film := record.films[number]) is None:
            return judged
        kind, fell = judged.kind, record.end.fallen and number == len(record.moves) - 1
        seen = BoxAnswer(stands=not fell, falls=fell)
        comparisons = {rule: between(kind, said, seen) for rule, said in judged.answers.items()}
        simulations = {record.details["engine"]: seen}
        judged = replace(judged, simulations=simulations, comparisons=comparisons, recording=film)
        if judged.agrees(kind.exact_rule):
            return judged
        told = f"In the game the tower {'fell' if fell else 'stood'}, against {kind.exact_rule}."
        return replace(judged, status="fail", message=told)


def _told(actions: Sequence[forecasts.Action], number: int) -> str:
    *before, last = (each for each in actions if each.number == number)
    taps = sum(each.result == "tapped" for each in before)
    ending = {"laid": "stood", "toppled": "fell once the block was out"}
    wrong = [
        name for name, said in last.predicted.items() if said["stands"] != last.happened["stands"]
    ]
    return (
        f"After {taps} tap{'s' * (taps != 1)}, the tower "
        f"{ending.get(last.result, 'came down with the block')}. "
        + (f"Not foreseen by {', '.join(wrong)}." if wrong else "Every rule foresaw that.")
    )
