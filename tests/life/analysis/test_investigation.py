"""Identifying whole patterns: against the stamps' proven claims, and the periods that collections state."""

import re
from pathlib import Path

import pytest

from game.base.errors import GliderError
from game.base.jobs import Cancelled
from game.formats.reading import load, parse
from game.life.analysis.investigation import investigate
from game.life.engine import new_board
from game.life.pattern import Pattern, Rect
from game.life.rule import LIFE, Rule
from game.life.world import Edges, World
from game.play.stamps import builtin_stamps, catalogue
from tests.life.worlds import GLIDER

STAMPS = builtin_stamps()
GOLLY = Path("/usr/share/golly/Patterns/Life")


def found(document, **options):
    return investigate(document.pattern, document.world, catalogue(document.world.rule), **options)


def stamp_found(id, **options):
    stamp = STAMPS[id]
    return investigate(stamp.pattern, World(stamp.rule), catalogue(stamp.rule), **options)


@pytest.mark.parametrize("id", [id for id, stamp in STAMPS.items() if stamp.periodic])
def test_every_periodic_stamp_of_any_rule_is_what_it_claims(id):
    stamp, finding = STAMPS[id], stamp_found(id)
    assert (finding.behaviour, finding.generation) == ((stamp.period, *stamp.move), 0)
    assert finding.name == stamp.name


@pytest.mark.parametrize(
    ("id", "headline", "output"),
    [
        ("gun", "Gun, period 30", (30, 5, (("Glider", 1),))),
        ("b-52-bomber", "Gun, period 104", (104, 10, (("Glider", 2),))),
        ("space-rake", "c/2 rake, period 20", (20, 5, (("Glider", 1),))),
        ("blinker-puffer", "c/2 puffer, period 8", (8, 3, (("Blinker", 1),))),
        ("ten-cell-growth", "c/12 puffer, period 288", (288, 32, (("Block", 8),))),
    ],
)
def test_an_engine_is_told_with_what_it_puts_out(id, headline, output):
    finding = stamp_found(id)
    assert (finding.headline, finding.growth, finding.name) == (headline, output, STAMPS[id].name)


@pytest.mark.parametrize("id", ["gun", "space-rake", "blinker-puffer"])
def test_an_engine_is_known_among_its_own_output(id):
    board = new_board(World(), STAMPS[id].pattern)
    board.step(211)
    finding = investigate(board.cells(), World(), catalogue(LIFE))
    assert (finding.name, finding.behaviour) == (STAMPS[id].name, (STAMPS[id].period, *STAMPS[id].move))


def test_two_engines_are_not_taken_for_one():
    both = STAMPS["gun"].pattern | STAMPS["blinker-puffer"].pattern.moved(-200, -200)
    finding = investigate(both, World())
    assert (finding.kind, sorted(finding.engines)) == ("grows", ["Gun, period 30", "c/2 puffer, period 8"])


def test_what_does_not_repeat_at_once_is_told_with_its_generation():
    assert stamp_found("diehard").headline == "It dies out in generation 130"
    pi, r = stamp_found("pi-heptomino"), stamp_found("r-pentomino")
    assert (pi.kind, pi.generation, pi.populations) == ("oscillator", 173, (55, 55))
    assert (r.kind, r.generation, r.populations) == ("scatters", 1103, (116, 116))
    assert r.objects[:2] == (("Block", 8), ("Glider", 6))
    cat = stamp_found("cheshire-cat")
    assert (r.name, cat.name, cat.objects) == ("R-pentomino", STAMPS["cheshire-cat"].name, (("Block", 1),))


def test_it_says_how_far_it_looked():
    assert stamp_found("acorn", most_generations=500).headline == "No period found by generation 500"


def test_it_can_be_cancelled_at_any_point():
    calls = []
    stamp_found("gun", progress=calls.append)
    assert calls == sorted(calls) and calls[-1] <= 1
    for stop in (1, len(calls) // 2, len(calls) * 3 // 4):

        def progress(_share, left=iter(range(stop))):  # noqa: B008
            if next(left, None) is None:
                raise Cancelled

        with pytest.raises(Cancelled):
            stamp_found("gun", progress=progress)


@pytest.mark.parametrize(
    ("text", "headline"),
    [
        ("rule = LifeHistory\nBAB$2BA$3C!", "c/4 spaceship, period 4"),
        ("rule = LifeHistory\n2AF$2A!", "It dies out in generation 2"),
        ("rule = LifeHistory\n3A3.F!", "Oscillator, period 2"),
        ("rule = Immigration\n.A$2.B$ABA!", "c/4 spaceship, period 4"),
        ("rule = WireWorld\n.BAC$C3.C$.3C!", "Oscillator, period 8"),
        ("rule = LangtonsAnt\nB!", "c/52 puffer, period 104"),
    ],
)
def test_rules_of_many_states(text, headline):
    finding = found(parse("x = 0, y = 0, " + text))
    assert finding.headline == headline and (finding.kind == "dies" or finding.generation == 0)


def test_the_still_end_of_a_growing_line_is_no_gun():
    assert found(parse("x = 1, y = 1, rule = W2\no!")).headline == "c puffer, period 1"


def test_under_a_flashing_rule_the_generation_matters():
    world = World(Rule.parse("B0/S0"))
    for generation in (0, 1):
        board = new_board(world, Pattern.of([(0, 0)]))
        board.step(generation)
        finding = investigate(board.cells(), world, generation=generation, most_generations=20)
        assert (finding.headline, finding.generation) == ("Oscillator, period 2", 0)


@pytest.mark.parametrize("edges", [Edges.TORUS, Edges.KLEIN, Edges.CYLINDER])
def test_a_ship_in_two_parts_across_a_seam_is_one_ship(edges):
    world = World(LIFE, 40, 30, edges)
    assert investigate(world.wrapped(GLIDER.moved(-1, 9)), world).apgcode == "xq4_153"


def test_an_agar_stays_on_its_board():
    stripes = Pattern.united(Pattern.filled(Rect(0, y, 20, 1)) for y in range(0, 20, 2))
    finding = investigate(stripes, World(LIFE, 20, 20, Edges.TORUS))
    assert (finding.headline, finding.apgcode) == ("Still life", None)


def test_nothing_and_too_much_are_refused():
    with pytest.raises(GliderError, match="no live cells"):
        found(parse("x = 1, y = 1, rule = LifeHistory\nBF!"))
    with pytest.raises(GliderError, match="at most 1,000,000 cells"):
        investigate(Pattern.filled(Rect(0, 0, 1001, 1000)), World())


def test_lifewikis_objects_have_the_period_and_speed_in_their_names(shared):
    names = (
        (path, re.fullmatch(r"(\d+)p(\d+)(?:h(\d)v(\d))?(?:\.\d)?", path.stem))
        for path in sorted((shared / "lifewiki").glob("*.rle"))
    )
    checked = 0
    # In the other names a dot has been dropped: 44p123 is 44P12.3.
    for path, name in names:
        if name and (name[3] or "." in path.stem):
            period, dx, dy = found(load(path)).behaviour
            move = sorted((abs(dx), abs(dy)), reverse=True)
            assert (period, move) == (int(name[2]), [int(name[3] or 0), int(name[4] or 0)]), path.name
            checked += 1
    assert checked >= 10


@pytest.mark.parametrize(
    ("name", "headline"),
    [
        ("Guns/gun-p165mwss.rle", "Gun, period 165"),
        ("Rakes/c3-forward-rake-p159.rle", "c/3 rake, period 159"),
    ],
)
def test_gollys_engines(name, headline):
    if not GOLLY.is_dir():
        pytest.skip("Golly's patterns are not installed")
    assert found(load(GOLLY / name)).headline == headline


def test_a_lull_is_not_taken_for_the_end():
    if not GOLLY.is_dir():
        pytest.skip("Golly's patterns are not installed")
    # A puffer of period 10150, whose population is steady from generation 2022 to past 4096.
    assert found(load(GOLLY / "Puffers/puffer-2c5.rle"), most_generations=4096).kind == "unknown"


@pytest.mark.parametrize(
    ("name", "headline"),
    [
        ("alternatewickstretcher1", "c/4 wickstretcher, period 4"),
        ("c5diagonaltubstretcher", "c/5 wickstretcher, period 5"),
        ("wavestretcher", "c/5 wickstretcher, period 5"),
        ("blinkerpuffer1", "c/2 puffer, period 8"),
    ],
)
def test_a_wick_is_told_from_a_row_of_objects(shared, name, headline):
    assert found(load(shared / "lifewiki" / f"{name}.rle")).headline == headline
