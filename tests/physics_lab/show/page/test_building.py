from dataclasses import replace

import numpy as np
import pytest

from benchmarks.judging import judgement, simulated
from physics_lab import InputError, make_case
from physics_lab.show.boxes.film import poses_by_frame
from physics_lab.show.page.building import build_report
from physics_lab.work.workers import Broken

FALLS = make_case("jenga", layers="111/100/111")


class InProcess:
    """Workers that count their tasks, and stop at one as Ctrl-C or a crash would."""

    def __init__(self, interrupt_at=None, break_at=None):
        self.done, self.interrupt_at, self.break_at = 0, interrupt_at, break_at

    def map(self, function, items):
        for item in items:
            self.done += 1
            if self.done == self.interrupt_at:
                raise KeyboardInterrupt
            yield Broken("the replay timed out.") if self.done == self.break_at else function(item)


@pytest.fixture(scope="module")
def fallen():
    return judgement(FALLS, record=True)


@pytest.mark.parametrize(
    "case",
    [
        FALLS,
        make_case("bubble", board=["RR", "B"], shot={"cell": [0, 2], "colour": "R"}),
        make_case("match3", board=["123", "000"]),
    ],
    ids=lambda case: case.kind,
)
def test_recording_changes_no_verdict_and_can_be_done_afterwards(case):
    plain, recorded = judgement(case), judgement(case, record=True)
    assert plain.recording is None
    assert plain.to_json() == recorded.to_json()
    assert build_report([plain], workers=InProcess()) == build_report([recorded])


def test_failures_are_replayed_and_then_a_stated_number_of_others(fallen, contents):
    results = [replace(fallen, status=s) for s in ("pass", "pass", "fail", "pass", "error", "pass")]
    workers = InProcess()
    data = contents(build_report(results, replays=1, workers=workers).html)
    assert [bool(drawing["film"]) for drawing in data["drawings"]] == [1, 0, 1, 0, 1, 0]
    assert workers.done == 3
    assert "3 of 6 simulated cases have a replay: 2 that did not pass and 1 that" in data["kept"]


def test_the_size_holds_when_every_case_fails(fallen, contents):
    workers = InProcess()
    report = build_report([replace(fallen, status="fail")] * 500, size=1_300_000, workers=workers)
    data = contents(report.html)
    assert 1_250_000 < len(report.html.encode()) <= 1_300_000
    assert len(data["cases"]) == 500
    assert 0 < len(data["replayed"]) < workers.done < 200  # Recording stops once there is no room.
    assert "left out to keep the page under 1.3 MB" in data["kept"]
    assert f"{data['drawings'].count(None)} have verdicts but no drawing" in data["kept"]


def test_ctrl_c_or_a_crash_costs_replays_and_never_the_report(fallen, contents):
    report = build_report([fallen] * 4, workers=InProcess(interrupt_at=3, break_at=1))
    data = contents(report.html)
    assert report.interrupted
    assert data["replayed"] == [1]
    assert all(data["drawings"])
    assert "Recording was interrupted. No replay of jenga: the replay timed out." in data["kept"]


def test_every_frame_is_the_engines_to_a_thousandth_of_a_width(fallen, contents):
    (drawing,) = contents(build_report([fallen], workers=InProcess()).html)["drawings"]
    reported = simulated(FALLS, record=True).recording["frames"]
    frames = np.array(list(poses_by_frame(drawing)))
    frames[..., :3] += drawing["origin"]  # The blocks are 1 wide.
    assert frames == pytest.approx(np.array(reported), abs=5.501e-4)


def test_cases_of_one_name_have_links_of_their_own(contents):
    names = ["A b", "a-b", "a b 2", "塔", "橋"]
    results = [judgement(FALLS.model_copy(update={"name": name}), simulate=False) for name in names]
    links = [row["link"] for row in contents(build_report(results).html)["cases"]]
    assert links[0] == "case/a-b"
    assert len(set(links)) == 5


def test_three_js_comes_with_its_licence_and_only_where_it_is_used(fallen):
    assert "three.js authors" in build_report([fallen], replays=0).html
    gems = judgement(make_case("match3", board=["000"]), simulate=False)
    assert len(build_report([gems]).html) < 100_000


def test_a_negative_number_of_replays_is_refused():
    with pytest.raises(InputError, match="0 or more"):
        build_report([], replays=-1)
