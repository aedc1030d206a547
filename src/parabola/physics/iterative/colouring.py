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
from parabola.physics.iterative.tiles import Tiles

# An item that finds all of these taken, as on a plank under many balls, gets a batch to itself.
COLOURS: Final = 24
LONE_COLOUR: Final = COLOURS + 1
LAST_BIT: Final = 1 << COLOURS
# A bin holds the items of one tile, colour and kind. The seam counts as a last tile.
TILE_BINS: Final = ITEM_KINDS * LONE_COLOUR


@dataclass(slots=True, eq=False)
class Batches:
    index: Ints = field(default_factory=lambda: ints(INDEX_HEAD))
    lanes: Doubles = field(default_factory=lambda: aligned_doubles(1))
    bins: Ints = field(default_factory=lambda: ints(1))
    uncoloured: Ints = field(default_factory=lambda: ints(1))


def make_batches(
    batches: Batches, items: Ints, count: int, tiles: Tiles, batch_doubles: int
) -> None:
    if count == 0:
        for place in range(INDEX_HEAD):
            batches.index[place] = 0
        return
    if len(batches.bins) < TILE_BINS * (tiles.count + 1):
        batches.bins = ints(TILE_BINS * (tiles.count + 1))
    if len(batches.uncoloured) <= count:
        batches.uncoloured = ints(2 * count)
    taken: Ints = ints(tiles.slots + 1)
    _choose_colours(start_of(items), count, start_of(taken), start_of(batches.uncoloured))
    tiles.scattered += _count_bins(
        start_of(items), count, start_of(tiles.of_slot), tiles.count, tiles.reach,
        start_of(batches.bins),
    )  # fmt: skip
    total = _place_bins(start_of(batches.bins), tiles.count, start_of(batches.index))
    if INDEX_HEAD + BATCH_INTS * total > len(batches.index):
        room = total + total // 4
        index: Ints = ints(INDEX_HEAD + BATCH_INTS * room)
        for place in range(INDEX_HEAD):
            index[place] = batches.index[place]
        batches.index, batches.lanes = index, aligned_doubles(batch_doubles * room)
    _fill_batches(
        start_of(items), count, start_of(batches.bins), start_of(batches.index), tiles.slots
    )


@kernel
def _choose_colours(items: Ints, count: int, taken: Ints, uncoloured: Ints) -> None:
    """Those that had a colour keep it, since a pile settles only if their order stays the same.

    It has no branches, which the processor would guess wrongly. `taken` has a bit for each.
    """
    left = 0
    for at in range(0, ITEM_INTS * count, ITEM_INTS):
        colour = items[at + ITEM_COLOUR]
        taken[items[at + ITEM_A]] |= 1 << colour
        taken[items[at + ITEM_B]] |= 1 << colour
        uncoloured[left] = at
        left += (colour == 0) | (colour == LONE_COLOUR)
    for each in range(left):
        at, taken[0] = uncoloured[each], 0
        a, b = items[at + ITEM_A], items[at + ITEM_B]
        used = (taken[a] | taken[b] | 1) & (2 * LAST_BIT - 1)
        bit = (used + 1) & ~used
        taken[a] |= bit
        taken[b] |= bit
        items[at + ITEM_COLOUR] = (  # which bit that is
            (bit & 0x2AAAAAA != 0) + 2 * (bit & 0xCCCCCC != 0) + 4 * (bit & 0xF0F0F0 != 0)
            + 8 * (bit & 0x300FF00 != 0) + 16 * (bit & 0x3FF0000 != 0)
        )  # fmt: skip


@kernel
def _count_bins(items: Ints, count: int, tile_of: Ints, tiles: int, reach: int, bins: Ints) -> int:
    """Notes each item's bin where its place will be. It counts those whose slots are far apart."""
    for each in range(TILE_BINS * (tiles + 1)):
        bins[each] = 0
    half, scattered = (tiles + 1) // 2, 0
    for at in range(0, ITEM_INTS * count, ITEM_INTS):
        a, b, colour = items[at + ITEM_A], items[at + ITEM_B], items[at + ITEM_COLOUR]
        a, b = a if a != 0 else b, b if b != 0 else a
        low, high = min(tile_of[a], tile_of[b]), max(tile_of[a], tile_of[b])
        own = TILE_BINS * (tiles if (low < half) & (high >= half) else low)
        own = items[at + ITEM_PLACE] = own + ITEM_KINDS * (colour - 1) + items[at + ITEM_KIND]
        bins[own] += LANES if colour == LONE_COLOUR else 1
        scattered += abs(a - b) > reach
    return scattered


@kernel
def _place_bins(bins: Ints, tiles: int, index: Ints) -> int:
    """Gives each bin its first place, and each region its first batch. It counts the batches."""
    total = index[0] = 0
    for tile in range(tiles + 1):
        if tile == (tiles + 1) // 2:
            index[1] = total
        index[SEAM] = total
        for each in range(TILE_BINS * tile, TILE_BINS * (tile + 1)):
            lanes = bins[each]
            bins[each] = LANES * total
            total += (lanes + LANES - 1) // LANES
    index[SEAM + 1] = total
    return total


@kernel
def _fill_batches(items: Ints, count: int, bins: Ints, index: Ints, slots: int) -> None:
    """The slot after the last is the right region's ground, so that no two threads write to one."""
    for number in range(index[SEAM + 1]):
        batch = INDEX_HEAD + BATCH_INTS * number
        ground = BODY_DOUBLES * (slots + 1) if index[1] <= number < index[SEAM] else 0
        for empty in range(batch, batch + LANES):
            index[empty + BATCH_A] = index[empty + BATCH_B] = ground
            index[empty + BATCH_ROWS] = 0
    for at in range(0, ITEM_INTS * count, ITEM_INTS):
        own, colour = items[at + ITEM_PLACE], items[at + ITEM_COLOUR]
        place = items[at + ITEM_PLACE] = bins[own]
        bins[own] = place + (LANES if colour == LONE_COLOUR else 1)
        batch, lane = INDEX_HEAD + BATCH_INTS * (place // LANES), place % LANES
        index[batch + BATCH_COUNT] = lane + 1
        index[batch + BATCH_KIND], index[batch + BATCH_COLOUR] = items[at + ITEM_KIND], colour
        index[batch + BATCH_ROWS + lane] = items[at + ITEM_ROW]
        if items[at + ITEM_A] != 0:
            index[batch + BATCH_A + lane] = BODY_DOUBLES * items[at + ITEM_A]
        if items[at + ITEM_B] != 0:
            index[batch + BATCH_B + lane] = BODY_DOUBLES * items[at + ITEM_B]
