"""Results as a notebook shows them: at once, with no script and no new simulation."""

import base64
import html
from collections.abc import Iterable, Sequence

from physics_lab.core.judgement import AnyJudgement
from physics_lab.show import summary, words
from physics_lab.show.pictures.figure import Figure
from physics_lab.show.registry import view_of
from physics_lab.show.sweeps import headline
from physics_lab.show.text import printable
from physics_lab.work.sweeping.findings import Findings

_ROWS = 30


def result_html(judged: AnyJudgement) -> str:
    told = words.details(judged)
    answers = [*told["rules"], *told["simulations"]]
    columns = ("who", "verdict", "comparison", "evidence", "why")
    return _card(
        f"{judged.status}: {judged.name}",
        _picture(judged) if view_of(judged.kind.name) else "",
        _table(("", *columns[1:]), ([answer[key] for key in columns] for answer in answers)),
        *map(_paragraph, filter(None, [told["message"], *told["notes"]])),
    )


def results_html(results: list[AnyJudgement]) -> str:
    rows = [words.row(results[index]) for index in words.by_interest(results)[:_ROWS]]
    cells = (
        (row["status"], row["name"], row["kind"], row["verdict"], ", ".join(row["wrong"]))
        for row in rows
    )
    more = len(results) - len(rows)
    return _card(
        "{pass} passed, {fail} failed, {error} in error".format(**summary.statuses(results)),
        _table(("status", "case", "kind", "what happens", "wrong rules"), cells),
        _paragraph(f"And {more:,} more.") if more else "",
    )


def findings_html(findings: Findings) -> str:
    rates = ((fault, *words.rate_cells(rate)) for fault, rate in findings.rates().items())
    found = ((each.size, each.fault, each.why) for each in findings.counterexamples)
    return _card(
        headline(findings),
        _table(("", "cases", "rate", "95% interval"), rates),
        _table(("counterexample's size", "fault", "why"), found),
        *(_paragraph(f"Error in {message}") for message in findings.errors),
    )


def _picture(judged: AnyJudgement) -> str:
    picture = base64.b64encode(Figure(judged).encoded("PNG")).decode()
    return f'<img alt="{_text(judged.name)}" src="data:image/png;base64,{picture}">'


def _card(heading: str, *parts: str) -> str:
    # The classes keep MathJax from reading what lies between two dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{_text(heading)}</b></p>'
        f"{''.join(parts)}<p><small>Call <code>.report()</code> for replays.</small></p></div>"
    )


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        inner = "".join(f'<{tag} style="text-align: left">{_text(c)}</{tag}>' for c in cells)
        return f"<tr>{inner}</tr>"

    body = "".join(line("td", row) for row in rows)
    return body and f"<table><thead>{line('th', headings)}</thead><tbody>{body}</tbody></table>"


def _paragraph(text: str) -> str:
    return f"<p>{_text(text)}</p>"


def _text(value: object) -> str:
    return html.escape(printable(str(value)))
