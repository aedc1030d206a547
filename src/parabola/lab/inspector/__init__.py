"""The inspector. It changes a game only through its timeline's `edit` and `seek`."""

from parabola.lab.inspector.inspector import Inspector

__all__ = ["Inspector"]
