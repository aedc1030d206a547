"""Filing new paths in the broad phase, and putting their meetings on the queue."""

from __future__ import annotations

from math import inf

from parabola.physics.collision.broad_phase import find_near, grid_for, padding
from parabola.physics.collision.distance import measure
from parabola.physics.collision.filtering import IGNORED, SOLID, leads, response_of
from parabola.physics.collision.time_of_impact import clearly_miss, time_of_impact
from parabola.physics.dynamics.arrivals import report_arrival
from parabola.physics.dynamics.depenetration import note_overlap
from parabola.physics.dynamics.touches import note_passing
from parabola.physics.exact.event_queue import EXPIRY, PATH_END
from parabola.physics.exact.hard_discs import TOO_CLOSE
from parabola.physics.state.body_state import EXACT, PASSIVE, BodyState
from parabola.physics.state.constraint_state import constraint_between
from parabola.physics.state.path import sample
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import TICK_ROUNDING


def schedule(world: WorldState, body: BodyState, search: bool) -> None:
    """Files a body's new path, and what it meets among the paths filed so far."""
    if body.trajectory is not None:
        body.trajectory.record(body, world.start)
    if body.gas_index:
        seat = world.gas.reseat(body)
        if seat >= 0:
            schedule_in_gas(world, seat, body.t0, 0)
            return
        body.gas_index = 0
    _schedule_in_grid(world, body, search)


def schedule_gas(world: WorldState) -> None:
    """Schedules the first paths of all the balls in the gas, once everything else is filed."""
    world.gas.seat_all()
    for seat in range(world.gas.seated):
        schedule_in_gas(world, seat, 0.0, seat + 1)


def schedule_in_gas(world: WorldState, seat: int, time: float, from_seat: int) -> None:
    """Finds what a line meets: the gas from a seat on, and all that is not gas."""
    gas = world.gas
    for index in range(gas.approaching(seat, time, from_seat)):
        other = gas.found[index]
        when = gas.touch_time(seat, other, time)
        if when <= world.span:
            a, b = (seat, other) if gas.ball_in[seat] < gas.ball_in[other] else (other, seat)
            if when == TOO_CLOSE:
                schedule_pair(world, gas.ball_at(a), gas.ball_at(b), 0.0, 0.0, time)
            else:
                world.queue.add_gas_touch(when, a, b)
    left, bottom, right, top = gas.box_of(seat, time)
    if (
        min(left, bottom) <= 0.0
        or right >= world.width
        or top >= world.height
        or (world.static_grid.levels and world.static_grid.search(left, bottom, right, top))
        or (world.sleepers.grid.levels and world.sleepers.grid.search(left, bottom, right, top))
        or (world.grid.levels and world.grid.search(left, bottom, right, top))
        or (
            world.self_ignoring_grid.levels
            and world.self_ignoring_grid.search(left, bottom, right, top)
        )
    ):
        _schedule_in_grid(world, gas.ball_at(seat), True)


def _schedule_in_grid(world: WorldState, body: BodyState, search: bool) -> None:
    h = body.t1 - body.t0
    end_x, end_y = body.x + h * (body.vx + h * body.x2), body.y + h * (body.vy + h * body.y2)
    if body.curved:
        sample(body, body.t1)
        end_x, end_y = body.sx, body.sy
    pad = padding(body) + body.jerk * h * h * h * 0.125
    across, up = (
        body.reach_x + pad + abs(body.x2) * h * h * 0.25,
        body.reach_y + pad + abs(body.y2) * h * h * 0.25,
    )
    left, right = min(body.x, end_x) - across, max(body.x, end_x) + across
    bottom, top = min(body.y, end_y) - up, max(body.y, end_y) + up
    if search and body.tangible:
        for index in range(find_near(world, body, world.grid, left, bottom, right, top)):
            other = world.near[index]
            dx, dy = world.near_offsets[2 * index], world.near_offsets[2 * index + 1]
            if clearly_miss(body, other, dx, dy):
                continue
            if leads(body, other):
                schedule_pair(world, body, other, dx, dy, body.t0)
            else:
                schedule_pair(world, other, body, 0.0 - dx, 0.0 - dy, body.t0)
    if body.t1 < world.span:
        world.queue.add_for_body(PATH_END, body.t1, body)
    if body.tangible and not (world.solo or body.gas_index):
        body.entry = grid_for(world, body).insert(body, left, bottom, right, top)


def schedule_pair(
    world: WorldState, a: BodyState, b: BodyState, offset_x: float, offset_y: float, time: float
) -> None:
    kind = response_of(a, b)
    if kind == IGNORED:
        return
    if kind == SOLID and (a.mode != EXACT or b.mode != EXACT):
        # The crowd has looked after itself, though not while it slept.
        if b.fixed:
            if a.mode == PASSIVE:
                return
        elif a.mode != EXACT and b.mode != EXACT:
            return
    if len(a.constraints) and constraint_between(a, b, offset_x, offset_y) is not None:
        return
    if kind == SOLID and (len(a.constraints) or len(b.constraints)):
        note_passing(world, a, b)
    when = time_of_impact(a, b, offset_x, offset_y, kind, time, world.gap)
    if kind == SOLID and world.gap.overlapping and note_overlap(world, a, b, offset_x, offset_y):
        sample(a, 0.0)
        sample(b, 0.0)
        measure(a, b, offset_x, offset_y, world.gap)
        report_arrival(world, a, b)
    if when != inf:
        world.queue.add_touch(when, a, b, offset_x, offset_y)


def schedule_expiry(world: WorldState, body: BodyState, expires: float) -> None:
    left = expires - world.start
    if left <= world.span + TICK_ROUNDING * world.dt:
        world.queue.add_for_body(EXPIRY, min(max(left, 0.0), world.span), body)
