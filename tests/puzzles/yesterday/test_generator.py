import hashlib
import random
from dataclasses import replace

import pytest

from game.base.errors import GliderError
from game.life.pattern import Pattern
from game.life.rule import LIFE, Rule
from game.life.world import Edges, World
from game.play.pieces import Piece
from game.puzzles.check import check
from game.puzzles.files.reader import parse_level
from game.puzzles.files.writer import level_text
from game.puzzles.level import Level
from game.puzzles.yesterday.drawing import puzzle_from_drawing
from game.puzzles.yesterday.generator import generate
from game.puzzles.yesterday.hiding import all_given
from game.puzzles.yesterday.puzzle import level_of
from game.puzzles.yesterday.reasoning import is_yesterday, solve
from tests.puzzles.yesterday.oracle import Oracle


@pytest.mark.parametrize("seed", [0, 1, -7])
@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_a_generated_puzzle_has_one_answer_and_exactly_its_difficulty(difficulty, seed):
    text = level_text(generate(difficulty, seed))
    oracle, level = Oracle(text), parse_level(text)
    assert oracle.yesterdays() == [oracle.solution]
    assert oracle.difficulty() == difficulty
    assert check(level).ok
    assert is_yesterday(level)
    assert level.tools.cells == len(level.zone)


def test_a_seed_gives_the_same_puzzle_for_ever():
    puzzles = [Oracle(level_text(generate(difficulty, 5))) for difficulty in (1, 2, 3)]
    facts = repr([(sorted(each.today), each.given) for each in puzzles])
    assert hashlib.sha256(facts.encode()).hexdigest()[:16] == "e470e83918d6997a"


def test_grading_agrees_with_the_oracle_on_squares_hidden_at_random():
    chance, seen = random.Random(3), set()
    for _trial in range(60):
        yesterday = chance.getrandbits(20) & chance.getrandbits(20) | 7
        whole = all_given(5, 4, yesterday)
        puzzle = replace(whole, given=whole.given.within(chance.getrandbits(20) & ~1))
        if puzzle.today:
            oracle, solved = Oracle(level_text(level_of(puzzle, yesterday))), solve(puzzle)
            seen.add(solved and solved.difficulty)
            if solved:
                assert oracle.yesterdays() == [set(puzzle.pattern(solved.yesterday))]
            # The oracle's "what if" may be of any length.
            assert oracle.difficulty() in ([solved.difficulty] if solved else [None, 3])
    assert seen >= {None, 1, 2}


def test_other_levels_are_not_yesterday_puzzles():
    level = generate(1, 1)
    others = [
        replace(level, generations=2),
        replace(level, build=()),
        replace(level, tools=replace(level.tools, cells=1)),
        replace(level, tools=replace(level.tools, stamps={"block": 1})),
        replace(level, world=replace(level.world, edges=Edges.TORUS)),
        replace(level, world=replace(level.world, rule=Rule.parse("B36/S23"))),
        replace(level, goals=(replace(level.goals[0], alone=False),)),
        replace(level, start=(), build=(Piece(rect=level.world.rect),)),
    ]
    assert [is_yesterday(other) for other in others] == [False] * len(others)


def drawn(*rows, side=8):
    start = (Piece.of(Pattern.from_rows(*rows).moved(1, 1)),)
    return Level(World(LIFE, side, side, Edges.BOUNDED), 30, title="Mine", start=start)


def test_a_drawing_becomes_the_one_answer_and_can_be_hidden_again():
    drawing = drawn(".OOO..", "O...O.", "O.O.OO", "O...O.", ".OOO..", ".O..O.")
    easy = puzzle_from_drawing(drawing, 1)
    for difficulty, level in ((1, easy), (2, puzzle_from_drawing(easy, 2))):
        oracle = Oracle(level_text(level))
        assert oracle.yesterdays() == [set(drawing.start_cells)]
        assert (oracle.difficulty(), level.title, check(level).ok) == (difficulty, "Mine", True)


@pytest.mark.parametrize(
    ("drawing", "words"), [(drawn("O"), "leave something alive"), (drawn("OOO", side=21), "20x20")]
)
def test_a_drawing_that_will_not_do_is_refused_in_words(drawing, words):
    with pytest.raises(GliderError, match=words):
        puzzle_from_drawing(drawing, 1)
