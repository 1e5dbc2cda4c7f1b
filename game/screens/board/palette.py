"""The stamp palette."""

from functools import partial

from pygame import Rect

from game.base.i18n import _
from game.life.rule import Rule
from game.play.hand import Held
from game.play.stamps import CATEGORIES, Stamp, builtin_stamps_for, search, stamps_for
from game.render.text import LINE
from game.render.theme import Colour
from game.render.thumbnail import thumbnail
from game.screens.board.workbench import Workbench
from game.ui.actions import Handler
from game.ui.field import text_field
from game.ui.frame import Spot, Ui
from game.ui.layout import GAP, ROW, inset, take_bottom, take_left, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import choice

TILE = 56


def stamp_tip(stamp: Stamp) -> str:
    credit = _("Found by {name}.").format(name=stamp.discoverer) if stamp.discoverer else ""
    return "\n".join(filter(None, (_(stamp.name), _(stamp.description), credit)))


def draw_tile(ui: Ui, tile: Rect, stamp: Stamp, key: str = "", held: Held | None = None) -> None:
    """A stamp's picture, in the pose that it has if it is the one `held`."""
    picture, shape = inset(tile, 3), held.shape if held and held.stamp.id == stamp.id else stamp.pattern
    if key:
        ui.text(key, take_left(picture, 8, 1).move_to(y=picture.y - 1, height=18), ui.theme.dim, may_cut=True)
    ui.surface.blit(thumbnail(shape, stamp.rule, picture.size, ui.theme), picture)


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
        """The built-in ones at once. The player's own, of which there may be thousands, follow."""
        rule, held = self.bench.world.rule, self.bench.held
        if self._known is None or self._known[0] != rule:
            self._known = rule, builtin_stamps_for(rule)
            self._read_own(rule)
        elif held and held.stamp.id and all(held.stamp.id != stamp.id for stamp in self._known[1]):
            self._known = rule, [*self._known[1], held.stamp]  # It has just been saved.
        return self._known[1]

    def _read_own(self, rule: Rule) -> None:
        def show(stamps: list[Stamp]) -> None:
            if self._known and self._known[0] == rule:
                self._known = rule, stamps

        self.bench.app.in_background(lambda _progress: stamps_for(rule), show)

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
        field = ui.spots[-1]
        field.tip = "" if ui.focused("search") else ui.bindings.tip("search")
        self._draw_name(ui, take_bottom(area, 2 * LINE + GAP // 2))

        def tile(n: int, rect: Rect, _ink: Colour) -> None:
            draw_tile(ui, rect, shown[n], ui.bindings.shown(f"stamp_{n + 1}") if n < 9 else "", held)

        def pick(n: int) -> None:
            self.bench.take(shown[n])
            ui.memory.focus = None
            self.bench.app.sound("click")

        if shown and self._query.strip():
            field.submit = partial(pick, 0)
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

    def _draw_name(self, ui: Ui, area: Rect) -> None:
        held = self.bench.held
        take_top(area, GAP // 2)
        ui.add(Spot("in_hand", area.copy(), tip=stamp_tip(held.stamp) if held else ""))
        text, ink = (_(held.stamp.name), ui.theme.accent) if held else (_("No stamp in hand"), ui.theme.dim)
        ui.paragraph(text, area, ink, "centre", may_cut=True)

    def _choose_category(self, category: str) -> None:
        self._category, self._query = category, ""
