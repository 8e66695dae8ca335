"""Two policies for RealJenga-v0, which differ only in whether they heed their taps.

python examples/real_jenga_policy.py [GAMES] [rule|bullet|mujoco]
"""

import sys

import gymnasium
import numpy as np

import physics_lab.envs  # noqa: F401

TAP = 3
GIVES = 0.7  # Block weights. A loose block takes 0.4, and a loaded one at least twice that.


def spare_blocks(tower):
    """Mark the blocks that their layer can do without."""
    left, middle, right = tower.T.astype(bool)
    return np.column_stack([left & middle, left & middle & right, middle & right])


def policy(observation, mask, rng, heed_taps=True):
    """Tap until a block gives, and move it. If none does, move the one that resisted least."""
    legal = mask.reshape(-1, 3, 4).astype(bool)
    movable = legal[:, :, :TAP].any(axis=2)
    spare = movable & spare_blocks(observation["tower"])
    spare = spare if spare.any() else movable
    felt, fresh = observation["felt"], observation["fresh"].astype(bool)
    chance = rng.random(felt.shape)

    untapped = spare & legal[:, :, TAP]
    found = (spare & fresh & (felt < GIVES)).any() if heed_taps else fresh.any()
    if untapped.any() and not found:
        order = np.where(felt < GIVES, chance, 1 + felt) if heed_taps else chance
        return 4 * np.where(untapped, order, np.inf).argmin() + TAP

    order = np.where(fresh, felt, 99) if heed_taps else chance
    block = np.where(spare, order, np.inf).argmin()
    slots = legal.reshape(-1, 4)[block]
    return 4 * block + next(slot for slot in (1, 0, 2) if slots[slot])


def mean_score(games, heed_taps, **settings):
    env, scores = gymnasium.make("physics_lab/RealJenga-v0", **settings), []
    for seed in range(games):
        observation, info = env.reset(seed=seed)
        rng, ended = np.random.default_rng(seed), False
        while not ended:
            action = policy(observation, info["action_mask"], rng, heed_taps)
            observation, _, ended, _, info = env.step(action)
        scores.append(info["score"])
    return np.mean(scores)


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 5
    engine = sys.argv[2] if sys.argv[2:] else "rule"
    for heed_taps, name in ((True, "heeding"), (False, "ignoring")):
        print(f"{name} taps: {mean_score(games, heed_taps, engine=engine):.1f} moves a game")
