"""What a demo has on show at each moment, besides its cells."""

from bisect import bisect_right
from typing import NamedTuple

from game.studio.demo import Callout, Cue, Demo, Highlight, Look, TitleCard


class OnShow(NamedTuple):
    """All that is drawn over the board at one moment, and how the board itself looks."""

    look: Look
    fates: bool
    highlights: tuple[Highlight, ...]
    callouts: tuple[Callout, ...]
    card: TitleCard | None
    caption: str


class Programme:
    """A demo's cues, sorted by what they put on show."""

    def __init__(self, demo: Demo) -> None:
        self._looks = [Cue(0, look=demo.look), *(cue for cue in demo.cues if cue.look)]
        self._fates = [cue for cue in demo.cues if cue.fates is not None]
        self._highlights = [cue for cue in demo.cues if cue.highlights is not None]
        self._cards = [cue for cue in demo.cues if cue.card is not None]
        self._captions = [cue for cue in demo.cues if cue.caption is not None]
        self._callouts = _callout_spans(demo)

    def look(self, seconds: float) -> Look:
        return _latest(self._looks, seconds).look or Look()

    def at(self, seconds: float) -> OnShow:
        return OnShow(
            self.look(seconds),
            bool(_latest(self._fates, seconds).fates),
            _lasting(self._highlights, seconds).highlights or (),
            tuple(callout for start, end, callout in self._callouts if start <= seconds < end),
            _lasting(self._cards, seconds).card or None,
            _lasting(self._captions, seconds).caption or "",
        )


_NO_CUE = Cue(0)


def _latest(cues: list[Cue], seconds: float) -> Cue:
    begun = bisect_right(cues, seconds, key=lambda cue: cue.time)
    return cues[begun - 1] if begun else _NO_CUE


def _lasting(cues: list[Cue], seconds: float) -> Cue:
    cue = _latest(cues, seconds)
    return cue if seconds < cue.time + cue.lasts else _NO_CUE


def _callout_spans(demo: Demo) -> list[tuple[float, float, Callout]]:
    """Each callout with its start and its end, found by going back from the last cue."""
    spans: list[tuple[float, float, Callout]] = []
    removed_at: dict[str, float] = {}
    for cue in reversed(demo.cues):
        end = cue.time + cue.lasts
        spans += [(cue.time, min(end, removed_at.get(each.kind, end)), each) for each in cue.callouts[::-1]]
        removed_at |= dict.fromkeys(cue.removes, cue.time)
    return spans[::-1]
