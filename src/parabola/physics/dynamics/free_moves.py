"""A free body's move by hand: it slides along solids, and meets the sensors on its way."""

from __future__ import annotations

from math import inf

from parabola.common.vec import norm
from parabola.physics.collision.contact_points import overrun
from parabola.physics.collision.filtering import (
    FATAL,
    IGNORED,
    SENSED,
    SOLID,
    response_of,
    vanishes_on,
)
from parabola.physics.collision.materials import bounce_between
from parabola.physics.collision.move_bounds import find_near_move, move_together
from parabola.physics.collision.shape_pair import shape_skin
from parabola.physics.collision.time_of_impact import share_of_move
from parabola.physics.dynamics.arrivals import is_newcomer
from parabola.physics.dynamics.barriers import clip_move, may_cross
from parabola.physics.dynamics.contact_rows import measure_contact
from parabola.physics.dynamics.removal import remove_body
from parabola.physics.dynamics.sleeping import wake
from parabola.physics.state.body_state import STICK, VANISH, BodyState, impact_of
from parabola.physics.state.constraint_state import (
    CONTACT,
    INSIDE,
    WELD,
    Constraint,
    are_touching,
    connect,
    constraint_between,
    fasten,
    partner,
)
from parabola.physics.state.path import sample
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import CORE_SHARE, LOOSENESS, MOVE_SLIDES, STILL_SPEED


def sweep_move(world: WorldState, body: BodyState) -> None:
    """Takes it from where it was towards where it was set, while everything else keeps still."""
    near: list[int] = []
    for index in range(find_near_move(world, body, 0.0)):
        if _is_in_the_way(world, body, world.near[index]):
            near.append(index)
    if len(near) == 0:
        return
    start_x: float = body.move[0]
    start_y: float = body.move[1]
    resting = False
    for constraint in body.constraints:
        resting = resting or constraint.point is not None
    _slide_to_goal(world, body, near, start_x, start_y)
    dx, dy = body.x - start_x, body.y - start_y
    if resting and body.alive and may_cross(body, dx, dy, 0.0):
        # It has gone straight along what it rests on, which may curve up.
        end_x, end_y, body.x, body.y = body.x, body.y, start_x, start_y
        x, y, clear = clip_move(world, body, dx, dy, 0.0, CORE_SHARE, 0)
        if clear:
            body.x, body.y = end_x + (x - dx), end_y + (y - dy)


def _slide_to_goal(
    world: WorldState, body: BodyState, near: list[int], start_x: float, start_y: float
) -> None:
    gap = world.gap
    goal_x, goal_y = body.x, body.y
    body.x, body.y = start_x, start_y
    left = 1.0  # the share of the tick that the rest of the move stands for
    last_nx = last_ny = 0.0
    for _ in range(MOVE_SLIDES):
        dx, dy = goal_x - body.x, goal_y - body.y
        stop, share = _first_stop(world, body, near, dx, dy)
        _meet_sensors(world, body, near, dx, dy, min(share, 1.0), left)
        if stop < 0:
            body.x, body.y = goal_x, goal_y
            return
        _sweep_to(world, body, stop, dx, dy)
        body.x, body.y = body.sx, body.sy
        nx, ny = gap.nx, gap.ny
        slides = _stop_at(world, body, stop, share, left)
        left *= 1.0 - share
        inward = (body.x - goal_x) * nx + (body.y - goal_y) * ny
        goal_x, goal_y = goal_x + inward * nx, goal_y + inward * ny
        # In a corner, sliding along one side would take it back into the other.
        cornered = (goal_x - body.x) * last_nx + (goal_y - body.y) * last_ny < -gap.tie
        if cornered or left <= 0.0 or not slides:
            return
        last_nx, last_ny = nx, ny


def _is_in_the_way(world: WorldState, body: BodyState, other: BodyState) -> bool:
    kind = response_of(body, other)
    if kind == IGNORED or move_together(body, other):
        return False
    # Such as a shot, which was placed for where the body is now and not for where it was.
    return not is_newcomer(world, other) or (other.fixed and kind == SOLID)


def _sweep_to(world: WorldState, body: BodyState, index: int, dx: float, dy: float) -> float:
    offset_x, offset_y = world.near_offsets[2 * index], world.near_offsets[2 * index + 1]
    other = world.near[index]
    share = share_of_move(body, other, offset_x, offset_y, dx, dy, world.gap)
    for contact in body.constraints:
        if partner(contact, body) is other:
            share = _stop_at_contact(world, body, contact, dx, dy, share)
    return share


def _stop_at_contact(
    world: WorldState, body: BodyState, contact: Constraint, dx: float, dy: float, share: float
) -> float:
    """A sweep leaves out the points in lasting contact. If one stops the move sooner, it counts."""
    point, gap = contact.point, world.gap
    if point is None:
        return share
    other, way = partner(contact, body), 1.0 if contact.a is body else -1.0
    x, y = body.sx, body.sy
    sample(body, 0.0)
    sample(other, 0.0)
    measure_contact(contact, point)
    body.sx, body.sy = x, y
    inward = -way * (point.nx * dx + point.ny * dy)
    off_feature = overrun(point, contact.a, contact.b) > LOOSENESS * shape_skin(body, other)
    room = max(point.distance, 0.0)
    if inward <= STILL_SPEED * norm(dx, dy) or off_feature or room >= min(share, 1.0) * inward:
        return share
    share = room / inward
    body.sx, body.sy = body.x + share * dx, body.y + share * dy
    gap.nx, gap.ny, gap.opening = way * point.nx, way * point.ny, -inward / world.dt
    gap.x, gap.y = point.x, point.y
    return share


def _stops(body: BodyState, other: BodyState) -> bool:
    return response_of(body, other) == SOLID or vanishes_on(body, other)


def _first_stop(
    world: WorldState, body: BodyState, near: list[int], dx: float, dy: float
) -> tuple[int, float]:
    """The place in world.near of what ends this straight move, or -1, and the share made."""
    first, least, opening = -1, inf, 0.0
    for index in near:
        other = world.near[index]
        if not (other.alive and _stops(body, other)) or _is_welded(body, other):
            continue
        share = _sweep_to(world, body, index, dx, dy)
        # At a seam, the floor is met more squarely than the next tile's side.
        if share < least or (share == least != inf and world.gap.opening < opening):
            first, least, opening = index, share, world.gap.opening
    return first, least


def _is_welded(body: BodyState, other: BodyState) -> bool:
    constraint = constraint_between(body, other, 0.0, 0.0)
    return constraint is not None and constraint.kind == WELD


def _meet_sensors(
    world: WorldState,
    body: BodyState,
    near: list[int],
    dx: float,
    dy: float,
    reached: float,
    left: float,
) -> None:
    for index in near:
        other = world.near[index]
        if not other.alive or _stops(body, other):
            continue
        sensed = response_of(body, other) == SENSED
        if sensed and constraint_between(body, other, 0.0, 0.0) is not None:
            continue
        share = _sweep_to(world, body, index, dx, dy)
        if share > reached:
            continue
        _report_move(world, body, other, share, left)
        if sensed:
            connect(
                INSIDE,
                body,
                other,
                world.near_offsets[2 * index],
                world.near_offsets[2 * index + 1],
            )
        else:
            remove_body(world, other)


def _report_move(
    world: WorldState, body: BodyState, other: BodyState, share: float, left: float
) -> None:
    """The hit has the time and the speed of a move that takes the whole tick."""
    world.gap.opening /= left
    world.hits.record(world.start + (1.0 - left + share * left) * world.dt, body, other, world.gap)


def _stop_at(world: WorldState, body: BodyState, index: int, share: float, left: float) -> bool:
    """Deals with the touch that world.gap measures. True if the move can slide on."""
    other, gap = world.near[index], world.gap
    offset_x, offset_y = world.near_offsets[2 * index], world.near_offsets[2 * index + 1]
    if response_of(body, other) == FATAL:
        _report_move(world, body, other, share, left)
        if impact_of(other) == VANISH:
            remove_body(world, other)
        remove_body(world, body)
        return False
    if constraint_between(body, other, offset_x, offset_y) is not None or are_touching(body, other):
        return True
    sticky = impact_of(body) == STICK or impact_of(other) == STICK
    closing = (other.vx - body.vx) * gap.nx + (other.vy - body.vy) * gap.ny
    if not sticky and bounce_between(body, other) * closing > STILL_SPEED * abs(gap.opening):
        # Its own velocity is about to bounce it off, which is the hit.
        return True
    _report_move(world, body, other, share, left)
    wake(world, body)
    wake(world, other)
    # While the contact lasts, leaning on it makes no more hits.
    constraint = connect(WELD if sticky else CONTACT, body, other, offset_x, offset_y)
    constraint.nx, constraint.ny = gap.nx, gap.ny
    if sticky:
        fasten(constraint)
    return not sticky
