"""Solving a batch of links: the plain hinges and rods of a net or a cloth."""

from __future__ import annotations

from math import sqrt
from typing import Final

from parabola.native.c_types import (
    Doubles,
    Ints,
    gather_rows,
    kernel,
    padded,
    scatter_rows,
    stack_doubles,
    start_of,
)
from parabola.physics.iterative.batch_kernels import (
    a_less_b,
    both_ends,
    gather_ends,
    push_ends,
    twist_ends,
)
from parabola.physics.iterative.layout import (
    BATCH_COUNT,
    BATCH_INTS,
    BATCH_ROWS,
    BODY_DX,
    BODY_INVERSE_INERTIA,
    BODY_INVERSE_MASS,
    BODY_SPIN,
    BODY_TURN,
    BODY_VX,
    GATHERED,
    INDEX_HEAD,
    LANES,
    LINK_APART_X,
    LINK_APART_Y,
    LINK_AX,
    LINK_AY,
    LINK_BX,
    LINK_BY,
    LINK_FORCE_X,
    LINK_FORCE_Y,
    LINK_LENGTH,
    LINK_PER_STRETCH,
    SEAM,
    SHAPE_COSINE,
    SHAPE_SINE,
    SHAPE_X,
)
from parabola.physics.tolerances import TINY

# The runs of a batch begin with a link's own numbers, as they are in the world as the span begins.
# In the substeps its force is an impulse.
STRAND_PUSH_X: Final = LINK_FORCE_X * LANES
STRAND_PUSH_Y: Final = LINK_FORCE_Y * LANES
STRAND_MOBILITY_A: Final = STRAND_PUSH_Y + LANES  # inverse masses
STRAND_MOBILITY_B: Final = STRAND_MOBILITY_A + LANES
# These are as the substep begins.
STRAND_AX: Final = STRAND_MOBILITY_B + LANES
STRAND_AY: Final = STRAND_AX + LANES
STRAND_BX: Final = STRAND_AX + 2 * LANES
STRAND_BY: Final = STRAND_AX + 3 * LANES
STRAND_MASS_XX: Final = STRAND_AX + 4 * LANES
STRAND_MASS_XY: Final = STRAND_AX + 5 * LANES
STRAND_MASS_YY: Final = STRAND_AX + 6 * LANES
LINK_BATCH_DOUBLES: Final = STRAND_AX + 7 * LANES
# In the scratch space: the worst strain of each lane.
WORST_STRETCH: Final = 2 * GATHERED


def place_links(
    shapes: Doubles, motion: Doubles, links: Doubles, index: Ints, lanes: Doubles
) -> float:
    """Measures them all as the span begins, and gives the worst strain."""
    return _place_batches(
        start_of(shapes), start_of(motion), start_of(links), start_of(index), start_of(lanes)
    )


@kernel
def _place_batches(
    shapes: Doubles, motion: Doubles, links: Doubles, index: Ints, lanes: Doubles
) -> float:
    scratch: Doubles = stack_doubles(WORST_STRETCH + LANES)
    for number in range(index[SEAM + 1]):
        batch, start = INDEX_HEAD + BATCH_INTS * number, LINK_BATCH_DOUBLES * number
        _place_batch(shapes, motion, links, index, batch, lanes, start, scratch)
    strain = 0.0
    for lane in range(LANES):
        strain = max(strain, scratch[WORST_STRETCH + lane])
    return strain


@kernel
def _place_batch(
    shapes: Doubles, motion: Doubles, links: Doubles, index: Ints, batch: int, lanes: Doubles,
    start: int, scratch: Doubles,
) -> None:  # fmt: skip
    count = index[batch + BATCH_COUNT]
    for part in range(0, LINK_FORCE_X + 1, 4):
        gather_rows(links, part, index, batch + BATCH_ROWS, lanes, start + LANES * part, 4, count)
    gather_ends(motion, BODY_DX, 4, index, batch, scratch, 0)
    gather_ends(shapes, SHAPE_X, 4, index, batch, scratch, GATHERED)
    for lane in range(padded(count)):
        at, got = start + lane, GATHERED + lane
        mobility_a, mobility_b = both_ends(scratch, lane, BODY_INVERSE_MASS)
        lanes[at + STRAND_MOBILITY_A], lanes[at + STRAND_MOBILITY_B] = mobility_a, mobility_b
        a_cos, b_cos = both_ends(scratch, got, SHAPE_COSINE)
        a_sin, b_sin = both_ends(scratch, got, SHAPE_SINE)
        ax, ay = _arm(lanes, at + LINK_AX * LANES, a_cos, a_sin)
        bx, by = _arm(lanes, at + LINK_BX * LANES, b_cos, b_sin)
        lanes[at + LINK_AX * LANES] = lanes[at + STRAND_AX] = ax
        lanes[at + LINK_AY * LANES] = lanes[at + STRAND_AY] = ay
        lanes[at + LINK_BX * LANES] = lanes[at + STRAND_BX] = bx
        lanes[at + LINK_BY * LANES] = lanes[at + STRAND_BY] = by
        x, y = a_less_b(scratch, got, SHAPE_X)
        x, y = x + lanes[at + LINK_APART_X * LANES], y + lanes[at + LINK_APART_Y * LANES]
        lanes[at + LINK_APART_X * LANES], lanes[at + LINK_APART_Y * LANES] = x, y
        x, y = x + ax - bx, y + ay - by
        stretch = abs(sqrt(x * x + y * y) - lanes[at + LINK_LENGTH * LANES])
        strain = stretch * lanes[at + LINK_PER_STRETCH * LANES]
        scratch[WORST_STRETCH + lane] = max(scratch[WORST_STRETCH + lane], strain)


@kernel
def _arm(lanes: Doubles, anchor: int, cosine: float, sine: float) -> tuple[float, float]:
    x, y = lanes[anchor], lanes[anchor + LANES]
    return x * cosine - y * sine, x * sine + y * cosine


@kernel
def _turned(lanes: Doubles, anchor: int, radians: float) -> tuple[float, float]:
    """Turns an arm with no call to sin or cos. The angle is a series, but the length is exact."""
    square = radians * radians
    half = radians * (0.5 + square * (1.0 / 24.0 + square * (1.0 / 240.0)))
    scale = 1.0 / (1.0 + half * half)
    return _arm(lanes, anchor, (1.0 - half * half) * scale, 2.0 * half * scale)


@kernel
def scale_pushes(lanes: Doubles, start: int, count: int, factor: float) -> None:
    for lane in range(padded(count)):
        lanes[start + lane + STRAND_PUSH_X] *= factor
        lanes[start + lane + STRAND_PUSH_Y] *= factor


@kernel
def keep_forces(
    links: Doubles, index: Ints, batch: int, lanes: Doubles, start: int, per_h: float
) -> None:
    count = index[batch + BATCH_COUNT]
    scale_pushes(lanes, start, count, per_h)
    start += STRAND_PUSH_X
    scatter_rows(links, LINK_FORCE_X, index, batch + BATCH_ROWS, lanes, start, 2, count)


@kernel
def _twists(lanes: Doubles, at: int, x: float, y: float) -> tuple[float, float]:
    return (
        lanes[at + STRAND_AX] * y - lanes[at + STRAND_AY] * x,
        lanes[at + STRAND_BX] * y - lanes[at + STRAND_BY] * x,
    )


@kernel
def _pull_link(lanes: Doubles, at: int, x: float, y: float, scratch: Doubles, lane: int) -> None:
    on_a, on_b = _twists(lanes, at, x, y)
    push_ends(scratch, lane, x, y, lanes[at + STRAND_MOBILITY_A], lanes[at + STRAND_MOBILITY_B])
    twist_ends(scratch, lane, on_a, on_b)


@kernel
def warm_links(lanes: Doubles, start: int, count: int, scratch: Doubles) -> None:
    for lane in range(padded(count)):
        x, y = lanes[start + lane + STRAND_PUSH_X], lanes[start + lane + STRAND_PUSH_Y]
        _pull_link(lanes, start + lane, x, y, scratch, lane)


@kernel
def solve_links(
    lanes: Doubles, start: int, count: int, rods: bool, scratch: Doubles,
    bias_rate: float, mass_share: float, push_leak: float,
) -> None:  # fmt: skip
    """Measures each after the moves that have been gathered, and pushes against its error."""
    for lane in range(padded(count)):
        x, y = _aim_link(lanes, start + lane, rods, scratch, lane)
        _solve_link(
            lanes, start + lane, scratch, lane, True, bias_rate * x, bias_rate * y,
            mass_share, push_leak,
        )  # fmt: skip


@kernel
def relax_links(lanes: Doubles, start: int, count: int, scratch: Doubles) -> None:
    for lane in range(padded(count)):
        _solve_link(lanes, start + lane, scratch, lane, False, 0.0, 0.0, 1.0, 0.0)


@kernel
def _aim_link(
    lanes: Doubles, at: int, rods: bool, scratch: Doubles, lane: int
) -> tuple[float, float]:
    """Gives its error. The push that it has been given already is turned along with it."""
    push_x, push_y = lanes[at + STRAND_PUSH_X], lanes[at + STRAND_PUSH_Y]
    old_a, old_b = _twists(lanes, at, push_x, push_y)
    turned_a, turned_b = both_ends(scratch, lane, BODY_TURN)
    ax, ay = _turned(lanes, at + LINK_AX * LANES, turned_a)
    bx, by = _turned(lanes, at + LINK_BX * LANES, turned_b)
    lanes[at + STRAND_AX], lanes[at + STRAND_AY] = ax, ay
    lanes[at + STRAND_BX], lanes[at + STRAND_BY] = bx, by
    x, y = a_less_b(scratch, lane, BODY_DX)
    x += lanes[at + LINK_APART_X * LANES] + ax - bx
    y += lanes[at + LINK_APART_Y * LANES] + ay - by

    # How a push at the anchors changes their relative velocity.
    mobility_a, mobility_b = lanes[at + STRAND_MOBILITY_A], lanes[at + STRAND_MOBILITY_B]
    turn_a, turn_b = both_ends(scratch, lane, BODY_INVERSE_INERTIA)
    xx = mobility_a + mobility_b + turn_a * ay * ay + turn_b * by * by
    xy = -turn_a * ax * ay - turn_b * bx * by
    yy = mobility_a + mobility_b + turn_a * ax * ax + turn_b * bx * bx
    if rods:
        # A rod pushes only along itself.
        length, per_length = lanes[at + LINK_LENGTH * LANES], 1.0 / (sqrt(x * x + y * y) + TINY)
        nx, ny = x * per_length, y * per_length
        mass = 1.0 / (xx * nx * nx + 2.0 * xy * nx * ny + yy * ny * ny + TINY)
        xx, xy, yy = mass * nx * nx, mass * nx * ny, mass * ny * ny
        x, y, along = x - length * nx, y - length * ny, push_x * nx + push_y * ny
        push_ends(scratch, lane, along * nx - push_x, along * ny - push_y, mobility_a, mobility_b)
        push_x = lanes[at + STRAND_PUSH_X] = along * nx
        push_y = lanes[at + STRAND_PUSH_Y] = along * ny
    else:
        scale = 1.0 / (xx * yy - xy * xy + TINY * TINY)
        xx, xy, yy = scale * yy, -scale * xy, scale * xx
    lanes[at + STRAND_MASS_XX], lanes[at + STRAND_MASS_XY] = xx, xy
    lanes[at + STRAND_MASS_YY] = yy
    on_a, on_b = _twists(lanes, at, push_x, push_y)
    twist_ends(scratch, lane, on_a - old_a, on_b - old_b)
    return x, y


@kernel
def _solve_link(
    lanes: Doubles, at: int, scratch: Doubles, lane: int, soft: bool, bias_x: float, bias_y: float,
    mass_share: float, push_leak: float,
) -> None:  # fmt: skip
    spin_a, spin_b = both_ends(scratch, lane, BODY_SPIN)
    vx, vy = a_less_b(scratch, lane, BODY_VX)
    vx += spin_b * lanes[at + STRAND_BY] - spin_a * lanes[at + STRAND_AY]
    vy += spin_a * lanes[at + STRAND_AX] - spin_b * lanes[at + STRAND_BX]
    if soft:
        vx, vy = vx + bias_x, vy + bias_y
    x = -(lanes[at + STRAND_MASS_XX] * vx + lanes[at + STRAND_MASS_XY] * vy)
    y = -(lanes[at + STRAND_MASS_XY] * vx + lanes[at + STRAND_MASS_YY] * vy)
    if soft:
        x = mass_share * x - push_leak * lanes[at + STRAND_PUSH_X]
        y = mass_share * y - push_leak * lanes[at + STRAND_PUSH_Y]
    lanes[at + STRAND_PUSH_X] += x
    lanes[at + STRAND_PUSH_Y] += y
    _pull_link(lanes, at, x, y, scratch, lane)
