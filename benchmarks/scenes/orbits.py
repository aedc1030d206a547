"""Shells that orbit planetx's planet: stepped, tested against it, and drawn.

They have no drag and all clear the surface, so their number stays the same and Kepler's equation
gives the right answer. The error is the farthest that any shell is from that, in pixels.
"""

import numpy as np

from . import DT, IMAGES, SIZE, SKY, Contestant, Played

CENTRE = 400 + 300j
PLANET, FUSE, GM = 260, 10, 8e7
GROUND, GOLD = (70, 110, 160), (255, 215, 0)


def kepler(count, time):
    """The position and velocity of each shell, as complex numbers."""
    random = np.random.default_rng(1)
    low, high = np.sort(random.uniform(280, 400, (2, count)), axis=0)
    phase, tilt = random.uniform(0, 2 * np.pi, (2, count))
    major, minor, eccentricity = (low + high) / 2, np.sqrt(low * high), (high - low) / (high + low)
    rate = np.sqrt(GM / major**3)
    anomaly = mean = phase + rate * time
    if time:
        mean = mean - eccentricity * np.sin(phase)
        for _ in range(6):
            miss = anomaly - eccentricity * np.sin(anomaly) - mean
            anomaly = anomaly - miss / (1 - eccentricity * np.cos(anomaly))
    cos, sin, turn = np.cos(anomaly), np.sin(anomaly), np.exp(1j * tilt)
    pos = CENTRE + turn * (major * (cos - eccentricity) + 1j * minor * sin)
    return pos, turn * (1j * minor * cos - major * sin) * rate / (1 - eccentricity * cos)


class ParabolaSprites(Contestant):
    def __init__(self, count):
        import parabola as pb

        self.world = world = pb.World(SIZE, gravity=(0, 0))
        world.add_planet((CENTRE.real, CENTRE.imag), PLANET, gm=GM, color=GROUND)
        self.shells = world.add_swarm(count, FUSE, impact="vanish", **self.look())
        pos, vel = kepler(count, 0)
        self.shells.emit_many(pos.real, pos.imag, vel.real, vel.imag)
        self.game = pb.Game(world, background=SKY)
        self.frame = Played(self.game).frame

    def look(self):
        return {"image": IMAGES / "shell.png", "scale": 2 / FUSE}

    def error(self):
        right, _ = kepler(self.shells.capacity, self.world.time)
        return np.abs(np.asarray(self.shells.x) + 1j * np.asarray(self.shells.y) - right).max()


class ParabolaDots(ParabolaSprites):
    def look(self):
        return {"color": GOLD, "scale": 0.5 / FUSE}


class Numpy(Contestant):
    """Semi-implicit Euler on whole arrays, in place and in single precision: the quickest way."""

    def __init__(self, count):
        import pygame

        self.pygame, self.count, self.ticks = pygame, count, 0
        self.screen = pygame.display.set_mode(SIZE)
        pos, vel = kepler(count, 0)
        pos -= CENTRE
        self.state = np.array([pos.real, pos.imag, vel.real, vel.imag], np.float32)

    def frame(self):
        x, y, vx, vy = self.state
        square = x * x + y * y
        pull = np.sqrt(square)
        pull *= square
        np.divide(-GM * DT, pull, out=pull)
        vx += pull * x
        vy += pull * y
        x += vx * DT
        y += vy * DT
        if square.min() < (PLANET + FUSE) ** 2:
            self.state = self.state[:, square >= (PLANET + FUSE) ** 2]
        self.ticks += 1
        self.screen.fill(SKY)
        self.pygame.draw.circle(self.screen, GROUND, (CENTRE.real, CENTRE.imag), PLANET)
        self.draw(*self.state)
        self.pygame.display.flip()

    def error(self):
        if self.state.shape[1] < self.count:
            return np.inf  # Some have strayed into the planet.
        right, _ = kepler(self.count, self.ticks * DT)
        return np.abs(CENTRE + self.state[0] + 1j * self.state[1] - right).max()


class NumpySprites(Numpy):
    """One `fblits` of those in view, from rotations that were made beforehand."""

    TURNS = 64

    def __init__(self, count):
        super().__init__(count)
        image = self.pygame.image.load(IMAGES / "shell.png").convert_alpha()
        self.turned = np.empty(self.TURNS, object)
        for turn in range(self.TURNS):
            self.turned[turn] = self.pygame.transform.rotate(image, turn * 360 / self.TURNS)
        self.half_width, self.half_height = np.float32([each.size for each in self.turned]).T / 2

    def draw(self, x, y, vx, vy):
        seen = np.flatnonzero((np.abs(x) < CENTRE.real + 6) & (np.abs(y) < CENTRE.imag + 6))
        heading = np.arctan2(vy[seen], vx[seen]) * (self.TURNS / 2 / np.pi)
        turn = np.rint(heading).astype(np.intp) % self.TURNS
        left = (CENTRE.real + x[seen] - self.half_width[turn]).astype(np.int32).tolist()
        top = (CENTRE.imag - y[seen] - self.half_height[turn]).astype(np.int32).tolist()
        self.screen.fblits(zip(self.turned[turn].tolist(), zip(left, top)))  # noqa: B905


class NumpyDots(Numpy):
    """One assignment to the flattened `surfarray`, with those out of view sent to a corner."""

    def draw(self, x, y, vx, vy):
        column, row = (x + CENTRE.real).astype(np.int32), (CENTRE.imag - y).astype(np.int32)
        seen = (column.view(np.uint32) < SIZE[0]) & (row.view(np.uint32) < SIZE[1])
        pixels = self.pygame.surfarray.pixels2d(self.screen).T.reshape(-1)
        pixels[(row * SIZE[0] + column) * seen] = self.screen.map_rgb(GOLD)
