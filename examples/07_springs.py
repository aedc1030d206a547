"""Masses on springs. Four times the mass takes twice as long: T = 2π√(m/k)."""

import math

import parabola as pb

STIFFNESS = 40

world = pb.World(size=(16, 9))
world.add_wall((1, 8), (15, 8), thickness=0.2)
game = pb.Game(world, title="Springs")
game.status(bottom="Drag a mass and let go")

for x, mass in [(3, 1), (6.3, 2), (9.7, 4), (13, 8)]:
    weight = world.add_ball((x, 5.5), 0.3 + mass / 20, mass=mass, draggable=True)
    world.add_spring((x, 8), weight, STIFFNESS, length=2.5)


@game.on_draw
def periods(canvas):
    for spring in world.springs:
        period = 2 * math.pi * math.sqrt(spring.b.mass / STIFFNESS)
        canvas.text(f"{spring.b.mass:g} kg, {period:.2f} s", (spring.a.x, 8.5))


game.run()
