"""Which islands are solved by iteration, and when they sleep."""

from __future__ import annotations

from typing import Final

from parabola.physics.dynamics.forces import free_acceleration
from parabola.physics.dynamics.islands import begin_island, gather, island_fullness
from parabola.physics.dynamics.sleeping import recall_unparked, wake
from parabola.physics.iterative.plain_pairs import hand_back
from parabola.physics.iterative.storage import Crowd, reserve_slots
from parabola.physics.iterative.tiles import number_bodies
from parabola.physics.state.body_state import (
    PASSIVE,
    BodyState,
    is_moving,
    surface_speed,
    thickness_of,
)
from parabola.physics.state.constraint_state import CONTACT, SPRING, partner
from parabola.physics.state.path import load_body, set_even_turn
from parabola.physics.state.world_state import WorldState, unpark
from parabola.physics.tolerances import (
    CALM_TICKS,
    EXACT_CONTACTS,
    EXACT_JOINTS,
    LEAST_PATIENCE,
    RETURNING_FULLNESS,
    TREMBLING_MOVE,
)

# Islands are traced afresh only this often.
REVIEW_TICKS: Final = 6
# In a crowd of more bodies than this, that is so many times rarer.
SELDOM_REVIEWED: Final = 256
RARER_REVIEWS: Final = 4


def choose_crowd(world: WorldState, crowd: Crowd) -> None:
    """Enrols the islands that are too much for the exact solver, and puts calm ones to sleep."""
    crowd.bodies.clear()
    reserve_slots(crowd, len(world.movable))
    between = world.ticks % REVIEW_TICKS != 0
    large = len(world.manifolds.ids) > SELDOM_REVIEWED
    if between or (large and world.ticks % (RARER_REVIEWS * REVIEW_TICKS)):
        for body in world.active:
            if body.crowded and not body.asleep and (between or len(body.constraints)):
                enrol(world, crowd, body)
    enrolled = len(crowd.bodies)
    if enrolled + len(world.kinematic) < len(world.active):
        _review_islands(world, crowd)
    if len(crowd.bodies) > enrolled:
        _put_in_order(world, crowd)
    number_bodies(crowd.tiles, crowd.bodies, world.manifolds, crowd.body_in)


def _review_islands(world: WorldState, crowd: Crowd) -> None:
    world.visit += 1  # for `_is_plainly_crowd`
    begin_island(world)
    for first in world.active:
        if first.fixed or first.asleep or first.slot or first.visit == world.visit:
            continue
        if len(first.constraints) == 0 and not first.jammed:
            first.crowded = False
            continue
        if (first.crowded or len(crowd.bodies)) and _is_plainly_crowd(world, first):
            for body in world.island:
                enrol(world, crowd, body)
            continue
        world.island.clear()
        world.island_constraints.clear()
        gather(world, first)
        crowded = jammed = False
        for body in world.island:
            crowded = crowded or body.crowded
            jammed = jammed or body.jammed > 0 or body.slot > 0
        # It must shrink well below the limit to come back, or each touch would change its solver.
        large = island_fullness(world) > (RETURNING_FULLNESS if crowded else 1.0)
        calm = crowded and _is_calm(world)
        stays = jammed or large or (crowded and _is_trembling(world))
        if crowded and (calm or not stays):
            hand_back(world)
        for body in world.island:
            body.crowded = body.asleep = calm
            if calm:
                _put_to_sleep(world, body)
            elif stays:
                enrol(world, crowd, body)


def _is_plainly_crowd(world: WorldState, first: BodyState) -> bool:
    """Traces an island until it meets the crowd, or is large and restless, which is soon."""
    world.island.clear()
    world.island.append(first)
    mark = first.visit = world.visit - 1
    ties, restless = 0, False
    for body in world.island:
        restless = restless or not body.crowded or body.still_ticks < CALM_TICKS
        if restless and ties > 2 * EXACT_CONTACTS + EXACT_JOINTS:
            return True
        for constraint in body.constraints:
            other = partner(constraint, body)
            if constraint.kind > SPRING or other.fixed:
                continue
            if other.slot:
                return True
            if other.visit != mark:
                other.visit = mark
                world.island.append(other)
                ties += constraint.kind != SPRING
    return False


def _put_in_order(world: WorldState, crowd: Crowd) -> None:
    """That of memory, which is also the same from span to span."""
    recall_unparked(world)
    crowd.bodies.clear()
    for body in world.active:
        if body.slot:
            crowd.bodies.append(body)


def _is_trembling(world: WorldState) -> bool:
    """Lifting such a heap out of its overlaps, for the exact solver, would set it rocking again."""
    turning = heaped = False
    for body in world.island:
        if surface_speed(body) * world.dt > TREMBLING_MOVE * thickness_of(body):
            return False
        turning = turning or body.turns
    for constraint in world.island_constraints:
        heaped = heaped or (constraint.kind == CONTACT and not constraint.b.fixed)
    return turning and heaped


def _is_calm(world: WorldState) -> bool:
    for body in world.island:
        if not body.crowded or body.slot or body.still_ticks < CALM_TICKS:
            return False
    based = False
    for constraint in world.island_constraints:
        fixed, joint = constraint.a if constraint.a.fixed else constraint.b, constraint.joint
        if (fixed.fixed and is_moving(fixed)) or (joint is not None and joint.drive != 0.0):
            return False
        based = based or fixed.fixed
    return based and world.steady


def _put_to_sleep(world: WorldState, body: BodyState) -> None:
    body.substeps = world.substeps
    body.vx = body.vy = body.end_vx = body.end_vy = 0.0
    if body.turns:
        body.spin = 0.0
        set_even_turn(body, 0.0)
    body.jammed = 0
    body.mode = PASSIVE


def enrol(world: WorldState, crowd: Crowd, body: BodyState) -> None:
    if body.slot == 0:
        crowd.body_in[len(crowd.bodies) + 1] = len(crowd.bodies)
        crowd.bodies.append(body)
        body.slot = len(crowd.bodies)
    if body.asleep:
        wake(world, body)
    body.crowded = True
    if body.last_slot == 0 and body.substeps > 0.0:
        world.substeps, world.easy_spans = max(world.substeps, body.substeps), 0
        world.patience, body.substeps = max(world.patience, LEAST_PATIENCE), 0.0
    if body.parked:
        unpark(world, body)
        load_forces(world, body)


def load_forces(world: WorldState, body: BodyState) -> None:
    load_body(body)
    body.slide_x = body.slide_y = 0.0
    free_acceleration(world, body)
