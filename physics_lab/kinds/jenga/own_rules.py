"""What a user's rule is told of uneven blocks, and how its `loose` is checked."""

from typing import Any

from physics_lab.core.answer import AGREES, TOO_CLOSE, Json
from physics_lab.core.case import standard_key
from physics_lab.core.errors import BadAnswer
from physics_lab.core.own_rules import Function
from physics_lab.core.replies import Reply, read_reply
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.own_rules import WRONG_FIGURE, BoxOwnRules, WholeAnswer
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.kinds.jenga.expect import JengaClaim
from rules.jenga.tower import slots
from rules.jenga.uneven import Place
from rules.stack.block import Solid

WRONG_LOOSE = "wrong loose blocks"

_OWN_FIELDS = ("loose", "probe_force")


class _AsMade(JengaCase):
    """The case with each block as thick as it really is."""

    def to_blocks(self) -> list[Solid]:
        return [*self.tower.flat()]


class JengaOwnRules(BoxOwnRules):
    def ask(self, function: Function, case: BoxCase) -> BoxAnswer:
        return super().ask(function, _as_made(case))

    def request(self, case: BoxCase) -> Json:
        """`heights` is always filled in, so that no rule has to draw them from the seed."""
        assert isinstance(case, JengaCase)
        three = [[case.block[2] if cell == "1" else None for cell in row] for row in case.layers]
        heights = case.tower.by_layer(case.tower.heights) if case.uneven else three
        return super().request(_as_made(case)) | {"heights": heights}

    def read(self, case: BoxCase, reply: Reply) -> BoxAnswer:
        assert isinstance(case, JengaCase)
        claim = read_reply(JengaClaim, reply, JengaClaim.model_fields)
        rest = {key: value for key, value in reply.items() if standard_key(key) not in _OWN_FIELDS}
        answer = super().read(case, rest)
        if claim.probe_force is not None and case.probe is not None:
            answer |= WholeAnswer(probe_force=claim.probe_force)
        if claim.loose is None or case.pull is not None:  # It is then asked about two towers.
            return answer
        if missing := sorted(set(claim.loose) - set(slots(case.layers))):
            raise BadAnswer(f"gave {list(missing[0])} as loose, and there is no such block.")
        return answer | WholeAnswer(loose=tuple(sorted(set(claim.loose))))

    def classify(self, case: Any, answer: BoxAnswer, truth: BoxAnswer, fault: str) -> str:
        """A rule is blamed only for blocks on which the exact rule and the engine agree."""
        if fault != WRONG_LOOSE:
            return super().classify(case, answer, truth, fault)
        against_rule = disputed(answer, self._kind.exact.screen(case))
        return fault if set(against_rule) & set(disputed(answer, truth)) else TOO_CLOSE

    def audit(self, case: BoxCase, answer: BoxAnswer) -> str:
        if (said := answer.probe_force) is not None:
            exact = self._kind.exact.screen(case)
            if exact.probe_force and not self._kind.meets(case, "probe_force", said, exact):
                return WRONG_FIGURE
        return super().audit(case, answer)

    def undecided(self, case: BoxCase, answer: BoxAnswer, truth: BoxAnswer, comparison: str) -> str:
        probed = answer.probe_force is not None and truth.probe_force is not None
        if probed and answer.stands is answer.falls is None:  # The force has passed the audit.
            return AGREES
        return super().undecided(case, answer, truth, comparison)


def loose_in(truth: BoxAnswer) -> tuple[Place, ...] | None:
    """Nobody looks for loose blocks among perfect ones, since every one carries its share."""
    return () if truth.stands is True and not truth.gives("loose") else truth.loose


def disputed(answer: BoxAnswer, truth: BoxAnswer) -> list[Place]:
    """List the blocks that only one of two answers calls loose, where both can tell."""
    if answer.loose is None or (actual := loose_in(truth)) is None:
        return []
    close = {*answer.too_close, *truth.too_close}
    return sorted(at for at in set(answer.loose) ^ set(actual) if at[0] not in close)


def _as_made(case: BoxCase) -> BoxCase:
    if not isinstance(case, JengaCase) or not case.uneven:
        return case
    return _AsMade.model_construct(case.model_fields_set, **dict(case))
