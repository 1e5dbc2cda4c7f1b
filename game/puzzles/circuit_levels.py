"""What a circuit level's author and player have achieved in it: records, blueprints and stars."""

from dataclasses import replace
from pathlib import Path

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Progress, unwatched
from game.circuits.contract import Blueprint, Contract, flattened
from game.circuits.judging.judge import judge_machine
from game.circuits.parts import Machine
from game.circuits.scores import Scores, best_of
from game.puzzles.campaign.progress import PlayerProgress, Record
from game.puzzles.level import Level


def contract_of(level: Level) -> Contract:
    if level.contract is None:
        raise GliderError(_("this level is not a circuit: it has no [[case]]"))
    return level.contract


def author_records(level: Level, progress: Progress = unwatched) -> Scores | None:
    """The best scores of the author's machines; in a level without any, those that its file states."""
    if not level.solution:
        return level.records
    contract, answers = contract_of(level), (level.solution, *(machine.pieces for machine in level.machines))
    return best_of(judge_machine(contract, contract.machine(each), progress).scores for each in answers)


def blueprint_of(level: Level) -> Blueprint:
    """The level's solution, to be offered as a part in other levels."""
    contract = contract_of(level)
    if not (level.id and level.solution):
        raise GliderError(_('only a level with an "id" and a solution can become a part'))
    pieces = flattened((*contract.fixed_machine, *contract.machine(level.solution)))
    return Blueprint(level.id, level.title, replace(contract.floor, obstacles=()), pieces)


def record_win(progress: PlayerProgress, level: Level, path: Path | None, machine: Machine) -> None:
    """Give the stars for a machine that has passed, without judging anything again."""
    pieces = flattened(machine)

    def won(record: Record) -> Record:
        fresh = replace(record, cost=None).after_winning(level, pieces)
        cheaper = record.cost is not None and record.cost < level.cost(pieces)
        return replace(fresh, cost=record.cost, best=record.best) if cheaper else fresh

    progress.change(level, path, won)
