"""The tank that drives round a planet."""

import parabola as pb

RADIUS = 16
PIVOT = pb.Vec(0, 4)  # where the turret turns, from the tank's centre


class Rover:
    """It stands upright on `planet`, and drives round it at `rate` radians a second."""

    def __init__(self, game: pb.Game, planet: pb.Body, rate: float, scale: float = 1) -> None:
        radius = RADIUS * scale
        height = planet.radius + radius
        self.body = game.world.add_ball(
            planet.pos + pb.Vec(0, height), radius, bounce=0, tag="tank", image="tank", layer=2
        )
        self.walker = game.world.add_walker(self.body, rate * height, 0, upright=True)
        self.turret = game.add_sprite("turret", PIVOT, 30, pivot=(-11, 0), parent=self.body)
        self.turret.layer, self.turret.scale = 1, scale
        self.heading = 90.0

    @property
    def pivot(self) -> pb.Vec:
        """Where shells start from."""
        return self.body.pos + PIVOT.rotated(self.body.angle)

    def turn_turret(self, heading: float) -> None:
        """Point the turret at this angle, whichever way up the tank is."""
        self.heading = heading
        self.turret.angle = heading - self.body.angle
