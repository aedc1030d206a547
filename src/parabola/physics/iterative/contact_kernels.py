"""Solving a batch of manifolds. Each loop over the lanes becomes vector code."""

from __future__ import annotations

from typing import Final

from parabola.native.c_types import Doubles, kernel, padded
from parabola.physics.iterative.batch_kernels import (
    a_less_b,
    both_ends,
    push_ends,
    set_spins,
    twist_ends,
)
from parabola.physics.iterative.layout import (
    BODY_DX,
    BODY_INVERSE_INERTIA,
    BODY_SPIN,
    BODY_TURN,
    BODY_VX,
    BOX_PAIR,
    GATHERED,
    HAS_EXCESS,
    IS_TOUCHING,
    LANE_CARRIED,
    LANE_DRAGGED,
    LANE_FASTEST,
    LANE_FIRST,
    LANE_GRIP,
    LANE_MOBILITY_A,
    LANE_MOBILITY_B,
    LANE_NX,
    LANE_NY,
    LANE_RUB,
    LANE_RUB_ARM_A,
    LANE_RUB_ARM_B,
    LANE_RUB_MASS,
    LANE_SECOND,
    LANE_SPRINGY,
    LANES,
    NOTE_BOUNCE,
    NOTE_DEPTH,
    NOTE_EXCESS,
    NOTE_OPENING,
    NOTE_SIZE,
    NOTE_STATE,
    ONE_CONTACT,
    POINT_ARM_A,
    POINT_ARM_B,
    POINT_DISTANCE,
    POINT_LOAD,
    POINT_MASS,
    POINT_PUSH,
    POINT_START,
)
from parabola.physics.state.kept_layout import KEPT_DEPTH, KEPT_FIRST, KEPT_RUB, KEPT_SECOND
from parabola.physics.tolerances import FELT_OVERLAP, PARTING, TINY

# In place of a kind: a BALL_PAIR in a crowd where no plain body can turn or rub.
SMOOTH_PAIR: Final = -1


@kernel
def mass_along(
    lanes: Doubles, at: int, arm_a: float, arm_b: float, turn_a: float, turn_b: float
) -> float:
    mobility = lanes[at + LANE_MOBILITY_A] + lanes[at + LANE_MOBILITY_B]
    return 1.0 / (mobility + turn_a * arm_a * arm_a + turn_b * arm_b * arm_b + TINY)


@kernel
def begin_contacts(
    lanes: Doubles, start: int, count: int, kind: int, notes: Doubles, noted: int, h: float
) -> None:
    """Turns forces into impulses, and hides from each spring the depth that it did not come by."""
    for lane in range(padded(count)):
        at, note = start + lane, noted + lane
        felt = notes[note + NOTE_DEPTH] + FELT_OVERLAP * notes[note + NOTE_SIZE]
        notes[note + NOTE_EXCESS] = _begin_point(lanes, at + LANE_FIRST, felt, h)
        if kind == BOX_PAIR:
            notes[note + NOTE_EXCESS + LANES] = _begin_point(lanes, at + LANE_SECOND, felt, h)
        if kind != SMOOTH_PAIR:
            lanes[at + LANE_RUB] *= h


@kernel
def _begin_point(lanes: Doubles, own: int, felt: float, h: float) -> float:
    distance = lanes[own + POINT_DISTANCE]
    shown = lanes[own + POINT_START] = lanes[own + POINT_DISTANCE] = max(distance, -felt)
    lanes[own + POINT_PUSH] *= h
    lanes[own + POINT_LOAD] = 0.0
    return shown - distance


@kernel
def warm_contacts(lanes: Doubles, start: int, count: int, kind: int, scratch: Doubles) -> None:
    """Gives each the pushes that it needed last time, which are nearly what it needs now."""
    for lane in range(padded(count)):
        at = start + lane
        second = lanes[at + LANE_SECOND + POINT_PUSH] if kind == BOX_PAIR else 0.0
        rub = lanes[at + LANE_RUB] if kind != SMOOTH_PAIR else 0.0
        _hand_out(lanes, at, kind, lanes[at + LANE_FIRST + POINT_PUSH], second, rub, scratch, lane)


@kernel
def _hand_out(
    lanes: Doubles, at: int, kind: int, push: float, second: float, rub: float, scratch: Doubles,
    lane: int,
) -> None:  # fmt: skip
    if kind != SMOOTH_PAIR:
        on_a = push * lanes[at + LANE_FIRST + POINT_ARM_A] + rub * lanes[at + LANE_RUB_ARM_A]
        on_b = push * lanes[at + LANE_FIRST + POINT_ARM_B] + rub * lanes[at + LANE_RUB_ARM_B]
        if kind == BOX_PAIR:
            on_a += second * lanes[at + LANE_SECOND + POINT_ARM_A]
            on_b += second * lanes[at + LANE_SECOND + POINT_ARM_B]
            push += second
        twist_ends(scratch, lane, on_a, on_b)
    _push_centres(lanes, at, kind, push, rub, scratch, lane)


@kernel
def _push_centres(
    lanes: Doubles, at: int, kind: int, push: float, rub: float, scratch: Doubles, lane: int
) -> None:
    nx, ny = lanes[at + LANE_NX], lanes[at + LANE_NY]
    x, y = push * nx, push * ny
    if kind != SMOOTH_PAIR:
        x, y = x + rub * ny, y - rub * nx
    push_ends(scratch, lane, x, y, lanes[at + LANE_MOBILITY_A], lanes[at + LANE_MOBILITY_B])


@kernel
def _rate_at(
    lanes: Doubles, own: int, kind: int, of_centres: float, of_a: float, of_b: float
) -> float:
    """A point's opening speed from its bodies' spins, or its move from their turns."""
    if kind == SMOOTH_PAIR:
        return of_centres
    return of_centres + (lanes[own + POINT_ARM_A] * of_a - lanes[own + POINT_ARM_B] * of_b)


@kernel
def _along_normal(
    lanes: Doubles, at: int, kind: int, scratch: Doubles, lane: int, part: int, time: float
) -> float:
    """The opening speed of the centres, with a time of 1, or else their move in that time."""
    x, y = a_less_b(scratch, lane, part)
    along = lanes[at + LANE_NX] * x + lanes[at + LANE_NY] * y
    return along + time * lanes[at + LANE_CARRIED] if kind == ONE_CONTACT else along


@kernel
def follow_distances(
    lanes: Doubles, start: int, count: int, kind: int, scratch: Doubles, time: float
) -> None:
    """Brings the distances up to date with the moves that have been gathered."""
    for lane in range(padded(count)):
        at = start + lane
        moved = _along_normal(lanes, at, kind, scratch, lane, BODY_DX, time)
        turn_a, turn_b = both_ends(scratch, lane, BODY_TURN)
        own = at + LANE_FIRST
        lanes[own + POINT_DISTANCE] = lanes[own + POINT_START] + _rate_at(
            lanes, own, kind, moved, turn_a, turn_b
        )
        if kind == BOX_PAIR:
            own = at + LANE_SECOND
            lanes[own + POINT_DISTANCE] = lanes[own + POINT_START] + _rate_at(
                lanes, own, kind, moved, turn_a, turn_b
            )


@kernel
def solve_contacts(
    lanes: Doubles, start: int, count: int, kind: int, scratch: Doubles, relaxing: bool,
    per_h: float, bias_rate: float, mass_share: float, push_leak: float,
) -> None:  # fmt: skip
    """Changes the velocities that have been gathered. The spring is not used in `relaxing`."""
    for lane in range(padded(count)):
        at = start + lane
        opening = _along_normal(lanes, at, kind, scratch, lane, BODY_VX, 1.0)
        spin_a, spin_b = both_ends(scratch, lane, BODY_SPIN)
        keep = 1.0 - (push_leak * lanes[at + LANE_SPRINGY] if kind == ONE_CONTACT else push_leak)
        own, fastest = at + LANE_FIRST, lanes[at + LANE_FASTEST]
        push = _solve_normal(
            lanes, own, _rate_at(lanes, own, kind, opening, spin_a, spin_b), relaxing, fastest,
            per_h, bias_rate, mass_share, keep,
        )  # fmt: skip
        if kind == SMOOTH_PAIR:
            _push_centres(lanes, at, kind, push, 0.0, scratch, lane)
            continue
        turn_a, turn_b = both_ends(scratch, lane, BODY_INVERSE_INERTIA)
        spin_a += push * (lanes[own + POINT_ARM_A] * turn_a)
        spin_b -= push * (lanes[own + POINT_ARM_B] * turn_b)
        pressure = lanes[own + POINT_PUSH]
        if kind == BOX_PAIR:
            opening += push * (lanes[at + LANE_MOBILITY_A] + lanes[at + LANE_MOBILITY_B])
            own = at + LANE_SECOND
            second = _solve_normal(
                lanes, own, _rate_at(lanes, own, kind, opening, spin_a, spin_b), relaxing, fastest,
                per_h, bias_rate, mass_share, keep,
            )  # fmt: skip
            spin_a += second * (lanes[own + POINT_ARM_A] * turn_a)
            spin_b -= second * (lanes[own + POINT_ARM_B] * turn_b)
            push, pressure = push + second, pressure + lanes[own + POINT_PUSH]

        vx, vy = a_less_b(scratch, lane, BODY_VX)
        sliding = lanes[at + LANE_NY] * vx - lanes[at + LANE_NX] * vy
        if kind == ONE_CONTACT:
            sliding += lanes[at + LANE_DRAGGED]
        arm_a, arm_b = lanes[at + LANE_RUB_ARM_A], lanes[at + LANE_RUB_ARM_B]
        sliding += arm_a * spin_a - arm_b * spin_b
        most, before = lanes[at + LANE_GRIP] * pressure, lanes[at + LANE_RUB]
        rub = lanes[at + LANE_RUB] = max(
            min(before - lanes[at + LANE_RUB_MASS] * sliding, most), -most
        )
        rub -= before
        _push_centres(lanes, at, kind, push, rub, scratch, lane)
        set_spins(scratch, lane, spin_a + rub * (arm_a * turn_a), spin_b - rub * (arm_b * turn_b))


@kernel
def _solve_normal(
    lanes: Doubles, own: int, opening: float, relaxing: bool, fastest: float, per_h: float,
    bias_rate: float, mass_share: float, keep: float,
) -> float:  # fmt: skip
    """The change of its push. A point that is still open lets its bodies close the gap, no more."""
    old, mass = lanes[own + POINT_PUSH], lanes[own + POINT_MASS]
    distance = lanes[own + POINT_DISTANCE]
    if relaxing:
        push = max(old - mass * (opening + max(distance, 0.0) * per_h), 0.0)
        lanes[own + POINT_LOAD] += 0.5 * (old + push)
    else:
        soft = old * keep - mass_share * mass * (opening + max(bias_rate * distance, -fastest))
        rigid = old - mass * (opening + distance * per_h)
        push = max(rigid if distance > 0.0 else soft, 0.0)
    lanes[own + POINT_PUSH] = push
    return push - old


@kernel
def rebound_contacts(
    lanes: Doubles, start: int, count: int, kind: int, notes: Doubles, noted: int,
    scratch: Doubles,
) -> None:  # fmt: skip
    """Gives real blows their bounce, once the bodies have closed up."""
    for lane in range(padded(count)):
        at, note = start + lane, noted + lane
        bounce, closing = notes[note + NOTE_BOUNCE], -notes[note + NOTE_OPENING]
        push = _rebound_at(lanes, at, at + LANE_FIRST, kind, bounce, closing, scratch, lane)
        _hand_out(lanes, at, kind, push, 0.0, 0.0, scratch, lane)
        if kind == BOX_PAIR:
            closing = -notes[note + NOTE_OPENING + LANES]
            push = _rebound_at(lanes, at, at + LANE_SECOND, kind, bounce, closing, scratch, lane)
            _hand_out(lanes, at, kind, 0.0, push, 0.0, scratch, lane)


@kernel
def _rebound_at(
    lanes: Doubles, at: int, own: int, kind: int, bounce: float, closing: float, scratch: Doubles,
    lane: int,
) -> float:  # fmt: skip
    spin_a, spin_b = both_ends(scratch, lane, BODY_SPIN)
    now = _along_normal(lanes, at, kind, scratch, lane, BODY_VX, 1.0)
    now = _rate_at(lanes, own, kind, now, spin_a, spin_b)
    load, mass = lanes[own + POINT_LOAD], lanes[own + POINT_MASS]
    # No more than the blow itself stored, or a chain of rebounds could gain energy.
    most = bounce * min(load, closing * mass * 2.0) - 2.0 * min(now, 0.0) * mass
    push = max(min((bounce * closing - now) * mass, most), 0.0)
    push = push if min(min(load, closing), bounce) > 0.0 else 0.0
    lanes[own + POINT_LOAD] = load + push
    return push


@kernel
def note_outcomes(
    lanes: Doubles, start: int, count: int, kind: int, notes: Doubles, noted: int, scratch: Doubles,
    per_h: float,
) -> None:  # fmt: skip
    """Puts what is to be kept into runs after those gathered, and notes which manifolds touch."""
    for lane in range(padded(count)):
        at, note, keep = start + lane, noted + lane, GATHERED + lane
        own = at + LANE_FIRST
        distance, load = lanes[own + POINT_DISTANCE], lanes[own + POINT_LOAD]
        excess, lever, push = notes[note + NOTE_EXCESS], 0.0, 0.0
        if kind == BOX_PAIR:
            other = at + LANE_SECOND
            distance = min(distance, lanes[other + POINT_DISTANCE])
            load += lanes[other + POINT_LOAD]
            excess += notes[note + NOTE_EXCESS + LANES]
            lever, push = lanes[other + POINT_ARM_A], lanes[other + POINT_PUSH] * per_h
        scratch[keep], scratch[keep + LANES] = lanes[at + LANE_NX], lanes[at + LANE_NY]
        scratch[keep + LANES * KEPT_RUB] = (
            lanes[at + LANE_RUB] * per_h if kind != SMOOTH_PAIR else 0.0
        )
        scratch[keep + LANES * KEPT_DEPTH] = max(-distance, 0.0)
        scratch[keep + LANES * KEPT_FIRST] = (
            lanes[own + POINT_ARM_A] if kind != SMOOTH_PAIR else 0.0
        )
        scratch[keep + LANES * (KEPT_FIRST + 1)] = lanes[own + POINT_PUSH] * per_h
        scratch[keep + LANES * KEPT_SECOND], scratch[keep + LANES * (KEPT_SECOND + 1)] = lever, push

        # A touch ends farther out than it begins, so that a tremble is not a string of them.
        was = notes[note + NOTE_STATE]
        near = 1.0 if distance <= PARTING * notes[note + NOTE_SIZE] * was else 0.0
        state = 1.0 * IS_TOUCHING if near + load + excess > 0.0 else 0.0
        notes[note + NOTE_STATE] = was + state + (1.0 * HAS_EXCESS if excess > 0.0 else 0.0)
