import base64
import html
import io
import re

from PIL import Image

import physics_lab
from benchmarks.judging import broken
from physics_lab import Result, make_case

HOSTILE = "</script><img src=x onerror=alert(1)>"


def test_results_are_a_list_that_shows_itself_with_names_as_text():
    case = make_case("jenga", name=HOSTILE, layers="111/100/111")
    results = physics_lab.run([case] * 31, simulate=False, jobs=1)
    assert isinstance(results, list)

    table, card = results._repr_html_(), results[0]._repr_html_()
    assert "31 passed, 0 failed" in table
    assert "And 1 more." in table
    assert "wrongly stands" in card
    for shown in (table, card):
        assert html.escape(HOSTILE) in shown
        assert HOSTILE not in shown
    picture = base64.b64decode(re.search('base64,([^"]+)', card)[1])
    assert Image.open(io.BytesIO(picture)).format == "PNG"


def test_a_case_that_broke_shows_why():
    result = Result(broken(make_case("match3", board=["000"]), "the simulation <crashed>."))
    assert "the simulation &lt;crashed&gt;." in result._repr_html_()


def test_a_result_saves_its_replay_and_its_animation(tmp_path, contents):
    (result,) = physics_lab.run(make_case("match3", board=["12", "00", "30", "40"]), jobs=1)
    result.report().save(tmp_path / "one.html")
    result.save_image(tmp_path / "one.gif")
    assert contents((tmp_path / "one.html").read_text("utf-8"))["replayed"] == [0]
    with Image.open(tmp_path / "one.gif") as image:
        assert image.n_frames > 5


def test_findings_show_themselves_and_replay_a_rule_of_ones_own(contents):
    findings = physics_lab.sweep("bubble", lambda board, angle: (0, 0), cases=3, keep=1, jobs=1)
    assert f"wrong on {findings.disagreements} of 3 cases" in findings._repr_html_()
    (row,) = contents(findings.report().html)["cases"]
    assert row["status"] == "fail"
    assert findings.rule in row["wrong"]
