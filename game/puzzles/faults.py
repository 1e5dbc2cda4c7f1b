"""What makes a level unplayable, whether it was read from a file or built in the editor."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from game.base.errors import GliderError
from game.base.i18n import _
from game.circuits.faults import contract_faults, contract_oversteps
from game.formats.toml.key_lines import KeyPath
from game.life.rule import Feature
from game.play.pieces import Piece, stamp_shape
from game.puzzles.judging.goal import Goal
from game.puzzles.level import Level, circuit_level
from game.puzzles.limits import MAX_DRAWN, MAX_GENERATIONS, MAX_GOALS, MAX_PIECES, MAX_SIDE, MAX_WORK


class Finding(NamedTuple):
    """A problem with a level. `path` is the part at fault, such as `("solution", 0)`."""

    message: str
    path: KeyPath
    line: int | None = None


def finding(level: Level, message: str, *path: str | int) -> Finding:
    """A finding, with the line that its part had in the level's file."""
    known = (level.lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in level.lines)
    return Finding(message, path, next(known, None))


def faults(level: Level) -> list[Finding]:
    """Every reason why the level cannot be judged."""
    if level.contract:
        misfits = (finding(level, message, *path) for message, path in contract_faults(level.contract))
        return list(oversteps(level)) or list(misfits)
    found = list(oversteps(level)) or list(_misfits(level))
    if not level.goals:
        found.append(
            finding(level, _('the level has no goal; add one, like [[goal]] kind = "empty"'), "goal")
        )
    if level.earliest > level.generations:
        message = _('"earliest" is after the deadline of {n} generations').format(n=level.generations)
        found.append(finding(level, message, "earliest"))
    return found


def require_playable(level: Level) -> None:
    """Raise the level's first fault, if it has one."""
    if found := faults(level):
        raise GliderError(found[0].message, line=found[0].line)


def oversteps(level: Level) -> Iterator[Finding]:
    """The limits that the level breaks."""
    world = level.world
    if not world.finite or max(world.width, world.height) > MAX_SIDE:
        yield finding(
            level, _("a level's board is finite, at most {n} cells a side").format(n=MAX_SIDE), "size"
        )
    if level.contract:
        if world != circuit_level(level.contract).world:
            yield finding(level, _("a circuit keeps its own board, and the rule B3/S23"), "size")
        for message, path in contract_oversteps(level.contract, level.solution):
            yield finding(level, message, *path)
        return
    if world.rule.states > 2:
        yield finding(level, _("a level's rule has two states, like B3/S23"), "rule")
    elif not world.rule.suits(Feature.LEVELS):
        yield finding(level, world.rule.refusal(Feature.LEVELS), "rule")
    if any(world.shift) or world.twist_top:
        yield finding(
            level, _("a level's edges cannot be shifted, or twisted between top and bottom"), "edges"
        )
    if max(level.generations, level.hold) > MAX_GENERATIONS:
        yield finding(level, _("the limit is {n:,} generations").format(n=MAX_GENERATIONS), "generations")
    elif world.width * world.height * level.depth > MAX_WORK:
        message = _("the limit on a board of this size is {n:,} generations, hold and period included")
        yield finding(level, message.format(n=MAX_WORK // (world.width * world.height)), "generations")
    parts = {"start": level.start, "build": level.build, "solution": level.solution, "goal": level.goals}
    for name, entries in parts.items():
        if len(entries) > (most := MAX_GOALS if name == "goal" else MAX_PIECES):
            message = _("there are more [[{name}]] than the limit of {n:,}").format(name=name, n=most)
            yield finding(level, message, name)
    pieces = (*level.start, *level.build, *level.solution, *(goal.piece for goal in level.goals))
    if sum(_size(level, piece) for piece in pieces if piece) > MAX_DRAWN:
        message = _("the pieces together have more cells than the limit of {n:,}").format(n=MAX_DRAWN)
        yield finding(level, message, "start")


def oversteps_with(level: Level, pieces: tuple[Piece, ...]) -> str | None:
    """The limit that someone else's answer breaks, if any."""
    return next((found.message for found in oversteps(replace(level, solution=pieces))), None)


def _size(level: Level, piece: Piece) -> int:
    """A piece's cells before any phase, counted without laying them out."""
    try:
        return piece.rect.area if piece.rect else len(piece.shape(level.shapes))
    except GliderError:
        return 0


def _misfits(level: Level) -> Iterator[Finding]:
    for name, pieces in (("start", level.start), ("build", level.build), ("solution", level.solution)):
        for i, piece in enumerate(pieces):
            if message := _piece_fault(level, piece):
                yield finding(level, message, name, i)
    for i, goal in enumerate(level.goals):
        if message := goal.fault() or _goal_fault(level, goal):
            yield finding(level, message, "goal", i)
    for name in level.tools.stamps:
        try:
            stamp_shape(name, level.shapes)
        except GliderError as error:
            yield finding(level, error.message, "tools", "stamps", name)


def _goal_fault(level: Level, goal: Goal) -> str | None:
    if goal.piece is not None:
        return _piece_fault(level, goal.piece, goal.anchored)
    return (
        _("this piece has no shape; give it a stamp, cells or a rect")
        if goal.takes_piece == "always"
        else None
    )


def _piece_fault(level: Level, piece: Piece, anchored: bool = True) -> str | None:
    rule = level.world.rule
    if piece.rotate % rule.lattice.turn:
        return _('"rotate" must be a multiple of {n} degrees').format(n=rule.lattice.turn)
    try:
        cells = piece.on(level.world, level.shapes) if anchored else piece.laid(rule, level.shapes)
    except GliderError as error:
        return error.message
    if cells:
        return None
    if piece.phase:
        return _("this shape has died out by phase {n}").format(n=piece.phase)
    return _("this shape has no live cells; draw them as O")
