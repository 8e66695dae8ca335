"""A whole answer from a user's rule: the reply of a program, or the dict of a function."""

import reprlib
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from physics_lab.core.case import plain_data, standard_key
from physics_lab.core.errors import BadAnswer, unknown

M = TypeVar("M", bound=BaseModel)

Reply = Mapping[str, Any]


def read_reply(
    model: type[M], reply: Reply, fields: Collection[str], nullable: Collection[str] = ()
) -> M:
    """Check a reply. A null stands for a field that is not given, unless that is `nullable`."""
    for key in reply:
        if standard_key(key) not in fields:
            raise BadAnswer(f"gave an {unknown('field', str(key)[:60], fields)}")
    given = {standard_key(key): plain_data(value) for key, value in reply.items()}
    try:
        return model.model_validate(
            {key: value for key, value in given.items() if value is not None or key in nullable}
        )
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ").rstrip(".")
        field = next(iter(problem["loc"]), "")
        raise BadAnswer(f"gave {field} {reprlib.repr(given.get(str(field)))}: {cause}.") from None
