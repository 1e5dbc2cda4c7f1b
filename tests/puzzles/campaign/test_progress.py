"""Whose stars are whose, and what becomes of a record when its level changes."""

from dataclasses import replace

import pytest

from game.life.pattern import Rect
from game.play.pieces import Piece
from game.puzzles.campaign.chapters import chapters
from game.puzzles.campaign.progress import PlayerProgress, Record
from game.puzzles.files.reader import parse_level
from game.puzzles.session import Session
from tests.puzzles.campaign.winning import solve

CATCH = parse_level("""format = 1
size = [20, 20]
generations = 60
start = [{ stamp = "glider", at = [1, 1] }]
build = [{ rect = [9, 9, 8, 8] }]
tools = { stamps = { eater = 1 } }
goal = [{ kind = "pattern", stamp = "eater", alone = true }]
solution = [{ stamp = "eater", at = [12, 12] }]
""")
EASED = replace(CATCH, build=(), solution=(Piece("eater", at=(7, 7)),))
NONE, ALL = (False, False, False), (True, True, True)


@pytest.fixture
def progress():
    return PlayerProgress(pytest.fail)


@pytest.mark.parametrize(("original", "copy"), [("catch", "easy"), ("catch", ""), ("", "easy"), ("", "")])
def test_an_eased_copy_gives_the_original_no_stars(progress, tmp_path, original, copy):
    solve(progress, replace(EASED, id=copy), tmp_path / "copy.toml")
    assert progress.stars(replace(EASED, id=copy), tmp_path / "copy.toml") == ALL
    assert progress.stars(replace(CATCH, id=original), tmp_path / "catch.toml") == NONE


def test_nor_does_one_that_keeps_the_id_of_a_campaign_level(progress, tmp_path):
    entry = chapters()[0].entries[0]
    eased = replace(entry.level, generations=entry.level.generations + 5)
    solve(progress, eased, tmp_path / "copy.toml")
    assert (progress.stars(eased, tmp_path / "copy.toml"), progress.stars(entry.level, entry.path)) == (
        ALL,
        NONE,
    )
    solve(progress, parse_level(entry.path.read_text(encoding="utf-8")), tmp_path / "same.toml")
    assert progress.stars(entry.level, entry.path) == ALL


def test_a_level_without_an_id_keeps_its_stars_when_moved(progress, tmp_path):
    solve(progress, CATCH, tmp_path / "a.toml")
    assert progress.stars(CATCH, tmp_path / "b.toml") == ALL


def test_a_level_with_no_par_has_no_par_star():
    assert Record().after_winning(replace(CATCH, solution=()), CATCH.solution).stars == (True, False, True)


def test_a_reworked_level_keeps_its_stars_and_starts_afresh(progress):
    old = replace(CATCH, id="catch")
    progress.change(old, None, lambda record: replace(record, hints=3))
    solve(progress, old)
    new = replace(old, start=(Piece("glider", at=(3, 1)),), solution=(Piece("eater", at=(13, 11)),))
    session = Session(new, progress, None)
    assert (session.record.stars, session.record.hints, session.record.cost) == ((True, True, False), 0, None)
    assert session.attempt.placements == ()
    session.undo()
    assert session.attempt.placements == old.solution
    solve(progress, new)
    assert (progress.record(new).stars, progress.record(new).best) == (ALL, new.solution)


def test_attempts_that_are_no_longer_legal_are_passed_over(progress):
    old = replace(CATCH, id="catch")
    solve(progress, old)
    session = Session(replace(old, build=(Piece(rect=Rect(5, 5, 5, 5)),)), progress, None)
    assert (session.record.stars, session.attempt.placements) == (ALL, ())
