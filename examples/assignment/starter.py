"""A cannon, and a target 30 m away."""

import parabola as pb

MUZZLE, SPEED = pb.Vec(2, 1), 20
ANSWER = 0  # 4. degrees

world = pb.World(size=(48, 27))
world.add_wall((-100, 0.7), (200, 0.7), tag="ground")
world.add_box((32, 0.6), (2, 0.4), fixed=True, color="tomato", tag="target")
game = pb.Game(world, title="Cannon")
game.state.angle, game.state.score = 45, 0


@game.on_press("space")
def fire():
    pass  # 1. Add a ball with the tag "shell". pb.Vec.polar(length, angle) makes a vector.


@game.on_press("up", "down")
def turn(key):
    pass  # 2. key is "up" or "down".


# 3. Write a function with @game.on_hit here.


@game.on_draw
def draw(canvas):
    canvas.line(MUZZLE, MUZZLE + pb.Vec.polar(2, game.state.angle), "silver", 14)
    game.status(top=f"Angle {game.state.angle}°    Score {game.state.score}")


game.run()
