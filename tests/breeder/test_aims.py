import numpy as np
import pytest

from game.base.errors import GliderError
from game.breeder.aims import SYMMETRIES, FancyAim, GrowthAim, LifespanAim, PictureAim
from game.breeder.genome import Genomes, crossed, dice
from game.breeder.lifespan import lifespan
from game.breeder.pictures import SHAPES, shape_picture, word_picture
from game.life.pattern import Pattern, Rect
from game.play.stamps import builtin_stamps
from tests.breeder import judges

FIELD = LifespanAim().view


def tried(aim, count):
    genomes = aim.random(dice(7), count)
    cells = [set(aim.cells(*genes)) for genes in zip(*genomes, strict=True)]
    return zip(cells, *aim.trial(genomes), strict=True)


@pytest.mark.parametrize(
    ("size", "generations", "count"), [((1, 1), 1, 5), ((5, 3), 9, 64), ((16, 16), 21, 6)]
)
def test_growth_is_the_population_on_the_plane(size, generations, count):
    aim = GrowthAim(size, generations)
    for cells, score, portrait in tried(aim, count):
        grown = judges.later(cells, generations)
        assert score == len(grown)
        assert set(Pattern.from_grid(portrait, *aim.view[:2])) == set(filter(aim.view.holds, grown))


@pytest.mark.parametrize("generations", [1, 4, 10])
def test_a_picture_scores_its_overlap_and_cells_out_of_view_count_against_it(generations):
    aim = PictureAim.of(shape_picture("Star", 12), generations, 12)
    for cells, score, _portrait in tried(aim, 12):
        assert score == pytest.approx(judges.overlap(judges.later(cells, generations), set(aim.picture)))


def test_a_lifespan_ends_at_the_first_generation_that_comes_back():
    lives = [(score, judges.lifespan(cells)) for cells, score, _portrait in tried(LifespanAim(), 24)]
    assert [score for score, _true in lives] == [true for _score, true in lives]
    assert max(lives)[0] > 1000


@pytest.mark.parametrize(
    "pieces",
    [
        [],
        [("block", 0, 0)],
        [("blinker", 63, 15)],
        [("diehard", 60, 60)],
        [("pulsar", 58, 10)],
        [("pentadecathlon", 100, 100), ("pulsar", 20, 200), ("diehard", 190, 30)],
        [("glider", 200, 230), ("glider", 3, 120)],
        [("r-pentomino", 1, 250)],
    ],
    ids=str,
)
def test_lifespans_with_long_periods_and_at_the_walls(pieces):
    cells = Pattern.united(builtin_stamps()[name].pattern.moved(x, y) for name, x, y in pieces)
    true = judges.lifespan(cells)
    assert lifespan(cells.grid(FIELD), 100_000)[0] == true
    assert [lifespan(cells.grid(FIELD), limit)[0] for limit in (50, true + 1)] == [min(50, true), true]


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_seeds_have_the_symmetry_that_was_asked_for(symmetry):
    seeds = FancyAim(symmetry=symmetry).random(dice(1), 4).seeds
    mirrored, turned = (
        np.array_equal(seeds, image) for image in (seeds[:, :, ::-1], np.rot90(seeds, 1, (1, 2)))
    )
    assert (mirrored, turned) == (
        symmetry in ("Kaleidoscope", "Mirror"),
        symmetry in ("Kaleidoscope", "Pinwheel"),
    )


@pytest.mark.parametrize(
    "letters", ["ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"]
)
def test_each_letter_looks_like_no_other_of_its_alphabet(letters):
    assert len({word_picture(letter.lower()) for letter in letters}) == len(letters)


def test_a_word_is_read_however_it_is_typed_and_is_halved_to_fit():
    assert word_picture(" е\u0308ж  и ") == word_picture("ЁЖ И")
    assert (word_picture("hi").box[2:], word_picture("hi", 16).box[2:]) == ((20, 14), (10, 7))


@pytest.mark.parametrize(("word", "cause"), [(" ", "1 to 12"), ("x" * 13, "1 to 12"), ("a字", "字")])
def test_a_word_that_cannot_be_drawn_is_refused_with_its_cause(word, cause):
    with pytest.raises(GliderError, match=cause):
        word_picture(word)


@pytest.mark.parametrize("name", SHAPES)
def test_shapes_fill_any_box(name):
    assert [max(shape_picture(name, side).box[2:]) for side in (1, 2, 9, 24, 128)] == [1, 2, 9, 24, 128]


@pytest.mark.parametrize("name", ["Heart", "Smile", "Star"])
def test_shapes_are_not_lopsided(name):
    for side in range(3, 33):
        grid = shape_picture(name, side).grid()
        assert np.array_equal(grid, grid[:, ::-1])


def test_a_father_gives_the_patch_where_he_did_better():
    aim = PictureAim.of(Pattern.filled(Rect(0, 0, 40, 40)), 1, 40)
    mothers, fathers = (
        Genomes(np.full((64, 40, 40), n, np.uint8), np.zeros((64, 0, 2), int)) for n in (0, 1)
    )
    hers, his = np.zeros((64, 42, 42), np.uint8), np.zeros((64, 42, 42), np.uint8)
    hers[:, :, :21], his[:] = 1, 1
    children = crossed(dice(1), mothers, fathers, aim.yields(hers), aim.yields(his), aim.worth).seeds
    assert children[:, :, 20:].sum() > 5 * children[:, :, :20].sum()
