"""Stacks that are being built. Each key of a draft is sound, though the whole may not be."""

from functools import cache
from typing import Any, cast

from pydantic import ValidationError, create_model

from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.core.errors import FieldError
from physics_lab.kinds.stack.case import MAX_BLOCKS, StackCase
from physics_lab.scenario.cases import validate
from physics_lab.scenario.problems import first_problem


def drafted(keys: Json) -> Case:
    """Return the case or, for a stack that could not be judged yet, its draft."""
    try:
        return validate(keys, question=False)
    except FieldError:
        blocks = keys.get("blocks")
        if keys.get("kind") != "stack" or not isinstance(blocks, list) or len(blocks) > MAX_BLOCKS:
            raise
    try:
        return _draft_type().model_validate(keys)
    except ValidationError as error:
        raise first_problem(error) from None


@cache
def _draft_type() -> type[Case]:
    fields: dict[str, Any] = {
        name: (field.annotation, field) for name, field in StackCase.model_fields.items()
    }
    return cast(type[Case], create_model("Draft", __base__=Case, **fields))
