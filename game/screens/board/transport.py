"""The transport bar: run and step buttons, the timeline with its population graph, and speed."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol

import pygame
from pygame import Rect

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.numbers import grouped, read_generations, readable
from game.play.runner import FLAT_OUT, LEAPS, SPEEDS, Runner
from game.render.theme import mix
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Prompt
from game.ui.frame import Ui, text_width
from game.ui.layout import GAP, ROW, inset, take_left, take_right
from game.ui.widgets import action_button, face, sliding


class Clock(Protocol):
    """The sandbox's `Runner`, or a level's `Playback`."""

    speed: float

    @property
    def running(self) -> bool: ...

    def run(self, running: bool) -> None: ...

    def step(self, generations: int) -> object: ...

    def seek(self, generation: int) -> object: ...


class Span(NamedTuple):
    """The stretch of time that the timeline shows."""

    first: int
    now: int
    end: int
    populations: Sequence[tuple[int, int]] = ()


def speed_label(clock: Clock) -> str:
    if isinstance(clock, Runner) and clock.leap:
        return _("step 2^{n}").format(n=clock.leap)
    return _("flat out") if clock.speed == FLAT_OUT else _("{n}/s").format(n=int(clock.speed))


def time_handlers(app: App, clock: Clock, span: Span, latest: int) -> dict[str, Handler]:
    def toggle() -> None:
        app.sound("pause" if clock.running else "run")
        clock.run(not clock.running)

    def ask_where() -> None:
        def go_to(text: str) -> None:
            # A huge generation is shown rounded, which must not move the board.
            clock.seek(span.now if text == now else _typed_generation(text, span, latest))

        now = readable(span.now, to_the_unit=True)
        app.open(Prompt(app, _("Go to generation"), now, go_to))

    return _speed_handlers(clock) | {
        "run": Handler(toggle, on=clock.running),
        "step": Handler(lambda: clock.run(False) if clock.running else clock.step(1)),
        "step_back": Handler(lambda: clock.step(-1)),
        "go_to": Handler(ask_where),
    }


def _speed_handlers(clock: Clock) -> dict[str, Handler]:
    """Only the sandbox goes past flat out."""
    runner = clock if isinstance(clock, Runner) else None
    notches = len(SPEEDS) + (len(LEAPS) if runner else 0)

    def notch() -> int:
        return len(SPEEDS) + LEAPS.index(runner.leap) if runner and runner.leap else SPEEDS.index(clock.speed)

    def choose(new: int) -> None:
        clock.speed = SPEEDS[min(new, len(SPEEDS) - 1)]
        if runner:
            runner.doubling, runner.leap = False, LEAPS[new - len(SPEEDS)] if new >= len(SPEEDS) else 0

    def shift(by: int) -> Handler:
        return Handler(lambda: choose(max(0, min(notches - 1, notch() + by))), 0 <= notch() + by < notches)

    def toggle_doubling(runner: Runner) -> None:
        wanted = not runner.doubling
        choose(max(notch(), len(SPEEDS)))
        runner.doubling = wanted
        runner.run(wanted or runner.running)

    found = {"slower": shift(-1), "faster": shift(1)}
    if runner:
        found["doubling"] = Handler(partial(toggle_doubling, runner), on=runner.doubling)
    return found


def _typed_generation(text: str, span: Span, latest: int) -> int:
    """With a leading plus, so many generations on."""
    plain = text.replace(",", "").replace(" ", "")
    with suppress(GliderError):
        goal = read_generations(plain.removeprefix("+")) + (span.now if plain.startswith("+") else 0)
        if span.first <= goal <= max(latest, span.end):
            return goal
    message = _("Type a generation from {least} to {most}.")
    message = message.format(least=grouped(span.first), most=grouped(max(latest, span.end)))
    raise GliderError(message + ("\n" + _("1e9 and 2^100 will do.") if latest > 1 << 100 else ""))


def draw_transport(ui: Ui, bar: Rect, clock: Clock, span: Span, without: Collection[str] = ()) -> None:
    """`without` names actions, or "speed" or "timeline". With no timeline, Run stands in the middle."""
    area, wide = ui.panel(bar, GAP // 2), 160 if "timeline" in without else 88
    if "timeline" in without:
        take_left(area, (area.w - wide) // 2 - 2 * (ROW + 2))

    def small(name: str, rect: Rect) -> None:
        if name not in without:
            action_button(ui, name, rect)

    for name in ("step_back", "reset") if "step_back" in without else ("reset", "step_back"):
        small(name, take_left(area, ROW, 2))
    text, icon = (_("Pause"), "pause") if clock.running else (_("Run"), "play")
    action_button(ui, "run", take_left(area, wide, 2), text, icon)
    small("step", take_left(area, ROW, GAP))
    if "speed" not in without:
        action_button(ui, "faster", take_right(area, ROW))
        label = speed_label(clock)
        ui.text(label, take_right(area, max(72, text_width(label) + GAP)), align="centre")
        action_button(ui, "slower", take_right(area, ROW, GAP))
    if "timeline" not in without:
        _timeline(ui, area, span, clock.seek)


def _timeline(ui: Ui, rect: Rect, span: Span, seek: Callable[[int], object]) -> None:
    face(ui, rect, hover=False, focus=ui.focused("timeline"))
    track, length = inset(rect, 3), span.end - span.first

    def x_of(generation: int) -> int:
        return track.x + (track.w - 1) * (generation - span.first) // max(1, length)

    # One sample to three pixels. In a run that doubles, nearly all of them lie in the first.
    samples = [
        *span.populations[:1],
        *{x_of(sample[0]) // 3: sample for sample in span.populations[1:]}.values(),
    ]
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
    tip = _("Population, generation {first} to {end}. Drag to rewind.").format(
        first=grouped(span.first), end=grouped(span.end)
    )
    ui.add(sliding("timeline", track, span.now - span.first, length, lambda n: seek(span.first + n), tip))
