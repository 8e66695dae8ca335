"""Real Jenga against working on paper, and against both engines.

python -m benchmarks real_jenga [towers|pulls|games|policy] [COUNT]
"""

import random
import runpy
import statistics
import sys
import time

from benchmarks.common import ROOT, cpu_seconds, print_header, print_machine, print_row
from benchmarks.judging import answer_of
from physics_lab import make_case
from physics_lab.core.intervals import mean_interval, wilson
from physics_lab.kinds.jenga import forecasts
from physics_lab.kinds.jenga.real_host import HOST
from physics_lab.kinds.registry import witness_named
from physics_lab.show.registry import wording_of
from rules.jenga.layer import loose_by_layers
from rules.play import play

ENGINES = ("bullet", "mujoco")
FIRST_SEED = 2000  # Nothing was tuned on these.


def seen(engine, case):
    return witness_named(engine, case.kind).simulate(case).answer


def share(part, whole):
    low, high = wilson(part, whole)
    return f"{part / whole:.1%} ({low:.1%} to {high:.1%})"


def agreement(title, cases):
    """Every block below the top layer counts, also those that are too close to call."""
    blocks, shares, same = 0, [], dict.fromkeys(("layer", *ENGINES), 0)
    for case in cases:
        places, exact = case.tower.places, answer_of("equilibrium", case).loose
        below = sum(level < places[-1][0] for level, _ in places)
        blocks += below
        shares.append(len(exact) / below)
        others = {engine: seen(engine, case).loose for engine in ENGINES}
        for name, loose in (others | {"layer": loose_by_layers(case.tower)}).items():
            same[name] += 0 if loose is None else below - len(set(loose) ^ set(exact))
    loose = "{:.1%} ({:.1%} to {:.1%})".format(statistics.fmean(shares), *mean_interval(shares))
    print_header("Towers", "Blocks", "Loose by the rule", *(f"{name} agrees" for name in same))
    print_row(f"{len(cases)} {title}", blocks, loose, *(share(n, blocks) for n in same.values()))


def towers(count=100):
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    agreement(
        "fresh", [make_case("jenga", layers=18, preset="real", spread=0.1, seed=s) for s in seeds]
    )


def tower(layers, pull, **keys):
    return make_case("jenga", preset="real", layers=layers, pull=pull, **keys)


def thick_middle(level, layers):
    return [[15, 15.2, 15] if n == level else [15] * 3 for n in range(layers)]


def on_paper():
    """Yield a name, a case, the force in weights of the block, and how far others are dragged."""
    for above in (1, 3, 8, 15):  # A third of the load on its top, and that and itself below.
        yield f"Middle, under {above}", tower(above + 2, [1, 1]), (2 * above + 1) * 0.4, 0
    yield "Side, sideways, under 3", tower(5, [1, 0], pull_direction="sideways"), 2.8, 0
    thin = [[15] * 3, [15, 14.8, 15], [15] * 3, [15] * 3]
    yield "Thin middle", tower(4, [1, 1], heights=thin), 0.4, 0
    # All above rides on it, so only its bottom slides. It carries them off the edge.
    yield "Thick middle, under 2", tower(4, [1, 1], heights=thick_middle(1, 4)), 2.8, "falls"
    # On the ground it carries them for its whole length, and they drop off it.
    yield "Thick middle, on the ground", tower(3, [0, 1], heights=thick_middle(0, 3)), 2.8, 75


def pulls(count=8):
    verdict = wording_of("jenga").verdict

    def cell(answer):
        far = "-" if answer.moved is None else f"{answer.moved:.1f} mm"
        far = "marginal" if answer.drags == "marginal" else far
        force = "none" if answer.pull_force is None else f"{answer.pull_force:.2f}"
        return f"{force}; {far}; {verdict(answer)}"

    def answers(case):
        return [answer_of("equilibrium", case), *(seen(engine, case) for engine in ENGINES)]

    print_header("Pull", "On paper", "Rule", *ENGINES)
    for name, case, force, far in on_paper():
        print_row(name, f"{force:.2f}; {far}", *map(cell, answers(case)))

    print_header("Seed, block", "Rule", *ENGINES)
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        case = make_case("jenga", preset="real", layers=6, spread=0.1, seed=seed)
        loose = answer_of("equilibrium", case).loose
        place = random.Random(seed).choice([p for p in case.tower.places[:-3] if p not in loose])
        print_row(f"{seed}, {place}", *map(cell, answers(case.changed(pull=place))))


def games(count=30):
    game, middles, actions = HOST.game({}), [], []
    perfect = make_case("jenga", layers=18, preset="real")
    print_header("Player", "Moves: median", "Layers: median", "Range", "Taps a move", "Cost")
    for name in ("tapper", "greedy"):
        scores, layers, taps, seconds, yardsticks = [], [], 0, 0.0, []
        for seed in range(FIRST_SEED, FIRST_SEED + count):
            yardsticks.append(cpu_seconds(lambda: seen("bullet", perfect), 2))
            began = time.process_time()
            played = play(game, [HOST.player(name)], seed)
            steps = list(zip(played.states, played.moves, played.states[1:], strict=False))
            actions += [forecasts.action(game, *step) for step in steps]
            seconds += time.process_time() - began
            scores.append(played.score)
            layers.append(len(played.states[-1].layers))
            taps += sum(len(move) == 2 for move in played.moves)
            if name == "tapper":
                half = next(s for s in played.states if s.played == played.score // 2)
                middles.append(make_case("jenga", **HOST.position_keys(game, half)))
            print(name, seed, scores[-1], layers[-1], steps[-1][2].last.result, file=sys.stderr)
        moves = sum(scores) + count
        cost = f"{seconds / moves / statistics.median(yardsticks):.1f} simulations"
        medians = map(statistics.median, (scores, layers))
        print_row(name, *medians, f"{min(layers)} to {max(layers)}", f"{taps / moves:.1f}", cost)

    print_header("Rule", "Stands or falls", "Falls foreseen", "Loose or not")
    pairs = (("moves_right", "moves"), ("falls_foreseen", "falls"), ("blocks_right", "blocks"))
    for rule, own in forecasts.scores(actions).items():
        print_row(rule, *(f"{own[a]} of {own[b]}" if own[b] else "" for a, b in pairs))
    agreement("at mid-game", middles)


def policy(count=10):
    mean_score = runpy.run_path(str(ROOT / "examples" / "real_jenga_policy.py"))["mean_score"]
    print_header("Environment", "Games", "Heeding taps", "Ignoring taps")
    for engine, number in (("rule", count), ("bullet", max(1, count // 10))):
        scores = (mean_score(number, heed, engine=engine) for heed in (True, False))
        print_row(engine, number, *(f"{score:.1f}" for score in scores))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (towers, pulls, games, policy)}
    print_machine(ENGINES)
    for part in [parts[sys.argv[1]]] if sys.argv[1:] else parts.values():
        part(*map(int, sys.argv[2:]))
