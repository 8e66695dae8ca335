import re
import zipfile

import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text

from physics_lab import InputError
from physics_lab.scenario.importers.sheets import workbook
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
    with zipfile.ZipFile(packed := tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("xl/workbook.xml", bytes(65 * 2**20))

    for path, words in ((cut, "cannot be read as a"), (packed, "unpacked")):
        with pytest.raises(InputError, match=words):
            read_csv(path, {})


PLAIN = ["Name", "X", "Y", "Z", "L", "W", "H", "Yaw"]
BOX = ["a", 0, 0, 0.5, 1, 1, 1, 0]
CALC = 'xmlns:c="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'


def edited(path, old, new):
    """Replace what a pattern matches in the workbook's XML."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert any(re.search(old, part) for part in parts.values())
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, re.sub(old, new, part))
    return path


def ods_with(path, cell):
    """Return a file whose one box has this XML for its yaw."""
    last = r'<table:table-cell office:value-type="string"><text:p>here</text:p></table:table-cell>'
    return edited(ods(path, plan=[PLAIN, [*BOX[:-1], "here"]]), last, cell)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (["b", 0, 0, 1.5, 1, 1, 1, "#REF!"], "yaw: the cell shows the error #REF!"),
        (["b", 0, 0, 1.5, 1, "#N/A", 1], "width: the cell shows the error #N/A"),
        (["#REF!"] * 8, "x: the cell shows the error #REF!"),
        (["b", 0, 0, 1.5, 1, 1, 1, "=H2+30"], "yaw: the formula has no saved value"),
    ],
)
def test_a_formula_that_failed_is_not_taken_for_an_empty_cell(tmp_path, row, words):
    with pytest.raises(InputError, match=f":3: sheet 'plan': {words}"):
        read_csv(xlsx(tmp_path / "p.xlsx", plan=[PLAIN, BOX, row]), {})


@pytest.mark.parametrize(
    ("attributes", "words"),
    [
        ('office:value-type="float" office:value="0" c:value-type="error"', "error #DIV/0!"),
        ('office:value-type="string" office:string-value="" c:value-type="error"', "error #DIV/0!"),
        ('table:formula="of:=1+2"', "no saved value"),
    ],
)
def test_nor_is_it_taken_for_zero_in_an_ods_file(tmp_path, attributes, words):
    shown = "<text:p>#DIV/0!</text:p>" * ("error" in attributes)
    cell = f"<table:table-cell {CALC} {attributes}>{shown}</table:table-cell>"

    with pytest.raises(InputError, match=f":2: sheet 'plan': yaw: .*{words}"):
        read_csv(ods_with(tmp_path / "p.ods", cell), {})


def test_formulas_give_their_saved_values_and_those_not_read_may_fail(tmp_path):
    rows = [[*PLAIN, "Mass", "Price"], [*BOX[:-1], "=15*2", '=""', "#N/A"], ["Total", "=SUM(B2)"]]
    path = edited(
        xlsx(tmp_path / "p.xlsx", plan=rows), r"15\*2</f><v ?(/>|></v>)", "15*2</f><v>30</v>"
    )
    (case,) = read_csv(edited(path, '<c r="I2"', '<c r="I2" t="str"'), {}).cases

    assert [(block.yaw, block.mass) for block in case.blocks] == [(30, None)]


def test_cells_need_not_give_their_places(tmp_path):
    path = xlsx(tmp_path / "p.xlsx", plan=[PLAIN, BOX, [*BOX[:5], "#NUM!", 1]])

    with pytest.raises(InputError, match=r":3: sheet 'plan': width: .* #NUM!"):
        read_csv(edited(path, r' r="[A-Z]?\d"', ""), {})


def test_a_stray_cell_is_refused_before_the_space_up_to_it_is_filled(tmp_path, monkeypatch):
    monkeypatch.delattr(workbook, "load_workbook")
    far = xlsx(tmp_path / "p.xlsx", plan=[PLAIN, BOX, {"XFD": "x"}])
    stray = '<table:table-cell table:number-columns-repeated="{}" office:value-type="float"/>'
    wide = ods_with(tmp_path / "p.ods", stray.format(10**6))

    for path, line in ((edited(far, r'(r="(XFD)?)3"', r'\g<1>6000"'), 6000), (wide, 2)):
        with pytest.raises(InputError, match=f":{line}: the sheet 'plan' .* stray cells"):
            read_csv(path, {})


def test_empty_cells_that_pad_a_sheet_do_not_count(tmp_path):
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    rows = f'{padding}</table:table-row><table:table-row table:number-rows-repeated="999999">'
    (case,) = read_csv(ods_with(tmp_path / "p.ods", rows + padding), {}).cases

    assert [block.position for block in case.blocks] == [(0, 0, 0.5)]


LOADED = [
    ["Name", "X", "Y", "Z", "L", "W", "H", "Mass", "Max load"],
    ["prop", 0, 0, 1, 2, 2, 2, 5, 10],
    ["top", 0, 0, 3, 2, 2, 2, 6],
]


def marked(folder, suffix, mark):
    """Return LOADED with its limit merged over both boxes, or with the prop's row hidden."""
    path = folder / f"p.{suffix}"
    if suffix == "xlsx" and mark == "merged":
        merge = '</sheetData><mergeCells><mergeCell ref="I2:I3"/></mergeCells>'
        return edited(xlsx(path, plan=LOADED), "</sheetData>", merge)
    if suffix == "xlsx":
        return edited(xlsx(path, plan=LOADED), '<row r="2"', '<row r="2" hidden="1"')
    if suffix == "ods" and mark == "merged":
        spanned = 'table:number-rows-spanned="2" office:value="10"'
        return edited(ods(path, plan=LOADED), 'office:value="10"', spanned)
    if suffix == "ods":
        row = "<table:table-row(?=><[^>]*><text:p>prop)"
        return edited(ods(path, plan=LOADED), row, '<table:table-row table:visibility="filter"')
    sheet = (book := xlwt.Workbook()).add_sheet("plan")
    for r, row in enumerate(LOADED):
        for c, value in enumerate(row):
            sheet.write_merge(r, r + (mark == "merged" and value == 10), c, c, value)
    sheet.row(1).hidden = mark == "hidden"
    book.save(path)
    return path


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_a_merged_cell_is_in_each_of_its_rows(tmp_path, suffix):
    (case,) = read_csv(marked(tmp_path, suffix, "merged"), {}).cases

    assert [block.max_load for block in case.blocks] == [10, 10]


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_hidden_rows_are_asked_about(tmp_path, suffix):
    path = marked(tmp_path, suffix, "hidden")

    with pytest.raises(
        InputError, match=r"(?s):2: .* hidden rows.*--hidden include.*--hidden skip"
    ):
        read_csv(path, {})
    assert [read_csv(path, {}, hidden=way, up="z").parts for way in ("include", "skip")] == [2, 1]
