"""The World dialog: presets, surface, size and rule."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from game.base.errors import GliderError, sentence
from game.base.i18n import N_, _
from game.base.jobs import Job, Progress
from game.base.store import Json
from game.base.unsaved import UnsavedWork
from game.formats.grids import parse_grid
from game.life.families import life_like
from game.life.families.conditions import Conditions
from game.life.families.life_like import BirthAndSurvival
from game.life.presets.catalogue import FROM_NOTHING, about, blurb_of
from game.life.presets.worlds import PRESETS, Preset, preset_of
from game.life.rule import LIFE, MAX_STATES, Feature, Neighbourhood, Rule
from game.life.tables.finding import knowing
from game.life.world import MAX_SIDE, Edges, World
from game.render.edges import draw_joins
from game.render.text import LINE
from game.screens.board.world_names import EDGES
from game.screens.dialogs.rules import RulesDialog
from game.ui.app import App
from game.ui.dialog import Form, whole_number
from game.ui.field import text_field
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, columns, inset, take_bottom, take_left, take_right, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import button, checkbox, choice, labelled

_NEIGHBOURS = {
    Neighbourhood.MOORE: N_("Squares, 8 neighbours"),
    Neighbourhood.VON_NEUMANN: N_("Squares, 4 neighbours"),
    Neighbourhood.HEXAGONAL: N_("Hexagons, 6 neighbours"),
    Neighbourhood.TRIANGULAR: N_("Triangles, 12 neighbours"),
}
_LABEL = 88
_LONGEST_RULE = 1100


def _suits_levels(preset: Preset) -> bool:
    counts = life_like.read(preset.spelling)
    return counts is not None and counts.rule().suits(Feature.LEVELS)


class WorldDialog(Form):
    """Chooses a preset, or a surface, size and rule."""

    size, action = (768, 560), "world"

    def __init__(
        self,
        app: App,
        world: World,
        use: Callable[[World], object],
        seed: Callable[[World], object] | None = None,
        is_spare: bool = False,
    ) -> None:
        """The world goes to `use`, or to `seed` if the player wants a soup. A level has no `seed`.

        The board `is_spare` if it holds nothing of the player's, and then any rule picked brings a soup.
        """
        super().__init__(app)
        self.title, self._use, self._seed, self._is_spare = _("World"), use, seed, is_spare
        self._for_level = seed is None
        self._presets = [preset for preset in PRESETS if not self._for_level or _suits_levels(preset)]
        self._wants_soup = self._chose_surface = self._was_accepted = False
        self._first_rule = world.rule
        self._set_surface(world)
        self._set_rule(world.rule)

    def entries(self) -> Json:
        surface = {"edges": self._edges, "sides": [*self._sides]}
        return surface | {"rule": self._spelling, "states": self._states, "soup": self._wants_soup}

    def restore(self, entries: Json) -> None:
        edges, (width, height), states = Edges(entries["edges"]), entries["sides"], str(entries["states"])

        def fill_in() -> None:
            self._edges, self._sides, self._states = edges, [str(width), str(height)], states

        self._wants_soup, self._chose_surface = bool(entries["soup"]), True
        fill_in()
        self._spell(str(entries["rule"]), then=fill_in)  # Reading a rule sets these fields too.

    def keep(self) -> UnsavedWork | None:
        if self._for_level:  # The editor keeps it with the level.
            return None
        return self.as_work("world", _("A world for the sandbox"), spare=self._is_spare)

    def _set_surface(self, world: World) -> None:
        self._surface, self._edges = world, world.edges
        infinite = world.edges is Edges.INFINITE
        self._sides = ["128", "72"] if infinite else [str(world.width), str(world.height)]

    def _choose_edges(self, edges: Edges) -> None:
        self._edges, self._chose_surface = edges, True

    def _type_side(self, side: int, text: str) -> None:
        self._sides[side], self._chose_surface = text, True

    def _set_rule(self, rule: Rule) -> None:
        self._rule, self._spelling, self._states, self.problem = rule, str(rule), str(rule.states), ""
        self._reading: Job[Any] | None = None
        self._fault: GliderError | None = None
        self._counts = life_like.read(str(rule.uncoloured if rule.immigration else rule))

    def _choose_preset(self, n: int) -> None:
        self._wants_soup = True
        if not (self._for_level or self._chose_surface):
            self._set_surface(World(LIFE, *self._presets[n].size, Edges.TORUS))
        self._spell(self._presets[n].spelling, whole=True)

    def _choose_rule(self, spelling: str) -> None:
        self._wants_soup |= self._is_spare
        self.memory.focus = "choice.0"
        self._spell(spelling, whole=True)

    def _spell(self, text: str, whole: bool = False, then: Callable[[], object] = lambda: None) -> None:
        """Unless the text is known to be `whole`, it may be half-typed, and only OK tells what is wrong."""
        spelling, _colon, grid = text.partition(":")

        def read(_progress: Progress) -> tuple[Rule, World | None] | GliderError:
            try:
                with knowing(self._first_rule):
                    rule = Rule.parse(spelling)
                return rule, parse_grid(rule, grid) if grid.strip() else None
            except GliderError as error:
                return error

        def take(result: tuple[Rule, World | None] | GliderError) -> None:
            if job is not self._reading:
                return
            if isinstance(result, GliderError):
                self._reading, self._fault = None, result
                self.problem = sentence(result.brief) if whole else ""
            else:
                self._set_rule(result[0])
                self._spelling = text
                if result[1] and result[1].edges is not Edges.INFINITE:
                    self._set_surface(result[1])
                    self._chose_surface = True
            then()
            if self._was_accepted and self in self.app.stack:
                self.accept()

        # A rule file may take seconds to read.
        job = self.app.in_background(read, take)
        self._spelling, self._reading, self._was_accepted = text, job, False

    def _recount(self, counts: BirthAndSurvival) -> None:
        self._was_accepted = False
        try:
            self._set_rule(counts.rule())
        except GliderError as error:
            self.problem = sentence(error.message)

    def _choose_neighbours(self, counts: BirthAndSurvival, kind: Neighbourhood) -> None:
        possible = frozenset(range(len(kind.offsets) + 1))
        birth, survival = (Conditions(half.counts & possible, frozenset()) for half in counts[:2])
        self._recount(BirthAndSurvival(birth, survival, kind, counts.states))

    def _type_states(self, counts: BirthAndSurvival, text: str) -> None:
        with suppress(GliderError):
            self._recount(counts._replace(states=whole_number(text, "", 2, MAX_STATES)))
        self._states = text

    def _world(self) -> World:
        if self._fault:
            raise GliderError(self._fault.brief)
        rule, states = self._rule, whole_number(self._states, _("States"), 2, MAX_STATES)
        if self._counts and states != rule.states:
            rule = self._counts._replace(states=states).rule()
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

    def accept(self) -> None:
        self._was_accepted = self._reading is not None
        if not self._was_accepted:
            super().accept()

    def submit(self) -> None:
        (self._seed if self._seed and self._wants_soup else self._use)(self._world())

    def fields(self, ui: Ui, area: Rect) -> None:
        self._draw_presets(ui, take_left(area, 192, 2 * GAP))
        self._draw_surface(ui, take_top(area, 128, GAP // 2))
        self._draw_rule(ui, area)

    def _draw_presets(self, ui: Ui, area: Rect) -> None:
        ui.heading(_("Presets"), area)
        more, names = take_bottom(area, ROW, GAP // 2), [_(preset.name) for preset in self._presets]
        preset = preset_of(self._rule)
        items = Items(
            len(names),
            lambda n, row, ink: ui.text(names[n], row.inflate(-GAP, 0), ink),
            self._choose_preset,
            current=self._presets.index(preset) if preset in self._presets else None,
        )
        item_list(ui, "presets", area, items, 24)
        button(
            ui,
            "more",
            more,
            _("More rules..."),
            lambda: self.app.open(RulesDialog(self.app, self._choose_rule)),
        )

    def _draw_surface(self, ui: Ui, area: Rect) -> None:
        ui.heading(_("Surface"), area)
        picture = take_right(area, 136, GAP)
        ui.fill(picture, ui.theme.background)
        square = inset(picture, 2 * GAP)
        if self._edges is Edges.INFINITE:
            ui.text("∞", square, ui.theme.edge, "centre", scale=4)
        else:
            twist_top = self._edges is Edges.KLEIN and self._surface.twist_top
            sample = World(LIFE, 9, 9, self._edges, twist_top=twist_top)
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
        choice(ui, "edges", row, options, self._edges, self._choose_edges)
        row = take_top(area, ROW, GAP // 2)
        if self._edges is not Edges.INFINITE:
            width, height = columns(labelled(ui, row, _("Size"), _LABEL), 2, 3 * GAP)
            text_field(ui, "width", width, self._sides[0], partial(self._type_side, 0), most=5)
            if self._edges is not Edges.SPHERE:
                ui.text("×", Rect(width.topright, (3 * GAP, ROW)), align="centre")
                text_field(ui, "height", height, self._sides[1], partial(self._type_side, 1), most=5)
        ui.paragraph(_(EDGES[self._edges][1]), area, ui.theme.dim)

    def _draw_rule(self, ui: Ui, area: Rect) -> None:
        ui.heading(_("Rule"), area)
        # The field stays where it is while typing takes the rule from one family to another.
        upper, counts = take_top(area, 3 * (ROW + GAP // 2)), self._counts
        if counts:
            self._draw_counts(ui, upper, counts)
        else:
            ui.paragraph(about(self._rule), upper)
        row = labelled(ui, take_top(area, ROW, GAP // 2), _("Written"), _LABEL)
        states = take_right(row, 160, GAP) if counts and not self._for_level else None
        text_field(ui, "rule", row, self._spelling, self._spell, most=_LONGEST_RULE)
        if counts and states:
            states = labelled(ui, states, _("States"), _LABEL)
            text_field(ui, "states", states, self._states, partial(self._type_states, counts), most=3)
        blurb = take_top(area, 2 * LINE, GAP // 2)
        if self._was_accepted:
            ui.paragraph(_("Reading the rule..."), blurb)
        elif preset := preset_of(self._rule):
            ui.paragraph(_(preset.blurb), blurb, ui.theme.dim)
        elif counts and 0 in counts.birth.counts:
            ui.paragraph(blurb_of(FROM_NOTHING), blurb, ui.theme.dim)
        if not self._for_level:
            text, change = (
                _("Replace the cells with a soup, and run it"),
                partial(setattr, self, "_wants_soup"),
            )
            checkbox(ui, "seed", take_top(area, ROW), text, self._wants_soup, change)

    def _draw_counts(self, ui: Ui, area: Rect, counts: BirthAndSurvival) -> None:
        options = [(kind, _(text)) for kind, text in _NEIGHBOURS.items()]
        row = labelled(ui, take_top(area, ROW, GAP // 2), _("Cells"), _LABEL)
        choice(ui, "neighbours", row, options, counts.neighbourhood, partial(self._choose_neighbours, counts))
        for half, text in (("birth", _("Born with")), ("survival", _("Lives with"))):
            row, now = labelled(ui, take_top(area, ROW, GAP // 2), text, _LABEL), getattr(counts, half)
            for count in range(len(counts.neighbourhood.offsets) + 1):
                run = partial(self._recount, counts._replace(**{half: now.toggled(count)}))
                label = f"{count}{'*' * now.has_part_of(count)}"
                button(ui, f"{half}.{count}", take_left(row, 31, 2), label, run, on=count in now.counts)
