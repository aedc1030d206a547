"""The swarm kernel: it steps every member, and keeps the steps that came near nothing."""

from __future__ import annotations

from math import sqrt
from typing import Final

from parabola.native.c_types import (
    Doubles,
    Ints,
    has_avx2,
    has_avx512,
    kernel,
    prefetch,
    released,
    start_of,
)
from parabola.physics.swarms.integrators import advance_chunk
from parabola.physics.swarms.kernel_layout import (
    CHUNK,
    CHUNK_KEPT,
    FLYING,
    LYING,
    NOTHING_NEAR,
    OBSTACLE_KIND,
    OBSTACLE_SHAPE,
    PARAM_BOUNDS,
    PARAM_ERROR,
    PARAM_GRID,
    PARAM_HULL,
    PARAM_RADIUS,
    PARAM_SPAN,
    STILL_OBSTACLE,
    YIELDING_OBSTACLE,
)

# Lets a member at rest, whose error is zero, pass the test of its step.
LEAST_SPEED: Final = 1e-100


def vector_sets() -> list[str]:
    """Those that this processor has, and that the kernels are built for. The widest is last."""
    return ["avx2", "avx512"][: 2 if has_avx512() else 1 if has_avx2() else 0]


@kernel
def _nearest_kind(
    x: float,
    y: float,
    across: float,
    up: float,
    radius: float,
    obstacles: Doubles,
    listed: Ints,
    first: int,
    last: int,
) -> int:
    """The kind of the first listed obstacle that a ball anywhere in this box might touch."""
    for index in range(first, last):
        at = listed[index]
        if (
            x + across + radius >= obstacles[at]
            and x - across - radius <= obstacles[at + 2]
            and y + up + radius >= obstacles[at + 1]
            and y - up - radius <= obstacles[at + 3]
        ):
            at += OBSTACLE_SHAPE
            dx, dy = x - obstacles[at], y - obstacles[at + 1]
            along = abs(dx * obstacles[at + 2] + dy * obstacles[at + 3]) - obstacles[at + 4]
            aside = abs(dy * obstacles[at + 2] - dx * obstacles[at + 3]) - obstacles[at + 5]
            along = along if along > 0.0 else 0.0
            aside = aside if aside > 0.0 else 0.0
            square = along * along + aside * aside
            reach = obstacles[at + 6] + radius
            if square <= (reach + across + up) * (reach + across + up) and sqrt(
                square
            ) <= reach + sqrt(across * across + up * up):
                kind: int = int(obstacles[at - OBSTACLE_SHAPE + OBSTACLE_KIND])
                return kind
    return NOTHING_NEAR


@kernel
def cell_along(coordinate: float, origin: float, per_unit: float, cells: int) -> int:
    place = (coordinate - origin) * per_unit
    cell: int = int(place if 0.0 < place < cells else 0.0 if place < cells else cells - 1.0)
    return cell


@kernel
def _keep_the_clear(
    x: Doubles,
    y: Doubles,
    vx: Doubles,
    vy: Doubles,
    perch: Ints,
    first: int,
    count: int,
    out: Doubles,
    params: Doubles,
) -> None:
    """Takes every step, and marks as kept those that stay well away from everything.

    `out` gets the old state, for `_commit` to put back: it is slow to store part of a vector.
    """
    bulge, tolerance = 0.25 * params[PARAM_SPAN], params[PARAM_ERROR]
    left, bottom = params[PARAM_BOUNDS], params[PARAM_BOUNDS + 1]
    right, top = params[PARAM_BOUNDS + 2], params[PARAM_BOUNDS + 3]
    hull_x, hull_y = params[PARAM_HULL], params[PARAM_HULL + 1]
    cosine, sine = params[PARAM_HULL + 2], params[PARAM_HULL + 3]
    half_width, half_height = params[PARAM_HULL + 4], params[PARAM_HULL + 5]
    radius = params[PARAM_HULL + 6] + params[PARAM_RADIUS]
    for i in range(count):
        member = first + i
        old_x, old_y, old_vx, old_vy = x[member], y[member], vx[member], vy[member]
        new_x, new_y = out[i], out[CHUNK + i]
        new_vx, new_vy, error = out[2 * CHUNK + i], out[3 * CHUNK + i], out[4 * CHUNK + i]
        gain = abs(new_vx - old_vx) + abs(new_vy - old_vy)
        stray = abs(new_x - old_x) + abs(new_y - old_y) + bulge * gain
        dx, dy = new_x - hull_x, new_y - hull_y
        along = abs(dx * cosine + dy * sine) - half_width
        aside = abs(dy * cosine - dx * sine) - half_height
        along = along if along > 0.0 else 0.0
        aside = aside if aside > 0.0 else 0.0
        clear = (
            (along * along + aside * aside > (radius + stray) * (radius + stray))
            & (error < tolerance * (abs(new_vx) + abs(new_vy) + gain))
            & (left < new_x - stray)
            & (new_x + stray < right)
            & (bottom < new_y - stray)
            & (new_y + stray < top)
            & (1.0 * perch[member] == FLYING)
        )
        x[member], y[member], vx[member], vy[member] = new_x, new_y, new_vx, new_vy
        out[i], out[CHUNK + i] = old_x, old_y
        out[2 * CHUNK + i], out[3 * CHUNK + i] = old_vx, old_vy
        out[CHUNK_KEPT + i] = 1.0 if clear else 0.0


@kernel
def _commit(
    x: Doubles,
    y: Doubles,
    vx: Doubles,
    vy: Doubles,
    perch: Ints,
    first: int,
    count: int,
    out: Doubles,
    params: Doubles,
    obstacles: Doubles,
    listed: Ints,
    starts: Ints,
    cells: int,
    flagged: Ints,
    flags: int,
) -> int:
    """Keeps each other step that met nothing, and flags the rest: negative if they may push."""
    bulge, radius, tolerance = 0.25 * params[PARAM_SPAN], params[PARAM_RADIUS], params[PARAM_ERROR]
    left, bottom = params[PARAM_BOUNDS], params[PARAM_BOUNDS + 1]
    right, top = params[PARAM_BOUNDS + 2], params[PARAM_BOUNDS + 3]
    for i in range(count):
        if out[CHUNK_KEPT + i] > 0.0:
            continue
        member = first + i
        new_x, new_y, new_vx, new_vy = x[member], y[member], vx[member], vy[member]
        old_x, old_y = out[i], out[CHUNK + i]
        old_vx, old_vy = out[2 * CHUNK + i], out[3 * CHUNK + i]
        x[member], y[member], vx[member], vy[member] = old_x, old_y, old_vx, old_vy
        if perch[member] != FLYING and perch[member] != LYING:
            continue
        middle_x, middle_y = 0.5 * (old_x + new_x), 0.5 * (old_y + new_y)
        across = 0.5 * abs(new_x - old_x) + bulge * abs(new_vx - old_vx)
        up = 0.5 * abs(new_y - old_y) + bulge * abs(new_vy - old_vy)
        kind = NOTHING_NEAR
        if cells == 1:
            kind = _nearest_kind(
                middle_x, middle_y, across, up, radius, obstacles, listed, 0, starts[1]
            )
        elif cells > 1:
            at = PARAM_GRID
            low_x = cell_along(middle_x - across - radius, params[at], params[at + 2], cells)
            high_x = cell_along(middle_x + across + radius, params[at], params[at + 2], cells)
            low_y = cell_along(middle_y - up - radius, params[at + 1], params[at + 3], cells)
            high_y = cell_along(middle_y + up + radius, params[at + 1], params[at + 3], cells)
            for row in range(low_y, high_y + 1):
                for cell in range(row * cells + low_x, row * cells + high_x + 1):
                    found = _nearest_kind(
                        middle_x,
                        middle_y,
                        across,
                        up,
                        radius,
                        obstacles,
                        listed,
                        starts[cell],
                        starts[cell + 1],
                    )
                    kind = found if found > kind else kind
        if perch[member] == LYING and kind <= STILL_OBSTACLE and old_vx == 0.0 and old_vy == 0.0:
            continue
        if (
            kind == NOTHING_NEAR
            and out[4 * CHUNK + i]
            <= tolerance * (abs(old_vx) + abs(old_vy) + abs(new_vx) + abs(new_vy) + LEAST_SPEED)
            and left < middle_x - across
            and middle_x + across < right
            and bottom < middle_y - up
            and middle_y + up < top
        ):
            x[member], y[member], vx[member], vy[member] = new_x, new_y, new_vx, new_vy
            perch[member] = FLYING
        else:
            flagged[flags] = -1 - member if kind == YIELDING_OBSTACLE else member
            flags += 1
    return flags


def fly_members(
    x: Doubles,
    y: Doubles,
    vx: Doubles,
    vy: Doubles,
    perch: Ints,
    flagged: Ints,
    force_table: Doubles,
    planets: int,
    params: Doubles,
    obstacles: Doubles,
    listed: Ints,
    starts: Ints,
    cells: int,
    out: Doubles,
    first: int,
    last: int,
) -> int:
    """Flies the members from first to last. The flagged are listed from `first` to the result."""
    flags = first
    with released:
        while first < last:
            count = last - first if last - first < CHUNK else CHUNK
            # The processor sees no pattern in reads that come so far apart.
            for ahead in range(first + 2 * CHUNK, first + 3 * CHUNK, 8):
                prefetch(x, ahead)
                prefetch(y, ahead)
                prefetch(vx, ahead)
                prefetch(vy, ahead)
                prefetch(perch, ahead)
            advance_chunk(
                start_of(x), start_of(y), start_of(vx), start_of(vy), first, count,
                start_of(force_table), planets, start_of(params), start_of(out),
            )  # fmt: skip
            _keep_the_clear(
                start_of(x), start_of(y), start_of(vx), start_of(vy), start_of(perch), first, count,
                start_of(out), start_of(params),
            )  # fmt: skip
            flags = _commit(
                start_of(x), start_of(y), start_of(vx), start_of(vy), start_of(perch), first, count,
                start_of(out), start_of(params), start_of(obstacles), start_of(listed),
                start_of(starts), cells, start_of(flagged), flags,
            )  # fmt: skip
            first += count
    return flags
