"""The page in real Chromium. Every test also fails on a console error or a network request."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import pytest

import physics_lab
from benchmarks.judging import judgement
from physics_lab import make_case
from physics_lab.show.page.building import build_report
from physics_lab.show.page.page import document
from tests.physics_lab.show.page.samples import HOSTILE, STANDS, drawn, names

SCENARIOS = Path(__file__).resolve().parents[4] / "scenarios"

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


@pytest.mark.slow
def test_the_report_of_the_scenarios_is_small_and_every_case_plays(visit, tmp_path):
    path = tmp_path / "scenarios.html"
    command = [sys.executable, "-m", "physics_lab", "run", SCENARIOS, "--html", path]
    subprocess.run(command, capture_output=True, check=False)
    assert path.stat().st_size < 5_000_000

    page = visit(path.read_text("utf-8"), webgl=False)
    expect(page.get_by_text("Every simulated case has a replay.")).to_be_visible()
    played = page.evaluate(
        """async () => {
            const played = [];
            for (const { link } of JSON.parse(document.getElementById("data").text).cases) {
                const before = document.querySelector("#case h1");
                location.hash = link;
                while (document.querySelector("#case h1") === before) await new Promise(setTimeout);
                const slider = document.querySelector("[type=range]");
                for (const share of [0.7, 1]) {
                    slider.value = share * slider.max;
                    slider.dispatchEvent(new Event("input"));
                }
                if (document.querySelector(".caption").textContent)
                    played.push(document.querySelector("#case h1").textContent);
            }
            return played;
        }"""
    )
    assert played == [case.name for case in physics_lab.load(SCENARIOS)]


def test_a_hostile_name_stays_text_everywhere(visit):
    block = {"size": [1, 1, 1], "position": [0, 0, 3], "name": HOSTILE}
    case = make_case("stack", name=HOSTILE, description=f"<!--<script>{HOSTILE}", blocks=[block])
    result = judgement(case)
    answers = result.answers | {HOSTILE: result.answers["original"]}
    comparisons = result.comparisons | {HOSTILE: result.comparisons["original"]}
    result = replace(result, answers=answers, comparisons=comparisons, message=HOSTILE)
    report = build_report([result], HOSTILE, notes=[HOSTILE])

    page = visit(report.html, webgl=False)
    drawn(page)
    expect(page.locator("#case h1")).to_have_text(HOSTILE)
    expect(page.locator(".why").first).to_contain_text(f"{HOSTILE} is unsupported")
    assert page.title().startswith(HOSTILE)
    assert page.locator("img").count() == 0
    page.get_by_role("link", name="Overview").click()
    expect(names(page)).to_have_text([HOSTILE])
    assert page.locator("img").count() == 0


def test_the_overview_counts_plots_filters_and_puts_failures_first(visit, sample):
    page = visit(sample, webgl=False)
    expect(names(page)).to_have_text(["fails", "broke", "topples", "stands", "bank", "cascade"])
    expect(page.locator(".total").first).to_have_text("4passed")
    expect(page.locator(".plot a")).to_have_count(3)

    # Those that fall have no margin and much drift, so lie left of and above the one that stands.
    falls, stands = (page.locator(f".plot .{v}").first.bounding_box() for v in ("falls", "stands"))
    assert falls["x"] < stands["x"]
    assert falls["y"] < stands["y"]

    page.keyboard.press("/")
    page.keyboard.type("BUBBLE lands")
    expect(names(page)).to_have_text(["bank"])
    page.get_by_label("Search cases").fill("")
    page.get_by_label("Status").select_option("error")
    expect(names(page)).to_have_text(["broke"])
    page.get_by_role("button", name="1 wrongly stands").first.click()  # original, on jenga.
    expect(names(page)).to_have_text(["fails"])

    page.locator(".plot .stands").click()
    expect(page.locator("#case h1")).to_have_text("stands")
    page.go_back()
    expect(names(page)).to_have_text(["fails"])


def test_narrow_and_dark(visit, sample):
    page = visit(sample, webgl=False, viewport={"width": 340, "height": 640}, color_scheme="dark")
    red = "parseInt(getComputedStyle(document.body).backgroundColor.slice(4))"
    expect(names(page).first).to_be_visible()
    assert page.evaluate(red) < 50
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    for name in ("topples", "bank", "cascade"):
        page.evaluate("link => location.hash = link", f"case/{name}")
        expect(page.locator("#case h1")).to_have_text(name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.get_by_role("button", name="Light mode").click()
    assert page.evaluate(red) > 200


def test_a_link_keeps_every_letter_and_a_missing_one_is_told(visit, results):
    cases = [STANDS.model_copy(update={"name": name}) for name in ("塔", "Süd", "s d")]
    page = visit(
        build_report([replace(results[1], case=c) for c in cases], record=False).html, webgl=False
    )
    names(page).first.click()
    assert unquote(page.url).endswith("#case/塔")
    for link, name in (("süd", "Süd"), ("s-d", "s d")):
        page.evaluate("link => location.hash = link", f"case/{link}")
        expect(page.locator("#case h1")).to_have_text(name)
    page.evaluate("location.hash = 'case/nord'")
    expect(page.get_by_role("alert")).to_contain_text("no case at that link")


def test_a_sweep_shows_its_rates_and_replays_its_counterexamples(visit):
    findings = physics_lab.sweep("bubble", "original", cases=5, keep=1, jobs=1)
    page = visit(findings.report().html, webgl=False)
    expect(page.locator(".total").nth(1)).to_have_text(f"{findings.disagreements}disagreements")
    expect(page.locator(".rates")).to_contain_text(f"{findings.counts['wrong cell'] / 5:.2%}")
    expect(page.locator(".rates")).to_contain_text(f"{findings.counts['wrong cell']} of 5")
    names(page).click()
    drawn(page)
    expect(page.locator(".why")).to_have_text(findings.counterexamples[0].why)


def test_a_rate_that_was_not_checked_is_not_shown_as_zero(visit):
    def cell_alone(board, shot):
        return {"cell": [0, 0]}

    page = visit(physics_lab.sweep("bubble", cell_alone, cases=2, keep=1, jobs=1).report().html)
    expect(page.get_by_role("row", name="wrong pop")).to_have_text("wrong popnot checked")


def test_a_report_works_inside_a_notebook(visit, results):
    frame = visit(build_report(results[2:4])._repr_html_(), webgl=False).frame_locator("iframe")
    frame.get_by_role("link", name="cascade").click()
    expect(frame.locator(".caption")).to_contain_text("Wave 1")


def test_a_kind_with_no_view_shows_its_verdicts(visit, results, contents):
    data = contents(build_report(results[:1], record=False).html) | {"drawings": [None]}
    data["kinds"]["stack"]["script"] = None
    page = visit(document(data))
    expect(page.locator(".answer.engine .verdict")).to_have_text("falls")
    expect(page.locator(".theatre")).to_have_count(0)


@pytest.mark.slow
def test_5000_cases_stay_small_and_only_a_page_of_them_is_laid_out(visit, results):
    kinds = [results[2], results[3], results[2], results[3], results[0]]
    many = [
        replace(result, case=result.case.model_copy(update={"name": f"number {n}"}))
        for n, result in enumerate(kinds * 1000)
    ]
    many[4999] = replace(many[4999], status="fail")
    html = build_report(many, replays=3).html
    assert len(html.encode()) < 20_000_000

    page = visit(html, webgl=False)
    expect(names(page)).to_have_count(100)
    expect(page.get_by_text("1 that did not pass and 3 that passed")).to_be_visible()
    expect(names(page).first).to_have_text("number 4999")
    page.get_by_role("button", name="Show more").click()
    expect(names(page)).to_have_count(200)
    page.get_by_label("Search cases").fill("number 4321")
    names(page).click()
    drawn(page)
    expect(page.get_by_text("frames of this case are not in this page")).to_be_visible()


def test_a_case_that_was_not_checked_is_not_shown_as_passed(visit, results):
    declined = replace(results[1], not_checked={"mine.py:stands": "it gave no answer."})
    page = visit(build_report([results[0], declined], record=False).html, webgl=False)
    expect(page.locator(".cases .badge")).to_have_text(["– not checked", "✓ pass"])
    expect(page.locator(".total").first).to_have_text("1passed")
