"""One span of a swarm: the kernel flies the members that meet nothing. The rest fly as balls."""

from __future__ import annotations

from math import inf
from typing import Any

from parabola.common.trig import RADIANS_PER_DEGREE, turned_by
from parabola.native import loader
from parabola.native.buffers import doubles
from parabola.native.parallel_for import parallel_for
from parabola.physics.dynamics.depenetration import depenetrate
from parabola.physics.dynamics.sleeping import wake
from parabola.physics.exact.event_loop import finish_span, run_events
from parabola.physics.exact.path_planner import replan
from parabola.physics.exact.scheduling import schedule_expiry
from parabola.physics.integrators.force_table import fill_force_table
from parabola.physics.state.body_state import BodyState, measure_reach
from parabola.physics.state.constraint_state import CONTACT, WELD, disconnect, partner
from parabola.physics.state.path import clear_path, sample
from parabola.physics.state.snapshot import adopt_settings, settings_of
from parabola.physics.state.world_state import WorldState
from parabola.physics.swarms.kernel_inputs import list_obstacles, write_params
from parabola.physics.swarms.kernel_layout import CHUNK_DOUBLES, DOOMED, FLYING, LYING, ON_BORDER
from parabola.physics.swarms.storage import SwarmState
from parabola.physics.tolerances import PUSHING_MEMBERS, TICK_ROUNDING


def _run_kernel(world: WorldState, swarm: SwarmState) -> None:
    planets = fill_force_table(world, swarm.pattern, 0.0, world.span)
    write_params(world, swarm)
    cells = list_obstacles(world, swarm)
    fly = loader.widest("physics.swarms.kernels").fly_members
    members = swarm.x, swarm.y, swarm.vx, swarm.vy, swarm.perch, swarm.flagged
    orders = (
        world.force_table,
        planets,
        swarm.params,
        swarm.obstacles,
        swarm.listed,
        swarm.starts,
        cells,
    )
    shares = parallel_for(
        lambda first, last: fly(*members, *orders, doubles(CHUNK_DOUBLES), first, last), swarm.count
    )
    _close_up_flags(swarm, shares)


def _close_up_flags(swarm: SwarmState, shares: Any) -> None:
    first: int
    last: int
    for first, last in shares:
        for index in range(first, last):
            swarm.flagged[swarm.flags] = swarm.flagged[index]
            swarm.flags += 1


def launch_swarm(world: WorldState, swarm: SwarmState) -> None:
    """Flies every member that can push nothing, and adds the others to the span's queue."""
    swarm.flags = 0
    swarm.pushers.clear()
    pattern = swarm.pattern
    if swarm.lying and (
        swarm.layout is not world.layout or world.disturbed or pattern.touched or not world.steady
    ):
        swarm.lying = False
        for member in range(swarm.count):
            if swarm.perch[member] == LYING:
                swarm.perch[member] = FLYING
    swarm.layout = world.layout
    pattern.touched = False
    if swarm.count == 0:
        return
    _run_kernel(world, swarm)
    pushing: list[int] = []
    queue, overlaps, work = world.queue, world.overlaps, world.work
    world.queue, world.overlaps, world.solo = world.spare_queue, [], True
    for index in range(swarm.flags):
        member = swarm.flagged[index]
        if member < 0:
            member = swarm.flagged[index] = -1 - member
            if len(pushing) < PUSHING_MEMBERS:
                pushing.append(member)
                continue
        world.work = 0
        world.queue.clear()
        _take_off(world, swarm, pattern, member)
        run_events(world)
        _touch_down(world, swarm, pattern)
    world.spare_queue, world.queue = world.queue, queue
    world.overlaps, world.solo, world.work = overlaps, False, work
    pattern.alive = True
    pattern.x = pattern.y = 0.0
    for member in pushing:
        pusher = BodyState(pattern.id)
        adopt_settings(pusher, settings_of(pattern))
        measure_reach(pusher)
        swarm.pushers.append(pusher)
        pusher.leg = member


def launch_pushers(world: WorldState, swarm: SwarmState) -> None:
    for pusher in swarm.pushers:
        _take_off(world, swarm, pusher, pusher.leg)


def _take_off(world: WorldState, swarm: SwarmState, body: BodyState, member: int) -> None:
    body.leg = member
    body.x, body.y, body.vx, body.vy = (
        swarm.x[member],
        swarm.y[member],
        swarm.vx[member],
        swarm.vy[member],
    )
    body.alive = True
    body.step = inf
    body.touched = swarm.born[member] >= world.start
    clear_path(body)
    replan(world, body, 0.0)
    schedule_expiry(world, body, swarm.born[member] + body.lifetime)


def _touch_down(world: WorldState, swarm: SwarmState, body: BodyState) -> None:
    member = body.leg
    finish_span(world, body)
    perch = LYING if body.asleep and len(body.constraints) and len(world.overlaps) == 0 else FLYING
    if world.solo:
        depenetrate(world)
    while len(body.constraints):
        constraint = body.constraints[0]
        host = partner(constraint, body)
        if constraint.kind == WELD:
            perch = ON_BORDER if host.edge else host.id
            swarm.perched = swarm.perched or not host.edge
            # It is about to be carried through this whole span, so wind that back.
            _wind_back(world, body, host)
        elif constraint.kind == CONTACT and perch == LYING and not host.is_static:
            perch = FLYING
        disconnect(constraint)
        wake(world, host)
    swarm.lying = swarm.lying or perch == LYING
    swarm.perch[member] = perch if body.alive else DOOMED
    swarm.x[member], swarm.y[member], swarm.vx[member], swarm.vy[member] = (
        body.x,
        body.y,
        body.vx,
        body.vy,
    )


def _wind_back(world: WorldState, member: BodyState, host: BodyState) -> None:
    if host.turns:
        sample(host, world.span if world.solo else host.t0)
        x, y = turned_by(member.x - host.sx, member.y - host.sy, host.span_angle - host.s_angle)
        member.x, member.y = host.span_x + x, host.span_y + y
    else:
        member.x -= host.x + (host.vx * world.span if world.solo else 0.0) - host.span_x
        member.y -= host.y + (host.vy * world.span if world.solo else 0.0) - host.span_y


def land_pushers(world: WorldState, swarm: SwarmState) -> None:
    for pusher in swarm.pushers:
        _touch_down(world, swarm, pusher)


def land_swarm(world: WorldState, swarm: SwarmState) -> None:
    for pusher in swarm.pushers:
        # Depenetration may have moved it since.
        if swarm.perch[pusher.leg] == FLYING:
            swarm.x[pusher.leg], swarm.y[pusher.leg] = pusher.x, pusher.y
    swarm.pushers.clear()
    for index in range(swarm.flags - 1, -1, -1):
        if swarm.perch[swarm.flagged[index]] == DOOMED:
            swarm.remove(swarm.flagged[index])
    swarm.remove_born_before(
        world.start + world.span + TICK_ROUNDING * world.dt - swarm.pattern.lifetime
    )
    if swarm.perched:
        _carry_perched(world, swarm)


def _carry_perched(world: WorldState, swarm: SwarmState) -> None:
    hosts = {}
    for body in world.bodies:
        hosts[body.id] = body
    swarm.perched = False
    for member in range(swarm.count):
        if swarm.perch[member] > 0:
            host: BodyState | None = hosts.get(swarm.perch[member])
            if host is None or not host.alive:
                swarm.perch[member] = FLYING
            elif host.turns:
                swarm.perched = True
                x, y = swarm.x[member] - host.span_x, swarm.y[member] - host.span_y
                x, y = turned_by(x, y, host.angle - host.span_angle)
                swarm.x[member], swarm.y[member] = host.x + x, host.y + y
                spin = host.spin * RADIANS_PER_DEGREE
                swarm.vx[member], swarm.vy[member] = host.vx - spin * y, host.vy + spin * x
            else:
                swarm.perched = True
                swarm.x[member] += host.x - host.span_x
                swarm.y[member] += host.y - host.span_y
                swarm.vx[member], swarm.vy[member] = host.vx, host.vy
