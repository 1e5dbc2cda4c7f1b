"""Hints: the easiest next deduction from the player's own marks, with its reason."""

from typing import NamedTuple

from game.base.i18n import _
from game.puzzles.yesterday import wording
from game.puzzles.yesterday.one_square import certainties, contradictions, forced, tally
from game.puzzles.yesterday.puzzle import Known, YesterdayPuzzle, squares_in
from game.puzzles.yesterday.two_squares import Overlap, counted_overlaps, needs, overlaps, shared
from game.puzzles.yesterday.what_if import Refutation, consequences, refutations, shortened


class Deduction(NamedTuple):
    """A hint: its words, the marks that it asks for, and what to point at."""

    text: str
    found: Known
    clues: int = 0
    """The squares of today that give the reason."""
    shared: int = 0
    """The open squares that two clues quarrel over."""
    tried: Known = Known()
    """The supposition that fails, and what it led to."""


def next_deduction(puzzle: YesterdayPuzzle, marks: Known, yesterday: int, near: int = 0) -> Deduction | None:
    """A wrong mark if there is one, else the easiest step, close to the square `near`. None when done."""

    def distance(square: int) -> int:
        return sum((a - b) ** 2 for a, b in zip(puzzle.cell(square), puzzle.cell(near), strict=True))

    if wrong := marks.alive & ~yesterday | marks.dead & yesterday:
        return _wrong_mark(puzzle, marks, min(squares_in(wrong), key=distance))
    known = puzzle.given.plus(marks)
    for square in sorted(squares_in(puzzle.board), key=distance):
        if (found := forced(puzzle, known, square)) and found.squares:
            return _one_square(puzzle, known, square, found)
    if plain := list(counted_overlaps(puzzle, known)):
        return _counted(puzzle, known, min(plain, key=lambda overlap: distance(overlap.first)))
    if chains := [shortened(puzzle, known, each) for each in refutations(puzzle, known)]:
        return _what_if(
            puzzle, known, min(chains, key=lambda each: (len(each.chain), distance(each.chain[0])))
        )
    return next((_by_cases(puzzle, known, overlap) for overlap in overlaps(puzzle, known)), None)


def _conclusion(puzzle: YesterdayPuzzle, found: Known) -> str:
    return _("So mark {states}.").format(states=wording.states(puzzle, found))


def _wrong_mark(puzzle: YesterdayPuzzle, marks: Known, square: int) -> Deduction:
    known = puzzle.given.plus(marks)
    text = _("Your mark on {square} is wrong. Look again at any that you worked out from it.")
    broken = contradictions(puzzle, known) & puzzle.blocks[square]
    return Deduction(text.format(square=puzzle.name(square)), marks.within(1 << square).opposite(), broken)


def _one_square(puzzle: YesterdayPuzzle, known: Known, square: int, found: Known) -> Deduction:
    count = tally(puzzle, known, square)
    if certainties(count)[1] is not None:  # The square itself has another reason, and a hint of its own.
        found = found.within(~(1 << square))
    sentences = wording.demand(puzzle, known, square), wording.so_far(puzzle, known, square)
    return Deduction(
        " ".join((*sentences, wording.reason(count), _conclusion(puzzle, found))), found, 1 << square
    )


def _counted(puzzle: YesterdayPuzzle, known: Known, overlap: Overlap) -> Deduction:
    case = known.plus(overlap.supposed)
    both = shared(puzzle, case, overlap)
    first, second = puzzle.name(overlap.first), puzzle.name(overlap.second)
    if both.bit_count() == 1:
        wanted = Known(alive=both) if 1 in needs(puzzle, case, overlap.first, both) else Known(dead=both)
        one, other = wording.states(puzzle, wanted), wording.states(puzzle, wanted.opposite())
        text = _("{first} would then need {one}, but {second} would need {other}.")
        return _two_squares(
            puzzle, overlap, both, text.format(first=first, second=second, one=one, other=other)
        )
    one, other = (
        _(" or ").join(map(str, sorted(needs(puzzle, case, square, both))))
        for square in (overlap.first, overlap.second)
    )
    text = _("Then {first} needs {one} of the dotted squares alive, but {second} needs {other}.").format(
        first=first, second=second, one=one, other=other
    )
    return _two_squares(puzzle, overlap, both, text)


def _by_cases(puzzle: YesterdayPuzzle, known: Known, overlap: Overlap) -> Deduction:
    both = shared(puzzle, known.plus(overlap.supposed), overlap)
    text = _("Then no way of filling {shared} would suit both.").format(shared=wording.names(puzzle, both))
    return _two_squares(puzzle, overlap, both, text)


def _two_squares(puzzle: YesterdayPuzzle, overlap: Overlap, both: int, clash: str) -> Deduction:
    found, supposed, first, second = overlap
    sentences = [
        _("Look at {first} and {second} together.").format(
            first=puzzle.name(first), second=puzzle.name(second)
        ),
        _("Suppose {states}.").format(states=wording.states(puzzle, supposed)),
        clash,
    ]
    if others := found.squares & ~supposed.squares:
        sentences.append(_("The same goes for {squares}.").format(squares=wording.names(puzzle, others)))
    text = " ".join((*sentences, _conclusion(puzzle, found)))
    return Deduction(text, found, 1 << first | 1 << second, both, supposed)


def _what_if(puzzle: YesterdayPuzzle, known: Known, refutation: Refutation) -> Deduction:
    tried, chain = refutation
    steps = consequences(puzzle, known.plus(tried), chain) or []
    sentences = [_("Suppose {states}.").format(states=wording.states(puzzle, tried))]
    for n, step in enumerate(steps):
        used = step.within(puzzle.around(sum({1 << later for later in chain[n + 1 :]})))
        tried = tried.plus(used)
        text = _("{square} then needs {states}.")
        sentences.append(text.format(square=puzzle.name(chain[n]), states=wording.states(puzzle, used)))
    failure = _("Now {square} cannot be as it is today.").format(square=puzzle.name(chain[len(steps)]))
    text = " ".join((*sentences, failure, _conclusion(puzzle, refutation.found)))
    return Deduction(text, refutation.found, sum({1 << square for square in chain}), tried=tried)
