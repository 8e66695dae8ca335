"""Put one case to the rules and the engines, and decide whether it passes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from physics_lab.core.answer import ENGINES_DIFFER, TOO_CLOSE, Json
from physics_lab.core.case import Case
from physics_lab.core.comparison import contradicts
from physics_lab.core.errors import RuleFailed
from physics_lab.core.judgement import AnyJudgement, Judgement
from physics_lab.core.kind import Kind
from physics_lab.core.rule import A, C, Rule
from physics_lab.core.wording import WordingOf
from physics_lab.kinds.registry import engines_of, kind_named, witness_named
from physics_lab.work.failures import Evidence, failures
from physics_lab.work.workers import mark_activity


@dataclass(frozen=True)
class Checker:
    """The task that a judge gives its workers."""

    wording_of: WordingOf
    rules: tuple[Rule[Any, Any], ...] = ()  # Those that must agree, besides the exact rule.
    engines: tuple[str, ...] = ()  # A kind that none of them simulates keeps its own.
    simulate: bool = True
    study: bool = False  # Whether to seek the costly evidence.
    brief: bool = False  # Whether nothing but a terminal will see the answers.

    def __call__(self, case: Case) -> AnyJudgement:
        mark_activity("the geometry")
        case.prepare()
        return self._judge(kind_named(case.kind), case)

    @property
    def named(self) -> set[str]:
        """The rules and engines that the user asked for. Each must decide some case."""
        return {*(rule.name for rule in self.rules), *self.engines}

    def simulations(self, kind: Kind[C, A], case: C) -> dict[str, A]:
        mark_activity("the simulation")
        able = [engine for engine in self.engines if engine in engines_of(kind.name)]
        witnesses = (witness_named(engine, kind.name) for engine in able or [kind.engine])
        return {witness.name: witness.simulate(case).answer for witness in witnesses}

    def identity(self) -> Json:
        """Tell this checker from any other that could answer differently."""
        versions = dict(sorted((rule.name, rule.version()) for rule in self.rules))
        return {"rules": versions} | ({"engines": self.engines} if self.engines else {})

    def _judge(self, kind: Kind[C, A], case: C) -> Judgement[C, A]:
        named = {rule.name: rule for rule in self.rules if kind.name in rule.kinds}
        pins: dict[str, Json] = {}
        for pin, claim in (case.expected().get("rules") or {}).items():
            meant = [name for name, rule in named.items() if rule.answers_to(pin)]
            pins |= dict.fromkeys(meant or [pin], claim)
        shown = {rule.name: rule for rule in kind.rules if rule.by_default or rule.name in pins}
        answers, broken = {}, []
        for name, rule in (shown | named).items():
            mark_activity(name)
            try:
                brief = self.brief and name not in pins
                answers[name] = rule.screen(case, explained=True) if brief else rule.answer(case)
            except RuleFailed as error:
                broken.append(str(error))
        exact = answers[kind.exact_rule]
        simulations = self.simulations(kind, case) if self.simulate else {}
        if self.study:
            mark_activity("the study in depth")
            exact = answers[kind.exact_rule] = kind.study(case, exact)
        for engine, seen in simulations.items():
            witness = witness_named(engine, kind.name)
            if contradicts(kind, exact, seen):
                seen = witness.diagnose(case, seen)
            simulations[engine] = witness.study(case, seen) if self.study else seen
        own = {name for name, rule in named.items() if rule.own}
        evidence = Evidence(kind, case, exact, simulations)
        comparisons = {n: evidence.comparison(answer, n in own) for n, answer in answers.items()}
        judged = Judgement(
            kind, case, "pass", "", answers, comparisons, simulations, in_depth=self.study
        )
        if broken:
            return replace(judged, status="error", message=" ".join(broken))
        required = list(dict.fromkeys([kind.exact_rule, *named]))
        if gaps := evidence.gaps({rule: answers[rule] for rule in required}, comparisons):
            judged = replace(judged, not_checked=gaps)
        if found := list(failures(judged, evidence, required, pins, self.wording_of(kind.name))):
            return replace(judged, status="fail", message=" ".join(found))
        caveat = self._caveat(judged, required, pins)
        return replace(judged, message=caveat) if caveat else judged

    def _caveat(self, judged: AnyJudgement, required: list[str], pins: Mapping[str, Json]) -> str:
        """Say what was not checked, and why a case passes though a rule differs from an engine."""
        wording = self.wording_of(judged.kind.name)
        if ENGINES_DIFFER in judged.comparisons.values():
            seen = judged.simulations.items()
            said = ", ".join(f'{engine} says "{wording.verdict(each)}"' for engine, each in seen)
            return f"Not checked. The engines differ, so no rule is blamed: {said}."
        caveats = [wording.difference(judged, figure) for figure in judged.differences]
        close = [rule for rule in required if judged.comparisons[rule] == TOO_CLOSE]
        if close and close[0] not in pins:
            note = "differs from the simulation, whose own answer changes with a nudge"
            caveats.insert(0, f"Too close to call: {close[0]} {note}.")
        for who, why in judged.not_checked.items():
            caveats.append(f"Not checked {'for' if who in judged.answers else 'by'} {who}: {why}")
        for rule in required:
            if advice := judged.kind.own_rules.conventions.get(name := judged.comparisons[rule]):
                caveats.append(f"{rule} differs by a convention ({name}). {advice}")
        return " ".join(filter(None, [judged.kind.objection(judged.case), *caveats]))


def recorded(judged: AnyJudgement) -> AnyJudgement:
    """Add the frames of the simulation, which is run again. This is a task for a worker."""
    if judged.recording is not None or judged.engine is None:
        return judged
    mark_activity("the replay")
    simulated = witness_named(judged.engine, judged.kind.name).simulate(judged.case, record=True)
    return replace(judged, recording=simulated.recording)
