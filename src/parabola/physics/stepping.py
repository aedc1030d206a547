"""Choosing the length of a curved step, and taking one for a whole group."""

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
)
from .forces import apply_forces
from .mover import (
    Mover,
    set_quintic,
)
from .native import Doubles
from .scene import Scene
from .support import constrain
from .tolerances import FLIGHT_STEPS, RELAXED_STEPS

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


def step_end(scene: Scene, time: float, step: float) -> float:
    """The end of the first of some equal steps that finish the span."""
    left = scene.span - time
    if len(scene.fields):
        # A longer step could leap over a small region of a user's field.
        step = min(step, scene.dt * 1.000001)
    if step >= left:
        return scene.span
    count: int = int(min(left / step, 1e15))
    return min(time + max(left / (count + 1), 0.5e-13 * scene.span), scene.span)


def allowed_error(scene: Scene, m: Mover, h: float, speed: float, size: int) -> float:
    busy = m.steps * size / RELAXED_STEPS * scene.dt / max(scene.span, scene.dt)
    busy *= busy
    # An error that moves the body by less than its position's last digit cannot be helped.
    rounding = 2e-16 * (abs(m.x) + abs(m.y) + m.girth) / h + 1e-100
    return min(scene.step_error * (1.0 + busy * busy * busy), 1e-3) * speed + rounding


def next_step(step: float, h: float, excess: float) -> float:
    if not excess < 1e12:
        return 0.02 * h
    # The error goes as h^5. The power 3/16 is near enough to 1/5, and square roots give it.
    root = sqrt(sqrt(max(excess, 1e-4)))
    proposal = 0.85 * h * sqrt(sqrt(root)) / root
    # A step cut short by the span's end says little about a full one.
    return max(proposal, step) if proposal > 2.0 * h else proposal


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


def plan_curve(scene: Scene, time: float) -> bool:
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
        end = step_end(scene, time, step)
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
            own = h * (abs(x) + abs(y)) / allowed_error(scene, m, h, speed, size)
            excess = max(excess, own if own < inf else inf)
            at += 2 * STAGES
        step = next_step(step, h, excess)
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
