"""Filing new paths in the broad phase, and putting their meetings on the queue."""

from __future__ import annotations

from math import inf

from parabola.physics.collision.broad_phase import find_near, grid_for, padding
from parabola.physics.collision.distance import measure
from parabola.physics.collision.filtering import IGNORED, SOLID, leads, response_of
from parabola.physics.collision.hash_grid import HashGrid
from parabola.physics.collision.time_of_impact import clearly_miss, time_of_impact
from parabola.physics.dynamics.arrivals import report_arrival
from parabola.physics.dynamics.depenetration import note_overlap
from parabola.physics.dynamics.touches import note_passing
from parabola.physics.exact.event_queue import EXPIRY, PATH_END
from parabola.physics.exact.hard_disc_sweep import NEARS_OTHERS, UNSWEPT_SEAT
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
            _search_gas(world, seat, body.t0, 0)
            return
        body.gas_index = 0
    _schedule_in_grid(world, body, search)


def schedule_gas(world: WorldState) -> None:
    """Schedules the first paths of all the balls in the gas, once everything else is filed."""
    gas = world.gas
    gas.seat_all()
    filed = world.static_grid.levels + world.sleepers.grid.levels
    filed += world.grid.levels + world.self_ignoring_grid.levels
    reached = 0
    while reached < gas.seated:
        reached, end = gas.sweep(reached, world.width, world.height, filed == 0)
        for at in range(0, end, 2):
            seat, other = gas.pairs[at], gas.pairs[at + 1]
            if other == UNSWEPT_SEAT:
                _search_gas(world, seat, 0.0, seat + 1)
            elif other == NEARS_OTHERS:
                _schedule_beyond_gas(world, seat, 0.0)
            else:
                _schedule_lines(world, seat, other, 0.0)


def schedule_bounced(world: WorldState, seat: int, other: int, time: float) -> None:
    """Finds what two new lines meet. Taken together, their waits for memory overlap."""
    gas = world.gas
    middle = gas.list_near(0, seat, time, 0)
    end = gas.list_near(middle, other, time, 0)
    _schedule_listed(world, seat, time, 0, middle)
    _schedule_listed(world, other, time, middle, end)


def _search_gas(world: WorldState, seat: int, time: float, least: int) -> None:
    """Finds what a line meets: the gas from a seat on, and all that is not gas."""
    end = world.gas.list_near(0, seat, time, least)
    _schedule_listed(world, seat, time, 0, end)


def _schedule_listed(world: WorldState, seat: int, time: float, first: int, end: int) -> None:
    gas = world.gas
    for index in range(first, gas.sift(first, end, seat, time)):
        _schedule_lines(world, seat, gas.found[index], time)
    _schedule_beyond_gas(world, seat, time)


def _schedule_lines(world: WorldState, seat: int, other: int, time: float) -> None:
    gas = world.gas
    when = gas.touch_time(seat, other, time)
    if when <= world.span:
        # The older is first. A branch here would be mispredicted half of the time.
        a = other + (seat - other) * (gas.ball_in[seat] < gas.ball_in[other])
        b = seat + other - a
        if when == TOO_CLOSE:
            schedule_pair(world, gas.ball_at(a), gas.ball_at(b), 0.0, 0.0, time)
        else:
            world.queue.add_gas_touch(when, a, b)


def _schedule_beyond_gas(world: WorldState, seat: int, time: float) -> None:
    left, bottom, right, top = world.gas.box_of(seat, time)
    if (
        min(left, bottom) <= 0.0
        or right >= world.width
        or top >= world.height
        or _holds_any(world.static_grid, left, bottom, right, top)
        or _holds_any(world.sleepers.grid, left, bottom, right, top)
        or _holds_any(world.grid, left, bottom, right, top)
        or _holds_any(world.self_ignoring_grid, left, bottom, right, top)
    ):
        _schedule_in_grid(world, world.gas.ball_at(seat), True)


def _holds_any(grid: HashGrid, left: float, bottom: float, right: float, top: float) -> bool:
    return grid.levels > 0 and grid.search(left, bottom, right, top) > 0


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
