"""One frame of the interface. Drawing a widget also declares the `Spot` that takes its input."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, TypeVar

import pygame
from pygame import Rect

from game.render.strokes import Pixel
from game.render.text import CHAR, LINE, cut, lettering, wrapped
from game.render.theme import Colour, Theme
from game.ui.actions import Bindings, Handlers
from game.ui.icons import icon
from game.ui.layout import GAP, inset, take_top

T = TypeVar("T")
Align = Literal["left", "centre", "right"]


_SOLID = 128


@lru_cache(maxsize=64)
def _solid(colour: Colour) -> pygame.Surface:
    solid = pygame.Surface((_SOLID, _SOLID))
    solid.fill(colour)
    return solid


@dataclass
class Spot:
    """A part of the window that takes input. The last one drawn at a pixel gets the mouse."""

    id: str
    rect: Rect
    activate: Callable[[], object] | None = None
    """A click, or Enter or Space while it has the focus."""
    press: Callable[[Pixel, int], object] | None = None
    drag: Callable[[Pixel], object] | None = None
    release: Callable[[], object] | None = None
    wheel: Callable[[float], object] | None = None
    pan: Callable[[int, int], object] | None = None
    """Scrolling sideways, or any way with Shift held: how many pixels to drag the view by."""
    key: Callable[[str], bool] | None = None
    """Offered chords while it has the focus; says whether it took one."""
    type: Callable[[str], object] | None = None
    submit: Callable[[], object] | None = None
    """Enter in a text field."""
    tip: str = ""
    tip_at: Rect | None = None
    """The part that the tip is about, if not all of it."""

    @property
    def focusable(self) -> bool:
        return bool(self.activate or self.key)


@dataclass
class Memory:
    """What a screen's or dialog's widgets keep between frames."""

    focus: str | None = None
    states: dict[str, object] = field(default_factory=dict)


@dataclass
class Ui:
    """One frame being drawn: its surface and theme, and the spots declared so far."""

    surface: pygame.Surface
    theme: Theme
    bindings: Bindings
    handlers: Handlers
    memory: Memory
    mouse: Pixel | None
    hover: str | None
    """The spot under the mouse, or the one being dragged."""
    time: float
    spots: list[Spot] = field(default_factory=list)
    clipped: list[str] = field(default_factory=list)
    """The interface's own texts that did not fit. Tests keep this empty."""
    keep_clear: list[Rect] = field(default_factory=list)
    """Titles, which no toast may cover."""
    below: list[Spot] = field(default_factory=list)
    """The spots of the layer just under this one."""

    @property
    def area(self) -> Rect:
        return self.surface.get_rect()

    def add(self, spot: Spot) -> None:
        self.spots.append(spot)

    def state(self, id: str, kind: type[T]) -> T:
        """A widget's lasting state, made on first use."""
        state = self.memory.states.get(id)
        if not isinstance(state, kind):
            state = self.memory.states[id] = kind()
        return state

    def focused(self, id: str) -> bool:
        return self.memory.focus == id

    def fill(self, rect: Rect, colour: Colour) -> None:
        """By blitting: SDL's own fill bypasses the cache, and is several times slower on small areas."""
        rect, solid = rect.clip(self.area), _solid(colour)
        for y in range(rect.y, rect.bottom, _SOLID):
            for x in range(rect.x, rect.right, _SOLID):
                self.surface.blit(solid, (x, y), (0, 0, rect.right - x, rect.bottom - y))

    def outline(self, rect: Rect, colour: Colour, width: int = 1) -> None:
        pygame.draw.rect(self.surface, colour, rect, width)

    def panel(self, rect: Rect, margin: int = GAP) -> Rect:
        """A framed panel that stops clicks; gives the room inside."""
        self.fill(rect, self.theme.panel)
        self.outline(rect, self.theme.frame)
        if self.theme.frames == "double":
            self.outline(inset(rect, 2), self.theme.frame)
        self.add(Spot("", rect.copy()))
        return inset(rect, margin)

    def icon(self, name: str, rect: Rect, colour: Colour | None = None, scale: int = 2) -> None:
        picture = icon(name, colour or self.theme.text, scale)
        self.surface.blit(picture, picture.get_rect(center=rect.center))

    def text(
        self,
        text: str,
        rect: Rect,
        colour: Colour | None = None,
        align: Align = "left",
        *,
        scale: int = 1,
        bold: bool = False,
        may_cut: bool = False,
    ) -> None:
        """One line, centred vertically. `may_cut` is for users' own text, which can be any length."""
        shown = cut(text, rect.w // scale)
        if shown != text and not may_cut:
            self.clipped.append(text)
        picture = lettering(shown, colour or self.theme.text, scale, bold)
        x = {"left": rect.x, "centre": rect.centerx - picture.width // 2, "right": rect.right - picture.width}
        self.surface.blit(picture, (x[align], rect.centery - picture.height // 2))

    def paragraph(
        self,
        text: str,
        area: Rect,
        colour: Colour | None = None,
        align: Align = "left",
        *,
        may_cut: bool = False,
    ) -> None:
        """Wrapped text, taken off the top of `area`."""
        lines, room = wrapped(text, area.w), max(0, area.h // LINE)
        if len(lines) > room:
            if not may_cut:
                self.clipped.append(text)
            lines = (*lines[: room - 1], " ".join(lines[room - 1 : room + 1]) + " …") if room else ()
        for line in lines:
            self.text(line, take_top(area, LINE), colour, align, may_cut=True)

    def heading(self, text: str, area: Rect) -> None:
        """A dim title with a rule after it, taken off the top of `area`."""
        row = take_top(area, LINE, GAP // 2)
        self.text(text, row, self.theme.dim)
        start = (len(text) + 1) * CHAR
        self.fill(Rect(row.x + start, row.centery, max(0, row.w - start), 1), self.theme.frame)

    def bubble(self, text: str, beside: Rect, within: Rect | None = None) -> None:
        """A note under a rectangle, or over it if there is no room below."""
        within = within or self.area
        lines = wrapped(text, 44 * CHAR)[:12]
        box = Rect(0, 0, max(map(len, lines)) * CHAR + 2 * GAP, len(lines) * LINE + GAP)
        box.midtop = beside.centerx, beside.bottom + GAP // 2
        if box.bottom > within.bottom:
            box.bottom = beside.top - GAP // 2
        box.clamp_ip(within)
        self.fill(box, self.theme.well)
        self.outline(box, self.theme.accent)
        self.paragraph("\n".join(lines), box.inflate(-2 * GAP, -GAP), may_cut=True)


def text_width(text: str) -> int:
    return len(text) * CHAR


def text_height(text: str, width: int) -> int:
    return len(wrapped(text, width)) * LINE
