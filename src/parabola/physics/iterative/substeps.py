"""Moving the crowd through a span, in substeps with soft constraints.

Each substep speeds the bodies up, solves the contacts and joints with a push against their errors,
moves the bodies, and solves again without that push, so that it leaves no speed behind. The bodies
then go straight from where they were to where they have got to.
"""

from __future__ import annotations

from math import inf, sqrt

from parabola.common.trig import DEGREES_PER_RADIAN
from parabola.native.c_types import start_of
from parabola.physics.dynamics.rows import MOTOR_ROW, SPRING_ROW, rate_of
from parabola.physics.dynamics.sleeping import recall_unparked
from parabola.physics.iterative.barriers import keep_inside
from parabola.physics.iterative.contact_finder import find_contacts
from parabola.physics.iterative.contact_solver import pack_contacts
from parabola.physics.iterative.joint_solver import (
    close_joints,
    keep_joints,
    list_joints,
    note_joint_strain,
)
from parabola.physics.iterative.kept_contacts import keep_contacts, reserve_kept, sort_manifolds
from parabola.physics.iterative.layout import (
    BODY_DOUBLES,
    BODY_DX,
    BODY_DY,
    BODY_SPIN,
    BODY_TURN,
    BODY_VX,
    BODY_VY,
    IS_EASED,
    IS_PLAIN,
    IS_TURNING,
    NEARS_FIXED,
)
from parabola.physics.iterative.links import keep_links, links_are_known, measure_links
from parabola.physics.iterative.membership import choose_crowd
from parabola.physics.iterative.overlap_kernels import ease_overlaps, lift_out_of_walls
from parabola.physics.iterative.plain_pairs import measure_plain_pairs
from parabola.physics.iterative.stage_plans import (
    is_smooth,
    may_share,
    prepare_batches,
    run_substeps,
)
from parabola.physics.iterative.storage import Crowd, flags_of
from parabola.physics.state.body_state import BodyState, size_of, surface_speed, thickness_of
from parabola.physics.state.kept_manifolds import KeptManifolds
from parabola.physics.state.path import set_passive
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import (
    ALWAYS_AFFORDED,
    CALM_MOVE,
    CALM_TICKS,
    CORE_SHARE,
    EASY_STRAIN,
    FEWEST_SUBSTEPS,
    JOINT_ROW_COST,
    LEAST_PATIENCE,
    LINK_COST,
    MOST_PATIENCE,
    MOST_SUBSTEPS,
    SMALL_SUBSTEP_WORK,
    SMOOTH_COST,
    SUBSTEP_DECAY,
    SUBSTEP_GROWTH,
    SUBSTEP_WORK,
    SWING_WORK,
    TICK_ROUNDING,
    TURNING_SUBSTEPS,
)


def move_crowd(world: WorldState) -> None:
    if world.crowd is None:
        world.crowd = Crowd()
    crowd: Crowd = world.crowd
    choose_crowd(world, crowd)
    if len(crowd.bodies) == 0:
        world.substeps, world.easy_spans, world.patience = FEWEST_SUBSTEPS, 0, 0
        if len(world.manifolds.ids) > 1:
            world.manifolds = KeptManifolds()
        return
    world.tick_bound = world.hits.iterated = True
    find_contacts(world, crowd)
    recall_unparked(world)
    if not links_are_known(world, crowd):
        list_joints(world, crowd)
    note_joint_strain(crowd)
    shared = may_share(crowd)
    crowd.workers = crowd.trial.begin_round() if shared else 1
    prepare_batches(crowd)
    pack_contacts(world, crowd)
    measure_plain_pairs(world, crowd)
    measure_links(crowd)

    count = _count_substeps(world, crowd)
    h, batches = world.span / count, crowd.contact_batches
    reserve_kept(crowd)
    run_substeps(world, crowd, count)
    deep = sort_manifolds(crowd)
    ease_overlaps(
        start_of(crowd.motion), start_of(crowd.members), start_of(batches.index),
        start_of(batches.lanes), start_of(crowd.notes), start_of(crowd.deep), deep, world.span,
    )  # fmt: skip
    if len(crowd.joints):
        close_joints(world, crowd, h)
        keep_joints(world, crowd, h)
    lasting = keep_links(world, crowd)
    if len(crowd.joints) + len(crowd.linked) > 0 and _refuse_explosion(crowd):
        lasting = False
    lift_out_of_walls(
        start_of(crowd.motion), start_of(batches.index), start_of(batches.lanes),
        start_of(crowd.notes), start_of(crowd.walls), crowd.wall_count,
    )  # fmt: skip
    keep_contacts(world, crowd, h)
    world.linked_with = world.manifolds if lasting else None
    _set_paths(world, crowd)
    if shared:
        crowd.trial.end_round()


def _count_substeps(world: WorldState, crowd: Crowd) -> int:
    """More when the last span left things strained, or masses are unequal; fewer when it is easy.

    An overlap under a load goes as the inverse square of their number. Stiffening and softening
    by turns would pump a pile like a swing, so each false start doubles the wait before softening.
    """
    substeps = world.substeps
    if crowd.strain > 1.0:
        substeps *= min(sqrt(crowd.strain), SUBSTEP_GROWTH)
        if world.easy_spans > world.patience:
            world.patience = min(max(2 * world.patience, LEAST_PATIENCE), MOST_PATIENCE)
        world.easy_spans = 0
    elif crowd.strain < EASY_STRAIN:
        world.easy_spans += 1
        substeps *= SUBSTEP_DECAY if world.easy_spans > world.patience else 1.0
    substeps = max(substeps, 2.0 * sqrt(max(crowd.mass_ratio, crowd.link_ratio)))
    rows = crowd.point_count * (SMOOTH_COST if is_smooth(crowd) else 1.0) + len(crowd.bodies)
    rows += JOINT_ROW_COST * len(crowd.rows) + LINK_COST * len(crowd.linked)
    substeps = max(substeps, min(crowd.swing_rate * world.dt, SWING_WORK / rows))
    most = max(min(SUBSTEP_WORK / rows, MOST_SUBSTEPS), ALWAYS_AFFORDED)
    wanted = TURNING_SUBSTEPS if crowd.flags & IS_TURNING else ALWAYS_AFFORDED
    fewest = min(SMALL_SUBSTEP_WORK / rows, wanted)
    world.substeps = max(min(max(substeps, fewest), most), FEWEST_SUBSTEPS)
    count: int = int(world.substeps * world.span / world.dt + 1.0 - TICK_ROUNDING)
    return min(max(count, 2), 4 * int(MOST_SUBSTEPS))


def _refuse_explosion(crowd: Crowd) -> bool:
    """Joints that cannot all hold may fling things apart. Such a span is slowed right down."""
    credible = crowd.credible_energy
    for row in crowd.rows:
        if row.role == SPRING_ROW:
            credible += row.stiffness * row.error * row.error + abs(row.push * rate_of(row)) * 64.0
        elif row.role == MOTOR_ROW:
            credible += abs(row.high * row.target) * 64.0 if row.target != 0.0 else 0.0
    energy = 0.0
    for body in crowd.bodies:
        at = BODY_DOUBLES * body.slot
        vx, vy = crowd.motion[at + BODY_VX], crowd.motion[at + BODY_VY]
        spin = crowd.motion[at + BODY_SPIN]
        energy += 0.5 * (body.mass * (vx * vx + vy * vy) + body.inertia * spin * spin)
    if energy <= credible:
        return False
    share = 0.5 * sqrt(credible / energy) if energy < inf else 0.0
    for body in crowd.bodies:
        at = BODY_DOUBLES * body.slot
        for part in (BODY_VX, BODY_VY, BODY_SPIN, BODY_DX, BODY_DY, BODY_TURN):
            crowd.motion[at + part] = share * crowd.motion[at + part] if share > 0.0 else 0.0
    for constraint in crowd.joints + crowd.linked:
        joint = constraint.joint
        if joint is not None:
            joint.loads, joint.link_x, joint.link_y = (), 0.0, 0.0
    return True


def _set_paths(world: WorldState, crowd: Crowd) -> None:
    for body in crowd.squeezed:
        keep_inside(world, crowd, body, False)
    per_span = 1.0 / world.span
    ends_tick = world.start + world.span > (world.ticks + 1.0 - TICK_ROUNDING) * world.dt
    for body in crowd.bodies:
        at, thickness = BODY_DOUBLES * body.slot, thickness_of(body)
        if flags_of(crowd, body) & IS_EASED:
            keep_inside(world, crowd, body, True)
        moved = abs(crowd.motion[at + BODY_DX]) + abs(crowd.motion[at + BODY_DY])
        moved += abs(crowd.motion[at + BODY_TURN]) * size_of(body)
        if _may_reach_fixed(world, crowd, body, moved):
            keep_inside(world, crowd, body, False)
        body.vx, body.vy = crowd.motion[at + BODY_VX], crowd.motion[at + BODY_VY]
        if body.turns:
            body.spin = crowd.motion[at + BODY_SPIN] * DEGREES_PER_RADIAN
        speed = max(surface_speed(body), moved * per_span)
        calm = speed <= min(CALM_MOVE * thickness / world.dt, 0.5 * body.pull * world.dt)
        if body.held or not calm:
            body.still_ticks = 0
        elif ends_tick and body.still_ticks < CALM_TICKS:
            body.still_ticks += 1
        vx, vy = crowd.motion[at + BODY_DX] * per_span, crowd.motion[at + BODY_DY] * per_span
        spin = crowd.motion[at + BODY_TURN] * per_span * DEGREES_PER_RADIAN
        set_passive(body, vx, vy, spin, world.span)


def _may_reach_fixed(world: WorldState, crowd: Crowd, body: BodyState, moved: float) -> bool:
    """Whether its core needs a sweep: not if it hardly moved, or kept to a course that is clear."""
    margin, at = 0.5 * CORE_SHARE * body.min_extent, BODY_DOUBLES * body.slot
    if moved + world.fixed_speed * world.span <= margin:
        return False
    strayed = abs(crowd.motion[at + BODY_DX] - body.vx * world.span)
    strayed += abs(crowd.motion[at + BODY_DY] - body.vy * world.span)
    strayed += abs(crowd.motion[at + BODY_TURN]) * body.arm
    return strayed >= 2.0 * margin or flags_of(crowd, body) & (NEARS_FIXED | IS_PLAIN) != IS_PLAIN
