"""The deliberate faults of `python -m benchmarks breaks` must keep up with the code."""

from benchmarks.breaks import breaks
from benchmarks.common import ROOT


def test_each_break_applies_and_names_tests_that_exist():
    def exists(test):
        file, _, name = test.partition("::")
        text = (ROOT / file).read_text("utf-8") if (ROOT / file).is_file() else ""
        return (ROOT / file).exists() and name.partition("[")[0] in text

    every = breaks()
    assert every
    assert [each.name for each in every if not each.applies(ROOT)] == []
    assert [test for each in every for test in each.tests if not exists(test)] == []
