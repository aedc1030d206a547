"""The manifolds of a crowd's plain pairs, measured batch by batch as a span begins."""

from __future__ import annotations

from typing import Final

from parabola.native.c_types import (
    Doubles,
    Ints,
    gather_rows,
    kernel,
    padded,
    released,
    stack_doubles,
    start_of,
)
from parabola.physics.iterative.batch_kernels import a_less_b, both_ends, gather_ends
from parabola.physics.iterative.contact_kernels import mass_along
from parabola.physics.iterative.layout import (
    BALL_PAIR,
    BATCH_A,
    BATCH_B,
    BATCH_COUNT,
    BATCH_INTS,
    BATCH_KIND,
    BATCH_ROWS,
    BODY_DOUBLES,
    BODY_DX,
    BODY_INVERSE_INERTIA,
    BODY_INVERSE_MASS,
    BODY_SPIN,
    BODY_VX,
    BODY_VY,
    BOX_PAIR,
    CONTACT_BATCH_DOUBLES,
    FAR_APART,
    GATHERED,
    INDEX_HEAD,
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
    LANES,
    MEMBER_CORNERS,
    MEMBER_CORNERS_END,
    MEMBER_INTS,
    NOTE_BATCH_DOUBLES,
    NOTE_BOUNCE,
    NOTE_DEPTH,
    NOTE_OPENING,
    NOTE_SIZE,
    NOTE_STATE,
    ONE_CONTACT,
    POINT_ARM_A,
    POINT_ARM_B,
    POINT_DISTANCE,
    POINT_MASS,
    POINT_PUSH,
    SHAPE_COSINE,
    SHAPE_HALF_HEIGHT,
    SHAPE_HALF_WIDTH,
    SHAPE_SINE,
    SHAPE_SLACK,
    SHAPE_THICKNESS,
    SHAPE_X,
    TRAIT_KINETIC,
    TRAIT_PULL,
    TRAIT_REBOUND,
    TRAIT_STATIC,
    WAS_TOUCHING,
)
from parabola.physics.iterative.manifold_kernels import (
    touch_ball_and_polygon,
    touch_balls,
    touch_boxes,
    touch_polygons,
)
from parabola.physics.state.kept_layout import KEPT_DEPTH, KEPT_FIRST, KEPT_RUB, KEPT_SECOND
from parabola.physics.tolerances import (
    CALM_MOVE,
    CROWD_OVERLAP,
    CROWD_SLOP,
    DEPENETRATION_RATE,
    SAME_FACE,
    STEADY_OVERLAP,
    STOPPING_SHARE,
    TINY,
)

# The scratch space: what is gathered, what the narrow phase finds, and each lane's tallies.
GOT_SHAPES: Final = GATHERED
GOT_TRAITS: Final = 2 * GATHERED
GOT_KEPT: Final = 3 * GATHERED
FOUND_NORMAL: Final = GOT_KEPT + 8 * LANES
FOUND_FIRST: Final = FOUND_NORMAL + 2 * LANES  # its distance and its place
FOUND_SECOND: Final = FOUND_FIRST + 3 * LANES
TALLY_POINTS: Final = FOUND_SECOND + 3 * LANES
TALLY_STRAIN: Final = TALLY_POINTS + LANES
TALLY_RATIO: Final = TALLY_POINTS + 2 * LANES


def collide_pairs(
    shapes: Doubles, traits: Doubles, members: Ints, corners: Doubles, motion: Doubles,
    kept: Doubles, index: Ints, lanes: Doubles, notes: Doubles, span: float, dt: float, region: int,
) -> tuple[float, float, float]:  # fmt: skip
    """Gives a region's count of points, its worst strain and its worst ratio of masses."""
    with released:
        points, strain, ratio = _collide_region(
            start_of(shapes), start_of(traits), start_of(members), start_of(corners),
            start_of(motion), start_of(kept), start_of(index), start_of(lanes), start_of(notes),
            span, dt, region,
        )  # fmt: skip
    return points, strain, ratio


@kernel
def _collide_region(
    shapes: Doubles, traits: Doubles, members: Ints, corners: Doubles, motion: Doubles,
    kept: Doubles, index: Ints, lanes: Doubles, notes: Doubles, span: float, dt: float, region: int,
) -> tuple[float, float, float]:  # fmt: skip
    scratch: Doubles = stack_doubles(TALLY_RATIO + LANES)
    for number in range(index[region], index[region + 1]):
        if index[INDEX_HEAD + BATCH_INTS * number + BATCH_KIND] != ONE_CONTACT:
            _collide_batch(
                shapes, traits, members, corners, motion, kept, index, number, lanes, notes,
                scratch, span, dt,
            )  # fmt: skip
    points = strain = ratio = 0.0
    for lane in range(LANES):
        points += scratch[TALLY_POINTS + lane]
        strain = max(strain, scratch[TALLY_STRAIN + lane])
        ratio = max(ratio, scratch[TALLY_RATIO + lane])
    return points, strain, ratio


@kernel
def _collide_batch(
    shapes: Doubles, traits: Doubles, members: Ints, corners: Doubles, motion: Doubles,
    kept: Doubles, index: Ints, number: int, lanes: Doubles, notes: Doubles, scratch: Doubles,
    span: float, dt: float,
) -> None:  # fmt: skip
    batch, start = INDEX_HEAD + BATCH_INTS * number, CONTACT_BATCH_DOUBLES * number
    count, kind, noted = index[batch + BATCH_COUNT], index[batch + BATCH_KIND], NOTE_BATCH_DOUBLES
    gather_ends(motion, BODY_VX, 4, index, batch, scratch, 0)
    gather_ends(motion, BODY_DX, 4, index, batch, scratch, 0)
    gather_ends(shapes, SHAPE_X, 4, index, batch, scratch, GOT_SHAPES)
    gather_ends(shapes, SHAPE_THICKNESS, 4, index, batch, scratch, GOT_SHAPES)
    gather_ends(traits, TRAIT_KINETIC, 4, index, batch, scratch, GOT_TRAITS)
    for part in range(0, 2 * KEPT_FIRST, KEPT_FIRST):
        into = GOT_KEPT + LANES * part
        gather_rows(kept, part, index, batch + BATCH_ROWS, scratch, into, 4, count)
    if kind == BALL_PAIR:
        for lane in range(padded(count)):
            _find_for_balls(scratch, lane, span)
        _describe(lanes, start, count, False, notes, noted * number, scratch, span, dt)
        return
    if kind == BOX_PAIR:
        for lane in range(padded(count)):
            _find_for_boxes(scratch, lane, span)
    else:
        for lane in range(padded(count)):
            a = index[batch + BATCH_A + lane] // BODY_DOUBLES * MEMBER_INTS
            b = index[batch + BATCH_B + lane] // BODY_DOUBLES * MEMBER_INTS
            _find_for_others(members, a, b, corners, scratch, lane, span)
    _describe(lanes, start, count, True, notes, noted * number, scratch, span, dt)


@kernel
def _approach(
    scratch: Doubles, lane: int, span: float
) -> tuple[float, float, float, float, float, float]:
    """From b to a, how much that will change, the slack, and the length to judge overlaps by."""
    x, y = a_less_b(scratch, lane + GOT_SHAPES, SHAPE_X)
    a_vx, b_vx = both_ends(scratch, lane, BODY_VX)
    a_vy, b_vy = both_ends(scratch, lane, BODY_VY)
    size_a, size_b = both_ends(scratch, lane + GOT_SHAPES, SHAPE_THICKNESS)
    slack_a, slack_b = both_ends(scratch, lane + GOT_SHAPES, SHAPE_SLACK)
    # Either may be stopped short by something else, which brings the other up against it.
    speed, size = max(abs(a_vx) + abs(a_vy), abs(b_vx) + abs(b_vy)), min(size_a, size_b)
    slack = slack_a + slack_b + STOPPING_SHARE * min(speed * span, size)
    return x, y, (a_vx - b_vx) * span, (a_vy - b_vy) * span, slack, size


@kernel
def _note_found(
    scratch: Doubles, lane: int, nx: float, ny: float, one: float, one_x: float, one_y: float,
    two: float, two_x: float, two_y: float,
) -> None:  # fmt: skip
    scratch[lane + FOUND_NORMAL], scratch[lane + FOUND_NORMAL + LANES] = nx, ny
    at = lane + FOUND_FIRST
    scratch[at], scratch[at + LANES], scratch[at + 2 * LANES] = one, one_x, one_y
    at = lane + FOUND_SECOND
    scratch[at], scratch[at + LANES], scratch[at + 2 * LANES] = two, two_x, two_y


@kernel
def _find_for_balls(scratch: Doubles, lane: int, span: float) -> None:
    x, y, dx, dy, slack, _ = _approach(scratch, lane, span)
    radius, other = both_ends(scratch, lane + GOT_SHAPES, SHAPE_THICKNESS)
    nx, ny, distance = touch_balls(x, y, dx, dy, radius + other, slack)
    _note_found(scratch, lane, nx, ny, distance, -radius * nx, -radius * ny, FAR_APART, 0.0, 0.0)


@kernel
def _find_for_boxes(scratch: Doubles, lane: int, span: float) -> None:
    x, y, dx, dy, slack, size = _approach(scratch, lane, span)
    a_cos, b_cos = both_ends(scratch, lane + GOT_SHAPES, SHAPE_COSINE)
    a_sin, b_sin = both_ends(scratch, lane + GOT_SHAPES, SHAPE_SINE)
    a_wide, b_wide = both_ends(scratch, lane + GOT_SHAPES, SHAPE_HALF_WIDTH)
    a_high, b_high = both_ends(scratch, lane + GOT_SHAPES, SHAPE_HALF_HEIGHT)
    nx, ny, one, one_x, one_y, two, two_x, two_y = touch_boxes(
        a_cos, a_sin, a_wide, a_high, b_cos, b_sin, b_wide, b_high, x, y, dx, dy, slack,
        CROWD_SLOP * size,
    )  # fmt: skip
    _note_found(scratch, lane, nx, ny, one, one_x, one_y, two, two_x, two_y)


@kernel
def _find_for_others(
    members: Ints, a: int, b: int, corners: Doubles, scratch: Doubles, lane: int, span: float
) -> None:
    x, y, dx, dy, slack, size = _approach(scratch, lane, span)
    first_a, end_a = members[a + MEMBER_CORNERS], members[a + MEMBER_CORNERS_END]
    first_b, end_b = members[b + MEMBER_CORNERS], members[b + MEMBER_CORNERS_END]
    radius_a, radius_b = both_ends(scratch, lane + GOT_SHAPES, SHAPE_THICKNESS)
    nx = ny = one_x = one_y = two_x = two_y = 0.0
    one = two = FAR_APART
    if first_a < end_a and first_b < end_b:
        nx, ny, one, one_x, one_y, two, two_x, two_y = touch_polygons(
            corners, first_a, end_a, first_b, end_b, x, y, dx, dy, slack, CROWD_SLOP * size
        )
    elif first_a < end_a:
        nx, ny, one = touch_ball_and_polygon(
            corners, first_a, end_a, -x, -y, -dx, -dy, radius_b, slack
        )
        nx, ny, reach = -nx, -ny, radius_b + one if one < FAR_APART else 0.0
        one_x, one_y = reach * nx - x, reach * ny - y
    elif first_b < end_b:
        nx, ny, one = touch_ball_and_polygon(corners, first_b, end_b, x, y, dx, dy, radius_a, slack)
        one_x, one_y = -radius_a * nx, -radius_a * ny
    _note_found(scratch, lane, nx, ny, one, one_x, one_y, two, two_x, two_y)


@kernel
def _describe(
    lanes: Doubles, start: int, count: int, two_points: bool, notes: Doubles, noted: int,
    scratch: Doubles, span: float, dt: float,
) -> None:  # fmt: skip
    """Makes manifolds of the points that were found, and gives them the last span's forces."""
    for lane in range(padded(count)):
        at, note, old = start + lane, noted + lane, lane + GOT_KEPT
        x, y, _, _, slack, size = _approach(scratch, lane, span)
        nx = lanes[at + LANE_NX] = scratch[lane + FOUND_NORMAL]
        ny = lanes[at + LANE_NY] = scratch[lane + FOUND_NORMAL + LANES]
        mobility_a, mobility_b = both_ends(scratch, lane, BODY_INVERSE_MASS)
        lanes[at + LANE_MOBILITY_A], lanes[at + LANE_MOBILITY_B] = mobility_a, mobility_b
        depth = notes[note + NOTE_DEPTH] = scratch[old + LANES * KEPT_DEPTH]

        distance, opening, arm_a = _describe_point(
            lanes, at, LANE_FIRST, scratch, lane, FOUND_FIRST, slack, span
        )
        notes[note + NOTE_OPENING] = opening
        strained, closing = steady_depth(distance, opening, depth, dt), -opening
        points, to_first, second_to_first = 1.0 if distance < FAR_APART else 0.0, 1.0, 1.0
        # A manifold that has swung round to another face starts afresh.
        old_x, old_y = scratch[old], scratch[old + LANES]
        inherits = 1.0 if nx * old_x + ny * old_y > SAME_FACE else 0.0
        push = inherits * scratch[old + LANES * (KEPT_FIRST + 1)]
        more = inherits * scratch[old + LANES * (KEPT_SECOND + 1)]
        if two_points:
            second, opening, second_arm = _describe_point(
                lanes, at, LANE_SECOND, scratch, lane, FOUND_SECOND, slack, span
            )
            notes[note + NOTE_OPENING + LANES] = opening
            strained = max(strained, steady_depth(second, opening, depth, dt))
            closing, counts = max(closing, -opening), 1.0 if second < FAR_APART else 0.0
            to_first = first_is_nearer(lanes, at, scratch[old + LANES * KEPT_FIRST])
            second_to_first = first_is_nearer(lanes, at, scratch[old + LANES * KEPT_SECOND])
            lanes[at + LANE_SECOND + POINT_PUSH] = counts * (
                push * (1.0 - to_first) + more * (1.0 - second_to_first)
            )
            # Friction acts at the deeper point.
            arm_a, distance = second_arm if second < distance else arm_a, min(second, distance)
            push, more = points * push, points * more
            points += counts
        else:
            push, more = points * push, points * more
        lanes[at + LANE_FIRST + POINT_PUSH] = push * to_first + more * second_to_first
        lanes[at + LANE_RUB] = min(points, inherits) * scratch[old + LANES * KEPT_RUB]

        arm_b = arm_a - (x * nx + y * ny)
        turn_a, turn_b = both_ends(scratch, lane, BODY_INVERSE_INERTIA)
        lanes[at + LANE_RUB_ARM_A], lanes[at + LANE_RUB_ARM_B] = arm_a, arm_b
        lanes[at + LANE_RUB_MASS] = mass_along(lanes, at, arm_a, arm_b, turn_a, turn_b)
        vx, vy = a_less_b(scratch, lane, BODY_VX)
        spin_a, spin_b = both_ends(scratch, lane, BODY_SPIN)
        sliding = vx * ny - vy * nx + arm_a * spin_a - arm_b * spin_b
        kinetic, static = (
            _greater(scratch, lane, TRAIT_KINETIC),
            _greater(scratch, lane, TRAIT_STATIC),
        )
        lanes[at + LANE_GRIP] = kinetic if abs(sliding) > calm_speed(size, dt) else static
        lanes[at + LANE_FASTEST] = parting_speed(size, -distance, dt)
        bounce, pull = _greater(scratch, lane, TRAIT_REBOUND), _greater(scratch, lane, TRAIT_PULL)
        notes[note + NOTE_BOUNCE] = bounce if closing > leaning_speed(pull, size, dt) else 0.0
        notes[note + NOTE_SIZE] = size
        notes[note + NOTE_STATE] = 1.0 * WAS_TOUCHING if abs(old_x) + abs(old_y) > 0.0 else 0.0

        ratio = max(mobility_a, mobility_b) / (min(mobility_a, mobility_b) + TINY)
        scratch[lane + TALLY_POINTS] += points
        scratch[lane + TALLY_STRAIN] = max(scratch[lane + TALLY_STRAIN], strain_of(strained, size))
        scratch[lane + TALLY_RATIO] = max(scratch[lane + TALLY_RATIO], min(points, 1.0) * ratio)


@kernel
def _greater(scratch: Doubles, lane: int, trait: int) -> float:
    of_a, of_b = both_ends(scratch, lane + GOT_TRAITS, trait)
    return max(of_a, of_b)


@kernel
def _describe_point(
    lanes: Doubles, at: int, point: int, scratch: Doubles, lane: int, found: int, slack: float,
    span: float,
) -> tuple[float, float, float]:  # fmt: skip
    """Gives its distance, its opening speed, and the lever on a that friction would have there."""
    distance = scratch[lane + found]
    rx, ry = scratch[lane + found + LANES], scratch[lane + found + 2 * LANES]
    nx, ny = lanes[at + LANE_NX], lanes[at + LANE_NY]
    x, y = a_less_b(scratch, lane + GOT_SHAPES, SHAPE_X)
    vx, vy = a_less_b(scratch, lane, BODY_VX)
    spin_a, spin_b = both_ends(scratch, lane, BODY_SPIN)
    turn_a, turn_b = both_ends(scratch, lane, BODY_INVERSE_INERTIA)
    arm_a = lanes[at + point + POINT_ARM_A] = rx * ny - ry * nx
    arm_b = lanes[at + point + POINT_ARM_B] = arm_a + (x * ny - y * nx)
    opening = vx * nx + vy * ny + arm_a * spin_a - arm_b * spin_b
    distance = distance if distance <= slack + max(-opening, 0.0) * span else FAR_APART
    lanes[at + point + POINT_DISTANCE] = distance
    lanes[at + point + POINT_MASS] = mass_along(lanes, at, arm_a, arm_b, turn_a, turn_b)
    return distance, opening if distance < FAR_APART else 0.0, -(rx * nx + ry * ny)


@kernel
def first_is_nearer(lanes: Doubles, at: int, lever: float) -> float:
    """1 if it is the first point of two that should inherit from an old one, and else 0."""
    first, second = at + LANE_FIRST, at + LANE_SECOND
    one, two = abs(lanes[first + POINT_ARM_A] - lever), abs(lanes[second + POINT_ARM_A] - lever)
    one = one if lanes[first + POINT_DISTANCE] < FAR_APART else FAR_APART
    two = two if lanes[second + POINT_DISTANCE] < FAR_APART else FAR_APART
    return 0.0 if two < one else 1.0


@kernel
def calm_speed(size: float, dt: float) -> float:
    """Anything that slides faster than this has kinetic friction."""
    return (CALM_MOVE / dt) * size


@kernel
def leaning_speed(pull: float, size: float, dt: float) -> float:
    """Two that meet faster than they would by leaning on each other strike a real blow."""
    return 2.0 * dt * pull + calm_speed(size, dt)


@kernel
def parting_speed(size: float, depth: float, dt: float) -> float:
    return (DEPENETRATION_RATE / dt) * max(size, depth)


@kernel
def steady_depth(distance: float, opening: float, last_depth: float, dt: float) -> float:
    """More substeps help an overlap that a load keeps there, and not one that a blow has left."""
    depth = min(-distance, last_depth)
    return depth if abs(opening) * dt < STEADY_OVERLAP * depth else 0.0


@kernel
def strain_of(depth: float, size: float) -> float:
    return depth / (CROWD_OVERLAP * size + TINY)
