"""A live take: a log of the sandbox that becomes a demo file."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.pattern import Pattern
from game.life.world import World
from game.play.edits import Batch, Draw, Edit, Erase, Wipe
from game.play.sandbox import Status
from game.play.timeline import Script
from game.puzzles.source import MAX_BYTES
from game.render.camera import Camera
from game.studio.clip import Size
from game.studio.demo import FORMAT, Framing
from game.studio.keyframes import Shot, moves, speeds
from game.studio.reading import parse_demo
from game.studio.writing import Values, cells_values, edit_values, table_text, view_values, world_values

_STROKE_SECONDS = 0.1
"""Cells drawn this soon after one another go into one cue."""


class _Change(NamedTuple):
    time: float
    generation: int
    edit: Edit | None = None


class Take:
    """Feed it `watch` every frame, or else `edit` and `frame`. Times are seconds on any clock."""

    def __init__(self, world: World, pattern: Pattern, generation: int, theme_id: str) -> None:
        self._world, self._pattern, self._theme = world, pattern, theme_id
        self._offset = -generation
        """From the sandbox's generations to the demo's."""
        self._earliest = generation
        """Before this generation the demo does not have the sandbox's past."""
        self._changes = [_Change(0, 0)]
        self._shots: list[Shot] = []
        self._began: float | None = None
        self._now = self._framed_at = 0.0
        self._script: Script | None = None
        self._inherited = self._logged = 0
        """How many of the script's edits the demo has as plain cells, and how many at all."""

    def edit(self, time: float, generation: int, edit: Edit) -> None:
        """An edit, which drops those made in later generations."""
        if generation < self._earliest:
            raise GliderError(_("a take cannot hold an edit from before its first generation"))
        change, last = _Change(self._clock(time), generation + self._offset, edit), self._changes[-1]
        stroke = last.generation == change.generation and change.time - last.time < _STROKE_SECONDS
        if (
            stroke
            and isinstance(edit, Draw | Erase)
            and isinstance(last.edit, Draw | Erase)
            and type(edit) is type(last.edit)
        ):
            self._changes[-1] = last._replace(edit=type(edit)(last.edit.cells | edit.cells))
        else:
            self._changes.append(change)

    def frame(self, time: float, generation: int, camera: Camera, size: Size) -> None:
        """What the board's part of the window shows now."""
        now, shown = self._clock(time), max(generation, self._earliest) + self._offset
        if shown != self._changes[-1].generation:
            self._changes.append(_Change(now, shown))
        view = Framing(camera.u, camera.v, size[0] / camera.zoom, size[1] / camera.zoom)
        if not self._shots:
            self._shots.append((0, view))
        elif view != self._shots[-1][1]:
            # An idle window draws no frames, so the camera stood still until just now.
            still = round(max(self._framed_at, now - 0.1), 3)
            self._shots += [(still, self._shots[-1][1])] * (still > self._shots[-1][0]) + [(now, view)]
        self._framed_at = now

    def watch(self, time: float, status: Status, camera: Camera, size: Size) -> bool:
        """Log a frame and all that led to it: edits, undo, a new run, rewinds to before the take.

        The first status must be the one that the take was made from. Returns False, logging nothing,
        if the world has changed: a demo has only one.
        """
        if status.snapshot.world != self._world:
            return False
        script, generation = status.script, status.generation
        made = script.until(generation)
        if self._script is None:
            self._inherited = self._logged = made
        elif (kept := self._shared_past(self._script, script, generation)) is None:
            self._offset, self._earliest = self._changes[-1].generation - generation, generation
            self._inherited = self._logged = made
            self.edit(time, generation, Batch((Wipe(self._world.rect), Draw(status.snapshot.cells()))))
        else:
            for when, edit in script.edits[kept:made]:
                self.edit(time, when, edit)
            self._logged = max(kept, made)
        self._script = script
        self.frame(time, generation, camera, size)
        return True

    def text(self) -> str:
        """The demo file. Raises `GliderError` if the take is beyond a demo's limits."""
        settings = {"format": FORMAT, "theme": self._theme, **world_values(self._world)}
        tables = [table_text("# A take from the sandbox.", settings | {"seconds": max(self._now, 0.1)})]
        if self._pattern:
            tables.append(table_text("[[start]]", cells_values(self._pattern, self._world)))
        cues = sorted([*self._camera_cues(), *self._board_cues()], key=lambda cue: cue["time"])
        text = "\n".join(tables + [table_text("[[cue]]", cue) for cue in cues])
        if len(text) > MAX_BYTES:
            raise GliderError(_("this take has too many cells for a demo file; record it as a clip"))
        try:
            parse_demo(text)
        except GliderError as error:
            raise GliderError(
                _("this take does not fit in a demo file: {why}").format(why=error.message)
            ) from error
        return text

    def _clock(self, time: float) -> float:
        if self._began is None:
            self._began = time
        self._now = max(self._now, round(time - self._began, 3))
        return self._now

    def _shared_past(self, old: Script, new: Script, generation: int) -> int | None:
        """How many edits logged so far still stand; None if logging the others cannot lead to this board."""
        if new.origin is not old.origin or generation < self._earliest:
            return None
        kept = self._logged
        if new is not old:
            pairs = zip(old.edits[:kept], new.edits, strict=False)
            kept = next((n for n, (a, b) in enumerate(pairs) if a is not b), min(kept, len(new.edits)))
        fresh = new.edits[kept : new.until(generation)]
        # Only a fresh edit in an earlier generation takes logged edits out of the demo.
        undone = kept < self._logged and not (fresh and fresh[0][0] < old.edits[kept][0])
        too_early = kept < self._inherited or bool(fresh and fresh[0][0] < self._earliest)
        return None if undone or too_early else kept

    def _board_cues(self) -> Iterator[Values]:
        changes, generation, speed = self._changes, 0, 0.0
        edited = [n for n, change in enumerate(changes) if change.edit is not None]
        for n, exact in speeds([change[:2] for change in changes], edited).items():
            change, values = changes[n], Values()
            if speed or change.generation != generation:
                values["generation"] = generation = change.generation
            if (rounded := _rounded_down(exact)) != speed:
                values["speed"] = speed = rounded
            steps = [] if change.edit is None else list(edit_values(change.edit, self._world))
            if (
                change.edit is not None
                and not steps
                and any(c.edit and c.generation > generation for c in changes[:n])
            ):
                # Even an edit of no cells drops the future.
                steps = [{"erase": {"rle": "!"}}]
            for step in steps or [Values()]:
                if values | step:
                    yield {"time": change.time} | values | step
                values = Values()

    def _camera_cues(self) -> Iterator[Values]:
        if self._shots:
            yield {"time": 0, "view": view_values(self._shots[0][1], self._world)}
            for (start, _from), (end, view), ease in moves(self._shots):
                over = round(end - start, 3)
                yield {"time": start, "view": view_values(view, self._world), "over": over, "ease": ease}


def _rounded_down(speed: float) -> float:
    """To five digits, and never faster: running past the next cue's generation would show as a jerk."""
    digits = 4 - math.floor(math.log10(abs(speed) or 1))
    return round(math.trunc(speed * 10.0**digits + math.copysign(1e-6, speed)) / 10.0**digits, digits)
