"""Hit handlers make the rules. However fast the ball goes, it never passes through a brick."""

import parabola as pb

world = pb.World(size=(16, 9), gravity=(0, 0), border="bounce")
for row, color in enumerate(["deepskyblue", "mediumaquamarine", "gold", "tomato"]):
    for column in range(12):
        pos = (1.4 + 1.2 * column, 5.6 + 0.6 * row)
        world.add_box(pos, (1.1, 0.5), fixed=True, tag="brick", color=color)
bat = world.add_box((8, 0.7), (2.4, 0.3), fixed=True, color="white")
ball = world.add_ball((8, 1.2), 0.18, vel=(3, 6), bounce=1, color="white", trail=0.5)
game = pb.Game(world, title="Breakout")
game.state.bricks = 48
game.status(bottom="Arrows: move")


@game.on_tick
def steer(dt):
    bat.x = min(max(bat.x + 14 * game.arrows.x * dt, 1.2), 14.8)
    game.status(top=f"{game.state.bricks} bricks to go" if game.state.bricks else "You win!")


@game.on_hit(ball, "brick")
def smash(ball, brick):
    game.burst(brick.pos, color=brick.color)
    game.play("hit")
    brick.remove()
    game.state.bricks -= 1


@game.on_hit(ball, bat)
def return_ball():
    ball.vel = pb.Vec.polar(ball.speed + 0.2, 90 - 40 * (ball.x - bat.x))


@game.on_hit(ball, "border")
def miss(ball, border, hit):
    if hit.normal.y > 0:
        ball.pos, ball.vel = (bat.x, 1.2), (3, 6)
        game.play("lose")


game.run()
