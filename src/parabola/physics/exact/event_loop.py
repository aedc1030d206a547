"""Working through a span's queue, and tidying a body up afterwards."""

from __future__ import annotations

from typing import Final

from parabola.physics.dynamics.borders import apply_border
from parabola.physics.exact.event_queue import EXPIRY, GAS_TOUCH, PATH_END
from parabola.physics.exact.hard_disc_impacts import meet_in_gas, prefetch_impacts
from parabola.physics.exact.impacts import destroy, finish_unswept, resolve
from parabola.physics.exact.path_planner import replan
from parabola.physics.exact.shape_impacts import meets_by_shape, resolve_shapes
from parabola.physics.state.body_state import (
    WRAP_BORDER,
    BodyState,
)
from parabola.physics.state.constraint_state import STICKING, UNSWEPT
from parabola.physics.state.path import clear_path, move_to
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import RUNAWAY

# A gas of fewer balls stays in the processor's cache.
FEWEST_PREFETCHED: Final = 8000


def run_events(world: WorldState) -> None:
    queue = world.queue
    prefetched = 0
    while queue.take():
        if queue.due != prefetched and world.gas.seated >= FEWEST_PREFETCHED:
            prefetched = queue.due
            prefetch_impacts(world.gas, queue)
        if queue.kind == GAS_TOUCH:
            meet_in_gas(world, queue.seat, queue.other_seat, queue.time, queue.event)
        elif queue.kind == PATH_END:
            replan(world, queue.a, queue.time)
        elif queue.kind == EXPIRY:
            destroy(world, queue.a, queue.time)
        elif meets_by_shape(queue.a, queue.b):
            resolve_shapes(world, queue.a, queue.b, queue.offset_x, queue.offset_y, queue.time)
        else:
            resolve(world, queue.a, queue.b, queue.offset_x, queue.offset_y, queue.time)


def finish_span(world: WorldState, body: BodyState) -> None:
    if body.gas_index:
        if world.all_free and not body.planned and world.gas.land(body):
            return
        world.gas.catch_up(body)
    if body.alive:
        move_to(body, world.span)
        if not abs(body.x) + abs(body.y) + abs(body.vx) + abs(body.vy) <= RUNAWAY:
            _halt_runaway(world, body)
    if body.impacts:
        for index in range(len(body.constraints) - 1, -1, -1):
            constraint = body.constraints[index]
            if constraint.kind in (UNSWEPT, STICKING):
                finish_unswept(constraint)
    clear_path(body)
    body.touched = False
    if (body.fixed or body.border == WRAP_BORDER) and not body.gliding:
        apply_border(world, body)


def _halt_runaway(world: WorldState, body: BodyState) -> None:
    """Keeps its numbers from spreading until the tick ends, when `runaways.py` takes over."""
    world.runaways.append(body)
    body.x, body.y, body.vx, body.vy = body.previous_x, body.previous_y, 0.0, 0.0
