"""A swarm's free flight, on arrays. The build compiles this once more for AVX2."""

from __future__ import annotations

from math import sqrt
from typing import Final

from .curves import CHART_AIR, CHART_DRAG, CHART_PLANETS, curve_step
from .native import Doubles, Ints, has_avx2, kernel, released, start_of

CHUNK: Final = 256

# A member's perch: one of these, or the id of the body that it is stuck to.
FLYING: Final = 0
LYING: Final = -1
ON_BORDER: Final = -2
DOOMED: Final = -3

# The brief for one span. With linear drag alone: dx = GLIDE*v + FALL*a, and v' = KEEP*v + GLIDE*a.
BRIEF_SPAN: Final = 0
BRIEF_KEEP: Final = 1
BRIEF_GLIDE: Final = 2
BRIEF_FALL: Final = 3
BRIEF_AX: Final = 4
BRIEF_AY: Final = 5
BRIEF_RADIUS: Final = 6
BRIEF_ERROR: Final = 7  # negative sends every member to the careful path
BRIEF_BOUNDS: Final = 8  # left, bottom, right, top: beyond them is the border's business
BRIEF_GRID: Final = 12  # left, bottom, and cells per unit across and up
BRIEF_SWELL: Final = 16  # exp(drag*span/8), or 0 unless there is one planet and it is fixed
BRIEF_PLANET: Final = 17  # its velocity
BRIEF_HULL: Final = 19  # a shape, laid out as an obstacle's, that holds all the obstacles
BRIEF_DOUBLES: Final = 26
# In place of an error: this member's step has been kept.
KEPT: Final = -1.0
# With this factor the orbit kernel's error estimate stays above its true error.
ORBIT_ERROR: Final = 0.06

# An obstacle: its box, its centre, cosine and sine, half width and height, radius plus travel.
OBSTACLE_SHAPE: Final = 4
OBSTACLE_KIND: Final = 11
OBSTACLE_DOUBLES: Final = 12
NOTHING_NEAR: Final = 0
STILL_OBSTACLE: Final = 1
MOVING_OBSTACLE: Final = 2
YIELDING_OBSTACLE: Final = 3


def avx2_available() -> bool:
    return has_avx2()


@kernel
def _glide(
    x: Doubles,
    y: Doubles,
    vx: Doubles,
    vy: Doubles,
    first: int,
    count: int,
    brief: Doubles,
    out: Doubles,
) -> None:
    keep, glide = brief[BRIEF_KEEP], brief[BRIEF_GLIDE]
    fall_x, fall_y = brief[BRIEF_FALL] * brief[BRIEF_AX], brief[BRIEF_FALL] * brief[BRIEF_AY]
    gain_x, gain_y = glide * brief[BRIEF_AX], glide * brief[BRIEF_AY]
    for i in range(count):
        out[i] = x[first + i] + (glide * vx[first + i] + fall_x)
        out[CHUNK + i] = y[first + i] + (glide * vy[first + i] + fall_y)
        out[2 * CHUNK + i] = keep * vx[first + i] + gain_x
        out[3 * CHUNK + i] = keep * vy[first + i] + gain_y
        out[4 * CHUNK + i] = 0.0


@kernel
def _curve(
    x: Doubles,
    y: Doubles,
    vx: Doubles,
    vy: Doubles,
    first: int,
    count: int,
    chart: Doubles,
    planets: int,
    air: bool,
    h: float,
    out: Doubles,
) -> None:
    for i in range(count):
        old_x, old_y, old_vx, old_vy = x[first + i], y[first + i], vx[first + i], vy[first + i]
        _, _, bend_x, bend_y, gain_x, gain_y, _, _, error = curve_step(
            chart, planets, air, h, old_x, old_y, old_vx, old_vy
        )
        out[i] = old_x + h * (old_vx + h * bend_x)
        out[CHUNK + i] = old_y + h * (old_vy + h * bend_y)
        out[2 * CHUNK + i] = old_vx + h * gain_x
        out[3 * CHUNK + i] = old_vy + h * gain_y
        out[4 * CHUNK + i] = error


@kernel
def _orbit(
    x: Doubles,
    y: Doubles,
    vx: Doubles,
    vy: Doubles,
    first: int,
    count: int,
    chart: Doubles,
    brief: Doubles,
    out: Doubles,
) -> None:
    """Flight about one planet that moves evenly, by Albrecht's sixth-order Nystrom method.

    That takes no velocities at its stages, so the drag is removed first: the position from the
    planet times exp(drag*t/2) obeys an equation without it.
    """
    h, drag, at = brief[BRIEF_SPAN], chart[CHART_DRAG], CHART_PLANETS
    hh, core, strength = h * h, 1.5 * chart[at + 1], abs(chart[at])
    start_x, start_y, end_x, end_y = chart[at + 2], chart[at + 3], chart[at + 12], chart[at + 13]
    planet_vx, planet_vy = brief[BRIEF_PLANET], brief[BRIEF_PLANET + 1]
    e1 = brief[BRIEF_SWELL]
    e2 = e1 * e1
    e3, e4 = e2 * e1, e2 * e2
    half, shrink, spring = 0.5 * drag, 1.0 / e4, 0.25 * drag * drag * hh
    # Each stage's constants, with h*h already in them.
    g0 = chart[at] * hh
    g1, g2, g3, g4 = g0 * e3, g0 * e3 * e3, g0 * e3 * e3 * e3, g0 * e4 * e4 * e4
    ax0, ay0 = hh * (brief[BRIEF_AX] - drag * planet_vx), hh * (brief[BRIEF_AY] - drag * planet_vy)
    ax1, ax2, ax3, ax4 = ax0 * e1, ax0 * e2, ax0 * e3, ax0 * e4
    ay1, ay2, ay3, ay4 = ay0 * e1, ay0 * e2, ay0 * e3, ay0 * e4
    uniform, per_h, hurry = abs(ax0) + abs(ay0), 1.0 / h, spring * 4.0
    for i in range(count):
        px, py = x[first + i] - start_x, y[first + i] - start_y
        ux = h * (vx[first + i] - planet_vx + half * px)
        uy = h * (vy[first + i] - planet_vy + half * py)
        first_square = px * px + py * py + 1e-120
        radius = sqrt(first_square)
        # Written so that the division need not wait for the root.
        per_cube = 1.0 / (first_square * first_square) * radius
        s = spring - g0 * per_cube
        x0, y0 = s * px + ax0, s * py + ay0
        qx, qy = px + 0.25 * ux + 0.03125 * x0, py + 0.25 * uy + 0.03125 * y0
        square = qx * qx + qy * qy + 1e-120
        s = spring - g1 / (square * square) * sqrt(square)
        x1, y1 = s * qx + ax1, s * qy + ay1
        qx = px + 0.5 * ux - x0 * (1 / 24) + x1 * (1 / 6)
        qy = py + 0.5 * uy - y0 * (1 / 24) + y1 * (1 / 6)
        square = qx * qx + qy * qy + 1e-120
        s = spring - g2 / (square * square) * sqrt(square)
        x2, y2 = s * qx + ax2, s * qy + ay2
        qx = px + 0.75 * ux + 0.09375 * x0 + 0.125 * x1 + 0.0625 * x2
        qy = py + 0.75 * uy + 0.09375 * y0 + 0.125 * y1 + 0.0625 * y2
        square = qx * qx + qy * qy + 1e-120
        s = spring - g3 / (square * square) * sqrt(square)
        x3, y3 = s * qx + ax3, s * qy + ay3
        qx = px + ux + x1 * (3 / 7) - x2 * (1 / 14) + x3 * (1 / 7)
        qy = py + uy + y1 * (3 / 7) - y2 * (1 / 14) + y3 * (1 / 7)
        square = qx * qx + qy * qy + 1e-120
        s = spring - g4 / (square * square) * sqrt(square)
        x4, y4 = s * qx + ax4, s * qy + ay4
        qx = shrink * (px + (ux + (7.0 * x0 + 24.0 * x1 + 6.0 * x2 + 8.0 * x3) * (1 / 90)))
        qy = shrink * (py + (uy + (7.0 * y0 + 24.0 * y1 + 6.0 * y2 + 8.0 * y3) * (1 / 90)))
        gain_x = (7.0 * (x0 + x4) + 32.0 * (x1 + x3) + 12.0 * x2) * (1 / 90)
        gain_y = (7.0 * (y0 + y4) + 32.0 * (y1 + y3) + 12.0 * y2) * (1 / 90)
        out[i], out[CHUNK + i] = end_x + qx, end_y + qy
        out[2 * CHUNK + i] = planet_vx + (shrink * per_h * (ux + gain_x) - half * qx)
        out[3 * CHUNK + i] = planet_vy + (shrink * per_h * (uy + gain_y) - half * qy)
        # The square of the share of its way round that the step takes it.
        turn = (
            (ux * ux + uy * uy) * radius + strength * hh + uniform * first_square
        ) * per_cube + hurry
        error = ORBIT_ERROR * turn * turn * turn * per_h * (abs(x0) + abs(y0))
        out[4 * CHUNK + i] = error if first_square > core else 1e300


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
    brief: Doubles,
) -> None:
    """Keeps the steps that stay well away from everything. With no branches, it vectorises."""
    bulge, tolerance = 0.25 * brief[BRIEF_SPAN], brief[BRIEF_ERROR]
    left, bottom = brief[BRIEF_BOUNDS], brief[BRIEF_BOUNDS + 1]
    right, top = brief[BRIEF_BOUNDS + 2], brief[BRIEF_BOUNDS + 3]
    hull_x, hull_y = brief[BRIEF_HULL], brief[BRIEF_HULL + 1]
    cosine, sine = brief[BRIEF_HULL + 2], brief[BRIEF_HULL + 3]
    half_width, half_height = brief[BRIEF_HULL + 4], brief[BRIEF_HULL + 5]
    radius = brief[BRIEF_HULL + 6] + brief[BRIEF_RADIUS]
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
        x[member] = new_x if clear else old_x
        y[member] = new_y if clear else old_y
        vx[member], vy[member] = new_vx if clear else old_vx, new_vy if clear else old_vy
        out[4 * CHUNK + i] = KEPT if clear else error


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
    brief: Doubles,
    obstacles: Doubles,
    listed: Ints,
    starts: Ints,
    cells: int,
    flagged: Ints,
    flags: int,
) -> int:
    """Keeps each other step that met nothing, and flags the rest: negative if they may push."""
    bulge, radius, tolerance = 0.25 * brief[BRIEF_SPAN], brief[BRIEF_RADIUS], brief[BRIEF_ERROR]
    left, bottom = brief[BRIEF_BOUNDS], brief[BRIEF_BOUNDS + 1]
    right, top = brief[BRIEF_BOUNDS + 2], brief[BRIEF_BOUNDS + 3]
    for i in range(count):
        if out[4 * CHUNK + i] == KEPT:
            continue
        member = first + i
        old_x, old_y, old_vx, old_vy = x[member], y[member], vx[member], vy[member]
        new_x, new_y, new_vx, new_vy = (
            out[i],
            out[CHUNK + i],
            out[2 * CHUNK + i],
            out[3 * CHUNK + i],
        )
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
            at = BRIEF_GRID
            low_x = cell_along(middle_x - across - radius, brief[at], brief[at + 2], cells)
            high_x = cell_along(middle_x + across + radius, brief[at], brief[at + 2], cells)
            low_y = cell_along(middle_y - up - radius, brief[at + 1], brief[at + 3], cells)
            high_y = cell_along(middle_y + up + radius, brief[at + 1], brief[at + 3], cells)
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
            <= tolerance * (abs(old_vx) + abs(old_vy) + abs(new_vx) + abs(new_vy) + 1e-100)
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


@kernel
def _advance_chunk(
    x: Doubles,
    y: Doubles,
    vx: Doubles,
    vy: Doubles,
    first: int,
    count: int,
    chart: Doubles,
    planets: int,
    brief: Doubles,
    out: Doubles,
) -> None:
    h, air = brief[BRIEF_SPAN], chart[CHART_AIR] != 0.0
    # Spelling out the common cases lets the compiler unroll the planets and vectorise.
    if planets == 0 and not air:
        _glide(x, y, vx, vy, first, count, brief, out)
    elif planets == 0:
        _curve(x, y, vx, vy, first, count, chart, 0, True, h, out)
    elif planets == 1 and not air and brief[BRIEF_SWELL] > 0.0:
        _orbit(x, y, vx, vy, first, count, chart, brief, out)
    elif planets == 2 and not air:
        _curve(x, y, vx, vy, first, count, chart, 2, False, h, out)
    else:
        _curve(x, y, vx, vy, first, count, chart, planets, air, h, out)


def fly_members(
    x: Doubles,
    y: Doubles,
    vx: Doubles,
    vy: Doubles,
    perch: Ints,
    flagged: Ints,
    chart: Doubles,
    planets: int,
    brief: Doubles,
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
            _advance_chunk(
                start_of(x), start_of(y), start_of(vx), start_of(vy), first, count,
                start_of(chart), planets, start_of(brief), start_of(out),
            )  # fmt: skip
            _keep_the_clear(
                start_of(x), start_of(y), start_of(vx), start_of(vy), start_of(perch), first, count,
                start_of(out), start_of(brief),
            )  # fmt: skip
            flags = _commit(
                start_of(x), start_of(y), start_of(vx), start_of(vy), start_of(perch), first, count,
                start_of(out), start_of(brief), start_of(obstacles), start_of(listed),
                start_of(starts), cells, start_of(flagged), flags,
            )  # fmt: skip
            first += count
    return flags
