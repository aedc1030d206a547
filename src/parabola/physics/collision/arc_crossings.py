"""Corners that have gone right through an arc.

An arc has two sides, so a contact point is found only for a corner that is just past it.
"""

from __future__ import annotations

from parabola.physics.collision.arc_sides import circle_crossings, middle_from_arc, out_of_arc
from parabola.physics.collision.shape_pair import ShapePair, place_colliders
from parabola.physics.geometry.colliders import ARC, Collider


def deepest_arc_crossing(pair: ShapePair) -> tuple[float, float, float]:
    """How far a corner of a is beyond an arc of b, as seen from its middle, and the way back.

    It looks at the colliders that `begin_pair` found.
    """
    deepest = nx = ny = 0.0
    for index in range(len(pair.firsts)):
        arc = pair.seconds[index]
        if arc.kind != ARC:
            continue
        place_colliders(pair, index)
        x, y = middle_from_arc(pair)
        centre = arc.vertices[0]
        for vertex in pair.first.vertices:
            dx, dy = vertex.world_x - centre.world_x - x, vertex.world_y - centre.world_y - y
            share = _share_before_arc(arc, x, y, dx, dy)
            out_x, out_y = (x + share * dx) / arc.arc_radius, (y + share * dy) / arc.arc_radius
            beyond = (1.0 - share) * (dx * out_x + dy * out_y)
            if abs(beyond) > deepest:
                way = -1.0 if beyond > 0.0 else 1.0
                deepest, nx, ny = abs(beyond), way * out_x, way * out_y
    return deepest, nx, ny


def _share_before_arc(arc: Collider, x: float, y: float, dx: float, dy: float) -> float:
    """How much of a line comes before it crosses the arc. All of it, if it also crosses back."""
    enters, leaves = circle_crossings(arc, x, y, dx, dy)
    goes_in = 0.0 < enters < 1.0 and out_of_arc(arc, x + enters * dx, y + enters * dy) <= 0.0
    goes_out = 0.0 < leaves < 1.0 and out_of_arc(arc, x + leaves * dx, y + leaves * dy) <= 0.0
    return 1.0 if goes_in == goes_out else enters if goes_in else leaves
