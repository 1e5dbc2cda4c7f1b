"""The breeder's rows of buttons."""

from collections.abc import Callable

from pygame import Rect

from game.base.i18n import _
from game.breeder.breeding import MUTATIONS
from game.breeder.running import PACES, Nursery
from game.screens.breeder.outlets import OUTLETS
from game.ui.frame import Ui, text_width
from game.ui.layout import GAP, take_left, take_right
from game.ui.widgets import action_button, button_width, slider

Slide = Callable[[int], object]


def draw_toolbar(ui: Ui, row: Rect, nursery: Nursery, set_pace: Slide, set_mutation: Slide) -> None:
    track = 136 if row.w > 1000 else 72

    def put(name: str, text: str = "", icon: str | None = None, widest: str = "") -> None:
        action_button(ui, name, take_left(row, button_width(widest or text, name), GAP // 2), text, icon)

    def slide(id: str, text: str, stop: int, stops: int, change: Slide, tip: str) -> None:
        ui.text(text, take_left(row, text_width(text) + GAP), ui.theme.dim, "right")
        slider(ui, id, take_left(row, track), stop, stops - 1, change, tip)

    if nursery.picks:
        text = _("Breed the favourites")
        action_button(ui, "run", take_right(row, button_width(text, "play") + 4 * GAP), text)
        put("step_back", _("The litter before"))
        put("soup", _("All new"))
    else:
        pause, resume = _("Pause"), _("Resume")
        put("run", *((pause, "pause") if nursery.running else (resume, "play")), max(pause, resume, key=len))
        put("step")
        put("stop", _("Stop"))
        put("reset")
        text = _("Meteor")
        action_button(ui, "meteor", take_right(row, button_width(text, "flame")), text)
        slide("pace", _("Speed"), PACES.index(nursery.pace), len(PACES), set_pace, _("Rounds a second"))
    stop, tip = MUTATIONS.index(nursery.steering.mutation), _("How much children differ from their parents")
    slide("mutation", _("Mutation"), stop, len(MUTATIONS), set_mutation, tip)


def draw_outlets(ui: Ui, row: Rect) -> None:
    """With icons if there is room."""
    words = {name: (_(word), icon) for name, (_go, word, _label, icon) in OUTLETS.items()}
    room = row.w - (len(words) - 1) * GAP // 2
    if sum(button_width(*each) for each in words.values()) > room:
        words = {name: (word, "") for name, (word, _icon) in words.items()}
    spare = (room - sum(button_width(*each) for each in words.values())) // len(words)
    for name, (word, icon) in words.items():
        action_button(ui, name, take_left(row, button_width(word, icon) + spare, GAP // 2), word, icon)
