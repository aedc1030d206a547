"""The narrow phase for colliders: their separating axis, and the points at which they touch."""

from __future__ import annotations

from math import inf, sqrt

from parabola.common.vec import norm
from parabola.physics.collision.arc_sides import (
    arc_side,
    enters_off_arc,
    middle_from_arc,
    shallow_depth,
)
from parabola.physics.collision.contact_points import (
    measure_point,
    next_vertex,
    overrun,
    previous_vertex,
    to_world_axes,
)
from parabola.physics.collision.shape_pair import (
    ShapePair,
    begin_pair,
    between_centres,
    has_arc,
    height_over,
    place_along,
    place_colliders,
)
from parabola.physics.geometry.colliders import (
    ARC,
    HALF_PLANE,
    Collider,
    Vertex,
)
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.constraint_state import FACE, INSIDE_ARC, ROUND, ContactPoint
from parabola.physics.tolerances import (
    PUSH_LOOKAHEAD,
    SLIVER_SKINS,
    STEEPEST_GROUND,
    TOUCHING,
)


def _has_faces(collider: Collider) -> bool:
    return len(collider.vertices) > 1 or collider.kind == HALF_PLANE


def _separate(faces: Collider, other: Collider, overlap: float) -> float:
    """The widest gap at any face. A seam is no way out of an overlap, so it counts for less."""
    best = -inf
    for face in faces.vertices:
        lowest = inf
        for vertex in other.vertices:
            lowest = min(lowest, height_over(vertex, face))
        if face.seam and lowest < overlap:
            lowest -= 4.0 * (faces.max_extent + other.max_extent)
        face.separation = lowest
        best = max(best, lowest)
    return best


def find_axis(pair: ShapePair) -> None:
    """Finds the axis along which two placed convex colliders are farthest apart."""
    first, second = pair.first, pair.second
    bounded = second.kind != HALF_PLANE
    overlap = -pair.tie
    best = _separate(second, first, overlap) if _has_faces(second) else -inf
    if bounded and _has_faces(first):
        best = max(best, _separate(first, second, overlap))
    if bounded and best >= -pair.tie - pair.radius and _find_vertex_axis(pair, best):
        return
    if best == -inf:
        _find_vertex_axis(pair, best)
        return
    depth = pair.radius - best
    to_middle = depth >= -pair.tie and max(depth, 0.0) + pair.tie > first.min_extent
    if to_middle and pair.b.fixed and bounded and _has_faces(second):
        best = _rule_out_far_side(pair, best)
    _choose_face(pair, best)
    pair.on_face, pair.nx, pair.ny = True, pair.base.world_nx, pair.base.world_ny
    lowest = inf
    for vertex in (second if pair.flipped else first).vertices:
        lowest = min(lowest, height_over(vertex, pair.base))
    pair.distance = lowest - pair.radius


def _choose_face(pair: ShapePair, best: float) -> None:
    """Of the faces that tie, it is the one being left fastest.

    Two faces that are nearly in line tie too, and one that is off to the side would bear nothing.
    """
    fastest, faced = -inf, False
    for side in range(1 if pair.second.kind == HALF_PLANE else 2):
        faces = pair.first if side else pair.second
        for face in faces.vertices:
            flush = abs(face.separation - pair.radius) <= pair.tie
            tied = face.separation >= best - pair.tie
            if _has_faces(faces) and (flush or tied):
                leaving, aside = _leaving_speed(pair, face, side == 1)
                facing = not tied or aside <= pair.tie + pair.radius
                if (facing and not faced) or (facing == faced and leaving > fastest):
                    fastest, faced, pair.base, pair.flipped = leaving, facing, face, side == 1


def _rule_out_far_side(pair: ShapePair, best: float) -> float:
    """Drops the faces that would push a's middle through b, and gives the best gap that is left.

    Where both are thin, the way out on the far side is hardly longer than the way back.
    """
    x, y = to_world_axes(pair.a, pair.first.x, pair.first.y)
    dx, dy = between_centres(pair)
    x, y, near, height = x + dx, y + dy, pair.second.vertices[0], -inf
    for face in pair.second.vertices:
        above = (x - face.world_x) * face.world_nx + (y - face.world_y) * face.world_ny
        if above > height:
            near, height = face, above
    if height < -pair.tie or near.seam:
        return best
    along = (y - near.world_y) * near.world_nx - (x - near.world_x) * near.world_ny
    best = -inf
    for side in range(2 if _has_faces(pair.first) else 1):
        way = -1.0 if side else 1.0
        for face in (pair.first if side else pair.second).vertices:
            closing = -way * (face.world_nx * near.world_nx + face.world_ny * near.world_ny)
            aside = way * (face.world_ny * near.world_nx - face.world_nx * near.world_ny)
            reaches = height <= closing * (pair.radius + pair.tie - face.separation)
            crosses = face.separation < 0.0 < closing and reaches
            if crosses and 0.0 <= along + aside * height / closing <= near.length:
                face.separation = -inf
            best = max(best, face.separation)
    return best


def _find_nearest_vertices(pair: ShapePair) -> float:
    """Leaves them in pair.vertex and pair.base, and gives their distance."""
    nearest = inf
    for vertex in pair.first.vertices:
        for base in pair.second.vertices:
            dx, dy = vertex.world_x - base.world_x, vertex.world_y - base.world_y
            if dx * dx + dy * dy < nearest:
                nearest, pair.vertex, pair.base = dx * dx + dy * dy, vertex, base
    return sqrt(nearest)


def _find_vertex_axis(pair: ShapePair, face_separation: float) -> bool:
    """Whether the nearest points of the two are both vertices. If so, they give the axis."""
    length = _find_nearest_vertices(pair)
    sharp = pair.radius <= SLIVER_SKINS * pair.skin
    if sharp and length <= face_separation + pair.tie + pair.radius:
        return False
    if _is_beside(pair.vertex, pair.second, pair.base) or _is_beside(
        pair.base, pair.first, pair.vertex
    ):
        return False
    pair.on_face = pair.flipped = False
    pair.distance, pair.nx, pair.ny = length - pair.radius, 0.0, 1.0
    if length > 0.0:
        pair.nx = (pair.vertex.world_x - pair.base.world_x) / length
        pair.ny = (pair.vertex.world_y - pair.base.world_y) / length
    return True


def _is_beside(vertex: Vertex, collider: Collider, corner: Vertex) -> bool:
    """Whether a vertex lies alongside either face that meets at this corner."""
    if len(collider.vertices) == 1:
        return False
    before = previous_vertex(collider, corner)
    return place_along(vertex, corner) > 0.0 or place_along(vertex, before) < before.length


def _leaving_speed(pair: ShapePair, face: Vertex, flipped: bool) -> tuple[float, float]:
    """How fast the other collider's nearest part leaves a face, and how far aside from it that is.

    At rest, the way that it is pushed decides.
    """
    a, b, soon = pair.a, pair.b, PUSH_LOOKAHEAD * pair.dt
    dx, dy = between_centres(pair)
    vx, vy = a.svx - b.svx + soon * (a.sax - b.sax), a.svy - b.svy + soon * (a.say - b.say)
    spin_a, spin_b = a.sw + soon * a.saw, b.sw + soon * b.saw
    slowest = before = beyond = inf
    other = pair.second if flipped else pair.first
    for vertex in other.vertices:
        if height_over(vertex, face) <= face.separation + pair.tie:
            # Only the stretch that lies over the face counts.
            past = place_along(vertex, face)
            before, beyond = min(before, -past), min(beyond, past - face.length)
            past = past - min(max(past, 0.0), face.length) if face.length < inf else 0.0
            x, y = vertex.world_x + past * face.world_ny, vertex.world_y - past * face.world_nx
            speed = face.world_nx * (vx - spin_a * (y - dy) + spin_b * y)
            speed += face.world_ny * (vy + spin_a * (x - dx) - spin_b * x)
            slowest = min(slowest, -speed if flipped else speed)
    return slowest, max(before, beyond) if face.length < inf else 0.0


def find_points(pair: ShapePair, margin: float) -> None:
    """Adds the points of the placed colliders that are within the margin to pair.points."""
    if has_arc(pair):
        _find_arc_points(pair, margin)
        return
    find_axis(pair)
    if pair.distance > margin:
        return
    if not pair.on_face:
        _add_point(pair, ROUND, False, pair.vertex, pair.base, margin)
        return
    count = len(pair.points)
    _add_face_points(pair, margin)
    if len(pair.points) == count and pair.distance > pair.tie and pair.b.fixed:
        # A crowd looks ahead, to corners that may be only just out of line with a face.
        _find_nearest_vertices(pair)
        _add_point(pair, ROUND, False, pair.vertex, pair.base, margin)


def _add_face_points(pair: ShapePair, margin: float) -> None:
    face, flipped = pair.base, pair.flipped
    faces, other = (pair.first, pair.second) if flipped else (pair.second, pair.first)
    start = other.vertices[0]
    for vertex in other.vertices:
        facing = vertex.world_nx * pair.nx + vertex.world_ny * pair.ny
        if facing < start.world_nx * pair.nx + start.world_ny * pair.ny:
            start = vertex
    # The face of the other that is turned most towards this one runs the opposite way.
    if not _add_point(pair, FACE, flipped, start, face, margin) and _has_faces(other):
        _add_point(pair, FACE, not flipped, next_vertex(faces, face), start, margin)
    if _has_faces(other) and not _add_point(
        pair, FACE, flipped, next_vertex(other, start), face, margin
    ):
        _add_point(pair, FACE, not flipped, face, start, margin)


def _add_point(
    pair: ShapePair, feature: int, flipped: bool, vertex: Vertex, base: Vertex, margin: float
) -> bool:
    """Adds a point if it is near enough. False if the vertex is not over its feature at all."""
    own, other = (pair.second, pair.first) if flipped else (pair.first, pair.second)
    if len(pair.spare) == 0:
        pair.spare.append(ContactPoint(feature, flipped, own, vertex, other, base))
    point = pair.spare[len(pair.spare) - 1]
    point.feature, point.flipped = feature, flipped
    point.own, point.vertex, point.other, point.base = own, vertex, other, base
    point.radius = own.radius + own.arc_radius
    point.reach = pair.radius + own.arc_radius
    point.reach += -other.arc_radius if feature == INSIDE_ARC else other.arc_radius
    dx, dy = between_centres(pair)
    measure_point(point, pair.a, pair.b, dx, dy)
    if overrun(point, pair.a, pair.b) > 2.0 * pair.skin:
        return False
    if point.distance <= margin and (not pair.b.one_way or _lands_on_top(pair, point)):
        pair.points.append(pair.spare.pop())
    return True


def _lands_on_top(pair: ShapePair, point: ContactPoint) -> bool:
    lift = point.ny * pair.b.s_cos - point.nx * pair.b.s_sin
    return lift > STEEPEST_GROUND and point.distance >= -pair.tie


def _find_arc_points(pair: ShapePair, margin: float) -> None:
    flipped = pair.first.kind == ARC
    arc, other = (pair.first, pair.second) if flipped else (pair.second, pair.first)
    if other.kind == ARC or other.kind == HALF_PLANE:
        return
    middle_x, middle_y = middle_from_arc(pair)
    centre, within = arc.vertices[0], norm(middle_x, middle_y) < arc.arc_radius
    for vertex in other.vertices:
        inside, height = arc_side(pair, vertex)
        if height - pair.radius <= margin and not (inside and pair.radius >= arc.arc_radius):
            _add_point(pair, INSIDE_ARC if inside else ROUND, flipped, vertex, centre, margin)
        height = height_over(centre, vertex) - arc.arc_radius - pair.radius
        if within or not (_has_faces(other) and -shallow_depth(other) < height <= margin):
            continue
        # A thin collider may be bridging a dip, which lies wholly behind this face.
        foot = -height_over(centre, vertex)
        x, y = foot * vertex.world_nx, foot * vertex.world_ny
        if not enters_off_arc(pair, x, y, other.min_extent):
            _add_point(pair, FACE, not flipped, centre, vertex, margin)


def find_all_points(
    pair: ShapePair, a: BodyState, b: BodyState, offset_x: float, offset_y: float,
    margin: float, slop: float,
) -> None:  # fmt: skip
    """Lists in pair.points all that is within the margin. Overlaps up to `slop` count as flush."""
    for index in range(begin_pair(pair, a, b, offset_x, offset_y, margin)):
        pair.tie = TOUCHING * pair.skin + slop
        place_colliders(pair, index)
        find_points(pair, margin + TOUCHING * pair.skin)
