"""Colour themes, read from assets/themes."""

import tomllib
from dataclasses import dataclass
from functools import cache

from game.base.paths import shipped

Colour = tuple[int, int, int]

DEFAULT_THEME = "phosphor"


@dataclass(frozen=True)
class Theme:
    """The colours of the board and of the interface."""

    id: str
    name: str
    order: int
    frames: str
    """The lines round panels: "single" or "double"."""
    background: Colour
    outside: Colour
    grid: Colour
    newborn: Colour
    survivor: Colour
    glow: Colour
    second: Colour
    """Immigration's other colour, and the dying cells of Generations rules."""
    edge: Colour
    zone: Colour
    target: Colour
    danger: Colour
    panel: Colour
    well: Colour
    frame: Colour
    text: Colour
    dim: Colour
    accent: Colour
    bad: Colour

    def __hash__(self) -> int:
        """Themes key several caches, many times a frame."""
        return hash(self.id)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """The colour `share` of the way from a to b."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


@cache
def themes() -> dict[str, Theme]:
    """Every theme by its id, in menu order."""
    found = []
    for path in (shipped("assets") / "themes").glob("*.toml"):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        colours = {key: _colour(value) for key, value in (data["board"] | data["interface"]).items()}
        found.append(Theme(path.stem, data["name"], data["order"], data["frames"], **colours))
    return {theme.id: theme for theme in sorted(found, key=lambda theme: theme.order)}


def _colour(text: str) -> Colour:
    red, green, blue = bytes.fromhex(text.removeprefix("#"))
    return red, green, blue
