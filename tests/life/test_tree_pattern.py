"""Trees behave as plain patterns do, wherever they lie."""

from hypothesis import given
from hypothesis import strategies as st

from game.life.hashlife.quadtree import Quadtree
from game.life.lattice import SQUARE
from game.life.pattern import Pattern, Rect
from game.life.pose import orientations
from game.life.rule import LIFE
from game.life.tree_pattern import TreePattern, listed_if_few, moved_anywhere
from tests.life.worlds import patch

places = st.integers(-70, 70)
rects = st.builds(Rect, places, places, st.integers(1, 70), st.integers(1, 70))


@given(rects, places, places, st.sampled_from(orientations(SQUARE)))
def test_trees_are_posed_as_patterns_are(area, dx, dy, pose):
    pattern = patch(area, 1, LIFE)
    tree = pose.orient(TreePattern.from_tree(Quadtree.of(pattern)).moved(dx, dy), SQUARE)
    assert listed_if_few(tree, 9999) == pose.orient(pattern.moved(dx, dy), SQUARE)
    assert pose.frame(area) == pose.orient(Pattern.filled(area), SQUARE).box


@given(rects, rects, st.sampled_from([5, 10**9, -(3**70)]))
def test_cells_go_any_distance_and_back(area, cut, far):
    pattern = patch(area, 1, LIFE)
    there = moved_anywhere(pattern, far, -far).within(cut.moved(far, -far))
    assert moved_anywhere(there, -far, far) == pattern.within(cut)
