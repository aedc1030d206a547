"""The crowd's last word: nothing is pushed through anything fixed.

Contacts may give a little, so it is the core of each collider that is swept. While that stays on
the right side of a surface, the contacts push the rest back the right way.
"""

from __future__ import annotations

from math import inf

from parabola.physics.collision.broad_phase import find_near, padding
from parabola.physics.collision.contact_points import to_world_axes
from parabola.physics.collision.distance import measure, skin_between
from parabola.physics.collision.filtering import SOLID
from parabola.physics.collision.manifold import shape_of
from parabola.physics.collision.time_of_impact import time_of_impact
from parabola.physics.dynamics.depenetration import blocks
from parabola.physics.geometry.colliders import has_collider_near
from parabola.physics.iterative.layout import BODY_DOUBLES, BODY_DX, BODY_DY
from parabola.physics.iterative.storage import Crowd, read_pose
from parabola.physics.state.body_state import BodyState, is_moving, size_of, surface_speed
from parabola.physics.state.path import move_to, sample, set_parabola
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import CORE_REBOUND, CORE_SHARE, CORE_SLIDES, TOUCHING


def drop_far_shapes(world: WorldState, count: int, x: float, y: float, reach: float) -> int:
    """Takes out of world.near the fixed shapes that stay beyond `reach` of a point in this span.

    The box round a drum or a track holds the whole crowd, though few come near to it.
    """
    left = 0
    for index in range(count):
        other = world.near[index]
        dx, dy = world.near_offsets[2 * index], world.near_offsets[2 * index + 1]
        if other.fixed and other.shaped:
            across, up = x - dx - other.x, y - dy - other.y
            c, s, far = other.cosine, other.sine, reach + surface_speed(other) * world.span
            tree = shape_of(other).tree
            if not has_collider_near(tree, across * c + up * s, up * c - across * s, far):
                continue
        world.near[left] = other
        world.near_offsets[2 * left], world.near_offsets[2 * left + 1] = dx, dy
        left += 1
    return left


def keep_inside(world: WorldState, crowd: Crowd, body: BodyState, whole: bool) -> None:
    """Cuts a body's move short where it would take a core into something fixed.

    If `whole`, it is the largest disc of each collider that is kept out of what is still.
    """
    at, probe = BODY_DOUBLES * body.slot, crowd.probe
    reach = abs(crowd.motion[at + BODY_DX]) + abs(crowd.motion[at + BODY_DY]) + padding(body)
    reach += 2.0 * world.fixed_speed * world.span
    across, up = body.reach_x + reach, body.reach_y + reach
    count = find_near(world, body, None, body.x - across, body.y - up, body.x + across, body.y + up)
    count = drop_far_shapes(world, count, body.x, body.y, size_of(body) + reach)
    if count == 0:
        return
    read_pose(crowd, body)
    probe.border, probe.overhang = body.border, body.overhang
    for collider in shape_of(body).colliders:
        x = collider.x * body.cosine - collider.y * body.sine
        y = collider.x * body.sine + collider.y * body.cosine
        end_x, end_y = to_world_axes(body, collider.x, collider.y)
        probe.x, probe.y, probe.radius = body.x + x, body.y + y, CORE_SHARE * collider.min_extent
        probe.vx = (crowd.motion[at + BODY_DX] + end_x - x) / world.span
        probe.vy = (crowd.motion[at + BODY_DY] + end_y - y) / world.span
        if whole:
            probe.radius = collider.min_extent
        if not _slide(world, body, probe, count, 0 if whole else CORE_SLIDES):
            continue
        if world.fixed_speed > 0.0 and not whole:
            # What pushed it may have pushed it into something still, and that gives no ground.
            probe.vx = (probe.x - body.x - x) / world.span
            probe.vy = (probe.y - body.y - y) / world.span
            probe.x, probe.y, probe.radius = body.x + x, body.y + y, collider.min_extent
            _slide(world, body, probe, count, 0)
        crowd.motion[at + BODY_DX] = probe.x - end_x - body.x
        crowd.motion[at + BODY_DY] = probe.y - end_y - body.y


def _slide(world: WorldState, body: BodyState, probe: BodyState, count: int, pushes: int) -> bool:
    """Takes the probe to the end of the span, along whatever it meets. True if it met anything.

    After so many `pushes`, things that move pass over it, and only the still ones stop it.
    """
    probe.t0 = 0.0
    probe.reach_x = probe.reach_y = probe.min_extent = probe.radius
    for attempt in range(2 * CORE_SLIDES):
        set_parabola(probe, 0.0, 0.0, world.span)
        first, time = _first_barrier(world, body, probe, count, attempt < pushes)
        move_to(probe, min(time, world.span))
        if first < 0:
            return attempt > 0
        other, gap = world.near[first], world.gap
        sample(probe, time)
        sample(other, time)
        gap.tie = TOUCHING * skin_between(probe, other)
        measure(probe, other, world.near_offsets[2 * first], world.near_offsets[2 * first + 1], gap)
        # A little more than stops it, so that it leaves a surface that curves towards it.
        push = CORE_REBOUND * (abs(gap.sliding) + abs(gap.opening)) - min(gap.opening, 0.0)
        probe.vx += push * gap.nx
        probe.vy += push * gap.ny
    return True


def _first_barrier(
    world: WorldState, body: BodyState, probe: BodyState, count: int, moving_too: bool
) -> tuple[int, float]:
    first, soonest = -1, inf
    for index in range(count):
        other = world.near[index]
        if (moving_too or not is_moving(other)) and blocks(body, other):
            offset_x, offset_y = world.near_offsets[2 * index], world.near_offsets[2 * index + 1]
            time = time_of_impact(probe, other, offset_x, offset_y, SOLID, probe.t0, world.gap)
            if time < soonest:
                first, soonest = index, time
    return first, soonest
