"""A body's path through a span: a parabola or a quintic in time."""

from __future__ import annotations

from math import inf

from parabola.common.trig import DEGREES_PER_RADIAN, RADIANS_PER_DEGREE, cos_sin
from parabola.common.vec import norm
from parabola.physics.state.body_state import EXACT, PASSIVE, BodyState


def sample(body: BodyState, time: float) -> None:
    """Puts the position, velocity and acceleration at this time into the s fields."""
    t = time - body.t0
    _sample_place(body, t)
    if body.turns:
        _sample_turn(body, t)
    else:
        _keep_angle(body)


def _keep_angle(body: BodyState) -> None:
    body.s_angle, body.s_cos, body.s_sin, body.saw = body.angle, body.cosine, body.sine, 0.0
    # A fixed ball that spins on the spot looks the same, but its surface still moves.
    body.sw = body.spin * RADIANS_PER_DEGREE if body.fixed and body.arm == 0.0 else 0.0


def set_sampled_angle(body: BodyState, angle: float) -> None:
    body.s_angle, body.s_cos, body.s_sin = angle, body.cosine, body.sine
    if angle != body.angle:
        body.s_cos, body.s_sin = cos_sin(angle)


def _sample_turn(body: BodyState, t: float) -> None:
    a2, a3, a4, a5 = body.a2, body.a3, body.a4, body.a5
    set_sampled_angle(body, body.angle + t * (body.spin + t * (a2 + t * (a3 + t * (a4 + t * a5)))))
    spin = body.spin + t * (2.0 * a2 + t * (3.0 * a3 + t * (4.0 * a4 + t * 5.0 * a5)))
    body.sw = spin * RADIANS_PER_DEGREE
    body.saw = (2.0 * a2 + t * (6.0 * a3 + t * (12.0 * a4 + t * 20.0 * a5))) * RADIANS_PER_DEGREE
    if body.fixed and (body.pivot_x != 0.0 or body.pivot_y != 0.0):
        # It is the pivot that goes straight, and the centre swings round that.
        x = body.pivot_x * body.s_cos - body.pivot_y * body.s_sin
        y = body.pivot_x * body.s_sin + body.pivot_y * body.s_cos
        body.sx += body.pivot_x * body.cosine - body.pivot_y * body.sine - x
        body.sy += body.pivot_x * body.sine + body.pivot_y * body.cosine - y
        body.svx += body.sw * y
        body.svy -= body.sw * x
        body.sax += body.sw * body.sw * x
        body.say += body.sw * body.sw * y


def load_body(body: BodyState) -> None:
    """Puts a free body's own position and velocity into the s fields."""
    body.sx, body.sy, body.svx, body.svy = body.x, body.y, body.vx, body.vy
    body.s_angle, body.s_cos, body.s_sin = body.angle, body.cosine, body.sine
    body.sw = body.spin * RADIANS_PER_DEGREE if body.turns else 0.0


def set_turn(body: BodyState, a2: float, a3: float, a4: float, a5: float, end_spin: float) -> None:
    """Gives the angle its path, once the position has one, and bounds its rates."""
    body.a2, body.a3, body.a4, body.a5, body.end_spin = a2, a3, a4, a5, end_spin
    h = body.t1 - body.t0
    jerk = (6.0 * abs(a3) + h * (24.0 * abs(a4) + h * 60.0 * abs(a5))) * RADIANS_PER_DEGREE
    gain = 2.0 * abs(a2) * RADIANS_PER_DEGREE + h * jerk
    rate = body.turn_rate = abs(body.spin) * RADIANS_PER_DEGREE + h * gain
    body.turn_acceleration = gain + rate * rate
    body.turn_jerk = jerk + rate * (3.0 * gain + rate * rate)
    if body.fixed:
        body.jerk = body.turn_jerk * norm(body.pivot_x, body.pivot_y)


def set_even_turn(body: BodyState, gain: float) -> None:
    """The path of a constant angular acceleration, which is given in radians."""
    gain *= DEGREES_PER_RADIAN
    set_turn(body, 0.5 * gain, 0.0, 0.0, 0.0, body.spin + (body.t1 - body.t0) * gain)


def quintic_terms(start: float, bend: float, gain: float, end: float) -> tuple[float, float, float]:
    """The last three terms of one coordinate's path, in shares of the step."""
    p, v, a = bend - 0.5 * start, gain - start, end - start
    return 10.0 * p - 4.0 * v + 0.5 * a, 7.0 * v - 15.0 * p - a, 6.0 * p - 3.0 * v + 0.5 * a


def _sample_place(body: BodyState, t: float) -> None:
    if not body.curved:
        body.sx = body.x + t * (body.vx + t * body.x2)
        body.sy = body.y + t * (body.vy + t * body.y2)
        body.sax = 2.0 * body.x2
        body.say = 2.0 * body.y2
        body.svx = body.vx + t * body.sax
        body.svy = body.vy + t * body.say
        return
    # A swarm may ask where a free planet will be. Far past its end the polynomial runs wild.
    beyond = max(t - 8.0 * (body.t1 - body.t0), 0.0)
    t -= beyond
    x2, x3, x4, x5, y2, y3, y4, y5 = (
        body.x2,
        body.x3,
        body.x4,
        body.x5,
        body.y2,
        body.y3,
        body.y4,
        body.y5,
    )
    body.svx = body.vx + t * (2.0 * x2 + t * (3.0 * x3 + t * (4.0 * x4 + t * 5.0 * x5)))
    body.svy = body.vy + t * (2.0 * y2 + t * (3.0 * y3 + t * (4.0 * y4 + t * 5.0 * y5)))
    body.sx = body.x + t * (body.vx + t * (x2 + t * (x3 + t * (x4 + t * x5)))) + beyond * body.svx
    body.sy = body.y + t * (body.vy + t * (y2 + t * (y3 + t * (y4 + t * y5)))) + beyond * body.svy
    body.sax = 2.0 * x2 + t * (6.0 * x3 + t * (12.0 * x4 + t * 20.0 * x5))
    body.say = 2.0 * y2 + t * (6.0 * y3 + t * (12.0 * y4 + t * 20.0 * y5))


def move_to(body: BodyState, time: float) -> None:
    """Follows the path to this time. It then needs a new one."""
    if time != body.t0:
        sample(body, time)
        body.x, body.y = body.sx, body.sy
        if time == body.t1:
            body.vx, body.vy = body.end_vx, body.end_vy
        else:
            body.vx, body.vy = body.svx, body.svy
        if body.turns:
            body.angle, body.cosine, body.sine = body.s_angle, body.s_cos, body.s_sin
            body.spin = body.end_spin if time == body.t1 else body.sw * DEGREES_PER_RADIAN
        body.t0 = time


def set_parabola(body: BodyState, ax: float, ay: float, end: float) -> None:
    body.x2, body.y2 = 0.5 * ax, 0.5 * ay
    body.curved = False
    body.jerk = 0.0
    body.t1 = end
    body.end_vx = body.vx + (end - body.t0) * ax
    body.end_vy = body.vy + (end - body.t0) * ay
    if body.turns:
        set_even_turn(body, body.saw)


def set_quintic(
    body: BodyState,
    end: float,
    h: float,
    start_ax: float,
    start_ay: float,
    bend_x: float,
    bend_y: float,
    gain_x: float,
    gain_y: float,
    end_ax: float,
    end_ay: float,
) -> None:
    """Fits the path to both ends of a step of length h.

    The step adds h*v + h*h*bend to the position and h*gain to the velocity.
    """
    per = 1.0 / h
    body.x2, body.y2 = 0.5 * start_ax, 0.5 * start_ay
    x3, x4, x5 = quintic_terms(start_ax, bend_x, gain_x, end_ax)
    y3, y4, y5 = quintic_terms(start_ay, bend_y, gain_y, end_ay)
    body.x3, body.x4, body.x5 = x3 * per, x4 * per * per, x5 * per * per * per
    body.y3, body.y4, body.y5 = y3 * per, y4 * per * per, y5 * per * per * per
    body.jerk = per * (
        6.0 * (abs(x3) + abs(y3)) + 24.0 * (abs(x4) + abs(y4)) + 60.0 * (abs(x5) + abs(y5))
    )
    body.curved = True
    body.t1 = end
    body.end_vx, body.end_vy = body.vx + h * gain_x, body.vy + h * gain_y


def set_passive(body: BodyState, vx: float, vy: float, spin: float, end: float) -> None:
    """Sends it straight on at this velocity, keeping its own for the end of the span."""
    body.end_vx, body.end_vy, body.vx, body.vy = body.vx, body.vy, vx, vy
    body.x2 = body.y2 = body.jerk = 0.0
    body.curved, body.t1 = False, end
    if body.turns:
        own_spin, body.spin = body.spin, spin
        set_turn(body, 0.0, 0.0, 0.0, 0.0, own_spin)
    body.mode = PASSIVE
    body.planned = True


def clear_path(body: BodyState) -> None:
    """Between spans a body has only its position and velocity."""
    body.t0 = body.x2 = body.y2 = body.jerk = body.pull = 0.0
    body.t1 = inf
    body.effort = body.jolts = 0
    if body.turns:
        body.a2 = body.a3 = body.a4 = body.a5 = 0.0
        body.turn_rate = body.turn_acceleration = body.turn_jerk = 0.0
    body.curved = body.planned = body.coasted = body.self_ignoring = False
    body.mode = EXACT
    body.impacts = body.instant_impacts = body.steps = body.cuts = body.slot = body.entry = (
        body.gas_index
    ) = 0
