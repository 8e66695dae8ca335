import zipfile

import openpyxl
import pytest
from odf import opendocument, table, text

from physics_lab import InputError
from physics_lab.scenario.importers.spreadsheet import read_csv

HEADER = ["Name", "X", "Y", "Z", "L (m)", "W", "H", "Weight", "Fixed"]
ROWS = [["Pallet 7"], [], HEADER, [4711, 0, -0.5, 0.1, 1.234, "0,4", 0.2, 6.5, False]]


def xlsx(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "old" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def ods(path, **sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row or [""]:
                number = (
                    {"valuetype": "float", "value": value} if type(value) in (int, float) else {}
                )
                line.addElement(cell := table.TableCell(**number or {"valuetype": "string"}))
                cell.addElement(text.P(text=str(value)))
    book.save(str(path))
    return path


@pytest.mark.parametrize("save", [xlsx, ods])
def test_numbers_are_taken_as_they_are_held(tmp_path, save):
    (case,) = read_csv(save(tmp_path / f"p.{save.__name__}", plan=ROWS), {}).cases
    (block,) = case.blocks

    assert (block.size, block.position) == ((1.234, 0.4, 0.2), (0, -0.5, 0.1))
    assert (case.name, block.name, block.mass, block.fixed) == ("p", "4711", 6.5, False)


@pytest.mark.parametrize("save", [xlsx, ods])
def test_an_error_has_the_sheet_and_the_row(tmp_path, save):
    path = save(tmp_path / f"p.{save.__name__}", plan=[[], *ROWS, ["b", 0, 0, 1, 1, "wide", 1]])

    with pytest.raises(InputError, match=":6: sheet 'plan': width: expected a number"):
        read_csv(path, {})


def test_each_sheet_of_boxes_is_a_case_and_the_rest_are_named(tmp_path):
    imported = read_csv(xlsx(tmp_path / "p.xlsx", about=[["Hello"]], A=ROWS, B=ROWS, old=ROWS), {})

    assert [case.name for case in imported.cases] == ["p A", "p B"]
    assert ["'old'" in imported.notes[0], "'about'" in imported.notes[1]] == [True, True]


def test_a_damaged_or_vast_workbook_is_refused(tmp_path):
    whole = xlsx(tmp_path / "whole.xlsx", plan=ROWS).read_bytes()
    (cut := tmp_path / "cut.xlsx").write_bytes(whole[:900])
    far = xlsx(tmp_path / "far.xlsx", plan=[*ROWS, *[[]] * 3000, {1000: "stray"}])
    with zipfile.ZipFile(packed := tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("xl/workbook.xml", bytes(65 * 2**20))

    for path, words in ((cut, "cannot be read as a"), (far, "stray cells"), (packed, "unpacked")):
        with pytest.raises(InputError, match=words):
            read_csv(path, {})
