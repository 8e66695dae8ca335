import json

import pytest

SHEET = "X;Y;Z;Length;Width;Height\n0;0;0;2;2;0,5\n1,5;0;0,5;2;2;1\n"


def test_an_imported_plan_is_expected_to_stand(lab, write):
    source = write("plan.csv", SHEET)
    options = ["--origin", "corner", "--set", "build=true", "--json"]

    summary = json.loads(lab("import", "csv", source, "-o", "out.yaml", *options, status=0).stdout)

    assert (summary["cases"], summary["blocks"]) == (1, 2)
    assert "fails at step 2 of 2" in lab("run", "out.yaml", "--no-sim", status=1).stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("csv plan.csv -o plan.csv", "is also an input"),
        ("csv plan.csv -o old.yaml", "overlaps the ground"),
        ("csv absent.csv -o old.yaml/inner.yaml", "cannot be written"),
        ("cvs plan.csv -o old.yaml", "Did you mean 'csv'"),
        ("bed-bpp plan.csv -o old.yaml --origin corner", "is for csv"),
    ],
)
def test_a_refusal_leaves_every_file_as_it_was(lab, write, arguments, words):
    source, old = write("plan.csv", SHEET), write("old.yaml", "kept")

    assert words in lab("import", *arguments.split(), status=2).stderr
    assert (source.read_text(), old.read_text()) == (SHEET, "kept")
