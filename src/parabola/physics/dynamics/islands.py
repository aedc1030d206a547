"""Gathering the bodies that must be planned together."""

from __future__ import annotations

from parabola.physics.collision.broad_phase import abandon_path
from parabola.physics.collision.shape_pair import has_colliders
from parabola.physics.dynamics.force_laws import can_join_island
from parabola.physics.dynamics.forces import apply_forces
from parabola.physics.state.body_state import PASSIVE, BodyState
from parabola.physics.state.constraint_state import CONTACT, JOINT, SPRING, WELD, partner
from parabola.physics.state.instant import Coupling
from parabola.physics.state.path import load_body, move_to
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import EXACT_CONTACTS, EXACT_JOINTS


def begin_island(world: WorldState) -> None:
    world.visit += 1
    world.island.clear()
    world.island_constraints.clear()


def gather(world: WorldState, first: BodyState) -> None:
    """Adds a body to the island, with all that it is joined to through things that can move."""
    if first.fixed or first.visit == world.visit:
        return
    first.visit = world.visit
    index = len(world.island)
    world.island.append(first)
    while index < len(world.island):
        body = world.island[index]
        index += 1
        for constraint in body.constraints:
            if constraint.kind <= SPRING and constraint.visit != world.visit:
                constraint.visit = world.visit
                world.island_constraints.append(constraint)
                other = partner(constraint, body)
                if not other.fixed and other.visit != world.visit:
                    other.visit = world.visit
                    world.island.append(other)


def take_island(world: WorldState, time: float) -> None:
    """Brings the island to this time, ready for new paths. Free planets join all bodies in one."""
    if world.free_planets and (len(world.island) > 1 or world.island[0].swarm is None):
        for body in world.active:
            if body.alive and body.mode != PASSIVE:
                gather(world, body)
    world.instant.widened = False
    if len(world.instant.coupled):
        _gather_coupled(world)
    for body in world.island:
        move_to(body, time)
        abandon_path(world, body)
        body.asleep = False
        body.planned = True
    world.rigid = is_rigid_island(world)


def _gather_coupled(world: WorldState) -> None:
    """Adds the bodies that the island's force laws read, and those whose laws read it."""
    index = 0
    while index < len(world.island):
        coupling: Coupling | None = world.island[index].coupling
        index += 1
        if coupling is not None and coupling.visit != world.visit:
            coupling.visit = world.visit
            for member in coupling.members:
                if can_join_island(member):
                    gather(world, member)


def is_rigid_island(world: WorldState) -> bool:
    """Whether it is more than particles, with rods and springs between their centres."""
    for body in world.island:
        if has_colliders(body) or body.static_friction >= 0.0:
            return True
    for constraint in world.island_constraints:
        other = constraint.a if constraint.a.fixed else constraint.b
        if constraint.alive and (
            constraint.point is not None
            or (constraint.joint is not None and constraint.kind in (WELD, JOINT))
            or has_colliders(other)
            or other.static_friction >= 0.0
        ):
            return True
    return False


def load_island(world: WorldState, time: float) -> None:
    for body in world.island:
        load_body(body)
    apply_forces(world, time)


def island_fullness(world: WorldState) -> float:
    """Its size, as a share of the most that the exact solver takes."""
    pairs = joints = 0.0
    for constraint in world.island_constraints:
        a, b = constraint.a, constraint.b
        if not constraint.alive or a.fixed or b.fixed:
            continue
        if constraint.kind == CONTACT:
            # Two faces touch at two points.
            pairs += 0.5 if constraint.point is not None and a.arm > 0.0 and b.arm > 0.0 else 1.0
        elif constraint.kind != SPRING:
            joints += 1.0
    return max(pairs / EXACT_CONTACTS, joints / EXACT_JOINTS)
