"""Plays the game with no window, through the same events that a window would send."""

import string
import time

import pygame

from game.screens.start import start
from game.ui.app import App

_KEYS = {"enter": "return", "esc": "escape", "pageup": "page up", "pagedown": "page down"}
_MODS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}


def key_events(chord):
    """Down, the text it types if any, and up."""
    *mods, name = ["+"] if chord == "+" else chord.split("+")
    mod = sum(_MODS[each] for each in mods)
    key = ord(name) if len(name) == 1 else pygame.key.key_code(_KEYS.get(name, name))
    letter = len(name) == 1 and name in string.ascii_lowercase
    scancode = pygame.KSCAN_A + ord(name) - ord("a") if letter else 1000 + key % 1000
    text = " " if name == "space" else name if len(name) == 1 else ""
    text = "" if "ctrl" in mods else text.upper() if "shift" in mods else text
    fields = {"key": key, "mod": mod, "scancode": scancode, "unicode": text}
    typed = [pygame.Event(pygame.TEXTINPUT, text=text)] if text else []
    return [pygame.Event(pygame.KEYDOWN, fields), *typed, pygame.Event(pygame.KEYUP, fields)]


class Driver:
    """A player. Background work is waited for after each input, unless `settles` is False."""

    settles = True

    def __init__(self, size=(1280, 720), **settings):
        pygame.display.init()
        self.app = App(size, settings)
        start(self.app)
        self.app.draw()

    @property
    def top(self):
        return self.app.top

    @property
    def screen(self):
        return self.app.visible[0]

    @property
    def toasts(self):
        return " | ".join(toast.text for toast in self.app.notices.toasts)

    def send(self, *events):
        for event in events:
            self.app.handle(event)
        self._catch_up()

    def _catch_up(self):
        if self.settles:
            self.app.settle()
        else:
            self.frame()

    def frame(self):
        """One turn of the window's loop, which waits for nothing."""
        self.app.update(0)
        if self.app.stack:
            self.app.draw()

    def until(self, condition):
        """Turn the window's loop until something is so."""
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.005)
            self.frame()

    def wait(self, seconds, frame=0.05):
        for _ in range(round(seconds / frame)):
            self.app.update(frame)
        self._catch_up()

    def keys(self, *chords):
        for chord in chords:
            self.send(*key_events(chord))

    def type(self, text):
        self.send(pygame.Event(pygame.KEYDOWN, key=ord("a"), mod=0, scancode=4, unicode="a"))
        self.send(pygame.Event(pygame.TEXTINPUT, text=text), pygame.Event(pygame.KEYUP, scancode=4))

    def spot(self, id):
        found = [spot for spot in self.app.inputs.spots if spot.id == id]
        assert found, f"no {id} among {[spot.id for spot in self.app.inputs.spots]}"
        return found[-1]

    def pixel(self, where):
        """A widget's id, or a cell of the board."""
        if isinstance(where, str):
            x, y = self.spot(where).rect.center
        else:
            view = self.screen.view
            x, y = pygame.Vector2(view.view.centre(where)) + view.rect.topleft
        return int(x) * self.app.scale, int(y) * self.app.scale

    def point(self, where):
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=self.pixel(where)))

    def drag_pixels(self, start, end, button=1):
        self.send(
            pygame.Event(pygame.MOUSEMOTION, pos=start),
            pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=button),
        )
        self.send(
            pygame.Event(pygame.MOUSEMOTION, pos=end),
            pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=button),
        )

    def drag(self, start, end, button=1):
        self.drag_pixels(self.pixel(start), self.pixel(end), button)

    def click(self, where, button=1):
        self.drag(where, where, button)

    def fill(self, id, text):
        self.click(id)
        self.keys("ctrl+a")
        self.type(text)

    def drop(self, path):
        self.send(pygame.Event(pygame.DROPFILE, file=str(path)))

    def paste(self, text):
        pygame.scrap.put_text(text)
        self.keys("ctrl+v")

    def cells(self):
        return set(self.screen.shown.cells())
