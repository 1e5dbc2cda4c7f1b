"""Setting cells: the slice, the object in hand, and the gestures that turn into edits."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from game.base.i18n import _
from game.life3d.cube import Cube
from game.life3d.rule import Node
from game.life3d.session import CubeSession
from game.life3d.slices import Slice, telling_slice
from game.life3d.specimens import Specimen
from game.render.life3d.exposure import exposed
from game.render.life3d.painter import Staging
from game.render.strokes import Pixel
from game.screens.life3d.view import CubeView
from game.ui.actions import Handler
from game.ui.frame import Spot

_SLIP = 4
"""A press that moves further than so many pixels is a drag."""
_LEFT, _RIGHT = 1, 3


class SliceBench:
    """Both views of the slice edit through this."""

    def __init__(self, view: CubeView, session: CubeSession) -> None:
        self.app, self.view, self.session = view.app, view, session
        self.plane = telling_slice(session.cube.cells, 2)
        self.cut_away = False
        session.prepare = self.prepare
        self.held: Specimen | None = None
        self.pointed: Node | None = None
        """The node of the slice that the mouse or the keyboard is on."""
        self.turning = self.has_turned = False
        self._pressed: tuple[Pixel, int] = (0, 0), 0
        self._stroke: tuple[Node, bool] | None = None

    def find_cells(self) -> None:
        self.plane = telling_slice(self.session.cube.cells, self.plane.axis)

    def move_slice(self, level: int) -> None:
        self.plane = Slice(self.plane.axis, max(0, min(self.session.cube.space.side - 1, level)))

    def slice_across(self, axis: int) -> None:
        self.plane = telling_slice(self.session.cube.cells, axis)

    def take(self, specimen: Specimen | None) -> None:
        self.held = specimen

    @property
    def ghost(self) -> tuple[Node, ...]:
        """The nodes that a click would set."""
        if self.pointed is None or self.held is None:
            return (self.pointed,) if self.pointed else ()
        nodes = self.session.cube.space.inside(self.held.at(self.pointed, self.plane.axis))
        return tuple((x, y, z) for x, y, z in nodes.tolist())

    def staging(self, at_work: bool) -> Staging:
        """The slice's nodes are dotted only while the player is `at_work` on it."""
        return replace(
            self.view.staging,
            compass=True,
            plane=self.plane,
            nodes=at_work,
            lit=at_work,
            cut_away=self.cut_away,
            held=self.ghost,
        )

    def prepare(self, cube: Cube) -> None:
        """Do ahead the part of the painter's work that the angle does not change."""
        exposed(cube, Staging(self.view.orbit, plane=self.plane, cut_away=self.cut_away).cut(cube.space.side))
        cube.bbox, cube.born  # noqa: B018 (they are cached)

    def handlers(self) -> dict[str, Handler]:
        (axis, level), held = self.plane, self.held

        def pose(change: Callable[[Specimen], Specimen], possible: bool = True) -> Handler:
            return Handler(lambda: self.take(held and change(held)), held is not None and possible)

        return {
            "slice_on": Handler(
                partial(self.move_slice, level + 1), level + 1 < self.session.cube.space.side
            ),
            "slice_back": Handler(partial(self.move_slice, level - 1), level > 0),
            "slice_axis": Handler(partial(self.slice_across, (axis + 1) % 3)),
            "cut_away": Handler(lambda: setattr(self, "cut_away", not self.cut_away), on=self.cut_away),
            "turn": pose(Specimen.turned),
            "turn_back": pose(lambda specimen: specimen.turned().turned().turned()),
            "tip_over": pose(Specimen.tipped),
            "flip_x": pose(lambda specimen: specimen.flipped(0)),
            "flip_y": pose(lambda specimen: specimen.flipped(1)),
            "phase": pose(Specimen.next_phase, bool(held and held.period > 1)),
        }

    def press(self, node: Node | None, button: int = _LEFT) -> None:
        """Place what is in hand, or begin a stroke, which erases if it begins on a live cell."""
        self._stroke = None
        if self.held and button == _RIGHT:
            self.take(None)
        elif node and self.held and button == _LEFT:
            self._place(self.held, node)
        elif node and button in (_LEFT, _RIGHT):
            self.session.run(False)  # A lone cell would die before it was seen.
            cube = self.session.cube
            alive = button == _LEFT and bool(cube.ages[node] <= 0)
            self._edit(cube.painted([node], alive), "draw" if alive else "erase")
            self._stroke = node, alive

    def stroke_to(self, node: Node | None) -> None:
        if node and self._stroke and node != self._stroke[0]:
            last, alive = self._stroke
            steps = int(np.abs(np.subtract(node, last)).max())
            line = np.linspace(last, node, steps + 1).round().astype(int).tolist()
            self.session.edit(self.session.cube.painted(line, alive), joined=True)
            self._stroke = node, alive

    def end_stroke(self) -> None:
        self._stroke = None

    def _place(self, specimen: Specimen, node: Node) -> None:
        cube = self.session.cube
        if specimen.rule != cube.space.rule:
            cube = cube.moved_to(replace(cube.space, rule=specimen.rule))
            self.app.say(_("The rule is now {rule}, which this object needs.").format(rule=specimen.rule))
        self._edit(cube.painted(specimen.at(node, self.plane.axis)), "stamp")

    def _edit(self, cube: Cube, sound: str) -> None:
        self.view.hold()
        self.session.edit(cube)
        self.app.sound(sound)

    def node_at(self, pixel: Pixel) -> Node | None:
        """In the 3D view."""
        rect = self.view.rect
        return self.view.projection.node_at((pixel[0] - rect.x, pixel[1] - rect.y), self.plane)

    def spot(self) -> Spot:
        """The 3D view. A click is for the slice, and a drag is for the camera."""

        def press(at: Pixel, button: int) -> None:
            self._pressed = at, button

        def drag(at: Pixel) -> None:
            (x, y), button = self._pressed
            self.turning |= max(abs(at[0] - x), abs(at[1] - y)) > _SLIP
            if self.turning:
                self.has_turned = True
                (self.view.turn if button == _LEFT else self.view.pan)(at[0] - x, at[1] - y)
                self._pressed = at, button

        def release() -> None:
            if not self.turning:
                self.press(self.node_at(self._pressed[0]), self._pressed[1])
            self.turning, self._stroke = False, None

        return Spot(
            "board",
            self.view.rect,
            press=press,
            drag=drag,
            release=release,
            wheel=self.view.zoom,
            pan=self.scroll,
        )

    def scroll(self, right: int, up: int) -> None:
        self.move_slice(self.plane.level + int(np.sign(up or right)))
