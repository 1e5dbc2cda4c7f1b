"""Boards seen from far away, and cameras far from the origin."""

from fractions import Fraction

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.life.engine import new_board
from game.life.hashlife.quadtree import Quadtree
from game.life.pattern import Pattern, Rect
from game.life.pattern_view import PatternView
from game.life.rule import LIFE, Rule
from game.life.soup import soup
from game.life.tree_pattern import TreePattern
from game.life.world import Edges, World
from game.render import plane
from game.render.camera import Camera, View
from game.render.colours import contrast, state_colours
from game.render.overlay import Overlay
from game.render.painter import Painter
from game.render.theme import themes
from game.render.thumbnail import thumbnail
from tests.studio.decoding import rgb_of

THEME = themes()["phosphor"]
GLIDER = Pattern.from_rows(".O.", "..O", "OOO")
LATTICES = [Rule.parse(name).lattice for name in ("B3/S23", "B2/S3H", "B3/S27L")]
every_theme = pytest.mark.parametrize("theme", themes().values(), ids=lambda theme: theme.id)


def picture(board, camera, theme=THEME, size=(96, 32), smooth=False):
    surface = pygame.Surface(size)
    Painter(smooth).paint(surface, board, camera, theme)
    return rgb_of(surface).astype(int)


def tree_at(pattern, origin):
    return TreePattern.from_tree(Quadtree.of(pattern, origin)).snapshot


@every_theme
@pytest.mark.parametrize("smooth", [False, True])
def test_a_thicker_soup_stands_out_more(theme, smooth):
    bands = np.hstack([soup(Rect(0, 0, 400, 400), density, 1, LIFE) for density in (0.02, 0.1, 0.4)])
    shown = picture(
        PatternView(World(), Pattern.from_grid(bands)), Camera(600, 200, 0.08), theme, smooth=smooth
    )
    thin, middling, thick = (contrast(band.mean((0, 1)), theme.background) for band in np.hsplit(shown, 3))
    assert 1.05 < thin < middling / 1.1 < thick / 1.2


@every_theme
@pytest.mark.parametrize("zoom", [0.3, 2.0**-6, 0.7 * 2.0**-40, 2.0**-900])
@pytest.mark.parametrize("smooth", [False, True])
def test_a_lone_glider_is_plain_to_see(theme, zoom, smooth):
    shown = picture(tree_at(GLIDER, (0, 0)), Camera(0, 0, zoom), theme, smooth=smooth)
    assert max(contrast(colour, theme.background) for colour in np.unique(shown.reshape(-1, 3), axis=0)) > 2


@every_theme
@pytest.mark.parametrize("name", ["WireWorld", "LifeHistory", "Immigration", "B2/S/C3"])
def test_states_keep_their_colours_far_out(theme, name):
    rule, grid = Rule.parse(name), np.ones((512, 1536), np.uint8)
    grid[:, 768:] = 2
    shown = picture(PatternView(World(rule), Pattern.from_grid(grid)), Camera(768, 256, 1 / 16), theme)
    assert (tuple(shown[16, 20]), tuple(shown[16, 70])) == state_colours(theme, rule)[1:3]


def test_nothing_jumps_as_a_smooth_picture_passes_a_power_of_two():
    board = PatternView(World(), Pattern.from_grid(soup(Rect(0, 0, 1600, 600), 0.01, 1, LIFE)))
    before, after = (picture(board, Camera(800, 300, zoom / 8), smooth=True) for zoom in (1.002, 0.998))
    assert abs(before.mean() - after.mean()) < 1


def test_a_b0_rule_does_not_strobe():
    board = new_board(World(Rule.parse("B01/S2"), 96, 32, Edges.TORUS), GLIDER.moved(40, 14))
    for _generation in range(4):
        assert (picture(board.snapshot(), Camera(48, 16, 1)) == THEME.background).all(2).mean() > 0.8
        board.step()


def test_a_thumbnail_of_a_tree_lists_no_cells():
    board = new_board(World(), GLIDER, engine="hashlife")
    board.step(2**100)
    far = TreePattern.from_tree(board.snapshot().tree)
    near, shown = (rgb_of(thumbnail.__wrapped__(each, LIFE, (40, 40), THEME)) for each in (GLIDER, far))
    assert np.array_equal(near, shown)


@given(st.integers(30, 900), st.integers(-99, 99), st.sampled_from([1, 3, 7, 24]))
def test_a_far_place_looks_just_as_the_origin_does(power, step, zoom):
    move, pictures = (2**power + step, -(3**power >> power) - step), []
    for x, y in ((0, 0), move):
        board, surface = tree_at(GLIDER, (x, y)), pygame.Surface((96, 64))
        camera = Camera(1.25, 1.375, zoom).translated((x, y), LIFE.lattice)
        Overlay(surface, Painter().paint(surface, board, camera, THEME), World(), THEME).fates(board)
        pictures.append(rgb_of(surface))
    assert np.array_equal(*pictures)
    assert len(np.unique(pictures[1])) > 3


@given(st.sampled_from(LATTICES), st.integers(-(2**300), 2**300), st.integers(-(2**300), 2**300))
def test_a_far_cell_is_picked_where_it_is_drawn(lattice, x, y):
    camera = Camera(*plane.centre((x, y), lattice), 16).panned(5, -9).zoomed(24, (30, 20))
    view = View(camera, lattice, (320, 200))
    for cell in ((x, y), (x + 3, y - 1)):
        assert view.cell_at(view.centre(cell)) == cell


@given(st.integers(1, 900), st.integers(0, 900))
def test_fit_frames_cells_of_any_extent_at_any_distance(side, distance):
    cells = Rect(2**distance, -(2**distance), 2**side, 2**side // 2)
    view = View(Camera.fitting(cells, LIFE.lattice, (600, 400)), LIFE.lattice, (604, 404))
    assert view.cells.overlap(cells) == cells and (view.zoom == 64 or view.cells.w < 2 * cells.w)


def test_a_zoom_from_afar_keeps_its_goal_in_the_picture():
    far = Fraction(2**100)
    whole, close = Camera(far / 2, far / 2, 2.0**-92), Camera(far, far, 16)
    for share in np.linspace(0, 1, 50):
        assert max(map(abs, whole.toward(close, float(share)).offset((far, far)))) <= 128.01
