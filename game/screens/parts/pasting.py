"""A pasted pattern becomes a stamp in the hand."""

from collections.abc import Callable

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats.document import Document
from game.formats.placing import DoesNotFit, check_states
from game.formats.reading import parse
from game.life.rule import LIFE
from game.life.world import World
from game.play.stamps import Stamp
from game.screens.parts.workbench import Workbench
from game.ui.dialog import Ask

_ROOM = 16
"""A board grown for a pattern is this much larger than it."""


def paste(
    bench: Workbench,
    text: str,
    grow: Callable[[World], object],
    show: Callable[[Document], object] | None = None,
) -> None:
    """`show`, if given, is offered for a pattern of another rule: it opens it in its own world."""
    app, document, rule = bench.app, parse(text), bench.world.rule
    if not document.pattern:
        raise GliderError(_("The pasted pattern has no live cells."))
    for warning in document.warnings:
        app.warn(warning)
    theirs = document.world.rule
    if show and document.has_rule and theirs != rule and not (rule.immigration and theirs == LIFE):
        question = _("This pattern is for the rule {theirs}, and the board runs {ours}.")
        own_world = _("Open it in its own world"), lambda: show(document)
        here = _("Paste it here"), lambda: _hold(bench, document, grow)
        app.open(Ask(app, _("Paste"), question.format(theirs=theirs, ours=rule), own_world, here))
    else:
        _hold(bench, document, grow)


def _hold(bench: Workbench, document: Document, grow: Callable[[World], object]) -> None:
    world = bench.world
    check_states(document.pattern, world.rule)
    cells = world.rule.lattice.cropped(document.pattern)
    stamp = Stamp("", document.name or _("Pasted"), "", "", "", world.rule, cells)
    if world.contains(cells):
        bench.take(stamp)
        return

    def grow_and_take() -> None:
        grow(DoesNotFit(world, cells.box.right + _ROOM, cells.box.bottom + _ROOM).grown)
        bench.canvas.hold_still()
        bench.take(stamp)

    question = _("The pattern is {w}×{h}, too large for this board.").format(w=cells.box.w, h=cells.box.h)
    bench.app.open(Ask(bench.app, _("Paste"), question, (_("Grow the board"), grow_and_take)))
