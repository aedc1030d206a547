"""Waking bodies, and keeping those that sleep out of every loop.

A solver puts a whole island to sleep. Once many sleep they are parked: taken out of `world.active`
and filed in a grid of their own. Whatever changes a parked body, or finds it in the broad phase,
calls `unpark`, and `recall_unparked` puts it back in its place before the next loop.
"""

from __future__ import annotations

from math import inf
from operator import attrgetter
from typing import Final

from parabola.physics.collision.broad_phase import cell_size, fill_grid, padding, wraps
from parabola.physics.collision.filtering import IGNORED, is_sensor, response_of
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.constraint_state import SPRING, loads_on, partner
from parabola.physics.state.world_state import Sleepers, WorldState, unpark
from parabola.physics.tolerances import FEWEST_PARKED, VISITS_TO_PARK

_id_of: Final = attrgetter("id")


def wake(world: WorldState, body: BodyState) -> None:
    """Wakes it and everything that leans on it."""
    if not body.asleep:
        return
    body.asleep = False
    waking: list[BodyState] = [body]
    for one in waking:
        one.still_ticks = 0
        unpark(world, one)
        for constraint in one.constraints:
            other = partner(constraint, one)
            if other.asleep:
                other.asleep = False
                waking.append(other)


def recall_unparked(world: WorldState) -> None:
    """Puts the unparked back in `world.active`. Call it outside any loop over that."""
    if len(world.unparked) == 0:
        return
    for body in world.unparked:
        if body.parked and body.alive:
            body.parked = False
            world.active.append(body)
            if body.t1 == inf:
                body.end_vx, body.end_vy = body.vx, body.vy
    world.unparked.clear()
    world.active.sort(key=_id_of)


def _unpark_all(world: WorldState) -> None:
    if world.sleepers.grid.levels:
        for body in world.movable:
            body.parked = False
        world.active = list(world.movable)
        world.unparked.clear()
        world.sleepers = Sleepers()
        world.all_free = False


def _can_park(body: BodyState) -> bool:
    """Whether a tick would do nothing to it."""
    if not body.asleep or body.touched or body.walks or body.jammed or body.expires != inf:
        return False
    if body.spin != 0.0 and not body.stuck:
        return False
    if body.previous_x != body.x or body.previous_y != body.y or body.previous_angle != body.angle:
        return False
    for constraint in body.constraints:
        other = partner(constraint, body)
        if constraint.kind <= SPRING and not (other.fixed or other.asleep):
            return False
    return True


def park_sleepers(world: WorldState) -> None:
    """Between ticks, files the sleepers afresh if that has become worth its cost."""
    parked = len(world.movable) - len(world.active)
    if 2 * parked < len(world.sleepers.grid.entries):
        # Searches would mostly find entries that no longer count.
        _unpark_all(world)
        parked = 0
    if world.looking_ahead or world.sleeper_visits < VISITS_TO_PARK * (parked + len(world.active)):
        return
    world.sleeper_visits = 0
    ready: list[BodyState] = []
    for body in world.active:
        if _can_park(body):
            ready.append(body)
    if len(ready) < FEWEST_PARKED:
        return
    for body in ready:
        body.parked = True
    sleepers = world.sleepers = Sleepers()
    filed: list[BodyState] = []
    world.active = []
    for body in world.movable:
        if not body.parked:
            world.active.append(body)
            continue
        filed.append(body)
        sleepers.sensors = sleepers.sensors or is_sensor(body)
        if wraps(body):
            sleepers.wraps = True
            sleepers.wrap_reach = max(sleepers.wrap_reach, max(body.reach_x, body.reach_y))
    fill_grid(world, sleepers.grid, filed)


def unpark_for_new_laws(world: WorldState) -> None:
    if world.disturbed or not world.steady:
        _unpark_all(world)


def wake_the_disturbed(world: WorldState) -> None:
    """Wakes what a user changed, and unparks whatever a stirring fixed body may affect."""
    everything = world.disturbed or not world.steady
    if (everything or world.edited) and not world.all_free:
        for body in world.active:
            if body.asleep and (everything or body.touched):
                wake(world, body)
    if not world.linked:
        return
    for body in world.stirring:
        _unpark_around(world, body)
    recall_unparked(world)


def _stirred_box(world: WorldState, body: BodyState) -> tuple[float, float, float, float]:
    reach = (abs(body.vx) + abs(body.vy)) * world.span + padding(body)
    across, up = body.reach_x + reach, body.reach_y + reach
    return body.x - across, body.y - up, body.x + across, body.y + up


def _unpark_around(world: WorldState, fixed: BodyState) -> None:
    grid = world.sleepers.grid
    if grid.levels == 0:
        return
    for constraint in fixed.constraints:
        unpark(world, partner(constraint, fixed))
    for constraint in loads_on(fixed):
        unpark(world, constraint.a)
    left, bottom, right, top = _stirred_box(world, fixed)
    for index in range(grid.search(left, bottom, right, top)):
        body = grid.entries[grid.found[index]]
        if body.crowded and response_of(body, fixed) != IGNORED:
            unpark(world, body)


def wake_crowds_in_the_way(world: WorldState) -> None:
    """A crowd does not sweep against fixed things, so it must be awake before one arrives."""
    grid = world.grid
    filed = False
    for body in world.active:
        if not (body.asleep and body.crowded):
            continue
        if not filed:
            filed = True
            grid.reset(len(world.stirring), cell_size(world, world.stirring, world.span))
            for fixed in world.stirring:
                left, bottom, right, top = _stirred_box(world, fixed)
                grid.insert(fixed, left, bottom, right, top)
        left, right = body.x - body.reach_x, body.x + body.reach_x
        for index in range(grid.search(left, body.y - body.reach_y, right, body.y + body.reach_y)):
            if response_of(body, grid.entries[grid.found[index]]) != IGNORED:
                wake(world, body)
