"""Pictures to breed for: words, and a few shapes that can be drawn at any size."""

import math
import tomllib
import unicodedata
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.base.errors import GliderError, quoted
from game.base.i18n import N_, _
from game.base.paths import shipped
from game.breeder.aims import MAX_BOX
from game.life.pattern import Cell, Grid, Pattern

Curve = NDArray[np.complex128]

MOST_LETTERS = 12
SHAPE_SIDE = 28
_LOOK_ALIKES = str.maketrans("АВЕКМНОРСТХІ’", "ABEKMHOPCTXI'")
_TURN = np.linspace(0, 2 * math.pi, 2000)


def word_picture(word: str, room: int = MAX_BOX) -> Pattern:
    """The word in capitals: at double size, which survives a few wrong cells, if that fits the room."""
    text = " ".join(unicodedata.normalize("NFC", word).split())
    if not 1 <= len(text) <= MOST_LETTERS:
        raise GliderError(_("a word has 1 to {n} characters").format(n=MOST_LETTERS))
    parts = []
    for char in text.upper():
        letter = _letters().get(char.translate(_LOOK_ALIKES))
        if letter is None:
            message = _("there is no letter {char}; use Latin or Cyrillic letters, and digits")
            raise GliderError(message.format(char=quoted(char)))
        parts += [letter, np.zeros((len(letter), 2), np.uint8)]
    cells = np.hstack(parts[:-1])
    doubled = cells.repeat(2, 0).repeat(2, 1)
    return Pattern.from_grid(doubled if max(doubled.shape) <= room else cells).cropped()


@cache
def _letters() -> dict[str, Grid]:
    sheet = tomllib.loads((shipped("assets") / "font" / "letters.toml").read_text(encoding="utf-8"))
    letters = {" ": np.zeros((7, 1), np.uint8)}
    for chars, text in sheet["letters"].items():
        for char, *rows in zip(chars, *map(str.split, text.splitlines()), strict=True):
            letters[char] = np.array([[mark == "#" for mark in row] for row in rows], np.uint8)
    return letters


def _heart() -> Curve:
    down = -13 * np.cos(_TURN) + 5 * np.cos(2 * _TURN) + 2 * np.cos(3 * _TURN) + np.cos(4 * _TURN)
    return np.array(16 * np.sin(_TURN) * abs(np.sin(_TURN)) ** 1.5 + 1j * down)


def _star() -> Curve:
    corners = [-1j * (0.45 if n % 2 else 1) * np.exp(1j * math.pi * n / 5) for n in range(11)]
    return np.array(np.interp(_TURN, np.linspace(0, 2 * math.pi, 11), corners), complex)


def _smile() -> Curve:
    ring = np.exp(1j * _TURN)
    eyes = [x + 1j * np.linspace(-0.45, -0.2, 50) for x in (-0.33, 0.33)]
    return np.concatenate([ring, 0.55 * ring[130:870], *eyes])


def _spiral() -> Curve:
    return np.array(_TURN * np.exp(2.25j * _TURN))


SHAPES: dict[str, Callable[[], Curve]] = {
    N_("Heart"): _heart,
    N_("Smile"): _smile,
    N_("Star"): _star,
    N_("Spiral"): _spiral,
}


@cache
def shape_picture(name: str, side: int = SHAPE_SIDE) -> Pattern:
    """One of `SHAPES` as a line that fits a square, drawn with a thicker pen if there is room."""
    curve, pen = SHAPES[name](), 2 if side >= 24 else 1
    xs, ys = curve.real - curve.real.min(), curve.imag - curve.imag.min()
    scale = (side - pen) / max(xs.max(), ys.max())
    cells: list[Cell] = []
    for x, y in zip(*(np.rint(axis * scale).astype(int).tolist() for axis in (xs, ys)), strict=True):
        if len(cells) > 1 and abs(x - cells[-2][0]) == abs(y - cells[-2][1]) == 1:
            cells[-1] = x, y  # A diagonal step needs no cell in its corner.
        elif cells[-1:] != [(x, y)]:
            cells.append((x, y))
    grid = Pattern.of(cells).grid()
    if name != "Spiral":  # Rounding leaves the two halves unlike.
        half = grid.shape[1] // 2
        grid = np.hstack((grid[:, : grid.shape[1] - half], grid[:, :half][:, ::-1]))
    line = Pattern.from_grid(grid)
    return Pattern.united(line.moved(dx, dy) for dx in range(pen) for dy in range(pen))
