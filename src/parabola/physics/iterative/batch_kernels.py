"""Between the bodies and the lanes of a batch."""

from __future__ import annotations

from parabola.native.c_types import Doubles, Ints, gather_rows, kernel, scatter_rows
from parabola.physics.iterative.layout import (
    BATCH_A,
    BATCH_B,
    BATCH_COUNT,
    BATCH_INTS,
    BATCH_KIND,
    BODY_INVERSE_INERTIA,
    BODY_SPIN,
    BODY_VX,
    BODY_VY,
    BOX_PAIR,
    CONTACT_BATCH_DOUBLES,
    INDEX_HEAD,
    LANES,
    NOTE_BATCH_DOUBLES,
    OF_A,
    OF_B,
)


@kernel
def gather_ends(
    numbers: Doubles, part: int, width: int, index: Ints, batch: int, scratch: Doubles, out: int
) -> None:
    """Fetches two or four numbers of each body, from `part` on, into runs in the same order."""
    count, out = index[batch + BATCH_COUNT], out + LANES * part
    gather_rows(numbers, part, index, batch + BATCH_A, scratch, out + OF_A, width, count)
    gather_rows(numbers, part, index, batch + BATCH_B, scratch, out + OF_B, width, count)


@kernel
def scatter_velocities(
    motion: Doubles, width: int, index: Ints, batch: int, scratch: Doubles
) -> None:
    count = index[batch + BATCH_COUNT]
    scatter_rows(motion, BODY_VX, index, batch + BATCH_A, scratch, OF_A, width, count)
    scatter_rows(motion, BODY_VX, index, batch + BATCH_B, scratch, OF_B, width, count)


@kernel
def both_ends(scratch: Doubles, lane: int, part: int) -> tuple[float, float]:
    """One of the numbers that have been gathered for a lane: a's, and b's."""
    return scratch[lane + OF_A + LANES * part], scratch[lane + OF_B + LANES * part]


@kernel
def a_less_b(scratch: Doubles, lane: int, part: int) -> tuple[float, float]:
    """The same for the two parts of a vector, as a difference."""
    lane += LANES * part
    x = scratch[lane + OF_A] - scratch[lane + OF_B]
    return x, scratch[lane + OF_A + LANES] - scratch[lane + OF_B + LANES]


@kernel
def push_ends(
    scratch: Doubles, lane: int, x: float, y: float, mobility_a: float, mobility_b: float
) -> None:
    """Gives a an impulse, and b the opposite."""
    scratch[lane + OF_A + LANES * BODY_VX] += x * mobility_a
    scratch[lane + OF_A + LANES * BODY_VY] += y * mobility_a
    scratch[lane + OF_B + LANES * BODY_VX] -= x * mobility_b
    scratch[lane + OF_B + LANES * BODY_VY] -= y * mobility_b


@kernel
def twist_ends(scratch: Doubles, lane: int, on_a: float, on_b: float) -> None:
    """The same for turning impulses."""
    turn_a, turn_b = both_ends(scratch, lane, BODY_INVERSE_INERTIA)
    scratch[lane + OF_A + LANES * BODY_SPIN] += on_a * turn_a
    scratch[lane + OF_B + LANES * BODY_SPIN] -= on_b * turn_b


@kernel
def set_spins(scratch: Doubles, lane: int, spin_a: float, spin_b: float) -> None:
    scratch[lane + OF_A + LANES * BODY_SPIN] = spin_a
    scratch[lane + OF_B + LANES * BODY_SPIN] = spin_b


@kernel
def lane_at(place: int) -> int:
    """Where the runs of one manifold start."""
    return CONTACT_BATCH_DOUBLES * (place // LANES) + place % LANES


@kernel
def note_at(place: int) -> int:
    return NOTE_BATCH_DOUBLES * (place // LANES) + place % LANES


@kernel
def ends_at(index: Ints, place: int) -> tuple[int, int]:
    """Where the numbers of its two bodies start."""
    at = INDEX_HEAD + BATCH_INTS * (place // LANES) + place % LANES
    return index[at + BATCH_A], index[at + BATCH_B]


@kernel
def kind_at(index: Ints, place: int) -> int:
    return index[INDEX_HEAD + BATCH_INTS * (place // LANES) + BATCH_KIND]


@kernel
def points_at(index: Ints, place: int) -> int:
    return 2 if kind_at(index, place) >= BOX_PAIR else 1
