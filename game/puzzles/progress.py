"""What the player has won and tried."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from game.base.paths import home
from game.base.store import Json, Store
from game.puzzles.attempt import Pieces, is_legal
from game.puzzles.judge import judge
from game.puzzles.level import Level
from game.puzzles.piece_text import piece_values, read_cells
from game.puzzles.pieces import Piece

FORMAT = 1
KEPT_ATTEMPTS = 20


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

    @property
    def stars(self) -> tuple[bool, bool, bool]:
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
            at_par=self.at_par or level.par is None or cost <= level.par,
            unaided=self.unaided or not self.hints,
            cost=self.cost if stands else cost,
            best=self.best if stands else pieces,
        )

    def best_wins(self, level: Level) -> bool:
        """False once the level has been edited so that the best solution no longer works."""
        return self.won and is_legal(level, self.best) and judge(level, self.best).won


@dataclass(frozen=True)
class _Saved:
    records: Mapping[str, Record] = field(default_factory=dict)
    cards: frozenset[str] = frozenset()


@lru_cache(maxsize=256)
def fingerprint(level: Level) -> str:
    """What a puzzle asks, whatever it is called and wherever it is kept."""
    world = level.world
    goals = [(goal.kind, list(goal.cells(level))) for goal in level.goals]
    tools = level.tools.cells, sorted(level.tools.stamps.items())
    facts = (
        str(world.rule),
        world.width,
        world.height,
        str(world.edges),
        list(level.start_cells),
        goals,
        tools,
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


class Progress:
    """A level is known by its `id`. One without is known by its file, or by its content once moved."""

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

    def record(self, level: Level, path: Path | None = None) -> Record:
        return _find(self._store.value, level, path)

    def change(self, level: Level, path: Path | None, change: Callable[[Record], Record]) -> None:
        def changed(saved: _Saved) -> _Saved:
            record = replace(change(_find(saved, level, path)), fingerprint=fingerprint(level))
            return replace(saved, records={**saved.records, _key(level, path): record})

        self._store.update(changed)


def _key(level: Level, path: Path | None) -> str:
    return level.id or (f"file:{path.absolute()}" if path else f"content:{fingerprint(level)}")


def _find(saved: _Saved, level: Level, path: Path | None) -> Record:
    moved = (record for record in saved.records.values() if record.fingerprint == fingerprint(level))
    return saved.records.get(_key(level, path)) or next(moved, Record())


def _dump(saved: _Saved) -> Json:
    def values(record: Record) -> Json:
        attempts = [list(map(piece_values, attempt)) for attempt in record.attempts]
        return vars(record) | {"best": list(map(piece_values, record.best)), "attempts": attempts}

    return {
        "levels": {key: values(record) for key, record in saved.records.items()},
        "cards": sorted(saved.cards),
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
        )
        for key, values in data["levels"].items()
    }
    return _Saved(records, frozenset(map(str, data["cards"])))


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
