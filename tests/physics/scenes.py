"""A world with a little of everything, for the tests of sameness. Run, it prints a checksum."""

import parabola as pb


def everything(seed=0):
    world = pb.World(size=(30, 20), border="bounce", wind=(1, 0), seed=seed)
    dice = world.random
    world.add_planet((25, 16), 1, gm=30)
    world.add_wall((10, 0), (18, 3), friction=0.3)
    world.add_wall((4, 0), (4, 9))
    world.add_ledge((20, 6), (4, 0.3), path=[(23, 7)], speed=5)
    world.add_walker(world.add_box((20, 7), (1, 1)), 1, 1).direction = 1
    world.add_box((8, 8), (3, 0.2), fixed=True, spin=50)
    world.add_box((14, 5), (2, 2), fixed=True, impact="pass")
    for i in range(24):
        world.add_ball((0.5 + i % 4 + dice.random() / 9, 0.5 + i // 4), 0.4, bounce=0.2)
    for i in range(4):
        vel = pb.Vec.polar(9, dice.uniform(0, 360))
        world.add_box((10 + 2 * i, 12), (1, 0.5), angle=20 * i, vel=vel, air_drag=0.05, brake=i % 2)
    bob = world.add_ball((8, 18), 0.3, max_speed=6)
    world.add_rod((6, 18), bob)
    world.add_spring(bob, world.add_ball((9, 17), 0.3), 30, damping=0.1)
    world.add_ball((28, 5), 0.1, vel=(9, 0), impact="stick", lifetime=1.5)
    sparks = world.add_swarm(30, 0.05, drag=0.2, mass=0.01)
    for _ in range(20):
        sparks.emit((15, 9), pb.Vec.polar(dice.uniform(1, 20), dice.uniform(0, 360)))
    return world


if __name__ == "__main__":
    world = everything()
    world.run(2)
    aims = world.aim((20, 12), (26, 10), 12, within=3, air_drag=0.01)
    print(pb.compiled, world.checksum(), world.energy.hex(), [aim.angle.hex() for aim in aims])
