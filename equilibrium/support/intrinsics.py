"""Machine operations that Numba does not offer: bit counts, prefetching and vector arithmetic.

A `Vector` holds numbers in vector registers. With 32 *lanes*, one step can update a total for 32
letters with no branch. A *row* likewise holds one number for each of 64 Wordle guesses. LLVM turns
each operation into whatever the processor has. Only kernels can call these.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.types import float64, int64, void

LANES = 32
GUESSES_AT_ONCE = 64
LARGEST_TOTAL = 0xFFFF  # totals have 16 bits, and stop here

Function: TypeAlias = Callable[..., Any]

_I32 = ir.IntType(32)
_I64 = ir.IntType(64)
_TOTALS = ir.VectorType(ir.IntType(16), GUESSES_AT_ONCE)


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any, count: int) -> None:
        self.element = element
        self.count = count
        super().__init__(f"Vector({element}, {count})")


class _VectorModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.count))


extending.register_model(Vector)(_VectorModel)


def intrinsic(signature_for: Function) -> Callable[[Function], Callable[..., Any]]:
    """Let kernels call a function that emits LLVM's code, given its signature for any types.

    The function gets a builder, and then the kernel's arguments. An array comes as a pointer.
    """

    def register(emit: Function) -> Function:
        def lower(context: Any, builder: Any, signature: Any, values: list[Any]) -> Any:
            values = list(values)
            for index, kind in enumerate(signature.args):
                if isinstance(kind, types.Array):
                    values[index] = context.make_array(kind)(context, builder, values[index]).data
            return emit(builder, *values)

        extending.type_callable(emit)(lambda _: signature_for)
        extending.lower_builtin(emit, types.VarArg(types.Any))(lower)
        return emit

    return register


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _repeat(builder: Any, value: Any, count: int = LANES) -> Any:
    blank = ir.Constant(ir.VectorType(value.type, count), ir.Undefined)
    first = builder.insert_element(blank, value, _I32(0))
    return builder.shuffle_vector(first, blank, ir.Constant(ir.VectorType(_I32, count), None))


def _as_totals(builder: Any, number: Any) -> Any:
    return _repeat(builder, builder.trunc(number, _TOTALS.element), GUESSES_AT_ONCE)


def _load(builder: Any, array: Any, start: Any, count: int = LANES) -> Any:
    vector = ir.VectorType(array.type.pointee, count)
    return builder.load(builder.bitcast(builder.gep(array, [start]), vector.as_pointer()), align=1)


def _where(builder: Any, bits: Any, changed: Any, unchanged: Any) -> Any:
    mask = builder.bitcast(builder.trunc(bits, _I32), ir.VectorType(ir.IntType(1), LANES))
    return builder.select(mask, changed, unchanged)


def _as_bits(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), _I64)


@intrinsic(lambda bits: int64(int64))
def lowest_bit(builder: Any, bits: Any) -> Any:
    """The index of the lowest set bit."""
    return builder.cttz(bits, cgutils.false_bit)


@intrinsic(lambda bits: int64(int64))
def highest_bit(builder: Any, bits: Any) -> Any:
    """The index of the highest set bit. There must be one."""
    return builder.xor(builder.ctlz(bits, cgutils.true_bit), _I64(63))


@intrinsic(lambda bits: int64(int64))
def count_bits(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@intrinsic(lambda array, index: void(array, int64))
def prefetch(builder: Any, array: Any, index: Any) -> None:
    """Start to bring `array[index]` into the processor's cache."""
    address = builder.bitcast(builder.gep(array, [index]), cgutils.voidptr_t)
    hints = _I32(0), _I32(3), _I32(1)  # read, keep close, data
    _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, *hints)


@intrinsic(lambda value: Vector(value, LANES)(value))
def lanes_of(builder: Any, value: Any) -> Any:
    """The value in every lane."""
    return _repeat(builder, value)


@intrinsic(lambda lanes, bits, value: lanes(lanes, int64, float64))
def add_where(builder: Any, lanes: Any, bits: Any, value: Any) -> Any:
    """Add the value to each lane whose bit is set."""
    return _where(builder, bits, builder.fadd(lanes, _repeat(builder, value)), lanes)


@intrinsic(lambda lanes, bits, value: lanes(lanes, int64, int64))
def and_where(builder: Any, lanes: Any, bits: Any, value: Any) -> Any:
    """Intersect the value with each lane whose bit is set."""
    return _where(builder, bits, builder.and_(lanes, _repeat(builder, value)), lanes)


@intrinsic(lambda lanes, array, start: void(lanes, array, int64))
def store_lanes(builder: Any, lanes: Any, array: Any, start: Any) -> None:
    """Write any vector to an array of its kind of number, from `start` on."""
    address = builder.bitcast(builder.gep(array, [start]), lanes.type.as_pointer())
    builder.store(lanes, address, align=1)


@intrinsic(lambda array, start, value: int64(array, int64, float64))
def bits_above(builder: Any, array: Any, start: Any, value: Any) -> Any:
    """A bit for each of `array[start : start + LANES]` that exceeds the value."""
    above = builder.fcmp_ordered(">", _load(builder, array, start), _repeat(builder, value))
    return _as_bits(builder, above)


@intrinsic(lambda array, start, mask: int64(array, int64, int64))
def bits_with(builder: Any, array: Any, start: Any, mask: Any) -> Any:
    """A bit for each of `array[start : start + LANES]` that shares a bit with the mask."""
    shared = builder.and_(_load(builder, array, start), _repeat(builder, mask))
    return _as_bits(builder, builder.icmp_unsigned("!=", shared, shared.type(None)))


@intrinsic(lambda array, start: Vector(array.dtype, GUESSES_AT_ONCE)(array, int64))
def load_row(builder: Any, array: Any, start: Any) -> Any:
    """`array[start : start + 64]`."""
    return _load(builder, array, start, GUESSES_AT_ONCE)


@intrinsic(lambda first, second: first(first, second))
def equal_lanes(builder: Any, first: Any, second: Any) -> Any:
    """A mask: all ones in each lane in which the two rows agree, and elsewhere 0."""
    return builder.sext(builder.icmp_unsigned("==", first, second), first.type)


@intrinsic(lambda first, second: first(first, second))
def either(builder: Any, first: Any, second: Any) -> Any:
    """The union of two masks."""
    return builder.or_(first, second)


@intrinsic(lambda: Vector(types.uint16, GUESSES_AT_ONCE)())
def no_totals(builder: Any) -> Any:
    """A total of 0 in each lane."""
    return _TOTALS(None)


@intrinsic(lambda totals, mask, amount: totals(totals, mask, int64))
def add_to_totals(builder: Any, totals: Any, mask: Any, amount: Any) -> Any:
    """Add the amount, which is at most LARGEST_TOTAL, in each lane of the mask."""
    resize = builder.sext if mask.type.element.width < 16 else builder.trunc
    amounts = builder.and_(resize(mask, _TOTALS), _as_totals(builder, amount))
    return _call(builder, f"llvm.uadd.sat.v{GUESSES_AT_ONCE}i16", _TOTALS, totals, amounts)


@intrinsic(lambda totals, most: int64(totals, int64))
def totals_within(builder: Any, totals: Any, most: Any) -> Any:
    """A bit for each lane whose total is no more than `most`, which is 0 to LARGEST_TOTAL."""
    return _as_bits(builder, builder.icmp_unsigned("<=", totals, _as_totals(builder, most)))
