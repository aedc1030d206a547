"""A tank in an arcade round: it takes orders, reloads, and has lives."""

from typing import NamedTuple

import parabola as pb
from parabola.games.display import CORAL, MOST_LIVES
from parabola.games.tank.vehicle import Tank

POWER, DRAG = 27, 0.2
GRACE = 2  # seconds after losing a life in which no other is lost


class Orders(NamedTuple):
    """What a player or a bot wants of a tank in one tick."""

    drive: float = 0
    turn: float = 0  # steps of the nozzle
    point: pb.Vec | None = None  # or else, a direction to point it in
    jump: bool = False
    fire: bool = False


class Fighter(Tank):
    """`sight` is how many seconds of a shot's flight the dots show."""

    def __init__(self, game: pb.Game, pos: pb.Vec, image: str, reload: float, sight: float) -> None:
        super().__init__(game, pos, image=image)
        self.reload, self.sight, self.power = reload, sight, POWER
        self.walker.speed, self.walker.jump_height = 11, 7.8
        self.body.gravity_scale, self.body.ignores = 2.4, "tank"  # a brisk jump
        self.lives, self.safe_until = MOST_LIVES, 0.0
        self.loaded_at = game.world.time + 0.3  # The key that began the round may still be down.
        self.shells: list[pb.Body] = []
        self.looked_from = pos

    def obey(self, orders: Orders) -> None:
        """Run one tick."""
        world = self.game.world
        if orders.jump:
            self.walker.jump()
        self.turn_nozzle(orders.turn)
        if orders.point:
            x, y = orders.point
            if not orders.drive:
                self.body.flip = x < 0
            side = orders.drive or x
            wanted = pb.atan2(max(y, 0), x if side > 0 else -x) - self.tilt
            self.turn_nozzle((wanted - self.nozzle) / 2)
        self.drive(orders.drive)
        if orders.fire and world.time >= self.loaded_at:
            self.loaded_at = world.time + self.reload
            self.shells = [*(shell for shell in self.shells if shell.alive), self.fire(DRAG)]
        if world.ticks % 4 == 0:
            self.look_ahead(self.sight, DRAG)
            self.looked_from = self.body.pos
        blink = world.time < self.safe_until and world.ticks % 12 < 6
        self.hull.opacity = self.barrel.opacity = 0.3 if blink else 1

    def hurt(self) -> None:
        game, pos = self.game, self.body.pos
        if not self.lives or game.world.time < self.safe_until:
            return
        self.lives, self.safe_until = self.lives - 1, game.world.time + GRACE
        game.burst(pos, 36, color=(CORAL, "white", "gold"), gravity=game.world.gravity)
        game.camera.shake(16, 0.5)
        game.play("hit")
        if not self.lives:
            game.burst(pos, 120, speed=26, radius=0.5, lifetime=1.6, gravity=game.world.gravity)
            game.play("explosion")
            self.body.remove()
