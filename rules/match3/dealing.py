"""Kernels that deal a board, bring in ingredients, and reshuffle a board that has no move."""

from rules.chance import next_int
from rules.match3 import parts
from rules.match3.falling import fall, slide
from rules.match3.gems import COLOUR, HITS, HOLE, INGREDIENT, NEW, Gems, is_gem
from rules.match3.legality import exchange, mark_swaps, try_swaps
from rules.match3.matching import SAVED, any_match, in_match
from rules.match3.supply import KINDS, Supply
from rules.match3.workspace import Workspace

# About one shuffle in five of a usual board has no line, and one deal in four of the smallest has
# a move, so these all but never run out.
_TRIES = 200

# The gems that are moved, over all tries, in search of a rare arrangement. The rarest, three alike
# among 15 gems with one place for a move, turns up once in 455 tries, and this gives it 10,000.
_EFFORT = 150_000
_REPAIRS = 8  # Other places that are tried for a gem that a shuffle has put in a match.


def settle(layout: Gems, diagonal: bool) -> None:
    """Bring a layout to rest. The empty cells that new gems reach are then NEW, to be dealt."""
    fall(layout)
    if diagonal:
        slide(layout)


def deal_cell(board: Gems, supply: Supply, squares: bool, row: int, column: int) -> bool:
    """Draw for a cell until its gem is in no match. The gems round it may bar every colour."""
    locks = board[row, column] & HITS
    for _ in range(_TRIES):
        board[row, column] = locks | next_int(supply, int(supply[KINDS]))
        if not in_match(board, row, column, squares):
            return True
    return False


def deal_over(board: Gems, layout: Gems, supply: Supply, squares: bool) -> bool:
    """Copy a layout and deal its NEW gems in reading order. Tell whether none is in a match."""
    copy_board(layout, board)
    unmatched = True
    for row in range(board.shape[0]):
        for column in range(board.shape[1]):
            if layout[row, column] & ~HITS == NEW:
                unmatched &= deal_cell(board, supply, squares, row, column)
    return unmatched


def set_up(game: Workspace, layout: Gems) -> bool:
    """Deal a layout, and fill in `legal`. Tell whether there is a move, if need be by a shuffle."""
    board, supply, _, legal, work, switches = game
    squares, matched = switches.squares, any_match(layout, switches.squares)
    for _ in range(_TRIES):
        unmatched = deal_over(board, layout, supply, squares)
        bring_ingredients(game)
        if unmatched and (
            try_swaps(board, squares, legal) if matched else mark_swaps(board, work, squares, legal)
        ):
            return True
    return reshuffle(game, False)


def bring_ingredients(game: Workspace) -> None:
    """While the goal wants more, put one in place of the plain top gem of a random column."""
    board, supply, tally, _, _, switches = game
    if not switches.arrivals:
        return
    wanted = min(switches.arrivals - tally[parts.INGREDIENTS], switches.at_once)
    for gem in board.flat:
        wanted -= gem == INGREDIENT
    for _ in range(wanted):
        seen, entry = 0, (0, 0)
        for column in range(board.shape[1]):
            top, cells = 0, 0
            for row in range(board.shape[0] - 1, -1, -1):
                if board[row, column] != HOLE:
                    top, cells = row, cells + 1
            if cells > 1 and board[top, column] <= COLOUR:
                seen += 1
                entry = entry if next_int(supply, seen) else (top, column)
        if seen:
            board[entry[0], entry[1]] = INGREDIENT


def reshuffle(game: Workspace, may_deal: bool) -> bool:
    """Rearrange the gems so that there is a legal swap and no match, or else leave them be.

    Tell whether that worked. With `may_deal`, a full rectangle that shuffles badly gets other gems.
    """
    board, supply, _, legal, work, switches = game
    gems, saved, squares = _count_gems(board), work[SAVED], switches.squares
    copy_board(board, saved)
    deals = may_deal and gems == board.size
    for attempt in range(2 * _TRIES + (0 if deals else _EFFORT // max(gems, 15))):
        if deals and attempt >= _TRIES:
            board.fill(NEW)
            deal_over(board, board, supply, squares)
        else:
            _shuffle(board, supply, squares, 0 if attempt < _TRIES else _REPAIRS)
        if not any_match(board, squares) and mark_swaps(board, work, squares, legal):
            return True
    for cell in range(board.size):
        row, column = divmod(cell, board.shape[1])
        board[row, column] = saved[row, column]
    legal.fill(False)
    return False


def _shuffle(board: Gems, supply: Supply, squares: bool, repairs: int) -> None:
    """Shuffle as Fisher and Yates do, but draw again, up to `repairs` times, for a match."""
    columns = board.shape[1]
    for last in range(board.size - 1, 0, -1):
        row, column = divmod(last, columns)
        if not is_gem(board[row, column]):
            continue
        for _ in range(1 + repairs):
            r, c = divmod(next_int(supply, last + 1), columns)
            while not is_gem(board[r, c]):
                r, c = divmod(next_int(supply, last + 1), columns)
            exchange(board, (row, column, r, c))
            if not (repairs and in_match(board, row, column, squares)):
                break


def _count_gems(board: Gems) -> int:
    count = 0
    for gem in board.flat:
        count += is_gem(int(gem))
    return count


def copy_board(board: Gems, into: Gems) -> None:
    for row in range(board.shape[0]):
        for column in range(board.shape[1]):
            into[row, column] = board[row, column]
