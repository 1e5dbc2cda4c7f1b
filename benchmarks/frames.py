"""A whole frame of the sandbox at 1920x1080, against a bare scale-and-blit measured in the same run.

python benchmarks/frames.py [1024] [16384] [galaxy] [forecasts]
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from itertools import product
from pathlib import Path
from statistics import median

os.environ.update(
    SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1", GLIDERWORKS_HOME=tempfile.mkdtemp()
)

import numpy as np
import pygame

from game.formats.document import Document
from game.formats.placing import Overrides
from game.formats.reading import load
from game.life.world import Edges, World
from game.play.runner import FLAT_OUT
from game.puzzles.campaign.chapters import chapters
from game.render.camera import Camera
from game.screens.level_screens import level_screen
from game.screens.puzzle.screen import PlayedFrom, PuzzleScreen
from game.screens.sandbox.screen import SandboxScreen
from game.screens.start import start
from game.ui.app import App
from game.ui.window import TURN_SECONDS

SIZE = 1920, 1080
FRAMES = 40
ZOOMS = (64, 24, 8, 5, 4, 3, 2, 1.3, 1, 0.7, 0.5, 0.25, 0.125, 0.0625, 0.04)
TARGETS = {"1024": 4, "16384": 8}
GALAXY = Path("/usr/share/golly/Patterns/HashLife/metapixel-galaxy.mc.gz")

Results = dict[float, tuple[np.ndarray, np.ndarray]]
"""By zoom, the median `seconds` of a frame that shows a new generation, and of the bare blit."""


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    """On the wall clock, and of this thread's processor time, which a busy machine disturbs far less."""
    began, used = time.perf_counter(), time.thread_time()
    work()
    return time.perf_counter() - began, time.thread_time() - used


def sandbox(document: Document, scale: int) -> SandboxScreen:
    app = App(SIZE, {"scale": scale})
    start(app)
    screen = SandboxScreen(app, document)
    app.open(screen)
    screen.keep = lambda: None  # The autosave is not part of a frame.
    app.settle()
    return screen


def measure(screen: SandboxScreen, cameras: Iterable[Camera]) -> Results:
    app, results = screen.app, {}
    noise = np.random.default_rng(0).integers(0, 4, (270, 480), np.uint8)
    cells = pygame.image.frombuffer(noise.data, (480, 270), "P")
    cells.set_palette([(n, n, n) for n in range(256)])
    screen.clock.run(True)
    for camera in cameras:
        screen.view.camera = screen.view.goal = camera
        ours, bare = [], []
        while len(ours) < FRAMES:
            while screen.clock.status is screen.status:
                time.sleep(0.001)
            ours.append(seconds(lambda: (app.update(1 / 60), app.draw())))
            bare.append(seconds(lambda: app.surface.blit(pygame.transform.scale(cells, SIZE), (0, 0))))
        results[camera.zoom] = np.median(ours, 0), np.median(bare, 0)
    screen.clock.close()
    return results


def soup(side: int, scale: int) -> Results:
    screen = sandbox(Document(world=World(width=side, height=side, edges=Edges.TORUS)), scale)
    screen.handlers()["soup"].run()
    screen.app.settle()
    least, screen.clock.speed = screen.view.camera.zoom / 2, 120
    return measure(screen, (Camera(side / 2, side / 2, zoom) for zoom in ZOOMS if zoom >= least))


def galaxy(scale: int) -> Results:
    """Close up, the camera is on the busy rim of a metapixel that is alive."""
    screen = sandbox(load(GALAXY, Overrides(keep_trees=True)), scale)
    box = screen.shown.bbox
    near = box.x + 4 * 2048, box.y + 4 * 2048 + 600
    middle = box.x + box.w / 2, box.y + box.h / 2
    cameras = (
        Camera(*(near if zoom > 0.1 else middle), zoom) for zoom in (*ZOOMS, 0.03, 2**-6, 2**-8, 2**-20)
    )
    screen.clock.speed = FLAT_OUT
    return measure(screen, cameras)


def report(name: str, results: Results, target: float) -> None:
    ratios = {zoom: ours / bare for zoom, (ours, bare) in results.items()}
    bare, (worst, worst_used) = (
        median(bare[0] for _ours, bare in results.values()),
        np.max([*ratios.values()], 0),
    )
    print(
        f"{name}: bare blit {bare * 1000:.2f} ms, worst {worst:.1f}x (target {target}x), "
        f"{worst_used:.1f}x in processor time"
    )
    print("  " + "  ".join(f"{zoom:.3g}px {ratio[0]:.1f}x" for zoom, ratio in ratios.items()), flush=True)


def forecasts() -> list[tuple[float, float, str]]:
    """By level, the median processor seconds of a 1280x720 frame with a new forecast, and of one without.

    All of the solution is placed but its last piece, which the mouse carries from cell to cell.
    """
    app, results = App((1280, 720)), []
    start(app)

    def frame(*events: pygame.Event) -> float:
        began = time.process_time()
        for event in events:
            app.handle(event)
        app.draw()
        return time.process_time() - began

    for level in (entry.level for chapter in chapters() for entry in chapter.every if entry.level):
        screen = level_screen(app, level, PlayedFrom(None))
        if not isinstance(screen, PuzzleScreen):
            continue
        app.open(screen)
        *placed, last = level.solution
        screen.session.place(tuple(placed))
        screen.bench.take(next((stamp for stamp in screen.stamps if stamp.id == last.stamp), None))
        app.draw()
        moved, still = [], []
        for cell in level.zone.within(level.cells(last).box.grown(1)):
            x, y = screen.view.view.centre(cell)
            moved.append(
                frame(pygame.Event(pygame.MOUSEMOTION, pos=(x + screen.view.rect.x, y + screen.view.rect.y)))
            )
            still.append(frame())
            if len(moved) == 20:
                break
        results.append((median(moved), median(still), level.id))
        app.close(screen)
    return sorted(results)


def main() -> None:
    pygame.display.init()
    sys.setswitchinterval(TURN_SECONDS)
    parts = sys.argv[1:] or ["1024", "16384", "galaxy", "forecasts"]
    for part, scale in product(parts, (1, 2)):
        if part == "galaxy" and not GALAXY.exists():
            print(f"galaxy: skipped, since {GALAXY} is missing")
        elif part == "galaxy":
            report(f"the metapixel galaxy, interface x{scale}", galaxy(scale), 4)
        elif part in TARGETS:
            report(f"{part}x{part}, interface x{scale}", soup(int(part), scale), TARGETS[part])
    if "forecasts" in parts:
        levels = forecasts()
        for kind, (moved, still, name) in (("median", levels[len(levels) // 2]), ("slowest", levels[-1])):
            print(
                f"a frame with a new forecast on the {kind} level ({name}): {moved * 1000:.0f} ms, "
                f"{moved / still:.1f}x a frame without"
            )


if __name__ == "__main__":
    main()
