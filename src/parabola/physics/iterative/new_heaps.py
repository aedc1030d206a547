"""Large heaps that are made ready stacked, which the exact solver need not discover one by one."""

from __future__ import annotations

from parabola.physics.collision.broad_phase import reset_grids
from parabola.physics.collision.distance import measure
from parabola.physics.collision.filtering import SOLID, response_of
from parabola.physics.collision.shape_pair import has_colliders
from parabola.physics.dynamics.arrivals import is_newcomer
from parabola.physics.iterative.members import swept_box
from parabola.physics.iterative.membership import load_forces
from parabola.physics.state.body_state import BodyState, contact_size
from parabola.physics.state.path import sample
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import CROWD_SLOP, JAMMED_TICKS, SMALLEST_HEAP


def crowd_new_heaps(world: WorldState) -> None:
    fresh: list[BodyState] = []
    for body in world.active:
        if has_colliders(body) and body.tangible and not body.fixed and is_newcomer(world, body):
            fresh.append(body)
    if len(fresh) < SMALLEST_HEAP:
        return
    for planet in world.planets:
        sample(planet, 0.0)
    reset_grids(world, fresh, False)
    for body in fresh:
        load_forces(world, body)
        left, bottom, right, top = swept_box(world, body)
        world.grid.insert(body, left, bottom, right, top)
    world.visit += 1
    for first in fresh:
        # With nothing to press them together they are a rack of balls, and no heap.
        if first.visit != world.visit and first.pull > 0.0:
            heap: list[BodyState] = _gather_heap(world, first)
            if len(heap) >= SMALLEST_HEAP:
                world.linked = True
                for body in heap:
                    body.jammed = JAMMED_TICKS


def _gather_heap(world: WorldState, first: BodyState) -> list[BodyState]:
    grid, gap = world.grid, world.gap
    first.visit = world.visit
    heap: list[BodyState] = [first]
    for body in heap:
        left, bottom, right, top = swept_box(world, body)
        for index in range(grid.search(left, bottom, right, top)):
            other = grid.entries[grid.found[index]]
            if other.visit != world.visit and response_of(body, other) == SOLID:
                gap.tie = 0.0
                measure(body, other, 0.0, 0.0, gap)
                if gap.distance <= CROWD_SLOP * contact_size(body, other):
                    other.visit = world.visit
                    heap.append(other)
    return heap
