"""2D games of motion, with physics that agrees with the textbook."""

from parabola.game import Game
from parabola.lab.recorder import Recorder
from parabola.physics import (
    Aim,
    Body,
    Hit,
    Path,
    Projectile,
    RayHit,
    Rod,
    Snapshot,
    Spring,
    Swarm,
    Vec,
    Walker,
    acos,
    asin,
    atan2,
    compiled,
    cos,
    sin,
    tan,
)
from parabola.play.canvas import Canvas
from parabola.play.level import Level
from parabola.play.pictures import Animation
from parabola.play.players import Player
from parabola.play.scenes import Scene
from parabola.play.sprites import Sprite
from parabola.world import World

__all__ = [
    "Aim",
    "Animation",
    "Body",
    "Canvas",
    "Game",
    "Hit",
    "Level",
    "Path",
    "Player",
    "Projectile",
    "RayHit",
    "Recorder",
    "Rod",
    "Scene",
    "Snapshot",
    "Spring",
    "Sprite",
    "Swarm",
    "Vec",
    "Walker",
    "World",
    "acos",
    "asin",
    "atan2",
    "compiled",
    "cos",
    "sin",
    "tan",
]
