"""The ways in which a sound game may make one wave. The first is what the case's keys say."""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from physics_lab.kinds.match3 import differences as names
from rules.match3 import falling, gems, matching, waves
from rules.match3.gems import COLOUR, EMPTY, HITS, NEW, POWER, Cell, Gems, cells_where
from rules.match3.legality import NO_SWAP, Mask, Swapped
from rules.match3.matching import ACROSS, BLASTED, DOWN, HIT, MADE, MATCHED, SPENT
from rules.match3.parts import new_tally
from rules.match3.ruleset import BLASTS, Ruleset

Choices = set[names.Choice]
Cells = frozenset[Cell]
_LIGHTNING = gems.ROW_LIGHTNING, gems.COLUMN_LIGHTNING
_MOST_COMBINED = 5  # Among more separate matches than this, a game clears all, one, or one way.


@dataclass(frozen=True)
class Reading:
    choices: Choices  # In which it departs from the case's keys.
    points: int | None  # Before the multiplier. None if they cannot be told.
    fired: bool  # Whether a special gem does.
    cleared: Mask  # The gems that clear.
    emptied: Mask  # Those of them that leave no special gem.
    touched: Mask  # With the blockers, locks and ingredients that it affects.
    fallen: Gems  # With NEW for each new gem.
    work: Gems

    def lists(self, cells: set[Cell]) -> bool:
        """A game may list the blockers that break, and leave out where a special gem is made."""
        return set(cells_where(self.emptied)) <= cells <= set(cells_where(self.touched))

    def gives(self, board: Gems) -> bool:
        new = (board == EMPTY) | (board & (gems.NO_GEM | HITS) == 0)
        return bool(np.where(self.fallen == NEW, new, self.fallen == board).all())

    def slides_to(self, board: Gems) -> bool:
        """Only gems in and beside the columns of blockers and locks slide, and none gets lost."""
        fixed, old = self.fallen & HITS != 0, (self.fallen != NEW) & (self.fallen != EMPTY)
        near = np.convolve(fixed.any(axis=0), (1, 1, 1))[1:-1] > 0
        moved = old & (self.fallen != board) & (fixed | ~near)
        lost = Counter(self.fallen[old]) - Counter(board.flat)
        return not (moved.any() or lost or falling.slide(board.copy()))


def readings(
    ruleset: Ruleset, before: Gems, swapped: Swapped, after: Gems, listed: set[Cell]
) -> Iterator[Reading]:
    """`after` only tells which special gems may have been made, and `listed` what was blasted."""
    for clearing, matched, rules in _clearings(ruleset, before):
        for number, (blasting, pair, extra) in enumerate(_blasts(rules, before, swapped, listed)):
            board, work = before.copy(), matching.scratch(*before.shape)
            points = waves.mark_matches(matched, work, blasting.switches)
            groups = _groups(before, work) if rules.specials else []
            points = waves.mark_effects(board, work, blasting.switches, pair, points)
            fired = any(board[cell] & POWER for cell in cells_where(work[HIT] == SPENT))
            for cell in (c for c in extra if gems.is_gem(board[c]) or board[c] & HITS):
                work[HIT][cell] = BLASTED
            makings = _makings(groups, board, work, after, swapped != NO_SWAP and not fired)
            for making, marks in makings if points >= 0 or extra else ():
                choices = clearing | making | ({names.BLAST} if number else set())
                yield from _fallen(rules, board, marks, choices, None if extra else points, fired)
            if not (fired or number):
                break


def idle(ruleset: Ruleset, before: Gems) -> Reading:
    """Return the wave in which nothing clears."""
    return next(_fallen(ruleset, before, matching.scratch(*before.shape), set(), None, False))


def _fallen(
    ruleset: Ruleset, before: Gems, work: Gems, choices: Choices, points: int | None, fired: bool
) -> Iterator[Reading]:
    board, hit = before.copy(), work[HIT, : len(before), : len(before[0])] != 0
    cleared = hit & (before & (gems.NO_GEM | HITS | gems.CARGO) == 0)
    waves.clear(board, work, new_tally())
    marks = cleared, cleared & (board == EMPTY), hit | (board != before)
    falling.note_turns(board, work)
    while True:
        falling.fall(board)
        if ruleset.diagonal:
            falling.slide(board)
        yield Reading(choices, points, fired, *marks, board.copy(), work)
        if not waves.mark_deliveries(board, work):
            return
        waves.clear(board, work, new_tally())
        choices = choices | {names.EXITS}


def _clearings(ruleset: Ruleset, board: Gems) -> Iterator[tuple[Choices, Gems, Ruleset]]:
    """A game clears whole groups, a single run, or the runs of one direction. Yield each alone."""
    yield set(), board, ruleset
    together, work = replace(ruleset, clearing="together"), matching.scratch(*board.shape)
    waves.mark_matches(board, work, together.switches)
    groups, rows, columns = _groups(board, work), _runs(board, work, 0), _runs(board, work, 1)
    single, several = [*groups, *rows, *columns], [groups, rows, columns]
    for count in range(2, len(groups) if len(groups) <= _MOST_COMBINED else 0):
        several += map(list, itertools.combinations(groups, count))
    for cells in filter(None, dict.fromkeys([*single, *(Cells().union(*s) for s in several)])):
        matched, where = np.full_like(board, NEW), tuple(zip(*cells, strict=True))
        matched[where] = board[where]
        allowed = ruleset.clearing == "one-match" and cells in single
        yield set() if allowed else {names.CLEARING}, matched, together


def _blasts(
    ruleset: Ruleset, board: Gems, swapped: Swapped, listed: set[Cell]
) -> Iterator[tuple[Ruleset, Swapped, set[Cell]]]:
    """Yield the case's blasts, those that have names, and then the cells that the game lists."""
    yield ruleset, swapped, set()
    powers = set((board & POWER).flat)
    paired = swapped != NO_SWAP and board[swapped[:2]] & POWER and board[swapped[2:]] & POWER
    for pair in (swapped, NO_SWAP) if paired else (swapped,):
        for lightning in BLASTS if powers.intersection(_LIGHTNING) else ("none",):
            for bomb in BLASTS if gems.BOMB in powers else ("none",):
                yield replace(ruleset, lightning_blast=lightning, bomb_blast=bomb), pair, set()
    if listed and listed <= set(np.ndindex(board.shape)):
        yield replace(ruleset, lightning_blast="none", bomb_blast="none"), NO_SWAP, listed


def _makings(
    groups: list[Cells], board: Gems, work: Gems, after: Gems, by_swap: bool
) -> Iterator[tuple[Choices, Gems]]:
    """A match of four or more may leave a special gem anywhere in it, and one of six, two."""
    yield set(), work.copy()
    ours, options = {cell: int(work[MADE][cell]) for cell in cells_where(work[MADE] != 0)}, []
    for group in (sorted(each) for each in groups if len(each) > 3):
        colours = board[group[0]] & COLOUR, gems.NO_COLOUR
        seen = {int(g) & ~HITS for g in after.flat if g & POWER and g & COLOUR in colours}
        made, counts = list(itertools.product(group, sorted(seen))), range(2 + (len(group) > 5))
        options.append([each for n in counts for each in itertools.combinations(made, n)])
    fours = [each for each in groups if by_swap and len(each) == 4 and each & ours.keys()]
    for chosen in itertools.product(*options) if options else ():
        marks, theirs = work.copy(), dict(itertools.chain(*chosen))
        marks[MADE] = 0
        for cell, gem in theirs.items():
            marks[MADE][cell] = gem
        (kinds, ways), (other_kinds, other_ways) = _described(ours), _described(theirs)
        choices = {names.PLACE} if kinds != other_kinds else set()
        if len(ways) == len(other_ways) and ways != other_ways:
            choices.add(names.DIRECTION)
        yield choices | {names.MADE for four in fours if four.isdisjoint(theirs)}, marks


def _described(made: dict[Cell, int]) -> tuple[dict[Cell, int], list[int]]:
    """Return the kind of each special gem, and apart from that, the lightning gems."""
    kinds = {cell: max(gem & POWER, *_LIGHTNING) for cell, gem in made.items()}
    return kinds, sorted(gem for gem in made.values() if gem & POWER in _LIGHTNING)


def _runs(board: Gems, work: Gems, down: int) -> list[Cells]:
    plane = DOWN if down else ACROSS
    return [
        Cells((r + n * down, c + n * (1 - down)) for n in range(work[plane, r, c]))
        for r, c in cells_where(work[plane] != 0)
        if matching.starts_run(board, work, plane, r, c)
    ]


def _groups(board: Gems, work: Gems) -> list[Cells]:
    """Gather the matched gems that touch others of their colour."""
    left, groups = dict.fromkeys(cells_where(work[HIT] == MATCHED)), []
    while left:
        group = [left.popitem()[0]]
        for r, c in group:
            for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                if cell in left and (board[cell] ^ board[r, c]) & COLOUR == 0:
                    del left[cell]
                    group.append(cell)
        groups.append(Cells(group))
    return groups
