"""Bringing up a body that is made, or put, inside terrain, of which only the surface is solid."""

from __future__ import annotations

from typing import Any, Final

from parabola.common.vec import norm, vec
from parabola.physics.collision.distance import skin_between
from parabola.physics.collision.filtering import FATAL, SOLID, response_of
from parabola.physics.collision.shape_pair import shape_of
from parabola.physics.state.body_state import BodyState, size_of
from parabola.physics.state.world_state import WorldState, unpark
from parabola.physics.tolerances import LOOSENESS, TOUCHING

# An overlap of this share of its extent leaves no doubt which side of the surface a body is on.
SHALLOW_SHARE: Final = 0.5


def in_frame_of(land: BodyState, x: float, y: float) -> tuple[float, float]:
    dx, dy = x - land.x, y - land.y
    return dx * land.cosine + dy * land.sine, dy * land.cosine - dx * land.sine


def is_underground(land: BodyState, x: float, y: float) -> bool:
    if not land.shaped or shape_of(land).region is None:
        return False
    x, y = in_frame_of(land, x, y)
    if abs(x) > land.half_width or abs(y) > land.half_height:
        return False
    enclosed: bool = shape_of(land).region.encloses(x, y)
    return enclosed


def raise_the_buried(world: WorldState) -> None:
    """As a tick begins, leaves each with no more than an overlap that can be eased apart."""
    now = world.ticks * world.dt
    for land in world.terrains:
        moved = land.born == now or land.teleported
        for body in world.movable if moved else world.active:
            new = moved or body.born == now or body.teleported
            if new and not body.fixed and response_of(body, land) in (SOLID, FATAL):
                _raise_centre(world, body, land)
                if body.arm > 0.0:
                    _raise_corners(world, body, land)


def _raise_centre(world: WorldState, body: BodyState, land: BodyState) -> None:
    """To the nearest surface if the body reaches that, and otherwise against gravity."""
    hair = TOUCHING * skin_between(body, land)
    # Exactly on the surface, it is on neither side.
    if not (
        is_underground(land, body.x - 0.5 * hair, body.y - hair)
        or is_underground(land, body.x + 0.5 * hair, body.y + hair)
    ):
        return
    region: Any = shape_of(land).region
    x, y = in_frame_of(land, body.x, body.y)
    centre = vec(x, y)
    surface, outwards = region.nearest_to(centre)
    x, y = in_frame_of(land, land.x - world.gravity_x, land.y - world.gravity_y)
    if centre.distance_to(surface) > size_of(body) + LOOSENESS * hair and norm(x, y) > 0.0:
        surface, outwards = region.nearest_to(region.exit_from(centre, vec(x, y).normalized()))
    clear = LOOSENESS * hair + SHALLOW_SHARE * body.min_extent
    _move_in_frame(world, body, land, surface + outwards * clear - centre)


def _raise_corners(world: WorldState, body: BodyState, land: BodyState) -> None:
    region: Any = shape_of(land).region
    for collider in shape_of(body).colliders:
        for vertex in collider.vertices:
            x = body.x + vertex.x * body.cosine - vertex.y * body.sine
            y = body.y + vertex.x * body.sine + vertex.y * body.cosine
            if is_underground(land, x, y):
                x, y = in_frame_of(land, x, y)
                move: Any = region.nearest_to(vec(x, y))[0] - vec(x, y)
                shallow = SHALLOW_SHARE * collider.min_extent
                if move.length > shallow:
                    _move_in_frame(world, body, land, move * (1.0 - shallow / move.length))


def _move_in_frame(world: WorldState, body: BodyState, land: BodyState, move: Any) -> None:
    dx: float = move[0]
    dy: float = move[1]
    body.x += dx * land.cosine - dy * land.sine
    body.y += dx * land.sine + dy * land.cosine
    body.touched = True
    unpark(world, body)
