"""No command writes over a file that it reads."""

import pytest

from physics_lab import InputError
from physics_lab.cli import compare, mend, run, sweep

BOX = "kind: stack\nblocks: [{size: [1, 1, 1], position: [0, 0, 2]}]"
RESULTS = '{"format": 1, "cases": []}'


@pytest.mark.parametrize(
    "command",
    [
        lambda case, _: compare.command(str(case.parent), junit=case),
        lambda case, _: mend.command(case.parent, case),
        lambda case, _: sweep.command("stack", like=case, html=case),
        lambda case, _: sweep.command("stack", positions=case, journal=case),
        lambda case, earlier: run.command([case], baseline=earlier, html=earlier),
    ],
    ids=["compare a folder", "mend a folder", "--like", "--from", "--baseline"],
)
def test_an_output_that_is_also_an_input_is_refused(write, command):
    case, earlier = write("cases/a.yaml", BOX), write("earlier.json", RESULTS)
    with pytest.raises(InputError, match="is also an input"):
        command(case, earlier)
    assert (case.read_text(), earlier.read_text()) == (BOX, RESULTS)
