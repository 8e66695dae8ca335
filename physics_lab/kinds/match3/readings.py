"""The ways in which a sound game may make one wave. The first is what the case's keys say."""

import itertools
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from physics_lab.kinds.match3 import differences as names
from physics_lab.kinds.match3.differences import Choice
from rules.match3 import falling, matching, waves
from rules.match3.gems import (
    BOMB,
    COLOUR,
    COLUMN_LIGHTNING,
    EMPTY,
    HITS,
    INGREDIENT,
    NEW,
    NO_GEM,
    POWER,
    ROW_LIGHTNING,
    Cell,
    Gems,
    cells_where,
    is_gem,
)
from rules.match3.legality import NO_SWAP, Mask, Swapped
from rules.match3.matching import ACROSS, BLASTED, DOWN, HIT, MADE, MATCHED, SPENT
from rules.match3.parts import new_tally
from rules.match3.ruleset import BLASTS, Ruleset

Choices = frozenset[Choice]
_LIGHTNING = ROW_LIGHTNING, COLUMN_LIGHTNING
_MOST_COMBINED = 5  # Among more separate matches than this, a game clears all, one, or one way.


@dataclass(frozen=True)
class Reading:
    choices: Choices  # In which it departs from the case's keys.
    points: int | None  # Before the multiplier. None if they cannot be told.
    cleared: Mask  # The gems that clear.
    emptied: Mask  # Those of them that leave no special gem.
    touched: Mask  # With the blockers, locks and ingredients that it affects.
    fired: bool  # Whether a special gem does.
    fallen: Gems  # With NEW for each new gem.
    work: Gems

    def lists(self, cells: Collection[Cell]) -> bool:
        """A game may list the blockers that break, and leave out where a special gem is made."""
        return set(cells_where(self.emptied)) <= set(cells) <= set(cells_where(self.touched))

    def gives(self, board: Gems) -> bool:
        new = (board == EMPTY) | (board == INGREDIENT) | (board & (NO_GEM | HITS) == 0)
        return bool(np.where(self.fallen == NEW, new, self.fallen == board).all())

    def slides_to(self, board: Gems) -> bool:
        """Only gems in and beside the columns of blockers and locks slide, and none gets lost."""
        fixed, old = self.fallen & HITS != 0, (self.fallen != NEW) & (self.fallen != EMPTY)
        near = np.convolve(fixed.any(axis=0), (1, 1, 1))[1:-1] > 0
        kept, given = self.fallen[old].tolist(), board.ravel().tolist()
        return (
            not (old & (self.fallen != board) & (fixed | ~near)).any()
            and all(kept.count(gem) <= given.count(gem) for gem in set(kept))
            and not falling.slide(board.copy())
        )


def readings(
    ruleset: Ruleset, before: Gems, swapped: Swapped, after: Gems, listed: Collection[Cell] = ()
) -> Iterator[Reading]:
    """`after` only tells which special gems may have been made, and `listed` what was blasted."""
    for clearing, matched, rules in _clearings(ruleset, before):
        for blast, blasting, pair, extra in _blasts(rules, before, swapped, listed):
            board, work = before.copy(), matching.scratch(*before.shape)
            points = waves.mark_matches(matched, work, blasting.switches)
            groups = _groups(before, work) if rules.specials else []
            points = waves.mark_effects(board, work, blasting.switches, pair, points)
            fired = bool(((_plane(work, HIT, board) == SPENT) & (board & POWER != 0)).any())
            for cell in extra:
                work[HIT][cell] = BLASTED if is_gem(board[cell]) or board[cell] & HITS else 0
            first = swapped != NO_SWAP and not fired
            makings = _makings(rules, groups, board, work, after, first)
            for making, marks in makings if points >= 0 or extra else ():
                found = _collapsed(rules, board.copy(), marks, None if extra else points, fired)
                yield from (
                    replace(r, choices=r.choices | clearing | blast | making) for r in found
                )
            if not (fired or blast):
                break


def idle(ruleset: Ruleset, before: Gems) -> Reading:
    """Return the wave in which nothing clears."""
    return next(_collapsed(ruleset, before.copy(), matching.scratch(*before.shape), None, False))


def _collapsed(
    ruleset: Ruleset, board: Gems, work: Gems, points: int | None, fired: bool
) -> Iterator[Reading]:
    before, hit = board.copy(), _plane(work, HIT, board) != 0
    cleared, choices = hit & (before & (NO_GEM | HITS) == 0) & (before != INGREDIENT), Choices()
    waves.clear(board, work, new_tally())
    marks = cleared, cleared & (board == EMPTY), hit | (board != before)
    falling.note_turns(board, work)
    while True:
        falling.fall(board)
        if ruleset.diagonal:
            falling.slide(board)
        yield Reading(choices, points, *marks, fired, board.copy(), work)
        if not waves.mark_deliveries(board, work):
            return
        waves.clear(board, work, new_tally())
        choices = Choices({names.EXITS})


def _clearings(ruleset: Ruleset, board: Gems) -> Iterator[tuple[Choices, Gems, Ruleset]]:
    """Yield boards on which only the matches that clear have colours.

    A game clears whole groups, or a single run, or all the runs of one direction.
    """
    yield Choices(), board, ruleset
    together, work = replace(ruleset, clearing="together"), matching.scratch(*board.shape)
    waves.mark_matches(board, work, together.switches)
    groups, rows, columns = _groups(board, work), _runs(board, work, 0), _runs(board, work, 1)
    single = [*groups, *rows, *columns]
    several = [groups, rows, columns]
    for count in range(2, len(groups) if len(groups) <= _MOST_COMBINED else 0):
        several += map(list, itertools.combinations(groups, count))
    sets = dict.fromkeys([*single, *(frozenset[Cell]().union(*each) for each in several)])
    for cells in filter(None, sets):
        matched = np.full_like(board, NEW)
        for cell in cells:
            matched[cell] = board[cell]
        allowed = ruleset.clearing == "one-match" and cells in single
        yield Choices(() if allowed else {names.CLEARING}), matched, together


def _blasts(
    ruleset: Ruleset, board: Gems, swapped: Swapped, listed: Collection[Cell]
) -> Iterator[tuple[Choices, Ruleset, Swapped, Collection[Cell]]]:
    yield Choices(), ruleset, swapped, ()
    other, powers = Choices({names.BLAST}), set((board & POWER).flat)
    paired = swapped != NO_SWAP and board[swapped[:2]] & POWER and board[swapped[2:]] & POWER
    for pair in (swapped, NO_SWAP) if paired else (swapped,):
        for lightning in BLASTS if powers.intersection(_LIGHTNING) else ("none",):
            for bomb in BLASTS if BOMB in powers else ("none",):
                yield other, replace(ruleset, lightning_blast=lightning, bomb_blast=bomb), pair, ()
    if listed:
        yield other, replace(ruleset, lightning_blast="none", bomb_blast="none"), NO_SWAP, listed


def _makings(
    ruleset: Ruleset,
    groups: list[frozenset[Cell]],
    board: Gems,
    work: Gems,
    after: Gems,
    first: bool,
) -> Iterator[tuple[Choices, Gems]]:
    """A match of four or more may leave a special gem anywhere in it, and one of six, two."""
    yield Choices(), work.copy()
    ours, options = _plane(work, MADE, board), []
    for group in (sorted(each) for each in groups if len(each) > 3):
        colours = board[group[0]] & COLOUR, COLOUR
        gems = {gem & ~HITS for gem in after.flat if gem & POWER and gem & COLOUR in colours}
        made = list(itertools.product(group, sorted(gems)))
        counts = range(2 if len(group) < 6 else 3)
        options.append([each for n in counts for each in itertools.combinations(made, n)])
    for chosen in itertools.product(*options) if options else ():
        marks = work.copy()
        marks[MADE] = 0
        for cell, gem in itertools.chain(*chosen):
            marks[MADE][cell] = gem
        theirs = _plane(marks, MADE, board)
        ways = [
            sorted(gem for gem in each.flat if gem & POWER in _LIGHTNING) for each in (ours, theirs)
        ]
        broken = {
            names.PLACE: not np.array_equal(_kinds(ours), _kinds(theirs)),
            names.DIRECTION: len(ways[0]) == len(ways[1]) and ways[0] != ways[1],
            names.MADE: first
            and any(
                len(group) == 4 and _has(ours, group) and not _has(theirs, group)
                for group in groups
            ),
        }
        yield Choices(choice for choice, is_so in broken.items() if is_so), marks


def _has(made: Gems, cells: Collection[Cell]) -> bool:
    return any(made[cell] for cell in cells)


def _kinds(made: Gems) -> Gems:
    return np.where(made & POWER == COLUMN_LIGHTNING, ROW_LIGHTNING, made & POWER)


def _runs(board: Gems, work: Gems, down: int) -> list[frozenset[Cell]]:
    plane = DOWN if down else ACROSS
    return [
        frozenset((r + n * down, c + n * (1 - down)) for n in range(work[plane, r, c]))
        for r, c in cells_where(work[plane] != 0)
        if matching.starts_run(board, work, plane, r, c)
    ]


def _groups(board: Gems, work: Gems) -> list[frozenset[Cell]]:
    """Gather the matched gems that touch others of their colour."""
    left, groups = dict.fromkeys(cells_where(work[HIT] == MATCHED)), []
    while left:
        group = [left.popitem()[0]]
        for r, c in group:
            for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                if cell in left and (board[cell] ^ board[r, c]) & COLOUR == 0:
                    del left[cell]
                    group.append(cell)
        groups.append(frozenset(group))
    return groups


def _plane(work: Gems, plane: int, board: Gems) -> Gems:
    return work[plane, : board.shape[0], : board.shape[1]]
