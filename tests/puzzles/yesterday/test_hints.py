import pytest

from game.life.pattern import Pattern
from game.puzzles.files.writer import level_text
from game.puzzles.yesterday.generator import generate
from game.puzzles.yesterday.hints import next_deduction
from game.puzzles.yesterday.one_square import contradictions
from game.puzzles.yesterday.puzzle import Known, YesterdayPuzzle, puzzle_of, squares_in
from game.puzzles.yesterday.reasoning import solve
from tests.puzzles.yesterday.oracle import Oracle


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_hints_solve_a_puzzle_and_each_follows_from_the_squares_that_it_names(difficulty, seed):
    level = generate(difficulty, seed)
    puzzle, oracle, marks = puzzle_of(level), Oracle(level_text(level)), Known()
    yesterday = solve(puzzle).yesterday

    def states(known):
        return {puzzle.cell(square): bool(known.alive >> square & 1) for square in squares_in(known.squares)}

    def possible(clues, known):
        return not clues or any(possible(clues[1:], known | way) for way in oracle.ways(clues[0], known))

    while hint := next_deduction(puzzle, marks, yesterday):
        known, clues = oracle.given | states(marks), list(puzzle.pattern(hint.clues))
        assert hint.found.squares
        assert not any(
            possible(clues, known | {cell: not state}) for cell, state in states(hint.found).items()
        )
        assert all(puzzle.name(square) in hint.text for square in squares_in(hint.clues | hint.found.squares))
        assert difficulty > 1 or len(clues) == 1
        marks = marks.plus(hint.found)
    assert set(puzzle.pattern(puzzle.given.plus(marks).alive)) == oracle.solution


@pytest.mark.parametrize(
    ("rows", "today", "words"),
    [
        (("OO?", "...", "..."), True, "It needs every hidden one. So mark C1 alive."),
        (("OOO", "?..", "..?"), True, "One more would have been too many. So mark A2, C3 dead."),
        (("OO.", ".?.", "..."), True, "it survived. So mark B2 alive."),
        (("OO.", ".?.", "..."), False, "it would have survived. So mark B2 dead."),
        (("OO?", "...", "..."), False, "a crowd of 4. So mark C1 dead."),
        (("OO?", ".O.", "..?"), False, "4 and was crowded. So mark C1, C3 alive."),
    ],
)
def test_each_one_square_step_has_its_reason(rows, today, words):
    empty = YesterdayPuzzle(3, 3)
    alive, dead = (
        empty.bits(Pattern.of((x, y) for y in range(3) for x in range(3) if rows[y][x] == c)) for c in "O."
    )
    puzzle = YesterdayPuzzle(3, 3, today << 4, Known(alive, dead))
    assert next_deduction(puzzle, Known(), alive, near=4).text.endswith(words)


def test_a_wrong_mark_is_pointed_out_before_it_shows():
    puzzle = puzzle_of(generate(1, 0))
    yesterday = solve(puzzle).yesterday
    mistakes = (Known(dead=1 << square) for square in squares_in(yesterday & ~puzzle.given.alive))
    wrong = next(marks for marks in mistakes if not contradictions(puzzle, puzzle.given.plus(marks)))
    hint = next_deduction(puzzle, wrong, yesterday)
    assert hint.found == wrong.opposite()
    assert f"{puzzle.name(wrong.dead.bit_length() - 1)} is wrong" in hint.text
