"""The editor's forms: a level's words and timing, the player's tools, and a goal."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from game.base.errors import GliderError
from game.base.i18n import N_, _
from game.base.store import Json
from game.life.pattern import Pattern
from game.play.pieces import Piece, stamp_shape, stamp_title
from game.play.stamps import Stamp, builtin_stamps_for, stamps_for
from game.puzzles.editing import EditedLevel, embedding, with_goal
from game.puzzles.judging.goal import Goal
from game.puzzles.judging.goals import GOAL_KINDS
from game.puzzles.level import TRANSFORMS, Tools
from game.puzzles.limits import MAX_CELLS, MAX_GENERATIONS, MAX_HINTS, MAX_TEXT, MAX_TITLE
from game.render.text import LINE
from game.render.theme import Colour
from game.render.thumbnail import thumbnail
from game.ui.app import App
from game.ui.dialog import Choice, Form, whole_number
from game.ui.field import text_field
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, columns, inset, take_left, take_right, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import button, checkbox, choice, labelled

_LABELS = {
    "generations": N_("Deadline"),
    "earliest": N_("Earliest"),
    "hold": N_("Hold for"),
    "rotate": N_("May turn"),
    "flip": N_("May flip"),
    "phase": N_("May shift phase"),
    "count": N_("Copies"),
    "min": N_("At least"),
    "max": N_("At most"),
    "period": N_("Period"),
    "recover": N_("May recover for"),
    "alone": N_("Nothing else may be alive"),
}
_KINDS = {
    "pattern": (N_("Make a pattern"), N_("The shape drawn on the Goals layer must appear.")),
    "empty": (N_("Clear an area"), N_("Nothing is alive in the cells drawn, or on the board if none are.")),
    "population": (N_("Reach a population"), N_("Counts the cells drawn, or the board if none are.")),
    "period": (N_("Oscillate"), N_("The whole board comes back after exactly this period.")),
    "protect": (
        N_("Protect something"),
        N_("Draw over cells that are on Start. They must behave as they would alone."),
    ),
    "avoid": (N_("Avoid an area"), N_("One live cell in the cells drawn loses the run.")),
}
_LABEL = 112
_HINTS_SHOWN = 3


class DraftForm(Form):
    """A form about the level in the editor, whose fields are kept by key."""

    def __init__(self, app: App, draft: EditedLevel, title: str) -> None:
        super().__init__(app)
        self.draft, self.subject, self.title = draft, draft, title
        self.texts: dict[str, str] = {}
        self.ticks: dict[str, bool] = {}

    def entries(self) -> Json:
        return {"texts": dict(self.texts), "ticks": dict(self.ticks)}

    def restore(self, entries: Json) -> None:
        self.texts, self.ticks = dict(entries["texts"]), dict(entries["ticks"])

    def text(self, ui: Ui, row: Rect, key: str, label: str, most: int, width: int = _LABEL) -> None:
        labelled(ui, Rect(row.topleft, (row.w, ROW)), label, width)
        take_left(row, width, GAP)
        text_field(ui, key, row, self.texts.get(key, ""), partial(self.texts.__setitem__, key), most=most)

    def tick(self, ui: Ui, row: Rect, key: str, label: str) -> None:
        checkbox(ui, key, row, label, self.ticks.get(key, False), partial(self.ticks.__setitem__, key))


class DetailsForm(DraftForm):
    """Asks for a level's title, texts and deadline."""

    size = 760, 476
    action = "details"

    def __init__(self, app: App, draft: EditedLevel) -> None:
        super().__init__(app, draft, _("Title, brief and hints"))
        level = draft.level
        self.texts = {"title": level.title, "brief": level.brief} | {
            f"hint{n}": hint for n, hint in enumerate(level.hints)
        }
        self.texts |= {key: str(getattr(level, key)) for key in ("generations", "earliest", "hold")}
        self.ticks, self.memory.focus = {"lesson": level.lesson}, "title"
        if level.contract:
            self.size = self.size[0], self.size[1] - 2 * (ROW + GAP)

    def fields(self, ui: Ui, area: Rect) -> None:
        self.text(ui, take_top(area, ROW, GAP // 2), "title", _("Title"), MAX_TITLE)
        self.text(ui, take_top(area, ROW + 2 * LINE, GAP // 2), "brief", _("Brief"), MAX_TEXT)
        for n in range(_HINTS_SHOWN):  # A file's further hints are kept as they are.
            self.text(
                ui, take_top(area, ROW + LINE, GAP // 2), f"hint{n}", _("Hint {n}").format(n=n + 1), MAX_TEXT
            )
        if self.draft.level.contract:
            return
        take_top(area, GAP)
        for key, row in zip(
            ("generations", "earliest", "hold"), columns(take_top(area, ROW, GAP), 3, 2 * GAP), strict=True
        ):
            self.text(ui, row, key, _(_LABELS[key]), 5)
        self.tick(ui, take_top(area, ROW), "lesson", _("A lesson: simply drawing the target may win"))

    def submit(self) -> None:
        texts = self.texts
        deadline = whole_number(texts["generations"], _(_LABELS["generations"]), 1, MAX_GENERATIONS)
        level = replace(
            self.draft.level,
            title=texts["title"].strip(),
            brief=texts["brief"].strip(),
            hints=tuple(filter(None, (texts.get(f"hint{n}", "").strip() for n in range(MAX_HINTS)))),
            generations=deadline,
            earliest=whole_number(texts["earliest"], _(_LABELS["earliest"]), 0, deadline),
            hold=whole_number(texts["hold"], _(_LABELS["hold"]), 0, MAX_GENERATIONS),
            lesson=self.ticks["lesson"],
        )
        self.draft.change(level)


class ToolsForm(DraftForm):
    """Asks what the player may place."""

    size = 600, 520
    action = "supplies"

    def __init__(self, app: App, draft: EditedLevel) -> None:
        super().__init__(app, draft, _("The player's tools"))
        level = draft.level
        self.texts, self._counts = {"cells": str(level.tools.cells)}, dict(level.tools.stamps)
        self.ticks = {name: name in level.tools.transforms for name in TRANSFORMS}
        self._offer(builtin_stamps_for(level.world.rule))
        app.in_background(lambda _progress: stamps_for(level.world.rule), self._offer)
        self.memory.focus = "cells"
        self._pointed: int | None = None
        self._minuses: dict[int, Rect] = {}  # Drawn after the list, so that they take the clicks.

    def _offer(self, stamps: list[Stamp]) -> None:
        level = self.draft.level
        own = dict.fromkeys([*level.tools.stamps, *level.shapes])
        self._stamps: list[tuple[str, str, Pattern]] = [
            *((name, stamp_title(name, level.shapes), stamp_shape(name, level.shapes)) for name in own),
            *(
                (s.id, _(s.name), s.pattern)
                for s in stamps
                if s.id not in own and level.world.contains(s.pattern)
            ),
        ]

    def entries(self) -> Json:
        return super().entries() | {"counts": dict(self._counts)}

    def restore(self, entries: Json) -> None:
        super().restore(entries)
        self._counts = dict(entries["counts"])

    def fields(self, ui: Ui, area: Rect) -> None:
        self.text(ui, take_left(take_top(area, ROW, GAP // 2), 280), "cells", _("Single cells"), 6, 160)
        for name, row in zip(TRANSFORMS, columns(take_top(area, ROW, GAP // 2), 3), strict=True):
            self.tick(ui, row, name, _(_LABELS[name]))
        ui.heading(_("Stamps: click or press + to add, - to take away"), area)
        self._minuses.clear()
        self._pointed = item_list(
            ui,
            "stamps",
            area,
            Items(len(self._stamps), partial(self._draw_stamp, ui), partial(self._add, by=1)),
            ROW + GAP,
        )
        for n, minus in self._minuses.items():
            button(ui, f"less.{n}", minus, "", partial(self._add, n, -1), icon="minus")

    def key(self, chord: str) -> bool:
        if chord in ("+", "=", "-") and self._pointed is not None:
            self._add(self._pointed, -1 if chord == "-" else 1)
            return True
        return super().key(chord)

    def _draw_stamp(self, ui: Ui, n: int, row: Rect, ink: Colour) -> None:
        name, title, shape = self._stamps[n]
        picture = inset(take_left(row, row.h, GAP), 2)
        ui.surface.blit(thumbnail(shape, self.draft.level.world.rule, picture.size, ui.theme), picture)
        if count := self._counts.get(name):
            self._minuses[n] = inset(take_right(row, row.h, GAP), GAP // 2)
            ui.text(f"×{count}", take_right(row, 64), ui.theme.accent, "right", bold=True)
        ui.text(title, row, ink, may_cut=True)

    def _add(self, n: int, by: int) -> None:
        name = self._stamps[n][0]
        self._counts[name] = max(0, min(999, self._counts.get(name, 0) + by))

    def submit(self) -> None:
        level, stamps = self.draft.level, {}
        cells = whole_number(self.texts["cells"] or "0", _("Single cells"), 0, MAX_CELLS)
        for id, _title, shape in self._stamps:
            if self._counts.get(id):
                level, name = (level, id) if id in level.shapes else embedding(level, id, shape)
                stamps[name] = self._counts[id]
        transforms = frozenset(name for name, allowed in self.ticks.items() if allowed)
        self.draft.change(replace(level, tools=Tools(cells, stamps, transforms)))


class GoalForm(DraftForm):
    """Asks for one goal's kind and numbers."""

    size = 560, 330
    action = "add_goal"

    def __init__(self, app: App, draft: EditedLevel, index: int | None = None) -> None:
        """With no index, it adds a goal."""
        super().__init__(app, draft, _("Goal"))
        self._index = index
        self._goal = goal = GOAL_KINDS["pattern"]() if index is None else draft.level.goals[index]
        self._kind, self.memory.focus = goal.kind, "kind"
        self.texts = {key: str(value) for key in goal.numbers if (value := getattr(goal, key)) is not None}
        self.ticks = {key: getattr(goal, key) for key in goal.flags} | {
            "anywhere": bool(goal.piece and not goal.anchored)
        }

    def entries(self) -> Json:
        return super().entries() | {"index": self._index, "kind": self._kind}

    def restore(self, entries: Json) -> None:
        super().restore(entries)
        self._index, self._kind = entries["index"], entries["kind"]
        if self._index is not None:
            self._goal = self.draft.level.goals[self._index]

    def fields(self, ui: Ui, area: Rect) -> None:
        kind = GOAL_KINDS[self._kind]
        options = [(name, _(_KINDS[name][0])) for name in GOAL_KINDS]
        choice(ui, "kind", take_top(area, ROW, GAP), options, self._kind, partial(setattr, self, "_kind"))
        ui.paragraph(_(_KINDS[self._kind][1]), take_top(area, 2 * LINE, GAP // 2), ui.theme.dim)
        if self._kind == "pattern" and self._goal.piece:
            self.tick(ui, take_top(area, ROW), "anywhere", _("Anywhere, in any orientation"))
        for key in kind.flags:
            self.tick(ui, take_top(area, ROW), key, _(_LABELS[key]))
        for key in kind.numbers:
            self.text(ui, take_left(take_top(area, ROW, GAP // 2), 300), key, _(_LABELS[key]), 10, 176)

    def choices(self) -> Sequence[Choice]:
        remove = (
            _("Remove"),
            self.then(lambda: self.draft.change(with_goal(self.draft.level, self._index, None))),
        )
        ok, cancel = super().choices()
        return [ok, cancel] if self._index is None else [ok, remove, cancel]

    def submit(self) -> None:
        goal = self._edited()
        if goal.kind in ("population", "period") and all(getattr(goal, key) is None for key in goal.numbers):
            raise GliderError(_("This goal needs a number."))
        if fault := goal.fault():
            raise GliderError(fault)
        self.draft.change(with_goal(self.draft.level, self._index, goal))
        self.draft.select_goal(len(self.draft.level.goals) if self._index is None else self._index)

    def _edited(self) -> Goal:
        kind, piece, level = GOAL_KINDS[self._kind], self._goal.piece, self.draft.level
        anywhere = self._kind == "pattern" and self.ticks["anywhere"]
        if piece and anywhere and self._goal.anchored:
            piece = replace(piece if piece.stamp else Piece.of(level.cells(piece)), at=None)
        elif piece and not anywhere and piece.rect is None:
            piece = replace(piece, at=piece.at or (0, 0))
        values: dict[str, Any] = {key: self.ticks.get(key, False) for key in kind.flags}
        for key, bounds in kind.numbers.items():
            text = self.texts.get(key, "").strip()
            values[key] = whole_number(text, _(_LABELS[key]), *bounds) if text else None
        return kind(None if kind.takes_piece == "never" else piece, **values)
