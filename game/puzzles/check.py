"""Whether a level is a sound puzzle, and how often it would be won by luck."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from game.base.i18n import _
from game.base.jobs import Progress, unwatched
from game.circuits.contract import Contract
from game.circuits.judging.judge import judge_machine
from game.circuits.scores import Scores, best_of
from game.play.pieces import Piece
from game.puzzles.faults import Finding, faults, finding
from game.puzzles.judging.goals import PatternGoal
from game.puzzles.judging.judge import judge, wins
from game.puzzles.level import Level
from game.puzzles.solver.placements import Placements

GUESSES = 500
_RETRIES = 200
_DRAWING_WORK = 300_000
"""The generations, on a board of up to 64x64, spent in all on trying places to draw one target."""


@dataclass(frozen=True)
class Report:
    """What `check` found. `cost`, `won_at` and a circuit's `scores` are the solution's.

    A level from a built pack has no solution, and its `cost` is the par that it states.
    """

    findings: tuple[Finding, ...]
    cost: int | None = None
    won_at: int | None = None
    scores: Scores | None = None

    @property
    def ok(self) -> bool:
        return not self.findings


def check(level: Level, progress: Progress = unwatched) -> Report:
    """Every problem of a level, finished or not."""
    if unplayable := faults(level):
        return Report(tuple(unplayable))
    if level.contract:
        return _check_circuit(level, level.contract, progress)
    verdict = judge(level, level.solution)
    untouched = judge(level)
    found = _illegal_pieces(level) or _wrong_par(level)
    if level.par is None:
        message = _("the level has no solution; add a [[solution]] or let the solver write one")
        found.append(finding(level, message, "solution"))
    elif level.solution and not verdict.won and not found:
        message = _("the solution does not win. {why}").format(why=verdict.explanation)
        found.append(finding(level, message, "solution"))
    if untouched.won:
        message = _("placing nothing wins, at generation {n}; ask for something that takes the player's help")
        found.append(finding(level, message.format(n=untouched.won_at), "goal"))
    if not level.lesson:
        found += _drawable_targets(level, progress)
    return Report(tuple(found), level.par, verdict.won_at if level.solution else None)


def _illegal_pieces(level: Level) -> list[Finding]:
    message = _("this piece of the solution is illegal. {why}")
    return [
        finding(level, message.format(why=why), "solution", i)
        for why, i, _cells in level.refusals(level.solution)
    ]


def _wrong_par(level: Level) -> list[Finding]:
    message = _('the solution costs {n}, and that is par; remove the "par" line').format(n=level.par)
    return [] if level.stated_par in (None, level.par) else [finding(level, message, "par")]


def _check_circuit(level: Level, contract: Contract, progress: Progress) -> Report:
    if level.par is None:
        message = _("the level has no solution; add a [[solution]], or build one in the editor")
        return Report((finding(level, message, "solution"),))
    too_easy = []
    if judge_machine(contract, (), progress).passed:
        too_easy.append(finding(level, _("an empty board passes every case; ask for more"), "case"))
    if not level.solution:
        return Report(tuple(too_easy), level.par)
    found = _illegal_pieces(level) or _wrong_par(level)
    answers = level.solution, *(machine.pieces for machine in level.machines)
    main, *others = verdicts = [judge_machine(contract, contract.machine(each), progress) for each in answers]
    if not main.passed and not found:
        found.append(
            finding(level, _("the solution does not win. {why}").format(why=main.explanation), "solution")
        )
    for i, verdict in enumerate(others):
        if not verdict.passed:
            message = _("this machine does not pass. {why}").format(why=verdict.explanation)
            found.append(finding(level, message, "machine", i))
    best = best_of(verdict.scores for verdict in verdicts)
    if best and not found and level.records not in (None, best):
        message = _("the machines' best scores are cost = {cost}, area = {area}, time = {time}; write those")
        found.append(finding(level, message.format(**best._asdict()), "records"))
    return Report((*found, *too_easy), level.par, main.won_at, main.scores)


def _drawable_targets(level: Level, progress: Progress) -> Iterator[Finding]:
    message = _(
        "simply drawing the target at {x}, {y} wins at once; "
        "give fewer tools, move the build zone, or set lesson = true"
    )
    for i, goal in enumerate(level.goals):
        if isinstance(goal, PatternGoal) and (piece := _winning_drawing(level, goal, progress)):
            box = level.cells(piece).box
            yield finding(level, message.format(x=box.x, y=box.y), "goal", i)


def _winning_drawing(level: Level, goal: PatternGoal, progress: Progress) -> Piece | None:
    """A legal placement of the goal's own shape that wins at generation `earliest`."""
    tries = _DRAWING_WORK // (1 + level.earliest + level.hold) // (1 + level.world.rect.area // 4097)
    target = goal.region(level) if goal.anchored else None
    for spots in _ways_to_draw(level, goal):
        order = random.Random(0).sample(
            range(len(spots)), len(spots) if target else min(len(spots), tries + 1)
        )
        for done, spot in enumerate(order):
            progress(done / len(order))
            bits = spots.bits(spot)
            if target in (None, bits) and wins(level, bits, by=level.earliest):
                return spots.piece(spot)
    return None


def _ways_to_draw(level: Level, goal: PatternGoal) -> Iterator[Placements]:
    """The goal's shape made of free cells, and of each stamp that is that shape."""
    rule = level.world.rule
    if goal.anchored and goal.piece:
        forms = {rule.lattice.cropped(goal.piece.laid(rule, level.shapes)): None}
    else:
        forms = dict.fromkeys(goal.forms(level))
    yield Placements.of_cells(level, (form for form in forms if len(form) <= level.tools.cells))
    for name in (name for name, count in level.tools.stamps.items() if count):
        posed = map(Piece(name).posed, level.poses(name))
        yield Placements(
            level, (p for p in posed if rule.lattice.cropped(p.laid(rule, level.shapes)) in forms)
        )


def guess_rate(level: Level, progress: Progress = unwatched) -> float | None:
    """The share of seeded random placements of the solution's pieces that win; None without legal ones."""
    if level.contract or faults(level) or not level.solution or level.refusal(level.solution):
        return None
    unplaced = [replace(piece, at=None) for piece in level.solution]
    spots = {piece: Placements.like(level, piece) for piece in dict.fromkeys(unplaced)}
    chance, results, won = random.Random(0), {0: False}, 0
    for done in range(GUESSES):
        progress(done / GUESSES)
        placed = _guess([spots[piece] for piece in unplaced], chance)
        if placed is None:
            return None
        if placed not in results:
            results[placed] = wins(level, placed)
        won += results[placed]
    return won / GUESSES


def _guess(pieces: Sequence[Placements], chance: random.Random) -> int | None:
    """Each piece at a random spot clear of those before it; None if they will not fit together."""
    for _attempt in range(_RETRIES if all(pieces) else 0):
        placed = 0
        for spots in pieces:
            # Only `random()` is promised to give the same numbers in every version of Python.
            picks = (spots.bits(int(chance.random() * len(spots))) for _try in range(_RETRIES))
            bits = next((bits for bits in picks if not bits & placed), None)
            if bits is None:
                break
            placed |= bits
        else:
            return placed
    return None
