"""Which side of an arc a collider's corner belongs on. An arc has two, and no thickness."""

from __future__ import annotations

from math import inf, sqrt

from parabola.common.vec import norm
from parabola.physics.collision.contact_points import (
    to_world_axes,
)
from parabola.physics.collision.shape_pair import (
    ShapePair,
    between_centres,
)
from parabola.physics.geometry.colliders import (
    ARC,
    Collider,
    Vertex,
)
from parabola.physics.tolerances import (
    DEEP_OVERLAP,
    LOOSENESS,
    SLIVER_SKINS,
    THIN_DEPTH,
    TINY,
    TOUCHING,
)


def middle_from_arc(pair: ShapePair) -> tuple[float, float]:
    """From the arc's centre to the middle of the collider that is no arc."""
    flipped = pair.first.kind == ARC
    arc, other = (pair.first, pair.second) if flipped else (pair.second, pair.first)
    x, y = to_world_axes(pair.b if flipped else pair.a, other.x, other.y)
    dx, dy = (0.0, 0.0) if flipped else between_centres(pair)
    return x + dx - arc.vertices[0].world_x, y + dy - arc.vertices[0].world_y


def shallow_depth(collider: Collider) -> float:
    """Past this depth, a collider is on an arc's other side and not in it."""
    return max(collider.min_extent, THIN_DEPTH * collider.max_extent)


def arc_side(pair: ShapePair, vertex: Vertex) -> tuple[bool, float]:
    """Whether a vertex belongs inside the circle, and how far from the circle it is on that side.

    One that has only just crossed belongs inside if its collider reaches it through the inside.
    """
    arc, other = (pair.first, pair.second) if pair.first.kind == ARC else (pair.second, pair.first)
    x, y = vertex.world_x - arc.vertices[0].world_x, vertex.world_y - arc.vertices[0].world_y
    out = norm(x, y) - arc.arc_radius
    inside = out < 0.0
    if abs(out) <= shallow_depth(other):
        middle_x, middle_y = middle_from_arc(pair)
        dx, dy = middle_x - x, middle_y - y
        share = min(max(-(x * dx + y * dy) / (dx * dx + dy * dy + TINY), 0.0), 1.0)
        deepest = arc.arc_radius - norm(x + share * dx, y + share * dy)
        # In a crowd, a face that lies on the outside may have sunk in a little.
        sunk = 2.0 * abs(out) + min(LOOSENESS * pair.tie, 0.5 * shallow_depth(other))
        inside = deepest > sunk or norm(middle_x, middle_y) < arc.arc_radius
        inside = inside or enters_off_arc(pair, x, y, 0.0)
        if abs(out) > other.min_extent + _most_sunk(pair, other):
            # A bar that lies on the next arc, or pivots on the corner between, has not crossed.
            _, beyond = _crossing_behind(pair, x, y, out < 0.0)
            inside = out < 0.0 if beyond > -abs(out) else inside
    return inside, -out if inside else out


def _most_sunk(pair: ShapePair, collider: Collider) -> float:
    return min(LOOSENESS * pair.tie, DEEP_OVERLAP * shallow_depth(collider))


def _crossing_behind(pair: ShapePair, x: float, y: float, leaving: bool) -> tuple[float, float]:
    """Where the line from a spot to its collider's middle leaves the circle, or enters it.

    It gives the distance from the spot, and from the arc; both are -inf if there is no such place.
    """
    arc = pair.first if pair.first.kind == ARC else pair.second
    middle_x, middle_y = middle_from_arc(pair)
    dx, dy = middle_x - x, middle_y - y
    enters, leaves = circle_crossings(arc, x, y, dx, dy)
    share = leaves if leaving else enters
    if not 0.0 < share < 1.0:
        return -inf, -inf
    return share * norm(dx, dy), out_of_arc(arc, x + share * dx, y + share * dy)


def enters_off_arc(pair: ShapePair, x: float, y: float, least: float) -> bool:
    """Whether a spot's collider reaches it through the circle, which it enters off the arc.

    It has then not sunk in from the outside. So it is where a track begins to bend, or bends the
    other way. A spot that is on the circle counts, and one that is more than `least` inside.
    """
    arc, other = (pair.first, pair.second) if pair.first.kind == ARC else (pair.second, pair.first)
    depth = arc.arc_radius - norm(x, y)
    if -2.0 * SLIVER_SKINS * pair.skin < depth <= LOOSENESS * TOUCHING * pair.skin:
        chord, beyond = _crossing_behind(pair, x, y, True)
        return min(chord, beyond) > LOOSENESS * pair.skin
    if depth <= least + _most_sunk(pair, other):
        return False
    _, beyond = _crossing_behind(pair, x, y, True)
    return beyond > 2.0 * depth


def circle_crossings(
    arc: Collider, x: float, y: float, dx: float, dy: float
) -> tuple[float, float]:
    """The shares of a step at which it enters and leaves an arc's circle, or infinity."""
    square, along = dx * dx + dy * dy, x * dx + y * dy
    discriminant = along * along - square * (x * x + y * y - arc.arc_radius * arc.arc_radius)
    if discriminant <= 0.0:
        return inf, inf
    return (-along - sqrt(discriminant)) / square, (sqrt(discriminant) - along) / square


def out_of_arc(arc: Collider, x: float, y: float) -> float:
    """How far a step from a placed arc's centre ends outside the wedge that it spans."""
    beyond = -inf
    for wall in arc.vertices:
        beyond = max(beyond, -(x * wall.world_nx + y * wall.world_ny))
    return beyond
