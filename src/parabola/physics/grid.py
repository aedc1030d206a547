"""The broad phase: which boxes overlap a given one.

Each box goes into one cell, by its lower left corner, of the finest level whose cells are as
large as it is. One huge body among thousands of tiny ones therefore costs one more level.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf
from typing import Final

from .buffers import doubles, ints, more_doubles, more_ints
from .mover import Mover
from .native import Doubles, Ints

GRID_LEVELS: Final = 24
FARTHEST_CELL: Final = 1e9
# The integers kept for each entry.
NEXT_IN_BUCKET: Final = 0
NEXT_IN_LEVEL: Final = 1
CELL_X: Final = 2
CELL_Y: Final = 3
CELL_LEVEL: Final = 4
ENTRY_INTS: Final = 5


def _cell_of(coordinate: float, per_cell: float) -> int:
    cell: int = int(min(max(coordinate * per_cell, -FARTHEST_CELL), FARTHEST_CELL) + FARTHEST_CELL)
    return cell


@dataclass(slots=True, eq=False)
class Grid:
    """Entries are numbered from 1. Withdrawn ones are dropped by the next search to meet them."""

    entries: list[Mover] = field(default_factory=list)
    boxes: Doubles = field(default_factory=lambda: doubles(64))
    details: Ints = field(default_factory=lambda: ints(80))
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

    def insert(self, m: Mover, left: float, bottom: float, right: float, top: float) -> int:
        self.entries.append(m)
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
        x, y = _cell_of(left, 1.0 / cell), _cell_of(bottom, 1.0 / cell)
        bucket = (y * self.row + x + level * 7919) & self.mask
        at = 4 * entry
        self.boxes[at], self.boxes[at + 1] = left, bottom
        self.boxes[at + 2], self.boxes[at + 3] = right, top
        at = ENTRY_INTS * entry
        self.details[at + NEXT_IN_BUCKET] = self.buckets[bucket]
        self.details[at + NEXT_IN_LEVEL] = self.first_in_level[level]
        self.details[at + CELL_X], self.details[at + CELL_Y] = x, y
        self.details[at + CELL_LEVEL] = level
        self.buckets[bucket] = self.first_in_level[level] = entry
        self.count_in_level[level] += 1
        self.widest_in_level[level] = max(self.widest_in_level[level], size)
        self.levels = max(self.levels, level + 1)
        return entry

    def withdraw(self, entry: int) -> None:
        self.boxes[4 * entry] = inf
        self.count_in_level[self.details[ENTRY_INTS * entry + CELL_LEVEL]] -= 1

    def search(self, left: float, bottom: float, right: float, top: float) -> int:
        """Counts the boxes that overlap this one, and puts their places in `entries` in `found`."""
        if len(self.found) < len(self.entries):
            self.found = ints(2 * len(self.entries))
        count = 0
        cell = self.cell * 0.25
        for level in range(self.levels):
            cell *= 4.0
            population = self.count_in_level[level]
            if population == 0:
                continue
            first_x = last_x = first_y = last_y = 0
            by_cell = population > 4
            if by_cell:
                per_cell, widest = 1.0 / cell, self.widest_in_level[level]
                first_x, last_x = _cell_of(left - widest, per_cell), _cell_of(right, per_cell)
                first_y, last_y = _cell_of(bottom - widest, per_cell), _cell_of(top, per_cell)
                if (last_x - first_x + 1.0) * (last_y - first_y + 1.0) > population:
                    by_cell = False
                    last_x, last_y = first_x, first_y
            chain = NEXT_IN_BUCKET if by_cell else NEXT_IN_LEVEL
            for y in range(first_y, last_y + 1):
                for x in range(first_x, last_x + 1):
                    if by_cell:
                        entry = self.buckets[(y * self.row + x + level * 7919) & self.mask]
                    else:
                        entry = self.first_in_level[level]
                    before = 0
                    while entry:
                        box, at = 4 * entry, ENTRY_INTS * entry
                        following = self.details[at + chain]
                        if before and self.boxes[box] == inf:
                            self.details[before + chain] = following
                        else:
                            before = at
                        # Without short cuts, which the processor would guess wrongly.
                        if (
                            (self.boxes[box] <= right)
                            & (self.boxes[box + 2] >= left)
                            & (self.boxes[box + 1] <= top)
                            & (self.boxes[box + 3] >= bottom)
                        ) and (not by_cell or self._is_in(at, x, y, level)):
                            self.found[count] = entry - 1
                            count += 1
                        entry = following
        return count

    def _is_in(self, at: int, x: int, y: int, level: int) -> bool:
        return (
            self.details[at + CELL_X] == x
            and self.details[at + CELL_Y] == y
            and self.details[at + CELL_LEVEL] == level
        )
