"""Opening any file in the screen that suits its content."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from game.base.errors import sentence
from game.base.i18n import _, ngettext
from game.formats.bundles.zipped import pattern_zip, split_at_zip
from game.formats.document import Document
from game.formats.placing import NO_OVERRIDES, DoesNotFit, Overrides
from game.formats.reading import load
from game.life.tables.finding import is_rule_file, keep_rule
from game.life3d.rle3 import CubeFile, flat_or_cube
from game.puzzles.campaign.chapters import Chapter, adopt, overridden, script_text
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.files.hand_in import is_hand_in, parse_hand_in
from game.puzzles.files.pack_files import is_pack
from game.puzzles.files.reader import load_level
from game.puzzles.packs.shelf import keep_pack, load_pack
from game.render.glyphs import glyph_warning
from game.screens.board.doubts import tell_doubts
from game.screens.board.world_names import world_label
from game.screens.demo.screen import DemoScreen
from game.screens.dialogs.file_browser import remember
from game.screens.dialogs.zip_contents import ZipContents
from game.screens.editor.screen import EditorScreen
from game.screens.level_screens import level_screen
from game.screens.levels.screen import LevelsScreen
from game.screens.life3d.screen import show_cube
from game.screens.packs.replaying import open_hand_in
from game.screens.puzzle.screen import PlayedFrom
from game.screens.sandbox.screen import SandboxScreen
from game.studio.files.reading import is_demo, read_rule_ahead
from game.ui.app import App
from game.ui.dialog import Ask, Working


def open_file(app: App, path: Path, overrides: Overrides = NO_OVERRIDES) -> None:
    if is_pack(path):
        app.open(
            Working(app, _("Opening"), lambda _progress: keep_pack(load_pack(path)), partial(show_pack, app))
        )
        return
    if (archive := pattern_zip(path)) and len(archive.patterns) > 1:
        app.open(ZipContents(app, path, archive.patterns, lambda entry: open_file(app, entry, overrides)))
        return
    text = script_text(path)
    if text is None:
        app.open(
            Working(
                app,
                _("Opening"),
                lambda _progress: read_pattern(path, overrides),
                lambda found: show_pattern(app, path, overrides, found),
            )
        )
        return
    if is_hand_in(text):
        open_hand_in(app, parse_hand_in(text, path))
    elif is_demo(text):
        app.open(
            Working(
                app,
                _("Opening"),
                lambda _progress: read_rule_ahead(text, path),
                lambda _nothing: app.open(DemoScreen(app, path, overrides)),
            )
        )
    else:
        level = overridden(load_level(path), overrides)
        app.open(level_screen(app, level, PlayedFrom(PlayerProgress(app.warn), path, overrides=overrides)))
        if warning := glyph_warning([level.title, level.brief, *level.hints]):
            app.warn(sentence(warning))
    remember(app, path)


def open_dropped(app: App, path: Path) -> None:
    """A level dropped on the window also joins My Levels, even a broken one. A sound rule is kept too."""
    if is_rule_file(path):
        app.open(Working(app, _("Opening"), lambda _progress: load(path), partial(_keep_rule, app, path)))
        return
    text = None if is_pack(path) else script_text(path)
    if text is not None and not (is_demo(text) or is_hand_in(text)):
        with app.telling_errors():
            adopt(text, path.stem)
    open_file(app, path)


def _keep_rule(app: App, path: Path, empty: Document) -> None:
    with app.telling_errors():
        if aside := keep_rule(path):
            app.warn(_("Your earlier rule of this name is now {file}").format(file=aside.name))
        app.say(_("The rule {rule} is now among your rules.").format(rule=empty.world.rule))
    open_file(app, path)


def show_pack(app: App, pack: Chapter) -> None:
    """Go to a kept pack on the map."""
    if not isinstance(screen := app.top, LevelsScreen):
        app.open(screen := LevelsScreen(app))
    screen.show_pack(pack)
    if broken := sum(entry.level is None for entry in pack.every):
        text = ngettext("{n} level of this pack is broken.", "{n} levels of this pack are broken.", broken)
        app.warn(text.format(n=broken))


def read_pattern(path: Path, overrides: Overrides) -> Document | DoesNotFit | CubeFile:
    try:
        return flat_or_cube(partial(load, path, replace(overrides, keep_marks=True, keep_trees=True)), path)
    except DoesNotFit as misfit:
        return misfit


def show_pattern(app: App, path: Path, overrides: Overrides, found: Document | DoesNotFit | CubeFile) -> None:
    if isinstance(found, DoesNotFit):
        grown = replace(overrides, grid=found.grown, size=None, edges=found.grown.edges)
        question = f"{found.brief}.\n" + _("Grow the board to: {board}?").format(
            board=world_label(found.grown)
        )
        app.open(Ask(app, _("Open"), question, (_("Grow the board"), lambda: open_file(app, path, grown))))
        return
    file, _entry = split_at_zip(path)
    remember(app, file)
    if isinstance(found, CubeFile):
        show_cube(app, found, file)
        return
    if isinstance(screen := app.visible[0], SandboxScreen):
        screen.show(found, file)
    elif isinstance(screen, EditorScreen):
        screen.take_pattern(found, file)
    else:
        app.open(SandboxScreen(app, found, file))
    tell_doubts(app, found, lambda other: open_file(app, path, replace(overrides, triangles=other)))
