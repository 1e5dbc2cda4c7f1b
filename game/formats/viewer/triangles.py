"""Which way triangles point in a file.

On our boards a triangle points up where x + y is even, and release 1.0 wrote its files so. In LifeViewer
and Golly it points down. The two tilings are one column apart, so a file's cells are moved by a column as
they are read, and back as they are written. Nothing else in the game knows of the difference.
"""

from dataclasses import replace

from game.base.i18n import _
from game.formats.document import Document, Triangles
from game.formats.grids import golly_origin
from game.life.lattice import TRIANGLE
from game.life.pattern import Pattern
from game.life.world import World


def as_written(document: Document) -> Document:
    """The document with its cells where a file has them. `world_note` says so in the file."""
    world = document.world
    return replace(document, pattern=_rolled(document.pattern, world, -1)) if _differs(world) else document


def as_read(cells: Pattern, world: World, is_ours: bool) -> Pattern:
    """Cells that LifeViewer's convention has put on a board, moved to where they point the same way."""
    if not _differs(world):
        return cells
    if world.contains(cells) and (is_ours or world.joins[0]):
        return _rolled(cells, world, 1)
    nudged = [cells.moved(*move) for move in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    return next(filter(world.contains, nudged), nudged[0])


def doubt(reading: Triangles) -> str:
    """The warning for a file that could be either."""
    if reading is Triangles.LIFEVIEWER:
        return _("triangles are read as in LifeViewer; if Gliderworks 1.0 saved this, add --triangles 1.0")
    return _("triangles are read as Gliderworks 1.0 saved them; for LifeViewer's, add --triangles lifeviewer")


def _differs(world: World) -> bool:
    """Files count from a board's middle. Where that is an odd cell, the conventions agree as they stand."""
    return world.rule.lattice is TRIANGLE and sum(golly_origin(world)) % 2 == 0


def _rolled(cells: Pattern, world: World, step: int) -> Pattern:
    """A column along. What leaves by one side comes in at the other, so that it can be rolled back."""
    if not world.width:
        return cells.moved(step, 0)
    return Pattern((cells.xs + step) % world.width, cells.ys, cells.states)
