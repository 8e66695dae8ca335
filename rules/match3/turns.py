"""Kernels for playing match-3: a whole turn, in one game or in many."""

from rules.match3.dealing import bring_ingredients, reshuffle, set_up
from rules.match3.gems import Gems
from rules.match3.legality import Mask, mark_swaps, swap_cells
from rules.match3.parts import Tally
from rules.match3.ruleset import SQUARES, Switches
from rules.match3.supply import Supply
from rules.match3.waves import MAX_WAVES, cascade
from rules.play.batch import Flags, Numbers


def take_turn(
    board: Gems,
    work: Gems,
    supply: Supply,
    switches: Switches,
    tally: Tally,
    legal: Mask,
    number: int,
) -> tuple[int, bool]:
    """Make a legal swap, and carry on. Return the score, and whether there is a move to make."""
    swapped = swap_cells(board.shape[0], board.shape[1], number)
    score, depth = cascade(board, work, supply, switches, tally, swapped)
    return score, carry_on(board, work, supply, switches, tally, legal, depth)


def carry_on(
    board: Gems,
    work: Gems,
    supply: Supply,
    switches: Switches,
    tally: Tally,
    legal: Mask,
    depth: int,
) -> bool:
    """After a cascade, bring in ingredients, reshuffle a dead board, and renew `legal`."""
    squares = bool(switches[SQUARES])
    bring_ingredients(board, supply, switches, tally)
    if depth == MAX_WAVES or mark_swaps(board, work, squares, legal) == 0:
        return reshuffle(board, work, supply, squares, legal, True)
    return True


def make_ready(
    board: Gems,
    layout: Gems,
    work: Gems,
    supply: Supply,
    switches: Switches,
    tally: Tally,
    legal: Mask,
    depth: int,
) -> bool:
    """Set a game up, or carry on after `depth` waves. As one kernel, they are compiled once."""
    if depth:
        return carry_on(board, work, supply, switches, tally, legal, depth)
    return set_up(board, layout, work, supply, switches, tally, legal)


def deal_all(
    boards: Gems,
    layout: Gems,
    work: Gems,
    supplies: Supply,
    switches: Switches,
    tallies: Tally,
    legal: Mask,
    which: Flags,
) -> None:
    for n in range(len(boards)):
        if which[n]:
            set_up(boards[n], layout, work, supplies[n], switches, tallies[n], legal[n])


def move_all(
    boards: Gems,
    work: Gems,
    supplies: Supply,
    switches: Switches,
    tallies: Tally,
    legal: Mask,
    over: Flags,
    actions: Numbers,
    gained: Numbers,
) -> None:
    """Make a swap in each game that is not over. An illegal one changes nothing."""
    for n in range(len(boards)):
        if not over[n] and legal[n, actions[n]]:
            gained[n], alive = take_turn(
                boards[n], work, supplies[n], switches, tallies[n], legal[n], actions[n]
            )
            over[n] = not alive
