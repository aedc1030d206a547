"""Numbering a large crowd so that neighbours have slots that are near each other.

A run of slots, or tile, then fits the processor's first cache while its contacts are solved, and
the two halves that two threads take share almost no memory. All of this depends on the crowd
alone and never on the machine, since it changes the order of the constraints.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf, sqrt
from typing import Final

from parabola.native.buffers import ints
from parabola.native.c_types import Ints
from parabola.physics.iterative.layout import INDEX_HEAD, SEAM
from parabola.physics.iterative.radix_sort import Entries, key_of, reserve_entries, sort_entries
from parabola.physics.state.body_state import BodyState, size_of
from parabola.physics.state.kept_manifolds import KeptManifolds, slot_in
from parabola.physics.tolerances import TINY

TILE_SLOTS: Final = 384
# With fewer manifolds and links than this, a crowd is one tile.
TILED_ITEMS: Final = 1500
# It is sorted afresh when more than this share of those join slots that are far apart.
SCATTERED_SHARE: Final = 0.1


@dataclass(slots=True, eq=False)
class Tiles:
    slots: int = 0
    count: int = 1  # or else even: the left region's, and then the right's
    slot_of: Ints = field(default_factory=lambda: ints(1))  # each body, in the crowd's list
    of_slot: Ints = field(default_factory=lambda: ints(1))
    regions: Ints = field(default_factory=lambda: ints(INDEX_HEAD))  # the first slot of each
    reach: int = 0  # slots farther apart than this are not neighbours
    scattered: int = 0  # the items that join such slots
    table: Entries = field(default_factory=Entries)


def number_bodies(
    tiles: Tiles, bodies: list[BodyState], kept: KeptManifolds, body_in: Ints
) -> None:
    """They keep the last span's order. `body_in` gets each slot's place in `bodies`."""
    count, table = len(bodies), tiles.table
    reserve_entries(table, count)
    if len(tiles.slot_of) < count:
        tiles.slot_of = ints(2 * count)
    for index in range(count):
        last = slot_in(kept, bodies[index]) if count > TILE_SLOTS else 0
        table.entries[2 * index] = last if last != 0 else len(kept.ids)
        table.entries[2 * index + 1] = index
    if count > TILE_SLOTS:
        sort_entries(table, count, len(kept.ids))
        if kept.scattered:
            _sort_by_place(table, bodies)
    for slot in range(1, count + 1):
        index = body_in[slot] = table.entries[2 * slot - 1]
        tiles.slot_of[index] = slot
    for index in range(count):
        bodies[index].slot = tiles.slot_of[index]


def _sort_by_place(table: Entries, bodies: list[BodyState]) -> None:
    """Along the crowd's longer side, in strips as wide as a body, which a tremble leaves alone."""
    left, bottom, right, top, width = inf, inf, -inf, -inf, 0.0
    for body in bodies:
        left, right, width = min(left, body.x), max(right, body.x), width + size_of(body)
        bottom, top = min(bottom, body.y), max(top, body.y)
    per_strip, last = len(bodies) / (2.0 * width + TINY), 0
    for at in range(0, 2 * len(bodies), 2):
        body = bodies[table.entries[at + 1]]
        along = body.x - left if right - left >= top - bottom else body.y - bottom
        table.entries[at] = key_of(along * per_strip)
        last = max(last, table.entries[at])
    sort_entries(table, len(bodies), last)


def cut_into_tiles(tiles: Tiles, slots: int, items: int) -> None:
    count = 2 * (slots // (2 * TILE_SLOTS) + 1) if items >= TILED_ITEMS else 1
    size = (slots + count - 1) // count
    # Even in order, the neighbours in a square crowd are about its side apart.
    reach: int = int(4.0 * sqrt(slots))
    tiles.slots, tiles.count, tiles.reach, tiles.scattered = slots, count, max(reach, size), 0
    if len(tiles.of_slot) <= slots:
        tiles.of_slot = ints(2 * slots)
    for tile in range(count):
        for slot in range(tile * size + 1, min((tile + 1) * size, slots) + 1):
            tiles.of_slot[slot] = tile
    tiles.regions[0], tiles.regions[1] = 1, min((count + 1) // 2 * size, slots) + 1
    tiles.regions[SEAM] = tiles.regions[SEAM + 1] = slots + 1


def is_scattered(tiles: Tiles, items: int) -> bool:
    return tiles.scattered > SCATTERED_SHARE * items
