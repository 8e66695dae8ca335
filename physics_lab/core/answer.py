"""What a rule or an engine says about a case."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

Json = dict[str, Any]  # Data at the edge: in a file, on the page, or in the released `Result`.

# Comparisons that are no fault of the rule. A kind names its faults, and may add to these.
AGREES = "agrees"
MARGINAL: Literal["marginal"] = "marginal"
TOO_CLOSE = "too close to call"
ENGINES_DIFFER = "the engines differ"
DOES_NOT_APPLY = "does not apply"  # The rule cannot judge such a case.
NOT_CHECKED = "not checked"  # The engine cannot simulate it, or the answer cannot be compared.
NOT_COMPARED = (DOES_NOT_APPLY, NOT_CHECKED, ENGINES_DIFFER)

WRONGLY_MARGINAL = (
    "wrongly marginal"  # A fault: a user's rule will not decide a case that is clear.
)


class Value(BaseModel):
    """A part of an answer. Lists that it is given become tuples."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Answer(Value):
    """The fields of `expect`, and any evidence beside them. It holds no wall-clock time.

    Every field has a default, since nobody gives them all. One that was not given is left out of
    the JSON, which is not the same as giving None.
    """

    does_not_apply: str | None = None  # Why it has nothing to say about this case.

    def gives(self, field: str) -> bool:
        return field in self.model_fields_set

    def __or__(self, other: Self) -> Self:
        """Return this answer with all that the other gives."""
        return self.model_copy(update={key: getattr(other, key) for key in other.model_fields_set})

    def without(self, field: str) -> Self:
        kept = {key: getattr(self, key) for key in self.model_fields_set - {field}}
        return type(self)(**kept)

    def to_json(self) -> Json:
        return self.model_dump(mode="json", exclude_unset=True)

    def json_of(self, field: str) -> Any:
        """Return one field as `expect` would have it, or None if it was not given."""
        return self.model_dump(mode="json", include={field}, exclude_unset=True).get(field)
