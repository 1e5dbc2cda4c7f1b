"""Running a machine on the plane until its board repeats, and reading the gliders that have left it."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from game.base.jobs import Progress
from game.circuits.contract import Case
from game.circuits.judging.inspection import Inspector, on_lane
from game.circuits.lanes import CLOCK, Lane, Port
from game.circuits.limits import MAX_SETTLING
from game.circuits.wiring import Floor
from game.life.board import Board
from game.life.pattern import Pattern, Rect

_CHECK_EVERY = 32
"""Ticks. A wreck may never repeat, so it is looked for now and then."""
_GLIDER_CELLS = 5


@dataclass(frozen=True)
class RunEnding:
    """How a run ended: the ticks that it took, and the board's states from then on, round and round."""

    ticks: int
    cycle: tuple[bytes, ...]
    """Empty if it was wrecked, or had not repeated within the limit."""


def queued(floor: Floor, case: Case) -> Pattern:
    """The input tapes as gliders, waiting in their lanes."""
    xs, ys = [], []
    for port in floor.inputs:
        # A tick is a whole number of glider periods, so each is the first one, moved back.
        first, (hx, hy) = port.lane.glider(0), port.lane.heading
        back = np.flatnonzero([bit == "1" for bit in case.inputs[port.name]])[:, None] * (CLOCK // 4)
        xs += (first.xs - hx * back).ravel().tolist()
        ys += (first.ys - hy * back).ravel().tolist()
    return Pattern(xs, ys)


def feeding_ticks(floor: Floor, case: Case) -> int:
    """The ticks after which every input's glider is on the board."""
    return max((-(-port.generation // CLOCK) + case.bits - 1 for port in floor.inputs), default=0)


def settle(
    board: Board, rect: Rect, inspector: Inspector, rest: tuple[bytes, ...], progress: Progress
) -> RunEnding:
    """Run until the cells in `rect` repeat, or come back to the cycle `rest`."""
    seen: dict[bytes, int] = {}
    for tick in count():
        progress(tick / MAX_SETTLING)
        state = np.packbits(board.read(rect)).tobytes()
        if state in rest:
            return RunEnding(tick, rest)
        if state in seen:
            return RunEnding(tick, tuple(seen)[seen[state] :])
        if tick == MAX_SETTLING or (tick % _CHECK_EVERY == _CHECK_EVERY - 1 and inspector.spoilt(board)):
            break
        seen[state] = tick
        board.step(CLOCK)
    return RunEnding(tick, ())


def aboard(cells: Pattern, rect: Rect) -> tuple[Pattern, Pattern]:
    """The cells on a board, with the whole of any glider that is crossing its edge; and all others."""
    xs, ys = cells.xs, cells.ys
    depth = np.minimum(
        np.minimum(xs - rect.x, rect.right - 1 - xs), np.minimum(ys - rect.y, rect.bottom - 1 - ys)
    )
    keep = depth >= 0
    inner, outer = np.flatnonzero(keep & (depth < 2)), np.flatnonzero(~keep & (depth >= -2))
    apart = np.maximum(abs(xs[outer, None] - xs[inner]), abs(ys[outer, None] - ys[inner]))
    keep[outer] = (apart <= 2).any(axis=1)
    return cells.where(keep), cells.where(~keep)


def departed(port: Port, outside: Pattern, generation: int) -> list[Lane]:
    """The gliders off the board that have left by this port, first first."""
    (hx, hy), (x, y) = port.lane.heading, port.point
    way = hx * (outside.xs - x) + hy * (outside.ys - y)
    mine = np.flatnonzero(on_lane(port.lane, outside.xs, outside.ys) & (way > 0))
    mine = mine[np.argsort(-way[mine], kind="stable")]
    groups = mine[: len(mine) - len(mine) % _GLIDER_CELLS].reshape(-1, _GLIDER_CELLS)
    lanes = (Lane.of(Pattern(outside.xs[group], outside.ys[group]), generation) for group in groups)
    return [lane for lane in lanes if lane and lane.track == port.lane.track]
