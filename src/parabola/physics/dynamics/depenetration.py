"""Moving bodies without giving them speed: out of overlaps, and never through anything fixed.

This corrects one pair at a time, after the span. A crowd shares `confine` and the rate, but solves
its corrections together with its move, since a pile corrected pair by pair would never settle.
"""

from __future__ import annotations

from typing import Final

from parabola.common.vec import norm
from parabola.physics.collision.broad_phase import find_near, padding
from parabola.physics.collision.distance import (
    measure,
    measure_colliders,
    needs_outlines,
    skin_between,
)
from parabola.physics.collision.shape_pair import begin_pair
from parabola.physics.dynamics.barriers import blocks, clip_shift, may_cross
from parabola.physics.dynamics.sleeping import wake
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.constraint_state import (
    CONTACT,
    ROD,
    WELD,
    Constraint,
)
from parabola.physics.state.path import sample
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import (
    CROWD_SLOP,
    DEPENETRATION_RATE,
    POINT_DEPENETRATION,
    SELF_CLEARING_TICKS,
    SLIVER,
    TOUCHING,
)

# A move that goes into a surface by less than this share of its length only runs along it.
MOVE_ROUNDING: Final = 1e-15
# The share of its length by which a rod may drift in one step.
ROD_ROUNDING: Final = 0.1 * SLIVER
# Passes over the joints after one end was put elsewhere. What is left waits for the next span.
MENDING_ROUNDS: Final = 20


def is_barrier(
    world: WorldState, body: BodyState, other: BodyState, offset_x: float, offset_y: float
) -> bool:
    """Whether the other is in the body's way. If so, world.gap measures a plain pair."""
    if not blocks(body, other):
        return False
    gap = world.gap
    sample(body, body.t0)
    sample(other, max(other.t0, body.t0))
    skin = skin_between(body, other)
    gap.tie = TOUCHING * skin + 2.0 * CROWD_SLOP * body.min_extent
    if needs_outlines(body, other):
        return True
    gap.any_clear_face = True
    measure(body, other, offset_x, offset_y, gap)
    gap.any_clear_face = False
    passing = other.one_way and gap.distance < -TOUCHING * skin
    return gap.over and not passing


def confine(
    world: WorldState, body: BodyState, dx: float, dy: float, duration: float
) -> tuple[float, float]:
    """As much of a straight move as the fixed things allow. If they conflict, still ones win."""
    gap = world.gap
    reach = abs(dx) + abs(dy) + 2.0 * world.fixed_speed * duration + padding(body)
    across, up = body.reach_x + reach, body.reach_y + reach
    count = find_near(world, body, None, body.x - across, body.y - up, body.x + across, body.y + up)
    vx, vy = body.vx, body.vy
    for attempt in range(4):
        clear = True
        length = max(abs(dx), abs(dy))
        if length > reach:
            # Nothing is known of what lies farther off.
            dx, dy = dx * reach / length, dy * reach / length
        for index in range(count):
            other = world.near[index]
            carried_x, carried_y = other.vx * duration, other.vy * duration
            if attempt >= 2 and (carried_x != 0.0 or carried_y != 0.0):
                continue
            # At a sharp corner, the way it is going picks the face.
            body.vx, body.vy = (dx / duration, dy / duration) if duration > 0.0 else (dx, dy)
            offset_x, offset_y = world.near_offsets[2 * index], world.near_offsets[2 * index + 1]
            if not is_barrier(world, body, other, offset_x, offset_y):
                continue
            outlined = needs_outlines(body, other)
            parts = begin_pair(gap.pair, body, other, offset_x, offset_y, reach) if outlined else 1
            for part in range(parts):
                if outlined:
                    measure_colliders(gap, part, reach)
                room = max(gap.distance, 0.0)
                inward = gap.nx * (carried_x - dx) + gap.ny * (carried_y - dy)
                if gap.over and inward - room > MOVE_ROUNDING * reach:
                    clear = False
                    if attempt < 3:
                        dx += (inward - room) * gap.nx
                        dy += (inward - room) * gap.ny
                    else:
                        dx, dy = dx * room / inward, dy * room / inward
        if clear:
            break
    body.vx, body.vy = vx, vy
    return dx, dy


def _nudge(world: WorldState, body: BodyState, dx: float, dy: float) -> tuple[float, float]:
    if body.fixed or (dx == 0.0 and dy == 0.0):
        return 0.0, 0.0
    dx, dy = confine(world, body, dx, dy, 0.0)
    if may_cross(body, dx, dy, 0.0):
        dx, dy, clear = clip_shift(world, body, dx, dy, 0.0)
        if not clear:
            return 0.0, 0.0
    body.x += dx
    body.y += dy
    if dx != 0.0 or dy != 0.0:
        wake(world, body)
    return dx, dy


def _share_of_a(constraint: Constraint) -> float:
    """How much of a correction moves a, so that the centre of mass stays where it is."""
    return constraint.a.inverse_mass / (constraint.a.inverse_mass + constraint.b.inverse_mass)


def _part(world: WorldState, constraint: Constraint, dx: float, dy: float) -> None:
    """Moves a by this much relative to b, sharing the move by mass."""
    a, b = constraint.a, constraint.b
    share = 1.0 if a.swarm is not None else _share_of_a(constraint)
    moved_x, moved_y = _nudge(world, a, share * dx, share * dy)
    if a.swarm is None:
        other_x, other_y = _nudge(world, b, moved_x - dx, moved_y - dy)
        if not b.fixed:
            _nudge(world, a, dx + other_x - moved_x, dy + other_y - moved_y)


def note_overlap(
    world: WorldState, a: BodyState, b: BodyState, offset_x: float, offset_y: float
) -> bool:
    """Lists a pair for depenetration, if both are on their first paths, and says whether it did."""
    if a.impacts or b.impacts or a.t0 != 0.0 or b.t0 != 0.0:
        return False
    overlap = Constraint(CONTACT, a, b)
    overlap.offset_x, overlap.offset_y = offset_x, offset_y
    world.overlaps.append(overlap)
    return True


def depenetrate(world: WorldState) -> None:
    gap = world.gap
    for constraint in world.overlaps:
        a, b = constraint.a, constraint.b
        if not (a.alive and b.alive) or a.stuck or b.stuck:
            continue
        sample(a, a.t0)
        sample(b, b.t0)
        gap.tie = TOUCHING * skin_between(a, b)
        measure(a, b, constraint.offset_x, constraint.offset_y, gap)
        depth = -gap.distance
        if depth > max(gap.tie, gap.opening * SELF_CLEARING_TICKS * world.dt):
            world.tick_bound = True
            min_extent = a.min_extent if b.fixed else min(a.min_extent, b.min_extent)
            rate = DEPENETRATION_RATE * max(min_extent if min_extent > 0.0 else b.min_extent, depth)
            move = min(
                depth, max(rate, POINT_DEPENETRATION * world.width if min_extent == 0.0 else 0.0)
            )
            move *= min(world.span / world.dt, 1.0)
            _part(world, constraint, move * gap.nx, move * gap.ny)
    world.overlaps.clear()


def mend_joints(world: WorldState) -> None:
    """Brings rods back to length, and stuck things along, after one end was put elsewhere."""
    for _ in range(MENDING_ROUNDS):
        mended = True
        for body in world.active:
            if body.fixed or body.asleep or body.crowded:
                continue
            for constraint in body.constraints:
                if constraint.kind == ROD or (constraint.kind == WELD and constraint.joint is None):
                    sample(constraint.a, 0.0)
                    sample(constraint.b, 0.0)
                    dx, dy = joint_error(constraint)
                    if abs(dx) + abs(dy) > joint_slack(constraint):
                        mended = False
                        _part(world, constraint, dx, dy)
        if mended:
            return


def shift_apart(constraint: Constraint, dx: float, dy: float) -> None:
    """As `_part`, in the middle of a span, for an error too small to need `confine`."""
    a, b = constraint.a, constraint.b
    share = _share_of_a(constraint)
    if not a.fixed:
        a.x = a.sx = a.x + share * dx
        a.y = a.sy = a.y + share * dy
    if not b.fixed:
        b.x = b.sx = b.x - (1.0 - share) * dx
        b.y = b.sy = b.y - (1.0 - share) * dy


def joint_error(constraint: Constraint) -> tuple[float, float]:
    """How far a rod's or a weld's `a` is from where it belongs."""
    dx = constraint.a.sx - constraint.b.sx - constraint.offset_x
    dy = constraint.a.sy - constraint.b.sy - constraint.offset_y
    if constraint.kind == WELD:
        return -dx, -dy
    length = norm(dx, dy)
    if length == 0.0:
        return 0.0, constraint.length
    return (constraint.length - length) * dx / length, (constraint.length - length) * dy / length


def joint_slack(constraint: Constraint) -> float:
    """An error smaller than this is rounding, and is trimmed without a look at what is near."""
    return skin_between(constraint.a, constraint.b) + ROD_ROUNDING * constraint.length
