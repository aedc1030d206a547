"""What happens when two things touch."""

from __future__ import annotations

from typing import Final

from parabola.common.trig import turned_by
from parabola.common.vec import norm
from parabola.physics.collision.broad_phase import abandon_path
from parabola.physics.collision.distance import (
    measure,
    opening_acceleration,
    skin_between,
    still_acceleration,
    still_speed,
)
from parabola.physics.collision.filtering import SOLID, response_of, vanishes_on
from parabola.physics.collision.materials import bounce_between, friction_between
from parabola.physics.collision.shape_pair import has_colliders
from parabola.physics.dynamics.arrivals import arrived_inside
from parabola.physics.dynamics.islands import (
    begin_island,
    gather,
    island_fullness,
    load_island,
    take_island,
)
from parabola.physics.dynamics.removal import detach, mark_dead
from parabola.physics.dynamics.rows import FRICTION_ROW
from parabola.physics.dynamics.sleeping import wake
from parabola.physics.dynamics.support import is_ridden, top_of
from parabola.physics.dynamics.walking import cross_seam, note_climbs, stop_at_cliff
from parabola.physics.exact.contact_solver import (
    add_velocity_rows,
    keep_velocities,
    observe,
    observe_rod,
)
from parabola.physics.exact.path_planner import (
    begin_effort,
    end_effort,
    plan_island,
    replan,
    schedule_island,
    stall,
)
from parabola.physics.exact.rigid_impacts import solve_rigid_impact
from parabola.physics.exact.rigid_solver import observe_constraint
from parabola.physics.state.body_state import (
    EXACT,
    LOOSE,
    PASSIVE,
    STICK,
    VANISH,
    BodyState,
    impact_of,
)
from parabola.physics.state.constraint_state import (
    CONTACT,
    INSIDE,
    ROD,
    STICKING,
    UNSWEPT,
    WELD,
    Constraint,
    connect,
    constraint_between,
    disconnect,
    fasten,
)
from parabola.physics.state.path import move_to, sample, set_passive
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import (
    FEWEST_IMPACTS,
    INSTANT_IMPACTS,
    JAMMED_TICKS,
    SAME_INSTANT,
    SHORTEST_HOP,
    TOUCHING,
)

# An impact that gains less than this share of the energy at stake has gained only rounding.
ENERGY_ROUNDING: Final = 1e-9


def resolve(
    world: WorldState, a: BodyState, b: BodyState, offset_x: float, offset_y: float, time: float
) -> None:
    if len(a.constraints) and constraint_between(a, b, offset_x, offset_y) is not None:
        return
    gap = world.gap
    sample(a, time)
    sample(b, time)
    gap.tie = TOUCHING * skin_between(a, b)
    measure(a, b, offset_x, offset_y, gap)
    if response_of(a, b) != SOLID:
        _meet_without_force(world, a, b, offset_x, offset_y, time)
        return

    if (a.walks or b.walks) and _step_over(world, a, b, offset_x, offset_y, time):
        return

    closing = -gap.opening
    slow = still_speed(a, b, world.dt)
    pressing = -opening_acceleration(a, b, gap)
    # Bounces end only where a force presses the two together.
    gentle = slow + max(pressing, 0.0) * 0.5 * SHORTEST_HOP * world.dt
    sticky = impact_of(a) == STICK or (impact_of(b) == STICK and not world.solo)
    touching = gap.distance <= gap.tie and gap.over
    if not touching or (closing <= slow and pressing <= still_acceleration(a, b) and not sticky):
        # The sweep ran out of steps while they were skimming past each other.
        count_impact(world, a, time)
        resume(world, a, time)
        if a.mode == PASSIVE:
            count_impact(world, b, time)
            resume(world, b, time)
        return
    hit = world.hits.count()
    if (closing > gentle or sticky) and not (
        time == 0.0 and arrived_inside(world, a, b, gap.distance)
    ):
        world.hits.record(world.start + time, a, b, gap)
    elif a.swarm is None:
        world.gentle.record(world.start + time, a, b, gap)
        world.gentle.set_inelastic(world.gentle.count() - 1)
    note_climbs(a, b, gap.nx, gap.ny)
    count_impact(world, a, time)
    count_impact(world, b, time)
    bounce = bounce_between(a, b)
    if bounce * closing <= gentle or sticky or a.instant_impacts > INSTANT_IMPACTS:
        bounce = 0.0
    if not b.fixed and (bounce < 1.0 or world.work > world.work_limit):
        check_limits(world, a)
        check_limits(world, b)

    if a.mode != EXACT or b.mode != EXACT:
        world.tick_bound = True
    if (
        not b.fixed
        and (a.mode != EXACT or b.mode != EXACT or world.solo)
        and not (sticky and (a.swarm is not None or (a.mode != PASSIVE and b.mode != PASSIVE)))
    ):
        log_impulse(world, hit, _exchange(world, a, b, bounce, time))
        _glance(world, a, b, bounce, sticky, offset_x, offset_y, time)
    elif bounce > 0.0 and not (
        len(a.constraints) or (len(b.constraints) and not b.fixed) or world.free_planets
    ):
        log_impulse(world, hit, _exchange(world, a, b, bounce, time))
        resume(world, a, time)
        resume(world, b, time)
    elif sticky and a.swarm is not None and (world.solo or b.mode == PASSIVE):
        perch(world, a, b, hit, time)
    else:
        constraint = connect(WELD if sticky else CONTACT, a, b, offset_x, offset_y)
        if sticky:
            fasten(constraint)
        constraint.nx, constraint.ny = gap.nx, gap.ny
        constraint.fresh, constraint.rebound = True, bounce * max(closing, 0.0)
        collide_islands(world, constraint, bounce, closing > slow, hit, time)


def log_impulse(world: WorldState, hit: int, size: float) -> None:
    """`hit` is the place in the log that the touch took, if it was reported."""
    if hit < world.hits.count():
        world.hits.set_impulse(hit, size)


def log_solved_impulses(world: WorldState, first_hit: int) -> None:
    """Gives each hit from this one on what the solver's rows have passed between its two."""
    for hit in range(first_hit, world.hits.count()):
        a, b = world.hits.pairs[2 * hit], world.hits.pairs[2 * hit + 1]
        x = y = 0.0
        for row in world.solver.rows:
            constraint = row.constraint
            if row.a is a and row.b is b and constraint is not None and constraint.kind <= WELD:
                x, y = x + row.push * row.nx, y + row.push * row.ny
        world.hits.set_impulse(hit, norm(x, y))


def _step_over(
    world: WorldState, a: BodyState, b: BodyState, offset_x: float, offset_y: float, time: float
) -> bool:
    """Lets a walker cross a seam in place of an impact. If not, the pair is measured as before."""
    walker, other = (a, b) if a.walks else (b, a)
    way = 1.0 if a.walks else -1.0
    tie = world.gap.tie
    if not walker.fixed and cross_seam(world, walker, other, way * offset_x, way * offset_y, time):
        count_impact(world, walker, time)
        resume(world, walker, time)
        return True
    sample(a, time)
    sample(b, time)
    world.gap.tie = tie
    measure(a, b, offset_x, offset_y, world.gap)
    return False


def count_impact(world: WorldState, body: BodyState, time: float) -> None:
    if not body.fixed:
        world.work += 1
        body.impacts += 1
        body.instant_impacts = (
            body.instant_impacts + 1 if time - body.t0 <= SAME_INSTANT * world.dt else 0
        )


def check_limits(world: WorldState, body: BodyState) -> None:
    limit = FEWEST_IMPACTS if world.work > world.work_limit else world.impact_limit
    if body.impacts > limit and body.mode == EXACT and body.swarm is None:
        body.mode = EXACT if has_colliders(body) else LOOSE
        body.jammed = JAMMED_TICKS


def resume(world: WorldState, body: BodyState, time: float) -> None:
    if body.fixed or body.mode == PASSIVE or not body.alive or (world.solo and body.swarm is None):
        return
    if _exhausted(world, body):
        halt(world, body, time)
    else:
        replan(world, body, time)


def halt(world: WorldState, body: BodyState, time: float) -> None:
    """Holds a body's island still for the rest of the span, and hands it to the other solver."""
    if body.mode != PASSIVE:
        begin_island(world)
        gather(world, body)
        take_island(world, time)
        stall(world, True)
        schedule_island(world)


def _exhausted(world: WorldState, body: BodyState) -> bool:
    if body.instant_impacts > 2 * INSTANT_IMPACTS:
        return True
    return body.impacts > 4 * FEWEST_IMPACTS and world.work > world.work_limit


def _meet_without_force(
    world: WorldState, a: BodyState, b: BodyState, offset_x: float, offset_y: float, time: float
) -> None:
    ends_a = vanishes_on(a, b)
    ends_b = impact_of(b) == VANISH and not world.solo
    # A swarm member keeps no constraints from span to span: one that starts inside has had its hit.
    known = a.swarm is not None and not a.touched and time == 0.0 and world.gap.distance < 0.0
    if ends_a or ends_b or not known:
        world.hits.record(world.start + time, a, b, world.gap)
    if ends_a:
        destroy(world, a, time)
    if ends_b:
        destroy(world, b, time)
    if not (ends_a or ends_b):
        connect(INSIDE, a, b, offset_x, offset_y)


def destroy(world: WorldState, body: BodyState, time: float) -> None:
    """Removes a body in the middle of a span."""
    if not body.is_static:
        move_to(body, time)
    if body.trajectory is not None:
        body.trajectory.end = world.start + time - body.trajectory.origin
    abandon_path(world, body)
    mark_dead(world, body)
    affected: list[BodyState] = detach(world, body, True)
    if body.gm != 0.0:
        affected = world.movable
    for other in affected:
        resume(world, other, time)


def impact_velocity_change(
    nx: float, ny: float, vx: float, vy: float, bounce: float, friction: float
) -> tuple[float, float]:
    """How much an impact changes the velocity of one body as seen from the other."""
    push = (1.0 + bounce) * max(0.0 - vx * nx - vy * ny, 0.0)
    most = friction * push
    rub = min(max(vy * nx - vx * ny, -most), most)
    return push * nx + rub * ny, push * ny - rub * nx


def _exchange(world: WorldState, a: BodyState, b: BodyState, bounce: float, time: float) -> float:
    """The textbook impact, and its impulse. A passive body takes its share when the span ends."""
    nx, ny = world.gap.nx, world.gap.ny
    weight_a = a.inverse_mass
    weight_b = 0.0 if world.solo else b.inverse_mass
    a_vx, a_vy = (a.end_vx, a.end_vy) if a.mode == PASSIVE else (a.svx, a.svy)
    b_vx, b_vy = (b.end_vx, b.end_vy) if b.mode == PASSIVE else (b.svx, b.svy)
    x, y = impact_velocity_change(nx, ny, a_vx - b_vx, a_vy - b_vy, bounce, friction_between(a, b))
    share = weight_a / (weight_a + weight_b)
    _set_velocity(world, a, a_vx + share * x, a_vy + share * y, time)
    if weight_b > 0.0:
        share = weight_b / (weight_a + weight_b)
        _set_velocity(world, b, b_vx - share * x, b_vy - share * y, time)
    return norm(x, y) / (weight_a + weight_b)


def _set_velocity(world: WorldState, body: BodyState, vx: float, vy: float, time: float) -> None:
    if body.mode == PASSIVE:
        wake(world, body)
        body.end_vx, body.end_vy = vx, vy
    else:
        body.x, body.y, body.t0, body.vx, body.vy = body.sx, body.sy, time, vx, vy


def _glance(
    world: WorldState,
    a: BodyState,
    b: BodyState,
    bounce: float,
    sticky: bool,
    offset_x: float,
    offset_y: float,
    time: float,
) -> None:
    """After one impact with the edge of a crowd, the pair waits for the next span."""
    constraint = connect(STICKING if sticky else UNSWEPT, a, b, offset_x, offset_y)
    if sticky:
        constraint.offset_x, constraint.offset_y = a.sx - b.sx, a.sy - b.sy
    elif bounce == 0.0 and a.swarm is None:
        a.jammed = b.jammed = JAMMED_TICKS
    resume(world, a, time)
    resume(world, b, time)


def finish_unswept(constraint: Constraint) -> None:
    if constraint.kind == STICKING:
        constraint.kind = WELD
        constraint.a.stuck, constraint.b.stuck = (
            constraint.a.impact == STICK,
            constraint.b.impact == STICK,
        )
    elif constraint.a.swarm is None and _will_crowd(constraint.a) and _will_crowd(constraint.b):
        # The crowd takes it up as a touch that has been reported.
        constraint.kind = CONTACT
    else:
        disconnect(constraint)


def _will_crowd(body: BodyState) -> bool:
    return body.crowded or body.jammed > 0


def perch(world: WorldState, member: BodyState, host: BodyState, hit: int, time: float) -> None:
    """Sticks a swarm member to something that it may not disturb."""
    constraint = Constraint(WELD, member, host)
    member.constraints.append(constraint)
    member.stuck = True
    log_impulse(world, hit, member.mass * norm(member.svx - host.svx, member.svy - host.svy))
    _set_velocity(world, member, host.svx, host.svy, time)
    if host.turns:
        # Straight to where the host will have carried it when the span ends.
        x, y, angle = host.sx, host.sy, host.s_angle
        sample(host, world.span)
        dx, dy = turned_by(member.x - x, member.y - y, host.s_angle - angle)
        member.x, member.y, member.vx, member.vy = host.sx + dx, host.sy + dy, 0.0, 0.0
    abandon_path(world, member)
    set_passive(member, member.vx, member.vy, 0.0, world.span)


def collide_islands(
    world: WorldState, fresh: Constraint, bounce: float, landing: bool, first_hit: int, time: float
) -> None:
    """An impact that is passed on at once through rods and through loaded contacts."""
    a, b = fresh.a, fresh.b
    begin_island(world)
    gather(world, a)
    take_island(world, time)
    world.work += len(world.island)
    if landing and bounce == 0.0 and is_ridden(fresh) and not (a.walks or a.held):
        _grip_ledge(a, b)
    if a.walks:
        stop_at_cliff(a, b, fresh.nx, fresh.ny)
    load_island(world, time)
    for constraint in world.island_constraints:
        if not _passes_on_blows(world, constraint, bounce):
            disconnect(constraint)
    fullness = island_fullness(world)
    begin_effort(world)
    if world.rigid:
        solved = solve_rigid_impact(world)
    else:
        solved = _solve_impact(world, fresh, fresh.rebound)
        fresh.fresh, fresh.rebound = False, 0.0
        if solved:
            keep_velocities(world)
    if solved:
        log_solved_impulses(world, first_hit)
    end_effort(world)
    if fullness > 1.0:
        # Too many to go on exactly. They crowd in the next span, and ignore each other till then.
        world.tick_bound = True
        for body in world.island:
            if body.swarm is None:
                body.mode, body.jammed = EXACT if world.rigid else LOOSE, JAMMED_TICKS
        if not (b.fixed or world.rigid) and fresh.kind == CONTACT:
            fresh.kind = UNSWEPT
            world.island_constraints.remove(fresh)
    if solved and not (_exhausted(world, a) or (world.rigid and fullness > 1.25)):
        plan_island(world, time)
    else:
        stall(world, True)
    schedule_island(world)


def _passes_on_blows(world: WorldState, constraint: Constraint, bounce: float) -> bool:
    a, b = constraint.a, constraint.b
    if world.rigid:
        if not observe_constraint(world, constraint):
            return False
    elif constraint.kind == ROD:
        observe_rod(constraint)
    elif constraint.kind == CONTACT and not (constraint.fresh or observe(world, constraint)):
        return False
    if constraint.kind != CONTACT or constraint.fresh:
        return True
    # Balls that merely touch pass a blow along one by one, as in Newton's cradle.
    loaded = constraint.normal_force * (a.inverse_mass + b.inverse_mass) > still_acceleration(a, b)
    return loaded or not (bounce > 0.0 and bounce_between(a, b) > 0.0)


def _grip_ledge(rider: BodyState, ledge: BodyState) -> None:
    """Brings a rider that has just landed up to the ledge's own speed."""
    up_x, up_y = top_of(ledge)
    ledge_speed = ledge.vx * up_y - ledge.vy * up_x
    lag = ledge_speed - (rider.vx * up_y - rider.vy * up_x)
    most = 2.0 * abs(ledge_speed)
    lag = min(max(lag, -most), most)
    rider.vx += lag * up_y
    rider.vy -= lag * up_x


def _solve_impact(world: WorldState, fresh: Constraint, rebound: float) -> bool:
    add_velocity_rows(world, True)
    for row in world.solver.rows:
        if row.constraint is fresh and row.role != FRICTION_ROW:
            row.target = rebound
    if not world.solver.solve():
        return rebound > 0.0 and _solve_impact(world, fresh, 0.0)
    work = size = 0.0
    for row in world.solver.rows:
        a, b = row.a, row.b
        before = row.nx * (a.svx - b.svx) + row.ny * (a.svy - b.svy)
        work += row.push * (before + row.nx * (a.ux - b.ux) + row.ny * (a.uy - b.uy))
        size += abs(row.push * before)
        if row.target > 0.0:
            # A bounce above 1 is meant to add this much.
            work -= row.push * max(row.target + before, 0.0)
    # Newton's law of restitution can create energy where friction ties several contacts together.
    return work <= ENERGY_ROUNDING * size or rebound == 0.0 or _solve_impact(world, fresh, 0.0)
