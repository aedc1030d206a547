"""Every scene: its size, what is timed, its goal, and who takes part. Parabola comes first."""

from statistics import mean

from .environments import real_window, uncompiled
from .race import Entry, Lap, Scene

PIXELS = "{:.2g} px"


def _balls(kind):
    return (
        Entry("Parabola", f"balls:Parabola{kind}"),
        Entry("Pymunk", f"balls:Pymunk{kind}", "pymunk"),
        Entry("Box2D", f"balls:Box2D{kind}", "box2d-python"),
    )


SCENES = {
    "sprites": Scene(
        100_000,
        PIXELS,
        (Lap("100,000 orbiting shells, as turned sprites", "5 times faster", 20, 10, 10),),
        (
            Entry("Parabola", "orbits:ParabolaSprites"),
            Entry("pygame-ce, numpy, `fblits`", "orbits:NumpySprites", "pygame-ce"),
        ),
    ),
    "dots": Scene(
        1_000_000,
        PIXELS,
        (Lap("1,000,000 orbiting shells, as dots", "33.3 ms", 20, 10, 10),),
        (
            Entry("Parabola", "orbits:ParabolaDots"),
            Entry("pygame-ce, numpy, `surfarray`", "orbits:NumpyDots", "pygame-ce"),
        ),
    ),
    "gas": Scene(
        10_000,
        "{:.2g} of the energy",
        (Lap("10,000 elastic balls", "2 times faster", 20, 14, 20),),
        _balls("Gas"),
    ),
    "pile": Scene(
        2_000,
        "{:.2g} radii of overlap",
        (
            Lap("2,000 balls poured into a pile, first 5 s", "as fast", 0, 20, 15, mean),
            Lap("the same after 20 s", "near zero", 900, 10, 10),
        ),
        _balls("Pile"),
    ),
    "steered": Scene(
        2_000,
        PIXELS,
        (Lap("2,000 images, each steered from Python", "2 times faster", 20, 10, 10),),
        (
            Entry("Parabola", "steered:Parabola"),
            Entry("pygame-ce sprites", "steered:PygameSprites", "pygame-ce"),
            Entry("Pygame Zero", "steered:PygameZero", "pgzero"),
            Entry("Arcade", "steered:Arcade", "arcade"),
            Entry("Arcade, drawing left out", "steered:ArcadeUndrawn", "arcade"),
        ),
    ),
    "snapshot": Scene(
        200,
        PIXELS,
        (Lap("snapshot and restore of 200 balls", "100 times faster", 3, 10, 3),),
        _balls("Snapshot")[:2],
    ),
    "planetx": Scene(
        1_000,
        "{:.2g} of a flight time",
        (Lap("planetx with 1,000 shells, in a window", "4.2 ms; uncompiled 16.7", 80, 10, 20),),
        (
            Entry("Parabola", "planetx:Planetx", settings=(real_window,)),
            Entry("Parabola, uncompiled", "planetx:Planetx", settings=(real_window, uncompiled)),
        ),
    ),
    "aim": Scene(
        1,
        "{:.2g} m",
        (Lap("an aim at a moving target, under drag", "1.7 ms", 5, 10, 10),),
        (Entry("Parabola", "aim:Aim"),),
    ),
}
