"""A user's program as a rule."""

import os
import shlex
import shutil
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from physics_lab.core.answer import Answer, Json
from physics_lab.core.case import Case
from physics_lab.core.errors import BadAnswer, InputError, RuleFailed
from physics_lab.core.kind import Kind
from physics_lab.core.rule import Rule
from physics_lab.kinds.registry import kind_named
from physics_lab.work.programs import sources
from physics_lab.work.programs.process import NoReply, Process

PREFIX = "exec:"

_SHELL_WORDS = {"|", "||", "&&", "&", ";", "<", ">", ">>", "2>", "2>&1"}

_running: dict["ProgramRule", Process] = {}  # In a worker. They end when it does.


@dataclass(frozen=True)
class ProgramRule(Rule[Case, Answer]):
    """It is started by each worker that first needs it, and again after each failure."""

    name: str
    kinds: tuple[str, ...]
    command: tuple[str, ...]
    folder: str
    seconds: float  # For each reply.

    own = True

    def answer(self, case: Case) -> Answer:
        kind: Kind[Case, Answer] = kind_named(case.kind)
        try:
            return kind.own_rules.consult(partial(self._ask, kind.name), case)
        except NoReply as error:
            _running.pop(self, None)
            raise RuleFailed(f"{self.name} {error}") from None
        except BadAnswer as error:  # Its next line may be the reply that this one was taken for.
            raise RuleFailed(f"{self.name} {error}{_running.pop(self).stop()}") from None

    def version(self) -> str:
        return sources.digest(self.command, Path(self.folder))

    def _ask(self, kind: str, case: Json) -> Json:
        if self not in _running:
            _running[self] = Process(self.command, self.folder)
        reply = _running[self].ask({"kind": kind, "case": case}, self.seconds)
        if (error := reply.pop("error", None)) is not None:
            raise RuleFailed(f"{self.name} reported an error: {error!s:.500}")
        return reply


def program_rule(name: str, kinds: tuple[str, ...], seconds: float) -> ProgramRule:
    """Read "exec:COMMAND". Raise InputError if it could never be started."""
    if os.name != "posix":
        raise InputError("a program as a rule needs Linux or macOS. On Windows, use WSL.")
    example = 'Write it as --rule "exec:node rule.js".'
    try:
        command = shlex.split(name.removeprefix(PREFIX))
    except ValueError as error:
        raise InputError(
            f"cannot read the rule {name!r}: {str(error).lower()}. {example}"
        ) from None
    if not command:
        raise InputError(f"the rule {name!r} names no command. {example}")
    if shell := [word for word in command if word in _SHELL_WORDS]:
        cause = f"the rule {name!r} has {shell[0]!r}, but no shell runs it."
        raise InputError(f"{cause} Put the command in a script, and name that.")
    command = [os.path.expanduser(word) for word in command]
    if shutil.which(command[0]) is None:
        remedy = "Install it, or give its path."
        if os.path.isfile(command[0]):
            remedy = f"Put what runs that file before it. {example}"
        raise InputError(f"cannot start {name!r}: no program {command[0]!r} was found. {remedy}")
    return ProgramRule(name, kinds, tuple(command), os.getcwd(), seconds)
