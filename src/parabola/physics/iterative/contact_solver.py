"""The crowd's contacts with fixed things and odd shapes, into the kernels' arrays. And its hits."""

from __future__ import annotations

from parabola.native.c_types import Doubles, kernel, start_of
from parabola.physics.collision.filtering import leads
from parabola.physics.collision.materials import (
    bounce_between,
    friction_between,
    rolling_friction_between,
    rolling_radius,
    static_friction_between,
)
from parabola.physics.collision.shape_pair import has_colliders
from parabola.physics.dynamics.arrivals import arrived_inside, is_leaving, is_newcomer
from parabola.physics.dynamics.rows import Row, add_push, rate_of, weight_of
from parabola.physics.dynamics.support import holds_up, is_gripped
from parabola.physics.dynamics.walking import note_climbs
from parabola.physics.iterative.batch_kernels import lane_at, note_at, points_at
from parabola.physics.iterative.contact_kernels import mass_along
from parabola.physics.iterative.layout import (
    CONTACT_BATCH_DOUBLES,
    FAR_APART,
    ITEM_A,
    ITEM_B,
    ITEM_COLOUR,
    ITEM_INTS,
    ITEM_KIND,
    ITEM_ROW,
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
    NOTE_BATCH_DOUBLES,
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
    POINT_RUNS,
    POINT_START,
    WAS_TOUCHING,
)
from parabola.physics.iterative.pair_kernels import (
    calm_speed,
    leaning_speed,
    parting_speed,
    steady_depth,
    strain_of,
)
from parabola.physics.iterative.storage import (
    Crowd,
    place_of,
    read_velocity,
    reserve_manifolds,
    write_velocity,
)
from parabola.physics.state.body_state import BodyState, contact_size, is_moving
from parabola.physics.state.constraint_state import Constraint, ContactPoint
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import CORE_SHARE, SAME_FACE, SURE_GRIP


def clear_contacts(world: WorldState, crowd: Crowd) -> None:
    for contact in crowd.spare:
        point = contact.point
        if point is not None:
            world.gap.pair.spare.append(point)
            contact.point = None
    crowd.contacts.clear()
    crowd.wall_count = 0
    crowd.neighbours.clear()
    crowd.rolling.clear()
    crowd.rolling_places.clear()
    crowd.squeezed.clear()


def add_contact(crowd: Crowd, contact: Constraint) -> None:
    """Lists a contact whose point has just been measured."""
    item = ITEM_INTS * len(crowd.contacts)
    crowd.contacts.append(contact)
    reserve_manifolds(crowd, len(crowd.contacts))
    crowd.items[item + ITEM_A], crowd.items[item + ITEM_B] = contact.a.slot, contact.b.slot
    crowd.items[item + ITEM_KIND] = ONE_CONTACT
    crowd.items[item + ITEM_COLOUR] = crowd.items[item + ITEM_ROW] = 0


def pack_contacts(world: WorldState, crowd: Crowd) -> None:
    """Writes those that were listed into their batches."""
    for index in range(len(crowd.contacts)):
        contact, place = crowd.contacts[index], place_of(crowd, index)
        point = contact.point
        if place % LANES == 0:
            _clear_batch(start_of(crowd.contact_batches.lanes), start_of(crowd.notes), place)
        if point is not None:
            _pack_point(world, crowd, place, contact, point)
            _pack_friction(world, crowd, place, contact, point)


@kernel
def _clear_batch(lanes: Doubles, notes: Doubles, place: int) -> None:
    start, noted = lane_at(place), note_at(place)
    for at in range(start, start + CONTACT_BATCH_DOUBLES):
        lanes[at] = 0.0
    for at in range(start, start + LANES):
        lanes[at + LANE_FIRST + POINT_DISTANCE] = FAR_APART
    for at in range(noted, noted + NOTE_BATCH_DOUBLES):
        notes[at] = 0.0


def _pack_point(
    world: WorldState, crowd: Crowd, place: int, contact: Constraint, point: ContactPoint
) -> None:
    a, b, batches = contact.a, contact.b, crowd.contact_batches
    at, note, size = lane_at(place), note_at(place), contact_size(a, b)
    own, arm_a, arm_b = at + LANE_FIRST, point.normal_arm_a, point.normal_arm_b
    if contact.nx * point.nx + contact.ny * point.ny <= SAME_FACE:
        # A contact that has swung round to another face is a new one.
        contact.normal_force = contact.friction_force = contact.rolling_force = 0.0
    batches.lanes[at + LANE_NX] = contact.nx = point.nx
    batches.lanes[at + LANE_NY] = contact.ny = point.ny
    batches.lanes[at + LANE_FASTEST] = parting_speed(size, -point.distance, world.dt)
    batches.lanes[at + LANE_MOBILITY_A] = a.inverse_mass
    batches.lanes[at + LANE_MOBILITY_B] = b.inverse_mass
    batches.lanes[own + POINT_ARM_A], batches.lanes[own + POINT_ARM_B] = arm_a, arm_b
    batches.lanes[own + POINT_DISTANCE] = point.distance
    batches.lanes[own + POINT_PUSH] = contact.normal_force
    batches.lanes[own + POINT_MASS] = mass_along(
        start_of(batches.lanes), at, arm_a, arm_b, a.inverse_inertia, b.inverse_inertia
    )
    blow = -point.opening > leaning_speed(max(a.pull, b.pull), size, world.dt)
    bounce = crowd.notes[note + NOTE_BOUNCE] = bounce_between(a, b) if blow else 0.0
    crowd.bounce = max(crowd.bounce, bounce)
    crowd.notes[note + NOTE_SIZE], crowd.notes[note + NOTE_OPENING] = size, point.opening
    if contact.alive:
        crowd.notes[note + NOTE_STATE] = 1.0 * WAS_TOUCHING
        crowd.notes[note + NOTE_DEPTH] = contact.depth
        depth = steady_depth(point.distance, point.opening, contact.depth, world.dt)
        crowd.strain = max(crowd.strain, strain_of(depth, size))

    carried = 0.0
    if b.fixed:
        carried = -(point.nx * b.svx + point.ny * b.svy + arm_b * b.sw)
        # Sunk this far, it could creep through by moves that are each too small to be swept.
        if point.distance < -CORE_SHARE * 0.5 * a.min_extent:
            crowd.squeezed.append(a)
        if not is_moving(b):
            crowd.walls[crowd.wall_count] = place
            crowd.wall_count += 1
    else:
        ratio = max(a.mass * b.inverse_mass, b.mass * a.inverse_mass)
        crowd.mass_ratio = max(crowd.mass_ratio, ratio)
    batches.lanes[at + LANE_CARRIED] = carried
    batches.lanes[at + LANE_SPRINGY] = 0.0 if b.fixed and carried == 0.0 and not a.turns else 1.0


def _pack_friction(
    world: WorldState, crowd: Crowd, place: int, contact: Constraint, point: ContactPoint
) -> None:
    a, b, batches, at = contact.a, contact.b, crowd.contact_batches, lane_at(place)
    nx, ny, arm_a, arm_b = point.nx, point.ny, point.tangent_arm_a, point.tangent_arm_b
    dragged = 0.0
    if b.fixed:
        dragged = -(ny * b.svx - nx * b.svy + (arm_b * b.sw if _is_driven(a, b) else 0.0))
    sliding = abs(point.sliding) > calm_speed(contact_size(a, b), world.dt)
    grip = friction_between(a, b) if sliding else static_friction_between(a, b)
    contact.slip = 0.0
    note_climbs(a, b, nx, ny)
    if (a.walks or b.walks or b.ledge) and is_gripped(contact):
        grip = SURE_GRIP
        dragged -= a.drive if a.walks and holds_up(contact, a, a.up_x, a.up_y) else b.drive
    batches.lanes[at + LANE_GRIP], batches.lanes[at + LANE_DRAGGED] = grip, dragged
    batches.lanes[at + LANE_RUB] = contact.friction_force if grip > 0.0 else 0.0
    batches.lanes[at + LANE_RUB_ARM_A], batches.lanes[at + LANE_RUB_ARM_B] = arm_a, arm_b
    batches.lanes[at + LANE_RUB_MASS] = mass_along(
        start_of(batches.lanes), at, arm_a, arm_b, a.inverse_inertia, b.inverse_inertia
    )
    if rolling_friction_between(a, b) > 0.0:
        roll = Row(a, b)
        roll.general, roll.constraint, roll.grip = True, contact, rolling_friction_between(a, b)
        roll.arm_a = roll.arm_b = rolling_radius(a, b)
        roll.weight, roll.push = weight_of(roll), contact.rolling_force
        crowd.rolling.append(roll)
        crowd.rolling_places.append(place)


def _is_driven(a: BodyState, b: BodyState) -> bool:
    """Whether a fixed body's spin drags on a. A ball's that is only for show does not."""
    return has_colliders(a) or has_colliders(b)


def resist_rolling(crowd: Crowd, warming: bool) -> None:
    for index in range(len(crowd.rolling)):
        row = crowd.rolling[index]
        place: int = crowd.rolling_places[index]
        read_velocity(crowd, row.a)
        read_velocity(crowd, row.b)
        change = row.push
        if not warming:
            most = row.grip * crowd.contact_batches.lanes[lane_at(place) + LANE_FIRST + POINT_PUSH]
            rate = rate_of(row) - (row.arm_b * row.b.sw if row.b.fixed else 0.0)
            change = min(max(row.push - rate / row.weight, -most), most) - row.push
            row.push += change
        add_push(row, change)
        write_velocity(crowd, row.a)
        write_velocity(crowd, row.b)


def report_touch(
    world: WorldState, crowd: Crowd, place: int, point: int, a: BodyState, b: BodyState,
    x: float, y: float, bearer: BodyState,
) -> None:  # fmt: skip
    """Logs the hit at point 0 or 1 of a manifold, whose place (x, y) moves with `bearer`."""
    batches, at, note = crowd.contact_batches, lane_at(place), note_at(place) + LANES * point
    distance = batches.lanes[at + LANE_FIRST + POINT_RUNS * point + POINT_START]
    distance, opening = distance - crowd.notes[note + NOTE_EXCESS], crowd.notes[note + NOTE_OPENING]
    speed = max(-opening, 0.0)
    if arrived_inside(world, a, b, distance):
        if is_leaving(world, distance, opening):
            return
    elif speed == 0.0 and (is_newcomer(world, a) or is_newcomer(world, b)):
        # It was stacked there.
        return
    time = min(max(distance, 0.0) / speed, world.span) if speed > 0.0 else 0.0
    x, y = x + time * bearer.vx, y + time * bearer.vy
    nx, ny = batches.lanes[at + LANE_NX], batches.lanes[at + LANE_NY]
    if not leads(a, b):
        a, b, nx, ny = b, a, 0.0 - nx, 0.0 - ny
    a_x, a_y = a.x + time * a.vx, a.y + time * a.vy
    impulse = batches.lanes[at + LANE_FIRST + POINT_LOAD]
    if points_at(start_of(batches.index), place) == 2:
        impulse += batches.lanes[at + LANE_SECOND + POINT_LOAD]
    world.hits.add(world.start + time, a, b, x, y, nx, ny, speed, a_x, a_y, impulse)
