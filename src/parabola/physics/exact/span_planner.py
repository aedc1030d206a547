"""The first paths of a span."""

from __future__ import annotations

from math import inf

from parabola.physics.collision.broad_phase import cell_size, reset_grids
from parabola.physics.dynamics.forces import uniform_acceleration
from parabola.physics.exact.hard_discs import FEWEST_IN_GAS, is_plain_ball, must_be_followed
from parabola.physics.exact.path_planner import plan
from parabola.physics.exact.scheduling import schedule, schedule_expiry, schedule_gas
from parabola.physics.state.body_state import PASSIVE, BodyState, is_moving
from parabola.physics.state.world_state import ACCURATE, WorldState
from parabola.physics.tolerances import (
    EVENTS,
    EVENTS_PER_BODY,
    FEWEST_IMPACTS,
    FEWEST_SET_APART,
    INELASTIC_IMPACTS,
    MOST_IMPACTS,
)


def plan_span(world: WorldState, in_crowd: int) -> None:
    """Gives every awake body outside the crowd its first path, and schedules them all."""
    awake = world.effort = 0
    # A crowd has met all that is fixed already.
    settled = in_crowd > 0 and in_crowd + len(world.kinematic) == len(world.movable)
    settled = settled and not world.sensors
    if settled and world.all_crowded and not (len(world.swarms) or world.looking_ahead):
        return
    quiet: list[BodyState] = []
    searching: list[BodyState] = []
    gas = world.gas
    gaseous = len(world.movable) >= FEWEST_IN_GAS and not (world.wraps or world.free_planets)
    # A force law may read any ball, and the gas does not keep theirs up to date.
    gaseous = gaseous and len(world.driven) == 0
    # Whether more than gravity could bear on the path that follows an impact.
    followed = len(world.planets) > 0 or len(world.fields) > 0 or world.integrator != ACCURATE
    # A swarm reads the paths of all bodies.
    deferring = gaseous and not followed and len(world.swarms) == 0
    world.queue.expect(len(world.active), world.span)
    if gaseous and len(world.active):
        cell = cell_size(world, world.movable, world.span)
        gas.prepare(len(world.active), cell, world.span, world.gravity_x, world.gravity_y)
    for body in world.active:
        if deferring and _only_falls(world, body) and gas.admit(body, False):
            awake += 1
            continue
        if body.expires != inf:
            schedule_expiry(world, body, body.expires)
        if not (body.fixed or body.asleep or body.planned):
            plan(world, body, 0.0)
        if body.planned:
            awake += 1
            if gaseous and gas.suits(body) and gas.admit(body, followed or must_be_followed(body)):
                if body.trajectory is not None:
                    body.trajectory.record(body, world.start)
                continue
            searches = body.slot == 0 or world.sensors
        else:
            searches = body.fixed and (body.touched or is_moving(body))
            body.t1 = world.span
            if body.asleep:
                world.sleeper_visits += 1
            if body.crowded:
                body.mode = PASSIVE
        if searches:
            searching.append(body)
        else:
            quiet.append(body)
    gas.close_admission()
    world.work = 0
    world.work_limit = EVENTS + EVENTS_PER_BODY * awake
    world.impact_limit = min(max(INELASTIC_IMPACTS // (awake + 1), FEWEST_IMPACTS), MOST_IMPACTS)
    moving = (0 if settled else len(searching)) + gas.count + len(world.swarms)
    if world.queue.is_empty() and not (moving or world.looking_ahead):
        return
    reset_grids(world, quiet + searching, len(world.movable) > FEWEST_SET_APART)
    # Whatever has no need to look for meetings is filed first, for the others to find.
    for body in quiet:
        schedule(world, body, False)
    for body in searching:
        schedule(world, body, True)
    if gas.count:
        schedule_gas(world)


def _only_falls(world: WorldState, body: BodyState) -> bool:
    """Whether the path that it would be given is sure to suit the gas."""
    if body.coasted and world.all_free:
        return is_moving(body)
    if body.crowded or body.asleep or body.planned or body.fixed or not is_plain_ball(body):
        return False
    if must_be_followed(body) or body.drag != 0.0 or body.air_drag != 0.0 or not is_moving(body):
        return False
    ax, ay = uniform_acceleration(world, body)
    return ax == world.gravity_x and ay == world.gravity_y
