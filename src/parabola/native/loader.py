"""Puts the compiled core in place of its source, where it was built.

The build joins MODULES into one extension. Importing any of them then gives that extension, so the
rest of the package never knows which it has.
"""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any, Final

# In the order of their imports, and by their names within the package.
MODULES: Final = (
    "common.trig",
    "common.vec",
    "common.validation",
    "common.strict_attributes",
    "native.buffers",
    "physics.tolerances",
    "physics.geometry.colliders",
    "physics.state.body_state",
    "physics.state.joint_state",
    "physics.state.constraint_state",
    "physics.state.kept_layout",
    "physics.state.kept_manifolds",
    "physics.state.path",
    "physics.collision.contact_points",
    "physics.collision.shape_pair",
    "physics.collision.arc_sides",
    "physics.collision.manifold",
    "physics.collision.arc_crossings",
    "physics.collision.distance",
    "physics.collision.filtering",
    "physics.collision.materials",
    "physics.collision.conservative_advancement",
    "physics.collision.time_of_impact",
    "physics.collision.hash_grid",
    "physics.exact.hard_disc_kernels",
    "physics.exact.hard_disc_sweep",
    "physics.exact.hard_discs",
    "physics.exact.event_queue",
    "physics.dynamics.rows",
    "physics.dynamics.band_matrix",
    "physics.exact.active_set_solver",
    "physics.integrators.dormand_prince",
    "physics.queries.trajectory",
    "physics.state.hit_log",
    "physics.state.instant",
    "physics.state.world_state",
    "physics.collision.broad_phase",
    "physics.dynamics.sleeping",
    "physics.dynamics.removal",
    "physics.dynamics.borders",
    "physics.dynamics.kinematics",
    "physics.dynamics.arrivals",
    "physics.dynamics.touches",
    "physics.dynamics.burial",
    "physics.dynamics.ropes",
    "physics.dynamics.joint_rows",
    "physics.dynamics.force_laws",
    "physics.dynamics.forces",
    "physics.dynamics.support",
    "physics.dynamics.ledges",
    "physics.dynamics.spans",
    "physics.collision.move_bounds",
    "physics.dynamics.free_moves",
    "physics.dynamics.glides",
    "physics.dynamics.moves",
    "physics.dynamics.brakes_and_limits",
    "physics.dynamics.islands",
    "physics.dynamics.law_survey",
    "physics.dynamics.barriers",
    "physics.dynamics.depenetration",
    "physics.exact.scheduling",
    "physics.dynamics.walking",
    "physics.dynamics.steps",
    "physics.exact.contact_solver",
    "physics.integrators.step_control",
    "physics.integrators.force_table",
    "physics.dynamics.anchoring",
    "physics.dynamics.breaking",
    "physics.dynamics.contact_rows",
    "physics.exact.rigid_solver",
    "physics.exact.island_integrator",
    "physics.integrators.schoolbook",
    "physics.exact.position_solver",
    "physics.exact.rigid_impacts",
    "physics.exact.wedging",
    "physics.exact.path_planner",
    "physics.exact.span_planner",
    "physics.exact.impacts",
    "physics.exact.hard_disc_impacts",
    "physics.dynamics.constraint_review",
    "physics.swarms.kernel_layout",
    "physics.swarms.integrators",
    "physics.swarms.kernels",
    "physics.swarms.storage",
    "physics.state.snapshot",
    "physics.state.checksum",
    "physics.exact.shape_impacts",
    "physics.exact.event_loop",
    "physics.swarms.kernel_inputs",
    "physics.swarms.step",
    "physics.dynamics.motors",
    "physics.iterative.layout",
    "physics.iterative.batch_kernels",
    "physics.iterative.contact_kernels",
    "physics.iterative.link_kernels",
    "physics.iterative.stages",
    "physics.iterative.radix_sort",
    "physics.iterative.tiles",
    "physics.iterative.colouring",
    "physics.iterative.sweep_and_prune",
    "physics.iterative.manifold_kernels",
    "physics.iterative.pair_kernels",
    "physics.iterative.overlap_kernels",
    "physics.iterative.storage",
    "physics.iterative.members",
    "physics.iterative.barriers",
    "physics.iterative.contact_solver",
    "physics.iterative.plain_pairs",
    "physics.iterative.kept_contacts",
    "physics.iterative.membership",
    "physics.iterative.contact_finder",
    "physics.iterative.links",
    "physics.iterative.joint_solver",
    "physics.iterative.stage_plans",
    "physics.iterative.substeps",
    "physics.iterative.new_heaps",
    "physics.step",
    "physics.queries.aim_solver",
    "physics.api.body_properties",
    "physics.api.rotation_properties",
    "physics.api.body",
    "physics.queries.poses",
    "physics.dynamics.runaways",
    "physics.iterative.loads",
)

# setup.py reads this file on its own, outside the package.
_spec: Final = find_spec("parabola.native._core") if __package__ else None
compiled: Final = _spec is not None
"""Whether the compiled core is in use. Results are the same without it, only slower."""
# The builds of the kernels that this processor can run, beside the core's.
_wide: list[str] = []

if _spec is not None and _spec.loader is not None:
    _core = module_from_spec(_spec)
    # Registered before it runs, since modules that it imports may import parts of it.
    sys.modules.update({f"parabola.{name}": _core for name in ("native._core", *MODULES)})
    _spec.loader.exec_module(_core)
    _wide = list(filter(find_spec, (f"parabola.native._kernels_{x}" for x in _core.vector_sets())))


def widest(name: str) -> Any:
    """The build of a module of kernels that suits this processor."""
    return import_module(_wide[-1] if _wide else f"parabola.{name}")
