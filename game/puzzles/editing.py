"""A level in the editor: its layers, and the changes that can be made to it."""

from dataclasses import replace
from typing import Literal

from game.base.errors import GliderError, sentence
from game.base.files import slug
from game.base.i18n import N_, _
from game.circuits.catalogue import builtin_parts
from game.circuits.contract import Contract
from game.circuits.parts import Machine
from game.circuits.wiring import Floor
from game.formats.toml.key_lines import KeyPath
from game.life.pattern import Pattern, Rect
from game.life.pose import Pose
from game.life.rule import Feature
from game.life.world import Edges, World
from game.play.edits import Edit, Place
from game.play.history import History
from game.play.pieces import Piece
from game.play.stamps import builtin_stamps
from game.puzzles.attempt import Pieces, edited
from game.puzzles.circuit_levels import contract_of
from game.puzzles.faults import Finding, oversteps
from game.puzzles.judging.goal import Goal
from game.puzzles.judging.goals import PatternGoal
from game.puzzles.level import Level, Tools, circuit_level

LayerName = Literal["start", "build", "goals", "solution"]
LAYERS: dict[LayerName, str] = {
    "start": N_("Start"),
    "build": N_("Zone"),
    "goals": N_("Goals"),
    "solution": N_("Solution"),
}


def blank_level() -> Level:
    return Level(World(width=24, height=18, edges=Edges.BOUNDED), 30, _("My level"))


def blank_circuit() -> Level:
    return circuit_level(
        Contract(Floor(Rect(0, 0, 160, 120)), parts=tuple(builtin_parts())), title=_("My circuit")
    )


class EditedLevel:
    """A level being edited: the layer in hand, the goal chosen, and undo."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.layer: LayerName = "start"
        self.history = History[Level]()
        self._goal = 0

    @property
    def goal_index(self) -> int | None:
        """The goal that the Goals layer edits."""
        return min(self._goal, len(self.level.goals) - 1) if self.level.goals else None

    def select_goal(self, index: int) -> None:
        self.layer, self._goal = "goals", index

    @property
    def pieces(self) -> Pieces:
        """The pieces of the current layer."""
        if self.layer != "goals":
            pieces: Pieces = getattr(self.level, self.layer)
            return pieces
        piece = None if self.goal_index is None else self.level.goals[self.goal_index].piece
        return (piece,) if piece else ()

    def change(self, level: Level, joined: bool = False) -> None:
        if problem := next(oversteps(level), None):
            raise GliderError(problem.message)
        if level != self.level:
            if not joined:
                self.history.record(self.level)
            self.level = level

    def undo(self) -> None:
        self.level = self.history.undo(self.level)

    def redo(self) -> None:
        self.level = self.history.redo(self.level)

    def edit(self, edit: Edit, joined: bool = False) -> None:
        level = self.level
        if isinstance(edit, Place):
            level, name = embedding(level, edit.stamp, edit.shape)
            edit = replace(edit, stamp=name)
        pieces = edited(level, self.pieces, edit, whole_stamps=self.layer == "solution")
        if self.layer == "start":
            level = replace(level, start=pieces)
        elif self.layer == "build":
            level = replace(level, build=tuple(_as_region(level, piece) for piece in pieces))
        elif self.layer == "solution":
            level = with_solution(level, pieces)
        elif pieces != self.pieces:
            level = self._with_goal_pieces(level, pieces)
        self.change(level, joined)

    def _with_goal_pieces(self, level: Level, pieces: Pieces) -> Level:
        goal = PatternGoal() if self.goal_index is None else level.goals[self.goal_index]
        if goal.takes_piece == "never":
            raise GliderError(_("This goal is about the whole board. Add another to mark cells."))
        piece = pieces[0] if len(pieces) == 1 else Piece.of(level.united(pieces)) if pieces else None
        if piece and goal.kind not in ("pattern", "protect"):
            piece = _as_region(level, piece)
        elif piece and goal.piece and not goal.anchored:
            piece = replace(piece, at=None)
        return with_goal(level, self.goal_index, replace(goal, piece=piece))

    def make_target(self, cells: Pattern, generation: int, alone: bool) -> None:
        """Ask for these cells by this generation, in place of the pattern goals so far."""
        if not cells:
            raise GliderError(_("Nothing is alive there. For an empty board, add a goal of that kind."))
        others = (goal for goal in self.level.goals if not isinstance(goal, PatternGoal))
        goals = (PatternGoal(Piece.of(cells), alone=alone), *others)
        deadline = max(1, generation, self.level.earliest)
        self.change(replace(self.level, goals=goals, generations=deadline))
        self._goal = 0


def explained(level: Level, finding: Finding) -> str:
    """A finding for someone in the editor, who is not looking at the file's keys."""
    if level.contract:
        return _circuit_advice(level, level.contract, finding.path) or sentence(finding.message)
    if finding.path == ("goal",) and not level.goals:
        return _("There is no goal yet. Draw a target on the Goals layer, or make a generation the target.")
    if finding.path == ("solution",) and not level.solution:
        return _("There is no solution yet. Draw one on the Solution layer, or use Test or Solve.")
    if finding.path[0] == "goal" and any(not g.piece and g.takes_piece == "always" for g in level.goals):
        return _("A goal has no cells yet. Choose it on the Goals layer and draw them.")
    layer = next((label for name, label in LAYERS.items() if finding.path[0] == name.removesuffix("s")), None)
    return f"{_(layer)}: {finding.message}" if layer and finding.path[1:] else sentence(finding.message)


def _circuit_advice(level: Level, contract: Contract, path: KeyPath) -> str | None:
    if path == ("output",) and not contract.floor.outputs:
        return _("There is no output yet. Choose Output, and click by a wall.")
    if path == ("case",) and not contract.cases:
        return _("There is no case yet. Type the tapes under Cases.")
    if path == ("parts",):
        return _("No part is on offer. Choose some under Board and parts.")
    if path == ("solution",) and not level.solution:
        return _("There is no solution yet. Press Test, and build a machine that passes.")
    return None


def with_contract(level: Level, contract: Contract) -> Level:
    """The level under another contract. Its machines lose any part that is no longer known."""
    if contract == level.contract:
        return level

    def known(pieces: Pieces) -> Pieces:
        return tuple(piece for piece in pieces if piece.stamp in contract.kit)

    return replace(
        level,
        world=circuit_level(contract).world,
        contract=replace(contract, fixed=known(contract.fixed)),
        solution=known(level.solution),
        machines=tuple(machine._replace(pieces=known(machine.pieces)) for machine in level.machines),
        records=None,
    )


def with_machine(level: Level, machine: Machine) -> Level:
    return replace(level, solution=tuple(placed.piece for placed in machine), records=None)


def with_parts_fixed(level: Level) -> Level:
    """The solution's parts become given ones; with no solution, the given ones become it again."""
    contract = contract_of(level)
    fixed, solution = ((*contract.fixed, *level.solution), ()) if level.solution else ((), contract.fixed)
    return replace(with_contract(level, replace(contract, fixed=fixed)), solution=solution)


def in_world(level: Level, world: World) -> Level:
    """The level in another world. A piece that would look different there becomes the cells that fit."""
    world.rule.check_suits(Feature.LEVELS)
    if not world.finite:
        raise GliderError(_("A level has a finite size and a two-state rule."))

    def kept(piece: Piece, anchored: bool = True) -> Piece | None:
        laid = piece.laid(level.world.rule, level.shapes)
        if (piece.pose == Pose() or world.rule == level.world.rule) and not (anchored and world.cuts(laid)):
            return piece
        cells = world.wrapped(laid) if anchored else laid
        return replace(Piece.of(cells), at=cells.box[:2] if anchored else None) if cells else None

    layers = level.start, level.build, level.solution
    start, build, solution = (tuple(filter(None, map(kept, layer))) for layer in layers)
    goals = tuple(replace(goal, piece=goal.piece and kept(goal.piece, goal.anchored)) for goal in level.goals)
    return replace(level, world=world, start=start, build=build, solution=solution, goals=goals)


def with_goal(level: Level, index: int | None, goal: Goal | None) -> Level:
    """The level with a goal replaced, removed if None, or added if `index` is None."""
    index = len(level.goals) if index is None else index
    return replace(level, goals=(*level.goals[:index], *([goal] if goal else []), *level.goals[index + 1 :]))


def with_solution(level: Level, pieces: Pieces) -> Level:
    """The level with this solution, and with tools enough for it."""
    spent = replace(level, tools=Tools(0, {p.stamp: 0 for p in pieces if p.stamp})).left(pieces)
    stamps = {name: max(-left, level.tools.stamps.get(name, 0)) for name, left in spent.stamps.items()}
    tools = replace(
        level.tools, cells=max(level.tools.cells, -spent.cells), stamps={**level.tools.stamps, **stamps}
    )
    return replace(level, solution=pieces, tools=tools)


def embedding(level: Level, stamp: str, shape: Pattern) -> tuple[Level, str]:
    """A level that knows a stamp, and its name there. The player's own go under [shapes]."""
    builtins, shape = builtin_stamps(), shape.with_state(1)
    if stamp in builtins and stamp not in level.shapes:
        return level, stamp
    for name, known in level.shapes.items():
        if known == shape:
            return level, name
    base = slug(stamp.rpartition("/")[2].partition(".")[0] or "shape")
    names = (base if n == 1 else f"{base}-{n}" for n in range(1, len(level.shapes) + len(builtins) + 2))
    name = next(name for name in names if name not in level.shapes and name not in builtins)
    return replace(level, shapes={**level.shapes, name: shape}), name


def _as_region(level: Level, piece: Piece) -> Piece:
    """A filled rectangle is written as one."""
    cells = level.cells(piece)
    return Piece(rect=cells.box) if piece.cells is not None and len(cells) == cells.box.area > 1 else piece
