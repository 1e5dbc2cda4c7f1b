"""Parts as text for the clipboard, in the words of a level file's solution."""

from collections.abc import Container, Mapping

from game.base.errors import GliderError
from game.base.i18n import _
from game.circuits.limits import MAX_PARTS
from game.circuits.parts import Machine, Part, place
from game.formats.toml.editing import written
from game.formats.toml.tables import TomlFile
from game.life.lattice import SQUARE
from game.play.piece_text import PIECE_KEYS, piece_values, read_piece

_FORMAT = 2


def parts_text(parts: Machine) -> str:
    return written({"format": _FORMAT, "solution": [piece_values(placed.piece) for placed in parts]})


def read_parts(text: str, kit: Mapping[str, Part], offered: Container[str]) -> Machine:
    """The parts of a kit that a text names. All that they are made of must be on offer."""
    try:
        source = TomlFile(text, None, _FORMAT)
        pieces = []
        for table in source.root.tables("solution", MAX_PARTS):
            table.allow(PIECE_KEYS)
            pieces.append(read_piece(table, SQUARE, {id: part.cells for id, part in kit.items()}))
        source.finish()
        parts = tuple(place(piece, kit) for piece in pieces if piece)
    except GliderError as error:
        raise GliderError(_("The clipboard holds no parts that this level knows.")) from error
    if not parts:
        raise GliderError(_("The clipboard holds no parts that this level knows."))
    for part in (basic.part for placed in parts for basic in placed.basics):
        if part.id not in offered:
            raise GliderError(_("{part}: this level does not offer it.").format(part=_(part.name)))
    return parts
