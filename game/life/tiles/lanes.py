"""Processor instructions for kernels: vectors of four rows, and bit counting.

A row is an int64 whose bit x is cell x. LLVM turns the vectors into AVX2, NEON or whatever the
machine has; its own vectoriser gives up on loops as short as a tile's.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, models, register_model

LANES = 4

_WORD, _INDEX = ir.IntType(64), ir.IntType(32)
_VECTOR = ir.VectorType(_WORD, LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    """Four rows, with the operators `& | ^ ~` and the unsigned shifts `<< >>`."""


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _define(name: Any, result: Any, first: Any, emit: Callable[..., Any]) -> None:
    """Make `name(first, ...)` emit code. `emit` gets arrays as pointers and integers as int64."""

    class Typing(AbstractTemplate):  # type: ignore[misc]
        key = name

        def generic(self, kinds: Any, keywords: Any) -> Any:
            return signature(result, *map(types.unliteral, kinds)) if isinstance(kinds[0], first) else None

    def lower(context: Any, builder: Any, called: Any, values: Any) -> Any:
        def plain(kind: Any, value: Any) -> Any:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            return value if kind == _LANES else context.cast(builder, value, kind, types.int64)

        value = emit(builder, *map(plain, called.args, values))
        return context.get_dummy_value() if result == types.none else value

    infer_global(name, types.Function(Typing))
    lower_builtin(name, first, types.VarArg(types.Any))(lower)


def _instruction(result: Any, first: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Kernels call the decorated function without its first argument."""

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        _define(emit, result, first, emit)
        return emit

    return define


def _address(builder: Any, array: Any, at: Any) -> Any:
    return builder.bitcast(builder.gep(array, [at]), _VECTOR.as_pointer())


@_instruction(_LANES, types.Array)
def load(builder: Any, words: Any, at: Any) -> Any:
    """Four words of a contiguous array, by flat index."""
    return builder.load(_address(builder, words, at), align=8)


@_instruction(types.none, types.Array)
def store(builder: Any, words: Any, at: Any, rows: Any) -> None:
    builder.store(rows, _address(builder, words, at), align=8)


@_instruction(_LANES, types.Integer)
def repeated(builder: Any, word: Any) -> Any:
    """The same word in every lane."""
    first = builder.insert_element(ir.Constant(_VECTOR, None), word, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(_INDEX, LANES), None))


@_instruction(_LANES, types.Integer)
def first_lanes(builder: Any, count: Any) -> Any:
    """All ones in this many lanes, and 0 in the rest."""
    lanes = ir.Constant(_VECTOR, list(range(LANES)))
    return builder.sext(builder.icmp_signed("<", lanes, repeated(builder, count)), _VECTOR)


@_instruction(types.int64, _LanesType)
def busy_rows(builder: Any, rows: Any) -> Any:
    """A bit for each lane that is not 0."""
    flags = builder.icmp_unsigned("!=", rows, ir.Constant(_VECTOR, None))
    return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), _WORD)


@_instruction(types.int64, _LanesType)
def busy_columns(builder: Any, rows: Any) -> Any:
    """The bits that are set in any lane."""
    word = _WORD(0)
    for lane in range(LANES):
        word = builder.or_(word, builder.extract_element(rows, _INDEX(lane)))
    return word


@_instruction(types.int64, types.Integer)
def shifted_down(builder: Any, word: Any, places: Any) -> Any:
    """`word >> places`, filling with zeros."""
    return builder.lshr(word, places)


@_instruction(types.int64, types.Integer)
def bit_count(builder: Any, word: Any) -> Any:
    return builder.ctpop(word)


@_instruction(types.int64, types.Integer)
def lowest_bit(builder: Any, word: Any) -> Any:
    return builder.cttz(word, ir.IntType(1)(0))


@_instruction(types.int64, types.Integer)
def highest_bit(builder: Any, word: Any) -> Any:
    return builder.sub(_WORD(63), builder.ctlz(word, ir.IntType(1)(0)))


_OPERATORS: dict[Any, Callable[..., Any]] = {
    operator.and_: lambda builder, a, b: builder.and_(a, b),
    operator.or_: lambda builder, a, b: builder.or_(a, b),
    operator.xor: lambda builder, a, b: builder.xor(a, b),
    operator.invert: lambda builder, a: builder.xor(a, repeated(builder, _WORD(-1))),
    operator.lshift: lambda builder, a, places: builder.shl(a, repeated(builder, places)),
    operator.rshift: lambda builder, a, places: builder.lshr(a, repeated(builder, places)),
}
for _operator, _emit in _OPERATORS.items():
    _define(_operator, _LANES, _LanesType, _emit)
