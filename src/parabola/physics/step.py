"""The order of a tick.

A tick is cut into spans, within each of which everything fixed moves in a straight line. In a span
every moving body gets a path, the paths' meetings go on a queue, and the queue is worked through
in time order, each impact giving its bodies new paths.
"""

from __future__ import annotations

from math import inf

from parabola.physics.collision.broad_phase import refresh_layout
from parabola.physics.collision.filtering import is_sensor
from parabola.physics.dynamics.burial import raise_the_buried
from parabola.physics.dynamics.constraint_review import review_constraints
from parabola.physics.dynamics.depenetration import depenetrate
from parabola.physics.dynamics.force_laws import any_laws, uncouple_all
from parabola.physics.dynamics.glides import lend_velocities, return_velocities
from parabola.physics.dynamics.kinematics import follow_pointer, turn_to
from parabola.physics.dynamics.law_survey import find_couplings
from parabola.physics.dynamics.ledges import board_ledges, carry_riders, travel
from parabola.physics.dynamics.motors import drive_motors
from parabola.physics.dynamics.moves import apply_moves, end_moves
from parabola.physics.dynamics.sleeping import (
    park_sleepers,
    recall_unparked,
    unpark_for_new_laws,
    wake_the_disturbed,
)
from parabola.physics.dynamics.spans import (
    choose_span,
    clear_limits,
    find_limits,
    note_limits,
    survey_bodies,
    survey_laws,
)
from parabola.physics.dynamics.touches import report_gentle_touches
from parabola.physics.exact.event_loop import finish_span, run_events
from parabola.physics.exact.event_queue import EventQueue
from parabola.physics.exact.span_planner import plan_span
from parabola.physics.iterative.new_heaps import crowd_new_heaps
from parabola.physics.iterative.substeps import move_crowd
from parabola.physics.state.body_state import WRAP_BORDER, BodyState, is_moving
from parabola.physics.state.hit_log import log_after
from parabola.physics.state.path import clear_path
from parabola.physics.state.world_state import ACCURATE, WorldState, remove_dead
from parabola.physics.swarms.step import land_pushers, land_swarm, launch_pushers, launch_swarm
from parabola.physics.swarms.storage import SwarmState
from parabola.physics.tolerances import TICKS_TO_STATIC


def advance(world: WorldState, ticks: int) -> None:
    """Runs some ticks as one. More than one is only right if world.tick_bound stays false."""
    remove_dead(world)
    refresh_layout(world)
    recall_unparked(world)
    park_sleepers(world)
    world.hits = log_after(world.hits, world.ticks * world.dt)
    world.tick_bound = world.integrator != ACCURATE or world.sleepers.wraps
    if len(world.moved):
        apply_moves(world)
    if len(world.terrains):
        raise_the_buried(world)
    drive_motors(world)
    recall_unparked(world)
    whole = left = ticks * world.dt
    plain = _begin_tick(world, whole)
    for walker in world.walkers:
        walker._steer()

    restless, limits_known = False, len(world.walkers) == 0
    while left > 0.0:
        world.start = world.ticks * world.dt + (whole - left)
        if not (plain or limits_known):
            find_limits(world, left)
        limits_known = False
        world.span = left if plain else choose_span(world, left)
        restless = _run_span(world, world.span == left)
        left -= world.span

    end_moves(world)
    world.ticks += ticks
    report_gentle_touches(world, world.ticks * world.dt)
    if world.tick_bound or not plain:
        bodies = world.active if restless else world.kinematic
        for body in bodies:
            if body.alive:
                _finish_tick(world, body, whole)
    for walker in world.walkers:
        walker._stand()


def _run_span(world: WorldState, last: bool) -> bool:
    """True if a body that is not fixed may need `_finish_tick`."""
    # What has changed since the last span, and whom that wakes.
    lend_velocities(world)
    survey_laws(world)
    unpark_for_new_laws(world)
    survey_bodies(world)
    wake_the_disturbed(world)
    if world.linked:
        review_constraints(world)
    carry_riders(world)
    board_ledges(world)
    recall_unparked(world)

    # Paths: a crowd's are settled first, and the rest meet them as they are.
    world.queue.clear()
    world.gas.empty()
    if world.edited and not world.all_free:
        crowd_new_heaps(world)
    if any_laws(world):
        find_couplings(world)
    in_crowd = 0
    if world.linked:
        move_crowd(world)
        in_crowd = len(world.crowd.bodies)
    plan_span(world, in_crowd)
    swarm: SwarmState
    for swarm in world.swarms:
        launch_swarm(world, swarm)
    for swarm in world.swarms:
        launch_pushers(world, swarm)
    world.disturbed = False

    run_events(world)
    uncouple_all(world)

    # Everything goes to the end of its path, and then out of overlaps.
    recall_unparked(world)
    restless = len(world.overlaps) > 0 or len(world.swarms) > 0
    for body in world.active:
        finish_span(world, body)
        if not (restless or body.coasted):
            restless = body.jammed > 0 or _spins_by_steps(body)
    return_velocities(world, last)
    for body in world.kinematic:
        if body.shuttle is not None:
            travel(body, world.span, world.dt)
    for swarm in world.swarms:
        land_pushers(world, swarm)
    if len(world.overlaps):
        depenetrate(world)
    for swarm in world.swarms:
        land_swarm(world, swarm)
    recall_unparked(world)
    if len(world.swarms):
        for body in world.active:
            body.span_x, body.span_y, body.span_angle = body.x, body.y, body.angle
    remove_dead(world)
    return restless


def _begin_tick(world: WorldState, duration: float) -> bool:
    """Notes where each body is, and its limits on the first span.

    True if none needs a shorter span, or `_finish_tick`.
    """
    plain, edited = True, False
    free = len(world.walkers) == 0 and not _has_newcomers(world)
    clear_limits(world, duration)
    for body in world.active:
        body.previous_x, body.previous_y, body.previous_angle = body.x, body.y, body.angle
        if body.coasted:
            if not (body.touched or world.disturbed or world.looking_ahead):
                continue
            body.coasted = False
        if body.held and (body.fixed or not body.turns):
            follow_pointer(world, body)
        if body.crowded or body.fixed or body.jammed or body.border == WRAP_BORDER:
            plain = False
            note_limits(world, body)
        plain = plain and body.spin == 0.0
        free = free and plain and _flies_freely(body)
        edited = edited or body.touched
    world.all_free, world.edited = free, edited
    return plain


def _has_newcomers(world: WorldState) -> bool:
    if len(world.teleported):
        return True
    return len(world.bodies) > 0 and world.bodies[-1].born == world.hits.start


def _flies_freely(body: BodyState) -> bool:
    return not (body.asleep or body.turns or is_sensor(body)) and len(body.constraints) == 0


def _spins_by_steps(body: BodyState) -> bool:
    return body.spin != 0.0 and not (body.stuck or body.turns)


def _finish_tick(world: WorldState, body: BodyState, duration: float) -> None:
    if _spins_by_steps(body):
        turn_to(body, body.angle + body.spin * duration)
        world.tick_bound = world.tick_bound or body.touched
    if body.jammed:
        body.jammed -= 1
    if body.fixed and not world.looking_ahead:
        still = (
            not is_moving(body)
            and body.spin == 0.0
            and body.expires == inf
            and len(body.constraints) == 0
        )
        body.still_ticks = body.still_ticks + 1 if still else 0
        if body.still_ticks >= TICKS_TO_STATIC:
            body.is_static = world.layout_changed = True


def abandon_tick(world: WorldState) -> None:
    """Clears up after an exception in the middle of a tick, ready for a restore."""
    for body in world.bodies:
        clear_path(body)
    swarm: SwarmState
    for swarm in world.swarms:
        clear_path(swarm.pattern)
    end_moves(world)
    uncouple_all(world)
    world.overlaps.clear()
    world.gentle.pairs.clear()
    world.passing.clear()
    world.runaways.clear()
    world.solo = False
    if world.queue is world.spare_queue:
        world.spare_queue = EventQueue(world.earth, world.earth)
