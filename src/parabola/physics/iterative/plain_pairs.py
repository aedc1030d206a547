"""Pairs of plain bodies. Their manifolds live on arrays, and become contacts only on request."""

from __future__ import annotations

from functools import partial
from math import inf
from typing import Final

from parabola.native import loader
from parabola.native.c_types import Doubles, Ints, kernel, start_of
from parabola.native.parallel_for import run_all
from parabola.physics.collision.filtering import SOLID, response_of
from parabola.physics.collision.manifold import find_all_points
from parabola.physics.dynamics.contact_rows import measure_contact
from parabola.physics.iterative.batch_kernels import ends_at, lane_at, note_at, points_at
from parabola.physics.iterative.contact_solver import report_touch
from parabola.physics.iterative.layout import (
    BALL_PAIR,
    BODY_DOUBLES,
    BOX_PAIR,
    FAR_APART,
    IGNORES_SOME,
    IS_BALL,
    IS_BOX,
    IS_CHANGED,
    IS_JOINTED,
    ITEM_A,
    ITEM_B,
    ITEM_COLOUR,
    ITEM_INTS,
    ITEM_KIND,
    ITEM_PLACE,
    ITEM_ROW,
    LANE_FIRST,
    LANE_NX,
    LANE_NY,
    LANE_RUB,
    LANE_RUB_ARM_A,
    LANE_SECOND,
    MEMBER_FLAGS,
    MEMBER_INTS,
    MEMBER_LAST_SLOT,
    NOTE_DEPTH,
    NOTE_STATE,
    OTHER_PAIR,
    POINT_ARM_A,
    POINT_DISTANCE,
    POINT_LOAD,
    POINT_PUSH,
    POINT_RUNS,
    POINT_START,
    SEAM,
    TRAIT_ID,
    WAS_TOUCHING,
)
from parabola.physics.iterative.members import pack_corners
from parabola.physics.iterative.pair_kernels import first_is_nearer
from parabola.physics.iterative.storage import Crowd, member_in, reserve_manifolds
from parabola.physics.iterative.sweep_and_prune import find_pairs
from parabola.physics.state.body_state import BodyState, contact_size
from parabola.physics.state.constraint_state import (
    CONTACT,
    WELD,
    Constraint,
    connect,
    disconnect,
    enlist,
)
from parabola.physics.state.kept_layout import (
    KEPT_COLOUR,
    KEPT_DEPTH,
    KEPT_DOUBLES,
    KEPT_FIRST,
    KEPT_INTS,
    KEPT_RUB,
    KEPT_SECOND,
)
from parabola.physics.state.kept_manifolds import find_kept, kept_for
from parabola.physics.state.path import load_body
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import PARTING, SAME_FACE

# With fewer pairs, a second thread costs more to wake than it saves.
SHARED_PAIRS: Final = 15_000


def add_plain_pairs(world: WorldState, crowd: Crowd) -> None:
    """Lists their manifolds after those of crowd.contacts."""
    count = find_pairs(crowd.bands, crowd.boxes, crowd.members, len(crowd.bodies))
    if crowd.flags & (IS_JOINTED | IGNORES_SOME):
        count = _drop_excused(crowd, count)
    first, kept = len(crowd.contacts), world.manifolds
    crowd.manifold_count = first + count
    reserve_manifolds(crowd, crowd.manifold_count + 1)
    mixed = _list_pairs(
        start_of(crowd.bands.pairs), count, start_of(crowd.traits), start_of(crowd.members),
        start_of(kept.heads), start_of(kept.chains), start_of(crowd.items), first,
    )  # fmt: skip
    if mixed:
        pack_corners(crowd)


@kernel
def _list_pairs(
    pairs: Ints, count: int, traits: Doubles, members: Ints, heads: Ints, chains: Ints,
    items: Ints, first: int,
) -> bool:  # fmt: skip
    """The younger of each is its `a`. True if any is an OTHER_PAIR."""
    mixed = False
    for pair in range(count):
        one, other, item = pairs[2 * pair], pairs[2 * pair + 1], ITEM_INTS * (first + pair)
        younger = traits[BODY_DOUBLES * one + TRAIT_ID] > traits[BODY_DOUBLES * other + TRAIT_ID]
        a = items[item + ITEM_A] = other + younger * (one - other)
        b = items[item + ITEM_B] = one + other - a
        a, b = MEMBER_INTS * a, MEMBER_INTS * b
        both = members[a + MEMBER_FLAGS] & members[b + MEMBER_FLAGS]
        kind = BALL_PAIR if both & IS_BALL else BOX_PAIR if both & IS_BOX else OTHER_PAIR
        old = find_kept(heads, chains, members[a + MEMBER_LAST_SLOT], members[b + MEMBER_LAST_SLOT])
        items[item + ITEM_KIND], items[item + ITEM_ROW] = kind, KEPT_DOUBLES * old
        items[item + ITEM_COLOUR] = chains[KEPT_INTS * old + KEPT_COLOUR]
        mixed = mixed or kind == OTHER_PAIR
    return mixed


def measure_plain_pairs(world: WorldState, crowd: Crowd) -> None:
    """Writes their manifolds into their batches."""
    first, batches = len(crowd.contacts), crowd.contact_batches
    crowd.point_count = float(first)
    if crowd.manifold_count == first:
        return
    job = partial(
        loader.widest("physics.iterative.pair_kernels").collide_pairs, crowd.shapes, crowd.traits,
        crowd.members, crowd.corners, crowd.motion, world.manifolds.numbers, batches.index,
        batches.lanes, crowd.notes, world.span, world.dt,
    )  # fmt: skip
    jobs = [partial(job, at) for at in range(SEAM + 1) if batches.index[at] < batches.index[at + 1]]
    workers = crowd.workers if crowd.manifold_count >= SHARED_PAIRS else 1
    points: float
    strain: float
    ratio: float
    for points, strain, ratio in run_all(jobs, workers):
        crowd.point_count += points
        crowd.strain, crowd.mass_ratio = max(crowd.strain, strain), max(crowd.mass_ratio, ratio)
    if crowd.flags & IS_CHANGED:
        for item in range(ITEM_INTS * first, ITEM_INTS * crowd.manifold_count, ITEM_INTS):
            a, b = crowd.items[item + ITEM_A], crowd.items[item + ITEM_B]
            flags = crowd.members[MEMBER_INTS * a + MEMBER_FLAGS]
            if (flags | crowd.members[MEMBER_INTS * b + MEMBER_FLAGS]) & IS_CHANGED:
                place = crowd.items[item + ITEM_PLACE]
                _take_over(crowd, place, member_in(crowd, a), member_in(crowd, b))


def _drop_excused(crowd: Crowd, count: int) -> int:
    """Takes out the pairs that ignore each other or are joined, and counts the rest."""
    pairs, left = crowd.bands.pairs, 0
    for pair in range(count):
        a, b = pairs[2 * pair], pairs[2 * pair + 1]
        of_a = crowd.members[MEMBER_INTS * a + MEMBER_FLAGS]
        of_b = crowd.members[MEMBER_INTS * b + MEMBER_FLAGS]
        if (of_a | of_b) & IGNORES_SOME and (
            response_of(member_in(crowd, a), member_in(crowd, b)) != SOLID
        ):
            continue
        if not (of_a & of_b & IS_JOINTED and are_joined(member_in(crowd, a), member_in(crowd, b))):
            pairs[2 * left], pairs[2 * left + 1] = a, b
            left += 1
    return left


def are_joined(a: BodyState, b: BodyState) -> bool:
    """Whether something other than a contact keeps the two from colliding."""
    for constraint in a.constraints:
        if constraint.kind != CONTACT and (constraint.a is b or constraint.b is b):
            joint = constraint.joint
            if joint is None or not joint.collide or constraint.kind == WELD:
                return True
    return False


def _take_over(crowd: Crowd, place: int, a: BodyState, b: BodyState) -> None:
    """Moves the forces of a pair's contacts into its manifold, and leaves it one with no point."""
    batches, at, note = crowd.contact_batches, lane_at(place), note_at(place)
    two_points, touching = points_at(start_of(batches.index), place) == 2, False
    second = batches.lanes[at + LANE_SECOND + POINT_DISTANCE] if two_points else FAR_APART
    if min(batches.lanes[at + LANE_FIRST + POINT_DISTANCE], second) == FAR_APART:
        return
    for index in range(len(a.constraints) - 1, -1, -1):
        contact = a.constraints[index]
        if contact.kind != CONTACT or not (contact.a is b or contact.b is b):
            continue
        way, lever, point = 1.0 if contact.a is a else -1.0, 0.0, contact.point
        if point is not None:
            measure_contact(contact, point)
            lever = point.normal_arm_a if contact.a is a else -point.normal_arm_b
        facing = contact.nx * batches.lanes[at + LANE_NX] + contact.ny * batches.lanes[at + LANE_NY]
        if way * facing > SAME_FACE:
            first = not two_points or first_is_nearer(start_of(batches.lanes), at, lever) == 1.0
            own = at + (LANE_FIRST if first else LANE_SECOND)
            batches.lanes[own + POINT_PUSH] += contact.normal_force
            batches.lanes[at + LANE_RUB] += contact.friction_force
        crowd.notes[note + NOTE_DEPTH] = max(crowd.notes[note + NOTE_DEPTH], contact.depth)
        contact.point, contact.depth = None, 0.0
        contact.normal_force = contact.friction_force = contact.rolling_force = 0.0
        if touching:
            disconnect(contact)
        touching = True
    crowd.notes[note + NOTE_STATE] = 1.0 * WAS_TOUCHING if touching else 0.0


def begin_plain_touch(world: WorldState, crowd: Crowd, place: int) -> None:
    batches, at = crowd.contact_batches, lane_at(place)
    of_a, of_b = ends_at(start_of(batches.index), place)
    a, b = member_in(crowd, of_a // BODY_DOUBLES), member_in(crowd, of_b // BODY_DOUBLES)
    contact = connect(CONTACT, a, b, 0.0, 0.0)
    nx = contact.nx = batches.lanes[at + LANE_NX]
    ny = contact.ny = batches.lanes[at + LANE_NY]
    point, first, second = 0, at + LANE_FIRST, at + LANE_SECOND
    if points_at(start_of(batches.index), place) == 2 and (
        batches.lanes[second + POINT_LOAD] > batches.lanes[first + POINT_LOAD]
        or batches.lanes[first + POINT_START] == FAR_APART
    ):
        point = 1
    across = batches.lanes[first + POINT_RUNS * point + POINT_ARM_A]
    out = batches.lanes[at + LANE_RUB_ARM_A]
    x, y = a.x + across * ny - out * nx, a.y - across * nx - out * ny
    report_touch(world, crowd, place, point, a, b, x, y, a)


def contacts_in_full(world: WorldState, contact: Constraint) -> list[Constraint]:
    """New contacts, with points and forces, for a plain pair's. No body lists them."""
    kept, a, b, pair = world.manifolds, contact.a, contact.b, world.gap.pair
    at, way = kept_for(kept, contact), 1.0 if a.id > b.id else -1.0
    load_body(a)
    load_body(b)
    a.sax = a.say = a.saw = b.sax = b.say = b.saw = 0.0
    find_all_points(
        pair, a, b, 0.0, 0.0, PARTING * contact_size(a, b), PARTING * contact_size(a, b)
    )
    contacts: list[Constraint] = []
    for point in pair.points:
        full = Constraint(CONTACT, a, b)
        full.point, full.nx, full.ny = point, point.nx, point.ny
        full.depth = kept.numbers[at + KEPT_DEPTH]
        contacts.append(full)
    pressure = kept.numbers[at + KEPT_FIRST + 1] + kept.numbers[at + KEPT_SECOND + 1]
    for old in range(at + KEPT_FIRST, at + KEPT_DOUBLES, KEPT_SECOND - KEPT_FIRST):
        heir, nearest = -1, inf
        for index in range(len(pair.points)):
            point = pair.points[index]
            lever = point.normal_arm_a if way > 0.0 else -point.normal_arm_b
            if abs(lever - kept.numbers[old]) < nearest:
                heir, nearest = index, abs(lever - kept.numbers[old])
        push = kept.numbers[old + 1]
        if heir >= 0 and push > 0.0:
            contacts[heir].normal_force += push
            contacts[heir].friction_force += kept.numbers[at + KEPT_RUB] * push / pressure
    return contacts


def hand_back(world: WorldState) -> None:
    """Gives the island its contacts in full, as it falls asleep or returns to the exact solver."""
    for contact in world.island_constraints:
        if kept_for(world.manifolds, contact) != 0:
            for full in contacts_in_full(world, contact):
                enlist(full)
            disconnect(contact)
    for body in world.island:
        body.last_slot = 0
