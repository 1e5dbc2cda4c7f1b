"""Why a machine failed a case."""

from dataclasses import dataclass
from typing import Literal

from game.life.lattice import Point


@dataclass(frozen=True)
class Failure:
    """Something that went wrong, with when and where to look for it."""

    kind: Literal["bit", "damage", "debris", "stray", "restless"]
    message: str
    generation: int
    point: Point
    part: int | None = None
    """The damaged part's index in the player's machine."""
    port: str | None = None
    bit: int | None = None
    """Counted from 0. It may lie before or after the tape."""
