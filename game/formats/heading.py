"""What the writers share: where a pattern's text starts, and the comments that go above it."""

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats.document import Document
from game.formats.grids import golly_origin, parse_world, world_string
from game.formats.notes import write_note
from game.life.pattern import Rect
from game.life.world import World

_LONGEST_COMMENT = 4000
"""Golly reads what lies past 20,000 bytes of a line as a new line, and so as cells."""


def frame_of(document: Document) -> Rect:
    """The bounding box, widened if need be so that triangles point the same way from its corner."""
    box = document.pattern.box
    dx, dy = document.world.rule.lattice.snapped(-box.x, -box.y)
    return Rect(-dx, -dy, box.right + dx, box.bottom + dy)


def whereabouts(document: Document, frame: Rect) -> dict[str, object]:
    """The frame's position, in Golly's coordinates, and the generation, where they need saying."""
    x, y = golly_origin(document.world)
    fields: dict[str, object] = {}
    if frame.x or frame.y or document.has_size:
        fields["pos"] = f"{frame.x - x},{frame.y - y}"
    if document.generation:
        fields["gen"] = document.generation
    return fields


def world_note(world: World, **fields: object) -> list[str]:
    """A comment with these fields and what Golly's spelling loses of the world, if there is any."""
    if parse_world(world_string(world)) != world:
        fields["edges"] = world.edges
        if any(world.shift):
            fields["shift"] = "{},{}".format(*world.shift)
    return [write_note("world", fields)] if fields else []


def comment_lines(prefix: str, *texts: str) -> list[str]:
    """Texts as comment lines, broken wherever another program might break them."""
    lines = (line for text in texts for line in text.replace("\0", " ").splitlines() or [""])
    return [
        (prefix + line[start : start + _LONGEST_COMMENT]).rstrip()
        for line in lines
        for start in range(0, len(line) or 1, _LONGEST_COMMENT)
    ]


def label_lines(prefix: str, text: str) -> list[str]:
    """A name or an author on one line, or no line if there is none."""
    return comment_lines(prefix, " ".join(text.split())) if text.strip() else []


def require_two_states(document: Document) -> None:
    if (document.pattern.states > 1).any():
        raise GliderError(_("this format holds only live and dead cells; save as .rle to keep every state"))
