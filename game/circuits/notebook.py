"""The player's machines: named slots for each circuit level, and their best scores."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.base.paths import home
from game.base.store import Json, Store
from game.circuits.contract import Blueprint, Contract, flattened
from game.circuits.parts import Machine, Part, place
from game.circuits.scores import Scores, best_of
from game.play.piece_text import piece_values
from game.play.pieces import Piece

FORMAT = 1
MAX_SLOTS = 12
MAX_NAME = 24

Pieces = tuple[Piece, ...]


@dataclass(frozen=True)
class _Slot:
    pieces: Pieces = ()
    scores: Scores | None = None


@dataclass(frozen=True)
class _Entry:
    """One level's share of the file."""

    slots: Mapping[str, _Slot] = field(default_factory=dict)
    current: str = ""
    bests: Scores | None = None
    winners: Mapping[str, Pieces] = field(default_factory=dict)
    """Machines that have passed, by digest, latest last. Other levels' slots may be built on any."""


_Entries = Mapping[str, _Entry]


class Notebook:
    """The file of the player's machines. Unless it is to `keep` them, they live in memory."""

    def __init__(self, notify: Callable[[str], None], keep: bool = True, scope: str = "") -> None:
        """`scope` goes before every key, so that one pack's ids are not taken for another's."""
        self._scope = scope
        self._store = (
            Store[_Entries](home() / "circuits.json", FORMAT, {}, _parse, _dump, notify) if keep else None
        )
        self._unkept: _Entries = {}

    def page(self, key: str, contract: Contract) -> NotebookPage:
        """`key` is the level's id, or any other lasting name for it."""
        return NotebookPage(self, key, contract)

    def entry(self, key: str) -> _Entry:
        return (self._store.value if self._store else self._unkept).get(self._scope + key, _Entry())

    def change(self, key: str, change: Callable[[_Entry], _Entry]) -> None:
        def changed(entries: _Entries) -> _Entries:
            return {**entries, self._scope + key: change(entries.get(self._scope + key, _Entry()))}

        if self._store:
            self._store.update(changed)
        else:
            self._unkept = changed(self._unkept)


class NotebookPage:
    """One level's slots. There is always at least one, and one is current."""

    def __init__(self, notebook: Notebook, key: str, contract: Contract) -> None:
        self._notebook, self._key, self._contract = notebook, key, contract

    @property
    def _entry(self) -> _Entry:
        return _started(self._notebook.entry(self._key))

    def _change(self, change: Callable[[_Entry], _Entry]) -> None:
        self._notebook.change(self._key, lambda entry: change(_started(entry)))

    @property
    def names(self) -> list[str]:
        return list(self._entry.slots)

    @property
    def current(self) -> str:
        return self._entry.current

    @property
    def bests(self) -> Scores | None:
        return self._entry.bests

    def scores(self, name: str) -> Scores | None:
        """What a slot scored, if it has passed since it was last changed."""
        return self._entry.slots[name].scores

    @property
    def parts(self) -> list[Part]:
        """What is on offer. A solved machine is the player's latest, else the author's if it is known."""
        contract = self._contract
        machines = filter(None, map(self._latest, contract.blueprints))
        return [*(contract.kit[name] for name in contract.parts), *machines]

    def _latest(self, blueprint: Blueprint) -> Part | None:
        for digest, pieces in reversed(list(self._notebook.entry(blueprint.id).winners.items())):
            if all(piece.stamp in self._contract.parts for piece in pieces):
                return _own_part(blueprint, digest, pieces)
        return self._contract.kit.get(blueprint.id)

    def machine(self) -> Machine:
        """The current slot's machine, less any part that the level no longer knows."""
        pieces = self._entry.slots[self.current].pieces
        kit = self.kit([piece.stamp or "" for piece in pieces])
        return tuple(place(piece, kit) for piece in pieces if piece.stamp in kit)

    def kit(self, named: Container[str]) -> dict[str, Part]:
        """The level's parts, and those of the player's solved machines, old or new, whose ids are `named`."""
        kit = dict(self._contract.kit)
        for blueprint in self._contract.blueprints:
            for digest, winner in self._notebook.entry(blueprint.id).winners.items():
                if (id := f"{blueprint.id}@{digest}") in named:
                    kit[id] = _own_part(blueprint, digest, winner)
        return kit

    def save(self, machine: Machine) -> None:
        slot, name = _Slot(_pieces(machine)), self.current
        if slot.pieces != self._entry.slots[name].pieces:
            self._change(lambda entry: replace(entry, slots={**entry.slots, name: slot}))

    def record_win(self, machine: Machine, scores: Scores) -> None:
        slot, name = _Slot(_pieces(machine), scores), self.current
        whole = flattened((*self._contract.fixed_machine, *machine))
        digest = hashlib.sha256(repr(list(map(piece_values, whole))).encode()).hexdigest()[:8]

        def won(entry: _Entry) -> _Entry:
            earlier = {key: pieces for key, pieces in entry.winners.items() if key != digest}
            bests = best_of([entry.bests, scores])
            return _Entry({**entry.slots, name: slot}, entry.current, bests, {**earlier, digest: whole})

        self._change(won)

    def switch(self, name: str) -> None:
        self._change(lambda entry: replace(entry, current=name))

    def add(self, name: str, machine: Machine = ()) -> None:
        """Start a slot, and make it current."""
        if len(self.names) >= MAX_SLOTS:
            raise GliderError(_("A level keeps at most {n} machines. Delete one first.").format(n=MAX_SLOTS))
        name, slot = self._unused(name), _Slot(_pieces(machine))
        self._change(lambda entry: replace(entry, slots={**entry.slots, name: slot}, current=name))

    def rename(self, name: str) -> None:
        old = self.current
        name = old if name.strip() == old else self._unused(name)

        def renamed(entry: _Entry) -> _Entry:
            slots = {name if key == old else key: slot for key, slot in entry.slots.items()}
            return replace(entry, slots=slots, current=name)

        self._change(renamed)

    def delete(self) -> None:
        """Drop the current slot. The best scores stay."""
        old = self.current
        self._change(lambda entry: replace(entry, slots={k: v for k, v in entry.slots.items() if k != old}))

    def _unused(self, name: str) -> str:
        name = name.strip()
        if not 0 < len(name) <= MAX_NAME:
            raise GliderError(_("A name has 1 to {n} characters.").format(n=MAX_NAME))
        if name in self.names:
            raise GliderError(_("There is already a machine called {name}.").format(name=quoted(name)))
        return name


def _started(entry: _Entry) -> _Entry:
    slots = entry.slots or {_("Machine {n}").format(n=1): _Slot()}
    return replace(entry, slots=slots, current=entry.current if entry.current in slots else next(iter(slots)))


@lru_cache(maxsize=32)
def _own_part(blueprint: Blueprint, digest: str, pieces: Pieces) -> Part:
    return replace(blueprint, id=f"{blueprint.id}@{digest}", pieces=pieces).part


def _pieces(machine: Machine) -> Pieces:
    return tuple(placed.piece for placed in machine)


def _dump(entries: _Entries) -> Json:
    def values(entry: _Entry) -> Json:
        slots = {
            name: {"pieces": list(map(piece_values, slot.pieces)), "scores": slot.scores}
            for name, slot in entry.slots.items()
        }
        winners = {digest: list(map(piece_values, pieces)) for digest, pieces in entry.winners.items()}
        return {"slots": slots, "current": entry.current, "bests": entry.bests, "winners": winners}

    return {"levels": {key: values(entry) for key, entry in entries.items()}}


def _parse(data: Json) -> _Entries:
    def entry(values: Json) -> _Entry:
        slots = {
            name: _Slot(_read_pieces(slot["pieces"]), _read_scores(slot["scores"]))
            for name, slot in values["slots"].items()
        }
        winners = {digest: _read_pieces(pieces) for digest, pieces in values["winners"].items()}
        return _Entry(slots, str(values["current"]), _read_scores(values["bests"]), winners)

    return {key: entry(values) for key, values in data["levels"].items()}


def _read_scores(numbers: list[int] | None) -> Scores | None:
    return None if numbers is None else Scores(*map(int, numbers))


def _read_pieces(pieces: list[Json]) -> Pieces:
    return tuple(
        Piece(
            stamp=str(values["stamp"]),
            at=(int(values["at"][0]), int(values["at"][1])),
            phase=int(values.get("phase", 0)) or None,
            flip=bool(values.get("flip")),
            rotate=int(values.get("rotate", 0)),
        )
        for values in pieces
    )
