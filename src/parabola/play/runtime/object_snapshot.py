"""Remembers a user's data, and later puts it back into the very same objects.

Copies would leave the script's own names, such as `aliens = game.state.aliens`, pointing at
lists that the game no longer uses.
"""

from collections.abc import Iterable
from random import Random
from sys import getsizeof
from types import FunctionType
from typing import Any, TypeAlias

from parabola.common.vec import Vec
from parabola.physics import Body, Swarm, World
from parabola.physics.api.internal import BodyData, data_of, world_of
from parabola.play.runtime.save_methods import SaveMethod, is_code, is_opaque, methods_for

ATOMS = frozenset({int, float, bool, str, bytes, complex, type(None), Vec})
RANDOM_BYTES = 15_000  # for the numbers in a generator's state, which getsizeof leaves out
TUPLE_BYTES = 100

Named: TypeAlias = tuple[str, Any]
"""A variable's name as a user would write it, and its value or something inside that."""


class ObjectSnapshot:
    """The contents of all the lists, dicts, sets, arrays and objects that `roots` lead to.

    `world` is saved elsewhere. Objects in `seen`, by id, are passed over, and the rest join it.
    """

    __slots__ = ("_saved", "code", "missed", "nbytes")

    def __init__(
        self, roots: Iterable[Named], world: World | None, seen: dict[int, object] | None = None
    ) -> None:
        self._saved: list[tuple[SaveMethod, object, object]] = []
        self.code: list[object] = []
        """The functions, classes and modules that were met. Their variables are not in here."""
        self.missed: list[Named] = []
        """What was met and cannot be put back."""
        self.nbytes = 0
        seen = {} if seen is None else seen
        for name, root in roots:
            if type(root) is FunctionType and id(root) not in seen:  # as most variables are
                seen[id(root)] = root
                self.code.append(root)
            elif type(root) not in ATOMS:
                self._save(name, root, world, seen)

    def restore(self) -> None:
        """Give every object the contents that it had."""
        for method, thing, saved in self._saved:
            method.put_back(thing, saved)

    def _save(self, name: str, root: object, world: World | None, seen: dict[int, object]) -> None:
        waiting: list[Any] = [root]
        while waiting:
            thing = waiting.pop()
            if id(thing) in seen:
                continue
            seen[id(thing)] = thing
            kind: Any = type(thing)
            if kind is tuple:  # It never changes, and a game may have thousands.
                self.nbytes += TUPLE_BYTES + 16 * len(thing)
                for each in thing:
                    if type(each) not in ATOMS:
                        waiting.append(each)
                continue
            if kind is Body or kind is Swarm:
                if (own := world_of(thing)) is not world:
                    waiting.append(own)
                elif kind is Body and not thing.alive and data_of(thing) is not None:
                    waiting.append(thing.data)  # The world saves that of the living.
                continue
            if kind is BodyData:
                waiting.append(vars(thing))
                continue
            if is_code(kind):
                self.code.append(thing)
                continue
            if id(kind) not in seen:  # for its methods and its class attributes
                waiting.append(kind)
            if is_opaque(kind) or (issubclass(kind, World) and thing is not world):
                self.missed.append((name, thing))
            elif issubclass(kind, Random):
                self.nbytes += RANDOM_BYTES
            for method in methods_for(kind):
                saved = method.save(thing)
                self._saved.append((method, thing, saved))
                self.nbytes += 2 * getsizeof(saved) + 64
                waiting += [each for each in method.inside(saved) if type(each) not in ATOMS]
