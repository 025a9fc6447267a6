"""Vector operations on the replies to 64 guesses at once. Only kernels can call them.

A `Row` holds one number for each of 64 guesses, in vector registers. LLVM turns each operation into
whatever the processor has.
"""

from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from equilibrium.support.intrinsics import address_of, intrinsic, repeat

GUESSES_AT_ONCE = 64
LARGEST_TOTAL = 0xFFFF  # totals have 16 bits, and stop here


class Row(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.vector = ir.VectorType(ir.IntType(bits), GUESSES_AT_ONCE)
        super().__init__(f"Row({bits})")


class _RowModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, row: Row) -> None:
        super().__init__(manager, row, row.vector)


extending.register_model(Row)(_RowModel)
_TOTALS = Row(16)


def _as_totals(builder: Any, number: Any) -> Any:
    return repeat(builder, builder.trunc(number, ir.IntType(16)), GUESSES_AT_ONCE)


@intrinsic
def load_row(_: Any, array: Any, start: Any) -> Any:
    """`array[start : start + 64]`."""
    row = Row(array.dtype.bitwidth)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = address_of(context, builder, array, *args)
        return builder.load(builder.bitcast(address, row.vector.as_pointer()), align=1)

    return row(array, types.int64), emit


@intrinsic
def equal_lanes(_: Any, first: Any, second: Any) -> Any:
    """A mask: all ones in each lane in which the two rows agree, and elsewhere 0."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sext(builder.icmp_unsigned("==", *args), first.vector)

    return first(first, second), emit


@intrinsic
def either(_: Any, first: Any, second: Any) -> Any:
    """The union of two masks."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.or_(*args)

    return first(first, second), emit


@intrinsic
def no_totals(_: Any) -> Any:
    """A total of 0 in each lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _TOTALS.vector(None)

    return _TOTALS(), emit


@intrinsic
def add_to_totals(_: Any, totals: Any, mask: Any, amount: Any) -> Any:
    """Add the amount, which is at most LARGEST_TOTAL, in each lane of the mask."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        resize = builder.sext if mask.vector.element.width < 16 else builder.trunc
        wide = args[1] if mask == _TOTALS else resize(args[1], _TOTALS.vector)
        kind = ir.FunctionType(_TOTALS.vector, [_TOTALS.vector] * 2)
        name = f"llvm.uadd.sat.v{GUESSES_AT_ONCE}i16"
        add = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(add, [args[0], builder.and_(wide, _as_totals(builder, args[2]))])

    return totals(totals, mask, types.int64), emit


@intrinsic
def totals_within(_: Any, totals: Any, most: Any) -> Any:
    """A bit for each lane whose total is no more than `most`, which is 0 to LARGEST_TOTAL."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        within = builder.icmp_unsigned("<=", args[0], _as_totals(builder, args[1]))
        return builder.bitcast(within, ir.IntType(GUESSES_AT_ONCE))

    return types.int64(totals, types.int64), emit


@intrinsic
def store_totals(_: Any, totals: Any, array: Any) -> Any:
    """Write them to the start of an array of 16-bit numbers."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = address_of(context, builder, array, args[1], ir.IntType(64)(0))
        builder.store(args[0], builder.bitcast(address, _TOTALS.vector.as_pointer()), align=1)

    return types.void(totals, array), emit
