"""Operations on a row of 64 unsigned integers or 32-bit floats, for use inside kernels.

They are LLVM vector instructions, which LLVM lowers to whatever the CPU has. A row takes its
width from the table that it is loaded from.

numba keys its cache on the file of the kernel alone: after an edit here, delete `__pycache__`.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import DTypeLike

from wordpath._numeric.compiled import Array, kernel
from wordpath._paths.adjacency import ARCS_AT_ONCE

LANES = 64
_CACHE_LINE = 64
_I32 = ir.IntType(32)


def new_table(rows: int, dtype: DTypeLike = np.uint16) -> Array:
    """An unfilled rows x 64 table whose rows start on cache lines."""
    size = rows * LANES * np.dtype(dtype).itemsize
    raw = np.empty(size + _CACHE_LINE, np.uint8)
    skip = -raw.ctypes.data % _CACHE_LINE
    return raw[skip : skip + size].view(dtype).reshape(rows, LANES)


class _Row(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Row({dtype})")

    @property
    def vector(self) -> Any:
        is_float = self.dtype == types.float32
        return ir.VectorType(ir.FloatType() if is_float else ir.IntType(self.dtype.bitwidth), LANES)


@register_model(_Row)
class _RowModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, row: _Row) -> None:
        super().__init__(manager, row, row.vector)


def _operation(define: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(define))


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    table_type, index_type = signature.args[:2]
    table = context.make_array(table_type)(context, builder, args[0])
    rows = builder.bitcast(table.data, _Row(table_type.dtype).vector.as_pointer())
    return builder.gep(rows, [context.cast(builder, args[1], index_type, types.intp)])


def _lanewise(instruction: str) -> Callable[..., Any]:
    def define(_: Any, a: Any, b: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            function = cgutils.get_or_insert_function(
                builder.module,
                ir.FunctionType(a.vector, [a.vector, a.vector]),
                f"llvm.{instruction}.v{LANES}i{a.dtype.bitwidth}",
            )
            return builder.call(function, args)

        return a(a, a), build

    return _operation(define)


saturating_add = _lanewise("uadd.sat")
saturating_subtract = _lanewise("usub.sat")
minimum = _lanewise("umin")
maximum = _lanewise("umax")


@_operation
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a × b + c, for floats."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind, name = ir.FunctionType(a.vector, [a.vector] * 3), f"llvm.fmuladd.v{LANES}f32"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)

    return a(a, a, a), build


@_operation
def load(_: Any, table: Any, index: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=1)

    return _Row(table.dtype)(table, index), build


@_operation
def store(_: Any, table: Any, index: Any, row: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args), align=1)

    return types.void(table, index, _Row(table.dtype)), build


def _prefetch_lines(builder: Any, address: Any, lines: int) -> None:
    start = builder.bitcast(address, cgutils.voidptr_t)
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _I32, _I32, _I32])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    for line in range(lines):
        byte = builder.gep(start, [_I32(line * _CACHE_LINE)])
        builder.call(function, [byte, _I32(0), _I32(3), _I32(1)])


@_operation
def prefetch(_: Any, table: Any, index: Any) -> Any:
    """Start bringing a row into the cache."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        lines = LANES * table.dtype.bitwidth // 8 // _CACHE_LINE
        _prefetch_lines(builder, _address(context, builder, signature, args), lines)

    return types.void(table, index), build


@_operation
def _fetch(_: Any, arcs: Any, first: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        items = context.make_array(arcs)(context, builder, args[0]).data
        _prefetch_lines(builder, builder.gep(items, [args[1]]), 3)

    return types.void(arcs, types.intp), build


@kernel
def fetch(arcs: Array, first: Any) -> None:
    """Start bringing a few dozen of `arcs`, (arcs,), into the cache."""
    _fetch(arcs, first)


@_operation
def _copy_below(_: Any, arcs: Any, first: Any, bound: Any, added: Any, out: Any, at: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(ir.IntType(arcs.dtype.bitwidth), ARCS_AT_ONCE)

        def address(array: int) -> Any:
            items = context.make_array(signature.args[array])(context, builder, args[array]).data
            return builder.bitcast(builder.gep(items, [args[array + 1]]), vector.as_pointer())

        loaded = builder.load(address(0), align=1)
        bounds, addends = (_repeated(builder, vector, each) for each in args[2:4])
        builder.store(builder.add(loaded, addends), address(4), align=1)
        above = builder.icmp_unsigned(">=", loaded, bounds)
        count = builder.cttz(builder.bitcast(above, ir.IntType(ARCS_AT_ONCE)), ir.IntType(1)(0))
        return builder.zext(count, ir.IntType(64))

    return types.uint64(arcs, types.intp, arcs.dtype, arcs.dtype, out, types.intp), build


@kernel
def copy_below(arcs: Array, first: Any, bound: Any, added: Any, out: Array, at: Any) -> Any:
    """Copy the next ARCS_AT_ONCE to `out[at:]`, plus `added`. Return how many of them come before
    one that is not below `bound`. arcs: (arcs and padding,). out: (room,)."""
    return _copy_below(arcs, first, bound, added, out, at)


def _repeated(builder: Any, vector: Any, scalar: Any) -> Any:
    one = builder.insert_element(ir.Constant(vector, ir.Undefined), scalar, _I32(0))
    return builder.shuffle_vector(one, one, ir.Constant(ir.VectorType(_I32, vector.count), None))


@_operation
def spread(_: Any, table: Any, value: Any) -> Any:
    """A row as wide as the table's, with `value` in every lane."""
    row = _Row(table.dtype)

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _repeated(builder, row.vector, context.cast(builder, args[1], value, table.dtype))

    return row(table, value), build


@_operation
def equal_lanes(_: Any, a: Any, b: Any) -> Any:
    """One bit for each lane in which the rows are equal."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(builder.icmp_unsigned("==", *args), ir.IntType(LANES))

    return types.uint64(a, a), build


@_operation
def greater_lanes(_: Any, a: Any, b: Any) -> Any:
    """One bit for each lane in which a > b, for floats."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(builder.fcmp_ordered(">", *args), ir.IntType(LANES))

    return types.uint64(a, a), build


@_operation
def choose(_: Any, lanes: Any, then: Any, otherwise: Any) -> Any:
    """`then` in the lanes whose bit is set, `otherwise` in the rest."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        mask = builder.bitcast(args[0], ir.VectorType(ir.IntType(1), LANES))
        return builder.select(mask, args[1], args[2])

    return then(types.uint64, then, then), build


@_operation
def lowest_lane(_: Any, lanes: Any) -> Any:
    """The first lane whose bit is set."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(0))

    return types.uint64(types.uint64), build
