"""Newton's cradle: as many balls leave as arrive."""

import parabola as pb

TOP, LENGTH, RADIUS = 7.5, 5, 0.6

world = pb.World(size=(16, 9))
world.add_wall((4.5, TOP), (11.5, TOP), thickness=0.25, layer=1)
game = pb.Game(world, title="Newton's cradle")
game.state.balls = []
game.status(bottom="1 to 4: lift that many balls")


@game.on_press("1", "2", "3", "4")
def lift(key):
    for ball in game.state.balls:
        ball.remove()
    game.state.balls = []
    for place in range(5):
        hook = pb.Vec(8 + (place - 2) * 2 * RADIUS, TOP)
        angle = -130 if place < int(key) else -90
        ball = world.add_ball(hook + pb.Vec.polar(LENGTH, angle), RADIUS, bounce=1, tag="ball")
        ball.color = "lightsteelblue"
        world.add_rod(hook, ball)
        game.state.balls.append(ball)


@game.on_hit("ball", "ball")
def click(ball, other, hit):
    game.play("click", volume=min(hit.speed / 10, 1))


lift("1")
game.run()
