"""Rows of six numbers, such as a force and its moment. These are kernels.

Numba would work on a row one number at a time, so it is taught to keep each in a vector register.
That makes a product of two blocks three times as fast, and rounds just as Python does.
"""

import functools
from typing import Any

from rules.compiling import inlined, lowered

Six = tuple[float, float, float, float, float, float]


@functools.cache
def _teach_numba() -> None:
    from llvmlite import ir
    from numba import extending, types

    numba: Any = extending
    vector, kind = ir.VectorType(ir.DoubleType(), 6), type("Row", (types.Type,), {})("Row")
    numba.register_model(type(kind))(lambda *of: numba.models.PrimitiveModel(*of, vector))
    numba.type_callable(six)(lambda _: lambda row: kind if row.is_c_contig else None)
    numba.type_callable(put)(lambda _: lambda row, value: types.none if row.is_c_contig else None)
    numba.type_callable(times)(lambda _: lambda a, factor: kind)
    numba.type_callable(plus)(lambda _: lambda a, b, factor: kind)

    def address(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        row = context.make_array(signature.args[0])(context, builder, given[0])
        return builder.bitcast(row.data, vector.as_pointer())

    def load(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        return builder.load(address(context, builder, signature, given), align=8)

    def store(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        builder.store(given[1], address(context, builder, signature, given), align=8)
        return context.get_dummy_value()

    def multiply(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        factors = vector(ir.Undefined)
        for lane in range(6):
            factors = builder.insert_element(factors, given[1], ir.IntType(32)(lane))
        return builder.fmul(factors, given[0])

    def add(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        return builder.fadd(given[0], multiply(context, builder, signature, given[1:]))

    numba.lower_builtin(six, types.Array)(load)
    numba.lower_builtin(put, types.Array, kind)(store)
    numba.lower_builtin(times, kind, types.float64)(multiply)
    numba.lower_builtin(plus, kind, kind, types.float64)(add)


@lowered(_teach_numba)
def six(row: Any) -> Six:
    """Read a row. Machine code can do nothing with the result but what follows here."""
    return row[0], row[1], row[2], row[3], row[4], row[5]


@lowered(_teach_numba)
def put(row: Any, value: Six) -> None:
    row[:] = value


@lowered(_teach_numba)
def times(a: Six, factor: float) -> Six:
    return factor * a[0], factor * a[1], factor * a[2], factor * a[3], factor * a[4], factor * a[5]


@lowered(_teach_numba)
def plus(a: Six, b: Six, factor: float) -> Six:
    return (
        a[0] + factor * b[0],
        a[1] + factor * b[1],
        a[2] + factor * b[2],
        a[3] + factor * b[3],
        a[4] + factor * b[4],
        a[5] + factor * b[5],
    )


@inlined
def add_product(target: Any, left: Any, right: Any, count: int, sign: float) -> None:
    """Add leftᵀ · right to a block, where each has so many rows."""
    a, b, c = six(target[0]), six(target[1]), six(target[2])
    d, e, f = six(target[3]), six(target[4]), six(target[5])
    for k in range(count):
        row, by = six(right[k]), left[k]
        a, b, c = plus(a, row, sign * by[0]), plus(b, row, sign * by[1]), plus(c, row, sign * by[2])
        d, e, f = plus(d, row, sign * by[3]), plus(e, row, sign * by[4]), plus(f, row, sign * by[5])
    put(target[0], a)
    put(target[1], b)
    put(target[2], c)
    put(target[3], d)
    put(target[4], e)
    put(target[5], f)


@inlined
def inner(a: Any, b: Any) -> Any:
    return (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) + (a[3] * b[3] + a[4] * b[4] + a[5] * b[5])
