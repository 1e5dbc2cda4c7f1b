"""A rule's gates as machine code that steps one tile, in the widest vectors that the processor has.

A vector holds several rows. Wires that depend on one row alone, such as the sum of three cells side by
side, are worked out once as a vector is loaded, and kept in registers to serve the rows above and below.
Making the code takes a few hundredths of a second, so the kernels are compiled only once for all rules.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types

from game.life.machine_code import MachineCode, processor_has
from game.life.rule import Rule
from game.life.tiles.gates import (
    CHOICE,
    LOOK,
    MAJORITY,
    MARGIN,
    ONE,
    PARITY,
    POINTS_DOWN,
    REGISTER,
    ZERO,
    GateList,
    gates_of,
)
from game.life.tiles.simd import instruction

_INDEX, _WORD = ir.IntType(32), ir.IntType(64)
_WORDS, _CHANGES = _WORD.as_pointer(), ir.ArrayType(_WORD, 2)
_SIGNATURE = ir.FunctionType(_CHANGES, [_WORDS, _INDEX.as_pointer(), _WORDS, _WORDS, _WORD])
_TRUTH_TABLES = {PARITY: 0x96, MAJORITY: 0xE8, CHOICE: 0xCA}
_MOST_BLIND_GATES = 32
"""With more, the gates are nearly all of the work, and their unrolled code is slow to compile."""
_EVEN_CELLS = 0x5555555555555555

Wires = dict[int, Any]


@instruction(types.UniTuple(types.int64, 2))
def step_tile(builder: Any, code: Any, *arguments: Any) -> Any:
    """For kernels: run the code from `code_for`, and give the rows and the columns that changed.

    Its arguments: a buffer of tiles, the numbers of the 3x3 to read there, the tile to write,
    that tile's outline, and a bit for each row that is due.
    """
    return builder.call(builder.inttoptr(code, _SIGNATURE.as_pointer()), arguments)


class RuleCode:
    """The addresses of the code that steps a tile from each of the two buffers, good while this is held."""

    def __init__(self, rule: Rule, first_phase: int) -> None:
        self._stages = [rule.stages[(first_phase + buffer) % len(rule.stages)] for buffer in (0, 1)]
        self._held: list[MachineCode] = []
        self.watchful = self._addresses(is_blind=False)
        """Steps the due rows, and gives those that changed."""
        self.has_blind = all(len(gates_of(stage).gates) <= _MOST_BLIND_GATES for stage in self._stages)

    @cached_property
    def blind(self) -> list[int]:
        """Steps every row, and gives nothing."""
        return self._addresses(is_blind=True)

    def _addresses(self, is_blind: bool) -> list[int]:
        codes = [code_for(stage, is_blind) for stage in self._stages]
        self._held += codes
        return [code.address for code in codes]


@lru_cache(maxsize=8)
def code_for(rule: Rule, is_blind: bool) -> MachineCode:
    function = ir.Function(ir.Module(), _SIGNATURE, "step_tile")
    writer = _TileWriter(function, gates_of(rule), processor_has("avx512f"))
    writer.write_blind() if is_blind else writer.write_watchful()
    return MachineCode(function)


def _rows_down(wire: int) -> int:
    return wire % REGISTER - MARGIN


class _Cursor(NamedTuple):
    """What is carried down a tile: the row, the rows and columns changed so far, and two vectors' wires."""

    row: Any
    rows: Any
    columns: Any
    above: Wires
    here: Wires

    def values(self) -> list[Any]:
        return [self.row, self.rows, self.columns, *self.above.values(), *self.here.values()]

    def variables(self, builder: Any, source: Any) -> _Cursor:
        """LLVM's phi nodes, which have these values on coming from the block `source`."""
        row, rows, columns = (builder.phi(value.type) for value in self[:3])
        above, here = (
            {wire: builder.phi(each[wire].type) for wire in each} for each in (self.above, self.here)
        )
        variables = _Cursor(row, rows, columns, above, here)
        variables.take(self, source)
        return variables

    def take(self, other: _Cursor, source: Any) -> None:
        for variable, value in zip(self.values(), other.values(), strict=True):
            variable.add_incoming(value, source)


class _TileWriter:
    """Writes the function that `step_tile` calls."""

    def __init__(self, function: Any, circuit: GateList, has_avx512: bool) -> None:
        self.function, self.has_avx512 = function, has_avx512
        self.builder = ir.IRBuilder(function.append_basic_block())
        self.lanes = 8 if has_avx512 else 4
        self.vector = ir.VectorType(_WORD, self.lanes)
        self.outputs: list[int] = circuit.outputs.tolist()
        self.source, self.near, self.target, self.outline, self.due = function.args
        self.middle = self.three_tiles(_WORD(0))
        self.constants = {
            ZERO: self.repeated(0),
            ONE: self.repeated(-1),
            POINTS_DOWN: self.vector([~_EVEN_CELLS, _EVEN_CELLS] * (self.lanes // 2)),
        }
        self.row_gates: list[list[int]] = []
        self.other_gates: list[list[int]] = []
        of_one_row = set(self.constants)
        for gate in circuit.gates.tolist():
            if gate[0] == LOOK or of_one_row.issuperset(gate[2:]):
                of_one_row.add(gate[1])
                self.row_gates.append(gate)
            else:
                self.other_gates.append(gate)
        used = {*self.outputs, *(wire for gate in self.other_gates for wire in gate[2:])}
        self.shared = sorted({wire - _rows_down(wire) for wire in used} & of_one_row - set(self.constants))
        """The wires of one row that the other gates read."""

    def write_blind(self) -> None:
        """Every row in turn, with no loop."""
        above, here = self.wires_beyond(_WORD(-self.lanes)), self.row_wires(self.middle, _WORD(0))
        for row in range(self.lanes, 65, self.lanes):
            below = self.row_wires(self.middle, _WORD(row)) if row < 64 else self.wires_beyond(_WORD(row))
            self.store(self.results(above, here, below), _WORD(row - self.lanes))
            above, here = here, below
        self.builder.ret(_CHANGES(None))

    def write_watchful(self) -> None:
        """From the first due row to the last. The last vector is left out of the loop: it may look beyond."""
        builder, lanes, never_zero = self.builder, _WORD(self.lanes), ir.IntType(1)(1)
        top = builder.and_(builder.cttz(self.due, never_zero), builder.neg(lanes))
        last = builder.and_(builder.xor(builder.ctlz(self.due, never_zero), _WORD(63)), builder.neg(lanes))
        above, here = self.wires_beyond(builder.sub(top, lanes)), self.row_wires(self.middle, top)
        start = _Cursor(top, _WORD(0), self.repeated(0), above, here)
        entry, loop, end = builder.block, *(builder.append_basic_block() for _block in range(2))
        builder.cbranch(builder.icmp_signed("<", top, last), loop, end)

        builder.position_at_end(loop)
        cursor = start.variables(builder, entry)
        later = self.stepped(cursor, self.row_wires(self.middle, builder.add(cursor.row, lanes)))
        cursor.take(later, loop)
        builder.cbranch(builder.icmp_signed("<", later.row, last), loop, end)

        builder.position_at_end(end)
        cursor = start.variables(builder, entry)
        cursor.take(later, loop)
        cursor = self.stepped(cursor._replace(row=last), self.wires_beyond(builder.add(last, lanes)))
        columns = self.call(f"llvm.vector.reduce.or.v{self.lanes}i64", _WORD, cursor.columns)
        builder.ret(builder.insert_value(builder.insert_value(_CHANGES(None), cursor.rows, 0), columns, 1))

    def stepped(self, cursor: _Cursor, below: Wires) -> _Cursor:
        """Step one vector of rows, and move down to the next."""
        builder = self.builder
        change = self.store(self.results(cursor.above, cursor.here, below), cursor.row)
        changed = builder.bitcast(
            builder.icmp_unsigned("!=", change, self.repeated(0)), ir.IntType(self.lanes)
        )
        rows = builder.or_(cursor.rows, builder.shl(builder.zext(changed, _WORD), cursor.row))
        next_row = builder.add(cursor.row, _WORD(self.lanes))
        return _Cursor(next_row, rows, builder.or_(cursor.columns, change), cursor.here, below)

    def three_tiles(self, down: Any) -> list[Any]:
        """Pointers to the west, middle and east tiles, so many tiles down."""
        builder, size = self.builder, _WORD(64 * len(self.outputs))
        near = builder.gep(self.near, [builder.mul(down, _WORD(3))])
        numbers = (builder.zext(builder.load(builder.gep(near, [_WORD(way)])), _WORD) for way in (3, 4, 5))
        return [builder.gep(self.source, [builder.mul(number, size)]) for number in numbers]

    def wires_beyond(self, row: Any) -> Wires:
        """As `row_wires`, for rows that may be in the tiles above or below."""
        builder = self.builder
        return self.row_wires(self.three_tiles(builder.ashr(row, _WORD(6))), builder.and_(row, _WORD(63)))

    def row_wires(self, tiles: Sequence[Any], row: Any) -> Wires:
        """The wires of one row, for a vector of rows."""
        wires = dict(self.constants)
        west, middle, east = (self.builder.gep(tile, [row]) for tile in tiles)
        for kind, wire, *inputs in self.row_gates:
            if kind != LOOK:
                wires[wire] = self.gate(kind, inputs, wires.__getitem__)
                continue
            start, dx = _WORD(64 * inputs[0]), inputs[1]
            cells = self.load(middle, start)
            if dx:
                high, low = (self.load(east, start), cells) if dx > 0 else (cells, self.load(west, start))
                name = f"llvm.fshr.v{self.lanes}i64"
                cells = self.call(name, self.vector, high, low, self.repeated(dx % 64))
            wires[wire] = cells
        return {wire: wires[wire] for wire in self.shared}

    def results(self, above: Wires, here: Wires, below: Wires) -> list[Any]:
        """Each plane's next generation, for the rows of `here`."""
        wires = self.constants | here

        def value(wire: int) -> Any:
            if wire not in wires:
                dy = _rows_down(wire)
                first, second = (above, here) if dy < 0 else (here, below)
                chosen = ir.VectorType(_INDEX, self.lanes)([dy % self.lanes + i for i in range(self.lanes)])
                wires[wire] = self.builder.shuffle_vector(first[wire - dy], second[wire - dy], chosen)
            return wires[wire]

        for kind, wire, *inputs in self.other_gates:
            wires[wire] = self.gate(kind, inputs, value)
        return [value(wire) for wire in self.outputs]

    def store(self, results: Sequence[Any], row: Any) -> Any:
        """Write the results, less the cells that are off the board. Gives the bits that changed."""
        builder, change = self.builder, self.repeated(0)
        on_board = self.load(self.outline, row)
        for plane, result in enumerate(results):
            at, cells = builder.add(row, _WORD(64 * plane)), builder.and_(result, on_board)
            change = builder.or_(change, builder.xor(cells, self.load(self.target, at)))
            builder.store(cells, self.address(self.target, at), align=8)
        return change

    def gate(self, kind: int, inputs: Sequence[int], value: Callable[[int], Any]) -> Any:
        builder, (a, b, c) = self.builder, map(value, inputs)
        if self.has_avx512 and {ZERO, ONE}.isdisjoint(inputs):
            # Any gate of three inputs is one instruction, which LLVM finds for itself only now and then.
            return self.call("llvm.x86.avx512.pternlog.q.512", a.type, a, b, c, _INDEX(_TRUTH_TABLES[kind]))
        if kind == PARITY:
            return builder.xor(builder.xor(a, b), c)
        if kind == MAJORITY:
            return builder.or_(builder.and_(a, b), builder.and_(builder.xor(a, b), c))
        return builder.or_(builder.and_(a, b), builder.and_(builder.xor(a, self.repeated(-1)), c))

    def repeated(self, word: int) -> Any:
        return self.vector([word] * self.lanes)

    def address(self, words: Any, at: Any) -> Any:
        return self.builder.bitcast(self.builder.gep(words, [at]), self.vector.as_pointer())

    def load(self, words: Any, at: Any) -> Any:
        return self.builder.load(self.address(words, at), align=8)

    def call(self, name: str, result: Any, *arguments: Any) -> Any:
        module, kind = self.function.module, ir.FunctionType(result, [each.type for each in arguments])
        return self.builder.call(module.globals.get(name) or ir.Function(module, kind, name), arguments)
