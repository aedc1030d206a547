"""Attributes that check what they are given, on objects that refuse misspelt ones."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from parabola.physics.checks import suggestion

Read = TypeVar("Read")
Given = TypeVar("Given")


class Checked(Generic[Read, Given]):
    """An attribute whose new values go through `check(name, value)`."""

    def __init__(self, check: Callable[[str, Any], Read], doc: str) -> None:
        self._check = check
        self.__doc__ = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, thing: object, value: Given) -> None:
        thing.__dict__[self._name] = self._check(self._name, value)

    if TYPE_CHECKING:  # Without a __get__, reading goes straight to the instance's dict.

        def __get__(self, thing: object, owner: type | None = None) -> Read: ...


def optional(check: Callable[[str, Any], Read]) -> Callable[[str, Any], Read | None]:
    """The same check, which also lets None through."""
    return lambda name, value: None if value is None else check(name, value)


def text(name: str, value: object) -> str:
    """`value`, if it is a string."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be text in quotes, not {value!r}.")
    return value


class Strict:
    """Refuses to take a public attribute that its class does not have."""

    if not TYPE_CHECKING:  # A visible __setattr__ would stop type checkers from finding typos.

        def __setattr__(self, name, value):
            if name[0] != "_":
                kind = type(self)
                if not hasattr(kind, name):
                    known = [word for word in dir(kind) if word[0] != "_"]
                    hint = (
                        f"{suggestion(name, known)} Keep a value of your own in game.state.{name}."
                    )
                    raise AttributeError(f"A {kind.__name__} has no {name!r}.{hint}")
                if callable(getattr(kind, name)):
                    raise AttributeError(f"{name} is a method: write .{name}(...), with no '='.")
            object.__setattr__(self, name, value)
