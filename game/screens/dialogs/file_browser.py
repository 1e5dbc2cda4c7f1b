"""The file browser, for opening and for saving."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from pygame import Rect

from game.base.errors import GliderError
from game.base.files import cause, make_folder
from game.base.i18n import _
from game.base.numbers import grouped, readable
from game.base.paths import drives, home
from game.formats.document import Document
from game.formats.placing import Overrides
from game.formats.reading import SUFFIXES, load
from game.life3d.rle3 import CubeFile, flat_or_cube
from game.puzzles.files.pack_files import is_pack
from game.render.life3d.beads import compiling
from game.render.life3d.portraits import portrait
from game.render.text import CHAR, LINE
from game.render.theme import Colour
from game.render.thumbnail import thumbnail
from game.screens.board.world_names import world_label
from game.ui.app import App
from game.ui.dialog import Ask, Choice, Form
from game.ui.field import text_field
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, take_bottom, take_left, take_right, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import button, button_width, choice

_RECENT = 12
_PREVIEW_BYTES = 2 << 20


def remember(app: App, path: Path) -> None:
    """Put a file first among the recent ones."""
    name = str(path.absolute())
    app.change_settings(recent=[name, *(other for other in app.settings.recent if other != name)][:_RECENT])


def _unquoted(name: str) -> str:
    """Windows' "Copy as path" and a terminal both put quotes round a path."""
    return name[1:-1] if len(name) > 1 and name[0] == name[-1] in "\"'" else name


class _Browser(Form):
    size = 768, 520

    def __init__(self, app: App, folder: Path | None, name: str, suffixes: Sequence[str]) -> None:
        super().__init__(app)
        self.name, self._suffixes = name, suffixes
        self.folder: Path | None = None
        """None while the recent files or the drives are shown."""
        self._entries: list[tuple[Path, bool]] = []
        self._index: int | None = None
        self._preview: Document | CubeFile | str = ""
        # The shared cache would keep the cells of every file looked at, however large.
        self._thumbnail = lru_cache(maxsize=1)(thumbnail.__wrapped__)
        self._enter(folder)

    def use(self, path: Path) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        """Go into a folder, or use a file."""
        name = _unquoted(self.name.strip())
        chosen = self._entries[self._index][0] if self._index is not None else None
        if not (name or chosen):
            self.problem = _("Choose a file, or type its name.")
            return
        typed = (self.folder or Path.home()) / os.path.expanduser(name)  # noqa: PTH111 (this one never raises)
        path = chosen if chosen and (not name or chosen.name == name) else typed
        if os.path.isdir(path):  # noqa: PTH112 (nor does this)
            self.name = ""
            self._enter(path)
        else:
            self._path = path
            super().accept()

    def submit(self) -> None:
        self.use(self._path)

    def _enter(self, folder: Path | None) -> None:
        self.folder, self._index, self._preview, self.problem = folder, None, "", ""
        self._heading = _("Recent files")
        self.memory.states.pop("files", None)
        self._entries = [(Path(name), False) for name in self.app.settings.recent] if folder is None else []
        if folder is None:
            return
        self.folder = folder = Path(os.path.normpath(folder.absolute()))
        try:
            with os.scandir(folder) as listing:
                found = [
                    (Path(entry.path), entry.is_dir()) for entry in listing if not entry.name.startswith(".")
                ]
        except FileNotFoundError:
            found = []
        except OSError as error:
            found, self.problem = [], cause(error)
        found = [
            (path, is_folder)
            for path, is_folder in found
            if is_folder or path.suffix.lower() in self._suffixes
        ]
        up = [(folder.parent, True)] if folder.parent != folder else []
        self._entries = up + sorted(found, key=lambda entry: (not entry[1], entry[0].name.casefold()))

    def _show_drives(self) -> None:
        self._enter(None)
        self._entries, self._heading = [(drive, True) for drive in drives()], _("Drives")

    def _visit(self, n: int) -> None:
        path, is_folder = self._entries[n]
        self._index, self._preview = n, ""
        if not is_folder:
            self.name = path.name
            self.app.in_background(lambda _progress: _look_into(path), partial(self._show, self._entries[n]))

    def _show(self, entry: tuple[Path, bool], preview: Document | CubeFile | str) -> None:
        if self._index is not None and self._entries[self._index] is entry:
            self._preview = preview

    def _pick(self, n: int) -> None:
        path, is_folder = self._entries[n]
        if is_folder:
            self._enter(path)
        else:
            self._index, self.name = n, path.name
            self.accept()

    def fields(self, ui: Ui, area: Rect) -> None:
        row = take_top(area, ROW, GAP // 2)
        places = (
            (_("Recent"), None),
            (_("Game folder"), home()),
            (_("Home"), Path.home()),
            (_("Current"), Path()),
        )
        for n, (text, folder) in enumerate(places):
            button(
                ui,
                f"place.{n}",
                take_left(row, button_width(text), GAP // 2),
                text,
                partial(self._enter, folder),
            )
        button(ui, "drives", take_left(row, button_width(_("Drives"))), _("Drives"), self._show_drives)
        where, room = str(self.folder or self._heading), area.w // CHAR
        ui.text(
            where if len(where) <= room else "…" + where[1 - room :],
            take_top(area, LINE, GAP // 2),
            ui.theme.dim,
        )
        name_row = take_bottom(area, ROW, GAP)
        self._draw_preview(ui, take_right(area, 264, GAP))
        ui.fill(area, ui.theme.well)
        items = Items(
            len(self._entries), partial(self._draw_entry, ui), self._pick, self._visit, current=self._index
        )
        item_list(ui, "files", area, items, 22)
        self.draw_name(ui, name_row)

    def draw_name(self, ui: Ui, row: Rect) -> None:
        text_field(
            ui, "name", row, self.name, partial(setattr, self, "name"), _("File name or path"), most=400
        )

    def _draw_entry(self, ui: Ui, n: int, row: Rect, ink: Colour) -> None:
        path, is_folder = self._entries[n]
        mark = take_left(row, ROW)
        if is_folder:
            ui.icon("folder", mark, ink)
        name = path.name if self.folder or not is_folder else str(path)
        ui.text(".." if self.folder and path == self.folder.parent else name, row, ink, may_cut=True)

    def _draw_preview(self, ui: Ui, area: Rect) -> None:
        found = self._preview
        if isinstance(found, str):
            ui.paragraph(
                found or (_("Choose a pattern to see it here.") if ".rle" in self._suffixes else ""),
                area,
                ui.theme.dim,
                may_cut=True,
            )
            return
        picture = take_top(area, area.h // 2, GAP // 2)
        if isinstance(found, CubeFile):
            _draw_cube(ui, picture, area, found)
            return
        ui.surface.blit(self._thumbnail(found.pattern, found.world.rule, picture.size, ui.theme), picture)
        box = found.pattern.box
        facts = _facts(readable(box.w), readable(box.h), found.pattern.population)
        lines = (
            found.name,
            found.author,
            facts,
            f"{found.world.rule} · {world_label(found.world)}",
            *found.comments[:3],
        )
        ui.paragraph("\n".join(filter(None, lines)), area, may_cut=True)


def _facts(width: str, height: str, population: int) -> str:
    return _("{w}×{h}, population {n}").format(w=width, h=height, n=grouped(population))


def _draw_cube(ui: Ui, picture: Rect, area: Rect, file: CubeFile) -> None:
    cube = file.cube
    shown = portrait(cube, min(picture.size), ui.theme, compiling().done)
    ui.surface.blit(shown, shown.get_rect(center=picture.center))
    facts = _facts(str(cube.extent[0]), "{1}×{2}".format(*cube.extent), cube.population)
    ui.paragraph(
        "\n".join((facts, f"{cube.space.rule} · {_('3D Life')}", *file.comments[:3])), area, may_cut=True
    )


def _look_into(path: Path) -> Document | CubeFile | str:
    with suppress(OSError, ValueError):
        if is_pack(path):
            return _("A pack of levels.")
        if path.suffix.lower() == ".toml":
            return _("A level, a hand-in or a demo.")
        if not path.is_file() or path.stat().st_size > _PREVIEW_BYTES:
            return _("No preview.")
    try:
        return flat_or_cube(lambda: load(path, Overrides(keep_trees=True)))
    except GliderError as error:
        return error.message


class OpenDialog(_Browser):
    """Picks a file to open, with a preview."""

    def __init__(self, app: App, folder: Path | None, use: Callable[[Path], object]) -> None:
        super().__init__(
            app,
            folder or (None if app.settings.recent else Path()),
            "",
            (*SUFFIXES, ".toml", ".zip", ".rule"),
        )
        self.title, self._use = _("Open"), use
        self.memory.focus = "name"

    def choices(self) -> Sequence[Choice]:
        return [(_("Open"), self.accept), (_("Cancel"), self.leave)]

    def use(self, path: Path) -> None:
        if not os.path.isfile(path):  # noqa: PTH113
            raise GliderError(_("There is no file {file}").format(file=path))
        self.then(lambda: self._use(path))()


class SaveDialog(_Browser):
    """Picks a folder and a name to save under."""

    def __init__(
        self, app: App, suggested: Path, formats: Mapping[str, str], write: Callable[[Path], object]
    ) -> None:
        """`formats` names each suffix that can be written; the first is the default."""
        self._formats, self._write = formats, write
        name = suggested.name if suggested.suffix.lower() in formats else suggested.stem + next(iter(formats))
        super().__init__(app, suggested.parent, name, tuple(formats))
        self.title = _("Save")
        self.memory.focus = "name"
        self._format = self._suffix(next(iter(formats)))

    def _suffix(self, default: str) -> str:
        return next(
            (suffix for suffix in self._formats if self.name.lower().strip().endswith(suffix)), default
        )

    def choices(self) -> Sequence[Choice]:
        return [(_("Save"), self.accept), (_("Cancel"), self.leave)]

    def draw_name(self, ui: Ui, row: Rect) -> None:
        def change(suffix: str) -> None:
            self.name, self._format = self.name.removesuffix(self._suffix("")) + suffix, suffix

        beside = take_right(row, 264, GAP) if len(self._formats) > 1 else None
        super().draw_name(ui, row)
        if beside:
            choice(ui, "format", beside, list(self._formats.items()), self._suffix(self._format), change)

    def use(self, path: Path) -> None:
        if not path.name.lower().removesuffix(".gz").endswith(tuple(self._formats)):
            path = Path(f"{path}{self._format}")
        if path.parent == self.folder:
            make_folder(path.parent)
        if os.path.lexists(path):
            question = _("{file} exists already. Replace it?").format(file=path.name)
            again = partial(self.app.open, self)
            self.app.close(self)
            self.app.open(
                Ask(
                    self.app,
                    _("Save"),
                    question,
                    (_("Replace"), partial(self._write, path)),
                    (_("Choose another name"), again),
                )
            )
        else:
            self._write(path)
