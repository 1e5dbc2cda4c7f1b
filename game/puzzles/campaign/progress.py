"""What the player has won and tried."""

from __future__ import annotations

import datetime
import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from game.base.paths import home
from game.base.store import Json, Store
from game.play.piece_text import piece_values, read_cells
from game.play.pieces import Piece
from game.puzzles.attempt import Pieces, is_legal
from game.puzzles.campaign.chapters import impersonates, level_name, pack_scope
from game.puzzles.campaign.first_release import open_in_first_release
from game.puzzles.judging.judge import judge
from game.puzzles.level import Level

FORMAT = 2
KEPT_ATTEMPTS = 20

Stars = tuple[bool, bool, bool]
"""Won, won at par, and won with no hint."""


@dataclass(frozen=True)
class Record:
    """One level's story. Stars once earned stay, whatever becomes of the level."""

    won: bool = False
    at_par: bool = False
    unaided: bool = False
    hints: int = 0
    """How many have been seen."""
    cost: int | None = None
    best: Pieces = ()
    attempts: tuple[Pieces, ...] = ()
    fingerprint: str = ""
    won_on: str = ""
    """The date of the first win, as 2027-01-31; release 1.0 did not keep it."""
    tries: int = 0
    """How many different attempts the first win took; 0 where attempts are not kept."""

    @property
    def stars(self) -> Stars:
        return self.won, self.at_par, self.unaided

    def tried(self, pieces: Pieces) -> Record:
        others = [attempt for attempt in self.attempts if attempt != pieces]
        return replace(self, attempts=(*others, pieces)[-KEPT_ATTEMPTS:])

    def after_winning(self, level: Level, pieces: Pieces) -> Record:
        cost = level.cost(pieces)
        stands = self.cost is not None and self.cost <= cost and self.best_wins(level)
        return replace(
            self,
            won=True,
            at_par=self.at_par or (level.par is not None and cost <= level.par),
            unaided=self.unaided or not self.hints,
            cost=self.cost if stands else cost,
            best=self.best if stands else pieces,
        )

    def best_wins(self, level: Level) -> bool:
        """False once the level has been edited so that the best solution no longer works."""
        return self.won and _wins(level, self.best)

    def carried_over(self, level: Level) -> Record:
        """For a level reworked since: its hints are new, and it opens empty, with old attempts under Undo."""
        cost = level.cost(self.best) if self.best_wins(level) else None
        return replace(self.tried(()), hints=0, cost=cost, fingerprint=fingerprint(level))


@lru_cache(maxsize=64)
def _wins(level: Level, pieces: Pieces) -> bool:
    """Remembered, as a list of levels asks in every frame and a circuit is slow to judge."""
    return is_legal(level, pieces) and judge(level, pieces).won


@dataclass(frozen=True)
class _Saved:
    records: Mapping[str, Record] = field(default_factory=dict)
    cards: frozenset[str] = frozenset()
    kept_open: frozenset[str] = frozenset()


def today() -> datetime.date:
    return datetime.date.today()


@lru_cache(maxsize=256)
def fingerprint(level: Level) -> str:
    """What a puzzle asks, whatever it is called and wherever it is kept."""
    world = level.world
    goals = [(goal.kind, list(goal.cells(level))) for goal in level.goals]
    tools = level.tools.cells, sorted(level.tools.stamps.items())
    facts: tuple[object, ...] = (
        str(world.rule),
        world.width,
        world.height,
        str(world.edges),
        list(level.start_cells),
        goals,
        tools,
    )
    if contract := level.contract:
        ports = [(port.name, port.centre) for port in (*contract.floor.inputs, *contract.floor.outputs)]
        facts += (ports, [sorted(case.tapes.items()) for case in contract.cases])
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


class PlayerProgress:
    """A level is known by its `id`. One without is known by its file, or by its content once moved.

    A level in a kept pack is known by the pack and its name there.
    """

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._store = Store(home() / "progress.json", FORMAT, _Saved(), _parse, _dump, notify)

    def refresh(self) -> None:
        self._store.refresh()

    @property
    def seen_cards(self) -> frozenset[str]:
        return self._store.value.cards

    def see_cards(self, cards: Iterable[str]) -> None:
        seen = frozenset(cards)
        self._store.update(lambda saved: replace(saved, cards=saved.cards | seen))

    @property
    def kept_open(self) -> frozenset[str]:
        """The ids of the levels that release 1.0 had open for this player."""
        return self._store.value.kept_open

    @property
    def records(self) -> Mapping[str, Record]:
        """By id, for levels that are not at hand."""
        return self._store.value.records

    def stars(self, level: Level, path: Path | None = None) -> Stars:
        return _find(self._store.value, level, path).stars

    def record(self, level: Level, path: Path | None = None) -> Record:
        return _current(self._store.value, level, path)

    def change(self, level: Level, path: Path | None, change: Callable[[Record], Record]) -> None:
        def changed(saved: _Saved) -> _Saved:
            before = _current(saved, level, path)
            record = replace(change(before), fingerprint=fingerprint(level))
            if record.won and not before.won:
                record = replace(record, won_on=today().isoformat(), tries=len(record.attempts))
            return replace(saved, records={**saved.records, _key(level, path): record})

        self._store.update(changed)


def _key(level: Level, path: Path | None) -> str:
    if path and (scope := pack_scope(path)):
        return scope + level_name(level.id or path.stem)
    if level.id and not impersonates(level):
        return level.id
    return f"file:{path.absolute()}" if path else f"content:{fingerprint(level)}"


def _find(saved: _Saved, level: Level, path: Path | None) -> Record:
    key = _key(level, path)
    if key in saved.records or key == level.id or pack_scope(path):
        return saved.records.get(key, Record())
    # A fingerprint leaves out the zone and the deadline, so a win counts only if it wins here too.
    for other, record in saved.records.items():
        moved = other.startswith(("file:", "content:")) and record.fingerprint == fingerprint(level)
        if moved and (not record.won or record.best_wins(level)):
            return replace(record, at_par=record.at_par and (record.cost or 0) <= (level.par or 0))
    return Record()


def _current(saved: _Saved, level: Level, path: Path | None) -> Record:
    record = _find(saved, level, path)
    return record if record.fingerprint in ("", fingerprint(level)) else record.carried_over(level)


def _dump(saved: _Saved) -> Json:
    def values(record: Record) -> Json:
        attempts = [list(map(piece_values, attempt)) for attempt in record.attempts]
        return vars(record) | {"best": list(map(piece_values, record.best)), "attempts": attempts}

    return {
        "levels": {key: values(record) for key, record in saved.records.items()},
        "cards": sorted(saved.cards),
        "kept_open": sorted(saved.kept_open),
    }


def _parse(data: Json) -> _Saved:
    records = {
        key: Record(
            won=bool(values["won"]),
            at_par=bool(values["at_par"]),
            unaided=bool(values["unaided"]),
            hints=max(0, int(values["hints"])),
            cost=None if values["cost"] is None else int(values["cost"]),
            best=tuple(map(_piece, values["best"])),
            attempts=tuple(tuple(map(_piece, attempt)) for attempt in values["attempts"]),
            fingerprint=str(values["fingerprint"]),
            won_on=str(values.get("won_on", "")),
            tries=max(0, min(KEPT_ATTEMPTS, int(values.get("tries", 0)))),
        )
        for key, values in data["levels"].items()
    }
    won = {key for key, record in records.items() if record.won}
    kept_open = open_in_first_release(won) if data["format"] == 1 else data["kept_open"]
    return _Saved(records, frozenset(map(str, data["cards"])), frozenset(map(str, kept_open)))


def _piece(values: Json) -> Piece:
    x, y = map(int, values.get("at", (0, 0)))
    stamp, phase = values.get("stamp"), values.get("phase")
    return Piece(
        None if stamp is None else str(stamp),
        None if stamp is not None else _cells(values["cells"]),
        at=(x, y),
        phase=None if phase is None else int(phase),
        flip=bool(values.get("flip")),
        rotate=int(values.get("rotate", 0)),
    )


_cells = lru_cache(maxsize=4096)(read_cells)
