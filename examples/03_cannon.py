"""See where a shot will land before you fire it, and compare that with the textbook."""

import parabola as pb

SPEED = 20
MUZZLE = pb.Vec(0, 0)

world = pb.World(size=(48, 27))
world.add_box((20, -2.3), (60, 4), fixed=True, color="seagreen")
game = pb.Game(world, title="Cannon")
game.camera.center = (21, 10.5)
game.state.angle = 60
game.status(bottom="Up and down: aim     Space: fire")


@game.on_tick
def aim(dt):
    game.state.angle = min(max(game.state.angle + 30 * game.arrows.y * dt, 5), 90)


@game.on_press("space", "click")
def fire():
    vel = pb.Vec.polar(SPEED, game.state.angle)
    world.add_ball(MUZZLE, 0.3, vel=vel, impact="stick", trail=12, lifetime=12)
    game.play("launch")


@game.on_draw
def draw(canvas):
    angle = game.state.angle
    path = world.predict(5, MUZZLE, pb.Vec.polar(SPEED, angle), radius=0.3, impact="vanish")
    canvas.dots(path.points[::6])
    canvas.text(f"{path.apex.y:.2f} m high", path.apex + pb.Vec(0, 1))
    canvas.line(MUZZLE, MUZZLE + pb.Vec.polar(2, angle), "silver", width=22)
    canvas.circle(MUZZLE, 0.9, "slategray")
    game.status(top=f"At {angle:.0f}°, v² sin 2θ / g = {pb.Projectile(SPEED, angle).range:.2f} m")


game.run()
