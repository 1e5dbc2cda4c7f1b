"""Labels on the board that say what happens where streams meet, and what else could."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import pygame
from pygame import Rect

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Job, Progress
from game.circuits.building.advice import (
    Advice,
    Junction,
    advice,
    gun_of,
    is_settled,
    is_sound,
    junctions,
    title,
)
from game.circuits.building.building import Building
from game.circuits.building.mending import Mending, mending
from game.circuits.crossings import Outcome
from game.circuits.parts import Machine, Role
from game.circuits.wiring import Crossing, Join, Wiring
from game.render.strokes import Pixel, solid_line
from game.render.text import LINE
from game.render.theme import Colour
from game.screens.circuit.hand import PartHand
from game.screens.circuit.label_space import MARK, LabelSpace
from game.screens.circuit.signal_tags import draw_at_pointer, draw_signals
from game.screens.circuit.view import SEE_THROUGH
from game.ui.frame import Ui, text_width
from game.ui.layout import GAP, take_top
from game.ui.widgets import button

JUNCTION_IDS = "crossing:", "join:"
"""How the ids of a label's spots begin."""
_BUTTON = LINE + 4
_NEAR_PIXELS = 8
_DOUBLE_CLICK_SECONDS = 0.5


@dataclass(frozen=True)
class _Label:
    id: str
    junction: Junction
    gun: int | None
    sign: int
    """1 if the advice speaks of the first lane, and -1 if of the second."""
    advice: Sequence[Advice]
    box: Rect | None
    """None where there is no room for more than the symbol."""
    pointed: bool


class Labels:
    """Each label goes where it hides least. One that matters just now opens to show its advice as buttons."""

    def __init__(self, hand: PartHand) -> None:
        self._hand, self._view = hand, hand.view
        self._space = LabelSpace(hand.view, hand.building.wiring, ())
        self._boxes: dict[str, Rect | None] = {}
        """Where the labels were in the last frame. The one under the mouse stays put as it opens."""
        self._searched: tuple[object, Job[Mending | GliderError]] | None = None
        """The advice last pointed at or taken, and the search for the edit that it asks for."""
        self._clicked: Pixel | None = None
        self._shown_at = 0.0
        """Where advice was last clicked, and when what came of it was first drawn."""

    def draw(self, ui: Ui, wiring: Wiring) -> None:
        hand, board = self._hand, self._view.rect
        self._shown_at = min(self._shown_at, hand.app.time)
        whole = hand.machine + hand.building.fixed
        self._space = space = LabelSpace(self._view, wiring, whole)
        seen = [
            junction
            for junction in junctions(wiring)
            if board.collidepoint(self._space.pixel(junction.point))
        ]
        ui.surface.set_clip(board)
        elsewhere = (ui.hover or "").startswith(JUNCTION_IDS)
        opened = self._nearest(wiring) if (hand.selected or self._view.cursor) and not elsewhere else None
        seen.sort(key=lambda junction: (junction is not opened, is_sound(junction)))
        labels = [self._label(ui, wiring, whole, junction, junction is opened) for junction in seen]
        self._boxes = {label.id: label.box for label in labels}
        for label in labels:
            if label.pointed and label.advice:
                self._light_lane(ui, label)
        tagged = draw_signals(ui, space, wiring)
        for label in labels:
            self._draw_symbol(ui, label)
        for label in sorted(labels, key=lambda label: (label.pointed, bool(label.advice))):
            self._draw_label(ui, label)
        draw_at_pointer(ui, space, hand, wiring, tagged)
        ui.surface.set_clip(None)

    def take_advice(self) -> None:
        """At the junction nearest to the selection or the pointer."""
        junction = self._nearest(self._hand.building.wiring, anywhere=True)
        if junction and not self._hand.carry and (first := next(advice(junction, 1), None)):
            self._follow(junction, first)

    def _search(self, junction: Junction, given: Advice) -> Job[Mending | GliderError]:
        """In a large machine it takes too long to hold up the window whenever the mouse crosses a label."""
        building = self._hand.building
        asked = building, building.machine, junction, given
        if self._searched and self._searched[0] == asked:
            return self._searched[1]
        if self._searched:
            self._searched[1].cancel()
        as_it_stands = Building(building.floor, building.fixed, building.machine)

        def work(progress: Progress) -> Mending | GliderError:
            try:
                return mending(as_it_stands, junction, given.want, progress)
            except GliderError as refusal:  # Only a click is told of it.
                return refusal

        self._searched = asked, self._hand.app.in_background(work, lambda _found: None)
        return self._searched[1]

    def _press(self, junction: Junction, given: Advice) -> None:
        """A double click counts once, as its first half may bring the opposite advice under the mouse."""
        app = self._hand.app
        mouse = None if app.inputs.by_keyboard else app.inputs.mouse
        same_place = mouse and self._clicked and math.dist(mouse, self._clicked) <= _NEAR_PIXELS
        if not (same_place and app.time - self._shown_at < _DOUBLE_CLICK_SECONDS):
            self._clicked, self._shown_at = mouse, math.inf
            self._follow(junction, given)

    def _follow(self, junction: Junction, given: Advice) -> None:
        mended = self._search(junction, given).result()
        if isinstance(mended, GliderError):
            raise mended
        self._hand.building.change(mended.machine)
        if not mended.harmless:
            text = _(
                "That upset another crossing of this stream. Try from the other side, or add a delay line."
            )
            self._hand.app.warn(text)
        self._hand.app.sound("stamp")

    def _nearest(self, wiring: Wiring, anywhere: bool = False) -> Junction | None:
        """The junction under the cursor; else the nearest on a lane of the one selected part."""
        hand, found = self._hand, junctions(wiring)
        if len(hand.selected) == 1:
            (index,) = hand.selected
            own = [
                j
                for j in found
                if index in (j.first.source, j.second.source) or (isinstance(j, Join) and j.part == index)
            ]
            point = hand.machine[index].middle
            found = [j for j in own if not is_settled(j)] or own or (found if anywhere else [])
        else:
            point = hand.pointer or self._view.view.middle
            reach = math.inf if anywhere else 3 * _NEAR_PIXELS / self._view.camera.zoom
            found = [junction for junction in found if math.dist(junction.point, point) <= reach]
        return min(found, key=lambda junction: math.dist(junction.point, point), default=None)

    def _label(self, ui: Ui, wiring: Wiring, whole: Machine, junction: Junction, opened: bool) -> _Label:
        id = f"{type(junction).__name__.lower()}:{junction.first.ray}:{junction.second.ray}:"
        pointed = any((spot or "").startswith(id) for spot in (ui.hover, ui.memory.focus))
        gun, sign, given = None, 1, []
        if pointed or opened or (not is_sound(junction) and not self._hand.carry):
            gun, sign = gun_of(wiring, whole, len(self._hand.machine), junction)
            # While a part moves, only the ticks count down; but a crash names every way out of it.
            brief = self._hand.carry and is_sound(junction)
            given = [each for each in advice(junction, sign) if not (brief and each.want)]
        texts = [title(junction), *(each.text for each in given)]
        size = (
            max(map(text_width, texts)) + (2 * GAP + 4 if given else GAP),
            LINE + len(given) * (_BUTTON + 2),
        )
        if pointed and (before := self._boxes.get(id)):
            box: Rect | None = _grown_away(before, size, self._space.pixel(junction.point)).clamp(
                self._view.rect
            )
        else:
            box = self._space.room(self._space.pixel(junction.point), size, insist=pointed or bool(given))
        return _Label(id, junction, gun, sign, given, box, pointed)

    def _light_lane(self, ui: Ui, label: _Label) -> None:
        """The one that the advice calls early or late, as far as the junction."""
        junction = label.junction
        start, end = (junction.first if label.sign > 0 else junction.second).ends
        end = junction.point if isinstance(junction, Crossing) else end
        solid_line(ui.surface, ui.theme.target, self._space.pixel(start), self._space.pixel(end), 5)

    def _draw_symbol(self, ui: Ui, label: _Label) -> None:
        """A ring for a pass or a join, a diamond for vanishing, and a cross for trouble."""
        junction, (x, y) = label.junction, self._space.pixel(label.junction.point)
        colour, surface = _colour(ui, junction), ui.surface
        if label.box:
            pygame.draw.line(surface, colour, (x, y), label.box.center)
        if not is_sound(junction):
            for slope in (MARK, -MARK):
                pygame.draw.line(surface, colour, (x - MARK, y - slope), (x + MARK, y + slope), 4)
        elif _vanishes(junction):
            reach = MARK + 1
            pygame.draw.polygon(
                surface, colour, ((x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach))
            )
        else:
            pygame.draw.circle(surface, ui.theme.background, (x, y), MARK)
            pygame.draw.circle(surface, colour, (x, y), MARK, 2)
        self._listen(ui, label, "symbol", self._space.around(junction.point, _NEAR_PIXELS))

    def _draw_label(self, ui: Ui, label: _Label) -> None:
        if label.box is None:
            return
        area, colour = label.box.copy(), _colour(ui, label.junction)
        rows = {f"{label.id}{each.want.value if each.want else 'step'}": each for each in label.advice}
        chosen = ui.memory.focus if self._hand.app.inputs.by_keyboard else ui.hover
        if chosen in rows and not self._hand.busy:
            self._draw_changes(ui, label.junction, rows[chosen], label.box)
        ui.fill(area, ui.theme.panel)
        ui.outline(area, colour if label.advice else ui.theme.frame)
        # The way from the symbol to the label is part of it, or it would close before the mouse got there.
        way = label.box.union(self._space.around(label.junction.point, 1)) if label.pointed else label.box
        self._listen(ui, label, "label", way)
        ui.text(title(label.junction), take_top(area, LINE), colour, "centre")
        for id, given in rows.items():
            row = take_top(area, _BUTTON, 2)
            button(ui, id, row.inflate(-4, 0), given.text, partial(self._press, label.junction, given))
            ui.spots[-1].wheel = partial(self._wheel, label)
            if self._hand.busy:
                ui.spots.pop()

    def _draw_changes(self, ui: Ui, junction: Junction, given: Advice, label: Rect) -> None:
        """Frame each part that some advice would slide, where it is and will be, or would retime."""
        search = self._search(junction, given)
        if not (search.done and isinstance(mended := search.result(), Mending)):
            return
        for old, new in zip(self._hand.building.machine, mended.machine, strict=True):
            slides = old.middle != new.middle
            if slides or (old != new and old.part.role is Role.GUN):
                here, there = self._space.box(old), self._space.box(new)
                ui.outline(here, ui.theme.target, 2)
                if slides:
                    ui.outline(there, ui.theme.target)
                    pygame.draw.line(ui.surface, ui.theme.target, here.center, there.center, 2)
                text = _("will slide") if slides else _("will be retimed")
                tag = Rect(0, 0, text_width(text) + GAP, LINE).move_to(midbottom=here.midtop)
                if tag.colliderect(label):
                    tag.top = max(here.bottom, label.bottom)
                tag.clamp_ip(self._view.rect)
                ui.fill(tag, ui.theme.panel)
                ui.text(text, tag, ui.theme.target, "centre")

    def _listen(self, ui: Ui, label: _Label, name: str, rect: Rect) -> None:
        if not self._hand.busy:
            ui.add(
                replace(
                    self._hand.spot(),
                    id=label.id + name + SEE_THROUGH,
                    rect=rect,
                    wheel=partial(self._wheel, label),
                )
            )

    def _wheel(self, label: _Label, turns: float) -> None:
        """As on the board, only a selected gun is retimed."""
        if label.gun is not None and self._hand.building.selected == {label.gun}:
            self._hand.retime(round(turns))
        else:
            self._view.wheel(turns)


def _grown_away(box: Rect, size: Pixel, point: Pixel) -> Rect:
    """A label at another size, with the edge that faces its point where it was."""
    edge = (
        "topleft"
        if box.left > point[0]
        else "topright"
        if box.right < point[0]
        else "midtop"
        if box.top > point[1]
        else "midbottom"
    )
    return Rect((0, 0), size).move_to(**{edge: getattr(box, edge)})


def _vanishes(junction: Junction) -> bool:
    return isinstance(junction, Crossing) and junction.outcome is Outcome.VANISH


def _colour(ui: Ui, junction: Junction) -> Colour:
    return (
        ui.theme.bad if not is_sound(junction) else ui.theme.target if _vanishes(junction) else ui.theme.zone
    )
