"""A demo file's [[cue]] tables to cues."""

import math
from collections.abc import Iterable
from dataclasses import replace

from game.base.i18n import _
from game.formats.toml.tables import TomlTable
from game.life.pattern import too_far
from game.life.tree_pattern import TreePattern, listed_if_few
from game.play.edits import Draw, Edit, Erase, Wipe
from game.render.plane import ExactPoint, Real
from game.studio.demo import (
    COLOURS,
    EASES,
    MARKS,
    MAX_SECONDS,
    Cue,
    Framing,
    Highlight,
    Look,
    TitleCard,
    everywhere,
)
from game.studio.files.callout_reader import KINDS, CalloutReader
from game.studio.files.follow_reader import FollowReader
from game.studio.files.large_numbers import large_list, read_number, read_whole
from game.studio.files.look_reader import LOOK_KEYS, check_format, read_look
from game.studio.files.piece_reader import SETTINGS, PieceReader, entries
from game.studio.schedule import Schedule
from game.studio.sound.tunes import TUNES

_FORMAT_2_KEYS = ("card", *KINDS, *LOOK_KEYS, "sound", "doubling")
KEYS = (
    *("time", "after", "generation", "step", "speed", "clear", "soup", "erase", "place"),
    *("view", "follow", "over", "ease", "caption", "highlight", "for", "fates"),
    *_FORMAT_2_KEYS,
)
MAX_CAPTION = 300
MAX_CARD_TITLE = 100
MAX_HIGHLIGHT_CELLS = 512 * 512
_NEEDS = {
    "over": ("view", "follow", "generation", "step"),
    "ease": ("over",),
    "doubling": ("generation", "step"),
    "for": ("caption", "highlight", "card", *KINDS),
}


class CueReader:
    """Reads cues in order of time: each may depend on the view, the look and the ship of those before."""

    def __init__(self, piece_reader: PieceReader, look: Look) -> None:
        self._piece_reader, self._world, self._look = piece_reader, piece_reader.world, look
        self._lattice = self._world.rule.lattice
        self._follow_reader = FollowReader(self._world.rule, piece_reader.latest)
        self._callout_reader = CalloutReader(self._lattice, self._follow_reader)
        self._schedule = Schedule()
        self._extent = 40.0, 24.0

    def cues(self, tables: Iterable[TomlTable]) -> tuple[Cue, ...]:
        """Cues of the same moment keep the file's order."""
        timed, time = [], 0.0
        for table in tables:
            given = table.number("time", 0, MAX_SECONDS)
            time = round(time + (table.number("after", 0, MAX_SECONDS) or 0), 6) if given is None else given
            timed.append((time, table))
        return tuple(self._cue(table, time) for time, table in sorted(timed, key=lambda entry: entry[0]))

    def _cue(self, table: TomlTable, time: float) -> Cue:
        table.allow(KEYS, SETTINGS)
        check_format(table, _FORMAT_2_KEYS)
        _check_company(table)
        lasts = table.number("for", 0, MAX_SECONDS)
        cue = Cue(
            time,
            generation=read_whole(table, "generation"),
            step=read_whole(table, "step", signed=True),
            speed=read_number(table, "speed"),
            over=table.number("over", 0, MAX_SECONDS) or 0,
            ease=table.choice("ease", EASES) or "smooth",
            doubling=table.flag("doubling"),
            caption=table.text("caption", MAX_CAPTION),
            highlights=tuple(map(self._highlight, entries(table, "highlight")))
            if "highlight" in table
            else None,
            lasts=math.inf if lasts is None else lasts,
            fates=table.flag("fates") if "fates" in table else None,
            card=_card(table),
            removes=tuple(kind for kind in KINDS if table.values.get(kind) == []),
            sound="" if table.values.get("sound") in (False, "") else table.choice("sound", TUNES),
            line=table.line(),
            keys=tuple(key for key in table.values if key not in ("time", "after")),
        )
        self._schedule.add(cue)
        edits, generation = self._edits(table), self._schedule.position(time)
        view, follow = self._camera(table, generation)
        if view:
            self._extent = view.w, view.h
        before, self._look = self._look, read_look(table, self._look)
        return replace(
            cue,
            edits=edits,
            view=view,
            follow=follow,
            callouts=tuple(self._callout_reader.callouts(table, generation)),
            look=None if self._look == before else self._look,
        )

    def _edits(self, table: TomlTable) -> tuple[Edit, ...]:
        edits: list[Edit | None] = []
        if isinstance(table.values.get("clear", False), bool):
            edits.append(Wipe(everywhere(self._world)) if table.flag("clear") else None)
        elif rect := self._piece_reader.rect(table, "clear"):
            edits.append(Wipe(rect))
        if "soup" in table:
            edits.append(self._piece_reader.soup(table.table("soup")))
        edits += [Erase(self._piece_reader.cells(piece)) for piece in entries(table, "erase")]
        for piece in entries(table, "place"):
            edits.append(Draw(self._piece_reader.cells(piece)))
            self._follow_reader.place(self._piece_reader.latest, self._schedule.at_cues[-1])
        return tuple(edit for edit in edits if edit is not None)

    def _highlight(self, table: TomlTable) -> Highlight:
        cells = self._piece_reader.cells(table, ("colour", "mark"))
        if cells.box.area > MAX_HIGHLIGHT_CELLS:
            table.report(_("a highlight spans at most {n:,} cells").format(n=MAX_HIGHLIGHT_CELLS))
        elif isinstance(cells := listed_if_few(cells, MAX_HIGHLIGHT_CELLS), TreePattern):
            table.report(too_far().message)
        return Highlight(
            cells, table.choice("colour", COLOURS) or COLOURS[0], table.choice("mark", MARKS) or MARKS[0]
        )

    def _camera(self, table: TomlTable, generation: Real) -> tuple[Framing | None, ExactPoint | None]:
        drift = self._follow_reader.drift(table)
        if table.values.get("follow") is not True:
            return self._view(table, 4), drift
        view = self._view(table, 2, 4)
        if drift is None or (view and len(table.values["view"]) == 4):
            return view, drift
        ship = self._follow_reader.ship(drift, generation)
        return Framing(ship.u, ship.v, *(view[2:] if view else self._extent)), drift

    def _view(self, table: TomlTable, *lengths: int) -> Framing | None:
        view = table.values.get("view")
        if view is None:
            return None
        for numbers in filter(None, (large_list(view, length) for length in lengths)):
            x, y, w, h = (0, 0, *numbers)[-4:]
            if min(w, h) >= 1:
                return Framing.of_view((x, y, w, h), self._lattice)
        message = _(
            '"view" must be [x, y, width, height], at least 1 by 1, or [width, height] with follow = true'
        )
        table.report(message, "view")
        return None


def _card(cue: TomlTable) -> TitleCard | None:
    if isinstance(cue.values.get("card"), dict):
        table = cue.table("card")
        table.allow(("title", "text"))
        return TitleCard(table.text("title", MAX_CARD_TITLE) or "", table.text("text", MAX_CAPTION) or "")
    title = cue.text("card", MAX_CARD_TITLE)
    return None if title is None else TitleCard(title)


def _check_company(table: TomlTable) -> None:
    """Report keys that contradict each other, or that mean nothing alone."""
    for first, second in (("time", "after"), ("generation", "step")):
        if first in table and second in table:
            table.report(
                _('a cue has "{first}" or "{second}", not both').format(first=first, second=second), second
            )
    if table.values.get("doubling") is True:
        table.require("over", "over = 10")
    for key, partners in _NEEDS.items():
        if key in table and not table.meant(*partners):
            message = _('"{key}" does nothing here; it goes with {others}')
            table.report(message.format(key=key, others=", ".join(partners)), key)
