import json
from dataclasses import replace
from itertools import permutations

import pytest

from game.breeder.aims import FancyAim, GrowthAim, LifespanAim, PictureAim
from game.breeder.breeding import Breeding, Steering, after_meteor, next_round, rounds
from game.breeder.keeping import KeptRun, new_run_file, run_files, run_store
from game.breeder.levels import level_of_creature
from game.breeder.picking import next_litter
from game.breeder.pictures import shape_picture, word_picture
from game.breeder.playing import Lifetime
from game.breeder.running import Nursery
from game.puzzles.check import check
from game.puzzles.files.reader import parse_level
from game.puzzles.files.writer import level_text
from tests.breeder import judges

HEART = PictureAim.of(shape_picture("Heart"), 4)
AIMS = {"growth": GrowthAim(), "picture": HEART, "lifespan": LifespanAim(generations=1500)}
each_aim = pytest.mark.parametrize("aim", AIMS.values(), ids=AIMS)


def bred(aim, tries, seed=1):
    *_earlier, last = rounds(Breeding(aim, seed), tries)
    return last


def facts(breeding):
    def of(one):
        return (
            one.number,
            one.score,
            one.seed.tobytes(),
            one.blocks.tobytes(),
            [*map(of, one.parents + one.line)],
        )

    return breeding.tries, breeding.history, of(breeding.best), [*map(of, breeding.living)]


@each_aim
def test_breeding_and_chance_are_given_exactly_the_same_number_of_tries(aim, monkeypatch):
    trials, trial = [], type(aim).trial
    monkeypatch.setattr(type(aim), "trial", lambda *args: trials.append(trial(*args)) or trials[-1])
    run = bred(aim, 150)
    ours, theirs = ([score for each in trials[n::2] for score in each.scores] for n in (0, 1))
    assert len(ours) == len(theirs) == run.tries == 150
    assert (run.best.score, run.chance) == (max(ours), max(theirs))


@pytest.mark.parametrize(("aim", "ratio"), [(GrowthAim(), 1.2), (HEART, 1.8)], ids=["growth", "picture"])
def test_breeding_beats_chance(aim, ratio):
    run = bred(aim, 6400)
    assert run.best.score > ratio * run.chance


def test_a_seed_gives_one_run_on_any_number_of_threads():
    one, three = (bred(replace(AIMS["lifespan"], threads=n), 100) for n in (1, 3))
    assert facts(one) == facts(three) != facts(bred(AIMS["lifespan"], 100, seed=2))


@each_aim
def test_a_kept_run_goes_on_as_it_would_have(aim):
    run = bred(aim, 64 + 6 * aim.litter)
    steering = Steering(6).toggled(run.living[-1])
    run_store(path := new_run_file(aim), pytest.fail).update(lambda _none: KeptRun(run, steering, True))
    kept = run_store(path, pytest.fail).value
    assert kept.paused
    assert kept.breeding.aim == aim
    assert facts(kept.breeding) == facts(run)
    assert facts(next_round(kept.breeding, kept.steering)) == facts(next_round(run, steering))


@pytest.mark.parametrize(
    "damage",
    [{"aim": "height"}, {"seeds": "AA=="}, {"best": 0}, {"mutation": 5}, {"terms": {"size": [9e9, 9e9]}}],
    ids=str,
)
def test_a_damaged_run_is_set_aside_once(damage):
    run_store(path := new_run_file(HEART), pytest.fail).update(lambda _none: KeptRun(bred(HEART, 64)))
    path.write_text(json.dumps(json.loads(path.read_text()) | damage))
    told = []
    assert run_store(path, told.append).value is None
    assert "damaged" in told[0]
    assert run_files() == []


def test_pausing_changes_nothing():
    nursery = Nursery(KeptRun(Breeding(GrowthAim(), 1)), pace=1000)
    while nursery.breeding.rounds < 12:
        nursery.pause(False)
        nursery.step()
        nursery.wait()
        nursery.pause()
    assert facts(nursery.breeding) == facts(bred(GrowthAim(), nursery.breeding.tries))


def test_a_favourite_and_its_family_live_on_however_they_score():
    run = bred(HEART, 64)
    runt = run.living[-1]
    for _round in range(20):
        run = next_round(run, Steering().toggled(runt))
    assert runt in run.living
    assert sum(each.patron == runt.number for each in run.living) >= 8
    assert runt not in bred(HEART, run.tries).living


def test_a_meteor_spares_only_favourites_and_the_best_is_kept():
    run = bred(HEART, 3200)
    struck = after_meteor(run, Steering().toggled(run.living[-1]))
    assert set(struck.living) & set(run.living) == {run.living[-1]}
    assert struck.best is run.best
    assert struck.tries == run.tries + len(run.living)


def test_a_family_tree_goes_back_to_a_founder_and_stays_small():
    best = bred(HEART, 6400).best
    births = [mother.born for mother in best.line]
    assert births[0] == 1
    assert births == sorted(set(births))
    assert len(births) <= 8
    assert all(parent.born < best.born for parent in best.parents)


def test_a_picked_litter_is_of_the_favourites_alone_and_takes_after_them():
    first = next_litter(Breeding(FancyAim(), 1), Steering())
    parents, strangers = first.living[:2], first.living[2:]
    litter = next_litter(first, Steering(favourites=parents)).living
    children = litter[2:]
    assert litter[:2] == parents
    assert len({each.portrait.tobytes() for each in litter}) == 12
    assert {kin.number for child in children for kin in child.parents} == {each.number for each in parents}
    assert [child.patron for child in children].count(parents[0].number) == 5

    def likeness(creatures):
        def cells(one):
            return set(one.portrait.ravel().nonzero()[0])

        return sum(max(judges.overlap(cells(one), cells(kin)) for kin in parents) for one in creatures)

    assert likeness(children) > 2 * likeness(strangers)


@pytest.mark.parametrize("aim", [GrowthAim((8, 8), 30), HEART], ids=["growth", "picture"])
def test_what_plays_is_life(aim):
    best = bred(aim, 64).best
    life, start, seen = Lifetime(aim, best), set(aim.cells(best.seed, best.blocks)), set()
    for _frame in range(30):
        life.update(0.37)
        if life.generation not in seen:
            assert set(life.cells) == judges.later(start, life.generation)
        seen.add(life.generation)
    assert {0, aim.generations} < seen


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(
    "aim",
    [*AIMS.values(), PictureAim.of(word_picture("Ёж"), 1, word="Ёж"), FancyAim()],
    ids=[*AIMS, "word", "fancy"],
)
def test_a_creature_becomes_a_sound_level(aim, seed):
    level = parse_level(level_text(level_of_creature(aim, bred(aim, 128, seed).best)))
    assert check(level).ok
    assert level.par >= 3


def test_the_goal_of_a_pictures_level_is_what_was_bred():
    best = bred(HEART, 640).best
    level = level_of_creature(HEART, best)
    goal = level.goals[0].cells(level)
    grown = judges.later(set(HEART.cells(best.seed, best.blocks)), HEART.generations)
    assert goal.cropped() == type(goal).of(grown).cropped()


@pytest.mark.parametrize("seed", range(4))
def test_each_lost_cell_that_is_put_back_brings_the_goal_closer(seed):
    level = level_of_creature(HEART, bred(HEART, 640, seed).best)
    goal = set(level.goals[0].cells(level))
    start = set(level.start[0].cells.moved(*level.start[0].at))
    for order in permutations(tuple(piece.at) for piece in level.solution):
        faults = [len(goal ^ judges.later(start | set(order[:n]), level.generations)) for n in range(4)]
        assert faults[0] > faults[1] > faults[2] > faults[3] == 0
