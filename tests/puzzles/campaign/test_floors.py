"""The map's machines are real, and run for ever in any state of repair."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from game.life.numpy_stepper import step_grid
from game.life.pattern import Pattern
from game.puzzles.campaign.chapters import Entry, chapters
from game.puzzles.campaign.floors import ORIGIN, WORLD, MapFloor, floors
from game.puzzles.campaign.machine import DESIGNS, MOST_STATIONS, PERIOD, RunningMachine

ENTRIES = tuple(Entry(Path(str(n))) for n in range(40))
WHOLE_PERIOD = 840
"""Of the machine together with every lamp and trinket."""


def in_flow(floor, won):
    machine = RunningMachine(floor.cells(won), WORLD, floor.plan.end.arrival + PERIOD)
    machine.step(-machine.generation % WHOLE_PERIOD)
    return machine


@pytest.mark.parametrize("count", range(1, MOST_STATIONS + 1))
@pytest.mark.parametrize("design", range(len(DESIGNS)))
def test_a_floor_repeats_and_keeps_its_parts_whichever_levels_are_won(design, count):
    floor = MapFloor(chapters()[0], design + len(DESIGNS) * count, ENTRIES[:count], ENTRIES[-3:])
    missing = Random(count).choice(floor.entries)
    for won in (lambda entry: True, lambda entry: entry != missing):
        machine = in_flow(floor, won)
        before = machine.cells
        machine.step(WHOLE_PERIOD)
        assert machine.cells == before
        # A part may be in the middle of turning a glider.
        assert all(2 * len(part & before) > len(part) for entry, part in floor.parts.items() if won(entry))


@pytest.mark.parametrize("built", [0, 3, 8])
def test_the_stream_reaches_the_first_level_not_won_and_no_further(built):
    floor = MapFloor(chapters()[0], 0, ENTRIES[:8], ())
    won = ENTRIES[:built].__contains__
    gliders = in_flow(floor, won).cells - floor.cells(won)
    stop = ORIGIN[0] + (*floor.plan.stations, floor.plan.end)[built].corner[0]
    assert stop - 10 <= gliders.box.right <= stop + 4


def test_the_machine_obeys_the_rule():
    cells = floors(chapters())[1].cells(lambda entry: True)
    grid = cells.grid(WORLD.rect)
    for _ in range(300):
        grid = step_grid(grid, WORLD)
    assert RunningMachine(cells, WORLD, 300).cells == Pattern.from_grid(grid)


def test_a_long_chapter_takes_several_floors():
    chapter = replace(chapters()[0], entries=ENTRIES[:17], bonus=ENTRIES[17:18])
    assert [floor.every for floor in floors((chapter,))] == [ENTRIES[:8], ENTRIES[8:18]]
