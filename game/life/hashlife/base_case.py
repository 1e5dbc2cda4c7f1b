"""The bottom of the recursion: 32×32 cells stepped in vector registers, by code made for the rule.

Making it takes a few hundredths of a second, so the large kernels need compiling only once for all rules.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from game.life.machine_code import MachineCode
from game.life.rule import Rule
from game.life.tiles.gates import CHOICE, LOOK, MAJORITY, MARGIN, ONE, PARITY, REGISTER, ZERO, gates_of

_INDEX, _WORD = ir.IntType(32), ir.IntType(64)
_LEAF, _ROWS = ir.VectorType(ir.IntType(16), 16), ir.VectorType(ir.IntType(32), 32)
_SIGNATURE = ir.FunctionType(ir.VoidType(), [_LEAF.as_pointer(), *[_WORD] * 6])
"""The records; the four leaves' numbers; 0 to 8 generations; the record to put the middle in."""
_ROW_IN_LANE = [4 * (lane % 8) + lane // 8 for lane in range(32)]
"""In this order most rows have their neighbours in the same lane of the next register, at no cost."""


@intrinsic  # type: ignore[untyped-decorator]
def step_leaves(_typing: Any, code: Any, records: Any, leaves: Any, generations: Any, out: Any) -> Any:
    """For kernels: call the code from `code_for`."""

    def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
        address, array, four, count, target = values
        data = context.make_array(called.args[1])(context, builder, array).data
        numbers = [builder.extract_value(four, corner) for corner in range(4)]
        function = builder.inttoptr(address, _SIGNATURE.as_pointer())
        builder.call(function, [builder.bitcast(data, _LEAF.as_pointer()), *numbers, count, target])
        return context.get_dummy_value()

    return types.none(types.int64, records, types.UniTuple(types.int64, 4), types.int64, types.int64), emit


@lru_cache(maxsize=8)
def code_for(stages: tuple[Rule, ...]) -> MachineCode:
    """For rules that take turns."""
    function = ir.Function(ir.Module(), _SIGNATURE, "step_leaves")
    _define(function, stages)
    return MachineCode(function)


def _define(function: Any, stages: tuple[Rule, ...]) -> None:
    records, *leaves, generations, out = function.args
    entry, test, body, end = (function.append_basic_block() for _block in range(4))
    builder = ir.IRBuilder(entry)
    nw, ne, sw, se = (builder.load(builder.gep(records, [leaf]), align=8) for leaf in leaves)
    west, east = (
        builder.zext(_shuffled(builder, north, south, _ROW_IN_LANE), _ROWS)
        for north, south in ((nw, sw), (ne, se))
    )
    start = builder.or_(west, builder.shl(east, _ROWS([16] * 32)))
    builder.branch(test)

    builder.position_at_end(test)
    rows, left = builder.phi(_ROWS), builder.phi(_WORD)
    builder.cbranch(builder.icmp_signed(">", left, _WORD(0)), body, end)

    builder.position_at_end(body)
    rows.add_incoming(start, entry)
    following, turn = _next_generation(builder, rows, stages[0]), builder.sub(generations, left)
    for stage, rule in enumerate(stages[1:], 1):
        is_due = builder.icmp_unsigned("==", builder.urem(turn, _WORD(len(stages))), _WORD(stage))
        following = builder.select(is_due, _next_generation(builder, rows, rule), following)
    rows.add_incoming(following, body)
    left.add_incoming(generations, entry)
    left.add_incoming(builder.sub(left, _WORD(1)), body)
    builder.branch(test)

    builder.position_at_end(end)
    rows = builder.lshr(rows, _ROWS([8] * 32))
    middle = _shuffled(builder, rows, rows, map(_ROW_IN_LANE.index, range(8, 24)))
    builder.store(builder.trunc(middle, _LEAF), builder.gep(records, [out]), align=8)
    builder.ret_void()


def _shuffled(builder: Any, first: Any, second: Any, lanes: Iterable[int]) -> Any:
    chosen = list(lanes)
    return builder.shuffle_vector(first, second, ir.VectorType(_INDEX, len(chosen))(chosen))


def _next_generation(builder: Any, rows: Any, rule: Rule) -> Any:
    """The rule's gates as instructions. The outermost cells come out wrong, one more each generation."""
    wires = {ZERO: _ROWS([0] * 32), ONE: _ROWS([-1] * 32)}

    def value(wire: int) -> Any:
        dy = wire % REGISTER - MARGIN
        lanes = (_ROW_IN_LANE.index((row + dy) % 32) for row in _ROW_IN_LANE)
        return _shuffled(builder, wires[wire - dy], wires[wire - dy], lanes) if dy else wires[wire]

    def choice(test: Any, then: Any, otherwise: Any) -> Any:
        return builder.xor(otherwise, builder.and_(test, builder.xor(then, otherwise)))

    logic = {
        PARITY: lambda a, b, c: builder.xor(builder.xor(a, b), c),
        MAJORITY: lambda a, b, c: choice(builder.xor(a, b), c, a),
        CHOICE: choice,
    }
    gates, outputs = gates_of(rule)
    for kind, wire, *inputs in gates.tolist():
        if kind == LOOK:
            dx = inputs[1]
            wires[wire] = (builder.lshr if dx > 0 else builder.shl)(rows, _ROWS([abs(dx)] * 32))
        else:
            wires[wire] = logic[kind](*map(value, inputs))
    return value(int(outputs[0]))
