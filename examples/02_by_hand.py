"""Write `vy -= g * dt` yourself, beside the library's ball.

Your ball takes the speed at the end of each tick for the whole tick, so it falls a little short.
Make dt smaller, and the gap shrinks in proportion.
"""

import parabola as pb

g = 17.6
world = pb.World(size=(100, 56.25), gravity=(0, -g), dt=1 / 30)
ball = world.add_ball((5, 2), radius=1.5, vel=(21.2, 36), label="library", trail=4)
game = pb.Game(world, title="By hand")
mine = game.state


@game.on_press("space", "click")
def kick():
    ball.pos, ball.vel = (5, 2), (21.2, 36)
    mine.x, mine.y, mine.vx, mine.vy = 5, 2, 21.2, 36
    mine.path = []


@game.on_tick
def move(dt):
    if ball.y < 0:
        kick()
    mine.vy -= g * dt
    mine.x += mine.vx * dt
    mine.y += mine.vy * dt
    mine.path.append((mine.x, mine.y))


@game.on_draw
def draw(canvas):
    canvas.dots(mine.path[::2], "deepskyblue")
    canvas.circle((mine.x, mine.y), 1.5, "deepskyblue", width=3)
    game.status(top=f"Yours, in blue, is {ball.y - mine.y:.2f} too low", bottom="Space: kick again")


kick()
game.run()
