"""Arranging a pack, and exporting it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from game.base.errors import GliderError
from game.base.files import slug, write_file
from game.base.i18n import _, ngettext
from game.base.jobs import Progress
from game.formats.toml.tables import problems_of
from game.puzzles.campaign.chapters import Chapter, Entry
from game.puzzles.files.pack import MAX_TEXT
from game.puzzles.packs.arranging import Arrangement
from game.puzzles.packs.building import BuiltPack, build_pack
from game.puzzles.packs.shelf import sending_folder
from game.render.text import LINE
from game.render.theme import Colour
from game.screens.dialogs.file_browser import SaveDialog
from game.screens.editor.screen import EditorScreen
from game.screens.levels.level_picture import level_picture
from game.screens.page import page
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Ask, Working
from game.ui.field import text_field
from game.ui.frame import Spot, Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, centred, columns, take_bottom, take_left, take_right, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import action_button, button, button_width, checkbox, faded

_LABEL, _SIDE = 96, 264


class ArrangeScreen(Layer):
    """A pack's heading, and its levels to tick and order. Changes are saved as they are made."""

    def __init__(self, app: App, pack: Chapter) -> None:
        super().__init__(app)
        self.arrangement = Arrangement(pack)
        self._index, self._keep_solutions = 0, False
        self._edited: Entry | None = None
        self.memory.focus = "levels" if pack.shared else "title"

    @property
    def _entry(self) -> Entry:
        return self.arrangement.entries[self._index]

    def handlers(self) -> dict[str, Handler]:
        return {
            "save": Handler(self._export, label=_("Export the pack...")),
            "edit_level": Handler(self._edit, self._entry.path.is_file()),
        }

    def help_lines(self) -> Sequence[str]:
        return (_("Space ticks a level. Shift with the up and down arrows moves it."),)

    def key(self, chord: str) -> bool:
        if by := {"shift+up": -1, "shift+down": 1}.get(chord, 0):
            self._move(by)
        return bool(by)

    def _move(self, by: int) -> None:
        self._index = self.arrangement.move(self._index, by)

    def _edit(self) -> None:
        self.app.open(EditorScreen.of_file(self.app, self._entry.path))
        self._edited = self._entry

    def uncovered(self) -> None:
        if self._edited:
            self.arrangement.reread(self._edited)

    def keep(self) -> None:
        self.arrangement.save()

    def before_losing(self, proceed: Callable[[], object]) -> None:
        try:
            self.arrangement.save()
        except GliderError as error:
            self.app.open(Ask(self.app, _("Arrange a pack"), error.brief, (_("Discard"), proceed)))
        else:
            proceed()

    def _export(self) -> None:
        pack = self.arrangement.pack()

        def work(progress: Progress) -> BuiltPack | GliderError:
            try:
                return build_pack(pack, self._keep_solutions, progress)
            except GliderError as error:
                return error

        self.app.open(Working(self.app, _("Checking the levels"), work, partial(self._built, pack)))

    def _built(self, pack: Chapter, built: BuiltPack | GliderError) -> None:
        app = self.app
        if isinstance(built, GliderError):
            app.open(Ask(app, _("Problems"), "\n\n".join(problem.brief for problem in problems_of(built))))
            return

        def write(path: Path) -> None:
            write_file(path, built.data)
            app.say(_("Saved {file}").format(file=path))
            for warning in built.warnings:
                app.warn(warning.brief)

        app.open(SaveDialog(app, sending_folder() / f"{slug(pack.title)}.zip", {".zip": "ZIP"}, write))

    def draw(self, ui: Ui) -> None:
        _bar, area = page(ui, self, _("Arrange a pack"), (960, 720))
        area, arrangement = ui.panel(area, 2 * GAP), self.arrangement
        for name, label in (("title", _("Title")), ("author", _("Author")), ("blurb", _("About"))):
            row = take_top(area, ROW, GAP // 2)
            ui.text(label, take_left(row, _LABEL), ui.theme.dim)
            change = partial(setattr, arrangement, name)
            text_field(ui, name, row, getattr(arrangement, name), change, most=MAX_TEXT)
        take_top(area, GAP)
        footer, side = take_bottom(area, ROW, 2 * GAP), take_right(area, _SIDE, 2 * GAP)
        count = len(arrangement.chosen)
        ui.heading(ngettext("{n} level in the pack", "{n} levels in the pack", count).format(n=count), area)
        ui.fill(area, ui.theme.well)
        visit = partial(setattr, self, "_index")
        boxes: list[Spot] = []
        draw = partial(self._draw_row, ui, boxes)
        items = Items(len(arrangement.entries), draw, arrangement.toggle, visit, current=self._index)
        item_list(ui, "levels", area, items, ROW)
        ui.spots += boxes  # Over the list, so that one click ticks any row.
        self._draw_level(ui, side)
        export = take_right(footer, button_width(_("Export the pack..."), "disk"), GAP)
        keep = partial(setattr, self, "_keep_solutions")
        checkbox(
            ui, "keep", take_left(footer, 320), _("Keep the solutions in it"), self._keep_solutions, keep
        )
        action_button(ui, "save", export, None)

    def _draw_row(self, ui: Ui, boxes: list[Spot], n: int, row: Rect, ink: Colour) -> None:
        entry, chosen = self.arrangement.entries[n], self.arrangement.chosen
        level, box = entry.level, centred((18, 18), take_left(row, ROW))
        ui.outline(box, ink)
        boxes.append(Spot(f"box.{n}", box, press=lambda _at, _button: self.arrangement.toggle(n)))
        number = take_left(row, ROW, GAP)
        if entry in chosen:
            ui.icon("tick", box, ink)
            ui.text(str(chosen.index(entry) + 1), number, ink, "right")
        elif n != self._index:
            ink = faded(ui)
        if not level:
            ui.icon("warning", take_right(row, ROW), ink)
        ui.text(_(level.title) if level else entry.path.name, row, ink, may_cut=True)

    def _draw_level(self, ui: Ui, area: Rect) -> None:
        entry, level = self._entry, self._entry.content
        first, last = self.arrangement.entries[0], self.arrangement.entries[-1]
        up, down = columns(take_top(area, ROW, GAP // 2), 2, GAP // 2)
        button(ui, "up", up, _("Move up"), partial(self._move, -1), enabled=entry != first)
        button(ui, "down", down, _("Move down"), partial(self._move, 1), enabled=entry != last)
        row = take_top(area, ROW, GAP)
        if ui.handlers["edit_level"].enabled:
            action_button(ui, "edit_level", take_right(row, ROW, GAP // 2), icon="pencil")
        text = _("Put it in") if entry in self.arrangement.left_out else _("Leave it out")
        button(ui, "tick", row, text, partial(self.arrangement.toggle, self._index))
        if isinstance(level, GliderError):
            ui.paragraph(level.brief, area, ui.theme.bad, may_cut=True)
            return
        picture = take_top(area, min(area.w * 2 // 3, area.h - 3 * LINE), GAP)
        ui.surface.blit(level_picture(level, False, picture.size, ui.theme), picture)
        ui.paragraph(_(level.brief), area, ui.theme.dim, may_cut=True)
