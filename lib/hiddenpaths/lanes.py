"""Slices that compiled code keeps in the processor's vector registers.

`row[block(k, lanes)]` is the k-th run of `len(lanes)` numbers in `row`, just as in NumPy. That is
all that a reader of the loops needs to know.

Left to itself, numba makes a new array for each sum of slices, and takes a short loop one number
at a time. So the rest of this file tells it how to do `+`, `*`, `<`, `np.where` and `np.sum` in
every lane at once. Each is a step of LLVM, which picks the instructions that the machine has.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typeconv import Conversion
from numba.extending import lower_builtin, lower_cast, models, register_model, type_callable

from hiddenpaths.compiled import compilable

# Only its length matters. numba knows that of a tuple beforehand, and compiles once for each.
Lanes: TypeAlias = tuple[int, ...]

MOST_LANES = 16


@compilable
def count_lanes(size: int) -> int:
    """How many numbers to take at a time from a row of this size. Only powers of 2 are quick."""
    return 2 if size <= 2 else 4 if size <= 4 else 8 if size <= 8 else MOST_LANES


@compilable
def padded(size: int) -> int:
    """The size, rounded up to whole blocks."""
    return size + -size % count_lanes(size)


def block(k: int, lanes: Lanes) -> slice:
    """The k-th run of entries. Compiled code does not check that the row is long enough."""
    return slice(k * len(lanes), (k + 1) * len(lanes))


class _Block(types.Type):  # type: ignore[misc]
    """The type of a compiled `block`. Its value is the index of the first entry."""

    def __init__(self, count: int) -> None:
        self.count, self.llvm = count, cgutils.intp_t
        super().__init__(f"Block({count})")


class _Vector(types.Type):  # type: ignore[misc]
    """The type of so many floats, or truth values. A number stands for itself in every lane."""

    def __init__(self, count: int, truths: bool = False) -> None:
        self.count = count
        self.llvm = ir.VectorType(cgutils.bool_t if truths else ir.DoubleType(), count)
        super().__init__(f"Vector({count}, {truths=})")

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, types.Float | types.Integer) else None


@register_model(_Block)
@register_model(_Vector)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Block | _Vector) -> None:
        super().__init__(manager, kind, kind.llvm)


@lower_cast(types.Number, _Vector)  # type: ignore[untyped-decorator]
def _spread(context: Any, builder: Any, source: Any, target: _Vector, value: Any) -> Any:
    number, vector = context.cast(builder, value, source, types.float64), target.llvm(ir.Undefined)
    for lane in range(target.count):
        vector = builder.insert_element(vector, number, cgutils.int32_t(lane))
    return vector


# For each operation: its signature, given its arguments' types, or None if it is none of ours;
# and its code, from a builder of LLVM and the arguments' values.


def _block_type(k: Any, lanes: Any) -> Any:
    return _Block(len(lanes))(types.intp, lanes)


def _first_index(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.mul(values[0], cgutils.intp_t(signature.return_type.count))


def _is_block(row: Any, at: Any, *kinds: Any) -> bool:
    return isinstance(at, _Block) and (row.ndim, row.layout) == (1, "C") and row.dtype in kinds


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row, at = signature.args[:2]
    first = builder.gep(context.make_array(row)(context, builder, values[0]).data, [values[1]])
    vector = ir.VectorType(context.get_data_type(row.dtype), at.count)
    return builder.bitcast(first, vector.as_pointer())


def _load_type(row: Any, at: Any) -> Any:
    return _Vector(at.count)(row, at) if _is_block(row, at, types.float64) else None


def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_address(context, builder, signature, values), align=8)


def _store_type(row: Any, at: Any, value: Any) -> Any:
    fits = _is_block(row, at, types.float64, types.uint32)
    return types.none(row, at, _Vector(at.count)) if fits else None


def _store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    (row, at, _), vector = signature.args, values[2]
    if row.dtype == types.uint32:
        vector = builder.fptosi(vector, ir.VectorType(cgutils.int32_t, at.count))
    builder.store(vector, _address(context, builder, signature, values), align=4)
    return context.get_dummy_value()


def _arithmetic_type(a: Any, b: Any) -> Any:
    vector = a if isinstance(a, _Vector) else b
    return vector(vector, vector) if isinstance(vector, _Vector) else None


def _comparison_type(a: Any, b: Any) -> Any:
    like = _arithmetic_type(a, b)
    return like and _Vector(like.return_type.count, truths=True)(*like.args)


def _less(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.fcmp_ordered("<", *values)


def _where_type(truths: Any, yes: Any, no: Any) -> Any:
    vector = _Vector(truths.count) if isinstance(truths, _Vector) else None
    return vector and vector(truths, vector, vector)


def _sum_type(vector: Any) -> Any:
    return types.float64(vector) if isinstance(vector, _Vector) else None


def _sum(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    [vector], double = values, ir.DoubleType()
    name = f"llvm.vector.reduce.fadd.v{vector.type.count}f64"
    kind = ir.FunctionType(double, [double, vector.type])
    reduce = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(reduce, [double(0), vector])


def _instruction(name: str) -> Callable[..., Any]:
    return lambda context, builder, signature, values: getattr(builder, name)(*values)


def _teach(function: Any, kinds: list[Any], signature: Any, code: Any) -> None:
    type_callable(function)(lambda context: signature)
    lower_builtin(function, *kinds)(code)


_teach(block, [types.intp, types.UniTuple], _block_type, _first_index)
_teach(operator.getitem, [types.Array, _Block], _load_type, _load)
_teach(operator.setitem, [types.Array, _Block, _Vector], _store_type, _store)
_teach(operator.add, [_Vector] * 2, _arithmetic_type, _instruction("fadd"))
_teach(operator.iadd, [_Vector] * 2, _arithmetic_type, _instruction("fadd"))
_teach(operator.mul, [_Vector] * 2, _arithmetic_type, _instruction("fmul"))
_teach(operator.imul, [_Vector] * 2, _arithmetic_type, _instruction("fmul"))
_teach(operator.lt, [_Vector] * 2, _comparison_type, _less)
_teach(np.where, [_Vector] * 3, _where_type, _instruction("select"))
_teach(np.sum, [_Vector], _sum_type, _sum)
