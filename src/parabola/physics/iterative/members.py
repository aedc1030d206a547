"""The crowd's bodies, into the kernels' arrays."""

from __future__ import annotations

from typing import Final

from parabola.common.trig import RADIANS_PER_DEGREE
from parabola.common.vec import norm
from parabola.native.buffers import more_doubles
from parabola.native.c_types import prefetch
from parabola.physics.collision.broad_phase import padding
from parabola.physics.collision.shape_pair import shape_of
from parabola.physics.iterative.layout import (
    BODY_DOUBLES,
    BODY_DX,
    BODY_DY,
    BODY_INVERSE_INERTIA,
    BODY_INVERSE_MASS,
    BODY_SPIN,
    BODY_TURN,
    BODY_VX,
    BODY_VY,
    BOX_BOTTOM,
    BOX_DOUBLES,
    BOX_LEFT,
    BOX_RIGHT,
    BOX_TOP,
    CORNER_DOUBLES,
    IGNORES_SOME,
    IS_BALL,
    IS_BOX,
    IS_CHANGED,
    IS_JOINTED,
    IS_PLAIN,
    IS_POLYGON,
    IS_RENUMBERED,
    IS_ROUGH,
    IS_STUCK,
    IS_TURNING,
    MEMBER_CORNERS,
    MEMBER_CORNERS_END,
    MEMBER_FLAGS,
    MEMBER_INTS,
    MEMBER_LAST_SLOT,
    SHAPE_COSINE,
    SHAPE_HALF_HEIGHT,
    SHAPE_HALF_WIDTH,
    SHAPE_SINE,
    SHAPE_SLACK,
    SHAPE_THICKNESS,
    SHAPE_X,
    SHAPE_Y,
    TRAIT_ID,
    TRAIT_KINETIC,
    TRAIT_PULL,
    TRAIT_REBOUND,
    TRAIT_STATIC,
)
from parabola.physics.iterative.storage import Crowd, flags_of
from parabola.physics.state.body_state import BOUNCE, OFF, BodyState, thickness_of
from parabola.physics.state.kept_manifolds import slot_in
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import NEAR_SHARE, RUNAWAY

PREFETCHED_MEMBERS: Final = 8


def is_plain(world: WorldState, body: BodyState) -> bool:
    """Whether the kernels alone can find and describe its contacts with others of its kind."""
    if body.walks or body.held or body.one_way or body.stuck or body.paired or world.wraps:
        return False
    if body.impact != BOUNCE or body.rolling_friction > 0.0 or not body.tangible:
        return False
    if not body.pull < RUNAWAY:
        return False
    if body.shaped:
        colliders = shape_of(body).colliders
        return len(colliders) == 1 and colliders[0].radius == 0.0 and len(colliders[0].vertices) > 2
    if body.arm == 0.0:
        return body.radius > 0.0
    return body.radius == 0.0 and body.min_extent > 0.0


def slack_of(world: WorldState, body: BodyState) -> float:
    """How far a body may stray from its straight course."""
    turning = min(abs(body.spin) * RADIANS_PER_DEGREE * world.span, 2.0) if body.turns else 0.0
    falling = (abs(body.sax) + abs(body.say)) * world.span * world.span
    return turning * body.arm + (0.0 if body.fixed else NEAR_SHARE * thickness_of(body) + falling)


def swept_box(world: WorldState, body: BodyState) -> tuple[float, float, float, float]:
    return _box_with_slack(world, body, slack_of(world, body))


def _box_with_slack(
    world: WorldState, body: BodyState, slack: float
) -> tuple[float, float, float, float]:
    across, up = body.reach_x, body.reach_y
    if body.turns and not body.fixed:
        c, s = abs(body.cosine), abs(body.sine)
        across = body.radius + c * body.half_width + s * body.half_height
        up = body.radius + s * body.half_width + c * body.half_height
    margin = slack + padding(body)
    dx, dy = body.vx * world.span, body.vy * world.span
    return (
        body.x - across - margin + min(dx, 0.0),
        body.y - up - margin + min(dy, 0.0),
        body.x + across + margin + max(dx, 0.0),
        body.y + up + margin + max(dy, 0.0),
    )


def clear_members(crowd: Crowd) -> None:
    crowd.governed.clear()
    crowd.flags, crowd.credible_energy = 0, 0.0
    crowd.strain, crowd.mass_ratio, crowd.bounce = 0.0, 1.0, 0.0


def pack_ground(crowd: Crowd, slot: int) -> None:
    """What stands for all that is fixed, and fills the empty lanes. It cannot touch itself."""
    at = BODY_DOUBLES * slot
    for part in range(at, at + BODY_DOUBLES):
        crowd.motion[part] = crowd.shapes[part] = crowd.traits[part] = 0.0
    crowd.shapes[at + SHAPE_COSINE], crowd.shapes[at + SHAPE_SLACK] = 1.0, -1.0
    for part in range(MEMBER_INTS * slot, MEMBER_INTS * (slot + 1)):
        crowd.members[part] = 0


def prefetch_member(crowd: Crowd, index: int) -> None:
    """The bodies are read in order, but their slots are not. This fetches a later one's."""
    slot = crowd.tiles.slot_of[min(index + PREFETCHED_MEMBERS, len(crowd.tiles.slot_of) - 1)]
    prefetch(crowd.motion, BODY_DOUBLES * slot)
    prefetch(crowd.drives, BODY_DOUBLES * slot)
    prefetch(crowd.shapes, BODY_DOUBLES * slot)
    prefetch(crowd.traits, BODY_DOUBLES * slot)
    prefetch(crowd.boxes, BOX_DOUBLES * slot)


def pack_member(world: WorldState, crowd: Crowd, body: BodyState, flags: int) -> None:
    """Takes in a body whose forces have been loaded."""
    slot, vx, vy, spin = body.slot, body.vx, body.vy, body.sw
    at = BODY_DOUBLES * slot
    crowd.motion[at + BODY_VX], crowd.motion[at + BODY_VY] = vx, vy
    crowd.motion[at + BODY_SPIN] = spin
    crowd.motion[at + BODY_DX] = crowd.motion[at + BODY_DY] = crowd.motion[at + BODY_TURN] = 0.0
    crowd.motion[at + BODY_INVERSE_MASS] = body.inverse_mass
    crowd.motion[at + BODY_INVERSE_INERTIA] = body.inverse_inertia
    pack_acceleration(world, crowd, body)
    if body.brake != OFF or body.limit != OFF or (body.held and body.turns):
        crowd.governed.append(body)
    driven = 3.0 * (world.fixed_speed + body.pull * world.span + abs(body.drive))
    energy = body.mass * (vx * vx + vy * vy + driven * driven) + body.inertia * spin * spin
    crowd.credible_energy += energy

    crowd.shapes[at + SHAPE_X], crowd.shapes[at + SHAPE_Y] = body.x, body.y
    crowd.shapes[at + SHAPE_COSINE], crowd.shapes[at + SHAPE_SINE] = body.cosine, body.sine
    slack = crowd.shapes[at + SHAPE_SLACK] = slack_of(world, body)
    left, bottom, right, top = _box_with_slack(world, body, slack)
    at = BOX_DOUBLES * slot
    crowd.boxes[at + BOX_LEFT], crowd.boxes[at + BOX_BOTTOM] = left, bottom
    crowd.boxes[at + BOX_RIGHT], crowd.boxes[at + BOX_TOP] = right, top
    last = 0
    if flags & IS_PLAIN:
        last = slot_in(world.manifolds, body)
        flags |= _pack_shape(crowd, body)
    if last == 0 or body.touched or world.manifolds.lengths[last] != len(body.constraints):
        flags |= IS_CHANGED | IS_JOINTED
    elif world.manifolds.others[last] != 0:
        flags |= IS_JOINTED
    flags |= (IGNORES_SOME if len(body.ignores) else 0) | (IS_TURNING if body.turns else 0)
    flags |= (IS_STUCK if body.stuck else 0) | (IS_RENUMBERED if last != slot else 0)
    crowd.members[MEMBER_INTS * slot + MEMBER_LAST_SLOT] = last
    crowd.members[MEMBER_INTS * slot + MEMBER_FLAGS] = flags
    crowd.flags |= flags


def pack_acceleration(world: WorldState, crowd: Crowd, body: BodyState) -> None:
    at = BODY_DOUBLES * body.slot
    crowd.drives[at], crowd.drives[at + 1], crowd.drives[at + 2] = body.sax, body.say, body.saw
    # Dividing by the drag keeps a strong one from reversing the motion.
    drag = body.drag
    if body.air_drag != 0.0:
        drag += body.air_drag * norm(body.vx - world.wind_x, body.vy - world.wind_y)
    if drag != 0.0 or body.angular_drag != 0.0:
        crowd.drives[at] /= 1.0 + world.span * drag
        crowd.drives[at + 1] /= 1.0 + world.span * drag
        crowd.drives[at + 2] /= 1.0 + world.span * body.angular_drag


def _pack_shape(crowd: Crowd, body: BodyState) -> int:
    """For a plain body. It gives the flags of its shape and its surface."""
    at, static = BODY_DOUBLES * body.slot, max(body.static_friction, body.friction)
    crowd.shapes[at + SHAPE_THICKNESS] = thickness_of(body)
    crowd.shapes[at + SHAPE_HALF_WIDTH] = body.half_width
    crowd.shapes[at + SHAPE_HALF_HEIGHT] = body.half_height
    crowd.traits[at + TRAIT_KINETIC], crowd.traits[at + TRAIT_STATIC] = body.friction, static
    crowd.traits[at + TRAIT_REBOUND], crowd.traits[at + TRAIT_PULL] = body.bounce, body.pull
    crowd.traits[at + TRAIT_ID] = float(body.id)
    crowd.bounce = max(crowd.bounce, body.bounce)
    flags = IS_POLYGON if body.shaped else IS_BOX if body.arm > 0.0 else IS_BALL
    return flags | (IS_ROUGH if static > 0.0 else 0)


def pack_corners(crowd: Crowd) -> None:
    """Only an OTHER_PAIR needs them."""
    end = 0
    for body in crowd.bodies:
        at, c, s = MEMBER_INTS * body.slot, body.cosine, body.sine
        crowd.members[at + MEMBER_CORNERS] = end
        if flags_of(crowd, body) & (IS_BOX | IS_POLYGON):
            for vertex in shape_of(body).colliders[0].vertices:
                if end + CORNER_DOUBLES > len(crowd.corners):
                    crowd.corners = more_doubles(crowd.corners, end + CORNER_DOUBLES)
                crowd.corners[end] = vertex.x * c - vertex.y * s
                crowd.corners[end + 1] = vertex.x * s + vertex.y * c
                crowd.corners[end + 2] = vertex.nx * c - vertex.ny * s
                crowd.corners[end + 3] = vertex.nx * s + vertex.ny * c
                end += CORNER_DOUBLES
        crowd.members[at + MEMBER_CORNERS_END] = end
