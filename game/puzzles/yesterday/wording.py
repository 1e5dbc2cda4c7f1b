"""What a square of today demands, and why it forces what it does, in plain words."""

from game.base.i18n import _
from game.puzzles.yesterday.one_square import Tally, certainties, tally
from game.puzzles.yesterday.puzzle import Known, YesterdayPuzzle, squares_in


def names(puzzle: YesterdayPuzzle, squares: int) -> str:
    return ", ".join(map(puzzle.name, squares_in(squares)))


def states(puzzle: YesterdayPuzzle, known: Known) -> str:
    """Such as "A1, B2 alive and C3 dead"."""
    alive, dead = names(puzzle, known.alive), names(puzzle, known.dead)
    if alive and dead:
        return _("{alive} alive and {dead} dead").format(alive=alive, dead=dead)
    return _("{squares} alive").format(squares=alive) if alive else _("{squares} dead").format(squares=dead)


def demand(puzzle: YesterdayPuzzle, known: Known, square: int) -> str:
    """What the square's state today asks of its neighbours yesterday."""
    count = tally(puzzle, known, square)
    texts = {
        (True, True): _("{square} survived, so it had 2 or 3 live neighbours."),
        (True, False): _("{square} was born, so it had exactly 3 live neighbours."),
        (True, None): _("{square} is alive today: it had 3 live neighbours, or 2 and was alive itself."),
        (False, True): _("{square} died, so it had fewer than 2 live neighbours or more than 3."),
        (False, False): _("{square} stayed dead, so it did not have exactly 3 live neighbours."),
        (False, None): _("{square} is dead today: it did not have 3 live neighbours, nor 2 if it was alive."),
    }
    return texts[count.today, count.was].format(square=puzzle.name(square))


def so_far(puzzle: YesterdayPuzzle, known: Known, square: int) -> str:
    count = tally(puzzle, known, square)
    return _("Its neighbours so far: {alive} alive, {open} hidden.").format(
        alive=count.alive, open=count.open
    )


def reason(count: Tally) -> str:
    """Why a square with this tally settles its open neighbours or, failing that, itself."""
    _own, neighbours = certainties(count)
    if count.today:
        if neighbours is None:
            return _("With only 2 it cannot have been born: it survived.")
        return _("It needs every hidden one.") if neighbours else _("One more would have been too many.")
    if neighbours is None:
        return _("Had it been alive, it would have survived.")
    if neighbours:
        return _("With just these it would be alive today, so it had 4 and was crowded.")
    return _("With any more it would be alive today, for it cannot reach a crowd of 4.")


def contradiction(puzzle: YesterdayPuzzle, broken: int, supposing: bool) -> str:
    text = _("Contradiction at {squares}: with these marks, today would look different there.")
    advice = _("Take it back: what you supposed is false.") if supposing else _("A mark nearby is wrong.")
    return f"{text.format(squares=names(puzzle, broken))} {advice}"
