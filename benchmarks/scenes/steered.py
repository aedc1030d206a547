"""Ordinary bodies with a 24-pixel image, each steered by Python code in every tick, and drawn.

Each ship thrusts towards a goal of its own, and faces the way that it goes. They pass through each
other, since the peers have no collisions. The peers move them as their tutorials do, and the error
is the farthest that a ship is from where that thrust really takes it, in pixels.
"""

import math
import os
import sys

import numpy as np

from . import DT, IMAGES, SIZE, SKY, Contestant, Played

PULL = 2.0  # thrust for each pixel from the goal


def fleet(count):
    """The goals, positions and velocities, each with a row for a ship."""
    random = np.random.default_rng(1)
    goal = random.uniform((40, 40), np.subtract(field(count), 40), (count, 2))
    return goal, goal + random.uniform(-40, 40, (count, 2)), random.uniform(-80, 80, (count, 2))


def field(count):
    """A larger fleet has a larger field, and is as dense."""
    return tuple(side * math.sqrt(max(count / 2000, 1)) for side in SIZE)


def ships(count):
    return zip(*(part.tolist() for part in fleet(count)), strict=True)


class Steered(Contestant):
    ticks = 0

    def error(self):
        found = np.array(self.positions())
        goal, pos, vel = fleet(len(found))
        for _ in range(self.ticks):
            thrust = (goal - pos) * PULL
            pos, vel = pos + vel * DT + thrust * DT**2 / 2, vel + thrust * DT
        return np.hypot(*(found - pos).T).max()


class Parabola(Steered):
    def __init__(self, count):
        import parabola as pb

        self.world = world = pb.World(field(count), gravity=(0, 0))
        options = {"image": IMAGES / "ship.png", "tag": "ship", "ignores": "ship"}
        goals = [
            (world.add_ball(pos, 12, vel=vel, **options), pb.Vec(*goal))
            for goal, pos, vel in ships(count)
        ]
        self.game = pb.Game(world, background=SKY)

        @self.game.on_tick
        def steer():
            for ship, goal in goals:
                ship.force = (goal - ship.pos) * PULL
                ship.angle = ship.vel.angle

        self.frame = Played(self.game).frame

    @property
    def ticks(self):
        return self.world.ticks

    def positions(self):
        return [ship.pos for ship in self.world.bodies]


class PygameSprites(Steered):
    """A sprite group, with `Vector2` and a premultiplied image made for each degree beforehand."""

    def __init__(self, count):
        import pygame

        self.screen, self.flip = pygame.display.set_mode(SIZE), pygame.display.flip
        image = pygame.image.load(IMAGES / "ship.png").convert_alpha()
        turned = [pygame.transform.rotate(image, -angle).premul_alpha() for angle in range(360)]

        class Ship(pygame.sprite.Sprite):
            def __init__(self, goal, pos, vel):
                super().__init__()
                self.goal, self.pos, self.vel = map(pygame.Vector2, (goal, pos, vel))

            def update(self):
                self.vel += (self.goal - self.pos) * (PULL * DT)
                self.pos += self.vel * DT
                self.image = turned[round(self.vel.angle) % 360]
                self.rect = self.image.get_rect(center=self.pos)

        self.blend = pygame.BLEND_PREMULTIPLIED
        self.ships = pygame.sprite.Group(Ship(*ship) for ship in ships(count))

    def frame(self):
        self.ticks += 1
        self.ships.update()
        self.screen.fill(SKY)
        self.ships.draw(self.screen, special_flags=self.blend)
        self.flip()

    def positions(self):
        return [tuple(ship.pos) for ship in self.ships]


class PygameZero(Steered):
    """Actors. Setting an actor's angle turns its image afresh, and it has no cache for that."""

    def __init__(self, count):
        import pygame
        from pgzero import game, loaders
        from pgzero.actor import Actor

        self.screen = game.screen = pygame.display.set_mode(SIZE)
        self.flip = pygame.display.flip
        loaders.set_root(str(IMAGES.parent))
        self.ships = [(Actor("ship", pos), goal, vel) for goal, pos, vel in ships(count)]

    def frame(self):
        self.ticks += 1
        self.screen.fill(SKY)
        for ship, (goal_x, goal_y), vel in self.ships:
            x, y = ship.pos
            vel[0] += (goal_x - x) * PULL * DT
            vel[1] += (goal_y - y) * PULL * DT
            ship.pos = x + vel[0] * DT, y + vel[1] * DT
            ship.angle = -math.degrees(math.atan2(vel[1], vel[0]))
            ship.draw()
        self.flip()

    def positions(self):
        return [ship.pos for ship, _, _ in self.ships]


class Arcade(Steered):
    """One sprite list, drawn by whatever OpenGL there is, with no multisampling."""

    def __init__(self, count):
        if not os.environ.get("DISPLAY") and sys.platform == "linux":
            os.environ["ARCADE_HEADLESS"] = "True"
        import arcade

        self.window = arcade.Window(*SIZE, antialiasing=False, visible=False)
        self.window.background_color = SKY
        texture = arcade.load_texture(IMAGES / "ship.png")
        self.sprites = arcade.SpriteList(capacity=count)
        self.ships = [
            (arcade.Sprite(texture, 1, *pos), goal, vel) for goal, pos, vel in ships(count)
        ]
        self.sprites.extend([ship for ship, _, _ in self.ships])

    def frame(self):
        self.ticks += 1
        for ship, (goal_x, goal_y), vel in self.ships:
            x, y = ship.position
            vel[0] += (goal_x - x) * PULL * DT
            vel[1] += (goal_y - y) * PULL * DT
            ship.position = x + vel[0] * DT, y + vel[1] * DT
            ship.angle = -math.degrees(math.atan2(vel[1], vel[0]))
        self.draw()

    def draw(self):
        self.window.clear()
        self.sprites.draw()
        self.window.ctx.finish()

    def positions(self):
        return [ship.position for ship in self.sprites]


class ArcadeUndrawn(Arcade):
    """Its Python alone: the least that it could take with a graphics card to do the drawing."""

    def draw(self):
        self.sprites.write_sprite_buffers_to_gpu()
