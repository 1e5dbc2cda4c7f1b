"""A live take: a log of the sandbox that becomes a demo file."""

from collections.abc import Iterator
from copy import copy
from typing import Self

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats.bundles.carried import rule_notes
from game.formats.toml.tables import MAX_BYTES
from game.life.analysis.behaviour import Behaviour
from game.life.pattern import Pattern
from game.life.snapshot_pattern import SnapshotPattern
from game.life.world import World
from game.play.edits import Batch, Draw, Edit, Erase, Wipe
from game.play.sandbox import SandboxStatus
from game.play.timeline import Script
from game.render.camera import Camera
from game.studio.demo import MAX_NUMBER, MAX_POWER, Cue, Framing, everywhere
from game.studio.encoding.clip import Size
from game.studio.files.large_numbers import large, spelt
from game.studio.files.reading import parse_demo
from game.studio.files.writing import (
    CueValues,
    cells_values,
    edit_values,
    table_text,
    world_values,
)
from game.studio.schedule import Schedule
from game.studio.takes.camera_log import LAG_SECONDS, CameraLog
from game.studio.takes.pacing import BoardChange, Pacing

_STROKE_SECONDS = 0.1
"""Cells drawn this soon after one another go into one cue."""


class Take:
    """Feed it `watch` every frame, or else `edit` and `frame`. Times are seconds on any clock."""

    def __init__(self, world: World, pattern: Pattern, generation: int, theme_id: str) -> None:
        self._world, self._pattern, self._theme = world, pattern, theme_id
        self._phase = generation % len(world.rule.stages)
        """Under B0 odd generations stay odd, so the demo may begin at 1."""
        self._offset = self._phase - generation
        """From the sandbox's generations to the demo's."""
        self._earliest = generation
        """Before this generation the demo does not have the sandbox's past."""
        self._changes = [BoardChange(0, self._phase, edit=Draw(pattern) if self._phase else None)]
        self._counts_switched: list[float] = []
        self._camera = CameraLog(world)
        self._began: float | None = None
        self._now = 0.0
        self._script: Script | None = None
        self._inherited = self._logged = 0
        """How many of the script's edits the demo has as plain cells, and how many at all."""

    def edit(self, time: float, generation: int, edit: Edit) -> None:
        """An edit, which drops those made in later generations."""
        if generation < self._earliest:
            raise GliderError(_("a take cannot hold an edit from before its first generation"))
        last = self._changes[-1]
        change = BoardChange(self._clock(time), generation + self._offset, last.speed, edit)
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

    def frame(
        self,
        time: float,
        generation: int,
        camera: Camera,
        size: Size,
        speed: float = 0,
        counts: bool = False,
        flight: Behaviour | None = None,
    ) -> None:
        """What the board's part of the window shows now.

        `speed` is the one that it is set to run at, and `flight` that of a ship which the camera follows.
        """
        now, generation = self._clock(time), max(generation, self._earliest) + self._offset
        self._log_pace(now, generation, speed)
        if counts != len(self._counts_switched) % 2:
            self._counts_switched.append(now)
        view = Framing(camera.u, camera.v, size[0] / camera.zoom, size[1] / camera.zoom)
        self._camera.add(now, view, generation, flight)

    def watch(
        self,
        time: float,
        status: SandboxStatus,
        camera: Camera,
        size: Size,
        speed: float = 0,
        counts: bool = False,
        flight: Behaviour | None = None,
    ) -> bool:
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
            self._offset += self._offset % len(self._world.rule.stages)
            self._inherited = self._logged = made
            self.edit(
                time,
                generation,
                Batch((Wipe(everywhere(self._world)), Draw(SnapshotPattern(status.snapshot)))),
            )
        else:
            for when, edit in script.edits[kept:made]:
                self.edit(time, when, edit)
            self._logged = max(kept, made)
        self._script = script
        self.frame(time, generation, camera, size, speed, counts, flight)
        return True

    def copy(self) -> Self:
        """The take so far, for another thread to write while this one goes on."""
        twin = copy(self)
        twin._changes, twin._camera = self._changes.copy(), self._camera.copy()
        twin._counts_switched = self._counts_switched.copy()
        return twin

    def text(self) -> str:
        """The demo file. Raises `GliderError` if the take is beyond a demo's limits."""
        if max(change.generation for change in self._changes) > MAX_NUMBER:
            raise GliderError(_("a demo runs for at most 2^{n} generations").format(n=MAX_POWER))
        pacing = Pacing([*self._changes, self._changes[-1]._replace(time=self._now, edit=None)])
        seconds = max(pacing.retimed(self._now), 0.1)
        starts = [cells_values(self._pattern, self._world)] if self._pattern and not self._phase else []
        changes = list(self._board_cues(pacing.kept, schedule := Schedule()))
        cues = [*self._camera.cues(pacing.retimed, schedule), *self._fates_cues(pacing), *changes]
        cues.sort(key=lambda cue: cue["time"])
        pieces = [*starts, *(cue.get(key, {}) for cue in cues for key in ("place", "erase"))]
        version = 2 if any("macrocell" in piece for piece in pieces) else 1
        settings = {"format": version, "theme": self._theme, **world_values(self._world), "seconds": seconds}
        tables = [
            table_text("# A take from the sandbox.", settings),
            *(table_text("[[start]]", start) for start in starts),
            *(table_text("[[cue]]", cue) for cue in cues),
        ]
        text = "\n".join(tables)
        text += "".join(f"# {note}\n" for note in rule_notes(self._world.rule))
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

    def _log_pace(self, now: float, generation: int, speed: float) -> None:
        changes = self._changes
        if speed != changes[-1].speed:
            changes.append(BoardChange(now, changes[-1].generation, speed))
        last, before = changes[-1], changes[max(0, len(changes) - 2)]
        if generation == last.generation:
            return
        # The board runs in a thread of its own, so a run's last generations may show after its end.
        just_paused = before.speed and not (last.speed or last.edit) and now - last.time < LAG_SECONDS
        if just_paused and 0 < generation - last.generation <= before.speed * (now - before.time + 0.1) + 1:
            changes[-1] = last._replace(generation=generation)
        else:
            changes.append(BoardChange(now, generation, speed))

    def _board_cues(self, changes: list[BoardChange], schedule: Schedule) -> Iterator[CueValues]:
        """They are added to the schedule on the way."""
        speed = 0.0
        for n, change in enumerate(changes):
            time, generation, values = change.time, change.generation, CueValues()
            ahead = change.speed != speed and schedule.position(time) - generation > 0.5
            if ahead or schedule.generation(time) != generation:
                values["generation"] = generation
            if change.speed != speed:
                speed = change.speed
                values["speed"] = large(spelt(speed))  # Just as it will be read.
            schedule.add(Cue(time, **values))
            steps = [] if change.edit is None else list(edit_values(change.edit, self._world))
            if (
                change.edit is not None
                and not steps
                and any(c.edit and c.generation > generation for c in changes[:n])
            ):
                # Even an edit of no cells drops the future.
                steps = [{"erase": {"rle": "!"}}]
            for step in steps or [CueValues()]:
                if values | step:
                    yield {"time": change.time} | values | step
                values = CueValues()

    def _fates_cues(self, pacing: Pacing) -> Iterator[CueValues]:
        for n, time in enumerate(self._counts_switched):
            yield {"time": pacing.retimed(time), "fates": n % 2 == 0}
