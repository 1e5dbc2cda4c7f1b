"""The forecast against the naive stepper, and what it says of known reactions."""

import math
import random

import pytest

from game.life.pattern import Pattern
from game.play.pieces import Piece
from game.puzzles.campaign.chapters import chapters
from game.puzzles.files.reader import parse_level
from game.puzzles.forecast.flights import joined
from game.puzzles.forecast.outlook import Forecast
from game.puzzles.forecast.story import union
from tests import oracle


def level_with(start, edges="bounded", generations=100, goal='{ kind = "period", period = 7 }'):
    return parse_level(
        f"""format = 1
        title = "Trial"
        size = [48, 48]
        edges = "{edges}"
        generations = {generations}
        start = [{start}]
        tools = {{ stamps = {{ glider = 4, lwss = 4, block = 4, eater = 4, boat = 4, blinker = 4 }} }}
        goal = [{goal}]
        """
    )


GLIDER = '{ stamp = "glider", at = [2, 2] }'


def said(seen):
    return [seen.formula(each) for each in seen.collisions]


def first_disturbed(level, pieces):
    """The first generation in which the whole is not its parts, each running alone."""
    parts = [level.start_cells, level.united(pieces)]
    whole = Pattern.united(parts)
    for generation in range(1, level.generations):
        whole, parts = oracle.run(whole, level.world, 1), [oracle.run(part, level.world, 1) for part in parts]
        if whole != Pattern.united(parts):
            return generation
    return None


@pytest.mark.parametrize(
    ("piece", "formula"),
    [
        (Piece("block", at=(10, 10)), "Glider + Block → nothing"),
        (Piece("eater", at=(14, 14)), "Glider + Eater → Eater"),
        (Piece("block", at=(4, 10)), "Glider + Block → Block"),
        (Piece("glider", at=(14, 2), flip=True), "Glider + Glider → Block + Block"),
        (Piece("glider", at=(11, 12), rotate=180), "Glider + Glider → nothing"),
    ],
)
def test_a_collision_is_told_with_its_generation_and_outcome(piece, formula):
    level = level_with(GLIDER)
    seen = Forecast(level, (piece,))
    assert (said(seen), seen.trouble) == ([formula], None)
    assert seen.collisions[0].generation == first_disturbed(level, [piece])


def test_a_chain_is_told_in_order_and_a_turned_ship_becomes_the_players():
    level = level_with('{ stamp = "glider", at = [2, 15] }', generations=160)
    seen = Forecast(level, (Piece("boat", at=(8, 23), rotate=90),))
    assert said(seen) == ["Glider + Boat → Glider", "Glider + wall → Block"]
    assert [leg.ship.own for leg in seen.legs] == [False, True]
    assert seen.near_misses == []


def test_it_stops_at_a_mess_and_says_so():
    level = level_with(GLIDER + ', { stamp = "glider", at = [2, 40], rotate = 270 }', generations=170)
    messes = [seen for x in range(3, 18) if (seen := Forecast(level, (Piece("boat", at=(x, 10)),))).trouble]
    assert messes
    for seen in messes:
        assert "make a mess" in seen.trouble.text
        assert max(leg.last for leg in seen.legs) == seen.story.last == seen.trouble.generation


def test_it_stops_where_a_goal_is_lost_and_says_why():
    level = level_with(GLIDER, goal='{ kind = "avoid", rect = [10, 10, 3, 3] }, { kind = "empty" }')
    seen = Forecast(level, (Piece("block", at=(20, 20)),))
    entered = next(
        g for g in range(99) if oracle.run(level.start_cells, level.world, g) & level.goals[0].cells(level)
    )
    assert (seen.trouble.generation, seen.story.last, said(seen)) == (entered, entered, [])
    assert "forbidden" in seen.trouble.text


def test_a_near_miss_counts_generations_as_the_ship_is_moved_along_its_lane():
    level = level_with(GLIDER, generations=130)
    # Mirror images would arrive together; each square back along the lane is four generations.
    lates = [Forecast(level, (Piece("glider", at=(30 + n, 10 - n), flip=True),)).near_misses for n in (0, 1)]
    assert [[miss.late for miss in misses] for misses in lates] == [[-32], [-28]]


def test_a_stream_is_one_lane_and_one_meeting():
    level = level_with('{ stamp = "gun", at = [2, 2] }', generations=200)
    seen = Forecast(level, (Piece("eater", at=(32, 18)),))
    assert said(seen) == ["Glider + Eater → Eater"]
    assert len(joined(seen.legs)) == 1 < len(seen.legs)
    assert len(seen.cells(200)) <= 10  # The gun and the eater go without saying.


@pytest.mark.parametrize("edges", ["bounded", "torus", "klein", "mobius", "cross", "sphere"])
def test_the_story_is_true_to_the_run_and_lanes_lie_under_their_ships(edges):
    level, dice = level_with(GLIDER, edges), random.Random(edges)
    for _trial in range(12):
        pieces = tuple(
            Piece(stamp, at=(dice.randrange(8, 42), 6 + 9 * n), rotate=dice.randrange(0, 360, 90))
            for n, stamp in enumerate(dice.choices(list(level.tools.stamps), k=4))
        )
        seen = Forecast(level, pieces)
        story = seen.story
        assert all(union(story.cast(g), g) == story.run[g] for g in range(story.last + 1))
        for leg in seen.legs:
            generation = round((leg.first + leg.last) / 2)
            cells = story.surface.pattern(leg.ship.at(generation))
            assert min(math.dist((x + 0.5, y + 0.5), leg.at(generation)) for x, y in cells) < 2.5


def test_the_players_cells_are_known_through_the_run():
    level = level_with(GLIDER)
    pieces = Piece("eater", at=(14, 14)), Piece("glider", at=(20, 2))
    seen = Forecast(level, pieces)
    for generation in (0, 9, 70):
        assert seen.own_cells(generation) == oracle.run(level.united(pieces), level.world, generation)


def test_no_shipped_solution_is_said_to_go_wrong():
    levels = [entry.level for chapter in chapters() for entry in chapter.every if entry.level]
    levels = [level for level in levels if not level.contract]
    assert [level.id for level in levels if Forecast(level, level.solution).trouble] == []


def test_every_caption_is_short_and_says_what_comes_of_it():
    level, captions = level_with(GLIDER), set()
    for x in range(8, 22):
        for flip in (False, True):
            crowd = Piece("blinker", at=(x, 14)), Piece("boat", at=(x, 20)), Piece("block", at=(x + 6, 17))
            captions.update(said(Forecast(level, (Piece("glider", at=(x, 2), flip=flip), *crowd))))
    assert any("objects" in caption for caption in captions)
    assert any(caption.endswith("→ a long reaction") for caption in captions)
    assert not any("..." in caption or caption.count("+") > 5 for caption in captions)
