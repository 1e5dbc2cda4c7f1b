"""The tray: the parts on offer, with their pictures and prices."""

from dataclasses import dataclass

from pygame import Rect, Surface

from game.base.i18n import _, number
from game.circuits.parts import Part
from game.life.rule import LIFE
from game.puzzles.circuit_session import CircuitSession
from game.render.text import LINE
from game.render.theme import Colour
from game.render.thumbnail import thumbnail
from game.screens.circuit.hand import PartHand
from game.screens.circuit.marks import role_icon
from game.ui.frame import Ui, text_width
from game.ui.layout import GAP, take_bottom, take_left, take_right, take_top
from game.ui.lists import Items, item_list

_PICTURE = 48
_NARROW, _WIDE = 112, 240
_ROOMY = 1200
"""The width of window from which each part's line is beside it, and not only in its tooltip."""


def tray_width(window: Rect) -> int:
    return _WIDE if window.w >= _ROOMY else _NARROW


@dataclass
class _Still:
    """The tray as it was drawn when a drag began."""

    area: Rect | None = None
    picture: Surface | None = None


def draw_tray(ui: Ui, area: Rect, session: CircuitSession, hand: PartHand) -> None:
    """It cannot change during a drag on the board, when the time is better spent on lanes."""
    still = ui.state("tray.still", _Still)
    if hand.dragging and still.picture and still.area == area:
        ui.surface.blit(still.picture, area)
        return
    _draw_tiles(ui, area, session, hand)
    still.area, still.picture = area, ui.surface.subsurface(area).copy() if hand.dragging else None


def _draw_tiles(ui: Ui, area: Rect, session: CircuitSession, hand: PartHand) -> None:
    parts, wide = session.parts, area.w > _NARROW
    tallest = 5 * LINE + GAP if wide else _PICTURE + LINE + GAP // 2
    height = max(_PICTURE + GAP, min(tallest, (area.h + 2) // max(1, len(parts)) - 2))

    def draw(n: int, tile: Rect, ink: Colour) -> None:
        part, room = parts[n], tile.inflate(-6, -4)
        price, faint = number(session.contract.price(part)), ink if n == current else ui.theme.dim
        key = ui.bindings.shown(f"stamp_{n + 1}") if n < 9 else ""
        if wide:
            beside = take_left(room, _PICTURE, GAP - 2)
            _draw_picture(ui, take_top(beside, _PICTURE).move(0, 1), part, key)
            head = take_top(room, LINE - 2)
            ui.text(price, take_right(head, text_width(price), GAP // 2), ink)
            ui.icon(role_icon(part), take_left(head, LINE, GAP // 2), ink)
            ui.text(_(part.name), head, ink, bold=True, may_cut=True)
            ui.paragraph(_about(part), room, faint, may_cut=True)
        else:
            ui.text(_(part.name), take_bottom(room, LINE - 2), ink, "centre", may_cut=True)
            _draw_picture(ui, take_left(room, _PICTURE, 2), part, key)
            ui.text(price, take_bottom(room, LINE - 2), faint, "centre", may_cut=True)
            ui.icon(role_icon(part), room, ink)

    def pick(n: int) -> None:
        hand.take(parts[n])
        ui.memory.focus = None

    def tip(n: int) -> str:
        part = parts[n]
        price = _("{part}, price {n}").format(part=_(part.name), n=session.contract.price(part))
        credit = _("Found by {name}.").format(name=part.discoverer) if part.discoverer else ""
        return "\n".join(filter(None, (price, _about(part), credit)))

    current = next((n for n, part in enumerate(parts) if part == hand.new_part), None)
    count = len(ui.spots)
    item_list(ui, "tray", area, Items(len(parts), draw, pick, tip=tip, current=current), height, gap=2)
    ui.spots[count].release = hand.release_from_tray


def _about(part: Part) -> str:
    if not part.inner:
        return _(part.about)
    inputs, outputs = (", ".join(port.name for port in ports) for ports in (part.inputs, part.outputs))
    return _("A solved machine: {inputs} → {outputs}").format(inputs=inputs, outputs=outputs)


def _draw_picture(ui: Ui, box: Rect, part: Part, key: str) -> None:
    ui.surface.blit(thumbnail(part.cells, LIFE, box.size, ui.theme, 5), box)
    if key:
        ui.fill(Rect(box.topleft, (10, 14)), ui.theme.well)
        ui.text(key, Rect(box.x + 1, box.y - 2, 8, LINE), ui.theme.dim, may_cut=True)
