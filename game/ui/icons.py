"""Pixel icons, from the files in assets/icons."""

import tomllib
from functools import cache, lru_cache

import pygame

from game.base.paths import shipped
from game.render.theme import Colour


@cache
def _pictures() -> dict[str, str]:
    sheets = (
        path.read_text(encoding="utf-8") for path in sorted((shipped("assets") / "icons").glob("*.toml"))
    )
    return {name: picture for sheet in sheets for name, picture in tomllib.loads(sheet)["icons"].items()}


@lru_cache(maxsize=512)
def icon(name: str, colour: Colour, scale: int = 2) -> pygame.Surface:
    rows = _pictures()[name].split()
    surface = pygame.Surface((len(rows[0]) * scale, len(rows) * scale), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, char in enumerate(row):
            if char == "#":
                surface.fill(colour, (x * scale, y * scale, scale, scale))
    return surface
