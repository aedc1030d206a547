import pytest
from chromium import Chromium, missing


@pytest.fixture(scope="module")
def chromium():
    if reason := missing():
        pytest.skip(reason)
    pytest.importorskip("playwright")
    browser = Chromium()
    yield browser
    browser.close()
