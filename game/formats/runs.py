"""Run-length coding of cells, `2bo$3o`, in numpy, a cache-sized chunk at a time."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats.limits import MAX_RUN, check_cells, too_far
from game.formats.placing import no_such_state
from game.life.pattern import MAX_COORDINATE, Cell, Coords, Grid, Pattern, handed_over
from game.life.rule import MAX_STATES, Rule

_CHUNK = 1 << 16
_LINE = 70
_DIGITS = len(str(MAX_RUN))
_TOKEN_END = re.compile(rb"[^0-9p-y]|[xy](?![A-X])")
_SPACE = b" \t\n"
_ROW_END = -1
_LETTERS = 24
"""States 1 to 24 are A to X; each prefix from p to y adds 24 more."""

Runs = tuple[Coords, Coords, Coords, Grid]
"""For each run of cells that are not dead: its x, y, length and state."""


class _Flaw(Exception):
    """An error at an offset into the data with its white space removed."""

    def __init__(self, error: GliderError, offset: int) -> None:
        self.error, self.offset = error, offset


def decode(text: bytes, rule: Rule, any_state: bool = False, origin: Cell = (0, 0)) -> Pattern:
    """The cells of RLE data made only of its own alphabet. An error's line counts from the data's first."""
    data = text.translate(None, _SPACE)
    try:
        chunks = list(_all_runs(data, _meanings(data, rule, any_state), None if any_state else rule))
    except _Flaw as flaw:
        raise flaw.error.located(line=_line_of(text, flaw.offset)) from None
    total = sum(int(lengths.sum()) for _xs, _ys, lengths, _states in chunks)
    xs, ys, states = np.empty(total, np.int32), np.empty(total, np.int32), np.empty(total, np.uint8)
    done = 0
    for run_xs, run_ys, lengths, run_states in chunks:
        part = slice(done, done := done + int(lengths.sum()))
        run_xs, run_ys = run_xs + np.int64(origin[0]), run_ys + np.int64(origin[1])
        if (
            max(np.abs(ends).max(initial=0) for ends in (run_xs, run_xs + lengths - 1, run_ys))
            > MAX_COORDINATE
        ):
            raise too_far()
        xs[part] = spread(run_xs.astype(np.int32), lengths)
        ys[part], states[part] = np.repeat(run_ys.astype(np.int32), lengths), np.repeat(run_states, lengths)
    return Pattern(handed_over(xs), handed_over(ys), handed_over(states))


def spread(starts: Coords, lengths: Coords) -> Coords:
    """`start, start + 1, ...` for each length in turn."""
    numbers = np.repeat(starts - (np.cumsum(lengths) - lengths).astype(starts.dtype), lengths)
    numbers += np.arange(len(numbers), dtype=starts.dtype)
    return numbers


def _meanings(data: bytes, rule: Rule, any_state: bool) -> NDArray[np.int16]:
    """The state that each byte stands for."""
    table = np.zeros(256, np.int16)
    table[ord("A") : ord("X") + 1] = range(1, _LETTERS + 1)
    table[list(b"oxyz*")] = 1
    table[ord("$")] = _ROW_END
    if rule.states == 2 and not any_state:
        table[ord("O")] = 1
        if b"O" in data and not any(letter in data for letter in (b"b", b"o", b".", b"A")):
            table[ord("B")] = 0
    return table


def _all_runs(data: bytes, meanings: NDArray[np.int16], rule: Rule | None) -> Iterator[Runs]:
    start = x = y = cells = 0
    while start < len(data):
        token_end = _TOKEN_END.search(data, start + _CHUNK, start + _CHUNK + _DIGITS + 3)
        end = token_end.end() if token_end else min(start + _CHUNK + _DIGITS + 3, len(data))
        try:
            runs, x, y, cells = _runs(data[start:end], meanings, rule, x, y, cells)
        except _Flaw as flaw:
            raise _Flaw(flaw.error, start + flaw.offset) from None
        yield runs
        start = end


def _runs(
    chunk: bytes, meanings: NDArray[np.int16], rule: Rule | None, x: int, y: int, cells: int
) -> tuple[Runs, int, int, int]:
    """A chunk's runs, given the place and the population before it; and those after it."""
    ends, counts, states = _tokens(chunk, meanings)
    if (highest := int(states.max())) >= (rule.states if rule else MAX_STATES):
        raise _Flaw(no_such_state(highest, rule or Rule()), int(ends[states.argmax()]))
    row_ends, live = np.flatnonzero(states == _ROW_END), np.flatnonzero(states > 0)
    reach = np.cumsum(counts)
    row_starts = np.concatenate(([-x], reach[row_ends]))
    row_ys = y + np.concatenate(([0], np.cumsum(counts[row_ends])))
    per_row = np.diff(np.searchsorted(live, row_ends), prepend=0, append=len(live))
    lengths = counts[live]
    xs, ys = reach[live] - lengths - np.repeat(row_starts, per_row), np.repeat(row_ys, per_row)
    try:
        check_cells(cells := cells + int(lengths.sum()))
        if max(xs.max(initial=0), ys.max(initial=0)) > MAX_RUN:
            raise too_far()
    except GliderError as error:
        raise _Flaw(error, int(ends[counts.argmax()])) from None
    runs = xs.astype(np.int32), ys.astype(np.int32), lengths.astype(np.int32), states[live].astype(np.uint8)
    return runs, int(reach[-1] - row_starts[-1]), int(row_ys[-1]), cells


def _tokens(chunk: bytes, meanings: NDArray[np.int16]) -> tuple[Coords, Coords, Coords]:
    """Where each token ends, its count, and its state or `_ROW_END`."""
    codes = np.frombuffer(chunk, np.uint8)
    digits = codes - np.uint8(ord("0"))
    is_tag = digits > 9
    prefixed = (codes[:-1] - np.uint8(ord("p")) < 10) & (codes[1:] - np.uint8(ord("A")) < _LETTERS)
    is_tag[:-1] &= ~prefixed
    ends = np.flatnonzero(is_tag)
    states, stops = meanings.take(codes.take(ends)), ends
    if prefixed.any():
        long = np.concatenate(([False], prefixed))[ends]
        states[long] = (
            codes[ends[long]] - (ord("A") - 1) + _LETTERS * (codes[ends[long] - 1] - np.int16(ord("o")))
        )
        stops = ends - long
    if not is_tag[-1]:
        cut = len(chunk) - len(chunk.rstrip(b"0123456789")) <= _DIGITS
        message = _("the pattern ends with a number; is it cut short?")
        raise _Flaw(GliderError(message) if cut else _bad_run(), len(chunk) - 1)
    return ends, _counts(digits, stops, stops - np.concatenate(([0], ends[:-1] + 1))), states


def _counts(digits: Grid, stops: Coords, widths: Coords) -> Coords:
    """The numbers of `widths` digits that end just before `stops`; 1 where there is none."""
    if widths.max() > _DIGITS:
        raise _Flaw(_bad_run(), int(stops[widths.argmax()]))
    counts = ((digits.take(stops - 1) - np.uint8(1)) * (widths > 0) + np.uint8(1)).astype(np.int64)
    longer = np.flatnonzero(widths > 1)
    for place in range(1, int(widths.max())):
        counts[longer] += digits[stops[longer] - 1 - place] * np.int64(10**place)
        longer = longer[widths[longer] > place + 1]
    if counts.min() < 1 or counts.max() > MAX_RUN:
        raise _Flaw(_bad_run(), int(stops[((counts < 1) | (counts > MAX_RUN)).argmax()]))
    return counts


def _bad_run() -> GliderError:
    return GliderError(_("a run's length must be from 1 to the limit of {n:,}").format(n=MAX_RUN))


def _line_of(text: bytes, offset: int) -> int:
    """The line that holds the byte which is at `offset` once white space is removed."""
    line = 1
    for start in range(0, len(text), _CHUNK):
        chunk = text[start : start + _CHUNK]
        solid = len(chunk.translate(None, _SPACE))
        if offset < solid:
            place = np.flatnonzero(np.frombuffer(chunk, np.uint8) > ord(" "))[offset]
            return line + chunk.count(b"\n", 0, int(place))
        offset, line = offset - solid, line + chunk.count(b"\n")
    return line


def encode(pattern: Pattern, origin: Cell, two_states: bool) -> str:
    """RLE data for the cells right of and below `origin`, in lines of at most 70 characters."""
    cuts = [*np.unique(np.searchsorted(pattern.ys, pattern.ys[::_CHUNK])).tolist(), len(pattern)]
    parts = []
    for start, end in pairwise(cuts):
        above = pattern.ys[start - 1] if start else origin[1]
        xs, ys = pattern.xs[start:end] - np.int64(origin[0]), pattern.ys[start:end] - np.int64(above)
        parts.append(_spelled(*_token_runs(xs, ys, pattern.states[start:end]), two_states))
    return b"\n".join(parts).decode("ascii") + "!"


def _token_runs(xs: Coords, ys: Coords, states: Grid) -> tuple[Coords, Coords]:
    """Counts and states: for each run, the row ends before it, the gap before it, and itself."""
    rows, gaps = np.diff(ys, prepend=0), np.diff(xs, prepend=-1) - 1
    starts = (rows != 0) | (gaps != 0)
    starts[1:] |= states[1:] != states[:-1]
    starts[0] = True
    first = np.flatnonzero(starts)
    counts, tags = np.empty((len(first), 3), np.int64), np.zeros((len(first), 3), np.int16)
    counts[:, 0], counts[:, 2] = rows[first], np.diff(first, append=len(xs))
    counts[:, 1] = np.where(counts[:, 0], xs[first], gaps[first])
    tags[:, 0], tags[:, 2] = _ROW_END, states[first]
    wanted = np.flatnonzero(counts.ravel() != 0)
    return counts.take(wanted), tags.take(wanted)


def _spelled(counts: Coords, states: Coords, two_states: bool) -> bytes:
    letters = b"bo$" if two_states else b"." + (bytes(range(ord("A"), ord("X") + 1)) * 11) + b"$"
    long = states > _LETTERS
    widths = (counts > 1).astype(np.int64)
    for place in range(1, len(str(counts.max()))):
        widths += counts >= 10**place
    sizes = widths + long + 1
    # A token belongs to the line on which it starts, so lines are cut short by the longest token.
    ends = np.cumsum(sizes)
    ends += (ends - sizes) // (_LINE - int(sizes.max()))
    text = np.full(ends[-1], ord("\n"), np.uint8)
    text[ends - 1] = np.frombuffer(letters, np.uint8).take(states)
    text[ends[long] - 2] = ord("o") + (states[long] - 1) // _LETTERS
    numbered = np.flatnonzero(widths > 0)
    places, rest = (ends - long - 2)[numbered], counts[numbered]
    while len(rest):
        text[places] = ord("0") + rest % 10
        places, rest = places[rest > 9] - 1, rest[rest > 9] // 10
    return text.tobytes()
