"""What a reader has found in a file so far."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats.document import Document, Triangles
from game.formats.grids import as_golly_has_it, golly_origin, parse_grid
from game.formats.limits import MAX_COMMENTS
from game.formats.notes import LABEL, QUOTE, read_count, read_fields, read_note, read_pair
from game.formats.placing import NO_OVERRIDES, DoesNotFit, Overrides
from game.formats.viewer import triangles
from game.life.lattice import TRIANGLE
from game.life.pattern import Cell, Pattern, Rect
from game.life.rule import Rule
from game.life.world import Edges, World


@contextmanager
def at_line(line: int | None) -> Iterator[None]:
    """Blame this line for the errors that name none."""
    try:
        yield
    except GliderError as error:
        error.located(line=line)
        raise


@dataclass
class ParsedPattern:
    """Each format's reader fills one in; `finished` makes the Document."""

    overrides: Overrides = NO_OVERRIDES
    pattern: Pattern = field(default_factory=Pattern)
    frame: Rect | None = None
    """The rectangle that the text covers. None if the cells are at Golly's coordinates already."""
    position: Cell | None = None
    """Where Golly puts the frame's corner."""
    world: World = field(default_factory=World)
    has_rule: bool = False
    generation: int = 0
    name: str = ""
    author: str = ""
    comments: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    is_from_release_1: bool | None = False
    """Whether release 1.0 wrote the text; None if it may have."""
    _surface: tuple[Edges, Cell] | None = None
    _noted_triangles: bool = False

    def __post_init__(self) -> None:
        if self.overrides.assumed:
            self.world = World(self.overrides.assumed)

    @property
    def rule(self) -> Rule:
        """The rule whose states the cells are written in."""
        return self.world.rule if self.has_rule else self.overrides.rule or self.world.rule

    def set_rule(self, text: str) -> None:
        """Take a rule with its grid. One that we lack is no obstacle when another is to be used."""
        spelling, _colon, suffix = (part.strip() for part in text.partition(":"))
        try:
            rule = Rule.parse(spelling)
        except GliderError:
            if self.overrides.rule is None:
                raise
            rule = self.overrides.rule
        self.world, self.has_rule = parse_grid(rule, suffix), True

    def add_tagged(self, line: str) -> None:
        """Take a line that starts with `#`, as RLE and macrocell files have them."""
        tag, text = line[1:2], line[2:].strip()
        apart = not line[2:3].strip()
        if line[:6].upper() == "#CXRLE":
            self._add_fields(read_fields(line[6:]))
        elif apart and tag in ("N", "n") and not self.name:
            self.name = text
        elif apart and tag in ("O", "o") and not self.author:
            self.author = text
        elif apart and tag in ("R", "r") and not re.fullmatch(r"[-+0-9\s]*", text):
            self.set_rule(text)
        else:
            self.add_comment(line[3:] if apart and tag.upper() in "CDNO" else line[1:].removeprefix(" "))

    def add_labelled(self, text: str) -> None:
        """Take a comment that may start with `Name:`, `Author:` or `Rule:`."""
        found = LABEL.match(text.strip())
        label, value = (found[1].lower(), found[2].strip()) if found else ("", "")
        if label == "name" and not self.name:
            self.name = value
        elif label == "author" and not self.author:
            self.author = value
        elif label == "rule" and not self.has_rule:
            self.set_rule(value)
            self.is_from_release_1 = True  # No other program reads this label.
        else:
            self.add_comment(text)

    def add_comment(self, text: str) -> None:
        if len(self.comments) >= MAX_COMMENTS:
            raise GliderError(_("the comments are over the limit of {n:,} lines").format(n=MAX_COMMENTS))
        fields = read_note("world", text.strip())
        if fields is None:
            self.comments.append(text.removeprefix(QUOTE).rstrip())
        else:
            self._add_fields(fields)
            self.is_from_release_1 = True  # Later releases add to the note which way triangles point.

    def finished(self) -> Document:
        pattern, world, frame = self.pattern, self._whole_world(), self.frame
        reading, is_sure = self._triangles()
        is_viewers = reading is Triangles.LIFEVIEWER
        if self.position is not None or frame is None:
            (x, y), (middle_x, middle_y) = self.position or (0, 0), golly_origin(world)
            pattern, frame = pattern.moved(x + middle_x, y + middle_y), None
            if is_viewers:
                pattern = triangles.as_read(pattern, world, self._noted_triangles)
            if self.overrides.world(world).rect == world.rect:
                _check_on_board(pattern, world)
        elif is_viewers:
            pattern, frame = pattern.moved(1, 0), frame.moved(1, 0)
        guessed = None if is_sure or not pattern else reading
        document = Document(
            pattern,
            world,
            self.generation,
            self.name,
            self.author,
            tuple(self.comments),
            self.has_rule,
            frame,
            (*self.warnings, *([triangles.doubt(guessed)] if guessed else [])),
            guessed,
        )
        return self.overrides.applied(document)

    def _triangles(self) -> tuple[Triangles | None, bool]:
        """How to read the triangles, if there are any, and whether that is sure."""
        chosen = self.overrides
        if (chosen.rule or self.rule).lattice is not TRIANGLE:
            return None, True
        if chosen.triangles or self._noted_triangles:
            return chosen.triangles or Triangles.LIFEVIEWER, True
        if not self.has_rule or self.rule.lattice is not TRIANGLE:
            return None, True
        if self.is_from_release_1 is not None:
            return Triangles.RELEASE_1 if self.is_from_release_1 else Triangles.LIFEVIEWER, True
        # Release 1.0 gave nearly every board a position or a generation; posts seldom have either.
        is_placed = self.frame is None or self.position is not None or self.generation > 0
        return Triangles.RELEASE_1 if is_placed or chosen.stored else Triangles.LIFEVIEWER, False

    def _add_fields(self, fields: dict[str, str]) -> None:
        self._noted_triangles |= fields.get("triangles") == Triangles.LIFEVIEWER
        if "pos" in fields:
            self.position = read_pair(fields["pos"])
        if "gen" in fields:
            self.generation = read_count(fields["gen"])
        if "edges" in fields:
            self._surface = Edges.parse(fields["edges"]), read_pair(fields.get("shift", "0,0"))

    def _whole_world(self) -> World:
        """The world with the edges of our note, unless the grid has since been changed in Golly."""
        if self._surface is None or not self.world.finite:
            return self.world
        edges, shift = self._surface
        try:
            noted = replace(self.world, edges=edges, shift=shift)
        except GliderError:
            return self.world
        return noted if as_golly_has_it(noted) == self.world else self.world


def _check_on_board(pattern: Pattern, world: World) -> None:
    """Refuse a file that puts cells off its own board: to move them would change their fate."""
    if world.edges is not Edges.INFINITE and not world.contains(pattern):
        (x, y), box = golly_origin(world), pattern.box
        width, height = (2 * max(x - box.x, box.right - x), 2 * max(y - box.y, box.bottom - y))
        raise DoesNotFit(world, width, height)
