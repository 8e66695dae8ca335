"""The original's four bubble scenes."""

from rules.bubble import Board, original, place

BOARD = Board.of(["RRG", "BB", ".GG", ".R"])


def scene(title, board, cell, colour):
    print(title)
    for row, text in enumerate(board.rows):
        print(" " * (2 + row % 2) + " ".join(text.rstrip(".")))
    landing = place(board, cell, colour)
    outcome = f"{len(landing.popped)} pop, {len(landing.dropped)} drop, score {landing.score}"
    print(f"{colour} at {cell}: {outcome}\n")


scene("1. A shot that makes no group", BOARD, (2, 0), "R")
scene("2. A group of three", BOARD, (2, 3), "G")
scene("3. Meant to show dropping, but it makes only a pair", Board.of(["R.G", "BB"]), (0, 1), "G")

scores = original.scoring_moves(BOARD, "RGB")
row, column, colour = max(scores, key=scores.get)
scene("4. The best move for R, G or B", BOARD, (row, column), colour)
