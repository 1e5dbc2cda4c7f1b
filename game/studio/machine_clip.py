"""A machine at work, as a clip that loops without a seam, under its title and scores."""

from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import pygame

from game.base.errors import GliderError
from game.base.i18n import _, number
from game.base.jobs import Progress, unwatched
from game.circuits.judging.judge import judge_machine
from game.circuits.judging.looping import find_loop
from game.circuits.lanes import CLOCK, Port
from game.circuits.parts import Machine, bounds
from game.circuits.scores import SCORE_NAMES
from game.circuits.tracing import trace
from game.circuits.wiring import Floor, Wiring
from game.life.pattern import Rect
from game.life.pattern_view import PatternView
from game.puzzles.circuit_levels import contract_of
from game.puzzles.level import Level
from game.render.camera import Camera, View
from game.render.circuit_marks import draw_bodies, draw_floor, draw_gliders, draw_wiring
from game.render.overlay import Overlay
from game.render.painter import Painter
from game.render.text import CHAR, LINE, cut, lettering
from game.render.theme import Theme
from game.studio.encoding.clip import Clip, Size, check_writable
from game.studio.encoding.encoders import encoding, save_png
from game.studio.encoding.pixels import new_canvas, pixels_of
from game.studio.sound.soundtrack import Soundtrack

_TICK_SECONDS = 1.2
_AFTERGLOW_FRAMES = 6
_CLEARING = 14
"""Cells round the machine."""
_MARGIN = 12
"""Pixels round the board, for the ports on its edge."""


def render_machine(
    level: Level,
    machine: Machine,
    path: Path,
    size: Size,
    fps: int,
    theme: Theme,
    progress: Progress = unwatched,
    seconds: float | None = None,
    soundtrack: Soundtrack | None = None,
) -> None:
    """Write one lap, or `seconds` of laps; a PNG shows the moment that they end. Safe in a `Job`."""
    clip = Clip(path, size, fps)
    check_writable(path)
    scene = _Scene(level, machine, theme, progress)
    per_tick = max(1, round(_TICK_SECONDS * clip.fps))
    frames = scene.frames(size, per_tick)
    if clip.kind == ".png":
        save_png(
            next(islice(frames, round((seconds or 0) * clip.fps) % (scene.ticks * per_tick), None)), path
        )
        return
    length = scene.ticks * per_tick if seconds is None else max(1, round(seconds * clip.fps))
    with encoding(clip, soundtrack=soundtrack) as encoder:
        for done, canvas in enumerate(islice(frames, length)):
            progress(done / length)
            encoder.write(pixels_of(canvas))


class _Scene:
    def __init__(self, level: Level, machine: Machine, theme: Theme, progress: Progress) -> None:
        contract = contract_of(level)
        verdict = judge_machine(contract, machine, lambda _share: progress(0))
        if verdict.scores is None or verdict.warm is None:
            raise GliderError(
                _("only a machine that passes can be recorded. {why}").format(why=verdict.explanation)
            )
        self._level, self._theme, self._scores = level, theme, verdict.scores
        self._parts = (*machine, *contract.fixed_machine)
        self._wiring = trace(contract.floor, self._parts)
        self._close_up = _close_up(self._wiring, self._parts)
        self._start, self.ticks = find_loop(contract, machine, verdict.warm, progress)

    def frames(self, size: Size, per_tick: int) -> Iterator[pygame.Surface]:
        """For ever. The canvas is the same one each time."""
        canvas, painter, world = new_canvas(size), Painter(), self._level.world
        stage = canvas.subsurface(self._draw_heading(canvas))
        room = max(1, stage.width - 2 * _MARGIN), max(1, stage.height - 2 * _MARGIN)
        camera, lap = Camera.fitting(self._close_up.rect, world.rule.lattice, room), self.ticks * per_tick
        overlay = Overlay(stage, View(camera, world.rule.lattice, stage.size), world, self._theme)
        window = overlay.pixel_box(self._close_up.rect)
        board, reached = self._start.thaw(), 0
        # The end of the lap before is painted first, so that the first frame has its afterglow.
        for frame in count(-_AFTERGLOW_FRAMES):
            generation = frame % lap * CLOCK // per_tick
            if generation < reached:
                board, reached = self._start.thaw(), 0
            board.step(generation - reached)
            reached, cells = generation, PatternView(world, board.cells(self._close_up.rect))
            stage.fill(self._theme.outside)
            stage.set_clip(window)
            painter.paint(stage, cells, camera, self._theme, frame + _AFTERGLOW_FRAMES, edges=False)
            draw_floor(overlay, Floor(world.rect, obstacles=self._wiring.floor.obstacles))
            draw_wiring(overlay, self._wiring, faint=True)
            draw_bodies(overlay, self._parts)
            draw_gliders(overlay, self._wiring.legs, cells, generation)
            stage.set_clip(None)
            overlay.frame(self._close_up.rect, self._theme.frame)
            draw_floor(overlay, self._close_up)
            if frame >= 0:
                yield canvas

    def _draw_heading(self, canvas: pygame.Surface) -> pygame.Rect:
        """The title above and the scores below; gives what is left between them."""
        theme, whole = self._theme, canvas.get_rect()
        scale = max(1, min(whole.w // 640, whole.h // 360))
        height = (LINE + 6) * scale
        if whole.h < 4 * height:
            return whole
        canvas.fill(theme.panel)
        scores = "   ".join(
            f"{_(SCORE_NAMES[name])} {number(n)}" for name, n in self._scores._asdict().items()
        )
        for text, colour, y in (
            (_(self._level.title), theme.accent, height // 2),
            (scores, theme.text, whole.h - height // 2),
        ):
            line = lettering(cut(text, whole.w // scale - CHAR), colour, scale, bold=colour == theme.accent)
            canvas.blit(line, line.get_rect(center=(whole.centerx, y)))
        return whole.inflate(0, -2 * height)


def _close_up(wiring: Wiring, machine: Machine) -> Floor:
    """The part of the floor where things happen, with the ports drawn in to its edge."""
    floor = wiring.floor
    box = bounds(machine) if machine else floor.rect
    for crossing in wiring.crossings:
        box = box.union(Rect(round(crossing.point[0]), round(crossing.point[1]), 1, 1))
    box = box.grown(_CLEARING).overlap(floor.rect) or floor.rect
    if any(port.lane.enters(box) >= port.lane.leaves(box) for port in (*floor.inputs, *floor.outputs)):
        box = floor.rect
    return Floor(
        box,
        tuple(Port(port.name, port.lane, port.lane.enters(box)) for port in floor.inputs),
        tuple(Port(port.name, port.lane, port.lane.leaves(box)) for port in floor.outputs),
    )
