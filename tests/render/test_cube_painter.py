"""The picture of a cube, and finding nodes in it."""

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.life3d.cube import Cube
from game.life3d.presets import Soup3D
from game.life3d.rule import Rule3D
from game.life3d.slices import Slice
from game.life3d.space import Space
from game.render.life3d import beads, painter
from game.render.life3d.flat import FlatView
from game.render.life3d.orbit import Orbit, Projection
from game.render.life3d.painter import CubePainter, Staging
from game.render.theme import themes

SPACE, SIZE, THEME = Space(Rule3D.parse("3D0..6/1F"), 9), (300, 300), themes()["phosphor"]
NODES = st.tuples(*[st.integers(0, 8)] * 3)


def pixels(cube, staging, theme=THEME):
    beads.compiling().result()
    return pygame.surfarray.array3d(CubePainter().paint(SIZE, cube, staging, theme)).astype(int)


@given(NODES, st.integers(0, 2), st.integers(0, 3), st.booleans(), st.sampled_from([-50, 30, 60]))
def test_a_node_is_found_at_its_pixel(node, axis, quarter, parallel, pitch):
    view = Projection(Orbit(90 * quarter + 40, pitch, 1.5, (0.1, 0, -0.1)), 9, SIZE, parallel)
    assert view.node_at(view.pixels([node])[0], Slice(axis, node[axis])) == node


@given(NODES, st.integers(0, 2))
def test_the_flat_view_paints_and_finds_a_cell_in_one_square(node, axis):
    flat, surface = (
        FlatView.of(Slice(axis, node[axis]), 9, Orbit(), pygame.Rect(7, 9, 200, 200)),
        pygame.Surface(SIZE),
    )
    flat.paint(surface, Cube.of(SPACE).painted([node]), THEME)
    square = flat.square(node)
    assert flat.node_at(square.topleft) == flat.node_at((square.right - 1, square.bottom - 1)) == node
    assert surface.get_at(square.center)[:3] == THEME.survivor


@pytest.mark.parametrize("cubes", [False, True])
@pytest.mark.parametrize("yaw", [0, 90, 180, 270])
def test_the_nearer_cell_hides_the_further(yaw, cubes):
    staging = Staging(Orbit(yaw, 0), cubes, caged=False)
    towards = np.rint(staging.projection(9, SIZE).axes[2]).astype(int)
    near, far = (tuple((4 + n * towards).tolist()) for n in (3, -3))
    alone = pixels(Cube.of(SPACE).painted([near]), staging)
    assert (alone != THEME.background).any()
    assert (pixels(Cube.of(SPACE).painted([near, far]), staging) == alone).all()


@pytest.mark.parametrize("theme", themes().values(), ids=list(themes()))
def test_a_newborn_cell_differs_from_an_old_one_and_from_the_background(theme):
    staging, old = Staging(Orbit(zoom=3), caged=False), Cube.of(SPACE).painted([(4, 4, 4)])
    new = Cube(SPACE, old.ages // 2)
    x, y = map(int, staging.projection(9, SIZE).pixels([(4, 4, 4)])[0])
    young, grown = (pixels(cube, staging, theme)[x, y] for cube in (new, old))
    assert (
        min(
            np.abs(a - b).sum()
            for a, b in ((young, grown), (young, theme.background), (grown, theme.background))
        )
        > 30
    )


@pytest.mark.parametrize("pitch, hidden, kept", [(40, 7, 1), (-40, 1, 7)])
def test_what_is_in_front_of_the_slice_can_be_hidden(pitch, hidden, kept):
    staging, empty = Staging(Orbit(pitch=pitch), plane=Slice(2, 4), cut_away=True), Cube.of(SPACE)
    assert (pixels(empty.painted([(4, 4, hidden)]), staging) == pixels(empty, staging)).all()
    assert (pixels(empty.painted([(4, 4, kept)]), staging) != pixels(empty, staging)).any()


@pytest.mark.parametrize("cubes", [False, True])
def test_the_picture_is_nearly_the_same_before_the_loop_is_compiled(cubes, monkeypatch):
    cube, staging = Soup3D(0.2).poured(SPACE, 1), Staging(Orbit(), cubes)
    compiled = pixels(cube, staging)
    monkeypatch.setattr(painter, "draw_beads", beads.draw_uncompiled)
    assert np.abs(pixels(cube, staging) - compiled).mean() < 5


@pytest.mark.parametrize("side", [50, 99])
def test_a_roof_shades_its_own_half_of_the_floor_however_many_cells_it_has(side):
    empty, staging = Cube.of(Space(SPACE.rule, side)), Staging(Orbit(0, 15))
    roof = empty.painted((x, y, side - 1) for x in range(side // 2) for y in range(side))
    darker = (pixels(roof, staging) < pixels(empty, staging)).all(axis=2)
    places = [(x * side, y * side, -0.5) for x in (0.1, 0.4, 0.6, 0.9) for y in (0.2, 0.7)]
    spots = staging.projection(side, SIZE).pixels(places).astype(int)
    found = [darker[x - 3 : x + 3, y - 3 : y + 3].mean() > 0.5 for x, y in spots]
    assert found == [True] * 4 + [False] * 4
