"""The transport bar: run and step buttons, the timeline with its population graph, and speed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import pygame
from pygame import Rect

from game.base.i18n import _
from game.play.runner import FLAT_OUT, SPEEDS
from game.render.theme import mix
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Prompt, whole_number
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, inset, take_left, take_right
from game.ui.widgets import action_button, face, sliding


class Clock(Protocol):
    """The sandbox's `Runner`, or a level's `Playback`."""

    speed: float

    @property
    def running(self) -> bool: ...

    def run(self, running: bool) -> None: ...

    def step(self, generations: int) -> None: ...

    def seek(self, generation: int) -> None: ...


class Span(NamedTuple):
    """The stretch of time that the timeline shows."""

    first: int
    now: int
    end: int
    populations: Sequence[tuple[int, int]] = ()


def speed_label(speed: float) -> str:
    return _("flat out") if speed == FLAT_OUT else _("{n}/s").format(n=int(speed))


def time_handlers(app: App, clock: Clock, span: Span, latest: int) -> dict[str, Handler]:
    def toggle() -> None:
        app.sound("pause" if clock.running else "run")
        clock.run(not clock.running)

    def shift_speed(by: int) -> Handler:
        index = SPEEDS.index(clock.speed) + by
        return Handler(lambda: setattr(clock, "speed", SPEEDS[index]), 0 <= index < len(SPEEDS))

    def go_to(text: str) -> None:
        clock.seek(whole_number(text, _("Generation"), span.first, latest))

    return {
        "run": Handler(toggle, on=clock.running),
        "step": Handler(lambda: clock.run(False) if clock.running else clock.step(1)),
        "step_back": Handler(lambda: clock.step(-1)),
        "slower": shift_speed(-1),
        "faster": shift_speed(1),
        "go_to": Handler(lambda: app.open(Prompt(app, _("Go to generation"), str(span.now), go_to))),
    }


def draw_transport(ui: Ui, bar: Rect, clock: Clock, span: Span) -> None:
    area = ui.panel(bar, GAP // 2)
    for name in ("reset", "step_back"):
        action_button(ui, name, take_left(area, ROW, 2))
    text, icon = (_("Pause"), "pause") if clock.running else (_("Run"), "play")
    action_button(ui, "run", take_left(area, 88, 2), text, icon)
    action_button(ui, "step", take_left(area, ROW, GAP))
    action_button(ui, "faster", take_right(area, ROW))
    ui.text(speed_label(clock.speed), take_right(area, 72), align="centre")
    action_button(ui, "slower", take_right(area, ROW, GAP))
    _timeline(ui, area, span, clock.seek)


def _timeline(ui: Ui, rect: Rect, span: Span, seek: Callable[[int], None]) -> None:
    face(ui, rect, hover=False, focus=ui.focused("timeline"))
    track, length = inset(rect, 3), span.end - span.first

    def x_of(generation: int) -> int:
        return track.x + (track.w - 1) * (generation - span.first) // max(1, length)

    samples = span.populations[:: 1 + len(span.populations) // 160]
    if len(samples) > 1:
        most = max(1, *(count for _when, count in samples))
        points = [
            (min(x_of(when), track.right), track.bottom - 1 - (track.h - 1) * count // most)
            for when, count in samples
        ]
        floor = [(points[-1][0], track.bottom - 1), (points[0][0], track.bottom - 1)]
        pygame.draw.polygon(ui.surface, mix(ui.theme.well, ui.theme.frame, 0.7), points + floor)
        pygame.draw.lines(ui.surface, ui.theme.dim, False, points)
    ui.fill(Rect(x_of(span.now) - 1, rect.y + 1, 3, rect.h - 2), ui.theme.accent)
    tip = _("Population, generation {first:,} to {end:,}. Drag to rewind.").format(
        first=span.first, end=span.end
    )
    ui.add(sliding("timeline", track, span.now - span.first, length, lambda n: seek(span.first + n), tip))
