"""A level drawn as text, a walker, a flying ledge and a camera that follows."""

import parabola as pb

level = pb.Level("""
    ................................
    ........................o.......
    .......................###......
    .........o......................
    ........###...o....###.......o..
    .P..o.......................####
    ######.....L........o...########
    ##########........##############
    ##########........##############
""")
world = pb.World(size=level.size, gravity=(0, -30))
for pos, size in level.blocks("#"):
    world.add_box(pos, size, fixed=True, color="seagreen")
for pos in level.cells("o"):
    world.add_ball(pos, 0.22, fixed=True, impact="pass", tag="coin", color="gold")
world.add_ledge(level.cell("L"), (2, 0.3), path=[level.cell("L") + pb.Vec(5, 0)], speed=2)
hero = world.add_box(level.cell("P"), (0.8, 0.8), image="hero")
walker = world.add_walker(hero, speed=6, jump_height=2.4)

game = pb.Game(world, title="Platformer", background=("#3b7dd8", "#cfeaff"))
game.camera.size = (16, 9)
game.camera.follow(hero, inside=True)
game.state.coins = 0
game.status(bottom="Arrows: run     Space: jump")
game.on_press("space", "up", "pad_a")(walker.jump)


@game.on_tick
def walk():
    walker.direction = game.arrows.x
    hero.flip = walker.facing < 0
    if hero.y < -3:
        hero.pos, hero.vel = level.cell("P"), (0, 0)
    game.status(top=f"Coins: {game.state.coins} of {len(level.cells('o'))}")


@game.on_hit(hero, "coin")
def collect(hero, coin):
    game.burst(coin.pos)
    game.play("coin")
    coin.remove()
    game.state.coins += 1


game.run()
