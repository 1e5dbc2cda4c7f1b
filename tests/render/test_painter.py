"""What is drawn at a pixel is the cell that a click there picks."""

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.life.engine import new_board
from game.life.pattern import Pattern, Rect
from game.life.rule import LIFE, Rule
from game.life.soup import soup
from game.life.world import Edges, World
from game.render.camera import ZOOM_STOPS, Camera
from game.render.painter import Painter
from game.render.text import lettering
from game.render.theme import themes

THEME = themes()["phosphor"]
RULES = [LIFE, Rule.parse("B2/S3H"), Rule.parse("B3/S27L")]


@pytest.fixture(autouse=True)
def no_seam_lines(monkeypatch):
    monkeypatch.setattr("game.render.painter.draw_edges", lambda *args: None)


@given(
    st.sampled_from(RULES),
    st.sampled_from([edges for edges in Edges if edges is not Edges.INFINITE]),
    st.floats(-30, 30),
    st.floats(-30, 30),
    st.floats(2, 4.9),
)
def test_every_pixel_shows_the_cell_picked_there_across_all_seams(rule, edges, u, v, zoom):
    world = World(rule, 12, 12, edges)
    grid, surface = soup(world.rect, 0.5, 1, rule), pygame.Surface((41, 30))
    board = new_board(world, Pattern.from_grid(grid))
    view = Painter().paint(surface, board.snapshot(), Camera(u, v, zoom), THEME)
    for pixel in Pattern.filled(Rect(0, 0, 41, 30)).where(soup(Rect(0, 0, 41, 30), 0.1, 2, LIFE).ravel() > 0):
        cell = world.wrap_cell(view.cell_at(pixel))
        assert (surface.get_at(pixel).g > 60) == bool(cell and grid[cell[1], cell[0]])


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_a_lone_cell_shows_at_every_zoom(rule):
    snapshot = new_board(World(rule, 16384, 16384, Edges.BOUNDED), Pattern.of([(9001, 777)])).snapshot()
    for zoom in (*ZOOM_STOPS[-22:], 0.07, 0.9, 1.3):
        surface = pygame.Surface((64, 64))
        Painter().paint(surface, snapshot, Camera(*rule.lattice.centre((9001, 777)), zoom), THEME)
        assert pygame.mask.from_threshold(surface, THEME.survivor, (1, 1, 1)).count()


def test_cells_show_their_history_and_the_afterglow_fades():
    board, painter, surface = (
        new_board(World(), Pattern.from_rows("OOO")),
        Painter(),
        pygame.Surface((80, 80)),
    )
    painter.paint(surface, board.snapshot(), Camera(), THEME)
    board.step()
    view = painter.paint(surface, board.snapshot(), Camera(), THEME, 1, 0)
    born, kept, died = (surface.get_at(view.centre(cell))[:3] for cell in ((1, 1), (1, 0), (0, 0)))
    assert (born, kept) == (THEME.newborn, THEME.survivor)
    assert THEME.background < died < THEME.survivor
    painter.paint(surface, board.snapshot(), Camera(), THEME, 1, 5)
    assert surface.get_at(view.centre((0, 0)))[:3] == THEME.background


def test_a_long_jump_leaves_no_afterglow_and_a_slow_window_finishes_a_fade():
    painter, surface = Painter(), pygame.Surface((80, 80))
    before, after = (new_board(World(), Pattern.of([(x, 0)])).snapshot() for x in (0, 2))
    painter.paint(surface, before, Camera(), THEME)
    view = painter.paint(surface, after, Camera(), THEME, 10**9, 0)
    assert [surface.get_at(view.centre((x, 0)))[:3] for x in (0, 2)] == [THEME.background, THEME.survivor]
    assert painter.fading(9)
    painter.paint(surface, after, Camera(), THEME, 10**9, 9)
    assert not painter.fading(9)


@given(st.text(st.characters(), max_size=20))
def test_any_text_is_drawn_one_cell_a_character(text):
    assert lettering(text, THEME.text).size == (8 * len(text), 18)


@pytest.mark.parametrize("theme", themes().values(), ids=lambda theme: theme.id)
def test_every_theme_has_readable_text(theme):
    def luminance(colour):
        return sum(
            weight * (value / 255) ** 2.2
            for weight, value in zip((0.2126, 0.7152, 0.0722), colour, strict=True)
        )

    for ink in (theme.text, theme.accent, theme.bad, theme.dim):
        dark, light = sorted(luminance(colour) + 0.05 for colour in (ink, theme.panel))
        assert light / dark >= 3.5
