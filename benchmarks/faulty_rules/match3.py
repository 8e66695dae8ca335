"""Match-3 rules with one plausible fault each."""

import itertools


def no_cascade(board, swap, refill):
    """Stops after the first wave."""
    return _play(board, swap, refill, waves=1)


def clears_only_three(board, swap, refill):
    """Clears the first three gems of a longer run."""
    return _play(board, swap, refill, longest=3)


def rows_before_columns(board, swap, refill):
    """Looks for columns only after removing rows, and so loses an arm of an L or a T."""
    return _play(board, swap, refill, crossing=False)


def refills_by_column(board, swap, refill):
    """Fills the holes column by column, where `refill_order` says by rows."""
    return _play(board, swap, refill, by_column=True)


def no_gravity(board, swap, refill):
    """Puts new gems straight into the holes."""
    return _play(board, swap, refill, gravity=False)


def keeps_an_idle_swap(board, swap, refill):
    """Does not undo a swap that makes no match."""
    return _play(board, swap, refill, undo=False)


def _play(
    board,
    swap,
    refill,
    waves=1000,
    longest=None,
    crossing=True,
    by_column=False,
    gravity=True,
    undo=True,
):
    rows = [[(r, c) for c in range(len(board[0]))] for r in range(len(board))]
    columns = [list(column) for column in zip(*rows, strict=True)]
    gems = {(r, c): board[r][c] for row in rows for r, c in row}
    if swap:
        gems[swap[0]], gems[swap[1]] = gems[swap[1]], gems[swap[0]]
    boards = []
    for wave in range(waves):
        cleared = _in_runs(gems, rows, longest)
        rest = gems if crossing else gems | dict.fromkeys(cleared)
        cleared |= _in_runs(rest, columns, longest)
        if not cleared:
            if undo and wave == 0:
                return board
            break
        gems |= dict.fromkeys(cleared)
        for column in columns if gravity else ():
            fallen = sorted((gems[cell] for cell in column), key=bool)
            gems.update(zip(column, fallen, strict=True))
        for cell in itertools.chain(*(columns if by_column else rows)):
            gems[cell] = gems[cell] or next(refill)
        boards.append(["".join(gems[cell] for cell in row) for row in rows])
    return {"board": ["".join(gems[cell] for cell in row) for row in rows], "waves": boards}


def _in_runs(gems, lines, longest):
    runs = (list(run) for line in lines for _, run in itertools.groupby(line, gems.get))
    return {cell for run in runs if len(run) >= 3 and gems[run[0]] for cell in run[:longest]}
