"""The broad phase: which boxes overlap a given one.

Each box goes into one cell, by its lower left corner, of the finest level whose cells are as
large as it is. One huge body among thousands of tiny ones therefore costs one more level.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf
from typing import Final

from parabola.native.buffers import doubles, ints, more_doubles, more_ints
from parabola.native.c_types import Doubles, Ints
from parabola.physics.state.body_state import BodyState
from parabola.physics.tolerances import FARTHEST_CELL

GRID_LEVELS: Final = 24
# The integers kept for each entry.
NEXT_IN_BUCKET: Final = 0
NEXT_IN_LEVEL: Final = 1
CELL_KEY: Final = 2
ENTRY_INTS: Final = 3


def cell_of(coordinate: float, per_cell: float) -> int:
    cell: int = int(min(max(coordinate * per_cell, -FARTHEST_CELL), FARTHEST_CELL) + FARTHEST_CELL)
    return cell


@dataclass(slots=True, eq=False)
class HashGrid:
    """Entries are numbered from 1. Withdrawn ones are given a box that nothing overlaps."""

    entries: list[BodyState] = field(default_factory=list)
    boxes: Doubles = field(default_factory=lambda: doubles(64))
    details: Ints = field(default_factory=lambda: ints(48))
    buckets: Ints = field(default_factory=lambda: ints(1))
    first_in_level: Ints = field(default_factory=lambda: ints(GRID_LEVELS))
    count_in_level: Ints = field(default_factory=lambda: ints(GRID_LEVELS))
    widest_in_level: Doubles = field(default_factory=lambda: doubles(GRID_LEVELS))
    levels: int = 0
    cell: float = 1.0
    mask: int = 0
    row: int = 1
    found: Ints = field(default_factory=lambda: ints(16))

    def reset(self, expected: int, cell: float) -> None:
        size = 16
        self.row = 5
        while size < 2 * expected:
            size *= 4
            self.row = 2 * self.row + 1
        self.buckets = ints(size)
        self.mask = size - 1
        for level in range(self.levels):
            self.first_in_level[level] = self.count_in_level[level] = 0
            self.widest_in_level[level] = 0.0
        self.levels = 0
        self.cell = cell
        self.entries.clear()

    def insert(self, body: BodyState, left: float, bottom: float, right: float, top: float) -> int:
        self.entries.append(body)
        entry = len(self.entries)
        if 4 * entry + 4 > len(self.boxes):
            self.boxes = more_doubles(self.boxes, 4 * entry + 4)
        if ENTRY_INTS * (entry + 1) > len(self.details):
            self.details = more_ints(self.details, ENTRY_INTS * (entry + 1))
        size = max(right - left, top - bottom)
        level = 0
        cell = self.cell
        while cell < size and level < GRID_LEVELS - 1:
            cell *= 4.0
            level += 1
        x, y = cell_of(left, 1.0 / cell), cell_of(bottom, 1.0 / cell)
        place = y * self.row + x + level * 7919
        bucket = place & self.mask
        at = 4 * entry
        self.boxes[at], self.boxes[at + 1] = left, bottom
        self.boxes[at + 2], self.boxes[at + 3] = right, top
        at = ENTRY_INTS * entry
        self.details[at + NEXT_IN_BUCKET] = self.buckets[bucket]
        self.details[at + NEXT_IN_LEVEL] = self.first_in_level[level]
        self.details[at + CELL_KEY] = (place & 0x3FFFFFF) * 32 + level
        self.buckets[bucket] = self.first_in_level[level] = entry
        self.count_in_level[level] += 1
        self.widest_in_level[level] = max(self.widest_in_level[level], size)
        self.levels = max(self.levels, level + 1)
        return entry

    def withdraw(self, entry: int) -> None:
        self.boxes[4 * entry] = inf
        self.count_in_level[self.details[ENTRY_INTS * entry + CELL_KEY] & 31] -= 1

    def search(self, left: float, bottom: float, right: float, top: float) -> int:
        """Counts the boxes that overlap this one, and puts their places in `entries` in `found`."""
        if len(self.found) <= len(self.entries):
            self.found = ints(2 * len(self.entries))
        count = 0
        cell = self.cell * 0.25
        for level in range(self.levels):
            cell *= 4.0
            population = self.count_in_level[level]
            if population == 0:
                continue
            if population > 4:
                per_cell, widest = 1.0 / cell, self.widest_in_level[level]
                first_x, last_x = cell_of(left - widest, per_cell), cell_of(right, per_cell)
                first_y, last_y = cell_of(bottom - widest, per_cell), cell_of(top, per_cell)
                across = last_x - first_x + 1
                if across < self.row and across * (last_y - first_y + 1.0) <= population:
                    for y in range(first_y, last_y + 1):
                        start = y * self.row + first_x + level * 7919
                        for place in range(start, start + across):
                            key = (place & 0x3FFFFFF) * 32 + level
                            entry = self.buckets[place & self.mask]
                            while entry:
                                # No branches: the processor would guess them wrongly.
                                box, at = 4 * entry, ENTRY_INTS * entry
                                self.found[count] = entry - 1
                                count += (
                                    (self.boxes[box] <= right)
                                    & (self.boxes[box + 2] >= left)
                                    & (self.boxes[box + 1] <= top)
                                    & (self.boxes[box + 3] >= bottom)
                                    & (self.details[at + CELL_KEY] == key)
                                )
                                entry = self.details[at + NEXT_IN_BUCKET]
                    continue
            count = self._search_level(level, count, left, bottom, right, top)
        return count

    def _search_level(
        self, level: int, count: int, left: float, bottom: float, right: float, top: float
    ) -> int:
        entry, before = self.first_in_level[level], 0
        while entry:
            box, at = 4 * entry, ENTRY_INTS * entry
            if before and self.boxes[box] == inf:
                self.details[before + NEXT_IN_LEVEL] = self.details[at + NEXT_IN_LEVEL]
            else:
                before = at
            if (
                self.boxes[box] <= right
                and self.boxes[box + 2] >= left
                and self.boxes[box + 1] <= top
                and self.boxes[box + 3] >= bottom
            ):
                self.found[count] = entry - 1
                count += 1
            entry = self.details[at + NEXT_IN_LEVEL]
        return count
