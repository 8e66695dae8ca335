"""The parts from which each kind builds the schema of its cases."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, model_validator

from physics_lab.core.errors import FieldError, InputError, unknown
from physics_lab.core.numerals import as_typed

_SPELLINGS = {"color": "colour", "colors": "colours", "center": "centre"}


def standard_key(key: object) -> str:
    """Fold the ways in which people type one key: letter case, hyphens, American spelling."""
    folded = str(key).strip().lower().replace("-", "_").replace(" ", "_")
    return _SPELLINGS.get(folded, folded)


def standard_keys(mapping: Mapping[Any, Any]) -> dict[str, Any]:
    """Return a mapping with its keys in standard form. Raise FieldError if two become one."""
    folded: dict[str, Any] = {}
    for typed, value in mapping.items():
        if (key := standard_key(typed)) in folded:
            raise FieldError(f"duplicate key {key!r}. Keep one of the two.", typed)
        folded[key] = value
    return folded


def chosen(what: str, typed: object, choices: Collection[str]) -> str:
    """Return the choice that a word means, however it is typed, or raise InputError."""
    for choice in choices:
        if standard_key(choice) == standard_key(typed):
            return choice
    raise InputError(unknown(what, typed, choices))


def one_of(what: str, choices: Collection[str]) -> BeforeValidator:
    return BeforeValidator(lambda typed: chosen(what, typed, choices))


def plain_data(value: Any) -> Any:
    """Turn the tuples, sets and NumPy values of a user's program into what JSON would give."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: plain_data(each) for key, each in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [plain_data(each) for each in value]
    return value


def _not_a_flag(value: object) -> object:
    if value is True or value is False:
        raise ValueError(f"expected a number, not {str(value).lower()}.")
    return value


def pair(complaint: str) -> BeforeValidator:
    """Require a list of two. `complaint` is the message otherwise, and may show the {value}."""

    def check(value: object) -> object:
        if not isinstance(value, list | tuple) or len(value) != 2:
            raise ValueError(complaint.format(value=value))
        return value

    return BeforeValidator(check)


Number = Annotated[float, BeforeValidator(_not_a_flag)]
Positive = Annotated[float, Field(gt=0), BeforeValidator(_not_a_flag)]
Integer = Annotated[int, BeforeValidator(_not_a_flag)]
Text = Annotated[str, BeforeValidator(as_typed)]


class Model(BaseModel):
    """A mapping in a scenario file: frozen, with finite numbers and no unknown key."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        defer_build=True,
        use_attribute_docstrings=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        fields = cls.__pydantic_fields__
        if not isinstance(data, dict) or data.keys() <= fields.keys():
            return data
        for typed in data:
            if standard_key(typed) not in fields:
                raise FieldError(unknown("key", typed, fields), typed)
        return standard_keys(data)

    def as_data(self) -> dict[str, Any]:
        """Return the keys that were given, as plain data that validates to the same model."""
        return self.model_dump(mode="json", exclude_unset=True)


class Case(Model):
    """One question for the rules and the engine.

    A kind's subclass narrows `kind` to a literal, and `expect` to a model that has the fields of
    an answer, all optional, plus `rules` (such fields by rule name) and `simulation`.
    """

    kind: str
    name: Text = ""
    """Shown in every report. The default comes from the file's name."""
    description: Text = ""
    """What the case teaches."""
    allow_conventions: StrictBool = False
    """Whether a user's rule may differ from `expect` in what is a game's own choice."""
    expect: Any = None

    def expected(self) -> dict[str, Any]:
        """Return `expect` as plain data, with only the keys that were given."""
        return {} if self.expect is None else dict(self.expect.as_data())

    def changed(self, **keys: Any) -> Self:
        """Return a checked copy with other values for some keys, and no expectations."""
        return self.model_validate(self.model_dump(exclude_unset=True, exclude={"expect"}) | keys)

    def prepare(self) -> None:
        """Do the work that loading left. Raise InputError if the case cannot be judged."""

    def require_question(self) -> None:
        """Raise FieldError if this is only a position, fit for a hint but not for a verdict."""
