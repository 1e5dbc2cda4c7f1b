"""A clip of 3D Life: the cube turns once while its cells run."""

from dataclasses import dataclass

from game.base.jobs import Progress, unwatched
from game.life3d.cube import Cube
from game.render.life3d.beads import compiling
from game.render.life3d.orbit import Orbit
from game.render.life3d.painter import CubePainter, Staging
from game.render.theme import Theme
from game.studio.encoding.clip import Clip
from game.studio.encoding.encoders import encoding, save_png
from game.studio.encoding.pixels import pixels_of
from game.studio.sound.soundtrack import Soundtrack

SECONDS, SPEED = 8, 4
_SURVEYED = 1000
"""The camera frames where the cells go in so many generations, at most."""


@dataclass(frozen=True)
class Turntable:
    """A cube, and how it is to be filmed."""

    cube: Cube
    theme: Theme
    speed: float = SPEED
    """Generations a second."""
    cubes: bool = False

    def render(
        self,
        clip: Clip,
        seconds: float | None = None,
        progress: Progress = unwatched,
        sound: Soundtrack | None = None,
    ) -> None:
        """One whole turn, so that a GIF of a still life loops. A PNG shows the cells after `seconds`."""
        compiling().result()
        if clip.kind == ".png":
            cube = self.cube.later(round((seconds or 0) * self.speed), progress)
            staging = Staging(Orbit().framing(cube.bbox, cube.space.side, least=10), self.cubes)
            save_png(CubePainter().paint(clip.size, cube, staging, self.theme), clip.path)
            return
        seconds = seconds or SECONDS
        cube, painter, count = self.cube, CubePainter(), max(1, round(seconds * clip.fps))
        orbit = Orbit().framing(self._reach(int(seconds * self.speed), progress), cube.space.side, least=10)
        with encoding(clip, soundtrack=sound) as encoder:
            for n in range(count):
                generations, since = divmod(n * self.speed / clip.fps, 1)
                while cube.generation < self.cube.generation + int(generations):
                    progress(n / count)
                    cube = cube.step()
                progress(n / count)
                swells = generations and self.speed <= clip.fps / 3
                grown = min(1.0, 0.3 + 1.4 * since) if swells else 1
                staging = Staging(orbit.turned(360 * n / count, 0), self.cubes, grown, trails=True)
                encoder.write(pixels_of(painter.paint(clip.size, cube, staging, self.theme)))

    def _reach(self, generations: int, progress: Progress) -> tuple[int, ...] | None:
        space, cells = self.cube.space, self.cube.cells
        visited = cells.copy()
        for _generation in range(min(generations, _SURVEYED)):
            progress(0)
            cells = space.next_generation(cells)
            visited |= cells
        return Cube.of(space, visited).bbox
