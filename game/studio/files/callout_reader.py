"""A cue's labels, arrows, rings and spotlights."""

from collections.abc import Iterator

from game.base.i18n import _
from game.formats.toml.tables import TomlTable
from game.life.lattice import Lattice
from game.life.pattern import Rect
from game.render.plane import Real, centre, moved
from game.studio.demo import COLOURS, SIDES, Callout, Framing
from game.studio.files.follow_reader import FollowReader
from game.studio.files.large_numbers import read_wholes
from game.studio.files.piece_reader import SETTINGS

MAX_CALLOUTS = 1000
"""In a whole demo."""
MAX_LABEL = 100
KINDS = {
    # Each kind's keys, and an example.
    "label": (("text", "at", "rect", "side", "follow", "colour"), '{ text = "Here", at = [3, 4] }'),
    "arrow": (("from", "to", "follow", "colour"), "{ from = [0, 0], to = [3, 4] }"),
    "ring": (("at", "rect", "follow", "colour"), "{ rect = [0, 0, 3, 3] }"),
    "spotlight": (("at", "rect", "follow"), "{ rect = [0, 0, 3, 3] }"),
}


class CalloutReader:
    """Reads one file's callouts, keeping count."""

    def __init__(self, lattice: Lattice, follow_reader: FollowReader) -> None:
        self._lattice, self._follow_reader = lattice, follow_reader
        self._count = 0

    def callouts(self, cue: TomlTable, generation: Real) -> Iterator[Callout]:
        for kind in KINDS:
            for table in self._entries(cue, kind):
                if callout := self._callout(table, kind, generation):
                    yield callout

    def _entries(self, cue: TomlTable, kind: str) -> list[TomlTable]:
        value = cue.values.get(kind, [])
        listed = value if isinstance(value, list) else [value]
        if not all(isinstance(item, dict) for item in listed):
            message = _('"{key}" must be like {example}, or a list of those; [] removes them')
            cue.report(message.format(key=kind, example=KINDS[kind][1]), kind)
            return []
        self._count += len(listed)
        if self._count > MAX_CALLOUTS:
            message = _("a demo has at most {n:,} labels, arrows, rings and spotlights")
            cue.report(message.format(n=MAX_CALLOUTS), kind)
            cue.source.finish()
        return [cue.table(kind)] if isinstance(value, dict) else cue.tables(kind, MAX_CALLOUTS)

    def _callout(self, table: TomlTable, kind: str, generation: Real) -> Callout | None:
        table.allow(KINDS[kind][0], SETTINGS)
        drift, tail = self._follow_reader.drift(table), (0.0, 0.0)
        if kind == "arrow":
            table.require("from", "from = [0, 0]")
            table.require("to", "to = [3, 4]")
            start, region = self._cell(table, "from"), self._cell(table, "to")
            if start and region:
                tail = float(moved(start.u, -region.u)), float(moved(start.v, -region.v))
        elif table.values.get("follow") is True and not table.meant("at", "rect"):
            region = self._follow_reader.ship(drift, generation) if drift else None
        else:
            region = self._region(table)
        if kind == "label":
            table.require("text", 'text = "Here"')
        text, side = table.text("text", MAX_LABEL) or "", table.choice("side", SIDES) or "above"
        colour = table.choice("colour", COLOURS) or COLOURS[0]
        return region and Callout(kind, region, generation, drift or (0, 0), colour, text, side, tail)

    def _region(self, table: TomlTable) -> Framing | None:
        if "at" in table and "rect" in table:
            table.report(_('give "at" for one cell or "rect" for several, not both'), "rect")
        elif not table.meant("at", "rect"):
            table.report(_("say where: at = [x, y], rect = [x, y, width, height] or follow = true"))
        rect = read_wholes(table, "rect", ("x", "y", "width", "height"))
        if rect and min(rect[2:]) < 1:
            table.report(_("a rect is at least 1 cell wide and high"), "rect")
        return Framing.around(Rect(*rect), self._lattice) if rect else self._cell(table, "at")

    def _cell(self, table: TomlTable, key: str) -> Framing | None:
        at = read_wholes(table, key, ("x", "y"))
        return Framing(*centre((at[0], at[1]), self._lattice), 1, 1) if at else None
