"""Springs and rods as users see them."""

from __future__ import annotations

from .body import Body
from .checks import non_negative, positive
from .colors import Color, to_rgba
from .mover import Link, Mover, unlink, wake
from .options import Strict
from .scene import Scene
from .vec import Vec, vec


def _end(m: Mover) -> Body | Vec:
    body: Body | None = m.owner
    return body or vec(m.x, m.y)


class Connector(Strict):
    __slots__ = ("_link", "_scene")

    _link: Link
    _scene: Scene

    def __init__(self, scene: Scene, link: Link) -> None:
        self._scene, self._link = scene, link
        link.owner = self

    def __repr__(self) -> str:
        return f"<{type(self).__name__.lower()} from {self.a!r} to {self.b!r}>"

    def _changing(self) -> Link:
        wake(self._link.a)
        wake(self._link.b)
        return self._link

    @property
    def a(self) -> Body | Vec:
        """The body or the point at one end."""
        return _end(self._link.a)

    @property
    def b(self) -> Body | Vec:
        """The body or the point at the other end."""
        return _end(self._link.b)

    @property
    def ends(self) -> tuple[Vec, Vec]:
        """Where its two ends are."""
        link = self._link
        return vec(link.a.x, link.a.y), vec(link.b.x + link.offset_x, link.b.y + link.offset_y)

    @property
    def alive(self) -> bool:
        """False once it, or a body at either end, has been removed."""
        return self._link.alive

    @property
    def color(self) -> Color | None:
        """A name, a hex code or (red, green, blue). None picks one."""
        color: Color | None = self._link.color
        return color

    @color.setter
    def color(self, value: Color | None) -> None:
        if value is not None:
            to_rgba(value)
        self._link.color = value if value is None or isinstance(value, str) else tuple(value)

    def remove(self) -> None:
        """Take it out of the world. Doing so twice is harmless."""
        if self._link.alive:
            unlink(self._changing())
            self._scene.bereaved = True


class Spring(Connector):
    """A massless spring that obeys Hooke's law, made by `World.add_spring`."""

    __slots__ = ()

    @property
    def stiffness(self) -> float:
        """The force for each unit of stretch."""
        return self._link.stiffness

    @stiffness.setter
    def stiffness(self, value: float) -> None:
        self._changing().stiffness = non_negative("stiffness", value)

    @property
    def length(self) -> float:
        """The length at which it neither pulls nor pushes."""
        return self._link.length

    @length.setter
    def length(self, value: float) -> None:
        self._changing().length = non_negative("length", value)

    @property
    def damping(self) -> float:
        """The force for each unit of the speed at which it stretches."""
        return self._link.damping

    @damping.setter
    def damping(self, value: float) -> None:
        self._changing().damping = non_negative("damping", value)


class Rod(Connector):
    """A massless rod that keeps its ends a set distance apart, made by `World.add_rod`."""

    __slots__ = ()

    @property
    def length(self) -> float:
        """The distance that it keeps."""
        return self._link.length

    @length.setter
    def length(self, value: float) -> None:
        self._changing().length = positive("length", value)
