"""The report of a sweep: its rates, and a replay of each counterexample that it kept."""

from physics_lab.kinds.registry import space_of
from physics_lab.show.page.building import Front, build_report
from physics_lab.show.page.drawings import given_or_new
from physics_lab.show.page.page import Report
from physics_lab.show.sweeps import headline, remarks
from physics_lab.show.text import printable
from physics_lab.work.judge import as_judgement
from physics_lab.work.sweeping.findings import Findings
from physics_lab.work.workers import Workers

_SHOWN = ("cases", "disagreements", "errors", "counts", "rates")


def sweep_report(findings: Findings, workers: Workers | None = None) -> Report:
    found = findings.to_json()
    sweep = {key: found[key] for key in _SHOWN}
    sweep["error_messages"] = [printable(message) for message in findings.errors]
    notes = [f"{headline(findings)}, generated from seed {found['seed']}."]
    notes += map(printable, remarks(findings))
    if findings.interrupted:
        notes.append("The sweep was interrupted, so counterexamples may be missing.")
    unit = space_of(found["kind"]).unit
    cases = [
        each.case.model_copy(update={"name": f"{number}. {each.fault} ({unit}: {each.size})"})
        for number, each in enumerate(findings.counterexamples, start=1)
    ]
    with given_or_new(workers) as chosen:
        outcomes = chosen.map(findings._checker, cases)
        results = list(map(as_judgement, cases, outcomes))
        title = f"A sweep of {findings.rule} on {found['kind']}"
        front = Front("assets/sweep.js", sweep, "The smallest counterexamples")
        return build_report(results, title, notes=notes, front=front, workers=chosen)
