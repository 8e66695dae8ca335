import random

import pytest

from rules.errors import IllegalMove
from rules.jenga import to_blocks
from rules.jenga.game import Jenga, OriginalJenga
from rules.jenga.players import ORIGINAL, STANDARD, Counts
from rules.play import greedy, play, solve
from rules.stack import equilibrium

GAME = Jenga()


def zwick(layers):
    """U. Zwick, "Jenga" (2002): when the first player wins from so many full layers."""
    return layers == 2 or (layers >= 4 and layers % 3 != 0)


def choice(name, layers, seed=0):
    return STANDARD[name](GAME, GAME.position(layers.split("/")), random.Random(seed))


def positions(count):
    for seed in range(count):
        yield from play(Jenga(3 + seed % 4), [greedy], seed).states[:-1]


def test_the_original_players_make_the_recorded_moves(reference):
    game = OriginalJenga()
    for case in reference("jenga")["towers"]:
        state = game.position(case["layers"])
        for name, key in (("greedy", "greedy_move"), ("centre-first", "centre_first_move")):
            move = list(ORIGINAL[name](game, state, None).move) if game.moves(state) else None
            assert move == case[key]


def test_the_original_players_play_the_recorded_games(reference):
    for case in reference("jenga")["games"]:
        if case["strategy"] == "greedy" and case["layers"] not in (3, 16):
            continue  # Each takes a second, and differs from these in nothing but its height.
        played = play(OriginalJenga(case["layers"]), [ORIGINAL[case["strategy"].replace("_", "-")]])
        end = played.states[-1]
        assert [list(move) for move in played.moves] == case["moves"]
        assert (not end.fallen, len(end.layers)) == (case["stable_at_end"], case["final_layers"])


def test_the_original_makes_three_blocks_of_one_and_never_falls():
    played = play(OriginalJenga(2), [ORIGINAL["greedy"]])
    assert played.states[1].layers == ["101", "111", "111"]
    assert (played.moves, played.winner) == (tuple((n, 1) for n in range(100)), None)


def test_blocks_come_from_below_the_highest_complete_layer_and_finish_the_top():
    state = GAME.position(["101", "111", "010"])
    assert GAME.moves(state) == [(0, 0, 0), (0, 0, 2), (0, 2, 0), (0, 2, 2)]
    with pytest.raises(IllegalMove):
        GAME.step(state, (1, 1, 0))
    assert GAME.step(Jenga(2).start(0), (0, 1, 2)).layers == ["101", "111", "001"]


def test_whoever_topples_the_tower_or_cannot_move_loses():
    fallen = GAME.step(GAME.position(["101", "111", "010"]), (0, 0, 0))
    assert (GAME.moves(fallen), GAME.winner(fallen), GAME.score(fallen)) == ([], 1, 0)
    assert GAME.winner(Jenga(1).start(0)) == 1


def test_a_marginal_tower_loses():
    # The two blocks above level 1 are centred exactly over its edge.
    marginal = ["111", "010", "010", "001"]
    assert equilibrium(to_blocks(marginal)).stands == "marginal"
    assert GAME.position(marginal).fallen


def test_greedy_rates_moves_by_the_margin_of_equilibrium():
    rng = random.Random(0)
    for state in rng.sample(list(positions(8)), 40):
        move, margin = rng.choice(list(GAME.gains(state).items()))
        verdict = equilibrium(to_blocks(GAME.advance(state, move).layers))
        assert verdict.stands is (margin > 0)
        assert margin < 0 or margin == pytest.approx(verdict.margin, abs=2e-3)


def test_ties_break_by_the_seed():
    games = [play(Jenga(6), [greedy], seed).moves for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_the_search_proves_zwicks_theorem():
    known = {}
    for layers in range(1, 41):
        assert solve(Counts.of(["111"] * layers), Counts.options, known) == zwick(layers)


@pytest.mark.parametrize("layers", [1, 2, 3, 4])
def test_zwicks_theorem_holds_on_real_towers_too(layers):
    def standing(state):
        return [s for move in GAME.moves(state) if not (s := GAME.advance(state, move)).fallen]

    assert solve(Jenga(layers).start(0), standing, {}) == zwick(layers)


def test_counts_have_the_same_options_as_real_towers():
    for state in positions(12):
        afters = (GAME.advance(state, move) for move in GAME.moves(state))
        real = {Counts.of(after.layers) for after in afters if not after.fallen}
        assert real == set(Counts.of(state.layers).options())


@pytest.mark.parametrize("layers", range(2, 10))
def test_minimax_against_itself_ends_as_zwick_says(layers):
    assert play(Jenga(layers), [STANDARD["minimax"]]).winner == (0 if zwick(layers) else 1)


def test_minimax_beats_greedy_even_from_the_losing_seat():
    assert sum(play(GAME, [STANDARD["minimax"], greedy], s).winner == 0 for s in range(10)) >= 9


def test_montecarlo_gives_each_moves_chance_of_collapse():
    # Taking the middle leaves the opponent only moves that topple. After taking a side, half the
    # replies take the other side, and then one has only a toppling move oneself.
    risks = choice("montecarlo", "111/111")
    assert (risks.move[:2], risks.value) == ((0, 1), 0)
    assert risks.values[0, 0, 0] == pytest.approx(0.5, abs=0.04)


def test_centre_first_skips_a_middle_that_would_topple_the_tower():
    assert choice("centre-first", "110/111/111/111").move[:2] == (1, 1)
