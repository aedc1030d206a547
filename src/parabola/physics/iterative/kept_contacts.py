"""What a span leaves of the crowd's contacts: the touches that begin, last and end."""

from __future__ import annotations

from parabola.native.buffers import doubles, ints
from parabola.native.c_types import Doubles, Ints, kernel, start_of
from parabola.physics.iterative.batch_kernels import note_at
from parabola.physics.iterative.contact_solver import report_touch
from parabola.physics.iterative.layout import (
    BATCH_A,
    BATCH_B,
    BATCH_COLOUR,
    BATCH_COUNT,
    BATCH_INTS,
    BATCH_KIND,
    BODY_DOUBLES,
    HAS_EXCESS,
    INDEX_HEAD,
    IS_CHANGED,
    IS_PLAIN,
    IS_TOUCHING,
    LANES,
    MEMBER_INTS,
    MEMBER_LAST_SLOT,
    NOTE_BATCH_DOUBLES,
    NOTE_STATE,
    ONE_CONTACT,
    SEAM,
    WAS_TOUCHING,
)
from parabola.physics.iterative.plain_pairs import begin_plain_touch
from parabola.physics.iterative.storage import Crowd, flags_of, place_of
from parabola.physics.iterative.tiles import is_scattered
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.constraint_state import (
    CONTACT,
    Constraint,
    are_touching,
    disconnect,
    enlist,
)
from parabola.physics.state.kept_layout import (
    KEPT_COLOUR,
    KEPT_DEPTH,
    KEPT_DOUBLES,
    KEPT_FIRST,
    KEPT_INTS,
    KEPT_NEXT,
    KEPT_OTHER,
    KEPT_RUB,
)
from parabola.physics.state.kept_manifolds import KeptManifolds, find_kept
from parabola.physics.state.world_state import WorldState


def reserve_kept(crowd: Crowd) -> None:
    """Makes what the last substep writes its forces into. Each place has a manifold there."""
    slots, rows = len(crowd.bodies) + 1, LANES * crowd.contact_batches.index[SEAM + 1] + 1
    kept = crowd.kept = KeptManifolds()
    kept.scattered = is_scattered(crowd.tiles, crowd.manifold_count + len(crowd.linked))
    kept.ids, kept.lengths = doubles(slots), ints(slots)
    kept.others, kept.heads, crowd.tally = ints(slots), ints(slots), ints(slots)
    kept.numbers, kept.chains = doubles(KEPT_DOUBLES * rows), ints(KEPT_INTS * rows)


def sort_manifolds(crowd: Crowd) -> int:
    """After the substeps, lists those that have begun to touch, and lists and counts the deep."""
    begun, deep = _chain_pairs(
        start_of(crowd.contact_batches.index), start_of(crowd.notes), start_of(crowd.kept.heads),
        start_of(crowd.kept.chains), start_of(crowd.tally), start_of(crowd.begun),
        start_of(crowd.deep),
    )  # fmt: skip
    crowd.begun_count = begun
    return deep


@kernel
def _chain_pairs(
    index: Ints, notes: Doubles, heads: Ints, chains: Ints, tally: Ints, begun: Ints, deep: Ints
) -> tuple[int, int]:
    """It also counts each body's plain pairs that touch, and files them under their `a`."""
    begun_count = deep_count = 0
    for number in range(index[SEAM + 1]):
        batch = INDEX_HEAD + BATCH_INTS * number
        plain, colour = index[batch + BATCH_KIND] != ONE_CONTACT, index[batch + BATCH_COLOUR]
        for lane in range(index[batch + BATCH_COUNT]):
            state: int = int(notes[NOTE_BATCH_DOUBLES * number + lane + NOTE_STATE])
            place = deep[deep_count] = begun[begun_count] = LANES * number + lane
            deep_count += state & HAS_EXCESS != 0
            if plain and state & IS_TOUCHING:
                begun_count += state & WAS_TOUCHING == 0
                a = index[batch + BATCH_A + lane] // BODY_DOUBLES
                b = index[batch + BATCH_B + lane] // BODY_DOUBLES
                tally[a] += 1
                tally[b] += 1
                at = KEPT_INTS * (place + 1)
                chains[at + KEPT_OTHER], chains[at + KEPT_NEXT] = b, heads[a]
                chains[at + KEPT_COLOUR], heads[a] = colour, place + 1
    return begun_count, deep_count


def keep_contacts(world: WorldState, crowd: Crowd, h: float) -> None:
    """Keeps the contacts that touch, with their forces, and reports each pair that has begun to."""
    world.visit += 1
    kept = crowd.kept
    for index in range(len(crowd.contacts)):
        contact, place = crowd.contacts[index], place_of(crowd, index)
        state: int = int(crowd.notes[note_at(place) + NOTE_STATE])
        if not state & IS_TOUCHING:
            if not contact.alive:
                crowd.spare.append(contact)
            continue
        if not contact.alive:
            _begin_touch(world, crowd, place, contact)
        at = KEPT_DOUBLES * (place + 1)
        contact.normal_force = kept.numbers[at + KEPT_FIRST + 1]
        contact.friction_force = kept.numbers[at + KEPT_RUB]
        contact.depth, contact.visit = kept.numbers[at + KEPT_DEPTH], world.visit
        crowd.tally[contact.a.slot] += 1
        crowd.tally[contact.b.slot] += 1
    for row in crowd.rolling:
        rolled = row.constraint
        if rolled is not None:
            rolled.rolling_force = row.push / h

    for index in range(crowd.begun_count):
        begin_plain_touch(world, crowd, crowd.begun[index])
    for body in crowd.bodies:
        flags, slot = flags_of(crowd, body), body.slot
        others = world.manifolds.others[crowd.members[MEMBER_INTS * slot + MEMBER_LAST_SLOT]]
        if flags & IS_CHANGED or crowd.tally[slot] + others != len(body.constraints):
            others = _end_touches(world, kept, body)
        kept.ids[slot], kept.others[slot] = float(body.id), others
        kept.lengths[slot] = len(body.constraints)
        body.last_slot = slot if flags & IS_PLAIN else 0
    world.manifolds = kept


def _begin_touch(world: WorldState, crowd: Crowd, place: int, contact: Constraint) -> None:
    a, b, point = contact.a, contact.b, contact.point
    if point is not None and not are_touching(a, b):
        report_touch(world, crowd, place, 0, a, b, point.x, point.y, b if point.flipped else a)
    contact.alive = True
    enlist(contact)


def _end_touches(world: WorldState, kept: KeptManifolds, body: BodyState) -> int:
    """Removes its contacts that have not been kept, and counts its other constraints."""
    others = 0
    for index in range(len(body.constraints) - 1, -1, -1):
        old = body.constraints[index]
        if old.kind != CONTACT:
            others += 1
        elif old.visit != world.visit:
            a, b = (old.a.slot, old.b.slot) if old.a.id > old.b.id else (old.b.slot, old.a.slot)
            if find_kept(start_of(kept.heads), start_of(kept.chains), a, b) == 0:
                disconnect(old)
    return others
