"""What happens when two solid things touch, and either turns or is made of colliders."""

from __future__ import annotations

from parabola.common.trig import DEGREES_PER_RADIAN, RADIANS_PER_DEGREE
from parabola.physics.collision.broad_phase import find_near, padding
from parabola.physics.collision.conservative_advancement import is_arriving, lasting_contact
from parabola.physics.collision.contact_points import point_acceleration
from parabola.physics.collision.distance import still_speed
from parabola.physics.collision.filtering import SOLID, response_of
from parabola.physics.collision.manifold import find_all_points
from parabola.physics.collision.materials import bounce_between
from parabola.physics.collision.shape_pair import has_colliders
from parabola.physics.dynamics.arrivals import arrived_inside
from parabola.physics.dynamics.contact_rows import write_contact_rows
from parabola.physics.dynamics.rows import IMPACT, NORMAL_ROW, Row, rate_of
from parabola.physics.dynamics.sleeping import wake
from parabola.physics.dynamics.walking import note_climbs
from parabola.physics.exact.impacts import (
    check_limits,
    collide_islands,
    count_impact,
    halt,
    log_solved_impulses,
    perch,
    resume,
)
from parabola.physics.state.body_state import PASSIVE, STICK, BodyState, impact_of
from parabola.physics.state.constraint_state import (
    CONTACT,
    FACE,
    STICKING,
    UNSWEPT,
    WELD,
    Constraint,
    are_touching,
    connect,
    constraint_between,
    enlist,
    fasten,
)
from parabola.physics.state.path import move_to, sample
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import FEWEST_IMPACTS, INSTANT_IMPACTS, JAMMED_TICKS, SHORTEST_HOP


def meets_by_shape(a: BodyState, b: BodyState) -> bool:
    """Whether an impact is for `resolve_shapes`. Only balls may glance off a crowd and go on."""
    crowded = not b.fixed and a.swarm is None and (a.mode == PASSIVE or b.mode == PASSIVE)
    shaped = has_colliders(a) or has_colliders(b) or (crowded and a.arm + b.arm > 0.0)
    return shaped and response_of(a, b) == SOLID


def resolve_shapes(
    world: WorldState, a: BodyState, b: BodyState, offset_x: float, offset_y: float, time: float
) -> None:
    if len(a.constraints) and constraint_between(a, b, offset_x, offset_y) is not None:
        return
    sample(a, time)
    sample(b, time)
    touches: list[Constraint] = []
    arrived = _find_touches(world, a, b, offset_x, offset_y, touches)
    count_impact(world, a, time)
    if not arrived:
        # The sweep ran out of steps while they were skimming past each other.
        resume(world, a, time)
        if a.mode == PASSIVE:
            count_impact(world, b, time)
            resume(world, b, time)
        return
    count_impact(world, b, time)
    for contact in touches:
        note_climbs(a, b, contact.nx, contact.ny)
    sticky = impact_of(a) == STICK or (impact_of(b) == STICK and not world.solo)
    hit = world.hits.count()
    bounce = _judge_touches(world, touches, 0, sticky, time)
    if not b.fixed and (bounce < 1.0 or world.work > world.work_limit):
        check_limits(world, a)
        check_limits(world, b)

    if sticky and a.swarm is not None and (world.solo or b.mode == PASSIVE):
        perch(world, a, b, hit, time)
    elif not b.fixed and (a.mode == PASSIVE or b.mode == PASSIVE or world.solo):
        _strike_the_passive(world, touches, sticky, hit, time)
    elif sticky:
        weld = connect(WELD, a, b, offset_x, offset_y)
        fasten(weld)
        collide_islands(world, weld, 0.0, False, hit, time)
    else:
        if b.fixed:
            _add_other_fixed(world, a, b, touches, time)
        for contact in touches:
            enlist(contact)
        collide_islands(world, touches[0], bounce, True, hit, time)


def _find_touches(
    world: WorldState, a: BodyState, b: BodyState, offset_x: float, offset_y: float,
    touches: list[Constraint],
) -> bool:  # fmt: skip
    """If a point of the pair has arrived, adds all that touch, so that they are solved at once."""
    pair = world.gap.pair
    find_all_points(pair, a, b, offset_x, offset_y, 0.0, 0.0)
    arrived = False
    for point in pair.points:
        arrived = arrived or (lasting_contact(a, b, point) is None and is_arriving(point, pair))
    if not arrived:
        return False
    slow = still_speed(a, b, world.dt)
    for point in pair.points:
        level = abs(point.opening) <= slow and point.feature == FACE
        if lasting_contact(a, b, point) is None and (level or is_arriving(point, pair)):
            contact = Constraint(CONTACT, a, b)
            contact.point, contact.fresh = point, True
            contact.offset_x, contact.offset_y = offset_x, offset_y
            contact.nx, contact.ny = point.nx, point.ny
            touches.append(contact)
    return True


def _judge_touches(
    world: WorldState, touches: list[Constraint], first: int, sticky: bool, time: float
) -> float:
    """Gives one pair's new points their rebounds, reports the hit, and returns their bounce."""
    a, b = touches[first].a, touches[first].b
    bounce = 0.0 if sticky or a.instant_impacts > INSTANT_IMPACTS else bounce_between(a, b)
    slow = still_speed(a, b, world.dt)
    x = y = nx = ny = count = fastest = 0.0
    bounces = reported = False
    for index in range(first, len(touches)):
        contact = touches[index]
        point = contact.point
        if point is None:
            continue
        reported = reported or (time == 0.0 and arrived_inside(world, a, b, point.distance))
        # Bounces end only where a force presses the two together.
        pressing = max(-point_acceleration(point, a, b), 0.0)
        closing, gentle = -point.opening, slow + pressing * 0.5 * SHORTEST_HOP * world.dt
        if bounce * closing > gentle:
            contact.rebound, bounces = bounce * closing, True
        if closing > gentle or sticky:
            x, y, count = x + point.x, y + point.y, count + 1.0
            if closing >= fastest or count == 1.0:
                fastest, nx, ny = max(closing, 0.0), point.nx, point.ny
    if count > 0.0 and not (are_touching(a, b) or reported):
        world.hits.write(
            world.start + time, a, b, x / count, y / count, nx, ny, fastest, a.sx, a.sy
        )
    elif count == 0.0 and a.swarm is None:
        _note_gentle(world, touches[first], time)
    return bounce if bounces else 0.0


def _note_gentle(world: WorldState, contact: Constraint, time: float) -> None:
    a, b, point = contact.a, contact.b, contact.point
    if point is not None and not are_touching(a, b):
        speed = max(0.0 - point.opening, 0.0)
        index = world.gentle.write(
            world.start + time, a, b, point.x, point.y, point.nx, point.ny, speed, a.sx, a.sy
        )
        world.gentle.set_inelastic(index)


def _add_other_fixed(
    world: WorldState, body: BodyState, known: BodyState, touches: list[Constraint], time: float
) -> None:
    """A box that lands across two tiles meets both at once. One by one they would spin it."""
    if body.arm == 0.0 or not body.turns:
        return
    x, y, reach = body.sx, body.sy, body.reach_x + padding(body)
    for index in range(find_near(world, body, None, x - reach, y - reach, x + reach, y + reach)):
        other = world.near[index]
        offset_x, offset_y = world.near_offsets[2 * index], world.near_offsets[2 * index + 1]
        if other is known or response_of(body, other) != SOLID or impact_of(other) == STICK:
            continue
        sample(other, time)
        first = len(touches)
        free = constraint_between(body, other, offset_x, offset_y) is None
        if free and _find_touches(world, body, other, offset_x, offset_y, touches):
            _judge_touches(world, touches, first, False, time)


def _strike_the_passive(
    world: WorldState, touches: list[Constraint], sticky: bool, hit: int, time: float
) -> None:
    """An impact with a body whose path is settled, and which takes its share when the span ends."""
    first = touches[0]
    a, b = first.a, first.b
    world.tick_bound = True
    inverse_mass, inverse_inertia = b.inverse_mass, b.inverse_inertia
    if world.solo:
        b.inverse_mass = b.inverse_inertia = 0.0
    world.solver.rows.clear()
    world.writer.begin(world.solver.rows, IMPACT, world.dt)
    for contact in touches:
        point = contact.point
        if point is not None:
            normal = world.writer.count
            write_contact_rows(world.writer, contact, point)
            world.solver.rows[normal].target = contact.rebound
    _load_final_velocity(a)
    _load_final_velocity(b)
    for row in world.solver.rows:
        if row.target > 0.0:
            # A settled path is not the body's velocity, and it is the velocity that rebounds.
            row.target = bounce_between(a, b) * max(-rate_of(row), 0.0)
    solved = world.solver.solve()
    b.inverse_mass, b.inverse_inertia = inverse_mass, inverse_inertia
    if solved:
        log_solved_impulses(world, hit)
        _take_velocity(world, a, time)
        if not world.solo:
            _take_velocity(world, b, time)

    # It must not go on into something that cannot yet give way.
    follows = False
    for row in world.solver.rows:
        if row.role == NORMAL_ROW:
            follows = follows or not solved or _closes_on_path(row) or row.target == 0.0
    follows = a.swarm is None and (follows or a.impacts + b.impacts > 2 * FEWEST_IMPACTS)
    if sticky or follows or a.swarm is not None:
        ignoring = connect(STICKING if sticky else UNSWEPT, a, b, first.offset_x, first.offset_y)
        if sticky:
            ignoring.offset_x, ignoring.offset_y = a.sx - b.sx, a.sy - b.sy
    for body in [a, b]:
        if follows:
            a.jammed = b.jammed = JAMMED_TICKS
            halt(world, body, time)
        else:
            resume(world, body, time)


def _closes_on_path(row: Row) -> bool:
    for body in [row.a, row.b]:
        if body.mode == PASSIVE:
            body.ux, body.uy, body.uw = body.svx, body.svy, body.sw
    return rate_of(row) <= 0.0


def _load_final_velocity(body: BodyState) -> None:
    body.ux, body.uy, body.uw = body.svx, body.svy, body.sw
    if body.mode == PASSIVE:
        body.ux, body.uy = body.end_vx, body.end_vy
        body.uw = body.end_spin * RADIANS_PER_DEGREE if body.turns else 0.0


def _take_velocity(world: WorldState, body: BodyState, time: float) -> None:
    spin = body.uw * DEGREES_PER_RADIAN if body.turns else body.spin
    if body.mode == PASSIVE:
        wake(world, body)
        body.end_vx, body.end_vy, body.end_spin = body.ux, body.uy, spin
    else:
        move_to(body, time)
        body.vx, body.vy, body.spin = body.ux, body.uy, spin
