"""Where each mouse and key event goes."""

from __future__ import annotations

from typing import Protocol

import pygame

from game.base.i18n import _
from game.render.strokes import Pixel
from game.ui.actions import ACTIONS, Bindings, Handler
from game.ui.frame import Spot
from game.ui.keys import ARROWS, COMMAND, chord_label, chord_of, other_meaning
from game.ui.stacked import Stacked

_PAN_STEP = 32
_TYPING_MODS = pygame.KMOD_SHIFT | pygame.KMOD_CAPS | pygame.KMOD_NUM


class InputHost(Protocol):
    """What input needs of the application."""

    time: float
    pixel_density: float
    bindings: Bindings

    @property
    def top(self) -> Stacked: ...

    @property
    def scale(self) -> int: ...

    def handlers(self) -> dict[str, Handler]: ...

    def echo(self, text: str) -> None: ...

    def sound(self, name: str) -> None: ...


class Inputs:
    """A key goes to the first taker: the focused widget, the top layer, then the table of actions."""

    def __init__(self, app: InputHost) -> None:
        self.app = app
        self.spots: list[Spot] = []
        self.mouse: Pixel | None = None
        self.by_keyboard = False
        """Whether a key, not the mouse, was used last."""
        self.last_at = 0.0
        """When the player last touched the mouse or a key."""
        self.shift = False
        """Whether Shift is down."""
        self._fresh: set[int] = set()  # The keys pressed in this frame, which may prove mere taps.
        self._held: dict[int, str | None] = {}  # The keys that are down, and the actions they began.
        self._grab: tuple[Spot, int] | None = None
        self._mute_text = False

    def holding(self, action: str) -> bool:
        return any(name == action and key not in self._fresh for key, name in self._held.items())

    def end_frame(self) -> None:
        self._fresh.clear()

    @property
    def wants_text(self) -> bool:
        return bool((spot := self.focused) and spot.type)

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
        return (letter or event.type == pygame.TEXTINPUT) and self.wants_text

    def handle(self, event: pygame.Event) -> None:
        if getattr(event, "button", 0) > 3:  # The wheel also sends 4 and 5.
            return
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            x, y = (int(n * self.app.pixel_density) // self.app.scale for n in event.pos)
            self.mouse = x, y
            self.by_keyboard, self.last_at = False, self.app.time
            self._point(event, self.mouse)
        elif event.type == pygame.MOUSEWHEEL and (spot := self.pointed):
            self._scroll(spot, event)
        elif event.type == pygame.KEYDOWN:
            self.shift = bool(event.mod & pygame.KMOD_SHIFT)
            self._key_down(event)
        elif event.type == pygame.KEYUP:
            self.shift = bool(getattr(event, "mod", 0) & pygame.KMOD_SHIFT)
            self._held.pop(event.scancode, None)
        elif event.type == pygame.TEXTINPUT:
            if not self._mute_text and (spot := self.focused) and spot.type:
                spot.type(event.text)
            self._mute_text = False
        elif event.type == pygame.WINDOWLEAVE and not self._grab:
            self.mouse = None
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
            self.shift = False

    def forget_spots(self) -> None:
        """Drop any drag unfinished, because its screen is gone."""
        self._grab, self.spots = None, []

    def let_go(self) -> None:
        """End any drag, as when another layer opens."""
        grab, self._grab = self._grab, None
        if grab and grab[0].release:
            grab[0].release()

    def _current(self, spot: Spot) -> Spot:
        """The newest frame's version of a spot."""
        return next((each for each in self.spots if spot.id and each.id == spot.id), spot)

    def _scroll(self, spot: Spot, event: pygame.Event) -> None:
        """SDL sums a touchpad's small steps into `x` and `y`, and pygame drops the events in between."""
        x, y = (max(-10, min(10, turns)) for turns in (event.x, event.y))
        if spot.pan and (self.shift or abs(x) > abs(y)):
            spot.pan(-x * _PAN_STEP, y * _PAN_STEP)
        elif spot.wheel and y:
            spot.wheel(y)

    def _point(self, event: pygame.Event, at: Pixel) -> None:
        spot = self.pointed
        if event.type == pygame.MOUSEMOTION:
            if self._grab and spot and spot.drag:
                spot.drag(at)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            if spot and not self._grab:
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
        if not repeated:
            self._held[event.scancode] = None
            self._fresh.add(event.scancode)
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
        elif layer.key(chord) or self._take_as(other_meaning(chord), event.scancode, repeated):
            return
        elif chord in ("tab", "shift+tab") or (chord in ARROWS and layer.arrows_move_focus):
            self._cycle_focus(spot, -1 if chord == "shift+tab" else 1)
        elif chord == "esc":
            layer.escape()
        else:
            self._act(chord, event.scancode, repeated)

    def _take_as(self, chord: str | None, scancode: int, repeated: bool) -> bool:
        return chord is not None and (self.app.top.key(chord) or self._act(chord, scancode, repeated))

    def _act(self, chord: str, scancode: int, repeated: bool) -> bool:
        handlers = self.app.handlers()
        name = self.app.bindings.action(chord, handlers)
        if name and handlers[name].enabled and (not repeated or ACTIONS[name].repeats):
            self._held[scancode] = name
            handlers[name].run()
            return True
        return False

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
