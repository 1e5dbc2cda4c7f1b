"""The colour of each state of a rule, in a theme, close up and far out."""

import colorsys
import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.life.density import shares
from game.life.pattern import Grid
from game.life.rule import Rule, Shade
from game.render.theme import Colour, Theme, mix

LEAST_CONTRAST = 1.5
"""Of a rule's own colour against the board. It is low, because some marks are meant to be faint."""
_FAINTEST, _HOTTEST = 0.26, 1.7
"""Far out: the share of its colour that any cell shows, and the brightness at which a square is palest."""
_SAMPLES = 5000


def luminance(colour: Colour) -> float:
    weights = 0.2126, 0.7152, 0.0722
    return float(sum(weight * (value / 255) ** 2.2 for weight, value in zip(weights, colour, strict=True)))


def contrast(first: Colour, second: Colour) -> float:
    """From 1 for equally bright colours to 21 for black and white."""
    dark, light = sorted((luminance(first), luminance(second)))
    return (light + 0.05) / (dark + 0.05)


def _is_light(colour: Colour) -> bool:
    return luminance(colour) > 0.18


@lru_cache(maxsize=32)
def state_colours(theme: Theme, rule: Rule) -> tuple[Colour, ...]:
    """By state. State 0 is always the theme's own background."""
    shades = [rule.shade(state) for state in range(rule.states)]
    oldest = max(shade.age for shade in shades)
    on_light = _is_light(shades[0].rgb or (0, 0, 0))
    return theme.background, *(
        _legible(shade.rgb, on_light, theme.background) if shade.rgb else _inked(shade, oldest, theme)
        for shade in shades[1:]
    )


def _inked(shade: Shade, oldest: int, theme: Theme) -> Colour:
    if shade.ink != "dying":
        colour: Colour = getattr(theme, shade.ink)
        return colour
    age = shade.age / (oldest + 1)
    return mix(mix(theme.survivor, theme.glow, min(1.0, 1.5 * age)), theme.background, age**2 * 0.8)


def _legible(colour: Colour, on_light: bool, background: Colour) -> Colour:
    """A colour that was chosen for a light or a dark ground, with its hue kept, on this one."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(value / 255 for value in colour))
    if on_light != _is_light(background):  # What stood out most there still does.
        lightness = 1 - lightness
    away = -0.02 if _is_light(background) else 0.02
    while True:
        red, green, blue = (round(255 * value) for value in colorsys.hls_to_rgb(hue, lightness, saturation))
        if contrast((red, green, blue), background) >= LEAST_CONTRAST:
            return red, green, blue
        lightness = min(1, max(0, lightness + away))


def brightness(density: Grid, scale: int, lit: int) -> NDArray[np.float64]:
    """For each level of density, how bright it is in this picture, of which `lit` squares are not empty.

    Like a camera, it exposes for what it sees: a metapixel is 1% full and a fresh soup 35%, and both should
    show their detail. At 1 a square has a live cell's own colour, as have a few squares on an empty board.
    """
    share, flat = shares(scale), density.ravel()
    # Eight squares at a time, since most of a picture is usually empty.
    eights = flat[: flat.size // 8 * 8].view(np.uint64)[:: lit // (8 * _SAMPLES) | 1]
    eights = eights[eights != 0]
    sample = np.append(eights[:: len(eights) // _SAMPLES | 1].copy().view(np.uint8), flat[-7:])
    cells = np.bincount(sample, minlength=len(share)) * share
    # The density round a typical cell. Unlike a median it changes smoothly, so nothing flickers.
    typical = float(cells @ share / cells.sum()) if cells.any() else 1.0
    crowding, thinness = min(1, 25 * max(0, lit - 5) / flat.size), min(1, -math.log2(typical) / 5)
    exposed: NDArray[np.float64] = (1 - 0.4 * crowding * thinness) * (share / typical) ** 0.8
    return exposed


def ramps(theme: Theme, colours: tuple[Colour, ...], bright: NDArray[np.float64]) -> NDArray[np.uint8]:
    """Each of these colours at each brightness, as `[colour, level, channel]`. Level 0 is empty."""
    ground, full = np.array(theme.background, float), np.array(colours, float)[:, None]
    faint, hot = ground + (full - ground) * _FAINTEST, full
    if colours == (theme.survivor,):
        # The theme's other inks enrich the ramp, if they lie along the same way from the background.
        back, glow, survivor, newborn = map(
            luminance, (theme.background, theme.glow, *colours, theme.newborn)
        )
        if min(back, survivor) < glow < max(back, survivor):
            faint = (faint + theme.glow) / 2
        if min(back, newborn) < survivor < max(back, newborn):
            hot = np.array([[theme.newborn]], float)
    rising, beyond = np.minimum(bright, 1)[:, None], np.clip((bright - 1) / (_HOTTEST - 1), 0, 1)[:, None]
    shown = faint + (full - faint) * rising + (hot - full) * beyond
    shown[:, 0] = ground
    return np.asarray(shown.round(), np.uint8)
