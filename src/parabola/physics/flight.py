"""Planning the next stretch of path, for a lone mover or a group."""

from __future__ import annotations

from math import inf

from .curves import (
    curve_step,
)
from .forces import apply_forces, draw_chart, feels_only_uniform, uniform_acceleration
from .governors import governors_hold, governors_turn
from .groups import begin_group, gather, take_group
from .mover import (
    CONTACT,
    OFF,
    SPRING,
    Mover,
    is_moving,
    move_to,
    sample,
    set_parabola,
    set_passive,
    set_quintic,
)
from .native import start_of
from .neighbours import abandon_path, schedule
from .scene import ACCURATE, EULER, SEMI_IMPLICIT, Scene
from .stepping import (
    allowed_error,
    next_step,
    plan_curve,
    step_end,
)
from .support import commit_rows, contacts_hold, find_forces, settle
from .tolerances import FLIGHT_STEPS, JAMMED_TICKS, PATH_CUTS


def replan(scene: Scene, m: Mover, time: float) -> None:
    """Gives new paths from this time to a mover and its group, and schedules them."""
    if plan(scene, m, time):
        schedule(scene, m, True)
    else:
        schedule_group(scene)


def schedule_group(scene: Scene) -> None:
    for m in scene.members:
        schedule(scene, m, True)


def plan(scene: Scene, m: Mover, time: float) -> bool:
    """Plans without scheduling. True if the mover was alone; otherwise its group is current."""
    if (
        len(m.links) == 0
        and m.brake == OFF
        and m.limit == OFF
        and scene.integrator == ACCURATE
        and len(scene.fields) == 0
        and (not scene.free_planets or m.swarm is not None)
    ):
        move_to(m, time)
        abandon_path(scene, m)
        m.planned = True
        m.asleep = False
        _plan_alone(scene, m, time)
        return True
    begin_group(scene)
    gather(scene, m)
    take_group(scene, time)
    plan_group(scene, time)
    return False


def _plan_alone(scene: Scene, m: Mover, time: float) -> None:
    if feels_only_uniform(scene, m) or scene.span - time <= 1e-13 * scene.span:
        ax, ay = uniform_acceleration(scene, m)
        m.pull = abs(ax) + abs(ay)
        set_parabola(m, ax, ay, scene.span)
        m.asleep = m.pull == 0.0 and not is_moving(m) and scene.steady and not m.held
        return
    while m.steps < FLIGHT_STEPS:
        m.steps += 1
        end = step_end(scene, time, m.step)
        h = end - time
        planets = draw_chart(scene, m, time, h)
        ax, ay, bend_x, bend_y, gain_x, gain_y, end_ax, end_ay, error = curve_step(
            start_of(scene.chart), planets, m.air_drag != 0.0, h, m.x, m.y, m.vx, m.vy
        )
        m.pull = abs(ax) + abs(ay)
        excess = error / allowed_error(scene, m, h, abs(m.vx) + abs(m.vy) + h * m.pull, 1)
        m.step = next_step(m.step, h, excess)
        if excess <= 1.0 or (h <= 1e-13 * scene.span and excess < inf):
            set_quintic(m, end, h, ax, ay, bend_x, bend_y, gain_x, gain_y, end_ax, end_ay)
            return
    set_passive(m, 0.0, 0.0, scene.span)
    scene.tick_bound = True


def plan_group(scene: Scene, time: float) -> None:
    steps = cuts = 0
    for m in scene.members:
        steps, cuts = max(steps, m.steps), max(cuts, m.cuts)
    for m in scene.members:
        m.steps = steps + 1
    if steps >= FLIGHT_STEPS:
        stall(scene, False)
    elif cuts > PATH_CUTS or not settle(scene, time) or not find_forces(scene, time):
        stall(scene, True)
    else:
        if len(scene.solver.rows):
            commit_rows(scene)
        if scene.integrator != ACCURATE and steps == 0 and len(scene.solver.rows) == 0:
            _plan_lesson(scene, time)
            return
        resting = _is_resting(scene)
        if resting or _is_uniform(scene) or scene.span - time <= 1e-13 * scene.span:
            for m in scene.members:
                set_parabola(m, m.sax, m.say, scene.span)
                m.asleep = resting
        elif not plan_curve(scene, time):
            stall(scene, False)
            return
        if not resting:
            _cut_short(scene, time)


def stall(scene: Scene, jam: bool) -> None:
    """Holds the group where it is until the span ends, which is always safe."""
    scene.tick_bound = True
    for m in scene.members:
        set_passive(m, 0.0, 0.0, scene.span)
        if jam:
            m.jammed = JAMMED_TICKS


def _is_resting(scene: Scene) -> bool:
    if not scene.steady:
        return False
    for m in scene.members:
        if is_moving(m) or m.sax != 0.0 or m.say != 0.0 or m.held:
            return False
    for link in scene.bonds:
        if link.alive and (is_moving(link.a) or is_moving(link.b)):
            return False
    return True


def _is_uniform(scene: Scene) -> bool:
    for m in scene.members:
        if not feels_only_uniform(scene, m) or governors_turn(m):
            return False
    for link in scene.bonds:
        if link.alive and (link.kind == SPRING or link.arc):
            a, b = link.a, link.b
            if a.svx != b.svx or a.svy != b.svy or a.sax != b.sax or a.say != b.say:
                return False
    return True


def _plan_lesson(scene: Scene, time: float) -> None:
    """One step of a schoolbook method across the whole span."""
    h = scene.span - time
    for m in scene.members:
        if scene.integrator == SEMI_IMPLICIT:
            m.vx += h * m.sax
            m.vy += h * m.say
            set_parabola(m, 0.0, 0.0, scene.span)
        else:
            set_parabola(m, m.sax, m.say, scene.span)
            if scene.integrator == EULER:
                m.x2 = m.y2 = 0.0
    if scene.integrator not in (EULER, SEMI_IMPLICIT):
        for m in scene.members:
            sample(m, scene.span)
        apply_forces(scene, scene.span)
        for m in scene.members:
            m.end_vx = m.vx + h * (m.x2 + 0.5 * m.sax)
            m.end_vy = m.vy + h * (m.y2 + 0.5 * m.say)


def _plan_holds(scene: Scene, time: float) -> bool:
    for m in scene.members:
        sample(m, time)
        if not governors_hold(m):
            return False
    return contacts_hold(scene, time)


def _cut_short(scene: Scene, time: float) -> None:
    """Ends the paths where a slide stops, a surface runs out or a speed limit is reached."""
    watched = False
    for m in scene.members:
        watched = watched or m.brake != OFF or m.limit != OFF
    for link in scene.bonds:
        watched = watched or (link.alive and link.kind == CONTACT)
    if not watched:
        return
    end = scene.members[0].t1
    good = time
    looks = 1 if end - time < 1.5 * scene.dt else 4
    for look in range(1, looks + 1):
        bad = end if look == looks else time + (end - time) * look / looks
        if _plan_holds(scene, bad):
            good = bad
            continue
        while bad - good > 1e-13 * scene.dt + 4e-16 * bad:
            middle = 0.5 * (good + bad)
            if _plan_holds(scene, middle):
                good = middle
            else:
                bad = middle
        for m in scene.members:
            sample(m, bad)
            m.t1, m.end_vx, m.end_vy = bad, m.svx, m.svy
            m.cuts += 1
        return
