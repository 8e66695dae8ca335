"""Files as planners write them, each with the verdict that is right for it."""

from pathlib import Path

import pytest

from benchmarks.judging import answer_of
from physics_lab import InputError
from physics_lab.scenario.importers.bed_bpp import read_bed_bpp
from physics_lab.scenario.importers.packingsolver import read_packingsolver
from physics_lab.scenario.importers.spreadsheet import read_csv

FILES = Path(__file__).parents[3] / "faults" / "imports"


def read(name, keys=(), columns="", **options):
    options = {"origin": "corner", "columns": [columns]} | options
    return read_csv(FILES / name, dict(keys), **options)


def falls(imported):
    return [answer_of("equilibrium", case).falls for case in imported.cases]


def said(imported):
    return " ".join(imported.notes)


def test_each_bin_is_a_case_in_its_container():
    imported = read_packingsolver(FILES / "two-bins.csv", {})

    assert falls(imported) == [False, True]
    assert [case.container for case in imported.cases] == [(1200, 800, 1000)] * 2
    assert read("two-bins.csv").cases == imported.cases


def test_a_gap_of_one_centimetre_is_kept():
    found = answer_of("equilibrium", read("whole-cm.csv").cases[0])

    assert (found.stands, found.falls, found.settles_by) == (
        False,
        False,
        pytest.approx(1, abs=0.1),
    )


def test_a_box_of_the_brand_total_is_a_box():
    imported = read("word-total.csv")

    assert (imported.parts, falls(imported)) == (2, [True])


def test_gross_weight_is_the_mass():
    imported = read("gross-weight.csv")

    assert [block.mass for block in imported.cases[0].blocks] == [18.5, 4]
    assert "mass = Gross weight (kg)" in said(imported)


def test_a_unit_may_be_spelt_in_several_ways():
    (block,) = read("inches.csv").cases[0].blocks

    assert (block.size, block.mass, block.max_load) == ((24, 16, 9), 18.5, 50)


def test_a_box_off_its_pallet_falls():
    assert falls(read_bed_bpp(FILES / "off-the-pallet.json", {"deck": [1200, 800]})) == [True]


def test_a_carton_has_its_own_friction():
    def braking(g):
        return falls(read("friction-column.csv", {"acceleration": [g, 0]}, origin="centre"))

    assert (braking(0.15), braking(0.4)) == ([False], [True])


def test_a_code_for_a_rotation_is_refused_unless_it_is_to_be_ignored():
    with pytest.raises(InputError, match=":3: top: the orientation rotation_type = 3"):
        read("rotation-type.csv", origin="centre")

    assert read("rotation-type.csv", (), "ignore=rotation_type", origin="centre").parts == 3
