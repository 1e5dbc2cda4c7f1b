"""Processor instructions for kernels. A row is an int64 whose bit x is cell x."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

_WORD = ir.IntType(64)


def instruction(result: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Let kernels call a function that emits code. They leave out its first argument, the builder.

    It gets arrays as pointers to their data, and integers as int64.
    """

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        class _Typing(AbstractTemplate):  # type: ignore[misc]
            key = emit

            def generic(self, kinds: Any, keywords: Any) -> Any:
                return signature(result, *map(types.unliteral, kinds))

        def lower(context: Any, builder: Any, called: Any, values: Any) -> Any:
            def plain(kind: Any, value: Any) -> Any:
                if isinstance(kind, types.Array):
                    return context.make_array(kind)(context, builder, value).data
                return context.cast(builder, value, kind, types.int64)

            value = emit(builder, *map(plain, called.args, values))
            return context.get_dummy_value() if result == types.none else value

        infer_global(emit, types.Function(_Typing))
        lower_builtin(emit, types.VarArg(types.Any))(lower)
        return emit

    return define


@instruction(types.int64)
def flags_at(builder: Any, flags: Any, at: Any) -> Any:
    """A bit for each of 64 bytes that is not 0, from a flat index on."""
    vector = ir.VectorType(ir.IntType(8), 64)
    loaded = builder.load(builder.bitcast(builder.gep(flags, [at]), vector.as_pointer()), align=1)
    return builder.bitcast(builder.icmp_unsigned("!=", loaded, vector(None)), _WORD)


@instruction(types.none)
def copy_eight(builder: Any, target: Any, to: Any, source: Any, start: Any) -> None:
    """Copy eight words, between flat indices."""
    pointer = ir.VectorType(_WORD, 8).as_pointer()
    words = builder.load(builder.bitcast(builder.gep(source, [start]), pointer), align=8)
    builder.store(words, builder.bitcast(builder.gep(target, [to]), pointer), align=8)


@instruction(types.int64)
def shifted_down(builder: Any, word: Any, places: Any) -> Any:
    """`word >> places`, filling with zeros."""
    return builder.lshr(word, places)


@instruction(types.int64)
def bit_count(builder: Any, word: Any) -> Any:
    return builder.ctpop(word)


@instruction(types.int64)
def lowest_bit(builder: Any, word: Any) -> Any:
    return builder.cttz(word, ir.IntType(1)(0))


@instruction(types.int64)
def highest_bit(builder: Any, word: Any) -> Any:
    return builder.sub(_WORD(63), builder.ctlz(word, ir.IntType(1)(0)))
