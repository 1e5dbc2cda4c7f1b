"""What the map offers for a pack: shown only while one of its levels is chosen."""

from collections.abc import Callable

from pygame import Rect

from game.base.i18n import _
from game.puzzles.campaign.chapters import Chapter
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.packs.shelf import is_our_copy, remove_pack
from game.screens.packs.arrange_screen import ArrangeScreen
from game.screens.packs.handing_in import HandInForm
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Ask, menu_button
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, take_right
from game.ui.widgets import action_button, button_width

PACK_BAR = ROW + GAP


def pack_handlers(
    app: App, pack: Chapter, progress: PlayerProgress, removed: Callable[[], object]
) -> dict[str, Handler]:
    """The campaign's chapters can be handed in too, but not changed."""

    def remove() -> None:
        remove_pack(pack)
        removed()

    def ask() -> None:
        question = _('Remove "{title}" from the game? Your stars come back if you open it again.')
        app.open(Ask(app, _("Remove the pack"), question.format(title=pack.title), (_("Remove"), remove)))

    found = {"hand_in": Handler(lambda: app.open(HandInForm(app, pack, progress)))}
    if pack.shared:
        found["arrange"] = Handler(lambda: app.open(ArrangeScreen(app, pack)))
    if is_our_copy(pack):
        found["delete"] = Handler(ask, label=_("Remove the pack"))
    return found


def draw_pack_bar(app: App, ui: Ui, row: Rect, pack: Chapter) -> None:
    row = ui.panel(row, GAP // 2)
    menu = take_right(row, ROW, GAP // 2)
    action_button(ui, "hand_in", take_right(row, button_width(_("Hand in...")), GAP), None)
    menu_button(app, ui, "pack_menu", menu, "", ("arrange", "delete"), icon="menu")
    if faults := pack.card_faults:
        ui.text(faults[0].brief, row.move(GAP // 2, 0), ui.theme.bad, may_cut=True)
    else:
        ui.text(pack.blurb or pack.title, row.move(GAP // 2, 0), ui.theme.dim, may_cut=True)
