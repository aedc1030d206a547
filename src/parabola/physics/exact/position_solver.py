"""Moving an island that turns back onto its constraints, without giving it speed."""

from __future__ import annotations

from parabola.common.trig import DEGREES_PER_RADIAN, cos_sin
from parabola.physics.collision.shape_pair import shape_skin
from parabola.physics.dynamics.barriers import clip_shift, may_cross
from parabola.physics.dynamics.contact_rows import measure_contact
from parabola.physics.dynamics.depenetration import confine, note_overlap
from parabola.physics.dynamics.islands import load_island
from parabola.physics.dynamics.ropes import follow_headings
from parabola.physics.dynamics.rows import BINDING_ROW, LIMIT_ROW, NORMAL_ROW, POSITIONS, weight_of
from parabola.physics.exact.rigid_solver import (
    has_drifted_through,
    joint_skin,
    observe_constraint,
    write_island_rows,
)
from parabola.physics.state.body_state import BodyState, contact_size, thickness_of
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import (
    ASSEMBLY_ROUNDS,
    DEEP_OVERLAP,
    LARGEST_CORRECTION,
    LOOSENESS,
    TRIMMED_SKINS,
)


def skins_of_error(world: WorldState) -> float:
    """How far the worst row is from holding. Deep overlaps are left to be eased apart."""
    worst = 0.0
    for row in world.solver.rows:
        a, b, constraint = row.a, row.b, row.constraint
        if constraint is None or row.role not in (NORMAL_ROW, LIMIT_ROW, BINDING_ROW):
            continue
        joint = constraint.joint
        if joint is not None:
            follow_headings(joint, row)
            one_way = row.role == LIMIT_ROW and joint.low < joint.high
            error = -row.error if one_way else abs(row.error)
            if weight_of(row) > 0.0:
                worst = max(worst, error / joint_skin(constraint, joint))
        elif -row.error > DEEP_OVERLAP * contact_size(a, b) + LOOSENESS * shape_skin(a, b):
            note_overlap(world, a, b, constraint.offset_x, constraint.offset_y)
            row.target = 0.0
        else:
            worst = max(worst, -row.error / shape_skin(a, b))
    return worst


def correct_positions(world: WorldState, time: float) -> None:
    """Newton's method on the rows' errors.

    After a step that is one round, for the integrator's drift. It is more after a body was put
    elsewhere by hand, and nothing is then dragged through anything fixed.
    """
    _undo_crossings(world, time)
    for _ in range(ASSEMBLY_ROUNDS):
        world.solver.rows.clear()
        write_island_rows(world, POSITIONS)
        worst = skins_of_error(world)
        for row in world.solver.rows:
            row.a.ux = row.a.uy = row.a.uw = row.b.ux = row.b.uy = row.b.uw = 0.0
        for body in world.island:
            body.ux = body.uy = body.uw = 0.0
        if worst <= TRIMMED_SKINS or not world.solver.solve():
            return
        turn = 0.0
        for body in world.island:
            turn = max(turn, abs(body.uw))
            if body.t0 != 0.0 and worst > LOOSENESS and _is_far(body, body.ux, body.uy):
                # Only as a span begins can a move be kept out of fixed things that move.
                return
        # Far from the answer, a row's straight line says little about a turn.
        share = min(LARGEST_CORRECTION / turn, 1.0) if turn > 0.0 else 1.0
        for body in world.island:
            _shift(world, body, share, worst > LOOSENESS)
        load_island(world, time)
        if worst <= LOOSENESS:
            return
        for constraint in world.island_constraints:
            if constraint.alive and constraint.joint is not None:
                observe_constraint(world, constraint)


def _undo_crossings(world: WorldState, time: float) -> None:
    """These moves are not swept, as a sweep would keep the body on the wrong side."""
    for contact in world.island_constraints:
        point = contact.point
        if contact.alive and point is not None and has_drifted_through(contact, point):
            measure_contact(contact, point)
            contact.a.x -= min(point.distance, 0.0) * point.nx
            contact.a.y -= min(point.distance, 0.0) * point.ny
            load_island(world, time)


def _is_far(body: BodyState, dx: float, dy: float) -> bool:
    return abs(dx) + abs(dy) > DEEP_OVERLAP * thickness_of(body)


def _shift(world: WorldState, body: BodyState, share: float, assembling: bool) -> None:
    dx, dy, turn = share * body.ux, share * body.uy, share * body.uw
    passes_mover = world.fixed_speed > 0.0 and abs(dx) + abs(dy) > body.min_extent
    if passes_mover or (_is_far(body, dx, dy) and body.t0 == 0.0):
        dx, dy = confine(world, body, dx, dy, 0.0)
    if assembling or may_cross(body, dx, dy, turn):
        # Joints that cannot hold ask for small moves without end. Even drift is enough for a point.
        dx, dy, clear = clip_shift(world, body, dx, dy, turn)
        if not clear:
            return
    body.x += dx
    body.y += dy
    if turn != 0.0:
        body.angle += turn * DEGREES_PER_RADIAN
        body.cosine, body.sine = cos_sin(body.angle)
