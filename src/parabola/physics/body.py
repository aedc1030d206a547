"""A body as users see it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Never

from .checks import flag, non_negative, number, pair, positive, xy_of
from .engine import turn_to
from .impacts import detach, mark_dead
from .ledges import set_out
from .mover import (
    WELD,
    Mover,
    is_round,
    measure_reach,
    norm,
    partner,
    unlink,
    wake,
)
from .options import Matter, changing, disturb
from .scene import Scene
from .support import ground_of
from .tolerances import CORE_FALL_TIME
from .trig import cos, sin
from .vec import Vec, VecLike, vec

if TYPE_CHECKING:
    from .lookahead import Path


def _cube_root(value: float) -> float:
    root = 1.0
    while root * root * root < value:
        root *= 16.0
    while root * root * root > 4096.0 * value:
        root /= 16.0
    for _ in range(14):
        root = (2.0 * root + value / (root * root)) / 3.0
    return root


def size_core(planet: Mover, dt: float) -> None:
    """Inside its core a planet's pull falls off, so that it is finite everywhere."""
    fall = CORE_FALL_TIME * dt
    radius = max(0.5 * planet.radius, _cube_root(planet.gm * fall * fall))
    planet.core = radius * radius
    planet.tangible = planet.radius > 0.0


def _moving(body: Body) -> Mover:
    """The mover, about to be placed or sped by hand, which tears it off what it is stuck to."""
    m: Mover = body._mover
    disturb(body._scene, m)
    if not m.fixed:
        for index in range(len(m.links) - 1, -1, -1):
            link = m.links[index]
            if link.kind == WELD and (m.stuck or partner(link, m).fixed):
                wake(m)
                unlink(link)
    return m


def _place(body: Body, x: float, y: float) -> None:
    m = _moving(body)
    # A nudge each tick is motion, to be drawn smoothly; a long way is a jump.
    scene: Scene = body._scene
    if abs(x - m.x) + abs(y - m.y) > 0.1 * (scene.width + scene.height):
        m.jumps += 1
    m.previous_x += x - m.x
    m.previous_y += y - m.y
    m.x, m.y = x, y


def _speed_up(body: Body, vx: float, vy: float) -> None:
    m: Mover = body._mover
    if m.shuttle is not None:
        raise ValueError("A ledge with a path steers itself. Set its speed instead of its vel.")
    if vx != m.vx or vy != m.vy or m.stuck:
        _moving(body)
        m.vx, m.vy = vx, vy


class Body(Matter):
    """A ball, box, wall, ledge or planet. A World's add_ methods make them.

    Every option of those methods is also an attribute that can be set at any time.
    """

    __slots__ = ("_shape",)

    _shape: str

    def __init__(
        self, world: Any = None, mover: Any = None, shape: str = "", *extra: Never, **unknown: Never
    ) -> None:
        if not isinstance(mover, Mover):
            raise TypeError("Make a body with world.add_ball(...), world.add_box(...) and so on.")
        Matter.__init__(self, world, mover)
        self._shape = shape

    def __repr__(self) -> str:
        name = self.label or self.tag
        named = f" {name!r}" if name else ""
        return f"<{self._shape}{named} {f'at {self.pos:.6g}' if self.alive else 'removed'}>"

    def _reshaped(self) -> None:
        m: Mover = self._mover
        measure_reach(m)
        if m.gm != 0.0:
            size_core(m, self._scene.dt)

    @property
    def id(self) -> int:
        """A number that no other body of this world has."""
        m: Mover = self._mover
        return m.id

    @property
    def shape(self) -> str:
        """One of "ball", "box", "wall", "ledge" and "planet"."""
        return self._shape

    @property
    def alive(self) -> bool:
        """False once it has been removed."""
        m: Mover = self._mover
        return m.alive

    @property
    def age(self) -> float:
        """Seconds since it was added."""
        return self._scene.ticks * self._scene.dt - self._mover.born

    @property
    def pos(self) -> Vec:
        """Its centre."""
        m: Mover = self._mover
        return vec(m.x, m.y)

    @pos.setter
    def pos(self, value: VecLike) -> None:
        x, y = xy_of("pos", value)
        _place(self, x, y)

    @property
    def x(self) -> float:
        """How far right its centre is."""
        m: Mover = self._mover
        return m.x

    @x.setter
    def x(self, value: float) -> None:
        m: Mover = self._mover
        _place(self, number("x", value), m.y)

    @property
    def y(self) -> float:
        """How far up its centre is."""
        m: Mover = self._mover
        return m.y

    @y.setter
    def y(self, value: float) -> None:
        m: Mover = self._mover
        _place(self, m.x, number("y", value))

    @property
    def vel(self) -> Vec:
        """Its velocity."""
        m: Mover = self._mover
        return vec(m.vx, m.vy)

    @vel.setter
    def vel(self, value: VecLike) -> None:
        vx, vy = xy_of("vel", value)
        _speed_up(self, vx, vy)

    @property
    def vx(self) -> float:
        """Its velocity to the right."""
        m: Mover = self._mover
        return m.vx

    @vx.setter
    def vx(self, value: float) -> None:
        m: Mover = self._mover
        _speed_up(self, number("vx", value), m.vy)

    @property
    def vy(self) -> float:
        """Its velocity upwards."""
        m: Mover = self._mover
        return m.vy

    @vy.setter
    def vy(self, value: float) -> None:
        m: Mover = self._mover
        _speed_up(self, m.vx, number("vy", value))

    @property
    def speed(self) -> float:
        """The size of its velocity. Setting it keeps the direction, or a ledge's path."""
        m: Mover = self._mover
        return norm(m.vx, m.vy)

    @speed.setter
    def speed(self, value: float) -> None:
        m: Mover = self._mover
        speed, old = non_negative("speed", value), norm(m.vx, m.vy)
        if m.shuttle is not None:
            if speed * self._scene.dt > 8.0 * min([leg[2] for leg in m.shuttle]):
                raise ValueError(
                    f"At speed {speed:g} this ledge would turn more than 8 times a tick. "
                    "Slow it down, or put the points of its path further apart."
                )
            changing(self).pace = speed
            set_out(m)
        elif old > 0.0:
            _speed_up(self, m.vx / old * speed, m.vy / old * speed)
        elif speed > 0.0:
            raise ValueError("A body at rest has no direction to keep. Set its vel instead.")

    @property
    def size(self) -> Vec:
        """A box's width and height, or a wall's length and 0. A ball's is (0, 0): see radius."""
        m: Mover = self._mover
        return vec(2.0 * m.half_width, 2.0 * m.half_height)

    @size.setter
    def size(self, value: VecLike) -> None:
        if self._shape in ("ball", "planet"):
            raise ValueError(f"A {self._shape} has no size to set. Set its radius instead.")
        width, height = pair("size", value)
        positive("The width in size", width)
        if height != 0.0 or self._shape == "box":
            positive("The height in size", height)
        m = changing(self)
        m.half_width, m.half_height = 0.5 * width, 0.5 * height
        measure_reach(m)

    @property
    def angle(self) -> float:
        """Degrees anticlockwise. Setting it turns the body about its pivot."""
        m: Mover = self._mover
        return m.angle

    @angle.setter
    def angle(self, value: float) -> None:
        m: Mover = self._mover
        angle = number("angle", value)
        if angle != m.angle:
            if not is_round(m) or m.pivot_x != 0.0 or m.pivot_y != 0.0:
                disturb(self._scene, m)
            x, y = m.x, m.y
            m.previous_angle += angle - m.angle
            turn_to(m, angle)
            m.previous_x += m.x - x
            m.previous_y += m.y - y

    @property
    def spin(self) -> float:
        """Degrees a second, anticlockwise. Contacts never change it."""
        return self._mover.spin

    @spin.setter
    def spin(self, value: float) -> None:
        changing(self).spin = number("spin", value)

    @property
    def pivot(self) -> Vec:
        """The point that it turns about: an offset from its centre, as it is at angle 0."""
        m: Mover = self._mover
        return vec(m.pivot_x, m.pivot_y)

    @pivot.setter
    def pivot(self, value: VecLike) -> None:
        x, y = pair("pivot", value)
        m = changing(self)
        m.pivot_x, m.pivot_y = x, y
        if is_round(m):
            m.cosine, m.sine = cos(m.angle), sin(m.angle)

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
        m: Mover = self._mover
        return m.fixed

    @fixed.setter
    def fixed(self, value: bool) -> None:
        fixed = flag("fixed", value)
        m: Mover = self._mover
        if m.ledge and not fixed:
            raise ValueError("A ledge is always fixed. For a platform that can fall, use add_box.")
        if fixed != m.fixed:
            detach(self._scene, m, False)
            changing(self).fixed = fixed
            m.asleep = m.crowded = False
            m.calm = m.jammed = 0
            measure_reach(m)

    @property
    def draggable(self) -> bool:
        """Whether the pointer can pick it up and throw it."""
        m: Mover = self._mover
        return m.draggable

    @draggable.setter
    def draggable(self, value: bool) -> None:
        changing(self).draggable = flag("draggable", value)

    @property
    def one_way(self) -> bool:
        """Whether things pass through a ledge from below and from the side."""
        return self._mover.one_way

    @one_way.setter
    def one_way(self, value: bool) -> None:
        if not self._mover.ledge:
            raise ValueError(f"Only a ledge can be one_way, not a {self._shape}. Use add_ledge.")
        changing(self).one_way = flag("one_way", value)

    @property
    def gm(self) -> float:
        """A planet's mass times G. It is 0 for any other body."""
        return self._mover.gm

    @gm.setter
    def gm(self, value: float) -> None:
        if self._shape != "planet":
            raise ValueError(f"Only a planet pulls, not a {self._shape}. Use add_planet.")
        gm = positive("gm", value)
        m = changing(self)
        m.gm, m.mass = gm, gm / self._scene.big_g
        self._reshaped()

    @property
    def forces(self) -> dict[str, Vec]:
        """Each force on it now, by name: "gravity", "drag", "normal", "friction" and so on."""
        forces: dict[str, Vec] = self._world._forces_on(self._mover)
        return forces

    @property
    def accel(self) -> Vec:
        """Its acceleration now: the sum of its forces over its mass."""
        total = vec(0.0, 0.0)
        for force in self.forces.values():
            total += force
        return total / self._mover.mass

    @property
    def kinetic_energy(self) -> float:
        """Half its mass times its speed squared."""
        m: Mover = self._mover
        return 0.5 * m.mass * (m.vx * m.vx + m.vy * m.vy)

    @property
    def grounded(self) -> bool:
        """Whether it rests on something within 60 degrees of level, the border included."""
        return ground_of(self._scene, self._mover) is not None

    @property
    def ground(self) -> Body | None:
        """The body that it rests on. None in the air, and on the border."""
        link = ground_of(self._scene, self._mover)
        ground: Body | None = None if link is None else partner(link, self._mover).owner
        return ground

    def push(self, impulse: VecLike, *extra: Never) -> None:
        """Give it a sudden blow: its velocity changes by impulse / mass."""
        if extra:
            raise TypeError("push takes one pair, in brackets of its own: ball.push((3, 4)).")
        x, y = xy_of("impulse", impulse)
        m: Mover = self._mover
        if not m.fixed:
            _speed_up(self, m.vx + x / m.mass, m.vy + y / m.mass)

    def remove(self) -> None:
        """Take it out of the world, with its springs and rods. Doing so twice is harmless."""
        self._world._refuse_in_field()
        if self._mover.alive:
            detach(self._scene, self._mover, True)
            mark_dead(self._scene, self._mover)

    def predict(self, seconds: float, *, precision: float = 1e-9) -> Path:
        """The path that it will take if nobody interferes. Nothing is changed."""
        if not self.alive:
            raise ValueError("This body has been removed, so it has no path to predict.")
        path: Path = self._world._predict(self._mover, seconds, precision)
        return path

    @property
    def _jumps(self) -> int:
        m: Mover = self._mover
        return m.jumps

    @property
    def _held(self) -> bool:
        return self._mover.held

    def _pose(self, alpha: float) -> tuple[float, float, float]:
        m: Mover = self._mover
        back: float = 1.0 - alpha
        return (
            m.x - back * (m.x - m.previous_x),
            m.y - back * (m.y - m.previous_y),
            m.angle - back * (m.angle - m.previous_angle),
        )

    def _hold(self, point: VecLike) -> None:
        x, y = pair("point", point)
        if self._mover.shuttle is None:
            _moving(self)
            m = changing(self)
            m.held, m.hold_x, m.hold_y = True, x, y

    def _let_go(self, vel: VecLike) -> None:
        if self._mover.held:
            changing(self).held = False
            self.vel = (0.0, 0.0) if self._mover.fixed else vel
