"""The tank: it drives, jumps, tilts, aims and fires."""

import parabola as pb

SIZE = pb.Vec(3.8, 2.3)
REAR_WHEEL = pb.Vec(-1.35, -1.15)  # what it tilts about, from its centre as it faces right
NOZZLE_PIVOT = pb.Vec(0, 0.65)
NOZZLE_LENGTH = 2.1
NOZZLE_STEP, HIGHEST_NOZZLE = 2, 170
TAKE_OFF_TILT, WHEELIE_TILT = 5, 14
LEVELLING = 0.06  # the share of its tilt that it loses in a tick in the air
SHELL_RADIUS = 0.28
UNTOUCHED = ("tank", "shell", "ledge")  # what a shell flies through
GRAVITY = 9.8


class Tank:
    """`nozzle` is in degrees above the way that it faces, and `power` is the muzzle speed."""

    def __init__(self, game: pb.Game, pos: pb.Vec, image: str = "green") -> None:
        self.game = game
        self.body = body = game.world.add_box(pos, SIZE, border="stop", tag="tank", opacity=0)
        self.walker = game.world.add_walker(body, speed=9, jump_height=6.5, overhang=False)
        self.barrel = game.add_sprite(
            "nozzle", NOZZLE_PIVOT, NOZZLE_LENGTH, pivot=(-NOZZLE_LENGTH / 2, 0), parent=body
        )
        self.hull = game.add_sprite(image, REAR_WHEEL, SIZE, pivot=REAR_WHEEL, parent=body)
        self.barrel.layer = self.hull.layer = 2
        self.nozzle, self.power, self.tilt = 44.0, 18.0, 0.0
        self.preview: tuple[pb.Vec, ...] = ()
        self._previewed: object = None

    def drive(self, direction: float, wheelie: bool = False) -> None:
        """Call this at every tick, with a direction from -1 to 1."""
        self.walker.direction = direction
        if direction:
            self.body.flip = direction < 0
        if self.walker.jumped:
            self.tilt = TAKE_OFF_TILT
            self.game.play("jump", 0.5)
        elif wheelie:
            self.tilt = min(self.tilt + 2, WHEELIE_TILT)
        elif self.body.grounded:
            self.tilt = max(self.tilt - 2, 0)
        else:
            self.tilt -= LEVELLING * self.tilt
        self.hull.angle = self.tilt
        self.barrel.pos = REAR_WHEEL + (NOZZLE_PIVOT - REAR_WHEEL).rotated(self.tilt)
        self.barrel.angle = self.nozzle + self.tilt

    def turn_nozzle(self, steps: float) -> None:
        """Raise it, or with negative steps lower it."""
        self.nozzle = min(max(self.nozzle + NOZZLE_STEP * steps, 0), HIGHEST_NOZZLE)

    @property
    def shot(self) -> tuple[pb.Vec, pb.Vec]:
        """The nozzle's tip, and the velocity of a shell that leaves it."""
        side = -1 if self.body.flip else 1
        along = pb.Vec.polar(1, self.barrel.angle)
        tip = self.barrel.pos + along * NOZZLE_LENGTH
        return (
            self.body.pos + pb.Vec(side * tip.x, tip.y),
            pb.Vec(side * along.x, along.y) * self.power,
        )

    def fire(self, drag: float = 0) -> pb.Body:
        """Launch a shell, and return it."""
        tip, vel = self.shot
        self.game.play("launch", 0.6)
        self.game.burst(tip, 8, speed=12, angle=vel.angle, spread=50, lifetime=0.25)
        shell = self.game.world.add_ball(tip, SHELL_RADIUS, vel=vel, drag=drag, impact="vanish")
        shell.tag, shell.ignores, shell.color, shell.trail = "shell", UNTOUCHED, "#ffe9a8", 0.35
        return shell

    def look_ahead(self, seconds: float, drag: float = 0) -> None:
        """Bring `preview` up to date, if the shot has changed."""
        world, shot = self.game.world, self.shot
        if (shot, world.wind) != self._previewed:
            path = world.predict(
                seconds,
                *shot,
                SHELL_RADIUS,
                drag=drag,
                impact="vanish",
                ignores=(*UNTOUCHED, "alien", "bolt"),
                precision=1e-4,
            )
            self.preview, self._previewed = tuple(path.points[3::5]), (shot, world.wind)
