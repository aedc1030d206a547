"""Ground that can be dug, as users see it."""

from __future__ import annotations

from parabola.common.validation import pair, positive
from parabola.common.vec import Vec, VecLike
from parabola.physics.api.body import Body
from parabola.physics.api.body_properties import changing
from parabola.physics.collision.shape_pair import shape_of
from parabola.physics.dynamics.burial import in_frame_of
from parabola.physics.dynamics.sleeping import wake
from parabola.physics.dynamics.touches import are_within
from parabola.physics.geometry.regions import Region
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.constraint_state import CONTACT, WELD, disconnect, loads_on
from parabola.physics.state.world_state import WorldState
from parabola.physics.swarms.kernel_layout import FLYING
from parabola.physics.tolerances import LOOSENESS, SLIVER


class Terrain(Body):
    """Fixed ground that can be dug. Made by `World.add_terrain`.

    >>> from parabola.physics import World
    >>> land = World().add_terrain([(0, 0), (16, 0), (16, 3), (0, 3)])
    >>> land.carve((8, 3), 2)
    True
    >>> round(land.area, 3)
    41.717
    """

    __slots__ = ()

    @property
    def area(self) -> float:
        """How much ground is left."""
        return _region_of(self._state).area if self.alive else 0.0

    @property
    def points(self) -> list[Vec]:
        """Places along its surface, and round its caves and islands."""
        loops = _region_of(self._state).outlines
        return [self.to_world(point) for loop in loops for point in loop]

    def carve(self, pos: VecLike, radius: float) -> bool:
        """Dig out a disc, and say whether any ground was there. With none left, it is removed."""
        self._world._refuse_in_field()
        state, place, radius = self._state, pair("pos", pos), positive("radius", radius)
        centre, old = Vec(*in_frame_of(state, *place)), shape_of(state)
        region = old.region.without(centre, radius) if self.alive else old.region
        if region is old.region:
            return False
        if not region.loops:
            self.remove()
            return True
        shape = region.shape()
        shape.backdrop = old.backdrop and old.backdrop.without(centre, radius)
        changing(self).shape = shape
        _release(self._world_state, state, place, radius)
        return True


def _region_of(state: BodyState) -> Region:
    region: Region = shape_of(state).region
    return region


def _release(world: WorldState, land: BodyState, centre: Vec, radius: float) -> None:
    """Lets go of whatever rested on, or was stuck in, the ground that has gone."""
    remaining = set(shape_of(land).colliders)
    for load in loads_on(land):
        point, body = load.point, load.a
        if load.kind > WELD or (point is not None and {point.own, point.other} & remaining):
            continue
        wake(world, body)
        if not are_within(world, body, land, False, LOOSENESS) or (
            body.crowded and load.kind == CONTACT
        ):
            disconnect(load)
        else:
            load.point = None  # The solver finds it afresh.
    for swarm in world.swarms:
        reach = radius * (1.0 + SLIVER) + swarm.pattern.radius
        for member in range(swarm.count if swarm.perched else 0):
            stuck = swarm.perch[member] == land.id
            if stuck and centre.distance_to((swarm.x[member], swarm.y[member])) <= reach:
                swarm.perch[member] = FLYING
