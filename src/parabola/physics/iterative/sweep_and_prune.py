"""The broad phase for a crowd's plain bodies: sweep and prune, in level bands.

A box is entered in each band that it reaches into, and each band is sorted from left to right.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf
from typing import Final

from parabola.native.buffers import doubles, ints, more_ints
from parabola.native.c_types import Doubles, Ints, kernel, start_of
from parabola.physics.iterative.layout import (
    BOX_BOTTOM,
    BOX_DOUBLES,
    BOX_LEFT,
    BOX_RIGHT,
    BOX_TOP,
    IS_PLAIN,
    MEMBER_FLAGS,
    MEMBER_INTS,
)
from parabola.physics.iterative.radix_sort import Entries, key_of, reserve_entries, sort_entries
from parabola.physics.tolerances import TINY

# In mean heights of a box, so that the entries are never more than three for each.
BAND_HEIGHT: Final = 1.5
# Left edges are sorted to this share of the mean width.
COLUMN_WIDTH: Final = 0.25


@dataclass(slots=True, eq=False)
class Bands:
    table: Entries = field(default_factory=Entries)  # of slots
    boxes: Doubles = field(default_factory=lambda: doubles(1))  # of the entries
    pairs: Ints = field(default_factory=lambda: ints(64))  # of slots


def find_pairs(bands: Bands, own_boxes: Doubles, members: Ints, slots: int) -> int:
    """Counts the pairs of plain bodies whose boxes overlap, and lists them in bands.pairs."""
    table = bands.table
    reserve_entries(table, 3 * slots + 4)
    if len(bands.boxes) < 2 * len(table.entries):
        bands.boxes = doubles(2 * len(table.entries))
    count, left, bottom, width, height = _measure_boxes(
        start_of(own_boxes), start_of(members), slots, start_of(table.entries)
    )
    if count < 2:
        return 0
    column, per_band = COLUMN_WIDTH * width + TINY, 1.0 / (BAND_HEIGHT * height + TINY)
    last = _key_by_column(start_of(own_boxes), start_of(table.entries), count, left, 1.0 / column)
    sort_entries(table, count, last)
    count, last = _key_by_band(
        start_of(own_boxes), start_of(table.entries), count, bottom, per_band, start_of(table.spare)
    )
    table.entries, table.spare = table.spare, table.entries
    sort_entries(table, count, last)
    _list_boxes(
        start_of(own_boxes), start_of(table.entries), count, left, 1.0 / column, bottom, per_band,
        start_of(bands.boxes), start_of(table.spare),
    )  # fmt: skip
    found = entry = 0
    while entry < count:
        if len(bands.pairs) < 2 * (found + count) + 2:
            bands.pairs = more_ints(bands.pairs, 2 * (found + 2 * count))
        entry, found = _sweep_bands(
            start_of(table.entries), start_of(bands.boxes), start_of(table.spare), entry, count,
            start_of(bands.pairs), found, len(bands.pairs) // 2 - count - 1,
        )  # fmt: skip
    return found


@kernel
def _measure_boxes(
    own_boxes: Doubles, members: Ints, slots: int, entries: Ints
) -> tuple[int, float, float, float, float]:
    """Enters them. It gives their count, their lower left corner, and their mean size."""
    count, left, bottom, width, height = 0, inf, inf, 0.0, 0.0
    for slot in range(1, slots + 1):
        if members[MEMBER_INTS * slot + MEMBER_FLAGS] & IS_PLAIN:
            at = BOX_DOUBLES * slot
            entries[2 * count + 1] = slot
            count += 1
            left, bottom = (
                min(left, own_boxes[at + BOX_LEFT]),
                min(bottom, own_boxes[at + BOX_BOTTOM]),
            )
            width += own_boxes[at + BOX_RIGHT] - own_boxes[at + BOX_LEFT]
            height += own_boxes[at + BOX_TOP] - own_boxes[at + BOX_BOTTOM]
    return count, left, bottom, width / max(count, 1), height / max(count, 1)


@kernel
def _key_by_column(
    own_boxes: Doubles, entries: Ints, count: int, left: float, per_column: float
) -> int:
    last = 0
    for entry in range(count):
        at = BOX_DOUBLES * entries[2 * entry + 1]
        key = entries[2 * entry] = key_of((own_boxes[at + BOX_LEFT] - left) * per_column)
        last = max(last, key)
    return last


@kernel
def _key_by_band(
    own_boxes: Doubles, entries: Ints, count: int, bottom: float, per_band: float, out: Ints
) -> tuple[int, int]:
    made = last = 0
    for entry in range(count):
        slot = entries[2 * entry + 1]
        low = key_of((own_boxes[BOX_DOUBLES * slot + BOX_BOTTOM] - bottom) * per_band)
        high = key_of((own_boxes[BOX_DOUBLES * slot + BOX_TOP] - bottom) * per_band)
        for band in range(low, high + 1):
            out[2 * made], out[2 * made + 1] = band, slot
            made += 1
        last = max(last, high)
    return made, last


@kernel
def _list_boxes(
    own_boxes: Doubles, entries: Ints, count: int, left: float, per_column: float, bottom: float,
    per_band: float, boxes: Doubles, starts: Ints,
) -> None:  # fmt: skip
    """`starts` gets each one's first column, doubled and plus 1 in its lowest band, and last."""
    for entry in range(count):
        at = BOX_DOUBLES * entries[2 * entry + 1]
        for side in range(4):
            boxes[4 * entry + side] = own_boxes[at + side]
        lowest = key_of((own_boxes[at + BOX_BOTTOM] - bottom) * per_band) == entries[2 * entry]
        first = key_of((own_boxes[at + BOX_LEFT] - left) * per_column)
        starts[2 * entry] = 2 * first + (1 if lowest else 0)
        starts[2 * entry + 1] = key_of((own_boxes[at + BOX_RIGHT] - left) * per_column)
    entries[2 * count], starts[2 * count] = -1, 0


@kernel
def _sweep_bands(
    entries: Ints, boxes: Doubles, starts: Ints, entry: int, count: int, pairs: Ints, found: int,
    most: int,
) -> tuple[int, int]:  # fmt: skip
    """Adds pairs from an entry on, until there are more than `most`. It gives where it got to."""
    while entry < count and found <= most:
        band, slot, at = entries[2 * entry], entries[2 * entry + 1], 4 * entry
        left, bottom, right, top = boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]
        own, end = starts[2 * entry], 2 * starts[2 * entry + 1] + 1
        entry += 1
        other = entry
        while (entries[2 * other] == band) & (starts[2 * other] <= end):
            at = 4 * other
            pairs[2 * found], pairs[2 * found + 1] = slot, entries[2 * other + 1]
            # No branches: the processor would guess them wrongly. A pair counts in the first band
            # that has both.
            found += (
                (boxes[at] <= right)
                & (boxes[at + 2] >= left)
                & (boxes[at + 1] <= top)
                & (boxes[at + 3] >= bottom)
                & ((own | starts[2 * other]) & 1 != 0)
            )
            other += 1
    return entry, found
