"""`world.aim` finds the shot that meets a moving target, through drag and wind, over a wall."""

import parabola as pb

GUN, SPEED = pb.Vec(2, 1), 24
SHELL = {"radius": 0.2, "air_drag": 0.01, "impact": "vanish", "ignores": "shell"}

world = pb.World(size=(40, 22.5), wind=(-4, 0))
world.add_box((12, 4), (1, 8), fixed=True)
game = pb.Game(world, title="Sharpshooter")
game.state.hits = 0


@game.every(0.9)
def launch_and_shoot():
    vel = (world.random.uniform(-7, -3), world.random.uniform(14, 20))
    target = world.add_ball((37, 0), 0.6, vel=vel, tag="target", trail=2, lifetime=4)
    target.ignores = "target"
    shots = world.aim(GUN, target, SPEED, within=3, **SHELL)
    if shots:
        world.add_ball(GUN, vel=shots[0].vel, tag="shell", color="gold", trail=2, **SHELL)


@game.on_hit("shell", "target")
def destroy(shell, target):
    game.burst(target.pos, 40)
    game.play("hit")
    target.remove()
    game.state.hits += 1
    game.status(top=f"Hits: {game.state.hits}")


game.on_draw(lambda canvas: canvas.circle(GUN, 0.8, "slategray"))
game.run()
