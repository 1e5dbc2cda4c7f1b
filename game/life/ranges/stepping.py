"""The kernel that runs generations. Only the cells within reach of a change are computed.

The plane is cut into blocks, and in each the box round those cells is due. A box is copied out of the
tiles with its surroundings, and computed aside. Until all are stored, a generation can be begun again.
"""

from typing import NamedTuple

from game.life.jit import inlined, kernel
from game.life.pattern import MAX_COORDINATE, Grid
from game.life.ranges.counting import Counting, Sums, step_window, sums_needed
from game.life.tables.pool import (
    LAST,
    SHIFT,
    SIDE,
    STIRRED,
    BytePool,
    Longs,
    forget_changes,
    found,
    get_ghosts,
    made,
    stir,
)
from game.life.tables.rows import update_row
from game.life.tables.seams import Seams
from game.life.tiles.simd import flags_at, highest_bit, lowest_bit

FINE, CROWDED, FAR, CRAMPED = range(4)
CHANGES, EVERYWHERE, COMPUTED = range(3)
"""A generation begins from the last changes, from all of the board, or where `CROWDED` stopped it."""
BOXES, WINDOW, SUMS, FRESH = range(4)
"""The entries of `Workspace.needs`."""
_SLACK = 2 * SIDE
"""Rows are read and written whole, and so overhang a buffer's cells by up to this much."""

_Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""


class Workspace(NamedTuple):
    """Room for one generation's work. `run` gives `CRAMPED` if it `needs` more."""

    block_shift: int
    needs: Longs
    boxes: Longs
    """Those that are due, each with its entry of `by_block`."""
    by_block: Longs
    """A hash table of the boxes, counted from 1. It is a power of two long, and longer than they are."""
    window: Grid
    sums: Sums
    fresh: Grid
    """The boxes' next states, one after another, in rows as long as their windows'."""


@kernel
def run(
    pool: BytePool, seams: Seams, board: _Box, rule: Counting, work: Workspace, generations: int, begin: int
) -> tuple[int, int]:
    """How many generations were done, and why no more. `begin` says how the first is begun."""
    for done in range(generations):
        if begin == CHANGES and not pool.head[STIRRED]:
            break
        trouble = FINE if begin == COMPUTED else _compute(pool, seams, board, rule, work, begin == EVERYWHERE)
        if trouble:
            return done, trouble
        boxes, start = work.boxes[: work.needs[BOXES]], _SLACK
        for box in boxes:
            width = box[2] - box[0] + 2 * rule.reach
            if not _reserve(pool, (box[0], box[1], box[2], box[3]), work.fresh, start, width):
                return done, CROWDED
            start += width * (box[3] - box[1])
        forget_changes(pool)
        start, begin = _SLACK, CHANGES
        for box in boxes:
            width = box[2] - box[0] + 2 * rule.reach
            _store(pool, (box[0], box[1], box[2], box[3]), work.fresh, start, width)
            start += width * (box[3] - box[1])
    return generations, FINE


@inlined
def _compute(pool: BytePool, seams: Seams, board: _Box, rule: Counting, work: Workspace, whole: bool) -> int:
    """Fill the workspace with the due boxes and their next states, or say why not."""
    work.needs[BOXES] = 0
    if whole:
        _mark(work, board)
    is_near = _mark_changes(pool, seams, board, rule.reach, work)
    boxes, start, rim = work.boxes[: work.needs[BOXES]], _SLACK, 2 * rule.reach
    for box in boxes:
        work.by_block[box[4]] = 0
    if not is_near:
        return FAR
    if not _has_room(rule, work, boxes):
        return CRAMPED
    for box in boxes:
        width, height = box[2] - box[0] + rim, box[3] - box[1]
        _fetch(pool, seams, _grown((box[0], box[1], box[2], box[3]), rule.reach), work.window)
        window = work.window[_SLACK : _SLACK + width * (height + rim)]
        step_window(rule, window, width, work.sums, work.fresh[start : start + width * height - rim])
        start += width * height
    return FINE


@inlined
def _mark_changes(pool: BytePool, seams: Seams, board: _Box, reach: int, work: Workspace) -> bool:
    """Make due what is within reach of a change, across seams too. False if that is too far out."""
    for tile in pool.stirred[: pool.head[STIRRED]]:
        changed = _changes(pool, tile)
        near = _grown(changed, reach)
        on_board = _overlap(near, board)
        _mark(work, on_board)
        if on_board == near:
            continue
        if min(near) < -MAX_COORDINATE or max(near) > MAX_COORDINATE + 1:
            return False
        for seam in seams:
            left, top, right, bottom = _overlap(changed, (seam[4], seam[5], seam[6], seam[7]))
            if left < right and top < bottom:
                x, y = _image(seam, left, top)
                last_x, last_y = _image(seam, right - 1, bottom - 1)
                image = min(x, last_x), min(y, last_y), max(x, last_x) + 1, max(y, last_y) + 1
                _mark(work, _overlap(_grown(image, reach), board))
    return True


@inlined
def _changes(pool: BytePool, tile: int) -> _Box:
    columns = rows = 0
    for row in range(SIDE):
        columns |= pool.changed[tile, row]
        rows |= int(pool.changed[tile, row] != 0) << row
    x, y = SIDE * pool.places[tile, 0], SIDE * pool.places[tile, 1]
    return (
        x + lowest_bit(columns),
        y + lowest_bit(rows),
        x + highest_bit(columns) + 1,
        y + highest_bit(rows) + 1,
    )


@inlined
def _image(seam: Longs, x: int, y: int) -> tuple[int, int]:
    """Where a seam shows this cell of the board."""
    i, j = x - seam[8], y - seam[9]
    return seam[0] + i * seam[10] + j * seam[11], seam[1] + i * seam[12] + j * seam[13]


@inlined
def _grown(box: _Box, by: int) -> _Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


@inlined
def _overlap(a: _Box, b: _Box) -> _Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


@kernel
def _mark(work: Workspace, box: _Box) -> None:
    """Stretch each block's box over its part of this one. New ones with no room are only counted."""
    shift, boxes, index = work.block_shift, work.boxes, work.by_block
    if box[0] >= box[2] or box[1] >= box[3]:
        return
    for y in range(box[1] >> shift, (box[3] - 1 >> shift) + 1):
        for x in range(box[0] >> shift, (box[2] - 1 >> shift) + 1):
            left, top, right, bottom = _overlap(box, (x << shift, y << shift, x + 1 << shift, y + 1 << shift))
            at = (x * 0x2545F4914F6CDD1D + y * 0x5851F42D4C957F2D) >> 36 & len(index) - 1
            while index[at] and (boxes[index[at] - 1, 0] >> shift, boxes[index[at] - 1, 1] >> shift) != (
                x,
                y,
            ):
                at = at + 1 & len(index) - 1
            if index[at]:
                old = boxes[index[at] - 1]
                old[0], old[1] = min(old[0], left), min(old[1], top)
                old[2], old[3] = max(old[2], right), max(old[3], bottom)
                continue
            work.needs[BOXES] += 1
            if work.needs[BOXES] <= len(boxes):
                index[at], new = work.needs[BOXES], boxes[work.needs[BOXES] - 1]
                new[0], new[1], new[2], new[3], new[4] = left, top, right, bottom, at


@inlined
def _has_room(rule: Counting, work: Workspace, boxes: Longs) -> bool:
    window = sums = fresh = 0
    for box in boxes:
        w, h = box[2] - box[0] + 2 * rule.reach, box[3] - box[1] + 2 * rule.reach
        window, sums = max(window, w * h), max(sums, sums_needed(rule, w, h))
        fresh += w * (box[3] - box[1])
    window, fresh = window + 2 * _SLACK, fresh + 2 * _SLACK
    work.needs[WINDOW], work.needs[SUMS], work.needs[FRESH] = window, sums, fresh
    has_buffers = window <= len(work.window) and sums <= len(work.sums) and fresh <= len(work.fresh)
    return has_buffers and work.needs[BOXES] == len(boxes)


@inlined
def _columns(box: _Box, x: int) -> int:
    """A bit for each column of the tile at x that is in the box."""
    return (1 << min(SIDE, box[2] - x)) - (1 << max(0, box[0] - x))


@inlined
def _fetch(pool: BytePool, seams: Seams, box: _Box, buffer: Grid) -> None:
    """Copy the cells of a box, row after row."""
    left, top, right, bottom = box
    for tile_y in range(top >> SHIFT, (bottom + LAST) >> SHIFT):
        for tile_x in range(left >> SHIFT, (right + LAST) >> SHIFT):
            tile, x, y = found(pool, tile_x, tile_y), SIDE * tile_x, SIDE * tile_y
            for row in range(max(y, top), min(y + SIDE, bottom)):
                to = _SLACK + (row - top) * (right - left) + x - left
                update_row(buffer, to, pool.cells, (tile * SIDE + row - y) * SIDE, _columns(box, x))
    window = buffer[_SLACK : _SLACK + (bottom - top) * (right - left)]
    if len(seams):
        get_ghosts(pool, seams, window.reshape(bottom - top, right - left), left, top)


@inlined
def _reserve(pool: BytePool, box: _Box, fresh: Grid, start: int, width: int) -> bool:
    """Add the tiles in which the box will have cells. False if they do not all fit."""
    left, top, right, bottom = box
    for tile_y in range(top >> SHIFT, (bottom + LAST) >> SHIFT):
        for tile_x in range(left >> SHIFT, (right + LAST) >> SHIFT):
            if not found(pool, tile_x, tile_y):
                x, y, cells = SIDE * tile_x, SIDE * tile_y, 0
                for row in range(max(y, top), min(y + SIDE, bottom)):
                    cells |= flags_at(fresh, start + (row - top) * width + x - left)
                if cells & _columns(box, x) and not made(pool, tile_x, tile_y):
                    return False
    return True


@inlined
def _store(pool: BytePool, box: _Box, fresh: Grid, start: int, width: int) -> None:
    left, top, right, bottom = box
    for tile_y in range(top >> SHIFT, (bottom + LAST) >> SHIFT):
        for tile_x in range(left >> SHIFT, (right + LAST) >> SHIFT):
            tile, x, y, changed = found(pool, tile_x, tile_y), SIDE * tile_x, SIDE * tile_y, 0
            if tile:
                for row in range(max(y, top), min(y + SIDE, bottom)):
                    to, source = (tile * SIDE + row - y) * SIDE, start + (row - top) * width + x - left
                    bits = update_row(pool.cells, to, fresh, source, _columns(box, x))
                    pool.changed[tile, row - y] = bits
                    changed |= bits
            if changed:
                stir(pool, tile)
