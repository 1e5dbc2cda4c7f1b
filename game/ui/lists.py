"""Scrolling lists and grids of things to pick."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect

from game.render.strokes import Pixel
from game.render.text import LINE, wrapped
from game.render.theme import Colour
from game.ui.frame import Spot, Ui
from game.ui.layout import GAP, take_right
from game.ui.widgets import face


@dataclass
class Scroll:
    """A list's place: the item that the keyboard is on, and how far it is scrolled."""

    index: int = 0
    """The item that the keyboard is on."""
    top: float = 0.0
    """The first row shown."""
    reveal: bool = True


@dataclass(frozen=True)
class Items:
    """What a list shows and does."""

    count: int
    draw: Callable[[int, Rect, Colour], object]
    """Draws an item in a rectangle, with the ink that suits its background."""
    pick: Callable[[int], object] | None = None
    """A click, Enter or Space."""
    visit: Callable[[int], object] | None = None
    """The arrow keys have come to an item. With this, only a second click on an item picks it."""
    tip: Callable[[int], str] | None = None
    current: int | None = None
    """The item that is lit."""


def item_list(
    ui: Ui, id: str, rect: Rect, items: Items, height: int, across: int = 1, gap: int = 0
) -> int | None:
    """Items in rows of `across`, each `height` high. Gives the item under the mouse or the keyboard."""
    state, area = ui.state(id, Scroll), rect.copy()
    rows, room = -(-items.count // across), max(1, (rect.h + gap) // (height + gap))
    if items.visit and items.current not in (None, state.index):
        state.index, state.reveal = items.current or 0, True
    state.index = max(0, min(state.index, items.count - 1))
    if state.reveal:
        state.top, state.reveal = (
            max(min(state.top, state.index // across), state.index // across - room + 1),
            False,
        )
    state.top = max(0.0, min(state.top, rows - room))
    bar = take_right(area, GAP, GAP // 2) if rows > room else None
    width, first = (area.w + gap) // across, int(state.top) * across
    places = {
        n: Rect(
            area.x + n % across * width, area.y + (n - first) // across * (height + gap), width - gap, height
        )
        for n in range(first, min(items.count, first + room * across))
    }

    def item_at(at: Pixel | None) -> int | None:
        return next((n for n, place in places.items() if at and place.collidepoint(at)), None)

    hovered = item_at(ui.mouse) if ui.hover == id and items.pick else None
    for n, place in places.items():
        focus = ui.focused(id) and n == state.index
        items.draw(
            n,
            place.copy(),
            face(ui, place, hover=n == hovered, on=n == items.current, focus=focus, flat=not gap),
        )

    def press(at: Pixel, button: int) -> None:
        if (n := item_at(at)) is not None and button == 1:
            state.index = n
            if items.visit and n != items.current:
                items.visit(n)
            elif items.pick:
                items.pick(n)

    def key(chord: str) -> bool:
        if chord in ("enter", "space") and items.pick and items.count:
            items.pick(state.index)
            return True
        page = room * across
        moves = {
            "up": -across,
            "down": across,
            "pageup": -page,
            "pagedown": page,
            "home": -items.count,
            "end": items.count,
        }
        moves |= {"left": -1, "right": 1} if across > 1 else {}
        goal = max(0, min(items.count - 1, state.index + moves.get(chord, 0)))
        if goal == state.index:
            return False
        state.index, state.reveal = goal, True
        if items.visit:
            items.visit(goal)
        return True

    def wheel(turns: float) -> None:
        state.top -= turns * max(1, 54 // height)

    ui.add(Spot(id, rect, press=press, wheel=wheel, key=key))
    pointed = hovered if hovered is not None else state.index if ui.focused(id) and items.count else None
    if items.tip and pointed in places:
        ui.spots[-1].tip, ui.spots[-1].tip_at = items.tip(pointed), places[pointed]
    if bar:
        _scrollbar(ui, id, bar, state, rows, room, wheel)
    return pointed


def scrolling_text(ui: Ui, id: str, rect: Rect, text: str, colour: Colour | None = None) -> None:
    """A text of any length; it scrolls if it must."""
    if len(wrapped(text, rect.w)) * LINE <= rect.h:
        ui.paragraph(text, rect.copy(), colour)
        return
    lines = wrapped(text, rect.w - 2 * GAP)
    item_list(
        ui, id, rect, Items(len(lines), lambda n, row, ink: ui.text(lines[n], row, colour or ink)), LINE
    )


def _scrollbar(
    ui: Ui, id: str, bar: Rect, state: Scroll, rows: int, room: int, wheel: Callable[[float], None]
) -> None:
    height = max(2 * GAP, bar.h * room // rows)
    ui.fill(bar, ui.theme.well)
    ui.fill(
        Rect(bar.x, bar.y + (bar.h - height) * int(state.top) // (rows - room), bar.w, height), ui.theme.frame
    )

    def drag(at: Pixel) -> None:
        state.top = round((at[1] - bar.y - height / 2) / max(1, bar.h - height) * (rows - room))

    ui.add(
        Spot(
            f"{id}.bar", bar.inflate(GAP // 2, 0), press=lambda at, _button: drag(at), drag=drag, wheel=wheel
        )
    )
