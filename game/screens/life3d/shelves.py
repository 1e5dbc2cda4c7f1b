"""The lists beside the view: presets to watch, and objects to place."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial

from pygame import Rect, Surface

from game.base.i18n import _
from game.life3d.cube import Cube
from game.life3d.presets import PRESETS_3D, Preset3D
from game.life3d.specimens import Specimen, specimens_for
from game.render.life3d.beads import compiling
from game.render.life3d.portraits import portrait
from game.render.theme import Colour
from game.screens.life3d.bench import SliceBench
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.frame import Spot, Ui
from game.ui.layout import GAP, inset, take_left
from game.ui.lists import Items, Scroll, item_list

_LEAST_TILE = 46


@cache
def _presets_at_their_best() -> list[Cube]:
    return [preset.start().later(preset.best) for preset in PRESETS_3D.values()]


def _draw_portrait(ui: Ui, cube: Cube, rect: Rect, faint: bool = False) -> None:
    picture = portrait(cube, min(rect.size), ui.theme, compiling().done, faint)
    ui.surface.blit(picture, picture.get_rect(center=rect.center))


@dataclass
class _Drawn:
    """A shelf as it was last drawn."""

    state: object = None
    picture: Surface = field(default_factory=lambda: Surface((0, 0)))
    spots: list[Spot] = field(default_factory=list)


def _shelf(ui: Ui, id: str, area: Rect, items: Items, height: int, across: int, contents: object) -> None:
    """The cube asks for every frame, so a shelf that is left alone is copied from the last one."""
    drawn, scroll = ui.state(f"{id}.drawn", _Drawn), ui.state(id, Scroll)
    in_use = ui.hover == id or ui.focused(id)
    state = area.copy(), ui.theme, items.current, scroll.top, compiling().done, contents
    if in_use or state != drawn.state:
        first = len(ui.spots)
        item_list(ui, id, area, items, height, across, gap=2)
        drawn.state, drawn.spots = None if in_use else state, ui.spots[first:]
        drawn.picture = ui.surface.subsurface(area).copy()
    else:
        ui.surface.blit(drawn.picture, area)
        ui.spots += drawn.spots


class PresetShelf:
    """One click starts a preset. In a narrow column only their pictures show."""

    def __init__(self, app: App, start: Callable[[Preset3D], object]) -> None:
        self._app, self._start = app, start
        self._cubes: list[Cube] = []
        app.in_background(lambda _progress: _presets_at_their_best(), partial(setattr, self, "_cubes"))

    def draw(self, ui: Ui, area: Rect, current: str) -> None:
        presets = list(PRESETS_3D.values())

        def row(n: int, rect: Rect, ink: Colour) -> None:
            rect = inset(rect, 2)
            place = take_left(rect, min(rect.size), GAP)
            if self._cubes:
                _draw_portrait(ui, self._cubes[n], place)
            if rect.w > 4 * GAP:
                ui.text(_(presets[n].name), rect, ink)

        def tip(n: int) -> str:
            """The one that is running has its words over the view."""
            preset = presets[n]
            return (
                "" if preset.id == current else f"{_(preset.name)} · {preset.space.rule}\n{_(preset.blurb)}"
            )

        items = Items(
            len(presets),
            row,
            lambda n: self._start(presets[n]),
            tip=tip,
            current=next((n for n, preset in enumerate(presets) if preset.id == current), None),
        )
        height = min(66, (area.h + 2) // len(presets) - 2)
        _shelf(ui, "presets", area, items, height, 1, (self._cubes, self._app.settings.language))


def specimen_keys(bench: SliceBench) -> dict[str, Handler]:
    first = specimens_for(bench.session.cube.space.rule)[:9]
    label = _("Take an object")
    return {f"stamp_{n}": Handler(partial(bench.take, each), label=label) for n, each in enumerate(first, 1)}


def draw_specimens(ui: Ui, area: Rect, bench: SliceBench) -> None:
    """Those of another rule are faint, and placing one changes the rule."""
    held, rule = bench.held, bench.session.cube.space.rule
    specimens = specimens_for(rule)
    ui.heading(_("Objects"), area)

    def tile(n: int, rect: Rect, _ink: Colour) -> None:
        _draw_portrait(ui, specimens[n].cube, inset(rect, 2), specimens[n].rule != rule and n != current)

    def pick(n: int) -> None:
        bench.take(None if n == current else specimens[n])
        bench.app.sound("click")

    kinds = [(each.name, each.rule) for each in specimens]
    current = kinds.index((held.name, held.rule)) if held and (held.name, held.rule) in kinds else None
    across = min(5, area.w // _LEAST_TILE)
    items = Items(len(specimens), tile, pick, tip=lambda n: _about(specimens[n]), current=current)
    _shelf(ui, "objects", area, items, (area.w + 2) // across - 2, across, rule)


def _about(specimen: Specimen) -> str:
    if any(specimen.move):
        text = _("A ship of period {n}.")
    else:
        text = _("An oscillator of period {n}.") if specimen.period > 1 else _("A still life.")
    credit = _("Found by {name}.").format(name=specimen.discoverer) if specimen.discoverer else ""
    return f"{_(specimen.name)} · {specimen.rule}\n{text.format(n=specimen.period)} {credit}".strip()
