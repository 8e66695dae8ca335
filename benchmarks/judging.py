"""Judge a case in this process, where it can be timed or patched."""

from physics_lab import Result
from physics_lab.kinds.registry import kind_named, witness_named
from physics_lab.show.registry import wording_of
from physics_lab.work.checker import Checker, recorded
from physics_lab.work.judge import as_judgement
from physics_lab.work.workers import Broken


def judgement(case, rules=(), record=False, **options):
    """Return typed answers. `rules` names built-in rules that must agree."""
    named = tuple(kind_named(case.kind).rules_by_name[rule] for rule in rules)
    judged = Checker(wording_of, named, **options)(case)
    return recorded(judged) if record else judged


def result_of(case, **options):
    """Return what `physics_lab.run` would."""
    return Result(judgement(case, **options))


def answer_of(rule, case):
    return kind_named(case.kind).rules_by_name[rule].answer(case)


def simulated(case, record=False):
    return witness_named(kind_named(case.kind).engine, case.kind).simulate(case, record)


def broken(case, cause):
    return as_judgement(case, Broken(cause))
