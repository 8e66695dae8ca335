"""Check what every match-3 game promises, in one pass over its own waves.

What cleared was matched or blasted, the rest kept its order and fell, the gaps were filled, and no
match is left at the end. New gems are taken from the game's boards.
"""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from physics_lab.core.answer import AGREES, NOT_CHECKED
from physics_lab.kinds.grids import cells_text
from physics_lab.kinds.match3 import differences as names
from physics_lab.kinds.match3 import invariants
from physics_lab.kinds.match3.answer import Match3Answer
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.differences import Choice, Difference
from physics_lab.kinds.match3.readings import Reading, idle, readings
from rules.match3 import falling, parts
from rules.match3.gems import HITS, HOLE, INGREDIENT, POWER, Gems, Rows, to_array, to_rows
from rules.match3.legality import NO_SWAP, is_legal
from rules.match3.position import numbered_swaps
from rules.match3.swaps import after_swap, flatten, legal_mask
from rules.match3.waves import multiplier

_MOST_TRIED = 2_000  # Readings of a wave: about a second. Usual boards have under a hundred.
_MOST_COMBINED = 200  # Ways to read a whole cascade, where new gems hide what a wave cleared.
GIVE_WAVES = "Give `waves`, each with its board after the refill."


def check(case: Match3Case, reported: Match3Answer) -> Difference:
    """Return a fault, a convention, NOT_CHECKED or AGREES. `reported` has its boards in digits."""
    try:
        return _Pass(case, reported).run()
    except Difference as fault:
        return fault


class _Pass:
    def __init__(self, case: Match3Case, reported: Match3Answer) -> None:
        self.case, self.reported, self.ruleset, self.start = (
            case,
            reported,
            case.ruleset,
            case.start,
        )
        self.swapped = flatten(case.swap) if case.swap else NO_SWAP
        self.chosen: set[Choice] = set()  # Outside any wave.
        self.unchecked: list[str] = []  # Why, and what would help.
        self.fits: list[list[Reading]] = []  # For each wave. None fits one that is unchecked.
        self.moves = case.swap is None or self._makes_swap()

    def run(self) -> Difference:
        reported, board = (
            self.reported,
            after_swap(self.start, self.case.swap if self.moves else None),
        )
        if self.moves and not reported.gives("waves"):
            board = ()
        elif reported.depth not in (None, len(reported.waves)):
            why = f"it counts {reported.depth} for depth, not {len(reported.waves)}."
            raise Difference(names.WRONG_DEPTH, why)
        others = []
        for number, wave in enumerate(reported.waves):
            others.append(self._fitting(to_array(board), number) if board else iter(()))
            self.fits.append(list(itertools.islice(others[-1], 1)))
            board = wave.board
        self._end(board, reported.board or board)
        if not (board and all(self.fits)):
            self.unchecked.append(GIVE_WAVES)
        with suppress(Difference):
            return self._account([next(iter(each), None) for each in self.fits])
        for fits, more in zip(self.fits, others, strict=True):  # The first need not be the game's.
            fits += itertools.islice(more, _MOST_COMBINED)
            fits.sort(key=lambda reading: sum(map(self._pins, reading.choices)))
        options: list[Sequence[Reading | None]] = [each or (None,) for each in self.fits]
        faults, every = [], itertools.product(*options)
        for cascade in itertools.islice(every, _MOST_COMBINED):
            try:
                return self._account(cascade)
            except Difference as fault:
                faults.append(fault)
        raise faults[0]

    def _makes_swap(self) -> bool:
        """Check that the game makes a legal swap, and undoes any other."""
        reported, start, squares = self.reported, to_array(self.start), self.case.squares
        if not is_legal(start, self.swapped, squares):
            kept = after_swap(self.start, self.case.swap)
            if kept != self.start and kept in (
                reported.board,
                *(wave.board for wave in reported.waves),
            ):
                raise Difference(names.KEPT, "the swap makes no match, and is not undone.")
            return False
        nothing = reported.depth == 0 or reported.gives("waves")
        if reported.waves or not (
            reported.board == self.start or (reported.board is None and nothing)
        ):
            return True
        if is_legal(start & ~POWER, self.swapped, squares):
            raise Difference(names.UNDONE, "it undoes a swap that makes a match.")
        self.chosen.add(names.BLAST)  # Its special gems do not combine.
        return False

    def _fitting(self, before: Gems, number: int) -> Iterator[Reading]:
        wave, tried, fitted = self.reported.waves[number], [], False
        after, listed = to_array(wave.board) if wave.board else before, set(wave.cleared)
        if wave.board:
            invariants.require_fallen(after, number)
        late = {names.LATE} if wave.board and invariants.unfilled(after) else set()
        every = readings(self.ruleset, before, NO_SWAP if number else self.swapped, after, listed)
        for reading in itertools.islice(every, _MOST_TRIED if self.moves else 0):
            tried.append(reading)
            if wave.gives("cleared") and not reading.lists(listed):
                continue
            exact = not wave.board or reading.gives(after)
            if exact or (self.ruleset.diagonal and reading.slides_to(after)):
                fitted, slid = True, set() if exact else {names.SLIDES}
                yield replace(reading, choices=reading.choices | late | slid)
        if not fitted:
            yield from self._otherwise(before, after, number, tried)

    def _otherwise(
        self, before: Gems, after: Gems, number: int, tried: list[Reading]
    ) -> Iterator[Reading]:
        """Account for a wave that no reading fits, leave it unchecked, or raise its fault."""
        wave, nothing = self.reported.waves[number], idle(self.ruleset, before)
        listed, likely = set(wave.cleared), tried or [nothing]
        listing = [each for each in likely if not wave.gives("cleared") or each.lists(listed)]
        # In some games, a special gem stays on the board and fires again.
        again = number and (before & POWER).any() and all(each.fired for each in self.fits[-1][:1])
        blasts = (again or any(each.fired for each in tried)) and not self._pins(names.BLAST)
        if len(tried) == _MOST_TRIED:
            self.unchecked.append(f"Wave {number + 1} has too many matches. Use a smaller board.")
        elif invariants.unfilled(before):
            yield from [nothing] * nothing.gives(after)
        elif blasts and not (listed and listing):
            self.unchecked.append(
                f"Wave {number + 1} has an unknown blast. Give what it `cleared`."
            )
        elif not (tried or listed) and self._is_shuffle(before, after):
            yield replace(nothing, choices={names.SHUFFLE}, points=0)
        elif not listing:
            raise invariants.mislisted(likely[0], listed, number)
        elif not tried and nothing.gives(after):
            raise Difference(names.WRONG_WAVES, "there is no match left for such a wave.", number)
        else:
            raise invariants.misplaced(before, listing[0], after, number)

    def _is_shuffle(self, before: Gems, after: Gems) -> bool:
        """A few other gems are no shuffle, unless the case says so. One with a move is a fault."""
        was, now = (np.where(each == HOLE, HOLE, each & HITS) for each in (before, after))
        loosely = sorted(before.flat) == sorted(after.flat) or self.case.reshuffle
        changed, swap = (before != after).sum(), self._a_move(before & ~POWER)
        lost = (before == INGREDIENT).sum() > (after == INGREDIENT).sum() or (was != now).any()
        if not lost and changed > (was == 0).sum() / 3 and swap:
            raise Difference(names.WRONG_DEAD, f"it reshuffles, but {swap} can be swapped.")
        return not (lost or swap) and bool(changed > (0 if loosely else (was == 0).sum() / 3))

    def _end(self, last: Rows, end: Rows) -> None:
        """Check the final board, and `dead`. `last` is the board that the waves leave."""
        if not end:
            return
        board, dead = to_array(end), self.reported.dead
        if self.moves or end != self.start:
            invariants.require_still(board, self.case.squares)
        if last and last != end:
            nothing = idle(self.ruleset, before := to_array(last))
            if not (late := nothing.gives(board)):
                invariants.require_still(before, self.case.squares)
                if not self._is_shuffle(before, board):
                    raise invariants.misplaced(before, nothing, board, None)
            self.chosen.add(names.LATE if late else names.SHUFFLE)
        shuffled = names.SHUFFLE in self.chosen
        if self.case.reshuffle and self.moves and not (shuffled or self._a_move(board)):
            raise Difference(names.SHUFFLE.fault, "it leaves a dead board as it is.")
        if (shuffled or self.reported.gives("dead")) and not (dead or self._a_move(board)):
            raise Difference(names.WRONG_DEAD, "it sees a move, but the board is dead.")
        if dead and not shuffled and (swap := self._a_move(board & ~POWER)):
            why = f"it calls the board dead, but {swap} can be swapped."
            raise Difference(names.WRONG_DEAD, why)

    def _a_move(self, board: Gems) -> str:
        legal = itertools.compress(
            numbered_swaps(*board.shape), legal_mask(board, self.case.squares)
        )
        return cells_text(next(legal, ()))

    def _account(self, cascade: Sequence[Reading | None]) -> Difference:
        """Hold one reading of each wave to the case's keys, and to the game's own figures."""
        case, reported, switches = self.case, self.reported, self.ruleset.switches
        supply, tally, follows = case.supply(), case.tally(), self._pins(names.ORDER)
        seen = {choice: Difference(choice.fault) for choice in self.chosen}
        total = None if self.unchecked else 0
        for number, (wave, reading) in enumerate(zip(reported.waves, cascade, strict=True)):
            if reading is None:
                break
            seen = {each: Difference(each.fault, "", number) for each in reading.choices} | seen
            follows &= seen.keys().isdisjoint((names.SLIDES, names.LATE, names.SHUFFLE))
            if follows and wave.board:
                right = reading.fallen.copy()
                falling.refill(right, reading.work, supply, switches.refill_order)
                if (rows := to_rows(right)) != wave.board:
                    seen.setdefault(names.ORDER, Difference(names.ORDER.fault, "", number, rows))
            layers = tally[parts.LAYERS :]
            layers -= reading.cleared.ravel()[: len(layers)] & (layers > 0)
            score = reading.points and reading.points * multiplier(switches, number + 1)
            total = None if total is None or score is None else total + score
            if wave.gives("score") and score not in (None, wave.score):
                why = f"it scores {wave.score}, not {score}."
                seen.setdefault(names.POINTS, Difference(names.WRONG_SCORE, why, number))
        if None not in (reported.score, total) and reported.score != total:
            why = f"it scores {reported.score}, not {total}."
            seen.setdefault(names.POINTS, Difference(names.WRONG_SCORE, why))
        if case.reshuffle:
            seen.pop(names.SHUFFLE, None)
        made = [choice for choice in names.CHOICES if choice in seen]
        for choice in filter(self._pins, made):
            why = f"it goes against `{next(filter(case.sets, choice.keys))}` ({choice.name})."
            raise replace(seen[choice], why=seen[choice].why or why)
        if self.unchecked:
            return Difference(NOT_CHECKED, self.unchecked[0])
        if reported.jelly not in (None, left := parts.jelly_left(tally, case.shape[1])):
            raise Difference(names.WRONG_JELLY, f"its waves leave the jelly {'/'.join(left)}.")
        return Difference(made[0].name if made else AGREES, score=total)

    def _pins(self, choice: Choice) -> bool:
        return any(map(self.case.sets, choice.keys))
