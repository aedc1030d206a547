"""A ball falls and bounces. Pick it up and throw it."""

import parabola as pb

world = pb.World(size=(16, 9), border="bounce")
world.add_ball((2, 7), radius=0.4, vel=(3, 0), bounce=0.9, draggable=True, trail=4)
pb.Game(world, title="A falling ball").run()
