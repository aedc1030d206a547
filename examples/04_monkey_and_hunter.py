"""The monkey lets go as the dart is fired. Both fall alike, so aim straight at it."""

import parabola as pb

GUN, BRANCH = pb.Vec(1, 1), pb.Vec(13, 7.4)

world = pb.World(size=(16, 9), border="stop")
world.add_wall((11.5, 8.05), (16, 8.3), thickness=0.2, color="sienna")
game = pb.Game(world, title="Monkey and hunter")
game.status(bottom="Space: fire at a random speed")


@game.on_press("space", "click")
def fire():
    for body in world.bodies[1:]:
        body.remove()
    speed = world.random.uniform(12.5, 20)
    vel = (BRANCH - GUN).normalized() * speed
    world.add_ball(BRANCH, 0.5, mass=20, tag="monkey", image="monkey", color="tan", trail=3)
    world.add_ball(GUN, 0.1, vel=vel, impact="stick", tag="dart", color="gold", trail=3)
    game.status(top=f"{speed:.1f} m/s")
    game.play("launch")


@game.on_hit("dart", "monkey")
def tag(dart, monkey, hit):
    game.status(top=f"Hit, {BRANCH.y - monkey.y:.1f} m below the branch")
    game.burst(hit.point)
    game.play("hit")


@game.on_draw(layer=-1)
def line_of_sight(canvas):
    canvas.dots([GUN + (BRANCH - GUN) * step / 40 for step in range(41)], "slategray")


fire()
game.run()
