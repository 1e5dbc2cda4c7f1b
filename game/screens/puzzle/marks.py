"""What is drawn over a puzzle's cells.

A square has at most two marks: one of the level's (a target, say), and one about the run. The latter is
from the miss, the neighbour counts or the forecast, which are views of which only one is ever on.
"""

from game.life.pattern_view import PatternView
from game.puzzles.forecast.outlook import forecast
from game.puzzles.judging.judge import Miss
from game.puzzles.session import Session
from game.render.level_marks import level_layer
from game.render.overlay import Overlay
from game.screens.puzzle.forecast_view import ForecastView
from game.screens.puzzle.pieces_bench import PiecesBench


def draw_marks(
    overlay: Overlay, session: Session, bench: PiecesBench, counts: bool, view: ForecastView | None
) -> None:
    """`view` is the forecast's, if that is on."""
    level, theme, building = session.level, overlay.theme, not session.clock.generation
    overlay.own_cells(overlay.shown(session.own_cells), theme.zone)
    if building:
        bench.draw_ghost(overlay)
    overlay.surface.blit(level_layer(level, overlay.view, theme, building))
    if session.miss:
        _draw_miss(overlay, session, session.miss)
    elif counts:
        cells = level.start_cells | level.united(bench.hovering) if building else session.shown.pattern
        overlay.fates(PatternView(level.world, cells))
    elif view:
        view.draw(overlay, forecast(level, bench.hovering))
    if building:
        overlay.border(overlay.shown(session.given_away), theme.newborn, 4)
        bench.lanes_shown = view is not None
        bench.draw(overlay)


def _draw_miss(overlay: Overlay, session: Session, miss: Miss) -> None:
    theme, extra = overlay.theme, overlay.shown(miss.extra)
    overlay.mark(overlay.shown(miss.missing), theme.target, "plus")
    overlay.mark(extra, theme.danger)
    overlay.own_cells(overlay.shown(miss.extra & session.own_cells), theme.danger)
    overlay.mark(extra, theme.background, "cross")
