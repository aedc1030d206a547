"""The narrow phase for a crowd's plain bodies: where two balls or convex polygons are to touch.

Each function gives the normal from b to a, and each point's distance and place. A place is on a's
surface, and is measured from a's centre. (x, y) leads from b's centre to a's, and (dx, dy) is how
much that will change in the span. What stays over `slack` apart is FAR_APART.

Those for balls and for boxes have no branches, so that a loop over them becomes vector code.
"""

from __future__ import annotations

from math import inf, sqrt
from typing import Final

from parabola.native.c_types import Doubles, kernel
from parabola.physics.iterative.layout import CORNER_DOUBLES, FAR_APART
from parabola.physics.tolerances import TINY

# A face of a is the axis only if it beats b's best by this share of the slop, or they flicker.
FACE_PREFERENCE: Final = 0.1


@kernel
def touch_balls(
    x: float, y: float, dx: float, dy: float, reach: float, slack: float
) -> tuple[float, float, float]:
    """The normal and the distance, for centres that touch at `reach`."""
    nearest = min(max(-(x * dx + y * dy) / (dx * dx + dy * dy + TINY * TINY), 0.0), 1.0)
    near_x, near_y, most = x + nearest * dx, y + nearest * dy, reach + slack
    length = sqrt(x * x + y * y)
    per_length = 1.0 / max(length, TINY)
    distance = FAR_APART if near_x * near_x + near_y * near_y > most * most else length - reach
    return x * per_length, y * per_length if length > TINY else 1.0, distance


@kernel
def touch_ball_and_polygon(
    corners: Doubles, first: int, end: int, x: float, y: float, dx: float, dy: float,
    radius: float, slack: float,
) -> tuple[float, float, float]:  # fmt: skip
    """The same for a ball, as a, against a polygon."""
    face, height = first, -inf
    for at in range(first, end, CORNER_DOUBLES):
        over = (x - corners[at]) * corners[at + 2] + (y - corners[at + 1]) * corners[at + 3]
        if over > height:
            face, height = at, over
    nx, ny = corners[face + 2], corners[face + 3]
    if height > 0.0:
        after = face + CORNER_DOUBLES if face + CORNER_DOUBLES < end else first
        if (y - corners[face + 1]) * nx < (x - corners[face]) * ny:
            return touch_balls(x - corners[face], y - corners[face + 1], dx, dy, radius, slack)
        if (y - corners[after + 1]) * nx > (x - corners[after]) * ny:
            return touch_balls(x - corners[after], y - corners[after + 1], dx, dy, radius, slack)
    return nx, ny, height - radius


@kernel
def _widest_gap(
    corners: Doubles, first: int, end: int, other: int, other_end: int, x: float, y: float,
    dx: float, dy: float,
) -> tuple[int, float, float]:  # fmt: skip
    """The face that the other polygon is farthest over, that gap, and the widest that will last."""
    face, widest, lasting = first, -inf, -inf
    for at in range(first, end, CORNER_DOUBLES):
        nx, ny, lowest = corners[at + 2], corners[at + 3], inf
        for corner in range(other, other_end, CORNER_DOUBLES):
            lowest = min(corners[corner] * nx + corners[corner + 1] * ny, lowest)
        gap = lowest + (x - corners[at]) * nx + (y - corners[at + 1]) * ny
        face = at if gap > widest else face
        widest, lasting = max(gap, widest), max(gap + min(dx * nx + dy * ny, 0.0), lasting)
    return face, widest, lasting


@kernel
def touch_polygons(
    corners: Doubles, a: int, a_end: int, b: int, b_end: int, x: float, y: float, dx: float,
    dy: float, slack: float, slop: float,
) -> tuple[float, float, float, float, float, float, float, float]:  # fmt: skip
    """Finds the separating axis, and clips the opposite face to that axis's own."""
    face, gap, lasting = _widest_gap(corners, b, b_end, a, a_end, x, y, dx, dy)
    face_a, gap_a, lasting_a = _widest_gap(corners, a, a_end, b, b_end, -x, -y, -dx, -dy)
    if max(lasting, lasting_a) > slack:
        return 0.0, 0.0, FAR_APART, 0.0, 0.0, FAR_APART, 0.0, 0.0
    way = 1.0
    if gap_a > gap + FACE_PREFERENCE * slop:
        face, a, a_end, b, b_end, way = face_a, b, b_end, a, a_end, -1.0
    nx, ny = corners[face + 2], corners[face + 3]
    start, most_opposed = a, inf
    for at in range(a, a_end, CORNER_DOUBLES):
        facing = corners[at + 2] * nx + corners[at + 3] * ny
        start = at if facing < most_opposed else start
        most_opposed = min(facing, most_opposed)
    after = face + CORNER_DOUBLES if face + CORNER_DOUBLES < b_end else b
    finish = start + CORNER_DOUBLES if start + CORNER_DOUBLES < a_end else a
    return _clip_to_face(
        nx, ny, corners[face] * nx + corners[face + 1] * ny,
        corners[face + 1] * nx - corners[face] * ny,
        corners[after + 1] * nx - corners[after] * ny,
        corners[start], corners[start + 1], corners[finish], corners[finish + 1],
        x, y, dx, dy, way, slop,
    )  # fmt: skip


@kernel
def _widest_box_gap(
    c: float, s: float, wide: float, high: float, across: float, up: float, x: float, y: float,
    dx: float, dy: float,
) -> tuple[float, float, float, float, float, float]:  # fmt: skip
    """`_widest_gap` for a box, where the other reaches `across` and `up` along its axes.

    The face is given as its normal, its distance from the centre, and half its length.
    """
    along, over = x * c + y * s, y * c - x * s
    side, top = abs(along) - wide - across, abs(over) - high - up
    side_x, side_y = c if along >= 0.0 else -c, s if along >= 0.0 else -s
    top_x, top_y = -s if over >= 0.0 else s, c if over >= 0.0 else -c
    lasting = max(
        side + min(dx * side_x + dy * side_y, 0.0), top + min(dx * top_x + dy * top_y, 0.0)
    )
    return (
        side_x if side > top else top_x, side_y if side > top else top_y,
        wide if side > top else high, high if side > top else wide, max(side, top), lasting,
    )  # fmt: skip


@kernel
def touch_boxes(
    a_cos: float, a_sin: float, a_wide: float, a_high: float, b_cos: float, b_sin: float,
    b_wide: float, b_high: float, x: float, y: float, dx: float, dy: float, slack: float,
    slop: float,
) -> tuple[float, float, float, float, float, float, float, float]:  # fmt: skip
    """`touch_polygons` for two boxes, each of which is an angle and half its width and height."""
    c, s = abs(a_cos * b_cos + a_sin * b_sin), abs(a_sin * b_cos - a_cos * b_sin)
    nx, ny, level, half, gap, lasting = _widest_box_gap(
        b_cos, b_sin, b_wide, b_high, a_wide * c + a_high * s, a_wide * s + a_high * c, x, y, dx, dy
    )
    a_nx, a_ny, a_level, a_half, gap_a, lasting_a = _widest_box_gap(
        a_cos, a_sin, a_wide, a_high, b_wide * c + b_high * s, b_wide * s + b_high * c, -x, -y,
        -dx, -dy,
    )  # fmt: skip
    gap += FACE_PREFERENCE * slop
    nx, ny = a_nx if gap_a > gap else nx, a_ny if gap_a > gap else ny
    level, half = a_level if gap_a > gap else level, a_half if gap_a > gap else half
    c, s = b_cos if gap_a > gap else a_cos, b_sin if gap_a > gap else a_sin
    wide, high = b_wide if gap_a > gap else a_wide, b_high if gap_a > gap else a_high
    # The other's most opposed face is the one that a point far back along the normal lies over.
    back_x, back_y, depth, length, _, _ = _widest_box_gap(
        c, s, wide, high, -wide, -high, -nx, -ny, 0.0, 0.0
    )
    middle_x, middle_y = depth * back_x, depth * back_y
    nx, ny, one, one_x, one_y, two, two_x, two_y = _clip_to_face(
        nx, ny, level, -half, half, middle_x + length * back_y, middle_y - length * back_x,
        middle_x - length * back_y, middle_y + length * back_x, x, y, dx, dy,
        -1.0 if gap_a > gap else 1.0, slop,
    )  # fmt: skip
    lasting = max(lasting, lasting_a)
    one, two = FAR_APART if lasting > slack else one, FAR_APART if lasting > slack else two
    return nx, ny, one, one_x, one_y, two, two_x, two_y


@kernel
def _clip_to_face(
    nx: float, ny: float, level: float, low: float, high: float, one_x: float, one_y: float,
    two_x: float, two_y: float, x: float, y: float, dx: float, dy: float, way: float, slop: float,
) -> tuple[float, float, float, float, float, float, float, float]:  # fmt: skip
    """The face is b's if `way` is 1, and a's if it is -1. The other's face runs from one to two."""
    # Places along the face, and heights over it. The opposite face runs from high to low.
    one_x, one_y, two_x, two_y = one_x + way * x, one_y + way * y, two_x + way * x, two_y + way * y
    one, one_height = one_y * nx - one_x * ny, one_x * nx + one_y * ny - level
    two, two_height = two_y * nx - two_x * ny, two_x * nx + two_y * ny - level
    # Corner to corner there is one point. It counts only if they are sliding over each other, so
    # that a box does not trip on the edge of one that is flush with its floor.
    drift, over_low, under_high = way * (dy * nx - dx * ny), one - (low + slop), high - slop - two
    one_counts = over_low + max(drift, 0.0) if over_low < 0.0 else under_high
    two_counts = min(over_low, under_high - min(drift, 0.0))

    slope = (one_height - two_height) / max(one - two, TINY)
    one_height -= slope * (one - min(one, high))
    two_height += slope * (max(two, low) - two)
    one, two = min(one, high), max(two, low)
    of_a = 1.0 if way > 0.0 else 0.0
    one_level, two_level = level + of_a * one_height, level + of_a * two_height
    return (
        way * nx, way * ny,
        one_height if one_counts >= 0.0 else FAR_APART,
        one_level * nx - one * ny - of_a * x, one_level * ny + one * nx - of_a * y,
        two_height if two_counts >= 0.0 else FAR_APART,
        two_level * nx - two * ny - of_a * x, two_level * ny + two * nx - of_a * y,
    )  # fmt: skip
