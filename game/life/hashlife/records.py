"""Kernels that keep squares: one record for each distinct square, found by its content.

A record is 32 bytes: a leaf's rows, or a larger square's quarters and what it is known to become.
Leaves and squares of all levels share one range of numbers, in which 0 is empty space of any size.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.jit import inlined, kernel

Numbers = NDArray[np.int32]

FIELDS = 8
FUTURE, NEAR_FUTURE, NEAR_TAG = 4, 5, 6
"""After the quarters: the middle, a quarter of the side in generations later; and after a shorter jump."""
UNKNOWN = -1

_LEAF_TAG = 1 << 31


class Records(NamedTuple):
    """The arrays that hold every square."""

    used: NDArray[np.int64]
    """One number: how many records are taken."""
    fields: Numbers
    words: NDArray[np.int64]
    """The same memory as `fields`."""
    is_leaf: NDArray[np.bool_]
    table: NDArray[np.uint32]
    """Open addressing, at most half full. A slot's spare bits are a tag, which saves looking at records."""


@inlined
def _hash(first: int, second: int) -> int:
    mixed = (first ^ (first >> 29)) * 0x2545F4914F6CDD1D + second
    mixed = (mixed ^ (mixed >> 32)) * 0x5851F42D4C957F2D
    return mixed ^ (mixed >> 32)


@inlined
def _leaf_hash(words: NDArray[np.int64], leaf: int) -> int:
    at = 4 * leaf
    return _hash(_hash(words[at], words[at + 1]), _hash(words[at + 2], words[at + 3]) >> 1)


@inlined
def _slot_and_tag(hashed: int, mask: int, kind: int) -> tuple[int, int]:
    return hashed & mask, (hashed >> 32) & (_LEAF_TAG - 1) & ~mask | kind


@inlined
def join(records: Records, nw: int, ne: int, sw: int, se: int) -> int:
    """The square with these quarters. There must be room for one more record."""
    north, south = nw | ne << 32, sw | se << 32
    if north | south == 0:
        return 0
    words, table, mask = records.words, records.table, len(records.table) - 1
    slot, tag = _slot_and_tag(_hash(north, south), mask, 0)
    while table[slot]:
        found = table[slot] ^ tag
        if found <= mask and words[4 * found] == north and words[4 * found + 1] == south:
            return found  # type: ignore[no-any-return]
        slot = slot + 1 & mask
    new: int = records.used[0]
    words[4 * new], words[4 * new + 1], words[4 * new + 2], words[4 * new + 3] = north, south, -1, -1
    records.used[0], records.is_leaf[new], table[slot] = new + 1, False, tag | new
    return new


@inlined
def keep_leaf(records: Records) -> int:
    """The leaf whose rows have been put in the first free record."""
    words, table, mask = records.words, records.table, len(records.table) - 1
    new: int = records.used[0]
    a, b, c, d = words[4 * new], words[4 * new + 1], words[4 * new + 2], words[4 * new + 3]
    if a | b | c | d == 0:
        return 0
    slot, tag = _slot_and_tag(_leaf_hash(words, new), mask, _LEAF_TAG)
    while table[slot]:
        found = table[slot] ^ tag
        at = 4 * found
        if found <= mask and words[at] ^ a | words[at + 1] ^ b | words[at + 2] ^ c | words[at + 3] ^ d == 0:
            return found  # type: ignore[no-any-return]
        slot = slot + 1 & mask
    records.used[0], records.is_leaf[new], table[slot] = new + 1, True, tag | new
    return new


@kernel
def add_leaves(records: Records, leaves: NDArray[np.int64], numbers: Numbers) -> None:
    for leaf in range(len(leaves)):
        for word in range(4):
            records.words[4 * records.used[0] + word] = leaves[leaf, word]
        numbers[leaf] = keep_leaf(records)


@kernel
def add_squares(records: Records, quarters: Numbers, numbers: Numbers) -> None:
    for at in range(len(quarters)):
        numbers[at] = join(records, quarters[at, 0], quarters[at, 1], quarters[at, 2], quarters[at, 3])


@kernel
def fill_table(records: Records) -> None:
    """Enter every record in an empty table."""
    words, table, mask = records.words, records.table, len(records.table) - 1
    for number in range(1, records.used[0]):
        if records.is_leaf[number]:
            slot, tag = _slot_and_tag(_leaf_hash(words, number), mask, _LEAF_TAG)
        else:
            slot, tag = _slot_and_tag(_hash(words[4 * number], words[4 * number + 1]), mask, 0)
        while table[slot]:
            slot = slot + 1 & mask
        table[slot] = tag | number


@inlined
def _mark(records: Records, roots: Numbers, links: int) -> None:
    """Set the table's slot for each record that the roots lead to. Its second half is the stack."""
    table, bottom = records.table, len(records.is_leaf)
    for root in roots:
        top = bottom
        if root > 0 and not table[root]:
            table[root], table[top], top = 1, root, top + 1
        while top > bottom:
            top -= 1
            number = table[top]
            for field in range(0 if records.is_leaf[number] else links):
                linked = records.fields[FIELDS * number + field]
                if linked > 0 and not table[linked]:
                    table[linked], table[top], top = 1, linked, top + 1


@kernel
def compact(records: Records, roots: Numbers, links: int) -> None:
    """Keep only what the roots reach by the first `links` fields, and renumber all, the roots too.

    The table must be empty, and is left as rubbish.
    """
    _mark(records, roots, links)
    fields, renumbered, kept = records.fields, records.table, 1
    for old in range(1, records.used[0]):
        if renumbered[old]:
            renumbered[old], records.is_leaf[kept] = kept, records.is_leaf[old]
            for word in range(4):
                records.words[4 * kept + word] = records.words[4 * old + word]
            kept += 1
    records.used[0] = kept
    for number in range(1, kept):
        for at in range(FIELDS * number, FIELDS * number + (0 if records.is_leaf[number] else NEAR_TAG)):
            if fields[at] > 0:
                fields[at] = renumbered[fields[at]] if renumbered[fields[at]] else UNKNOWN
    for at in range(len(roots)):
        roots[at] = renumbered[roots[at]]
