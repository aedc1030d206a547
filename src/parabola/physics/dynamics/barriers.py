"""The last word on a move that no sweep has checked: nothing is pushed through anything fixed.

Contacts may give a little, so it is the core of each collider that is swept. While that stays on
the right side of a surface, the contacts push the rest back the right way. A slender body has
little depth to give, so its ends and sides are lifted clear as well.
"""

from __future__ import annotations

from math import inf

from parabola.common.trig import DEGREES_PER_RADIAN
from parabola.physics.collision.arc_crossings import deepest_arc_crossing
from parabola.physics.collision.broad_phase import find_near, padding
from parabola.physics.collision.contact_points import to_own_axes, to_world_axes
from parabola.physics.collision.distance import measure, skin_between
from parabola.physics.collision.filtering import FATAL, SOLID, response_of
from parabola.physics.collision.manifold import find_all_points
from parabola.physics.collision.shape_pair import shape_of
from parabola.physics.collision.time_of_impact import time_of_impact
from parabola.physics.geometry.colliders import has_collider_near
from parabola.physics.state.body_state import (
    VANISH,
    VANISH_BORDER,
    BodyState,
    is_moving,
    size_of,
    surface_speed,
    thickness_of,
)
from parabola.physics.state.constraint_state import CRUSHED, JOINT, constraint_between
from parabola.physics.state.path import move_to, sample, set_parabola, set_sampled_angle
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import (
    CORE_REBOUND,
    CORE_SHARE,
    CORE_SLIDES,
    DEEP_OVERLAP,
    SKIN,
    SLENDER,
    SLENDER_LIFTS,
    TOUCHING,
)


def blocks(body: BodyState, other: BodyState) -> bool:
    """Whether a body must not be moved through another."""
    kind = response_of(body, other)
    if kind == SOLID:
        known = constraint_between(body, other, 0.0, 0.0)
        return known is None or known.kind not in (JOINT, CRUSHED)
    # What vanishes on impact must not be moved past the thing that would end it.
    leaving = other.edge and body.border == VANISH_BORDER
    return kind == FATAL and body.impact == VANISH and other.fixed and not leaving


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


def may_cross(body: BodyState, dx: float, dy: float, turn: float) -> bool:
    """Whether a move could take the core into what the body touches, even as one of many."""
    clearance = DEEP_OVERLAP * body.min_extent + TOUCHING * SKIN * size_of(body)
    return abs(dx) + abs(dy) + abs(turn) * body.arm > clearance


def clip_move(
    world: WorldState, body: BodyState, dx: float, dy: float, turn: float, share: float, pushes: int
) -> tuple[float, float, bool]:
    """As much of a move, made with a turn in radians, as keeps its cores out of what is fixed.

    A core is this `share` of a collider's largest disc. Things that move through the span push it
    so many times, and then pass over it. The body is left sampled somewhere along the way.
    The last result is False if a slender body could not be lifted clear.
    """
    slender = _is_slender(body)
    reach = abs(dx) + abs(dy) + (abs(turn) * body.arm if slender else 0.0)
    count = _find_barriers(world, body, reach)
    if count == 0:
        return dx, dy, True
    dx, dy = _sweep_cores(world, body, count, dx, dy, turn, share, pushes)
    if not slender:
        return dx, dy, True
    pushed = pushes > 0 and world.fixed_speed > 0.0
    x, y, clear = _lift_clear(world, body, count, dx, dy, turn, share, pushed)
    if pushed and not clear:
        # It may be crushed, and what is still gives no ground.
        x, y, _ = _lift_clear(world, body, count, dx, dy, turn, share, False)
    return x, y, clear


def clip_shift(
    world: WorldState, body: BodyState, dx: float, dy: float, turn: float
) -> tuple[float, float, bool]:
    """As `clip_move`, for a correction that takes no time. It is False if it must not be made."""
    dx, dy, clear = clip_move(world, body, dx, dy, turn, CORE_SHARE, 0)
    if clear and world.fixed_speed > 0.0 and _is_slender(body):
        count = _find_barriers(world, body, abs(dx) + abs(dy) + abs(turn) * body.arm)
        x, y = _lift_needed(world, body, count, dx, dy, turn, True, body.t0)
        clear = x == 0.0 and y == 0.0
    return dx, dy, clear


def _is_slender(body: BodyState) -> bool:
    return body.min_extent < SLENDER * size_of(body)


def give_way(world: WorldState, body: BodyState) -> tuple[float, float]:
    """The velocity that keeps a waiting body ahead of fixed things that move."""
    left = world.span - body.t0
    if world.fixed_speed == 0.0 or left <= 0.0 or body.swarm is not None:
        return 0.0, 0.0
    dx, dy, _ = clip_move(world, body, 0.0, 0.0, 0.0, CORE_SHARE, CORE_SLIDES)
    return dx / left, dy / left


def _lift_clear(
    world: WorldState, body: BodyState, count: int, dx: float, dy: float, turn: float,
    share: float, moving_too: bool,
) -> tuple[float, float, bool]:  # fmt: skip
    for _ in range(SLENDER_LIFTS):
        x, y = _lift_needed(world, body, count, dx, dy, turn, moving_too, world.span)
        if x == 0.0 and y == 0.0:
            return dx, dy, True
        pushes = CORE_SLIDES if moving_too else 0
        dx, dy = _sweep_cores(world, body, count, dx + x, dy + y, turn, share, pushes)
    return dx, dy, False


def _find_barriers(world: WorldState, body: BodyState, reach: float) -> int:
    reach += padding(body) + 2.0 * world.fixed_speed * world.span
    across, up = body.reach_x + reach, body.reach_y + reach
    count = find_near(world, body, None, body.x - across, body.y - up, body.x + across, body.y + up)
    return drop_far_shapes(world, count, body.x, body.y, size_of(body) + reach)


def _sample_moved(body: BodyState, dx: float, dy: float, turn: float) -> None:
    body.sx, body.sy = body.x + dx, body.y + dy
    set_sampled_angle(body, body.angle + turn * DEGREES_PER_RADIAN)


def _lift_needed(
    world: WorldState, body: BodyState, count: int, dx: float, dy: float, turn: float,
    moving_too: bool, end: float,
) -> tuple[float, float]:  # fmt: skip
    """The way back from the thing that a move until `end` leaves it the most too deep in."""
    pair = world.gap.pair
    worst = x = y = 0.0
    for index in range(count):
        other = world.near[index]
        if is_moving(other) and not moving_too:
            continue
        if response_of(body, other) != SOLID or not blocks(body, other):
            continue
        _sample_moved(body, dx, dy, turn)
        depth, nx, ny = _deepest_point(world, body, index, end)
        allowed = (1.0 - CORE_SHARE) * body.min_extent
        if depth <= allowed + pair.tie:
            depth, nx, ny = deepest_arc_crossing(pair)
        else:
            _sample_moved(body, 0.0, 0.0, 0.0)
            before, _, _ = _deepest_point(world, body, index, body.t0)
            if before > allowed + DEEP_OVERLAP * thickness_of(body):
                # One that began inside comes out at its own pace.
                allowed = before
        if depth - allowed > max(worst, pair.tie):
            worst = depth - allowed
            x, y = worst * nx, worst * ny
    return x, y


def _deepest_point(
    world: WorldState, body: BodyState, index: int, time: float
) -> tuple[float, float, float]:
    other, pair = world.near[index], world.gap.pair
    sample(other, time)
    offset_x, offset_y = world.near_offsets[2 * index], world.near_offsets[2 * index + 1]
    find_all_points(pair, body, other, offset_x, offset_y, 0.0, 0.0)
    depth = nx = ny = 0.0
    for point in pair.points:
        if -point.distance > depth:
            depth, nx, ny = -point.distance, point.nx, point.ny
    return depth, nx, ny


def _sweep_cores(
    world: WorldState, body: BodyState, count: int, dx: float, dy: float, turn: float,
    share: float, pushes: int,
) -> tuple[float, float]:  # fmt: skip
    # Against still things alone, the time does not matter.
    start = body.t0 if pushes > 0 else 0.0
    probe, left = world.core, world.span - start
    _sample_moved(body, dx, dy, turn)
    probe.border, probe.overhang = body.border, body.overhang
    for collider in shape_of(body).colliders:
        x = collider.x * body.cosine - collider.y * body.sine
        y = collider.x * body.sine + collider.y * body.cosine
        end_x, end_y = to_world_axes(body, collider.x, collider.y)
        probe.x, probe.y, probe.radius = body.x + x, body.y + y, share * collider.min_extent
        probe.vx, probe.vy, probe.t0 = (dx + end_x - x) / left, (dy + end_y - y) / left, start
        if not _slide(world, body, probe, count, pushes):
            continue
        if world.fixed_speed > 0.0 and pushes > 0:
            # What pushed it may have pushed it into something still, and that gives no ground.
            probe.vx, probe.vy = (probe.x - body.x - x) / left, (probe.y - body.y - y) / left
            probe.t0 = start
            probe.x, probe.y, probe.radius = body.x + x, body.y + y, collider.min_extent
            _slide(world, body, probe, count, 0)
        dx, dy = probe.x - end_x - body.x, probe.y - end_y - body.y
    return dx, dy


def _slide(world: WorldState, body: BodyState, probe: BodyState, count: int, pushes: int) -> bool:
    """Takes the probe to the end of the span, along whatever it meets. True if it met anything.

    After so many `pushes`, things that move pass over it, and only the still ones stop it.
    """
    probe.reach_x = probe.reach_y = probe.min_extent = probe.radius
    only = -1  # what it has met, while that is one thing
    for attempt in range(2 * CORE_SLIDES):
        set_parabola(probe, 0.0, 0.0, world.span)
        first, time = _first_barrier(world, body, probe, count, attempt < pushes)
        move_to(probe, min(time, world.span))
        if first < 0:
            return attempt > 0
        other, gap = world.near[first], world.gap
        sample(probe, time)
        sample(other, time)
        only = first if attempt == 0 or first == only else -1
        if attempt == pushes - 1 and only >= 0 and is_moving(other):
            # It is cornered and not crushed, so that must not pass over it.
            _carry(world, probe, first)
            return True
        gap.tie = TOUCHING * skin_between(probe, other)
        measure(probe, other, world.near_offsets[2 * first], world.near_offsets[2 * first + 1], gap)
        # A little more than stops it, so that it leaves a surface that curves towards it.
        push = CORE_REBOUND * (abs(gap.sliding) + abs(gap.opening)) - min(gap.opening, 0.0)
        if other.turns:
            # A turning surface keeps coming, by its centripetal and Coriolis accelerations.
            coming = abs(other.sw) * (surface_speed(other) + 2.0 * abs(gap.sliding))
            push += 0.5 * coming * (world.span - time)
        probe.vx += push * gap.nx
        probe.vy += push * gap.ny
    return True


def _carry(world: WorldState, probe: BodyState, index: int) -> None:
    """Moves the probe as a part of a sampled fixed body, to the end of the span."""
    other = world.near[index]
    x = probe.x - other.sx - world.near_offsets[2 * index]
    y = probe.y - other.sy - world.near_offsets[2 * index + 1]
    own_x, own_y = to_own_axes(other, x, y)
    x, y = x + other.sx, y + other.sy
    sample(other, world.span)
    end_x, end_y = to_world_axes(other, own_x, own_y)
    probe.x += other.sx + end_x - x
    probe.y += other.sy + end_y - y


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
