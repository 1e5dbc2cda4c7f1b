"""Key presses as chords such as "ctrl+z", the same on every keyboard layout."""

import string
import sys
from functools import cache

import pygame

_BY_PLACE = {
    **{pygame.KSCAN_A + n: letter for n, letter in enumerate(string.ascii_lowercase)},
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
    pygame.KSCAN_SEMICOLON: ";",
    pygame.KSCAN_APOSTROPHE: "'",
    pygame.KSCAN_GRAVE: "`",
}
_DIGITS = {pygame.KSCAN_1 + n: digit for n, digit in enumerate("1234567890")}
_SHIFTED = {",": "<", ".": ">", "/": "?", "=": "+"}
_NAMED = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_SPACE: "space",
    pygame.K_ESCAPE: "esc",
    pygame.K_TAB: "tab",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_INSERT: "insert",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    **{pygame.K_F1 + n: f"f{n + 1}" for n in range(12)},
}
_ARROW_SIGNS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "pageup": "PgUp", "pagedown": "PgDn"}
_MAC = sys.platform == "darwin"

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
COMMAND = pygame.KMOD_GUI if _MAC else pygame.KMOD_CTRL


def chord_of(event: pygame.Event) -> str | None:
    """The chord of a key press; None for a modifier alone or a key with no name."""
    name = _NAMED.get(event.key) or _DIGITS.get(event.scancode)
    if name is None:
        # A Russian layout gives Cyrillic keys: go by where the key is.
        name = chr(event.key) if 32 < event.key < 127 else _BY_PLACE.get(event.scancode)
    if name is None or event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) & ~COMMAND:
        return None
    shift = bool(event.mod & pygame.KMOD_SHIFT)
    if event.unicode and event.unicode in "<>?+[]=":  # Signs go by what they type, whatever it takes.
        name, shift = event.unicode, False
    elif shift and name in _SHIFTED:
        name, shift = _SHIFTED[name], False
    held = (("ctrl+", event.mod & COMMAND), ("alt+", event.mod & pygame.KMOD_LALT), ("shift+", shift))
    return "".join(prefix for prefix, down in held if down) + name


@cache
def chord_label(chord: str) -> str:
    """A chord as it is shown: "Ctrl+Z"."""
    parts = chord.replace("ctrl", "cmd" if _MAC else "ctrl").split("+")
    return "+".join(_ARROW_SIGNS.get(part, part.capitalize()) for part in parts)
