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
_ALT_GR = {pygame.KSCAN_5: "[", pygame.KSCAN_MINUS: "]", pygame.KSCAN_8: "[", pygame.KSCAN_9: "]"}
"""Where French and German keyboards keep their brackets."""
_AZERTY = {(pygame.KSCAN_6, False): "-", (pygame.KSCAN_COMMA, True): ".", (pygame.KSCAN_M, True): "?"}
"""Signs by place and Shift. Text input is off outside text fields, so SDL cannot say what a key types."""
_SHIFTED_ELSEWHERE = {
    (ord("."), pygame.KSCAN_SLASH): "?",  # Russian, on the key that has it printed.
    (ord("ß"), pygame.KSCAN_MINUS): "?",
    (ord("<"), pygame.KSCAN_NONUSBACKSLASH): ">",
}
_MAC_OWN = ("m", "h", "q", "w")
"""With Cmd alone, these are the system's: minimise, hide, quit and close."""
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
    """The chord of a key press; None for a modifier alone, a key with no name, or one left to the system."""
    if sign := _sign(event):
        return sign
    name = _NAMED.get(event.key) or _DIGITS.get(event.scancode)
    if name is None:
        # A Russian layout gives Cyrillic keys: go by where the key is.
        name = chr(event.key) if 32 < event.key < 127 else _BY_PLACE.get(event.scancode)
    if name is None or event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) & ~COMMAND:
        return None
    command, alt, shift = (event.mod & mask for mask in (COMMAND, pygame.KMOD_LALT, pygame.KMOD_SHIFT))
    if _MAC and command and not shift and name in _MAC_OWN:
        return None
    if event.mod & pygame.KMOD_RALT:  # AltGr may report as Ctrl with Alt.
        command = False
    if event.scancode in _DIGITS and shift and _is_azerty():  # Its digits are typed with Shift.
        shift = False
    elif event.unicode and event.unicode in "<>?+[]=":  # Signs go by what they type, whatever it takes.
        name, shift = event.unicode, False
    elif shift and name in _SHIFTED:
        name, shift = _SHIFTED[name], False
    # On a Mac, Option types characters.
    held = (("ctrl+", command), ("alt+", alt and not _MAC), ("shift+", shift))
    return "".join(prefix for prefix, down in held if down) + name


def _sign(event: pygame.Event) -> str | None:
    """A sign that this layout keeps on a key with another name."""
    if event.mod & (pygame.KMOD_RALT | pygame.KMOD_MODE):
        return _ALT_GR.get(event.scancode)
    if event.mod & pygame.KMOD_SHIFT and (sign := _SHIFTED_ELSEWHERE.get((event.key, event.scancode))):
        return sign
    sign = _AZERTY.get((event.scancode, bool(event.mod & pygame.KMOD_SHIFT)))
    return sign if sign and not event.mod & COMMAND and (event.unicode == sign or _is_azerty()) else None


def _is_azerty() -> bool:
    """Whether A is where QWERTY has Q. The wrapper is indexed by key, and holds a value for each place."""
    return pygame.key.ScancodeWrapper(place == pygame.KSCAN_Q for place in range(512))[pygame.K_a]


def other_meaning(chord: str) -> str | None:
    """A Mac's key marked "delete" is Backspace. It deletes where there is something to delete."""
    return "delete" if _MAC and chord == "backspace" else None


@cache
def chord_label(chord: str) -> str:
    """A chord as it is shown: "Ctrl+Z"."""
    parts = chord.replace("ctrl", "cmd" if _MAC else "ctrl").split("+")
    return "+".join(_ARROW_SIGNS.get(part, part.capitalize()) for part in parts)
