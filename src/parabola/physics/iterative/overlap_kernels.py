"""Taking overlaps out of the positions without giving any speed, as a split impulse does.

A contact's spring feels only the depth that it was pressed to in the substeps. The rest, such as
that of a body made inside a heap, would throw the others about, and is eased apart here. A little
of it passes to the spring in each span, since a jam needs force to part.
"""

from __future__ import annotations

from parabola.native.c_types import Doubles, Ints, kernel
from parabola.physics.iterative.batch_kernels import ends_at, kind_at, lane_at, note_at, points_at
from parabola.physics.iterative.layout import (
    BODY_DOUBLES,
    BODY_DX,
    BODY_DY,
    BODY_INVERSE_INERTIA,
    BODY_INVERSE_MASS,
    BODY_TURN,
    IS_EASED,
    LANE_CARRIED,
    LANE_FASTEST,
    LANE_FIRST,
    LANE_NX,
    LANE_NY,
    LANES,
    MEMBER_FLAGS,
    MEMBER_INTS,
    NOTE_EXCESS,
    NOTE_SIZE,
    ONE_CONTACT,
    POINT_ARM_A,
    POINT_ARM_B,
    POINT_MASS,
    POINT_RUNS,
    POINT_START,
)
from parabola.physics.tolerances import EASING_ROUNDS, NEAR_SHARE, WALL_ROUNDS, WALL_SLOP


@kernel
def ease_overlaps(
    motion: Doubles, members: Ints, index: Ints, lanes: Doubles, notes: Doubles, places: Ints,
    count: int, span: float,
) -> None:  # fmt: skip
    """One round does for shallow overlaps. A heap that is made deep in itself needs several."""
    for _ in range(EASING_ROUNDS):
        far = False
        for each in range(count):
            far = _ease_manifold(motion, members, index, lanes, notes, places[each], span) or far
        if not far:
            return


@kernel
def _ease_manifold(
    motion: Doubles, members: Ints, index: Ints, lanes: Doubles, notes: Doubles, place: int,
    span: float,
) -> bool:  # fmt: skip
    """True if it moved them beyond where their contacts were looked for, which it marks too."""
    at, note, far = lane_at(place), note_at(place), False
    a, b = ends_at(index, place)
    carried = lanes[at + LANE_CARRIED] if kind_at(index, place) == ONE_CONTACT else 0.0
    for number in range(points_at(index, place)):
        own = at + LANE_FIRST + POINT_RUNS * number
        excess = notes[note + NOTE_EXCESS + LANES * number]
        lack = min(excess, span * lanes[at + LANE_FASTEST]) - span * carried
        lack -= _opened_by(motion, lanes, at, own, a, b)
        if min(excess, lack) > 0.0:
            _open_further(motion, lanes, at, own, a, b, lack)
            far = far or lack > NEAR_SHARE * notes[note + NOTE_SIZE]
    if far:
        members[MEMBER_INTS * (a // BODY_DOUBLES) + MEMBER_FLAGS] |= IS_EASED
        members[MEMBER_INTS * (b // BODY_DOUBLES) + MEMBER_FLAGS] |= IS_EASED
    return far


@kernel
def lift_out_of_walls(
    motion: Doubles, index: Ints, lanes: Doubles, notes: Doubles, places: Ints, count: int
) -> None:
    """Takes back what the substeps let bodies sink into things that are fixed and still."""
    for _ in range(WALL_ROUNDS):
        for each in range(count):
            at, note = lane_at(places[each]), note_at(places[each])
            a, b = ends_at(index, places[each])
            own, turns = at + LANE_FIRST, motion[a + BODY_INVERSE_INERTIA] > 0.0
            distance = lanes[own + POINT_START] - notes[note + NOTE_EXCESS]
            distance += WALL_SLOP * notes[note + NOTE_SIZE] if turns else 0.0
            # One that began inside comes out at its own pace.
            depth = -(max(distance, 0.0) + _opened_by(motion, lanes, at, own, a, b))
            if depth > 0.0:
                _open_further(motion, lanes, at, own, a, b, depth)


@kernel
def _opened_by(motion: Doubles, lanes: Doubles, at: int, own: int, a: int, b: int) -> float:
    """How much its bodies' moves so far have opened a point."""
    moved = lanes[at + LANE_NX] * (motion[a + BODY_DX] - motion[b + BODY_DX])
    moved += lanes[at + LANE_NY] * (motion[a + BODY_DY] - motion[b + BODY_DY])
    turned = lanes[own + POINT_ARM_A] * motion[a + BODY_TURN]
    return moved + (turned - lanes[own + POINT_ARM_B] * motion[b + BODY_TURN])


@kernel
def _open_further(
    motion: Doubles, lanes: Doubles, at: int, own: int, a: int, b: int, distance: float
) -> None:
    """Opens a point by this much more in the span, and leaves the velocities as they are."""
    push, nx, ny = distance * lanes[own + POINT_MASS], lanes[at + LANE_NX], lanes[at + LANE_NY]
    _shift_body(motion, a, push, nx, ny, lanes[own + POINT_ARM_A])
    _shift_body(motion, b, -push, nx, ny, lanes[own + POINT_ARM_B])


@kernel
def _shift_body(motion: Doubles, at: int, push: float, nx: float, ny: float, arm: float) -> None:
    move = push * motion[at + BODY_INVERSE_MASS]
    motion[at + BODY_DX] += move * nx
    motion[at + BODY_DY] += move * ny
    motion[at + BODY_TURN] += push * motion[at + BODY_INVERSE_INERTIA] * arm
