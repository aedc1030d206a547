"""How far apart two shapes are, and where they touch."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf, sqrt
from typing import Final

from parabola.common.vec import norm
from parabola.physics.collision.manifold import find_points
from parabola.physics.collision.shape_pair import (
    ShapePair,
    begin_pair,
    has_arc,
    is_outlined,
    place_colliders,
    shape_skin,
    sliver_between,
)
from parabola.physics.state.body_state import (
    VANISH_BORDER,
    BodyState,
    is_round,
    size_of,
)
from parabola.physics.tolerances import (
    PUSH_LOOKAHEAD,
    ROUNDING,
    SKIN,
    STILL_ACCELERATION,
    STILL_SPEED,
    TINY,
    TOUCHING,
)

# Sides at a smaller angle than this, in radians, make one face of the two shapes' sum.
PARALLEL: Final = 1e-12
# At a smaller angle than this, a hit is reported at the middle of a side and not at its corner.
FLUSH: Final = 1e-9


@dataclass(slots=True, eq=False)
class Gap:
    """The result of a measurement, and the world's tick, which scales its tolerances."""

    dt: float
    pair: ShapePair
    distance: float = 0.0  # negative for an overlap
    nx: float = 0.0  # the unit normal, from b towards a
    ny: float = 1.0
    bend: float = 0.0  # the curvature of the way round b: zero along a flat
    opening: float = 0.0  # relative speed along the normal
    sliding: float = 0.0  # and along the normal turned clockwise
    over: bool = True  # false when a is beside a one-way ledge
    overlapping: bool = False  # the last sweep began with one inside the other
    # Sharp corners: faces this near to the farthest compete, and the one being left fastest wins.
    tie: float = 0.0
    effort: int = 0  # of all sweeps of colliders, in the units of EXACT_EFFORT
    any_clear_face: bool = False
    # Where two outlines touch.
    x: float = 0.0
    y: float = 0.0
    # Bounds for a sweep: on the distance between the centres and its rates, and on any speed.
    most_distance: float = 0.0
    most_speed: float = 0.0
    most_acceleration: float = 0.0
    most_jerk: float = 0.0
    fastest: float = 0.0


def time_to_fall(height: float, speed: float, acceleration: float) -> float:
    """When height + speed*t + acceleration*t^2/2 next falls to zero."""
    discriminant = speed * speed - 2.0 * acceleration * height
    if speed < 0.0:
        return 2.0 * height / (sqrt(discriminant) - speed) if discriminant >= 0.0 else inf
    return (speed + sqrt(discriminant)) / -acceleration if acceleration < 0.0 else inf


def needs_outlines(a: BodyState, b: BodyState) -> bool:
    """Whether the pair is measured by its colliders. Leaving the world needs only the bounds."""
    return (is_outlined(a) or is_outlined(b)) and not (b.edge and a.border == VANISH_BORDER)


def skin_between(a: BodyState, b: BodyState) -> float:
    if needs_outlines(a, b):
        return shape_skin(a, b)
    min_extent = a.min_extent if b.fixed else min(a.min_extent, b.min_extent)
    size = b.half_width + b.half_height + b.radius + a.half_width + a.half_height
    return SKIN * min_extent + ROUNDING * (abs(a.x) + abs(a.y) + abs(b.x) + abs(b.y) + size) + TINY


def still_speed(a: BodyState, b: BodyState, dt: float) -> float:
    speeds = abs(a.svx) + abs(a.svy) + abs(b.svx) + abs(b.svy)
    if a.turns or b.turns:
        speeds += abs(a.sw) * size_of(a) + abs(b.sw) * size_of(b)
    return STILL_SPEED * speeds + STILL_ACCELERATION * (a.pull + b.pull) * dt


def still_acceleration(a: BodyState, b: BodyState) -> float:
    return STILL_ACCELERATION * (a.pull + b.pull)


def opening_acceleration(a: BodyState, b: BodyState, gap: Gap) -> float:
    along = gap.nx * (a.sax - b.sax) + gap.ny * (a.say - b.say)
    return along + gap.sliding * gap.sliding * gap.bend


def extent(body: BodyState, nx: float, ny: float) -> float:
    """Half the width of its rectangle along a direction, without the radius."""
    return body.half_width * abs(nx * body.cosine + ny * body.sine) + body.half_height * abs(
        ny * body.cosine - nx * body.sine
    )


def measure(a: BodyState, b: BodyState, offset_x: float, offset_y: float, gap: Gap) -> None:
    """Measures the gap between the sampled states."""
    if needs_outlines(a, b):
        _measure_outlines(a, b, offset_x, offset_y, gap)
        return
    dx, dy = a.sx - b.sx - offset_x, a.sy - b.sy - offset_y
    vx, vy = a.svx - b.svx, a.svy - b.svy
    gap.over = True
    gap.bend = 0.0
    if b.edge or b.one_way:
        nx, ny = 0.0 - b.sine, b.cosine
        depth = extent(a, nx, ny) + a.radius
        if b.edge and a.border == VANISH_BORDER:
            depth = -depth
        if b.one_way:
            footing = extent(a, ny, -nx) if a.overhang else 0.0
            gap.over = abs(dx * ny - dy * nx) <= b.half_width + footing
        gap.distance = dx * nx + dy * ny - b.half_height - b.radius - depth
        gap.nx, gap.ny = nx, ny
    elif is_round(a) and is_round(b):
        _around_point(dx, dy, vx, vy, a.radius + b.radius, gap)
    else:
        _around_polygon(a, b, dx, dy, gap)
    gap.opening = vx * gap.nx + vy * gap.ny
    gap.sliding = vx * gap.ny - vy * gap.nx


def _measure_outlines(
    a: BodyState, b: BodyState, offset_x: float, offset_y: float, gap: Gap
) -> None:
    """The nearest of their colliders. Farther apart than the smaller's size may give infinity."""
    margin = min(size_of(a), size_of(b)) + gap.tie
    count = begin_pair(gap.pair, a, b, offset_x, offset_y, margin)
    nearest, least = 0, inf
    for index in range(count if count > 1 else 0):
        measure_colliders(gap, index, margin)
        if gap.distance < least:
            nearest, least = index, gap.distance
    gap.distance, gap.over = inf, False
    if count:
        measure_colliders(gap, nearest, margin)


def measure_colliders(gap: Gap, index: int, margin: float) -> None:
    """Measures one of the pairs of colliders that `begin_pair` found."""
    pair = gap.pair
    a, b = pair.a, pair.b
    pair.tie = max(gap.tie, TOUCHING * pair.skin)
    pair.points.clear()
    place_colliders(pair, index)
    curved = has_arc(pair)
    find_points(pair, margin if curved or b.one_way else pair.tie)
    gap.distance, gap.nx, gap.ny = inf, 0.0, 1.0
    if not curved:
        way = -1.0 if pair.flipped else 1.0
        gap.distance, gap.nx, gap.ny = pair.distance, way * pair.nx, way * pair.ny
    gap.opening = (a.svx - b.svx) * gap.nx + (a.svy - b.svy) * gap.ny
    gap.over, gap.bend, gap.sliding = len(pair.points) > 0 or not b.one_way, 0.0, 0.0
    gap.x, gap.y = a.sx, a.sy
    least = inf
    for point in pair.points:
        if point.distance < least:
            least = point.distance
            gap.opening, gap.sliding, gap.x, gap.y = point.opening, point.sliding, point.x, point.y
            if curved:
                gap.distance, gap.nx, gap.ny = point.distance, point.nx, point.ny


def _around_point(dx: float, dy: float, vx: float, vy: float, radius: float, gap: Gap) -> None:
    length = sqrt(dx * dx + dy * dy)
    gap.distance = length - radius
    if length > 0.0:
        gap.bend = 1.0 / length
        gap.nx, gap.ny = dx * gap.bend, dy * gap.bend
        return
    speed = norm(vx, vy)
    if speed > 0.0:
        gap.nx, gap.ny = vx / speed, vy / speed
    else:
        gap.nx, gap.ny = 0.0, 1.0


def _around_polygon(a: BodyState, b: BodyState, dx: float, dy: float, gap: Gap) -> None:
    """The distance from a point to the sum of both rectangles, which has up to eight faces."""
    radius = a.radius + b.radius
    sliver = sliver_between(a, b) - radius
    sharp = radius == 0.0
    # At rest, the way it is being pushed decides between faces.
    wish_x = a.svx - b.svx + (a.sax - b.sax) * PUSH_LOOKAHEAD * gap.dt
    wish_y = a.svy - b.svy + (a.say - b.say) * PUSH_LOOKAHEAD * gap.dt
    farthest = -inf
    best = -inf
    least = inf
    for choosing in range(2 if sharp else 1):
        for axis in range(4):
            body = b if axis < 2 else a
            if is_round(body):
                continue
            nx, ny = (0.0 - body.sine, body.cosine) if axis % 2 == 0 else (body.cosine, body.sine)
            along = dx * nx + dy * ny
            if along < 0.0:
                nx, ny, along = 0.0 - nx, 0.0 - ny, -along
            own = extent(a, nx, ny)
            if own == 0.0 and body is a and sharp and b.min_extent == 0.0:
                # With no width at all, a bar would slip through where two walls meet.
                own = sliver
            apart = along - max(own + extent(b, nx, ny), sliver)
            if choosing:
                leaving = wish_x * nx + wish_y * ny
                if apart >= least and leaving > best:
                    best = leaving
                    gap.distance, gap.nx, gap.ny = apart, nx, ny
            elif apart > farthest:
                farthest = apart
                gap.distance, gap.nx, gap.ny = apart - radius, nx, ny
        least = (min(farthest, 0.0) if gap.any_clear_face else farthest) - gap.tie
    if sharp or farthest <= 0.0:
        return
    # Beyond either end of the face, the nearest thing is the corner there.
    middle, half = 0.0, 0.0
    for side in range(4):
        body = b if side < 2 else a
        length = body.half_width if side % 2 == 0 else body.half_height
        ux, uy = (body.cosine, body.sine) if side % 2 == 0 else (-body.sine, body.cosine)
        out, across = ux * gap.nx + uy * gap.ny, length * (ux * gap.ny - uy * gap.nx)
        if abs(out) < PARALLEL:
            half += abs(across)
        else:
            middle += across if out > 0.0 else -across
    aside = dx * gap.ny - dy * gap.nx - middle
    if abs(aside) > half:
        aside = aside - half if aside > 0.0 else aside + half
        dx, dy = farthest * gap.nx + aside * gap.ny, farthest * gap.ny - aside * gap.nx
        _around_point(dx, dy, 0.0, 0.0, radius, gap)


def touch_point(a: BodyState, b: BodyState, gap: Gap) -> tuple[float, float]:
    """Where two touching shapes meet: for a face on a face, the middle of what they share."""
    if needs_outlines(a, b):
        return gap.x, gap.y
    nx, ny = gap.nx, gap.ny
    if is_round(a):
        return a.sx - nx * a.radius, a.sy - ny * a.radius
    depth = extent(a, nx, ny) + a.radius
    centre, half = _facing_side(a, -nx, -ny)
    centre = -centre
    if half > 0.0 and not b.edge:
        other, other_half = _facing_side(b, nx, ny)
        other += (b.sx - a.sx) * ny - (b.sy - a.sy) * nx
        low, high = max(centre - half, other - other_half), min(centre + half, other + other_half)
        centre = min(max(0.5 * (low + high), centre - half), centre + half)
    return a.sx - nx * depth + ny * centre, a.sy - ny * depth - nx * centre


def _facing_side(body: BodyState, nx: float, ny: float) -> tuple[float, float]:
    """The middle and half length, across the direction, of the side or corner that faces it."""
    out, across = nx * body.cosine + ny * body.sine, ny * body.cosine - nx * body.sine
    if abs(out) < FLUSH:
        return 0.0, body.half_width
    if abs(across) < FLUSH:
        return 0.0, body.half_height
    along_width = body.half_width if out > 0.0 else -body.half_width
    along_height = body.half_height if across > 0.0 else -body.half_height
    return along_width * across - along_height * out, 0.0
