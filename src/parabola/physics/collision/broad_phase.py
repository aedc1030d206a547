"""The broad phase: finding what a body might meet."""

from __future__ import annotations

from math import inf
from typing import Final

from parabola.native.buffers import more_doubles
from parabola.physics.collision.filtering import IGNORED, response_of
from parabola.physics.collision.hash_grid import HashGrid
from parabola.physics.state.body_state import (
    EXACT,
    OPEN_BORDER,
    PASSIVE,
    VANISH,
    VANISH_BORDER,
    WRAP_BORDER,
    BodyState,
    is_moving,
)
from parabola.physics.state.world_state import WorldState, unpark
from parabola.physics.tolerances import ROUNDING, SKIN

# Bodies below this share of the world's width are points, and get cells of the second share.
POINTLIKE: Final = 1e-9
CELL_FOR_POINTS: Final = 1e-3


def wraps(body: BodyState) -> bool:
    return (
        body.border == WRAP_BORDER and body.shuttle is None and (not body.fixed or is_moving(body))
    )


def cell_size(world: WorldState, bodies: list[BodyState], span: float) -> float:
    """A little more than the usual box, leaving out the very large."""
    usual = inf
    for _ in range(2):
        total, count = 0.0, 0
        for index in range(0, len(bodies), 1 + len(bodies) // 100):
            body = bodies[index]
            size = 2.0 * max(body.reach_x, body.reach_y) + span * max(abs(body.vx), abs(body.vy))
            if size <= 2.0 * usual:
                total += size
                count += 1
        usual = total / max(count, 1)
    return 1.9 * usual if usual > POINTLIKE * world.width else CELL_FOR_POINTS * world.width


def padding(body: BodyState) -> float:
    """Enough to make the boxes of touching things overlap."""
    return 10.0 * SKIN * (body.reach_x + body.reach_y) + 200.0 * ROUNDING * (
        abs(body.x) + abs(body.y)
    )


def refresh_layout(world: WorldState) -> None:
    if world.layout_changed:
        world.layout_changed = False
        world.movable = [body for body in world.bodies if not body.is_static]
        world.active = [body for body in world.movable if not body.parked]
        world.layout = object()
    if world.gridded_layout is not world.layout:
        world.gridded_layout = world.layout
        static_bodies: list[BodyState] = [body for body in world.bodies if body.is_static]
        fill_grid(world, world.static_grid, static_bodies)
        world.static_sensors = False
        for one in static_bodies:
            world.static_sensors = world.static_sensors or one.impact >= VANISH


def fill_grid(world: WorldState, grid: HashGrid, bodies: list[BodyState]) -> None:
    """Files bodies that keep still."""
    grid.reset(len(bodies), cell_size(world, bodies, 0.0))
    for body in bodies:
        across, up = body.reach_x + padding(body), body.reach_y + padding(body)
        grid.insert(body, body.x - across, body.y - up, body.x + across, body.y + up)


def _call_on_sleeper(world: WorldState, sleeper: BodyState) -> None:
    """Readies a parked body for the rest of the span, as if it had been active from the start."""
    if sleeper.t1 == inf:
        sleeper.t1 = world.span
        sleeper.end_vx = sleeper.end_vy = 0.0
        sleeper.mode = PASSIVE if sleeper.crowded else EXACT
        unpark(world, sleeper)


def _note_near(
    world: WorldState, count: int, other: BodyState, offset_x: float, offset_y: float
) -> int:
    if count == len(world.near):
        world.near.append(other)
        if 2 * count + 2 > len(world.near_offsets):
            world.near_offsets = more_doubles(world.near_offsets, 2 * count + 2)
    world.near[count] = other
    world.near_offsets[2 * count], world.near_offsets[2 * count + 1] = offset_x, offset_y
    return count + 1


def find_near(
    world: WorldState,
    body: BodyState,
    grid: HashGrid | None,
    left: float,
    bottom: float,
    right: float,
    top: float,
) -> int:
    """Counts what may lie in this box, and lists it in world.near with its offsets.

    That is the static, the borders, and whatever is in `grid`: with none, all else that is fixed.
    With the world's own grid go the parked, and the gas for those that are not in it.
    """
    count = 0
    gas = world.gas
    if gas.seated and grid is world.grid and not body.gas_index:
        for index in range(gas.within(left, bottom, right, top)):
            count = _note_near(world, count, gas.ball_at(gas.found[index]), 0.0, 0.0)
    first_x = last_x = first_y = last_y = 0
    if world.wraps:
        reach = world.wrap_reach
        first_x, last_x = -1 if left < reach else 0, 1 if right > world.width - reach else 0
        first_y, last_y = -1 if bottom < reach else 0, 1 if top > world.height - reach else 0
    for shift_x in range(first_x, last_x + 1):
        for shift_y in range(first_y, last_y + 1):
            dx, dy = shift_x * world.width, shift_y * world.height
            # An image counts if this body reaches across the border, or if the other does.
            direct = (shift_x == 0 and shift_y == 0) or (
                wraps(body)
                and _crosses(shift_x, left, right, world.width)
                and _crosses(shift_y, bottom, top, world.height)
            )
            if not direct and (left > world.width or bottom > world.height or min(right, top) < 0):
                continue
            low_x, low_y, high_x, high_y = left - dx, bottom - dy, right - dx, top - dy
            for source in range(3 if grid is world.grid and not body.self_ignoring else 2):
                searched = (
                    world.self_ignoring_grid
                    if source == 2
                    else grid
                    if source
                    else world.static_grid
                )
                if searched is not None and searched.levels:
                    for index in range(searched.search(low_x, low_y, high_x, high_y)):
                        other = searched.entries[searched.found[index]]
                        if other is not body and other.alive and (direct or wraps(other)):
                            count = _note_near(world, count, other, dx, dy)
            if grid is world.grid and world.sleepers.grid.levels:
                parked = world.sleepers.grid
                for index in range(parked.search(low_x, low_y, high_x, high_y)):
                    other = parked.entries[parked.found[index]]
                    # One with a new path is in the world's own grid.
                    if (
                        other.parked
                        and other.alive
                        and not (other.planned or other is body)
                        and (direct or wraps(other))
                        and response_of(body, other) != IGNORED
                    ):
                        _call_on_sleeper(world, other)
                        count = _note_near(world, count, other, dx, dy)
            if grid is None:
                for other in world.kinematic:
                    across = other.reach_x + abs(other.vx) * world.span + padding(other)
                    up = other.reach_y + abs(other.vy) * world.span + padding(other)
                    if (
                        low_x - across <= other.x <= high_x + across
                        and low_y - up <= other.y <= high_y + up
                        and other.alive
                        and (direct or wraps(other))
                    ):
                        count = _note_near(world, count, other, dx, dy)
    if body.border not in (OPEN_BORDER, WRAP_BORDER) and (
        not body.fixed or (body.border == VANISH_BORDER and body.shuttle is None)
    ):
        if left <= 0.0:
            count = _note_near(world, count, world.edges[0], 0.0, 0.0)
        if bottom <= 0.0:
            count = _note_near(world, count, world.edges[1], 0.0, 0.0)
        if right >= world.width:
            count = _note_near(world, count, world.edges[2], 0.0, 0.0)
        if top >= world.height:
            count = _note_near(world, count, world.edges[3], 0.0, 0.0)
    return count


def _crosses(shift: int, low: float, high: float, size: float) -> bool:
    return shift == 0 or (high >= size if shift > 0 else low <= 0.0)


def reset_grids(world: WorldState, bodies: list[BodyState], sparing: bool) -> None:
    """Empties the grids for these. If `sparing`, the first tag that ignores itself is set apart."""
    ignored_tag = None
    self_ignoring = 0
    if sparing:
        for body in bodies:
            if body.tag is not None and body.tag in body.ignores:
                ignored_tag = ignored_tag or body.tag
                body.self_ignoring = body.tag == ignored_tag
                self_ignoring += body.self_ignoring
    cell = cell_size(world, world.movable, world.span)
    # Some of the gas may leave it.
    world.grid.reset(len(bodies) - self_ignoring + world.gas.count // 16, cell)
    world.self_ignoring_grid.reset(self_ignoring, cell)


def grid_for(world: WorldState, body: BodyState) -> HashGrid:
    return world.self_ignoring_grid if body.self_ignoring else world.grid


def abandon_path(world: WorldState, body: BodyState) -> None:
    body.stamp += 1
    if body.entry:
        grid_for(world, body).withdraw(body.entry)
        body.entry = 0
    elif body.gas_index:
        world.gas.unseat(body, world.queue.added)
    else:
        unpark(world, body)
