"""Gather what a report says, and fit it into the page's size."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from physics_lab.core import limits
from physics_lab.core.answer import NOT_CHECKED, Json
from physics_lab.core.errors import InputError
from physics_lab.core.judgement import AnyJudgement
from physics_lab.core.progress import Progress, unwatched
from physics_lab.kinds.registry import kind_named
from physics_lab.show import summary, words
from physics_lab.show.page import page
from physics_lab.show.page.drawings import Drawings, cause_of, details, given_or_new, to_replay
from physics_lab.show.page.links import links
from physics_lab.show.page.packing import packed
from physics_lab.show.page.page import Report
from physics_lab.show.registry import view_of
from physics_lab.show.text import printable
from physics_lab.work.workers import Workers

_BATCH = 100  # Cases whose details are packed together. Sentences repeat, so they shrink tenfold.
_CAUSE = 240  # Characters, in a row of the list.
_LEAST_ROOM = 1 / 4  # Of the size, left for drawings even if the list of cases has taken it all.


@dataclass(frozen=True)
class Front:
    """What the overview has in place of a run's totals."""

    script: str  # A module in this folder that exports `front(data)`, which returns elements.
    data: Json
    cases: str = "Cases"  # The heading of their list.


def build_report(
    results: Iterable[AnyJudgement],
    title: str = "Rules against physics",
    *,
    replays: int | None = limits.REPORT_REPLAYS,
    in_order: bool = False,
    record: bool = True,
    notes: Sequence[str] = (),
    front: Front | None = None,
    games: Sequence[Json] = (),
    size: int = limits.REPORT_BYTES,
    workers: Workers | None = None,
    progress: Progress = unwatched,
) -> Report:
    """Make one page of results, in `size` bytes if the list of cases alone leaves room.

    Simulated cases that did not pass get a replay, and so do `replays` others (None for all).
    Those with no recording are simulated again, in `workers` or else in new ones; without
    `record`, none is. With `in_order`, failures are not put first and the page opens on the first
    case. `games` tells which cases are the moves of which game. `notes` are sentences for the top.
    """
    if replays is not None and replays < 0:
        raise InputError(f"the number of replays must be 0 or more, not {replays}.")
    listed, title = list(results), printable(title)
    kinds = list(dict.fromkeys(judged.kind.name for judged in listed))
    data = _contents(listed, kinds) | {"title": title, "in_order": in_order, "games": games}
    data["front"] = front and vars(front)

    # What is added for each case below, and the sentences, come to less than this.
    taken = len(page.document(data).encode()) + 32 * len(listed) + 10_000
    drawings = Drawings(max(size - taken, int(size * _LEAST_ROOM)))
    wanted = to_replay(listed, replays)
    if wanted and record:
        with given_or_new(workers) as chosen:
            drawings.record(listed, wanted, chosen, progress)
    drawings.draw_the_rest(listed)

    data |= {
        "notes": [printable(note) for note in notes],
        "kept": " ".join(
            _kept(listed, drawings, replays, size, cut=drawings.interrupted or not record)
        ),
        "drawings": [drawings.packed.get(index) for index in range(len(listed))],
        "replayed": sorted(drawings.replayed),
    }
    return Report(page.document(data), drawings.interrupted)


def _contents(results: list[AnyJudgement], kinds: list[str]) -> dict[str, Any]:
    linked = links(judged.name for judged in results)
    batches = (results[start : start + _BATCH] for start in range(0, len(results), _BATCH))
    judges: dict[str, set[str]] = {name: set() for name in kinds}
    for judged in results:
        judges[judged.kind.name].update([words.truth_title(judged)] if judged.answered else [])
    return {
        "versions": summary.versions_of(results),
        "totals": summary.statuses(results),
        "verdicts": summary.verdicts(results),
        "agreement": [
            {"kind": kind, "rules": [[printable(rule), counts] for rule, counts in rules.items()]}
            for kind, rules in summary.agreement(results).items()
        ],
        "kinds": {
            name: {
                "script": view.script if (view := view_of(name)) else None,
                "judge": " or ".join(sorted(judges[name])),
                "exact": kind_named(name).exact_rule,
                "faults": kind_named(name).faults,
            }
            for name in kinds
        },
        "cases": [_row(r) | {"link": link} for r, link in zip(results, linked, strict=True)],
        "names": packed(list(map(_names, results))),
        "batch": _BATCH,
        "details": [packed(list(map(details, batch))) for batch in batches],
    }


def _row(judged: AnyJudgement) -> Json:
    """A case that fails also says what goes wrong in it. One that was not checked is no pass."""
    if judged.status == "pass" and judged.not_checked:
        return words.row(judged) | {"status": NOT_CHECKED}
    cause = judged.status == "fail" and cause_of(judged)
    return words.row(judged) | ({"cause": words.clipped(cause, _CAUSE)} if cause else {})


def _names(judged: AnyJudgement) -> list[str]:
    view = view_of(judged.kind.name)
    return list(map(printable, view.names(judged))) if view else []


def _kept(
    results: list[AnyJudgement], drawings: Drawings, others: int | None, size: int, cut: bool
) -> Iterator[str]:
    """Say which cases have a replay, and why the rest have none."""
    simulated = sum(judged.simulation is not None for judged in results)
    limit = f"to keep the page under {size / 1e6:g} MB"
    if results and not simulated:
        yield "Nothing was simulated, so there are no replays of an engine."
    elif len(drawings.replayed) < simulated:
        failures = sum(results[index].status != "pass" for index in drawings.replayed)
        yield (
            f"{len(drawings.replayed):,} of {simulated:,} simulated cases have a replay: "
            f"{failures:,} that did not pass and {len(drawings.replayed) - failures:,} that passed."
        )
        if cut:
            yield "Recording was interrupted."
        elif drawings.full:
            yield f"The rest were left out {limit}."
        elif len(drawings.replayed) + len(drawings.broken) < simulated:
            yield f"Passing cases are limited to {others:,}; --replays N changes that."
    elif results:
        yield "Every simulated case has a replay."
    for index, cause in list(drawings.broken.items())[:3]:
        yield words.clipped(f"No replay of {words.clipped(results[index].name, 60)}: {cause}", 300)
    if undrawn := len(results) - len(drawings.packed):
        yield f"{undrawn:,} have verdicts but no drawing, {limit}."
