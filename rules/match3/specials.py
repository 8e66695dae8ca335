"""Kernels for special gems: what makes them, and what they clear."""

from rules.match3.gems import (
    BOMB,
    COLOUR,
    COLUMN_LIGHTNING,
    EMPTY,
    HITS,
    HOLE,
    INGREDIENT,
    MAX_KINDS,
    NO_COLOUR,
    POWER,
    RAINBOW,
    ROW_LIGHTNING,
    VALUES,
    Gems,
)
from rules.match3.legality import Swapped
from rules.match3.matching import ACROSS, BLASTED, DOWN, HIT, MADE, MATCHED, SPENT, starts_run
from rules.match3.ruleset import (
    ALONG,
    ALWAYS_COLUMN,
    CROSSWISE,
    FIRST,
    LAST,
    REACHES,
    SECOND_MIDDLE,
    SWAPPED,
    Switches,
)


def mark_made(board: Gems, work: Gems, switches: Switches, swapped: Swapped) -> None:
    """Note in MADE the special gems that the marked runs leave: the best that is switched on."""
    rows, columns = board.shape
    for row in range(rows):
        for column in range(columns):
            if work[HIT, row, column] != MATCHED:
                continue
            across, down = int(work[ACROSS, row, column]), int(work[DOWN, row, column])
            colour = int(board[row, column] & COLOUR)
            crossed = across > 0 and down > 0
            if crossed and switches.bombs and not _makes_rainbow(switches, max(across, down)):
                work[MADE, row, column] = BOMB | colour
            if across > 3 and starts_run(board, work, ACROSS, row, column):
                _reward_run(work, switches, row, column, 0, colour, swapped)
            if down > 3 and starts_run(board, work, DOWN, row, column):
                _reward_run(work, switches, row, column, 1, colour, swapped)


def _makes_rainbow(switches: Switches, length: int) -> bool:
    return length >= 5 and switches.rainbows


def _reward_run(
    work: Gems, switches: Switches, row: int, column: int, down: int, colour: int, swapped: Swapped
) -> None:
    where, way = switches.special_place, switches.lightning_direction
    length = int(work[DOWN if down else ACROSS, row, column])
    rainbow = _makes_rainbow(switches, length)
    place = length // 2 if where == SECOND_MIDDLE else (length - 1) // 2
    place = 0 if where == FIRST else length - 1 if where == LAST else place
    for step in range(length):
        r, c = row + step * down, column + step * (1 - down)
        crossing = int(work[ACROSS if down else DOWN, r, c])
        if crossing and not rainbow and (switches.bombs or _makes_rainbow(switches, crossing)):
            return  # The crossing, or the longer run, is rewarded instead.
        moved = (r == swapped[0] and c == swapped[1]) or (r == swapped[2] and c == swapped[3])
        if moved and where == SWAPPED:
            place = step
    r, c = row + place * down, column + place * (1 - down)
    if rainbow:
        work[MADE, r, c] = RAINBOW | NO_COLOUR
    elif switches.lightning and not (down and work[MADE, r, c]):  # A row's lightning comes first.
        upright = way == ALWAYS_COLUMN or way == (ALONG if down else CROSSWISE)
        work[MADE, r, c] = (COLUMN_LIGHTNING if upright else ROW_LIGHTNING) | colour


def fire_pair(board: Gems, work: Gems, swapped: Swapped) -> int:
    """Fire two swapped gems that combine, around the lower or right one. Return the points."""
    rows, columns = board.shape
    row, column = swapped[2], swapped[3]
    first, second = int(board[swapped[0], swapped[1]]), int(board[row, column])
    weaker, stronger = min(first, second), max(first, second)
    points = _hit(board, work, swapped[0], swapped[1]) + _hit(board, work, row, column)
    work[HIT, swapped[0], swapped[1]] = work[HIT, row, column] = SPENT

    if weaker & RAINBOW:
        return points + _blast(board, work, row, column, rows, columns)
    if stronger & RAINBOW:
        for r in range(rows):
            for c in range(columns):
                if board[r, c] & COLOUR == weaker & COLOUR:
                    if board[r, c] & (POWER | HITS) == 0:
                        board[r, c] = weaker
                    points += _hit(board, work, r, c)
                    work[HIT, r, c] = BLASTED if work[HIT, r, c] == SPENT else work[HIT, r, c]
        return points
    if weaker & POWER == BOMB:
        return points + _blast(board, work, row, column, 2, 2)
    reach = 1 if stronger & POWER == BOMB else 0
    points += _blast(board, work, row, column, reach, columns)
    return points + _blast(board, work, row, column, rows, reach)


def fire_chain(board: Gems, work: Gems, switches: Switches) -> int:
    """Fire every special gem that is hit, and those that it hits in turn. Return the points."""
    rows, columns = board.shape
    points = 0
    fired = True
    while fired:
        fired = False
        for row in range(rows):
            for column in range(columns):
                gem = board[row, column]
                if gem & POWER and not gem & HITS and MATCHED <= work[HIT, row, column] <= BLASTED:
                    work[HIT, row, column] = SPENT
                    points += _fire(board, work, switches, row, column)
                    fired = True
    return points


def _fire(board: Gems, work: Gems, switches: Switches, row: int, column: int) -> int:
    rows, columns = board.shape
    power = board[row, column] & POWER
    if power != RAINBOW:
        blast = switches.bomb_blast if power == BOMB else switches.lightning_blast
        around, along, aside = REACHES[blast]
        tall, wide = (along, aside) if power == COLUMN_LIGHTNING else (aside, along)
        points = _blast(board, work, row, column, around, around)
        points += _blast(board, work, row, column, tall, 0)
        return points + _blast(board, work, row, column, 0, wide)
    colour = _commonest(board)
    points = 0
    for r in range(rows):
        for c in range(columns):
            if board[r, c] & COLOUR == colour:
                points += _hit(board, work, r, c)
    return points


def _commonest(board: Gems) -> int:
    best, most = 0, 0
    for colour in range(MAX_KINDS):
        count = 0
        for gem in board.flat:
            if gem & COLOUR == colour:
                count += 1
        if count > most:
            best, most = colour, count
    return best


def _blast(board: Gems, work: Gems, row: int, column: int, tall: int, wide: int) -> int:
    """Hit every cell within `tall` rows and `wide` columns of one."""
    points = 0
    for r in range(max(0, row - tall), min(board.shape[0], row + tall + 1)):
        for c in range(max(0, column - wide), min(board.shape[1], column + wide + 1)):
            points += _hit(board, work, r, c)
    return points


def _hit(board: Gems, work: Gems, row: int, column: int) -> int:
    gem = board[row, column]
    if work[HIT, row, column] or gem in (HOLE, EMPTY, INGREDIENT):
        return 0
    work[HIT, row, column] = BLASTED
    return 0 if gem & HITS else VALUES[int(gem & COLOUR)]
