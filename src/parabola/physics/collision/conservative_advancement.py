"""The time of impact of bodies that turn, or that are made of colliders.

Nothing can touch until some vertex reaches the separating line. Each vertex's height over that
line is known to its second derivative, and the third has a bound, which gives a leap that is safe
at any speed or spin. Vertices in lasting contact are left out, and the rest still watched.
"""

from __future__ import annotations

from math import inf, sqrt

from parabola.common.vec import norm
from parabola.physics.collision.arc_sides import arc_side
from parabola.physics.collision.contact_points import (
    point_acceleration,
    relative_motion,
    same_feature,
)
from parabola.physics.collision.distance import (
    Gap,
    still_acceleration,
    still_speed,
    time_to_fall,
)
from parabola.physics.collision.filtering import SOLID
from parabola.physics.collision.manifold import find_axis, find_points
from parabola.physics.collision.shape_pair import (
    ShapePair,
    begin_pair,
    between_centres,
    has_arc,
    height_over,
    place_along,
    place_colliders,
)
from parabola.physics.geometry.colliders import ARC, HALF_PLANE, Collider, Vertex
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.constraint_state import FACE, Constraint, ContactPoint
from parabola.physics.state.path import sample
from parabola.physics.tolerances import LOOSENESS, PASSING_STRIDE, SWEEP_STEPS


def shapes_time_of_impact(
    a: BodyState, b: BodyState, offset_x: float, offset_y: float, kind: int, time: float, gap: Gap
) -> float:
    """The first moment from `time` on at which a meets b, or infinity."""
    pair, end = gap.pair, min(a.t1, b.t1)
    sample(a, time)
    sample(b, time)
    gap.overlapping = False
    _bound_motion(a, b, offset_x, offset_y, end - time, gap)
    first = inf
    for index in range(begin_pair(pair, a, b, offset_x, offset_y, gap.fastest * (end - time))):
        first = min(first, _advance(gap, index, kind, time, min(end, first)))
    return first


def _bound_motion(
    a: BodyState, b: BodyState, offset_x: float, offset_y: float, left: float, gap: Gap
) -> None:
    """Bounds the distance between the centres and its rates, and the speed of any vertex."""
    gap.most_jerk = a.jerk + b.jerk
    gap.most_acceleration = norm(a.sax - b.sax, a.say - b.say) + left * gap.most_jerk
    gap.most_speed = norm(a.svx - b.svx, a.svy - b.svy) + left * gap.most_acceleration
    apart = norm(a.sx - b.sx - offset_x, a.sy - b.sy - offset_y)
    gap.most_distance = apart + left * gap.most_speed
    # Either is seen from the other's frame, which carries far things round fast.
    arm_a = gap.most_distance + b.arm if a.shaped else a.arm
    arm_b = gap.most_distance + a.arm if b.shaped else b.arm
    gap.fastest = gap.most_speed + a.turn_rate * max(arm_a, a.arm) + b.turn_rate * max(arm_b, b.arm)


def lasting_contact(a: BodyState, b: BodyState, point: ContactPoint) -> Constraint | None:
    for constraint in a.constraints:
        known = constraint.point
        between = constraint.a is b or constraint.b is b
        if known is not None and between and same_feature(known, point):
            return constraint
    return None


def _lies_flat(pair: ShapePair) -> bool:
    """Whether the colliders' lasting contacts leave nothing else of them that could touch.

    That takes one that is round, or two that are apart. Where corners meet, two make one pivot.
    """
    count, x, y = 0, 0.0, 0.0
    for constraint in pair.a.constraints:
        point = constraint.point
        if point is not None and (
            (point.own is pair.first and point.other is pair.second)
            or (point.own is pair.second and point.other is pair.first)
        ):
            apart = abs(point.vertex.world_x - x) + abs(point.vertex.world_y - y)
            if point.feature != FACE or (
                count and apart > LOOSENESS * pair.skin + 2.0 * pair.radius
            ):
                return True
            count, x, y = count + 1, point.vertex.world_x, point.vertex.world_y
    return False


def _rests_on(body: BodyState, vertex: Vertex, base: Vertex) -> bool:
    for constraint in body.constraints:
        point = constraint.point
        if point is not None and point.vertex is vertex and point.base is base:
            return True
    return False


def is_arriving(point: ContactPoint, pair: ShapePair) -> bool:
    """Whether a touching point calls for an impact or a lasting contact."""
    a, b = pair.a, pair.b
    slow, curving = still_speed(a, b, pair.dt), point_acceleration(point, a, b)
    if point.opening < -slow and point.opening * point.opening > 4.0 * curving * pair.skin:
        return True
    # On curved paths it is cheaper to keep a contact that bears nothing than to watch it.
    watched = a.jerk + b.jerk + a.turn_jerk * a.arm + b.turn_jerk * b.arm > 0.0
    return point.opening <= slow and curving < (0.5 if watched else -1.0) * still_acceleration(a, b)


def _advance(gap: Gap, index: int, kind: int, time: float, end: float) -> float:
    pair = gap.pair
    a, b = pair.a, pair.b
    for _ in range(SWEEP_STEPS):
        sample(a, time)
        sample(b, time)
        place_colliders(pair, index)
        gap.effort += 30 + 10 * (len(pair.first.vertices) + len(pair.second.vertices))
        curved = has_arc(pair)
        if not curved:
            if _lies_flat(pair):
                return inf
            find_axis(pair)
        wait = _wait_for_touch(gap, kind, curved) if curved or pair.distance <= pair.skin else inf
        if wait == 0.0:
            return time if time <= end else inf
        if curved:
            leap = _leap_to_arc(gap, end - time)
        elif b.one_way and pair.distance <= pair.skin and len(pair.points) == 0:
            stride = max(-pair.distance, PASSING_STRIDE * pair.first.max_extent + pair.tie)
            leap = stride / gap.fastest if gap.fastest > 0.0 else inf
        else:
            leap = _leap_to_axis(gap, end - time)
        if time + min(leap, wait) > end:
            return inf
        # While a slow point crosses the skin, a fast one may arrive from farther off.
        if wait <= leap:
            return time + wait
        if time + leap == time:
            return time
        time += leap
    return time


def _wait_for_touch(gap: Gap, kind: int, curved: bool) -> float:
    """How soon a point that is already within the skin arrives, or infinity if none does."""
    pair = gap.pair
    pair.points.clear()
    find_points(pair, pair.skin)
    if not (curved or pair.b.one_way) and pair.distance < -pair.tie:
        gap.overlapping = True
        if kind != SOLID:
            return 0.0
    wait = inf
    for point in pair.points:
        inside = point.distance < -pair.tie
        gap.overlapping = gap.overlapping or inside
        if inside and kind != SOLID:
            return 0.0
        if lasting_contact(pair.a, pair.b, point) is None and is_arriving(point, pair):
            speed, curving = -point.opening, point_acceleration(point, pair.a, pair.b)
            swift = speed > 0.0 and speed * speed > 4.0 * abs(curving) * pair.skin
            wait = min(wait, max(point.distance, 0.0) / speed if swift else 0.0)
    return wait


def _leap_to_axis(gap: Gap, left: float) -> float:
    pair = gap.pair
    base, nx, ny = pair.base, pair.nx, pair.ny
    movers = pair.second if pair.flipped else pair.first
    leap = inf
    for vertex in movers.vertices:
        height = (vertex.world_x - base.world_x) * nx + (vertex.world_y - base.world_y) * ny
        height -= pair.radius
        if height > pair.tie or not _rests_on(pair.a, vertex, base):
            leap = min(leap, _leap_to_line(gap, vertex, pair.flipped, nx, ny, height, left))
            left = min(left, leap)
    return leap


def _vertex_motion(
    pair: ShapePair, vertex: Vertex, flipped: bool
) -> tuple[float, float, float, float]:
    """The velocity and acceleration of a vertex of a, or of b if flipped, in the other's frame."""
    mover, frame = (pair.b, pair.a) if flipped else (pair.a, pair.b)
    dx, dy = between_centres(pair)
    rx, ry, sx, sy = vertex.world_x - dx, vertex.world_y - dy, vertex.world_x, vertex.world_y
    if flipped:
        rx, ry, sx, sy = sx, sy, rx, ry
    # A ball is the same at any angle, so its frame need not turn.
    spin, gain = (frame.sw, frame.saw) if frame.arm > 0.0 else (0.0, 0.0)
    vx, vy, ax, ay = relative_motion(mover, rx, ry, frame, sx, sy, spin)
    ax += mover.sax - mover.saw * ry - frame.sax + gain * sy
    ay += mover.say + mover.saw * rx - frame.say - gain * sx
    return vx, vy, ax, ay


def _leap_to_line(
    gap: Gap, vertex: Vertex, flipped: bool, nx: float, ny: float, height: float, left: float
) -> float:
    """A time for which a vertex stays above a line that is fixed in the other body."""
    pair = gap.pair
    mover, frame = (pair.b, pair.a) if flipped else (pair.a, pair.b)
    vx, vy, ax, ay = _vertex_motion(pair, vertex, flipped)
    arm = norm(vertex.x, vertex.y)
    jerk = gap.most_jerk + mover.turn_jerk * arm
    if frame.arm > 0.0:
        jerk += 3.0 * frame.turn_rate * (gap.most_acceleration + mover.turn_acceleration * arm)
        jerk += 3.0 * frame.turn_acceleration * (gap.most_speed + mover.turn_rate * arm)
        jerk += frame.turn_jerk * (gap.most_distance + arm)
    return _safe_leap(pair, height, vx * nx + vy * ny, ax * nx + ay * ny, jerk, left)


def _safe_leap(
    pair: ShapePair, height: float, speed: float, acceleration: float, jerk: float, left: float
) -> float:
    if height <= pair.skin:
        # It is leaving, grazing or passing by: look again a hair deeper.
        slow = still_speed(pair.a, pair.b, pair.dt)
        # But not once it has sunk in, or a run of small bounces would work it through.
        sunk = height < -pair.tie and speed > slow and speed * speed > -acceleration * pair.skin
        height = 0.0 if sunk and acceleration < 0.0 else 2.0 * pair.skin + 0.25 * abs(height)
        if speed >= -slow:
            speed = max(speed, 0.0)
        if abs(acceleration) <= still_acceleration(pair.a, pair.b):
            acceleration = 0.0
    leap = time_to_fall(height, speed, acceleration - jerk * left / 3.0)
    window = left
    for _ in range(4):
        if jerk == 0.0 or leap > 0.7 * window:
            break
        # The acceleration can stray less over a shorter look ahead.
        window = sqrt(window * leap)
        shorter = time_to_fall(height, speed, acceleration - jerk * window / 3.0)
        leap = max(leap, min(window, shorter))
    return leap


def _leap_to_arc(gap: Gap, left: float) -> float:
    """Each vertex and face is safe until it is both at the circle and over its stretch of it."""
    pair = gap.pair
    flipped = pair.first.kind == ARC
    arc, other = (pair.first, pair.second) if flipped else (pair.second, pair.first)
    if other.kind == ARC or other.kind == HALF_PLANE:
        return inf
    centre = arc.vertices[0]
    leap = inf
    for vertex in other.vertices:
        if not _rests_on(pair.a, vertex, centre):
            inside, height = arc_side(pair, vertex)
            away = 0.0
            for wall in arc.vertices:
                nx, ny, beside = -wall.world_nx, -wall.world_ny, -height_over(vertex, wall)
                if beside > pair.skin:
                    away = max(away, _leap_to_line(gap, vertex, flipped, nx, ny, beside, left))
            height -= pair.radius
            if _height_counts(pair, height, away):
                away = max(away, _leap_to_circle(gap, vertex, flipped, arc, inside, height, left))
            leap = min(leap, away)
        if len(other.vertices) > 1 and not _rests_on(pair.a, centre, vertex):
            leap = min(leap, _leap_face_to_arc(gap, vertex, flipped, arc, left))
    return leap


def _height_counts(pair: ShapePair, height: float, away: float) -> bool:
    """Beside an arc, something may graze its circle from beneath, and then arrive right on it."""
    return away == 0.0 or height >= -pair.tie


def _leap_to_circle(
    gap: Gap, vertex: Vertex, flipped: bool, arc: Collider, inside: bool, height: float, left: float
) -> float:
    pair, centre = gap.pair, arc.vertices[0]
    x, y = vertex.world_x - centre.world_x, vertex.world_y - centre.world_y
    length, room = norm(x, y), arc.arc_radius - pair.radius
    if not inside:
        return _leap_to_line(gap, vertex, flipped, x / length, y / length, height, left)
    if room <= 0.0:
        return inf
    # Inside, no line separates them. The square of the distance from the centre is smooth.
    mover, frame = (pair.b, pair.a) if flipped else (pair.a, pair.b)
    arm, other_arm = norm(vertex.x, vertex.y), norm(centre.x, centre.y)
    speed = gap.most_speed + mover.turn_rate * arm + frame.turn_rate * other_arm
    most = gap.most_acceleration + mover.turn_acceleration * arm
    most += frame.turn_acceleration * other_arm
    jerk = gap.most_jerk + mover.turn_jerk * arm + frame.turn_jerk * other_arm
    jerk = ((length + speed * left) * jerk + 3.0 * speed * most) / room
    vx, vy, ax, ay = _vertex_motion(pair, vertex, flipped)
    height *= 0.5 * (room + length) / room
    curving = -(vx * vx + vy * vy + x * ax + y * ay) / room
    return _safe_leap(pair, height, -(x * vx + y * vy) / room, curving, jerk, left)


def _leap_face_to_arc(gap: Gap, face: Vertex, flipped: bool, arc: Collider, left: float) -> float:
    pair, centre = gap.pair, arc.vertices[0]
    nx, ny = face.world_nx, face.world_ny
    height = height_over(centre, face) - arc.arc_radius - pair.radius
    leap = 0.0
    along = place_along(centre, face)
    if along < -pair.skin:
        leap = max(leap, _leap_to_line(gap, centre, not flipped, ny, -nx, -along, left))
    elif along > face.length + pair.skin:
        past = along - face.length
        leap = max(leap, _leap_to_line(gap, centre, not flipped, -ny, nx, past, left))
    turning = pair.a.turn_rate + pair.b.turn_rate
    for wall in arc.vertices:
        # The sine of the angle through which the face must turn to come over the arc.
        aside = nx * wall.world_nx + ny * wall.world_ny
        if aside * arc.arc_radius > pair.skin:
            leap = max(leap, aside / turning if turning > 0.0 else inf)
    if _height_counts(pair, height, leap):
        leap = max(leap, _leap_to_line(gap, centre, not flipped, nx, ny, height, left))
    depth = -height - LOOSENESS * pair.skin
    if depth > pair.tie:
        leap = max(leap, _leap_to_line(gap, centre, not flipped, -nx, -ny, depth, left))
    return leap
