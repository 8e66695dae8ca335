"""Kernels for playing match-3: a whole turn, in one game or in many."""

from rules.match3.dealing import bring_ingredients, reshuffle, set_up
from rules.match3.gems import Gems
from rules.match3.legality import mark_swaps, swap_cells
from rules.match3.waves import MAX_WAVES, cascade
from rules.match3.workspace import Workspace
from rules.play.batch import Flags, Numbers


def take_turn(game: Workspace, number: int) -> tuple[int, bool]:
    """Make a legal swap, and carry on. Return the score, and whether there is a move to make."""
    score, depth = cascade(game, swap_cells(game.board.shape[0], game.board.shape[1], number))
    return score, carry_on(game, depth)


def carry_on(game: Workspace, depth: int) -> bool:
    """After a cascade, bring in ingredients, reshuffle a dead board, and renew `legal`."""
    board, _, _, legal, work, switches = game
    bring_ingredients(game)
    if depth == MAX_WAVES or mark_swaps(board, work, switches.squares, legal) == 0:
        return reshuffle(game, True)
    return True


def make_ready(game: Workspace, layout: Gems, depth: int) -> bool:
    """Set a game up, or carry on after `depth` waves. As one kernel, they are compiled once."""
    return carry_on(game, depth) if depth else set_up(game, layout)


def deal_all(games: Workspace, layout: Gems, which: Flags) -> None:
    for n in range(len(which)):
        if which[n]:
            set_up(_one_of(games, n), layout)


def move_all(games: Workspace, over: Flags, actions: Numbers, gained: Numbers) -> None:
    """Make a swap in each game that is not over. An illegal one changes nothing."""
    for n in range(len(over)):
        if not over[n] and games.legal[n, actions[n]]:
            gained[n], alive = take_turn(_one_of(games, n), actions[n])
            over[n] = not alive


def _one_of(games: Workspace, n: int) -> Workspace:
    boards, supplies, tallies, legal, work, switches = games
    return Workspace(boards[n], supplies[n], tallies[n], legal[n], work, switches)
