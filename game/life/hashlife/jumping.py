"""The HashLife recursion, on a stack of its own so that it can stop and go on at any point.

A square's future is its middle, some generations on. Nine overlapping squares of half its side go
half the way; their futures make four more, which go the rest.

A jump of any length n takes one pass. A square's near future is n generations on, modulo the length
of its full one. If that is half a full one or more, the nine go their full way and the four go to
their near futures. If not, the nine go to theirs, and of the four only the middles are taken.
"""

from typing import NamedTuple

import numpy as np

from game.life.hashlife.base_case import step_leaves
from game.life.hashlife.quadtree import LEAF_LEVEL
from game.life.hashlife.records import (
    FIELDS,
    FUTURE,
    NEAR_FUTURE,
    NEAR_TAG,
    UNKNOWN,
    Numbers,
    Records,
    join,
    keep_leaf,
)
from game.life.jit import inlined, kernel

PARTS = 13
SQUARE, FRAME = PARTS, PARTS + 1
"""Each level has a frame: the nine and the four, each replaced by its future in turn, then the square."""
LOWEST_LEVEL = LEAF_LEVEL + 2
SPARE = 8
"""More records than one turn of the loop can take."""
_FULL, _NEAR, _MIDDLE = range(3)
"""How far a square is to go."""


class Stack(NamedTuple):
    """A jump under way. Each array goes by level, and the last level is above the root."""

    frames: Numbers
    cursors: Numbers
    aims: Numbers
    near_aims: Numbers
    """Two a level: the aims of the nine and of the four, in a square that goes to its near future."""


def new_stack(root: int, level: int, generations: int) -> Stack:
    """The start of a jump of at most 2^(level - 3) generations."""
    frames, cursors = np.zeros(FRAME * (level + 2), np.int32), np.zeros(level + 2, np.int32)
    frames[FRAME * level + SQUARE] = root
    bits = np.frombuffer((generations << 3).to_bytes(level // 8 + 1, "little"), np.uint8)
    halves = np.unpackbits(bits, bitorder="little").astype(np.bool_)
    rests = halves.cumsum() > 1
    near_aims = np.stack([np.where(halves, _FULL, _NEAR), np.where(halves & rests, _NEAR, _MIDDLE)], 1)
    return Stack(frames, cursors, np.full(level + 2, _NEAR, np.int32), near_aims.astype(np.int32).ravel())


@inlined
def _quarters(records: Records, square: int) -> tuple[int, int, int, int]:
    fields, at = records.fields, FIELDS * square
    return fields[at], fields[at + 1], fields[at + 2], fields[at + 3]


@inlined
def _split(records: Records, frames: Numbers, at: int) -> None:
    nw, ne, sw, se = _quarters(records, frames[at + SQUARE])
    a, b, c, d = (
        _quarters(records, nw),
        _quarters(records, ne),
        _quarters(records, sw),
        _quarters(records, se),
    )
    frames[at], frames[at + 2], frames[at + 6], frames[at + 8] = nw, ne, sw, se
    frames[at + 1] = join(records, a[1], b[0], a[3], b[2])
    frames[at + 3] = join(records, a[2], a[3], c[0], c[1])
    frames[at + 4] = join(records, a[3], b[2], c[1], d[0])
    frames[at + 5] = join(records, b[2], b[3], d[0], d[1])
    frames[at + 7] = join(records, c[1], d[0], c[3], d[2])


@inlined
def _regroup(records: Records, frames: Numbers, at: int) -> None:
    for corner in range(4):
        nw = at + corner + corner // 2
        frames[at + 9 + corner] = join(records, frames[nw], frames[nw + 1], frames[nw + 3], frames[nw + 4])


@inlined
def _middle(records: Records, square: int) -> int:
    (nw, ne, sw, se), fields = _quarters(records, square), records.fields
    return join(
        records,
        fields[FIELDS * nw + 3],
        fields[FIELDS * ne + 2],
        fields[FIELDS * sw + 1],
        fields[FIELDS * se],
    )


@inlined
def _stepped(records: Records, code: int, square: int, generations: int) -> int:
    step_leaves(code, records.words, _quarters(records, square), generations, records.used[0])
    return keep_leaf(records)


@inlined
def _recall(records: Records, square: int, aim: int, tag: int) -> int:
    fields, at = records.fields, FIELDS * square
    if aim == _FULL or square == 0:
        return fields[at + FUTURE]  # type: ignore[no-any-return]
    return fields[at + NEAR_FUTURE] if fields[at + NEAR_TAG] == tag else UNKNOWN


@inlined
def _remember(records: Records, square: int, aim: int, tag: int, future: int) -> None:
    fields, at = records.fields, FIELDS * square
    if aim == _FULL:
        fields[at + FUTURE] = future
    else:
        fields[at + NEAR_FUTURE], fields[at + NEAR_TAG] = future, tag


@kernel
def work(records: Records, code: int, stack: Stack, level: int, tag: int, last: int, turns: int) -> int:
    """Go on with a jump until the turns or the records run out, and return the level to go on at.

    `tag` stands for the jump's length, and `last` is that modulo 8. The root's future becomes part 0
    of the level above it.
    """
    frames, cursors, aims, near_aims = stack
    full = len(records.is_leaf) - SPARE
    while level < len(cursors) - 1 and turns > 0 and records.used[0] <= full:
        turns -= 1
        at, part = FRAME * level, cursors[level]
        if part == 0:
            _split(records, frames, at)
        elif part == 9:
            _regroup(records, frames, at)
        square = frames[at + part]
        aim = _FULL if aims[level] == _FULL else near_aims[2 * level + (part >= 9)]
        if part == PARTS:
            future = join(records, frames[at + 9], frames[at + 10], frames[at + 11], frames[at + 12])
            _remember(records, square, aims[level], tag, future)
            level += 1
        elif aim == _MIDDLE:
            future = _stepped(records, code, square, 0) if level == LOWEST_LEVEL else _middle(records, square)
        else:
            future = _recall(records, square, aim, tag)
            if future == UNKNOWN and level > LOWEST_LEVEL:
                level -= 1
                frames[FRAME * level + SQUARE], cursors[level], aims[level] = square, 0, aim
                continue
            if future == UNKNOWN:
                future = _stepped(records, code, square, 8 if aim == _FULL else last)
                _remember(records, square, aim, tag, future)
        frames[FRAME * level + cursors[level]] = future
        cursors[level] += 1
    return level
