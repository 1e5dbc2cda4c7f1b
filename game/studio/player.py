"""Playing a demo: the picture of any moment, at any size."""

from bisect import bisect_right
from dataclasses import replace
from functools import partial
from time import perf_counter

import pygame
from pygame import Rect

from game.base.jobs import Cancelled, Progress, unwatched
from game.life.board import Snapshot
from game.life.engine import new_board
from game.life.lattice import SQUARE
from game.play.timeline import Script, Timeline
from game.render.camera import Camera, View
from game.render.overlay import Overlay
from game.render.painter import FADE_SECONDS, Painter
from game.render.plane import Real
from game.render.theme import Theme, themes
from game.studio.camera_path import CameraPath
from game.studio.demo import Demo, Framing, Highlight
from game.studio.encoding.clip import Size
from game.studio.marks.callouts import draw_callouts
from game.studio.marks.captions import caption_share, draw_caption, draw_counter, generation_words, layout
from game.studio.marks.cards import draw_card
from game.studio.marks.goals import checklist, draw_goals
from game.studio.marks.rulers import draw_rulers, ruler_room
from game.studio.on_show import OnShow, Programme
from game.studio.schedule import Schedule

_ANY_SIZE = 1280, 720
_GLOW_GENERATIONS = 6
_JUMP_SECONDS = 1.01
"""A longer step in time is a jump, after which the afterglow is built anew."""


class Player:
    """Making one loads the engine. Painting may raise `OutOfRoom`."""

    def __init__(self, demo: Demo) -> None:
        self.demo, self.duration = demo, demo.seconds
        self._schedule = Schedule(demo.cues)
        self._edits = [
            (cue.time, generation, edit)
            for cue, generation in zip(demo.cues, self._schedule.at_cues, strict=True)
            for edit in cue.edits
        ]
        self._programme = Programme(demo)
        self._script = Script(new_board(demo.world, demo.start).snapshot())
        self._timeline = Timeline(self._script)
        self._made = 0
        self._snapshot: tuple[tuple[int, int], Snapshot] | None = None
        self._painter = Painter(smooth=True)
        self._camera_path: tuple[Size, CameraPath] | None = None
        self._painted: float | None = None
        self._state: object = None

    def generation(self, seconds: float) -> int:
        return self._schedule.generation(seconds)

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

    def position(self, seconds: float) -> Real:
        """The generation, with the share of the way to the next."""
        return self._schedule.position(seconds)

    def on_show(self, seconds: float) -> OnShow:
        return self._programme.at(seconds)

    def camera(self, seconds: float, size: Size) -> Camera:
        return self._path(size).camera(seconds)

    def framing(self, seconds: float) -> Framing:
        """The view that the cues ask for, whatever the picture's shape."""
        views = (cue.view for cue in reversed(self.demo.cues) if cue.view and cue.time <= seconds)
        path, (w, h) = self._path(_ANY_SIZE), _ANY_SIZE
        camera, room = path.unsnapped(seconds), path.room(seconds)
        middle = camera.panned((room.left + room.right - w) / 2, (room.top + room.bottom - h) / 2)
        return next(views, self.demo.opening)._replace(u=middle.u, v=middle.v)

    def room(self, seconds: float, size: Size) -> Rect:
        """The part of a picture that views are fitted into."""
        return self._path(size).room(seconds)

    def paint(
        self,
        surface: pygame.Surface,
        seconds: float,
        theme: Theme | None = None,
        camera: Camera | None = None,
    ) -> View:
        """Fill the surface with a moment, which may be earlier than the last. Loop with `% duration`."""
        theme, size = theme or themes()[self.demo.theme], surface.get_size()
        unsnapped = camera or self._path(size).unsnapped(seconds)
        camera, board = camera or self.camera(seconds, size), self.board(seconds)
        if self._painted is None or not 0 <= seconds - self._painted <= _JUMP_SECONDS:
            self._kindle(surface, seconds, camera, theme)
        self._painted, self._state = seconds, self._state_at(seconds, size)
        shown, generation = self.on_show(seconds), self.generation(seconds)
        view = self._painter.paint(
            surface,
            board,
            camera,
            theme if shown.look.ages else replace(theme, newborn=theme.survivor),
            generation,
            seconds,
            afterglow=_glows(shown),
            ruled=shown.look.grid,
            copies=shown.look.copies,
        )
        overlay = Overlay(surface, view, self.demo.world, theme)
        if shown.fates:
            overlay.fates(board)
        if self.demo.trace:
            draw_goals(overlay, self.demo.trace, generation)
        for highlight in shown.highlights:
            _draw_highlight(overlay, highlight)
        draw_callouts(overlay, shown.callouts, self.position(seconds), unsnapped, self.room(seconds, size))
        self._draw_words(overlay, shown, generation)
        return view

    def holds(self, seconds: float, size: Size, progress: Progress = unwatched) -> bool:
        """Whether the picture painted last serves for this slightly later moment too."""
        self.board(seconds, progress)
        if self._painted is None or self._state != self._state_at(seconds, size):
            return False
        if self._painter.fading(self._painted) and _glows(self.on_show(seconds)):
            return False
        self._painted = seconds
        return True

    def _draw_words(self, overlay: Overlay, shown: OnShow, generation: int) -> None:
        surface, theme, place = overlay.surface, overlay.theme, shown.look.caption_place
        if shown.look.axes:
            draw_rulers(overlay)
        if shown.card:
            draw_card(surface, shown.card, theme)
        draw_caption(surface, shown.caption, place, theme)
        if self.demo.counter and not shown.card:
            corner = ruler_room(surface.size) if shown.look.axes else (0, 0)
            draw_counter(surface, corner, generation_words(generation), place, theme)

    def _path(self, size: Size) -> CameraPath:
        if self._camera_path is None or self._camera_path[0] != size:
            tallest = max((layout(cue.caption or "", size).height for cue in self.demo.cues), default=0)
            room = partial(self._room, size, min(tallest, size[1] // 3))
            self._camera_path = size, CameraPath(self.demo, self._schedule, size, room)
        return self._camera_path[1]

    def _room(self, size: Size, caption_height: int, seconds: float) -> Rect:
        """What the captions, the rulers and a list of goals leave of the picture."""
        (w, h), look = size, self._programme.look(seconds)
        left, top = ruler_room(size) if look.axes else (0, 0)
        if self.demo.trace:
            goals = checklist(self.demo.trace.level, size).rect
            left, top = (goals.right, top) if goals.right < w // 2 else (left, goals.bottom)
        share, bottom = caption_share(look.caption_place, size), h
        if caption_height and share > 0.6:
            bottom = round(share * (h - caption_height))
        elif caption_height and share < 0.4:
            top += caption_height + round(share * (h - caption_height))
        return Rect(left, top, max(1, w - left), max(1, bottom - top))

    def _state_at(self, seconds: float, size: Size) -> object:
        """All that decides a picture, but for the theme and the afterglow's fading."""
        shown = self.on_show(seconds)
        flown = self.position(seconds) if any(any(callout.drift) for callout in shown.callouts) else None
        return self._made, self.generation(seconds), self.camera(seconds, size), shown, flown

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
        self._painter = Painter(smooth=True)
        now = self.generation(seconds)
        recent = (seconds - n * FADE_SECONDS / 50 for n in range(1, 51))
        stepped = next((time for time in recent if self.generation(time) != now), seconds - FADE_SECONDS)
        if self.generation(stepped) <= now and camera.zoom > 0.5:
            for generation in range(max(0, now - _GLOW_GENERATIONS), now + 1):
                self._painter.paint(surface, self._board_at(generation), camera, theme, generation, stepped)


def _glows(shown: OnShow) -> bool:
    return shown.look.afterglow and not shown.fates


def _draw_highlight(overlay: Overlay, highlight: Highlight) -> None:
    cells, colour = overlay.shown(highlight.cells), getattr(overlay.theme, highlight.colour)
    if highlight.mark != "outline":
        overlay.mark(cells, colour, "ring" if highlight.mark == "ring" else "cross")
    elif cells and len(cells) == cells.box.area and overlay.view.lattice is SQUARE:
        overlay.frame(cells.box, colour)
    else:
        overlay.border(cells, colour)
