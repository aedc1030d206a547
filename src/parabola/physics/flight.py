"""Planning the next stretch of path, for a lone mover or a group."""

from __future__ import annotations

from math import inf, sqrt
from typing import Final

from .buffers import doubles
from .curves import (
    A31,
    A32,
    A41,
    A42,
    A43,
    A51,
    A52,
    A53,
    A54,
    A61,
    A62,
    A63,
    A64,
    A65,
    B1,
    B3,
    B4,
    B5,
    B6,
    C2,
    E1,
    E3,
    E4,
    E5,
    E6,
    E7,
    curve_step,
)
from .forces import apply_forces, draw_chart, feels_only_uniform, uniform_acceleration
from .governors import governors_hold, governors_turn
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
from .native import Doubles, start_of
from .neighbours import abandon_path, schedule
from .scene import ACCURATE, EULER, SEMI_IMPLICIT, Scene
from .support import (
    begin_group,
    commit_rows,
    constrain,
    contacts_hold,
    find_forces,
    gather,
    settle,
    take_group,
)
from .tolerances import FLIGHT_STEPS, JAMMED_TICKS, PATH_CUTS, RELAXED_STEPS

STAGES: Final = 7
# Where a tableau keeps the weights for velocities, for positions and for the error, and the times.
VELOCITY_WEIGHTS: Final = 0
POSITION_WEIGHTS: Final = 49
ERROR_WEIGHTS: Final = 98
STAGE_TIMES: Final = 105


def _new_tableau() -> Doubles:
    rows = [
        [],
        [C2],
        [A31, A32],
        [A41, A42, A43],
        [A51, A52, A53, A54],
        [A61, A62, A63, A64, A65],
        [B1, 0.0, B3, B4, B5, B6],
    ]
    tableau: Doubles = doubles(STAGE_TIMES + STAGES)
    for i in range(STAGES):
        tableau[ERROR_WEIGHTS + i] = [E1, 0.0, E3, E4, E5, E6, E7][i]
        for j in range(i):
            tableau[VELOCITY_WEIGHTS + STAGES * i + j] = rows[i][j]
            tableau[STAGE_TIMES + i] += rows[i][j]
            for k in range(j):
                tableau[POSITION_WEIGHTS + STAGES * i + k] += rows[i][j] * rows[j][k]
    tableau[STAGE_TIMES + 5] = tableau[STAGE_TIMES + 6] = 1.0
    return tableau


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
        end = _step_end(scene, time, m.step)
        h = end - time
        planets = draw_chart(scene, m, time, h)
        ax, ay, bend_x, bend_y, gain_x, gain_y, end_ax, end_ay, error = curve_step(
            start_of(scene.chart), planets, m.air_drag != 0.0, h, m.x, m.y, m.vx, m.vy
        )
        m.pull = abs(ax) + abs(ay)
        excess = error / _allowed_error(scene, m, h, abs(m.vx) + abs(m.vy) + h * m.pull, 1)
        m.step = _next_step(m.step, h, excess)
        if excess <= 1.0 or (h <= 1e-13 * scene.span and excess < inf):
            set_quintic(m, end, h, ax, ay, bend_x, bend_y, gain_x, gain_y, end_ax, end_ay)
            return
    set_passive(m, 0.0, 0.0, scene.span)
    scene.tick_bound = True


def _step_end(scene: Scene, time: float, step: float) -> float:
    """The end of the first of some equal steps that finish the span."""
    left = scene.span - time
    if len(scene.fields):
        # A longer step could leap over a small region of a user's field.
        step = min(step, scene.dt * 1.000001)
    if step >= left:
        return scene.span
    count: int = int(min(left / step, 1e15))
    return min(time + max(left / (count + 1), 0.5e-13 * scene.span), scene.span)


def _allowed_error(scene: Scene, m: Mover, h: float, speed: float, size: int) -> float:
    busy = m.steps * size / RELAXED_STEPS * scene.dt / max(scene.span, scene.dt)
    busy *= busy
    # An error that moves the body by less than its position's last digit cannot be helped.
    rounding = 2e-16 * (abs(m.x) + abs(m.y) + m.girth) / h + 1e-100
    return min(scene.step_error * (1.0 + busy * busy * busy), 1e-3) * speed + rounding


def _next_step(step: float, h: float, excess: float) -> float:
    if not excess < 1e12:
        return 0.02 * h
    # The error goes as h^5. The power 3/16 is near enough to 1/5, and square roots give it.
    root = sqrt(sqrt(max(excess, 1e-4)))
    proposal = 0.85 * h * sqrt(sqrt(root)) / root
    # A step cut short by the span's end says little about a full one.
    return max(proposal, step) if proposal > 2.0 * h else proposal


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
        elif not _plan_curve(scene, time):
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


def _weighted(scene: Scene, weights: int, count: int, at: int) -> tuple[float, float]:
    x = y = 0.0
    for stage in range(count):
        weight = scene.tableau[weights + stage]
        x += weight * scene.stages[at + 2 * stage]
        y += weight * scene.stages[at + 2 * stage + 1]
    return x, y


def _note_stage(scene: Scene, stage: int) -> None:
    at = 2 * stage
    for m in scene.members:
        scene.stages[at], scene.stages[at + 1] = m.sax, m.say
        at += 2 * STAGES


def _plan_curve(scene: Scene, time: float) -> bool:
    """The same method as curve_step, with the contacts and rods solved at every stage."""
    size = len(scene.members)
    if len(scene.tableau) == 1:
        scene.tableau = _new_tableau()
    if len(scene.stages) < 2 * STAGES * size:
        scene.stages = doubles(4 * STAGES * size)
    _note_stage(scene, 0)
    step, fastest = inf, 0.0
    for m in scene.members:
        step, fastest = min(step, m.step), max(fastest, abs(m.vx) + abs(m.vy))
    first = scene.members[0]
    while first.steps < FLIGHT_STEPS:
        end = _step_end(scene, time, step)
        h = end - time
        for stage in range(1, STAGES):
            share = scene.tableau[STAGE_TIMES + stage]
            at = 0
            for m in scene.members:
                x, y = _weighted(scene, POSITION_WEIGHTS + STAGES * stage, stage - 1, at)
                m.sx, m.sy = m.x + h * (share * m.vx + h * x), m.y + h * (share * m.vy + h * y)
                x, y = _weighted(scene, VELOCITY_WEIGHTS + STAGES * stage, stage, at)
                m.svx, m.svy = m.vx + h * x, m.vy + h * y
                at += 2 * STAGES
            apply_forces(scene, time + share * h)
            constrain(scene)
            _note_stage(scene, stage)
        excess = 0.0
        at = 0
        for m in scene.members:
            x, y = _weighted(scene, ERROR_WEIGHTS, STAGES, at)
            speed = abs(m.vx) + abs(m.vy) + 0.1 * fastest + min(h, scene.dt) * m.pull
            own = h * (abs(x) + abs(y)) / _allowed_error(scene, m, h, speed, size)
            excess = max(excess, own if own < inf else inf)
            at += 2 * STAGES
        step = _next_step(step, h, excess)
        if excess <= 1.0 or (h <= 1e-13 * scene.span and excess < inf):
            at = 0
            for m in scene.members:
                x, y = _weighted(scene, POSITION_WEIGHTS + STAGES * 6, 5, at)
                gain_x, gain_y = _weighted(scene, VELOCITY_WEIGHTS + STAGES * 6, 6, at)
                ax, ay = scene.stages[at], scene.stages[at + 1]
                set_quintic(m, end, h, ax, ay, x, y, gain_x, gain_y, m.sax, m.say)
                m.step = step
                at += 2 * STAGES
            return True
        for m in scene.members:
            m.steps += 1
    return False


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
