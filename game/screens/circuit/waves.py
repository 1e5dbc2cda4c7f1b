"""The contract: a lamp for each case, and one case's tapes as waveforms, wanted above got."""

from functools import lru_cache, partial

import pygame
from pygame import Rect

from game.base.i18n import _
from game.circuits.judging.judge import UNREAD
from game.circuits.lanes import CLOCK
from game.puzzles.circuit_session import CircuitSession
from game.render.strokes import Pixel
from game.render.text import CHAR
from game.render.theme import Colour, mix
from game.ui.frame import Spot, Ui
from game.ui.layout import GAP, take_left, take_top
from game.ui.lists import Items, item_list

_LAMP = 22
_TALLEST = 22
"""The height of a waveform, where there is room."""
_NARROWEST_BIT, _WIDEST_BIT = 6, 24
_MOST_NAME = 5
"""Characters of a port's name that are shown."""


def contract_height(session: CircuitSession, width: int) -> int:
    """The height that `draw_contract` would like."""
    return _lamps_height(session, width) + GAP // 2 + _rows(session) * _TALLEST


def _rows(session: CircuitSession) -> int:
    floor = session.contract.floor
    return len(floor.inputs) + 2 * len(floor.outputs)


def _lamps_height(session: CircuitSession, width: int) -> int:
    return min(2, -(-len(session.contract.cases) // _lamps_across(width))) * (_LAMP + 2)


def _lamps_across(width: int) -> int:
    return width // (_LAMP + 2 * CHAR)


def draw_contract(ui: Ui, area: Rect, session: CircuitSession) -> None:
    _draw_lamps(ui, take_top(area, _lamps_height(session, area.w), GAP // 2), session)
    _draw_tapes(ui, area, session)


def _draw_lamps(ui: Ui, area: Rect, session: CircuitSession) -> None:
    verdicts = session.clock.verdict.cases if session.clock.verdict else ()

    def draw(n: int, tile: Rect, ink: Colour) -> None:
        lamp, passed = tile.inflate(-4, 0), verdicts and verdicts[n].passed
        ui.text(str(n + 1), take_left(lamp, 2 * CHAR - 2).inflate(2, 0), ink, "centre")
        colour = ui.theme.accent if passed else ui.theme.bad if verdicts else ui.theme.dim
        ui.icon(
            "tick" if passed else "close" if verdicts else "waiting",
            lamp,
            ink if n == session.clock.case else colour,
        )

    def tip(n: int) -> str:
        failure = verdicts[n].failure if verdicts else None
        state = failure.message if failure else _("It passes.") if verdicts else ""
        return f"{_('Case {n}').format(n=n + 1)}  [{ui.bindings.shown('next_case')}]\n{state}".strip()

    items = Items(
        len(session.contract.cases), draw, session.clock.choose_case, tip=tip, current=session.clock.case
    )
    item_list(ui, "cases", area, items, _LAMP, _lamps_across(area.w), gap=2)


def _draw_tapes(ui: Ui, area: Rect, session: CircuitSession) -> None:
    theme, floor, watched = ui.theme, session.contract.floor, session.clock.watched
    case, now = (
        session.contract.cases[session.clock.case],
        session.clock.generation if session.clock.shown else None,
    )
    names = min(_MOST_NAME, max(len(_("got")), *map(len, case.tapes))) * CHAR + GAP // 2
    bit = max(_NARROWEST_BIT, min(_WIDEST_BIT, (area.w - names) // case.bits))
    room, height = (area.w - names) // bit, min(_TALLEST, area.h // _rows(session))
    starts = {port.name: port.generation for port in floor.inputs} | (watched.arrivals if watched else {})
    first = max(0, min(case.bits - room, _bit_of_interest(session) - room * 2 // 3))

    def row(id: str, port: str, name: str, tape: str, colour: Colour, tip: str) -> Rect:
        track = take_top(area, height)
        ui.text(name, take_left(track, names).inflate(-2, 0), colour, may_cut=True)
        track.w = min(room, case.bits) * bit
        _draw_wave(ui, track, tape[first : first + room], bit, colour)
        if (
            now is not None
            and 0 <= (x := round(((now - starts[port]) / CLOCK + 0.5 - first) * bit)) < track.w
        ):
            ui.fill(Rect(track.x + x, track.y, 2, track.h), theme.text)
        ui.add(Spot(id, track, press=partial(seek, port, track), drag=partial(seek, port, track), tip=tip))
        return track

    def seek(port: str, track: Rect, at: Pixel, _button: int = 1) -> None:
        if watched:
            session.clock.seek(max(1, starts[port] + round(((at[0] - track.x) / bit + first - 0.5) * CLOCK)))

    for port in floor.inputs:
        tip = _("Input {port}. High is a glider, low is none. Click a bit to see it.").format(port=port.name)
        row(f"input:{port.name}:tape", port.name, port.name, case.inputs[port.name], theme.zone, tip)
    for name, wanted in ((port.name, case.outputs[port.name]) for port in floor.outputs):
        row(
            f"output:{name}:wanted",
            name,
            name,
            wanted,
            theme.target,
            _("Wanted at {port}.").format(port=name),
        )
        got = watched.got[name].replace(UNREAD, "") if watched else ""
        if now is not None:
            got = got[: max(0, (now - starts[name]) // CLOCK + 1)]
        track = row(f"output:{name}:got", name, _("got"), got, theme.accent, _("What your machine gives."))
        for n in range(first, min(len(got), first + room)):
            if got[n] != wanted[n]:
                _cross_out(ui, Rect(track.x + (n - first) * bit, track.y, bit, track.h))


def _bit_of_interest(session: CircuitSession) -> int:
    """The bit to keep in view, of a tape too long to show whole."""
    watched = session.clock.watched
    if watched and session.clock.shown:
        return (session.clock.generation - max(watched.arrivals.values())) // CLOCK
    return (watched and watched.wrong_bit and watched.wrong_bit.bit) or 0


def _draw_wave(ui: Ui, track: Rect, tape: str, bit: int, colour: Colour) -> None:
    ui.surface.blit(_wave(tape, bit, track.size, colour, ui.theme.well, ui.theme.frame), track)


@lru_cache(maxsize=128)
def _wave(
    tape: str, bit: int, size: tuple[int, int], colour: Colour, back: Colour, rule: Colour
) -> pygame.Surface:
    wave, top, bottom = pygame.Surface(size), 3, size[1] - 5
    wave.fill(back)
    points = []
    for n, value in enumerate(tape):
        y = bottom if value == "0" else top
        wave.fill(mix(back, colour, 0.35), (n * bit, y, bit, bottom - y))
        points += [(n * bit, y), ((n + 1) * bit, y)]
    for x in range(0, size[0], bit):
        wave.fill(mix(back, rule, 0.6), (x, 0, 1, size[1]))
    if points:
        pygame.draw.lines(wave, colour, False, points, 2)
    return wave


def _cross_out(ui: Ui, place: Rect) -> None:
    ui.outline(place, ui.theme.bad)
    x, y, reach = *place.center, min(3, place.w // 2 - 1)
    for slope in (1, -1):
        pygame.draw.line(
            ui.surface, ui.theme.bad, (x - reach, y - slope * reach), (x + reach, y + slope * reach), 2
        )
