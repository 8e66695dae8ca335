"""Kernels for a cascade: clear, fall and refill, until the board is still."""

from rules.compiling import inlined
from rules.match3 import parts
from rules.match3.falling import fall, note_turns, refill, slide
from rules.match3.gems import (
    BLOCKER,
    BOMB,
    COLOUR,
    EMPTY,
    HITS,
    HOLE,
    INGREDIENT,
    NO_GEM,
    ONE_HIT,
    POWER,
    RAINBOW,
    Gems,
    is_gem,
)
from rules.match3.legality import NO_SWAP, Swapped, combine, exchange
from rules.match3.matching import (
    ACROSS,
    BLASTED,
    DOWN,
    HIT,
    MADE,
    SPENT,
    keep_one_run,
    mark_runs,
    mark_squares,
    starts_run,
)
from rules.match3.parts import Tally
from rules.match3.ruleset import COLUMNS_SWAPPED, Switches
from rules.match3.specials import fire_chain, fire_pair, mark_made
from rules.match3.workspace import Workspace

# A large board with three kinds of gem refills into new lines almost for ever.
MAX_WAVES = 1000


def mark_wave(board: Gems, work: Gems, switches: Switches, swapped: Swapped) -> int:
    """Mark all that a wave hits. Return its points, or -1 if all is still."""
    return mark_effects(board, work, switches, swapped, mark_matches(board, work, switches))


@inlined
def mark_matches(board: Gems, work: Gems, switches: Switches) -> int:
    """Mark the matches that clear now, and return their standard points."""
    points = mark_runs(board, work)
    if points and switches.clearing:
        return keep_one_run(board, work, switches.clearing)
    return points + mark_squares(board, work) if switches.squares else points


@inlined
def mark_effects(board: Gems, work: Gems, switches: Switches, swapped: Swapped, points: int) -> int:
    """Go on from the marked matches: special gems are made and fire, and ingredients leave."""
    r1, c1, r2, c2 = swapped
    paired = switches.specials and r1 >= 0 and combine(board[r1, c1], board[r2, c2])
    leaving = not switches.only_gems and mark_deliveries(board, work)
    if not (leaving or points or paired):
        return -1
    if switches.specials:
        mark_made(board, work, switches, swapped)
        if paired:
            points += fire_pair(board, work, swapped)
        points += fire_chain(board, work, switches)
    return _own_points(board, work, switches) if switches.own_points else points


def mark_deliveries(board: Gems, work: Gems) -> bool:
    """Mark each ingredient that is in the lowest cell of its column. Tell whether there is one."""
    found = False
    for column in range(board.shape[1]):
        row = board.shape[0] - 1
        while board[row, column] == HOLE and row > 0:
            row -= 1
        if board[row, column] == INGREDIENT:
            work[HIT, row, column], found = SPENT, True
    return found


def _own_points(board: Gems, work: Gems, switches: Switches) -> int:
    points = 0
    for row in range(board.shape[0]):
        for column in range(board.shape[1]):
            if work[HIT, row, column]:
                points += switches.per_gem if is_gem(board[row, column]) else 0
                for plane in range(ACROSS, DOWN + 1):
                    if starts_run(board, work, plane, row, column):
                        longer = int(work[plane, row, column]) - 3
                        points += switches.per_run + switches.per_longer * longer
    return points


def clear(board: Gems, work: Gems, tally: Tally, only_gems: bool = False) -> int:
    """Empty the marked cells, or leave the special gems made there. Count all, wipe the marks.

    A locked gem loses a lock instead. A blocker takes one hit if it is marked, or beside any gems
    that clear. Return the lowest row that is marked.
    """
    rows, columns = board.shape
    blockers, lowest = False, 0
    for row in range(rows):
        for column in range(columns):
            if not work[HIT, row, column]:
                continue
            gem, made, lowest = board[row, column], work[MADE, row, column], row
            if is_gem(gem):
                _count(tally, gem, row * columns + column)
                if not only_gems:
                    blockers |= _strike(board, work, max(row - 1, 0), column)
                    blockers |= _strike(board, work, min(row + 1, rows - 1), column)
                    blockers |= _strike(board, work, row, max(column - 1, 0))
                    blockers |= _strike(board, work, row, min(column + 1, columns - 1))
                board[row, column] = made if made else EMPTY
            elif gem & NO_GEM:
                blockers = True
                continue
            elif gem & HITS:
                tally[parts.LOCKS] += gem & HITS == ONE_HIT
                board[row, column] = (made | gem & HITS if made else gem) - ONE_HIT
            else:
                tally[parts.INGREDIENTS] += 1
                board[row, column] = EMPTY
            work[HIT, row, column] = work[MADE, row, column] = 0
            work[ACROSS, row, column] = work[DOWN, row, column] = 0
    if blockers:
        _wear_blockers(board, work, tally)
    return lowest


@inlined
def _count(tally: Tally, gem: int, cell: int) -> None:
    tally[gem & COLOUR] += 1
    if gem & POWER:
        kind = parts.BOMBS if gem & POWER == BOMB else parts.LIGHTNING
        tally[parts.RAINBOWS if gem & RAINBOW else kind] += 1
        tally[parts.SPECIALS] += 1
    if len(tally) > parts.LAYERS and tally[parts.LAYERS + cell]:
        tally[parts.LAYERS + cell] -= 1
        tally[parts.JELLY] += 1


def _strike(board: Gems, work: Gems, row: int, column: int) -> bool:
    if board[row, column] & NO_GEM != NO_GEM:
        return False
    work[HIT, row, column] = BLASTED
    return True


def _wear_blockers(board: Gems, work: Gems, tally: Tally) -> None:
    for row in range(board.shape[0]):
        for column in range(board.shape[1]):
            if work[HIT, row, column]:
                work[HIT, row, column] = 0
                breaks = board[row, column] == BLOCKER
                tally[parts.BLOCKERS] += breaks
                board[row, column] = EMPTY if breaks else board[row, column] - ONE_HIT


def multiplier(switches: Switches, wave: int) -> int:
    """Return how many times a wave counts. The first is wave 1."""
    return wave if switches.combo else 1


def cascade(game: Workspace, swapped: Swapped) -> tuple[int, int]:
    """Make a legal swap and all its waves, at most MAX_WAVES. Return the score and the depth."""
    board, supply, tally, _, work, switches = game
    exchange(board, swapped)
    score, rows = 0, len(board)
    # With only gems, nothing changes below a wave, and its matches reach two rows lower at most.
    only_gems, changed = switches.only_gems, rows
    for depth in range(MAX_WAVES):
        searched = board[: rows if switches.clearing else changed + 2]
        points = mark_effects(
            board, work, switches, swapped, mark_matches(searched, work, switches)
        )
        if points < 0:
            return score, depth
        score += multiplier(switches, depth + 1) * points
        lowest = clear(board, work, tally, only_gems)
        changed = lowest + 1 if only_gems else rows
        if switches.refill_order == COLUMNS_SWAPPED:
            note_turns(board, work)
        fall(board[:changed])
        if switches.diagonal:
            slide(board)
        refill(board[:changed], work, supply, switches.refill_order)
        swapped = NO_SWAP
    return score, MAX_WAVES
