"""Buttons, switches and sliders. Each can be worked with the mouse or the keyboard."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TypeVar

from pygame import Rect

from game.render.strokes import Pixel
from game.render.theme import Colour, mix
from game.ui import actions
from game.ui.app import App
from game.ui.frame import Spot, Ui, text_width
from game.ui.layout import GAP, ROW, centred, inset, take_left, take_right

T = TypeVar("T")


def face(
    ui: Ui, rect: Rect, *, hover: bool, on: bool = False, focus: bool = False, flat: bool = False
) -> Colour:
    """The background of something that can be pressed; gives the colour to write on it with."""
    theme = ui.theme
    if on or hover or not flat:
        ui.fill(rect, theme.accent if on else mix(theme.panel, theme.frame, 0.45) if hover else theme.well)
    if not (flat or on):
        ui.outline(rect, theme.frame)
    if focus:
        ui.outline(rect, theme.text if on else theme.accent, 2)
        if on:
            ui.outline(inset(rect, 2), theme.panel)
    return theme.panel if on else theme.text


def faded(ui: Ui) -> Colour:
    """The ink of something that cannot be used just now."""
    return mix(ui.theme.panel, ui.theme.dim, 0.5)


def button_width(text: str, icon: str = "") -> int:
    return (text_width(text) + 2 * GAP + (ROW - 4 if icon else 0)) if text else ROW


def button(
    ui: Ui,
    id: str,
    rect: Rect,
    text: str,
    run: Callable[[], object],
    *,
    icon: str = "",
    tip: str = "",
    on: bool = False,
    enabled: bool = True,
    flat: bool = False,
) -> None:
    ink = face(ui, rect, hover=enabled and ui.hover == id, on=on and enabled, focus=ui.focused(id), flat=flat)
    ink = ink if enabled else faded(ui)
    inside = centred((button_width(text, icon) - (2 * GAP if text else 0), rect.h), rect)
    if icon:
        ui.icon(icon, take_left(inside, ROW - 10, 6) if text else inside, ink)
    if text:
        ui.text(text, inside, ink)
    ui.add(Spot(id, rect, activate=run if enabled else None, tip=tip))


def action_button(
    ui: Ui,
    name: str,
    rect: Rect,
    text: str | None = "",
    icon: str | None = None,
    flat: bool = False,
    id: str = "",
) -> None:
    """The button of one of the screen's actions: its icon, with `text` if any (None for its label)."""
    handler = ui.handlers[name]
    text = actions.label(name, handler) if text is None else text
    icon = actions.ACTIONS[name].icon if icon is None else icon
    tip = ui.bindings.tip(name, handler)
    button(
        ui,
        id or name,
        rect,
        text,
        handler.run,
        icon=icon,
        tip=tip,
        on=handler.on,
        enabled=handler.enabled,
        flat=flat,
    )


def checkbox(ui: Ui, id: str, rect: Rect, text: str, value: bool, change: Callable[[bool], object]) -> None:
    face(ui, rect, hover=ui.hover == id, focus=ui.focused(id), flat=True)
    row = rect.copy()
    box = centred((18, 18), take_left(row, ROW, GAP // 2))
    ink = face(ui, box, hover=False, on=value)
    if value:
        ui.icon("tick", box, ink)
    ui.text(text, row)
    ui.add(Spot(id, rect, activate=lambda: change(not value)))


def choice(
    ui: Ui, id: str, rect: Rect, options: Sequence[tuple[T, str]], value: T, change: Callable[[T], object]
) -> None:
    """One of a few options, stepped through with its arrows."""
    index = next((n for n, (option, _text) in enumerate(options) if option == value), 0)

    def step(by: int) -> bool:
        change(options[(index + by) % len(options)][0])
        return True

    def key(chord: str) -> bool:
        return chord in ("left", "right", "space") and step(-1 if chord == "left" else 1)

    ink = face(ui, rect, hover=ui.hover == id, focus=ui.focused(id))
    row = rect.copy()
    back = take_left(row, 20)
    ui.icon("left", back, ui.theme.accent)
    ui.icon("right", take_right(row, 20), ui.theme.accent)
    ui.text(options[index][1], row, ink, "centre")
    ui.add(Spot(id, rect, press=lambda at, _button: step(-1 if at[0] < back.right + GAP else 1), key=key))


def sliding(
    id: str, track: Rect, value: int, most: int, change: Callable[[int], object], tip: str = ""
) -> Spot:
    """The input of anything that picks a number from 0 to `most` along a track."""

    def drag(at: Pixel) -> None:
        change(max(0, min(most, round(Fraction((at[0] - track.x) * most, max(1, track.w - 1))))))

    def key(chord: str) -> bool:
        leap = max(1, most // 10)
        moves = {"left": -1, "right": 1, "pagedown": -leap, "pageup": leap, "home": -most, "end": most}
        if chord in moves:
            change(max(0, min(most, value + moves[chord])))
        return chord in moves

    return Spot(id, track.inflate(GAP, 0), press=lambda at, _button: drag(at), drag=drag, key=key, tip=tip)


def slider(
    ui: Ui, id: str, rect: Rect, value: int, most: int, change: Callable[[int], object], tip: str = ""
) -> None:
    face(ui, rect, hover=False, focus=ui.focused(id), flat=True)
    track = rect.inflate(-2 * GAP, 0)
    x = track.x + (track.w - 1) * value // max(1, most)
    ui.fill(Rect(track.x, track.centery - 2, track.w, 4), ui.theme.frame)
    ui.fill(Rect(track.x, track.centery - 2, x - track.x, 4), ui.theme.accent)
    ui.fill(Rect(x - 3, track.centery - 8, 7, 16), ui.theme.text if ui.hover == id else ui.theme.accent)
    ui.add(sliding(id, track, value, most, change, tip))


def progress_bar(ui: Ui, rect: Rect, done: float) -> None:
    face(ui, rect, hover=False)
    bar = inset(rect, 3)
    ui.fill(Rect(bar.topleft, (int(bar.w * max(0.0, min(1.0, done))), bar.h)), ui.theme.accent)


def labelled(ui: Ui, row: Rect, text: str, width: int) -> Rect:
    """Write a label at the left of a row; gives the rest of the row."""
    ui.text(text, take_left(row, width, GAP), ui.theme.dim)
    return row


def stars(ui: Ui, rect: Rect, earned: Sequence[bool], scale: int = 2) -> None:
    row = centred((len(earned) * 10 * scale, rect.h), rect)
    for has in earned:
        place = take_left(row, 10 * scale)
        ui.icon("star" if has else "no_star", place, ui.theme.accent if has else faded(ui), scale)


def setting_box(ui: Ui, app: App, rect: Rect, name: str, text: str) -> None:
    """A checkbox for one of the player's settings."""
    checkbox(
        ui, name, rect, text, getattr(app.settings, name), lambda value: app.change_settings(**{name: value})
    )
