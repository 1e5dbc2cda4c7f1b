"""The slice shown flat, with the controls that move it."""

from functools import partial

from pygame import Rect

from game.base.i18n import _
from game.life3d.rule import Node
from game.life3d.slices import AXES
from game.render.life3d.flat import FlatView
from game.render.strokes import Pixel
from game.screens.life3d.bench import SliceBench
from game.ui.frame import Spot, Ui
from game.ui.keys import ARROWS
from game.ui.layout import GAP, ROW, centred, take_left, take_right, take_top
from game.ui.widgets import action_button, button, checkbox, slider

CONTROLS_HEIGHT = 3 * (ROW + GAP // 2)
_SPOTS = ("flat", "level", "slice_on", "slice_back", *(f"axis_{name}" for name in AXES))


class SlicePanel:
    """With the focus on the flat board, the arrows move a cursor and Space sets a cell."""

    def __init__(self, bench: SliceBench) -> None:
        self.bench = bench
        self.flat = FlatView(bench.plane, (0, 0), 1, Rect(0, 0, 0, 0))
        self._cursor = (bench.session.cube.space.side // 2,) * 2

    def in_use(self, ui: Ui) -> bool:
        return ui.hover in _SPOTS or ui.memory.focus in _SPOTS

    def pointed(self, ui: Ui) -> Node | None:
        if ui.focused("flat"):
            last = self.bench.session.cube.space.side - 1
            return self.bench.plane.node(*(min(last, at) for at in self._cursor))
        return self._node_at(ui.mouse) if ui.hover == "flat" and ui.mouse else None

    def _view(self, rect: Rect) -> FlatView:
        bench = self.bench
        return FlatView.of(bench.plane, bench.session.cube.space.side, bench.view.orbit, rect)

    def _node_at(self, pixel: Pixel) -> Node | None:
        return self._view(self.flat.rect).node_at(pixel)

    def draw(self, ui: Ui, area: Rect) -> None:
        bench, (axis, level) = self.bench, self.bench.plane
        row = take_top(area, ROW, GAP // 2)
        for other, name in reversed(list(enumerate(AXES))):
            tip = ui.bindings.tip("slice_axis")
            run = partial(bench.slice_across, other)
            button(ui, f"axis_{name}", take_right(row, ROW, 2), name, run, tip=tip, on=other == axis)
        ui.text(_("Slice {axis} = {n}").format(axis=AXES[axis], n=level), row, ui.theme.zone)
        side = min(area.w, area.h - 2 * (ROW + GAP // 2))
        self._draw_flat(ui, centred((side, side), take_top(area, side, GAP // 2)))
        row = take_top(area, ROW, GAP // 2)
        action_button(ui, "slice_back", take_left(row, ROW))
        action_button(ui, "slice_on", take_right(row, ROW))
        slider(ui, "level", row, level, bench.session.cube.space.side - 1, bench.move_slice)
        toggle = ui.handlers["cut_away"].run
        checkbox(
            ui, "cut_away", take_top(area, ROW), _("Hide the front"), bench.cut_away, lambda _on: toggle()
        )
        ui.spots[-1].tip = ui.bindings.tip("cut_away")

    def _draw_flat(self, ui: Ui, rect: Rect) -> None:
        bench = self.bench
        self.flat = flat = self._view(rect)
        flat.paint(ui.surface, bench.session.cube, ui.theme)
        for node in bench.ghost:
            square = flat.square(node)
            if node[flat.plane.axis] == flat.plane.level and rect.contains(square):
                ui.outline(square, ui.theme.target, 2)
        ui.outline(rect.inflate(2, 2), ui.theme.accent if ui.focused("flat") else ui.theme.zone)
        ui.add(
            Spot(
                "flat",
                rect,
                press=lambda at, button: bench.press(self._node_at(at), button),
                drag=lambda at: bench.stroke_to(self._node_at(at)),
                release=bench.end_stroke,
                wheel=lambda turns: bench.view.zoom(turns, bench.pointed),
                pan=bench.scroll,
                key=self._key,
            )
        )

    def _key(self, chord: str) -> bool:
        bench, side = self.bench, self.bench.session.cube.space.side
        right, down = ARROWS.get(chord, (0, 0))
        u, v = (max(0, min(side - 1, at)) for at in (self._cursor[0] + right, self._cursor[1] - down))
        self._cursor, node = (u, v), bench.plane.node(u, v)
        if chord in ("space", "delete"):
            bench.press(node, 1 if chord == "space" else 3)
        elif chord in ARROWS and not self.flat.rect.contains(self.flat.square(node)):
            bench.view.look_at(node)
        return chord in (*ARROWS, "space", "delete")
