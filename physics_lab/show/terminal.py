"""Results in a terminal. Everything is a Text, so nothing that a user typed is read as markup."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from physics_lab.core.result import Result
from physics_lab.kinds import kind_named
from physics_lab.show import summary
from physics_lab.show.text import printable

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


def case_line(result: Result, place: str = "") -> Text:
    """Return a case's status, name and verdicts, and below them any message."""
    kind = kind_named(result.kind)
    line = Text.assemble((f"{result.status:5}", _STYLES[result.status]), f" {result.kind:6} ")
    line.append(plain(result.name, "bold"))
    if result.exact:
        exact = kind.verdict(result.exact)
        line.append(f": {exact}")
        if result.simulation is not None:
            seen = kind.verdict(result.simulation)
            line.append(f", simulation{' too' if seen == exact else f': {seen}'}")
        if wrong := [rule for rule, answer in result.rules.items() if not answer["agrees"]]:
            line.append(plain(f"  [wrong: {', '.join(wrong)}]", "yellow"))
    for note in filter(None, (*result.notes, result.message, place)):
        line.append("\n      ").append(plain(note))
    return line


def totals(results: Sequence[Result]) -> Iterator[RenderableType]:
    """Yield each kind's table of rules, and a closing line."""
    simulated = any(result.simulation is not None for result in results)
    for name, rules in summary.agreement(results).items():
        judge = "simulation" if simulated else kind_named(name).exact_rule
        columns = list(next(iter(rules.values())))
        if len(columns) > _COLUMNS:
            columns = [word for word in columns if any(row[word] for row in rules.values())]
        made = table(f"{name} against {judge}", *columns, numbers_from=1)
        for rule, counts in rules.items():
            made.add_row(plain(rule), *(str(counts[word]) for word in columns))
        yield from ("", made)
    counts = summary.statuses(results)
    closing = f"{counts['pass']} passed, {counts['fail']} failed, {counts['error']} in error."
    if verdicts := summary.verdicts(results):
        closing += " Verdicts: " + ", ".join(f"{word} {n}" for word, n in verdicts.items()) + "."
    yield from ("", Text(closing, "bold"))


def in_depth(result: Result) -> Iterator[RenderableType]:
    """Yield a case's picture, every answer with its evidence, and why a rule is wrong."""
    kind = kind_named(result.kind)
    yield plain(f"{result.name} ({result.kind})", "bold")
    if result.case.description:
        yield plain(" ".join(result.case.description.split()))
    if result.exact:
        judge = kind.exact_rule if result.simulation is None else "simulation"
        made = table("", "verdict", f"against {judge}", "evidence")
        for cells, agrees in _rows(result):
            style = "" if agrees else "yellow"
            made.add_row(*(plain(cell, style) for cell in cells))
        yield from ("", kind.draw(result.case, result), "", made)
    yield ""
    yield from map(plain, result.notes)
    for rule, answer in result.rules.items():
        if not answer["agrees"]:
            why = kind.explain(result.case, rule, result)
            yield plain(f"{rule}: ", "bold yellow") + plain(why)
    yield Text(result.status, _STYLES[result.status]) + plain(
        result.message and f": {result.message}"
    )


def answers_in_lines(result: Result) -> list[str]:
    """Return each rule beside the simulation, as plain lines for a test's failure message."""
    rows = [cells for cells, _ in _rows(result)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [printable("  ".join(map(str.ljust, row, widths)).rstrip()) for row in rows]


def changes(baseline: dict[str, Any], versions: dict[str, str]) -> Iterator[RenderableType]:
    yield ""
    for name, earlier in baseline["versions"].items():
        if versions.get(name, earlier) != earlier:
            yield plain(f"{name} was {earlier}, and is {versions[name]}.")
    counts = ", ".join(f"{len(baseline[key])} {key}" for key in ("changed", "added", "removed"))
    yield Text(f"Since the baseline: {counts}.", "bold")
    for change in baseline["changed"]:
        yield plain("  {name}: {what} changed from {before} to {after}".format(**change))


def _rows(result: Result) -> Iterator[tuple[tuple[str, ...], bool]]:
    """Yield the cells for each rule and for the simulation, and whether it agrees."""
    kind = kind_named(result.kind)
    simulation = [] if result.simulation is None else [("simulation", result.simulation)]
    for who, answer in (*result.rules.items(), *simulation):
        cells = (who, kind.verdict(answer), answer.get("comparison", ""), kind.evidence(answer))
        yield cells, answer.get("agrees", True)
