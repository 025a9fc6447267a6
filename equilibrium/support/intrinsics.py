"""Machine operations that Numba does not offer: bit counts, prefetching and vector arithmetic.

`Lanes` holds 32 numbers in vector registers, so one step can update a total for 32 letters with no
branch. A `Row` likewise holds one number for each of 64 Wordle guesses. LLVM turns each operation
into whatever the processor has. Only kernels can call these.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

LANES = 32

_I32 = ir.IntType(32)
_I64 = ir.IntType(64)


GUESSES_AT_ONCE = 64
LARGEST_TOTAL = 0xFFFF  # totals have 16 bits, and stop here


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(f"Lanes({element})")


class _LanesModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.element).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, LANES))


extending.register_model(Lanes)(_LanesModel)


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """A definition takes the arguments' types, and returns a signature and a code emitter."""
    return cast(Callable[..., Any], extending.intrinsic(definition))


def repeat(builder: Any, value: Any, lanes: int = LANES) -> Any:
    blank = ir.Constant(ir.VectorType(value.type, lanes), ir.Undefined)
    first = builder.insert_element(blank, value, _I32(0))
    return builder.shuffle_vector(first, blank, ir.Constant(ir.VectorType(_I32, lanes), None))


def _where(builder: Any, bits: Any, changed: Any, unchanged: Any) -> Any:
    mask = builder.bitcast(builder.trunc(bits, _I32), ir.VectorType(ir.IntType(1), LANES))
    return builder.select(mask, changed, unchanged)


def address_of(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    return builder.gep(context.make_array(kind)(context, builder, array).data, [index])


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """The index of the lowest set bit."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), emit


@intrinsic
def highest_bit(_: Any, bits: Any) -> Any:
    """The index of the highest set bit. There must be one."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.xor(builder.ctlz(args[0], cgutils.true_bit), _I64(63))

    return types.int64(types.int64), emit


@intrinsic
def count_bits(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), emit


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to bring `array[index]` into the processor's cache."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = builder.bitcast(address_of(context, builder, array, *args), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _I32, _I32, _I32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, _I32(0), _I32(3), _I32(1)])  # read, keep close, data

    return types.void(array, types.int64), emit


@intrinsic
def lanes_of(_: Any, value: Any) -> Any:
    """The value in every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return repeat(builder, args[0])

    element = types.unliteral(value)
    return Lanes(element)(element), emit


@intrinsic
def add_where(_: Any, lanes: Any, bits: Any, value: Any) -> Any:
    """Add the value to each lane whose bit is set."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _where(builder, args[1], builder.fadd(args[0], repeat(builder, args[2])), args[0])

    return lanes(lanes, types.int64, types.float64), emit


@intrinsic
def and_where(_: Any, lanes: Any, bits: Any, value: Any) -> Any:
    """Intersect the value with each lane whose bit is set."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _where(builder, args[1], builder.and_(args[0], repeat(builder, args[2])), args[0])

    return lanes(lanes, types.int64, types.int64), emit


@intrinsic
def store_lanes(_: Any, lanes: Any, array: Any, start: Any) -> Any:
    """Write the lanes to `array[start : start + LANES]`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = address_of(context, builder, array, args[1], args[2])
        builder.store(args[0], builder.bitcast(address, args[0].type.as_pointer()), align=8)

    return types.void(lanes, array, types.int64), emit


def _bits_where(test: Callable[[Any, Any, Any], Any]) -> Callable[..., Any]:
    """An emitter that tests `array[start : start + LANES]` against a value."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        value = repeat(builder, args[2])
        address = address_of(context, builder, signature.args[0], args[0], args[1])
        lanes = builder.load(builder.bitcast(address, value.type.as_pointer()), align=8)
        return builder.zext(builder.bitcast(test(builder, lanes, value), _I32), _I64)

    return emit


@intrinsic
def bits_above(_: Any, array: Any, start: Any, value: Any) -> Any:
    """A bit for each of `array[start : start + LANES]` that exceeds the value."""
    emit = _bits_where(lambda builder, lanes, bar: builder.fcmp_ordered(">", lanes, bar))
    return types.int64(array, types.int64, types.float64), emit


@intrinsic
def bits_with(_: Any, array: Any, start: Any, mask: Any) -> Any:
    """A bit for each of `array[start : start + LANES]` that shares a bit with the mask."""

    def test(builder: Any, lanes: Any, masks: Any) -> Any:
        return builder.icmp_unsigned("!=", builder.and_(lanes, masks), masks.type(None))

    return types.int64(array, types.int64, types.int64), _bits_where(test)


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
