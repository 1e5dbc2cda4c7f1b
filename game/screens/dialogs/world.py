"""The World dialog: presets, surface, size and rule."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.base.errors import GliderError
from game.base.i18n import N_, _
from game.formats.grids import parse_world
from game.life.presets import PRESETS, Preset
from game.life.rule import MAX_STATES, Neighbourhood, Rule
from game.life.world import MAX_SIDE, Edges, World
from game.render.edges import draw_joins
from game.render.text import LINE
from game.screens.parts.wording import EDGES
from game.ui.app import App
from game.ui.dialog import Form, whole_number
from game.ui.field import text_field
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, columns, inset, take_left, take_right, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import button, checkbox, choice, labelled

_NEIGHBOURS = {
    Neighbourhood.MOORE: N_("Squares, 8 neighbours"),
    Neighbourhood.VON_NEUMANN: N_("Squares, 4 neighbours"),
    Neighbourhood.HEXAGONAL: N_("Hexagons, 6 neighbours"),
    Neighbourhood.TRIANGULAR: N_("Triangles, 12 neighbours"),
}
_LABEL = 88


class WorldDialog(Form):
    size = 768, 524

    def __init__(
        self, app: App, world: World, use: Callable[[World, Preset | None], object], for_level: bool = False
    ) -> None:
        """`use` gets the world, and the preset to seed it from if the player wants that."""
        super().__init__(app)
        self.title, self._use, self._for_level = _("World"), use, for_level
        self._presets = [preset for preset in PRESETS if preset.world.rule.states == 2 or not for_level]
        self._seed = False
        self._set_surface(world)
        self._set_rule(world.rule)

    def _set_surface(self, world: World) -> None:
        self._surface, self._edges = world, world.edges
        infinite = world.edges is Edges.INFINITE
        self._sides = ["128", "72"] if infinite else [str(world.width), str(world.height)]

    def _set_rule(self, rule: Rule) -> None:
        self._rule, self._spelling, self._states, self.problem = rule, str(rule), str(rule.states), ""

    @property
    def _preset(self) -> int | None:
        return next((n for n, preset in enumerate(self._presets) if preset.world.rule == self._rule), None)

    def _choose_preset(self, n: int) -> None:
        world = self._presets[n].world
        self._set_rule(world.rule)
        if not self._for_level:
            self._set_surface(world)
            self._seed = True

    def _spell(self, text: str) -> None:
        with suppress(GliderError):  # Half-typed; OK will tell what is wrong.
            world = parse_world(text)
            self._set_rule(world.rule)
            if world.edges is not Edges.INFINITE:
                self._set_surface(world)
        self._spelling = text

    def _tick(self, half: str, count: int) -> None:
        rule = self._rule
        shapes = frozenset(shape for shape in getattr(rule, f"{half}_shapes") if shape[0] != str(count))
        changes = {half: getattr(rule, half) ^ {count}, f"{half}_shapes": shapes}
        self._set_rule(replace(self._plain(), **changes))

    def _plain(self) -> Rule:
        """The rule without colours, which only Conway's own has."""
        return Rule() if self._rule.immigration else self._rule

    def _choose_neighbours(self, kind: Neighbourhood) -> None:
        rule, possible = self._plain(), frozenset(range(len(kind.offsets) + 1))
        self._set_rule(Rule(rule.birth & possible, rule.survival & possible, kind, rule.states))

    def _type_states(self, text: str) -> None:
        with suppress(GliderError):
            self._set_rule(replace(self._plain(), states=whole_number(text, "", 2, MAX_STATES)))
        self._states = text

    def _world(self) -> World:
        whole_number(self._states, _("States"), 2, MAX_STATES)
        rule = parse_world(self._spelling).rule
        if self._edges is Edges.INFINITE:
            return World(rule)
        least = 0 if self._edges in (Edges.TORUS, Edges.BOUNDED) and not self._for_level else 1
        width = whole_number(self._sides[0], _("Width"), least, MAX_SIDE)
        height = (
            width
            if self._edges is Edges.SPHERE
            else whole_number(self._sides[1], _("Height"), least, MAX_SIDE)
        )
        if self._edges is self._surface.edges:  # A file's shift or twist stays.
            return replace(self._surface, rule=rule, width=width, height=height)
        return World(rule, width, height, self._edges)

    def submit(self) -> None:
        self._use(
            self._world(), self._presets[self._preset] if self._seed and self._preset is not None else None
        )

    def fields(self, ui: Ui, area: Rect) -> None:
        left = take_left(area, 192, 2 * GAP)
        ui.heading(_("Presets"), left)
        names = [_(preset.name) for preset in self._presets]
        items = Items(
            len(names),
            lambda n, row, ink: ui.text(names[n], row.inflate(-GAP, 0), ink),
            self._choose_preset,
            current=self._preset,
        )
        item_list(ui, "presets", left, items, 24)
        self._draw_surface(ui, take_top(area, 128, GAP // 2))
        self._draw_rule(ui, area)

    def _draw_surface(self, ui: Ui, area: Rect) -> None:
        ui.heading(_("Surface"), area)
        picture = take_right(area, 136, GAP)
        ui.fill(picture, ui.theme.background)
        square = inset(picture, 2 * GAP)
        if self._edges is Edges.INFINITE:
            ui.text("∞", square, ui.theme.edge, "centre", scale=4)
        else:
            twist_top = self._edges is Edges.KLEIN and self._surface.twist_top
            sample = World(self._rule, 9, 9, self._edges, twist_top=twist_top)
            draw_joins(
                ui.surface,
                [square.topleft, square.topright, square.bottomright, square.bottomleft],
                sample,
                ui.theme.edge,
            )
        options = [
            (edges, _(name))
            for edges, (name, _text) in EDGES.items()
            if edges is not Edges.INFINITE or not self._for_level
        ]
        row = labelled(ui, take_top(area, ROW, GAP // 2), _("Edges"), _LABEL)
        choice(ui, "edges", row, options, self._edges, partial(setattr, self, "_edges"))
        row = take_top(area, ROW, GAP // 2)
        if self._edges is not Edges.INFINITE:
            width, height = columns(labelled(ui, row, _("Size"), _LABEL), 2, 3 * GAP)
            text_field(ui, "width", width, self._sides[0], partial(self._sides.__setitem__, 0), most=5)
            if self._edges is not Edges.SPHERE:
                ui.text("×", Rect(width.topright, (3 * GAP, ROW)), align="centre")
                text_field(ui, "height", height, self._sides[1], partial(self._sides.__setitem__, 1), most=5)
        ui.paragraph(_(EDGES[self._edges][1]), area, ui.theme.dim)

    def _draw_rule(self, ui: Ui, area: Rect) -> None:
        ui.heading(_("Rule"), area)
        rule, options = self._rule, [(kind, _(text)) for kind, text in _NEIGHBOURS.items()]
        row = labelled(ui, take_top(area, ROW, GAP // 2), _("Cells"), _LABEL)
        choice(ui, "neighbours", row, options, rule.neighbourhood, self._choose_neighbours)
        for half, text in (("birth", _("Born with")), ("survival", _("Lives with"))):
            row = labelled(ui, take_top(area, ROW, GAP // 2), text, _LABEL)
            for count in range(len(rule.neighbourhood.offsets) + 1):
                partly = any(shape[0] == str(count) for shape in getattr(rule, f"{half}_shapes"))
                box, run = take_left(row, 31, 2), partial(self._tick, half, count)
                ticked, allowed = count in getattr(rule, half), (half, count) != ("birth", 0)
                button(ui, f"{half}.{count}", box, f"{count}{'*' * partly}", run, on=ticked, enabled=allowed)
        row = labelled(ui, take_top(area, ROW, GAP // 2), _("Written"), _LABEL)
        states = None if self._for_level else take_right(row, 160, GAP)
        text_field(ui, "rule", row, self._spelling, self._spell, most=120)
        if states:
            text_field(
                ui,
                "states",
                labelled(ui, states, _("States"), _LABEL),
                self._states,
                self._type_states,
                most=3,
            )
        if self._preset is not None:
            ui.paragraph(_(self._presets[self._preset].blurb), take_top(area, 2 * LINE), ui.theme.dim)
            if not self._for_level:
                text = _("Replace the cells with this preset's soup")
                checkbox(ui, "seed", take_top(area, ROW), text, self._seed, partial(setattr, self, "_seed"))
