"""The cube against a set of cells."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import GliderError
from game.life3d.cube import NEWBORN, Cube
from game.life3d.presets import PRESETS_3D, Soup3D, new_soup
from game.life3d.rule import Rule3D
from game.life3d.space import Space
from game.life3d.specimens import SPECIMENS
from tests.life3d import oracle


@given(st.data(), st.sampled_from(list(oracle.STEPS)), st.integers(3, 7), st.booleans(), st.integers(0, 999))
def test_any_rule_runs_as_the_oracle_does(data, suffix, side, wraps, seed):
    most = len(oracle.STEPS[suffix])
    survival, birth = (data.draw(st.sets(st.integers(least, most))) for least in (0, 1))
    rule = Rule3D.parse(f"3D{','.join(map(str, survival))}/{','.join(map(str, birth))}{suffix}")
    assert Rule3D.parse(str(rule)) == rule
    cube = Soup3D(seed % 10 / 10).poured(Space(rule, side, wraps), seed)
    for _ in range(3):
        before, cube = cube.nodes(), cube.step()
        assert cube.nodes() == oracle.step(before, survival, birth, suffix, side, wraps)
        assert set(map(tuple, np.argwhere(cube.ages == NEWBORN).tolist())) == cube.nodes() - before
        assert (cube.population, cube.born) == (len(cube.nodes()), len(cube.nodes() - before))


@pytest.mark.parametrize(
    "text", ["3D4/0", "3D7/1F", "3D9/1C", "3D13/1H", "3D27/1", "3D7..5/6", "B3/S23", "BB", ""]
)
def test_bad_rules_are_refused(text):
    with pytest.raises(GliderError):
        Rule3D.parse(text)


def test_a_long_run_skips_whole_cycles():
    space, cells = Space(Rule3D.parse("3D4,5/5"), 9), oracle.cells_of(oracle.GLIDER_4555)
    far = space.advanced(Cube.of(space).painted(cells).cells, 2**100 + 3)
    assert Cube.of(space, far).nodes() == oracle.run(cells, space, (2**100 + 3) % 36)


@given(st.integers(0, 26), st.integers(4, 40))
def test_a_cube_of_another_size_keeps_cells_that_fit(corner, side):
    rule, cells = Rule3D.parse("3D4,5/5"), oracle.cells_of(oracle.GLIDER_4555, (corner, 26 - corner, corner))
    moved = Cube.of(Space(rule, 30)).painted(cells).moved_to(Space(rule, side))
    assert moved.ages.shape == (side,) * 3
    assert oracle.normalised(moved.nodes()) == oracle.normalised(cells)


@pytest.mark.parametrize("id", SPECIMENS)
def test_each_object_has_its_period_and_move_in_every_pose(id):
    specimen = SPECIMENS[id]
    for posed in (
        specimen,
        specimen.turned(),
        specimen.tipped().flipped(0),
        specimen.next_phase().flipped(1),
    ):
        phases = [set(posed.nodes)]
        for _ in range(posed.period):
            phases.append(oracle.step(phases[-1], posed.rule.survival, posed.rule.birth))
        assert phases[-1] == oracle.moved(phases[0], posed.move)
        assert all(oracle.normalised(phase) != oracle.normalised(phases[0]) for phase in phases[1:-1])


@pytest.mark.parametrize("name, digits", [("4555", oracle.GLIDER_4555), ("5766", oracle.GLIDER_5766)])
def test_the_palette_has_both_of_the_known_gliders(name, digits):
    assert oracle.normalised(set(SPECIMENS[f"glider-{name}"].nodes)) == oracle.cells_of(digits)


def generations(id, count):
    cubes = [PRESETS_3D[id].start()]
    for _ in range(count):
        cubes.append(cubes[-1].step())
    return cubes


@pytest.mark.parametrize("id", ["5766", "4555"])
def test_the_gliders_of_a_preset_fly_for_ever(id):
    cubes = generations(id, 4 * PRESETS_3D[id].space.side)
    assert cubes[-1].nodes() == cubes[0].nodes() != cubes[4].nodes()


@pytest.mark.parametrize("id", [id for id, preset in PRESETS_3D.items() if preset.grows])
def test_a_preset_that_grows_is_large_at_its_best_and_still_clear_of_the_walls(id):
    preset = PRESETS_3D[id]
    best = generations(id, preset.best)[-1]
    assert best.population > 5000
    assert preset.space.side * 0.7 < min(best.extent) <= max(best.extent) < preset.space.side - 1


def test_clouds_gather_fireworks_last_and_the_copycat_copies():
    def surface(cube):
        return np.count_nonzero(np.diff(cube.cells))

    noise, *_, clouds = generations("clouds", 60)
    assert surface(clouds) < surface(noise) / 8
    assert 0.1 < clouds.population / clouds.ages.size < 0.6
    assert all(0 < cube.population == cube.born for cube in generations("fireworks", 300)[1:])
    copies = generations("copycat", 12)
    corners = [np.multiply(corner, 4).tolist() for corner in oracle.STEPS["C"]]
    assert copies[4].nodes() == set().union(*(oracle.moved(copies[0].nodes(), by) for by in corners))
    assert copies[12].population == 64 * copies[0].population


def test_a_crystal_s_soup_is_symmetrical_and_differs_by_seed():
    soups = [new_soup(PRESETS_3D["crystal"].space, 0.35, seed)[0].cells for seed in range(8)]
    assert all(soup.any() and (soup == soup.T).all() and (soup == soup[::-1]).all() for soup in soups)
    assert len({soup.tobytes() for soup in soups}) > 4


@pytest.mark.parametrize("generations", [0, 24, 25, 70])
@pytest.mark.parametrize("rule", ["3D4,5/5", "3D5..8/6,7,9,12", "3D0..6/1,3F"])
def test_a_leap_gives_the_ages_that_steps_do(rule, generations):
    stepped = start = Soup3D(0.3).poured(Space(Rule3D.parse(rule), 12), 1)
    for _ in range(generations):
        stepped = stepped.step()
    leapt = start.later(generations)
    assert (leapt.generation, leapt.ages.tolist()) == (generations, stepped.ages.tolist())
