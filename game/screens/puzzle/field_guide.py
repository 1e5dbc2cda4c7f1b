"""The field guide: the cards that the player has earned, and those still to find."""

from collections.abc import Sequence

from pygame import Rect

from game.base.i18n import _
from game.puzzles.campaign.album import CardAlbum
from game.puzzles.campaign.field_guide import Card
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.packs.shelf import kept_packs
from game.render.theme import Colour
from game.screens.puzzle.card_reel import CardReel
from game.ui.app import App
from game.ui.dialog import Dialog
from game.ui.frame import Ui, text_height
from game.ui.layout import GAP, ROW, centred, take_bottom, take_left, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import faded


class GuideDialog(Dialog):
    """The list of cards, with one of them playing if it has been earned."""

    size = 784, 524

    def __init__(self, app: App, first: Sequence[Card] = ()) -> None:
        """It opens at the first of these cards that it holds, which count as earned."""
        super().__init__(app)
        pages = CardAlbum(PlayerProgress(app.warn)).pages(kept_packs())
        self.pages = [page._replace(found=page.found or page.card in first) for page in pages]
        found = [n for n, page in enumerate(self.pages) if page.found]
        self.title = _("Field guide: {n} of {all} cards found").format(n=len(found), all=len(self.pages))
        wanted = [n for card in first for n in found if self.pages[n].card == card]
        self._show((wanted or found or [0])[0])
        self.memory.focus = "cards"

    def _show(self, index: int) -> None:
        self._index, self._reel = index, CardReel(self.pages[index].card, self.app.time)

    def update(self, seconds: float) -> bool:
        return True

    def body(self, ui: Ui, area: Rect) -> None:
        def draw(n: int, row: Rect, ink: Colour) -> None:
            if self.pages[n].found:
                ui.text(_(self.pages[n].card.title), row.inflate(-GAP, 0), ink)
            else:
                ink = ink if n == self._index else faded(ui)
                ui.icon("lock", take_left(row, 18), ink, 1)
                ui.text(_("Still to find"), row, ink)

        items = Items(len(self.pages), draw, visit=self._show, current=self._index)
        item_list(ui, "cards", take_left(area, 220, 2 * GAP), items, 22)
        reel, text = self._reel, _(self._reel.card.text)
        if not self.pages[self._index].found:
            self._draw_back(ui, area)
            return
        reel.draw_title(ui, area)
        ui.paragraph(text, take_bottom(area, text_height(text, area.w), GAP // 2))
        reel.draw_controls(ui, take_bottom(area, ROW, GAP // 2))
        reel.draw_picture(ui, area)

    def _draw_back(self, ui: Ui, area: Rect) -> None:
        """A card that lies face down, and where to look for it."""
        back = centred((160, 216), take_top(area, area.h - 3 * ROW))
        ui.fill(back, ui.theme.well)
        for margin in (0, -12):
            ui.outline(back.inflate(margin, margin), ui.theme.frame, 2)
        ui.text("?", back, ui.theme.dim, "centre", scale=6)
        level = _(self.pages[self._index].source)
        ui.paragraph(
            _('Look for this card in the level "{level}".').format(level=level), area, align="centre"
        )
