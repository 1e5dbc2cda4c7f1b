"""A demo's timeline: a track to scrub along, with a mark for each cue."""

from collections.abc import Callable, Iterator

from pygame import Rect

from game.base.i18n import _
from game.render.strokes import Pixel
from game.render.text import CHAR, cut
from game.studio.demo import Cue, Demo
from game.ui.frame import Ui
from game.ui.widgets import face, sliding

FPS = 30
"""The frames that the player steps through are those of an MP4."""
_SNAP = 4
"""Pixels within which the pointer means a cue."""
_MOST_TOLD = 4


def draw_timeline(ui: Ui, rect: Rect, demo: Demo, seconds: float, seek: Callable[[float], object]) -> None:
    """Marks above the track are for words and callouts; those below, for the board and the camera."""
    face(ui, rect, hover=False, focus=ui.focused("time"), flat=True)
    track, theme = rect.inflate(-2 * CHAR, 0), ui.theme

    def x_of(time: float) -> int:
        return track.x + round((track.w - 1) * min(1, time / demo.seconds))

    def near(at: Pixel) -> list[Cue]:
        """The cues of the moment that is marked nearest to a pixel, if it is near."""
        nearest = min(demo.cues, key=lambda cue: abs(x_of(cue.time) - at[0]), default=None)
        close = nearest and abs(x_of(nearest.time) - at[0]) <= _SNAP
        return [cue for cue in demo.cues if close and nearest and cue.time == nearest.time]

    pointed = near(ui.mouse) if ui.mouse and ui.hover == "time" else []
    ui.fill(Rect(track.x, track.centery - 1, track.w, 3), theme.frame)
    ui.fill(Rect(track.x, track.centery - 1, x_of(seconds) - track.x, 3), theme.accent)
    for x, above in {(x_of(cue.time), above) for cue in demo.cues for above in _rows(cue)}:
        colour = (
            theme.text if pointed and x == x_of(pointed[0].time) else theme.target if above else theme.zone
        )
        ui.fill(Rect(x - 1, track.centery + (-10 if above else 4), 3, 7), colour)
    ui.fill(Rect(x_of(seconds) - 1, rect.y + 1, 3, rect.h - 2), theme.text)

    tip = "\n".join([f"time = {pointed[0].time:g}", *map(_summary, pointed[:_MOST_TOLD])]) if pointed else ""
    frames = round(demo.seconds * FPS)
    spot = sliding("time", track, round(seconds * FPS), frames, lambda frame: seek(frame / FPS), tip)
    scrub = spot.drag

    def drag(at: Pixel) -> None:
        """The marks are magnetic."""
        if cues := near(at):
            seek(cues[0].time)
        elif scrub:
            scrub(at)

    spot.press, spot.drag = lambda at, _button: drag(at), drag
    spot.tip_at = Rect(x_of(pointed[0].time), rect.y, 1, rect.h) if pointed else None
    ui.add(spot)


def _rows(cue: Cue) -> Iterator[bool]:
    """Whether the cue has a mark above the track, below it, or both."""
    moves = any(value is not None for value in (cue.generation, cue.step, cue.speed, cue.view, cue.follow))
    says = cue.callouts or cue.removes or (cue.caption, cue.card, cue.highlights) != (None, None, None)
    if says:
        yield True
    if moves or cue.edits or not says:
        yield False


def _summary(cue: Cue) -> str:
    keys = _("Line {n}: {keys}").format(n=cue.line, keys=", ".join(cue.keys))
    words = cue.caption or (cue.card and cue.card.title) or next((each.text for each in cue.callouts), "")
    return f"{keys}\n{cut(' '.join(words.split()), 40 * CHAR)}" if words else keys
