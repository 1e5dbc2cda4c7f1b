"""What is written over and under the view of the cube."""

import numpy as np
import pygame
from pygame import Rect

from game.base.i18n import _, number
from game.base.numbers import readable
from game.life3d.presets import PRESETS_3D
from game.life3d.session import CubeSession
from game.render.text import LINE, wrapped
from game.screens.board.screen import banner
from game.screens.life3d.bench import SliceBench
from game.ui.frame import Spot, Ui, text_width
from game.ui.layout import GAP, ROW, centred, take_bottom, take_left, take_top
from game.ui.widgets import action_button, button, progress_bar

_POSING = ("turn_back", "turn", "tip_over", "flip_x", "flip_y", "phase")
_COMPASS = 72


def draw_heading(ui: Ui, bench: SliceBench) -> None:
    """An arrow along the way that the ship in hand will fly."""
    if not (bench.held and bench.pointed and any(bench.held.move)):
        return
    u, v, w = bench.held.move
    way = np.array(bench.plane._replace(level=w).node(u, v)) / np.linalg.norm(bench.held.move)
    ends = bench.view.projection.pixels([bench.pointed + way * n for n in (2.5, 6)])
    tail, tip = map(pygame.Vector2, ends.tolist())
    if barb := tail - tip:
        barb.scale_to_length(10)
        surface = ui.surface.subsurface(bench.view.rect)
        pygame.draw.line(surface, ui.theme.target, tail, tip + barb, 2)
        pygame.draw.polygon(surface, ui.theme.target, [tip, tip + barb.rotate(30), tip + barb.rotate(-30)])


def draw_notes(ui: Ui, area: Rect, bench: SliceBench) -> None:
    session = bench.session
    if bench.held:
        _draw_hand(ui, area, bench, _(bench.held.name)[:16])
    else:
        _draw_caption(ui, area.copy(), session)
    take_left(area, _COMPASS)
    if (done := session.progress) is not None:
        take_bottom(area, 2 * ROW)  # Clear of the timeline's tooltip.
        progress_bar(ui, centred((280, 2 * GAP), take_bottom(area, 2 * GAP, GAP // 2)), done)
        banner(ui, area, _("Working. Esc stops here."), run=lambda: session.run(False))
    elif advice := _advice(bench):
        banner(ui, area, advice)


def _advice(bench: SliceBench) -> str:
    session, cube = bench.session, bench.session.cube
    if bench.held and bench.held.rule != cube.space.rule:
        return _("Placing it changes the rule to {rule}.").format(rule=bench.held.rule)
    if bench.held:
        return "" if bench.pointed else _("Click the slice to place it.")
    if not cube.population:
        return (
            "" if bench.pointed else _("Nothing is alive. Click the slice, take an object, or pour a soup.")
        )
    if cube.generation == session.source.ripe and not session.running:
        return _("Full grown. Run lets it go on.")
    if not bench.has_turned:
        return _("Drag to turn the cube.")
    return "" if session.can_undo else _("Click a node of the slice to set a cell.")


def _draw_caption(ui: Ui, area: Rect, session: CubeSession) -> None:
    """Only until the player makes the cells their own."""
    source = session.source
    if source.edited:
        return
    if preset := PRESETS_3D.get(source.preset):
        title, words = _(preset.name), _(preset.blurb)
    else:
        title, words = source.path.name if source.path else "", " ".join(source.comments[:3])[:400]
    lines = [(title, ui.theme.accent), *((line, ui.theme.dim) for line in wrapped(words, area.w - GAP)[:3])]
    for text, ink in (line for line in lines if line[0]):
        row = take_top(area, LINE)
        ui.fill(row.move_to(width=min(row.w, text_width(text) + GAP)), ui.theme.panel)
        ui.text(text, row.inflate(-GAP, 0), ink, may_cut=True)


def _draw_hand(ui: Ui, area: Rect, bench: SliceBench, name: str) -> None:
    width = text_width(name) + 3 * GAP + (len(_POSING) + 1) * (ROW + 1)
    bar = ui.panel(Rect(area.right - width, area.y, width, ROW + GAP), GAP // 2)
    ui.text(name, take_left(bar, text_width(name) + 2 * GAP), ui.theme.accent, "centre")
    for action in _POSING:
        action_button(ui, action, take_left(bar, ROW, 1), flat=True)
    tip = _("Put away  [Esc]")
    button(
        ui, "put_away", take_left(bar, ROW), "", lambda: bench.take(None), icon="close", tip=tip, flat=True
    )


def draw_status(ui: Ui, bar: Rect, bench: SliceBench) -> None:
    ui.fill(bar, ui.theme.well)
    ui.add(Spot("", bar))
    area, cube = bar.inflate(-2 * GAP, 0), bench.session.cube
    generation = number(cube.generation) if cube.generation < 10**9 else readable(cube.generation)
    for name, value in (
        (_("Gen"), generation),
        (_("Pop"), number(cube.population)),
        (_("Born"), number(cube.born)),
    ):
        ui.text(name, take_left(area, text_width(name), GAP), ui.theme.dim)
        ui.text(value, take_left(area, max(text_width(value), 48), 2 * GAP), bold=True)
    place = ", ".join(map(str, bench.pointed or ()))
    ui.text(place, take_left(area, text_width(place), 2 * GAP))
    space = cube.space
    shape = _("Wrapping cube of {n}") if space.wraps else _("Walled cube of {n}")
    ui.text(f"{space.rule} · {shape.format(n=space.side)}", area, ui.theme.dim, "right", may_cut=True)
