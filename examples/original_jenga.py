"""The original's Jenga demonstration: its greedy player on 16 layers.

It never ends in a fall, because each block that is placed becomes a whole layer.
"""

from rules.jenga import original
from rules.jenga.game import OriginalJenga
from rules.jenga.players import ORIGINAL
from rules.play import play

played = play(OriginalJenga(layers=16), [ORIGINAL["greedy"]])
for number, (level, index) in enumerate(played.moves, start=1):
    print(f"move {number}: block {index} of level {level}")

layers = played.states[-1].layers
verdict = "stable" if original.is_stable(layers) else "fallen"
print(f"{len(layers)} layers, {''.join(layers).count('1')} blocks from 48: {verdict}")
