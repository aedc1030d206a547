"""Cutting a tick into spans, and the facts about one that let it skip work."""

from __future__ import annotations

from math import inf, sqrt
from typing import Final

from parabola.common.trig import RADIANS_PER_DEGREE
from parabola.common.vec import norm
from parabola.physics.collision.broad_phase import wraps
from parabola.physics.collision.filtering import is_sensor
from parabola.physics.dynamics.forces import gravity_at
from parabola.physics.dynamics.ledges import time_to_turn
from parabola.physics.state.body_state import (
    OPEN_BORDER,
    VANISH_BORDER,
    WRAP_BORDER,
    BodyState,
    is_moving,
    surface_speed,
    thickness_of,
)
from parabola.physics.state.path import sample, set_even_turn
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import (
    CROWD_FALL,
    CROWD_SPAN_WORK,
    CROWD_SPANS,
    CROWD_TURN,
    SHORTEST_SPAN,
    SPANS,
    TICK_ROUNDING,
)

# The share of a wrapped world that a body may cross in one span, as only the next image is seen.
MOST_LAPS: Final = 0.4


def clear_limits(world: WorldState, left: float) -> None:
    limits = world.limits
    limits.longest, limits.crowded = left, 0
    limits.falling = limits.turning = limits.hurry = 0.0
    for planet in world.planets:
        sample(planet, 0.0)


def note_limits(world: WorldState, body: BodyState) -> None:
    """Only a body that is fixed, wraps, or is in a crowd has any."""
    limits = world.limits
    if body.shuttle is not None:
        limits.longest = min(limits.longest, time_to_turn(body))
    elif wraps(body):
        laps = max(abs(body.vx) / world.width, abs(body.vy) / world.height)
        if laps * limits.longest > MOST_LAPS:
            limits.longest = min(limits.longest, max(MOST_LAPS / laps, world.dt / SPANS))
        world.tick_bound = world.tick_bound or not body.fixed or body.trajectory is not None
    elif body.fixed and body.own_border > OPEN_BORDER and body.own_border != VANISH_BORDER:
        world.tick_bound = True
    if (body.crowded or body.jammed) and not body.asleep:
        limits.crowded += 1
        # Its contacts must be found afresh as it falls, turns or passes its own thickness.
        thickness = thickness_of(body)
        if thickness > 0.0:
            x, y = gravity_at(world, body, body.x, body.y)
            limits.falling = max(limits.falling, norm(x, y) / (CROWD_FALL * thickness))
            limits.hurry = max(limits.hurry, _tip_speed(body) / thickness)
            # A squat body that turns too far only overlaps a little.
            if body.turns and body.arm >= 2.0 * thickness:
                limits.turning = max(limits.turning, abs(body.spin) / CROWD_TURN)


def find_limits(world: WorldState, left: float) -> None:
    clear_limits(world, left)
    for body in world.active:
        note_limits(world, body)


def choose_span(world: WorldState, left: float) -> float:
    """How much of the time left can be taken with everything fixed moving in a straight line."""
    limits = world.limits
    span = limits.longest
    if limits.crowded:
        hurry = min(limits.hurry, CROWD_SPAN_WORK / (limits.crowded * world.dt))
        spans = max(max(limits.turning, sqrt(limits.falling)), hurry)
        count: int = int(min(spans * left, CROWD_SPANS * left / world.dt - TICK_ROUNDING))
        span = min(span, left / (count + 1))
    return left if span > left - SHORTEST_SPAN * world.dt else span


def _tip_speed(body: BodyState) -> float:
    speed = abs(body.vx) + abs(body.vy)
    return speed + abs(body.spin) * RADIANS_PER_DEGREE * body.arm if body.turns else speed


def survey_laws(world: WorldState) -> None:
    """Notes whether the forces change with time, or have been changed."""
    world.free_planets = False
    world.steady = len(world.fields) == 0
    for planet in world.planets:
        world.free_planets = world.free_planets or not planet.fixed
        world.steady = world.steady and planet.fixed and planet.vx == 0.0 and planet.vy == 0.0
        world.disturbed = world.disturbed or planet.touched


def survey_bodies(world: WorldState) -> None:
    """Notes what kinds of body there are in this span."""
    sleepers = world.sleepers
    world.kinematic.clear()
    world.wraps, world.wrap_reach = sleepers.wraps, sleepers.wrap_reach
    world.linked = sleepers.grid.levels > 0
    world.sensors = world.static_sensors or sleepers.sensors
    world.all_crowded = False
    if not world.all_free:
        _survey_active(world)
    for swarm in world.swarms:
        world.wraps = world.wraps or swarm.pattern.border == WRAP_BORDER
    _survey_kinematic(world)


def _survey_active(world: WorldState) -> None:
    """It also starts each one's span, which a body in free flight leaves to its first path."""
    edited, linked, sensors = False, world.linked, world.sensors
    crowded = len(world.active) == len(world.movable)
    for body in world.active:
        body.t1 = world.span
        body.end_vx, body.end_vy = body.vx, body.vy
        edited = edited or body.touched
        linked = linked or len(body.constraints) > 0 or body.jammed > 0 or body.crowded
        running = body.fixed or (body.crowded and not body.asleep)
        crowded = crowded and running and body.expires == inf
        sensors = sensors or is_sensor(body)
        if body.turns:
            set_even_turn(body, 0.0)
            world.tick_bound = True
        if body.fixed:
            world.kinematic.append(body)
        if wraps(body):
            _note_wrapping(world, body)
    world.edited, world.linked, world.sensors = edited, linked, sensors
    world.all_crowded = crowded


def _note_wrapping(world: WorldState, body: BodyState) -> None:
    stride = (abs(body.vx) + abs(body.vy)) * world.span
    world.wraps = True
    world.wrap_reach = max(world.wrap_reach, max(body.reach_x, body.reach_y) + 2.0 * stride)


def _survey_kinematic(world: WorldState) -> None:
    world.stirring.clear()
    world.fixed_speed = 0.0
    for body in world.kinematic:
        world.fixed_speed = max(world.fixed_speed, surface_speed(body))
        if body.touched:
            body.still_ticks = 0
        if body.touched or is_moving(body):
            world.stirring.append(body)
