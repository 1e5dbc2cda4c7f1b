"""Words on the lanes that say what they carry."""

from pygame import Rect

from game.circuits.wiring import End, Leg, Wiring
from game.render.text import LINE
from game.screens.circuit.hand import PartHand
from game.screens.circuit.label_space import LabelSpace
from game.screens.circuit.marks import leg_near
from game.ui.frame import Ui, text_width
from game.ui.layout import GAP


def draw_signals(ui: Ui, space: LabelSpace, wiring: Wiring) -> list[Leg]:
    """What reaches each output, and what flies on each lane that leads nowhere yet."""
    entrances, tagged = [port.point for port in wiring.floor.inputs], []
    for leg in wiring.legs:
        loose = leg.end in (End.WALL, End.BLOCKED) and leg.lane.point(leg.start) not in entrances
        if leg.signal.live and (loose or leg.end is End.PORT) and (words := wiring.says(leg.signal)):
            _draw_tag(ui, space.room_along(leg, (text_width(words) + 6, LINE - 2)), words)
            tagged.append(leg)
    return tagged


def draw_at_pointer(ui: Ui, space: LabelSpace, hand: PartHand, wiring: Wiring, tagged: list[Leg]) -> None:
    """Why the part in hand does not line up, or what the lane pointed at carries."""
    pointer = hand.view.pointed
    if (landing := hand.landing) and landing.snap and landing.snap.note:
        ui.bubble(landing.snap.note, space.box(landing.snap.placed), hand.view.rect)
    elif pointer and ui.hover == "board" and not hand.busy and hand.pointed_part is None:
        leg = leg_near(wiring, pointer, hand.view.camera.zoom)
        if leg and leg not in tagged and (words := wiring.says(leg.signal)):
            x, y = space.pixel(pointer)
            box = Rect(0, 0, text_width(words) + 6, LINE - 2).move_to(midbottom=(x, y - GAP))
            _draw_tag(ui, box.clamp(hand.view.rect), words)


def _draw_tag(ui: Ui, box: Rect | None, words: str) -> None:
    if box:
        ui.fill(box, ui.theme.background)
        ui.outline(box, ui.theme.grid)
        ui.text(words, box, ui.theme.zone, "centre")
