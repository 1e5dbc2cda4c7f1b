"""A whole frame of 3D Life at 1280x720, against a bare scale-and-blit measured in the same run.

python benchmarks/life3d.py
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable

os.environ.update(
    SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1", GLIDERWORKS_HOME=tempfile.mkdtemp()
)

import numpy as np
import pygame

from game.life3d.cube import Cube
from game.life3d.presets import Soup3D
from game.life3d.rule import Rule3D
from game.life3d.session import CubeSource
from game.life3d.space import Space
from game.screens.life3d.screen import Life3DScreen
from game.screens.start import start
from game.ui.app import App

SIZE = 1280, 720
CELLS, FRAMES, TARGET = 20_000, 60, 8
STEADY = Rule3D.parse("3D0..26/")
"""Nothing is born or dies, so that every generation has exactly as many cells."""


def opened(cube: Cube) -> tuple[App, Life3DScreen]:
    app = App(SIZE)
    start(app)
    app.open(screen := Life3DScreen(app, cube, CubeSource()))
    app.settle()
    screen.view.orbit = screen.view.goal
    screen.view.spinning = True
    screen.session.speed = 60
    return app, screen


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds by the clock, and of this thread's own time, which a busy machine disturbs less."""
    clock, own = time.perf_counter(), time.thread_time()
    work()
    return (time.perf_counter() - clock) * 1000, (time.thread_time() - own) * 1000


def frame(app: App) -> None:
    app.update(1 / 60)
    app.draw()


def against_a_blit(side: int, cubes: bool) -> float:
    """Every frame shows a new generation from a new angle."""
    chance, space = np.random.default_rng(0), Space(STEADY, side)
    cells = space.empty()
    cells.flat[chance.choice(cells.size, CELLS, replace=False)] = True
    app, screen = opened(Cube.of(space, cells))
    screen.view.cubes = cubes
    noise = chance.integers(0, 4, (180, 320), np.uint8)
    flat = pygame.image.frombuffer(noise.data, (320, 180), "P")
    flat.set_palette([(n, n, n) for n in range(256)])
    ours, bare = [], []
    for _frame in range(FRAMES):
        screen.session.step(1)
        screen.session.wait()  # The generation is worked out in a thread.
        ours.append(timed(lambda: frame(app)))
        bare.append(timed(lambda: app.surface.blit(pygame.transform.scale(flat, SIZE), (0, 0))))
    taken, peer = np.median(ours, axis=0), np.median(bare, axis=0)
    ratio, own_ratio = taken / peer
    print(
        f"side {side:3}, {'cubes' if cubes else 'balls'}: {taken[0]:5.1f} ms, bare {peer[0]:.2f} ms, "
        f"{ratio:.1f} times; by the thread's own time {own_ratio:.1f}"
    )
    return ratio


def largest_soup(seconds: float = 5) -> None:
    app, screen = opened(Soup3D(0.35).poured(Space(Rule3D.parse("3D4,7/5,8"), 100), 0))
    screen.session.run(True)
    frames, end = [], time.perf_counter() + seconds
    while time.perf_counter() < end:
        frames.append(timed(lambda: frame(app))[0])
        time.sleep(max(0.001, 1 / 60 - frames[-1] / 1000))
    cube = screen.session.cube
    print(
        f"a soup of side 100, {cube.population:,} cells: {cube.generation / seconds:.0f} generations/s; "
        f"the window's frame takes {np.median(frames):.1f} ms, and at worst {max(frames):.0f} ms"
    )


def main() -> int:
    print(f"{CELLS:,} live cells; the target is {TARGET} times the bare blit")
    cases = (30, False), (40, False), (40, True), (60, False), (100, False), (100, True)
    worst = max(against_a_blit(side, cubes) for side, cubes in cases)
    largest_soup()
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())
