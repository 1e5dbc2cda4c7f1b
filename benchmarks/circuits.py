"""A frame while a part of the largest shipped machine is dragged, against a paused sandbox frame.

python benchmarks/circuits.py
"""

import os
import sys
import tempfile
import time
from statistics import median, quantiles

os.environ.update(
    SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1", GLIDERWORKS_HOME=tempfile.mkdtemp()
)

import pygame

from game.formats.document import Document
from game.life.pattern import Pattern
from game.puzzles.campaign.chapters import chapters
from game.puzzles.level import Level
from game.screens.circuit.screen import CircuitScreen
from game.screens.puzzle.screen import PlayedFrom
from game.screens.sandbox.screen import SandboxScreen
from game.screens.start import start
from game.ui.app import App

SIZES = (1280, 720), (1920, 1080)
STEPS = 24
TARGET = 2


def basic_parts(level: Level) -> int:
    return sum(len(placed.basics) for placed in level.contract.machine(level.solution))


def opened(size: tuple[int, int], screen_of) -> App:
    app = App(size)
    start(app)
    app.open(screen_of(app))
    app.settle()
    return app


def frame(app: App, position: tuple[int, int]) -> float:
    """The processor seconds of one turn of the window's loop in which the mouse has moved."""
    began = time.thread_time()
    app.handle(pygame.Event(pygame.MOUSEMOTION, pos=position))
    app.update(1 / 60)
    app.draw()
    return time.thread_time() - began


def measure(level: Level, size: tuple[int, int]) -> tuple[list[float], list[float]]:
    """Each part in turn is dragged along its lane, to another cell in every frame."""
    circuit = opened(size, lambda app: CircuitScreen(app, level, PlayedFrom(None)))
    screen, view = circuit.top, circuit.top.view
    cells = Pattern.united([level.contract.start_cells, *(placed.cells for placed in screen.machine)])
    sandbox = opened(size, lambda app: SandboxScreen(app, Document(cells, level.world)))

    def pixel(x: float, y: float) -> tuple[int, int]:
        u, v = view.view.centre((round(x), round(y)))
        return (u + view.rect.x) * circuit.scale, (v + view.rect.y) * circuit.scale

    ours, peers = [], []
    for placed in screen.machine:
        (x, y), (hx, hy) = placed.middle, (placed.inputs or placed.outputs)[0].lane.heading
        frame(circuit, pixel(x, y))
        circuit.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pixel(x, y), button=1))
        for step in range(6, 6 + STEPS):
            position = pixel(x - hx * step, y - hy * step)
            ours.append(frame(circuit, position))
            peers.append(frame(sandbox, position))
        assert screen.hand.landing
        screen.hand.escape()
        circuit.handle(pygame.Event(pygame.MOUSEBUTTONUP, pos=position, button=1))
        screen.hand.escape()
    circuit.finish()
    sandbox.finish()
    return ours, peers


def main() -> int:
    pygame.display.init()
    levels = (entry.level for chapter in chapters() for entry in chapter.entries)
    level = max((level for level in levels if level and level.contract), key=basic_parts)
    print(f"{level.title}: {basic_parts(level)} parts on {level.world.width}x{level.world.height}")
    ratios = []
    for size in SIZES:
        ours, peers = measure(level, size)
        ratios.append(median(ours) / median(peers))
        print(
            f"{size[0]}x{size[1]}: dragging {median(ours) * 1000:.1f} ms "
            f"(95th percentile {quantiles(ours, n=20)[-1] * 1000:.1f}), "
            f"paused sandbox {median(peers) * 1000:.1f} ms: {ratios[-1]:.2f}x (target {TARGET}x)"
        )
    return max(ratios) > TARGET


if __name__ == "__main__":
    sys.exit(main())
