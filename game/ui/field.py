"""The text field."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect

from game.render.strokes import Pixel
from game.render.text import CHAR, LINE
from game.ui import clipboard
from game.ui.frame import Spot, Ui
from game.ui.layout import ROW
from game.ui.widgets import face, faded


@dataclass
class _Editing:
    """The caret in a text. On gaining the focus all is selected, so that typing replaces it."""

    text: str = ""
    caret: int = 0
    selected: bool = True

    def replace(self, start: int, end: int, new: str, most: int) -> None:
        if self.selected:
            start, end = 0, len(self.text)
        start = max(0, start)
        new = "".join(
            char if char.isprintable() else " " for char in new[: most - len(self.text) + end - start]
        )
        self.text = self.text[:start] + new + self.text[end:]
        self.move(start + len(new))

    def move(self, caret: int) -> None:
        self.caret, self.selected = max(0, min(len(self.text), caret)), False

    def key(self, chord: str, most: int) -> bool:
        moves = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": len(self.text)}
        if chord in moves:
            self.move(moves[chord])
        elif chord in ("backspace", "delete"):
            start = self.caret - (chord == "backspace")
            self.replace(start, start + 1, "", most)
        elif chord == "ctrl+a":
            self.selected = True
        elif chord == "ctrl+v":
            self.replace(self.caret, self.caret, clipboard.paste().strip(), most)
        elif chord in ("ctrl+c", "ctrl+x") and self.selected and self.text:
            clipboard.copy(self.text)
            if chord == "ctrl+x":
                self.replace(0, 0, "", most)
        else:  # Keys that type are taken too; their text arrives separately.
            return len(chord.removeprefix("shift+")) == 1 or chord == "space"
        return True


def text_field(
    ui: Ui, id: str, rect: Rect, value: str, change: Callable[[str], object], hint: str = "", most: int = 200
) -> None:
    """A line of text to edit. A field taller than a row shows it folded over several lines."""
    state, focused = ui.state(id, _Editing), ui.focused(id)
    if not focused or state.text != value:
        state.text, state.caret, state.selected = value, len(value), True
    inside = rect.inflate(-12, LINE - ROW)
    across, down = max(1, inside.w // CHAR), max(1, inside.h // LINE)
    hidden = max(0, state.caret - across * down + 1) if focused else 0

    face(ui, rect, hover=False, focus=focused)
    if not value:
        ui.text(hint, Rect(inside.topleft, (inside.w, LINE)), faded(ui))
    for row in range(down):
        line = value[hidden + row * across :][:across]
        place = Rect(inside.x, inside.y + row * LINE, len(line) * CHAR, LINE)
        if focused and state.selected:
            ui.fill(place, ui.theme.accent)
        ui.text(line, place, ui.theme.panel if focused and state.selected else None)
    if focused and not (state.selected and value):
        row, column = divmod(state.caret - hidden, across)
        ui.fill(Rect(inside.x + column * CHAR, inside.y + row * LINE + 1, 2, LINE - 2), ui.theme.accent)

    def key(chord: str) -> bool:
        before, took = state.text, state.key(chord, max(most, len(value)))
        if state.text != before:
            change(state.text)
        return took

    def type_text(text: str) -> None:
        state.replace(state.caret, state.caret, text, max(most, len(value)))
        change(state.text)

    def press(at: Pixel, _button: int) -> None:
        if focused:
            row = min(down - 1, max(0, (at[1] - inside.y) // LINE))
            state.move(hidden + row * across + round((at[0] - inside.x) / CHAR))

    ui.add(Spot(id, rect, press=press, key=key, type=type_text))
