"""The crowd's contacts: those that last, and those that may come about within the span."""

from __future__ import annotations

from parabola.common.vec import norm
from parabola.native.buffers import more_doubles
from parabola.physics.collision.broad_phase import find_near, reset_grids
from parabola.physics.collision.contact_points import overrun, same_feature
from parabola.physics.collision.distance import extent
from parabola.physics.collision.filtering import SOLID, response_of
from parabola.physics.collision.manifold import find_all_points
from parabola.physics.collision.materials import bounce_between
from parabola.physics.collision.shape_pair import shape_of
from parabola.physics.dynamics.barriers import drop_far_shapes
from parabola.physics.dynamics.contact_rows import measure_contact
from parabola.physics.dynamics.islands import begin_island, gather
from parabola.physics.iterative.contact_solver import add_contact, clear_contacts
from parabola.physics.iterative.layout import (
    BOX_BOTTOM,
    BOX_DOUBLES,
    BOX_LEFT,
    BOX_RIGHT,
    BOX_TOP,
    IS_FILED,
    IS_PLAIN,
    MEMBER_FLAGS,
    MEMBER_INTS,
    NEARS_FIXED,
)
from parabola.physics.iterative.members import (
    clear_members,
    is_plain,
    pack_member,
    prefetch_member,
    slack_of,
    swept_box,
)
from parabola.physics.iterative.membership import enrol, load_forces
from parabola.physics.iterative.plain_pairs import add_plain_pairs
from parabola.physics.iterative.storage import Crowd, flags_of
from parabola.physics.state.body_state import (
    BOUNCE,
    BodyState,
    contact_size,
    impact_of,
    thickness_of,
)
from parabola.physics.state.constraint_state import CONTACT, WELD, Constraint, ContactPoint
from parabola.physics.state.path import sample
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import CROWD_SLOP, NEAR_SHARE, PARTING, STOPPING_SHARE, TINY


def find_contacts(world: WorldState, crowd: Crowd) -> None:
    """Packs the bodies, and lists manifolds for all that is near. Slow neighbours join in."""
    clear_contacts(world, crowd)
    clear_members(crowd)
    for planet in world.planets:
        sample(planet, 0.0)
    packed, index = len(crowd.bodies), 0
    filed: list[BodyState] = []
    for body in world.active:
        if not body.fixed:
            load_forces(world, body)
        plain = body.slot != 0 and is_plain(world, body)
        if body.slot != 0:
            index += 1
            prefetch_member(crowd, index)
            pack_member(world, crowd, body, IS_PLAIN if plain else IS_FILED)
        if body.tangible and not plain:
            filed.append(body)
    reset_grids(world, filed, False)
    for body in filed:
        left, bottom, right, top = swept_box(world, body)
        world.grid.insert(body, left, bottom, right, top)
    for body in crowd.bodies:
        if body.slot > packed:
            pack_member(world, crowd, body, IS_FILED | (IS_PLAIN if is_plain(world, body) else 0))
        _list_neighbours(world, crowd, body)

    for index in range(0, len(crowd.neighbours), 2):
        a, b = crowd.neighbours[index], crowd.neighbours[index + 1]
        if b.fixed or (b.slot != 0 and _finds_first(crowd, a, b)):
            _consider(world, crowd, a, b, crowd.offsets[index], crowd.offsets[index + 1])
    add_plain_pairs(world, crowd)


def _list_neighbours(world: WorldState, crowd: Crowd, body: BodyState) -> None:
    at = BOX_DOUBLES * body.slot
    left, bottom = crowd.boxes[at + BOX_LEFT], crowd.boxes[at + BOX_BOTTOM]
    right, top = crowd.boxes[at + BOX_RIGHT], crowd.boxes[at + BOX_TOP]
    count = find_near(world, body, world.grid, left, bottom, right, top)
    if count == 0:
        return
    reach = 0.5 * norm(right - left, top - bottom) + STOPPING_SHARE * thickness_of(body)
    for index in range(
        drop_far_shapes(world, count, 0.5 * (left + right), 0.5 * (bottom + top), reach)
    ):
        other, at = world.near[index], len(crowd.neighbours)
        dx, dy = world.near_offsets[2 * index], world.near_offsets[2 * index + 1]
        if at + 2 > len(crowd.offsets):
            crowd.offsets = more_doubles(crowd.offsets, at + 2)
        crowd.offsets[at], crowd.offsets[at + 1] = dx, dy
        crowd.neighbours.append(body)
        crowd.neighbours.append(other)
        if other.fixed:
            crowd.members[MEMBER_INTS * body.slot + MEMBER_FLAGS] |= NEARS_FIXED
        elif other.slot == 0:
            _consider(world, crowd, body, other, dx, dy)


def _finds_first(crowd: Crowd, a: BodyState, b: BodyState) -> bool:
    """Whether two members need contacts, and it is for a, which has found b, to make them."""
    if flags_of(crowd, a) & flags_of(crowd, b) & IS_PLAIN:
        return False
    return b.slot < a.slot or not flags_of(crowd, a) & IS_FILED


def _consider(
    world: WorldState, crowd: Crowd, a: BodyState, b: BodyState, dx: float, dy: float
) -> None:
    """Adds a pair's contacts. If b is free and no member, it can only become one."""
    if b.fixed:
        sample(b, 0.0)
    elif b.parked and b.slot == 0:
        load_forces(world, b)
    if _is_ball(a) and _is_ball(b) and _balls_are_far(world, a, b, dx, dy):
        return
    if response_of(a, b) != SOLID or not _list_known(crowd, a, b, dx, dy):
        return
    size = contact_size(a, b)
    if b.slot or b.fixed:
        lasting = len(crowd.known) > 0
        for contact in crowd.known:
            lasting = _is_on_feature(contact, CROWD_SLOP * size) and lasting
        if lasting and _is_whole_manifold(crowd, a, b):
            for contact in crowd.known:
                add_contact(crowd, contact)
            return

    vx, vy = (a.svx - b.svx) * world.span, (a.svy - b.svy) * world.span
    slack, approach = slack_of(world, a) + slack_of(world, b), norm(vx, vy)
    if b.slot or b.fixed:
        # Either may be stopped short by something else, which brings the other up against it.
        speed = max(abs(a.svx) + abs(a.svy), abs(b.svx) + abs(b.svy))
        slack += STOPPING_SHARE * min(speed * world.span, size)
    elif approach >= size or bounce_between(a, b) >= 1.0 or impact_of(b) != BOUNCE:
        # It stays exact until it strikes.
        return
    if _is_ball(a) and _is_ball(b):
        if _balls_miss(a, b, dx, dy, vx, vy, slack):
            return
    elif not b.edge and _rectangles_miss(a, b, dx, dy, vx, vy, slack):
        return
    pair = world.gap.pair
    find_all_points(pair, a, b, dx, dy, slack + approach, PARTING * size)
    if b.slot or b.fixed:
        for point in pair.points:
            if point.distance <= slack + max(-point.opening, 0.0) * world.span:
                contact = _contact_for(crowd, point, a, b, dx, dy, size)
                add_contact(crowd, contact)
                if contact.point is point:
                    continue
            pair.spare.append(point)
    elif len(pair.points):
        begin_island(world)
        gather(world, b)
        for body in world.island:
            enrol(world, crowd, body)


def _list_known(crowd: Crowd, a: BodyState, b: BodyState, dx: float, dy: float) -> bool:
    """Lists the pair's lasting contacts in crowd.known. False if the two are not to collide."""
    crowd.known.clear()
    for constraint in a.constraints:
        way = 1.0 if constraint.b is b else -1.0 if constraint.a is b else 0.0
        if way == 0.0:
            continue
        joint = constraint.joint
        if constraint.kind == CONTACT:
            if constraint.offset_x == way * dx and constraint.offset_y == way * dy:
                crowd.known.append(constraint)
        elif joint is None or not joint.collide or constraint.kind == WELD:
            return False
    return True


def _is_on_feature(contact: Constraint, slop: float) -> bool:
    point = contact.point
    if point is None:
        return False
    measure_contact(contact, point)
    balls = _is_ball(contact.a) and _is_ball(contact.b)
    return balls or overrun(point, contact.a, contact.b) <= slop


def _is_whole_manifold(crowd: Crowd, a: BodyState, b: BodyState) -> bool:
    """Whether nothing else of the two can touch: a ball has one point, and two faces have two."""
    if a.shaped and len(shape_of(a).colliders) > 1:
        return False
    if b.shaped and len(shape_of(b).colliders) > 1:
        return False
    if _is_ball(a) or _is_ball(b) or len(crowd.known) < 2:
        return len(crowd.known) > 0 and (_is_ball(a) or _is_ball(b))
    first, second = crowd.known[0].point, crowd.known[1].point
    if first is None or second is None:
        return False
    return abs(first.x - second.x) + abs(first.y - second.y) > NEAR_SHARE * contact_size(a, b)


def _is_ball(body: BodyState) -> bool:
    return body.arm == 0.0 and not body.edge


def _rectangles_miss(
    a: BodyState, b: BodyState, dx: float, dy: float, vx: float, vy: float, slack: float
) -> bool:
    """Whether a side of the rectangle round either keeps them apart for the span."""
    x, y = a.sx - b.sx - dx, a.sy - b.sy - dy
    for axis in range(4):
        c, s = (a.s_cos, a.s_sin) if axis < 2 else (b.s_cos, b.s_sin)
        nx, ny = (c, s) if axis % 2 == 0 else (-s, c)
        along, moved = x * nx + y * ny, vx * nx + vy * ny
        nearest = abs(along) + min(moved if along > 0.0 else -moved, 0.0)
        if nearest > extent(a, nx, ny) + extent(b, nx, ny) + a.radius + b.radius + slack:
            return True
    return False


def _balls_are_far(world: WorldState, a: BodyState, b: BodyState, dx: float, dy: float) -> bool:
    """A quick test, before any contact is looked up."""
    speed = abs(a.svx) + abs(a.svy) + abs(b.svx) + abs(b.svy) + (a.pull + b.pull) * world.span
    reach = (1.0 + NEAR_SHARE) * (a.radius + b.radius) + speed * world.span
    x, y = a.sx - b.sx - dx, a.sy - b.sy - dy
    return x * x + y * y > reach * reach


def _balls_miss(
    a: BodyState, b: BodyState, dx: float, dy: float, vx: float, vy: float, slack: float
) -> bool:
    x, y = a.sx - b.sx - dx, a.sy - b.sy - dy
    nearest = min(max(-(x * vx + y * vy) / (vx * vx + vy * vy + TINY * TINY), 0.0), 1.0)
    x, y, reach = x + nearest * vx, y + nearest * vy, a.radius + b.radius + slack
    return x * x + y * y > reach * reach


def _contact_for(
    crowd: Crowd, point: ContactPoint, a: BodyState, b: BodyState, dx: float, dy: float, size: float
) -> Constraint:
    """The lasting contact that was nearest to a point, whose forces it inherits, or a new one."""
    heir, nearest = -1, size
    for index in range(len(crowd.known)):
        contact = crowd.known[index]
        old, apart = contact.point, 0.0
        if old is not None:
            shift = 0.0 if contact.a is a else 1.0
            apart = abs(old.x + shift * dx - point.x) + abs(old.y + shift * dy - point.y)
        if apart <= nearest:
            heir, nearest = index, apart
    if heir < 0:
        if len(crowd.spare) == 0:
            crowd.spare.append(Constraint(CONTACT, a, b))
        contact = crowd.spare.pop()
        contact.a, contact.b = a, b
        contact.offset_x, contact.offset_y, contact.alive = dx, dy, False
        contact.point = point
        return contact
    contact = crowd.known[heir]
    del crowd.known[heir]
    old = contact.point
    if old is not None and same_feature(old, point):
        measure_contact(contact, old)
        return contact
    contact.point = point
    if contact.a is not a:
        point.flipped = not point.flipped
        measure_contact(contact, point)
    return contact
