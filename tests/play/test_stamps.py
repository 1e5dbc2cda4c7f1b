"""Every stamp does what its file claims, and the library offers the right ones."""

import subprocess
import sys
import zlib
from itertools import combinations

import pytest

from game.base.errors import GliderError
from game.base.paths import shipped
from game.formats import rle
from game.formats.notes import read_pair
from game.formats.reading import load, parse
from game.life.analysis.identify import classify
from game.life.engine import new_board
from game.life.numpy_stepper import evolved
from game.life.pattern import Pattern
from game.life.pose import Pose, orientations
from game.life.rule import IMMIGRATION, LIFE, Rule
from game.life.world import World
from game.play import stamps as library
from game.play.stamps import CATEGORIES, builtin_stamps, catalogue, save_stamp, search, stamps_for
from tests import oracle

STAMPS = builtin_stamps()
CHECKED = {"period", "gain", "lifespan", "growth", "leaves", "copies", "parents"}
RELEASED = """
glider:ed1f90e7 gun:16bbcbef eater:362db1bc block:789dd3c2 blinker:59d1a8dd lwss:f46ec5e5 mwss:59040061
hwss:e86d63be beehive:fea66ff0 boat:22158dd0 loaf:c7f65f04 toad:4e32ff73 beacon:8c7f788a pulsar:1dd6305f
pentadecathlon:f74a5542 r-pentomino:cb5ffb28 acorn:0f5e5473 diehard:42b455d6 tub:9aac46c2 pond:15383290
ship:fc1d7a77 barge:00a76ab2 long-boat:207d0950 snake:fabc5bac carrier:4a28cb2f mango:246475c0
ship-tie:14a838e5 honey-farm:57c43961 traffic-light:ee13c3e1 clock:73042689 queen-bee-shuttle:5f43ecf3
queen-bee:c7fe054f
twin-bees-shuttle:bfd497dc figure-eight:f0ebdc2f galaxy:3d11f9aa tumbler:2aaea230 octagon:f5ed25b9
fumarole:6dc08c89 mold:25f24f9d caterer:0b2346c2 unix:2d9280ff pinwheel:b8336d65 phoenix:88d7f883
relay:0cdd5b22 loafer:f7ca8ced copperhead:e02d6da8 weekender:fcf1a2b7 dart:5348343e spider:834316e9
canada-goose:d744b8e2 crab:38679157 schick-engine:1a955bb7 coe-ship:2e1069b7 cordership:f414d16a
sir-robin:79594f34 eater-2:5bc32a3b eater-3:a7ad21c5 eater-5:65df03b3 snark:085ef6c1 buckaroo:e733cbff
bouncer:c609e007 bumper:8839f245 boojum:0122b998 simkin-gun:072a2ceb p46-gun:f2cd94b3 p60-gun:ff9eda59
b-52-bomber:04d515d9 mwss-gun:df665bc5 blinker-puffer:095ca0cf space-rake:08141bd6 backrake:89affab2
puffer-train:6e5bac53 ten-cell-growth:63d7c9d3 one-row-growth:055e00b5 spacefiller:d0df21be breeder:a482a9dd
pi-heptomino:453eba5c b-heptomino:c239525d herschel:f0084481 thunderbird:5212548c rabbits:828f247d
lidka:7978e692 switch-engine:e4dee06d harvester:24c11915 cheshire-cat:1cb2d102 garden-of-eden:e9444c60
hex-pair:473058e7 hex-triangle:49c1b7b8 hex-spinner:059bb39a hex-ring:fc1d7a77 hex-flapper:fe09a16c
hex-rocker:d4aca4da replicator:abdf6c45 bomber:d7b4d8b5 moon:c8a4b86f seeds-duoplet:fe70a447
brain-ship:4e848115 brain-butterfly:730548e7 rocket:3d16a280 day-night-cross:bd9a5a07
triangle-glider:320a968d
bug:86e308bb bug-diagonal:3c8f6306 bug-knight:f407c198 bosco:805ee852 bug-gun:ce2dc16d
wire-display:7a85d920 wire-clock:adc8fe56 wire-diode:a80d50fd wire-or:38cd5377 wire-xor:0c33b69e
wire-halver:a4edf85d ant:09efe425 ant-highway:735b0865 ant-pair:9661e21a
"""


def each(claim=None, where=lambda stamp: True):
    chosen = [s for s in STAMPS.values() if (claim is None or claim in s.claims) and where(s)]
    return pytest.mark.parametrize("stamp", chosen, ids=lambda stamp: stamp.id)


def populations(stamp, start, stride, count):
    board = new_board(World(stamp.rule), stamp.pattern)
    board.step(start)
    for _ in range(count):
        yield board.population
        board.step(stride)


def forms(stamp):
    poses = [
        Pose(phase, o.flip, o.rotate) for phase in range(stamp.period) for o in orientations(LIFE.lattice)
    ]
    return {pose.apply(stamp.pattern, LIFE) for pose in poses}


def islands(pattern, gap):
    left = set(pattern)
    while left:
        cells = [left.pop()]
        for x, y in cells:
            near = {(x + dx, y + dy) for dx in range(-gap, gap + 1) for dy in range(-gap, gap + 1)} & left
            left -= near
            cells += near
        yield Pattern.of(cells).cropped()


def count_of(name, pattern, gap=2):
    wanted = forms(STAMPS[name])
    return sum(island in wanted for island in islands(pattern, gap))


def fingerprint(stamp):
    return f"{stamp.id}:{zlib.crc32(repr(oracle.cells_of(stamp.pattern)).encode()):08x}"


def test_a_released_stamp_never_changes():
    assert set(RELEASED.split()) == {fingerprint(stamp) for stamp in STAMPS.values()}


def test_the_library_is_broad_and_the_most_useful_come_first():
    life = stamps_for(LIFE)
    assert len(life) >= 75
    assert [stamp.id for stamp in life[:6]] == ["glider", "gun", "eater", "block", "blinker", "lwss"]
    assert {stamp.category for stamp in life} == set(CATEGORIES) - {library.OWN, "gate"}
    assert STAMPS["glider"].pattern == Pattern.from_rows(".O.", "..O", "OOO")
    assert STAMPS["eater"].pattern == Pattern.from_rows("OO..", "O.O.", "..O.", "..OO")


@each()
def test_file_is_as_our_writer_writes_it_and_claims_something(stamp):
    path = shipped("assets") / "stamps" / f"{stamp.id}.rle"
    assert rle.write(load(path)) == path.read_text(encoding="utf-8")
    assert stamp.name and stamp.description.endswith(".") and CHECKED & set(stamp.claims)


@each(where=lambda stamp: stamp.periodic)
def test_period_and_move(stamp):
    cells, world, recurrences = stamp.pattern, World(stamp.rule), []
    small = len(cells) * stamp.period < 500 and stamp.rule.totalistic
    for generation in range(1, stamp.period + 1):
        cells = oracle.run(cells, world) if small else evolved(cells, stamp.rule)
        if cells.cropped() == stamp.pattern:
            recurrences.append((generation, cells.box[:2]))
    assert recurrences == [(stamp.period, stamp.move)]
    assert (stamp.category == "ship") == any(stamp.move)
    assert stamp.period == 1 or stamp.category != "still-life"


@each("gain")
def test_steady_growth(stamp):
    stride = int(stamp.claims.get("every", stamp.period))
    first, *later = populations(stamp, int(stamp.claims.get("from", 0)), stride, 4)
    assert later == [first + laps * int(stamp.claims["gain"]) for laps in (1, 2, 3)]


@each("gain", where=lambda stamp: stamp.period)
def test_the_engine_of_a_gun_or_puffer_comes_back(stamp):
    early = evolved(stamp.pattern, stamp.rule, stamp.period)
    engine = stamp.pattern & early.moved(-stamp.move[0], -stamp.move[1])
    assert len(engine) > len(stamp.pattern) * 0.75
    assert not engine.moved(*stamp.move).moved(*stamp.move) - evolved(early, stamp.rule, stamp.period)


@each("emits")
def test_what_it_emits(stamp):
    name = stamp.claims["emits"]
    early = evolved(stamp.pattern, LIFE, 4 * stamp.period)
    late = evolved(early, LIFE, 2 * stamp.period)
    each_period = int(stamp.claims["gain"]) // len(STAMPS[name].pattern)
    assert count_of(name, late) - count_of(name, early) == 2 * each_period > 0


@each("lifespan")
def test_lifespan(stamp):
    """From its lifespan on, and not before, the population repeats. Ash has periods 1, 2 and 3."""
    before, *settled = populations(stamp, int(stamp.claims["lifespan"]) - 1, 1, 61)
    assert settled[0] == int(stamp.claims["final"])
    assert settled == settled[:6] * 10
    if before == settled[5]:
        last = new_board(World(), stamp.pattern)
        last.step(int(stamp.claims["lifespan"]) - 1)
        assert any(classify(island, LIFE, 6) is None for island in islands(last.cells(), 1))


@each("shot")
def test_what_becomes_of_a_glider(stamp):
    glider = parse(stamp.claims["shot"]).pattern.moved(*read_pair(stamp.claims["shot-at"]))
    wait = 360
    after = evolved(stamp.pattern | glider, LIFE, wait)
    assert glider.cropped() in forms(STAMPS["glider"]) and wait % stamp.period == 0
    assert not stamp.pattern - after
    if rest := after - stamp.pattern:
        into, out = classify(glider, LIFE), classify(rest, LIFE)
        assert rest.cropped() in forms(STAMPS["glider"])
        fate = {0: "turned", -2: "returned"}[into.dx * out.dx + into.dy * out.dy]
    else:
        fate = "eaten"
    assert fate == stamp.claims["shot-fate"]


@each(where=lambda stamp: stamp.category in ("eater", "reflector"))
def test_every_eater_and_reflector_has_a_shot(stamp):
    assert (stamp.claims["shot-fate"] == "eaten") == (stamp.category == "eater")


@each("growth")
def test_quadratic_growth(stamp):
    a, b, c, d = populations(stamp, 960, 960, 4)
    assert c - 2 * b + a == d - 2 * c + b > 0


@each("population")
def test_known_population(stamp):
    generation, population = read_pair(stamp.claims["population"])
    assert len(evolved(stamp.pattern, LIFE, generation)) == population


@each("leaves")
def test_what_it_leaves(stamp):
    assert count_of(stamp.claims["leaves"], evolved(stamp.pattern, LIFE, 12), gap=1) >= 1
    assert count_of(stamp.claims["leaves"], stamp.pattern, gap=1) == 0


@each("copies")
def test_replication(stamp):
    later = evolved(stamp.pattern, stamp.rule, int(stamp.claims["every"]))
    places = [(dx, dy) for dx in range(-9, 10) for dy in range(-9, 10)]
    copies = [copy for place in places if not (copy := stamp.pattern.moved(*place)) - later]
    assert len(copies) == int(stamp.claims["copies"]) and Pattern.united(copies) == later


@pytest.mark.parametrize(("name", "has_parent"), [("garden-of-eden", False), ("pulsar", True)])
def test_the_garden_of_eden_has_no_parent(name, has_parent):
    solvers = pytest.importorskip("pysat.solvers")
    pattern = STAMPS[name].pattern
    box = pattern.box
    with solvers.Cadical153() as solver:
        for x, y in Pattern.filled(box):
            me, *around = ((y + dy + 1) * 99 + x + dx + 2 for dx, dy in [(0, 0), *oracle.AROUND])

            def exactly(count, around=around):
                return ([-n if n in on else n for n in around] for on in combinations(around, count))

            if (x, y) in pattern:
                solver.append_formula([[-n for n in four] for four in combinations(around, 4)])
                solver.append_formula(combinations(around, 7))
                solver.append_formula([[me, *six] for six in combinations(around, 6)])
            else:
                solver.append_formula([*exactly(3), *([-me, *clause] for clause in exactly(2))])
        assert solver.solve() == has_parent


@pytest.mark.parametrize(
    "spelling", ["B36/S23", "B3678/S34678", "B2/S", "/2/3", "B2/S3H", "B3/S12345", "B3/S23/C3"]
)
def test_stamps_offered_under_another_rule_work_there(spelling):
    rule = Rule.parse(spelling)
    periodic = [stamp for stamp in stamps_for(rule) if stamp.periodic]
    for stamp in periodic:
        assert stamp.rule == rule
        assert evolved(stamp.pattern, rule, stamp.period) == stamp.pattern.moved(*stamp.move)
    assert periodic


def test_which_stamps_a_rule_gets():
    high_life = [stamp.id for stamp in stamps_for(Rule.parse("HighLife"))]
    assert high_life[0] == "replicator" and "glider" in high_life and not {"gun", "ship"} & set(high_life)
    assert [stamp.id for stamp in stamps_for(IMMIGRATION)] == [stamp.id for stamp in stamps_for(LIFE)]
    assert dict(catalogue(LIFE))["Gosper glider gun"] == STAMPS["gun"].pattern
    ring = STAMPS["hex-ring"]
    assert [len(evolved(ring.pattern, ring.rule, n)) for n in range(3)] == [6, 6, 12]


def test_search_puts_names_first():
    found = [stamp.id for stamp in search(STAMPS.values(), "QUEEN bee")]
    assert found[0] == "queen-bee-shuttle" and {"gun", "buckaroo"} < set(found)
    assert {stamp.category for stamp in search(STAMPS.values(), "methuselahs")} == {"methuselah"}
    assert search(STAMPS.values(), " ") == list(STAMPS.values())


def test_own_stamps_are_kept_apart_and_never_overwritten(home):
    first = save_stamp("Моя/пушка", Pattern.of([(5, 5), (6, 5)]), LIFE)
    second = save_stamp("Моя/пушка", Pattern.of([(9, 9)]), LIFE)
    (home / "stamps" / "broken.rle").write_text("x = 1, y = 1\n?!", encoding="utf-8")
    (home / "stamps" / "folder.rle").mkdir()
    assert first.id != second.id and first.pattern == Pattern.from_rows("OO")
    assert set(stamps_for(LIFE)[-2:]) == {first, second}
    assert first not in stamps_for(Rule.parse("B2/S3H"))
    with pytest.raises(GliderError, match="at least one"):
        save_stamp("nothing", Pattern(), LIFE)


def test_an_own_triangle_keeps_pointing_the_same_way():
    rule = Rule.parse("B4/S34L")
    save_stamp("down", Pattern.of([(4, 7)]), rule)
    assert [sum(cell) % 2 for cell in stamps_for(rule)[-1].pattern] == [1]


def test_the_library_does_not_load_numba():
    code = "import sys, game.play.stamps as s; s.stamps_for(s.LIFE); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
