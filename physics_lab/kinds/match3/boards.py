"""Boards as people type them: with digits for gems, or with letters."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import Annotated

from pydantic import BeforeValidator

from physics_lab.core.errors import FieldError
from physics_lab.kinds.grids import ROWS_JSON_SCHEMA, typed_rows
from rules.match3.gems import MAX_HITS, MAX_KINDS, MAX_SIDE, MIN_KINDS, is_name, split_row

DIGITS = "0123456"
MARKS = ".x_?$+"  # A hole, a blocker, an empty cell, a gem to be dealt, an ingredient, a lock.
POWERS = "hvbr"

_TOO_LARGE = f"the board is past the limit of {MAX_SIDE} × {MAX_SIDE} gems. Use a smaller one."
_USUAL_LETTERS = "RGBYPOW"


def _rows(value: object) -> tuple[str, ...]:
    typed = typed_rows(value)
    if re.search("[0-9]", "".join(typed)) or set("".join(typed)) <= set(f"{MARKS}X \t"):
        typed = [text.lower() for text in typed]  # No letter is a colour here.
    rows = tuple("".join(text.split()) for text in typed)
    if not any(rows):
        raise ValueError("the board is empty. Give rows of digits, such as ['012', '120'].")
    if len(rows) > MAX_SIDE or any(len(row) > (2 + MAX_HITS) * MAX_SIDE for row in rows):
        raise ValueError(_TOO_LARGE)
    for number, row in enumerate(rows):
        if wrong := re.search("[^0-6A-Za-z._?$+]", row):
            raise FieldError(
                f"row {number} has {wrong[0]!r}, which is not a gem. Use the digits 0 to 6 or "
                "letters, with . for a hole, x for a blocker, $ for an ingredient and ? for a "
                "gem to be dealt. A + locks the gem before it.",
                number,
            )
        words = typed[number].split()
        if len(words) > 1 and not all(re.fullmatch(r".[hvb]?\+*", word) for word in words):
            raise FieldError(
                f"row {number} ({typed[number]!r}) has spaces between only some of its gems. "
                "Give each row its own line.",
                number,
            )
    return rows


Board = Annotated[tuple[str, ...], BeforeValidator(_rows, json_schema_input_type=ROWS_JSON_SCHEMA)]


def _jelly(value: object) -> tuple[str, ...]:
    rows = [] if value is None else ["".join(row.split()) for row in typed_rows(value)]
    for number, row in enumerate(rows):
        if wrong := re.search("[^0-9.]", row):
            cause = f"row {number} has {wrong[0]!r}. Write a digit for the layers, or . for none."
            raise FieldError(cause, number)
    return tuple(row.replace("0", ".") for row in rows)


Jelly = Annotated[tuple[str, ...], BeforeValidator(_jelly, json_schema_input_type=ROWS_JSON_SCHEMA)]


def require_rectangle(board: Sequence[str]) -> None:
    """Check a board that is in digits."""
    columns = len(split_row(board[0]))
    for number, row in enumerate(board):
        gems = split_row(row)
        if wrong := [gem for gem in gems if gem[0] not in f"{DIGITS}r{MARKS}"]:
            raise FieldError(
                f"row {number} has {wrong[0]!r}, which is not a gem here. Use the digits 0 to 6 "
                "or letters, but not both. h, v and b follow a gem, as in 3h.",
                "board",
                number,
            )
        if wrong := [gem for gem in gems if not is_name(gem)]:
            raise FieldError(
                f"row {number} has {wrong[0][:12]!r}. A + follows a gem, to lock it, or a blocker, "
                f"for one more hit. Nothing takes more than {MAX_HITS} hits.",
                "board",
                number,
            )
        if len(gems) != columns:
            raise FieldError(
                f"the rows are ragged: row {number} has {len(gems)} gems, and row 0 has "
                f"{columns}. Make them all the same length, with . for a hole.",
                "board",
                number,
            )
    if columns > MAX_SIDE:
        raise FieldError(_TOO_LARGE, "board")
    if set("".join(board)) <= set(".x+"):
        raise FieldError(
            "the board has no cell for a gem, only holes (.) or blockers (x). "
            "Write gems, or ? for each gem that is to be dealt.",
            "board",
        )


def letters_in(text: str) -> set[str]:
    """Find the letters that name colours. Beside digits or capitals, h, v, b and r never do."""
    if re.search("[0-9]", text):
        return set()
    found = set(re.findall("[A-Za-z]", text)) - {"x"}
    return found - set(POWERS) if found <= set(POWERS) or found & set(ascii_uppercase) else found


def alphabet(found: set[str], kinds: int | None) -> str:
    """Put letters in the order of the alphabet, and add others if the game has more colours."""
    lower = all(map(str.islower, found))
    every = (ascii_lowercase if lower else ascii_uppercase)[:MAX_KINDS]
    if found <= set(every):
        return every[: max(kinds or MIN_KINDS, every.index(max(found)) + 1)]
    spare = [c for c in (_USUAL_LETTERS + ascii_uppercase) if c not in "".join(found).upper()]
    spare = [c.lower() for c in spare if c.lower() not in POWERS] if lower else spare
    missing = max(0, (kinds or MIN_KINDS) - len(found))
    return "".join([*sorted(found), *list(dict.fromkeys(spare))[:missing]])


def require_letters(letters: str, specials: bool, key: str) -> None:
    if len(set(letters)) != len(letters) or not MIN_KINDS <= len(letters) <= MAX_KINDS:
        cause = f"the colours are {letters[:60]}. Use {MIN_KINDS} to {MAX_KINDS} different letters."
    elif "x" in letters or ("X" in letters and key != "letters"):
        cause = "a small x is a blocker. Write x for one, or list X under 'letters' as a colour."
    elif specials and (clash := sorted(set(letters) & set(POWERS))):
        cause = f"{clash[0]!r} could be a colour or a special gem. Write the colours as capitals."
    elif len(set(letters.upper())) != len(letters) and key != "letters":
        cause = f"the colours {letters} differ only as capitals and small letters. Use one sort."
    else:
        return
    raise FieldError(cause, key)


def in_digits(rows: Iterable[str], letters: str) -> tuple[str, ...]:
    table = str.maketrans(letters, DIGITS[: len(letters)])
    return tuple(row.translate(table) for row in rows)


def in_letters(rows: Iterable[str], letters: str) -> tuple[str, ...]:
    table = str.maketrans(DIGITS[: len(letters)], letters)
    return tuple(row.translate(table) for row in rows)
