"""Where each mouse and key event goes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pygame

from game.base.i18n import _
from game.render.strokes import Pixel
from game.ui.actions import ACTIONS
from game.ui.frame import Spot
from game.ui.keys import ARROWS, COMMAND, chord_label, chord_of

if TYPE_CHECKING:
    from game.ui.app import App


_TYPING_MODS = pygame.KMOD_SHIFT | pygame.KMOD_CAPS | pygame.KMOD_NUM


class Inputs:
    """A key goes to the first taker: the focused widget, the top layer, then the table of actions."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.spots: list[Spot] = []
        self.mouse: Pixel | None = None
        self.by_keyboard = False
        """Whether a key, not the mouse, was used last."""
        self.last_at = 0.0
        """When the player last touched the mouse or a key."""
        self._held: dict[int, str | None] = {}  # The keys that are down, and the actions they began.
        self._grab: tuple[Spot, int] | None = None
        self._mute_text = False

    def holding(self, action: str) -> bool:
        return action in self._held.values()

    @property
    def pointed(self) -> Spot | None:
        """The spot being dragged, else the one under the mouse."""
        if self._grab:
            return self._current(self._grab[0])
        return next((s for s in reversed(self.spots) if self.mouse and s.rect.collidepoint(self.mouse)), None)

    @property
    def focused(self) -> Spot | None:
        focus = self.app.top.memory.focus
        return next((spot for spot in self.spots if spot.id == focus and spot.focusable), None)

    @property
    def explained(self) -> Spot | None:
        """The spot whose tooltip is wanted."""
        return self.focused if self.by_keyboard else None if self._grab else self.pointed

    def is_typing(self, event: pygame.Event) -> bool:
        """Whether the event just puts a character into a text field, and so moves no widget."""
        letter = event.type == pygame.KEYDOWN and event.unicode.isalnum() and not event.mod & ~_TYPING_MODS
        return (letter or event.type == pygame.TEXTINPUT) and bool((spot := self.focused) and spot.type)

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.mouse = event.pos[0] // self.app.scale, event.pos[1] // self.app.scale
            self.by_keyboard, self.last_at = False, self.app.time
            self._point(event, self.mouse)
        elif event.type == pygame.MOUSEWHEEL and (spot := self.pointed) and spot.wheel:
            spot.wheel(max(-10, min(10, event.precise_y)))
        elif event.type == pygame.KEYDOWN:
            self._key_down(event)
        elif event.type == pygame.KEYUP:
            self._held.pop(event.scancode, None)
        elif event.type == pygame.TEXTINPUT:
            if not self._mute_text and (spot := self.focused) and spot.type:
                spot.type(event.text)
            self._mute_text = False
        elif event.type == pygame.WINDOWLEAVE and not self._grab:
            self.mouse = None
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()

    def let_go(self) -> None:
        """End any drag, as when another layer opens."""
        grab, self._grab = self._grab, None
        if grab and grab[0].release:
            grab[0].release()

    def _current(self, spot: Spot) -> Spot:
        """The newest frame's version of a spot."""
        return next((each for each in self.spots if spot.id and each.id == spot.id), spot)

    def _point(self, event: pygame.Event, at: Pixel) -> None:
        spot = self.pointed
        if event.type == pygame.MOUSEMOTION:
            if self._grab and spot and spot.drag:
                spot.drag(at)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            if spot and not self._grab and event.button <= 3:  # The wheel also sends 4 and 5.
                self._press(spot, at, event.button)
        elif spot and self._grab and event.button == self._grab[1]:
            self.let_go()
            if spot.activate and event.button == 1 and spot.rect.collidepoint(at) and spot in self.spots:
                self._activate(spot)

    def _press(self, spot: Spot, at: Pixel, button: int) -> None:
        self._grab, layer = (spot, button), self.app.top
        self.app.echo(_("Click") if button == 1 else _("Right click") if button == 3 else _("Middle click"))
        if spot.type or (spot.focusable and layer.arrows_move_focus):
            layer.memory.focus = spot.id
        elif not layer.arrows_move_focus:
            layer.memory.focus = None  # Else Space and Enter would press the button again.
        if spot.press:
            spot.press(at, button)

    def _activate(self, spot: Spot) -> None:
        if spot.activate:
            self.app.sound("click")
            spot.activate()

    def _key_down(self, event: pygame.Event) -> None:
        repeated, chord = event.scancode in self._held, chord_of(event)
        self._held.setdefault(event.scancode, None)
        # On some layouts Ctrl+V types a letter too. AltGr reports as Ctrl with Alt, and does type.
        self._mute_text = bool(event.mod & COMMAND) and not event.mod & pygame.KMOD_ALT
        if chord is None or (repeated and chord in ("enter", "esc")):
            return
        self.by_keyboard, self.last_at = True, self.app.time
        if not repeated:
            self.app.echo(chord_label(chord))
        layer, spot = self.app.top, self.focused
        if spot and spot.key and spot.key(chord):
            return
        self._mute_text = True  # The key that opens a dialog must not type into it.
        if spot and spot.activate and chord in ("enter", "space"):
            self._activate(spot)
        elif spot and spot.submit and chord == "enter":
            spot.submit()
        elif spot and not layer.arrows_move_focus and (chord == "esc" or (chord == "enter" and spot.type)):
            layer.memory.focus = None
        elif spot and chord in ARROWS:
            self._move_focus(spot, ARROWS[chord])
        elif layer.key(chord):
            return
        elif chord in ("tab", "shift+tab") or (chord in ARROWS and layer.arrows_move_focus):
            self._cycle_focus(spot, -1 if chord == "shift+tab" else 1)
        elif chord == "esc":
            layer.escape()
        else:
            self._act(chord, event.scancode, repeated)

    def _act(self, chord: str, scancode: int, repeated: bool) -> None:
        handlers = self.app.handlers()
        name = self.app.bindings.action(chord, handlers)
        if name and handlers[name].enabled and (not repeated or ACTIONS[name].repeats):
            self._held[scancode] = name
            handlers[name].run()

    def _cycle_focus(self, spot: Spot | None, by: int) -> None:
        ids = [each.id for each in self.spots if each.focusable]
        if ids:
            start = ids.index(spot.id) if spot else -1 if by > 0 else 0
            self.app.top.memory.focus = ids[(start + by) % len(ids)]

    def _move_focus(self, spot: Spot, heading: tuple[int, int]) -> None:
        """To the nearest widget that way, preferring one in line."""

        def gaps(other: Spot) -> tuple[int, int]:
            a, b = spot.rect, other.rect
            across = (b.left - a.right, a.left - b.right)
            down = (b.top - a.bottom, a.top - b.bottom)
            ahead, aside = (across, down) if heading[0] else (down, across)
            return ahead[sum(heading) < 0], max(0, 1 + max(aside))

        others = [(gaps(other), other.id) for other in self.spots if other.focusable and other is not spot]
        reachable = [(ahead + 4 * aside, n) for n, ((ahead, aside), _id) in enumerate(others) if ahead >= -4]
        if reachable:
            self.app.top.memory.focus = others[min(reachable)[1]][1]
