import random
from fractions import Fraction

import pytest

from game.base.errors import GliderError
from game.formats.document import Document
from game.formats.grids import parse_world
from game.life.analysis.behaviour import Behaviour
from game.life.engine import new_board
from game.life.pattern import Pattern, Rect
from game.life.pose import Pose
from game.life.snapshot_pattern import SnapshotPattern
from game.life.tree_pattern import moved_anywhere
from game.life.world import Edges, World
from game.play.edits import Batch, Draw, Erase, Fill, Place, Wipe
from game.play.sandbox import Sandbox
from game.play.stamps import builtin_stamps
from game.play.timeline import Provenance
from game.render.camera import Camera
from game.studio.files.reading import parse_demo
from game.studio.player import Player
from game.studio.takes.take import Take

R = Pattern.from_rows(".OO", "OO.", ".O.").moved(8, 8)
SIZE = 640, 480
WORLDS = [
    *map(parse_world, ["B3/S23", "B3/S23:P24,20", "B3/S23:K24*,20", "B3/S23:T0,20", "B3/S23:T24+3,20"]),
    *map(parse_world, ["B2/S/C3:T24,20", "Immigration", "B2/S34H", "B45/S34L:T24,20"]),
    *map(parse_world, ["B01/S2", "WireWorld", "LifeHistory", "R2,C0,M1,S5..9,B6..8,NM"]),
    World(width=24, height=20, edges=Edges.MOBIUS),
]


def some_edit(dice, world):
    at = dice.randrange(-2, 22), dice.randrange(-2, 18)
    cells = Pattern.of(
        [(dice.randrange(5), dice.randrange(5)) for _ in range(8)], world.rule.states - 1
    ).moved(*at)
    glider, pose = builtin_stamps()["glider"].pattern, Pose(0, dice.random() < 0.5, 180)
    stamp = Place(
        pose.apply(glider, world.rule).moved(*at), dice.choice(["glider", "mine"]), glider, pose, at
    )
    area = Rect(*at, 7, 6)
    soup = Fill(area, 0.4, dice.getrandbits(64))
    return dice.choice(
        [Draw(cells), Erase(cells), stamp, Wipe(area), soup, Batch((Wipe(area), stamp)), Draw(Pattern())]
    )


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize("seed", range(3))
def test_a_watched_sandbox_replays_exactly(world, seed):
    dice, box = random.Random(seed), Sandbox(world, R, 100)
    box.timeline.seek(103)
    box.edit(Draw(R.moved(5, 0)))
    box.timeline.seek(106 + seed)
    take, seen = Take(world, box.timeline.board.cells(), 106 + seed, "amber"), []
    deeds = [
        *[lambda: box.edit(some_edit(dice, world))] * 4,
        *[lambda: box.timeline.seek(box.timeline.generation + dice.randint(-6, 9))] * 4,
        *(box.undo, box.redo, box.reset, lambda: box.start_over(Document(R, world), Provenance())),
    ]
    for n in range(60):
        assert take.watch(70 + n, box.status(), Camera(), SIZE)
        seen.append(box.timeline.board.cells())
        for _ in range(dice.randint(1, 3)):
            dice.choice(deeds)()
    demo = parse_demo(take.text())
    player = Player(demo)
    assert (demo.world, demo.theme, demo.seconds) == (world, "amber", 59)
    assert [player.board(n).cells() for n in range(60)] == seen


def test_a_jittery_run_becomes_a_few_cues_that_keep_time():
    dice, take, shown = random.Random(1), Take(World(), R, 50, "dos"), []
    for n in range(1200):
        time = n / 60 + dice.uniform(0, 0.01) * (n > 0)
        # Run, pause, scrub back, run faster.
        generation = int(min(15 * time, 75) - 40 * min(max(time - 8, 0), 1) + 250 * max(time - 12, 0))
        if n == 200:
            take.edit(time, 50 + generation, Draw(R.moved(40, 0)))
            placed = generation
        take.frame(time, 50 + generation, Camera(), SIZE)
        shown.append((time, generation))
    demo = parse_demo(take.text())
    player = Player(demo)
    assert len(demo.cues) <= 10
    for time, generation in shown:
        assert generation in range(*_span(player, time))
    assert (player.generation(6.5), player.generation(10)) == (75, 35)
    board = new_board(World(), R)
    board.step(placed)
    board.write(R.moved(40, 0))
    board.step(shown[-1][1] - placed)
    assert player.board(demo.seconds).cells() == board.cells()


def stuttering_run(speed, done, seed=0):
    """Six seconds in which a slow window shows `done` generations, with an edit; the last show late."""
    dice, take = random.Random(seed), Take(World(), R, 0, "dos")
    take.frame(0, 0, Camera(), SIZE)
    take.frame(1, 0, Camera(), SIZE, speed)
    times, shown = (sorted(dice.uniform(0, 1) for _ in range(24)) for _ in range(2))
    for n, (time, share) in enumerate(zip(times, shown, strict=True)):
        if n == 12:
            take.edit(1 + 6 * time, edited := int(share * (done - 2)), Draw(R.moved(40, 0)))
        take.frame(1 + 6 * time, int(share * (done - 2)), Camera(), SIZE, speed)
    take.frame(6.99, done - 2, Camera(), SIZE, speed)
    take.frame(7, done - 1, Camera(), SIZE)
    take.frame(7.1, done, Camera(), SIZE)
    take.frame(8, done, Camera(), SIZE, counts=True)
    take.frame(9, done, Camera(), SIZE)
    board = new_board(World(), R)
    board.step(edited)
    board.write(R.moved(40, 0))
    board.step(done - edited)
    return parse_demo(take.text()), board.cells()


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("speed", "done", "stored"), [(15, 72, 15), (2, 12, 2), (1000, 600, 100), (float("inf"), 600, 100)]
)
def test_a_stuttering_run_is_one_speed_cue(speed, done, stored, seed):
    demo, cells = stuttering_run(speed, done, seed)
    assert [cue.speed for cue in demo.cues if cue.speed is not None] == [stored, 0]
    assert [cue for cue in demo.cues if cue.generation is not None] == []
    assert Player(demo).board(demo.seconds).cells() == cells
    paused = 1 + done / stored
    assert [(round(cue.time - paused, 2), cue.fates) for cue in demo.cues[-2:]] == [(1, True), (2, False)]


def test_a_take_at_doubling_speeds_keeps_its_tree_its_pace_and_its_camera():
    box = Sandbox(World(), builtin_stamps()["gun"].pattern)
    box.timeline.seek(2**100)
    take, seen, far = (
        Take(World(), SnapshotPattern(box.status().snapshot), 2**100, "dos"),
        {},
        Fraction(2**98),
    )
    for second, power in enumerate((0, 10, 40, 90, 0)):
        for frame in range(4):
            assert take.watch(
                second + frame / 4, box.status(), Camera(far, far, 4), SIZE, power and 2.0**power
            )
            seen[second + frame / 4] = box.status().snapshot
            box.timeline.seek(box.timeline.generation + 2**power // 4)
    text = take.text()
    player = Player(parse_demo(text))
    assert "format = 2" in text and 'speed = "2^90"' in text
    for time in (0, 4, 4.75):
        assert (player.board(time).population, player.board(time).bbox) == (
            seen[time].population,
            seen[time].bbox,
        )
    assert (player.camera(1, SIZE).u, player.camera(1, SIZE).zoom) == (far, 4)


def test_a_take_holds_edits_and_undoing_far_from_the_origin():
    box, far = Sandbox(World(), R), -(2**100) + 7
    take, seen = Take(World(), R, 0, "dos"), []
    deeds = [
        Draw(moved_anywhere(R, far, 3**70)),
        Draw(moved_anywhere(R, far + 9, 3**70)),
        Fill(Rect(far, far, 20, 20), 0.5, 1),
        Wipe(Rect(far, far, 9, 2**90)),
        None,
        None,
    ]
    take.watch(0, box.status(), Camera(), SIZE)
    for n, edit in enumerate(deeds):
        box.edit(edit) if edit else box.undo()
        take.watch(1 + n / 20, box.status(), Camera(), SIZE)
        seen.append(box.status().snapshot)
    player = Player(parse_demo(take.text()))
    assert '"-2^100+' in take.text()
    for n, board in enumerate(seen[1:], 1):  # The first two are one stroke.
        replayed = player.board(1 + n / 20)
        assert (replayed.population, replayed.bbox) == (board.population, board.bbox)


def test_a_followed_ship_stays_in_the_middle_at_any_speed():
    glider, dice, generation = builtin_stamps()["glider"].pattern, random.Random(1), 0
    take = Take(World(), glider, 0, "dos")
    for n in range(120):
        middle, zoom, speed = (
            Fraction(6 + generation, 4),
            8 + min(max(n - 50, 0), 8),
            15.0 * 2 ** (n // 20 * 20),
        )
        take.frame(n / 20, generation, Camera(middle, middle, zoom), SIZE, speed, flight=Behaviour(4, 1, 1))
        generation += int(speed * dice.uniform(0.03, 0.07))
    player = Player(parse_demo(take.text()))
    assert sum(cue.view is not None for cue in player.demo.cues) <= 3
    for n in range(30):
        time = player.duration * n / 30
        assert max(map(abs, player.camera(time, SIZE).offset(player.board(time).bbox[:2]))) < 4 * 16


def test_a_zoom_that_the_window_showed_in_jerks_is_one_move():
    take, goal = Take(World(), R, 0, "dos"), Camera(10, 5, 32)
    for time, share in ((0, 0), (1, 0), (1.2, 0.33), (1.4, 0.67), (1.6, 1), (3, 1)):
        take.frame(time, 0, Camera().toward(goal, share), SIZE)
    assert [cue.over for cue in parse_demo(take.text()).cues] == [0, 0.6]


def _span(player, time):
    near = [player.generation(time + n / 100) for n in range(-8, 9)]
    return min(near), max(near) + 1


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S3H", "B45/S34L"])
def test_the_camera_is_kept_in_a_few_moves(rule):
    take, cameras = Take(parse_world(rule), R, 0, "dos"), []
    for n in range(600):
        pan, zoom = (min(max(n / 60 - start, 0), 2) / 2 for start in (1, 6))
        cameras.append(Camera(100 * pan, -30 * pan, 8).toward(Camera(120, 0, 32), zoom))
        take.frame(n / 60, 0, cameras[-1], SIZE)
    player = Player(parse_demo(take.text()))
    assert len(player.demo.cues) == 3
    for n, camera in enumerate(cameras):
        replayed = player.camera(n / 60, SIZE)
        assert (replayed.u, replayed.v, replayed.zoom) == pytest.approx(
            (camera.u, camera.v, camera.zoom), abs=0.6
        )


def test_a_stamp_is_written_by_name_and_a_stroke_as_few_cues():
    take, glider = Take(World(), Pattern(), 0, "dos"), builtin_stamps()["glider"].pattern
    take.edit(0, 0, Place(glider.moved(3, 4), "glider", glider, Pose(), (3, 4)))
    for n in range(60):
        take.edit(1 + n / 60, 0, Draw(Pattern.of([(n, 20)])))
    assert 'place = { stamp = "glider", at = [3, 4] }' in take.text()
    assert take.text().count("[[cue]]") <= 12
    assert Player(parse_demo(take.text())).board(2).population == 65


def test_what_a_demo_cannot_hold_is_refused():
    take = Take(World(), R, 10, "dos")
    with pytest.raises(GliderError, match="before its first generation"):
        take.edit(0, 9, Draw(R))
    assert not take.watch(0, Sandbox(WORLDS[1], R).status(), Camera(), SIZE)
    take.frame(0, 10, Camera(), SIZE)
    take.frame(1e6, 10, Camera(), SIZE)
    with pytest.raises(GliderError, match="does not fit"):
        take.text()
