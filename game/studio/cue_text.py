"""A demo file's [[cue]] tables to cues."""

import math
from dataclasses import replace
from functools import lru_cache

from game.base.i18n import _
from game.life.identify import classify
from game.life.lattice import Point
from game.life.pattern import MAX_COORDINATE, Pattern
from game.play.edits import Draw, Edit, Erase, Wipe
from game.puzzles.source import Table
from game.studio.demo import (
    COLOURS,
    EASES,
    MARKS,
    MAX_GENERATION,
    MAX_SECONDS,
    Cue,
    Framing,
    Highlight,
    velocity,
)
from game.studio.pace import Pace
from game.studio.props import SETTINGS, Props, entries, read_rect

KEYS = (
    *("time", "after", "generation", "step", "speed", "clear", "soup", "erase", "place"),
    *("view", "follow", "over", "ease", "caption", "highlight", "for", "fates"),
)
MAX_CAPTION = 300
MAX_HIGHLIGHT_CELLS = 512 * 512
_SHIP_SIDE, _SHIP_PERIOD = 128, 200
"""The largest ship that `follow = true` can measure."""
_NEEDS = {
    "over": ("view", "follow", "generation", "step"),
    "ease": ("over",),
    "for": ("caption", "highlight"),
}

_classify = lru_cache(maxsize=32)(classify)


class CueReader:
    """Reads cues in order: each may depend on the time, the view and the ship of those before."""

    def __init__(self, props: Props) -> None:
        self._props, self._world, self._lattice = props, props.world, props.world.rule.lattice
        self._pace = Pace()
        self._time = 0.0
        self._extent = 40.0, 24.0
        self._ship = props.latest, 0

    def cue(self, table: Table) -> Cue:
        table.allow(KEYS, SETTINGS)
        _check_company(table)
        lasts = table.number("for", 0, MAX_SECONDS)
        cue = Cue(
            self._read_time(table),
            generation=table.integer("generation", 0, MAX_GENERATION),
            step=table.integer("step", -MAX_GENERATION, MAX_GENERATION),
            speed=table.number("speed", -MAX_GENERATION, MAX_GENERATION),
            over=table.number("over", 0, MAX_SECONDS) or 0,
            ease=table.choice("ease", EASES) or "smooth",
            caption=table.text("caption", MAX_CAPTION),
            highlights=tuple(map(self._highlight, entries(table, "highlight")))
            if "highlight" in table
            else None,
            lasts=math.inf if lasts is None else lasts,
            fates=table.flag("fates") if "fates" in table else None,
        )
        self._pace.add(cue)
        edits = self._edits(table)
        view, follow = self._camera(table)
        if view:
            self._extent = view.w, view.h
        return replace(cue, edits=edits, view=view, follow=follow)

    def _read_time(self, table: Table) -> float:
        time = table.number("time", 0, MAX_SECONDS)
        if time is None:
            time = round(self._time + (table.number("after", 0, MAX_SECONDS) or 0), 6)
        if time < self._time:
            message = _("cues go in order of time, and the one before this is at {n:g} seconds")
            table.report(message.format(n=self._time), "time")
        self._time = max(self._time, time)
        return self._time

    def _edits(self, table: Table) -> tuple[Edit, ...]:
        edits: list[Edit | None] = []
        if isinstance(table.values.get("clear", False), bool):
            edits.append(Wipe(self._world.rect) if table.flag("clear") else None)
        elif rect := read_rect(table, "clear"):
            edits.append(Wipe(rect))
        if "soup" in table:
            edits.append(self._props.soup(table.table("soup")))
        edits += [Erase(self._props.cells(piece)) for piece in entries(table, "erase")]
        for piece in entries(table, "place"):
            edits.append(Draw(self._props.cells(piece)))
            self._ship = self._props.latest, self._pace.at_cues[-1]
        return tuple(edit for edit in edits if edit is not None)

    def _highlight(self, table: Table) -> Highlight:
        cells = self._props.cells(table, ("colour", "mark"))
        if cells.box.area > MAX_HIGHLIGHT_CELLS:
            table.report(_("a highlight spans at most {n:,} cells").format(n=MAX_HIGHLIGHT_CELLS))
        return Highlight(
            cells, table.choice("colour", COLOURS) or COLOURS[0], table.choice("mark", MARKS) or MARKS[0]
        )

    def _camera(self, table: Table) -> tuple[Framing | None, Point | None]:
        follow = table.values.get("follow")
        if follow is True:
            return self._on_ship(table)
        view = self._view(table, 4)
        if isinstance(follow, dict):
            return view, self._drift(table.table("follow"))
        if follow is not None and follow is not False:
            table.report(_('"follow" must be true, false or like { move = [1, 1], period = 4 }'), "follow")
        return view, None if follow is None else (0, 0)

    def _view(self, table: Table, *lengths: int) -> Framing | None:
        view = table.values.get("view")
        if view is None:
            return None
        if isinstance(view, list) and len(view) in lengths:
            x, y, w, h = (0, 0, *view)[-4:]
            if all(type(n) in (int, float) and abs(n) <= 4 * MAX_COORDINATE for n in view) and min(w, h) >= 1:
                return Framing.of_view((x, y, w, h), self._lattice)
        message = _(
            '"view" must be [x, y, width, height], at least 1 by 1, or [width, height] with follow = true'
        )
        table.report(message, "view")
        return None

    def _drift(self, table: Table) -> Point:
        table.allow(("move", "period"), SETTINGS)
        table.require("move", "move = [1, 1]")
        table.require("period", "period = 4")
        dx, dy = table.integers("move", ("x", "y"), -100_000, 100_000) or (0, 0)
        return velocity((dx, dy), table.integer("period", 1, MAX_GENERATION) or 1, self._lattice)

    def _on_ship(self, table: Table) -> tuple[Framing | None, Point | None]:
        """Centred on the piece placed last, wherever it has flown to by now."""
        ship, placed = self._ship
        if (drift := self._velocity_of(ship)) is None:
            message = _(
                "the piece placed last is not a small spaceship;"
                " give its speed, like follow = { move = [1, 1], period = 4 }"
            )
            table.report(message, "follow")
            return None, None
        view = self._view(table, 2, 4)
        if view and len(table.values["view"]) == 4:
            return view, drift
        middle, flown = Framing.around(ship.box, self._lattice), self._pace.position(self._time) - placed
        extent = view[2:] if view else self._extent
        return Framing(middle.u + drift[0] * flown, middle.v + drift[1] * flown, *extent), drift

    def _velocity_of(self, ship: Pattern) -> Point | None:
        small = max(ship.box[2:]) <= _SHIP_SIDE
        found = _classify(self._lattice.cropped(ship), self._world.rule, _SHIP_PERIOD) if small else None
        return velocity(found[1:], found.period, self._lattice) if found and any(found[1:]) else None


def _check_company(table: Table) -> None:
    """Report keys that contradict each other, or that mean nothing alone."""
    for first, second in (("time", "after"), ("generation", "step")):
        if first in table and second in table:
            table.report(
                _('a cue has "{first}" or "{second}", not both').format(first=first, second=second), second
            )
    for key, partners in _NEEDS.items():
        if key in table and not table.meant(*partners):
            message = _('"{key}" does nothing here; it goes with {others}')
            table.report(message.format(key=key, others=", ".join(partners)), key)
