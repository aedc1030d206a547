"""Hundreds of balls fall through pegs, pile up and come to rest in a bell curve."""

import parabola as pb

BALLS = 400

world = pb.World(size=(16, 9), border="stop")
for row in range(9):
    for column in range(-10, 11):
        pos = (8 + 0.6 * (column + row % 2 / 2), 7.8 - 0.45 * row)
        world.add_ball(pos, 0.09, fixed=True, bounce=0, color="lightsteelblue")
for column in range(-10, 12):
    x = 7.7 + 0.6 * column
    world.add_wall((x, 0), (x, 3.6), thickness=0.04)
game = pb.Game(world, title="Galton board")
game.state.dropped = 0


@game.every(0.1)
def drop():
    x = 8 + world.random.uniform(-0.1, 0.1)
    world.add_ball((x, 8.6), 0.07, bounce=0.3, drag=2, tag="ball", color="gold")
    game.state.dropped += 1
    if game.state.dropped == BALLS:
        game.cancel(drop)


game.run()
