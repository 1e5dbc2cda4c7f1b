"""Lattices, poses and the unfolding of surfaces."""

import numpy as np
import pytest

from game.life.lattice import HEX, SQUARE, TRIANGLE
from game.life.numpy_stepper import evolved
from game.life.pattern import Pattern, Rect
from game.life.pose import orientations
from game.life.rule import LIFE, Rule
from game.life.world import Edges, World

RULES = [Rule.parse(text) for text in ("B3/S23", "B2/S3H", "B34/S345L")]
LOPSIDED = Pattern.of([(0, 0), (1, 0), (2, 0), (1, 1), (3, 1), (4, 3)])


def outline(pattern, lattice, mirror_axis=None):
    points = np.array(lattice.centres(pattern.xs, pattern.ys))
    if mirror_axis is not None:
        points[mirror_axis] *= -1
    return sorted(map(tuple, (points.T - points.mean(axis=1)).round(4) + 0))


@pytest.mark.parametrize("rule", RULES, ids=str)
@pytest.mark.parametrize("axis", [0, 1])
def test_mirroring_a_pose_mirrors_its_picture(rule, axis):
    for pose in orientations(rule.lattice):
        mirrored = pose.mirrored(rule.lattice, vertically=bool(axis))
        expected = outline(pose.apply(LOPSIDED, rule), rule.lattice, axis)
        assert outline(mirrored.apply(LOPSIDED, rule), rule.lattice) == expected


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_a_turned_shape_evolves_into_the_turned_result(rule):
    later = evolved(LOPSIDED, rule, 2)
    assert later
    for pose in orientations(rule.lattice):
        assert rule.lattice.cropped(evolved(pose.apply(LOPSIDED, rule), rule, 2)) == pose.apply(later, rule)


@pytest.mark.parametrize("lattice", [SQUARE, HEX, TRIANGLE], ids=lambda lattice: lattice.name)
def test_points_just_inside_a_cells_corners_pick_that_cell(lattice):
    for cell in Pattern.filled(Rect(-3, -3, 7, 7)):
        centre = np.array(lattice.centre(cell))
        for corner in lattice.corners(cell):
            assert lattice.cell_at(tuple(centre + 0.98 * (corner - centre))) == cell


@pytest.mark.parametrize(
    "world",
    [
        *(World(LIFE, 4, 3, edges) for edges in Edges if edges not in (Edges.INFINITE, Edges.SPHERE)),
        World(LIFE, 4, 4, Edges.SPHERE),
        World(LIFE, 4, 3, Edges.TORUS, (1, 0)),
        World(LIFE, 4, 3, Edges.TORUS, (0, -2)),
        World(LIFE, 4, 3, Edges.KLEIN, (1, 0), twist_top=True),
        World(LIFE, 3, 4, Edges.KLEIN, (0, 1)),
        World(LIFE, 0, 4, Edges.TORUS),
        World(),
    ],
)
def test_the_copies_beyond_a_seam_show_the_cells_that_wrap_there(world):
    for cell in Pattern.filled(Rect(-9, -9, 18, 18)):
        spot, home = Rect(*cell, 1, 1), world.wrap_cell(cell)
        assert [copy.home(spot)[:2] for copy, _part in world.parts(spot)] == ([home] if home else [])
        assert all(list(copy.image(Pattern.of([home]))) == [cell] for copy, _part in world.parts(spot))
