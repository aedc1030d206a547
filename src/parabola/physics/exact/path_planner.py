"""Planning the next stretch of path, for a lone body or an island."""

from __future__ import annotations

from math import inf

from parabola.common.trig import DEGREES_PER_RADIAN
from parabola.native.c_types import start_of
from parabola.physics.collision.broad_phase import abandon_path
from parabola.physics.dynamics.arrivals import is_newcomer
from parabola.physics.dynamics.barriers import give_way
from parabola.physics.dynamics.brakes_and_limits import limits_hold, limits_turn
from parabola.physics.dynamics.force_laws import has_laws
from parabola.physics.dynamics.forces import feels_only_uniform, uniform_acceleration
from parabola.physics.dynamics.islands import begin_island, gather, take_island
from parabola.physics.dynamics.joint_rows import has_high_limit, is_driven
from parabola.physics.exact.contact_solver import commit_rows, contacts_hold, find_forces, settle
from parabola.physics.exact.island_integrator import plan_curve
from parabola.physics.exact.rigid_impacts import find_rigid_forces, settle_rigid
from parabola.physics.exact.rigid_solver import is_uniform_rigid, rigid_plan_holds
from parabola.physics.exact.scheduling import schedule
from parabola.physics.exact.wedging import free_the_wedged
from parabola.physics.integrators.dormand_prince import curve_step
from parabola.physics.integrators.force_table import fill_force_table
from parabola.physics.integrators.schoolbook import plan_schoolbook_step
from parabola.physics.integrators.step_control import (
    LAST_DIGIT,
    allowed_error,
    next_step,
    step_end,
    step_stands,
)
from parabola.physics.state.body_state import OFF, BodyState, is_moving, size_of, surface_speed
from parabola.physics.state.constraint_state import CONTACT, SPRING
from parabola.physics.state.path import (
    move_to,
    sample,
    set_even_turn,
    set_parabola,
    set_passive,
    set_quintic,
)
from parabola.physics.state.world_state import ACCURATE, WorldState
from parabola.physics.tolerances import (
    EXACT_EFFORT,
    FEW_BODIES,
    FLIGHT_STEPS,
    JAM_FORCE,
    JAMMED_TICKS,
    LESSON_BODIES,
    LESSON_EFFORT,
    LINKAGE_EFFORT,
    MOST_EFFORT,
    PATH_CUTS,
    SCARCE_EFFORT,
    SHORTEST_PATH,
    WORLD_EFFORT,
)


def replan(world: WorldState, body: BodyState, time: float) -> None:
    """Gives new paths from this time to a body and its island, and schedules them."""
    if plan(world, body, time):
        before = world.gap.effort
        schedule(world, body, True)
        body.effort += world.gap.effort - before
        world.effort += world.gap.effort - before
    else:
        schedule_island(world)


def schedule_island(world: WorldState) -> None:
    before = world.gap.effort
    for body in world.island:
        schedule(world, body, True)
    world.effort += world.gap.effort - before
    for body in world.island:
        body.effort += world.gap.effort - before


def plan(world: WorldState, body: BodyState, time: float) -> bool:
    """Plans without scheduling. True if the body was alone; otherwise its island is current."""
    if (
        len(body.constraints) == 0
        and body.brake == OFF
        and body.limit == OFF
        and not (body.turns and (body.held or body.angular_drag != 0.0))
        and world.integrator == ACCURATE
        and not has_laws(world, body)
        and body.coupling is None
        and (not world.free_planets or body.swarm is not None)
    ):
        move_to(body, time)
        abandon_path(world, body)
        body.planned = True
        body.asleep = False
        _plan_alone(world, body, time)
        return True
    begin_island(world)
    gather(world, body)
    take_island(world, time)
    plan_island(world, time)
    return False


def _plan_alone(world: WorldState, body: BodyState, time: float) -> None:
    body.saw = body.torque * body.inverse_inertia
    if feels_only_uniform(world, body) or world.span - time <= SHORTEST_PATH * world.span:
        ax, ay = uniform_acceleration(world, body)
        body.pull = abs(ax) + abs(ay) + abs(body.saw) * size_of(body)
        set_parabola(body, ax, ay, world.span)
        body.asleep = body.pull == 0.0 and not is_moving(body) and world.steady and not body.held
        return
    while body.steps < FLIGHT_STEPS:
        body.steps += 1
        end = step_end(world, time, body.step)
        h = end - time
        planets = fill_force_table(world, body, time, h)
        ax, ay, bend_x, bend_y, gain_x, gain_y, end_ax, end_ay, error = curve_step(
            start_of(world.force_table),
            planets,
            body.air_drag != 0.0,
            h,
            body.x,
            body.y,
            body.vx,
            body.vy,
        )
        body.pull = abs(ax) + abs(ay)
        excess = error / allowed_error(
            world, body, h, abs(body.vx) + abs(body.vy) + h * body.pull, 1
        )
        body.step = next_step(body.step, h, excess)
        if step_stands(world, h, excess):
            set_quintic(body, end, h, ax, ay, bend_x, bend_y, gain_x, gain_y, end_ax, end_ay)
            if body.turns:
                set_even_turn(body, body.saw)
            return
    set_passive(body, 0.0, 0.0, 0.0, world.span)
    world.tick_bound = True


def begin_effort(world: WorldState) -> None:
    """Lets the solver work on the island for what is left of its allowance."""
    spent = 0
    for body in world.island:
        spent = max(spent, body.effort)
    world.solver.effort = spent
    world.effort -= spent
    world.solver.most_effort = MOST_EFFORT * _allowance(world)


def end_effort(world: WorldState) -> None:
    solver = world.solver
    world.effort += solver.effort
    over = solver.effort > EXACT_EFFORT / MOST_EFFORT * solver.most_effort
    for body in world.island:
        body.effort = solver.effort
        if over and body.swarm is None:
            body.jammed, world.tick_bound = JAMMED_TICKS, True
    solver.most_effort = inf
    if over:
        _forget_jam_forces(world)


def _forget_jam_forces(world: WorldState) -> None:
    """Friction that jams has no finite force. A crowd that started from it would burst."""
    credible = largest = 0.0
    for body in world.island:
        ax, ay = uniform_acceleration(world, body)
        credible += body.mass * (abs(ax) + abs(ay) + surface_speed(body) / world.dt)
    for constraint in world.island_constraints:
        largest = max(largest, constraint.normal_force if constraint.kind == CONTACT else 0.0)
    if largest > JAM_FORCE * credible:
        for constraint in world.island_constraints:
            if constraint.kind == CONTACT:
                constraint.normal_force = constraint.friction_force = constraint.rolling_force = 0.0


def _allowance(world: WorldState) -> float:
    touching = heaped = False
    for constraint in world.island_constraints:
        touching = touching or constraint.kind == CONTACT
        heaped = heaped or (constraint.kind == CONTACT and not constraint.b.fixed)
    if world.free_planets or not (touching or world.rigid):
        return inf
    frames = min(max(60.0 * world.span, 0.25), 100.0)
    if not touching:
        return LINKAGE_EFFORT * frames
    # A stack that has just been built finds all its contacts in one tick.
    new = is_newcomer(world, world.island[0])
    if heaped and world.rigid and world.effort > WORLD_EFFORT * frames:
        return SCARCE_EFFORT * frames
    few = len(world.island) <= FEW_BODIES and (len(world.active) <= LESSON_BODIES or not heaped)
    return frames * (LESSON_EFFORT if few else 2.0 if new else 1.0)


def plan_island(world: WorldState, time: float) -> None:
    while True:
        begin_effort(world)
        planned = _plan_together(world, time)
        end_effort(world)
        if planned:
            return
        take_island(world, time)


def _plan_together(world: WorldState, time: float) -> bool:
    """False, with no paths given, if a force law has read a body that must join the island."""
    steps = cuts = 0
    for body in world.island:
        steps, cuts = max(steps, body.steps), max(cuts, body.cuts)
    for body in world.island:
        body.steps = steps + 1
    if steps >= FLIGHT_STEPS:
        stall(world, False)
    elif cuts > PATH_CUTS or _is_spent(world) or not _find_accelerations(world, time):
        stall(world, True)
    elif world.instant.widened:
        return False
    else:
        if world.integrator != ACCURATE and steps == 0 and len(world.solver.rows) == 0:
            plan_schoolbook_step(world, time)
            return True
        resting = _is_resting(world)
        if resting or _is_uniform(world) or world.span - time <= SHORTEST_PATH * world.span:
            for body in world.island:
                set_parabola(body, body.sax, body.say, world.span)
                body.asleep = resting
        elif not plan_curve(world, time):
            stall(world, world.rigid)
            return True
        elif world.instant.widened:
            return False
        if not resting:
            _cut_short(world, time)
    return True


def _is_spent(world: WorldState) -> bool:
    return world.solver.effort > world.solver.most_effort


def _find_accelerations(world: WorldState, time: float) -> bool:
    if not (settle_rigid(world, time) if world.rigid else settle(world, time)):
        return False
    free_the_wedged(world)
    if world.rigid:
        world.tick_bound = True
        return find_rigid_forces(world, time)
    if not find_forces(world, time):
        return False
    if len(world.solver.rows):
        commit_rows(world)
    return True


def stall(world: WorldState, jam: bool) -> None:
    """Holds the island where it is until the span ends, unless something fixed pushes it along."""
    world.tick_bound = True
    for body in world.island:
        vx, vy = give_way(world, body)
        set_passive(body, vx, vy, 0.0, world.span)
        if jam:
            body.jammed = JAMMED_TICKS
    if jam:
        _forget_jam_forces(world)


def _is_resting(world: WorldState) -> bool:
    if not world.steady:
        return False
    for body in world.island:
        if is_moving(body) or body.sax != 0.0 or body.say != 0.0 or body.saw != 0.0 or body.held:
            return False
        if len(body.laws):
            return False
    for constraint in world.island_constraints:
        if constraint.alive and (is_moving(constraint.a) or is_moving(constraint.b)):
            return False
    return True


def _is_uniform(world: WorldState) -> bool:
    for body in world.island:
        if not feels_only_uniform(world, body) or limits_turn(body):
            return False
    if world.rigid:
        return is_uniform_rigid(world)
    for constraint in world.island_constraints:
        if constraint.alive and (constraint.kind == SPRING or constraint.arc):
            a, b = constraint.a, constraint.b
            if a.svx != b.svx or a.svy != b.svy or a.sax != b.sax or a.say != b.say:
                return False
    return True


def _plan_holds(world: WorldState, time: float) -> bool:
    for body in world.island:
        sample(body, time)
        if not limits_hold(body):
            return False
    return rigid_plan_holds(world, time) if world.rigid else contacts_hold(world, time)


def _cut_short(world: WorldState, time: float) -> None:
    """Ends the paths where a slide stops, a surface runs out or a speed limit is reached."""
    watched = False
    for body in world.island:
        watched = watched or body.brake != OFF or body.limit != OFF
    limited = False
    for constraint in world.island_constraints:
        joint = constraint.joint
        if constraint.alive and joint is not None:
            limited = limited or has_high_limit(joint)
            watched = watched or limited or is_driven(joint) or joint.strength < inf
        watched = watched or (constraint.alive and constraint.kind == CONTACT)
    if not watched:
        return
    end = world.island[0].t1
    good = time
    looks = 1 if end - time < (0.2 if limited else 1.5) * world.dt else 4
    for look in range(1, looks + 1):
        bad = end if look == looks else time + (end - time) * look / looks
        world.solver.effort += 5 * len(world.island_constraints)
        if _plan_holds(world, bad):
            good = bad
            continue
        while bad - good > SHORTEST_PATH * world.dt + 2.0 * LAST_DIGIT * bad:
            middle = 0.5 * (good + bad)
            world.solver.effort += 5 * len(world.island_constraints)
            if _plan_holds(world, middle):
                good = middle
            else:
                bad = middle
        for body in world.island:
            sample(body, bad)
            body.t1, body.end_vx, body.end_vy = bad, body.svx, body.svy
            body.end_spin = body.sw * DEGREES_PER_RADIAN
            body.cuts += 1
        return
