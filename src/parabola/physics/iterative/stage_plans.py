"""The order of the phases in a span's substeps, and the threads that take them."""

from __future__ import annotations

from functools import partial
from typing import Final

from parabola.common.vec import norm
from parabola.native import loader
from parabola.native.buffers import aligned_doubles, ints
from parabola.native.parallel_for import run_all
from parabola.physics.dynamics.brakes_and_limits import limit_speed, sign
from parabola.physics.dynamics.forces import free_acceleration
from parabola.physics.iterative.colouring import make_batches
from parabola.physics.iterative.contact_solver import resist_rolling
from parabola.physics.iterative.joint_solver import (
    push_joints,
    rebuild_joints,
    solve_joints,
    warm_joints,
)
from parabola.physics.iterative.layout import (
    CONTACT_BATCH_DOUBLES,
    IS_ROUGH,
    IS_TURNING,
    NOTE_BATCH_DOUBLES,
)
from parabola.physics.iterative.link_kernels import LINK_BATCH_DOUBLES
from parabola.physics.iterative.members import pack_acceleration, pack_ground
from parabola.physics.iterative.stages import (
    ACCELERATE,
    DONE,
    LED,
    MOVE,
    OFFERED,
    PLAN_INTS,
    PLAN_SUBSTEP,
    REBOUND,
    RELAX,
    REPEAT_CHANGE,
    SETTING_CONTACT_SPRING,
    SETTING_H,
    SETTING_LAST,
    SETTING_LINK_SPRING,
    SETTING_SMOOTH,
    SOLVE,
    TAKEN,
    WARM_START,
    run_stages,
)
from parabola.physics.iterative.storage import (
    Crowd,
    read_pose,
    read_velocity,
    soft_constraint,
    write_velocity,
)
from parabola.physics.iterative.tiles import cut_into_tiles
from parabola.physics.state.body_state import OVERALL, PER_AXIS, BodyState
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import (
    CONTACT_DAMPING,
    CONTACT_RADIANS,
    JOINT_DAMPING,
    JOINT_RADIANS,
    TINY,
)

# With fewer manifolds and links, a second thread costs more than it saves.
SHARED_ITEMS: Final = 1500
# With fewer stages times items, wider vectors do not repay a call into another extension.
WIDE_WORK: Final = 500


def prepare_batches(crowd: Crowd) -> None:
    slots = len(crowd.bodies)
    pack_ground(crowd, 0)
    pack_ground(crowd, slots + 1)
    cut_into_tiles(crowd.tiles, slots, crowd.manifold_count + len(crowd.linked))
    make_batches(
        crowd.contact_batches, crowd.items, crowd.manifold_count, crowd.tiles, CONTACT_BATCH_DOUBLES
    )
    make_batches(
        crowd.link_batches, crowd.link_items, len(crowd.linked), crowd.tiles, LINK_BATCH_DOUBLES
    )
    room = len(crowd.contact_batches.lanes) // CONTACT_BATCH_DOUBLES
    if len(crowd.notes) < NOTE_BATCH_DOUBLES * room:
        crowd.notes = aligned_doubles(NOTE_BATCH_DOUBLES * room)


def may_share(crowd: Crowd) -> bool:
    """Whether it is large enough for a second thread."""
    return crowd.manifold_count + len(crowd.linked) >= SHARED_ITEMS


def is_smooth(crowd: Crowd) -> bool:
    return not crowd.flags & (IS_TURNING | IS_ROUGH)


def run_substeps(world: WorldState, crowd: Crowd, count: int) -> None:
    h = crowd.settings[SETTING_H] = world.span / count
    crowd.settings[SETTING_LAST] = count - 1.0
    crowd.settings[SETTING_SMOOTH] = 1.0 if is_smooth(crowd) else 0.0
    # The springs stiffen smoothly with world.substeps, though their count goes up by whole numbers.
    firmness = min(world.substeps * h / world.dt, 1.0)
    _set_spring(crowd, SETTING_CONTACT_SPRING, firmness * CONTACT_RADIANS, CONTACT_DAMPING)
    _set_spring(crowd, SETTING_LINK_SPRING, firmness * JOINT_RADIANS, JOINT_DAMPING)
    if len(crowd.joints) + len(crowd.governed) + len(crowd.rolling):
        _run_with_rows(world, crowd, count, h, firmness * JOINT_RADIANS)
        return

    if len(crowd.plan) < 2 * PLAN_INTS * (count + 1):
        crowd.plan = ints(2 * PLAN_INTS * (count + 1))
    stages = _plan_stage(crowd, 0, ACCELERATE | WARM_START, 0)
    for substep in range(count):
        stages = _plan_stage(crowd, stages, SOLVE | (REPEAT_CHANGE if substep else 0), substep)
        stages = _plan_stage(crowd, stages, MOVE | RELAX, substep)
    if crowd.bounce > 0.0:
        stages = _plan_stage(crowd, stages, REBOUND, count)
    _follow_plan(crowd, stages, crowd.workers)


def _set_spring(crowd: Crowd, at: int, radians: float, damping: float) -> None:
    rate, share, leak = soft_constraint(crowd.settings[SETTING_H], radians, damping)
    crowd.settings[at], crowd.settings[at + 1], crowd.settings[at + 2] = rate, share, leak


def _plan_stage(crowd: Crowd, stages: int, phases: int, substep: int) -> int:
    crowd.plan[PLAN_INTS * stages], crowd.plan[PLAN_INTS * stages + PLAN_SUBSTEP] = phases, substep
    return stages + 1


def _follow_plan(crowd: Crowd, stages: int, workers: int) -> None:
    crowd.signals[OFFERED] = crowd.signals[TAKEN] = crowd.signals[DONE] = crowd.signals[LED] = 0
    contacts, links = crowd.contact_batches, crowd.link_batches
    if stages * (crowd.manifold_count + len(crowd.linked)) < WIDE_WORK:
        run_stages(
            crowd.plan, stages, crowd.signals, crowd.settings, crowd.motion,
            crowd.drives, crowd.tiles.regions, contacts.index, contacts.lanes, crowd.notes,
            crowd.kept.numbers, crowd.links, links.index, links.lanes,
        )  # fmt: skip
        return
    job = partial(
        loader.widest("physics.iterative.stages").run_stages, crowd.plan, stages, crowd.signals,
        crowd.settings, crowd.motion, crowd.drives, crowd.tiles.regions, contacts.index,
        contacts.lanes, crowd.notes, crowd.kept.numbers, crowd.links, links.index, links.lanes,
    )  # fmt: skip
    run_all([job] * workers, workers)


def _run_stage(crowd: Crowd, phases: int, substep: int) -> None:
    _follow_plan(crowd, _plan_stage(crowd, 0, phases, substep), 1)


def _run_with_rows(world: WorldState, crowd: Crowd, count: int, h: float, radians: float) -> None:
    """The same substeps, with what is not on arrays solved between the stages."""
    warm_joints(crowd, h)
    for row in crowd.rolling:
        row.push *= h
    for substep in range(count):
        _run_stage(crowd, ACCELERATE, substep)
        for body in crowd.governed:
            _govern(world, crowd, body, h)
        if len(crowd.joints):
            rebuild_joints(world, crowd, substep * h, h)
            push_joints(crowd)
        resist_rolling(crowd, True)
        _run_stage(crowd, WARM_START, substep)
        _run_stage(crowd, SOLVE, substep)
        resist_rolling(crowd, False)
        if len(crowd.joints):
            solve_joints(crowd, h, radians)
        _run_stage(crowd, MOVE | RELAX, substep)
        if len(crowd.joints):
            solve_joints(crowd, h, 0.0)
    if crowd.bounce > 0.0:
        _run_stage(crowd, REBOUND, count)


def _govern(world: WorldState, crowd: Crowd, body: BodyState, h: float) -> None:
    read_velocity(crowd, body)
    if body.held and body.turns:
        read_pose(crowd, body)
        body.svx, body.svy, body.sw = body.ux, body.uy, body.uw
        free_acceleration(world, body)
        pack_acceleration(world, crowd, body)
    own_vx, own_vy = body.vx, body.vy
    body.vx, body.vy = body.ux, body.uy
    if body.brake == PER_AXIS:
        body.vx = sign(body.vx) * max(abs(body.vx) - body.brake_x * h, 0.0)
        body.vy = sign(body.vy) * max(abs(body.vy) - body.brake_y * h, 0.0)
    elif body.brake == OVERALL:
        kept = max(1.0 - body.brake_x * h / max(norm(body.vx, body.vy), TINY), 0.0)
        body.vx, body.vy = kept * body.vx, kept * body.vy
    limit_speed(body)
    body.ux, body.uy, body.vx, body.vy = body.vx, body.vy, own_vx, own_vy
    write_velocity(crowd, body)
