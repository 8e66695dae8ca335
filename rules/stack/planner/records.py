"""Records, whose fields have the same names in Python and in a compiled kernel."""

import inspect
from operator import itemgetter
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Records = NDArray[Any]

if TYPE_CHECKING:  # NumPy's stubs allow no subclass.
    Void = object
else:
    Void = np.void


class Record(Void):
    """A field is annotated with a number's type, or as `Annotated[Floats, float, shape]`."""

    layout: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields = []
        for name, kind in inspect.get_annotations(cls).items():
            fields.append((name, *getattr(kind, "__metadata__", [kind])))
            setattr(cls, name, _field(name))
        cls.layout = np.dtype((cls, np.dtype(fields, align=True)))

    @classmethod
    def zeros(cls, count: int) -> Records:
        return np.zeros(count, cls.layout)


def _field(name: str) -> property:
    return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))


def enlarged(array: NDArray[Any], *shape: int) -> NDArray[Any]:
    """Return a copy with zeros after it, that is at least so long along each of its first axes."""
    larger = np.zeros((*map(max, shape, array.shape), *array.shape[len(shape) :]), array.dtype)
    larger[tuple(map(slice, array.shape))] = array
    return larger
