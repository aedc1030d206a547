"""One point of contact: a vertex of one collider against a face, a vertex or an arc of another.

Each is a smooth function of where the two bodies are, so its rates have closed forms. The vertex
is followed in the other body's own frame, which may be turning.
"""

from __future__ import annotations

from math import inf

from parabola.common.vec import norm
from parabola.physics.geometry.colliders import ARC, HALF_PLANE, Collider, Vertex
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.constraint_state import FACE, INSIDE_ARC, ROUND, ContactPoint


def to_world_axes(body: BodyState, x: float, y: float) -> tuple[float, float]:
    """Turns a vector of the body's own frame to its sampled angle."""
    return x * body.s_cos - y * body.s_sin, x * body.s_sin + y * body.s_cos


def to_own_axes(body: BodyState, x: float, y: float) -> tuple[float, float]:
    """The inverse of `to_world_axes`."""
    return x * body.s_cos + y * body.s_sin, y * body.s_cos - x * body.s_sin


def relative_motion(
    mover: BodyState, rx: float, ry: float, frame: BodyState, sx: float, sy: float, spin: float
) -> tuple[float, float, float, float]:
    """How a point of `mover` moves as seen from `frame`, which turns at `spin`.

    r and s lead to the point from their centres. It gives the velocity, and the centripetal and
    Coriolis part of the acceleration.
    """
    vx = mover.svx - mover.sw * ry - frame.svx + spin * sy
    vy = mover.svy + mover.sw * rx - frame.svy - spin * sx
    own = mover.sw * mover.sw
    return (
        vx,
        vy,
        spin * (spin * sx + 2.0 * vy) - own * rx,
        spin * (spin * sy - 2.0 * vx) - own * ry,
    )


def measure_point(point: ContactPoint, a: BodyState, b: BodyState, dx: float, dy: float) -> None:
    """Measures it at the sampled states. (dx, dy) leads from b's centre to a's."""
    mover, frame, way = a, b, 1.0
    if point.flipped:
        mover, frame, way = b, a, -1.0
    vertex, base = point.vertex, point.base
    rx, ry = to_world_axes(mover, vertex.x, vertex.y)
    sx, sy = way * dx + rx, way * dy + ry
    x, y = to_world_axes(frame, base.x, base.y)
    x, y = sx - x, sy - y
    bend = 0.0
    if point.feature == FACE:
        nx, ny = to_world_axes(frame, base.nx, base.ny)
        point.distance = nx * x + ny * y - point.reach
    else:
        length = norm(x, y)
        length = -length if point.feature == INSIDE_ARC else length
        bend = 1.0 / length if length != 0.0 else 0.0
        nx, ny = (x * bend, y * bend) if length != 0.0 else (0.0, 1.0)
        point.distance = length - point.reach
    vx, vy, kx, ky = relative_motion(mover, rx, ry, frame, sx, sy, frame.sw)
    along, radius = vx * ny - vy * nx, point.radius
    point.opening = vx * nx + vy * ny
    point.sliding = along + radius * (mover.sw - frame.sw)
    point.normal_bias = kx * nx + ky * ny + bend * along * along
    point.tangent_bias = kx * ny - ky * nx - bend * along * point.opening
    point.nx, point.ny = way * nx, way * ny
    own_normal, own_tangent = rx * ny - ry * nx, radius - rx * nx - ry * ny
    other_normal, other_tangent = sx * ny - sy * nx, radius - sx * nx - sy * ny
    if point.flipped:
        point.normal_arm_a, point.tangent_arm_a = -other_normal, -other_tangent
        point.normal_arm_b, point.tangent_arm_b = -own_normal, -own_tangent
        point.x, point.y = a.sx + sx - radius * nx, a.sy + sy - radius * ny
    else:
        point.normal_arm_a, point.tangent_arm_a = own_normal, own_tangent
        point.normal_arm_b, point.tangent_arm_b = other_normal, other_tangent
        point.x, point.y = a.sx + rx - radius * nx, a.sy + ry - radius * ny
    point.offset_x, point.offset_y = x, y


def point_acceleration(point: ContactPoint, a: BodyState, b: BodyState) -> float:
    """How fast the opening speed of a measured point grows."""
    along = point.nx * (a.sax - b.sax) + point.ny * (a.say - b.say)
    return along + point.normal_arm_a * a.saw - point.normal_arm_b * b.saw + point.normal_bias


def overrun(point: ContactPoint, a: BodyState, b: BodyState) -> float:
    """How far a measured point has run off its feature. It is negative while it is on it."""
    mover, frame = (b, a) if point.flipped else (a, b)
    x, y = point.offset_x, point.offset_y
    own, other = point.own, point.other
    if other.kind == HALF_PLANE:
        return -inf
    if other.kind == ARC:
        beyond = _out_of_wedge(other, frame, x, y)
        if point.feature == ROUND:
            beyond = max(beyond, _out_of_cone(own, point.vertex, mover, -x, -y))
        return beyond
    if point.feature != FACE:
        return max(
            _out_of_cone(other, point.base, frame, x, y),
            _out_of_cone(own, point.vertex, mover, -x, -y),
        )
    nx, ny = to_world_axes(frame, point.base.nx, point.base.ny)
    along = y * nx - x * ny
    beyond = max(-along, along - point.base.length)
    if own.kind == ARC:
        beyond = max(beyond, own.arc_radius * _out_of_wedge(own, mover, -nx, -ny))
    return beyond


def _out_of_wedge(arc: Collider, body: BodyState, x: float, y: float) -> float:
    beyond = -inf
    for wall in arc.vertices:
        nx, ny = to_world_axes(body, wall.nx, wall.ny)
        beyond = max(beyond, -(x * nx + y * ny))
    return beyond


def _out_of_cone(collider: Collider, vertex: Vertex, body: BodyState, x: float, y: float) -> float:
    """How far a step from a vertex leads along either of the faces that meet there."""
    if len(collider.vertices) == 1:
        return -inf
    before = previous_vertex(collider, vertex)
    own_x, own_y = to_own_axes(body, x, y)
    return max(own_y * vertex.nx - own_x * vertex.ny, own_x * before.ny - own_y * before.nx)


def previous_vertex(collider: Collider, vertex: Vertex) -> Vertex:
    before = collider.vertices[len(collider.vertices) - 1]
    for other in collider.vertices:
        if other is vertex:
            break
        before = other
    return before


def next_vertex(collider: Collider, vertex: Vertex) -> Vertex:
    before = collider.vertices[len(collider.vertices) - 1]
    for other in collider.vertices:
        if before is vertex:
            return other
        before = other
    return vertex


def same_feature(point: ContactPoint, other: ContactPoint) -> bool:
    if point.feature != other.feature:
        return False
    if point.vertex is other.vertex and point.base is other.base:
        return True
    return point.feature != FACE and point.vertex is other.base and point.base is other.vertex
