"""What one cell of a spreadsheet holds, as text."""

import re

_INVISIBLE = str.maketrans("", "", "\u200b\ufeff")
_ERROR = re.compile(r"#[^\sa-z]+[!?]|#N/?[ADV]|Err:\d{3}")  # #REF!, #N/A, and in other languages.
_FORMULA = re.compile(r"'*[-=+@]")  # How a cell starts that a spreadsheet would compute.


class Exact(str):
    """A cell that a workbook holds as a number, so that no decimal mark is in doubt."""


class Unsaved(str):
    """A formula whose value is not in the file, as when a program wrote the workbook."""


def content(cell: object) -> str:
    """Return a cell as text, without what a spreadsheet puts around text to keep it text."""
    if isinstance(cell, Unsaved):
        return cell
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return Exact(f"{cell:.15g}")  # The digits that a spreadsheet shows.
    text = str(cell).translate(_INVISIBLE).strip()
    return text[2:-1].strip() if text.startswith('="') and text.endswith('"') else text


def as_text(name: str) -> str:
    """Return a cell that a spreadsheet shows as text, and never computes."""
    name = " ".join(name.split())
    return f"'{name}" if _FORMULA.match(name) else name


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def formula_problem(cell: str) -> str | None:
    """Say what is wrong with a cell whose formula gave no value."""
    if isinstance(cell, Unsaved):
        return "the formula has no saved value. Open the file in a spreadsheet, and save it again."
    if _ERROR.fullmatch(cell):
        return f"the cell shows the error {cell[:40]}. Mend its formula."
    return None
