"""The same throw with more and more air drag. Only drag feels the wind."""

import parabola as pb

DRAGS = {"no air": 0, "football": 0.04, "beach ball": 0.12, "balloon": 0.4}

world = pb.World(size=(24, 13.5), border="stop")
game = pb.Game(world, title="Air and wind")
game.camera.center = (12, 4.75)
game.on_draw(lambda canvas: canvas.rect((12, -1), (24, 2), "seagreen"))
game.status(bottom="Left and right: wind     Space: throw again")


@game.on_press("space", "click")
def throw():
    world.clear()
    for name, drag in DRAGS.items():
        ball = world.add_ball((1, 1), 0.3, vel=(8, 13), air_drag=drag, impact="stick", trail=9)
        ball.label, ball.tag, ball.ignores = name, "ball", "ball"


@game.on_tick
def blow(dt):
    world.wind += (5 * game.arrows.x * dt, 0)
    game.status(top=f"Wind {world.wind.x:+.1f} m/s")


throw()
game.run()
