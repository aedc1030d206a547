"""The world: what is in it, its laws, and its clock."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from hashlib import blake2b
from inspect import signature
from random import Random
from types import FunctionType
from typing import Any, Literal, Never, Unpack

from .aim import Aim, find_aims
from .body import Body, size_core
from .building import ShellOptions, refuse_unknown
from .checks import choice, non_negative, pair, positive
from .connectors import Rod, Spring
from .engine import abandon_tick, advance
from .hits import Hit, read_hits
from .lookahead import Path, predict_path
from .mover import BORDERS, ROD, SPRING, Link, Mover, wake
from .options import Border, Strict, changing, tags_in
from .poses import runs_in, trailing_in
from .queries import RayHit, bodies_touching, cast_ray
from .readings import energy_in, forces_on, momentum_in
from .scene import INTEGRATORS, anchor, bury, new_scene, resize
from .signatures import Adder
from .snapshot import Saved, fingerprint, restore, save
from .swarm import Swarm
from .vec import Vec, VecLike, vec
from .walker import Walker

Integrator = Literal["accurate", "euler", "semi-implicit", "verlet"]
Field = Callable[[Vec, Vec], VecLike]


class Snapshot(Strict):
    """A moment of a world, for `World.restore`. It can be restored any number of times."""

    __slots__ = ("_random", "_saved")

    _saved: Saved
    _random: Any

    def __init__(self, saved: Saved, random: Any) -> None:
        self._saved, self._random = saved, random

    @property
    def nbytes(self) -> int:
        """Roughly how much memory it holds."""
        return self._saved.nbytes


class World(Adder):
    """Bodies, and the laws that they move by.

    y points up from the bottom left corner. Times are in seconds and angles in degrees; lengths
    are in any unit that you like, metres by default.

    >>> world = World()
    >>> ball = world.add_ball((0, 10), radius=0.5)
    >>> world.run(1)
    >>> round(ball.y, 9)
    5.095
    """

    __slots__ = ("__weakref__", "_last_dice", "_random")

    _random: Random
    _last_dice: Any

    def __init__(
        self,
        size: VecLike = (16, 9),
        *extra: Never,
        gravity: VecLike = (0, -9.81),
        border: Border = "open",
        wind: VecLike = (0, 0),
        G: float = 6.6743e-11,
        dt: float = 1 / 60,
        seed: int | str = 0,
        integrator: Integrator = "accurate",
        **unknown: Never,
    ) -> None:
        refuse_unknown(unknown, locals(), "World")
        if extra:
            raise TypeError(
                "World takes its size as one pair, and the rest by name: "
                "World((800, 600), gravity=(0, -500))."
            )
        if not isinstance(seed, int | str):
            raise TypeError(f"seed must be a whole number or text, not {seed!r}.")
        self._scene = new_scene(positive("dt", dt))
        self._random, self._last_dice = Random(seed), None
        self.size, self.gravity, self.border, self.wind = size, gravity, border, wind
        self.G, self.integrator = G, integrator

    def __repr__(self) -> str:
        return f"<world of {len(self.bodies)} bodies at {self.time:g} s>"

    @property
    def size(self) -> Vec:
        """The width and height: where the border is, and what the camera shows at first."""
        return vec(self._scene.width, self._scene.height)

    @size.setter
    def size(self, value: VecLike) -> None:
        width, height = pair("size", value)
        resize(
            self._scene,
            positive("The width in size", width),
            positive("The height in size", height),
        )
        self._scene.disturbed = True

    @property
    def gravity(self) -> Vec:
        """The uniform acceleration of free fall."""
        return vec(self._scene.gravity_x, self._scene.gravity_y)

    @gravity.setter
    def gravity(self, value: VecLike) -> None:
        gravity = pair("gravity", value)
        self._scene.disturbed |= gravity != self.gravity
        self._scene.gravity_x, self._scene.gravity_y = gravity

    @property
    def wind(self) -> Vec:
        """The air's velocity. Only bodies with drag or air_drag feel it."""
        return vec(self._scene.wind_x, self._scene.wind_y)

    @wind.setter
    def wind(self, value: VecLike) -> None:
        wind = pair("wind", value)
        self._scene.disturbed |= wind != self.wind
        self._scene.wind_x, self._scene.wind_y = wind

    @property
    def border(self) -> str:
        """What happens at the edges: "open", "bounce", "stop", "wrap" or "vanish"."""
        return BORDERS[self._scene.border]

    @border.setter
    def border(self, value: Border) -> None:
        border = BORDERS.index(choice("border", value, BORDERS))
        if border != self._scene.border:
            self._scene.border = border
            for thing in (*self.bodies, *self.swarms):
                if thing._mover.own_border < 0:
                    thing.border = None

    @property
    def G(self) -> float:
        """The gravitational constant. Changing it keeps the planets' masses."""
        return self._scene.big_g

    @G.setter
    def G(self, value: float) -> None:
        self._scene.big_g = positive("G", value)
        for planet in self._scene.planets:
            changing(planet.owner).gm = planet.mass * self._scene.big_g
            size_core(planet, self.dt)

    @property
    def integrator(self) -> str:
        """How flight is worked out. The others than "accurate" are there to learn from."""
        return INTEGRATORS[self._scene.integrator]

    @integrator.setter
    def integrator(self, value: Integrator) -> None:
        self._scene.integrator = INTEGRATORS.index(choice("integrator", value, INTEGRATORS))

    @property
    def dt(self) -> float:
        """The length of a tick in seconds. It never changes."""
        return self._scene.dt

    @property
    def ticks(self) -> int:
        """How many ticks have been run."""
        return self._scene.ticks

    @property
    def time(self) -> float:
        """Seconds since the world began."""
        return self._scene.ticks * self._scene.dt

    @property
    def random(self) -> Random:
        """Seeded random numbers, which snapshots and replays cover."""
        return self._random

    @property
    def bodies(self) -> list[Body]:
        """A new list of the living bodies, oldest first."""
        return [m.owner for m in self._scene.movers if m.alive]

    @property
    def swarms(self) -> list[Swarm]:
        """A new list of the swarms."""
        return [flock.pattern.owner for flock in self._scene.flocks]

    @property
    def springs(self) -> list[Spring]:
        """A new list of the springs."""
        return [link.owner for link in self._scene.connectors if link.alive and link.kind == SPRING]

    @property
    def rods(self) -> list[Rod]:
        """A new list of the rods."""
        return [link.owner for link in self._scene.connectors if link.alive and link.kind == ROD]

    @property
    def hits(self) -> list[Hit]:
        """The last tick's hits, in time order."""
        return read_hits(self._scene.hits)

    def _hits_between(self, wanted: Callable[[Any, Any], object]) -> list[Hit]:
        return read_hits(self._scene.hits, wanted)

    @property
    def energy(self) -> float:
        """Kinetic, gravitational and spring energy, of all that is not fixed.

        Uniform gravity's potential is zero at the origin, and a planet's is zero far away.
        """
        self._tidy()
        return energy_in(self._scene)

    @property
    def momentum(self) -> Vec:
        """Mass times velocity, summed over all that is not fixed."""
        self._tidy()
        return momentum_in(self._scene)

    def _runs(
        self, alpha: float, scale: float, left: float, bottom: float
    ) -> tuple[list[Body], array[float], list[int]]:
        bodies, poses, starts = runs_in(self._scene, alpha, scale, left, bottom)
        return bodies, poses, starts

    def _trailing(self) -> list[Body]:
        return trailing_in(self._scene)

    def _tidy(self) -> None:
        self._refuse_in_field()
        bury(self._scene)

    def _own(self, name: str, body: object) -> Mover:
        if not isinstance(body, Body):
            raise TypeError(f"{name} must be a body, such as add_ball returns, not {body!r}.")
        if body._world is not self:
            raise ValueError(f"{name} belongs to another world.")
        if not body.alive:
            raise ValueError(f"{name} has been removed from the world.")
        return body._mover

    def _connection(self, kind: int, a: Body | VecLike, b: Body | VecLike) -> Link:
        self._refuse_in_field()
        first, second = (
            self._own(name, end) if isinstance(end, Body) else anchor(*pair(name, end))
            for name, end in (("a", a), ("b", b))
        )
        if first is second or not (first.owner or second.owner):
            raise ValueError("Join two different bodies, or a body and a point.")
        link = Link(kind, first, second)
        link.length = vec(first.x - second.x, first.y - second.y).length
        return link

    def _connect(self, link: Link) -> None:
        self._scene.connectors.append(link)
        for m in (link.a, link.b):
            m.links.append(link)
            wake(m)

    def add_spring(
        self,
        a: Body | VecLike,
        b: Body | VecLike,
        stiffness: float,
        length: float | None = None,
        damping: float = 0,
    ) -> Spring:
        """Join two bodies, or a body and a point. By default it is now at its natural length."""
        spring = Spring(self._scene, self._connection(SPRING, a, b))
        link = spring._link
        link.stiffness = non_negative("stiffness", stiffness)
        link.damping = non_negative("damping", damping)
        if length is not None:
            link.length = non_negative("length", length)
        self._connect(link)
        return spring

    def add_rod(self, a: Body | VecLike, b: Body | VecLike) -> Rod:
        """Keep two bodies, or a body and a point, at their present distance."""
        rod = Rod(self._scene, self._connection(ROD, a, b))
        if rod.length == 0.0:
            raise ValueError("A rod's ends must be apart. To pin a body, set its fixed to True.")
        self._connect(rod._link)
        return rod

    def add_field(self, fn: Field) -> Field:
        """Give everything the acceleration fn(pos, vel) as well. It works as a decorator too."""
        self._refuse_in_field()
        if not callable(fn):
            raise TypeError(f"add_field takes a function of (pos, vel), not {fn!r}.")
        if isinstance(fn, FunctionType):
            try:
                signature(fn).bind("pos", "vel")
            except TypeError:
                raise TypeError(
                    "A field is called with two things, so begin it with def field(pos, vel):"
                ) from None
        self._scene.fields.append(fn)
        return fn

    def remove_field(self, fn: Field) -> None:
        """Stop a field from acting. Doing so twice is harmless."""
        self._refuse_in_field()
        self._scene.fields = [field for field in self._scene.fields if field != fn]

    def add_walker(
        self,
        body: Body,
        speed: float,
        jump_height: float,
        *,
        coyote_time: float = 0.1,
        jump_buffer: float = 0.1,
        upright: bool = False,
        overhang: bool = True,
    ) -> Walker:
        """Make a body run at `speed` and jump `jump_height` high. Walker describes the rest."""
        m = self._own("body", body)
        if m.fixed or m.walks:
            raise ValueError(
                "This body is fixed, or has a walker already. A walker needs a free one."
            )
        walker = Walker(body)
        walker.speed, walker.jump_height = speed, jump_height
        walker.coyote_time, walker.jump_buffer = coyote_time, jump_buffer
        walker.upright, walker.overhang = upright, overhang
        changing(body).walks = True
        self._scene.walkers.append(walker)
        return walker

    def step(self) -> None:
        """Run one tick. If a field raises an error, the world is left as it was."""
        self._refuse_in_field()
        scene = self._scene
        before = save(scene, True) if scene.fields else None
        scene.stepping = True
        try:
            advance(scene, 1)
        except BaseException:
            abandon_tick(scene)
            if before is not None:
                restore(before)
            raise
        finally:
            scene.stepping = False

    def run(self, seconds: float) -> None:
        """Run round(seconds / dt) ticks."""
        for _ in range(round(non_negative("seconds", seconds) / self.dt)):
            self.step()

    def snapshot(self) -> Snapshot:
        """Save this moment."""
        self._tidy()
        # Most ticks throw no dice, so their snapshots share one copy of the generator's state.
        dice = self._random.getstate()
        saved = save(self._scene, True)
        if dice != self._last_dice:
            self._last_dice = dice
            saved.nbytes += 25_000
        return Snapshot(saved, self._last_dice)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or forward, to a saved moment. Body objects stay valid."""
        self._refuse_in_field()
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"restore takes what world.snapshot() returned, not {snapshot!r}.")
        if snapshot._saved.scene is not self._scene:
            raise ValueError("This snapshot is of another world. Restore it there.")
        restore(snapshot._saved)
        self._random.setstate(snapshot._random)

    def checksum(self) -> str:
        """Sixteen hex digits that differ if anything differs that affects the future."""
        self._tidy()
        digest = blake2b(digest_size=8)
        fingerprint(self._scene, digest)
        _, words, gauss = self._random.getstate()
        digest.update(array("d", (*words, gauss or 0.0, self.dt)))
        return digest.hexdigest()

    def _forces_on(self, m: Mover) -> dict[str, Vec]:
        self._tidy()
        return forces_on(self._scene, m)

    def _predict(self, m: Mover, seconds: float, precision: float) -> Path:
        self._tidy()
        return predict_path(
            self._scene, m, non_negative("seconds", seconds), positive("precision", precision)
        )

    def predict(
        self,
        seconds: float,
        pos: VecLike,
        vel: VecLike,
        radius: float = 0,
        *,
        precision: float = 1e-9,
        **options: Unpack[ShellOptions],
    ) -> Path:
        """The path that a ball with these options would take if added now. Nothing is changed.

        Every other body moves on meanwhile, as if nobody interfered; swarms are left out. For a
        preview on screen, `precision=1e-4` is several times quicker on curved flights.
        """
        shell = self._make_shell(pos, radius, options, "predict")
        shell.vel = vel
        return self._predict(shell._mover, seconds, precision)

    def aim(
        self,
        pos: VecLike,
        target: Body | VecLike,
        speed: float,
        within: float = 10,
        radius: float = 0,
        **options: Unpack[ShellOptions],
    ) -> list[Aim]:
        """Every launch from `pos` that hits a point or a moving body in `within` seconds.

        They come soonest first. Shots that hit anything else on the way are left out, so give
        the shooter a tag and pass it in `ignores`. Out of reach gives [].
        """
        self._tidy()
        shell = self._make_shell(pos, radius, options, "aim")
        if isinstance(target, Body):
            self._own("target", target)
        else:
            target = pair("target", target)
        return find_aims(
            self._scene, shell._mover, target, positive("speed", speed), positive("within", within)
        )

    def raycast(self, a: VecLike, b: VecLike, ignores: str | Iterable[str] = ()) -> RayHit | None:
        """The first body on the straight line from a to b, apart from any that a is inside."""
        self._tidy()
        return cast_ray(self._scene, pair("a", a), pair("b", b), tags_in(ignores))

    def bodies_at(self, point: VecLike, radius: float = 0) -> list[Body]:
        """The bodies that cover a point, or come within `radius` of it, oldest first."""
        self._tidy()
        return bodies_touching(
            self._scene, pair("point", point), non_negative("radius", radius), Vec()
        )

    def bodies_in(self, corner: VecLike, opposite: VecLike) -> list[Body]:
        """The bodies that overlap the upright rectangle between two corners, oldest first."""
        self._tidy()
        a, b = pair("corner", corner), pair("opposite", opposite)
        return bodies_touching(self._scene, (a + b) / 2, 0.0, vec(abs(a.x - b.x), abs(a.y - b.y)))
