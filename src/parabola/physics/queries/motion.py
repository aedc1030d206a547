"""A body's motion at times to come, read off its path, so that they need not fall on ticks."""

from collections.abc import Callable, Sequence
from math import inf

from parabola.physics.queries.prediction import MOST_TICKS_AHEAD, run_ahead
from parabola.physics.queries.trajectory import Trajectory
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.world_state import WorldState

Motion = tuple[float, ...]
"""x, y, vx, vy, ax, ay, angle and spin."""


def motion_ahead(world: WorldState, body: BodyState, times: Sequence[float]) -> list[Motion]:
    """At each of these seconds from now. A body that vanishes stays where it was last."""
    last = max(times, default=0.0)
    if last / world.dt >= MOST_TICKS_AHEAD:
        raise ValueError(
            f"{last:g} seconds is more than {MOST_TICKS_AHEAD:,} ticks. If those times are not in "
            "seconds, put their unit in the heading; otherwise give the World a longer dt."
        )
    trajectory = run_ahead(world, [body], int(last / world.dt) + 1)[0][0]
    return _read(trajectory, body, _pose(body), times)


def motion_through(
    world: WorldState, wanted: Sequence[tuple[BodyState, Sequence[float]]], step: Callable[[], None]
) -> list[list[Motion]]:
    """Has `step` run a tick, and gives each body's motion at those seconds into it."""
    poses = [_pose(body) for body, _ in wanted]
    for body, _ in wanted:
        body.trajectory, body.coasted = Trajectory(world.ticks * world.dt), False
    try:
        step()
        return [
            _read(body.trajectory, body, pose, times)
            for (body, times), pose in zip(wanted, poses, strict=True)
        ]
    finally:
        for body, _ in wanted:
            body.trajectory = None


def _pose(body: BodyState) -> Motion:
    return body.x, body.y, 0.0, 0.0, 0.0, 0.0, body.angle, 0.0


def _read(
    trajectory: Trajectory, body: BodyState, still: Motion, times: Sequence[float]
) -> list[Motion]:
    begins = trajectory.start_of_piece(0) if trajectory.count else inf
    motions = [trajectory.motion_at(time) if time >= begins else still for time in times]
    if body.turns:
        return motions
    return [
        (*motion[:6], still[6] + body.spin * time, body.spin)
        for motion, time in zip(motions, times, strict=True)
    ]
