"""Friction on a slope, with free-body diagrams. A box slides only if friction < tan(angle)."""

import parabola as pb

ANGLE = 30
COLORS = {"gravity": "gold", "normal": "deepskyblue", "friction": "hotpink"}

world = pb.World(size=(16, 9))
game = pb.Game(world, title="Slope")
game.status(top=f"tan {ANGLE}° = {pb.tan(ANGLE):.3f}", bottom="Space: again")
downhill, up = pb.Vec.polar(1, -ANGLE), pb.Vec.polar(1, 90 - ANGLE)


@game.on_press("space", "click")
def start():
    world.clear()
    for top, friction in [(pb.Vec(0.8, 6), 0.5), (pb.Vec(8.8, 6), 0.6)]:
        foot = top + downhill * 7.5
        world.add_wall(top, foot, thickness=0.2)
        world.add_wall(foot, foot + up, thickness=0.2)
        box = world.add_box(top + downhill * 2 + up * 0.6, (1.4, 1), angle=-ANGLE)
        box.friction, box.tag, box.color = friction, "box", "slateblue"


@game.on_draw
def diagrams(canvas):
    for box in [body for body in world.bodies if body.tag == "box"]:
        canvas.text(f"μ = {box.friction}   a = {box.accel.length:.2f} m/s²", box.pos + up * 2.9)
        for name, force in box.forces.items():
            canvas.arrow(box, force / 5, COLORS.get(name), width=4)
            canvas.text(name, box.pos + force / 5 + force.normalized() * 0.5, 20, COLORS.get(name))


start()
game.run()
