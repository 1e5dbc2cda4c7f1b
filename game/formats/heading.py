"""What the writers share: where a pattern's text starts, and the comments that go above it."""

from collections.abc import Iterable

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.numbers import in_full
from game.formats.bundles.carried import rule_notes
from game.formats.document import Document, Triangles
from game.formats.grids import as_golly_has_it, golly_origin
from game.formats.notes import MAX_DIGITS, as_comment, write_note
from game.life.lattice import TRIANGLE
from game.life.pattern import Rect
from game.life.world import World

_LONGEST_COMMENT = 4000
"""Golly reads what lies past 20,000 bytes of a line as a new line, and so as cells."""


def frame_of(document: Document) -> Rect:
    """The bounding box, widened if need be so that triangles point the same way from its corner."""
    box, (x, y) = document.pattern.box, golly_origin(document.world)
    dx, dy = document.world.rule.lattice.snapped(x - box.x, y - box.y)
    return Rect(x - dx, y - dy, box.right + dx - x, box.bottom + dy - y)


def whereabouts(document: Document, frame: Rect) -> dict[str, object]:
    """The frame's position, in Golly's coordinates, and the generation, where they need saying."""
    x, y = golly_origin(document.world)
    fields: dict[str, object] = {}
    if frame.x or frame.y or document.has_size:
        fields["pos"] = f"{frame.x - x},{frame.y - y}"
    if document.generation:
        if document.generation >= 10**MAX_DIGITS:
            raise GliderError(_("the generation is over the limit of {n} digits").format(n=MAX_DIGITS))
        fields["gen"] = in_full(document.generation)
    return fields


def world_note(world: World, **fields: object) -> list[str]:
    """Comments with these fields, with what Golly's spelling loses of the world, and with a file's rule."""
    if as_golly_has_it(world) != world:
        fields["edges"] = world.edges
        if any(world.shift):
            fields["shift"] = "{},{}".format(*world.shift)
    if world.rule.lattice is TRIANGLE:
        fields["triangles"] = Triangles.LIFEVIEWER
    return ([write_note("world", fields)] if fields else []) + rule_notes(world.rule)


def comment_lines(prefix: str, *texts: str) -> list[str]:
    """Texts as comment lines, broken wherever another program might break them."""
    lines = (line for text in texts for line in text.replace("\0", " ").splitlines() or [""])
    return [
        (prefix + line[start : start + _LONGEST_COMMENT]).rstrip()
        for line in lines
        for start in range(0, len(line) or 1, _LONGEST_COMMENT)
    ]


def remark_lines(prefix: str, comments: Iterable[str], labelled: bool = False) -> list[str]:
    """A user's comments, as lines that stay comments. A `labelled` format also heeds `Name:` and its like."""
    return [(prefix + as_comment(line, labelled)).rstrip() for line in comment_lines("", *comments)]


def label_lines(prefix: str, text: str) -> list[str]:
    """A name or an author on one line, or no line if there is none."""
    return comment_lines(prefix, " ".join(text.split())) if text.strip() else []


def require_two_states(document: Document) -> None:
    if (document.pattern.states > 1).any():
        raise GliderError(_("this format holds only live and dead cells; save as .rle to keep every state"))
