"""Processor instructions that handle a tile's row of 32 bytes at once. Places are flat indices."""

from typing import Any

from llvmlite import ir
from numba import types

from game.life.tables.pool import SIDE
from game.life.tiles.simd import instruction

_INT = ir.IntType(32)
_BYTES, _INTS, _BITS = (ir.VectorType(ir.IntType(width), SIDE) for width in (8, 32, 1))


def _pointer(builder: Any, array: Any, at: Any, kind: Any = _BYTES) -> Any:
    return builder.bitcast(builder.gep(array, [at]), kind.as_pointer())


@instruction(types.none)
def copy_row(builder: Any, target: Any, to: Any, source: Any, start: Any) -> None:
    builder.store(
        builder.load(_pointer(builder, source, start), align=1), _pointer(builder, target, to), align=1
    )


@instruction(types.none)
def add_digits(builder: Any, numbers: Any, base: Any, digits: Any, start: Any) -> None:
    """`numbers[:32] = numbers[:32] * base + digits[start:start + 32]`, for numbers of 32 bits."""
    pointer = builder.bitcast(numbers, _INTS.as_pointer())
    first = builder.insert_element(_INTS(None), builder.trunc(base, _INT), _INT(0))
    shifted = builder.mul(builder.load(pointer, align=4), builder.shuffle_vector(first, first, _INTS(None)))
    added = builder.zext(builder.load(_pointer(builder, digits, start), align=1), _INTS)
    builder.store(builder.add(shifted, added), pointer, align=4)


@instruction(types.int64)
def update_row(builder: Any, target: Any, to: Any, source: Any, start: Any, wanted: Any) -> Any:
    """Copy the bytes whose bits are set in `wanted`. Gives a bit for each that has changed."""
    pointer = _pointer(builder, target, to)
    old, fresh = builder.load(pointer, align=1), builder.load(_pointer(builder, source, start), align=1)
    new = builder.select(builder.bitcast(builder.trunc(wanted, _INT), _BITS), fresh, old)
    builder.store(new, pointer, align=1)
    return builder.zext(builder.bitcast(builder.icmp_unsigned("!=", old, new), _INT), ir.IntType(64))
