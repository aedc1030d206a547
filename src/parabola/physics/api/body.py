"""A body as users see it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, Never

from parabola.common.trig import DEGREES_PER_RADIAN, RADIANS_PER_DEGREE
from parabola.common.validation import flag, non_negative, number, pair, positive, xy_of
from parabola.common.vec import Vec, VecLike, norm, vec
from parabola.physics.api.body_properties import BodyProperties, changing, disturb, restyle
from parabola.physics.api.rotation_properties import RotationProperties, update_turning
from parabola.physics.collision.shape_pair import shape_of
from parabola.physics.dynamics.force_laws import ONLY_READ, as_asked, time_now
from parabola.physics.dynamics.kinematics import angle_matters, turn_to
from parabola.physics.dynamics.ledges import set_out
from parabola.physics.dynamics.moves import note_move, shift_move
from parabola.physics.dynamics.removal import detach, remove_body
from parabola.physics.dynamics.sleeping import wake
from parabola.physics.dynamics.support import ground_of
from parabola.physics.dynamics.touches import touched_by
from parabola.physics.state.body_state import (
    BodyState,
    follow_angle,
    measure_reach,
)
from parabola.physics.state.constraint_state import WELD, disconnect, partner
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import CORE_FALL_TIME

# Being put this share of the world's size away breaks a body's trail.
BREAKS_TRAIL: Final = 0.1

if TYPE_CHECKING:
    from collections.abc import Callable

    from parabola.physics.api.anchor import Anchor
    from parabola.physics.api.force import Force
    from parabola.physics.queries.applied_forces import AppliedForce
    from parabola.physics.queries.prediction import Path
    from parabola.world import World


def _cube_root(value: float) -> float:
    root = 1.0
    while root * root * root < value:
        root *= 16.0
    while root * root * root > 4096.0 * value:
        root /= 16.0
    for _ in range(14):
        root = (2.0 * root + value / (root * root)) / 3.0
    return root


def size_core(planet: BodyState, dt: float) -> None:
    """Inside its core a planet's pull falls off, so that it is finite everywhere."""
    fall = CORE_FALL_TIME * dt
    radius = max(0.5 * planet.radius, _cube_root(planet.gm * fall * fall))
    planet.core = radius * radius
    planet.tangible = planet.radius > 0.0


def _refuse_in_law(world: WorldState) -> None:
    if world.asking:
        raise RuntimeError(ONLY_READ)


def _moving(body: Body) -> BodyState:
    """The body, about to be placed or sped by hand, which tears it off what it is stuck to."""
    state: BodyState = body._state
    _refuse_in_law(body._world_state)
    disturb(body._world_state, state)
    if not state.fixed:
        for index in range(len(state.constraints) - 1, -1, -1):
            constraint = state.constraints[index]
            if constraint.kind == WELD and (state.stuck or partner(constraint, state).fixed):
                wake(body._world_state, state)
                disconnect(constraint)
    return state


def _place(body: Body, x: float, y: float) -> None:
    state = _moving(body)
    # This decides only how it is drawn. moves.py decides what it meets.
    world: WorldState = body._world_state
    if abs(x - state.x) + abs(y - state.y) > BREAKS_TRAIL * (world.width + world.height):
        state.jumps += 1
    note_move(world, state)
    state.previous_x += x - state.x
    state.previous_y += y - state.y
    state.x, state.y = x, y


def _speed_up(body: Body, vx: float, vy: float) -> None:
    state: BodyState = body._state
    if state.shuttle is not None:
        raise ValueError("A ledge with a path steers itself. Set its speed instead of its vel.")
    if vx != state.vx or vy != state.vy or state.stuck:
        _moving(body)
        state.vx, state.vy = vx, vy


class Body(RotationProperties):
    """A ball, box, polygon, wall, track or any other thing. A World's add_ methods make them.

    Every option of those methods is also an attribute that can be set at any time.
    """

    __slots__ = ("_data", "_shape")

    _data: Any
    _shape: str

    def __init__(
        self, world: Any = None, state: Any = None, shape: str = "", *extra: Never, **unknown: Never
    ) -> None:
        if not isinstance(state, BodyState):
            raise TypeError("Make a body with world.add_ball(...), world.add_box(...) and so on.")
        BodyProperties.__init__(self, world, state)
        self._shape, self._data = shape, None

    def __repr__(self) -> str:
        name = self.label or self.tag
        named = f" {name!r}" if name else ""
        return f"<{self._shape}{named} {f'at {self.pos:.6g}' if self.alive else 'removed'}>"

    def _reshaped(self) -> None:
        state: BodyState = self._state
        update_turning(state)
        if state.gm != 0.0:
            size_core(state, self._world_state.dt)

    @property
    def id(self) -> int:
        """A number that no other body of this world has."""
        state: BodyState = self._state
        return state.id

    @property
    def world(self) -> World:
        """The world that it was added to."""
        world: World = self._world
        return world

    @property
    def shape(self) -> str:
        """Its kind: ball, box, wall, ledge, planet, polygon, arc, track, terrain or combined."""
        return self._shape

    @property
    def text(self) -> str | None:
        """Words or a number, written upright on its middle and sized to fit."""
        return self._look.text

    @text.setter
    def text(self, value: object) -> None:
        restyle(self, "text", None if value is None else str(value))

    @property
    def data(self) -> Any:
        """Values of your own, as in `pig.data.hp = 3`. They rewind, and outlast the body.

        Setting it to a dict replaces them all.
        """
        if self._data is None:
            self._data = self._world._new_data(self)
        return self._data

    @data.setter
    def data(self, value: Any) -> None:
        self._world._set_data(self, value)

    @property
    def alive(self) -> bool:
        """False once it has been removed."""
        state: BodyState = self._state
        return state.alive

    @property
    def age(self) -> float:
        """Seconds since it was added."""
        return time_now(self._world_state) - self._state.born

    @property
    def pos(self) -> Vec:
        """Its centre. A change shorter than the body is a move, which stops at solids or pushes."""
        state = as_asked(self._world_state, self._state)
        return vec(state.x, state.y)

    @pos.setter
    def pos(self, value: VecLike) -> None:
        x, y = xy_of("pos", value)
        _place(self, x, y)

    @property
    def x(self) -> float:
        """How far right its centre is."""
        state = as_asked(self._world_state, self._state)
        return state.x

    @x.setter
    def x(self, value: float) -> None:
        state: BodyState = self._state
        _place(self, number("x", value), state.y)

    @property
    def y(self) -> float:
        """How far up its centre is."""
        state = as_asked(self._world_state, self._state)
        return state.y

    @y.setter
    def y(self, value: float) -> None:
        state: BodyState = self._state
        _place(self, state.x, number("y", value))

    @property
    def vel(self) -> Vec:
        """Its velocity."""
        state = as_asked(self._world_state, self._state)
        return vec(state.vx, state.vy)

    @vel.setter
    def vel(self, value: VecLike) -> None:
        vx, vy = xy_of("vel", value)
        _speed_up(self, vx, vy)

    @property
    def vx(self) -> float:
        """Its velocity to the right."""
        state = as_asked(self._world_state, self._state)
        return state.vx

    @vx.setter
    def vx(self, value: float) -> None:
        state: BodyState = self._state
        _speed_up(self, number("vx", value), state.vy)

    @property
    def vy(self) -> float:
        """Its velocity upwards."""
        state = as_asked(self._world_state, self._state)
        return state.vy

    @vy.setter
    def vy(self, value: float) -> None:
        state: BodyState = self._state
        _speed_up(self, state.vx, number("vy", value))

    @property
    def speed(self) -> float:
        """The size of its velocity. Setting it keeps the direction, or a ledge's path."""
        state = as_asked(self._world_state, self._state)
        return norm(state.vx, state.vy)

    @speed.setter
    def speed(self, value: float) -> None:
        state: BodyState = self._state
        speed, old = non_negative("speed", value), norm(state.vx, state.vy)
        if state.shuttle is not None:
            if speed * self._world_state.dt > 8.0 * min([leg[2] for leg in state.shuttle]):
                raise ValueError(
                    f"At speed {speed:g} this ledge would turn more than 8 times a tick. "
                    "Slow it down, or put the points of its path further apart."
                )
            changing(self).pace = speed
            set_out(state)
        elif old > 0.0:
            _speed_up(self, state.vx / old * speed, state.vy / old * speed)
        elif speed > 0.0:
            raise ValueError("A body at rest has no direction to keep. Set its vel instead.")

    @property
    def size(self) -> Vec:
        """A box's width and height, or a wall's length and 0. A ball's is (0, 0): see radius.

        For any other shape, it is that of the upright box round it at angle 0.
        """
        state: BodyState = self._state
        if state.shaped:
            bounds = shape_of(state).tree
            return vec(bounds.right - bounds.left, bounds.top - bounds.bottom)
        return vec(2.0 * state.half_width, 2.0 * state.half_height)

    @size.setter
    def size(self, value: VecLike) -> None:
        if self._shape in ("ball", "planet"):
            raise ValueError(f"A {self._shape} has no size to set. Set its radius instead.")
        if self._state.shaped:
            raise ValueError(
                "A polygon, an arc, a track or terrain cannot be resized. Make a new one."
            )
        width, height = pair("size", value)
        positive("The width in size", width)
        if height != 0.0 or self._shape == "box":
            positive("The height in size", height)
        state = changing(self)
        state.half_width, state.half_height = 0.5 * width, 0.5 * height
        measure_reach(state)

    @property
    def angle(self) -> float:
        """Degrees anticlockwise. Setting it turns the body about its pivot."""
        state = as_asked(self._world_state, self._state)
        return state.angle

    @angle.setter
    def angle(self, value: float) -> None:
        state: BodyState = self._state
        angle = number("angle", value)
        if angle != state.angle:
            if angle_matters(state):
                _refuse_in_law(self._world_state)
                disturb(self._world_state, state)
            x, y = state.x, state.y
            state.previous_angle += angle - state.angle
            turn_to(state, angle)
            state.previous_x += state.x - x
            state.previous_y += state.y - y
            shift_move(state, state.x - x, state.y - y)

    @property
    def spin(self) -> float:
        """Degrees a second, anticlockwise. Contacts change it only if it `rotates`."""
        return as_asked(self._world_state, self._state).spin

    @spin.setter
    def spin(self, value: float) -> None:
        spin = number("spin", value)
        if self._state.turns:
            _refuse_in_law(self._world_state)
        state = changing(self)
        state.spin = spin
        if state.fixed:
            update_turning(state)

    @property
    def pivot(self) -> Vec:
        """The point that it is turned about: an offset from its centre, as it is at angle 0.

        A free body that `rotates` spins about its centre of mass whatever this is: use a hinge.
        """
        state: BodyState = self._state
        return vec(state.pivot_x, state.pivot_y)

    @pivot.setter
    def pivot(self, value: VecLike) -> None:
        x, y = pair("pivot", value)
        state = changing(self)
        state.pivot_x, state.pivot_y = x, y
        if x != 0.0 or y != 0.0 or state.turns:
            follow_angle(state)
            measure_reach(state)

    @property
    def pivot_pos(self) -> Vec:
        """Where its pivot is in the world. Setting it moves the body."""
        return self.pos + self.pivot.rotated(self.angle)

    @pivot_pos.setter
    def pivot_pos(self, value: VecLike) -> None:
        self.pos = pair("pivot_pos", value) - self.pivot.rotated(self.angle)

    @property
    def fixed(self) -> bool:
        """If true, nothing pushes it. It still moves at its vel."""
        state: BodyState = self._state
        return state.fixed

    @fixed.setter
    def fixed(self, value: bool) -> None:
        fixed = flag("fixed", value)
        state: BodyState = self._state
        if state.ledge and not fixed:
            raise ValueError("A ledge is always fixed. For a platform that can fall, use add_box.")
        if self._shape == "terrain" and not fixed:
            raise ValueError("Terrain is always fixed. For a rock that can fall, use add_polygon.")
        if state.shaped and shape_of(state).is_line and not fixed:
            raise ValueError(
                "An arc or a track is always fixed. For one that can move, combine some walls."
            )
        if fixed != state.fixed:
            detach(self._world_state, state, False)
            changing(self).fixed = fixed
            state.asleep = state.crowded = state.carries = False
            state.still_ticks = state.jammed = 0
            update_turning(state)

    @property
    def draggable(self) -> bool:
        """Whether the pointer can pick it up and throw it."""
        state: BodyState = self._state
        return state.draggable

    @draggable.setter
    def draggable(self, value: bool) -> None:
        changing(self).draggable = flag("draggable", value)

    @property
    def one_way(self) -> bool:
        """Whether things pass through a ledge from below and from the side."""
        return self._state.one_way

    @one_way.setter
    def one_way(self, value: bool) -> None:
        if not self._state.ledge:
            raise ValueError(f"Only a ledge can be one_way, not a {self._shape}. Use add_ledge.")
        changing(self).one_way = flag("one_way", value)

    @property
    def gm(self) -> float:
        """A planet's mass times G. It is 0 for any other body."""
        return self._state.gm

    @gm.setter
    def gm(self, value: float) -> None:
        if self._shape != "planet":
            raise ValueError(f"Only a planet pulls, not a {self._shape}. Use add_planet.")
        gm = positive("gm", value)
        state = changing(self)
        state.gm, state.mass = gm, gm / self._world_state.big_g
        self._reshaped()

    @property
    def forces(self) -> dict[str, Vec]:
        """The forces on it now, summed by name: "gravity", "drag", "normal" and so on."""
        forces: dict[str, Vec] = self._world._forces_on(self._state)
        return forces

    @property
    def each_force(self) -> list[AppliedForce]:
        """The forces on it now, one for each cause, with its source and where it acts."""
        forces: list[AppliedForce] = self._world._each_force_on(self._state)
        return forces

    def add_force(
        self,
        fn: Callable[[], VecLike],
        name: str | None = None,
        at: VecLike | Anchor | Callable[[], VecLike] | None = None,
        potential: Callable[[], float] | None = None,
    ) -> Force:
        """Push it with whatever fn() returns, at every instant. It works as a decorator too.

        In there, `world.time` and every body's `pos`, `vel`, `angle` and `spin` are those of the
        instant that is asked about. The force acts on the spot of it that is now `at` that place,
        or else on its centre. `potential()` is its energy, which `world.energy` adds.
        """
        force: Force = self._world._add_force(self, fn, name, at, potential)
        return force

    @property
    def accel(self) -> Vec:
        """Its acceleration now: the sum of its forces over its mass."""
        total = vec(0.0, 0.0)
        for force in self.forces.values():
            total += force
        return total / self._state.mass

    @property
    def kinetic_energy(self) -> float:
        """Half its mass times its speed squared, and the energy of its spin if it rotates."""
        state: BodyState = self._state
        now = as_asked(self._world_state, state)
        spin = now.spin * RADIANS_PER_DEGREE
        turning = 0.5 * state.inertia * spin * spin if state.inverse_inertia > 0.0 else 0.0
        return 0.5 * state.mass * (now.vx * now.vx + now.vy * now.vy) + turning

    @property
    def grounded(self) -> bool:
        """Whether it rests on something within 60 degrees of level, the border included."""
        return ground_of(self._world_state, self._state) is not None

    @property
    def ground(self) -> Body | None:
        """The body that it rests on. None in the air, and on the border."""
        constraint = ground_of(self._world_state, self._state)
        ground: Body | None = None if constraint is None else partner(constraint, self._state).owner
        return ground

    @property
    def touching(self) -> list[Body]:
        """The bodies that it touches now, oldest first, and those with impact="pass" that it is in.

        The border is no body. What it ignores, or is passing through from below, is left out.
        """
        self._world._refuse_in_field()
        return [other.owner for other in touched_by(self._world_state, self._state)]

    def push(self, impulse: VecLike, *extra: Never, at: VecLike | None = None) -> None:
        """Give it a sudden blow: its velocity changes by impulse / mass.

        A blow `at` a point off its centre also changes its spin, if it rotates.
        """
        if extra:
            raise TypeError(
                "push takes one pair, in brackets of its own, and a point by name: "
                "ball.push((3, 4)), or box.push((3, 4), at=(1, 2))."
            )
        x, y = xy_of("impulse", impulse)
        state: BodyState = self._state
        moment = 0.0 if at is None else (pair("at", at) - self.pos).cross((x, y))
        if not state.fixed:
            _speed_up(self, state.vx + x / state.mass, state.vy + y / state.mass)
            if moment != 0.0 and state.turns:
                _moving(self)
                state.spin += moment * state.inverse_inertia * DEGREES_PER_RADIAN

    def to_world(self, offset: VecLike) -> Vec:
        """Where a spot of it is now, given its offset from the centre as it is at angle 0."""
        return self.pos + pair("offset", offset).rotated(self.angle)

    def to_local(self, point: VecLike) -> Vec:
        """The offset that `to_world` would turn into this place."""
        return (pair("point", point) - self.pos).rotated(-self.angle)

    def vel_at(self, point: VecLike) -> Vec:
        """The velocity of the spot of it that is now at this place."""
        free = self._state.turns and not self.fixed
        x, y = pair("point", point) - (self.pos if free else self.pivot_pos)
        return self.vel + vec(-y, x) * (self.spin * RADIANS_PER_DEGREE)

    def anchor(self, point: VecLike) -> Anchor:
        """The spot of it that is now at this place, as an end for a rod, a spring or a rope."""
        anchor: Anchor = self._world._anchor(self, point)
        return anchor

    @property
    def points(self) -> list[Vec]:
        """Where its corners are, or a wall's ends, or points along a curve. A ball has none."""
        state: BodyState = self._state
        shape = shape_of(state)
        if shape.parts:
            cornered = [part.vertices for part in shape.colliders if len(part.vertices) > 1]
            offsets = [(v.x, v.y) for vertices in cornered for v in vertices]
        elif state.shaped:
            offsets = shape.outline
        else:
            x, y = state.half_width, state.half_height
            offsets = [(-x, -y), (x, -y), (x, y), (-x, y)][: 4 if y > 0.0 else 2 if x > 0.0 else 0]
        return [self.to_world(offset) for offset in offsets]

    def remove(self) -> None:
        """Take it out of the world, with its joints. Doing so twice is harmless."""
        self._world._refuse_in_field()
        if self._state.alive:
            remove_body(self._world_state, self._state)

    def predict(self, seconds: float, *, precision: float = 1e-9) -> Path:
        """The path that it will take if nobody interferes. Nothing is changed."""
        if not self.alive:
            raise ValueError("This body has been removed, so it has no path to predict.")
        path: Path = self._world._predict(self._state, seconds, precision)
        return path

    @property
    def _jumps(self) -> int:
        state: BodyState = self._state
        return state.jumps

    @property
    def _held(self) -> bool:
        return self._state.held

    def _pose(self, alpha: float) -> tuple[float, float, float]:
        state: BodyState = self._state
        back: float = 1.0 - alpha
        return (
            state.x - back * (state.x - state.previous_x),
            state.y - back * (state.y - state.previous_y),
            state.angle - back * (state.angle - state.previous_angle),
        )

    def _grab(self, point: VecLike) -> None:
        """Chooses the spot that it will hang from while it is held, if it rotates."""
        state = changing(self)
        state.grab_x, state.grab_y = self.to_local(point)

    def _hold(self, point: VecLike) -> None:
        x, y = pair("point", point)
        if self._state.shuttle is None:
            _moving(self)
            state = changing(self)
            state.held, state.hold_x, state.hold_y = True, x, y

    def _let_go(self, vel: VecLike) -> None:
        if self._state.held:
            changing(self).held = False
            self.vel = (0.0, 0.0) if self._state.fixed else vel
