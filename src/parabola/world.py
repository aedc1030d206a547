"""The public World: the physics, and the images that its bodies wear."""

from parabola import physics
from parabola.play.pictures import Gallery


class World(physics.World):
    __doc__ = physics.World.__doc__
    __slots__ = ("_pictures",)

    _pictures: Gallery

    def clear(self) -> None:
        """Remove every body, spring and rod, and empty the swarms."""
        for body in self.bodies:
            body.remove()  # Its springs and rods go with it.
        for swarm in self.swarms:
            swarm.clear()

    def _gallery(self) -> Gallery:
        if not hasattr(self, "_pictures"):
            object.__setattr__(self, "_pictures", Gallery())
        return self._pictures

    def _find_picture(self, image: object) -> object:
        return self._gallery().picture(image, self.time)
