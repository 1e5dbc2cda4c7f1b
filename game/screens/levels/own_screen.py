"""My Levels: the files in the player's own folder."""

from functools import partial

from pygame import Rect

from game.base.i18n import _
from game.formats.toml.tables import tidied
from game.puzzles.campaign.chapters import Entry, adopt, own_folder
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.files.hand_in import is_hand_in, parse_hand_in
from game.puzzles.files.reader import parse_level
from game.puzzles.level import Level
from game.puzzles.packs.arranging import own_chapter
from game.puzzles.packs.shelf import loose_levels
from game.render.text import LINE, wrapped
from game.render.theme import Colour
from game.screens.editor.screen import EditorScreen
from game.screens.level_screens import level_screen
from game.screens.levels.level_picture import level_picture
from game.screens.packs.arrange_screen import ArrangeScreen
from game.screens.packs.handing_in import HandInForm
from game.screens.packs.replaying import open_hand_in
from game.screens.page import page
from game.screens.puzzle.screen import PlayedFrom
from game.ui import clipboard
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, inset, take_bottom, take_right, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import action_button, button, button_width, stars


def paste_text(app: App) -> bool:
    """Replay the solution on the clipboard, or keep its level among the player's own; True for a level."""
    text = tidied(clipboard.paste())
    if is_hand_in(text):
        open_hand_in(app, parse_hand_in(text))
        return False
    adopt(text, parse_level(text).title)
    return True


class OwnLevelsScreen(Layer):
    """A card for each file, to play or to edit. A broken one shows its error."""

    def __init__(self, app: App, progress: PlayerProgress) -> None:
        super().__init__(app)
        self._progress = progress
        self.uncovered()
        self.memory.focus = "cards" if self._entries else "new"

    def uncovered(self) -> None:
        self._progress.refresh()
        self._entries = loose_levels()
        self._pointed = self._entries[0] if self._entries else None

    def handlers(self) -> dict[str, Handler]:
        app, pointed, any_levels = self.app, self._pointed, any(not entry.fault for entry in self._entries)
        return {
            "arrange": Handler(
                lambda: app.open(ArrangeScreen(app, own_chapter())), any_levels, label=_("Make a pack")
            ),
            "hand_in": Handler(lambda: app.open(HandInForm(app, own_chapter(), self._progress)), any_levels),
            "paste": Handler(self._paste),
            "edit_level": Handler(
                lambda: self._edit(pointed) if pointed else None, bool(pointed and not pointed.fault)
            ),
        }

    def _paste(self) -> None:
        if paste_text(self.app):
            self.uncovered()

    def _edit(self, entry: Entry) -> None:
        self.app.open(EditorScreen.of_file(self.app, entry.path))

    def _play(self, n: int) -> None:
        entry = self._entries[n]
        self.app.open(level_screen(self.app, entry.playable(), PlayedFrom(self._progress, entry.path)))

    def draw(self, ui: Ui) -> None:
        bar, area = page(ui, self, _("My Levels"))
        action_button(ui, "paste", take_right(bar, button_width(_("Paste")), GAP), _("Paste"))
        new = take_right(bar, button_width(_("New level")), GAP)
        button(ui, "new", new, _("New level"), lambda: self.app.open(EditorScreen(self.app)))
        if ui.handlers["arrange"].enabled:
            action_button(ui, "arrange", take_right(bar, button_width(_("Make a pack")), GAP), None)
        area = ui.panel(area, GAP + GAP // 2)
        if not self._entries:
            text = _("Make a level in the editor, drop a level file on this window, or put one in {folder}")
            ui.paragraph(text.format(folder=own_folder()), area, ui.theme.dim, may_cut=True)
            return
        footer = take_bottom(area, 4 * LINE, GAP)
        self._draw_cards(ui, area)
        content = (self._pointed or self._entries[0]).content
        if isinstance(content, Level):
            ui.text(_(content.title), take_top(footer, LINE), ui.theme.accent, bold=True, may_cut=True)
            ui.paragraph(_(content.brief), footer, may_cut=True)
        else:
            ui.paragraph(content.brief, footer, ui.theme.bad, may_cut=True)

    def _draw_cards(self, ui: Ui, area: Rect) -> None:
        entries = self._entries
        corners: dict[int, Rect] = {}

        def draw(n: int, card: Rect, ink: Colour) -> None:
            if not entries[n].fault:  # A pack that cannot be read.
                corners[n] = Rect(card.right - ROW - 4, card.y + 4, ROW, ROW)
            self._draw_card(ui, inset(card, 5), entries[n], ink)

        items = Items(len(entries), draw, self._play)
        pointed = item_list(ui, "cards", area, items, (area.h - GAP) // 2, 5, GAP)
        for n, corner in corners.items():
            edit, tip = partial(self._edit, entries[n]), ui.bindings.tip("edit_level")
            button(ui, f"edit.{n}", corner, "", edit, icon="pencil", tip=tip)
        self._pointed = self._pointed if pointed is None else entries[pointed]

    def _draw_card(self, ui: Ui, card: Rect, entry: Entry, ink: Colour) -> None:
        level, score, caption = entry.level, take_bottom(card, LINE + 2), take_bottom(card, 2 * LINE, 2)
        title = _(level.title) if level else entry.path.name
        caption = caption.move(0, LINE // 2) if len(wrapped(title, caption.w)) < 2 else caption
        ui.paragraph(title, caption, ink, "centre", may_cut=True)
        if level is None:
            ui.icon("warning", card, ui.theme.bad, 4)
            return
        record = self._progress.record(level, entry.path)
        ui.surface.blit(level_picture(level, record.won, card.size, ui.theme), card)
        if record.cost is not None:
            cost = f"{record.cost}/{level.par}" if level.par is not None else str(record.cost)
            ui.text(cost, take_right(score, score.w - 64), ui.theme.dim, "right", may_cut=True)
        stars(ui, score, record.stars)
