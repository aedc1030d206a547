"""What the iterative solver carries from one span to the next, for its plain pairs."""

from __future__ import annotations

from dataclasses import dataclass, field

from parabola.native.buffers import doubles, ints
from parabola.native.c_types import Doubles, Ints, kernel, start_of
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.constraint_state import CONTACT, Constraint
from parabola.physics.state.kept_layout import KEPT_DOUBLES, KEPT_INTS, KEPT_NEXT, KEPT_OTHER


@dataclass(slots=True, eq=False)
class KeptManifolds:
    """The pairs that were touching, with their forces. It never changes, so snapshots share it.

    Each such pair has one contact with no point, which only tells that it touches.
    """

    # For each slot of that span: the body's id, its count of constraints, how many of those were
    # no contacts, and the first manifold in which it is `a`, the younger.
    ids: Doubles = field(default_factory=lambda: doubles(1))
    lengths: Ints = field(default_factory=lambda: ints(1))
    others: Ints = field(default_factory=lambda: ints(1))
    heads: Ints = field(default_factory=lambda: ints(1))
    numbers: Doubles = field(default_factory=lambda: doubles(KEPT_DOUBLES))
    chains: Ints = field(default_factory=lambda: ints(KEPT_INTS))
    scattered: bool = False  # the order of the slots no longer follows where the bodies are


def slot_in(kept: KeptManifolds, body: BodyState) -> int:
    slot = body.last_slot
    return slot if slot < len(kept.ids) and kept.ids[slot] == body.id else 0


@kernel
def find_kept(heads: Ints, chains: Ints, a: int, b: int) -> int:
    """The manifold that was kept for two slots, or 0."""
    old = heads[a]
    while old != 0 and chains[KEPT_INTS * old + KEPT_OTHER] != b:
        old = chains[KEPT_INTS * old + KEPT_NEXT]
    return old


def kept_for(kept: KeptManifolds, contact: Constraint) -> int:
    """Where the numbers start of the manifold that a contact stands for, or 0."""
    if contact.kind != CONTACT or contact.point is not None:
        return 0
    a, b = slot_in(kept, contact.a), slot_in(kept, contact.b)
    if contact.a.id < contact.b.id:
        a, b = b, a
    return KEPT_DOUBLES * find_kept(start_of(kept.heads), start_of(kept.chains), a, b)


def refresh_normals(kept: KeptManifolds, body: BodyState) -> None:
    """Brings the normals of a body's contacts up to date, for a query."""
    for contact in body.constraints:
        at = kept_for(kept, contact)
        if at != 0:
            way = 1.0 if contact.a.id > contact.b.id else -1.0
            contact.nx, contact.ny = way * kept.numbers[at], way * kept.numbers[at + 1]
