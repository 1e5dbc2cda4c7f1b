"""Putting a document in another world, with nothing cut."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from game.base.errors import GliderError, UsageError
from game.base.i18n import _
from game.base.paths import home
from game.formats.document import Document, Triangles
from game.formats.grids import golly_origin
from game.life.families.live_part import live_cells
from game.life.families.marked import MarkedRule, has_boundary
from game.life.hashlife.snapshot import tree_in
from game.life.pattern import Cell, Pattern, Rect
from game.life.rule import Rule
from game.life.world import MAX_SIDE, Edges, World


class DoesNotFit(GliderError):
    """A pattern too large for its board. `grown` is a world like that one which would hold it."""

    def __init__(self, world: World, width: int, height: int) -> None:
        message = _("the pattern needs a board of at least {w}x{h}, and this one is {width}x{height}")
        super().__init__(message.format(w=width, h=height, width=world.width, height=world.height))
        w, h = (
            max(side, need) if side else 0 for side, need in ((world.width, width), (world.height, height))
        )
        if world.edges is Edges.SPHERE:
            w = h = max(w, h)
        self.grown = replace(world, width=w, height=h) if max(w, h) <= MAX_SIDE else World(world.rule)


@dataclass(frozen=True)
class Overrides:
    """The parts of a world that are chosen in spite of what a file says."""

    rule: Rule | None = None
    grid: World | None = None
    """A whole surface, shifts and all; its rule is ignored. `size` and `edges` override it in turn."""
    size: tuple[int, int] | None = None
    edges: Edges | None = None
    keep_trees: bool = False
    """Whether a macrocell file that HashLife can run stays a tree, free of the limits on cells."""
    keep_marks: bool = False
    """Whether History and Super files keep marks that change nothing. If not, they open as the base rule."""
    triangles: Triangles | None = None
    stored: bool = False
    """Whether the game itself stored the text, so that release 1.0 did if the text does not say."""
    assumed: Rule | None = None
    """The rule of a text that names none, in place of Conway's."""

    def world(self, own: World) -> World:
        """The world to use instead of a file's own. A size with no edges anywhere is a torus."""
        world = replace(self.grid or own, rule=self.rule or own.rule)
        w, h = self.size or (world.width, world.height)
        if self.edges is None and world.edges is not Edges.INFINITE:
            return replace(world, width=w, height=h)
        if self.edges is Edges.INFINITE or not (self.edges or self.size):
            return World(world.rule)
        if not (w or h):
            message = _("{edges} edges need a size, and the pattern names none; add --size WxH")
            raise UsageError(message.format(edges=self.edges))
        return World(world.rule, w, h, self.edges or Edges.TORUS)

    def for_file(self, path: Path) -> "Overrides":
        """These, knowing whether the file lies among the boards that the game has stored."""
        return replace(self, stored=True) if path.absolute().is_relative_to(home() / "boards") else self

    def applied(self, document: Document) -> Document:
        if not (self.keep_marks or self.stored or self.rule):
            document = simplified(document)
        placed = fitted(document, self.world(document.world))
        return replace(placed, has_rule=True) if self.rule else placed


NO_OVERRIDES = Overrides()
STORED = Overrides(stored=True)


def unmarked(document: Document) -> Document:
    """A History or Super document as its live cells, under the base rule. Any other is as it was."""
    rule = document.world.rule
    if not isinstance(rule, MarkedRule):
        return document
    warnings = document.warnings
    if has_boundary(document.pattern, rule):
        warnings += (_("the boundary cells (state 6) are left out, so the pattern may run differently"),)
    world = replace(document.world, rule=rule.base)
    return replace(document, pattern=live_cells(document.pattern, rule), world=world, warnings=warnings)


def simplified(document: Document) -> Document:
    """The document without its marks, if its live cells then do just the same."""
    return document if has_boundary(document.pattern, document.world.rule) else unmarked(document)


def fitted(document: Document, world: World) -> Document:
    """The document in this world. Raises `DoesNotFit`.

    As in Golly, a pattern keeps its place about the board's middle, and one that has no place of
    its own is centred. So is one whose place is off the board.
    """
    if not isinstance(world.rule, MarkedRule):
        document = unmarked(document)
    pattern = _in_states_of(world.rule, document)
    if world.edges is Edges.INFINITE:
        return replace(document, pattern=pattern, world=world)
    for move in _moves(document, world):
        box = pattern.box.moved(*move)
        if not pattern or world.rect.overlap(box) == box:
            return replace(document, pattern=pattern.moved(*move), world=world, frame=None)
    box = world.rule.lattice.cropped(pattern).box
    raise DoesNotFit(world, box.right, box.bottom)


def _moves(document: Document, world: World) -> Iterator[Cell]:
    """Ways to carry the pattern onto the board, the most faithful first."""
    (x, y), (old_x, old_y) = golly_origin(world), golly_origin(document.world)

    def centring(rect: Rect) -> Cell:
        return x - rect.x - rect.w // 2, y - rect.y - rect.h // 2

    kept = x - old_x if world.width else 0, y - old_y if world.height else 0
    for dx, dy in (centring(document.frame) if document.frame else kept, centring(document.pattern.box)):
        # Triangles must not turn over, so they may need a nudge.
        nudged = ((dx, dy), (dx + 1, dy), (dx - 1, dy), (dx, dy + 1), (dx, dy - 1))
        moves = [move for move in nudged if world.rule.lattice.snapped(*move) == move]
        yield from moves[:1] if moves[0] == (dx, dy) else moves


def _in_states_of(rule: Rule, document: Document) -> Pattern:
    pattern, own = document.pattern, document.world.rule
    if own.colours > rule.colours:
        return own.living(pattern)
    check_states(pattern, rule)
    return pattern


def check_states(pattern: Pattern, rule: Rule) -> None:
    if pattern and tree_in(pattern) is None and (state := int(pattern.states.max())) >= rule.states:
        raise no_such_state(state, rule)


def no_such_state(state: int, rule: Rule) -> GliderError:
    message = _("a cell is in state {state}, but the rule {rule} has only states 0 to {last}")
    return GliderError(message.format(state=state, rule=rule, last=rule.states - 1))
