"""Things to try on an empty board."""

from functools import lru_cache
from typing import NamedTuple

from game.base.i18n import N_
from game.life.world import World
from game.play.stamps import Stamp, builtin_stamps_for

_IDEAS = {
    "gun": N_("Fire a glider gun"),
    "r-pentomino": N_("Let 5 cells run wild"),
    "pulsar": N_("Watch a pulsar beat"),
    "replicator": N_("Grow a replicator"),
    "wire-display": N_("Send electrons down a wire"),
    "ant": N_("Let an ant loose"),
    "ant-pair": N_("Let two ants meet"),
}
_MOST = 3


class Suggestion(NamedTuple):
    """A stamp that is worth running, and the words that offer it."""

    text: str
    stamp: Stamp


@lru_cache(maxsize=4)
def suggestions(world: World) -> list[Suggestion]:
    """Those that work under the world's rule and have room in it."""
    room = world.rect.grown(-2)
    stamps = {stamp.id: stamp for stamp in builtin_stamps_for(world.rule)}
    return [
        Suggestion(text, stamp)
        for id, text in _IDEAS.items()
        if (stamp := stamps.get(id)) and stamp.pattern.box.w <= room.w and stamp.pattern.box.h <= room.h
    ][:_MOST]
