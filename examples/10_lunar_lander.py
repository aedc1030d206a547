"""Land on the pad at under 2 m/s, before the fuel runs out."""

from itertools import pairwise

import parabola as pb

HILLS = [(0, 12), (9, 17), (18, 8), (27, 13), (38, 5), (50, 5), (58, 15), (68, 9), (80, 19)]

world = pb.World(size=(80, 45), gravity=(0, -1.62))
for a, b in pairwise(HILLS):
    world.add_wall(a, b, 0.4, friction=1, color="springgreen" if a[1] == b[1] else "silver")
ship = world.add_box((20, 38), (4, 4), mass=1000, image="lander", color="gray", trail=20)
game = pb.Game(world, title="Lunar lander", background=("black", "#1c2040"))


@game.on_press("space")
def start():
    ship.pos, ship.vel, game.state.fuel = (20, 38), (3, 0), 12
    game.status(bottom="Arrows: thrust     Space: start again")


@game.on_tick
def fly(dt):
    ship.force = (game.arrows.x * 1500, max(game.arrows.y, 0) * 4000)
    if game.state.fuel <= 0:
        ship.force = (0, 0)
    if ship.force:
        game.state.fuel = max(game.state.fuel - dt, 0)
        nozzle = ship.pos - ship.force.normalized() * 1.6
        game.burst(nozzle, 3, angle=ship.force.angle + 180, spread=25, vel=ship.vel, lifetime=0.4)
    game.status(top=f"Speed {ship.speed:.1f} m/s     Fuel {game.state.fuel:.1f} s")


@game.on_hit(ship)
def touch_down(ship, ground, hit):
    safe = hit.speed < 2 and ground.color == "springgreen"
    game.status(bottom="Landed!" if safe else "Crashed. Space: start again")
    game.play("win" if safe else "explosion")
    game.state.fuel = 0


game.on_draw(lambda canvas: canvas.polygon([(0, 0), *HILLS, (80, 0)], "#3a3f55"), layer=-1)
start()
game.run()
