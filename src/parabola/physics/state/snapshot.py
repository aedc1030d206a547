"""Saving and restoring all the state that affects the future, which the records' structs list."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Final

from parabola.native.structs import pack, pack_all, unpack, unpack_all
from parabola.physics.state.body_state import BodyState, Motion, RareSettings, Settings
from parabola.physics.state.constraint_state import Constraint, SavedConstraint, index_loads
from parabola.physics.state.joint_state import JointState, SavedJoint
from parabola.physics.state.world_state import SavedWorld, WorldState, resize
from parabola.physics.swarms.storage import SavedSwarm, SwarmState

SWARM_ARRAYS: Final = ("x", "y", "vx", "vy", "born", "perch", "older", "newer")


@dataclass(slots=True, eq=False)
class WorldSnapshot:
    world: WorldState
    values: Any
    bodies: list[BodyState]
    motions: Any
    settings: list[Any]  # each is shared with other snapshots, until it changes
    constraints: list[Constraint]
    constraint_values: Any
    joints: list[JointState]
    joint_values: Any
    ends: list[Any]  # of each joint, which `combine` may change
    walkers: list[Any]
    swarms: list[Any]
    nbytes: int


def settings_of(body: BodyState) -> Any:
    if body.saved is None:
        body.saved = pack(Settings, body), pack(RareSettings, body)
    return body.saved


def adopt_settings(body: BodyState, settings: Any) -> None:
    if body.saved is not settings:
        unpack(Settings, body, settings[0])
        unpack(RareSettings, body, settings[1])
        body.saved = settings


def save_body(body: BodyState) -> Any:
    return body, pack(Motion, body), settings_of(body)


def restore_body(record: Any) -> None:
    body: BodyState
    body, motion, settings = record
    unpack(Motion, body, motion)
    adopt_settings(body, settings)


def save_constraint(constraint: Constraint) -> Any:
    joint = constraint.joint
    of_joint = None if joint is None else pack(SavedJoint, joint)
    return constraint, pack(SavedConstraint, constraint), of_joint


def restore_constraint(record: Any) -> None:
    constraint: Constraint
    constraint, values, of_joint = record
    unpack(SavedConstraint, constraint, values)
    joint = constraint.joint
    if joint is not None:
        unpack(SavedJoint, joint, of_joint)


def save(world: WorldState, with_swarms: bool) -> WorldSnapshot:
    bodies: list[BodyState] = list(world.bodies)
    constraints: list[Constraint] = []
    joints: list[JointState] = []
    for body in bodies:
        for constraint in body.constraints:
            if constraint.a is body or constraint.a.id == 0:
                constraints.append(constraint)
                joint = constraint.joint
                if joint is not None:
                    joints.append(joint)
    nbytes = (
        800
        + 700 * len(bodies)
        + 400 * len(constraints)
        + 300 * len(joints)
        + 10 * len(world.manifolds.numbers)
        + 100 * len(world.hits.pairs)
    )
    for land in world.terrains:
        shape = land.shape
        if shape is not None and not land.is_static:  # It may be a new one.
            nbytes += 300 * len(shape.colliders)
    swarms = []
    if with_swarms:
        swarm: SwarmState
        for swarm in world.swarms:
            bodies.append(swarm.pattern)
            arrays = [bytes(view) for view in living_arrays(swarm)]
            swarms.append((swarm, pack(SavedSwarm, swarm), arrays))
            nbytes += 1200 + 52 * swarm.count
    return WorldSnapshot(
        world,
        pack(SavedWorld, world),
        bodies,
        pack_all(Motion, bodies),
        [settings_of(body) for body in bodies],
        constraints,
        pack_all(SavedConstraint, constraints),
        joints,
        pack_all(SavedJoint, joints),
        [(each, each.a, each.b) for each in world.joints],
        [(walker, walker._gait) for walker in world.walkers],
        swarms,
        nbytes,
    )


def living_arrays(swarm: SwarmState) -> list[Any]:
    return [memoryview(getattr(swarm, name))[: swarm.count] for name in SWARM_ARRAYS]


def restore(saved: WorldSnapshot) -> None:
    world = saved.world
    for body in world.bodies:
        body.alive = False
    for constraint in world.joints:
        constraint.alive = False
    unpack(SavedWorld, world, saved.values)
    resize(world, world.width, world.height)
    world.gas.forget()
    unpack_all(Motion, saved.bodies, saved.motions)
    for index, body in enumerate(saved.bodies):
        adopt_settings(body, saved.settings[index])
    unpack_all(SavedConstraint, saved.constraints, saved.constraint_values)
    unpack_all(SavedJoint, saved.joints, saved.joint_values)
    for constraint, a, b in saved.ends:
        constraint.a, constraint.b = a, b
    index_loads(world.bodies)
    for walker, state in saved.walkers:
        walker._gait = state
    swarm: SwarmState
    for swarm, state, arrays in saved.swarms:
        unpack(SavedSwarm, swarm, state)
        for view, content in zip(living_arrays(swarm), arrays, strict=True):
            view.cast("B")[:] = content
