"""The inner planets in metres, kilograms and seconds. Each pulls on all the others."""

import math

import parabola as pb

AU, DAY, SUN = 1.495978707e11, 86400, 1.98841e30
PLANETS = [  # name, mass, semi-major axis in AU, eccentricity, direction of perihelion, colour
    ("Mercury", 3.301e23, 0.3871, 0.2056, 77, "silver"),
    ("Venus", 4.867e24, 0.7233, 0.0068, 132, "khaki"),
    ("Earth", 5.972e24, 1.0, 0.0167, 103, "deepskyblue"),
    ("Mars", 6.417e23, 1.5237, 0.0934, 336, "tomato"),
]

world = pb.World(size=(6.4 * AU, 3.6 * AU), gravity=(0, 0), dt=DAY / 2)
sun = world.add_planet((0, 0), 7e8, mass=SUN, fixed=False, color="gold", scale=20)
for name, mass, axis, eccentricity, angle, color in PLANETS:
    nearest = axis * AU * (1 - eccentricity)
    speed = math.sqrt(sun.gm * (1 + eccentricity) / nearest)
    planet = world.add_planet(pb.Vec.polar(nearest, angle), 6e6, mass=mass, fixed=False)
    planet.vel = pb.Vec.polar(speed, angle + 90)
    planet.label, planet.color, planet.scale, planet.trail = name, color, 900, 300 * axis * DAY

game = pb.Game(world, title="Solar system", speed=60 * DAY, background="#070914")
game.camera.center = (0, 0)


@game.on_draw(layer=-1)
def draw(canvas):
    canvas.glow(sun, 0.35 * AU, "#ffb030a0")
    game.status(bottom=f"Day {world.time / DAY:.0f}")


game.run()
