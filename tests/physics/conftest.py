import pytest

import parabola as pb


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("heavy") and not pb.compiled:
            item.add_marker(pytest.mark.skip(reason="takes many minutes without the compiled core"))
