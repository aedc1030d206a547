"""Links, to and from their kernels' arrays. They are the two commonest joints, without `Row`s."""

from __future__ import annotations

from math import inf

from parabola.native import loader
from parabola.native.buffers import more_doubles, more_ints
from parabola.physics.collision.contact_points import to_world_axes
from parabola.physics.dynamics.breaking import break_joint
from parabola.physics.dynamics.joint_rows import has_spring, is_driven
from parabola.physics.iterative.layout import (
    HINGE_LINK,
    IS_CHANGED,
    IS_RENUMBERED,
    ITEM_A,
    ITEM_B,
    ITEM_COLOUR,
    ITEM_INTS,
    ITEM_KIND,
    ITEM_ROW,
    LINK_APART_X,
    LINK_APART_Y,
    LINK_AX,
    LINK_AY,
    LINK_BX,
    LINK_BY,
    LINK_DOUBLES,
    LINK_FORCE_X,
    LINK_FORCE_Y,
    LINK_LENGTH,
    LINK_PER_STRETCH,
    LINK_STRENGTH,
    ROD_LINK,
)
from parabola.physics.iterative.storage import Crowd
from parabola.physics.state.body_state import is_moving
from parabola.physics.state.constraint_state import Constraint
from parabola.physics.state.joint_state import DISTANCE_JOINT, HINGE_JOINT, JointState
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import CROWD_STRETCH


def is_link(constraint: Constraint, joint: JointState) -> bool:
    """Whether it is a rod or a hinge and nothing more, with no end that is driven along."""
    a, b = constraint.a, constraint.b
    if (a.fixed and (is_moving(a) or a.spin != 0.0)) or (
        b.fixed and (is_moving(b) or b.spin != 0.0)
    ):
        return False
    if joint.kind == DISTANCE_JOINT:
        return True
    limited = joint.low > -inf or joint.high < inf
    return joint.kind == HINGE_JOINT and not (limited or is_driven(joint) or has_spring(constraint))


def add_link(crowd: Crowd, constraint: Constraint, joint: JointState) -> None:
    a, b, index = constraint.a, constraint.b, len(crowd.linked)
    at, item = LINK_DOUBLES * (index + 1), ITEM_INTS * index
    if at + LINK_DOUBLES > len(crowd.links):
        crowd.links = more_doubles(crowd.links, at + LINK_DOUBLES)
        crowd.link_items = more_ints(crowd.link_items, ITEM_INTS * (index + 2))
    crowd.linked.append(constraint)
    crowd.link_joints.append(joint)
    crowd.link_items[item + ITEM_A], crowd.link_items[item + ITEM_B] = a.slot, b.slot
    crowd.link_items[item + ITEM_KIND] = ROD_LINK if joint.kind == DISTANCE_JOINT else HINGE_LINK
    crowd.link_items[item + ITEM_COLOUR], crowd.link_items[item + ITEM_ROW] = 0, at
    ax, ay, bx, by = joint.anchor_ax, joint.anchor_ay, joint.anchor_bx, joint.anchor_by
    x, y = -constraint.offset_x, -constraint.offset_y
    if a.fixed:
        ax, ay = to_world_axes(a, ax, ay)
        x, y = x + a.sx, y + a.sy
    if b.fixed:
        bx, by = to_world_axes(b, bx, by)
        x, y = x - b.sx, y - b.sy
    length = constraint.length if joint.kind == DISTANCE_JOINT else 0.0
    crowd.links[at + LINK_AX], crowd.links[at + LINK_AY] = ax, ay
    crowd.links[at + LINK_BX], crowd.links[at + LINK_BY] = bx, by
    crowd.links[at + LINK_APART_X], crowd.links[at + LINK_APART_Y] = x, y
    crowd.links[at + LINK_PER_STRETCH] = 1.0 / (CROWD_STRETCH * (length or 2.0 * joint.lever))
    crowd.links[at + LINK_STRENGTH] = joint.strength
    crowd.links[at + LINK_LENGTH] = length
    crowd.links[at + LINK_FORCE_X], crowd.links[at + LINK_FORCE_Y] = joint.link_x, joint.link_y
    joint.loads = ()


def links_are_known(world: WorldState, crowd: Crowd) -> bool:
    """Whether listing the joints afresh would give the last span's links, and nothing else."""
    same = world.linked_with is world.manifolds and not crowd.flags & (IS_CHANGED | IS_RENUMBERED)
    same = same and len(world.manifolds.ids) == len(crowd.bodies) + 1
    world.linked_with = None
    return same and len(crowd.joints) + len(world.stirring) == 0


def measure_links(crowd: Crowd) -> None:
    if len(crowd.linked):
        strain: float = loader.widest("physics.iterative.link_kernels").place_links(
            crowd.shapes, crowd.motion, crowd.links, crowd.link_batches.index,
            crowd.link_batches.lanes,
        )  # fmt: skip
        crowd.strain = max(crowd.strain, strain)


def keep_links(world: WorldState, crowd: Crowd) -> bool:
    """Keeps each one's force, and breaks those that it is too much for. False if any broke."""
    whole = True
    for index in range(len(crowd.linked)):
        joint, at = crowd.link_joints[index], LINK_DOUBLES * (index + 1)
        x = joint.link_x = crowd.links[at + LINK_FORCE_X]
        y = joint.link_y = crowd.links[at + LINK_FORCE_Y]
        strength = crowd.links[at + LINK_STRENGTH]
        if x * x + y * y > strength * strength and crowd.linked[index].alive:
            break_joint(world, crowd.linked[index])
            whole = False
    return whole
