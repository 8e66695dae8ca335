"""Results in a terminal. Everything is a Text, so nothing that a user typed is read as markup."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from physics_lab.core.answer import AGREES, NOT_CHECKED
from physics_lab.core.case import Case
from physics_lab.core.judgement import AnyJudgement
from physics_lab.kinds.registry import kind_named
from physics_lab.show import summary, words
from physics_lab.show.registry import view_of, wording_of
from physics_lab.show.text import printable
from physics_lab.work.checker import Checker

_STYLES = {"pass": "green", "fail": "bold red", "error": "bold magenta"}
_COLUMNS = 4  # Of counts, that fit a terminal. From a wider table the empty ones are left out.


def plain(text: object, style: str = "") -> Text:
    return Text(printable(str(text)), style)


def table(*headers: str, numbers_from: int | None = None) -> Table:
    """Start a table, whose columns are right-aligned from `numbers_from` on."""
    made = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, safe_box=True)
    for n, header in enumerate(headers):
        numeric = numbers_from is not None and n >= numbers_from
        made.add_column(plain(header), justify="right" if numeric else "left", overflow="fold")
    return made


def case_line(judged: AnyJudgement, place: str = "") -> Text:
    """Return a case's status, name and verdicts, and below them any message."""
    wording = wording_of(judged.kind.name)
    kind = "" if _names_its_kind(judged) else f"{judged.kind.name:6} "
    line = Text.assemble((f"{judged.status:5}", _STYLES[judged.status]), f" {kind}")
    line.append(plain(judged.name, "bold"))
    if judged.answered:
        exact = wording.verdict(judged.exact)
        line.append(plain(f": {exact}"))
        if judged.simulation is not None:
            seen = wording.verdict(judged.simulation)
            line.append(f", simulation{' too' if seen == exact else f': {seen}'}")
        if wrong := judged.wrong_rules:
            line.append(plain(f"  [wrong: {', '.join(wrong)}]", "yellow"))
        if judged.not_checked:
            line.append(plain(f"  [{words.not_checked(judged)}]", "yellow"))
    for note in filter(None, (*words.notes(judged), judged.message, place)):
        line.append("\n      ").append(plain(note))
    return line


def _question(checker: Checker, cases: Sequence[Case]) -> Text:
    """Say in a line what is asked of each case."""
    exact = dict.fromkeys(kind_named(name).exact_rule for name in {c.kind: 0 for c in cases})
    others = [name for name in dict.fromkeys(r.name for r in checker.rules) if name not in exact]
    rules = ["the exact rule"] * checker.simulate + others
    truth = "the simulation" if checker.simulate else "the exact rule"
    asked = []
    if rules:
        asked.append(f"{' and '.join(rules)} {'agree' if rules[1:] else 'agrees'} with {truth}")
    if any(case.expect is not None for case in cases) or not asked:
        asked.append("the answer is what `expect` says")
    skipped = "" if checker.simulate else " Nothing is simulated."
    return plain(f"A case passes if {', and '.join(asked)}.{skipped}")


def meaning(results: Sequence[AnyJudgement], checker: Checker, report: bool) -> Iterator[Text]:
    """Say what a pass means, and what it does not. `report` tells that one was asked for."""
    yield _question(checker, [judged.case for judged in results])
    passed = [judged for judged in results if judged.status == "pass"]
    wrong = (r for judged in passed for r in judged.wrong_rules if r != judged.kind.exact_rule)
    if shown := [rule for rule in dict.fromkeys(wrong) if rule not in checker.named]:
        remedy = f"To hold one to the same test, add --rule {shown[0]}."
        yield plain(f"Shown for comparison, and failing no case: {', '.join(shown)}. {remedy}")
    fallen = (each for each in passed if wording_of(each.kind.name).tally(each.exact) == "falls")
    if any(judged.case.expect is None for judged in fallen):
        yield Text("A fall is a verdict, not a failure. To fail it, write expect: {falls: false}.")
    if not report:
        yield Text("For a report with replays, add --html report.html.")


def tables(results: Sequence[AnyJudgement]) -> Iterator[RenderableType]:
    """Yield each kind's table of rules."""
    simulated = any(judged.simulation is not None for judged in results)
    for name, rules in summary.agreement(results).items():
        judge = "simulation" if simulated else kind_named(name).exact_rule
        columns = list(next(iter(rules.values())))
        if len(columns) > _COLUMNS:
            columns = [word for word in columns if any(row[word] for row in rules.values())]
        made = table(f"{name} against {judge}", *columns, numbers_from=1)
        for rule, counts in rules.items():
            made.add_row(plain(rule), *(_count(counts[word]) for word in columns))
        yield from ("", made)
        for rule in (rule for rule in rules if rule not in kind_named(name).rules_by_name):
            if left_out := [word for word, count in rules[rule].items() if count is None]:
                yield plain(f"{rule} is {NOT_CHECKED} for: {', '.join(left_out)}.")
    yield ""


def totals(results: Sequence[AnyJudgement]) -> Text:
    closing = "{pass} passed, {fail} failed, {error} in error.".format(**summary.statuses(results))
    if partly := sum(bool(judged.not_checked) for judged in results if judged.status == "pass"):
        closing += f" Passed, but not checked in full: {partly:,}."
    if verdicts := summary.verdicts(results):
        closing += " Verdicts: " + ", ".join(f"{word} {n}" for word, n in verdicts.items()) + "."
    return Text(closing, "bold")


def in_depth(judged: AnyJudgement) -> Iterator[RenderableType]:
    """Yield a case's picture, every answer with its evidence, and why a rule is wrong."""
    kind, view = judged.kind, view_of(judged.kind.name)
    yield plain(judged.name if _names_its_kind(judged) else f"{judged.name} ({kind.name})", "bold")
    if judged.case.description:
        yield plain(" ".join(judged.case.description.split()))
    if judged.answered:
        judge = kind.exact_rule if judged.simulation is None else "simulation"
        made = table("", "verdict", f"against {judge}", "evidence")
        for cells, agrees in _rows(judged):
            style = "" if agrees else "yellow"
            made.add_row(*(plain(cell, style) for cell in cells))
        yield from ("", view.in_terminal(judged), "", made) if view else ("", made)
    yield ""
    yield from map(plain, words.notes(judged))
    for rule in judged.wrong_rules:
        yield plain(f"{rule}: ", "bold yellow") + plain(words.reason(judged, rule))
    verdict = ""
    if judged.status == "pass" and not judged.message:
        seen, exact = judged.simulation, kind.exact_rule
        verb = "agrees with" if judged.comparisons[exact] == AGREES else "does not contradict"
        verdict = "nothing was simulated." if seen is None else f"the simulation {verb} {exact}."
    yield Text(judged.status, _STYLES[judged.status]) + plain(f": {judged.message or verdict}")


def answers_in_lines(judged: AnyJudgement) -> list[str]:
    """Return each rule beside the simulation, and the notes, for a test's failure message."""
    rows = [cells for cells, _ in _rows(judged)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return [printable(line) for line in (*lines, *words.notes(judged))]


def changes(baseline: dict[str, Any], versions: dict[str, str]) -> Iterator[RenderableType]:
    yield ""
    for name, earlier in baseline["versions"].items():
        if versions.get(name, earlier) != earlier:
            yield plain(f"{name} was {earlier}, and is {versions[name]}.")
    counts = ", ".join(f"{len(baseline[key])} {key}" for key in ("changed", "added", "removed"))
    yield Text(f"Since the baseline: {counts}.", "bold")
    for change in baseline["changed"]:
        yield plain("  {name}: {what} changed from {before} to {after}".format(**change))


def _names_its_kind(judged: AnyJudgement) -> bool:
    return judged.name.partition(" ")[0] == judged.kind.name


def _count(count: int | None) -> str:
    return NOT_CHECKED if count is None else str(count)


def _rows(judged: AnyJudgement) -> Iterator[tuple[tuple[str, ...], bool]]:
    """Yield the cells for each rule and for the simulation, and whether it agrees."""
    wording = wording_of(judged.kind.name)
    for rule, answer in judged.answers.items():
        said = wording.verdict(answer), judged.comparisons[rule], words.evidence(judged, rule)
        yield (rule, *said), judged.agrees(rule)
    for engine, answer in judged.simulations.items():
        who = engine if len(judged.simulations) > 1 else "simulation"
        yield (who, wording.verdict(answer), "", wording.evidence(answer)), True
