"""A player for the title screen."""

import parabola as pb
from parabola.games.tank.battle import Battle
from parabola.games.tank.fighter import POWER, Orders


def orders(battle: Battle) -> Orders:
    """Lead the nearest alien, get out from under bolts, and jump for ledges and over rocks."""
    world, tank = battle.world, battle.tanks[0].body
    if not tank.alive:
        return Orders()
    target = min(battle.aliens, key=lambda body: body.pos.distance_to(tank.pos), default=None)
    goal = target.x if target else battle.stars[0].x if battle.stars else 32
    drive = _sign(goal - tank.x) if abs(goal - tank.x) > (14 if target else 1) else 0
    jump = bool(drive) and abs(tank.vx) < 1
    for body in world.bodies:
        if body.tag == "bolt" and body.vy < 0:
            landing = body.x + body.vx * (tank.y - body.y) / (body.vy - 3)
            if abs(landing - tank.x) < 5 and body.y > tank.y:
                drive = _sign(32 - tank.x if abs(32 - tank.x) > 26 else -body.vx)
        elif body.tag == "ledge":
            jump |= abs(body.x - tank.x) < 3 and 0 < body.y - tank.y < 5
    if target is None:
        return Orders(drive, jump=jump)
    time = target.pos.distance_to(tank.pos) / (0.8 * POWER)
    drift = (world.gravity + world.wind * 0.2) * (time * time / 2)
    point = target.pos + target.vel * time - drift - tank.pos - pb.Vec(0, 0.65)
    return Orders(drive, point=point, jump=jump, fire=time < 1.3)


def _sign(value: float) -> int:
    return 1 if value > 0 else -1
