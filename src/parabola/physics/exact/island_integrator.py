"""One curved step for a whole island.

This and `curve_step` share Dormand and Prince's table and the control of the step, but not the
loop. That one is unrolled on locals and calls no solver, so that it vectorises for swarms. This one
must finish each stage for every body before the next, to solve the contacts between them.
"""

from __future__ import annotations

from math import inf
from typing import Final

from parabola.common.trig import DEGREES_PER_RADIAN, RADIANS_PER_DEGREE
from parabola.native.buffers import doubles
from parabola.native.c_types import Doubles
from parabola.physics.dynamics.force_laws import has_laws
from parabola.physics.dynamics.forces import apply_forces
from parabola.physics.exact.rigid_solver import constrain
from parabola.physics.integrators.dormand_prince import (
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
)
from parabola.physics.integrators.step_control import (
    ONE_TICK,
    allowed_error,
    next_step,
    step_end,
    step_stands,
)
from parabola.physics.state.body_state import BodyState, size_of, surface_speed
from parabola.physics.state.path import quintic_terms, set_quintic, set_sampled_angle, set_turn
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import FLIGHT_STEPS, TURNING_STEP_ERROR

STAGES: Final = 7

# Where a tableau keeps the weights for velocities, for positions and for the error, and the times.
VELOCITY_WEIGHTS: Final = 0

POSITION_WEIGHTS: Final = 49

ERROR_WEIGHTS: Final = 98

STAGE_TIMES: Final = 105

# A slow body's error is judged against this share of the island's fastest speed as well.
SHARED_SPEED: Final = 0.1

# A step shorter than this share of a tick, with an error over this share of the acceleration, is
# a jolt. Finding one jump takes some tens of them.
TINY_STEP: Final = 1e-4
SMOOTH_ERROR: Final = 1e-7
MOST_JOLTS: Final = 250
# After that many in a span, a body's steps are no shorter than this many to a tick, for a while.
ROUGH_STEPS: Final = 16
ROUGH_SPANS: Final = 60
# An error of this share of the acceleration in such a step shows that it is still jumping.
JUMP_ERROR: Final = 1e-3
# An acceleration that is far past a runaway's, though its square is still a number.
DIVERGED: Final = 1e90
# Forces that grow this many times over within one step are diverging too.
DIVERGING_GROWTH: Final = 1e9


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


def _weighted(world: WorldState, weights: int, count: int, at: int) -> tuple[float, float, float]:
    x = y = turn = 0.0
    for stage in range(count):
        weight = world.tableau[weights + stage]
        x += weight * world.stages[at + 3 * stage]
        y += weight * world.stages[at + 3 * stage + 1]
        turn += weight * world.stages[at + 3 * stage + 2]
    return x, y, turn


def _note_stage(world: WorldState, stage: int) -> None:
    at = 3 * stage
    for body in world.island:
        world.stages[at], world.stages[at + 1] = body.sax, body.say
        world.stages[at + 2] = body.saw * DEGREES_PER_RADIAN
        at += 3 * STAGES


def plan_curve(world: WorldState, time: float) -> bool:
    """The same method as curve_step, with the contacts and joints solved at every stage.

    It gives up, with no paths, as soon as a law reads a body that has to join the island.
    """
    size = len(world.island)
    if len(world.tableau) == 1:
        world.tableau = _new_tableau()
    if len(world.stages) < 3 * STAGES * size:
        world.stages = doubles(6 * STAGES * size)
    _note_stage(world, 0)
    step, fastest, lawful = inf, 0.0, False
    for body in world.island:
        lawful = lawful or has_laws(world, body)
        step, fastest = min(step, body.step), max(fastest, surface_speed(body))
    first = world.island[0]
    while first.steps < FLIGHT_STEPS and world.solver.effort <= world.solver.most_effort:
        end = step_end(world, time, step)
        h = end - time
        finite = _take_stages(world, time, h)
        if world.instant.widened:
            return True
        excess = _error_excess(world, h, fastest) if finite else inf
        step = next_step(step, h, excess)
        if lawful and _is_rough(world, h) and excess < inf:
            shortest = world.dt / ROUGH_STEPS
            step = max(step, shortest)
            excess = 0.0 if h <= shortest * ONE_TICK else excess
        if step_stands(world, h, excess):
            if world.rigid and excess > 1.0:
                # Sliding friction has jammed it, and there is no finite force: Painleve's paradox.
                return False
            _fit_paths(world, end, h, step)
            return True
        for body in world.island:
            body.steps += 1
    return False


def _is_rough(world: WorldState, h: float) -> bool:
    """Whether a law in the island jumps too often for each jump to be found.

    Such are noise, and friction written as the sign of a velocity. A step across a jump shows by
    an error that is a fair share of the acceleration, however short the step is.
    """
    rough = False
    at = 0
    for body in world.island:
        # A swarm's members are all rough together.
        judged: BodyState = body if body.swarm is None else body.swarm._state
        if (judged.rough > 0 or h < TINY_STEP * world.dt) and has_laws(world, body):
            x, y, turn = _weighted(world, ERROR_WEIGHTS, STAGES, at)
            error = abs(x) + abs(y) + abs(turn) * RADIANS_PER_DEGREE * size_of(body)
            if judged.rough > 0:
                judged.rough = ROUGH_SPANS if error > JUMP_ERROR * body.pull else judged.rough
            elif error > SMOOTH_ERROR * body.pull:
                body.jolts += 1
                if body.jolts > MOST_JOLTS:
                    judged.rough, world.instant.rough = ROUGH_SPANS, judged
        rough = rough or judged.rough > 0
        at += 3 * STAGES
    return rough


def _take_stages(world: WorldState, time: float, h: float) -> bool:
    """False if the step is so much too long that its forces diverge.

    They must not overflow, since the next try starts from them and they reach fixed bodies too.
    Nor can the error be judged, as its tolerance grows with them.
    """
    usual = world.width / (world.dt * world.dt) + _largest_effect(world)
    for stage in range(1, STAGES):
        _take_stage(world, stage, time, h)
        if _largest_effect(world) > min(DIVERGING_GROWTH * usual, DIVERGED):
            for row in world.solver.rows:
                row.push = 0.0
            return False
    return True


def _largest_effect(world: WorldState) -> float:
    """The largest acceleration that a row gives."""
    largest = 0.0
    for row in world.solver.rows:
        largest = max(largest, abs(row.push) * row.weight)
    return largest


def _take_stage(world: WorldState, stage: int, time: float, h: float) -> None:
    share = world.tableau[STAGE_TIMES + stage]
    at = 0
    for body in world.island:
        x, y, bend = _weighted(world, POSITION_WEIGHTS + STAGES * stage, stage - 1, at)
        body.sx = body.x + h * (share * body.vx + h * x)
        body.sy = body.y + h * (share * body.vy + h * y)
        x, y, gain = _weighted(world, VELOCITY_WEIGHTS + STAGES * stage, stage, at)
        body.svx, body.svy = body.vx + h * x, body.vy + h * y
        if body.turns:
            set_sampled_angle(body, body.angle + h * (share * body.spin + h * bend))
            body.sw = (body.spin + h * gain) * RADIANS_PER_DEGREE
        at += 3 * STAGES
    apply_forces(world, time + share * h)
    constrain(world)
    _note_stage(world, stage)


def _error_excess(world: WorldState, h: float, fastest: float) -> float:
    """The largest of the bodies' estimated errors, as a multiple of what is allowed."""
    excess = 0.0
    at = 0
    for body in world.island:
        x, y, turn = _weighted(world, ERROR_WEIGHTS, STAGES, at)
        error = abs(x) + abs(y) + abs(turn) * RADIANS_PER_DEGREE * size_of(body)
        speed = surface_speed(body) + SHARED_SPEED * fastest + min(h, world.dt) * body.pull
        if world.rigid:
            speed *= TURNING_STEP_ERROR
        own = h * error / allowed_error(world, body, h, speed, len(world.island))
        excess = max(excess, own if own < inf else inf)
        at += 3 * STAGES
    return excess


def _fit_paths(world: WorldState, end: float, h: float, step: float) -> None:
    at = 0
    for body in world.island:
        x, y, bend = _weighted(world, POSITION_WEIGHTS + STAGES * 6, 5, at)
        gain_x, gain_y, gain = _weighted(world, VELOCITY_WEIGHTS + STAGES * 6, 6, at)
        ax, ay, start = world.stages[at], world.stages[at + 1], world.stages[at + 2]
        set_quintic(body, end, h, ax, ay, x, y, gain_x, gain_y, body.sax, body.say)
        if body.turns:
            a3, a4, a5 = quintic_terms(start, bend, gain, body.saw * DEGREES_PER_RADIAN)
            set_turn(
                body, 0.5 * start, a3 / h, a4 / (h * h), a5 / (h * h * h), body.spin + h * gain
            )
        body.step = step
        at += 3 * STAGES
