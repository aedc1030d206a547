"""Chaos: three double pendulums start a millimetre apart. Their energy never changes."""

import parabola as pb

HOOK = (8, 5)

world = pb.World(size=(16, 9))
game = pb.Game(world, title="Double pendulum")

for nudge, color in [(0, "tomato"), (0.001, "deepskyblue"), (0.002, "gold")]:
    elbow = world.add_ball((9.5, 6.3), 0.14, color=color, tag="bob", ignores="bob")
    tip = world.add_ball((10 + nudge, 8.2), 0.2, color=color, tag="bob", ignores="bob", trail=4)
    world.add_rod(HOOK, elbow)
    world.add_rod(elbow, tip)


@game.on_tick
def show_energy():
    game.status(bottom=f"{world.time:.0f} s     Energy {world.energy:.4f} J")


game.run()
