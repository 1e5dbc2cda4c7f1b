"""The player's slots, best scores and solved machines."""

from dataclasses import replace

import pytest

from game.base.errors import GliderError
from game.circuits.judging.judge import judge_machine
from game.circuits.notebook import Notebook
from game.circuits.parts import Placed
from game.circuits.scores import Scores
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.circuit_levels import blueprint_of, record_win
from tests.circuits.judging.samples import A, changed, on_lane, through


def page_of(level, key="wire", notify=pytest.fail):
    """As a new run of the game would see it."""
    return Notebook(notify).page(key, level.contract)


def test_slots_and_best_scores_outlive_the_game():
    level = through()
    machine, page = level.contract.machine(level.solution), page_of(level)
    page.record_win(machine, Scores(50, 300, 400))
    page.rename("Дёшево")
    page.add("Quick", machine)
    page.record_win(machine, Scores(60, 400, 350))
    page.save(())
    page = page_of(level)
    assert (page.names, page.current, page.bests) == (["Дёшево", "Quick"], "Quick", (50, 300, 350))
    assert (page.machine(), page.scores("Quick")) == ((), None)
    page.delete()
    assert (page.machine(), page.scores(page.current), page.bests) == (
        machine,
        (50, 300, 400),
        (50, 300, 350),
    )
    page.delete()
    assert (len(page.names), page.machine()) == (1, ())


@pytest.mark.parametrize("name", ["", "x" * 25, "Machine 1"])
def test_a_bad_name_is_refused(name):
    with pytest.raises(GliderError):
        page_of(through()).add(name)


def test_a_test_play_writes_nothing(home):
    level = through()
    page = Notebook(pytest.fail, keep=False).page("wire", level.contract)
    page.save(machine := level.contract.machine(level.solution))
    assert (page.machine(), home.exists()) == (machine, False)


def test_a_damaged_file_is_set_aside(home):
    home.mkdir()
    (home / "circuits.json").write_text('{"format": 1, "levels": {"wire": 3}}', encoding="utf-8")
    told = []
    assert page_of(through(), notify=told.append).machine() == ()
    assert "damaged" in told[0]


def test_the_players_own_machine_becomes_the_part_and_older_uses_of_it_stay():
    first = replace(through(), id="wire")
    later = changed(through(), blueprints=(blueprint_of(first),))
    assert page_of(later, "later").parts[-1].id == "wire"
    mine = (*first.contract.machine(first.solution), on_lane("eater", A.lane, 400))
    page_of(first).record_win(mine, Scores(1, 1, 1))
    part = page_of(later, "later").parts[-1]
    built = (Placed(part, part.box[:2]),)
    assert judge_machine(later.contract, built).scores.cost == first.par + 7
    page_of(later, "later").save(built)
    page_of(first).record_win(mine[:1], Scores(1, 1, 1))
    page = page_of(later, "later")
    assert (page.machine(), page.parts[-1].cost) == (built, first.par)


def test_a_win_earns_stars_and_keeps_the_cheapest_machine():
    level, progress = replace(through(), id="wire"), PlayerProgress(pytest.fail)
    cheap = level.contract.machine(level.solution)
    dear = (*cheap, on_lane("eater", A.lane, 400))
    record_win(progress, level, None, dear)
    assert progress.record(level).stars == (True, False, True)
    for machine in (cheap, dear):
        record_win(progress, level, None, machine)
    record = PlayerProgress(pytest.fail).record(level)
    assert (record.stars, record.cost, record.best_wins(level)) == ((True, True, True), level.par, True)
