"""The loops that stamp a swarm's members straight into the window's pixels.

A stamp is stored as blocks of 8 pixels, which a compiler blends with a few vector instructions.
Directions are counted round a diamond, not a circle, which needs no arctangent.
"""

from __future__ import annotations

from array import array
from dataclasses import dataclass
from typing import Final

from parabola.physics.native import (
    Bytes,
    Doubles,
    Ints,
    ReadOnlyDoubles,
    has_avx2,
    kernel,
    released,
    start_of,
)

BLOCK: Final = 8  # pixels
BLOCK_BYTES: Final = 32
BATCH: Final = 512  # members that are placed in one go, which stays in the processor's cache
FAR: Final = 1e9  # pixels; farther than any window is wide, and small enough for 32 bits


def can_use_avx2() -> bool:
    return has_avx2()


@dataclass(slots=True, eq=False)
class Sheet:
    """A stamp, `side` pixels square, at each of `turns` directions."""

    turns: int
    side: int
    starts: Ints  # the first block of each turn, then the number of blocks
    rows: Ints
    columns: Ints
    colors: Bytes  # premultiplied
    opacities: Bytes  # each pixel's, once for each of its four bytes


def cut_into_blocks(pictures: list[bytes], side: int) -> Sheet:
    """The sheet of square pictures, a picture for each turn, that have four bytes a pixel."""
    starts, rows, columns, colors = array("i"), array("i"), array("i"), bytearray()
    row: int
    column: int
    for picture in pictures:
        starts.append(len(rows))
        for row in range(side):
            line = picture[4 * side * row : 4 * side * (row + 1)]
            cover = line[3::4]
            for column in range(side - len(cover.lstrip(b"\0")), len(cover.rstrip(b"\0")), BLOCK):
                rows.append(row)
                columns.append(column)
                colors += line[4 * column : 4 * (column + BLOCK)].ljust(BLOCK_BYTES, b"\0")
    starts.append(len(rows))
    opacities = bytearray(colors)
    opacities[0::4] = opacities[1::4] = opacities[2::4] = colors[3::4]
    return Sheet(len(pictures), side, starts, rows, columns, colors, opacities)


@dataclass(slots=True, eq=False)
class Region:
    """The part of a surface that may be painted. Its rows are `pitch` pixels apart."""

    pixels: Bytes
    pitch: int
    left: int
    top: int
    right: int
    bottom: int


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
        i: int = 0
        while i < len(self.x):
            x: float = self.left + self.scale * (self.x[i] - self.vx[i] * self.lag)
            y: float = self.bottom - self.scale * (self.y[i] - self.vy[i] * self.lag)
            if left < x < right and top < y < bottom:
                turn: int = _turn(self.vx[i], self.vy[i], turns) if turns > 1 else 0
                found.append((x, y, turn, _opacity(self.now - self.born[i], self.fade)))
            i += step
        return found

    def stamp(self, sheet: Sheet, region: Region, first: int, end: int, step: int) -> None:
        """Paint members `first` to `end`, or one batch of them in every `step`."""
        columns: Ints = array("i", bytes(4 * BATCH))
        rows: Ints = array("i", bytes(4 * BATCH))
        chosen: Ints = array("i", bytes(4 * BATCH))
        corner: float = 0.5 - sheet.side / 2.0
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
                count = _choose(
                    start_of(chosen), start_of(columns), start_of(rows), count,
                    region.left - sheet.side, region.top - sheet.side, region.right, region.bottom,
                )  # fmt: skip
                k: int
                for k in range(count):
                    i: int = first + chosen[k]
                    column: int = columns[chosen[k]]
                    row: int = rows[chosen[k]]
                    opacity: int = 256
                    if self.fade > 0.0:
                        opacity = _opacity(self.now - self.born[i], self.fade)
                    if sheet.side == 1:
                        _blend_pixel(
                            start_of(region.pixels), 4 * (row * region.pitch + column),
                            start_of(sheet.colors), 0, opacity,
                        )  # fmt: skip
                        continue
                    turn: int = _turn(self.vx[i], self.vy[i], sheet.turns) if sheet.turns > 1 else 0
                    _stamp_one(
                        start_of(region.pixels), region.pitch,
                        region.left, region.top, region.right, region.bottom,
                        start_of(sheet.rows), start_of(sheet.columns),
                        start_of(sheet.colors), start_of(sheet.opacities),
                        sheet.starts[turn], sheet.starts[turn + 1], sheet.side,
                        column, row, opacity,
                    )  # fmt: skip
                first += BATCH * step


@kernel
def _turn(vx: float, vy: float, turns: int) -> int:
    """Which of `turns` directions is nearest that of (vx, vy). `turns` is a power of two."""
    rise: float = vy / (abs(vx) + abs(vy) + 1e-300)
    quarters: float = 2.0 - rise if vx < 0.0 else 4.0 + rise
    turn: int = int(quarters * turns * 0.25 + 0.5) if quarters > 0.0 else 0
    return turn & (turns - 1)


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
def _stamp_one(
    pixels: Bytes,
    pitch: int,
    left: int,
    top: int,
    right: int,
    bottom: int,
    rows: Ints,
    columns: Ints,
    colors: Bytes,
    opacities: Bytes,
    first: int,
    end: int,
    side: int,
    x: int,
    y: int,
    opacity: int,
) -> None:
    """Paint blocks `first` to `end`, with the stamp's top left corner at (x, y)."""
    block: int
    k: int
    whole: bool = x >= left and x + side + BLOCK <= right
    if whole and opacity == 256 and y >= top and y + side <= bottom:  # as most are
        for block in range(first, end):
            corner: int = 4 * ((y + rows[block]) * pitch + x + columns[block])
            _blend_block(pixels, corner, colors, opacities, block * BLOCK_BYTES)
        return
    for block in range(first, end):
        row: int = y + rows[block]
        if row < top or row >= bottom:
            continue
        column: int = x + columns[block]
        to: int = 4 * (row * pitch + column)
        at: int = block * BLOCK_BYTES
        if whole:
            for k in range(BLOCK_BYTES):
                rest: int = 256 - _scaled(opacities[at + k], opacity)
                pixels[to + k] = _scaled(colors[at + k], opacity) + _scaled(pixels[to + k], rest)
        else:
            for k in range(max(left - column, 0), min(right - column, BLOCK)):
                _blend_pixel(pixels, to + 4 * k, colors, at + 4 * k, opacity)


@kernel
def _blend_block(pixels: Bytes, to: int, colors: Bytes, opacities: Bytes, at: int) -> None:
    k: int
    for k in range(BLOCK_BYTES):
        pixels[to + k] = colors[at + k] + _scaled(pixels[to + k], 256 - opacities[at + k])


@kernel
def _blend_pixel(pixels: Bytes, to: int, colors: Bytes, at: int, opacity: int) -> None:
    k: int
    if opacity == 256 and colors[at + 3] == 255:
        for k in range(4):
            pixels[to + k] = colors[at + k]
    else:
        rest: int = 256 - _scaled(colors[at + 3], opacity)
        for k in range(4):
            pixels[to + k] = _scaled(colors[at + k], opacity) + _scaled(pixels[to + k], rest)


@kernel
def _scaled(byte: int, share: int) -> int:
    """`share` 256ths of a byte. The masks tell a compiler that 16 bits are enough."""
    return (byte * (share & 0x1FF) & 0xFFFF) >> 8
