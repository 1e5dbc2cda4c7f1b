"""Which of the game's tunes a demo's cues make."""

from collections.abc import Iterator

from game.play.edits import Erase, Wipe
from game.studio.demo import Cue, Demo


def tunes_of(demo: Demo) -> Iterator[tuple[float, str]]:
    """Each tune with its moment, in order. A cue makes one at most."""
    running = False
    for cue in demo.cues:
        if name := _tune(cue, running) if cue.sound is None else cue.sound:
            yield cue.time, name
        running = running if cue.speed is None else bool(cue.speed)


def _tune(cue: Cue, was_running: bool) -> str:
    """What the game would play for the like, the weightiest first."""
    if cue.card:
        return "star"
    if cue.edits:
        return "erase" if isinstance(cue.edits[-1], Erase | Wipe) else "stamp"
    if cue.speed is not None and bool(cue.speed) != was_running:
        return "run" if cue.speed else "pause"
    if cue.step is not None or cue.generation is not None:
        return "run" if cue.over else "click"
    return "notice" if cue.callouts or cue.highlights else ""
