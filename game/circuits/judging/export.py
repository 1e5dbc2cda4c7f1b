"""One case as a plain pattern, with the places at which another program can read its answers."""

from typing import NamedTuple

from game.circuits.judging.judge import CaseVerdict
from game.circuits.judging.replay import Replay
from game.circuits.judging.running import aboard, departed
from game.circuits.judging.tapes import tick_of
from game.circuits.lanes import CLOCK
from game.circuits.wiring import Floor
from game.life.pattern import Cell, Pattern


class ExportedCase(NamedTuple):
    """Cells that start at 0, 0. After `generations`, the 3x3 box at each probe holds a glider or nothing."""

    cells: Pattern
    generations: int
    probes: dict[str, list[Cell]]


def exported(floor: Floor, verdict: CaseVerdict) -> ExportedCase:
    bits, (left, top, _w, _h) = verdict.case.bits, verdict.start.box
    # One tick after it is due, the last bit is well clear of the board.
    generations = max(verdict.arrivals.values()) + bits * CLOCK
    outside = aboard(Replay(verdict.start).at(generations).cells(), floor.rect)[1]
    probes = {}
    for port in floor.outputs:
        due = verdict.arrivals[port.name]
        flown = {
            tick_of(round(lane.when(port.point)), due): lane for lane in departed(port, outside, generations)
        }
        lanes = (
            flown.get(bit) or port.lane.later(due + bit * CLOCK - port.generation) for bit in range(bits)
        )
        boxes = (lane.glider(generations).box for lane in lanes)
        probes[port.name] = [(box.x - left, box.y - top) for box in boxes]
    return ExportedCase(verdict.start.cropped(), generations, probes)
