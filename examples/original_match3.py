"""The original's match-3 demonstration: five greedy turns on the board dealt from seed 42."""

from rules.match3.game import OriginalMatch3
from rules.match3.players import ORIGINAL
from rules.play import play

played = play(OriginalMatch3(move_limit=5), [ORIGINAL["greedy"]], seed=42)
print(*played.states[0].board, sep="\n")
for turn, (first, second) in enumerate(played.moves, start=1):
    before, after = played.states[turn - 1 : turn + 1]
    print(f"\nturn {turn}: {first} with {second} scores {after.score - before.score}")
    print(*after.board, sep="\n")
print(f"\ntotal: {played.score}")
