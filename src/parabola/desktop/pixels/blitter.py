"""The loops that stamp a swarm's members, or a batch of bodies, straight into the window's pixels.

Directions are counted round a diamond, not a circle, which needs no arctangent.
"""

from __future__ import annotations

from array import array
from dataclasses import dataclass
from math import fmod, isfinite
from typing import Final

from parabola.desktop.pixels.sprite_sheet import (
    BLOCK,
    Region,
    SpriteSheet,
    blend_pixel,
    block_offsets,
    stamp_one,
)
from parabola.native.c_types import (
    Bytes,
    Doubles,
    Ints,
    ReadOnlyDoubles,
    Small,
    Words,
    has_avx2,
    kernel,
    prefetch,
    released,
    start_of,
)

BATCH: Final = 512  # members that are placed in one go, which stays in the processor's cache
# Marking waits on memory, so it takes a few members at a time, and asks for others this far ahead.
MARK_BATCH: Final = 32
MARK_AHEAD: Final = 256
FAR: Final = 1e9  # pixels; farther than any window is wide, and small enough for 32 bits


def can_use_avx2() -> bool:
    return has_avx2()


@dataclass(slots=True, eq=False)
class Members:
    """A swarm as it lies in the window: see `DrawList.swarm`."""

    x: Doubles
    y: Doubles
    vx: Doubles
    vy: Doubles
    born: ReadOnlyDoubles
    scale: float
    left: float
    bottom: float
    lag: float
    now: float
    fade: float

    def showing(
        self, left: float, top: float, right: float, bottom: float, step: int, turns: int
    ) -> list[tuple[float, float, int, int]]:
        """Of every `step`th member, those in a box: x, y, turn, and opacity out of 256."""
        found = []
        xs: Doubles = self.x
        ys: Doubles = self.y
        vxs: Doubles = self.vx
        vys: Doubles = self.vy
        scale, lag, fade = self.scale, self.lag, self.fade
        i: int = 0
        count: int = len(xs)
        while i < count:
            vx, vy = vxs[i], vys[i]
            x = self.left + scale * (xs[i] - vx * lag)
            y = self.bottom - scale * (ys[i] - vy * lag)
            if left < x < right and top < y < bottom:
                turn: int = int(_quarters(vx, vy) * (turns * 0.25) + 0.5) if turns > 1 else 0
                opacity: int = _opacity(self.now - self.born[i], fade) if fade else 256
                found.append((x, y, turn & (turns - 1), opacity))
            i += step
        return found

    def stamp(self, sheet: SpriteSheet, region: Region, step: int) -> None:
        """Paint the members, or one batch of them in every `step`."""
        columns: Ints = array("i", bytes(4 * BATCH))
        rows: Ints = array("i", bytes(4 * BATCH))
        turns: Ints = array("i", bytes(4 * BATCH))
        chosen: Ints = array("i", bytes(4 * BATCH))
        offsets: Ints = block_offsets(sheet, region.pitch)
        corner: float = 0.5 - sheet.side / 2.0
        first: int = 0
        end: int = len(self.x)
        with released:
            while first < end:
                count: int = min(BATCH, end - first)
                _place(
                    start_of(columns), start_of(self.x), start_of(self.vx), first, count,
                    self.left + corner, self.scale, self.lag,
                )  # fmt: skip
                _place(
                    start_of(rows), start_of(self.y), start_of(self.vy), first, count,
                    self.bottom + corner, -self.scale, self.lag,
                )  # fmt: skip
                if sheet.turns > 1:
                    _turn_all(
                        start_of(turns), start_of(self.vx), start_of(self.vy), first, count,
                        sheet.turns,
                    )  # fmt: skip
                count = _choose(
                    start_of(chosen), start_of(columns), start_of(rows), count,
                    region.left - sheet.side, region.top - sheet.side, region.right, region.bottom,
                )  # fmt: skip
                k: int
                for k in range(count):
                    i: int = chosen[k]
                    opacity: int = 256
                    if self.fade > 0.0:
                        opacity = _opacity(self.now - self.born[first + i], self.fade)
                    if sheet.side == 1:
                        blend_pixel(
                            start_of(region.pixels), rows[i] * region.pitch + columns[i],
                            start_of(sheet.colors),
                            len(sheet.colors) - BLOCK, opacity,
                        )  # fmt: skip
                        continue
                    stamp_one(
                        start_of(region.pixels), region.pitch,
                        region.left, region.top, region.right, region.bottom,
                        start_of(sheet.rows), start_of(sheet.columns), start_of(offsets),
                        start_of(sheet.colors),
                        sheet.starts[turns[i]], sheet.starts[turns[i] + 1], sheet.side,
                        columns[i], rows[i], opacity,
                    )  # fmt: skip
                first += BATCH * step

    def mark(self, marks: Bytes, region: Region, first: int, end: int) -> None:
        """Set a byte for each pixel that one of members `first` to `end` is on.

        `marks` has a first one for all that are outside the region, and then one for each pixel.
        """
        columns: Ints = array("i", bytes(4 * MARK_BATCH))
        rows: Ints = array("i", bytes(4 * MARK_BATCH))
        with released:
            while first < end:
                count: int = min(MARK_BATCH, end - first)
                ahead: int
                for ahead in range(first + MARK_AHEAD, first + MARK_AHEAD + MARK_BATCH, 8):
                    prefetch(self.x, ahead)
                    prefetch(self.y, ahead)
                    prefetch(self.vx, ahead)
                    prefetch(self.vy, ahead)
                _place(
                    start_of(columns), start_of(self.x), start_of(self.vx), first, count,
                    self.left - region.left, self.scale, self.lag,
                )  # fmt: skip
                _place(
                    start_of(rows), start_of(self.y), start_of(self.vy), first, count,
                    self.bottom - region.top, -self.scale, self.lag,
                )  # fmt: skip
                _mark_all(
                    start_of(marks), start_of(columns), start_of(rows), count,
                    region.right - region.left, region.bottom - region.top,
                )  # fmt: skip
                first += MARK_BATCH


def fill_rows(region: Region, top: int, bottom: int, rgb: int) -> None:
    """Colour these rows of a region."""
    row: int
    for row in range(max(top, region.top), min(bottom, region.bottom)):
        _fill_run(
            start_of(region.pixels), row * region.pitch + region.left, region.right - region.left,
            rgb,
        )  # fmt: skip


def fill_marked(marks: Bytes, region: Region, rgb: int) -> None:
    """Colour the pixels that `Members.mark` has marked."""
    width: int = region.right - region.left
    row: int
    for row in range(region.top, region.bottom):
        _fill_row(
            start_of(region.pixels), row * region.pitch + region.left,
            start_of(marks), (row - region.top) * width, width, rgb,
        )  # fmt: skip


def stamp_poses(sheet: SpriteSheet, region: Region, poses: Doubles, centres: Doubles) -> None:
    """Paint a stamp at each x, y and angle. `centres` has the x and y of each turn's centre."""
    offsets: Ints = block_offsets(sheet, region.pitch)
    body: int
    for body in range(len(poses) // 3):
        angle: float = poses[3 * body + 2]
        angle = angle if abs(angle) < 360.0 else fmod(angle, 360.0)
        turn: int = int(angle * sheet.turns / 360.0 + sheet.turns + 0.5)
        turn %= sheet.turns
        x: float = poses[3 * body] - centres[2 * turn]
        y: float = poses[3 * body + 1] - centres[2 * turn + 1]
        if (
            region.left - sheet.side < x < region.right
            and region.top - sheet.side < y < region.bottom
        ):
            column: int = int(x)
            row: int = int(y)
            stamp_one(
                start_of(region.pixels), region.pitch,
                region.left, region.top, region.right, region.bottom,
                start_of(sheet.rows), start_of(sheet.columns), start_of(offsets),
                start_of(sheet.colors),
                sheet.starts[turn], sheet.starts[turn + 1], sheet.side, column, row, 256,
            )  # fmt: skip


def all_finite(poses: Doubles) -> bool:
    finite: bool = True
    i: int
    for i in range(len(poses)):
        finite = finite & isfinite(poses[i])
    return finite


@kernel
def _quarters(vx: float, vy: float) -> float:
    """The direction of (vx, vy) in quarter turns, from 1 to 5. NaN gives 0."""
    rise: float = vy / (abs(vx) + abs(vy) + 1e-300)
    quarters: float = 2.0 - rise if vx < 0.0 else 4.0 + rise
    return quarters if quarters > 0.0 else 0.0


@kernel
def _turn_all(found: Ints, vx: Doubles, vy: Doubles, first: int, count: int, turns: int) -> None:
    """Which of `turns` directions is nearest that of each of a batch. It is a power of two."""
    i: int
    for i in range(count):
        found[i] = int(_quarters(vx[first + i], vy[first + i]) * (turns * 0.25) + 0.5)
        found[i] &= turns - 1


@kernel
def _opacity(age: float, fade: float) -> int:
    if not (fade > 0.0 and age > 0.0):
        return 256
    opacity: int = int(256.0 - 256.0 * age / fade) if age < fade else 0
    return opacity


@kernel
def _place(
    pixels: Ints,
    pos: Doubles,
    vel: Doubles,
    first: int,
    count: int,
    origin: float,
    scale: float,
    lag: float,
) -> None:
    """The pixels that a batch of members are at, along one axis."""
    i: int
    for i in range(count):
        # Shifted to be positive, so that `int` rounds down. NaN lands far away.
        at: float = origin + scale * (pos[first + i] - vel[first + i] * lag) + FAR
        at = at if at > 0.0 else 0.0
        at = at if at < 2.0 * FAR else 0.0
        pixels[i] = int(at)
        pixels[i] -= 1_000_000_000


@kernel
def _choose(
    chosen: Ints, xs: Ints, ys: Ints, count: int, left: int, top: int, right: int, bottom: int
) -> int:
    """List those that are inside a box, with no branch for the processor to guess wrong."""
    found: int = 0
    i: int
    for i in range(count):
        chosen[found] = i
        found += (xs[i] > left) & (xs[i] < right) & (ys[i] > top) & (ys[i] < bottom)
    return found


@kernel
def _mark_all(marks: Bytes, xs: Ints, ys: Ints, count: int, width: Small, height: Small) -> None:
    """It overwrites `xs`. Finding the places in a loop of their own lets that vectorise."""
    i: int
    for i in range(count):
        inside: bool = (xs[i] >= 0) & (xs[i] < width) & (ys[i] >= 0) & (ys[i] < height)
        row: Small = ys[i] if inside else 0
        column: Small = xs[i] if inside else -1
        xs[i] = row * width + column + 1
    for i in range(count):
        marks[xs[i]] = 1


@kernel
def _fill_run(pixels: Words, to: int, count: int, rgb: int) -> None:
    k: int
    for k in range(count):
        pixels[to + k] = rgb


@kernel
def _fill_row(pixels: Words, to: int, marks: Bytes, at: int, count: int, rgb: int) -> None:
    k: int
    for k in range(count):
        pixels[to + k] = pixels[to + k] * (1 - marks[at + k + 1]) + rgb * marks[at + k + 1]
