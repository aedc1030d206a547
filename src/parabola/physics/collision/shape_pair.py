"""The colliders of two bodies that may touch, placed in one frame to be measured."""

from __future__ import annotations

from dataclasses import dataclass, field

from parabola.physics.collision.contact_points import to_own_axes, to_world_axes
from parabola.physics.geometry.colliders import (
    ARC,
    HALF_PLANE,
    Collider,
    Shape,
    Vertex,
    colliders_near,
    convex_collider,
    half_plane_collider,
    new_shape,
    rounded_rectangle,
)
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.constraint_state import ContactPoint
from parabola.physics.tolerances import (
    ANGLE_ROUNDING,
    LEAST_SKIN_SHARE,
    ROUNDING,
    SKIN,
    SLIVER,
    SLIVER_SKINS,
    TINY,
    TOUCHING,
)


@dataclass(slots=True, eq=False)
class ShapePair:
    """Two bodies that are being measured, and the pair of their colliders that is in hand."""

    dt: float
    a: BodyState
    b: BodyState
    first: Collider  # a's
    second: Collider  # b's
    # The separating axis: a face of `second`, or of `first` if flipped, or from vertex to vertex.
    base: Vertex
    vertex: Vertex
    flipped: bool = False
    on_face: bool = True
    nx: float = 0.0  # away from the base
    ny: float = 1.0
    distance: float = 0.0
    radius: float = 0.0  # of both together

    offset_x: float = 0.0
    offset_y: float = 0.0
    skin: float = 0.0
    # Faces this near to the best compete for the axis, and the one being left fastest wins.
    tie: float = 0.0
    firsts: list[Collider] = field(default_factory=list)
    seconds: list[Collider] = field(default_factory=list)
    points: list[ContactPoint] = field(default_factory=list)
    spare: list[ContactPoint] = field(default_factory=list)  # that nothing else refers to


def new_shape_pair(dt: float, body: BodyState) -> ShapePair:
    collider = half_plane_collider()
    return ShapePair(dt, body, body, collider, collider, collider.vertices[0], collider.vertices[0])


def has_colliders(body: BodyState) -> bool:
    """Whether it is more than a rounded rectangle that keeps its angle."""
    return body.turns or body.shaped


def is_outlined(body: BodyState) -> bool:
    """Whether only its colliders tell where its surface is. A ball's never needs them."""
    return body.shaped or (body.turns and body.arm > 0.0)


def shape_of(body: BodyState) -> Shape:
    """Its colliders. Those of a rounded rectangle are made when they are first needed."""
    shape = body.shape
    x, y, radius = body.half_width, body.half_height, body.radius
    if shape is not None:
        same = shape.half_width == x and shape.half_height == y and shape.radius == radius
        if body.shaped or (same and shape.one_way == body.one_way):
            return shape
    if body.edge:
        collider = half_plane_collider()
    elif body.one_way:
        collider = convex_collider([(x, y), (-x, y)], radius)
    else:
        collider = rounded_rectangle(x, y, radius)
    fresh = new_shape([collider])
    fresh.half_width, fresh.half_height, fresh.radius, fresh.one_way = x, y, radius, body.one_way
    body.shape, body.saved = fresh, None
    return fresh


def shape_skin(a: BodyState, b: BodyState) -> float:
    """Nearer than this is touching. It follows their whole size, as a thin rod turns too."""
    size_a = a.radius + a.half_width + a.half_height
    size_b = b.radius + b.half_width + b.half_height
    size = max(min(size_a, size_b), LEAST_SKIN_SHARE * max(size_a, size_b))
    turned = ANGLE_ROUNDING * (abs(a.angle) * a.arm + abs(b.angle) * b.arm)
    places = abs(a.x) + abs(a.y) + abs(b.x) + abs(b.y)
    return SKIN * size + ROUNDING * (places + size_a + size_b + turned) + TINY


def sliver_between(a: BodyState, b: BodyState) -> float:
    """The least distance between the middle lines of two rounded rectangles."""
    size = a.half_width + a.half_height + b.half_width + b.half_height
    return SLIVER * size + 100.0 * ROUNDING * (abs(b.x) + abs(b.y))


def begin_pair(
    pair: ShapePair, a: BodyState, b: BodyState, offset_x: float, offset_y: float, margin: float
) -> int:
    """Counts the pairs of colliders that may be within the margin, at the sampled states."""
    pair.a, pair.b, pair.offset_x, pair.offset_y = a, b, offset_x, offset_y
    pair.skin = shape_skin(a, b)
    pair.tie = TOUCHING * pair.skin
    pair.firsts.clear()
    pair.seconds.clear()
    pair.points.clear()
    dx, dy = a.sx - b.sx - offset_x, a.sy - b.sy - offset_y
    margin += SLIVER_SKINS * pair.tie
    if len(shape_of(a).colliders) <= len(shape_of(b).colliders) and not b.edge:
        _match(a, b, dx, dy, margin, pair.firsts, pair.seconds)
    else:
        _match(b, a, -dx, -dy, margin, pair.seconds, pair.firsts)
    return len(pair.firsts)


def _match(
    few: BodyState, many: BodyState, dx: float, dy: float, margin: float,
    own: list[Collider], others: list[Collider],
) -> None:  # fmt: skip
    tree = shape_of(many).tree
    for collider in shape_of(few).colliders:
        x, y = to_world_axes(few, collider.x, collider.y)
        x, y = to_own_axes(many, x + dx, y + dy)
        colliders_near(tree, x, y, collider.max_extent + margin, others)
        while len(own) < len(others):
            own.append(collider)


def between_centres(pair: ShapePair) -> tuple[float, float]:
    return pair.a.sx - pair.b.sx - pair.offset_x, pair.a.sy - pair.b.sy - pair.offset_y


def place_colliders(pair: ShapePair, index: int) -> None:
    """Takes a pair of colliders in hand, with their vertices measured from b's centre."""
    first, second = pair.firsts[index], pair.seconds[index]
    pair.first, pair.second = first, second
    dx, dy = between_centres(pair)
    _place_vertices(first, pair.a, dx, dy)
    _place_vertices(second, pair.b, 0.0, 0.0)
    pair.radius = first.radius + second.radius
    thin = len(first.vertices) <= 2 and len(second.vertices) <= 2 and second.kind != HALF_PLANE
    if thin or first.kind == ARC or second.kind == ARC:
        # With no thickness at all, rounding could put one on the other's far side.
        pair.radius = max(pair.radius, SLIVER_SKINS * pair.skin)
        if not (is_outlined(pair.a) or is_outlined(pair.b)):
            # They are swept as rectangles, and a contact must not hold them any nearer.
            pair.radius = max(pair.radius, sliver_between(pair.a, pair.b))


def _place_vertices(collider: Collider, body: BodyState, dx: float, dy: float) -> None:
    for vertex in collider.vertices:
        x, y = to_world_axes(body, vertex.x, vertex.y)
        vertex.world_x, vertex.world_y = dx + x, dy + y
        vertex.world_nx, vertex.world_ny = to_world_axes(body, vertex.nx, vertex.ny)


def has_arc(pair: ShapePair) -> bool:
    return pair.first.kind == ARC or pair.second.kind == ARC


def height_over(vertex: Vertex, face: Vertex) -> float:
    dx, dy = vertex.world_x - face.world_x, vertex.world_y - face.world_y
    return dx * face.world_nx + dy * face.world_ny


def place_along(vertex: Vertex, face: Vertex) -> float:
    dx, dy = vertex.world_x - face.world_x, vertex.world_y - face.world_y
    return dy * face.world_nx - dx * face.world_ny
