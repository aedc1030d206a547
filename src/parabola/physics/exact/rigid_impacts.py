"""Readying an island where things turn for its next path: impacts, drift and forces."""

from __future__ import annotations

from math import inf

from parabola.physics.collision.distance import still_speed
from parabola.physics.dynamics.breaking import break_joints
from parabola.physics.dynamics.forces import apply_forces
from parabola.physics.dynamics.rows import (
    DRIFT,
    IMPACT,
    LIMIT_ROW,
    MOTOR_ROW,
    Row,
    add_push,
    excess,
    rate_of,
    sampled_rate,
)
from parabola.physics.exact.contact_solver import govern_island, solve_with_brakes
from parabola.physics.exact.position_solver import correct_positions, skins_of_error
from parabola.physics.exact.rigid_solver import (
    drop_struck_contacts,
    keep_solved_velocities,
    loose_speed,
    needs_impact,
    observe_island,
    release_rows,
    remove_drift,
    write_force_rows,
    write_velocity_rows,
)
from parabola.physics.state.constraint_state import WELD
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import (
    REBOUND_STEP,
    ROCKING_PULL,
    SHORTEST_HOP,
    SHORTEST_ROCK,
    STILL_ACCELERATION,
    TRIMMED_SKINS,
)


def solve_rigid_impact(world: WorldState) -> bool:
    """Changes the loaded island's velocities so that every constraint holds. False if none do.

    Newton's law of restitution can create energy where friction acts off centre. Rebounds are
    then cut down until it does not.
    """
    share = 1.0
    while True:
        solved = _solve_afresh(world, share)
        if solved and not _end_rocking(world):
            solved = _solve_afresh(world, share)
        if solved and break_joints(world, world.solver.rows, 1.0 / world.dt):
            continue
        rebounds = False
        for row in world.solver.rows:
            rebounds = rebounds or (row.role <= LIMIT_ROW and row.target > 0.0)
        if not rebounds or (solved and not _gains_energy(world)):
            break
        share = share - REBOUND_STEP if share > 1.5 * REBOUND_STEP else 0.0
    for constraint in world.island_constraints:
        constraint.rebound, constraint.fresh = 0.0, False
    solved = solved and not _tears_weld(world)
    if solved:
        keep_solved_velocities(world)
    return solved


def _tears_weld(world: WorldState) -> bool:
    """Whether a crush has overruled what holds a stuck body, which no sweep keeps from its host.

    The solver leaves out a joint's row that repeats others, even if it is at odds with them.
    """
    for row in world.solver.rows:
        constraint = row.constraint
        stuck = constraint is not None and constraint.kind == WELD and row.redundant
        if stuck and constraint is not None and abs(excess(row)) > loose_speed(world, constraint):
            return True
    return False


def _solve_afresh(world: WorldState, share: float) -> bool:
    write_velocity_rows(world, IMPACT)
    for row in world.solver.rows:
        if row.role <= LIMIT_ROW:
            row.target = share * _rebound_of(world, row)
    return world.solver.solve()


def _rebound_of(world: WorldState, row: Row) -> float:
    constraint = row.constraint
    if constraint is None:
        return 0.0
    joint = constraint.joint
    if joint is None:
        return constraint.rebound
    rebound = -joint.bounce * sampled_rate(row)
    return rebound if rebound > _hop_speed(world, row, SHORTEST_HOP) else 0.0


def _hop_speed(world: WorldState, row: Row, ticks: float) -> float:
    """The speed of a hop that would last this long."""
    return 0.5 * ticks * world.dt * max(row.a.pull, row.b.pull)


def _end_rocking(world: WorldState) -> bool:
    """Keeps down what would lift for only a moment. A box would otherwise rock without end.

    False if that cannot be done gently, and the velocities are then of no use.
    """
    held: list[Row] = []
    fastest = 0.0
    for row in world.solver.rows:
        if row.role <= LIMIT_ROW and row.target == 0.0 and row.push == 0.0:
            lifting, slow = excess(row), still_speed(row.a, row.b, world.dt)
            if slow < lifting <= _hop_speed(world, row, SHORTEST_ROCK):
                row.low, fastest = -inf, max(fastest, lifting)
                held.append(row)
    if len(held) == 0:
        return True
    for row in world.solver.rows:
        add_push(row, -row.push)
    gentle = world.solver.solve()
    for row in held:
        gentle = gentle and -row.push * row.weight <= ROCKING_PULL * fastest
        row.low = 0.0
    # A wheel that rolls through a shallow dip also lifts slowly, and holding it would stop it dead.
    return gentle


def _gains_energy(world: WorldState) -> bool:
    work = size = 0.0
    for row in world.solver.rows:
        if row.role != MOTOR_ROW:
            before = sampled_rate(row)
            work += row.push * (before + rate_of(row))
            size += abs(row.push * before)
            if row.role <= LIMIT_ROW and row.target > 0.0:
                # A bounce above 1 is meant to add this much.
                work -= row.push * max(_rebound_of(world, row) + before, 0.0)
    return work > STILL_ACCELERATION * size


def settle_rigid(world: WorldState, time: float) -> bool:
    """Makes the island agree with its constraints and limits. False if it is being crushed."""
    govern_island(world, time)
    if len(world.island_constraints) == 0:
        return True
    observe_island(world)
    drop_struck_contacts(world)
    write_velocity_rows(world, DRIFT)
    if skins_of_error(world) > TRIMMED_SKINS:
        correct_positions(world, time)
        observe_island(world)
        write_velocity_rows(world, DRIFT)
    if needs_impact(world):
        if not solve_rigid_impact(world):
            return False
        observe_island(world)
        write_velocity_rows(world, DRIFT)
    remove_drift(world)
    govern_island(world, time)
    return True


def find_rigid_forces(world: WorldState, time: float) -> bool:
    """Leaves the island's accelerations in the s fields, and its rows ready for the path."""
    while True:
        write_force_rows(world)
        if not solve_with_brakes(world, time):
            return False
        if not release_rows(world):
            return True
        apply_forces(world, time)
