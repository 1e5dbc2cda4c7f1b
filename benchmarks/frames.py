"""A whole frame of the sandbox at 1920x1080, against a bare scale-and-blit measured in the same run.

python benchmarks/frames.py
"""

import os
import tempfile
import time
from statistics import median

os.environ.update(
    SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1", GLIDERWORKS_HOME=tempfile.mkdtemp()
)

import numpy as np
import pygame

from game.formats.document import Document
from game.life.world import Edges, World
from game.puzzles.campaign import chapters
from game.render.camera import Camera
from game.screens.puzzle import PuzzleScreen, Setting
from game.screens.sandbox import SandboxScreen
from game.screens.start import start
from game.ui.app import App

SIZE = 1920, 1080
FRAMES = 40
ZOOMS = (64, 24, 8, 5, 4, 3, 2, 1.3, 1, 0.7, 0.5, 0.25, 0.125, 0.0625, 0.04)
TARGETS = {1024: 4, 16384: 8}


def bare_blit(window: pygame.Surface, cells: pygame.Surface) -> float:
    began = time.perf_counter()
    window.blit(pygame.transform.scale(cells, SIZE), (0, 0))
    return time.perf_counter() - began


def measure(side: int, scale: int) -> dict[float, tuple[float, float]]:
    """By zoom, the median seconds of a frame that shows a new generation, and of the bare blit."""
    app = App(SIZE, {"scale": scale})
    start(app)
    screen = SandboxScreen(app, Document(world=World(width=side, height=side, edges=Edges.TORUS)))
    app.open(screen)
    screen.files.update = lambda status: None  # The autosave is not part of a frame.
    screen.handlers()["soup"].run()
    app.settle()
    noise = np.random.default_rng(0).integers(0, 4, (270, 480), np.uint8)
    cells = pygame.image.frombuffer(noise.data, (480, 270), "P")
    cells.set_palette([(n, n, n) for n in range(256)])
    least, results = screen.view.camera.zoom / 2, {}
    screen.clock.speed = 120
    screen.clock.run(True)
    for zoom in (zoom for zoom in ZOOMS if zoom >= least):
        screen.view.camera = screen.view.goal = Camera(side / 2, side / 2, zoom)
        ours, bare = [], []
        while len(ours) < FRAMES:
            while screen.clock.status is screen.status:
                time.sleep(0.001)
            began = time.perf_counter()
            app.update(1 / 60)
            app.draw()
            ours.append(time.perf_counter() - began)
            bare.append(bare_blit(app.surface, cells))
        results[zoom] = median(ours), median(bare)
    screen.clock.close()
    return results


def forecasts() -> list[tuple[float, str]]:
    """For each level, the median seconds of a 1280x720 frame after the mouse has moved to another cell."""
    app, results = App((1280, 720)), []
    start(app)
    for level in (entry.level for chapter in chapters() for entry in chapter.entries):
        screen = PuzzleScreen(app, level, Setting(None))
        app.open(screen)
        app.draw()
        times = []
        for cell in list(level.zone)[len(level.zone) // 2 :][:20]:
            x, y = screen.view.view.centre(cell)
            began = time.perf_counter()
            app.handle(pygame.Event(pygame.MOUSEMOTION, pos=(x + screen.view.rect.x, y + screen.view.rect.y)))
            app.draw()
            times.append(time.perf_counter() - began)
        results.append((median(times), level.id))
        app.close(screen)
    return sorted(results)


def main() -> None:
    pygame.display.init()
    for side, target in TARGETS.items():
        for scale in (1, 2):
            results = measure(side, scale)
            ratios = {zoom: ours / bare for zoom, (ours, bare) in results.items()}
            bare = median(bare for _ours, bare in results.values())
            print(
                f"{side}x{side}, interface x{scale}: bare blit {bare * 1000:.2f} ms, "
                f"worst {max(ratios.values()):.1f}x (target {target}x)"
            )
            print("  " + "  ".join(f"{zoom:g}px {ratio:.1f}x" for zoom, ratio in ratios.items()), flush=True)
    levels = forecasts()
    (middle, _name), (worst, slowest) = levels[len(levels) // 2], levels[-1]
    print(
        f"a frame with a new forecast: {middle * 1000:.0f} ms on the median level, "
        f"{worst * 1000:.0f} ms on {slowest}"
    )


if __name__ == "__main__":
    main()
