"""One orbit, worked out in four ways. Its energy should never change: see which ways keep it."""

import parabola as pb

COLORS = {
    "euler": "#f57030",
    "semi-implicit": "#f8ec54",
    "verlet": "#60bef5",
    "accurate": "#14c896",
}
STEPS = 900


def fly(method):
    """The moon's position, and the energy, at each step."""
    world = pb.World(gravity=(0, 0), integrator=method)
    world.add_planet((0, 0), 0, gm=1)
    moon = world.add_ball((1, 0), 0.01, vel=(0, 0.85))
    for _ in range(STEPS):
        yield moon.pos, world.energy
        world.step()


runs = {method: list(fly(method)) for method in COLORS}
game = pb.Game(pb.World(size=(16, 9)), title="Integrators", background="#111528")


@game.on_draw
def draw(canvas):
    for index, (method, color) in enumerate(COLORS.items()):
        places, energies = zip(*runs[method][: game.world.ticks % STEPS + 1], strict=True)
        errors = [(energy - energies[0]) / abs(energies[0]) for energy in energies]
        x = 2 + 4 * index
        sun = pb.Vec(x - 0.3, 5.8)
        canvas.text(method, (x, 8.4), 30, color, bold=True)
        canvas.glow(sun, 0.4, "gold")
        canvas.lines([sun + 1.2 * place for place in places], color, 1.5)
        canvas.circle(sun + 1.2 * places[-1], 0.1)
        canvas.line((x - 1.7, 1.8), (x + 1.7, 1.8), "#ffffff40", 1)
        graph = [(x - 1.7 + 3.4 * n / STEPS, 1.8 + 4 * error) for n, error in enumerate(errors)]
        canvas.lines(graph, color)
        canvas.text(f"energy {energies[-1]:.6f} J", (x, 1.1), 22)
        canvas.text(f"worst error {max(map(abs, errors)):.4%}", (x, 0.6), 22, color)


game.run()
