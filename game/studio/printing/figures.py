"""Figures for print: generations side by side, and one moment of a demo with its labels."""

import math
from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np
import pygame

from game.base.jobs import Progress, unwatched
from game.life.board import Snapshot
from game.life.numpy_stepper import neighbour_counts
from game.life.pattern import Cell, Pattern, Rect
from game.life.world import Edges, World
from game.play.timeline import Script, Timeline
from game.play.unfolding import unfolded
from game.render.plane import local_origin, moved, translated
from game.render.text import CHAR, LINE, wrapped
from game.studio.demo import Callout, Demo
from game.studio.marks.callouts import LABEL_WIDTH, LEADER, ellipse_round, on_board
from game.studio.marks.captions import generation_words
from game.studio.marks.label_places import LabelPlaces
from game.studio.player import Player
from game.studio.printing.diagram import Diagram
from game.studio.printing.sheet import BLACK, SMALL, WHITE, Sheet, oblong, oval

MAX_PANELS = 24
MAX_SIDE, MAX_CELLS = 2000, 200_000
"""The most that are drawn cell by cell."""
_ACROSS = 6
_MARGIN = 24
_WHOLE_UP_TO = 64
"""A board of this side is shown whole, however little is on it."""
_MARKS: dict[str, Callable[[Diagram, Pattern], None]] = {
    "outline": Diagram.border,
    "ring": Diagram.rings,
    "cross": Diagram.crosses,
}


def strip(
    board: Snapshot, generations: Sequence[int], first: int = 0, progress: Progress = unwatched
) -> Sheet:
    """The board so many generations on, in panels that show the same cells. `first` is its own generation."""
    timeline, world, boards = Timeline(Script(board)), board.world, list[Snapshot]()
    for generation in generations:
        timeline.seek(generation, progress)
        boards.append(timeline.board.snapshot())
    covered = reduce(Rect.union, [each.bbox for each in boards if each.bbox] or [Rect(0, 0, 1, 1)])
    whole = world.finite and max(world.width, world.height) <= _WHOLE_UP_TO
    cells, origin = _brought_near(world.rect if whole else _within_walls(covered.grown(1), world) or covered)
    sheet, alone = Sheet(0), len(boards) == 1
    diagram = Diagram(
        sheet, world.rule.lattice, cells, (720, 720) if alone else (300, 300), 32 if alone else 20
    )
    titled = not alone or bool(first + generations[0])
    titles = [generation_words(first + n) * titled for n in generations]
    width = max(math.ceil(diagram.width), CHAR * max(map(len, titles)))
    height, rows = math.ceil(diagram.height) + (LINE + 8) * titled, math.ceil(len(boards) / _ACROSS)
    across = math.ceil(len(boards) / rows)
    for n, (each, title) in enumerate(zip(boards, titles, strict=True)):
        x, y = _MARGIN + n % across * (width + _MARGIN), _MARGIN + n // across * (height + _MARGIN)
        diagram.corner = x + (width - diagram.width) // 2, y
        _draw_board(diagram, each, origin, MAX_CELLS // len(boards))
        sheet.write(title, (x + width / 2, y + height - LINE / 2), anchor="middle")
    sheet.width, sheet.height = _MARGIN + across * (width + _MARGIN), _MARGIN + rows * (height + _MARGIN)
    return sheet


def moment(demo: Demo, seconds: float, progress: Progress = unwatched) -> Sheet:
    """What a demo shows then. A card becomes a heading, and a spotlight a dashed ring."""
    player, sheet = Player(demo), Sheet(794, _MARGIN)
    board, shown = player.board(seconds, progress), player.on_show(seconds)
    cells, origin = _brought_near(_in_view(player, seconds))
    if shown.card:
        sheet.paragraph(shown.card.title, 2 * _MARGIN, 2, bold=True)
        sheet.paragraph(shown.card.text, 2 * _MARGIN)
    diagram = Diagram(sheet, demo.world.rule.lattice, cells, (sheet.width - 4 * _MARGIN, 720), 48)
    diagram.corner = (sheet.width - diagram.width) // 2, sheet.height + _MARGIN
    sheet.height += math.ceil(diagram.height) + 2 * _MARGIN
    _draw_board(diagram, board, origin, MAX_CELLS)
    if shown.look.axes and origin == (0, 0):
        diagram.axes()
    if shown.fates and diagram.pitch >= 10:
        _write_counts(diagram, board, origin)
    for highlight in shown.highlights if origin == (0, 0) else ():
        _MARKS[highlight.mark](diagram, highlight.cells)
    _draw_callouts(diagram, shown.callouts, player, seconds, origin)
    sheet.paragraph(shown.caption, 2 * _MARGIN)
    if demo.counter:
        sheet.paragraph(generation_words(player.generation(seconds)), 2 * _MARGIN)
    sheet.height += _MARGIN
    return sheet


def _brought_near(cells: Rect) -> tuple[Rect, Cell]:
    """The rectangle counted from a cell close to it, and that cell."""
    x, y = local_origin(cells[:2])
    return cells.moved(-x, -y), (x, y)


def _within_walls(cells: Rect, world: World) -> Rect | None:
    return cells if world.edges is Edges.INFINITE else cells.overlap(world.rect)


def _draw_board(diagram: Diagram, board: Snapshot, origin: Cell, most: int) -> None:
    """Cell by cell, or as a halftone if there are more than `most`, or they are too small."""
    cells = diagram.cells
    grid = board.read(cells.moved(*origin)) if max(cells.w, cells.h) <= MAX_SIDE else None
    if grid is None or np.count_nonzero(grid) > most:
        diagram.halftone(board, origin)
    else:
        diagram.grid()
        diagram.live(Pattern.from_grid(grid, cells.x, cells.y), board.world.rule)


def _in_view(player: Player, seconds: float) -> Rect:
    """The whole cells of the view; all of the board, if the camera has flown off across a seam."""
    world = player.demo.world
    x, y, w, h = player.framing(seconds).view(world.rule.lattice)
    view = Rect(math.floor(moved(x, 0.5)), math.floor(moved(y, 0.5)), max(1, round(w)), max(1, round(h)))
    if world.edges is Edges.INFINITE:
        return view
    on_the_board = world.rect.holds((view.x + view.w // 2, view.y + view.h // 2))
    return (on_the_board and view.overlap(world.rect)) or (world.rect if world.finite else view)


def _write_counts(diagram: Diagram, board: Snapshot, origin: Cell) -> None:
    rule, cells = board.world.rule, diagram.cells
    around = cells.grown(rule.reach)
    padded = unfolded(board, around.moved(*origin))
    counts = neighbour_counts(padded, rule, around.x + around.y)
    lives = rule.alive(padded[cells.slices(around[:2])])
    for y, x in np.argwhere((counts > 0) | lives).tolist():
        at, scale = diagram.centre((cells.x + x, cells.y + y)), 1 if diagram.pitch >= 20 else SMALL
        diagram.sheet.write(str(counts[y, x]), at, scale, "middle", ink=WHITE if lives[y, x] else BLACK)


def _draw_callouts(
    diagram: Diagram, callouts: Sequence[Callout], player: Player, seconds: float, origin: Cell
) -> None:
    sheet, pitch, labels = diagram.sheet, diagram.pitch, []
    for callout in callouts:
        region = callout.region(player.position(seconds))
        u, v = on_board(player.demo.world, (region.u, region.v), lambda cells: cells)
        u, v = translated((u, v), (-origin[0], -origin[1]), diagram.lattice)
        x, y = diagram.at((float(u), float(v)))
        if not (0 <= x - diagram.corner[0] <= diagram.width and 0 <= y - diagram.corner[1] <= diagram.height):
            continue
        w, h = (min(side * pitch, 2 * sheet.width) for side in (region.w, region.h))
        box = pygame.Rect(round(x - w / 2), round(y - h / 2), round(w), round(h))
        if callout.kind == "arrow":
            tail = pygame.Vector2(x, y).move_towards(
                (x + callout.tail[0] * pitch, y + callout.tail[1] * pitch), 2 * sheet.width
            )
            sheet.arrow((tail.x, tail.y), (x, y), 3)
        elif callout.kind == "label":
            labels.append((callout, box))
        else:
            rim = ellipse_round(box, pitch)
            sheet.stroke([oval((x, y), rim.w / 2, rim.h / 2)], 3, dashed=callout.kind == "spotlight")
    _draw_labels(sheet, labels)


def _draw_labels(sheet: Sheet, labels: Sequence[tuple[Callout, pygame.Rect]]) -> None:
    """The words come last, so that no pointer runs across them."""
    places, plates = LabelPlaces(2 * LEADER, pygame.Rect(4, 4, sheet.width - 8, sheet.height)), []
    for label, target in labels:
        lines = wrapped(label.text, LABEL_WIDTH)
        size = (max(map(len, lines)) + 2) * CHAR, len(lines) * LINE + 8
        box, tail, tip = places.find(target, size, label.side)
        sheet.arrow((tail.x, tail.y), (tip.x, tip.y), 2)
        plates.append((lines, box))
    for lines, box in plates:
        sheet.fill([oblong(*box)], WHITE)
        sheet.stroke([oblong(*box)], 2)
        for n, line in enumerate(lines):
            sheet.write(line, (box.centerx, box.y + 4 + (n + 0.5) * LINE), anchor="middle", bold=True)
