"""The empty sandbox's offer of things to try."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.base.i18n import _
from game.life.world import World
from game.play.stamps import Stamp
from game.play.suggestions import suggestions
from game.render.text import LINE
from game.render.thumbnail import thumbnail
from game.ui.frame import Spot, Ui
from game.ui.layout import GAP, centred, columns, inset, take_bottom, take_top
from game.ui.widgets import face

_TILE = 124, 84


def draw_suggestions(
    ui: Ui, area: Rect, world: World, run_stamp: Callable[[Stamp], object], run_soup: Callable[[], object]
) -> None:
    """A row of tiles, taken off the bottom of `area`."""
    ideas: list[tuple[str, str, Stamp | str, Callable[[], object]]] = [
        *((stamp.id, _(text), stamp, partial(run_stamp, stamp)) for text, stamp in suggestions(world)),
        ("soup", _("Stir a random soup"), "dice", run_soup),
        ("world", _("Visit another world"), "world", ui.handlers["world"].run),
    ]
    size = max(3, len(ideas)) * (_TILE[0] + GAP // 2) + 2 * GAP, _TILE[1] + LINE + 2 * GAP + GAP // 2
    inside = ui.panel(centred(size, take_bottom(area, size[1], GAP // 2)))
    ui.text(_("Draw with the mouse, or try one of these"), take_top(inside, LINE, GAP // 2), align="centre")
    for (id, text, picture, run), tile in zip(ideas, columns(inside, len(ideas), GAP // 2), strict=True):
        ink = face(ui, tile, hover=ui.hover == f"try_{id}", focus=ui.focused(f"try_{id}"))
        ui.add(Spot(f"try_{id}", tile.copy(), activate=run))
        tile = inset(tile, 3)
        ui.paragraph(text, take_bottom(tile, 2 * LINE), ink, "centre")
        if isinstance(picture, str):
            ui.icon(picture, tile, ui.theme.accent, 3)
        else:
            ui.surface.blit(thumbnail(picture.pattern, picture.rule, tile.size, ui.theme), tile)
