"""Playing a demo: the picture of any moment, at any size."""

from bisect import bisect_right
from time import perf_counter

import pygame

from game.base.i18n import _
from game.base.jobs import Cancelled, Progress, unwatched
from game.life.board import Snapshot
from game.life.engine import new_board
from game.life.lattice import SQUARE
from game.play.timeline import Script, Timeline
from game.render.camera import Camera
from game.render.overlay import Overlay
from game.render.painter import FADE_SECONDS, Painter
from game.render.theme import Theme, themes
from game.studio.captions import draw_caption, draw_label, layout
from game.studio.clip import Size
from game.studio.demo import Cue, Demo, Highlight
from game.studio.dolly import Dolly
from game.studio.pace import Pace

_GLOW_GENERATIONS = 6
_JUMP_SECONDS = 1.01
"""A longer step in time is a jump, after which the afterglow is built anew."""


class Player:
    """Making one loads the engine. Painting may raise `OutOfRoom`."""

    def __init__(self, demo: Demo) -> None:
        self.demo, self.duration = demo, demo.seconds
        self._pace = Pace(demo.cues)
        self._edits = [
            (cue.time, generation, edit)
            for cue, generation in zip(demo.cues, self._pace.at_cues, strict=True)
            for edit in cue.edits
        ]
        self._captions = [cue for cue in demo.cues if cue.caption is not None]
        self._highlights = [cue for cue in demo.cues if cue.highlights is not None]
        self._fates = [cue for cue in demo.cues if cue.fates is not None]
        self._script = Script(new_board(demo.world, demo.start).snapshot())
        self._timeline = Timeline(self._script)
        self._made = 0
        self._snapshot: tuple[tuple[int, int], Snapshot] | None = None
        self._painter = Painter()
        self._dolly: tuple[Size, Dolly] | None = None
        self._painted: float | None = None
        self._look: object = None

    def generation(self, seconds: float) -> int:
        return self._pace.generation(seconds)

    def board(self, seconds: float, progress: Progress = unwatched) -> Snapshot:
        """The cells at a moment."""
        self._make_edits(bisect_right(self._edits, seconds, key=lambda entry: entry[0]), progress)
        return self._board_at(self.generation(seconds), progress)

    def ready(self, seconds: float, patience: float = 0.02) -> bool:
        """Work toward a moment for about `patience` seconds; True once `paint` has little left to do."""
        deadline, asked = perf_counter() + patience, 0

        def watch(_done: float) -> None:
            nonlocal asked
            asked += 1
            if asked > 1 and perf_counter() > deadline:
                raise Cancelled

        try:
            self.board(seconds, watch)
        except Cancelled:
            return False
        return True

    def camera(self, seconds: float, size: Size) -> Camera:
        if self._dolly is None or self._dolly[0] != size:
            footer = max((layout(_(cue.caption or ""), size).height for cue in self._captions), default=0)
            self._dolly = size, Dolly(self.demo, self._pace, size, min(footer, size[1] // 3))
        return self._dolly[1].camera(seconds)

    def paint(self, surface: pygame.Surface, seconds: float, theme: Theme | None = None) -> None:
        """Fill the surface with a moment, which may be earlier than the last. Loop with `% duration`."""
        theme = theme or themes()[self.demo.theme]
        camera, board = self.camera(seconds, surface.get_size()), self.board(seconds)
        generation = self.generation(seconds)
        if self._painted is None or not 0 <= seconds - self._painted <= _JUMP_SECONDS:
            self._kindle(surface, seconds, camera, theme)
        self._painted, self._look = seconds, self._look_at(seconds, surface.get_size())
        fates = self._shows_fates(seconds)
        view = self._painter.paint(surface, board, camera, theme, generation, seconds, afterglow=not fates)
        overlay = Overlay(surface, view, self.demo.world, theme)
        if fates:
            overlay.fates(board)
        for cue in _current(self._highlights, seconds):
            for highlight in cue.highlights or ():
                _draw_highlight(overlay, highlight)
        for cue in _current(self._captions, seconds):
            draw_caption(surface, _(cue.caption or ""), theme)
        if self.demo.counter:
            draw_label(surface, _("Generation {n:,}").format(n=generation), theme)

    def holds(self, seconds: float, size: Size, progress: Progress = unwatched) -> bool:
        """Whether the picture painted last serves for this slightly later moment too."""
        self.board(seconds, progress)
        if self._painted is None or self._look != self._look_at(seconds, size):
            return False
        if self._painter.fading(self._painted) and not self._shows_fates(seconds):
            return False
        self._painted = seconds
        return True

    def _look_at(self, seconds: float, size: Size) -> object:
        """All that decides a picture, but for the theme and the afterglow's fading."""
        cues = _current(self._highlights, seconds), _current(self._captions, seconds)
        return (
            self._made,
            self.generation(seconds),
            self.camera(seconds, size),
            self._shows_fates(seconds),
            cues,
        )

    def _shows_fates(self, seconds: float) -> bool:
        return any(cue.fates for cue in _current(self._fates, seconds, for_ever=True))

    def _make_edits(self, count: int, progress: Progress) -> None:
        if count < self._made:
            self._made = 0
            self._timeline.rewrite(self._script, 0)
        for _time, generation, edit in self._edits[self._made : count]:
            self._timeline.seek(generation, progress)
            self._timeline.edit(edit)
            self._made += 1

    def _board_at(self, generation: int, progress: Progress = unwatched) -> Snapshot:
        if self._snapshot is None or self._snapshot[0] != (self._made, generation):
            self._timeline.seek(generation, progress)
            self._snapshot = (self._made, generation), self._timeline.board.snapshot()
        return self._snapshot[1]

    def _kindle(self, surface: pygame.Surface, seconds: float, camera: Camera, theme: Theme) -> None:
        """Show a new painter the last few generations, so that it glows as if it had seen them played."""
        self._painter = Painter()
        now = self.generation(seconds)
        recent = (seconds - n * FADE_SECONDS / 50 for n in range(1, 51))
        stepped = next((time for time in recent if self.generation(time) != now), seconds - FADE_SECONDS)
        if self.generation(stepped) <= now:
            for generation in range(max(0, now - _GLOW_GENERATIONS), now + 1):
                self._painter.paint(surface, self._board_at(generation), camera, theme, generation, stepped)


def _current(cues: list[Cue], seconds: float, for_ever: bool = False) -> list[Cue]:
    """The latest of these cues, if there is one and it still lasts."""
    begun = bisect_right(cues, seconds, key=lambda cue: cue.time)
    return [cue for cue in cues[max(0, begun - 1) : begun] if for_ever or seconds < cue.time + cue.lasts]


def _draw_highlight(overlay: Overlay, highlight: Highlight) -> None:
    cells, colour = overlay.shown(highlight.cells), getattr(overlay.theme, highlight.colour)
    if highlight.mark != "outline":
        overlay.mark(cells, colour, "ring" if highlight.mark == "ring" else "cross")
    elif cells and len(cells) == cells.box.area and overlay.view.lattice is SQUARE:
        overlay.frame(cells.box, colour)
    else:
        overlay.border(cells, colour)
