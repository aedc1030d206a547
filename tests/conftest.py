"""Fixtures that all the tests share."""

import pytest
from window import Screen


@pytest.fixture(scope="session")
def _virtual_screen():
    screen = Screen()
    yield screen
    screen.close()


@pytest.fixture
def screen(_virtual_screen):
    """A virtual display to open real windows on. Each test process has its own."""
    yield _virtual_screen
    _virtual_screen.clear()
