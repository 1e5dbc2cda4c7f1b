"""A pasted pattern becomes a stamp in the hand."""

from collections.abc import Callable

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Progress
from game.formats.document import Document
from game.formats.placing import DoesNotFit, Overrides, check_states, unmarked
from game.formats.reading import parse
from game.life.families.marked import MarkedRule
from game.life.hashlife.snapshot import fits_a_tree
from game.life.tree_pattern import TreePattern, listed_if_few
from game.life.world import World
from game.life3d.rle3 import CubeFile, flat_or_cube
from game.play.stamps import Stamp
from game.screens.board.doubts import tell_doubts
from game.screens.board.selection import FEW_CELLS
from game.screens.board.workbench import Workbench
from game.screens.life3d.screen import show_cube
from game.ui.dialog import Ask, Working

_ROOM = 16
"""A board grown for a pattern is this much larger than it."""


def paste(
    bench: Workbench,
    text: str,
    grow: Callable[[World], object],
    show: Callable[[Document], object] | None = None,
) -> None:
    """`show`, if given, is offered for a pattern of another rule: it opens it in its own world."""
    overrides = Overrides(assumed=bench.world.rule, keep_marks=True, keep_trees=True)

    def read(_progress: Progress) -> Document | CubeFile:
        return flat_or_cube(lambda: parse(text, overrides))

    def use(found: Document | CubeFile) -> None:
        if isinstance(found, CubeFile):
            show_cube(bench.app, found)
        else:
            _offer(bench, text, grow, show, found)

    # A long pattern, or a large rule file that it names, takes a while to read.
    bench.app.open(Working(bench.app, _("Paste"), read, use))


def _offer(
    bench: Workbench,
    text: str,
    grow: Callable[[World], object],
    show: Callable[[Document], object] | None,
    document: Document,
) -> None:
    app, rule = bench.app, bench.world.rule
    if isinstance(document.world.rule, MarkedRule) and not (document.pattern.states > 1).any():
        document = unmarked(document)  # With no marks to show, there is nothing to ask.

    def use(action: Callable[[Document], object]) -> None:
        action(document)
        tell_doubts(app, document, lambda other: action(parse(text, Overrides(triangles=other))))

    def hold_here(found: Document) -> None:
        hold(bench, found, grow)

    theirs = document.world.rule
    if show and document.has_rule and theirs not in (rule, rule.uncoloured):
        question = _("This pattern is for the rule {theirs}, and the board runs {ours}.")
        own_world = _("Open it in its own world"), lambda: use(show)
        here = [(_("Paste it here"), lambda: use(hold_here))] if document.pattern else []
        app.open(Ask(app, _("Paste"), question.format(theirs=theirs, ours=rule), own_world, *here))
    else:
        use(hold_here)


def hold(bench: Workbench, document: Document, grow: Callable[[World], object]) -> None:
    """Put a pattern in the hand, offering to grow the board if it does not fit."""
    world = bench.world
    if not isinstance(world.rule, MarkedRule):
        document = unmarked(document)
    if not document.pattern:
        raise GliderError(_("The pasted pattern has no live cells."))
    check_states(document.pattern, world.rule)
    cells = world.rule.lattice.cropped(document.pattern)
    if isinstance(cells, TreePattern) and not fits_a_tree(world):
        cells = cells.snapshot.cells()
    cells = listed_if_few(cells, FEW_CELLS)
    stamp = Stamp("", document.name or _("Pasted"), "", "", "", world.rule, cells)
    if world.contains(cells):
        bench.take(stamp)
        return

    def grow_and_take() -> None:
        grow(DoesNotFit(world, cells.box.right + _ROOM, cells.box.bottom + _ROOM).grown)
        bench.canvas.when_still(lambda: bench.take(stamp))

    question = _("The pattern is {w}×{h}, too large for this board.").format(w=cells.box.w, h=cells.box.h)
    bench.app.open(Ask(bench.app, _("Paste"), question, (_("Grow the board"), grow_and_take)))
