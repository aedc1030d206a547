import pytest

from parabola import games
from parabola.testing import load


@pytest.fixture
def play():
    """Loads one of the games by its name."""
    return lambda name: load(games.script(name))
