"""The contacts of bodies that have just been made or moved, which no tick has found yet."""

from __future__ import annotations

from parabola.physics.collision.broad_phase import padding
from parabola.physics.collision.distance import measure, skin_between, still_speed
from parabola.physics.collision.filtering import SOLID, leads, response_of
from parabola.physics.collision.manifold import find_all_points
from parabola.physics.collision.materials import bounce_between
from parabola.physics.collision.shape_pair import has_colliders, shape_skin
from parabola.physics.dynamics.contact_rows import measure_contact
from parabola.physics.dynamics.islands import gather, island_fullness
from parabola.physics.state.body_state import BOUNCE_BORDER, STOP_BORDER, BodyState
from parabola.physics.state.constraint_state import (
    CONTACT,
    Constraint,
    are_touching,
    constraint_between,
    partner,
)
from parabola.physics.state.path import sample
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import TOUCHING


def add_new_contacts(world: WorldState) -> None:
    """Widens the island by them. No body lists them, so they leave no trace.

    A heap that is too large for the exact solver gets none.
    """
    changed: list[BodyState] = []
    for body in world.active:
        if body.touched:
            changed.append(body)
    if len(changed) == 0:
        return
    bodies, constraints = len(world.island), len(world.island_constraints)
    index = 0
    while index < len(world.island):
        body = world.island[index]
        index += 1
        others: list[BodyState] = world.bodies if body.touched else changed
        for other in others:
            if _may_meet(body, other) and not _comes_before(world, other, index):
                _meet(world, body, other)
        if body.touched and body.border in (BOUNCE_BORDER, STOP_BORDER):
            for edge in world.edges:
                _meet(world, body, edge)
        if island_fullness(world) > 2.0:
            for extra in range(bodies, len(world.island)):
                world.island[extra].visit = 0
            del world.island[bodies:]
            del world.island_constraints[constraints:]
            return


def _may_meet(a: BodyState, b: BodyState) -> bool:
    pad = padding(a)
    across = abs(a.x - b.x) <= a.reach_x + b.reach_x + pad
    return across and abs(a.y - b.y) <= a.reach_y + b.reach_y + pad and not b.crowded


def _comes_before(world: WorldState, body: BodyState, index: int) -> bool:
    if body.visit == world.visit:
        for earlier in range(index):
            if world.island[earlier] is body:
                return True
    return False


def _meet(world: WorldState, body: BodyState, other: BodyState) -> None:
    a, b = (body, other) if leads(body, other) else (other, body)
    if a.fixed or response_of(a, b) != SOLID or are_touching(a, b):
        return
    if constraint_between(a, b, 0.0, 0.0) is not None:
        return
    sample(a, 0.0)
    sample(b, 0.0)
    gap, slow = world.gap, still_speed(a, b, world.dt)
    if not (has_colliders(a) or has_colliders(b)):
        gap.tie = TOUCHING * skin_between(a, b)
        measure(a, b, 0.0, 0.0, gap)
        if gap.over and _rests(a, b, gap.distance / gap.tie, gap.opening, slow):
            _add(world, Constraint(CONTACT, a, b), body)
        return
    find_all_points(gap.pair, a, b, 0.0, 0.0, 0.0, 0.0)
    for point in gap.pair.points:
        contact = Constraint(CONTACT, a, b)
        contact.point = point
        measure_contact(contact, point)
        if _rests(a, b, point.distance / (TOUCHING * shape_skin(a, b)), point.opening, slow):
            _add(world, contact, body)


def _rests(a: BodyState, b: BodyState, skins: float, opening: float, slow: float) -> bool:
    """Whether the two touch, and will stay so."""
    if skins > 1.0 or opening > slow or (b.one_way and skins < -1.0):
        return False
    return opening >= -slow or bounce_between(a, b) == 0.0


def _add(world: WorldState, contact: Constraint, body: BodyState) -> None:
    world.island_constraints.append(contact)
    gather(world, partner(contact, body))
