"""Graph colouring: sorting manifolds or links into batches in which no two share a body."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final

from parabola.native.buffers import aligned_doubles, ints
from parabola.native.c_types import Doubles, Ints, kernel, start_of
from parabola.physics.iterative.layout import (
    BATCH_A,
    BATCH_B,
    BATCH_COLOUR,
    BATCH_COUNT,
    BATCH_INTS,
    BATCH_KIND,
    BATCH_ROWS,
    BODY_DOUBLES,
    INDEX_HEAD,
    ITEM_A,
    ITEM_B,
    ITEM_COLOUR,
    ITEM_INTS,
    ITEM_KIND,
    ITEM_KINDS,
    ITEM_PLACE,
    ITEM_ROW,
    LANES,
    SEAM,
)

# An item that finds all of these taken, as on a plank under many balls, gets a batch to itself.
COLOURS: Final = 24
LONE_COLOUR: Final = COLOURS + 1
# A bin holds the items of one region, colour and kind.
REGION_BINS: Final = ITEM_KINDS * LONE_COLOUR
BINS: Final = 3 * REGION_BINS


@dataclass(slots=True, eq=False)
class Batches:
    index: Ints = field(default_factory=lambda: ints(INDEX_HEAD))
    lanes: Doubles = field(default_factory=lambda: aligned_doubles(1))
    bins: Ints = field(default_factory=lambda: ints(BINS))


def make_batches(
    batches: Batches, items: Ints, count: int, sides: Ints, slots: int, batch_doubles: int
) -> None:
    """`sides` has each slot's region. The slot after the last is the right region's ground."""
    if count == 0:
        for place in range(INDEX_HEAD):
            batches.index[place] = 0
        return
    taken: Ints = ints(slots + 1)
    _choose_colours(start_of(items), count, start_of(taken))
    total = _count_batches(
        start_of(items), count, start_of(sides), start_of(batches.bins), start_of(batches.index)
    )
    if INDEX_HEAD + BATCH_INTS * total > len(batches.index):
        room = total + total // 4
        index: Ints = ints(INDEX_HEAD + BATCH_INTS * room)
        for place in range(INDEX_HEAD):
            index[place] = batches.index[place]
        batches.index, batches.lanes = index, aligned_doubles(batch_doubles * room)
    _fill_batches(start_of(items), count, start_of(batches.bins), start_of(batches.index), slots)


@kernel
def _choose_colours(items: Ints, count: int, taken: Ints) -> None:
    """Those that had a colour keep it, since a pile settles only if their order stays the same."""
    for at in range(0, ITEM_INTS * count, ITEM_INTS):
        colour = items[at + ITEM_COLOUR]
        if 0 < colour <= COLOURS:
            taken[items[at + ITEM_A]] |= 1 << colour
            taken[items[at + ITEM_B]] |= 1 << colour
    for at in range(0, ITEM_INTS * count, ITEM_INTS):
        if not 0 < items[at + ITEM_COLOUR] <= COLOURS:
            a, b, colour = items[at + ITEM_A], items[at + ITEM_B], 1
            taken[0] = 0
            used = (taken[a] | taken[b]) >> 1
            while used & 1:
                used, colour = used >> 1, colour + 1
            items[at + ITEM_COLOUR] = colour
            if colour <= COLOURS:
                taken[a] |= 1 << colour
                taken[b] |= 1 << colour


@kernel
def _count_batches(items: Ints, count: int, sides: Ints, bins: Ints, index: Ints) -> int:
    """Notes each item's bin where its place will be, and each bin's first place."""
    for each in range(BINS):
        bins[each] = 0
    for at in range(0, ITEM_INTS * count, ITEM_INTS):
        a, b, colour = items[at + ITEM_A], items[at + ITEM_B], items[at + ITEM_COLOUR]
        side_a, side_b = sides[a if a != 0 else b], sides[b if b != 0 else a]
        own = REGION_BINS * (side_a if side_a == side_b else SEAM)
        own = items[at + ITEM_PLACE] = own + ITEM_KINDS * (colour - 1) + items[at + ITEM_KIND]
        bins[own] += LANES if colour == LONE_COLOUR else 1
    total = 0
    for region in range(SEAM + 1):
        index[region] = total
        for each in range(REGION_BINS * region, REGION_BINS * (region + 1)):
            lanes = bins[each]
            bins[each] = LANES * total
            total += (lanes + LANES - 1) // LANES
    index[SEAM + 1] = total
    return total


@kernel
def _fill_batches(items: Ints, count: int, bins: Ints, index: Ints, slots: int) -> None:
    for at in range(0, ITEM_INTS * count, ITEM_INTS):
        own = items[at + ITEM_PLACE]
        place = items[at + ITEM_PLACE] = bins[own]
        bins[own] = place + (LANES if items[at + ITEM_COLOUR] == LONE_COLOUR else 1)
        batch, lane = INDEX_HEAD + BATCH_INTS * (place // LANES), place & (LANES - 1)
        ground = BODY_DOUBLES * (slots + 1) if REGION_BINS <= own < 2 * REGION_BINS else 0
        if lane == 0:
            index[batch + BATCH_KIND] = items[at + ITEM_KIND]
            index[batch + BATCH_COLOUR] = items[at + ITEM_COLOUR]
            for empty in range(batch, batch + LANES):
                index[empty + BATCH_A] = index[empty + BATCH_B] = ground
                index[empty + BATCH_ROWS] = 0
        a, b = items[at + ITEM_A], items[at + ITEM_B]
        index[batch + BATCH_COUNT], index[batch + BATCH_ROWS + lane] = (
            lane + 1,
            items[at + ITEM_ROW],
        )
        index[batch + BATCH_A + lane] = BODY_DOUBLES * a if a != 0 else ground
        index[batch + BATCH_B + lane] = BODY_DOUBLES * b if b != 0 else ground
