"""Steps a second of `physics_lab/Bubble-v1`, against the last release in the same run.

    python -m benchmarks bubble_speed [--commit eacc327]

Both sides play the same random legal shots, in turns, and must see the same games. The time is
CPU time, and includes resets.
"""

import argparse
import hashlib
import json
import statistics
import subprocess
import sys
import time

STEPS = 1000  # Of one game. A batch takes 200, the length of an episode.


def measure(count, seed):
    """Return the steps a second, and a digest of all that the agent saw."""
    import gymnasium
    import numpy as np

    import physics_lab.envs  # noqa: F401

    name, rng = "physics_lab/Bubble-v1", np.random.default_rng(seed)
    env = gymnasium.make_vec(name, count) if count else gymnasium.make(name)

    def advance(action):
        step = env.step(action)
        return env.reset() if not count and step[2] else step

    chosen, digest, step = [], hashlib.sha256(), env.reset(seed=seed)
    for _ in range(200 if count else STEPS):
        seen, *outcome, info = step
        for part in (*(seen[key] for key in sorted(seen)), *outcome, *info.values()):
            digest.update(np.asarray(part).tobytes())
        masks = info["action_mask"]
        chosen.append((masks * rng.uniform(1, 2, masks.shape)).argmax(-1))
        step = advance(chosen[-1])
    start = time.process_time()
    env.reset(seed=seed)
    for action in chosen:
        advance(action)
    return len(chosen) * (count or 1) / (time.process_time() - start), digest.hexdigest()


def serve():
    for line in sys.stdin:
        print(json.dumps(measure(*json.loads(line))), flush=True)


def main():
    from benchmarks.common import ROOT, print_header, print_machine, print_row, unpacked
    from physics_lab.core.intervals import mean_interval

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default="eacc327")
    commit = parser.parse_args().commit
    print_machine()
    with unpacked(commit) as old, _side(old) as before, _side(ROOT) as now:
        print_header("Environment", commit, "Now", "Ratio (95% interval)")
        for name, count, rounds in (("One game", 0, 8), ("32 games", 32, 8), ("256 games", 256, 3)):
            pairs = [[_ask(s, count, seed) for s in (before, now)] for seed in range(rounds)]
            assert all(old[1] == new[1] for old, new in pairs), "The games differ."
            speeds = [f"{statistics.fmean(p[n][0] for p in pairs):,.0f}" for n in (0, 1)]
            ratios = [new[0] / old[0] for old, new in pairs]
            ratio = statistics.fmean(ratios), *mean_interval(ratios)
            print_row(name, *speeds, "{:.1f} ({:.1f} to {:.1f})".format(*ratio))


def _side(folder):
    """Start this file's `serve` on the code in a folder."""
    code = f"import runpy; runpy.run_path({__file__!r})['serve']()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", code], cwd=folder, text=True, **pipes)


def _ask(side, *question):
    print(json.dumps(question), file=side.stdin, flush=True)
    return json.loads(side.stdout.readline())


if __name__ == "__main__":
    main()
