"""The stamp palette."""

from functools import partial

from pygame import Rect

from game.base.i18n import _
from game.life.rule import Rule
from game.play.stamps import CATEGORIES, Stamp, search, stamps_for
from game.render.theme import Colour
from game.render.thumbnail import thumbnail
from game.screens.parts.workbench import Workbench
from game.ui.actions import Handler
from game.ui.field import text_field
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, inset, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import choice

TILE = 56


def stamp_tip(stamp: Stamp) -> str:
    credit = _("Found by {name}.").format(name=stamp.discoverer) if stamp.discoverer else ""
    return "\n".join(filter(None, (_(stamp.name), _(stamp.description), credit)))


def draw_tile(ui: Ui, tile: Rect, stamp: Stamp, key: str = "") -> None:
    picture = inset(tile, 3)
    ui.surface.blit(thumbnail(stamp.pattern, stamp.rule, picture.size, ui.theme), picture)
    if key:
        ui.fill(Rect(picture.topleft, (10, 16)), ui.theme.well)
        ui.text(key, Rect(picture.x + 1, picture.y - 1, 8, 18), ui.theme.dim, may_cut=True)


def stamp_keys(bench: Workbench, stamps: list[Stamp]) -> dict[str, Handler]:
    """The number keys take the first nine stamps shown."""
    return {f"stamp_{n}": Handler(partial(bench.take, stamp)) for n, stamp in enumerate(stamps[:9], 1)}


class Palette:
    """The stamps that work under the bench's rule, by category or by search."""

    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self._category = self._query = ""
        self._known: tuple[Rule, list[Stamp]] | None = None

    @property
    def _stamps(self) -> list[Stamp]:
        rule, held = self.bench.world.rule, self.bench.held
        newly_saved = (
            held and held.stamp.id and self._known and all(held.stamp.id != s.id for s in self._known[1])
        )
        if self._known is None or self._known[0] != rule or newly_saved:
            self._known = rule, stamps_for(rule)
        return self._known[1]

    @property
    def shown(self) -> list[Stamp]:
        stamps = self._stamps
        if self._query.strip():
            return search(stamps, self._query)
        return [stamp for stamp in stamps if stamp.category == self._category] or stamps

    def handlers(self) -> dict[str, Handler]:
        def focus_search() -> None:
            self.bench.app.top.memory.focus = "search"

        return stamp_keys(self.bench, self.shown) | {"search": Handler(focus_search)}

    def draw(self, ui: Ui, area: Rect) -> None:
        shown, held, present = self.shown, self.bench.held, {stamp.category for stamp in self._stamps}
        options = [
            ("", _("All stamps")),
            *((id, _(name)) for id, name in CATEGORIES.items() if id in present),
        ]
        choice(ui, "category", take_top(area, ROW, GAP // 2), options, self._category, self._choose_category)
        change = partial(setattr, self, "_query")
        text_field(ui, "search", take_top(area, ROW, GAP // 2), self._query, change, _("Search"), most=30)
        ui.spots[-1].tip = "" if ui.focused("search") else ui.bindings.tip("search")

        def tile(n: int, rect: Rect, _ink: Colour) -> None:
            draw_tile(ui, rect, shown[n], ui.bindings.shown(f"stamp_{n + 1}") if n < 9 else "")

        def pick(n: int) -> None:
            self.bench.take(shown[n])
            ui.memory.focus = None
            self.bench.app.sound("click")

        if shown and self._query.strip():
            ui.spots[-1].submit = partial(pick, 0)
        if not shown:
            ui.paragraph(
                _("No stamp matches.")
                if self._query.strip()
                else _("No stamps here. Select cells and save them as one."),
                area.copy(),
                ui.theme.dim,
                may_cut=True,
            )
        current = next((n for n, stamp in enumerate(shown) if held and stamp.id == held.stamp.id), None)
        items = Items(len(shown), tile, pick, tip=lambda n: stamp_tip(shown[n]), current=current)
        rows = max(1, area.h // TILE)
        item_list(
            ui, "stamps", area, items, max(TILE, (area.h + 2) // rows) - 2, max(1, area.w // TILE), gap=2
        )

    def _choose_category(self, category: str) -> None:
        self._category, self._query = category, ""
